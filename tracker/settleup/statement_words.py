"""The sentences of one player's statement."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Q

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.ledger.funds import FUND_KINDS, LEVIED, PAID_IN, parts_of
from tracker.ledger.models import Account, Entry, Kind, Posting
from tracker.ledger.queries import in_force
from tracker.nights.fund_words import fund_words
from tracker.nights.models import Night, Seat


class StatementWords:
    def __init__(self, club: Club, roster: Roster, player: Player) -> None:
        self.club, self.roster, self.ids = club, roster, roster.ids_of(player.pk)

    def is_with_self(self, entry: Entry) -> bool:
        """Whether it is between two players who have been merged since."""
        return entry.player_id in self.ids and entry.payee_id in self.ids

    def of_closing(self, night: Night | None, account: str, amount: int) -> str:
        match account:
            case Account.RESULT:
                return "Result"
            case Account.KEPT:
                return "Kept what was in the cash box" if amount < 0 else "Made up the cash box"
            case Account.FUND:
                return "Funds"
            case Account.PAID:
                return "Paid at the table" if amount > 0 else "Was paid at the table"
        return self._sponsorship(night)

    def corrected(self, words: str, before: int, after: int) -> str:
        show = self.club.unit.show
        return f"{words}, corrected from {show(before, signed=True)} to {show(after, signed=True)}"

    def undone(self, words: str, void: Entry) -> str:
        return f"Undone: {words} ({void.note})" if void.note else f"Undone: {words}"

    def of_entry(self, entry: Entry, account: str, amount: int) -> str:
        """For an entry that reaches balances at once. `amount` is the player's posting."""
        if entry.fund_id:
            return self._of_fund(entry, account, amount)
        if entry.player_id and entry.payee_id and self.is_with_self(entry):
            first, second = self.roster.everyone[entry.player_id], self.roster.everyone[entry.payee_id]
            return f"Between {first} and {second}, before they were merged"
        other = self._other(entry)
        match entry.kind:
            case Kind.PAYMENT:
                return f"Paid {other}" if amount > 0 else f"Was paid by {other}"
            case Kind.FORGIVEN:
                return f"Was let off by {other}" if amount > 0 else f"Let {other} off"
            case Kind.LOAN:
                return f"Lent to {other}" if amount > 0 else f"Borrowed from {other}"
            case Kind.SIDE_BET:
                return f"Won a side bet with {other}" if amount > 0 else f"Lost a side bet to {other}"
            case Kind.EXPENSE if account == Account.MOVED:
                return f"{entry.note}: {self._sponsorship(entry.towards.night if entry.towards else None)}"
            case Kind.EXPENSE:
                return f"{entry.note}: paid for it" if amount > 0 else f"{entry.note}: a share"
            case Kind.OPENING:
                return "Opening balance"
        return "Settled at the table"

    def _of_fund(self, entry: Entry, account: str, amount: int) -> str:
        fund = entry.fund
        player, holder = (self.roster[pk or 0] for pk in (entry.player_id, entry.payee_id))
        if account == Account.PAID:
            return (
                f"Paid {self._other(entry)} on the spot"
                if amount > 0
                else f"Was paid by {self._other(entry)} on the spot"
            )
        match entry.kind:
            case Kind.FUND_HANDOVER:
                return f"Takes over {fund} from {player}" if amount > 0 else f"Passes {fund} on to {holder}"
            case Kind.FUND_PAYMENT:
                return f"Holds {player}’s payment into {fund}" if amount > 0 else f"Paid into {fund}"
            case Kind.FUND_COST:
                return f"Paid back by {fund} for a cost" if amount > 0 else f"Pays {player} for a cost, out of {fund}"
        return f"Payout from {fund}" if amount > 0 else f"Pays {player} out of {fund}"

    def details_of_entry(self, entry: Entry) -> list[str]:
        has_own_note = entry.fund_id or entry.kind in (Kind.LOAN, Kind.SIDE_BET)
        return [entry.latest_note] if has_own_note and entry.latest_note else []

    @cached_property
    def table_details(self) -> dict[tuple[int | None, str], list[str]]:
        """By table id and account: what a closing's sums include besides plain buy-ins and cash-outs."""
        theirs = self.club.entries.filter(Q(player__in=self.ids) | Q(payee__in=self.ids))
        unusual = Q(kind__in=[Kind.CHIPS_BOUGHT, Kind.CHIPS_OFF]) | Q(kind=Kind.BUY_IN, paid__gt=0)
        found = defaultdict(list)
        for entry in in_force(theirs.filter(unusual)).order_by("at", "pk"):
            if not self.is_with_self(entry):
                account = Account.PAID if entry.kind == Kind.BUY_IN else Account.RESULT
                found[entry.table_id, account.value].append(self._at_table(entry))
        for entry in self._fund_entries_at_tables():
            found[entry.table_id, Account.FUND.value] += self._fund_details(entry)
        return dict(found)

    def _fund_entries_at_tables(self) -> list[Entry]:
        theirs = Posting.objects.filter(player__in=self.ids, account=Account.FUNDING).values("entry")
        entries = in_force(self.club.entries.filter(kind__in=[*FUND_KINDS, Kind.FUND_SHARES], pk__in=theirs))
        return list(entries.select_related("fund").prefetch_related("postings").order_by("at", "pk"))

    def _fund_details(self, entry: Entry) -> list[str]:
        show, details = self.club.unit.show, []
        if entry.kind == Kind.FUND_SHARES:
            own = [each for each in entry.postings.all() if each.account == Account.PLAY and each.player_id in self.ids]
            part = sum(each.amount for each in own)
            if part > 0:
                return [f"{show(part)} of the chips that went to a fund, which is added back to the result"]
            return [f"{show(-part)} of the prize came from a fund, and is left out of the result"]
        if entry.kind in LEVIED and (paid := sum(n for pk, n in parts_of(entry).items() if pk in self.ids)):
            details.append(f"Paid {show(paid)} into {entry.fund}")
        if entry.kind in PAID_IN and entry.payee_id in self.ids:
            details.append(f"Collects {show(entry.amount)} for {entry.fund}, as its holder")
        return details or [fund_words(entry, self.roster, self.club.unit)]

    def _at_table(self, entry: Entry) -> str:
        amount, other = self.club.unit.show(entry.paid or entry.amount), self._other(entry)
        is_buyer = entry.player_id in self.ids
        match entry.kind:
            case Kind.CHIPS_OFF:
                return f"Took {amount} off the table, and played on"
            case Kind.BUY_IN:
                return f"Paid {other} {amount} for a buy-in" if is_buyer else f"Was paid {amount} for {other}’s buy-in"
            case _ if is_buyer and entry.paid:
                return f"Bought {amount} of {other}’s chips, and paid for them"
            case _ if is_buyer:
                return f"Bought {amount} of {other}’s chips, on the tab"
            case _ if entry.paid:
                return f"Sold {other} {amount} of chips, and was paid for them"
        return f"Sold {other} {amount} of chips, on the tab"

    def _other(self, entry: Entry) -> Player | None:
        other_id = entry.payee_id if entry.player_id in self.ids else entry.player_id
        return self.roster[other_id] if other_id else None

    @cached_property
    def _sponsored_seats(self) -> defaultdict[int, list[Seat]]:
        by_night = defaultdict(list)
        for seat in self.club.seats.filter(Q(player__in=self.ids) | Q(sponsor__in=self.ids)).exclude(sponsor=None):
            by_night[seat.night_id].append(seat)
        return by_night

    def _sponsorship(self, night: Night | None) -> str:
        seats = self._sponsored_seats[night.pk] if night else []
        if own := [seat.sponsor_id for seat in seats if seat.player_id in self.ids and seat.sponsor_id]:
            return f"Put on {self.roster[own[0]]}’s tab"
        return f"For {', '.join(self.roster[seat.player_id].name for seat in seats) or 'a guest'}, as sponsor"
