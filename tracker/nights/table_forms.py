"""The forms of an open table."""

from django import forms
from django.http import QueryDict

from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.web.forms import AmountField, Form, NameField


class GuestForm(Form):
    name = NameField(label="Add a player or a guest")
    name.widget.attrs["list"] = "players"


class BuyInForm(Form):
    def __init__(self, data: QueryDict | None, night: Night, row: SeatRow) -> None:
        super().__init__(data, auto_id=f"seat{row.seat.pk}_%s")
        self.fields["amount"] = AmountField(night.unit, label="Buy in for another amount")


class CashOutForm(Form):
    def __init__(self, data: QueryDict | None, night: Night, row: SeatRow) -> None:
        super().__init__(data, auto_id=f"seat{row.seat.pk}_%s")
        self.fields["count"] = AmountField(night.chip_unit, label=f"Cash out{', in chips' if night.rate_chips else ''}")
        self.fields["from_box"] = forms.BooleanField(
            label="Paid from the box now", required=False, initial=row.seat.pays_cash
        )


class SeatForm(Form):
    pays_cash = forms.NullBooleanField(required=False)
    position = forms.IntegerField(required=False, min_value=0)


class SettleForm(Form):
    seen_due = forms.IntegerField()

    def __init__(self, data: QueryDict | None, sheet: NightSheet) -> None:
        super().__init__(data)
        seats = {str(row.seat.pk): row.seat for row in sheet.played}
        self.fields["other"] = forms.TypedChoiceField(
            choices=[(pk, pk) for pk in seats], coerce=seats.__getitem__, empty_value=None, required=False
        )
