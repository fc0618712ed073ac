from fractions import Fraction
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.hands.serializers import HandSerializer
from tracker.stats.figures import Bar, Figure, Kind, as_decimal
from tracker.stats.league import FORMULAS
from tracker.stats.models import DecidedBy
from tracker.web.api import Amount, ClubRowField, PlainSerializer

_DECIMAL = {"type": "string", "nullable": True, "example": "12.5"}


@extend_schema_field(_DECIMAL)
class Value(serializers.Field[Fraction | int | None, Any, str, Any]):
    """Decimal text, or null where there is nothing to work it out from."""

    def __init__(self, kind: Kind, **kwargs: Any) -> None:
        super().__init__(read_only=True, **kwargs)
        self.kind = kind

    def to_representation(self, value: Fraction | int | None) -> str:
        return str(as_decimal(value, self.kind, self.context["unit"]))


def _api_link(figure: Figure | Bar) -> str | None:
    """Each page that a figure leads to has a route of the same path."""
    return f"/api/v1{figure.link}" if figure.link and figure.count else None


class FigureSerializer(PlainSerializer):
    key = serializers.CharField()
    title = serializers.CharField(source="label")
    value = serializers.SerializerMethodField("decimal", help_text="Null where there is nothing to work it out from.")
    count = serializers.IntegerField()
    counts = serializers.CharField(source="noun", help_text="What `count` is a count of.")
    about = serializers.CharField()
    who = serializers.CharField(help_text="Whose record it is.")
    behind = serializers.SerializerMethodField(help_text="The route to the nights or hands behind it, if any.")

    @extend_schema_field(_DECIMAL)
    def decimal(self, figure: Figure) -> str | None:
        return None if figure.value is None else str(as_decimal(figure.value, figure.kind, self.context["unit"]))

    def get_behind(self, figure: Figure) -> str | None:
        return _api_link(figure)


class MoneyRowSerializer(PlainSerializer):
    title = serializers.CharField(source="label")
    count = serializers.IntegerField()
    value = Value("signed")
    behind = serializers.SerializerMethodField()

    def get_behind(self, row: Bar) -> str | None:
        return _api_link(row)


class BlindsRowSerializer(MoneyRowSerializer):
    value = Value("blinds")


class PointSerializer(PlainSerializer):
    date = serializers.DateField()
    result = Amount()


class StandingSerializer(PlainSerializer):
    place = serializers.IntegerField(help_text="By the column that is sorted by. Players who tie share a place.")
    player = serializers.IntegerField()
    name = serializers.CharField()
    nights = serializers.IntegerField()
    won = serializers.IntegerField(help_text="Nights with a result above zero.")
    timed_nights = serializers.IntegerField(help_text="Nights whose hours are known.")
    bought_nights = serializers.IntegerField(help_text="Nights whose buy-ins are known.")
    result = Amount()
    per_night = Value("signed")
    per_hour = Value("signed")
    return_on_buy_ins = Value("percent")
    nights_up = Value("percent")
    attendance = Value("percent")
    running = PointSerializer(many=True, help_text="The result so far, at up to about 100 of the club's nights.")


class RivalSerializer(PlainSerializer):
    taker = serializers.IntegerField(source="taker.pk")
    giver = serializers.IntegerField(source="giver.pk")
    amount = Amount(source="net")
    hands = serializers.IntegerField()


class LeagueRowSerializer(PlainSerializer):
    place = serializers.IntegerField(help_text="Players with equal points share a place.")
    player = serializers.IntegerField(source="player.pk")
    points = Value("points")
    played = serializers.IntegerField()
    cashes = serializers.IntegerField()
    wins = serializers.IntegerField()
    knockouts = serializers.IntegerField()
    return_on_buy_ins = Value("percent")


class Readiness(PlainSerializer):
    ready = serializers.BooleanField(help_text="False while the latest changes are being taken in. Ask again.")


class StandingsSerializer(Readiness):
    final = serializers.BooleanField(help_text="They are of a season that has ended.")
    nights = serializers.IntegerField()
    players = StandingSerializer(many=True)
    league = LeagueRowSerializer(many=True)
    records = FigureSerializer(many=True)
    rivals = RivalSerializer(many=True, help_text="From logged hands only.")


class WinRateSerializer(PlainSerializer):
    words = serializers.CharField()
    low = Amount(allow_null=True, help_text="The 95% interval of the result per night.")
    high = Amount(allow_null=True)


class GameStatsSerializer(PlainSerializer):
    game = serializers.CharField()
    figures = FigureSerializer(many=True)
    positions = BlindsRowSerializer(many=True, help_text="In bb/100.")
    verdict = serializers.CharField()


