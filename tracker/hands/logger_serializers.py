"""The API's shapes for a hand that is logged action by action."""

from rest_framework import serializers

from games.play.moves import MOVE_KEYS
from games.showdown.resolution import MAX_PLAYERS
from tracker.hands.deals import LIMITS
from tracker.hands.game_serializers import GameSerializer
from tracker.hands.serializers import Cards, ToldSerializer
from tracker.nights.models import Seat
from tracker.web.api import Amount, ClubRowField, PlainSerializer


class StackSerializer(PlainSerializer):
    seat = ClubRowField(Seat)
    stack = Amount("chip_unit")


class DealSerializer(GameSerializer):
    winners = None  # type: ignore[assignment]
    stacks = serializers.ListField(child=StackSerializer(), max_length=MAX_PLAYERS, help_text="From the dealer's left.")
    small = Amount("chip_unit", required=False)
    big = Amount("chip_unit", required=False)
    ante = Amount("chip_unit", required=False)
    big_blind_ante = Amount("chip_unit", required=False)
    bomb_pot = Amount("chip_unit", required=False)
    dealer_ante = Amount("chip_unit", required=False, help_text="Which the dealer pays for the whole table.")
    bring_in = Amount("chip_unit", required=False, help_text="With none, the best hand showing opens.")
    price = Amount("chip_unit", required=False, help_text="Of staying in, or of the last card face up.")
    extra_card_price = Amount("chip_unit", required=False)
    straddles = serializers.ListField(child=Amount("chip_unit"), required=False, max_length=MAX_PLAYERS)
    missed_small = serializers.ListField(child=serializers.CharField(), required=False, help_text="Names.")
    missed_big = serializers.ListField(child=serializers.CharField(), required=False, help_text="Names.")
    limit = serializers.ChoiceField(list(LIMITS), required=False)
    least_bet = Amount("chip_unit", required=False)
    most_bet = Amount("chip_unit", required=False)
    boards = serializers.IntegerField(required=False, min_value=1, max_value=2)
    for_middle = serializers.BooleanField(default=True, help_text="Whether it is played for any chips in the middle.")


class SeenSerializer(PlainSerializer):
    seen = serializers.IntegerField(required=False, help_text="The `step` last seen. If it has moved on, 409.")


class MoveSerializer(SeenSerializer):
    move = serializers.ChoiceField(MOVE_KEYS, help_text="One of `moves`, or `hold` to note down cards.")
    amount = Amount("chip_unit", required=False, help_text="The total for the round.")
    cards = Cards(required=False, help_text="`Ah`; `A` if its suit is not known; `??` if it is not known at all.")
    player = serializers.IntegerField(required=False, help_text="If not the one whose turn it is.")
    irregular = serializers.BooleanField(default=False, help_text="It breaks a rule, but it happened.")


class FinishSerializer(SeenSerializer):
    paid_as_shown = serializers.BooleanField(default=False)


class TurnSerializer(PlainSerializer):
    step = serializers.CharField(help_text="What is awaited, such as `bet`, `board` or `show`; or `over`.")
    player = serializers.CharField(allow_null=True)
    to_call = Amount("chip_unit")
    raise_to = serializers.ListField(child=Amount("chip_unit"), allow_null=True, help_text="The least and the most.")
    cards = serializers.IntegerField()


class LegalMoveSerializer(PlainSerializer):
    move = serializers.CharField(source="key", help_text="What to send to make it.")
    label = serializers.CharField()  # type: ignore[assignment]
    player = serializers.CharField(allow_null=True)
    cost = Amount("chip_unit")
    raise_to = serializers.ListField(child=Amount("chip_unit"), allow_null=True, help_text="If it needs an `amount`.")
    cards = serializers.IntegerField(help_text="How many it takes.")
    cards_required = serializers.BooleanField(help_text="If not, some or all of them can be left out.")


class InPlaySerializer(PlainSerializer):
    step = serializers.IntegerField()
    turn = TurnSerializer()
    prompt = serializers.CharField(help_text="The turn, as a sentence.")
    moves = LegalMoveSerializer(many=True)
    hand = ToldSerializer()
