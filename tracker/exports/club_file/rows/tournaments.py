"""Tournaments, with their clocks and steps, and saved blind schedules."""

from typing import Any

from tracker.exports.club_file.declarations import Importing, Key, RowType, Section, keys
from tracker.exports.club_file.validation import checked_lists, require
from tracker.tournaments.deals import WAYS
from tracker.tournaments.models import Revision, Schedule, Step, StepKind, Tick, Tournament
from tracker.tournaments.schedule import Level, check_levels
from tracker.tournaments.services.setup import check_shares


def _check_levels(owner: Schedule | Tournament, importing: Importing) -> None:
    check_levels([Level(*level) for level in checked_lists(owner.levels, int, int, int, int)], 1)


def _check_tournament(tournament: Tournament, importing: Importing) -> None:
    _check_levels(tournament, importing)
    checked_lists([[share] for share in tournament.shares], int)
    check_shares(tournament.shares)
    prizes = checked_lists([[prize] for prize in tournament.recorded_prizes], int)
    require(all(prize >= 0 for (prize,) in prizes), "One of its prizes is negative.")
    require(tournament.note > 0 and tournament.table_size > 1, "Its note or its table size is too small.")


def _check_not_negative(new: Any, importing: Importing) -> None:
    numbers = [value for value in vars(new).values() if type(value) is int]
    require(min(numbers) >= 0, "One of its numbers is negative.")


def _check_step(step: Step, importing: Importing) -> None:
    _check_not_negative(step, importing)
    require(step.player_id is not None or (step.kind == StepKind.SIT and step.pending), "It names no player.")
    require(step.way in ("", *WAYS), "Its deal is of an unknown kind.")
    require(step.way not in ("icm", "chips") or step.chips > 0, "Its deal needs a stack.")


def _audit(importing: Importing) -> None:
    nights = importing.club.nights
    require(
        set(nights.filter(is_tournament=True)) == set(nights.exclude(tournament=None)),
        "A night that is a tournament needs its tournament, and no other night has one.",
    )
    for tournament in importing.club.tournaments.all():
        steps = tournament.steps.filter(undone=False, kind=StepKind.ENTER)
        entered = set(steps.values_list("player", flat=True))
        seated = set(tournament.night.seats.values_list("player", flat=True))
        require(entered <= seated, "Someone has entered a tournament at which they have no seat.")


SECTION = Section(
    rows=[
        RowType("schedule", Schedule, keys("name levels"), check=_check_levels),
        RowType(
            "tournament",
            Tournament,
            [
                *keys("night buy_in bounty stack table_size late_levels reentries rebuys rebuy_price rebuy_chips"),
                *keys("add_on_price add_on_chips levels shares note"),
                Key("recorded_prizes", since=2, older=[]),
            ],
            check=_check_tournament,
        ),
        RowType("tick", Tick, keys("tournament at level left running"), check=_check_not_negative),
        RowType(
            "step",
            Step,
            [
                *keys("tournament action"),
                Key("did", field="kind"),
                *keys("player other table seat chips money entry undone"),
                Key("at", since=2, older=None),
                Key("original", since=2, older=None),
                Key("in_last_closing", since=2, older=lambda row: row.get("undone") is False),
                Key("from_table", since=2, older=0),
                Key("pending", since=2, older=False),
                Key("way", since=2, older=""),
                Key("rounded", since=2, older=False),
                Key("play_for", since=2, older=None),
            ],
            check=_check_step,
        ),
    ],
    left_out={Revision: "It only serves the Undo button of a page that is open."},
    audit=_audit,
)
