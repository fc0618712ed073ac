"""Forms for a saved hand, for saving only who won, and for handing out the middle."""

from django import forms
from django.http import QueryDict

from tracker.hands.models import MAX_HAND_NOTE
from tracker.hands.presenter import HandView
from tracker.hands.services.recording import hand_digest
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.web.forms import AmountField, Form


def _seats_field(label: str, rows: list[SeatRow], missing: str) -> forms.Field:
    seats = {str(row.seat.pk): row.seat for row in rows}
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=[(row.seat.pk, row.player.name) for row in rows],
        coerce=seats.__getitem__,
        widget=forms.CheckboxSelectMultiple({"class": "pills"}),
        error_messages={"required": missing},
    )


class WinnersForm(Form):
    def __init__(self, data: QueryDict | None, sheet: NightSheet, old: HandView | None = None) -> None:
        super().__init__(data)
        self.fields["winners"] = _seats_field("Who won?", sheet.rows, "Choose who won.")
        self.fields["pot"] = AmountField(
            sheet.night.chip_unit, label="How much?", help_text="Several winners share it."
        )
        self.fields["seen"] = forms.CharField(widget=forms.HiddenInput, required=False)
        if old:
            won = [row.seat.pk for row in sheet.rows if row.seat.player_id in old.record.player_ids]
            self.initial = {"winners": won, "pot": old.pot, "seen": hand_digest(old.hand)}


class PaidForm(Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, hand_view: HandView) -> None:
        super().__init__(data, initial={"seen": hand_digest(hand_view.hand)})
        self.ids = hand_view.record.player_ids
        for seat in hand_view.seats:
            field = AmountField(hand_view.unit, label=seat["name"], required=False, initial=seat["paid"] or None)
            self.fields[f"paid_{seat['player']}"] = field

    def paid(self) -> dict[int, int]:
        return {player_id: self.cleaned_data[f"paid_{player_id}"] or 0 for player_id in self.ids}


class NoteForm(Form):
    note = forms.CharField(
        required=False, max_length=MAX_HAND_NOTE, widget=forms.Textarea({"rows": 2}), help_text="No link shows it."
    )
    seen_note = forms.CharField(required=False, widget=forms.HiddenInput)


class HandOutForm(Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, sheet: NightSheet, middle: int) -> None:
        super().__init__(
            data, initial={"seen": middle, "seats": [row.seat.pk for row in sheet.playing or sheet.played]}
        )
        self.fields["seats"] = _seats_field("Who shares it?", sheet.played or sheet.rows, "Choose who gets it.")
        if not sheet.night.is_tournament and any(row.last_count for row in sheet.rows):
            self.fields["add_to_counts"] = forms.BooleanField(
                label="Add it to the stacks that are already counted",
                required=False,
                initial=not sheet.counted or sheet.gap < 0,
                help_text="Untick this if they had their share before they were counted.",
            )
