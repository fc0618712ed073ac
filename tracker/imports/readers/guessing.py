"""Guesses a sheet's layout and each column's role, from the header's words and from which amounts balance."""

import re
from collections.abc import Sequence
from functools import cached_property

from tracker.imports.readers import money_columns, vocabulary
from tracker.imports.readers.choices import Column, Layout
from tracker.imports.readers.columns import (
    ZERO,
    Roles,
    SheetColumn,
    columns_named,
    columns_of,
    count_balanced_rows,
    net_results,
    row_sums,
)
from tracker.imports.readers.dates import is_date, is_full_date, orders_of
from tracker.imports.readers.headers import date_heading
from tracker.imports.readers.parts import Shape

_MONEY_WORDS = (vocabulary.BUY_IN, vocabulary.CASH_OUT, vocabulary.NET, vocabulary.WON)
_NOT_A_PLAYER_WORDS = (
    *_MONEY_WORDS[:3],
    vocabulary.TOTAL,
    vocabulary.OTHER,
    vocabulary.NIGHT,
    vocabulary.DERIVED,
    vocabulary.AMOUNT,
    vocabulary.BALANCE,
)


class LayoutGuess:
    def __init__(self, shape: Shape, names: Sequence[str]) -> None:
        """`names` are the sheet's and the file's."""
        self.names, self.all = names, columns_of(shape)
        self._has_date_headings = any(date_heading(cells) for _, cells in shape.rows)
        self.size = len(self.all[0].cells)
        self.date = self._date_column()
        self.amounts = [each for each in self.all if each.holds == "amounts" and each is not self.date]
        self.texts = [each for each in self.all if each.holds == "text" and each is not self.date]
        self.currency = self._currency_column()
        self.named_player = next(iter(columns_named(self.texts, vocabulary.PLAYER)), None)
        self.by_figures = False  # True if the roles came from the numbers, since the header did not help

    def _date_column(self) -> SheetColumn | None:
        """Find the date column. Of several, prefer the one with the most full dates, and then an unambiguous order."""
        titled = [each for each in self.all if each.mentions(vocabulary.DATE) and any(map(is_date, each.cells[:40]))]
        found = [each for each in titled if each.holds != "text" or each.is_titled(vocabulary.DATE)]
        found = found or [each for each in self.all if each.holds == "dates"]

        def clarity(column: SheetColumn) -> tuple[int, bool]:
            sure = len(orders_of(column.cells)) == 1 or not any(re.match(r"\d\d?[-/.]\d", c) for c in column.cells)
            return sum(map(is_full_date, column.cells)), sure

        return max(found, key=clarity) if len(found) > 1 else next(iter(found), None)

    def _currency_column(self) -> SheetColumn | None:
        if titled := [each for each in self.texts if each.is_titled(vocabulary.CURRENCY)]:
            return titled[0]
        # Splitwise translates its header, and keeps the order of its columns.
        if len(self.all) > 6 and self.all[0] is self.date and self.all[3] in self.amounts and self.all[4] in self.texts:
            return self.all[4] if all(re.fullmatch("[A-Z]{3}|", cell) for cell in self.all[4].cells) else None
        return None

    def layout(self) -> Layout:
        money = columns_named(self.amounts, *_MONEY_WORDS, vocabulary.BALANCE, vocabulary.OWES)
        dated = [each for each in self.amounts if is_date(each.title)]
        if self.named_player and money and len(dated) < 2 and (set(dated) <= set(money) or len(money) > 1):
            return self._layout_by_row()
        rows = zip(*(each.values for each in self._player_columns), strict=True)
        balanced_rows = sum(any(row) and not sum(row) for row in rows)
        if (self.texts or len(dated) > 1) and len(dated) > bool(self.date) and not (self.date and balanced_rows):
            return Layout.BY_NIGHT
        if (
            not self.date
            and self.texts
            and sum(any(e.values) and not sum(e.values) for e in self._player_columns) > max(balanced_rows, 1)
        ):
            return Layout.BY_NIGHT
        one_row_per_date = self.date and 3 * len(set(self.date.carried_down)) > 2 * self.size
        nameless = all(each.mentions(vocabulary.NIGHT, vocabulary.OTHER) for each in self.texts)
        if len(self._player_columns) > 1 and (2 * balanced_rows >= self.size or one_row_per_date or nameless):
            if self.currency and (columns_named(self.all, vocabulary.CATEGORY) or self.currency.place == 4):
                return Layout.SPLITWISE
            if not self.named_player or self.date:
                return Layout.BY_PLAYER
        return self._layout_by_row()

    def _layout_by_row(self) -> Layout:
        played = columns_named(self.amounts, *_MONEY_WORDS)
        if not played and any(
            vocabulary.OPENING.occur_in(text) for text in (*self.names, *(c.title for c in self.amounts))
        ):
            return Layout.OPENING
        if (
            not played
            and columns_named(self.amounts, vocabulary.OWES)
            and len(set(self.date.cells if self.date else "")) < 2
        ):
            return Layout.OPENING
        if self.date or self._has_date_headings or Column.NIGHT in self._by_row(Layout.LONG).values():
            return Layout.LONG
        titled = columns_named(self.amounts, vocabulary.BALANCE) and not any(map(is_full_date, self.names))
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
    def _name_column(self) -> SheetColumn | None:
        """The column of names. Names have letters, and seldom come twice in a night."""
        others = (vocabulary.NIGHT, vocabulary.OTHER, vocabulary.CURRENCY, vocabulary.CATEGORY, vocabulary.DATE)
        nights = [each.carried_down for each in self.all if each is self.date or each.is_titled(vocabulary.NIGHT)]

        def variety(column: SheetColumn) -> tuple[int, int]:
            rows = [row for row in zip(column.cells, *nights, strict=True) if any(map(str.isalpha, row[0]))]
            mostly_distinct = self._has_date_headings or 2 * len(set(rows)) > len(rows)
            return len(set(rows)) if mostly_distinct else 0, len(set(column.cells))

        if self.named_player or any(each.is_titled(vocabulary.PLAYER) for each in self.all):
            return self.named_player or next(each for each in self.all if each.is_titled(vocabulary.PLAYER))
        best = max((each for each in self.texts if not each.is_titled(*others)), key=variety, default=None)
        return best if best and variety(best)[0] > 1 else None

    def _name_roles(self) -> Roles:
        """The name columns: a first name and a surname if the sheet has both, since two people may share the first."""
        surnames = [each for each in self.texts if each.is_titled(vocabulary.SURNAME)]
        first = [each for each in columns_named(self.texts, vocabulary.PLAYER) if surnames and each not in surnames]
        return dict.fromkeys(first[:1] + surnames[:1] if first else filter(None, [self._name_column]), Column.PLAYER)

    @cached_property
    def _player_columns(self) -> list[SheetColumn]:
        """The columns that could each be a player's: by their titles, unless the rows balance another way."""
        cost = self.all[3] if self.currency and self.currency.place == 4 else None
        chosen = {each for each in self.amounts if not each.is_titled(*_NOT_A_PLAYER_WORDS) and each is not cost}
        sums = row_sums(chosen, self.size)
        # What never goes below zero and is hardly ever blank may be the pot, or the night's number.
        doubtful = [
            each
            for each in self.amounts
            if (self.size > 2 and not each.has_negatives and 5 * each.values.count(ZERO) <= self.size)
            or (each not in chosen and each.is_titled(*_NOT_A_PLAYER_WORDS) and (each.has_negatives or self.size > 2))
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
        taken = (*self._player_columns, self.date, self.currency)
        unassigned = [each for each in self.all if each not in taken and each.holds != "nothing"]
        label, category = columns_named(unassigned, vocabulary.NIGHT), columns_named(unassigned, vocabulary.CATEGORY)
        if layout == Layout.SPLITWISE and not category:
            label, category = ([each for each in unassigned if each.place == place] for place in (1, 2))
        if not label and not self.date:
            label = self.texts
        # Include a player's column even if it is mostly typos, so that they are reported and not skipped.
        gaps = row_sums(self._player_columns, self.size)
        mistyped = [
            each
            for each in self.texts
            if each in unassigned and each not in label + category and not each.mentions(vocabulary.OTHER)
            if any(gap and re.fullmatch(r"\S*[\d#]\S*", cell) for gap, cell in zip(gaps, each.cells, strict=True))
        ]
        roles = dict.fromkeys(self._player_columns + mistyped, Column.NET) | dict.fromkeys(label[:1], Column.NIGHT)
        return roles | dict.fromkeys(category[:1], Column.CATEGORY) | ({self.date: Column.DATE} if self.date else {})

    def _by_night(self) -> Roles:
        """Include an undated column that looks like a night, so that the host is asked about it."""
        others = [each for each in self.all if each is not self._name_column and not each.mentions(vocabulary.TOTAL)]
        nights = [each for each in others if is_date(each.title)]
        undated = [
            each
            for each in others
            if each not in nights and each.holds == "amounts" and each.has_negatives
            if each.mentions(vocabulary.OPENING)
            or not (each.is_titled(*_MONEY_WORDS, vocabulary.BALANCE, vocabulary.AMOUNT) or _derived(each))
        ]
        sums = row_sums(nights + undated, self.size)
        totals = [each for each in undated if [2 * own for own in each.values] == sums and not _numbered(each)]
        roles = dict.fromkeys([each for each in nights + undated if each not in totals[-1:]], Column.NET)
        return roles | self._name_roles()

    def _by_row(self, layout: Layout) -> Roles:
        date = self.date if layout == Layout.LONG else None
        days = date.carried_down if date else [""] * self.size
        # Include columns of amounts that have many typos, so that those are reported and not skipped.
        usable = self.amounts + [each for each in self.texts if any(each.figures) and each is not self._name_column]
        if not (roles := money_columns.by_words(usable, days)):
            roles, self.by_figures = money_columns.by_figures(self.amounts, days), True
        if layout == Layout.LONG and (night := self._night_column(days, roles)):
            roles[night] = Column.NIGHT
        return roles | self._name_roles() | ({date: Column.DATE} if date else {})

    def _night_column(self, days: list[str], roles: Roles) -> SheetColumn | None:
        """Find a column that numbers the nights. "Game" may name the variant, so nights must stay balanced."""
        figures, blank = {role: each.figures for each, role in roles.items()}, [None] * self.size
        nets = figures.get(Column.NET) or net_results(
            figures.get(Column.CASH_OUT, blank), figures.get(Column.BUY_IN, blank)
        )
        unassigned = [
            each for each in self.all if each not in (self._name_column, self.date, *roles) and each.holds != "nothing"
        ]
        for each in unassigned:
            if each.holds == "dates" or each.mentions(vocabulary.DATE) or not each.mentions(vocabulary.NIGHT):
                continue
            nights = list(zip(days, each.carried_down, strict=True))
            if len(set(nights)) == len(set(days)):
                return each if self.date else None
            needed = max(count_balanced_rows(days, nets), int(3 * len(set(nights)) > 2 * self.size))
            if count_balanced_rows(nights, nets) >= needed:
                return each
        return None


def _numbered(column: SheetColumn) -> bool:
    return any(map(str.isdigit, column.title))


def _derived(column: SheetColumn) -> bool:
    return column.mentions(vocabulary.DERIVED) and not _numbered(column)
