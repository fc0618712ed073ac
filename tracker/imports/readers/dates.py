"""Parses dates and times in any common spelling. An ambiguous date is decided by the others, or asked about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from itertools import pairwise

from babel.dates import get_month_names

from games.formats.errors import FileError
from games.formats.times import read_time
from tracker.imports.readers.choices import QuestionError
from tracker.imports.readers.vocabulary import tokens
from tracker.money.amounts import tidy_number

NO_YEAR = 4  # the placeholder year of a date written without one; a leap year, so that 29 February is valid
_LANGUAGES = "de de_AT fr es it pt nl sv da nb fi pl cs sk hu ro tr el ru uk"
_TIME = re.compile(
    r"(?:(?<=\d)t|\b)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?)?\s*(?:z|utc|gmt)?(?P<offset>[+-]\d\d:?\d\d)?"
)
_HALF_DAY_TIME = re.compile(r"(?<![\d:./-])(\d\d?)(?:\.(\d\d))? ?([ap]\.?m\b)")  # 7pm, 7.30 pm
_WORDED_TIME = re.compile(r"(?<![\d:./-])(\d\d?)(?:h|\.(?=\d\d uhr)| ?(?=uhr))(\d\d)?(?: ?uhr)?\b")  # 19h30, 19 Uhr
_DOTTED_TIME = re.compile(r"(.+\d)(,? +(?:klo |kl\.? )?[012]?\d)\.([0-5]\d)")  # 14.3.2025 19.30
_COMPACT_TIME = re.compile(r"(?<!\d)(20\d{6})[t_ -]?([012]\d)([0-5]\d)([0-5]\d)?(?!\d)")  # 202503141930
_GAME_NUMBER = re.compile(r"(?:\b(?:game|week|round|no\.?|nr\.?) ?#?|#) ?\d{1,3}(?![\d:]|[-/.]\d|st|nd|rd|th)")
_ONLY_A_NUMBER = re.compile(r"(?:(?:game|week|round|night|session|no\.?|nr\.?) ?)?#?\d{1,3}\.?", re.IGNORECASE)
_MONTH_ONLY = [
    re.compile(r"(?P<month>[^\W\d_]{3,}|\d\d?(?=[-/.]))[-/., ]{1,2}(?:de )?(?P<year>(?:19|20)\d\d)"),
    re.compile(r"(?P<year>(?:19|20)\d\d)(?:[-/年]| (?!\d))(?P<month>[^\W\d_]{3,}|\d\d?)月?"),
    re.compile(r"(?P<month>[^\W\d_]{3,})\.? ?['’](?P<year>\d\d)"),
]
_SERIAL = re.compile(r"([3-5]\d{4})(?:[.,](\d+))?")  # a spreadsheet's count of days, and a fraction of one
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/._ 年년]{1,2}(\d\d?)[-/._ 月월]{1,2}(\d\d?)(?!\d)")
_COMPACT = re.compile(r"(?<!\d)(20\d\d)(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/._ ]) ?(\d\d?)\2 ?(\d{4}(?!\d)|\d\d(?!\d|\2\d))")
_SHORT = re.compile(r"(?:[^\W\d]+[., ]+)?(\d\d?)[-/.](\d\d?)\.?(?: +-? ?\d| ?\(\d\)|(?<=/\d\d)-\d|[a-c])?")  # 2/20 (2)
_DAY, _MONTH = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?(?!\d)", r"(?<![^\W\d_])(?P<month>[^\W\d_]{3,})"
_GAP = r"[\W_]{0,3}(?:(?:de|del|of) )?"
_SPELT = [
    re.compile(_GAP.join(parts))
    for parts in (
        (_DAY, _MONTH, r"(?P<year>\d{4})(?!\d)"),
        (_MONTH, _DAY, r"(?P<year>\d{4})(?!\d)"),
        (r"(?<!\d)(?P<year>\d{4})", _MONTH, _DAY),
        (_DAY, _MONTH, r"(?P<year>\d\d)(?!\d)"),
        (_MONTH, _DAY, r"(?P<year>\d\d)(?!\d)"),
        (_DAY, _MONTH),
        (_MONTH, _DAY),
    )
]


@cache
def _months(languages: str) -> dict[str, int]:
    """Map month names in these languages to numbers, leaving out any name that two languages use differently."""
    found = defaultdict(set, {"sept": {9}})
    for language in languages.split():
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        ):
            for month, name in names.items():
                found[max(tokens(name), key=len)].add(month)
    return {name: min(months) for name, months in found.items() if len(months) == 1}


def _date(year: str | None, month: str | int, day: str) -> date | None:
    number = NO_YEAR if year is None else int(year)
    if year is not None and len(year) <= 2:
        number += 1900 if number >= 69 else 2000  # as POSIX has it
    try:
        return date(number, int(month), int(day)) if year is None or 1900 <= number <= 2200 else None
    except ValueError:
        return None


def _tidy(text: str) -> str:
    """Lower case, with any time of day written as 19:30 or 7:30 pm."""
    text = tidy_number(text[:200]).casefold().strip()
    text = _HALF_DAY_TIME.sub(lambda time: f"{time[1]}:{time[2] or '00'} {time[3]}", text)
    text = _WORDED_TIME.sub(lambda time: f"{time[1]}:{time[2] or '00'}", text)
    text = _COMPACT_TIME.sub(lambda time: f"{time[1]} {time[2]}:{time[3]}:{time[4] or '00'}", text)
    if (dotted := _DOTTED_TIME.fullmatch(text)) and (_day(dotted[1], "dmy") or _day(dotted[1], "mdy")):
        return f"{dotted[1]}{dotted[2]}:{dotted[3]}"
    return text


def _month_number(name: str) -> int | None:
    name = "".join(tokens(name))
    return _months("en").get(name) or _months(_LANGUAGES).get(name)


@lru_cache(2**15)
def month_in(text: str) -> date | None:
    """The first of the month, if the text is only a month and a year."""
    for match in filter(
        None, (pattern.fullmatch(tidy_number(text[:200]).casefold().strip()) for pattern in _MONTH_ONLY)
    ):
        if month := int(match["month"]) if match["month"].isdecimal() else _month_number(match["month"]):
            return _date(match["year"], month, "1")
    return None


def is_game_number(text: str) -> bool:
    return bool(_ONLY_A_NUMBER.fullmatch(text))


@lru_cache(2**15)
def day_in(text: str, order: str) -> date | None:
    """The date in a cell or a name. `order` matters only where the text does not show it."""
    if month := month_in(text):
        return month
    text = _TIME.sub(" ", _tidy(text)).strip()
    unnumbered = _GAME_NUMBER.sub(" ", text).strip(" ,:()-") if _GAME_NUMBER.search(text) else ""
    return _day(unnumbered, order) or _day(text, order)


def _day(text: str, order: str) -> date | None:
    if not re.search(r"\d", text):
        return None
    if serial := _SERIAL.fullmatch(text):
        return date(1899, 12, 30) + timedelta(int(serial[1]))
    if match := _YEAR_FIRST.search(text) or _COMPACT.search(text):
        return _date(match[1], match[2], match[3])
    if match := _YEAR_LAST.search(text):
        a, _, b, c = match.groups()
        return _date(*{"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}[order])
    if match := _SHORT.fullmatch(text):
        return _date(None, match[2], match[1]) if order == "dmy" else _date(None, match[1], match[2])
    for match in (match for pattern in _SPELT for match in pattern.finditer(text)):
        if month := _month_number(match["month"]):
            return _date(match.groupdict().get("year"), month, match["day"])
    return None


def time_in(text: str, order: str) -> datetime | None:
    """Read a cell as a moment in UTC: any full date that `day_in` reads, and optionally a time after it."""
    text = _tidy(text).removesuffix("utc").strip()
    moment = read_time(text.upper()) if len(text) > len("2025-03-01") else None
    moment = moment or _date_and_time(text, order)
    return moment if moment and 1990 <= moment.year <= 2200 else None


def _date_and_time(text: str, order: str) -> datetime | None:
    clock = _TIME.search(text)
    date_text, rest = (text[: clock.start()], text[clock.end() :]) if clock else (text, "")
    if not date_text:  # the time comes first
        date_text, rest = rest, ""
    day = day_in(date_text, order)
    # Refuse a zone's name, or a number that may be a time: ignoring it could move the night to another date.
    unread = rest or len(re.findall(r"\d+", _GAME_NUMBER.sub("", date_text))) > 3
    if day is None or day.year == NO_YEAR or unread:
        return None
    if clock:
        hour = int(clock["hour"])
        if clock["half"]:
            hour = hour % 12 + (12 if clock["half"] == "p" else 0)
        return read_time(f"{day}T{hour:02}:{clock['minute']}:{clock['second'] or '00'}{clock['offset'] or ''}")
    if (serial := _SERIAL.fullmatch(text)) and serial[2]:
        return datetime.combine(day, time(), UTC) + timedelta(seconds=round(float(f"0.{serial[2]}") * 86400))
    return datetime.combine(day, time(12), UTC)  # noon in UTC is the same date in nearly every zone


def is_date(text: str) -> bool:
    """A bare number may pass, so ask first whether it is an amount."""
    return any(day_in(text, order) for order in ("dmy", "mdy", "ymd"))


def is_full_date(text: str) -> bool:
    days = (day_in(text, order) for order in ("dmy", "mdy", "ymd"))
    is_number = re.fullmatch(r"\d{5}([.,]\d+)?", text)
    return any(day and day.year != NO_YEAR for day in days) and not is_number and not month_in(text)


def orders_of(texts: Iterable[str]) -> list[str]:
    """The orders that make dates of the most texts. A year of two digits comes first only if nothing else will do."""
    distinct = set(texts)
    read = {order: sum(bool(day_in(text, order)) for text in distinct) for order in ("dmy", "mdy", "ymd")}
    best = max(read["dmy"], read["mdy"])
    return [order for order in ("dmy", "mdy") if read[order] == best] if best else ["ymd"]


def year_in(names: Iterable[str]) -> int | None:
    years = {int(year) for name in names for year in re.findall(r"(?<!\d)20\d\d(?!\d)", name)}
    return years.pop() if len(years) == 1 and not any(re.search(r"20\d\d[-/_]\d\d", name) for name in names) else None


class Calendar:
    """The dates of one sheet, by line or by column. While `question` is open they are a guess."""

    def __init__(self, cells: Mapping[int, tuple[str, str]], orders: list[str], first: date | None, year: int | None):
        """Each cell is (its location for messages, its text). `first` or `year` completes dates that have no year."""
        self._cells = cells
        self.question: QuestionError | None = None
        ambiguous = [cell for cell in cells.values() if day_in(cell[1], "dmy") != day_in(cell[1], "mdy")]
        self.order = orders[0] if ambiguous else None
        self._days = {key: day for key, (_, text) in cells.items() if (day := day_in(text, orders[0]))}
        self.numbered = {key for key, (_, text) in cells.items() if is_game_number(text)}
        months = {key for key in self._days if month_in(cells[key][1])}
        self.has_months = bool(months) and months == self._days.keys()
        if not self.has_months:  # among days, a month may well be a subtotal
            self._days = {key: day for key, day in self._days.items() if key not in months}
        if self.numbered and not first:
            where, text = cells[min(self.numbered)]
            message = f"“{text}” is a game’s number. Type each such game’s date in the sheet, or give one date for all."
            self.question = QuestionError(f"{where}: {message}", "date")
        if any(day.year == NO_YEAR for day in self._days.values()):
            self._add_years(first, year)
        if len(orders) > 1 and ambiguous:
            where, text = ambiguous[0]
            self.question = QuestionError(f"{where}: “{text:.60}” could have the day or the month first.", "date_order")

    def _add_years(self, first: date | None, year: int | None) -> None:
        """The nights are taken to be in order, so a long step back in the calendar is a new year."""
        keys = list(self._days)
        steps = [(b.month, b.day) > (a.month, a.day) for a, b in pairwise(self._days.values()) if a != b]
        if len(steps) > 2 and 2 * sum(steps) < len(steps):
            keys.reverse()
        where, text = next(self._cells[key] for key in keys if self._days[key].year == NO_YEAR)
        known = self._days[keys[0]].year != NO_YEAR
        current, last = first.year if first else year or 2000, 0
        for key in keys:
            day = self._days.pop(key)
            if day.year != NO_YEAR:
                current = day.year
            elif last - day.month > 3:
                current += 1
            last = day.month
            if whole := _date(str(current), day.month, str(day.day)):
                self._days[key] = whole
        if not (first or known or current == year):
            self.question = QuestionError(f"{where}: “{text:.60}” has no year. When was the earliest night?", "date")

    def __contains__(self, key: int) -> bool:
        return key in self._days

    def __getitem__(self, key: int) -> date:
        if key not in self._days:
            where, text = self._cells[key]
            problem = "is not written like the other dates" if is_date(text) else "is not a date"
            raise FileError(f"{where}: “{text:.60}” {problem}.")
        return self._days[key]
