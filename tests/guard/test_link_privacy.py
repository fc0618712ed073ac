"""Links show only what they say. A marked word is planted in every private field, and then every link is read."""

import json
import re
from collections import namedtuple

import pytest
from django.apps import apps
from django.db import connection, models
from django.db.models import QuerySet
from django.test import override_settings
from django.urls import URLResolver, get_resolver, reverse

from games import parse_cards
from tests.guard.routes import WORLD_SETTINGS, api, ask, build, pages, route_of
from tests.guard.text_fields import NEVER_READ, PRIVATE, PUBLIC, SHOWN_ON, TESTED_APART, fields_in
from tests.hands.routes import deal_at
from tests.mylink.holder import link_of
from tests.story import Browser, Story, browser_of, run_jobs
from tests.tournaments.cup import Cup
from tracker.backups.audit import ask_for_rebuild
from tracker.clubs.models import Invitation, Shareable
from tracker.funds.services.money import add_entry
from tracker.funds.services.setup import start_fund
from tracker.hands.models import Hand
from tracker.hands.services import live
from tracker.ledger.models import Entry, Kind, Remark
from tracker.nights.models import Night
from tracker.nights.services import closing, play, side_money
from tracker.settleup.services import costs, options, payments

pytestmark = pytest.mark.django_db

MARK = re.compile(r"planted-([\w.]+?)-word", re.IGNORECASE)
HOLE_CARDS = "Qd6c"
OTHERS_DEBT = "43.21"  # Di owes it to Ed
POLL = {"HX-Request": "true", "X-Page": "cash"}
# These are for one account, and show nothing of a club.
_NOT_OF_A_CLUB = {"join", "reset-password", "unsubscribe", "demo"}

Read = namedtuple("Read", "route path text")


def word_for(name):
    return f"planted-{name}-word"


def play_private_nights(story):
    """In a club of its own: a closed night and an open one with all that takes a note, and a finished tournament."""
    by, player = story.by, story.player
    story.settle_by(pay_links=True)
    story.played(Di=f"-{OTHERS_DEBT}", Ed=OTHERS_DEBT)
    cup = Cup(story, "Ana Ben Cy")
    cup.out("Ben Cy", by="Ana")
    cup.finish()
    fund = start_fund(by, "Kitty", player("Cy"), opening=1000)
    add_entry(by, fund, "fund_payment", 100, player("Ben"))
    add_entry(by, fund, "fund_cost", 200, player("Ben"), note="Cards")
    for closes in (True, False):
        night = story.start("Ana Ben Cy")
        side_money.lend(by, night, player("Cy"), player("Ben"), 500)
        play.undo(by, night, side_money.side_bet(by, night, player("Ben"), player("Ana"), 100))
        play.undo(by, night, play.buy_in(by, story.seat("Ben")))
        costs.add_expense(by, "Pizza", player("Cy"), 600, [player("Ben")], night=night)
        add_entry(by, fund, "fund_payout", 100, player("Ben"), night=night)
        hand = live.begin(by, night, deal_at(night))
        hand = live.act(by, hand, "hold", cards=parse_cards(HOLE_CARDS), player=by.player_id)
        if closes:
            live.finish(by, live.act(by, hand, "fold"), True)
            story.count(Ana=30, Ben=0, Cy=30)
            story.close()
            closing.reopen(by, night)
            story.count(Ana=25, Ben=0, Cy=35)
            story.close()
    payments.void_payment(by, payments.pay(by, player("Ben"), player("Cy"), 100))
    for name in ("Ana", "Cy", "Ed"):
        options.change_handles(by, player(name), {"venmo": "made-up"})
    link_of(story, "Ben")


