"""The Who wins? screen as its script drives it, for tests that need no browser."""

import json
from html import unescape

from django.utils.html import strip_tags

from games import game_named
from tests.story import browser_of
from tracker.hands.models import Hand


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


class Screen:
    def __init__(self, story, hand=None, at_night=True, user=None):
        self.story, self.phone = story, browser_of(user or story.owner)
        self.url = story.url("who-wins", story.night.pk) if at_night else story.url("who-wins")
        self.query = f"?hand={hand.pk}" if hand else ""
        self.page = self.phone.get(self.url + self.query).context["page"]
        blank = {"game": self.page["setup"]["game"], "players": [], "carried": self.page["middle"]["amount"]}
        self.entry = json.loads(json.dumps(self.page["saved"])) or blank

    def tap(self, hands, game=None, boards=(), **rest):
        """`hands` gives each player's cards, or all of their fields."""
        if game:
            self.entry["game"] = (game_named(game) if isinstance(game, str) else game).as_json()
        self.entry["players"] = [
            {"id": self.story.player(name).pk} | ({"cards": held.split()} if isinstance(held, str) else held)
            for name, held in hands.items()
        ]
        self.entry |= {"boards": [board.split() for board in boards]} | rest
        return self

    def by_id(self, **values):
        return {self.story.player(name).pk: value for name, value in values.items()}

    def judge(self):
        answer = self.phone.send(f"{self.url}calculate/{self.query}", {"entry": json.dumps(self.entry)}).json()
        return answer | {"text": words(answer.get("verdict", ""))}

    def save(self, **fields):
        data = {"entry": json.dumps(self.entry), "seen": self.page["seen"], "key": self.page["key"]}
        return self.phone.send(self.url + self.query, data | fields).json()

    def saved(self, **fields):
        answer = self.save(**fields)
        assert "next" in answer, answer
        return Hand.objects.get(pk=answer["next"].split("/")[-2])


def hand_url(story, hand):
    return story.url("hand", hand.night_id, hand.pk)


def page_of(story, hand):
    return words(browser_of(story.owner).get(hand_url(story, hand)).text)
