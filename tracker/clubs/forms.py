from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordChangeForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict

from tracker.clubs import house_rules, locales
from tracker.clubs.models import Club, Membership, Player, Role, User
from tracker.clubs.names import MAX_NAME, name_key
from tracker.clubs.roster import Roster
from tracker.clubs.scale import Decimals
from tracker.clubs.services import MAX_COLOURS, MAX_HOUSE_NOTES, Settings
from tracker.money.amounts import Unit
from tracker.web.forms import AmountField, EditForm, Form, NameField, NamesField, PlayerField


class NewPasswordForm(Form):
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters.",
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class JoinForm(Form):
    """Accepts an invitation, asking which of the club's unclaimed players the newcomer is."""

    NEW = "new"

    def __init__(self, data: QueryDict | None, players: list[Player], name: str = "") -> None:
        super().__init__(data)
        self.players = {str(player.pk): player for player in players}
        key = name_key(name or (data or QueryDict()).get("name", "")[:MAX_NAME])
        namesake = next((player for player in players if player.key == key), None)
        if not players:
            return
        choices = [(pk, player.name) for pk, player in self.players.items() if player != namesake]
        field = forms.ChoiceField(
            label="Are you one of the club’s players already?",
            choices=[("", "Choose…"), (self.NEW, "No, I am new here"), *choices],
            required=False,
            help_text="You take over that player’s results, and whatever they owe or are owed.",
        )
        if namesake:  # a matching name is no proof, so the question has to be answered
            field.label, field.required = f"Are you the player {namesake}?", True
            field.choices = [
                ("", "Choose…"),
                (str(namesake.pk), f"Yes, I am {namesake}"),
                (self.NEW, "No, I am new here"),
                *((pk, f"No, I am {other}") for pk, other in choices),
            ]
            field.error_messages["required"] = f"The club already has a player called {namesake}. Say if that is you."
        self.fields["plays_as"] = field

    def clean(self) -> None:
        choice = self.cleaned_data.get("plays_as", "")
        self.cleaned_data["plays_as"] = self.players[choice].name if choice in self.players else ""


class SignUpForm(JoinForm, NewPasswordForm):
    name = NameField(label="Your name", help_text="As the table knows you.")
    username = UsernameField(max_length=MAX_NAME)
    field_order = ["name", "username", "password"]

    def __init__(self, data: QueryDict | None, players: list[Player]) -> None:
        super().__init__(data, players)
        # Keep the password when the form comes back to ask which player they are.
        self.fields["password"].widget.render_value = True


class ForgotForm(Form):
    who = UsernameField(label="Your username or email", max_length=254)


