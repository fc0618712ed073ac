"""A payment is booked when it is marked. Confirming it moves no money, and disputing it voids it."""

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.drafts import Draft
from tracker.ledger.models import Kind
from tracker.ledger.queries import in_force
from tracker.nights.models import Night
from tracker.settleup.models import Answer, Line, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.planner import Planner
from tracker.settleup.tabs import Settling, settling, state_of

LINE_IS_GONE = "That payment has been marked already, or the plan has changed. Nothing was booked."


def _line_and_night_for(
    now: Settling, payer: Player, payee: Player, amount: int, night: Night | None
) -> tuple[Line | None, Night | None]:
    """The line that an amount fits, if any, and the night whose own tab it is on."""
    pair = now.planner.roster[payer.pk], now.planner.roster[payee.pk]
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


def _record(by: Actor, draft: Draft, line: Line | None, confirmed: bool) -> Payment:
    payment = Payment.objects.create(club=by.club, entry=book.record(by, draft), line=line)
    return _save_answer(by, payment, Answer.CONFIRMED) if confirmed else payment


def _save_answer(by: Actor, payment: Payment, answer: Answer | None) -> Payment:
    if answer:
        payment.answer, payment.answered_by, payment.answered_at = answer, by.user, timezone.now()
    else:
        payment.answer, payment.answered_by, payment.answered_at = "", None, None
    payment.save()
    return payment


@writes(Role.MEMBER)
def pay(by: Actor, payer: Player, payee: Player, amount: int, night: Night | None = None) -> Payment:
    """A payment that fits a line of the plan shrinks that line, and any other makes a new plan."""
    now = settling(by.club)
    permissions = PaymentPermissions(by, now.planner)
    permissions.require(payer.pk, payee.pk)
    line, night = _line_and_night_for(now, payer, payee, amount, night)
    debt = -now.balances.get(permissions.roster[payer.pk], 0)
    most = max(MOST_BUY_INS * by.club.buy_in, debt, line.amount if line else 0)
    check_amount(amount, by.club.unit, "amount", most=most)
    draft = drafts.payment(payer.pk, payee.pk, amount, night.table_id if night else None)
    return _record(by, draft, line, permissions.acts_for(payee.pk))


def _checked_amount(planner: Planner, line: Line, amount: int | None, seen_left: int | None) -> int:
    """All that is left unless `amount` is given. Of two people who mark a line at once, the second is refused."""
    state = state_of(planner, line)
    if state is None or not state.left or seen_left not in (None, state.left):
        raise ConflictError(LINE_IS_GONE)
    amount = state.left if amount is None else amount
    check_amount(amount, planner.club.unit, "amount", most=state.left)
    return amount


@writes(Role.MEMBER)
def pay_line(by: Actor, line: Line, seen_left: int | None = None, amount: int | None = None) -> Payment:
    """Book what is left of a line, or a part of that."""
    permissions = PaymentPermissions(by)
    permissions.require(line.payer_id, line.payee_id)
    amount = _checked_amount(permissions.planner, line, amount, seen_left)
    draft = drafts.payment(line.payer_id, line.payee_id, amount, line.plan.table_id)
    return _record(by, draft, line, permissions.acts_for(line.payee_id))


@writes(Role.MEMBER)
def pay_or_confirm_line(by: Actor, line: Line, seen_left: int, amount: int | None = None) -> Payment:
    """A tap on a page. If the payer has marked this very amount since the payee's page was drawn, confirm that."""
    sent = _sent_since(line, seen_left)
    tapped_amount = seen_left if amount is None else amount
    if sent and sent.entry.amount == tapped_amount and PaymentPermissions(by).acts_for(line.payee_id):
        return answer(by, sent, arrived=True)
    return pay_line(by, line, seen_left, amount)


