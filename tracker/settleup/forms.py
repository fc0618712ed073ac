from typing import Any

from django import forms
from django.http import QueryDict

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MAX_NOTE
from tracker.clubs.writes import Actor
from tracker.money.pay_links import PROVIDERS
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.settleup.models import ROUNDINGS, Bond, Options
from tracker.settleup.presenter import ShownCost
from tracker.settleup.shares import set_amounts_in
from tracker.settleup.tabs import Settling
from tracker.web.forms import AmountField, EditForm, Form, NameField, PlayerField

GAMBLING = "Providers may forbid gambling payments, and close accounts for them: read their terms."


class PaymentForm(Form):
    def __init__(self, data: QueryDict | None, now: Settling, with_balances: list[Player]) -> None:
        super().__init__(data)
        players = [*now.planner.roster.current, *with_balances]
        self.fields["payer"] = PlayerField(players, label="Who paid")
        self.fields["payee"] = PlayerField(players, label="To whom")
        self.fields["amount"] = AmountField(now.planner.club.unit)
        if nights := {str(tab.night.pk): tab.night for tab in now.tabs if tab.night}:
            self.fields["night"] = forms.TypedChoiceField(
                label="For which night",
                choices=[("", "Whichever it fits"), *nights.items()],
                coerce=nights.__getitem__,
                empty_value=None,
                required=False,
            )


class LineForm(Form):
    left = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, club: Club, left: int) -> None:
        super().__init__(data, initial={"left": left, "amount": left})
        self.fields["amount"] = AmountField(club.unit, help_text="Type less to mark a part of it.")


class ExpenseForm(Form):
    what = forms.CharField(label="What for", max_length=MAX_NOTE, widget=forms.TextInput({"placeholder": "Pizza"}))

    def __init__(self, data: QueryDict | None, by: Actor, night: Night | None, cost: ShownCost | None = None) -> None:
        """With `cost` it changes that one. A new cost starts as shared by those who have not settled and left."""
        super().__init__(data, initial={"payer": by.player_id})
        current, seats = Roster(by.club).current, NightSheet(night).rows if night else []
        ticked = [row.player for row in seats if not (row.settled and night and night.is_open)] if night else current
        set_amounts: dict[Player, int] = {}
        if cost:
            self.initial = {"what": cost.entry.note, "amount": cost.entry.amount, "payer": cost.payer.pk}
            ticked, set_amounts = list(cost.shares), set_amounts_in(cost.shares, cost.payer)
        # Those who share come first and in the stored order, which decides who gets an odd cent.
        listed = [*ticked, *(row.player for row in seats), *current, *([cost.payer] if cost else [])]
        self.players = list(dict.fromkeys(listed))
        self.fields["amount"] = AmountField(by.club.unit, label="How much")
        self.fields["payer"] = PlayerField(self.players, label="Who paid")
        for player in self.players:
            tick = forms.BooleanField(label=player.name, required=False, initial=player in ticked)
            amount = AmountField(
                by.club.unit, label=f"{player}’s set amount", required=False, initial=set_amounts.get(player)
            )
            amount.widget.attrs["placeholder"] = "Even share"
            self.fields |= {f"in_{player.pk}": tick, f"share_{player.pk}": amount}

    def clean(self) -> dict[str, Any] | None:
        for player in self.players:
            if self.cleaned_data.get(f"share_{player.pk}") and not self.cleaned_data.get(f"in_{player.pk}"):
                self.add_error(f"share_{player.pk}", f"Tick {player}, or clear this amount.")
        return super().clean()

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"in_{player.pk}"], self[f"share_{player.pk}"]) for player in self.players]

    def expense(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in ("what", "amount", "payer")} | {
            "among": [player for player in self.players if data[f"in_{player.pk}"]],
            "shares": {p: part for p in self.players if (part := data[f"share_{p.pk}"]) is not None},
        }


class OptionsForm(EditForm):
    nightly = forms.TypedChoiceField(
        label="Unpaid balances",
        choices=[("no", "Carry over, and net across nights"), ("yes", "Are settled for each night on its own")],
        coerce="yes".__eq__,
        widget=forms.RadioSelect({"class": "options"}),
    )

    def __init__(self, data: QueryDict | None, club: Club) -> None:
        options, roster = Options.of(club), Roster(club)
        banker = [roster[options.banker_id]] if options.banker_id else []
        now = {"nightly": "yes" if club.settles_nightly else "no", "banker": banker[0].pk if banker else None}
        now |= {"round_to": options.round_to, "pay_links": options.pay_links}
        super().__init__(data, initial=now)
        self.fields["banker"] = PlayerField(
            [*banker, *roster.current], "Nobody: the fewest payments", label="Everything goes through", required=False
        )
        steps = [(n, f"To {club.unit.show(n * 10**club.unit.digits, brief=True)}" if n else no) for n, no in ROUNDINGS]
        self.fields["round_to"] = forms.TypedChoiceField(
            label="Round payments", choices=steps, coerce=int, help_text="The rest stays on the tab."
        )
        names = ", ".join(each.name for each in PROVIDERS.values() if each.takes(club.currency))
        self.fields["pay_links"] = forms.BooleanField(
            label="Show pay links and QR codes",
            required=False,
            help_text=f"For {names}, from each player’s own handle. {GAMBLING} No money moves through Homegame."
            if names
            else f"None of the providers that Homegame knows takes {club.currency}.",
        )


class PairForm(Form):
    def __init__(self, data: QueryDict | None, club: Club) -> None:
        super().__init__(data)
        players = Roster(club).current
        self.fields["first"] = PlayerField(players, label="This player")
        self.fields["second"] = PlayerField(players, label="And this one")
        self.fields["bond"] = forms.ChoiceField(label="The two", choices=Bond.choices)


class HandlesForm(EditForm):
    def __init__(self, data: QueryDict | None, player: Player) -> None:
        handles = list(player.handles.all())
        initial = {each.provider: each.handle for each in handles} | {"holder": "".join(h.holder for h in handles)}
        super().__init__(data, initial=initial)
        for key, provider in PROVIDERS.items():
            if provider.takes(player.club.currency):
                self.fields[key] = forms.CharField(
                    label=provider.name if provider.link else "IBAN, for SEPA",
                    required=False,
                    max_length=100,
                    help_text=f"Such as {provider.example}.",
                    widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}),
                )
                if not provider.link:
                    self.fields["holder"] = NameField(label="The name on the account", required=False)