class PasswordForm(Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(user, data)
        self.fields["new_password1"].help_text = "At least 8 characters."
        if user.tokens.exists():
            self.fields["revoke_tokens"] = forms.BooleanField(
                label="Also revoke my API tokens",
                required=False,
                initial=True,
                help_text="A token keeps working after a change of password unless it is revoked.",
            )


class NameForm(Form):
    name = NameField()


class NewPlayersForm(Form):
    name = NamesField()


class EmailForm(Form):
    email = forms.EmailField(label="Your email", required=False, max_length=254, help_text="Blank for no email at all.")
    password = forms.CharField(
        label="Your password",
        required=False,
        strip=False,
        help_text="A new address gets password links only once you have confirmed it with your password.",
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    wants_summaries = forms.BooleanField(label="The summary of each night that I play", required=False)
    wants_reminders = forms.BooleanField(
        label="Invitations to games, and a weekly reminder of what I owe or should confirm", required=False
    )


class ClubForm(EditForm):
    name = NameField(label="Club name")

    def __init__(self, data: QueryDict | None, club: Club | None = None) -> None:
        super().__init__(data, initial=asdict(Settings.of(club)) if club else {"time_zone": "UTC", "buy_in": "20"})
        if club is None:
            self.fields["currency"] = forms.ChoiceField(
                choices=locales.currencies(), initial="USD", help_text="This one cannot be changed later."
            )
        formats, zones = dict(locales.NUMBER_FORMATS), dict(locales.zones())
        if club:  # it may have been given others through the API
            formats.setdefault(club.locale, club.locale)
            zones.setdefault(club.time_zone, club.time_zone)
        self.fields["locale"] = forms.ChoiceField(label="Amounts look like", choices=formats.items())
        self.fields["time_zone"] = forms.ChoiceField(choices=zones.items())
        if club is None and data is None:
            self.fields["time_zone"].widget.attrs["data-local-zone"] = ""

        # The amounts are read in the currency and the format that this same form chooses.
        sent = data or QueryDict()
        currency = sent.get("currency", "")
        locale = sent.get("locale", club.locale if club else "")
        money = club.unit if club else Unit.standard(currency if currency in dict(locales.currencies()) else "USD")
        money = replace(money, locale=locale) if locale in formats else money
        chips = Unit(None, money.locale)
        has_rate = sent.get("rate_chips", "").strip() if data else club and club.rate_chips
        self.fields["buy_in"] = AmountField(money, label="Usual buy-in")
        self.fields["rate_chips"] = AmountField(
            chips, label="Chip rate: this many chips…", required=False, help_text="Blank if chips are marked in money."
        )
        self.fields["rate_money"] = AmountField(
            money, label="…cost this much", required=False, help_text="Blank for the usual buy-in."
        )
        self.fields["smallest_chip"] = AmountField(
            chips if has_rate else money,
            required=False,
            help_text="Pots are divided in these. In money, such as 0.25, or in chips if there is a chip rate.",
        )
        # If the rate is added or removed and the smallest chip is left as it was shown, it is still in the old unit.
        self._club_to_convert = None
        changes_unit = club and bool(has_rate) != bool(club.rate_chips)
        if club and changes_unit and sent.get("smallest_chip", "").strip() == club.chip_unit.typed(club.smallest_chip):
            self._club_to_convert = club
            self.fields["smallest_chip"] = AmountField(club.chip_unit, required=False)

    def settings(self) -> Settings:
        data = {name: value for name, value in self.cleaned_data.items() if value is not None and name != "currency"}
        if "rate_chips" in data:
            data.setdefault("rate_money", data["buy_in"])
        if club := self._club_to_convert:
            worth = club.worth(club.smallest_chip)
            if data.get("rate_chips") and data["rate_money"]:
                worth = worth * data["rate_chips"] / data["rate_money"]
            data["smallest_chip"] = max(1, round(worth))
        return Settings(**data)


class DigitsForm(Form):
    """Chooses a number of decimals by how one stored amount reads with each."""

    def __init__(self, data: QueryDict | None, decimals: Decimals) -> None:
        super().__init__(data)
        self.fields["digits"] = forms.TypedChoiceField(
            label=f"{decimals.example}: which is right?",
            choices=[(reading.digits, reading.shown) for reading in decimals.readings],
            coerce=int,
            widget=forms.RadioSelect({"class": "options"}),
        )


class ChipSetForm(Form):
    def __init__(self, data: QueryDict | None, club: Club) -> None:
        super().__init__(data)
        for place in range(MAX_COLOURS):
            colour, value = club.chip_set[place] if place < len(club.chip_set) else ("", None)
            row = f"Chip {place + 1}"
            self.fields[f"{place}.colour"] = NameField(label=f"{row}, colour", required=False, initial=colour)
            self.fields[f"{place}.colour"].widget.attrs["list"] = "colours"
            self.fields[f"{place}.value"] = AmountField(
                club.chip_unit, label=f"{row}, value", required=False, initial=value
            )

    def grid(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"{place}.colour"], self[f"{place}.value"]) for place in range(MAX_COLOURS)]

    def clean(self) -> None:
        self.chips = []
        for cells in self.grid():
            colour, value = (self.cleaned_data.get(cell.name) for cell in cells)
            if colour and value is not None:
                self.chips.append((colour, value))
            elif (colour or value is not None) and not any(cell.errors for cell in cells):
                self.add_error(cells[1 if colour else 0].name, "This is blank.")


class PlayerForm(EditForm):
    name = NameField()
    guest = forms.BooleanField(
        label="A guest", required=False, help_text="A guest settles only with those who were at their last night."
    )
    ranked = forms.BooleanField(label="In the standings", required=False)
    archived = forms.BooleanField(
        required=False, help_text="Off the lists. Their nights, and anything that they owe or are owed, stay."
    )


class AliasForm(Form):
    name = NameField(label="Another name")


class HouseRulesForm(EditForm):
    def __init__(self, data: QueryDict | None, club: Club) -> None:
        super().__init__(data, initial=house_rules.in_full(club.house_rules) | {"notes": club.house_notes})
        for name, words in house_rules.CHOICES.items():
            self.fields[name] = forms.ChoiceField(choices=words.items(), widget=forms.RadioSelect({"class": "options"}))
        self.fields["passes"] = forms.IntegerField(
            label="Passes allowed", min_value=1, max_value=99, required=False, help_text="Blank for no limit."
        )
        self.fields["notes"] = forms.CharField(
            label="Other house rules", required=False, max_length=MAX_HOUSE_NOTES, widget=forms.Textarea({"rows": 5})
        )


class MemberForm(Form):
    """The role and the player of a member, or of someone who is being invited."""

    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)

    def __init__(self, data: QueryDict | None, club: Club, member: Membership | None = None) -> None:
        initial: dict[str, Any] = {"role": member.role, "player": member.player_id} if member else {}
        super().__init__(data, initial=initial)
        unclaimed = list(club.players.filter(membership=None, merged_into=None, archived=False))
        own = [member.player] if member and member.player else []
        blank = "Nobody" if member else "Whoever they say they are"
        self.fields["player"] = PlayerField(own + unclaimed, blank, label="Plays as", required=False)


class MergeForm(Form):
    def __init__(self, data: QueryDict | None, roster: Roster, player_id: int) -> None:
        super().__init__(data)
        others = [player for player in roster.current if player.pk != player_id]
        self.fields["into"] = PlayerField(others, label="The same person as")
