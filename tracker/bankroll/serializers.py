"""The bankroll's serializers. Each amount is decimal text in the currency of the object that holds it."""

from typing import Any, cast, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tracker.bankroll.models import MOST_MINUTES, Type
from tracker.bankroll.overview import ASSUMPTIONS, FORMULA, Overview
from tracker.bankroll.risk import Verdict
from tracker.clubs.names import MAX_NAME
from tracker.clubs.validation import MAX_NOTE
from tracker.money.amounts import Unit
from tracker.stats.figures import Figure, as_decimal
from tracker.web.api import Amount, PlainSerializer


class InOwnCurrency(PlainSerializer):
    def to_representation(self, instance: Any) -> dict[str, Any]:
        cast(dict[str, Any], self.context)["unit"] = Unit(instance.currency, places=instance.digits)
        return super().to_representation(instance)


class BankrollEntrySerializer(InOwnCurrency):
    id = serializers.IntegerField(read_only=True)
    type = serializers.ChoiceField(Type.choices)
    date = serializers.DateField()
    currency = serializers.CharField(max_length=3)
    change = Amount(read_only=True, help_text="What it does to the bankroll.")
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE)
    amount = Amount(required=False, help_text="Of a deposit or a withdrawal. What follows is of a game.")
    place = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NAME)
    buy_in = Amount(required=False, help_text="The first, which is the game's stakes.")
    rebuys = Amount(required=False)
    cash_out = Amount(required=False)
    costs = Amount(required=False)
    minutes = serializers.IntegerField(required=False, allow_null=True, min_value=1, max_value=MOST_MINUTES)
    same_as_night = serializers.BooleanField(
        required=False, allow_null=True, help_text="True leaves it out, while it has a `twin` in the lines."
    )
    upload = serializers.IntegerField(source="upload_id", read_only=True, allow_null=True, help_text="Its import.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        needed = ("buy_in", "cash_out") if attrs["type"] == Type.GAME else ("amount",)
        if missing := {name: f"A {attrs['type']} needs this." for name in needed if name not in attrs}:
            raise serializers.ValidationError(missing)
        return attrs


class BankrollLineSerializer(InOwnCurrency):
    type = serializers.ChoiceField(Type.choices)
    date = serializers.DateField()
    currency = serializers.CharField()
    change = Amount()
    stakes = Amount(help_text="The usual buy-in, or zero if that is not known.")
    seconds = serializers.IntegerField(allow_null=True)
    club = serializers.IntegerField(allow_null=True)
    night = serializers.IntegerField(allow_null=True)
    entry = serializers.IntegerField(allow_null=True)
    place = serializers.CharField()
    note = serializers.CharField()
    twin = serializers.IntegerField(allow_null=True, help_text="The club whose night this game may be.")
    counts = serializers.BooleanField()


class BankrollFigureSerializer(PlainSerializer):
    key = serializers.CharField()
    name = serializers.CharField(source="label")
    value = serializers.SerializerMethodField(
        "as_text", help_text="Decimal text, or null if there is too little to tell."
    )
    count = serializers.IntegerField(help_text="Of results.")
    about = serializers.CharField()
    query = serializers.SerializerMethodField(help_text="The filters of `lines/` that give the results behind it.")

    def as_text(self, figure: Figure) -> str | None:
        value = as_decimal(figure.value, figure.kind, self.context["unit"])
        return None if value is None else f"{value:f}"

    def get_query(self, figure: Figure) -> str:
        return figure.link.partition("?")[2]


class BankrollPointSerializer(PlainSerializer):
    date = serializers.DateField()
    bankroll = Amount()
    result = Amount()


class BankrollSourceSerializer(PlainSerializer):
    title = serializers.CharField()
    club = serializers.IntegerField(allow_null=True)
    type = serializers.ChoiceField(Type.choices)
    count = serializers.IntegerField()
    change = Amount()


class BankrollRiskSerializer(PlainSerializer):
    stakes = Amount(allow_null=True)
    usual_stakes = serializers.SerializerMethodField()
    outlook = serializers.ChoiceField(get_args(Verdict), source="risk.verdict")
    percent = serializers.IntegerField(source="risk.percent", allow_null=True, help_text="Rounded up.")
    at_worst = serializers.IntegerField(
        source="risk.at_worst", allow_null=True, help_text="At the low end of the average's 95% interval."
    )
    words = serializers.CharField(source="risk_words")
    formula = serializers.SerializerMethodField()
    figures = BankrollFigureSerializer(source="risk_figures", many=True)

    def get_usual_stakes(self, view: Overview) -> list[str]:
        return [plain for _, plain in view.usual_stakes]

    def get_formula(self, view: Overview) -> str:
        return f"{FORMULA}. {ASSUMPTIONS}"


class BankrollMonthSerializer(PlainSerializer):
    limit = Amount(allow_null=True)
    lost = Amount()
    left = Amount(allow_null=True, help_text="Below zero, once the limit is passed.")
    figures = BankrollFigureSerializer(source="month_figures", many=True)


class BankrollSerializer(InOwnCurrency):
    ready = serializers.BooleanField(help_text="False while a club's last changes are being taken in. Ask again.")
    currency = serializers.CharField()
    currencies = serializers.ListField(child=serializers.CharField())
    figures = BankrollFigureSerializer(many=True)
    curve = serializers.SerializerMethodField()
    sources = BankrollSourceSerializer(many=True)
    risk = BankrollRiskSerializer(source="*")
    month = BankrollMonthSerializer(source="*")
    in_doubt = serializers.IntegerField(source="data.in_doubt", help_text="Games that may count twice.")
    left_out = serializers.IntegerField(source="data.left_out", help_text="Games said to be a club's night.")

    @extend_schema_field(BankrollPointSerializer(many=True))
    def get_curve(self, view: Overview) -> list[dict[str, str]]:
        plain = view.unit.plain
        return [{"date": day, "bankroll": plain(all_), "result": plain(won)} for day, all_, won in view.data["curve"]]


class LossLimitSerializer(InOwnCurrency):
    currency = serializers.CharField(read_only=True)
    amount = Amount()


class RebuyWarningSerializer(InOwnCurrency):
    club = serializers.IntegerField(source="night.club_id")
    night = serializers.IntegerField(source="night.pk")
    currency = serializers.CharField()
    limit = Amount()
    lost = Amount(help_text="In the night's month, without the night.")
    won = Amount(help_text="Likewise, if they are up.")
    in_for = Amount()
    rebuy = Amount()
    passed = serializers.BooleanField(
        help_text="They are not up for the month, and `in_for` takes them past the limit."
    )
    words = serializers.CharField()


class BankrollFileSerializer(PlainSerializer):
    file = serializers.FileField(allow_empty_file=True)


class BankrollImportSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    made_at = serializers.DateTimeField()
    added = serializers.IntegerField()
    transfers = serializers.IntegerField(help_text="How many of those added are deposits or withdrawals.")
    undone_at = serializers.DateTimeField(allow_null=True)
    repeats = serializers.IntegerField(help_text="Games that were here already.")
    notes = serializers.ListField(child=serializers.CharField())
