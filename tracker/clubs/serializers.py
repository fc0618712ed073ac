"""Serializers for clubs, accounts, members and players."""

from typing import Any, cast

from rest_framework import serializers

from tracker.clubs import services
from tracker.clubs.models import Invitation, Player, Role, Stakes
from tracker.clubs.names import MAX_NAME
from tracker.clubs.views.club import invitation_link
from tracker.money.amounts import MAX_AMOUNT
from tracker.web.api import Amount, ClubRowField, PlainSerializer


class StakesSerializer(PlainSerializer):
    buy_in = Amount()
    rate_chips = serializers.IntegerField(required=False, allow_null=True, min_value=1, max_value=MAX_AMOUNT)
    rate_money = Amount(required=False, allow_null=True, help_text="What `rate_chips` chips cost.")
    smallest_chip = Amount("chip_unit", required=False, help_text="In chips if there is a rate, or else in money.")

    def to_representation(self, instance: Stakes) -> dict[str, Any]:
        cast(dict[str, Any], self.context).update(unit=instance.unit, chip_unit=instance.chip_unit)
        return super().to_representation(instance)


class NotationSerializer(PlainSerializer):
    """The fields that say how a club's amounts are to be read."""

    currency = serializers.CharField(required=False, max_length=3, help_text="USD unless given. It never changes.")
    locale = serializers.CharField(required=False, max_length=20)
    rate_chips = serializers.IntegerField(required=False, allow_null=True, min_value=1, max_value=MAX_AMOUNT)


class ClubSerializer(StakesSerializer, NotationSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    time_zone = serializers.CharField(required=False, max_length=64)
    digits = serializers.IntegerField(read_only=True, help_text="The decimals of the club's amounts.")
    digits_confirmed = serializers.BooleanField(read_only=True, help_text="If false, see `decimals/`.")


class ReadingSerializer(PlainSerializer):
    digits = serializers.IntegerField()
    amount = serializers.CharField(help_text="The example, as decimal text, if it was stored with these decimals.")


class DecimalsSerializer(PlainSerializer):
    currency = serializers.CharField(read_only=True)
    digits = serializers.IntegerField(help_text="The decimals that the stored amounts have: one of `readings`.")
    confirmed = serializers.BooleanField(read_only=True)
    example = serializers.CharField(read_only=True, help_text="Which amount the readings are of.")
    readings = ReadingSerializer(many=True, read_only=True)


class HouseRulesSerializer(PlainSerializer):
    rules = serializers.DictField(required=False, help_text="Of Splits. Those left out stay as they are.")
    notes = serializers.CharField(required=False, allow_blank=True)


class ChipSerializer(PlainSerializer):
    colour = serializers.CharField()
    value = Amount("chip_unit", help_text="In chips if the club has a rate, or else in money.")


class ChipSetSerializer(PlainSerializer):
    chips = serializers.ListField(child=ChipSerializer(), max_length=services.MAX_COLOURS)


class JoinSerializer(PlainSerializer):
    token = serializers.CharField(help_text="The last part of an invitation's link.")
    plays_as = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_NAME,
        help_text="The name of the player with no account that you are. Blank makes a new player.",
    )


class MeSerializer(PlainSerializer):
    name = serializers.CharField(read_only=True)
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)
    email_confirmed = serializers.BooleanField(
        read_only=True, help_text="Only a confirmed address gets password links."
    )
    password = serializers.CharField(
        required=False, write_only=True, trim_whitespace=False, help_text="Your password, to confirm the address."
    )
    wants_summaries = serializers.BooleanField(required=False)
    wants_reminders = serializers.BooleanField(required=False)


class DeleteAccountSerializer(PlainSerializer):
    password = serializers.CharField(trim_whitespace=False)


class MemberSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(source="user.name", read_only=True)
    role = serializers.ChoiceField(Role.choices, required=False)
    player = ClubRowField(Player, required=False, allow_null=True)


class InvitationSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    player = ClubRowField(Player, required=False, allow_null=True)
    link = serializers.SerializerMethodField()
    expires_at = serializers.DateTimeField(read_only=True)

    def get_link(self, invitation: Invitation) -> str:
        return invitation_link(self.context["request"], invitation)


class NewPlayerSerializer(PlainSerializer):
    name = serializers.CharField()


class PlayerSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(required=False)
    merged_into = serializers.IntegerField(source="merged_into_id", read_only=True, allow_null=True)
    archived = serializers.BooleanField(required=False)
    guest = serializers.BooleanField(required=False, help_text="Settles only with those at their last night.")
    ranked = serializers.BooleanField(required=False, help_text="Is in the standings.")


class MergeSerializer(PlainSerializer):
    into = ClubRowField(Player)


class AliasSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    player = ClubRowField(Player)
    name = serializers.CharField()