def plant():
    """As plain rows, since the book refuses changes. The row's id keeps a unique field unique."""
    for entry in Entry.objects.filter(remark=None):
        Remark.objects.create(club_id=entry.club_id, entry=entry)
    for name in fields_in(PRIVATE):
        label, field_name = name.rsplit(".", 1)
        model = apps.get_model(label)
        field, rows = model._meta.get_field(field_name), QuerySet(model)
        if model is Entry:
            rows.filter(kind=Kind.EXPENSE).update(note=word_for("cost"))
            rows = rows.exclude(kind=Kind.EXPENSE).exclude(_notes_that_the_program_writes())
        if isinstance(field, models.JSONField):
            rows.update(**{field_name: [word_for(name)]})
        else:
            word = models.functions.Concat(models.Value(word_for(name)), "pk", output_field=models.TextField())
            rows.update(**{field_name: word})


def _notes_that_the_program_writes():
    """Such as the new stakes, or "Rebuy". No form takes a note for these entries, and an edited one is a Remark."""
    cups = [night.table_id for night in Night.objects.all() if night.is_tournament]
    in_a_cup = models.Q(table__in=cups, kind__in=[Kind.BUY_IN, Kind.CASH_OUT, Kind.BOUNTY, Kind.PRIZE])
    return in_a_cup | models.Q(kind__in=[Kind.STAKES, Kind.CORRECTION])


def shareable_rows():
    return [row for model in apps.get_models() if issubclass(model, Shareable) for row in model.objects.all()]


def link_routes(patterns=None):
    """The name of each route that has a token, with the names of its parameters."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from link_routes(pattern.url_patterns)
        elif "token" in pattern.pattern.regex.groupindex:
            yield pattern.name, set(pattern.pattern.regex.groupindex)


def addresses(rows):
    """Each kind of token is tried on every route, and then every row of that kind on the routes that took it."""
    routes = [name for name, parameters in link_routes() if parameters == {"token"} and name not in _NOT_OF_A_CLUB]
    for model in dict.fromkeys(map(type, rows)):
        of_model = [row for row in rows if type(row) is model]
        for name in routes:
            if _takes(name, of_model):
                yield from (reverse(name, args=[row.token]) for row in of_model)
    for hand in Hand.objects.exclude(night=None).select_related("night"):
        yield reverse("watch-hand", args=[hand.night.token, hand.pk])


def _takes(route, rows):
    """Only some nights have a clock or a recap, so the routes under a night's link are tried on them all."""
    path = reverse(route, args=[rows[-1].token])
    if path.startswith("/n/"):
        return isinstance(rows[0], Night)
    return any(Browser().get(reverse(route, args=[row.token])).status_code == 200 for row in (rows[-1], rows[0]))


def read_every_link(world):
    for row in shareable_rows():
        if not row.nonce:
            row.set_shared(True)
    for path in addresses(shareable_rows()):
        route, variants = route_of(path).url_name, [("", {})]
        if route in ("watch", "watch-clock", "my-link"):
            variants += [("?seen=0", POLL), ("?part=records", POLL)]
        for query, headers in variants:
            answer = Browser().get(path + query, headers=headers)
            if answer.status_code == 200:
                yield _read(route, path + query, answer)
    world.forgetful.refresh_from_db()  # a password link is signed with the fields that were just planted
    world.story.owner.refresh_from_db()
    for method, path, _, data in pages(world) + api(world):
        if "token" in route_of(path).kwargs and route_of(path).url_name != "demo":  # that one signs in
            answer, _ = ask(world, "stranger", method, path, data)
            assert answer.status_code < 400, (method, path)
            yield _read(route_of(path).url_name, path, answer)


def _read(route, path, answer):
    body = answer.getvalue().decode().replace("\r\n ", "")  # a calendar folds its long lines
    return Read(route, path, f"{answer.headers} {body}")


@pytest.fixture(scope="module")
def site(module_db):
    """The world, with everything shared and planted, and all that its links give. It is read once for all tests."""
    with override_settings(**WORLD_SETTINGS):
        world = build(Story())
        world.private = Story()
        play_private_nights(world.private)
        plant()
        for story in (world.story, world.private):
            ask_for_rebuild(story.club)
        run_jobs()
        world.tables = set()

        def note_tables(execute, sql, *rest):
            world.tables.update(re.findall(r'(?:FROM|JOIN) "(\w+)"', sql))
            return execute(sql, *rest)

        world.reads = list(read_every_link(world))
        with connection.execute_wrapper(note_tables):
            for path in {read.route: read.path for read in world.reads}.values():
                Browser().get(path)
        yield world


