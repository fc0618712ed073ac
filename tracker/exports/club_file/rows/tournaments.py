"""Tournaments, with their clocks and steps, and saved blind schedules."""

from typing import Any

from tracker.exports.club_file.declarations import Importing, RowType, Section, keys
from tracker.exports.club_file.validation import checked_lists, require
from tracker.tournaments.models import Did, Schedule, Step, Tick, Tournament
from tracker.tournaments.schedule import Level, check_levels
from tracker.tournaments.services.setup import check_shares


def _check_levels(owner: Schedule | Tournament, importing: Importing) -> None:
    check_levels([Level(*level) for level in checked_lists(owner.levels, int, int, int, int)], 1)


def _check_tournament(tournament: Tournament, importing: Importing) -> None:
    _check_levels(tournament, importing)
    checked_lists([[share] for share in tournament.shares], int)
    check_shares(tournament.shares)
    require(tournament.note > 0 and tournament.table_size > 1, "Its note or its table size is too small.")


def _check_not_negative(new: Any, importing: Importing) -> None:
    numbers = [value for value in vars(new).values() if type(value) is int]
    require(min(numbers) >= 0, "One of its numbers is negative.")


def _audit(importing: Importing) -> None:
    nights = importing.club.nights
    require(
        set(nights.filter(is_tournament=True)) == set(nights.exclude(tournament=None)),
        "A night that is a tournament needs its tournament, and no other night has one.",
    )
    for tournament in importing.club.tournaments.all():
        entered = set()
        for step in tournament.steps.filter(undone=False):
            if step.did == Did.ENTER:
                entered.add(step.player_id)
            named = {step.player_id, step.other_id or step.player_id}
            require(named <= entered, "A step of a tournament names someone who had not entered it.")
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
            ],
            check=_check_tournament,
        ),
        RowType("tick", Tick, keys("tournament at level left running"), check=_check_not_negative),
        RowType(
            "step",
            Step,
            keys("tournament action did player other table seat chips money entry undone"),
            check=_check_not_negative,
        ),
    ],
    audit=_audit,
)
