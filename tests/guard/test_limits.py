import json
import subprocess
import sys

import pytest

from tests.corpus import ROOT
from tests.formats.reading import SAMPLES
from tests.server import environment
from tests.story import Browser, Story, api_of, browser_of, run_jobs
from tracker.clubs import accounts, services
from tracker.clubs.models import Role, User
from tracker.imports import hand_reading, hand_services
from tracker.settleup.services import options

REFUSALS = {
    "large JSON": "at most 1 MB",
    "deep JSON": "at most 20 deep",
    "long JSON": "10,000 keys and values",
    "name": "60 characters",
    "guests": "200",
    "players by id": "200",
    "cards": "52 cards",
    "players in a hand": "26",
    "large sheet": "2 MB",
    "rows": "10,000 rows",
    "columns": "1,000 columns",
    "swollen workbook": "20 MB",
    "swollen club": "8 MB a line",
    "large bankroll": "MB",
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to a cap on its memory")
def test_what_is_far_past_a_limit_is_refused_under_a_cap_on_memory_and_time(tmp_path):
    command = [sys.executable, "-m", "tests.guard.capped"]
    run = subprocess.run(command, env=environment(tmp_path), cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    answers = {name: (status, words) for name, status, words in map(json.loads, run.stdout.splitlines())}
    for name, limit in REFUSALS.items():
        assert (answers[name][0] in (400, 413), limit in answers[name][1]) == (True, True), answers[name]


@pytest.mark.parametrize(
    ("module", "limit", "path", "bodies"),
    [
        (services, "MAX_PLAYERS", "players/", lambda ids: [{"name": "Di"}, {"name": "Ed"}]),
        (services, "MAX_PLAYERS", "nights/", lambda ids: [{"guests": ["Di"]}, {"guests": ["Ed"]}]),
        (services, "MAX_INVITATIONS", "invitations/", lambda ids: [{"role": "member"}] * 5),
        (services, "MAX_ALIASES", "aliases/", lambda ids: [{"player": ids[0], "name": name} for name in "vwxyz"]),
    ],
)
def test_a_club_is_told_when_it_is_full(story, monkeypatch, module, limit, path, bodies):
    ids, api = [story.player(name).pk for name in ("Ana", "Ben", "Cy")], api_of(story.owner)
    monkeypatch.setattr(module, limit, 4)
    *room, full = (api.post(f"/api/v1/clubs/{story.club.pk}/{path}", body) for body in bodies(ids))
    assert ({answer.status_code for answer in room}, full.status_code, "at most 4" in full.text) == ({201}, 400, True)


def test_pairs_clubs_and_tokens_are_limited(story, monkeypatch):
    for module, limit in ((options, "MAX_PAIRS"), (services, "MAX_CLUBS"), (accounts, "MAX_TOKENS")):
        monkeypatch.setattr(module, limit, 1)
    api, (ana, ben, cy) = api_of(story.owner), map(story.player, ("Ana", "Ben", "Cy"))
    options.add_pair(story.by, ana, ben, "apart")
    invitation = services.invite(Story().by, Role.MEMBER)
    answers = [
        api.post(f"/api/v1/clubs/{story.club.pk}/plan/pairs/", {"first": ana.pk, "second": cy.pk, "bond": "apart"}),
        api.post("/api/v1/clubs/", {"name": "More", "buy_in": "5"}),
        api.post("/api/v1/clubs/join/", {"token": invitation.token}),
        browser_of(story.owner).send("/account/", {"name": "another"}),
    ]
    assert [(each.status_code, "at most 1 " in each.text) for each in answers] == [(400, True)] * 3 + [(422, True)]
    assert accounts.find_invitation(invitation.token) == invitation


def test_a_full_club_makes_no_account(story, monkeypatch):
    monkeypatch.setattr(services, "MAX_MEMBERS", 1)
    ben = {"name": "Ben", "username": "ben", "password": "four-flush-river"}
    assert "at most 1 accounts" in Browser().send(f"/join/{services.invite(story.by, Role.MEMBER).token}/", ben).text
    assert User.objects.count() == 1


def test_hand_histories_cannot_fill_the_club_with_players(story, monkeypatch):
    monkeypatch.setattr(hand_reading, "MAX_IMPORTED_PLAYERS", 2)
    batch = hand_services.upload(story.by, [("h", SAMPLES["stars.txt"].encode())], "none")
    run_jobs()
    batch.refresh_from_db()
    assert (batch.stage, "at most 2 players" in batch.problems[0], story.club.players.count()) == ("failed", True, 2)


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ('{"name": "a\\u0000"}', "name"),
        ('{"name": ["\\udfff"]}', "name"),
        ('{"\\ud800": "\\u0000"}', "detail"),
        ("[]", "detail"),
        ("null", "detail"),
        ("{", "detail"),
    ],
)
def test_json_that_no_route_could_use(story, text, field):
    answer = api_of(story.owner).post(f"/api/v1/clubs/{story.club.pk}/players/", text, content_type="application/json")
    assert (answer.status_code, list(answer.json())) == (400, [field])


def test_the_api_answers_in_json_even_where_it_has_no_route_or_reads_no_body(story):
    api = api_of(story.owner)
    assert "no such route" in api.get("/api/v1/clubs/one/").json()["detail"]
    assert "too many fields" in api.get("/api/v1/clubs/?" + "a&" * 6000).json()["detail"]