def test_every_text_field_is_classed_once():
    kinds = (models.CharField, models.TextField, models.JSONField, models.BinaryField)
    fields = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if model.__module__.startswith("tracker.") and isinstance(field, kinds) and not field.choices
    ]
    classed = [name for group in (PRIVATE, TESTED_APART, NEVER_READ, PUBLIC) for name in fields_in(group)]
    assert set(classed) ^ set(fields) == set(), "Class each as private or public, in tests/guard/text_fields.py."
    assert len(classed) == len(fields)


@pytest.mark.slow
def test_every_route_with_a_token_is_read(site):
    assert {read.route for read in site.reads} == {name for name, _ in link_routes()} - {"demo"}


def test_no_link_shows_a_planted_word(site):
    found = {(name, read.route) for read in site.reads for name in MARK.findall(read.text)}
    allowed = {(name, route) for name, route in found if route.startswith(SHOWN_ON.get(name, ()))}
    assert found - allowed == set()
    assert {name for name, _ in allowed} >= {"cost", "settleup.Handle.handle"}


def test_members_do_see_the_planted_words(site):
    story = site.private
    story.owner.refresh_from_db()
    closed, hand = story.club.nights.filter(hands__isnull=False).get(), story.club.hands.get()
    paths = [story.url("night", closed.pk), story.url("hand", closed.pk, hand.pk), story.url("house-rules")]
    paths.append(story.url("statement", story.player("Ben").pk) + "?all")
    seen = {name for path in paths for name in MARK.findall(browser_of(story.owner).get(path).text)}
    expected = "ledger.Entry.note ledger.Remark.text nights.Night.note hands.Hand.note clubs.Club.house_notes"
    assert seen >= set(expected.split())


def test_a_players_link_has_nobody_elses_balance_or_handle(site):
    club = site.private.club
    token, ed = club.player_links.get().token, club.handles.get(player__name="Ed")
    texts = [read.text for read in site.reads if token in read.path]
    assert any("You owe" in text for text in texts)
    assert [text for text in texts if OTHERS_DEBT in text or re.search(rf"{ed.handle}\b", text)] == []


def test_no_link_gives_away_another(site):
    nonces = [row.nonce for row in (*shareable_rows(), *Invitation.objects.all())]
    found = {read.route for read in site.reads for nonce in nonces if nonce in read.text and nonce not in read.path}
    assert found == set()


def test_no_link_reads_a_bankroll_or_an_imported_file(site):
    assert "ledger_entry" in site.tables
    assert site.tables & {apps.get_model(label)._meta.db_table for label in NEVER_READ} == set()


def test_no_link_shows_hole_cards(site):
    """By name on any link. And however they might be written, the pages are the same with other cards stored."""
    story, names = site.private, [card.name for card in parse_cards(HOLE_CARDS)]
    story.owner.refresh_from_db()
    hand, in_play = story.club.hands.get(), story.club.nights.get(state="open").hands_in_play.get()
    tokens = (hand.token, hand.night.token, in_play.night.token)
    reads = [read for read in site.reads if any(token in read.path for token in tokens)]
    assert {read.route for read in reads} >= {"shared-hand", "watch-hand", "watch", "watch-recap"}
    assert [read.path for read in reads for name in (*names, HOLE_CARDS) if name in read.text] == []
    assert names[0] in browser_of(story.owner).get(story.url("hand", hand.night_id, hand.pk)).text

    def shown():
        texts = [Browser().get(read.path).text for read in reads]
        return [re.sub(r'"time": \d+|data-(now|time)="\d+"', "", text) for text in texts]

    before = shown()
    for row in (hand, in_play):
        assert HOLE_CARDS in json.dumps(row.record)
        row.record = json.loads(json.dumps(row.record).replace(HOLE_CARDS, "9s8h"))
        row.save(update_fields=["record"])
    assert shown() == before
