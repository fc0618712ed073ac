"""The forms of the count."""

from typing import Any

from django import forms
from django.http import QueryDict

from tracker.ledger.models import Sharing
from tracker.money.amounts import Unit
from tracker.nights.counting import Count
from tracker.nights.services.play import count_field
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.web.forms import AmountField, Form


def ways_to_count(sheet: NightSheet) -> dict[str, str]:
    night = sheet.night
    ways = {"chips": night.rate_chips and "In chips", "money": "In money", "colours": night.chip_set and "By colour"}
    return {way: str(label) for way, label in ways.items() if label}


class CountForm(Form):
    def __init__(self, data: QueryDict | None, sheet: NightSheet, way: str = "") -> None:
        super().__init__(data)
        self.sheet, self.ways, night = sheet, ways_to_count(sheet), sheet.night
        saved = {row.seat.pk: Count.of(row.last_count) for row in sheet.played if row.last_count}
        last = ["colours" if count.colours else "money" if count.in_money else "" for count in saved.values()]
        self.way = next(each for each in (way, *last, *self.ways) if each in self.ways)
        self.in_money = self.way == "money" and bool(night.rate_chips)
        self.cells: dict[int, list[str]] = {}
        for row in sheet.played:
            old, name = saved.get(row.seat.pk), count_field(row.seat.pk)
            if self.way == "colours":
                had = {colour: n for colour, _, n in old.colours} if old else {}
                for place, (colour, _) in enumerate(night.chip_set):
                    self._add(row, f"{name}_{place}" if place else name, Unit(None), colour, had.get(colour))
            else:
                shown = old.number if old and old.in_money == self.in_money else None
                self._add(row, name, night.unit if self.in_money else night.chip_unit, row.player.name, shown)

    def _add(self, row: SeatRow, name: str, unit: Unit, label: str, initial: int | None) -> None:
        # The hidden initial tells what the scorer typed from what the page was merely showing.
        self.fields[name] = AmountField(unit, label=label, required=False, initial=initial, show_hidden_initial=True)
        self.cells.setdefault(row.seat.pk, []).append(name)

    def rows(self) -> list[tuple[SeatRow, list[forms.BoundField]]]:
        return [(row, [self[name] for name in self.cells[row.seat.pk]]) for row in self.sheet.played]

    def counts(self) -> dict[int, Count]:
        """Those that were typed. A blank row is not counted, though a blank colour beside others is none."""
        typed = {}
        for seat_id, names in self.cells.items():
            numbers = {str(self.fields[name].label): self.cleaned_data[name] for name in names}
            given = {label: number for label, number in numbers.items() if number is not None}
            if given and any(name in self.changed_data for name in names):
                if self.way == "colours":
                    typed[seat_id] = Count.by_colour(self.sheet.night, given, names[0])
                else:
                    typed[seat_id] = Count(given.popitem()[1], self.in_money)
        return typed


class CloseForm(Form):
    seen_gap = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, sheet: NightSheet) -> None:
        settled = [row.player.pk for row in sheet.played if row.settled]
        super().__init__(data, initial={"seen_gap": sheet.gap, "leave_out": settled})
        self.seats = {str(row.seat.pk): row.seat for row in sheet.played}
        if sheet.gap:
            verb = "Give it to" if sheet.gap < 0 else "Take it from"
            shared = [(way, f"Share it {label}") for way, label in Sharing.choices]
            to_one = [(str(row.seat.pk), f"{verb} {row.player}") for row in sheet.played]
            self.fields["gap_to"] = forms.ChoiceField(
                label="Or decide who bears the gap", choices=[("", "Choose…"), *shared, *to_one]
            )
            players = {str(row.player.pk): row.player for row in sheet.played}
            self.fields["leave_out"] = forms.TypedMultipleChoiceField(
                label="Leave out those who have settled",
                choices=[(pk, player.name) for pk, player in players.items()],
                coerce=players.__getitem__,
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "pills"}),
            )
        if sheet.box_can_pay or (data and "pay_from_box" in data):
            due = ", ".join(f"{row.player} {sheet.night.unit.show(owed)}" for row, owed in sheet.due_from_box)
            self.fields["pay_from_box"] = forms.BooleanField(
                label="Pay the cash players from the box now",
                help_text=f"{due}{', before the gap' if sheet.gap else ''}.",
                required=False,
                initial=not sheet.was_closed,  # after a first closing, the plan may have paid them already
            )

    def choices(self) -> dict[str, Any]:
        to = self.cleaned_data.get("gap_to", "")
        return self.cleaned_data | {"gap_to": self.seats.get(to), "share_gap": to if to in Sharing.values else None}
