"""What the settle-up's parts of pages show."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.jobs.services import is_failing
from tracker.ledger.models import Account, Entry, Kind
from tracker.money.pay_links import PROVIDERS, PayLink, pay_link
from tracker.nights.models import Night
from tracker.settleup.chat_summary import summary
from tracker.settleup.models import AWAITED, Answer, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.planner import Planner
from tracker.settleup.services.plans import JOB
from tracker.settleup.statements import Statement, StatementLine
from tracker.settleup.tabs import OpenLine, Settling, settling

_DISPUTE_SHOWN = timedelta(days=14)


@dataclass(frozen=True)
class ShownLine:
    open: OpenLine
    terms: Planner
    voice: PaymentPermissions

    @property
    def button(self) -> str:
        """What the person looking can truthfully say of it, if anything."""
        line = self.open.line
        sides = self.voice.speaks_for(line.payer_id), self.voice.speaks_for(line.payee_id)
        return {(True, True): "Paid", (True, False): "Sent", (False, True): "Received"}.get(sides, "")

    @property
    def wallets(self) -> str:
        ends = (self.open.line.payer, self.open.line.payee)
        shared = [(end, ", ".join(map(str, self.terms.partners(end)))) for end in ends]
        return " · ".join(f"{end} for {partners} too" for end, partners in shared if partners)

    @property
    def reasons(self) -> list[tuple[Player, list[StatementLine]]]:
        ends = (self.open.line.payer, self.open.line.payee)
        people = [player for end in ends for player in (end, *self.terms.partners(end))]
        return [(p, Statement(self.terms.club, self.terms.roster, p).reasons(self.open.night)) for p in people]

    @property
    def links(self) -> list[PayLink]:
        if not (self.terms.options.pay_links and self.button):
            return []
        payee, unit = self.open.line.payee, self.terms.club.unit
        found = (
            pay_link(PROVIDERS[each.provider], each.handle, each.holder or payee.name, self.open.left, unit)
            for each in payee.handles.all()
        )
        return [link for link in found if link]


@dataclass(frozen=True)
class ShownPayment:
    payment: Payment
    payer: Player
    payee: Player
    may_answer: bool
    may_undo: bool


def shown_payments(payments: QuerySet[Payment], voice: PaymentPermissions) -> list[ShownPayment]:
    shown = []
    for payment in payments.select_related("entry__logged_by", "entry__voided_by", "answered_by"):
        payer, payee = (pk for pk in (payment.entry.player_id, payment.entry.payee_id) if pk)
        may_answer = payment.state == "sent" and voice.speaks_for(payee)
        may_undo = not payment.entry.voided and not may_answer and any(map(voice.speaks_for, (payer, payee)))
        shown.append(ShownPayment(payment, voice.roster[payer], voice.roster[payee], may_answer, may_undo))
    return shown


def panel(by: Actor, night: Night | None = None) -> dict[str, Any]:
    whole = settling(by.club)
    now, awaited = whole.of(night) if night else whole, by.club.payments.filter(AWAITED)
    voice = PaymentPermissions(by, now.terms.roster)
    return {
        "now": now,
        "night": night,
        "tabs": [(tab, [ShownLine(each, now.terms, voice) for each in tab.lines]) for tab in now.tabs if tab.lines],
        "awaited": shown_payments(
            awaited.filter(entry__towards=night.table.tab) if night and night.table.tab else awaited, voice
        ),
        "summary": summary(by.club, whole, night),
        "failing": not now.ready and is_failing(JOB, str(by.club.pk)),
    }


def dues(by: Actor, player: Player | None = None, now: Settling | None = None) -> dict[str, Any] | None:
    """What one player, or else the person looking, owes and is owed."""
    player_id = player.pk if player else by.player_id
    if player_id is None:
        return None
    now = now or settling(by.club)
    voice = PaymentPermissions(by, now.terms.roster)
    player = voice.roster[player_id]
    ids, wallet = voice.roster.ids_of(player_id), now.terms.wallet(player)
    disputed = Q(answer=Answer.DISPUTED, answered_at__gt=timezone.now() - _DISPUTE_SHOWN, entry__player__in=ids)
    theirs = by.club.payments.filter(Q(entry__player__in=ids) | Q(entry__payee__in=ids))
    pays = [each for each in now.lines if each.line.payer in wallet]
    gets = [each for each in now.lines if each.line.payee in wallet]
    balance = now.balances.get(player, 0)
    return {
        "player": player,
        "ready": now.ready,
        "balance": balance,
        "owes": sum(each.left for each in pays) if now.ready else max(-balance, 0),
        "owed": sum(each.left for each in gets) if now.ready else max(balance, 0),
        "lines": [ShownLine(each, now.terms, voice) for each in (*pays, *gets)],
        "payments": shown_payments(theirs.filter(AWAITED | disputed if pays else AWAITED), voice),
    }


def costs(club: Club, night: Night | None = None) -> QuerySet[Entry]:
    """Newest first."""
    entries = club.entries.filter(kind=Kind.EXPENSE).select_related("voided_by", "towards__night").order_by("-pk")
    return (entries.filter(towards=night.table) if night else entries).prefetch_related("postings")


def shares_of(entry: Entry, roster: Roster) -> dict[Player, int]:
    parts = sorted(entry.postings.all(), key=lambda posting: posting.pk)
    return roster.add_up(
        (p.player_id, -p.amount) for p in parts if p.account == Account.SHARED and p.amount < 0 and p.player_id
    )


def shown_costs(entries: QuerySet[Entry], club: Club) -> list[tuple[Entry, Player, dict[Player, int]]]:
    rows = list(entries)
    roster = Roster(club) if rows else None
    return [(each, roster[each.player_id], shares_of(each, roster)) for each in rows if roster and each.player_id]
