from django import forms
from django.http import QueryDict

from tracker.hands.filters import GAME_CHOICES
from tracker.hands.models import MAX_HAND_NOTE
from tracker.hands.presenter import HandView
from tracker.nights.sheet import NightSheet
from tracker.web.forms import AmountField, Form


class WinnersForm(Form):
    def __init__(self, data: QueryDict | None, sheet: NightSheet, hand_view: HandView | None = None) -> None:
        seats = {str(row.seat.pk): row.seat for row in sheet.rows}
        won = [pk for pk, seat in seats.items() if hand_view and seat.player_id in hand_view.record.player_ids]
        super().__init__(
            data,
            initial={
                "winners": won,
                "pot": hand_view and hand_view.pot,
                "game": hand_view.hand.game if hand_view else sheet.night.game,
            },
        )
        self.fields["winners"] = forms.TypedMultipleChoiceField(
            label="Who won?",
            choices=[(row.seat.pk, row.player.name) for row in sheet.rows],
            coerce=seats.__getitem__,
            widget=forms.CheckboxSelectMultiple({"class": "pills"}),
        )
        self.fields["pot"] = AmountField(
            sheet.night.chip_unit, label="How much?", help_text="Several winners share it."
        )
        self.fields["game"] = forms.ChoiceField(choices=GAME_CHOICES)


class PaidForm(Form):
    def __init__(self, data: QueryDict | None, hand_view: HandView) -> None:
        super().__init__(data)
        self.ids = hand_view.record.player_ids
        for seat in hand_view.seats:
            field = AmountField(hand_view.unit, label=seat["name"], required=False, initial=seat["paid"] or None)
            self.fields[f"paid_{seat['player']}"] = field

    def paid(self) -> dict[int, int]:
        return {player_id: self.cleaned_data[f"paid_{player_id}"] or 0 for player_id in self.ids}


class NoteForm(Form):
    note = forms.CharField(required=False, max_length=MAX_HAND_NOTE, widget=forms.Textarea({"rows": 2}))
