from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.nights.serializers import StartSerializer
from tracker.schedule.models import Choice, Repeat
from tracker.web.api import Amount, ClubRowField, PlainSerializer


def _text(help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, help_text=help_text)


class PlanGameSerializer(PlainSerializer):
    date = serializers.DateField()
    time = serializers.TimeField(help_text="In the club's time zone.")
    repeat = serializers.ChoiceField(Repeat.choices, required=False, help_text="Once, unless given.")
    place = _text()
    address = _text()
    shows_address = serializers.BooleanField(required=False, help_text="Whether links and feeds show the address.")
    is_tournament = serializers.BooleanField(required=False)
    buy_in = Amount(required=False, help_text="The club's, unless given.")
    stakes = _text("In your own words, such as the blinds.")
    seats = serializers.IntegerField(required=False, help_text="8, unless given.")
    note = _text()


class ChangeScheduledGameSerializer(PlanGameSerializer):
    date = serializers.DateField(required=False)
    time = serializers.TimeField(required=False, help_text="In the club's time zone.")
    repeat = serializers.ChoiceField(Repeat.choices, required=False, help_text="It applies from this game on.")
    buy_in = Amount(required=False)
    seats = serializers.IntegerField(required=False)
    later_too = serializers.BooleanField(required=False, help_text="Make the same changes to the series' later games.")


class ScheduledGameSerializer(PlanGameSerializer):
    id = serializers.IntegerField()
    series = serializers.IntegerField(source="series_id", help_text="The same for every date of a game that repeats.")
    repeat = serializers.ChoiceField(Repeat.choices, source="series.repeat")
    starts_at = serializers.DateTimeField()
    called_off = serializers.BooleanField()
    started = serializers.BooleanField()
    night = serializers.IntegerField(source="night_id", allow_null=True)


class AttendeeSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player.pk", help_text="For a guest, the player who brings them.")
    name = serializers.CharField()
    is_guest = serializers.BooleanField()
    late = serializers.BooleanField()


class AttendanceSerializer(PlainSerializer):
    seated = AttendeeSerializer(many=True)
    waiting = AttendeeSerializer(many=True, help_text="The first gets the next seat.")
    maybe = serializers.ListField(child=serializers.IntegerField())
    out = serializers.ListField(child=serializers.IntegerField())
    unanswered = serializers.ListField(child=serializers.IntegerField())


class GiveSeatSerializer(PlainSerializer):
    player = ClubRowField(Player)


class GameAnswerSerializer(PlainSerializer):
    player = ClubRowField(Player, required=False, help_text="Your own, unless given. Only a scorer may name another.")
    choice = serializers.ChoiceField(Choice.choices, required=False)
    late = serializers.BooleanField(required=False)
    guest = _text("A guest's name. Blank for none.")


class StartScheduledGameSerializer(StartSerializer):
    """Without `players` and `guests`, those who are in are seated."""


class InvitationTextSerializer(PlainSerializer):
    link = serializers.CharField()
    text = serializers.CharField(help_text="Ready for the group chat.")