def _sent_since(line: Line, seen_left: int) -> Payment | None:
    """The unanswered payment that is the line's only one since `seen_left` was left of it, if there is one."""
    made = list(line.payments.filter(entry__voided_by=None).select_related("entry").order_by("pk"))
    if not made:
        return None
    *earlier, latest = made
    left_before_latest = line.amount - sum(each.entry.amount for each in earlier)
    return latest if latest.state == "sent" and left_before_latest == seen_left else None


@writes(Role.MEMBER)
def forgive(by: Actor, line: Line, seen_left: int | None = None, amount: int | None = None) -> Payment:
    """The payee lets the payer off what is left of a line, or a part of that. Results stay as they are."""
    permissions = PaymentPermissions(by)
    permissions.require(line.payee_id)
    amount = _checked_amount(permissions.planner, line, amount, seen_left)
    return _record(by, drafts.forgiven(line.payer_id, line.payee_id, amount, line.plan.table_id), line, True)


@writes(Role.MEMBER)
def answer(by: Actor, payment: Payment, arrived: bool, reason: str = "") -> Payment:
    PaymentPermissions(by).require(payment.sides[1])
    if payment.state != "sent":
        raise ConflictError(f"That payment is already {payment.state}.")
    if not arrived:
        book.void(by, payment.entry, reason or "It did not arrive")
    return _save_answer(by, payment, Answer.CONFIRMED if arrived else Answer.DISPUTED)


@writes(Role.MEMBER)
def retract_answer(by: Actor, payment: Payment) -> Payment:
    """Undo the payee's answer, so that the payment counts and waits for one again."""
    PaymentPermissions(by).require(payment.sides[1])
    if payment.state not in ("confirmed", "disputed"):
        raise ConflictError(f"That payment is {payment.state}, so there is no answer to take back.")
    if payment.state == "disputed":
        _book_again(by, payment)
    return _save_answer(by, payment, None)


def undo_overrules_payee(permissions: PaymentPermissions, payment: Payment) -> bool:
    """Whether undoing it goes against what the payee has said. A page then asks first, and the payee is told."""
    return payment.state in ("confirmed", "forgiven") and not permissions.acts_for(payment.sides[1])


@writes(Role.MEMBER)
def void_payment(by: Actor, payment: Payment, reason: str = "") -> Payment:
    permissions = PaymentPermissions(by)
    permissions.require(*payment.sides)
    payment.undo_unseen = undo_overrules_payee(permissions, payment)
    book.void(by, payment.entry, reason)
    payment.save()
    return payment


@writes(Role.MEMBER)
def acknowledge_undo(by: Actor, payment: Payment) -> Payment:
    """The payee has seen that the payer undid it."""
    PaymentPermissions(by).require(payment.sides[1])
    payment.undo_unseen = False
    payment.save()
    return payment


@writes(Role.MEMBER)
def restore_payment(by: Actor, payment: Payment) -> Payment:
    """Put back a payment that was undone. The payer cannot bring back a confirmation that the payee withdrew."""
    permissions = PaymentPermissions(by)
    permissions.require(*payment.sides)
    if payment.state != "undone":
        raise ConflictError(f"That payment is {payment.state}, so it was left as it is.")
    keeps_answer = payment.undo_unseen or permissions.acts_for(payment.sides[1])
    if payment.entry.kind == Kind.FORGIVEN and not keeps_answer:
        permissions.require(payment.sides[1])
    _book_again(by, payment)
    payment.undo_unseen = False
    payment.save()
    return payment if keeps_answer else _save_answer(by, payment, None)


def _book_again(by: Actor, payment: Payment) -> None:
    old = payment.entry
    since = by.club.entries.filter(pk__gt=old.voided_by.pk, kind__in=[Kind.PAYMENT, Kind.FORGIVEN])
    if in_force(since.filter(player=old.player_id, payee=old.payee_id)).exists():
        raise ConflictError("A payment between these two has been marked since, so this one was not put back.")
    payment.entry = book.replace_entry(by, old, book.copy_of(old))
