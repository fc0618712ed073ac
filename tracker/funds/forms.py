from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MAX_NOTE
from tracker.clubs.writes import Actor
from tracker.funds.presenter import ShownFund
from tracker.funds.services.setup import live_nights
from tracker.ledger.funds import PAID_OUT, WITH_A_PLAYER
from tracker.ledger.models import Entry, Fund, Kind, Levy
from tracker.nights.models import NOT_DISCARDED, Night
from tracker.nights.sheet import NightSheet
from tracker.web.forms import AmountField, EditForm, Form, NameField, PlayerField

# What a scorer can book, by its word in the address: its kind and its title.
ACTIONS = {
    "pay-in": (Kind.FUND_PAYMENT, "Pay in"),
    "pay-out": (Kind.FUND_PAYOUT, "Pay out"),
    "cost": (Kind.FUND_COST, "Pay for a cost"),
    "chips": (Kind.FUND_CHIPS, "Chips from the table"),
    "prizes": (Kind.FUND_PRIZES, "Add to the prizes"),
}
_PLAYER_LABELS: dict[str, str] = {
    Kind.FUND_PAYMENT: "Who pays in?",
    Kind.FUND_PAYOUT: "Who gets it?",
    Kind.FUND_COST: "Who paid for it?",
}
_RECENT_NIGHTS = 10


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


class FundForm(EditForm):
    """Changes a fund, or with none starts one."""

    name = NameField(help_text="Such as Jackpot, Season final or Kitty.")

    def __init__(self, data: QueryDict | None, by: Actor, fund: Fund | None = None) -> None:
        roster, unit = Roster(by.club), by.club.unit
        holder_id = fund.holder_id if fund else by.player_id
        holders = [roster[holder_id]] if holder_id else []
        initial: dict[str, Any] = {"holder": holders[0].pk if holders else None}
        if fund:
            stored = ("name", "per_player", "per_entry", "for_high_hand", "wilds_count", "retired")
            initial |= {name: getattr(fund, name) or None for name in stored}
        super().__init__(data, initial=initial)
        self.fields["holder"] = PlayerField(
            [*roster.current, *holders],
            label="Who holds the cash?",
            help_text="If this changes, Settle up has the old holder pay the new one." if fund else "",
        )
        self.fields["per_player"] = AmountField(unit, label="From each player, each night", required=False)
        self.fields["per_entry"] = AmountField(unit, label="Out of each tournament entry", required=False)
        if fund is None:
            self.fields["opening"] = AmountField(unit, label="What it holds already", required=False)
        self.fields["for_high_hand"] = _tick("It is a high-hand jackpot", "It shows the hand to beat.")
        self.fields["wilds_count"] = _tick("Hands made with wild cards count")
        if fund:
            self.fields["retired"] = _tick("Retire it", "It takes nothing more, and keeps its history.")

    def clean(self) -> None:
        for name in self.cleaned_data.keys() & {"per_player", "per_entry", "opening"}:
            self.cleaned_data[name] = self.cleaned_data[name] or 0


class EntryForm(Form):
    """Changes the money, the player and the note of an entry."""

    def __init__(self, data: QueryDict | None, by: Actor, kind: str, entry: Entry | None = None) -> None:
        roster = Roster(by.club)
        named = [roster[entry.player_id]] if entry and entry.player_id else []
        super().__init__(data)
        if entry:
            self.initial = {"amount": entry.amount, "paid": bool(entry.paid), "note": entry.latest_note}
            self.initial["player"] = named[0].pk if named else None
        if kind in WITH_A_PLAYER:
            self.fields["player"] = PlayerField([*roster.current, *named], label=_PLAYER_LABELS[kind])
        self.fields["amount"] = AmountField(by.club.unit)
        if kind in WITH_A_PLAYER:
            self.fields["paid"] = _tick("The cash has changed hands", "If not, Settle up says who pays whom.")
        is_cost = kind == Kind.FUND_COST
        self.fields["note"] = forms.CharField(
            label="What for?" if is_cost else "Note", max_length=MAX_NOTE, required=is_cost
        )


class NewEntryForm(EntryForm):
    def __init__(self, data: QueryDict | None, by: Actor, kind: str, shown: ShownFund) -> None:
        super().__init__(data, by, kind)
        if kind in PAID_OUT:
            self.fields["seen"] = forms.IntegerField(widget=forms.HiddenInput, required=False, initial=shown.holds)
        if kind in (Kind.FUND_PAYOUT, Kind.FUND_PRIZES):
            self.initial["amount"] = shown.holds or None
        if kind == Kind.FUND_PAYOUT and shown.leader:
            self.initial["player"] = shown.leader.player.pk
        nights = by.club.nights.filter(NOT_DISCARDED)
        if kind not in WITH_A_PLAYER:
            nights = nights.filter(is_tournament=kind == Kind.FUND_PRIZES)
        else:
            nights = nights.filter(table__prepaid=False)  # or else the player would never be paid
        default = nights.filter(pk__in=live_nights(by.club)).first()
        self.fields["night"] = _night_field([*nights[:_RECENT_NIGHTS], *([default] if default else [])], kind)
        self.initial["night"] = default and default.pk


def _night_field(nights: Iterable[Night], kind: str) -> forms.TypedChoiceField:
    by_id = {str(night.pk): night for night in nights}
    names = [(pk, f"{night}, tournament" if night.is_tournament else str(night)) for pk, night in by_id.items()]
    is_optional = kind in WITH_A_PLAYER
    return forms.TypedChoiceField(
        label="At which night?",
        choices=[("", "At no night" if is_optional else "Choose…"), *names],
        coerce=by_id.__getitem__,
        empty_value=None,
        required=not is_optional,
    )


class LevyForm(EditForm):
    def __init__(self, data: QueryDict | None, sheet: NightSheet, levy: Levy) -> None:
        super().__init__(data, initial={"per_player": levy.per_player or None, "per_entry": levy.per_entry or None})
        unit = sheet.night.unit
        self.fields["per_player"] = AmountField(unit, label="From each player", required=False)
        if sheet.night.is_tournament:
            self.fields["per_entry"] = AmountField(unit, label="Out of each entry", required=False)
        self._excused = {sheet.roster[pk] for pk in levy.excused}
        self._seated = {f"excuse_{row.player.pk}": row.player for row in sheet.rows}
        for name, player in self._seated.items():
            self.fields[name] = _tick(f"Let {player} off")
            self.initial[name] = player in self._excused

    def levy(self) -> dict[str, Any]:
        data = self.cleaned_data
        excused: set[Player] = self._excused - set(self._seated.values())
        excused |= {player for name, player in self._seated.items() if data[name]}
        return {"per_player": data["per_player"] or 0, "per_entry": data.get("per_entry") or 0, "excused": excused}


class HighHandForm(Form):
    def __init__(self, data: QueryDict | None, by: Actor) -> None:
        super().__init__(data)
        self.fields["player"] = PlayerField(Roster(by.club).current, label="Whose hand?")
        self.fields["cards"] = forms.CharField(
            label="The five cards that play",
            max_length=60,
            help_text="Such as K K K K 9. A flush needs its suits: Ah Jh 9h 4h 2h.",
            widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
        )
