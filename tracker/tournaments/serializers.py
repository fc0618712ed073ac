from typing import Any

from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.nights.models import Seat
from tracker.nights.serializers import StartSerializer
from tracker.nights.services.seating import MAX_SEATS
from tracker.tournaments.models import Schedule
from tracker.tournaments.schedule import MAX_CHIPS, MAX_LEVELS, MAX_MINUTES
from tracker.tournaments.services.ending import WAYS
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


class EnterSerializer(PlainSerializer):
    seats = serializers.ListField(child=ClubRowField(Seat), max_length=MAX_SEATS)


class OneSeatSerializer(PlainSerializer):
    seat = ClubRowField(Seat)


class BustSerializer(PlainSerializer):
    player = ClubRowField(Player)
    by = ClubRowField(Player, required=False)
    stack = _count("At the start of the hand. Needed if several go out on it.")


class BustsSerializer(PlainSerializer):
    players = serializers.ListField(child=BustSerializer(), max_length=MAX_SEATS)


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
