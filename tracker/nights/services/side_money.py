"""Loans and side bets. They count in balances at once, and never in results."""

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.nights.services.seating import require_open


def require_debts_are_kept(night: Night) -> None:
    if night.table.prepaid:
        raise ConflictError("This night was booked as already paid, so it has no loans or bets.")


def _check(night: Night, first: Player, second: Player, second_field: str, amount: int, note: str) -> None:
    require_open(night)
    require_debts_are_kept(night)
    roster = Roster(night.club)
    if roster[first.pk] == roster[second.pk]:
        raise RefusedError("Choose two different players.", second_field)
    check_amount(amount, night.unit, "amount", most=MOST_BUY_INS * night.buy_in)
    book.check_note(note)


@writes(Role.SCORER)
def lend(by: Actor, night: Night, lender: Player, borrower: Player, amount: int, note: str = "") -> Entry:
    _check(night, lender, borrower, "borrower", amount, note)
    return book.record(by, drafts.loan(night.table, lender.pk, borrower.pk, amount), note)


@writes(Role.SCORER)
def side_bet(by: Actor, night: Night, loser: Player, winner: Player, amount: int, note: str = "") -> Entry:
    _check(night, loser, winner, "winner", amount, note)
    return book.record(by, drafts.side_bet(night.table, loser.pk, winner.pk, amount), note)
