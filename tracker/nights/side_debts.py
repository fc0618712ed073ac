"""What is still owed for a night's loans, side bets and costs."""

from collections.abc import Mapping

from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.ledger.models import BALANCE, Entry, Kind
from tracker.ledger.queries import in_force, tabs
from tracker.nights.models import Night


def unpaid_side_debts(night: Night, roster: Roster, held: Mapping[tuple[str, int | None], int]) -> dict[Player, int]:
    """What each player is owed, or below zero owes. A night that was settled elsewhere has none.

    `held` is as `night_accounts` gives it.
    """
    if night.table.prepaid:
        return {}
    sums = roster.add_up((pk, amount) for (account, pk), amount in held.items() if pk and account in BALANCE)
    owed = {player: amount for player, amount in sums.items() if amount}
    if owed and night.is_open and (paid := _paid_on_the_running_tab(night, roster) & owed.keys()):
        # Such a payment does not say what it was for. Count no more of the debt than is left on the player's balance.
        balances = tabs(night.club, [None]).get(None, {})
        for player in paid:
            low, high = sorted((0, owed[player]))
            owed[player] = min(max(balances.get(player, 0), low), high)
    return owed


def _paid_on_the_running_tab(night: Night, roster: Roster) -> set[Player]:
    """Those who have paid or been paid through the club's plan since the night's first debt went into it."""
    first_debt = Entry.objects.filter(towards=night.table).first()
    if first_debt is None or night.table.tab:
        return set()
    payments = night.club.entries.filter(kind__in=[Kind.PAYMENT, Kind.FORGIVEN], towards=None, pk__gt=first_debt.pk)
    return {roster[pk] for pair in in_force(payments).values_list("player", "payee") for pk in pair}
