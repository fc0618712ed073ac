"""What the API sends for the entries of the book."""

from rest_framework import serializers

from tracker.ledger.models import Account, Kind
from tracker.web.api import Amount, PlainSerializer


class PostingSerializer(PlainSerializer):
    account = serializers.ChoiceField(Account.choices)
    player = serializers.IntegerField(source="player_id", allow_null=True)
    amount = Amount(help_text="Above zero is owed.")


class EntrySerializer(PlainSerializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Kind.choices)
    player = serializers.IntegerField(source="player_id", allow_null=True, help_text="As written, before any merge.")
    payee = serializers.IntegerField(source="payee_id", allow_null=True)
    fund = serializers.IntegerField(source="fund_id", allow_null=True, help_text="Its holder is the `payee`.")
    amount = Amount()
    cash = Amount(help_text="How much of it went into, or came out of, the box.")
    paid = Amount(help_text="How much of it the player paid to `payee` on the spot.")
    sharing = serializers.CharField(help_text="How a gap was shared, if it was.")
    postings = PostingSerializer(many=True)
    note = serializers.CharField(source="latest_note")
    voids = serializers.IntegerField(source="voids_id", allow_null=True)
    voided = serializers.BooleanField()
    original = serializers.IntegerField(
        source="original_id", allow_null=True, help_text="For a correction, the first version of the entry."
    )
    at = serializers.DateTimeField(allow_null=True)
    logged_at = serializers.DateTimeField()
    logged_by = serializers.CharField(allow_null=True)
