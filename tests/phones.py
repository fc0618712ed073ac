"""Made-up clubs in the middle of a night, and phones that ask what the night's page asks."""

import http.client
import json
import secrets
import sys
from urllib.parse import urlencode

NAMES = ["Ana", "Ben", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal"]


class Phone:
    """A scorer, with an account, a seat and a connection of their own."""

    def __init__(self, site, place):
        self.site, self.place, self.version, self.csrf = site, place, None, secrets.token_hex(16)
        self.page = f"/clubs/{place['club']}/nights/{place['night']}/"
        options = {"host": "127.0.0.1", "port": site.port, "timeout": 5}  # as long as the page waits for a poll
        self.line = (
            http.client.HTTPSConnection(**options, context=site.tls)
            if site.tls
            else http.client.HTTPConnection(**options)
        )

    def ask(self, path, body=None, **headers):
        """The answer, with its `text`. The status is 0 if none came."""
        cookies = f"homegame_session={self.place['session']}; homegame_csrf={self.csrf}"
        headers = {"Cookie": cookies, "Origin": self.site.url, "X-CSRFToken": self.csrf} | headers
        try:
            self.line.request("GET" if body is None else "POST", path, body, headers)
            answer = self.line.getresponse()
            answer.text = answer.read().decode()
        except (OSError, http.client.HTTPException) as error:
            self.line.close()
            return Silence(repr(error))
        if body is None:  # a tap's answer does not have the table, so the next poll must bring it
            self.version = answer.headers.get("X-Version", self.version)
        return answer

    def poll(self):
        return self.ask(f"{self.page}?seen={self.version}", **{"HX-Request": "true", "X-Page": "cash"})

    def rebuy(self, key, cents=2000):
        values = {"seat": str(self.place["seat"]), "amount": cents, "way": "tab"}
        fields = {"key": key, "do": "buy_in", "values": json.dumps(values)}
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        return self.ask(f"{self.page}taps/", urlencode(fields), **headers)

    def api(self, path, body=None, **headers):
        headers = {"Authorization": f"Bearer {self.place['token']}", "Content-Type": "application/json"} | headers
        body = json.dumps(body) if isinstance(body, dict) else body
        return self.ask(f"/api/v1/clubs/{self.place['club']}/{path}", body, **headers)


class Silence:
    def __init__(self, text):
        self.status, self.headers, self.text = 0, {}, text


def is_logged(answer):
    """As queue.js tells."""
    return answer.status == 200 and "X-Version" in answer.headers


def seat_tables(site, tables, past_nights=0):
    """For each table, the eight places that a Phone can take."""
    done = site.run("-m", "tests.phones", str(tables), str(past_nights))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def _seat_table(past_nights):
    from tests.story import Story, browser_of
    from tracker.clubs.accounts import issue_token
    from tracker.clubs.models import Role
    from tracker.nights.services import play, seating

    story = Story()
    scorers = [story.by, *(story.account(name, Role.SCORER) for name in NAMES[1:])]
    for night in range(past_nights):
        story.played(**{name: (place + night) % 8 * 10 - 35 for place, name in enumerate(NAMES)})
    story.night = seating.start(story.by, guests=NAMES)
    for by in scorers:
        play.buy_in(by, story.seat(by.user.name))
    return [
        {
            "club": story.club.pk,
            "night": story.night.pk,
            "seat": story.seat(user.name).pk,
            "player": story.seat(user.name).player_id,
            "session": browser_of(user).session.session_key,
            "token": issue_token(user, "phone"),
        }
        for user in (by.user for by in scorers)
    ]


if __name__ == "__main__":
    from django.db import transaction

    from tracker.cli.database import open_site

    with open_site(), transaction.atomic():
        print(json.dumps([_seat_table(int(sys.argv[2])) for _ in range(int(sys.argv[1]))]))
