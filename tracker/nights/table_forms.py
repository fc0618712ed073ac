"""The forms of an open table that the server reads. The rest of the cash table's are in tap_serializers.py."""

from typing import Any

from django import forms
from django.http import QueryDict

from tracker.ledger.models import Sharing
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.web.forms import AmountField, Form, NameField


class GuestForm(Form):
    name = NameField(label="Add a player or a guest")
    name.widget.attrs["list"] = "players"


class SeatForm(Form):
    pays_cash = forms.NullBooleanField(required=False)
    position = forms.IntegerField(required=False, min_value=0)


class TypedBuyInForm(Form):
    """`usual` is the amount that was on the seat's button, since the stakes may have changed."""

    def __init__(self, data: QueryDict, night: Night) -> None:
        super().__init__(data)
        self.fields["amount"] = AmountField(night.unit, required="amount" in data)
        self.fields["usual"] = AmountField(night.unit, required=False)

    def amount(self) -> int | None:
        amount: int | None = self.cleaned_data["amount" if "amount" in self.data else "usual"]
        return amount


class TypedCashOutForm(Form):
    from_box = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, night: Night) -> None:
        super().__init__(data)
        self.fields["count"] = AmountField(night.chip_unit)


_STEP_LABELS = {"unit": "In steps of {}", "chip": "In whole chips of {}", "exact": "Exactly"}
_STALE = {"invalid_choice": "The count has changed since you looked. Check it, and close again."}


class CloseForm(Form):
    seen_gap = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, sheet: NightSheet) -> None:
        settled = [row.player.pk for row in sheet.played if row.settled]
        super().__init__(data, initial={"seen_gap": sheet.gap, "leave_out": settled})
        self.seats = {str(row.seat.pk): row.seat for row in sheet.played}
        # A form that showed another gap is refused by the service, whatever it chose.
        if sheet.gap and (data is None or data.get("seen_gap") == str(sheet.gap)):
            self._ask_about_the_gap(sheet)
        if sheet.box_can_pay or (data and "pay_from_box" in data):
            due = ", ".join(f"{row.player} {sheet.night.unit.show(owed)}" for row, owed in sheet.due_from_box)
            self.fields["pay_from_box"] = forms.BooleanField(
                label="Pay the cash players from the box now",
                help_text=f"{due}, before the gap." if sheet.gap else f"{due}.",
                required=False,
                initial=not sheet.was_closed,  # after a first closing, the plan may have paid them already
            )

    def _ask_about_the_gap(self, sheet: NightSheet) -> None:
        shared = [(way, f"Share it {label}") for way, label in Sharing.choices]
        to_one = [
            (str(row.seat.pk), f"Give it to {row.player}" if sheet.gap < 0 else f"Take it from {row.player}")
            for row in sheet.played
        ]
        self.fields["gap_to"] = forms.ChoiceField(
            label="Or decide who bears the gap",
            choices=[("", "Choose…"), *shared, *to_one],
            error_messages=_STALE | {"required": f"The count is {sheet.gap_words}. Decide who bears the gap."},
        )
        if len(steps := sheet.gap_steps) > 1:
            show = sheet.night.unit.show
            self.fields["step"] = forms.TypedChoiceField(
                label="If it is shared",
                choices=[(step, _STEP_LABELS[name].format(show(step, brief=True))) for step, name in steps],
                coerce=int,
                empty_value=None,
                required=False,
                error_messages=_STALE,
            )
        players = {str(row.player.pk): row.player for row in sheet.played}
        self.fields["leave_out"] = forms.TypedMultipleChoiceField(
            label="Leave out of the sharing",
            choices=[(pk, player.name) for pk, player in players.items()],
            coerce=players.__getitem__,
            required=False,
            error_messages=_STALE,
            widget=forms.CheckboxSelectMultiple({"class": "pills"}),
        )

    def choices(self) -> dict[str, Any]:
        to = self.cleaned_data.get("gap_to", "")
        return self.cleaned_data | {
            "gap_to": self.seats.get(to),
            "share_gap": to if to in Sharing.values else None,
            "step": self.cleaned_data.get("step") or 1,
        }
