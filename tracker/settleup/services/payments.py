"""A payment is booked when it is marked. Confirming it moves no money, and disputing it voids it."""

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.drafts import Draft
from tracker.nights.models import Night
from tracker.settleup.models import Answer, Line, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.tabs import Settling, settling


def _place(
    now: Settling, payer: Player, payee: Player, amount: int, night: Night | None
) -> tuple[Line | None, Night | None]:
    """The line that an amount fits, if any, and the night whose own tab it is on."""
    pair = now.terms.roster[payer.pk], now.terms.roster[payee.pk]
    if pair[0] == pair[1]:
        raise RefusedError("Choose two different players.", "payee")
    theirs = [each for each in (now.of(night) if night else now).lines if (each.line.payer, each.line.payee) == pair]
    if fitting := [each for each in theirs if amount == each.left] or [each for each in theirs if amount < each.left]:
        return fitting[0].line, fitting[0].night
    if night:
        return None, night
    nights = {each.night for each in theirs} or {tab.night for tab in now.tabs if tab.balances.get(pair[0], 0) < 0}
    if len(nights) > 1:
        raise RefusedError(f"{pair[0]} owes for more than one night. Say which this is for.", "night")
    return None, next(iter(nights), None)


def _book(by: Actor, draft: Draft, line: Line | None, confirmed: bool) -> Payment:
    payment = Payment.objects.create(club=by.club, entry=book.record(by, draft), line=line)
    return _answer(by, payment, Answer.CONFIRMED) if confirmed else payment


def _answer(by: Actor, payment: Payment, answer: Answer) -> Payment:
    payment.answer, payment.answered_by, payment.answered_at = answer, by.user, timezone.now()
    payment.save()
    return payment


@writes(Role.MEMBER)
def pay(by: Actor, payer: Player, payee: Player, amount: int, night: Night | None = None) -> Payment:
    """One that fits a line of the plan shrinks that line, and any other makes a new plan."""
    now = settling(by.club)
    voice = PaymentPermissions(by, now.terms.roster)
    voice.require(payer.pk, payee.pk)
    line, night = _place(now, payer, payee, amount, night)
    most = max(MOST_BUY_INS * by.club.buy_in, -now.balances.get(voice.roster[payer.pk], 0), line.amount if line else 0)
    check_amount(amount, by.club.unit, "amount", most=most)
    draft = drafts.payment(payer.pk, payee.pk, amount, night.table_id if night else None)
    return _book(by, draft, line, voice.speaks_for(payee.pk))


def _still_open(by: Actor, line: Line, amount: int | None, seen_left: int | None) -> tuple[int, int | None]:
    """The amount, and the table of its tab. Of two people who mark a line at once, the second is told so."""
    found = settling(by.club).open_line(line)
    if found is None or seen_left not in (None, found.left):
        raise ConflictError("That payment has been marked already, or the plan has changed. Nothing was booked.")
    amount = found.left if amount is None else amount
    check_amount(amount, by.club.unit, "amount", most=found.left)
    return amount, found.night.table_id if found.night else None


@writes(Role.MEMBER)
def pay_line(by: Actor, line: Line, seen_left: int | None = None, amount: int | None = None) -> Payment:
    """Book what is left of a line, or a part of that."""
    voice = PaymentPermissions(by)
    voice.require(line.payer_id, line.payee_id)
    amount, towards = _still_open(by, line, amount, seen_left)
    draft = drafts.payment(line.payer_id, line.payee_id, amount, towards)
    return _book(by, draft, line, voice.speaks_for(line.payee_id))


@writes(Role.MEMBER)
def forgive(by: Actor, line: Line, seen_left: int | None = None, amount: int | None = None) -> Payment:
    """The payee lets the payer off what is left of a line, or a part of that. Results stay as they are."""
    PaymentPermissions(by).require(line.payee_id)
    amount, towards = _still_open(by, line, amount, seen_left)
    return _book(by, drafts.forgiven(line.payer_id, line.payee_id, amount, towards), line, True)


@writes(Role.MEMBER)
def answer(by: Actor, payment: Payment, arrived: bool, reason: str = "") -> Payment:
    PaymentPermissions(by).require(payment.entry.payee_id)
    if payment.state != "sent":
        raise ConflictError(f"That payment is already {payment.state}.")
    if not arrived:
        book.void(by, payment.entry, reason or "It did not arrive")
    return _answer(by, payment, Answer.CONFIRMED if arrived else Answer.DISPUTED)


@writes(Role.MEMBER)
def void_payment(by: Actor, payment: Payment, reason: str = "") -> Payment:
    PaymentPermissions(by).require(payment.entry.player_id, payment.entry.payee_id)
    book.void(by, payment.entry, reason)
    return payment
