"""What the API takes and sends for players' links."""

from django.urls import reverse
from rest_framework import serializers

from tracker.mylink.models import PlayerLink
from tracker.schedule.models import Choice, ScheduledGame
from tracker.settleup.serializers import PayLinkSerializer, PaymentSerializer, StatementItemSerializer
from tracker.web.api import Amount, ClubRowField, PlainSerializer


class NewPlayerLinkSerializer(PlainSerializer):
    can_join = serializers.BooleanField(default=False, help_text="It can become an account. Only for an owner.")
    replace = serializers.BooleanField(default=False, help_text="End the link that the player has.")


class PlayerLinkSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player_id", help_text="As made, before any merge.")
    made_by = serializers.CharField()
    made_at = serializers.DateTimeField()
    can_join = serializers.BooleanField()
    link = serializers.SerializerMethodField(help_text="Null for everyone but the account that made it.")

    def get_link(self, link: PlayerLink) -> str | None:
        request = self.context["request"]
        if not link.nonce or link.made_by_id != request.user.pk:
            return None
        return str(request.build_absolute_uri(reverse("my-link", args=[link.token])))


class MyLineSerializer(PlainSerializer):
    id = serializers.IntegerField(source="state.line.pk")
    payer = serializers.CharField(source="state.line.payer")
    payee = serializers.CharField(source="state.line.payee")
    is_to_pay = serializers.BooleanField(source="viewer_pays", help_text="False if the player is to be paid.")
    amount = Amount(source="state.left", help_text="What is still to pay.")
    may_mark = serializers.BooleanField(help_text="False if only a partner in a shared wallet can, with an account.")
    links = PayLinkSerializer(many=True)


class MyResultSerializer(PlainSerializer):
    date = serializers.DateField()
    amount = Amount()


class MyLinkSerializer(PlainSerializer):
    club = serializers.CharField()
    currency = serializers.CharField(source="club.currency")
    player = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")
    balance = Amount(source="dues.balance", help_text="Above zero is owed money.")
    owes = Amount(source="dues.owes")
    owed = Amount(source="dues.owed")
    is_planning = serializers.BooleanField(help_text="True, with lines missing, while the plan is being worked out.")
    lines = MyLineSerializer(many=True, source="plan.own_lines")
    pages = serializers.IntegerField(source="plan.page.paginator.num_pages", help_text="Of `lines`: see `page`.")


class MyPaymentSerializer(PaymentSerializer):
    payer_name = serializers.CharField(source="entry.player")
    payee_name = serializers.CharField(source="entry.payee")


class MyGameSerializer(PlainSerializer):
    id = serializers.IntegerField(source="game.pk")
    starts_at = serializers.DateTimeField(source="game.starts_at")
    place = serializers.CharField(source="game.place")
    address = serializers.CharField(help_text="Blank unless the host shows it on links.")
    stakes = serializers.CharField()
    note = serializers.CharField(source="game.note")
    free_seats = serializers.IntegerField(source="attendance.free_seats")
    choice = serializers.CharField(source="standing.choice", help_text="`in`, `maybe`, `out`, or blank.")
    waiting_number = serializers.IntegerField(source="standing.waiting_number", allow_null=True)


class MyNextGameSerializer(PlainSerializer):
    game = MyGameSerializer(source="next_game.shown", allow_null=True)


class MyAnswerSerializer(PlainSerializer):
    game = ClubRowField(ScheduledGame)
    choice = serializers.ChoiceField(Choice.choices, required=False)
    late = serializers.BooleanField(required=False)
    guest = serializers.CharField(required=False, allow_blank=True, help_text="A guest's name. Blank for none.")


class MyStatementSerializer(PlainSerializer):
    items = StatementItemSerializer(many=True, source="statement", help_text="Newest first, without notes.")


class MyResultsSerializer(PlainSerializer):
    total = Amount(source="total_result")
    nights = MyResultSerializer(many=True, source="results", help_text="Newest first.")
