from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from django import forms
from django.http import HttpRequest, QueryDict

from games.formats.spreadsheets import MAX_BYTES
from tracker.clubs.models import Club, Player
from tracker.clubs.names import name_key
from tracker.imports.models import Money
from tracker.imports.preview import Nickname, Preview
from tracker.imports.readers.choices import Kind
from tracker.imports.services import Upload, in_money
from tracker.ledger.models import Sharing
from tracker.money.amounts import AmountError
from tracker.web.forms import Form, NameField


def uploads(request: HttpRequest, limit: int = MAX_BYTES) -> list[Upload]:
    """A byte past the limit is read, which is enough for the reader to refuse the file."""
    return [(file.name or "", file.read(limit + 1)) for file in request.FILES.getlist("files")]


def both_ways(amount: Decimal, club: Club) -> dict[str, str]:
    """An amount as the file has it, and as money under either unit."""
    shown = dict.fromkeys(("cents", "whole"), f"not an amount in {club.currency}")
    for way in shown:
        with suppress(AmountError):
            shown[way] = club.unit.show(in_money(abs(amount), club, way == "cents"))
    return shown | {"file": f"{abs(amount).normalize():f}"}


def _either(label: str, choices: list[tuple[str, str]], initial: bool | None = None) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce="yes".__eq__,
        initial={True: "yes", False: "no", None: None}[initial],
        widget=forms.RadioSelect({"class": "options"}),
    )


class HandsForm(Form):
    money = forms.ChoiceField(
        label="If there is no ledger, what are the chips?",
        choices=Money.choices,
        widget=forms.RadioSelect({"class": "options"}),
    )
    cents = forms.BooleanField(label="Amounts with no decimal point are cents", required=False)


class ConfirmForm(Form):
    def __init__(self, data: QueryDict | None, preview: Preview) -> None:
        super().__init__(data)
        self.nicknames = preview.nicknames_with_suggestions
        if preview.has_ledgers:
            usual = both_ways(preview.usual_buy_in, preview.club)
            self.fields["cents"] = _either(
                f"The usual buy-in in the PokerNow ledgers is {preview.usual_buy_in.normalize():f}. How much is that?",
                [
                    ("yes", f"{usual['cents']}: the files are in cents"),
                    ("no", f"{usual['whole']}: they are in whole units"),
                ],
                preview.last_unit_was_cents,
            )
        if preview.asks_if_paid:
            self.fields["paid"] = _either(
                "Were these nights already paid?",
                [("yes", "Yes: count them in the standings only"), ("no", "No: add them to who owes whom")],
            )
            if any(each.item.kind in (Kind.PAYMENT, Kind.EXPENSE) for each in preview.new):
                self.fields["paid"].help_text = "Choose No to bring in the payments and expenses, and so the balances."
        for each in self.nicknames:
            field = self.fields[self._field(each)] = NameField(label=each.nickname, initial=each.name)
            field.widget.attrs.update({"list": "players", "data-nickname": each.nickname})
            if each.follows:
                field.widget.attrs["data-follows"] = each.follows

    @staticmethod
    def _field(each: Nickname) -> str:
        """Named for the nickname and not its place, since the list can change between showing and sending."""
        return f"as_{name_key(each.nickname).encode().hex()}"

    def people(self) -> list[tuple[Nickname, forms.BoundField]]:
        return [(each, self[self._field(each)]) for each in self.nicknames]

    def names(self) -> dict[str, str]:
        return {each.nickname: self.cleaned_data[self._field(each)] for each in self.nicknames}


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
