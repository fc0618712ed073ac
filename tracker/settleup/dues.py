"""What one player owes and is owed, and to whom. `statements.py` says why."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Q, Sum

from tracker.clubs.models import Player
from tracker.ledger.queries import balances
from tracker.settleup.models import Line, Payment
from tracker.settleup.planner import Planner
from tracker.settleup.tabs import read_tabs, unchecked_tabs


@dataclass(frozen=True)
class Dues:
    player: Player
    partners: list[Player]  # in a shared wallet, whose payments are included
    balance: int  # the player's own
    ready: bool  # if not, a plan is being made: the totals come from the balances, and nobody is named
    owes: int
    owed: int
    payees: list[Player] = field(default_factory=list)  # the largest amount first
    payers: list[Player] = field(default_factory=list)


def dues_of(planner: Planner, player: Player, club_balances: dict[Player, int] | None = None) -> Dues:
    """Over all tabs. The database adds up the plans, so it stays quick with hundreds of unpaid nights."""
    player = planner.roster[player.pk]
    wallet, partners = planner.wallet(player), planner.partners(player)
    club_balances = balances(planner.club) if club_balances is None else club_balances
    balance = club_balances.get(player, 0)
    unchecked = unchecked_tabs(planner)
    if unchecked != set() and not read_tabs(planner, unchecked).ready:
        total = sum(club_balances.get(each, 0) for each in wallet)
        return Dues(player, partners, balance, False, max(-total, 0), max(total, 0))

    to_pay, to_get = Counter[Player](), Counter[Player]()
    for (payer_id, payee_id), left in _left_by_pair(wallet).items():
        payer, payee = planner.roster[payer_id], planner.roster[payee_id]
        if payer in wallet:
            to_pay[payee] += left
        else:
            to_get[payer] += left
    payees, payers = ([other for other, _ in amounts.most_common()] for amounts in (to_pay, to_get))
    return Dues(player, partners, balance, True, to_pay.total(), to_get.total(), payees, payers)


def _left_by_pair(wallet: frozenset[Player]) -> Counter[tuple[int, int]]:
    lines = Line.objects.filter(Q(payer__in=wallet) | Q(payee__in=wallet), plan__current=True).order_by()
    payments = Payment.objects.filter(line__in=lines, entry__voided_by=None).order_by()
    asked = lines.values_list("payer", "payee").annotate(total=Sum("amount"))
    paid = payments.values_list("line__payer", "line__payee").annotate(total=Sum("entry__amount"))
    return Counter({(a, b): int(n) for a, b, n in asked}) - Counter({(a, b): int(n) for a, b, n in paid})
