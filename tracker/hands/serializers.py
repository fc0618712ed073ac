from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games import Act, Card, Game, HandError, History, parse_partial_cards
from games.cards import RANKS
from games.formats.showdown_json import MAX_TURNS
from games.play.history import FORCED
from games.showdown.resolution import MAX_PLAYERS
from games.variants.families import FIRST_RELEASE
from games.variants.splits import DECLARATIONS, parse_target
from tracker.clubs.roster import Roster
from tracker.hands.faces import card_faces
from tracker.hands.game_serializers import GameSerializer, game_of
from tracker.hands.models import MAX_HAND_NOTE, VERDICTS, Hand, PutRight
from tracker.hands.presenter import HandView, present_hand
from tracker.money.mistakes import Mistake
from tracker.nights.models import Seat
from tracker.web.api import Amount, ClubRowField, PlainSerializer

__all__ = ["GameSerializer", "game_of"]

_WAGERS = FORCED | {Act.CALL, Act.RAISE, Act.BRING_IN, Act.BUY}


class Cards(serializers.ListField):
    """Read as words, since what `Jk` means depends on the game. See `cards_of`."""

    child = serializers.CharField(max_length=8)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list) and len(data) > 52:
            raise serializers.ValidationError("A deck has only 52 cards.")
        words = super().to_internal_value(data)
        try:
            cards_of(words)
        except HandError as error:
            raise serializers.ValidationError(str(error)) from None
        return words


def cards_of(words: Sequence[str], game: Game | None = None) -> tuple[Card, ...]:
    """`Jk` is a joker, but a jack and a king in a game of the first release that has no jokers called."""
    jokers = game is not None and game.description.takes_wilds
    if game and game.key in FIRST_RELEASE and not game.is_own:
        jokers = game.description.jokers > 0
    return tuple(card for word in words for card in parse_partial_cards(word, jokers=jokers))


class PartSerializer(PlainSerializer):
    seat = ClubRowField(Seat)
    cards = Cards(required=False, help_text="`Ah`; `A` if its suit is not known; `??` if it is not known at all.")
    down = Cards(required=False, help_text="Which of `cards` were in the hole, where that matters.")
    dead = Amount("chip_unit", required=False, help_text="The part of `contributed` that paid for cards.")
    total = serializers.CharField(required=False, help_text="In a game of totals, in place of cards: with aces as 1.")
    aces = serializers.IntegerField(required=False, min_value=0, max_value=4)
    contributed = Amount("chip_unit", required=False)
    folded = serializers.BooleanField(default=False)
    declared = serializers.ChoiceField(DECLARATIONS, required=False, help_text="In a game that is declared.")
    paid = Amount("chip_unit", required=False, help_text="What they got in all at the table, if it was noted.")

    def validate_total(self, total: str) -> int:
        try:
            return parse_target(total)
        except HandError:
            raise serializers.ValidationError("A total is a multiple of ½, such as 16.5.") from None


class PotTurnSerializer(PlainSerializer):
    seat = ClubRowField(Seat)
    amount = Amount("chip_unit")
    lost = serializers.BooleanField(default=False, help_text="Whether it went into the pot, and not out of it.")


class ShowdownSerializer(GameSerializer):
    board = Cards(required=False)
    second_board = Cards(required=False)
    pot = Amount("chip_unit", required=False, help_text="In place of `contributed`, if all put in the same.")
    players = serializers.ListField(child=PartSerializer(), max_length=MAX_PLAYERS, help_text="From the dealer's left.")
    carried_in = Amount("chip_unit", required=False, help_text="What it took from the middle, on top of `pot`.")
    queen = serializers.ChoiceField(["last", "none"], required=False, help_text="If no rank followed the last queen.")
    follower = serializers.ChoiceField(list(RANKS), required=False, help_text="The latest rank to follow a queen.")
    hole_spades = Cards(required=False, help_text="In place of `down`: the best spades in the hole, best first.")
    turns = serializers.ListField(
        child=PotTurnSerializer(),
        max_length=MAX_TURNS,
        required=False,
        help_text="In a game of turns against the pot. `contributed` is then the ante alone.",
    )
    paid_as_judged = serializers.BooleanField(default=False, help_text="Record it as paid the way that the rules say.")
    from_memory = serializers.BooleanField(default=False, help_text="Accept it even if it cannot be judged.")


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
    matches = Amount("hand_unit", help_text="What they owe the next pot.")


class AwardSerializer(PlainSerializer):
    part = serializers.CharField()
    shares = serializers.DictField(child=Amount("hand_unit"))
    why = serializers.CharField()
    carried = Amount("hand_unit")
    rules = serializers.ListField(child=serializers.CharField(), help_text="The house rules that decided it.")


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
    wild = serializers.CharField()
    carried_in = Amount("hand_unit", source="record.carried_in")
    carried = Amount("hand_unit", help_text="What nobody won.")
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
