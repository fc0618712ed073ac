from functools import cached_property
from typing import Any, cast

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games import Act, Game, HandError, History
from games.play.history import FORCED
from games.showdown.resolution import MAX_PLAYERS
from games.variants.catalogue import GAMES
from games.variants.splits import DECLARATIONS, parse_target
from tracker.clubs.errors import RefusedError
from tracker.clubs.roster import Roster
from tracker.hands.called_games import game_with_night_rules
from tracker.hands.card_input import read_cards
from tracker.hands.faces import card_faces
from tracker.hands.models import MAX_HAND_NOTE, VERDICTS, Hand, PutRight
from tracker.hands.presenter import HandView, present_hand
from tracker.money.mistakes import Mistake
from tracker.nights.models import Night, Seat
from tracker.web.api import Amount, ClubRowField, PlainSerializer

_WAGERS = FORCED | {Act.CALL, Act.RAISE, Act.BRING_IN}


class Cards(serializers.ListField):
    child = serializers.CharField(max_length=8)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list) and len(data) > 52:
            raise serializers.ValidationError("A deck has only 52 cards.")
        try:
            return tuple(card for word in super().to_internal_value(data) for card in read_cards(word))
        except HandError as error:
            raise serializers.ValidationError(str(error)) from None


class GameSerializer(PlainSerializer):
    game = serializers.CharField(help_text=f"One of: {', '.join(GAMES)}.")
    targets = serializers.ListField(child=serializers.CharField(), required=False, help_text="For Splits.")
    rules = serializers.DictField(required=False, help_text="For Splits: house rules, if not the night's.")
    hole = serializers.IntegerField(required=False, help_text="For Omaha: 4 or 5.")
    winners = serializers.JSONField(required=False, help_text="For `other`: players' names and their shares.")


def game_of(data: dict[str, Any], night: Night, most_cards: int = 0) -> Game:
    try:
        return game_with_night_rules(night, data, most_cards)
    except HandError as error:
        raise RefusedError(str(error), error.field) from None


class PartSerializer(PlainSerializer):
    seat = ClubRowField(Seat)
    cards = Cards(required=False, help_text="Suits are optional where they cannot matter.")
    total = serializers.CharField(required=False, help_text="For Splits, in place of cards: with aces as 1.")
    aces = serializers.IntegerField(required=False, min_value=0, max_value=4)
    contributed = Amount("chip_unit", required=False)
    folded = serializers.BooleanField(default=False)
    declared = serializers.ChoiceField(DECLARATIONS, required=False, help_text="Where Splits is declared.")
    paid = Amount("chip_unit", required=False, help_text="What they got in all at the table, if it was noted.")

    def validate_total(self, total: str) -> int:
        try:
            return parse_target(total)
        except HandError:
            raise serializers.ValidationError("A total is a multiple of ½, such as 16.5.") from None


class ShowdownSerializer(GameSerializer):
    board = Cards(required=False)
    second_board = Cards(required=False)
    pot = Amount("chip_unit", required=False, help_text="In place of `contributed`, if all put in the same.")
    players = serializers.ListField(child=PartSerializer(), max_length=MAX_PLAYERS, help_text="From the dealer's left.")


class WonSerializer(GameSerializer):
    seats = serializers.ListField(
        child=ClubRowField(Seat), max_length=MAX_PLAYERS, help_text="Those who share the pot."
    )
    pot = Amount("chip_unit")


class PaidToSerializer(PlainSerializer):
    player = serializers.IntegerField()
    amount = Amount("chip_unit")


class PaidSerializer(PlainSerializer):
    paid = serializers.ListField(child=PaidToSerializer(), max_length=MAX_PLAYERS)

    def validate_paid(self, paid: list[dict[str, int]]) -> dict[int, int]:
        by_player = {each["player"]: each["amount"] for each in paid}
        if len(by_player) < len(paid):
            raise serializers.ValidationError("A player is given twice.")
        return by_player


