from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from tracker.clubs.models import Club, Player
from tracker.clubs.names import name_key
from tracker.imports.amounts import in_money
from tracker.imports.file_kinds import MAX_BYTES
from tracker.imports.models import Money
from tracker.imports.preview import Nickname, Preview
from tracker.imports.readers.choices import ENCODINGS, Kind
from tracker.imports.services import Upload
from tracker.ledger.models import Sharing
from tracker.money.amounts import AmountError
from tracker.web.forms import Form, NameField


def uploads(request: HttpRequest) -> list[Upload]:
    """A byte past the limit is read, which is enough for the file to be refused."""
    return [(file.name or "", file.read(MAX_BYTES + 1)) for file in request.FILES.getlist("files")]


def _as_money(amount: Decimal, club: Club, cents: bool) -> str:
    try:
        return club.unit.show(in_money(amount, club, cents))
    except AmountError:
        return f"Not an amount in {club.currency}"


def _either(label: str, choices: list[tuple[str, str]], initial: bool | None = None) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce="yes".__eq__,
        initial={True: "yes", False: "no", None: None}[initial],
        widget=forms.RadioSelect({"class": "options"}),
    )


class ConfirmForm(Form):
    def __init__(self, data: QueryDict | None, preview: Preview, has_hands: bool, earlier: Mapping[str, Any]) -> None:
        """`earlier` holds the answers of an attempt that was refused, as `services.start_confirming` takes them."""
        super().__init__(data)
        self.nicknames = preview.nicknames_with_suggestions
        if preview.has_ledgers:
            in_cents, whole = (_as_money(preview.usual_buy_in, preview.club, cents) for cents in (True, False))
            self.fields["cents"] = _either(
                f"The usual buy-in in the PokerNow ledgers is {preview.usual_buy_in.normalize():f}. How much is that?",
                [
                    ("yes", f"{in_cents}: the files are in cents"),
                    ("no", f"{whole}: they are in whole units"),
                ],
                earlier.get("cents", preview.last_unit_was_cents),
            )
        if preview.asks_if_paid:
            self.fields["paid"] = _either(
                "Were these nights already paid?",
                [("yes", "Yes: count them in the standings only"), ("no", "No: add them to who owes whom")],
                earlier.get("paid"),
            )
            if any(each.item.kind in (Kind.PAYMENT, Kind.EXPENSE) for each in preview.new):
                self.fields["paid"].help_text = "Choose No to bring in the payments and expenses, and so the balances."
        if has_hands:
            self.fields["money"] = forms.ChoiceField(
                label="In hand histories that have no ledger, what are the chips?",
                choices=Money.choices,
                initial=earlier.get("money"),
                widget=forms.RadioSelect({"class": "options"}),
            )
            self.fields["hands_in_cents"] = forms.BooleanField(
                label="Their amounts with no decimal point are cents",
                initial=earlier.get("hands_in_cents"),
                required=False,
            )
        self._questions = list(self.fields)
        if has_hands:
            self.fields["hands_encoding"] = forms.ChoiceField(
                label="Encoding of the hand histories",
                choices=[("", "From the files"), *ENCODINGS.items()],
                required=False,
            )
        for each in self.nicknames:
            name = earlier.get("names", {}).get(each.nickname, each.name)
            field = self.fields[self._field(each)] = NameField(label=each.nickname, initial=name)
            field.widget.attrs.update({"list": "players", "data-nickname": each.nickname})
            if each.follows:
                field.widget.attrs["data-follows"] = each.follows
        self._is_stale = data is not None and data.get("seen", preview.digest) != preview.digest
        if data is not None and self._is_stale:  # it may have names that the page did not
            self.data = {name: field.initial for name, field in self.fields.items()} | data.dict()

    def clean(self) -> None:
        if self._is_stale:
            raise forms.ValidationError("The preview has changed since you looked. Check it, and import again.")

    @staticmethod
    def _field(each: Nickname) -> str:
        """Named for the nickname and not its place, since the list can change between showing and sending."""
        return f"as_{name_key(each.nickname).encode().hex()}"

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self._questions]

    def people(self) -> list[tuple[Nickname, forms.BoundField]]:
        return [(each, self[self._field(each)]) for each in self.nicknames]

    def answers(self) -> dict[str, Any]:
        names = {each.nickname: self.cleaned_data[self._field(each)] for each in self.nicknames}
        return {name: self.cleaned_data[name] for name in self._questions} | {"names": names}


class GapsForm(Form):
    share_gap = forms.TypedChoiceField(
        label="Share each night’s gap",
        choices=[(way, way.label.capitalize()) for way in Sharing],
        coerce=Sharing,
        widget=forms.RadioSelect({"class": "options"}),
    )
    seen_gaps = forms.IntegerField(required=False)

    def __init__(self, data: QueryDict | None, players: Sequence[Player]) -> None:
        super().__init__(data)
        by_id = {str(player.pk): player for player in players}
        self.fields["leave_out"] = forms.TypedMultipleChoiceField(
            label="Leave out anyone who has already settled",
            choices=[(pk, player.name) for pk, player in by_id.items()],
            coerce=by_id.__getitem__,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "pills"}),
        )
