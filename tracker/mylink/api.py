"""Making and revoking links, and what a link's holder can do with its token alone."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.authentication import BaseAuthentication
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.models import Player, Role, User
from tracker.clubs.writes import Actor
from tracker.mylink import serializers, services
from tracker.mylink.access import LinkRules, acting_through, find_link
from tracker.mylink.models import PlayerLink
from tracker.mylink.presenter import LinkView
from tracker.schedule.services import answers
from tracker.settleup.models import Payment
from tracker.settleup.serializers import PortionSerializer
from tracker.settleup.services import payments
from tracker.web.api import BaseViewSet, ClubViewSet


class PlayerLinks(ClubViewSet[Player]):
    queryset = Player.objects.filter(hidden=False)
    serializer_class = serializers.PlayerLinkSerializer
    pagination_class = None
    reader = Role.SCORER
    stores_responses = False  # a copy of the database must not hold a working link

    @extend_schema(responses=serializers.PlayerLinkSerializer(many=True), operation_id="clubs_players_links_list")
    @action(["get"], detail=True)
    def links(self, request: Request, club_id: int, pk: int) -> Response:
        """A player's working links. There are several only after a merge."""
        return Response(self.get_serializer(LinkRules(self.by.club).links_of(self.get_object().pk), many=True).data)

    @extend_schema(request=serializers.NewPlayerLinkSerializer, responses={201: serializers.PlayerLinkSerializer})
    @links.mapping.post
    def make(self, request: Request, club_id: int, pk: int) -> Response:
        """Make a private link for a player who has no account."""
        link = services.make_link(self.by, self.get_object(), **self.read(serializers.NewPlayerLinkSerializer))
        return Response(self.get_serializer(link).data, status=201)

    @extend_schema(responses={204: None})
    @links.mapping.delete
    def revoke(self, request: Request, club_id: int, pk: int) -> Response:
        """Revoke a player's links."""
        services.revoke_links(self.by, self.get_object())
        return Response(status=204)


class TokenInPath(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, PlayerLink]:
        link = find_link(request.parser_context["kwargs"]["token"])
        return link.user, link


class LinkViewSet(BaseViewSet[Payment]):
    """Routes under a link's token. An Authorization header is ignored."""

    queryset = Payment.objects.none()
    serializer_class = serializers.MyPaymentSerializer

    def get_authenticators(self) -> list[BaseAuthentication]:
        return [] if getattr(self, "swagger_fake_view", False) else [TokenInPath()]

    @property
    def link(self) -> PlayerLink:
        return cast(PlayerLink, self.request.auth)

    @cached_property
    def mine(self) -> LinkView:
        return LinkView(self.link, self.request.query_params.get("page"))

    def get_serializer_context(self) -> dict[str, Any]:
        if getattr(self, "swagger_fake_view", False):
            return dict(super().get_serializer_context())
        return {**super().get_serializer_context(), "club": self.link.club, "unit": self.link.club.unit}

    def act(self, service: Callable[[Actor], Payment], status: int = 200) -> Response:
        with acting_through(self.link, self.key()) as by:
            payment = service(by)
        return self.show(Payment.objects.get(pk=payment.pk), status)


_token = extend_schema(parameters=[OpenApiParameter("token", str, OpenApiParameter.PATH)], auth=[])


@_token
class MyLink(LinkViewSet):
    pagination_class = None

    @extend_schema(parameters=[OpenApiParameter("page", int)])
    @action(["get"], detail=False, serializer_class=serializers.MyLinkSerializer)
    def dues(self, request: Request, token: str) -> Response:
        """What the link's player owes or is owed, and their lines of the plan."""
        return Response(self.get_serializer(self.mine).data)

    @action(["get"], detail=False, serializer_class=serializers.MyStatementSerializer)
    def statement(self, request: Request, token: str) -> Response:
        """Their balance, line by line."""
        return Response(self.get_serializer(self.mine).data)

    @action(["get"], detail=False, serializer_class=serializers.MyResultsSerializer)
    def results(self, request: Request, token: str) -> Response:
        """Their poker result on each night."""
        return Response(self.get_serializer(self.mine).data)

    @extend_schema(request=serializers.MyAnswerSerializer)
    @action(["get", "post"], detail=False, url_path="next-game", serializer_class=serializers.MyNextGameSerializer)
    def next_game(self, request: Request, token: str) -> Response:
        """The next game, or their answer to it. What an answer leaves out stays as it is."""
        if request.method == "POST":
            given = self.read(serializers.MyAnswerSerializer)
            with acting_through(self.link, self.key()) as by:
                answers.answer(by, player=self.link.player, **given)
        return Response(self.get_serializer(self.mine).data)


@_token
class MyLines(LinkViewSet):
    @extend_schema(request=PortionSerializer, responses={201: serializers.MyPaymentSerializer})
    @action(["post"], detail=True)
    def pay(self, request: Request, token: str, pk: int) -> Response:
        """Mark one of their lines as sent or, if it is owed to them, as arrived."""
        line, amount = get_object_or_404(self.mine.lines, pk=pk), self.read(PortionSerializer).get("amount")
        return self.act(lambda by: payments.pay_line(by, line, amount=amount), 201)


@_token
class MyPayments(ListModelMixin, LinkViewSet):
    """The payments from and to the link's player."""

    def get_queryset(self) -> QuerySet[Payment]:
        if getattr(self, "swagger_fake_view", False):
            return super().get_queryset()
        return self.mine.payments.select_related("entry__player", "entry__payee", "entry__voided_by")

    def _act_on_payment(self, service: Callable[..., Payment], *args: object) -> Response:
        payment = self.get_object()
        return self.act(lambda by: service(by, payment, *args))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def confirm(self, request: Request, token: str, pk: int) -> Response:
        """It arrived."""
        return self._act_on_payment(payments.answer, True)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def dispute(self, request: Request, token: str, pk: int) -> Response:
        """It did not arrive, so it is owed again."""
        return self._act_on_payment(payments.answer, False)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def retract(self, request: Request, token: str, pk: int) -> Response:
        """Take back either answer."""
        return self._act_on_payment(payments.retract_answer)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def void(self, request: Request, token: str, pk: int) -> Response:
        """Undo a payment. A payee who had confirmed it is told."""
        return self._act_on_payment(payments.void_payment, "Marked by mistake")

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, token: str, pk: int) -> Response:
        """Put back a payment that was undone."""
        return self._act_on_payment(payments.restore_payment)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def acknowledge(self, request: Request, token: str, pk: int) -> Response:
        """Clear `undo_unseen`."""
        return self._act_on_payment(payments.acknowledge_undo)
