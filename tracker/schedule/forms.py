from dataclasses import asdict, replace
from datetime import time, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tracker.clubs.models import Club
from tracker.clubs.names import MAX_NAME
from tracker.schedule.models import MAX_ADDRESS, MAX_GAME_NOTE, Answer, Choice, Repeat, ScheduledGame
from tracker.schedule.services.planning import GamePlan
from tracker.web.forms import AmountField, DateField, EditForm, Form, NameField

_MAX_ID = 2**62


class PlanFields(Form):
    date = DateField()
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}))
    repeat = forms.ChoiceField(
        label="Repeats",
        choices=Repeat.choices,
        help_text="A monthly game keeps its weekday, such as the second Friday.",
    )
    place = NameField(required=False, help_text="Such as “Ben’s”.")
    address = forms.CharField(max_length=MAX_ADDRESS, required=False)
    shows_address = forms.BooleanField(
        label="Show the address to anyone with the link", required=False, help_text="Members always see it."
    )
    kind = forms.ChoiceField(
        label="Game",
        choices=[("cash", "Cash"), ("tournament", "Tournament")],
        widget=forms.RadioSelect({"class": "pills"}),
    )
    seats = forms.IntegerField(widget=forms.TextInput({"inputmode": "numeric", "class": "amount"}))
    stakes = forms.CharField(
        label="Blinds or games", max_length=MAX_NAME, required=False, help_text="Such as “25/50c, dealer’s choice”."
    )
    note = forms.CharField(
        max_length=MAX_GAME_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="Anyone with the link can read it.",
    )

    def show(self, club: Club, plan: GamePlan) -> None:
        self.fields["buy_in"] = AmountField(club.unit, label="Buy-in")
        self.fields["time"].help_text = f"{club.time_zone.split('/')[-1].replace('_', ' ')} time"
        kind = "tournament" if plan.is_tournament else "cash"
        self.initial = asdict(plan) | {"time": f"{plan.time:%H:%M}", "kind": kind}

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        values["is_tournament"] = values.pop("kind") == "tournament"
        return values


class PlanForm(PlanFields):
    """It starts from the club's last planned game, on the next such weekday."""

    def __init__(self, data: QueryDict | None, club: Club) -> None:
        super().__init__(data)
        today, last = club.date_at(timezone.now()), club.series.last()
        game = last.games.first() if last else None
        plan = GamePlan.of(game) if game else GamePlan(today, time(19, 30), club.buy_in)
        day = today + timedelta(days=(plan.date.weekday() - today.weekday() - 1) % 7 + 1)
        self.show(club, replace(plan, date=day, repeat=Repeat.ONCE, note=""))


class ChangeGameForm(PlanFields, EditForm):
    later_too = forms.BooleanField(
        label="Make these changes to later games too", required=False, help_text="Or else only this date changes."
    )

    def __init__(self, data: QueryDict | None, game: ScheduledGame) -> None:
        super().__init__(data)
        self.show(game.club, GamePlan.of(game))
        self.has_later_games = game.series.games.filter(planned_for__gt=game.planned_for).exists()
        if self.has_later_games:
            self.fields["repeat"].help_text = "From this game on. “Just once” makes this the last."


class AnswerForm(Form):
    """Every answer names its game, so that a page left open since last week cannot answer for this week."""

    game = forms.IntegerField(min_value=1, max_value=_MAX_ID)
    choice = forms.ChoiceField(choices=Choice.choices, required=False)


class ExtrasForm(EditForm):
    late = forms.BooleanField(label="Will be late", required=False)
    guest = NameField(label="Bringing a guest? Their name", required=False, help_text="A guest takes a seat too.")

    def __init__(self, data: QueryDict | None, answer: Answer | None) -> None:
        super().__init__(data, initial={"late": answer.late, "guest": answer.guest} if answer else {})


class ShownForm(Form):
    """Which game and which player a request is about. A value that is not a number counts as not given."""

    game = forms.IntegerField(min_value=1, max_value=_MAX_ID, required=False)
    player = forms.IntegerField(min_value=0, max_value=_MAX_ID, required=False)  # 0 asks for the list of names

    def value(self, name: str) -> int | None:
        self.is_valid()
        return self.cleaned_data.get(name)
