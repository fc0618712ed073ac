from typing import Any

from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.ledger.details import Way
from tracker.nights.models import Seat
from tracker.nights.serializers import StartSerializer
from tracker.nights.services.seating import MAX_SEATS
from tracker.tournaments.deals import WAYS
from tracker.tournaments.models import PURCHASES, Schedule, StepKind
from tracker.tournaments.schedule import MAX_CHIPS, MAX_LEVELS, MAX_MINUTES
from tracker.tournaments.services.timing import MOVES
from tracker.web.api import Amount, ClubRowField, PlainSerializer


def _count(help_text: str = "", **more: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        **{"min_value": 0, "max_value": MAX_CHIPS, "required": False, **more}, help_text=help_text
    )


class TermsSerializer(PlainSerializer):
    buy_in = Amount(required=False, help_text="For the prizes.")
    bounty = Amount(required=False, help_text="Paid on top, with each entry.")
    stack = _count()
    table_size = _count()
    late_levels = _count("Entries, rebuys and add-ons are open through this many levels, and any break after them.")
    reentries = _count("The most for one player.")
    rebuys = _count("The most for one player.")
    rebuy_price = Amount(required=False)
    rebuy_chips = _count()
    add_on_price = Amount(required=False, help_text="Zero for no add-on.")
    add_on_chips = _count()


class SetUpSerializer(TermsSerializer, StartSerializer):
    buy_in = Amount(help_text="For the prizes.")
    stack = _count(required=True)
    schedule = ClubRowField(Schedule, required=False, help_text="A kept one. Without it, one is suggested.")
    minutes = _count("How long it should last: 240 unless given.")
    expected = _count("How many players to suggest blinds for.", max_value=MAX_SEATS)
    antes = serializers.BooleanField(required=False)


class LevelSerializer(PlainSerializer):
    minutes = _count(required=True)
    small = _count("With no blinds, it is a break.")
    big = _count()
    ante = _count("Paid by the big blind.")


class LevelsSerializer(PlainSerializer):
    levels = serializers.ListField(child=LevelSerializer(), max_length=MAX_LEVELS)
    keep_as = serializers.CharField(required=False, help_text="A name to keep it under.")


class ScheduleSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    levels = LevelSerializer(many=True, source="as_levels")


class PrizesSerializer(PlainSerializer):
    shares = serializers.ListField(
        child=Amount("percent"), max_length=MAX_SEATS, help_text="Percentages. With none, the suggested ones."
    )
    note = Amount(required=False, help_text="Prizes are multiples of this.")


class ClockMoveSerializer(PlainSerializer):
    move = serializers.ChoiceField([(move, move) for move in MOVES])
    seconds = _count("To add, with `adjust`.", min_value=-60 * MAX_MINUTES, max_value=60 * MAX_MINUTES)


_PAYMENT_WAYS = [(way.value, way.value) for way in Way]
_MOST_CORRECTIONS = 50


def _id(help_text: str = "", **more: Any) -> serializers.IntegerField:
    return _count(help_text, max_value=2**62, **more)


def _by_position() -> serializers.BooleanField:
    return serializers.BooleanField(
        required=False, help_text="Balance tables by moving the next big blind, and not a player drawn at random."
    )


class TournamentPaymentSerializer(PlainSerializer):
    payment = serializers.ChoiceField(_PAYMENT_WAYS, required=False, help_text="The seat's usual way, unless given.")
    paid_to = ClubRowField(Player, required=False, help_text="Who was paid, if the payment is `paid`.")


class TournamentPurchaseSerializer(TournamentPaymentSerializer):
    late = serializers.BooleanField(required=False, help_text="Allow it after the cut-off.")


class EnterSerializer(TournamentPurchaseSerializer):
    by_position = _by_position()
    seats = serializers.ListField(child=ClubRowField(Seat), max_length=MAX_SEATS)


class OneSeatSerializer(TournamentPurchaseSerializer):
    seat = ClubRowField(Seat)


class BustSerializer(PlainSerializer):
    player = ClubRowField(Player)
    by = ClubRowField(Player, required=False)
    stack = _count("At the start of the hand. Needed if several go out on it.")
    shared_with = serializers.ListField(
        child=ClubRowField(Player), required=False, max_length=12, help_text="Others who share the bounty."
    )


class BustsSerializer(PlainSerializer):
    players = serializers.ListField(child=BustSerializer(), max_length=MAX_SEATS)
    by_position = _by_position()


class MarkMovedSerializer(PlainSerializer):
    moves = serializers.ListField(child=_id(required=True), max_length=MAX_SEATS, help_text="From `pending_moves`.")
    player = ClubRowField(Player, required=False, help_text="Who moved, if it was for the next big blind.")


class TournamentCorrectionSerializer(TournamentPaymentSerializer):
    do = serializers.ChoiceField([(verb, verb) for verb in ("add", "change", "remove", "restore", "refund")])
    event = _id("To change, remove or restore.")
    kind = serializers.ChoiceField([(k.value, k.value) for k in (*PURCHASES, StepKind.OUT)], required=False)
    player = ClubRowField(Player, required=False)
    amount = Amount(required=False, help_text="Of a purchase, with any bounty.")
    chips = _count("Bought, or held at the start of the last hand.")
    takers = serializers.ListField(child=ClubRowField(Player), required=False, max_length=12)
    at = serializers.DateTimeField(required=False)
    before = _id("Put it just before this event.")
    same_hand_as = _id("Put a knockout on the same hand as this one.")


