from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.clubs.serializers import StakesSerializer
from tracker.clubs.stored_rules import to_v1_rules
from tracker.clubs.validation import MAX_NOTE
from tracker.ledger.models import Sharing
from tracker.money.amounts import MAX_AMOUNT
from tracker.nights.counting import Count
from tracker.nights.models import Night, Seat, State
from tracker.nights.services.seating import MAX_SEATS
from tracker.nights.sheet import NightSheet
from tracker.web.api import Amount, ClubRowField, PlainSerializer

_COUNT = "In chips if the night has a chip rate, or else in money."


class SeatSerializer(PlainSerializer):
    """Shows a row of the sheet."""

    id = serializers.IntegerField(source="seat.pk")
    player = serializers.IntegerField(source="player.pk", help_text="After any merge.")
    name = serializers.CharField(source="player.name")
    pays_cash = serializers.BooleanField(source="seat.pays_cash")
    sponsor = serializers.IntegerField(source="seat.sponsor_id", allow_null=True)
    state = serializers.CharField(help_text="`waiting`, `playing` or `out`.")
    bought = Amount()
    cashed = Amount()
    result = Amount()
    due = Amount(source="table_due", help_text="What the table owes them, after any cash. Below zero, they owe it.")
    to_settle = Amount(
        source="due", help_text="`due`, with the night's loans, bets and costs, and their guests' `due`."
    )
    settled = serializers.BooleanField()


class ChangedRules(serializers.DictField):
    """Only the house rules that differ from the first release's defaults, as /api/v1/ promises."""

    def to_representation(self, value: dict[str, Any]) -> dict[str, Any]:
        return to_v1_rules(value)


class NightSerializer(StakesSerializer):
    id = serializers.IntegerField()
    date = serializers.DateField()
    state = serializers.ChoiceField(State.choices)
    note = serializers.CharField()
    is_tournament = serializers.BooleanField()
    paid = serializers.BooleanField(source="table.prepaid", help_text="It was booked as already paid.")
    box_holder = serializers.IntegerField(source="box_holder_id", allow_null=True)
    small_blind = Amount("chip_unit")
    big_blind = Amount("chip_unit")
    dealer = serializers.IntegerField(source="dealer_id", allow_null=True, help_text="The player who deals next.")
    dealers_choice = serializers.BooleanField()
    every_hand = serializers.BooleanField()
    house_rules = ChangedRules()


class TableSerializer(PlainSerializer):
    seats = SeatSerializer(source="rows", many=True)
    on_table = Amount()
    box = Amount()
    gap = Amount(help_text="Cash-outs less buy-ins. Once all are counted, below zero is short.")


class FullNightSerializer(NightSerializer):
    table = serializers.SerializerMethodField()

    @extend_schema_field(TableSerializer)
    def get_table(self, night: Night) -> dict[str, Any]:
        return dict(TableSerializer(NightSheet(night), context=self.context).data)


class StartSerializer(PlainSerializer):
    players = serializers.ListField(child=ClubRowField(Player), required=False, max_length=MAX_SEATS)
    guests = serializers.ListField(child=serializers.CharField(), required=False, max_length=MAX_SEATS)
    buy_in = Amount(required=False)


class ChangeNightSerializer(PlainSerializer):
    date = serializers.DateField(required=False)
    box_holder = ClubRowField(Player, required=False)
    dealers_choice = serializers.BooleanField(required=False)
    every_hand = serializers.BooleanField(
        required=False, help_text="Every hand is being logged action by action, so they count in playing stats."
    )
    buy_in = Amount(required=False)
    small_blind = Amount("chip_unit", required=False)
    big_blind = Amount("chip_unit", required=False)


class LinkSerializer(PlainSerializer):
    link = serializers.CharField(help_text="It needs no account.")


class PastRowSerializer(PlainSerializer):
    name = serializers.CharField()
    buy_in = Amount()
    cash_out = Amount()


class PastNightSerializer(PlainSerializer):
    date = serializers.DateField()
    paid = serializers.BooleanField(default=False)
    rows = serializers.ListField(child=PastRowSerializer(), max_length=MAX_SEATS)


class SitDownSerializer(PlainSerializer):
    name = serializers.CharField(help_text="A player's name, or a new guest's.")


class ChangeSeatSerializer(PlainSerializer):
    pays_cash = serializers.BooleanField(required=False)
    position = serializers.IntegerField(required=False, min_value=0, help_text="From 0, clockwise.")


