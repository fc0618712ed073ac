"""A club's options for settling, and the plan that they give."""

from collections.abc import Iterable, Mapping

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.clubs.writes import digest_of
from tracker.ledger.models import Kind, Table
from tracker.ledger.queries import results_by_table
from tracker.money.fewest_payments import Settlement
from tracker.money.routing import avoiding, through
from tracker.money.sharing import rounded
from tracker.nights.models import State
from tracker.settleup.models import Bond, Options


class Planner:
    def __init__(self, club: Club) -> None:
        self.club, self.options = club, Options.of(club)
        pairs = list(club.pairs.all())
        self.roster = roster = Roster(club)
        self.banker = roster[self.options.banker_id] if self.options.banker_id else None
        self.step = self.options.round_to * 10**club.unit.digits or 1
        self._wallets: dict[Player, frozenset[Player]] = {}
        self._apart: set[frozenset[Player]] = set()
        self._met: dict[Player, dict[Player, int]] = {}
        for pair in pairs:
            first, second = roster[pair.first_id], roster[pair.second_id]
            if pair.bond == Bond.APART:
                self._apart.add(frozenset((first, second)))
            else:
                both = self.wallet(first) | self.wallet(second)
                self._wallets |= dict.fromkeys(both, both)

    def wallet(self, player: Player) -> frozenset[Player]:
        return self._wallets.get(player) or frozenset([player])

    def partners(self, player: Player) -> list[Player]:
        return sorted(self.wallet(player) - {player}, key=lambda each: each.key)

    def digest(self, player_ids: Iterable[int]) -> str:
        """Of all that shapes a plan among these players, bar their balances."""
        groups = [
            sorted(sorted(p.pk for p in group) for group in kind) for kind in (self._wallets.values(), self._apart)
        ]
        guests = sorted({pk for pk in player_ids if self.roster[pk].guest})
        return digest_of(self.banker and self.banker.pk, self.step, groups, guests)

    def may_deal(self, a: Player, b: Player) -> bool:
        if (a in self._met and b not in self._met[a]) or (b in self._met and a not in self._met[b]):
            return False
        return not self._apart or not any(
            frozenset((x, y)) in self._apart for x in self.wallet(a) for y in self.wallet(b)
        )

    def plan(self, balances: Mapping[Player, int], table_id: int | None) -> Settlement[Player]:
        owed = rounded(self._by_wallet(balances), self.step)
        self._met = {guest: met for guest in owed if guest.guest and (met := self._last_night(guest, table_id))}
        # If a guest's money must be passed on, it is best done by whoever won it, or lost it.
        facing = [p for guest, met in self._met.items() for p in sorted(met, key=lambda p: met[p] * owed[guest])]
        spoken_for = {partner for player in owed for partner in self.partners(player)}
        others = [player for player in (*facing, *self.roster.current) if player not in spoken_for]
        owed = {player: amount for player, amount in owed.items() if amount}
        return (
            through(self.banker, owed, self.may_deal, others) if self.banker else avoiding(owed, self.may_deal, others)
        )

    def _by_wallet(self, balances: Mapping[Player, int]) -> dict[Player, int]:
        """Each wallet goes by the name of the banker, or else of whoever in it has most to pay or to get."""
        owed = {}
        for wallet in dict.fromkeys(map(self.wallet, balances)):
            total = sum(balances.get(player, 0) for player in wallet)
            face = max(wallet, key=lambda p: (p == self.banker, balances.get(p, 0) * total, -p.pk))
            owed[face] = total
        return owed

    def _last_night(self, guest: Player, table_id: int | None) -> dict[Player, int]:
        """Everyone's result there."""
        if table_id is None:
            ids = self.roster.ids_of(guest.pk)
            nights = self.club.nights.exclude(state=State.DISCARDED).filter(seats__player__in=ids, table__prepaid=False)
            table_id = nights.filter(table__entries__kind=Kind.CLOSING).values_list("table", flat=True).first()
        if table_id is None:
            return {}
        first = Table.objects.get(pk=table_id).joins_id or table_id
        evening = [first, *Table.objects.filter(joins=first).values_list("pk", flat=True)]
        rows = [(p.pk, n) for results in results_by_table(self.club, evening).values() for p, n in results.items()]
        return self.roster.add_up(rows)
