"""Which layout a sheet has and which column is what: by the header's words, and by what adds up."""

import re
from collections.abc import Sequence
from functools import cached_property

from tracker.imports.readers import money_columns, vocabulary
from tracker.imports.readers.choices import Column, Layout
from tracker.imports.readers.columns import ZERO, Roles, Seen, balanced, columns_of, less, named, row_sums
from tracker.imports.readers.dates import is_date, is_full_date, orders_of
from tracker.imports.readers.headers import heading
from tracker.imports.readers.parts import Shape

_PLAYED = (vocabulary.BUY_IN, vocabulary.CASH_OUT, vocabulary.NET, vocabulary.WON)
_NO_PLAYER = (
    *_PLAYED[:3],
    vocabulary.TOTAL,
    vocabulary.OTHER,
    vocabulary.NIGHT,
    vocabulary.DERIVED,
    vocabulary.AMOUNT,
    vocabulary.BALANCE,
)


class Guess:
    def __init__(self, shape: Shape, names: Sequence[str]) -> None:
        """`names` are the sheet's and the file's."""
        self.names, self.all = names, columns_of(shape)
        self._headed = any(heading(cells) for _, cells in shape.rows)
        self.size = len(self.all[0].cells)
        self.date = self._date()
        self.amounts = [each for each in self.all if each.holds == "amounts" and each is not self.date]
        self.texts = [each for each in self.all if each.holds == "text" and each is not self.date]
        self.currency = self._currency()
        self.named_player = next(iter(named(self.texts, vocabulary.PLAYER)), None)
        self.by_figures = False  # no word said which amounts are which

    def _date(self) -> Seen | None:
        """Of several, one that leaves no doubt."""
        titled = [each for each in self.all if each.mentions(vocabulary.DATE) and any(map(is_date, each.cells[:40]))]
        found = [each for each in titled if each.holds != "text" or each.is_titled(vocabulary.DATE)]
        found = found or [each for each in self.all if each.holds == "dates"]

        def clear(column: Seen) -> tuple[int, bool]:
            sure = len(orders_of(column.cells)) == 1 or not any(re.match(r"\d\d?[-/.]\d", c) for c in column.cells)
            return sum(map(is_full_date, column.cells)), sure

        return max(found, key=clear) if len(found) > 1 else next(iter(found), None)

    def _currency(self) -> Seen | None:
        if titled := [each for each in self.texts if each.is_titled(vocabulary.CURRENCY)]:
            return titled[0]
        # Splitwise translates its header, and keeps the order of its columns.
        if len(self.all) > 6 and self.all[0] is self.date and self.all[3] in self.amounts and self.all[4] in self.texts:
            return self.all[4] if all(re.fullmatch("[A-Z]{3}|", cell) for cell in self.all[4].cells) else None
        return None

    def layout(self) -> Layout:
        money = named(self.amounts, *_PLAYED, vocabulary.BALANCE, vocabulary.OWES)
        dated = [each for each in self.amounts if is_date(each.title)]
        if self.named_player and money and len(dated) < 2 and (set(dated) <= set(money) or len(money) > 1):
            return self._layout_by_row()
        rows = zip(*(each.values for each in self._players), strict=True)
        even = sum(any(row) and not sum(row) for row in rows)
        if (self.texts or len(dated) > 1) and len(dated) > bool(self.date) and not (self.date and even):
            return Layout.BY_NIGHT
        if (
            not self.date
            and self.texts
            and sum(any(e.values) and not sum(e.values) for e in self._players) > max(even, 1)
        ):
            return Layout.BY_NIGHT
        row_a_date = self.date and 3 * len(set(self.date.carried_down)) > 2 * self.size
        nameless = all(each.mentions(vocabulary.NIGHT, vocabulary.OTHER) for each in self.texts)
        if len(self._players) > 1 and (2 * even >= self.size or row_a_date or nameless):
            if self.currency and (named(self.all, vocabulary.CATEGORY) or self.currency.place == 4):
                return Layout.SPLITWISE
            if not self.named_player or self.date:
                return Layout.BY_PLAYER
        return self._layout_by_row()

    def _layout_by_row(self) -> Layout:
        played = named(self.amounts, *_PLAYED)
        if not played and any(
            vocabulary.OPENING.occur_in(text) for text in (*self.names, *(c.title for c in self.amounts))
        ):
            return Layout.OPENING
        if not played and named(self.amounts, vocabulary.OWES) and len(set(self.date.cells if self.date else "")) < 2:
            return Layout.OPENING
        if self.date or self._headed or Column.NIGHT in self._by_row(Layout.LONG).values():
            return Layout.LONG
        titled = named(self.amounts, vocabulary.BALANCE) and not any(map(is_full_date, self.names))
        called = any(kind.occur_in(name) for kind in (vocabulary.BALANCE, vocabulary.OWES) for name in self.names)
        return Layout.OPENING if (titled or called) and not played else Layout.ONE_NIGHT

    def columns(self, layout: Layout) -> list[Column]:
        self.by_figures = False
        if layout in (Layout.BY_PLAYER, Layout.SPLITWISE):
            roles = self._by_player(layout)
        else:
            roles = self._by_night() if layout == Layout.BY_NIGHT else self._by_row(layout)
        if self.currency:
            roles[self.currency] = Column.CURRENCY
        return [roles.get(each, Column.IGNORED) for each in self.all]

    @cached_property
    def _player(self) -> Seen | None:
        """The column of names. Names have letters, and seldom come twice in a night."""
        others = (vocabulary.NIGHT, vocabulary.OTHER, vocabulary.CURRENCY, vocabulary.CATEGORY, vocabulary.DATE)
        nights = [each.carried_down for each in self.all if each is self.date or each.is_titled(vocabulary.NIGHT)]

        def variety(column: Seen) -> tuple[int, int]:
            rows = [row for row in zip(column.cells, *nights, strict=True) if any(map(str.isalpha, row[0]))]
            return len(set(rows)) * (self._headed or 2 * len(set(rows)) > len(rows)), len(set(column.cells))

        if self.named_player or any(each.is_titled(vocabulary.PLAYER) for each in self.all):
            return self.named_player or next(each for each in self.all if each.is_titled(vocabulary.PLAYER))
        best = max((each for each in self.texts if not each.is_titled(*others)), key=variety, default=None)
        return best if best and variety(best)[0] > 1 else None

    def _names(self) -> Roles:
        """Two people may share a first name."""
        surnames = [each for each in self.texts if each.is_titled(vocabulary.SURNAME)]
        first = [each for each in named(self.texts, vocabulary.PLAYER) if surnames and each not in surnames]
        return dict.fromkeys(first[:1] + surnames[:1] if first else filter(None, [self._player]), Column.PLAYER)

    @cached_property
    def _players(self) -> list[Seen]:
        """The columns that could each be a player's: by their titles, unless the rows balance another way."""
        cost = self.all[3] if self.currency and self.currency.place == 4 else None
        chosen = {each for each in self.amounts if not each.is_titled(*_NO_PLAYER) and each is not cost}
        sums = row_sums(chosen, self.size)
        # What never goes below zero and is hardly ever blank may be the pot, or the night's number.
        doubtful = [
            each
            for each in self.amounts
            if (self.size > 2 and not each.signed and 5 * each.values.count(ZERO) <= self.size)
            or (each not in chosen and each.is_titled(*_NO_PLAYER) and (each.signed or self.size > 2))
        ]
        for _ in range(3):
            changed = {
                each: [a - b if each in chosen else a + b for a, b in zip(sums, each.values, strict=True)]
                for each in doubtful
            }
            best = max(changed, key=lambda each: changed[each].count(ZERO), default=None)
            if best is None or changed[best].count(ZERO) <= max(sums.count(ZERO), self.size // 2):
                break
            chosen, sums = chosen ^ {best}, changed[best]
        players = [each for each in self.amounts if each in chosen]
        # A total, by whatever name, is filled in on every row.
        totals = [each for each in players if None not in each.figures and [2 * own for own in each.values] == sums]
        return [each for each in players if each not in totals[-1:] or (self.size == 1 and any(each.values))]

    def _by_player(self, layout: Layout) -> Roles:
        taken = (*self._players, self.date, self.currency)
        free = [each for each in self.all if each not in taken and each.holds != "nothing"]
        label, category = named(free, vocabulary.NIGHT), named(free, vocabulary.CATEGORY)
        if layout == Layout.SPLITWISE and not category:
            label, category = ([each for each in free if each.place == place] for place in (1, 2))
        if not label and not self.date:
            label = self.texts
        # A player's column that is mostly slips is read all the same, so that they are complained of.
        gaps = row_sums(self._players, self.size)
        slips = [
            each
            for each in self.texts
            if each in free and each not in label + category and not each.mentions(vocabulary.OTHER)
            if any(gap and re.fullmatch(r"\S*[\d#]\S*", cell) for gap, cell in zip(gaps, each.cells, strict=True))
        ]
        roles = dict.fromkeys(self._players + slips, Column.NET) | dict.fromkeys(label[:1], Column.NIGHT)
        return roles | dict.fromkeys(category[:1], Column.CATEGORY) | ({self.date: Column.DATE} if self.date else {})

    def _by_night(self) -> Roles:
        """One with no date is taken too if it looks like a night, so that it is asked about and not passed over."""
        others = [each for each in self.all if each is not self._player and not each.mentions(vocabulary.TOTAL)]
        nights = [each for each in others if is_date(each.title)]
        undated = [
            each
            for each in others
            if each not in nights and each.holds == "amounts" and each.signed
            if each.mentions(vocabulary.OPENING)
            or not (each.is_titled(*_PLAYED, vocabulary.BALANCE, vocabulary.AMOUNT) or _derived(each))
        ]
        sums = row_sums(nights + undated, self.size)
        totals = [each for each in undated if [2 * own for own in each.values] == sums and not _numbered(each)]
        roles = dict.fromkeys([each for each in nights + undated if each not in totals[-1:]], Column.NET)
        return roles | self._names()

    def _by_row(self, layout: Layout) -> Roles:
        date = self.date if layout == Layout.LONG else None
        days = date.carried_down if date else [""] * self.size
        # A column of amounts with many slips in it is still the one to read, and to complain of.
        usable = self.amounts + [each for each in self.texts if any(each.figures) and each is not self._player]
        if not (roles := money_columns.by_words(usable, days)):
            roles, self.by_figures = money_columns.by_figures(self.amounts, days), True
        if layout == Layout.LONG and (night := self._night(days, roles)):
            roles[night] = Column.NIGHT
        return roles | self._names() | ({date: Column.DATE} if date else {})

    def _night(self, days: list[str], roles: Roles) -> Seen | None:
        """A column called Game may number the nights, or say what was played. It must not break up balanced ones."""
        figures, blank = {role: each.figures for each, role in roles.items()}, [None] * self.size
        nets = figures.get(Column.NET) or less(figures.get(Column.CASH_OUT, blank), figures.get(Column.BUY_IN, blank))
        free = [each for each in self.all if each not in (self._player, self.date, *roles) and each.holds != "nothing"]
        for each in free:
            if each.holds == "dates" or each.mentions(vocabulary.DATE) or not each.mentions(vocabulary.NIGHT):
                continue
            nights = list(zip(days, each.carried_down, strict=True))
            if len(set(nights)) == len(set(days)):
                return each if self.date else None
            needed = max(balanced(days, nets), int(3 * len(set(nights)) > 2 * self.size))
            if balanced(nights, nets) >= needed:
                return each
        return None


def _numbered(column: Seen) -> bool:
    return any(map(str.isdigit, column.title))


def _derived(column: Seen) -> bool:
    return column.mentions(vocabulary.DERIVED) and not _numbered(column)
