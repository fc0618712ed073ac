"""The form that changes one event of a tournament, or adds a forgotten one."""

from datetime import datetime, timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tracker.clubs.models import Player
from tracker.ledger.details import Way
from tracker.money.amounts import Unit
from tracker.tournaments.changes import Details
from tracker.tournaments.history import Event
from tracker.tournaments.models import PURCHASES, StepKind
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.services.play import list_price
from tracker.web.forms import AmountField, Form, PlayerField

ADDABLE = {"enter": "Add an entry", "rebuy": "Add a rebuy", "add_on": "Add an add-on", "out": "Add a knockout"}
_WAYS = [(Way.TAB.value, "Tab"), (Way.CASH.value, "Cash"), (Way.PAID.value, "By an app")]


class ConfirmForm(Form):
    seen = forms.IntegerField()


class EventForm(Form):
    def __init__(self, data: QueryDict | None, shown: TournamentView, kind: StepKind, event: Event | None) -> None:
        super().__init__(data)
        self.shown, self.event = shown, event
        seated = [row.seat.player_id for row in shown.sheet.rows]
        named = [event.player_id, event.paid_to_id, *event.taker_ids] if event else []
        players = [shown.roster.everyone[pk] for pk in dict.fromkeys([*seated, *named]) if pk]
        taken = {shown.roster[player.pk] for player in players}
        everyone = players + [player for player in shown.roster.current if player not in taken]
        self.initial = {"player": event.player_id, "at": timezone.localtime(event.at).time()} if event else {}
        if kind in PURCHASES:
            self._add_purchase_fields(kind, players, everyone)
        elif kind == StepKind.OUT:
            self._add_knockout_fields(players)
        self.fields["at"] = forms.TimeField(
            label="Time",
            required=False,
            help_text="" if event else "Blank for the likeliest time.",
            widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        )

    def _add_purchase_fields(self, kind: StepKind, players: list[Player], everyone: list[Player]) -> None:
        tournament, event = self.shown.tournament, self.event
        self.fields["player"] = PlayerField(everyone if kind == StepKind.ENTER else players, label="Who")
        self.fields["amount"] = AmountField(self.shown.unit, label="Amount")
        self.fields["chips"] = AmountField(Unit(None, tournament.club.locale), label="Chips")
        self.fields["way"] = forms.ChoiceField(
            label="Paid by", choices=_WAYS, widget=forms.RadioSelect({"class": "pills"})
        )
        self.fields["paid_to"] = PlayerField(players, label="Paid to", required=False)
        money, chips = list_price(tournament, kind)
        price = money + tournament.bounty if kind == StepKind.ENTER else money
        self.initial = {
            **self.initial,
            "amount": event.price if event else price,
            "chips": event.step.chips if event else chips,
            "way": (event.way if event else Way.TAB).value,
            "paid_to": event.paid_to_id if event and event.paid_to_id else tournament.night.box_holder_id,
        }

    def _add_knockout_fields(self, players: list[Player]) -> None:
        shown, event = self.shown, self.event
        by_id = {str(player.pk): player for player in players}
        self.fields["player"] = PlayerField(
            players, label="Who went out", help_text="Choose someone else, and the two swap places." if event else ""
        )
        self.fields["takers"] = forms.TypedMultipleChoiceField(
            label="Knocked out by",
            choices=[(pk, player.name) for pk, player in by_id.items()],
            coerce=by_id.__getitem__,
            required=False,
            help_text="Several share the bounty equally." if shown.tournament.bounty else "",
            widget=forms.CheckboxSelectMultiple({"class": "pills"}),
        )
        others = [
            (other.step.pk, shown.roster[other.player_id].name, timezone.localtime(other.at))
            for other in shown.state.events
            if other.kind == StepKind.OUT and not (event and other.step.pk == event.step.pk)
        ]
        self.fields["order"] = forms.ChoiceField(
            label="Order",
            required=False,
            choices=[
                ("", "As it is" if event else "The likeliest place"),
                *((f"before {pk}", f"Just before {name} went out, {at:%H:%M}") for pk, name, at in others),
                *((f"same_hand_as {pk}", f"On the same hand as {name}, {at:%H:%M}") for pk, name, at in others),
            ],
            error_messages={"invalid_choice": "That knockout has changed since you looked. Choose again."},
        )
        self.fields["chips"] = AmountField(
            Unit(None, shown.tournament.club.locale),
            label="Chips at the start of the hand",
            required=False,
            help_text="Only if several went out on it.",
        )
        if event:
            self.initial = {**self.initial, "takers": event.taker_ids, "chips": event.step.chips or None}

    def _time(self) -> datetime | None:
        """The typed time of day, on whichever date puts it nearest to the event or to the end of play."""
        typed, events = self.cleaned_data["at"], self.shown.state.events
        anchor = self.event or (events[-1] if events else None)
        near = timezone.localtime(anchor.at if anchor else None)
        if typed is None or (self.event and (typed.hour, typed.minute) == (near.hour, near.minute)):
            return None
        same_day = datetime.combine(near.date(), typed, near.tzinfo)
        return min((same_day + timedelta(days=days) for days in (-1, 0, 1)), key=lambda at: abs(at - near))

    def details(self) -> Details:
        data = self.cleaned_data
        relation, _, other = data.get("order", "").partition(" ")
        takers = data.get("takers")
        if self.event and takers is not None and {taker.pk for taker in takers} == set(self.event.taker_ids):
            takers = None
        return Details(
            player=data.get("player"),
            chips=data.get("chips") or 0,
            before=int(other) if relation == "before" else None,
            same_hand_as=int(other) if relation == "same_hand_as" else None,
            at=self._time(),
            amount=data.get("amount"),
            way=Way(data["way"]) if "way" in data else None,
            paid_to=data.get("paid_to"),
            takers=takers,
        )
