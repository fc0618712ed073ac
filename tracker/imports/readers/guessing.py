"""Guesses a sheet's layout and each column's role, from the header's words and from which amounts balance."""

import re
from collections.abc import Sequence
from functools import cached_property

from tracker.clubs.names import name_key
from tracker.imports.readers import money_columns, vocabulary
from tracker.imports.readers.choices import Column, Layout
from tracker.imports.readers.columns import (
    ZERO,
    Roles,
    SheetColumn,
    columns_named,
    columns_of,
    count_balanced_rows,
    holds_places,
    net_results,
    row_sums,
)
from tracker.imports.readers.dates import is_date, is_full_date, is_game_number, month_in, orders_of
from tracker.imports.readers.headers import date_heading
from tracker.imports.readers.pairs import find_pairs
from tracker.imports.readers.parts import Shape, id_in
from tracker.imports.readers.spliit import is_spliit, spliit_columns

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
        self._header, self._pairs = shape.header, find_pairs(shape.header)
        self._ids = self._id_column()
        rest = [each for each in self.all if each not in (self.date, self._ids)]
        self.amounts = [each for each in rest if each.holds == "amounts"]
        self.texts = [each for each in rest if each.holds == "text"]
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

    def _id_column(self) -> SheetColumn | None:
        """A column titled as ids, unless it is all that names the players."""
        titled = [each for each in self.all if each.is_titled(vocabulary.PLAYER_ID) and each.holds != "nothing"]
        has_names = any(
            each.holds == "text" and each.mentions(vocabulary.PLAYER) for each in self.all if each not in titled
        )
        return max(titled, key=lambda each: len(each.title)) if titled and has_names else None

    def _id_roles(self, days: list[str]) -> Roles:
        """Rows with one id in one night are one person, so a column of games' ids must not pass for players' ids."""
        if not self._ids or not self._name_column:
            return {}
        rows = zip(days, map(id_in, self._ids.cells), map(name_key, self._name_column.cells), strict=True)
        named = {row for row in rows if row[1] and row[2]}
        distinct = len({row[:2] for row in named})
        if self._ids.title.casefold() != "id":
            return {self._ids: Column.PLAYER_ID} if 2 * distinct > len(named) else {}
        # A bare "ID" may number the rows, so it must follow a name from night to night.
        follows_names = len({row[1:] for row in named}) < len(named)
        return {self._ids: Column.PLAYER_ID} if follows_names and distinct == len(named) else {}

    def _currency_column(self) -> SheetColumn | None:
        if titled := [each for each in self.texts if each.is_titled(vocabulary.CURRENCY)]:
            return titled[0]
        # Splitwise translates its header, and keeps the order of its columns.
        if len(self.all) > 6 and self.all[0] is self.date and self.all[3] in self.amounts and self.all[4] in self.texts:
            return self.all[4] if all(re.fullmatch("[A-Z]{3}|", cell) for cell in self.all[4].cells) else None
        return None

    def _paired_layout(self) -> Layout | None:
        """The layout, if each night or each player has a column of buy-ins and one of cash-outs."""
        if len(self._pairs) < 2:
            return None
        nights = [label for label in self._pairs if is_date(label) or is_game_number(label)]
        if 2 * len(nights) > len(self._pairs):
            return None if self.date else Layout.BY_NIGHT
        return None if self.named_player else Layout.BY_PLAYER

    def _paired_roles(self, layout: Layout) -> Roles:
        roles = {self.all[place]: role for group in self._pairs.values() for place, role in group.items()}
        if layout == Layout.BY_NIGHT:
            return roles | self._name_roles()
        label = columns_named([each for each in self.all if each not in (*roles, self.date)], vocabulary.NIGHT)
        return roles | dict.fromkeys(label[:1], Column.NIGHT) | ({self.date: Column.DATE} if self.date else {})

    def layout(self) -> Layout:
        if is_spliit(self._header):
            return Layout.SPLIIT
        if paired := self._paired_layout():
            return paired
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
        if layout == Layout.SPLIIT:
            return spliit_columns(
                self._header, [each.place for each in self.all if each.holds == "text" and not any(each.figures)]
            )
        if layout in (Layout.BY_PLAYER, Layout.BY_NIGHT) and len(self._pairs) > 1:
            roles = self._paired_roles(layout)
        elif layout in (Layout.BY_PLAYER, Layout.SPLITWISE):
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
        chosen -= _running_totals_among(self.amounts)
        # BB or KO may be somebody's initials, so such columns go only if more nights balance without them.
        facts = {c for c in chosen if c.is_titled(vocabulary.SCORES, vocabulary.NIGHT_FACTS) and not c.has_negatives}
        if facts and row_sums(chosen - facts, self.size).count(ZERO) > row_sums(chosen, self.size).count(ZERO):
            chosen -= facts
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
        if len(players) < 3:
            return players
        # A total of the others, by whatever name, is filled in on every row.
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
        others = [each for each in others if each is not self._ids]
        dated = [each for each in others if is_date(each.title)]
        nights = [each for each in dated if not month_in(each.title)] or dated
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
        return roles | self._name_roles() | self._id_roles([""] * self.size)

    def _by_row(self, layout: Layout) -> Roles:
        date = self.date if layout == Layout.LONG else None
        days = date.carried_down if date else [""] * self.size
        # Include columns of amounts that have many typos, so that those are reported and not skipped.
        usable = self.amounts + [each for each in self.texts if any(each.figures) and each is not self._name_column]
        usable = [each for each in usable if not _holds_scores(each, days)]
        if not (roles := money_columns.by_words(usable, days)):
            roles, self.by_figures = money_columns.by_figures([c for c in usable if c in self.amounts], days), True
        if layout == Layout.LONG and (night := self._night_column(days, roles)):
            roles[night] = Column.NIGHT
        return roles | self._name_roles() | self._id_roles(days) | ({date: Column.DATE} if date else {})

    def _night_column(self, days: list[str], roles: Roles) -> SheetColumn | None:
        """Find a column that numbers the nights. "Game" may name the variant, so nights must stay balanced."""
        figures, blank = {role: each.figures for each, role in roles.items()}, [None] * self.size
        nets = figures.get(Column.NET) or net_results(
            figures.get(Column.CASH_OUT, blank), figures.get(Column.BUY_IN, blank)
        )
        unassigned = [
            each
            for each in self.all
            if each not in (self._name_column, self.date, self._ids, *roles) and each.holds != "nothing"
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


def _holds_scores(column: SheetColumn, days: list[str]) -> bool:
    """Places, knockouts or points. Points that go below zero are results by another name."""
    if column.has_negatives or column.mentions(vocabulary.BUY_IN, vocabulary.REBUY):
        return False
    is_money = column.mentions(vocabulary.CASH_OUT, vocabulary.WON, vocabulary.LOST, vocabulary.OWES)
    is_place = holds_places(column, days) and not (is_money and "final" not in column.title.casefold())
    return is_place or (column.mentions(vocabulary.SCORES) and not is_money)


def _running_totals_among(columns: list[SheetColumn]) -> set[SheetColumn]:
    """The columns such as "Ana total", beside a column called Ana."""
    titles = {vocabulary.tokens(each.title) for each in columns} - {()}
    return {
        each
        for each in columns
        if (words := vocabulary.tokens(each.title))
        for cut in range(1, len(words))
        for name, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut]))
        if name in titles
        if any(kind.are(" ".join(rest)) for kind in (vocabulary.TOTAL, vocabulary.RUNNING, vocabulary.BALANCE))
    }


def _numbered(column: SheetColumn) -> bool:
    return any(map(str.isdigit, column.title))


def _derived(column: SheetColumn) -> bool:
    return column.mentions(vocabulary.DERIVED) and not _numbered(column)
