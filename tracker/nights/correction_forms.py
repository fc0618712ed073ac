"""The forms that correct a night. Each gives the `changes` that `services.corrections` applies."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tracker.clubs.validation import MAX_NOTE
from tracker.ledger.details import SETTLEMENTS, WITHDRAWALS, EntryDetails, Way
from tracker.ledger.models import Entry, Kind, Sharing
from tracker.nights.changes import Add, AnyChange, Change
from tracker.nights.counting import Count
from tracker.nights.gaps import GapChoice
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.web.forms import AmountField, Form, PlayerField

# What can be added to a night afterwards.
ADDABLE = {
    Kind.BUY_IN: "A buy-in",
    Kind.CASH_OUT: "A cash-out",
    Kind.CHIPS_BOUGHT: "Chips bought from a player",
    Kind.CHIPS_OFF: "Chips taken off the table",
    Kind.HANDED_OVER: "A payment at the table",
    Kind.LOAN: "A loan",
    Kind.SIDE_BET: "A side bet",
}
# By kind: the labels of its player and of its other player.
_PLAYER_LABELS = {
    Kind.BUY_IN: ("Who bought in", "Paid to"),
    Kind.CHIPS_BOUGHT: ("Who bought the chips", "From"),
    Kind.CASH_OUT: ("Who cashed out", ""),
    Kind.CHIPS_OFF: ("Who took chips off", ""),
    Kind.BOX_PAYOUT: ("Who was paid", "Paid by"),
    Kind.BOX_PAY_IN: ("Who paid", "Paid to"),
    Kind.HANDED_OVER: ("Who paid", "Paid to"),
    Kind.LOAN: ("Who lent it", "To"),
    Kind.SIDE_BET: ("Who lost the bet", "To"),
}
_WAYS: dict[Kind, dict[Way, str]] = {
    Kind.BUY_IN: {Way.TAB: "On the tab", Way.CASH: "Cash, into the box", Way.PAID: "Paid to a player"},
    Kind.CHIPS_BOUGHT: {Way.TAB: "On the tab", Way.PAID: "Paid there and then"},
    **{kind: {Way.TAB: "On the tab", Way.CASH: "Cash, from the box"} for kind in WITHDRAWALS},
    **{kind: {Way.CASH: "Through the box", Way.PAID: "Between two players"} for kind in SETTLEMENTS},
}
_TIME_FORMAT = "%Y-%m-%dT%H:%M"


def _count_field(sheet: NightSheet, count: Count | None, **options: Any) -> AmountField:
    """In the unit in which the stack was counted."""
    in_money = bool(count and count.in_money)
    return AmountField(sheet.night.unit if in_money else sheet.night.chip_unit, **options)


class EntryForm(Form):
    """Changes an entry, or with no `entry` adds one of this kind."""

    seen_note = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, sheet: NightSheet, kind: Kind, entry: Entry | None = None) -> None:
        self.entry, self.kind = entry, kind
        self._count = Count.of(entry) if entry and kind == Kind.CASH_OUT else None
        initial: dict[str, Any] = {"way": next(iter(_WAYS.get(kind, ())), None)}
        if entry:
            initial = self._initial(sheet, entry)
        if kind == Kind.BUY_IN:
            initial.setdefault("amount", sheet.night.buy_in)
        if kind == Kind.HANDED_OVER:
            initial["way"] = Way.PAID
        super().__init__(data, initial=initial)

        unit, (player_label, other_label) = sheet.night.unit, _PLAYER_LABELS[kind]
        named = [sheet.roster[pk] for pk in (initial.get("player"), initial.get("other")) if pk]
        players = [*(row.player for row in sheet.rows), *named, *sheet.roster.current]
        self.fields["player"] = PlayerField(players, label=player_label)
        if kind == Kind.CASH_OUT:
            in_chips = sheet.night.rate_chips and not (self._count and self._count.in_money)
            self.fields["count"] = _count_field(sheet, self._count, label="Chips" if in_chips else "Amount")
        else:
            self.fields["amount"] = AmountField(unit)
        if kind in _WAYS:
            self.fields["way"] = forms.TypedChoiceField(
                label="How it was paid",
                choices=_WAYS[kind].items(),
                coerce=Way,
                widget=forms.RadioSelect({"class": "pills"}),
            )
        if other_label:
            self.fields["other"] = PlayerField(players, label=other_label, required=False)
        if entry and entry.cash and kind in WITHDRAWALS:
            self.fields["handed"] = AmountField(
                unit,
                label=f"What was {named[0]} handed?",
                required=False,
                help_text=f"The book says {unit.show(entry.cash)}, from the box.",
            )
        self.fields["at"] = forms.DateTimeField(
            label="When",
            required=False,
            widget=forms.DateTimeInput({"type": "datetime-local"}, _TIME_FORMAT),
            help_text="" if entry else "Leave it blank if you are not sure.",
        )
        self.fields["note"] = forms.CharField(
            max_length=MAX_NOTE, required=False, help_text="The club’s members see it, and shared links do not."
        )
        # A time that is left alone is not read, since one in the hour when clocks go back could not be.
        self._keeps_time = data is not None and data.get("at") == initial.get("at")
        if self._keeps_time:
            self.fields["at"] = forms.CharField(label="When", required=False, widget=self.fields["at"].widget)

    def _initial(self, sheet: NightSheet, entry: Entry) -> dict[str, Any]:
        details = EntryDetails.of(entry)
        return {
            "player": sheet.roster[details.player_id].pk,
            "other": details.other_id and sheet.roster[details.other_id].pk,
            "amount": details.amount,
            "count": self._count and self._count.number,
            "way": details.way,
            "at": f"{timezone.localtime(details.at):{_TIME_FORMAT}}" if details.at else "",
            "note": entry.latest_note,
            "seen_note": entry.latest_note,
        }

    @property
    def other_depends_on_way(self) -> bool:
        return self.kind == Kind.BUY_IN or self.kind in SETTLEMENTS

    def changes(self) -> list[AnyChange]:
        data = self.cleaned_data
        names = ("amount", "other", "way", "handed", "note", "player")
        fields: dict[str, Any] = {name: data.get(name) for name in names}
        fields["at"] = None if self._keeps_time else data["at"]
        if "count" in data:
            fields["count"] = Count(data["count"], bool(self._count and self._count.in_money))
        if self.other_depends_on_way and data["way"] != Way.PAID:
            fields["other"] = None
        if self.entry:
            return [Change(self.entry, seen_note=data["seen_note"], **fields)]
        return [Add(self.kind, **fields)]


class TotalsForm(Form):
    """The commonest corrections of a closed night, for every player at once: a cash-out, and a forgotten buy-in."""

    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, sheet: NightSheet) -> None:
        super().__init__(data, initial={"revision": sheet.revision})
        self.sheet, unit = sheet, sheet.night.unit
        for row in sheet.played:
            if cash_out := row.last_count:
                count = Count.of(cash_out)
                label = "Chips at the end" if sheet.night.rate_chips and not count.in_money else "Cashed out"
                self.fields[f"count_{row.seat.pk}"] = _count_field(sheet, count, label=label, initial=count.number)
            self.fields[f"forgotten_{row.seat.pk}"] = AmountField(unit, label="A forgotten buy-in", required=False)
            if cash_out and cash_out.cash:
                self.fields[f"handed_{row.seat.pk}"] = AmountField(
                    unit,
                    label=f"What was {row.player} handed?",
                    required=False,
                    help_text=f"The book says {unit.show(cash_out.cash)}, from the box.",
                )

    def rows(self) -> list[tuple[SeatRow, list[forms.BoundField]]]:
        return [(row, [field for field in self if field.name.endswith(f"_{row.seat.pk}")]) for row in self.sheet.played]

    def clean(self) -> None:
        for row in self.sheet.played:
            handed = f"handed_{row.seat.pk}"
            if f"count_{row.seat.pk}" in self.changed_data and self.cleaned_data.get(handed, 0) is None:
                self.add_error(handed, "The cash-out has changed. Type the cash that really left the box.")

    def changes(self) -> list[AnyChange]:
        changes: list[AnyChange] = []
        for row in self.sheet.played:
            count, forgotten, handed = (
                self.cleaned_data.get(f"{name}_{row.seat.pk}") for name in ("count", "forgotten", "handed")
            )
            if forgotten:
                changes.append(Add(Kind.BUY_IN, row.player, amount=forgotten))
            if row.last_count and count is not None:
                in_money = Count.of(row.last_count).in_money
                changes.append(Change(row.last_count, count=Count(count, in_money), handed=handed))
        return changes


class GapForm(Form):
    """Who bears the gap that a correction leaves."""

    def __init__(self, data: QueryDict | None, sheet: NightSheet) -> None:
        super().__init__(data)
        self._seats = {str(row.seat.pk): row.seat for row in sheet.played}
        shared = [(way, f"Share it {label}") for way, label in Sharing.choices]
        to_one = [(str(row.seat.pk), f"{row.player} alone") for row in sheet.played]
        self.fields["gap_to"] = forms.ChoiceField(
            label="Who bears the gap?", choices=[("", "Choose…"), *shared, *to_one], required=False
        )
        self._sheet = sheet

    def choice(self, gap: int) -> GapChoice | None:
        chosen = self.cleaned_data["gap_to"] if self.is_valid() else ""
        if chosen in Sharing.values:
            return GapChoice(sharing=Sharing(chosen), step=self._step(gap))
        return GapChoice(self._seats[chosen]) if chosen else None

    def _step(self, gap: int) -> int:
        """Whole-dollar or whole-chip results stay so, where the gap allows."""
        night = self._sheet.night
        amounts = [gap, *(row.result for row in self._sheet.played)]
        steps = (10**night.unit.digits, int(night.worth(night.smallest_chip)) or 1, 1)
        return next(step for step in steps if not any(amount % step for amount in amounts))
