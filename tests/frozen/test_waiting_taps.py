"""Taps that a released version left waiting on a phone arrive exactly once after an upgrade."""

import pytest

from tests.frozen.client import Api, place_database, serve, succeed
from tests.frozen.phone import chromium, new_phone
from tests.frozen.samples import FULL_SAMPLES, missing, sample_name
from tests.server import wait_for


@pytest.mark.slow
@pytest.mark.parametrize("sample", FULL_SAMPLES, ids=sample_name)
def test_waiting_taps_arrive_exactly_once(sample, tmp_path, site_settings):
    frozen = sample.read("phone.json")
    if site_settings:
        succeed(tmp_path, "restore", str(sample.folder / "backup.gz"), **site_settings)
    else:
        place_database(sample, tmp_path)
    with chromium() as browser, serve(tmp_path, **site_settings) as server:
        api = Api(server.url, sample.said["token"])
        known = {entry["id"] for entry in api.rows("clubs/1/entries/")}

        def arrived():
            return sorted((e for e in api.rows("clubs/1/entries/") if e["id"] not in known), key=lambda e: e["id"])

        def open_the_night():
            phone = new_phone(browser, server.url, frozen["cookies"], frozen["local_storage"])
            phone.clock.set_system_time(frozen["time_ms"] / 1000 + 60)  # the taps are a minute old, on any day
            page = phone.new_page()
            page.goto(f"{server.url}/{frozen['night']}")
            wait_for(lambda: not frozen["local_storage"].keys() & page.evaluate("Object.keys(localStorage)"), 20)
            wait_for(lambda: len(arrived()) >= len(frozen["still_to_arrive"]), 20)
            page.wait_for_load_state("networkidle")
            phone.close()

        open_the_night()
        assert missing(frozen["still_to_arrive"], first := arrived()) == []
        open_the_night()  # as if the phone had heard none of the answers
        assert arrived() == first
    assert "Traceback" not in server.output
