"""A club's options for settling, and the payments that they give for a set of balances."""

from collections.abc import Collection, Iterable, Mapping

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.clubs.writes import digest_of
from tracker.ledger.models import Kind, Table
from tracker.ledger.queries import results_by_table
from tracker.money.adjusting import Amounts, adjusted, disruption
from tracker.money.fewest_payments import Settlement, Transfer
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
        self._guests_nights: dict[Player, dict[Player, int]] = {}  # everyone's result at each guest's last night
        for pair in pairs:
            first, second = roster[pair.first_id], roster[pair.second_id]
            if pair.bond == Bond.APART:
                self._apart.add(frozenset((first, second)))
            else:
                both = self.wallet(first) | self.wallet(second)
                self._wallets |= dict.fromkeys(both, both)

    def wallet(self, player: Player) -> frozenset[Player]:
        """The player, and everyone with whom they pay and are paid as one."""
        return self._wallets.get(player) or frozenset([player])

    def partners(self, player: Player) -> list[Player]:
        return sorted(self.wallet(player) - {player}, key=lambda each: each.key)

    def digest(self, player_ids: Iterable[int]) -> str:
        """A hash of everything but the balances that shapes a plan among these players. Plans store it."""
        groups = [
            sorted(sorted(p.pk for p in group) for group in kind) for kind in (self._wallets.values(), self._apart)
        ]
        guests = sorted({pk for pk in player_ids if self.roster[pk].guest})
        return digest_of(self.banker and self.banker.pk, self.step, groups, guests)

    def club_digest(self) -> str:
        """A hash of everything but new entries that can outdate any of the club's plans."""
        merges = sorted((pk, self.roster[pk].pk) for pk, each in self.roster.everyone.items() if each.merged_into_id)
        return digest_of(self.digest(self.roster.everyone), merges, self.club.settles_nightly)

    def may_deal(self, a: Player, b: Player) -> bool:
        for guest, other in ((a, b), (b, a)):
            if guest in self._guests_nights and other not in self._guests_nights[guest]:
                return False
        return not self._apart or not any(
            frozenset((x, y)) in self._apart for x in self.wallet(a) for y in self.wallet(b)
        )

    def plan(self, balances: Mapping[Player, int], table_id: int | None) -> Settlement[Player]:
        return self._fewest(self._to_clear(balances), table_id)

    def adjust(self, old: Amounts[Player], balances: Mapping[Player, int], table_id: int | None) -> Settlement[Player]:
        """Payments that stay close to `old`. They are called minimal only if a fresh plan is, and is no shorter."""
        owed = self._to_clear(balances, preferred={player for pair in old for player in pair})
        fresh = self._fewest(owed, table_id)
        amounts = None if self.banker else adjusted(old, owed, self.may_deal, self.step)
        if amounts is None or disruption(old, amounts_of(fresh)) < disruption(old, amounts):
            return fresh
        transfers = [Transfer(payer, payee, amount) for (payer, payee), amount in amounts.items()]
        return Settlement(transfers, fresh.minimal and len(transfers) == len(fresh.transfers))

    def _fewest(self, owed: dict[Player, int], table_id: int | None) -> Settlement[Player]:
        self._guests_nights = {
            guest: results for guest in owed if guest.guest and (results := self._last_results(guest, table_id))
        }
        # If a guest's money must be passed on, it is best done by whoever won it, or lost it.
        opponents = [
            player
            for guest, results in self._guests_nights.items()
            for player in sorted(results, key=lambda each: results[each] * owed[guest])
        ]
        partners = {partner for player in owed for partner in self.partners(player)}
        others = [player for player in (*opponents, *self.roster.current) if player not in partners]
        owed = {player: amount for player, amount in owed.items() if amount}
        if self.banker:
            return through(self.banker, owed, self.may_deal, others)
        return avoiding(owed, self.may_deal, others)

    def _to_clear(self, balances: Mapping[Player, int], preferred: Collection[Player] = ()) -> dict[Player, int]:
        """Rounded totals by wallet, each under the banker, a `preferred` player, or whoever has most to pay or get."""
        owed = {}
        for wallet in dict.fromkeys(map(self.wallet, balances)):
            total = sum(balances.get(player, 0) for player in wallet)
            named = max(wallet, key=lambda p: (p == self.banker, p in preferred, balances.get(p, 0) * total, -p.pk))
            owed[named] = total
        return rounded(owed, self.step)

    def _last_results(self, guest: Player, table_id: int | None) -> dict[Player, int]:
        """Everyone's result on the evening of this table or, on the running tab, of the guest's last night."""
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


def amounts_of(settlement: Settlement[Player]) -> Amounts[Player]:
    return {(each.payer, each.payee): each.amount for each in settlement.transfers}
