"""A player's balance, explained line by line from the ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby

from django.db.models import Q

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.ledger.models import BALANCE, Account, Entry, Kind, Posting
from tracker.nights.models import Night
from tracker.settleup.statement_words import StatementWords

MOST_REASONS = 30
_Posted = tuple[Entry, list[Posting]]  # an entry, with the player's own postings


@dataclass(frozen=True)
class StatementLine:
    entry_id: int
    date: date
    night: Night | None
    words: str
    amount: int
    details: list[str] = field(default_factory=list)
    balance: int = 0  # after it


class Statement:
    """Oldest first. Nights that were booked as already paid never touch a balance, and are left out."""

    def __init__(
        self, club: Club, roster: Roster, player: Player, only_tab: int | None = None, with_notes: bool = True
    ) -> None:
        """For a link, turn `with_notes` off and show `folded`, which has no reasons for undoing."""
        self._with_notes = with_notes
        self.club, self.player, self._words = club, roster[player.pk], StatementWords(club, roster, player)
        postings = (
            Posting.objects.filter(entry__club=club, player__in=self._words.ids, account__in=BALANCE)
            .exclude(entry__table__prepaid=True)
            .select_related("entry__voids", "entry__towards__night", "entry__towards__joins")
            .order_by("entry", "pk")
        )
        if only_tab:
            postings = postings.filter(Q(entry__towards=only_tab) | Q(entry__towards__joins=only_tab))
        self._posted = [(entry, list(group)) for entry, group in groupby(postings, lambda posting: posting.entry)]

    @property
    def items(self) -> list[StatementLine]:
        """Everything, with each undo as a line of its own."""
        return _with_balances(self._lines(self._posted))

    @property
    def folded(self) -> list[StatementLine]:
        """Without what was undone. A corrected night keeps its first figures, and gets one line for the difference."""
        voided = {entry.voids_id for entry, _ in self._posted}
        closings = defaultdict(list)
        for entry, _ in self._posted:
            if entry.kind == Kind.CLOSING:
                closings[entry.table_id].append(entry.pk)
        first_closings = {ids[0] for ids in closings.values() if ids[-1] not in voided}
        kept = [
            (entry, postings)
            for entry, postings in self._posted
            if entry.pk in first_closings or not (entry.voids or entry.pk in voided or self._words.is_with_self(entry))
        ]
        return _with_balances(self._lines(kept))

    def reasons(self, night: Night | None, fold: bool = False) -> list[StatementLine]:
        """What has happened on one tab since the player was last square on it."""
        tab = night.table_id if night else None
        lines = self.folded if fold else self.items
        items = _with_balances(each for each in lines if (each.night.table.tab if each.night else None) == tab)
        ends = {item.entry_id: place + 1 for place, item in enumerate(items)}
        since = max((end for end in ends.values() if not items[end - 1].balance), default=0)
        if len(items) - since <= MOST_REASONS:
            return items[since:]
        last = items[-MOST_REASONS - 1]
        forward = replace(last, night=None, words="Brought forward", amount=last.balance, details=[])
        return [forward, *items[-MOST_REASONS:]]

    def _lines(self, posted: list[_Posted]) -> Iterator[StatementLine]:
        last_closed: defaultdict[int | None, Counter[str]] = defaultdict(Counter)  # by table id, then by account
        for place, (entry, postings) in enumerate(posted):
            if (entry.voids or entry).kind != Kind.CLOSING:
                yield from self._entry_lines(entry, postings)
                continue
            following = posted[place + 1][0] if place + 1 < len(posted) else None
            if entry.voids and following and (following.kind, following.table_id) == (Kind.CLOSING, entry.table_id):
                continue  # a correction is told once, as the difference
            closed = Counter[str]()
            for posting in [] if entry.voids else postings:
                closed[posting.account] += posting.amount
            yield from self._closing_lines(entry, last_closed[entry.table_id], closed)
            last_closed[entry.table_id] = closed

    def _entry_lines(self, entry: Entry, postings: list[Posting]) -> Iterator[StatementLine]:
        for posting in postings:
            if entry.voids:
                words = self._words.undone(self._words.of_entry(entry.voids, posting.account, -posting.amount), entry)
            else:
                words = self._words.of_entry(entry, posting.account, posting.amount)
            if posting.amount:
                details = self._words.details_of_entry(entry) if self._with_notes else []
                yield StatementLine(entry.pk, self._day(entry), _night(entry), words, posting.amount, details)

    def _closing_lines(self, entry: Entry, old: Counter[str], new: Counter[str]) -> Iterator[StatementLine]:
        night = _night(entry)
        day = night.date if night and not old else self._day(entry)
        for account in BALANCE:
            details = [] if old else self._words.table_details.get((entry.table_id, account), [])
            change = new[account] - old[account]
            if not change and not (details and account == Account.RESULT):
                continue
            words = self._words.of_closing(night, account, new[account] or old[account])
            if entry.voids:
                words = self._words.undone(words, entry)
            elif old:
                words = self._words.corrected(words, old[account], new[account])
            yield StatementLine(entry.pk, day, night, words, change, details)

    def _day(self, entry: Entry) -> date:
        return self.club.date_at(entry.at or entry.logged_at)


def _night(entry: Entry) -> Night | None:
    return entry.towards.night if entry.towards else None


def _with_balances(lines: Iterable[StatementLine]) -> list[StatementLine]:
    balance, found = 0, []
    for line in lines:
        balance += line.amount
        found.append(replace(line, balance=balance))
    return found
