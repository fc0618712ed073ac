"""Every name and note is made hostile, and then every route is read."""

import csv
import io
from html.parser import HTMLParser
from xml.etree import ElementTree

import openpyxl
import pytest
from django.db.models import QuerySet

from tests.guard.routes import api, ask, best, pages
from tests.story import Browser, api_of, run_jobs
from tracker.bankroll.models import Entry as BankrollEntry
from tracker.bankroll.models import Upload
from tracker.clubs import accounts, services
from tracker.clubs.models import Alias, ApiToken, Club, Player, User
from tracker.hands.models import Hand
from tracker.imports.models import Booking, HandFile, Source
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.settleup.models import Handle
from tracker.stats.models import Season
from tracker.tournaments.models import Schedule

# It tries to be a formula, to leave an attribute, a script or a text area, and to be an element. It fits in a name.
HOSTILE = "=1+\" evil=\"' evil='></script></textarea><evil>{{7*7}}&"
TEXTS = {
    **dict.fromkeys((User, Player, Alias, ApiToken, Season, Schedule, Source, HandFile, Upload), ("name",)),
    **dict.fromkeys((Night, Entry), ("note",)),
    Club: ("name", "house_notes"),
    Hand: ("note", "number"),
    Booking: ("sheet_name",),
    Handle: ("holder",),
    BankrollEntry: ("note", "place"),
}


class Page(HTMLParser):
    """Whatever in it could run, or has broken out of its text."""

    def __init__(self, text):
        super().__init__()
        self.faults = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        inline = tag == "script" and "src" not in given and given.get("type") != "application/json"
        if (
            inline
            or tag in ("evil", "style")
            or any(name.startswith(("evil", "on", "hx-on", "style")) for name in given)
        ):
            self.faults.append(self.get_starttag_text())
        if any("<evil" in (given.get(name) or "") for name in ("href", "src", "action", "hx-get", "hx-post")):
            self.faults.append(self.get_starttag_text())


def faults_in(kind, body):
    if "html" in kind:
        return Page(body.decode()).faults
    if "svg" in kind:
        return [each.tag for each in ElementTree.fromstring(body).iter() if "evil" in f"{each.tag} {each.keys()}"]
    if "csv" in kind:
        return [cell for row in csv.reader(io.StringIO(body.decode("utf-8-sig"))) for cell in row if cell[:1] == "="]
    if "spreadsheet" in kind:
        sheets = openpyxl.load_workbook(io.BytesIO(body))
        return [cell.value for sheet in sheets for row in sheet for cell in row if cell.data_type == "f"]
    return []


def test_the_checks_can_fail():
    for template in ("<p>{}</p>", '<a title="{}">', "<a title='{}'>", '<script type="application/json">{}</script>'):
        assert faults_in("text/html", template.format(HOSTILE).encode())
    assert faults_in("text/csv", b"=1+1")


@pytest.mark.slow
def test_it_stays_text_in_every_page_chart_picture_header_and_export(world):
    for model, names in TEXTS.items():
        for pk in model.objects.values_list("pk", flat=True):  # as plain rows, since the book refuses changes
            QuerySet(model).filter(pk=pk).update(**dict.fromkeys(names, f"{HOSTILE}{pk}"))
    services.change_chip_set(world.story.by, [(HOSTILE, 100)])
    run_jobs()
    more = [f"/clubs/{world.club}/exports/{name}.{kind}" for name in ("nights", "book") for kind in ("csv", "xlsx")]
    more += [f"/clubs/{world.club}/nights/{world.night}/count/?in=colours", f"/sign-in/?next={HOSTILE}"]
    rows = [row for row in pages(world) + api(world) if row[0] == "GET"] + [("GET", p, {"owner"}, None) for p in more]
    shown = set()
    for method, path, allowed, _ in rows:
        answer, _ = ask(world, best(allowed), method, path, None)
        kind, body = answer["Content-Type"], answer.getvalue()
        assert (answer.status_code < 400, faults_in(kind, body)) == (True, []), path
        assert answer["X-Content-Type-Options"] == "nosniff"
        policy = answer["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy
        assert "<evil" not in str([value for name, value in answer.items() if name != "Content-Disposition"]), path
        if b"evil" in body:
            shown.add((path, kind.partition(";")[0]))
    assert len(shown) > 90
    assert {kind for _, kind in shown} >= {"text/html", "image/svg+xml", "text/csv", "application/json"}


@pytest.mark.slow
def test_it_stays_text_when_a_form_comes_back_with_it(world):
    for method, path, allowed, data in pages(world):
        if method == "POST" and isinstance(data, dict):
            answer, _ = ask(world, best(allowed), method, path, dict.fromkeys(data, HOSTILE))
            assert (answer.status_code < 500, faults_in("html", answer.getvalue())) == (True, []), path


@pytest.mark.parametrize("name", ['a"\r\nSet-Cookie: a=b', "a\u2028Bcc: all@example.test", "../../\x85\\x;y=z"])
def test_a_name_cannot_add_a_header_to_an_email_or_a_download(story, settings, mailoutbox, name):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://poker.example"
    accounts.change_email(story.owner, "ana@example.test", True, True)
    client, club = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/"
    assert client.patch(club, {"name": name}).status_code == 200
    story.start("Ana Ben")
    client.patch(f"{club}nights/{story.night.pk}/", {"note": name})
    story.count(Ana=30, Ben=10)
    story.close()
    for _ in range(3):
        run_jobs()
    message = mailoutbox[0].message()
    assert (message.get_content_type(), message["Bcc"], message["Set-Cookie"]) == ("text/plain", None, None)
    assert len(mailoutbox[0].subject.splitlines()) == 1
    for path in ("exports/club/", "exports/nights.csv/"):
        header = client.get(club + path)["Content-Disposition"]
        assert header.isascii() and header.isprintable() and header.count('"') - header.count('\\"') in (0, 2)


def test_signing_in_does_not_lead_to_another_site(story):
    story.owner.set_password("old")
    story.owner.save()
    sent = {"username": story.owner.username, "password": "old", "next": "//elsewhere.example/"}
    assert Browser().send("/sign-in/", sent)["Location"] == "/"
