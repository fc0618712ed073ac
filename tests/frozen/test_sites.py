"""A released site opens whole from its database and from its backup, and play goes on from there."""

import pytest

from tests.frozen.client import Api, Visitor, place_database, serve, succeed
from tests.frozen.going_on import carry_on_hand, finish_tournament, stored_game_settings
from tests.frozen.samples import PASSWORD, SAMPLES, missing, sample_name


def test_the_first_release_has_both_its_samples():
    assert {"v1", "v1-full"} <= set(map(sample_name, SAMPLES))


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES, ids=sample_name)
@pytest.mark.parametrize("form", ["database", "backup"])
def test_a_released_site_opens_whole(sample, form, tmp_path, site_settings):
    """One test makes every check, because starting a site is the slow part."""
    settings, said = site_settings, sample.said
    if form == "backup":
        succeed(tmp_path, "restore", str(sample.folder / "backup.gz"), **settings)
    else:
        settings = {}  # the file is SQLite's
        place_database(sample, tmp_path)
    if sample.is_full:
        succeed(tmp_path, "backup", str(tmp_path / "upgraded"), **settings)
        assert missing(said["game_settings"], stored_game_settings(tmp_path / "upgraded")) == []

    with serve(tmp_path, **settings) as server:
        api = Api(server.url, said["token"])
        api.wait_for_jobs()
        check_answers(api, said["answers"])
        if sample.is_full:
            check_answers(Api(server.url, said["member"]["token"]), said["member"]["answers"])
            assert [fault for link in said["links"] for fault in Visitor(server.url).link_faults(link)] == []
            check_receipt(api, said["receipt"])
            check_play_goes_on(api, said)
            check_invitation(server.url, api, said["invitation"])
        assert api.post("clubs/1/players/", name="Newcomer")["name"] == "Newcomer"
        owner = Visitor(server.url)
        owner.submit("/sign-in/", username="ana", password=PASSWORD)
        assert "Fridays (made up)" in owner.open("/clubs/1/")[1]
    assert "Traceback" not in server.output
    assert f"No fault in {len(sample.club_files)} club" in succeed(tmp_path, "check", **settings)


def check_answers(api, answers):
    assert [fault for path, answer in answers.items() for fault in missing(answer, api.get(path), path)] == []


def check_receipt(api, receipt):
    """A request that the old release answered is sent again with its key."""
    before = api.rows("clubs/1/entries/")
    assert missing(receipt["answer"], api.send("POST", receipt["path"], receipt["body"], receipt["key"])) == []
    assert api.rows("clubs/1/entries/") == before


def check_play_goes_on(api, said):
    assert missing(said["in_play"]["finished"], carry_on_hand(api, said["in_play"])) == []
    assert finish_tournament(api, said["tournament"]["night"]) == said["tournament"]["results"]


def check_invitation(url, api, link):
    (invitation,) = api.rows("clubs/1/invitations/")
    Visitor(url).submit(link, name="Zoë", username="zoe", password=PASSWORD)
    assert (invitation["player"], "member") in [(each["player"], each["role"]) for each in api.rows("clubs/1/members/")]
