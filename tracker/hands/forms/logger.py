from django import forms
from django.http import QueryDict

from games import Blinds
from tracker.hands.forms.fields import CardsField, GameForm
from tracker.hands.records import Record
from tracker.hands.services.live import LIMITS, MOVES, Deal
from tracker.hands.services.recording import seat_field
from tracker.hands.stacks import likely_stacks
from tracker.money.amounts import Unit
from tracker.nights.sheet import NightSheet
from tracker.tournaments.state import TournamentState
from tracker.web.forms import AmountField, Form

_USUAL_LIMIT = {"holdem": "no-limit", "splits": "spread"}
_FORCED = {"straddle": "Straddle", "big_blind_ante": "Big-blind ante", "bomb_pot": "Bomb pot, each"}


class DealForm(GameForm):
    def __init__(self, data: QueryDict | None, sheet: NightSheet, key: str) -> None:
        super().__init__(data, sheet, key)
        night, splits = sheet.night, key == "splits"
        usual = {
            "limit": _USUAL_LIMIT.get(key, "pot"),
            "small": night.small_blind or None,
            "big": night.big_blind or None,
        }
        self.initial = usual | dict(self.initial) | {"ante": self.initial.get("ante") or None}
        at_table = None
        if night.is_tournament:
            field_now = TournamentState(night.tournament)
            blinds, at_table = field_now.blinds, field_now.table_of(sheet.dealer.seat.player_id if sheet.dealer else 0)
            self.initial |= {"small": blinds.small, "big": blinds.big, "big_blind_ante": blinds.ante or None}
        self.fields["limit"] = forms.ChoiceField(choices=LIMITS.items())
        amounts = {"ante": "Ante", "least_bet": "Least bet", "most_bet": "Big bet, or top of spread"}
        for name, label in (
            amounts | ({} if splits else {"small": "Small blind", "big": "Big blind"} | _FORCED)
        ).items():
            self.fields[name] = AmountField(self.unit, label=label, required=False)
        if key.startswith("omaha"):
            self.fields["hole"] = forms.TypedChoiceField(label="Hole cards", choices=[(4, "4"), (5, "5")], coerce=int)
        if not splits:
            self.fields["boards"] = forms.TypedChoiceField(choices=[(1, "One"), (2, "Two")], coerce=int, required=False)
            names = [(row.seat.player.name, row.player.name) for row in sheet.playing]
            for name in ("missed_small", "missed_big"):
                label, pills = (
                    f"Posts a {name.replace('_', ' ')} blind",
                    forms.CheckboxSelectMultiple({"class": "pills"}),
                )
                self.fields[name] = forms.MultipleChoiceField(label=label, choices=names, required=False, widget=pills)
        self.fields["every_hand"] = forms.BooleanField(
            label="I am logging every hand",
            required=False,
            initial=night.every_hand,
            help_text="Only then do they count towards playing stats, such as VPIP.",
        )
        stacks = likely_stacks(sheet)
        for row in sheet.rows:
            stack = (
                stacks[row.seat.player_id]
                if row.state == "playing" and (not at_table or row.seat.player_id in at_table)
                else 0
            )
            field = AmountField(self.unit, label=f"{row.player}’s stack", required=False, initial=stack or None)
            self.fields[seat_field(row.seat, "stack")] = field

    def top(self) -> list[forms.BoundField]:
        forced = ("ante",) if self.key == "splits" else ("small", "big")
        return self.group("low", "high", *forced, "hole", "limit", "dealer")

    def stacks(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.endswith(".stack")]

    def rest(self) -> list[forms.BoundField]:
        shown = {field.name for field in (*self.top(), *self.stacks(), self["every_hand"])}
        return [field for field in self if field.name not in shown]

    def deal(self) -> Deal:
        data = self.cleaned_data
        stacks = {row.seat: data[seat_field(row.seat, "stack")] for row in self.sheet.from_the_left_of(data["dealer"])}
        blinds = Blinds(
            **{name: data.get(name) or 0 for name in ("small", "big", "ante", "big_blind_ante", "bomb_pot")},
            straddles=[data["straddle"]] if data.get("straddle") else [],
            missed_small=data.get("missed_small", []),
            missed_big=data.get("missed_big", []),
        )
        dealt_in = {seat: stack for seat, stack in stacks.items() if stack}
        game = self.game(data.get("hole", 0))
        bets = data["limit"], data["least_bet"], data["most_bet"]
        return Deal(game, dealt_in, blinds, *bets, data.get("boards") or 1, data["every_hand"])


class MoveForm(Form):
    move = forms.ChoiceField(choices=[(move, move) for move in MOVES])
    irregular = forms.BooleanField(required=False)
    seen = forms.IntegerField()

    def __init__(self, data: QueryDict | None, record: Record, unit: Unit) -> None:
        super().__init__(data)
        self.fields["amount"] = AmountField(unit, label="Another amount", required=False)
        self.fields["cards"] = CardsField()
        players = list(zip(record.player_ids, record.names, strict=True))
        self.fields["player"] = forms.TypedChoiceField(choices=players, coerce=int, empty_value=None, required=False)
