"""The postings that each kind of entry makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tracker.ledger.models import Account, Entry, Kind, Table


class DraftPosting(NamedTuple):
    """A posting before it is saved. An import makes tens of thousands, and a model instance is slow to make."""

    account: str
    player_id: int | None
    amount: int


@dataclass(frozen=True)
class Draft:
    entry: Entry
    postings: list[DraftPosting]

    def dated(self, at: datetime | None, note: str = "") -> "Draft":
        self.entry.at, self.entry.note = at, note
        return self


class PlainDraft(NamedTuple):
    """A draft with no model instance either, for staging. Its entry's `towards` is always empty."""

    values: dict[str, object]  # of the entry's fields, by attribute name. The others keep their defaults
    postings: list[DraftPosting]


def move(amount: int, source: tuple[Account, int | None], target: tuple[Account, int | None]) -> list[DraftPosting]:
    return [DraftPosting(*source, -amount), DraftPosting(*target, amount)]


def _into_box(player_id: int, amount: int) -> list[DraftPosting]:
    return move(amount, (Account.BOX, None), (Account.CASH, player_id)) if amount else []


def off_table(player_id: int, amount: int) -> list[DraftPosting]:
    return move(amount, (Account.CHIPS, None), (Account.PLAY, player_id))


def _hand_to_hand(payer_id: int, payee_id: int, amount: int) -> list[DraftPosting]:
    return move(amount, (Account.CASH, payee_id), (Account.CASH, payer_id))


def buy_in(
    table: Table, player_id: int, amount: int, cash: int = 0, chips: int | None = None, paid_to: int | None = None
) -> Draft:
    """`cash` goes into the box. The rest is paid on the spot to the player `paid_to`, or else goes on the tab."""
    entry = Entry(table=table, kind=Kind.BUY_IN, player_id=player_id, amount=amount, cash=cash, count=chips)
    postings = off_table(player_id, -amount) + _into_box(player_id, cash)
    if paid_to:
        entry.payee_id, entry.paid = paid_to, amount - cash
        postings += _hand_to_hand(player_id, paid_to, entry.paid)
    return Draft(entry, postings)


def chips_bought(table: Table, buyer_id: int, seller_id: int, amount: int, paid: bool) -> Draft:
    entry = Entry(table=table, kind=Kind.CHIPS_BOUGHT, player_id=buyer_id, payee_id=seller_id, amount=amount)
    postings = move(amount, (Account.PLAY, buyer_id), (Account.PLAY, seller_id))
    if paid:
        entry.paid = amount
        postings += _hand_to_hand(buyer_id, seller_id, amount)
    return Draft(entry, postings)


def chips_off(table: Table, player_id: int, amount: int, cash: int = 0) -> Draft:
    entry = Entry(table=table, kind=Kind.CHIPS_OFF, player_id=player_id, amount=amount, cash=cash)
    return Draft(entry, off_table(player_id, amount) + _into_box(player_id, -cash))


def loan(table: Table, lender_id: int, borrower_id: int, amount: int) -> Draft:
    entry = Entry(table=table, towards=table, kind=Kind.LOAN, player_id=lender_id, payee_id=borrower_id, amount=amount)
    return Draft(entry, move(amount, (Account.SIDE, borrower_id), (Account.SIDE, lender_id)))


def side_bet(table: Table, loser_id: int, winner_id: int, amount: int) -> Draft:
    entry = Entry(table=table, towards=table, kind=Kind.SIDE_BET, player_id=loser_id, payee_id=winner_id, amount=amount)
    return Draft(entry, move(amount, (Account.SIDE, loser_id), (Account.SIDE, winner_id)))


def cash_out(
    table: Table,
    player_id: int,
    amount: int,
    count: int | None,
    cash: int = 0,
    colours: Sequence[tuple[str, int, int]] = (),
) -> Draft:
    entry = Entry(table=table, kind=Kind.CASH_OUT, player_id=player_id, amount=amount, count=count, cash=cash)
    entry.colours = [list(each) for each in colours]
    return Draft(entry, off_table(player_id, amount) + _into_box(player_id, -cash))


def won(table: Table, kind: Kind, player_id: int, amount: int) -> Draft:
    """A bounty or a prize."""
    return Draft(Entry(table=table, kind=kind, player_id=player_id, amount=amount), off_table(player_id, amount))


def box_payout(table: Table, player_id: int, amount: int) -> Draft:
    entry = Entry(table=table, kind=Kind.BOX_PAYOUT, player_id=player_id, amount=amount, cash=amount)
    return Draft(entry, _into_box(player_id, -amount))


