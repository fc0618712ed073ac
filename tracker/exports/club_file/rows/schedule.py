"""Scheduled games, and the answers to them."""

from tracker.clubs.validation import checked_name
from tracker.exports.club_file.declarations import Importing, RowType, Section, keys
from tracker.exports.club_file.validation import require
from tracker.money.amounts import MAX_AMOUNT
from tracker.nights.services.seating import MAX_SEATS
from tracker.schedule.audit import club_faults
from tracker.schedule.models import Answer, CalendarFeed, Details, Notice, ScheduledGame, Series
from tracker.schedule.services.planning import MIN_SEATS

_DETAILS = keys("time place address shows_address is_tournament buy_in stakes seats note")
_SIGNED = "A link is signed with one site's secret key."


def _check_details(details: Details, importing: Importing) -> None:
    require(MIN_SEATS <= details.seats <= MAX_SEATS, "Its number of seats is out of range.")
    require(0 < details.buy_in <= MAX_AMOUNT, "Its buy-in is out of range.")


def _check_answer(answer: Answer, importing: Importing) -> None:
    if answer.guest:
        answer.guest = checked_name(answer.guest)


def _audit(importing: Importing) -> None:
    for fault in club_faults(importing.club):
        raise ValueError(fault)


SECTION = Section(
    rows=[
        RowType(
            "series",
            Series,
            [*keys("repeat repeats_from"), *_DETAILS],
            left_out={"nonce": _SIGNED},
            check=_check_details,
        ),
        RowType(
            "scheduled_game",
            ScheduledGame,
            [*keys("series planned_for date called_off night revision changed_at"), *_DETAILS],
            check=_check_details,
        ),
        RowType(
            "game_answer",
            Answer,
            keys("game player choice position late guest guest_position changed_at"),
            check=_check_answer,
        ),
    ],
    left_out={CalendarFeed: _SIGNED, Notice: "It records emails to an account, and accounts do not move."},
    audit=_audit,
)
