"""The Compose file's commands, as separate processes behind nginx. Starting them runs every health check."""

import http.client
import json
import re
from urllib.parse import urlencode

import psycopg
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.corpus import ROOT
from tests.phones import Phone, is_logged, seat_tables
from tests.server import wait_for
from tests.stack import SERVICES, Stack, missing_programs


def test_the_compose_file_keeps_no_secret_and_opens_no_port_to_the_world():
    for service in SERVICES.values():
        assert service["healthcheck"]["test"]
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", []))
        secret = [value for name, value in service.get("environment", {}).items() if re.search("PASSWORD|KEY", name)]
        assert all(re.fullmatch(r"\$\{\w+:\?.*\}", value) for value in secret)
    assert re.findall(r"^USER (\d+)", (ROOT / "docker" / "Dockerfile").read_text(), re.M) == ["10001"]


@pytest.mark.slow
def test_an_evening_on_the_whole_stack():
    if missing_programs():
        pytest.skip(f"no {', '.join(missing_programs())}")
    with Stack() as site:
        assert len({re.search(r"https://\S+/join/\S+", site.log(name))[0] for name in ("web", "web-2")}) == 1
        ana, ben, *_ = (Phone(site, place) for place in seat_tables(site, 1)[0])
        it_is_https_only(site, ana)
        a_lock_out_is_for_the_real_address(site, ana)
        an_import_that_is_stuck_holds_up_no_plan(site, ana)
        logging_goes_on_without_redis_and_one_web_process(site, ana, ben)


def database_of(site):
    return psycopg.connect(site.env["DATABASE_URL"], password=site.env["PGPASSWORD"])


def it_is_https_only(site, ana):
    page = ana.ask(ana.page)
    assert (page.status, "max-age=31536000" in page.headers["Strict-Transport-Security"]) == (200, True)
    assert "Secure" in page.headers["Set-Cookie"]
    assert ana.ask("/static/homegame/base.css").status == 200
    direct = http.client.HTTPConnection("127.0.0.1", site.ports["web"])
    direct.request("GET", "/sign-in/")
    assert direct.getresponse().headers["Location"] == f"{site.url}/sign-in/"
    direct.close()


def a_lock_out_is_for_the_real_address(site, ana):
    guest = Phone(site, ana.place | {"session": ""})
    guest.line.source_address = ("127.0.0.9", 0)
    headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Forwarded-For": "192.0.2.1"}
    assert guest.ask("/sign-in/", urlencode({"username": "ana", "password": "wrong"}), **headers).status == 200
    with database_of(site) as database:
        assert database.execute("SELECT host(ip_address) FROM axes_accessattempt").fetchall() == [("127.0.0.9",)]


def book_a_night(phone, won):
    rows = [{"name": "Ana", "buy_in": "20", "cash_out": f"{20 + won}"}, {"name": "Ben", "buy_in": "20"}]
    rows[1]["cash_out"] = f"{20 - won}"
    assert phone.api("nights/past/", {"date": "2025-01-03", "rows": rows}).status == 201


def wait_for_plan(phone, words):
    wait_for(lambda: words in phone.api("plan/").text, pause=0.2)


def an_import_that_is_stuck_holds_up_no_plan(site, ana):
    """It waits for a lock that the test holds, and so is as long as an import can be."""

    def stage():
        return json.loads(ana.api("hand-imports/1/").text)["stage"]

    hands = SimpleUploadedFile("hand.phh", (ROOT / "tests" / "formats" / "samples" / "hand.phh").read_bytes())
    body = encode_multipart(BOUNDARY, {"files": hands, "money": "none"})
    with database_of(site) as database:
        database.execute("LOCK hands_dealtin IN SHARE MODE")
        assert ana.api("hand-imports/", body, **{"Content-Type": MULTIPART_CONTENT}).status < 300
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'hands_dealtin'::regclass"
        wait_for(lambda: database.execute(waiting).fetchone())
        book_a_night(ana, 15)
        wait_for_plan(ana, "Ben pays Ana $15.00")
        assert stage() == "waiting"
    wait_for(lambda: stage() == "done", pause=0.2)


def logging_goes_on_without_redis_and_one_web_process(site, ana, ben):
    site.stop("redis")
    site.stop("web")
    assert all(is_logged(ben.rebuy("the same tap")) for _ in range(2))
    assert '"onTable": 18000' in ana.poll().text
    book_a_night(ana, 5)
    site.start("redis")
    wait_for_plan(ana, "Ben pays Ana $20.00")
