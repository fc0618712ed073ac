"""Forms for starting a tournament, and for its terms, blinds and prizes."""

import re
from dataclasses import asdict
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tracker.clubs.models import Club
from tracker.money.amounts import AmountError, Unit
from tracker.nights.forms import StartForm
from tracker.nights.services.seating import MAX_SEATS
from tracker.tournaments.models import Tournament
from tracker.tournaments.schedule import Level, write_levels
from tracker.tournaments.services.setup import Terms, chips_of
from tracker.web.forms import AmountField, EditForm, Form, NameField

_PERCENT = Unit(None, places=2)
_MONEY = {"buy_in": "Buy-in", "bounty": "Bounty, on top", "rebuy_price": "Rebuy price", "add_on_price": "Add-on price"}
_COUNTS = {
    "stack": "Starting stack",
    "table_size": "Seats at a table",
    "late_levels": "Open through level",
    "reentries": "Re-entries each",
    "rebuys": "Rebuys each",
    "rebuy_chips": "Rebuy chips",
    "add_on_chips": "Add-on chips",
}


class TermsForm(Form):
    def add_terms(self, club: Club, terms: Terms) -> None:
        for name, value in asdict(terms).items():
            unit = club.unit if name in _MONEY else Unit(None, club.locale)
            required = name in ("buy_in", "stack", "table_size")
            self.fields[name] = AmountField(unit, label=(_MONEY | _COUNTS)[name], required=required)
            usual = {"rebuy_price": terms.buy_in, "rebuy_chips": terms.stack, "add_on_chips": terms.stack}.get(name)
            # A value that equals the buy-in's is left blank, so that it follows a change to the buy-in.
            self.initial = {**self.initial, name: None if value in (0, usual) else value}

    def basics(self) -> list[forms.BoundField]:
        return [self[name] for name in ("buy_in", "bounty", "stack", "table_size")]

    def late(self) -> list[forms.BoundField]:
        names = "late_levels reentries rebuys rebuy_price rebuy_chips add_on_price add_on_chips"
        return [self[name] for name in names.split()]

    def terms(self) -> Terms:
        return Terms(**{name: self.cleaned_data[name] or 0 for name in _MONEY | _COUNTS})


class SetUpForm(TermsForm, StartForm):
    def __init__(self, data: QueryDict | None, club: Club, own_player: int | None) -> None:
        super().__init__(data, club, own_player)
        last, self.now = club.tournaments.order_by("pk").last(), timezone.localtime()
        self.add_terms(club, Terms.of(last) if last else Terms(club.buy_in, 200 * min(chips_of(club))))
        kept = {str(schedule.pk): schedule for schedule in club.schedules.all()}
        self.fields["schedule"] = forms.TypedChoiceField(
            label="Blinds",
            choices=[("", "Suggest them"), *kept.items()],
            coerce=kept.__getitem__,
            empty_value=None,
            required=False,
        )
        self.fields["minutes"] = forms.TimeField(
            label="It should end at",
            initial=(self.now + timedelta(hours=4)).replace(minute=0),
            widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        )
        self.fields["expected"] = forms.IntegerField(
            label="Players expected",
            required=False,
            min_value=2,
            max_value=MAX_SEATS,
            help_text="Blank for those above.",
        )
        self.fields["antes"] = forms.BooleanField(label="With antes, paid by the big blind", required=False)

    def set_up(self) -> dict[str, Any]:
        data = self.cleaned_data
        end = datetime.combine(self.now.date(), data["minutes"], self.now.tzinfo)
        minutes = (end - self.now) % timedelta(days=1) // timedelta(minutes=1)
        unchanged = ("players", "guests", "schedule", "antes", "expected")
        return {"minutes": minutes} | {name: data[name] for name in unchanged}


class ChangeTermsForm(TermsForm, EditForm):
    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data)
        self.add_terms(tournament.club, Terms.of(tournament))


class ForgetForm(Form):
    forget = forms.IntegerField(min_value=1, max_value=2**62)


class LevelsForm(EditForm):
    levels = forms.CharField(
        label="A line for each level",
        max_length=10_000,
        help_text="Such as “25/50 20 min”, “100/200/200 20 min” with an ante, or “break 10 min”.",
        widget=forms.Textarea({"rows": 16, "autocapitalize": "none", "spellcheck": "false"}),
    )
    keep_as = NameField(label="Keep it for other nights, as", required=False)

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data, initial={"levels": write_levels([Level(*level) for level in tournament.levels])})


def percents(shares: list[int]) -> str:
    return " ".join(f"{Decimal(each).scaleb(-2).normalize():f}" for each in shares)


class PrizesForm(EditForm):
    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data, initial={"shares": percents(tournament.shares), "note": tournament.note})
        self.fields["shares"] = forms.CharField(
            label="Percentages, from first place down",
            required=False,
            max_length=1000,
            help_text="Such as 50 30 20. Blank for the suggested ones, which follow the number of players.",
        )
        self.fields["note"] = AmountField(
            tournament.club.unit, label="The smallest note", help_text="First place takes what notes cannot make."
        )

    def clean_shares(self) -> list[int]:
        """A comma separates the numbers, unless something else does. Then it is a decimal mark."""
        text = self.cleaned_data["shares"].replace("%", " ").strip()
        between = r",?[\s/;]+" if re.search(r"[\s/;]", text) else ","
        try:
            return [_PERCENT.parse(each) for each in re.split(between, text) if each]
        except AmountError:
            raise forms.ValidationError("Give numbers with spaces between them, such as 50 30 20.") from None
