"""Freeze what today's code writes.

python -m tests.frozen.make v3        build the full sample with today's code, in the new folder v3/
python -m tests.frozen.make schema    refresh openapi.json
"""

import gzip
import json
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django

from tests.frozen import commands, interface, sample_extras
from tests.frozen.client import Visitor, serve, succeed
from tests.frozen.going_on import carry_on_hand, finish_tournament, stored_game_settings
from tests.frozen.phone import leave_taps_waiting
from tests.frozen.sample_site import SampleSite
from tests.frozen.samples import HERE, SECRET_KEY

_CLUB_ROUTES = ("", "chips/", "house-rules/", "plan/options/", "plan/", "standings/", "hands/export/")
_CLUB_LISTS = (
    "players aliases members invitations entries payments expenses seasons schedules plan/pairs imports hand-imports"
    " nights hands funds"
)
_PAGE = "?page_size=500"
_FAR_FUTURE = "2200-01-01 00:00:00"


def stored_paths(api):
    """Every route that shows something that is stored."""
    for club in (f"clubs/{each['id']}/" for each in api.rows("clubs/")):
        yield from (club + path for path in _CLUB_ROUTES)
        yield from (f"{club}{path}/{_PAGE}" for path in _CLUB_LISTS.split())
        for player in (each["id"] for each in api.rows(f"{club}players/")):
            yield from (f"{club}players/{player}/statement/", f"{club}standings/players/{player}/")
        for night in api.rows(f"{club}nights/"):
            path = f"{club}nights/{night['id']}/"
            yield from (path, f"{path}hands/{_PAGE}")
            yield from (f"{path}hands/{hand['id']}/" for hand in api.rows(f"{path}hands/"))
            yield from [f"{path}recap/"] * (night["state"] == "closed")
            yield from [f"{path}tournament/"] * night["is_tournament"]
    yield from ("me/", "bankroll/limits/", *(f"bankroll/{path}/{_PAGE}" for path in ("entries", "imports", "lines")))


def record_answers(site):
    api, club = site.api, site.clubs["usd"]
    now, handles = f"{site.tonight.path}in-play/now/", f"{club.path}players/{club.player('Ben')}/handles/"
    answers = {path: api.get(path) for path in (*stored_paths(api), now)}
    del answers[f"{site.running.path}tournament/"]["clock"]["left"]  # it depends on when it is asked
    for_member = (f"{club.path}hands/{_PAGE}", f"{club.path}hands/export/", now, handles, "me/")
    assert [fault for link in site.links for fault in Visitor(site.url).link_faults(link)] == []
    return {
        "about": "A made-up site. No person, game, password or token in it is real.",
        "written_with": {name: version(name) for name in ("homegame", "django", "babel")},
        "token": api.token,
        "answers": answers,
        "member": {"token": site.member.token, "answers": {path: site.member.get(path) for path in for_member}},
        "links": site.links,
        "invitation": site.invitation,
        "receipt": site.receipt,
    }


def put_off_expiry(data):
    """The only change made behind the site's back. Without it, the invitation and the sign-in would run out."""
    with closing(sqlite3.connect(data / "homegame.sqlite3", timeout=20)) as database, database:
        database.execute("UPDATE clubs_invitation SET expires_at = ?", [_FAR_FUTURE])
        database.execute("UPDATE django_session SET expire_date = ?", [_FAR_FUTURE])


def freeze_site(scratch, out):
    data = scratch / "site"
    data.mkdir()
    (data / "secret-key").write_text(SECRET_KEY)
    with serve(data) as server:
        site = SampleSite(server)
        sample_extras.add_club(site)
        write_json(out / "phone.json", leave_taps_waiting(server.url, site.owner.cookies, site.tonight))
        put_off_expiry(data)
        site.api.wait_for_jobs()
        said = record_answers(site) | {"club_files": {}}
        for currency, club in site.clubs.items():
            name = f"club-{currency}.jsonl.gz"
            (out / name).write_bytes(site.api.content("GET", f"{club.path}exports/club/"))
            said["club_files"][name] = club.id
        succeed(data, "backup", str(scratch / "backup"))
        with closing(sqlite3.connect(data / "homegame.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(scratch / "database")])
        with closing(sqlite3.connect(scratch / "database")) as database:
            database.execute("PRAGMA journal_mode=WAL")  # as the live file is
        said["game_settings"] = stored_game_settings(scratch / "backup")

        # The files are written. What follows records how this release would have gone on from them.
        said["in_play"] = site.in_play | {"finished": carry_on_hand(site.api, site.in_play)}
        said["tournament"] = {"night": site.running.path, "results": finish_tournament(site.api, site.running.path)}
        patterns = interface.page_patterns()
        pages = [each for each in patterns if site.owner.open(interface.example_path(each))[0] != 405]
    for name in ("backup", "database"):
        (out / f"{name}.gz").write_bytes(gzip.compress((scratch / name).read_bytes(), mtime=0))
    (out / "said.json.gz").write_bytes(gzip.compress(json.dumps(said, indent=1).encode(), mtime=0))
    return pages


def freeze_commands(scratch, out):
    groups = {"without_a_site": commands.WITHOUT_A_SITE, "on_a_new_site": commands.ON_A_NEW_SITE}
    results = {name: commands.run_in_order(group, scratch / name) for name, group in groups.items()}
    write_json(out / "commands.json", results)


def freeze_interface(scratch, out, pages):
    from django.conf import global_settings

    def is_standard(name):
        """The project's own settings may be renamed, and a path belongs to one machine."""
        return (hasattr(global_settings, name) or name == "CELERY_BROKER_URL") and name != "STATIC_ROOT"

    settings = {}
    for variable, changes in interface.setting_effects(interface.SETTINGS, scratch).items():
        sets = {name: value for name, value in changes.items() if is_standard(name)}
        if variable == "HOMEGAME_DATA":  # its secret key is random, and its database has a path
            sets = {}
        if database := sets.pop("DATABASES", {}).get("default"):
            sets["DATABASES"] = {"default": {name: database[name] for name in ("NAME", "USER", "PASSWORD", "HOST")}}
        settings[variable] = {"value": interface.SETTINGS[variable], "sets": sets}
    described = {"commands": interface.command_arguments(), "settings": settings, "pages": pages}
    described |= {"paths": interface.DOCUMENTED_PATHS, "names": interface.public_names()}
    write_json(out / "interface.json", described)


def freeze_schema():
    from drf_spectacular.generators import SchemaGenerator

    write_json(HERE / "openapi.json", SchemaGenerator().get_schema(public=True))


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False, default=str) + "\n", "utf-8")


def main(name):
    if name != "schema" and (HERE / name).exists():
        sys.exit(f"{name} is already there, and a frozen sample is never written again.")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for variable in interface.SETTINGS:
            os.environ.pop(variable, None)
        os.environ.update(HOMEGAME_DATA=str(scratch / "unused"), DJANGO_SETTINGS_MODULE="tracker.settings")
        django.setup()
        if name == "schema":
            return freeze_schema()
        out = scratch / "out"
        out.mkdir()
        pages = freeze_site(scratch, out)
        freeze_commands(scratch, out)
        freeze_interface(scratch, out, pages)
        shutil.copytree(out, HERE / name)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not re.fullmatch(r"schema|v[0-9][\w-]*", sys.argv[1]):
        sys.exit(__doc__)
    main(sys.argv[1])
