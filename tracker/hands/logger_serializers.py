"""The API's shapes for a hand that is logged action by action."""

from typing import Any

from rest_framework import serializers

from games import HandError
from games.showdown.resolution import MAX_PLAYERS
from tracker.hands.card_input import read_cards
from tracker.hands.serializers import GameSerializer, ToldSerializer
from tracker.hands.services.live import LIMITS, MOVES
from tracker.nights.models import Seat
from tracker.web.api import Amount, ClubRowField, PlainSerializer


class TypedCardsField(serializers.ListField):
    child = serializers.CharField(max_length=8)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list) and len(data) > 52:
            raise serializers.ValidationError("A deck has only 52 cards.")
        try:
            return tuple(card for word in super().to_internal_value(data) for card in read_cards(word))
        except HandError as error:
            raise serializers.ValidationError(str(error)) from None


class StackSerializer(PlainSerializer):
    seat = ClubRowField(Seat)
    stack = Amount("chip_unit")


class DealSerializer(GameSerializer):
    stacks = serializers.ListField(child=StackSerializer(), max_length=MAX_PLAYERS, help_text="From the dealer's left.")
    small = Amount("chip_unit", required=False)
    big = Amount("chip_unit", required=False)
    ante = Amount("chip_unit", required=False)
    big_blind_ante = Amount("chip_unit", required=False)
    bomb_pot = Amount("chip_unit", required=False)
    straddles = serializers.ListField(child=Amount("chip_unit"), required=False, max_length=MAX_PLAYERS)
    missed_small = serializers.ListField(child=serializers.CharField(), required=False, help_text="Names.")
    missed_big = serializers.ListField(child=serializers.CharField(), required=False, help_text="Names.")
    limit = serializers.ChoiceField(list(LIMITS), required=False)
    least_bet = Amount("chip_unit", required=False)
    most_bet = Amount("chip_unit", required=False)
    boards = serializers.IntegerField(required=False, min_value=1, max_value=2)


class SeenSerializer(PlainSerializer):
    seen = serializers.IntegerField(required=False, help_text="The `step` last seen. If it has moved on, 409.")


class MoveSerializer(SeenSerializer):
    move = serializers.ChoiceField(MOVES)
    amount = Amount("chip_unit", required=False, help_text="The total for the round.")
    cards = TypedCardsField(required=False)
    player = serializers.IntegerField(required=False, help_text="If not the one whose turn it is.")
    irregular = serializers.BooleanField(default=False, help_text="It breaks a rule, but it happened.")


class FinishSerializer(SeenSerializer):
    paid_as_shown = serializers.BooleanField(default=False)


class TurnSerializer(PlainSerializer):
    step = serializers.CharField(help_text="`bet`, `board`, `up-card`, `draw`, `declare`, `show` or `over`.")
    player = serializers.CharField(allow_null=True)
    to_call = Amount("chip_unit")
    raise_to = serializers.ListField(child=Amount("chip_unit"), allow_null=True, help_text="The least and the most.")
    cards = serializers.IntegerField()


class InPlaySerializer(PlainSerializer):
    step = serializers.IntegerField()
    turn = TurnSerializer()
    hand = ToldSerializer()
