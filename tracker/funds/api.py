from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.models import Role
from tracker.funds import serializers
from tracker.funds.models import HighHand
from tracker.funds.presenter import latest_entries, shown_entries, shown_funds
from tracker.funds.services import high_hands, money, setup
from tracker.ledger.models import Entry, Fund
from tracker.nights.models import NOT_DISCARDED
from tracker.web.api import ClubViewSet, M


class _FundViewSet(ClubViewSet[M]):
    def show_fund(self, fund_id: int, status: int = 200) -> Response:
        [shown] = shown_funds(self.by.club, only=fund_id)
        return Response(serializers.FundSerializer(shown, context=self.get_serializer_context()).data, status)

    def show_entry(self, entry: Entry, status: int = 200) -> Response:
        [shown] = shown_entries(self.by.club, self.by.club.entries.filter(pk=entry.pk))
        return Response(serializers.FundEntrySerializer(shown, context=self.get_serializer_context()).data, status)


class Funds(_FundViewSet[Fund]):
    """Jackpots and kitties."""

    queryset = Fund.objects.all()
    serializer_class = serializers.FundSerializer
    writer = Role.OWNER

    def list(self, request: Request, club_id: int) -> Response:
        page = self.paginate_queryset(shown_funds(self.by.club))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def retrieve(self, request: Request, club_id: int, pk: int) -> Response:
        return self.show_fund(self.get_object().pk)

    @extend_schema(request=serializers.NewFundSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        return self.show_fund(setup.start_fund(self.by, **self.read(serializers.NewFundSerializer)).pk, 201)

    @extend_schema(request=serializers.FundChangeSerializer)
    def partial_update(self, request: Request, club_id: int, pk: int) -> Response:
        """A new holder is owed the fund by the old one."""
        setup.change_fund(self.by, self.get_object(), **self.read(serializers.FundChangeSerializer))
        return self.show_fund(pk)

    @extend_schema(methods=["GET"], responses=serializers.FundEntrySerializer(many=True))
    @extend_schema(
        methods=["POST"], request=serializers.NewFundEntrySerializer, responses={201: serializers.FundEntrySerializer}
    )
    @action(["get", "post"], detail=True, writer=Role.SCORER)
    def entries(self, request: Request, club_id: int, pk: int) -> Response:
        """The last version of each entry, newest first. A new entry at a closed night closes it again."""
        fund = self.get_object()
        if request.method == "POST":
            return self.show_entry(money.add_entry(self.by, fund, **self.read(serializers.NewFundEntrySerializer)), 201)
        page = self.paginator.paginate_queryset(latest_entries(fund), request) if self.paginator else None
        shown, context = shown_entries(self.by.club, page or []), self.get_serializer_context()
        return self.get_paginated_response(serializers.FundEntrySerializer(shown, many=True, context=context).data)

    @extend_schema(request=serializers.LevyChangeSerializer, responses=serializers.LevySerializer)
    @action(["get", "patch"], detail=True, url_path="nights/<int:night_id>", writer=Role.SCORER)
    def levy(self, request: Request, club_id: int, pk: int, night_id: int) -> Response:
        """What the fund takes at one night."""
        fund, night = self.get_object(), get_object_or_404(self.by.club.nights.filter(NOT_DISCARDED), pk=night_id)
        if request.method == "PATCH":
            setup.set_levy(self.by, fund, night, **self.read(serializers.LevyChangeSerializer))
        levy = setup.levy_at(fund, night)
        return Response(serializers.LevySerializer(levy, context=self.get_serializer_context()).data)

    @extend_schema(request=serializers.NewHighHandSerializer)
    @action(["post"], detail=True, url_path="high-hand", writer=Role.SCORER)
    def high_hand(self, request: Request, club_id: int, pk: int) -> Response:
        """Set a new hand to beat. It must beat the last."""
        fund, given = self.get_object(), self.read(serializers.NewHighHandSerializer)
        if "hand" in given:
            high_hands.take_from_hand(self.by, fund, **given)
        else:
            high_hands.type_high_hand(self.by, fund, **given)
        return self.show_fund(pk)


class FundEntries(_FundViewSet[Entry]):
    queryset = Entry.objects.none()
    serializer_class = serializers.FundEntrySerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return self.by.club.entries.exclude(fund=None) if hasattr(self, "by") else Entry.objects.none()

    @extend_schema(request=serializers.FundEntryChangeSerializer)
    @action(["post"], detail=True)
    def change(self, request: Request, club_id: int, pk: int) -> Response:
        """Replace it by a new version, which has a new id. If no money differs, it stays."""
        entry = self.get_object()
        return self.show_entry(money.change_entry(self.by, entry, **self.read(serializers.FundEntryChangeSerializer)))

    @extend_schema(request=serializers.FundGapSerializer)
    @action(["post"], detail=True)
    def void(self, request: Request, club_id: int, pk: int) -> Response:
        entry = self.get_object()
        return self.show_entry(money.remove_entry(self.by, entry, **self.read(serializers.FundGapSerializer)))

    @extend_schema(request=serializers.FundGapSerializer)
    @action(["post"], detail=True)
    def restore(self, request: Request, club_id: int, pk: int) -> Response:
        """Put back one that was voided, under a new id."""
        entry = self.get_object()
        return self.show_entry(money.restore_entry(self.by, entry, **self.read(serializers.FundGapSerializer)))


class HighHands(_FundViewSet[HighHand]):
    queryset = HighHand.objects.all()
    serializer_class = serializers.FundSerializer

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def remove(self, request: Request, club_id: int, pk: int) -> Response:
        """The hand that it beat comes back."""
        return self.show_fund(high_hands.set_removed(self.by, self.get_object(), True).fund_id)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, club_id: int, pk: int) -> Response:
        return self.show_fund(high_hands.set_removed(self.by, self.get_object(), False).fund_id)