def box_pay_in(table: Table, player_id: int, amount: int) -> Draft:
    entry = Entry(table=table, kind=Kind.BOX_PAY_IN, player_id=player_id, amount=amount, cash=amount)
    return Draft(entry, _into_box(player_id, amount))


def handed_over(table: Table, payer_id: int, payee_id: int, amount: int) -> Draft:
    entry = Entry(table=table, kind=Kind.HANDED_OVER, player_id=payer_id, payee_id=payee_id, amount=amount)
    return Draft(entry, _hand_to_hand(payer_id, payee_id, amount))


def paid_at_once(draft: Draft, payer_id: int, payee_id: int, amount: int) -> Draft:
    """Let part of a payment at the table count in balances at once, instead of at the closing.

    Loans, bets and costs are in balances already. Without this, the plan would ask for them again until the closing.
    """
    if amount and payer_id != payee_id:
        draft.entry.towards = draft.entry.table
        draft.postings.extend(move(amount, (Account.CASH, payer_id), (Account.PAID, payer_id)))
        draft.postings.extend(move(amount, (Account.PAID, payee_id), (Account.CASH, payee_id)))
    return draft


def shared_out(table: Table, kind: Kind, shares: Mapping[int, int], sharing: str = "", step: int = 1) -> Draft:
    """What is left on the table, or missing from it, given to players."""
    only = next(iter(shares)) if len(shares) == 1 and not sharing else None
    entry = Entry(table=table, kind=kind, player_id=only, amount=sum(shares.values()), sharing=sharing, step=step)
    # A zero share of a gap is posted too: it says that the player was not left out.
    posted = {player_id: part for player_id, part in shares.items() if part or sharing}
    return Draft(entry, [posting for player_id, part in posted.items() for posting in off_table(player_id, part)])


def correction(table: Table, owed: Mapping[int, int]) -> Draft:
    entry = Entry(table=table, kind=Kind.CORRECTION, amount=sum(amount for amount in owed.values() if amount > 0))
    return Draft(entry, [DraftPosting(Account.PLAY, pk, amount) for pk, amount in owed.items()])


def payment(payer_id: int, payee_id: int, amount: int, towards: int | None = None) -> Draft:
    entry = Entry(kind=Kind.PAYMENT, player_id=payer_id, payee_id=payee_id, amount=amount, towards_id=towards)
    return Draft(entry, move(amount, (Account.PAID, payee_id), (Account.PAID, payer_id)))


def forgiven(debtor_id: int, creditor_id: int, amount: int, towards: int | None = None) -> Draft:
    entry = Entry(kind=Kind.FORGIVEN, player_id=debtor_id, payee_id=creditor_id, amount=amount, towards_id=towards)
    return Draft(entry, taken_on(creditor_id, debtor_id, -amount))


def taken_on(sponsor_id: int, player_id: int, balance: int) -> list[DraftPosting]:
    """Move this much of a player's balance to another's."""
    return move(balance, (Account.MOVED, player_id), (Account.MOVED, sponsor_id)) if balance else []


def expense(payer_id: int, shares: Mapping[int, int], towards: int | None, sponsors: Mapping[int, int]) -> Draft:
    entry = Entry(kind=Kind.EXPENSE, player_id=payer_id, amount=sum(shares.values()), towards_id=towards)
    postings = [DraftPosting(Account.SHARED, payer_id, entry.amount)]
    for player_id, part in shares.items():
        postings.append(DraftPosting(Account.SHARED, player_id, -part))
        if player_id in sponsors:
            postings += taken_on(sponsors[player_id], player_id, -part)
    if payer_id in sponsors:
        postings += taken_on(sponsors[payer_id], payer_id, entry.amount)
    return Draft(entry, postings)


def opening(balances: Mapping[int, int]) -> Draft:
    entry = Entry(kind=Kind.OPENING, amount=sum(amount for amount in balances.values() if amount > 0))
    return Draft(entry, [DraftPosting(Account.MOVED, pk, n) for pk, n in balances.items() if n])


def void(entry: Entry) -> Draft:
    postings = [DraftPosting(p.account, p.player_id, -p.amount) for p in entry.postings.all()]
    same = {"table_id": entry.table_id, "towards_id": entry.towards_id, "player_id": entry.player_id}
    return Draft(Entry(kind=Kind.VOID, voids=entry, **same), postings)
