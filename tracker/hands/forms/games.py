"""Forms that are drawn from a game's description: the dealer's options, and the editor of a club's own game."""

import json
from typing import Any

from django import forms
from django.http import QueryDict

from games import Choice, Game, HandError, choices
from games.variants.changes import HALVES
from games.variants.checks import MAX_NAME, MAX_NOTE
from games.variants.guide import part_words
from tracker.hands.forms.entry import read_game
from tracker.money.amounts import Unit
from tracker.web.forms import AmountField, Form

_FITS_A_SELECT = 30  # characters, on a phone. Longer choices are radio buttons, which can be read whole.
_ALWAYS_IN_VIEW = (
    "name",
    "note",
    "deal",
    "hole",
    "targets",
    "halves",
    "use",
    "wilds",
    "jokers",
    "low_half",
    "declaring",
)


class OptionsForm(Form):
    """It carries the game that it showed, and changes only what was changed from that. `game` is the result."""

    shown_game = forms.CharField(widget=forms.HiddenInput)
    is_own = False

    def __init__(self, data: QueryDict | None, unit: Unit, game: Game | None = None) -> None:
        super().__init__(data)
        self.shown = self.game = game or read_game(data.get("shown_game") if data else None)
        self.initial = {"shown_game": json.dumps(self.shown.as_json())}
        self.choices = choices(self.shown, own=self.is_own)
        for choice in self.choices:
            self.fields |= _fields(choice, unit)

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name.partition("-")[0] in _ALWAYS_IN_VIEW]

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name.partition("-")[0] not in _ALWAYS_IN_VIEW]

    def _answer(self, choice: Choice) -> Any:
        data = self.cleaned_data
        if choice.kind in ("targets", "halves"):
            return [value for place in (0, 1) if (value := data[f"{choice.key}-{place}"])]
        if choice.kind == "many" and set(data[choice.key]) == set(choice.value):
            return choice.value
        return data[choice.key]

    def changes(self) -> dict[str, Any]:
        return {choice.key: answer for choice in self.choices if (answer := self._answer(choice)) != _shown(choice)}

    def clean(self) -> None:
        if not self.errors:
            try:
                self.game = self.shown.changed(**self.changes())
            except HandError as error:
                self.add_error(error.field if error.field in self.fields else None, str(error))


def _shown(choice: Choice) -> Any:
    return [value for value in choice.value if value] if choice.kind == "halves" else choice.value


def _fields(choice: Choice, unit: Unit) -> dict[str, forms.Field]:
    key, label, options = choice.key, choice.label, choice.options
    if choice.kind == "targets":
        pad = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        return {
            f"{key}-{place}": forms.CharField(label=name, initial=value, widget=pad, max_length=10)
            for place, (name, value) in enumerate(zip(("Low target", "High target"), choice.value, strict=True))
        }
    if choice.kind == "halves":
        first, second = [*choice.value, None][:2]
        # A half can fit beside another although it could not stand alone, as a spade does in a game with wild cards.
        options = tuple((half, part_words(part).capitalize()) for half, part in HALVES.items())
        return {
            f"{key}-0": forms.ChoiceField(label=label, choices=options, initial=first),
            f"{key}-1": forms.ChoiceField(
                label="And half of it to",
                choices=[("", "Nobody: it is not split"), *options],
                initial=second,
                required=False,
            ),
        }
    common: dict[str, Any] = {"label": label, "initial": choice.value}
    if choice.kind == "many":
        pills = forms.CheckboxSelectMultiple({"class": "pills"})
        return {key: forms.MultipleChoiceField(choices=options, widget=pills, required=False, **common)}
    if choice.kind == "one":
        values = {str(value): value for value, _ in options}
        if max(len(words) for _, words in options) > _FITS_A_SELECT:
            common["widget"] = forms.RadioSelect({"class": "options"})
        return {key: forms.TypedChoiceField(choices=options, coerce=values.__getitem__, **common)}
    common |= {"required": False, "help_text": "Leave it blank for no limit."}
    return {key: AmountField(unit, **common) if choice.kind == "chips" else forms.IntegerField(min_value=1, **common)}


class CallForm(OptionsForm):
    keep_wilds = forms.BooleanField(label="Keep these wild cards after the next hand", required=False)

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in super().rule_fields() if field.name != "keep_wilds"]

    def standing_game(self, before: Game) -> Game:
        """The game for the hands after the next: without what is called for one hand. `before` is how it stood."""
        if self.cleaned_data["keep_wilds"] or not self.game.description.takes_wilds:
            return self.game
        usual = before.description
        try:
            return self.game.changed(wilds=list(usual.wilds), jokers=usual.jokers)
        except HandError:
            return self.game


class OwnGameForm(OptionsForm):
    name = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "off"}), required=False)
    note = forms.CharField(
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="It is shown under “How to play”, also on a night’s link.",
    )
    is_own = True

    def __init__(self, data: QueryDict | None, unit: Unit, game: Game | None = None) -> None:
        super().__init__(data, unit, game)
        self.initial = dict(self.initial) | {
            "name": self.shown.name if self.shown.is_own else "",
            "note": self.shown.description.note,
        }

    def changes(self) -> dict[str, Any]:
        name, note = self.cleaned_data["name"], self.cleaned_data["note"].replace("\r\n", "\n")
        return super().changes() | {"note": note} | ({"name": name} if name else {})