class TapSerializer(PlainSerializer):
    at = serializers.DateTimeField(required=False, help_text="When it happened, if not now.")

    def validate_at(self, at: datetime) -> datetime:
        if not timedelta(minutes=-5) <= timezone.now() - at <= timedelta(days=100):
            raise serializers.ValidationError("It must be within the last 100 days.")
        return at


class BuyInSerializer(TapSerializer):
    is_new = serializers.BooleanField(default=False, help_text="Take it even if another scorer just logged the same.")
    amount = Amount(required=False, help_text="The night's buy-in unless given.")
    cash = serializers.BooleanField(required=False, help_text="As the seat pays unless given.")
    paid_to = ClubRowField(Player, required=False, help_text="Who was paid for it on the spot, such as by an app.")
    forgotten = serializers.BooleanField(default=False, help_text="It came before the seat's cash-out.")


class BuyEveryoneInSerializer(TapSerializer):
    amount = Amount(required=False, help_text="The night's buy-in unless given.")


class BuyChipsSerializer(TapSerializer):
    seller = ClubRowField(Seat)
    amount = Amount()
    paid = serializers.BooleanField(default=False, help_text="The seller was paid on the spot.")


class ChipsOffSerializer(TapSerializer):
    amount = Amount()
    from_box = serializers.BooleanField(default=False)


class LoanSerializer(TapSerializer):
    lender = ClubRowField(Player)
    borrower = ClubRowField(Player)
    amount = Amount()
    note = serializers.CharField(default="", allow_blank=True, max_length=MAX_NOTE)


class SideBetSerializer(TapSerializer):
    loser = ClubRowField(Player)
    winner = ClubRowField(Player)
    amount = Amount()
    note = serializers.CharField(default="", allow_blank=True, max_length=MAX_NOTE)


class SeatOrderSerializer(PlainSerializer):
    seats = serializers.ListField(child=ClubRowField(Seat), max_length=MAX_SEATS, help_text="Any others follow these.")


class ClosingWarningsSerializer(PlainSerializer):
    warnings = serializers.ListField(child=serializers.CharField())


class CashOutSerializer(TapSerializer):
    count = Amount("chip_unit", help_text=_COUNT)
    from_box = serializers.BooleanField(default=False)


class SponsorSerializer(PlainSerializer):
    sponsor = ClubRowField(Player, allow_null=True)


class SettleSerializer(TapSerializer):
    other = ClubRowField(Seat, required=False, help_text="Who pays or is paid. The box, unless given.")


class SeatCountSerializer(PlainSerializer):
    seat = serializers.IntegerField()
    count = Amount("chip_unit", required=False, help_text=_COUNT)
    money = Amount(required=False)
    colours = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=MAX_AMOUNT),
        required=False,
        allow_empty=False,
        help_text="How many chips of each colour in the club's set.",
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if len(data) != 2:
            raise serializers.ValidationError("Give one of count, money and colours.")
        return data


class CountSerializer(PlainSerializer):
    counts = serializers.ListField(child=SeatCountSerializer(), max_length=MAX_SEATS)

    def validate_counts(self, counts: list[dict[str, Any]]) -> dict[int, Count]:
        night, by_seat = self.context["night"], {}
        for each in counts:
            if "colours" in each:
                by_seat[each["seat"]] = Count.by_colour(night, each["colours"], "counts")
            elif "money" in each:
                by_seat[each["seat"]] = Count(each["money"], in_money=bool(night.rate_chips))
            else:
                by_seat[each["seat"]] = Count(each["count"])
        if len(by_seat) < len(counts):
            raise serializers.ValidationError("A seat is given twice.")
        return by_seat


class NoteSerializer(PlainSerializer):
    note = serializers.CharField(allow_blank=True, max_length=MAX_NOTE)


class GapChoiceSerializer(PlainSerializer):
    gap_to = ClubRowField(Seat, required=False, help_text="The seat that bears the gap.")
    share_gap = serializers.ChoiceField(Sharing.choices, required=False, help_text="`winners` goes by what each won.")
    leave_out = serializers.ListField(
        child=ClubRowField(Player),
        required=False,
        max_length=MAX_SEATS,
        help_text="Those who have settled, unless given.",
    )
    step = Amount(required=False, help_text="Share the gap in multiples of this, such as a chip or a whole dollar.")


class CloseSerializer(GapChoiceSerializer):
    pay_from_box = serializers.BooleanField(default=False)


class ReasonSerializer(PlainSerializer):
    reason = serializers.CharField(default="", allow_blank=True, max_length=MAX_NOTE)
