"""What the API sends and takes for funds."""

from typing import Any

from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.clubs.names import MAX_NAME
from tracker.clubs.validation import MAX_NOTE
from tracker.funds.high_hands import Contender
from tracker.funds.services.money import BY_HAND
from tracker.hands.models import Hand
from tracker.ledger.funds import FUND_KINDS
from tracker.ledger.models import Sharing
from tracker.nights.gaps import GapChoice
from tracker.nights.models import Night, Seat
from tracker.nights.services.seating import MAX_SEATS
from tracker.web.api import Amount, ClubRowField, PlainSerializer


class HighHandSerializer(PlainSerializer):
    id = serializers.IntegerField(source="row.pk")
    player = serializers.IntegerField(source="player.pk")
    cards = serializers.SerializerMethodField(help_text="A wild card is given as what it stands for.")
    words = serializers.CharField()
    hand = serializers.IntegerField(source="row.hand_id", allow_null=True, help_text="Null if it was typed in.")
    at = serializers.DateTimeField(source="row.at")

    def get_cards(self, contender: Contender) -> list[str]:
        return [str(face) for face in contender.faces]


class FundSerializer(PlainSerializer):
    id = serializers.IntegerField(source="fund.pk")
    name = serializers.CharField(source="fund.name")
    holder = serializers.IntegerField(source="holder.pk")
    holds = Amount()
    per_player = Amount(source="fund.per_player")
    per_entry = Amount(source="fund.per_entry")
    for_high_hand = serializers.BooleanField(source="fund.for_high_hand")
    wilds_count = serializers.BooleanField(source="fund.wilds_count")
    retired = serializers.BooleanField(source="fund.retired")
    hand_to_beat = HighHandSerializer(source="leader", allow_null=True)


class _FundFields(PlainSerializer):
    per_player = Amount(required=False, help_text="Taken from each player, each night.")
    per_entry = Amount(required=False, help_text="Taken out of each tournament entry.")
    for_high_hand = serializers.BooleanField(required=False)
    wilds_count = serializers.BooleanField(required=False)


class NewFundSerializer(_FundFields):
    name = serializers.CharField(max_length=MAX_NAME)
    holder = ClubRowField(Player)
    opening = Amount(required=False, help_text="What the holder has already.")


class FundChangeSerializer(_FundFields):
    name = serializers.CharField(max_length=MAX_NAME, required=False)
    holder = ClubRowField(Player, required=False)
    retired = serializers.BooleanField(required=False)


class FundEntrySerializer(PlainSerializer):
    id = serializers.IntegerField(source="entry.pk")
    fund = serializers.IntegerField(source="entry.fund_id")
    kind = serializers.ChoiceField([kind.value for kind in FUND_KINDS], source="entry.kind")
    player = serializers.IntegerField(source="entry.player_id", allow_null=True)
    holder = serializers.IntegerField(source="entry.payee_id", help_text="When it was booked.")
    amount = Amount(source="entry.amount")
    change = Amount(help_text="What it adds to the fund.")
    paid = serializers.BooleanField(source="entry.paid")
    night = serializers.IntegerField(source="night.pk", allow_null=True)
    date = serializers.DateField()
    words = serializers.CharField()
    note = serializers.CharField(source="entry.latest_note")
    voided = serializers.BooleanField(source="entry.voided")


class FundGapSerializer(PlainSerializer):
    """For chips at a closed night. With neither field, a gap is borne as it was last time."""

    gap_to = ClubRowField(Seat, required=False)
    share_gap = serializers.ChoiceField(Sharing.choices, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        seat, sharing = attrs.pop("gap_to", None), attrs.pop("share_gap", None)
        return attrs | {"gap": GapChoice(seat, sharing and Sharing(sharing)) if seat or sharing else None}


class FundEntryChangeSerializer(FundGapSerializer):
    amount = Amount(required=False)
    player = ClubRowField(Player, required=False)
    paid = serializers.BooleanField(required=False, help_text="The cash has passed between the player and the holder.")
    note = serializers.CharField(max_length=MAX_NOTE, required=False, allow_blank=True)


class NewFundEntrySerializer(FundEntryChangeSerializer):
    kind = serializers.ChoiceField([kind.value for kind in BY_HAND])
    amount = Amount()
    night = ClubRowField(Night, required=False)
    seen = Amount(required=False, help_text="A payout is refused unless the fund holds exactly this.")


class LevyChangeSerializer(PlainSerializer):
    per_player = Amount(required=False)
    per_entry = Amount(required=False)
    excused = serializers.ListField(child=ClubRowField(Player), max_length=MAX_SEATS, required=False)


class LevySerializer(PlainSerializer):
    per_player = Amount()
    per_entry = Amount()
    excused = serializers.ListField(child=serializers.IntegerField(), help_text="Those who do not pay `per_player`.")


class NewHighHandSerializer(PlainSerializer):
    """Either a saved `hand`, or a `player` and their five `cards`."""

    hand = ClubRowField(Hand, required=False)
    player = ClubRowField(Player, required=False)
    cards = serializers.CharField(max_length=60, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() not in ({"hand"}, {"player", "cards"}):
            raise serializers.ValidationError("Give either a hand, or a player and cards.")
        return attrs
