"""What the API takes and sends for a correction."""

from typing import Any

from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.clubs.validation import MAX_NOTE
from tracker.ledger.details import CHANGEABLE, Way
from tracker.ledger.models import Entry, Kind
from tracker.nights.changes import Add, AnyChange, Change, Remove, Restore
from tracker.nights.counting import Count
from tracker.nights.gaps import GapChoice
from tracker.nights.serializers import GapChoiceSerializer
from tracker.nights.services.corrections import MAX_CHANGES
from tracker.web.api import Amount, ClubRowField, PlainSerializer

_DETAILS = {"player", "amount", "count", "other", "way", "handed", "at", "note"}
_FIELDS = {  # by action: those that it needs, and those that it may have
    "change": ({"entry"}, _DETAILS),
    "add": ({"kind", "player"}, _DETAILS),
    "remove": ({"entry"}, {"reason"}),
    "restore": ({"entry"}, set[str]()),
}


class EntryChangeSerializer(PlainSerializer):
    action = serializers.ChoiceField(list(_FIELDS))
    entry = ClubRowField(Entry, required=False, help_text="For all but `add`.")
    kind = serializers.ChoiceField([kind.value for kind in CHANGEABLE], required=False, help_text="For `add`.")
    player = ClubRowField(Player, required=False)
    amount = Amount(required=False)
    count = Amount("chip_unit", required=False, help_text="Of a cash-out, in the night's chips, instead of `amount`.")
    other = ClubRowField(Player, required=False, help_text="Who was paid, the seller, the borrower, or a bet's winner.")
    way = serializers.ChoiceField([way.value for way in Way], required=False, help_text="`paid` is to `other`.")
    handed = Amount(required=False, help_text="From the box. Needed if a cash-out that was paid from it changes.")
    at = serializers.DateTimeField(required=False)
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE)
    reason = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE, help_text="For `remove`.")

    def validate(self, data: dict[str, Any]) -> AnyChange:
        action = data.pop("action")
        needed, optional = _FIELDS[action]
        if missing := needed - data.keys():
            raise serializers.ValidationError(dict.fromkeys(sorted(missing), f"`{action}` needs this."))
        if extra := data.keys() - needed - optional:
            raise serializers.ValidationError(dict.fromkeys(sorted(extra), f"`{action}` does not take this."))
        if {"amount", "count"} <= data.keys():
            raise serializers.ValidationError("Give one of amount and count.")
        for name, convert in (("count", Count), ("way", Way), ("kind", Kind)):
            if name in data:
                data[name] = convert(data[name])
        classes: dict[str, type[AnyChange]] = {"change": Change, "add": Add, "remove": Remove, "restore": Restore}
        return classes[action](**data)


class NightCorrectionSerializer(GapChoiceSerializer):
    """With no choice about a gap, it is borne as at the last closing."""

    changes = serializers.ListField(child=EntryChangeSerializer(), max_length=MAX_CHANGES)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        to, sharing = data.pop("gap_to", None), data.pop("share_gap", None)
        choice = GapChoice(to, sharing, data.pop("leave_out", None), data.pop("step", 1))
        return data | {"gap": choice if to or sharing else None}


class SaveCorrectionSerializer(NightCorrectionSerializer):
    seen = serializers.IntegerField(required=False, help_text="A `revision`. If the night has moved on, it is refused.")


class CorrectionRowSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")
    before = Amount(help_text="Their result.")
    after = Amount()
    balance_change = Amount()


class CorrectionPreviewSerializer(PlainSerializer):
    rows = CorrectionRowSerializer(many=True, help_text="Those who gain or lose.")
    gap = Amount()
    needs_gap_choice = serializers.BooleanField()
    changes_anything = serializers.BooleanField()
    revision = serializers.IntegerField()