class LuckPointSerializer(PlainSerializer):
    date = serializers.DateField()
    hands = serializers.IntegerField()
    won = Value("blinds")
    all_in_ev = Value("blinds")


class PlayerStatsSerializer(Readiness):
    player = serializers.IntegerField()
    figures = FigureSerializer(many=True)
    running = PointSerializer(many=True)
    win_rate = WinRateSerializer(allow_null=True)
    spread = MoneyRowSerializer(many=True, help_text="In each night's own buy-ins.")
    by_game = MoneyRowSerializer(many=True, help_text="A night's game comes from its logged hands only.")
    hands_by_game = MoneyRowSerializer(many=True, help_text="Each judged hand, under its own game.")
    by_stakes = MoneyRowSerializer(many=True)
    by_weekday = MoneyRowSerializer(many=True)
    games = GameStatsSerializer(many=True, help_text="From stretches in which every hand was recorded.")
    luck = LuckPointSerializer(many=True, help_text="Running totals, in big blinds.")
    starting_hands = BlindsRowSerializer(many=True, help_text="In big blinds. Of others, only those that they showed.")
    tournaments = FigureSerializer(many=True)
    splits = FigureSerializer(many=True)
    by_targets = MoneyRowSerializer(many=True)
    rivals = MoneyRowSerializer(many=True)


class LeagueNightSerializer(PlainSerializer):
    place = serializers.IntegerField()
    entrants = serializers.IntegerField()
    points = Value("points")
    counts = serializers.BooleanField(help_text="False if the season counts only better results of theirs.")


class PlayedNightSerializer(PlainSerializer):
    night = serializers.IntegerField(source="night_id")
    date = serializers.DateField()
    game = serializers.CharField(help_text="Blank if no hand was logged, and `mixed` for several games.")
    result = Amount(source="played.result")
    bought = Amount(source="played.bought", allow_null=True)
    seconds = serializers.IntegerField(source="played.seconds", allow_null=True)
    league = LeagueNightSerializer(allow_null=True, help_text="Given when the list is of tournaments alone.")


class BetweenSerializer(PlainSerializer):
    hand = serializers.IntegerField(source="hand.pk")
    amount = Amount(source="between", help_text="What the player took from the rival, or below zero gave.")


class HandsBehindSerializer(PlainSerializer):
    more = serializers.BooleanField(help_text="There is another page.")
    results = HandSerializer(many=True)
    between = BetweenSerializer(many=True, help_text="For each hand of a head-to-head list.")


class NightResultSerializer(PlainSerializer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    result = Amount()


class StackSerializer(PlainSerializer):
    player = serializers.IntegerField()
    stacks = serializers.ListField(child=Amount("chip_unit", allow_null=True), help_text="Null while not seated.")


class HighlightSerializer(PlainSerializer):
    key = serializers.CharField(help_text="`pot`, `beat` or `comeback`.")
    words = serializers.CharField()
    hand = serializers.IntegerField(allow_null=True)


class RecapSerializer(Readiness):
    results = NightResultSerializer(many=True)
    hands = serializers.ListField(child=serializers.IntegerField(), help_text="After how many hands each stack is.")
    stacks = StackSerializer(many=True, help_text="In money, unless the night's chips are not.")
    highlights = HighlightSerializer(many=True)


class SeasonSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    start = serializers.DateField()
    end = serializers.DateField(required=False, allow_null=True, help_text="Null while it is running.")
    formula = serializers.ChoiceField([(key, each.words) for key, each in FORMULAS.items()], required=False)
    best = serializers.IntegerField(required=False, allow_null=True, help_text="Only this many tournaments count.")
    decided_by = serializers.ChoiceField(DecidedBy.choices, required=False, help_text="What makes the champion.")


class EndSeasonSerializer(PlainSerializer):
    end = serializers.DateField(required=False, help_text="Its last day. Today, if it is left out.")
    decided_by = serializers.ChoiceField(DecidedBy.choices, required=False)


class SeasonAwardSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    title = serializers.CharField()
    player = ClubRowField(Player)


class SeasonPlaceSerializer(PlainSerializer):
    place = serializers.IntegerField()
    player = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")
    score = serializers.CharField(help_text="Decimal text: money or league points, whichever decides the season.")


class SeasonFinalSerializer(Readiness):
    season = SeasonSerializer()
    champions = serializers.ListField(child=serializers.IntegerField(), help_text="Empty until the season has ended.")
    table = SeasonPlaceSerializer(many=True)
    records = FigureSerializer(many=True)
    awards = SeasonAwardSerializer(many=True)
