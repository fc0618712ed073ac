"""Booking a tournament that a file recorded. The tournament here is made up."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from tests.imports.seen import seen
from tests.stats.test_reports import board
from tests.story import browser_of
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.exports.club_file.reader import import_club_file
from tracker.exports.club_file.writer import write_club_file
from tracker.imports import gaps, preview, services
from tracker.imports.readers.choices import Choices, Layout
from tracker.imports.readers.parts import Item, ParsedSheet, Sitting
from tracker.imports.readers.tournaments import BustOut, Entrant, PlayedTournament, Purchase
from tracker.ledger.models import Sharing
from tracker.nights.services import closing
from tracker.nights.sheet import NightSheet
from tracker.tournaments.services.ending import finish
from tracker.tournaments.state import TournamentState

START = datetime(2025, 3, 14, 19, tzinfo=UTC)


def bought(minute=0, out=None, by=""):
    bust_out = out and BustOut(START + timedelta(minutes=out), tuple(by.split()))
    return Purchase(START + timedelta(minutes=minute), Decimal(20), Decimal(0), Decimal(0), 5000, bust_out)


def entrant(name, place, prize, *buy_ins, add_ons=()):
    return Entrant(name, name, buy_ins, add_ons, place, Decimal(prize), 0, 0)


def field(first_prize=100):
    return [
        entrant("Ana", 1, first_prize, bought(), bought(10)),
        entrant("Ben", 2, 35, bought(0, 20, "Ana"), bought(20, 90, "Ana")),
        entrant("Cy", 3, 0, bought(5, 60, "Ana Ben"), add_ons=(bought(70),)),
        entrant("Di", 3, 5, bought(0, 60, "Ben")),
    ]


@pytest.fixture
def book(story, monkeypatch):
    def book(entrants, **names):
        part = ParsedSheet("t.tdt", 0, 0, Choices(), Layout.TOURNAMENT)
        rows = [Sitting(1, each.name, each.prize - each.paid_in, each.paid_in) for each in entrants]
        played = PlayedTournament("id", "Cup", START, None, tuple(entrants), ())
        part.items = [Item(part, 1, "", rows, None, began=START, game_id="u" * 36, tournament=played)]
        batch = services.upload(story.by, [("2025-03-14.csv", b"Name,Net\nAna,1\nBen,-1\n")])
        monkeypatch.setattr(preview, "read_sources", lambda _: [part])
        return services.confirm(story.by, batch, paid=False, names=names)

    return book


def places(night):
    names = dict(night.club.players.values_list("pk", "name"))
    return [
        (names[each.entrant.player_id], each.first, each.prize, each.entrant.knockouts)
        for each in TournamentState(night.tournament).placings
    ]


def test_places_rebuys_knockouts_and_prizes_reach_the_league(story, book):
    before, batch = seen(story), book(field())
    (night,) = services.nights_of(batch)
    expected = [("Ana", 1, 10000, 3), ("Ben", 2, 3500, 2), ("Di", 3, 500, 0), ("Cy", 3, 0, 0)]
    assert (places(night), seen(story)["results"]) == (expected, {"Ana": 60, "Ben": -5, "Di": -15, "Cy": -40})
    assert [str(row["player"]) for row in board(story).league][:2] == ["Ana", "Ben"]
    assert browser_of(story.owner).get(story.url("night", night.pk)).status_code == 200
    file = write_club_file(story.by)
    services.undo(story.by, batch)
    assert seen(story) == before
    assert places(import_club_file(story.owner, file).nights.get()) == expected


def test_prizes_that_differ_from_the_money_paid_in_leave_it_open_and_are_never_rescaled(story, book):
    batch = book(field(first_prize=88))
    (night,) = services.nights_of(batch)
    assert (night.is_open, NightSheet(night).gap_words, seen(story)["results"]) == (True, "$12.00 short", {})
    assert browser_of(story.owner).get(story.url("night", night.pk)).status_code == 200
    with pytest.raises(ConflictError, match=r"\$12\.00 short. Share that on its import’s page"):
        finish(story.by, night.tournament)
    gaps.share_gaps(story.by, batch, Sharing.EVENLY, [story.player(name) for name in ("Ana", "Ben", "Cy")])
    results = {"Ana": 48, "Ben": -5, "Di": -3, "Cy": -40}
    assert (seen(story)["results"], len(board(story).league)) == (results, 4)
    finish(story.by, closing.reopen(story.by, night).tournament)
    assert seen(story)["results"] == results


def test_players_who_were_left_at_the_end_keep_what_each_was_paid(story, book):
    batch = book([entrant("Ana", 1, 35, bought()), entrant("Ben", 1, 25, bought()), entrant("Cy", 3, 0, bought(0, 9))])
    assert seen(story)["results"] == {"Ana": 15, "Ben": 5, "Cy": -20}
    assert [place for _, place, *_ in places(services.nights_of(batch)[0])] == [1, 1, 3]


def test_two_entrants_cannot_be_one_player(book):
    with pytest.raises(RefusedError, match="each under a name of their own"):
        book(field(), Di="Cy")
