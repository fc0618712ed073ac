"""What the forms of every depth share: cards, and the game with its remembered settings."""

from typing import Any

from django import forms
from django.http import QueryDict

from games import Game, HandError
from games.variants.splits import parse_target
from tracker.hands.called_games import game_with_night_rules
from tracker.hands.card_input import Total, TypedCards, read_cards, read_total
from tracker.nights.sheet import NightSheet
from tracker.web.forms import Form


class CardsField(forms.Field):
    """`size` is how many cards fill it, at which the picker closes."""

    def __init__(self, size: int = 0, totals: bool = False, **kwargs: Any) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "data-cards": str(size)}
        attrs["placeholder"] = "7 5 K, or 12½" if totals else "Ah Kd"
        super().__init__(required=False, widget=forms.TextInput(attrs), **kwargs)
        self.totals = totals

    def to_python(self, value: str | None) -> TypedCards | Total:
        try:
            return (self.totals and read_total(value or "")) or read_cards(value or "")
        except HandError as error:
            raise forms.ValidationError(str(error)) from None


class GameForm(Form):
    """The game is chosen before the form is shown, and starts as it was last set up."""

    def __init__(
        self, data: QueryDict | None, sheet: NightSheet, key: str, initial: dict[str, Any] | None = None
    ) -> None:
        self.sheet, self.key, self.unit = sheet, key, sheet.night.chip_unit
        last = sheet.night.game_settings.get(key, {})
        low, high = last.get("targets", ["7", "27"])
        dealer = sheet.dealer or (sheet.rows[-1] if sheet.rows else None)
        super().__init__(
            data, initial=last | {"low": low, "high": high, "dealer": dealer and dealer.seat.pk} | (initial or {})
        )
        if key == "splits":
            for name in ("low", "high"):
                pad = forms.TextInput({"inputmode": "decimal"})
                self.fields[name] = forms.CharField(
                    label=f"{name.capitalize()} target", widget=pad, validators=[_target]
                )
        seats = {str(row.seat.pk): row.seat for row in sheet.rows}
        choices = [(row.seat.pk, row.player.name) for row in sheet.rows]
        self.fields["dealer"] = forms.TypedChoiceField(choices=choices, coerce=seats.__getitem__)

    def game(self, most_cards: int = 0, **options: Any) -> Game:
        data = self.cleaned_data
        options |= {"game": self.key, "targets": [data.get("low"), data.get("high")]}
        return game_with_night_rules(self.sheet.night, options, most_cards)

    def group(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]


def _target(text: str) -> None:
    try:
        parse_target(text)
    except HandError as error:
        raise forms.ValidationError(str(error)) from None
