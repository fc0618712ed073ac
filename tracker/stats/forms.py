from django import forms
from django.http import QueryDict

from tracker.clubs.roster import Roster
from tracker.stats.league import FORMULAS
from tracker.stats.models import DecidedBy
from tracker.web.forms import DateField, EditForm, Form, NameField, PlayerField


def _decided_by_field() -> forms.ChoiceField:
    widget = forms.RadioSelect({"class": "pills"})
    return forms.ChoiceField(label="The champion has the most", choices=DecidedBy, widget=widget, required=False)


class SeasonForm(EditForm):
    name = NameField()
    start = DateField(label="First day")
    end = DateField(label="Last day", required=False, help_text="Blank while it is running.")
    decided_by = _decided_by_field()
    formula = forms.ChoiceField(
        label="League points for a tournament", choices=[(key, each.words) for key, each in FORMULAS.items()]
    )
    best = forms.IntegerField(
        label="Count each player’s best", required=False, help_text="Blank for all their tournaments."
    )


class EndSeasonForm(Form):
    end = DateField(label="Last day", required=False)
    decided_by = _decided_by_field()


class AwardForm(Form):
    title = NameField(label="Award", help_text="Such as Best bluff, or Most improved.")

    def __init__(self, data: QueryDict | None, roster: Roster) -> None:
        super().__init__(data)
        players = [player for player in roster.everyone.values() if not player.merged_into_id]
        self.fields["player"] = PlayerField(players, label="Goes to")
