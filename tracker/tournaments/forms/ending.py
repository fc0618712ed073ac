"""Forms for several knockouts on one hand, and for a deal."""

from django import forms
from django.http import QueryDict

from tracker.clubs.models import Player
from tracker.money.amounts import Unit
from tracker.tournaments.deals import WAYS, Offer
from tracker.tournaments.models import StepKind
from tracker.tournaments.services.play import Bust
from tracker.tournaments.state import TournamentState
from tracker.web.forms import AmountField, Form, PlayerField

_WHOLE = Unit(None)


class BustsForm(Form):
    def __init__(self, data: QueryDict | None, players: list[Player]) -> None:
        super().__init__(data)
        self.players = players
        self.fields["by"] = PlayerField(players, "Not noted", label="Knocked out by", required=False)
        for player in players:
            self.fields[f"stack_{player.pk}"] = AmountField(_WHOLE, label=player.name, required=False)

    def rows(self) -> list[forms.BoundField]:
        return [self[f"stack_{player.pk}"] for player in self.players]

    def busts(self) -> list[Bust]:
        data = self.cleaned_data
        return [Bust(p, data["by"], stack) for p in self.players if (stack := data[f"stack_{p.pk}"]) is not None]


class DealForm(Form):
    way = forms.ChoiceField(
        label="Share the prizes", choices=WAYS.items(), initial="icm", widget=forms.RadioSelect({"class": "pills"})
    )
    rounded = forms.BooleanField(label="Round to notes", required=False, initial=True)

    def __init__(self, data: QueryDict | None, state: TournamentState, players: list[Player]) -> None:
        # The stacks of a deal that was undone are offered again.
        earlier = [step for step in state.history if step.kind == StepKind.DEAL and step.chips]
        super().__init__(data, initial={f"stack_{step.player_id}": step.chips for step in earlier})
        self.players, club = players, state.tournament.club
        self.fields["play_for"] = AmountField(club.unit, label="Leave to play for", required=False)
        for player in players:
            self.fields[f"stack_{player.pk}"] = AmountField(_WHOLE, label=f"{player}’s chips", required=False)
            self.fields[f"amount_{player.pk}"] = AmountField(club.unit, label=f"{player} gets", required=False)

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"stack_{player.pk}"], self[f"amount_{player.pk}"]) for player in self.players]

    def offer(self) -> Offer:
        data = self.cleaned_data
        stacks, amounts = (
            {p: n for p in self.players if (n := data[f"{what}_{p.pk}"]) is not None} for what in ("stack", "amount")
        )
        return Offer(data["way"], stacks, amounts, data["play_for"] or 0, data["rounded"])
