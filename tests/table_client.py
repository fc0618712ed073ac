"""The cash table's page, as Django's test client sees it."""

import json
import re

POLL = {"HX-Request": "true", "X-Page": "cash"}


def state_of(answer):
    """The table's state, from the page or a poll's answer."""
    return json.loads(re.search(r'<script id="table-state"[^>]*>(.*?)</script>', answer.text)[1])


def state_now(phone, story):
    return state_of(phone.get(story.url("night", story.night.pk), {"seen": 0}, headers=POLL))


def send_tap(phone, story, action, key=None, **values):
    fields = {"do": action, "values": json.dumps(values)} | ({"key": key} if key else {})
    return phone.send(story.url("taps", story.night.pk), fields, htmx=True)
