"""What was released keeps working: its stored data opens whole, and its API loses nothing."""

import copy
import gzip
import json
import subprocess

import pytest

from tests.frozen.make import HERE, PASSWORD
from tests.server import HOMEGAME, Server, call, environment, wait_for
from tests.story import api_of, run_jobs
from tracker.clubs.models import User
from tracker.exports.club_file.reader import import_club_file

RELEASES = sorted(HERE.glob("v*"))


def said_of(release):
    return json.loads(gzip.decompress((release / "said.json.gz").read_bytes()))


def missing(old, new, at=""):
    """Where `new` lacks something that `old` has. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key, value in old.items() for each in missing(value, new.get(key, ...), f"{at}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for i, pair in enumerate(zip(old, new, strict=True)) for each in missing(*pair, f"{at}/{i}")]
    return [] if old == new else [f"{at}: {old!r} is now {new!r}"]


def test_there_is_a_release_to_open():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize("form", ["database", "backup"])
def test_a_released_site_opens_whole(release, form, tmp_path, site_settings):
    settings = site_settings if form == "backup" else {}

    def homegame(*words):
        done = subprocess.run(
            [*HOMEGAME, *words], env=environment(tmp_path, **settings), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    if form == "backup":
        homegame("restore", str(release / "backup.gz"))
    else:
        (tmp_path / "homegame.sqlite3").write_bytes(gzip.decompress((release / "database.gz").read_bytes()))
    said = said_of(release)
    with Server(tmp_path, **settings) as site:
        wait_for(lambda: all(call(site, said["token"], f"clubs/1/{path}/")["ready"] for path in ("plan", "standings")))
        for path, answer in said["answers"].items():
            assert missing(answer, call(site, said["token"], path), path) == []
        assert call(site, said["token"], "clubs/1/players/", {"name": "Newcomer"})["name"] == "Newcomer"
    assert "No fault in 1 club" in homegame("check")
    signs_in = (
        f"from tracker.clubs.models import User; assert User.objects.get(username='ana').check_password({PASSWORD!r})"
    )
    command = [HOMEGAME[0], HERE.parent.parent / "manage.py", "shell", "-v0", "-c", signs_in]
    subprocess.run(command, env=environment(tmp_path, **settings), check=True)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_clubs_file_opens_whole(release, db):
    user = User.objects.create(username="new", name="New")
    with (release / "club.jsonl.gz").open("rb") as file:
        club, api, said = import_club_file(user, file), api_of(user), said_of(release)["answers"]
    run_jobs()
    for path, rows, keys in [
        ("plan/", "balances", "name balance"),
        ("standings/", "players", "name nights result per_night running"),
        ("standings/", "league", "points knockouts"),
        ("entries/?page_size=500", "results", "kind amount cash note voided at logged_by"),
        ("payments/?page_size=500", "results", "amount state"),
    ]:
        both = said[f"clubs/1/{path}"], api.get(f"/api/v1/clubs/{club.pk}/{path}").json()
        old, new = ([[row[key] for key in keys.split()] for row in answer[rows]] for answer in both)
        assert old == new != []
    assert club.hands.count() == sum(each["count"] for path, each in said.items() if path.endswith("/hands/")) > 0


def offered(schema):
    """Everything that a program could rely on, and everything that it must send."""
    offers, demands = set(), set()

    def walk(shape, at, sent):
        if "$ref" in shape:
            return walk(schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]], at, sent)
        offers.update((*at, "is", kind) for kind in [shape.get("type")] if kind)
        offers.update((*at, "can be", value) for value in shape.get("enum", ()))
        (demands if sent else offers).update((*at, "always has", name) for name in shape.get("required", ()))
        for name, inner in shape.get("properties", {}).items():
            walk(inner, (*at, name), sent)
        for inner in (*shape.get("allOf", ()), *shape.get("oneOf", ())):
            walk(inner, at, sent)
        if "items" in shape:
            walk(shape["items"], (*at, "[]"), sent)

    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            offers.add((path, method))
            for each in route.get("parameters", ()):
                walk(each["schema"], (path, method, "?", each["name"]), True)
                demands.update([(path, method, "always has", each["name"])] * each.get("required", False))
            for part, body in {"sends": route.get("requestBody", {}), **route["responses"]}.items():
                for kind, content in body.get("content", {}).items():
                    walk(content["schema"], (path, method, part, kind), part == "sends")
    return offers, demands


def breaks(old, new):
    (had, asked), (has, asks) = offered(old), offered(new)
    old_places = {each[:-2] for each in had} | {each[:2] for each in had}
    return sorted(had - has, key=str) + sorted(each for each in asks - asked if each[:-2] in old_places)


def test_no_route_or_field_is_taken_away_and_none_becomes_required(db, client):
    released = json.loads((HERE / "openapi.json").read_text("utf-8"))
    assert breaks(released, client.get("/api/v1/schema/?format=json").json()) == []

    worse = copy.deepcopy(released)
    del worse["paths"]["/api/v1/clubs/{club_id}/plan/"], worse["components"]["schemas"]["Payment"]["properties"]["at"]
    worse["components"]["schemas"]["BuyInRequest"]["required"] = ["amount"]
    found = str(breaks(released, worse))
    assert all(each in found for each in ("/plan/', 'get')", "'at', 'is', 'string'", "'always has', 'amount'"))
