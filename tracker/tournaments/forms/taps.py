"""The fields that a tap on the tournament's page can carry. tournament.js sends them."""

from typing import Any

from django import forms
from django.http import QueryDict

from tracker.clubs.validation import MAX_NOTE
from tracker.ledger.details import Way
from tracker.money.amounts import Unit
from tracker.nights.services.seating import MAX_SEATS
from tracker.web.forms import AmountField, Form, NameField

_MAX_ID = 2**62


class ReferencesField(forms.JSONField):
    """One reference or a list of them, as JSON. Each is an id, or the name of a player whose seat has no id yet."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> list[int | str]:
        parsed = super().clean(value)
        references = parsed if isinstance(parsed, list) else [] if parsed is None else [parsed]
        if len(references) > MAX_SEATS or not all(type(each) in (int, str) for each in references):
            raise forms.ValidationError("That tap could not be read. Reload the page.")
        return references


def _id_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=_MAX_ID)


class TapForm(Form):
    do = forms.CharField(max_length=20)
    seat = ReferencesField()
    name = NameField(required=False)
    by = ReferencesField()
    way = forms.ChoiceField(choices=[(way.value, way.value) for way in Way], required=False)
    paid_to = ReferencesField()
    late = forms.BooleanField(required=False)
    is_new = forms.BooleanField(required=False)
    other = ReferencesField()
    note = forms.CharField(required=False, max_length=MAX_NOTE)
    moves = ReferencesField()
    seen = _id_field()
    revision = _id_field()
    entry = _id_field()
    pay_from_box = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, unit: Unit) -> None:
        super().__init__(data)
        self.fields["amount"] = AmountField(unit, required=False)
