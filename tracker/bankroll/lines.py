"""Club results and a person's own entries, joined into one list."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from tracker.bankroll.models import Type, entries_of
from tracker.bankroll.owner import Owner
from tracker.stats.models import Result
from tracker.stats.totals import Played

DAY = timedelta(days=1)
ALL_DATES = (date(1900, 1, 1), date(9000, 1, 1))


@dataclass(slots=True)
class BankrollLine:
    date: date
    type: str
    currency: str
    digits: int  # the owner's scale for the currency, so that lines can be added up
    change: int
    stakes: int = 0  # the usual buy-in, or 0 if that is not known
    seconds: int | None = None
    club: int | None = None
    night: int | None = None
    entry: int | None = None
    place: str = ""
    note: str = ""
    twin: int | None = None  # the id of a club with a night that this game may duplicate
    same_as_night: bool | None = None

    @property
    def counts(self) -> bool:
        """False for a game marked as a duplicate of a club's night. It counts again if that night is voided."""
        return not (self.twin and self.same_as_night)

    @property
    def in_doubt(self) -> bool:
        return bool(self.twin) and self.same_as_night is None

    @property
    def is_result(self) -> bool:
        return self.type == Type.GAME and self.counts


def lines_of(owner: Owner, start: date = ALL_DATES[0], end: date = ALL_DATES[1]) -> list[BankrollLine]:
    """Oldest first, in every currency."""
    nights = _nights(owner, start - DAY, end + DAY)
    by_day = defaultdict(list)
    for night in nights:
        by_day[night.date, night.currency].append(night)
    lines = [night for night in nights if start <= night.date <= end]
    entries = entries_of(owner.user).filter(date__range=(start, end))
    columns = ("date", "type", "currency", "digits", "change", "buy_in", "minutes", "pk", "place", "note")
    rows, unit_of = entries.values_list(*columns, "same_as_night"), cache(owner.unit)
    for day, type_, currency, digits, change, buy_in, minutes, pk, place, note, same in rows:
        unit, seconds = unit_of(currency), minutes and minutes * 60
        change, buy_in = unit.rescale(change, digits), unit.rescale(buy_in, digits)
        line = BankrollLine(
            day, type_, currency, unit.digits, change, buy_in, seconds, entry=pk, place=place, note=note
        )
        if type_ == Type.GAME:
            # A game that began after midnight has the next day's date, so also match equal results a day apart.
            near = (night for other in (day - DAY, day + DAY) for night in by_day.get((other, currency), ()))
            alike = [*by_day.get((day, currency), ()), *(night for night in near if night.change == change)]
            line.twin, line.same_as_night = alike[0].club if alike else None, same
        lines.append(line)
    return sorted(lines, key=lambda line: (line.date, line.entry or 0, line.night or 0))


def _nights(owner: Owner, start: date, end: date) -> list[BankrollLine]:
    rows = Result.objects.filter(owner.own_results, result__isnull=False, digest__date__range=(start, end))
    columns = ("digest__club", "digest__night", "digest__date", "digest__stakes", "result", "seconds")
    seats: defaultdict[tuple[int, int, date, int], Played] = defaultdict(Played)
    for club, night, day, stakes, result, seconds in rows.order_by("pk").values_list(*columns):
        seats[club, night, day, stakes].add(result, None, seconds)
    lines, unit_of = [], cache(owner.unit)
    for (club_id, night, day, stakes), played in seats.items():
        club = owner.clubs[club_id]
        unit = unit_of(club.currency)
        change, buy_in = unit.rescale(played.result or 0, club.digits), unit.rescale(stakes, club.digits)
        lines.append(
            BankrollLine(day, Type.GAME, club.currency, unit.digits, change, buy_in, played.seconds, club_id, night)
        )
    return lines


@dataclass(frozen=True)
class Filter:
    currency: str | None = None
    type: str | None = None
    club: int | None = None
    elsewhere: bool | None = None
    stakes: int | None = None
    timed: bool | None = None
    twins: bool | None = None
    start: date | None = None
    end: date | None = None

    def lines(self, owner: Owner) -> list[BankrollLine]:
        """Newest first."""
        start, end = (
            min(max(day, ALL_DATES[0]), ALL_DATES[1]) for day in (self.start or ALL_DATES[0], self.end or ALL_DATES[1])
        )
        return [line for line in reversed(lines_of(owner, start, end)) if self._matches(line)]

    def _matches(self, line: BankrollLine) -> bool:
        pairs = (
            (self.currency, line.currency),
            (self.type, line.type),
            (self.club, line.club),
            (self.elsewhere, line.club is None),
            (self.stakes, line.stakes),
            (self.timed, bool(line.seconds)),
            (self.twins, bool(line.twin)),
        )
        # Duplicates show only under the `twins` filter, so that a figure's list adds up to the figure.
        return all(wanted in (None, had) for wanted, had in pairs) and (line.counts or bool(self.twins))


def by_currency(lines: Iterable[BankrollLine]) -> dict[str, list[BankrollLine]]:
    groups = defaultdict(list)
    for line in lines:
        groups[line.currency].append(line)
    return dict(groups)
