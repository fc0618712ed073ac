from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tracker.clubs.models import Player
from tracker.clubs.validation import MAX_NOTE
from tracker.ledger.models import Entry
from tracker.money.pay_links import PROVIDERS
from tracker.nights.models import Night
from tracker.nights.services.seating import MAX_SEATS
from tracker.settleup.models import ROUNDINGS, Bond
from tracker.settleup.shares import shares_of
from tracker.web.api import Amount, ClubRowField, PlainSerializer


def _night(source: str, help_text: str = "") -> serializers.IntegerField:
    return serializers.IntegerField(source=source, allow_null=True, default=None, help_text=help_text)


class BalanceSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")
    balance = Amount(help_text="Above zero is owed money.")


class LineSerializer(PlainSerializer):
    id = serializers.IntegerField(source="line.pk")
    payer = serializers.IntegerField(source="line.payer_id")
    payee = serializers.IntegerField(source="line.payee_id")
    amount = Amount(source="left", help_text="What is still to pay.")
    night = _night("night.pk", "If it settles one night on its own.")
    unwanted = serializers.BooleanField(source="line.unwanted", help_text="The options leave no other way.")


class LineChangeSerializer(PlainSerializer):
    payer = serializers.IntegerField(source="payer.pk")
    payee = serializers.IntegerField(source="payee.pk")
    before = Amount(help_text="Zero for a new line.")
    after = Amount(help_text="Zero for a line that has gone.")
    night = _night("night.pk", "If it settles one night on its own.")


class PlanAfreshSerializer(PlainSerializer):
    night = ClubRowField(Night, required=False, help_text="Only the plan that this night’s debts are in.")


class PlanSerializer(PlainSerializer):
    ready = serializers.BooleanField(help_text="False, with lines missing, while the plan is being worked out.")
    minimal = serializers.BooleanField(help_text="It was proven to have the fewest payments.")
    balances = BalanceSerializer(many=True)
    lines = LineSerializer(many=True)
    summary = serializers.CharField(allow_null=True)
    changes = LineChangeSerializer(many=True, help_text="What corrections, or planning afresh, have changed.")
    changes_summary = serializers.CharField(allow_null=True, help_text="The same, as a message for the chat.")


class StatementItemSerializer(PlainSerializer):
    entry = serializers.IntegerField(source="entry_id")
    date = serializers.DateField()
    night = _night("night.pk")
    words = serializers.CharField()
    details = serializers.ListField(child=serializers.CharField(), help_text="What the amount includes, or a note.")
    amount = Amount()
    balance = Amount(help_text="After it.")


class StatementQuerySerializer(PlainSerializer):
    fold = serializers.BooleanField(default=False, help_text="Leave out what was undone.")


class StatementSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player.pk")
    items = StatementItemSerializer(many=True, help_text="Oldest first.")


class PayLinkSerializer(PlainSerializer):
    provider = serializers.CharField()
    handle = serializers.CharField()
    link = serializers.CharField(allow_null=True)
    qr = serializers.CharField(help_text="An SVG picture, as a data: address.")


class ExplainedLineSerializer(LineSerializer):
    reasons = StatementSerializer(many=True, help_text="Each side's statement since they were last square.")
    links = PayLinkSerializer(many=True)


class PortionSerializer(PlainSerializer):
    amount = Amount(required=False, help_text="All that is left, unless given.")


class NewPaymentSerializer(PlainSerializer):
    payer = ClubRowField(Player)
    payee = ClubRowField(Player)
    amount = Amount()
    night = ClubRowField(Night, required=False, help_text="Where nights are settled each on its own.")


class PaymentSerializer(PlainSerializer):
    id = serializers.IntegerField()
    payer = serializers.IntegerField(source="entry.player_id")
    payee = serializers.IntegerField(source="entry.payee_id")
    amount = Amount(source="entry.amount")
    line = serializers.IntegerField(source="line_id", allow_null=True)
    state = serializers.CharField(help_text="`sent`, `confirmed`, `disputed`, `undone` or `forgiven`.")
    voided = serializers.BooleanField(source="entry.voided")
    undo_unseen = serializers.BooleanField(help_text="The payer undid it once confirmed; the payee has not seen that.")
    at = serializers.DateTimeField(source="entry.at")


class ShareSerializer(PlainSerializer):
    player = ClubRowField(Player)
    amount = Amount()


class ChangedExpenseSerializer(PlainSerializer):
    what = serializers.CharField(max_length=MAX_NOTE)
    payer = ClubRowField(Player)
    amount = Amount()
    shares = serializers.ListField(child=ShareSerializer(), required=False, max_length=MAX_SEATS)
    among = serializers.ListField(
        child=ClubRowField(Player),
        required=False,
        max_length=MAX_SEATS,
        help_text="They share evenly what `shares` leaves.",
    )

    def validate_shares(self, shares: list[dict[str, Any]]) -> dict[Player, int]:
        by_player = {each["player"]: each["amount"] for each in shares}
        if len(by_player) < len(shares):
            raise serializers.ValidationError("A player is given twice.")
        return by_player


class NewExpenseSerializer(ChangedExpenseSerializer):
    night = ClubRowField(Night, required=False)


class ExpenseSerializer(PlainSerializer):
    id = serializers.IntegerField(help_text="That of its entry.")
    what = serializers.CharField(source="note")
    payer = serializers.IntegerField(source="player_id")
    amount = Amount()
    shares = serializers.SerializerMethodField()
    night = _night("towards.night.pk")
    voided = serializers.BooleanField()
    original = serializers.IntegerField(
        source="original_id", allow_null=True, help_text="Its first version, if changed."
    )
    at = serializers.DateTimeField()

    @extend_schema_field(ShareSerializer(many=True))
    def get_shares(self, entry: Entry) -> list[dict[str, object]]:
        plain = self.context["unit"].plain
        return [{"player": p.pk, "amount": plain(part)} for p, part in shares_of(entry, self.context["roster"]).items()]


class OptionsSerializer(PlainSerializer):
    nightly = serializers.BooleanField(required=False, help_text="Each night is settled on its own.")
    banker = ClubRowField(Player, required=False, allow_null=True)
    round_to = serializers.ChoiceField(ROUNDINGS, required=False, help_text="In whole units of the currency.")
    pay_links = serializers.BooleanField(required=False, help_text="Providers may forbid gambling payments.")


class PairSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    first = ClubRowField(Player)
    second = ClubRowField(Player)
    bond = serializers.ChoiceField(Bond.choices)


class HandlesSerializer(PlainSerializer):
    def get_fields(self) -> dict[str, Any]:
        text: dict[str, Any] = {"required": False, "allow_blank": True, "max_length": 100}
        fields = {key: serializers.CharField(help_text=each.example, **text) for key, each in PROVIDERS.items()}
        return fields | {"holder": serializers.CharField(help_text="The name on the SEPA account.", **text)}
