import re
from dataclasses import fields
from decimal import Decimal
from typing import Any

from babel import numbers
from django import forms
from django.http import QueryDict

from games.formats.spreadsheets import MAX_BYTES, MAX_ROWS
from tracker.bankroll.models import MOST_MINUTES, Entry, Type
from tracker.bankroll.owner import Owner
from tracker.bankroll.services import AMOUNTS, Details
from tracker.clubs import locales
from tracker.clubs.validation import MAX_NOTE
from tracker.money.amounts import tidy_number
from tracker.web.forms import AmountField, EditForm, Form, NameField


class HoursField(forms.Field):
    """Cleans to minutes, or to None if it is left blank."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "class": "amount"})

    def to_python(self, value: str | None) -> int | None:
        if not (text := tidy_number((value or "")[:20])):
            return None
        if clock := re.fullmatch(r"([0-9]+):([0-5][0-9])", text):
            minutes = int(clock[1]) * 60 + int(clock[2])
        elif re.fullmatch(r"[0-9]*[.,]?[0-9]+", text):
            minutes = round(Decimal(text.replace(",", ".")) * 60)
        else:
            raise forms.ValidationError("Type the hours as a number, such as 4.5 or 4:30.")
        if not 1 <= minutes <= MOST_MINUTES:
            raise forms.ValidationError(f"A game lasts from 1 minute to {MOST_MINUTES // 60} hours. Or leave it blank.")
        return minutes

    def prepare_value(self, value: int | str | None) -> str | None:
        return f"{value // 60}:{value % 60:02}".removesuffix(":00") if isinstance(value, int) else value


class InCurrency(Form):
    """The amounts are read in the currency that this same form chooses."""

    def __init__(self, data: QueryDict | None, owner: Owner, currency: str, initial: dict[str, Any]) -> None:
        currency = currency if numbers.is_currency(currency) else owner.usual_currency
        super().__init__(data, initial=initial | {"currency": currency})
        choices = dict(locales.currencies())
        choices.setdefault(currency, currency)  # an import may have brought one that is no longer in use
        self.fields["currency"] = forms.ChoiceField(choices=choices.items())
        sent = (data or QueryDict()).get("currency", "")
        self.unit = owner.unit(sent if sent in choices else currency)


class EntryForm(InCurrency, EditForm):
    date = forms.DateField(input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, data: QueryDict | None, owner: Owner, entry: Entry) -> None:
        """`entry` is unsaved, with only a type, a date and a currency, for a new one."""
        names = [field.name for field in fields(Details)] if entry.pk else ["date"]
        initial = {name: getattr(entry, name) for name in names}
        if entry.pk:
            initial |= {name: owner.unit(entry.currency).rescale(initial[name], entry.digits) for name in AMOUNTS}
        super().__init__(data, owner, entry.currency, initial)
        self.entry = entry
        if entry.type == Type.GAME:
            self.fields |= {
                "place": NameField(label="Where", required=False),
                "buy_in": AmountField(self.unit, label="First buy-in"),
                "rebuys": AmountField(self.unit, label="Rebuys, in all", required=False),
                "cash_out": AmountField(self.unit, label="Cash-out"),
                "costs": AmountField(self.unit, label="Tips and costs", required=False),
                "minutes": HoursField(label="Hours", required=False, help_text="Such as 4.5. Blank if not known."),
            }
        else:
            self.fields["amount"] = AmountField(self.unit)
        self.fields["note"] = forms.CharField(required=False, max_length=MAX_NOTE)

    def details(self) -> Details:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return Details(self.entry.type, **given, same_as_night=self.entry.same_as_night)


class LimitForm(InCurrency):
    def __init__(self, data: QueryDict | None, owner: Owner, currency: str) -> None:
        super().__init__(data, owner, currency, {"amount": owner.limits.get(currency or owner.usual_currency)})
        self.fields["amount"] = AmountField(
            self.unit, label="The most to lose in a month", required=False, help_text="Blank for no limit."
        )


class UploadForm(Form):
    file = forms.FileField(
        label="The export",
        allow_empty_file=True,  # the reader has the better message
        help_text=f"CSV or Excel, up to {MAX_BYTES // 2**20} MB and {MAX_ROWS:,} games.",
    )
