"""A released club file opens whole on another site, where everything gets a new id."""

import re

import pytest

from tests.frozen.client import Api
from tests.frozen.going_on import finish_tournament
from tests.frozen.samples import SAMPLES, missing
from tests.story import api_of, run_jobs
from tracker.funds.services.setup import start_fund

# docs/exporting.md says that accounts, invitations, the stored plan and a half-logged hand do not travel.
_ROUTES_LEFT_BEHIND = re.compile(r"/(members|invitations|in-play)/")
_PLAYER_KEYS = {
    "player",
    "payer",
    "payee",
    "giver",
    "taker",
    "dealer",
    "box_holder",
    "merged_into",
    "sponsor",
    "banker",
    "takers",
    "holder",
}
_OTHER_ID_KEYS = {"id", "entry", "voids", "line", "action", "about", "behind"}
FILES = [pytest.param(s, club, id=f"{s.name}/{file.name}") for s in SAMPLES for club, file in s.club_files.items()]


class InProcessApi(Api):
    """The API on the test run's own database, which saves starting a server."""

    def __init__(self, user):
        self.url, self.client = "http://testserver", api_of(user)

    def request(self, method, path, body, headers):
        answer = self.client.generic(method, f"/api/v1/{path}", body or b"", headers.get("Content-Type"))
        return answer.status_code, answer.getvalue()


class Ids:
    """Translates the frozen site's ids into this site's, by pairing lists that have the same order on both."""

    def __init__(self, answers, old_club, api, new_club):
        def pair(old_rows, path):
            return {old["id"]: new["id"] for old, new in zip(old_rows, api.rows(path), strict=True)}

        def frozen(pattern):
            return {path: answer for path, answer in answers.items() if re.fullmatch(pattern, path)}

        club = f"clubs/{new_club}/"
        self.of = {"clubs": {old_club: new_club}, "hands": {}}
        self.of["players"] = pair(answers[f"clubs/{old_club}/players/?page_size=500"]["results"], f"{club}players/")
        if funds := answers.get(f"clubs/{old_club}/funds/?page_size=500"):
            self.of["funds"] = pair(funds["results"], f"{club}funds/")
        self.of["nights"] = pair(frozen(r"clubs/\d+/nights/\d+/").values(), f"{club}nights/")
        for path, hands in frozen(r"clubs/\d+/nights/\d+/hands/(\?.*)?").items():
            self.of["hands"] |= pair(hands["results"], self.path(path.partition("?")[0]))

    def path(self, old):
        return re.sub(r"(\w+)/(\d+)", lambda match: f"{match[1]}/{self.of[match[1]][int(match[2])]}", old)

    def answer(self, old, path):
        """Ids of players, funds, nights and hands are translated, and other ids are left out."""
        players = _PLAYER_KEYS | ({"first", "second"} if "/pairs/" in path else set())
        kinds = dict.fromkeys(players, "players") | {"fund": "funds", "night": "nights", "hand": "hands"}

        def translate(value, key=None):
            if isinstance(value, dict):
                return {name: translate(each, name) for name, each in value.items() if name not in _OTHER_ID_KEYS}
            if isinstance(value, list):
                return [translate(each, key) for each in value]
            return self.of[kinds[key]][value] if key in kinds and type(value) is int else value

        return translate(old)


def expected_after_moving(answer, path, ids):
    if path.endswith("/hands/export/"):  # PHH has no ids
        return answer
    expected = ids.answer(answer, path)
    if path.endswith("/plan/"):
        return {"balances": expected["balances"]}
    if "/hand-imports/" in path:
        for batch in expected["results"]:
            del batch["percent"]  # the file does not hold an import's progress
    return expected


@pytest.mark.slow
@pytest.mark.parametrize(("sample", "old_club"), FILES)
def test_a_released_club_file_opens_whole(sample, old_club, story):
    story.played(Ana=5, Ben=-5)  # these take the first ids, so that an id that was not translated shows
    start_fund(story.by, "Cards", story.player("Ana"))
    api = InProcessApi(story.owner)
    new_club = api.upload("clubs/import/", "file", sample.club_files[old_club])["id"]
    run_jobs()
    answers = {
        path: answer
        for path, answer in sample.said["answers"].items()
        if path.startswith(f"clubs/{old_club}/") and not _ROUTES_LEFT_BEHIND.search(path)
    }
    ids, faults = Ids(answers, old_club, api, new_club), []
    for path, answer in answers.items():
        faults += missing(expected_after_moving(answer, path, ids), api.get(ids.path(path)), path)
    assert faults == []
    assert ids.of["hands"]

    running = sample.said.get("tournament")
    if running and running["night"] in answers:
        assert finish_tournament(api, ids.path(running["night"])) == running["results"]