class AnnotateSerializer(PlainSerializer):
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_HAND_NOTE)
    starred = serializers.BooleanField(required=False)


class PutRightSerializer(PlainSerializer):
    how = serializers.ChoiceField([PutRight.AT_TABLE.value, PutRight.BOOKED.value, "take_back"])


class HandPlayerSerializer(PlainSerializer):
    player = serializers.IntegerField(help_text="As written, before any merge.")
    name = serializers.CharField()
    cards = Cards(help_text="Those that were shown, and your own.")
    total = serializers.CharField(allow_null=True)
    contributed = Amount("hand_unit", allow_null=True)
    folded = serializers.BooleanField()
    payout = Amount("hand_unit", allow_null=True, help_text="What the rules give, an uncalled bet included.")
    paid = Amount("hand_unit", allow_null=True)


class AwardSerializer(PlainSerializer):
    part = serializers.CharField()
    shares = serializers.DictField(child=Amount("hand_unit"))
    why = serializers.CharField()


class PotSerializer(PlainSerializer):
    name = serializers.CharField()
    amount = Amount("hand_unit")
    players = serializers.ListField(child=serializers.CharField())
    awards = AwardSerializer(many=True)


class HandActionSerializer(PlainSerializer):
    kind = serializers.CharField()
    seat = serializers.IntegerField(help_text="A place in `players`.")
    amount = Amount("hand_unit", allow_null=True)
    cards = Cards()


class ToldSerializer(PlainSerializer):
    game = serializers.CharField(source="game.key")
    title = serializers.CharField(source="game.title")
    depth = serializers.CharField(source="record.depth", help_text="`won`, `showdown` or `actions`.")
    currency = serializers.CharField(source="unit.currency", allow_null=True, help_text="Null for chips.")
    boards = serializers.ListField(child=Cards())
    players = HandPlayerSerializer(source="seats", many=True)
    actions = serializers.SerializerMethodField()
    pots = PotSerializer(many=True)
    warnings = serializers.ListField(source="ruling.warnings", child=serializers.CharField())
    verdict = serializers.ChoiceField(VERDICTS, source="ruling.verdict")
    reason = serializers.CharField(allow_null=True)

    @extend_schema_field(HandActionSerializer(many=True))
    def get_actions(self, hand_view: HandView) -> Any:
        actions = [
            {
                "kind": kind,
                "seat": seat,
                "amount": amount if amount and kind in _WAGERS else None,
                "cards": card_faces(cards, hand_view.record.suitless),
            }
            for kind, seat, amount, cards in (
                hand_view.record.hand.actions if isinstance(hand_view.record.hand, History) else ()
            )
        ]
        return HandActionSerializer(cast(Any, actions), many=True, context=self.context).data

    def to_representation(self, instance: Any) -> dict[str, Any]:
        cast(dict[str, Any], self.context)["hand_unit"] = instance.unit
        return super().to_representation(instance)


class HandSerializer(ToldSerializer):
    id = serializers.IntegerField(source="hand.pk")
    night = serializers.IntegerField(source="hand.night_id")
    number = serializers.CharField(source="hand.number")
    played_at = serializers.DateTimeField(source="hand.played_at")
    put_right = serializers.CharField(source="hand.put_right", help_text="Empty, `at_table`, `booked` or `odd_chip`.")
    starred = serializers.BooleanField(source="hand.starred")
    note = serializers.CharField(source="hand.note")

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.context["club"])

    def to_representation(self, instance: Hand) -> dict[str, Any]:
        by = self.context["view"].by
        return super().to_representation(present_hand(instance, self._roster, by.club.locale, by.player_id))


class HintSerializer(PlainSerializer):
    mistake = serializers.ChoiceField([each.value for each in Mistake], source="kind")
    amount = Amount()
    players = serializers.ListField(child=serializers.IntegerField(), source="player_ids")
    words = serializers.CharField()