class TournamentCorrectionsSerializer(PlainSerializer):
    corrections = serializers.ListField(child=TournamentCorrectionSerializer(), max_length=_MOST_CORRECTIONS)
    seen = _id("From a preview. If the tournament has changed since, nothing is saved.")


class TournamentPreviewRowSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player.pk")
    place_before = serializers.CharField(source="before.place")
    place_after = serializers.CharField(source="after.place")
    result_change = Amount()
    balance_change = Amount()


class TournamentPreviewSerializer(PlainSerializer):
    rows = TournamentPreviewRowSerializer(many=True)
    changes_anything = serializers.BooleanField()
    reopens = serializers.BooleanField(help_text="It would not be over, so its last results would stand for now.")
    problems = serializers.ListField(child=serializers.CharField())
    seen = serializers.IntegerField()


class TakeBackRevisionSerializer(PlainSerializer):
    revision = _id("From the answer to the write.", required=True)


class DealtSerializer(PlainSerializer):
    player = ClubRowField(Player)
    stack = _count()
    amount = Amount(required=False, help_text="If the way is `agreed`.")


class OfferSerializer(PlainSerializer):
    way = serializers.ChoiceField(list(WAYS.items()))
    players = serializers.ListField(child=DealtSerializer(), default=list, max_length=MAX_SEATS)
    play_for = Amount(default=0)
    rounded = serializers.BooleanField(default=False, help_text="To the tournament's note.")


class OfferedSerializer(PlainSerializer):
    player = serializers.IntegerField()
    amount = Amount()
    exact = Amount(help_text="Before any rounding to notes.")


class UndoActionSerializer(PlainSerializer):
    action = _count(required=True)


class PayPrizesSerializer(PlainSerializer):
    pay_from_box = serializers.BooleanField(default=False)


class ClockSerializer(PlainSerializer):
    level = serializers.IntegerField(help_text="A place in `levels`, from 0.")
    left = serializers.IntegerField(help_text="Milliseconds.")
    running = serializers.BooleanField()


class EntrantSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player_id")
    entries = serializers.IntegerField()
    rebuys = serializers.IntegerField()
    add_on = serializers.BooleanField()
    knockouts = serializers.IntegerField()
    bounties = Amount()
    sits = serializers.ListField(
        child=serializers.IntegerField(), source="place", allow_null=True, help_text="Table, seat."
    )


class PlacingSerializer(PlainSerializer):
    player = serializers.IntegerField(source="entrant.player_id")
    first = serializers.IntegerField(help_text="The best of the places that they share.")
    last = serializers.IntegerField()
    prize = Amount()


class MovedSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player_id")
    table = serializers.IntegerField()
    seat = serializers.IntegerField()


class LatestSerializer(PlainSerializer):
    action = serializers.IntegerField()
    words = serializers.CharField()
    may_undo = serializers.BooleanField()


class PendingMoveSerializer(PlainSerializer):
    id = serializers.IntegerField(source="step.pk")
    player = serializers.IntegerField(source="step.player_id", allow_null=True, help_text="Null: the next big blind.")
    from_table = serializers.IntegerField(source="step.from_table")
    table = serializers.IntegerField(source="step.table")
    seat = serializers.IntegerField(source="step.seat")
    words = serializers.CharField()


class TournamentEventSerializer(PlainSerializer):
    id = serializers.IntegerField(source="event.step.pk")
    kind = serializers.CharField(source="event.kind")
    at = serializers.DateTimeField(source="event.at")
    player = serializers.IntegerField(source="event.player_id")
    takers = serializers.ListField(child=serializers.IntegerField(), source="event.taker_ids")
    amount = Amount(source="event.price", help_text="Paid for a purchase, or won by a deal.")
    chips = serializers.IntegerField(source="event.step.chips")
    payment = serializers.CharField(source="event.way")
    paid_to = serializers.IntegerField(source="event.paid_to_id", allow_null=True)
    words = serializers.CharField()
    removed = serializers.BooleanField()


class TournamentSerializer(PlainSerializer):
    night = serializers.IntegerField()
    terms = TermsSerializer()
    levels = LevelSerializer(many=True)
    clock = ClockSerializer()
    is_late = serializers.BooleanField(help_text="The cut-off has passed.")
    is_over = serializers.BooleanField(help_text="It can be finished.")
    pool = Amount()
    prizes = serializers.ListField(child=Amount())
    average = serializers.IntegerField(allow_null=True)
    entrants = EntrantSerializer(many=True)
    placings = PlacingSerializer(many=True)
    moves = MovedSerializer(many=True, help_text="Who was last told to move.")
    broken_tables = serializers.ListField(child=serializers.IntegerField())
    actions = LatestSerializer(many=True, help_text="The latest, newest first.")
    chips = serializers.IntegerField(help_text="In play.")
    final_table = serializers.IntegerField(allow_null=True)
    pending_moves = PendingMoveSerializer(many=True, help_text="Not yet marked done.")
    events = TournamentEventSerializer(many=True, help_text="All of them, newest first.")
    problems = serializers.ListField(child=serializers.CharField(), help_text="To correct before it can finish.")
    revision = serializers.IntegerField(allow_null=True, help_text="Of this write, for `take-back/`.")
