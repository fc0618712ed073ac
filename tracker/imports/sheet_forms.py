"""The forms in which a host corrects how a sheet is read."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from games.formats.spreadsheets import MAX_ROWS
from tracker.imports.readers.choices import (
    COLUMNS,
    DATE_ORDERS,
    DECIMAL_MARKS,
    ENCODINGS,
    KINDS,
    LAYOUTS,
    Column,
    Kind,
    Layout,
)
from tracker.imports.readers.parts import Item, ParsedSheet, column_letters
from tracker.web.forms import Form

DATE_RANGE = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2200, 12, 31))]


def _choice(label: str, choices: Mapping[Any, str], blank: str | None = None, **kwargs: Any) -> forms.TypedChoiceField:
    options = [(str(value), text) for value, text in choices.items()]
    if blank is not None:
        options.insert(0, ("", blank))
    return forms.TypedChoiceField(label=label, choices=options, required=blank is None, empty_value=None, **kwargs)


def _running_totals(label: str, blank: str | None = None, **kwargs: Any) -> forms.TypedChoiceField:
    choices = {False: "Each night’s own result", True: "Running totals: each is the total so far"}
    return _choice(label, choices, blank, coerce="True".__eq__, **kwargs)


def _date(label: str, **kwargs: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, validators=DATE_RANGE, **kwargs)


class AnswerForm(Form):
    """The one question that a sheet is waiting for, if it has one."""

    def __init__(self, data: QueryDict | None, part: ParsedSheet, number: int) -> None:
        super().__init__(data, auto_id=f"sheet{number}_%s")
        options = forms.RadioSelect({"class": "options"})
        if part.asks == "date_order":
            orders = {order: DATE_ORDERS[order] for order in ("dmy", "mdy")}
            self.fields["date_order"] = _choice("Which comes first?", orders, widget=options)
        elif part.asks == "decimal_mark":
            self.fields["decimal_mark"] = _choice("Which is the decimal mark?", DECIMAL_MARKS, widget=options)
        elif part.asks == "date":
            self.fields["date"] = _date("Date")
        elif part.asks == "any_currency":
            self.fields["any_currency"] = forms.BooleanField(label="Take the amounts as they are, with no conversion")
        elif part.looks_like_totals and not part.problem:
            self.fields["running_totals"] = _running_totals("What are the amounts?", widget=options)

    def changes(self) -> dict[str, Any]:
        return dict(self.cleaned_data)


class SheetForm(Form):
    def __init__(self, data: QueryDict | None, part: ParsedSheet) -> None:
        super().__init__(data)
        self.part, said = part, part.choices
        self.rows = (
            part.items if part.layout in (Layout.SPLITWISE, Layout.SPLIIT, Layout.BY_PLAYER, Layout.BY_NIGHT) else []
        )
        if part.shape:
            self.fields["layout"] = _choice("Layout", LAYOUTS, coerce=Layout, initial=part.layout)
            self.fields["header_line"] = forms.IntegerField(
                label="The header is on line",
                help_text="0 if it has none. After a change to this or the layout, the columns are guessed again.",
                min_value=0,
                max_value=MAX_ROWS,
                initial=part.shape.header_line,
            )
        if part.layout:
            order = f"From the file: {DATE_ORDERS[part.date_order].lower()}" if part.date_order else "From the file"
            order = "Not known" if part.asks == "date_order" else "From the file" if said.date_order else order
            self.fields["date_order"] = _choice("Dates", DATE_ORDERS, order, initial=said.date_order)
            self.fields["decimal_mark"] = _choice(
                "Decimal mark", DECIMAL_MARKS, "From the file", initial=said.decimal_mark
            )
            hint = "For a sheet with no dates in it. If its dates have no year, give the earliest."
            self.fields["date"] = _date("Date", required=False, initial=said.date, help_text=hint)
        if part.layout in (Layout.LONG, Layout.BY_PLAYER, Layout.BY_NIGHT):
            found = (
                "From the file: running totals" if part.running_totals and not said.running_totals else "From the file"
            )
            self.fields["running_totals"] = _running_totals("The amounts are", found, initial=said.running_totals)
        if part.encoding:
            found = (
                "From the file" if said.encoding else f"From the file: {ENCODINGS.get(part.encoding, part.encoding)}"
            )
            self.fields["encoding"] = _choice("Encoding", ENCODINGS, found, initial=said.encoding)
        ticks = {"cents": "The amounts are in cents"} if part.shape else {}
        if said.any_currency or part.asks == "any_currency":
            ticks["any_currency"] = f"Take {part.currency} as the club’s currency, with no conversion"
        for name, label in ticks.items():
            self.fields[name] = forms.BooleanField(label=label, required=False, initial=getattr(said, name))
        self.fields["skip"] = forms.BooleanField(
            label="Leave this sheet out", required=False, initial=bool(part.skipped)
        )
        self._settings = list(self.fields)

        for place, role in enumerate(part.columns if part.shape else ()):
            title = part.shape.header[place][:40] if part.shape else ""
            label = f"{column_letters(place)}: {title}" if title else f"Column {column_letters(place)}"
            self.fields[f"column_{place}"] = _choice(label, COLUMNS, coerce=Column, initial=role)
        for item in self.rows:
            label = f"What {item.where} is"
            self.fields[f"kind_{item.place}"] = _choice(label, KINDS, coerce=Kind, initial=item.kind)
            self.fields[f"kind_{item.place}"].required = False

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in self._settings]

    def columns(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("column_")]

    def kinds(self) -> list[tuple[Item, forms.BoundField]]:
        return [(item, self[f"kind_{item.place}"]) for item in self.rows]

    def changes(self) -> dict[str, Any]:
        """Only what the host changed, so that the rest is still guessed."""
        data, changed = self.cleaned_data, set(self.changed_data)
        changes = {name: data[name] for name in self._settings if name in changed}
        if any(name.startswith("column_") for name in changed) and "header_line" not in changed:
            changes["columns"] = [data[field.name] for field in self.columns()]
            changes["layout"] = data["layout"]
        kinds = {item.place: data[field.name] for item, field in self.kinds() if field.name in changed}
        if (kinds := {place: kind for place, kind in kinds.items() if kind}) and "layout" not in changed:
            changes["kinds"] = {**self.part.choices.kinds, **kinds}
        return changes
