from typing import Any

from django import forms
from django.http import QueryDict

from games import HandError, Showdown
from games.variants.catalogue import GAMES
from games.variants.splits import DECLARATIONS
from tracker.hands.card_input import Total
from tracker.hands.forms.fields import CardsField, GameForm
from tracker.hands.presenter import HandView
from tracker.hands.services.recording import ShowdownSeat, seat_field
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.web.forms import AmountField

_FULL_AT = {"holdem": 2, "pineapple": 2, "five-card-draw": 5, "stud": 7, "stud-hilo": 7, "razz": 7}


def _as_typed(hand_view: HandView, sheet: NightSheet) -> dict[str, Any]:
    """The form as it was filled in for a hand that is kept."""
    showdown, seats = hand_view.record.hand, {row.seat.player_id: row.seat for row in sheet.rows}
    assert isinstance(showdown, Showdown)
    options = showdown.game.options()
    initial = dict(zip(("low", "high"), options.get("targets", ()), strict=False))
    initial |= dict(
        zip(("board", "second_board"), (" ".join(map(str, board)) for board in hand_view.boards), strict=False)
    )
    initial["pot"] = hand_view.pot if hand_view.record.pot_only else None
    for each, player in zip(hand_view.seats, showdown.players, strict=True):
        if seat := seats.get(each["player"]):
            places = [
                (place, won[player.name])
                for place, won in enumerate(options.get("winners", ()), 1)
                if player.name in won
            ]
            cells = each | {"cards": each["total"] or " ".join(map(str, each["cards"])), "declared": player.declared}
            cells |= dict(zip(("place", "shares"), places[0], strict=True)) if places else {}
            initial |= {seat_field(seat, column): value for column, value in cells.items()} | {"dealer": seat.pk}
    return initial


class ShowdownForm(GameForm):
    def __init__(self, data: QueryDict | None, sheet: NightSheet, key: str, hand_view: HandView | None = None) -> None:
        super().__init__(data, sheet, key, _as_typed(hand_view, sheet) if hand_view else None)
        if GAMES[key].board_size:
            self.fields["board"] = CardsField(5)
            self.fields["second_board"] = CardsField(5, help_text="All five cards, if it was run twice or doubled.")
        self.fields["pot"] = AmountField(
            self.unit, label="Size of the pot", required=False, help_text="Enough, if all put in the same."
        )
        for row in sheet.rows:
            for column, field in self._cells(row).items():
                self.fields[seat_field(row.seat, column)] = field

    def _cells(self, row: SeatRow) -> dict[str, forms.Field]:
        cells: dict[str, forms.Field] = {"folded": forms.BooleanField(label=f"{row.player} folded", required=False)}
        if self.key == "other":
            for column, label in (("shares", "Shares won"), ("place", "Place")):
                cells[column] = forms.IntegerField(
                    label=f"{row.player}: {label.lower()}", required=False, min_value=1, max_value=999
                )
                cells[column].widget.attrs["placeholder"] = label
        else:
            cells["cards"] = CardsField(_FULL_AT.get(self.key, 0), self.key == "splits", label=f"{row.player}’s cards")
        if self.key == "splits" and self.sheet.night.house_rules.get("declaring") == "declare":
            choices = [("", "Declared…"), *((going, going.capitalize()) for going in DECLARATIONS)]
            cells["declared"] = forms.ChoiceField(label=f"{row.player} declared", choices=choices, required=False)
        cells["contributed"] = AmountField(self.unit, label=f"{row.player} put in", required=False)
        cells["contributed"].widget.attrs["placeholder"] = "Put in"
        return cells

    def top(self) -> list[forms.BoundField]:
        return self.group("low", "high", "pot", "dealer")

    def grid(self) -> list[tuple[SeatRow, list[forms.BoundField]]]:
        columns = ("folded", "cards", "shares", "place", "declared", "contributed")
        return [(row, self.group(*(seat_field(row.seat, column) for column in columns))) for row in self.sheet.rows]

    def clean(self) -> None:
        if self.errors:
            return
        data, parts = self.cleaned_data, []
        places: dict[int, dict[str, int]] = {}
        for row in self.sheet.from_the_left_of(data["dealer"]):
            cell = {
                name.partition(".")[2]: value
                for name, value in data.items()
                if name.startswith(seat_field(row.seat, ""))
            }
            cards = cell.get("cards") or ()
            if wins := cell.get("shares") or cell.get("place"):
                places.setdefault(cell["place"] or 1, {})[row.seat.player.name] = cell["shares"] or 1
            if cell["contributed"] is not None or ((cards or wins) and not cell["folded"]):
                written, total = ((), cards) if isinstance(cards, Total) else (cards, None)
                parts.append(
                    ShowdownSeat(
                        row.seat,
                        written,
                        cell["contributed"],
                        cell["folded"],
                        None,
                        cell.get("declared") or None,
                        total,
                    )
                )
        try:
            game = self.game(
                max((len(part.cards) for part in parts), default=0), winners=[places[p] for p in sorted(places)]
            )
        except HandError as error:
            raise forms.ValidationError(str(error)) from None
        boards = [data[name] for name in ("board", "second_board") if data.get(name)]
        self.hand = {"game": game, "boards": boards, "parts": parts, "pot": data["pot"]}
