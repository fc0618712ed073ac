from django import forms
from django.http import QueryDict

from tracker.clubs.writes import Actor
from tracker.web.forms import Form


class NewLinkForm(Form):
    def __init__(self, data: QueryDict | None, by: Actor) -> None:
        super().__init__(data)
        if by.owns:
            self.fields["can_join"] = forms.BooleanField(
                label="It can become an account",
                required=False,
                initial=True,
                help_text="Whoever has the link can then join the club as this player, and see all that members see.",
            )
