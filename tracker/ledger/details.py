"""What an entry at a table says, as a value that can be changed and turned into a new draft."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Self

from tracker.ledger import drafts
from tracker.ledger.drafts import Draft
from tracker.ledger.models import Account, Entry, Kind, Table

PURCHASES = (Kind.BUY_IN, Kind.CHIPS_BOUGHT)
WITHDRAWALS = (Kind.CASH_OUT, Kind.CHIPS_OFF)
SETTLEMENTS = (Kind.BOX_PAYOUT, Kind.BOX_PAY_IN, Kind.HANDED_OVER)
SIDE_MONEY = (Kind.LOAN, Kind.SIDE_BET)
CHANGEABLE = PURCHASES + WITHDRAWALS + SETTLEMENTS + SIDE_MONEY
BOOKED_AT_CLOSING = (Kind.GAP, Kind.ROUNDING, Kind.PRIZE, Kind.FUND_SHARES)  # and voided by reopening
REVERSIBLE = (*CHANGEABLE, Kind.FUND_CHIPS)  # what the table's Undo removes and puts back


class Way(StrEnum):
    """How something was paid for."""

    TAB = "tab"
    CASH = "cash"  # into or out of the box
    PAID = "paid"  # on the spot, to a player


@dataclass(frozen=True)
class EntryDetails:
    kind: Kind
    player_id: int
    amount: int
    other_id: int | None = None  # who was paid, the seller, the borrower, or the winner of a bet
    way: Way = Way.TAB
    handed: int = 0  # from the box, for a cash-out or chips taken off
    count: int | None = None
    colours: tuple[tuple[str, int, int], ...] = ()
    at_once: int = 0  # of a settlement: what it adds to the player's balance before the closing
    at: datetime | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        if entry.kind not in CHANGEABLE or entry.player_id is None:
            raise ValueError(f"A {entry.kind} has no details to change.")
        way = Way.TAB
        if entry.paid or entry.kind == Kind.HANDED_OVER:
            way = Way.PAID
        elif entry.cash or entry.kind in SETTLEMENTS:
            way = Way.CASH
        at_once = 0
        if entry.kind in SETTLEMENTS and entry.towards_id:
            at_once = sum(each.amount for each in entry.postings.filter(account=Account.PAID, player=entry.player_id))
        return cls(
            Kind(entry.kind),
            entry.player_id,
            entry.amount,
            other_id=None if entry.kind in WITHDRAWALS else entry.payee_id,
            way=way,
            handed=entry.cash if entry.kind in WITHDRAWALS else 0,
            count=entry.count,
            colours=tuple((colour, value, how_many) for colour, value, how_many in entry.colours),
            at_once=at_once,
            at=entry.at,
        )

    def draft(self, table: Table, box_holder_id: int | None = None) -> Draft:
        draft = self._draft_for_two(table, self.other_id) if self.other_id else self._draft_for_one(table)
        if other_side := self.other_id or box_holder_id:
            drafts.paid_at_once(draft, self.player_id, other_side, self.at_once)
        return draft.dated(self.at)

    def _draft_for_one(self, table: Table) -> Draft:
        player_id, amount = self.player_id, self.amount
        match self.kind:
            case Kind.BUY_IN:
                return drafts.buy_in(table, player_id, amount, amount if self.way == Way.CASH else 0, self.count)
            case Kind.CASH_OUT:
                return drafts.cash_out(table, player_id, amount, self.count, self.handed, self.colours)
            case Kind.CHIPS_OFF:
                return drafts.chips_off(table, player_id, amount, self.handed)
            case Kind.BOX_PAYOUT:
                return drafts.box_payout(table, player_id, amount)
            case Kind.BOX_PAY_IN:
                return drafts.box_pay_in(table, player_id, amount)
        raise ValueError(f"A {self.kind} needs two players.")

    def _draft_for_two(self, table: Table, other_id: int) -> Draft:
        player_id, amount = self.player_id, self.amount
        match self.kind:
            case Kind.BUY_IN:
                return drafts.buy_in(table, player_id, amount, chips=self.count, paid_to=other_id)
            case Kind.CHIPS_BOUGHT:
                return drafts.chips_bought(table, player_id, other_id, amount, paid=self.way == Way.PAID)
            case Kind.HANDED_OVER:
                return drafts.handed_over(table, player_id, other_id, amount)
            case Kind.LOAN:
                return drafts.loan(table, player_id, other_id, amount)
            case Kind.SIDE_BET:
                return drafts.side_bet(table, player_id, other_id, amount)
        raise ValueError(f"A {self.kind} has only one player.")
