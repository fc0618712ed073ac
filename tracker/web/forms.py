"""Form parts that every app uses."""

import json
from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.core.exceptions import BadRequest
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player
from tracker.clubs.names import MAX_NAME
from tracker.clubs.validation import checked_name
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


class NamesField(forms.CharField):
    """Several names in one box. It cleans to a list."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocapitalize": "words", "autocomplete": "off"})
        super().__init__(max_length=2000, widget=widget, help_text="Names, with commas between them.", **kwargs)

    def clean(self, value: Any) -> list[str]:
        try:
            names = [checked_name(name) for name in super().clean(value).split(",") if name.strip()]
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if self.required and not names:
            raise forms.ValidationError("Type a name.")
        return names


class DateField(forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **kwargs)


class PlayerField(forms.TypedChoiceField):
    """Chooses from players that are already loaded."""

    def __init__(self, players: Iterable[Player], blank: str = "Choose…", **kwargs: Any) -> None:
        by_id = {str(player.pk): player for player in players}
        choices = [("", blank), *((pk, player.name) for pk, player in by_id.items())]
        super().__init__(choices=choices, coerce=by_id.__getitem__, empty_value=None, **kwargs)


class EditForm(Form):
    """A form that edits something stored. It carries the values that it showed, so a stale page overwrites nothing.

    If someone else has changed a field since, their value stays where this user left the field alone. Where both have
    changed it, the form comes back with an error, and saving again replaces it.
    """

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return json.dumps(self._stored_texts(), ensure_ascii=False)
        return super().get_initial_for_field(field, field_name)

    def _stored_texts(self) -> dict[str, str]:
        """Each stored value as a browser would send it back."""
        names = [name for name in self.fields if name != "shown"]
        return {name: _as_sent(self.fields[name].prepare_value(self[name].initial)) for name in names}

    def full_clean(self) -> None:
        conflicts = self._keep_others_changes() if self.is_bound and self.data.get("shown") else []
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop("shown", None)
        for name in conflicts:
            self.add_error(name, "Someone else has changed this since you looked. Save again to replace their change.")

    def _keep_others_changes(self) -> list[str]:
        """Returns the names of the fields that both have changed."""
        try:
            shown = dict(json.loads(self.data["shown"]))
        except (ValueError, TypeError, RecursionError):
            raise BadRequest("The form does not say what it showed.") from None
        data, conflicts = cast(QueryDict, self.data).copy(), []
        for name, stored in self._stored_texts().items():
            sent = _as_sent(self[name].data)
            if sent == shown.get(name):
                data[name] = stored
            elif stored not in (shown.get(name, stored), sent):
                conflicts.append(name)
        data["shown"] = self["shown"].initial
        self.data = data
        return conflicts


def _as_sent(value: object) -> str:
    if value is None or value is False:
        return ""
    return "on" if value is True else str(value).replace("\r\n", "\n")
