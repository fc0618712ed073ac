"""The logger's forms: the stacks and stakes of a deal, and one move."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from games import Blinds, Card, HandError, parse_partial_cards, setup
from games.play.moves import MOVE_KEYS
from games.play.setup import STAKE_LABELS
from tracker.hands.deals import LIMITS, Deal
from tracker.hands.showdowns import seat_field
from tracker.money.amounts import Unit
from tracker.nights.sheet import NightSheet
from tracker.web.forms import AmountField, Form

_BY_NAME = ("missed_small", "missed_big")


class DealForm(Form):
    """Starts from `deal`, and asks only for the stakes that fit its game. `middle` is what can be played for."""

    def __init__(self, data: QueryDict | None, sheet: NightSheet, deal: Deal, middle: int) -> None:
        super().__init__(data)
        self.sheet, self.first, self.middle, self.setup = sheet, deal, middle, setup(deal.game)
        self.unit = sheet.night.chip_unit
        self._add_stakes()
        self._add_limit()
        self._add_seats()
        if middle:
            label = f"Play for the {self.unit.show(middle, brief=True)} in the middle"
            self.fields["for_middle"] = forms.BooleanField(label=label, required=False, initial=bool(deal.carried_in))
        if sheet.night.is_open:
            self.fields["every_hand"] = forms.BooleanField(
                label="I am logging every hand",
                required=False,
                initial=sheet.night.every_hand,
                help_text="Only then do they count towards playing stats, such as VPIP.",
            )

    def _add_amount(self, name: str, label: str, initial: int | None) -> None:
        self.fields[name] = AmountField(self.unit, label=label, required=False, initial=initial or None)

    def _add_stakes(self) -> None:
        names = [(row.seat.player.name, row.player.name) for row in self.sheet.played]
        for name in (*self.setup.needed, *self.setup.optional):
            label, initial = STAKE_LABELS[name], getattr(self.first.blinds, name)
            if name in _BY_NAME:
                pills = forms.CheckboxSelectMultiple({"class": "pills"})
                self.fields[name] = forms.MultipleChoiceField(
                    label=label, choices=names, required=False, widget=pills, initial=list(initial)
                )
            else:
                self._add_amount(name, label, next(iter(initial), None) if name == "straddles" else initial)

    def _add_limit(self) -> None:
        deal = self.first
        if self.setup.limit:
            self.fields["limit"] = forms.ChoiceField(choices=LIMITS.items(), initial=deal.limit)
            self._add_amount("least_bet", "Least bet", deal.least_bet)
            self._add_amount("most_bet", "Big bet, or top of spread", deal.most_bet)
        if self.setup.boards:
            choices = [(1, "One"), (2, "Two")]
            self.fields["boards"] = forms.TypedChoiceField(
                choices=choices, coerce=int, required=False, initial=deal.boards
            )

    def _add_seats(self) -> None:
        rows, stacks = self.sheet.rows, self.first.stacks
        seats = {str(row.seat.pk): row.seat for row in rows}
        dealer = list(stacks)[-1] if stacks else self.sheet.dealer and self.sheet.dealer.seat
        self.fields["dealer"] = forms.TypedChoiceField(
            choices=[(row.seat.pk, row.player.name) for row in rows],
            coerce=seats.__getitem__,
            initial=dealer and dealer.pk,
        )
        for row in rows:
            self._add_amount(seat_field(row.seat, "stack"), f"{row.player}’s stack", stacks.get(row.seat))

    def _group(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def main_fields(self) -> list[forms.BoundField]:
        return self._group(*self.setup.needed, "limit", "dealer")

    def stacks(self) -> list[forms.BoundField]:
        return self._group(*(seat_field(row.seat, "stack") for row in self.sheet.rows))

    def tick_fields(self) -> list[forms.BoundField]:
        return self._group("for_middle", "every_hand")

    def rare_fields(self) -> list[forms.BoundField]:
        amounts = [name for name in self.setup.optional if name not in _BY_NAME]
        return self._group(*amounts, "least_bet", "most_bet", "boards")

    def missed_blind_fields(self) -> list[forms.BoundField]:
        return self._group(*_BY_NAME)

    def deal(self) -> Deal:
        data, first = self.cleaned_data, self.first
        order = [row.seat for row in self.sheet.from_the_left_of(data["dealer"])]
        stacks = {seat: stack for seat in order if (stack := data[seat_field(seat, "stack")])}
        if stacks.keys() == first.stacks.keys() and data["dealer"] == list(first.stacks)[-1]:
            stacks = {seat: stacks[seat] for seat in first.stacks}  # the seats may have been moved since the deal
        stakes: dict[str, Any] = {name: data[name] for name in (*self.setup.needed, *self.setup.optional) if data[name]}
        if "straddles" in stakes:
            stakes["straddles"] = [stakes["straddles"], *first.blinds.straddles[1:]]
        return replace(
            first,
            stacks=stacks,
            blinds=Blinds(**stakes),
            limit=data.get("limit", first.limit),
            least_bet=data.get("least_bet"),
            most_bet=data.get("most_bet"),
            boards=data.get("boards") or 1,
            every_hand=data.get("every_hand"),
            carried_in=self.middle if data.get("for_middle") else 0,
        )


class MoveForm(Form):
    move = forms.ChoiceField(choices=[(key, key) for key in MOVE_KEYS])
    cards = forms.CharField(required=False)
    player = forms.IntegerField(required=False)
    irregular = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, unit: Unit) -> None:
        super().__init__(data)
        self.fields["amount"] = AmountField(unit, required=False)

    def clean_cards(self) -> tuple[Card, ...]:
        try:
            return parse_partial_cards(self.cleaned_data["cards"])
        except HandError as error:
            raise forms.ValidationError(str(error)) from None
