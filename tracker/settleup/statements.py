"""A player's balance, explained line by line from the book."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.db.models import Q

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.ledger.models import BALANCE, Account, Entry, Kind, Posting
from tracker.nights.models import Night

MOST_REASONS = 30


@dataclass(frozen=True)
class StatementLine:
    entry_id: int
    date: date
    night: Night | None
    words: str
    amount: int
    balance: int  # after it


class Statement:
    """Oldest first. Nights that were booked as already paid never touch a balance, and are left out."""

    def __init__(self, club: Club, roster: Roster, player: Player) -> None:
        self.club, self.roster, self.player = club, roster, roster[player.pk]
        self.ids = roster.ids_of(player.pk)
        postings = (
            Posting.objects.filter(player__in=self.ids, account__in=BALANCE)
            .exclude(entry__table__prepaid=True)
            .select_related("entry__voids", "entry__towards__night", "entry__towards__joins")
            .order_by("entry", "pk")
        )
        self._entries = [(entry, list(group)) for entry, group in groupby(postings, lambda posting: posting.entry)]
        self._sponsored = defaultdict(list)
        for seat in club.seats.filter(Q(player__in=self.ids) | Q(sponsor__in=self.ids)).exclude(sponsor=None):
            self._sponsored[seat.night_id].append(seat)
        self._rows = list(self._told())

    @property
    def items(self) -> list[StatementLine]:
        return _running(self._rows)

    def reasons(self, night: Night | None) -> list[StatementLine]:
        """What has happened on one tab since the player was last square on it."""
        items = _running([row for row in self._rows if (row[2] and row[2].table.tab) == (night and night.table_id)])
        ends = {item.entry_id: place + 1 for place, item in enumerate(items)}
        since = max((end for end in ends.values() if not items[end - 1].balance), default=0)
        if len(items) - since <= MOST_REASONS:
            return items[since:]
        last = items[-MOST_REASONS - 1]
        return [
            StatementLine(last.entry_id, last.date, None, "Brought forward", last.balance, last.balance),
            *items[-MOST_REASONS:],
        ]

    def _told(self) -> Iterator["_Row"]:
        standing: defaultdict[int | None, Counter[str]] = defaultdict(Counter)  # by table, as last closed
        for place, (entry, postings) in enumerate(self._entries):
            night = entry.towards.night if entry.towards else None
            day, about = self.club.date_at(entry.at or entry.logged_at), entry.voids or entry
            if about.kind != Kind.CLOSING:
                for posting in postings:
                    words = self._words(about, posting.account, -posting.amount if entry.voids else posting.amount)
                    if posting.amount:
                        yield entry.pk, day, night, _undone(words, entry) if entry.voids else words, posting.amount
                continue
            following = self._entries[place + 1][0] if place + 1 < len(self._entries) else None
            if entry.voids and following and (following.kind, following.table_id) == (Kind.CLOSING, entry.table_id):
                continue  # a correction is told once, as the difference
            old, new = standing[entry.table_id], Counter[str]()
            for posting in [] if entry.voids else postings:
                new[posting.account] += posting.amount
            standing[entry.table_id] = new
            for account in BALANCE:
                if change := new[account] - old[account]:
                    words = self._of_night(night, account, new[account] or old[account])
                    if entry.voids:
                        words = _undone(words, entry)
                    elif old:
                        show = self.club.unit.show
                        words += (
                            f", corrected from {show(old[account], signed=True)} to {show(new[account], signed=True)}"
                        )
                    yield entry.pk, night.date if night and not old else day, night, words, change

    def _of_night(self, night: Night | None, account: str, amount: int) -> str:
        match account:
            case Account.RESULT:
                return "Result"
            case Account.KEPT:
                return "Kept what was in the cash box" if amount < 0 else "Made up the cash box"
            case Account.PAID:
                return "Paid at the table" if amount > 0 else "Was paid at the table"
        return self._sponsorship(night)

    def _sponsorship(self, night: Night | None) -> str:
        seats = self._sponsored[night.pk] if night else []
        if own := [seat.sponsor_id for seat in seats if seat.player_id in self.ids and seat.sponsor_id]:
            return f"Put on {self.roster[own[0]]}’s tab"
        return f"For {', '.join(self.roster[seat.player_id].name for seat in seats) or 'a guest'}, as sponsor"

    def _words(self, entry: Entry, account: str, amount: int) -> str:
        other = self.roster[(entry.payee_id if amount > 0 else entry.player_id) or self.player.pk]
        match entry.kind:
            case Kind.PAYMENT:
                return f"Paid {other}" if amount > 0 else f"Was paid by {other}"
            case Kind.FORGIVEN:
                return f"Was let off by {other}" if amount > 0 else f"Let {other} off"
            case Kind.EXPENSE if account == Account.MOVED:
                return f"{entry.note}: {self._sponsorship(entry.towards.night if entry.towards else None)}"
            case Kind.EXPENSE:
                return f"{entry.note}: {'paid for it' if amount > 0 else 'a share'}"
        return "Opening balance"


_Row = tuple[int, date, Night | None, str, int]


def _undone(words: str, void: Entry) -> str:
    return f"Undone: {words}" + (f" ({void.note})" if void.note else "")


def _running(rows: list[_Row]) -> list[StatementLine]:
    items: list[StatementLine] = []
    for row in rows:
        items.append(StatementLine(*row, (items[-1].balance if items else 0) + row[-1]))
    return items
