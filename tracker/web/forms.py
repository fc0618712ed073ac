"""Form parts that every app uses."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from tracker.clubs.models import Player
from tracker.clubs.names import MAX_NAME
from tracker.money.amounts import AmountError, Unit


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Form(forms.Form):
    def named_errors(self) -> list[tuple[str, str]]:
        """For forms laid out as a grid, where no message fits beside its field: (input id, labelled message)."""
        return [(field.auto_id, f"{field.label}: {error}") for field in self for error in field.errors]


class AmountField(forms.Field):
    """Cleans to minor units, or to None if it is left blank."""

    def __init__(self, unit: Unit, **kwargs: Any) -> None:
        pad = "decimal" if unit.digits else "numeric"
        super().__init__(widget=forms.TextInput({"inputmode": pad, "autocomplete": "off", "class": "amount"}), **kwargs)
        self.unit = unit

    def to_python(self, value: str | None) -> int | None:
        try:
            return self.unit.parse(value) if value and value.strip() else None
        except AmountError as error:
            raise forms.ValidationError(str(error)) from None

    def prepare_value(self, value: int | str | None) -> str | None:
        return self.unit.typed(value) if isinstance(value, int) else value


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocapitalize": "words", "autocomplete": "off"})
        super().__init__(max_length=MAX_NAME, widget=widget, **kwargs)


class DateField(forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **kwargs)


class PlayerField(forms.TypedChoiceField):
    """Chooses from players that are already loaded."""

    def __init__(self, players: Iterable[Player], blank: str = "Choose…", **kwargs: Any) -> None:
        by_id = {str(player.pk): player for player in players}
        choices = [("", blank), *((pk, player.name) for pk, player in by_id.items())]
        super().__init__(choices=choices, coerce=by_id.__getitem__, empty_value=None, **kwargs)
