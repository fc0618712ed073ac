from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.ledger.models import Entry
from tracker.nights.serializers import ReasonSerializer
from tracker.settleup import serializers
from tracker.settleup.chat_summary import changes_summary, summary
from tracker.settleup.models import Line, Options, Pair, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.presenter import ShownLine, costs
from tracker.settleup.services import options, payments, plans
from tracker.settleup.services.costs import add_expense, change_expense, restore_expense, void_expense
from tracker.settleup.statements import Statement
from tracker.settleup.tabs import settling, state_of
from tracker.web.api import ClubViewSet, PlainSerializer


class Plans(ClubViewSet[Line]):
    queryset = Line.objects.all()
    serializer_class = serializers.PlanSerializer
    writer = Role.MEMBER

    def _answer(self, serializer: type[PlainSerializer], data: object, status: int = 200) -> Response:
        return Response(serializer(data, context=self.get_serializer_context()).data, status=status)

    @action(["get"], detail=False)
    def plan(self, request: Request, club_id: int) -> Response:
        """Who owes whom."""
        now = settling(self.by.club)
        ranked = sorted(now.balances.items(), key=lambda item: -item[1])
        data = {
            **{name: getattr(now, name) for name in ("ready", "minimal", "lines", "changes")},
            "balances": [{"player": player, "balance": amount} for player, amount in ranked],
            "summary": summary(self.by.club, now) if now.ready else None,
            "changes_summary": changes_summary(self.by.club, now) or None,
        }
        return self._answer(serializers.PlanSerializer, data)

    @extend_schema(request=serializers.PlanAfreshSerializer, responses=serializers.PlanSerializer)
    @action(["post"], detail=False, url_path="plan/afresh", writer=Role.SCORER)
    def afresh(self, request: Request, club_id: int) -> Response:
        """Replace a plan that corrections have adjusted by the fewest payments, if that is shorter."""
        plans.plan_afresh(self.by, **self.read(serializers.PlanAfreshSerializer))
        return self.plan(request, club_id)

    @extend_schema(request=serializers.PlanAfreshSerializer, responses=serializers.PlanSerializer)
    @action(["post"], detail=False, url_path="plan/afresh/undo", writer=Role.SCORER)
    def undo_afresh(self, request: Request, club_id: int) -> Response:
        """Go back to the plan before, on the running tab or on a night's."""
        night = self.read(serializers.PlanAfreshSerializer).get("night")
        current = self.by.club.plans.filter(table=night.table.tab if night else None, current=True).first()
        if current is None:
            raise ConflictError("There is no plan yet.")
        plans.undo_plan_afresh(self.by, current)
        return self.plan(request, club_id)

    @extend_schema(responses=serializers.ExplainedLineSerializer)
    @action(["get"], detail=False, url_path="plan/lines/<int:pk>")
    def line(self, request: Request, club_id: int, pk: int) -> Response:
        """Why a payment is asked for, and, for its two sides, the pay links."""
        line, permissions = self.get_object(), PaymentPermissions(self.by)
        state = state_of(permissions.planner, line)
        if state is None or not state.left:
            raise ConflictError("That payment has been marked already, or the plan has changed.")
        shown = ShownLine(state, permissions)
        reasons = [{"player": player, "items": items} for player, items in shown.reasons(fold=False)]
        return self._answer(
            serializers.ExplainedLineSerializer, vars(state) | {"reasons": reasons, "links": shown.links}
        )

    @extend_schema(request=serializers.PortionSerializer, responses={201: serializers.PaymentSerializer})
    @action(["post"], detail=False, url_path="plan/lines/<int:pk>/pay")
    def pay(self, request: Request, club_id: int, pk: int) -> Response:
        """Mark a line as paid, whole or in part."""
        payment = payments.pay_line(self.by, self.get_object(), **self.read(serializers.PortionSerializer))
        return self._answer(serializers.PaymentSerializer, payment, 201)

    @extend_schema(request=serializers.PortionSerializer, responses={201: serializers.PaymentSerializer})
    @action(["post"], detail=False, url_path="plan/lines/<int:pk>/forgive")
    def forgive(self, request: Request, club_id: int, pk: int) -> Response:
        """As the payee, let the payer off a line, whole or in part."""
        payment = payments.forgive(self.by, self.get_object(), **self.read(serializers.PortionSerializer))
        return self._answer(serializers.PaymentSerializer, payment, 201)

    @extend_schema(request=serializers.OptionsSerializer, responses=serializers.OptionsSerializer)
    @action(["get", "patch"], detail=False, url_path="plan/options", url_name="options", writer=Role.OWNER)
    def plan_options(self, request: Request, club_id: int) -> Response:
        """How the club settles."""
        now = Options.of(self.by.club)
        chosen: dict[str, Any] = {name: getattr(now, name) for name in ("banker", "round_to", "pay_links")}
        chosen["nightly"] = self.by.club.settles_nightly
        if request.method == "PATCH":
            chosen |= self.read(serializers.OptionsSerializer)
            options.change_options(self.by, **chosen)
        return self._answer(serializers.OptionsSerializer, chosen)


class Pairs(ListModelMixin, ClubViewSet[Pair]):
    """Players who share a wallet, or cannot pay each other."""

    queryset = Pair.objects.all()
    serializer_class = serializers.PairSerializer
    writer = Role.OWNER

    def create(self, request: Request, club_id: int) -> Response:
        return self.show(options.add_pair(self.by, **self.read(serializers.PairSerializer)), 201)

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        options.remove_pair(self.by, self.get_object())
        return Response(status=204)


class Payments(ListModelMixin, ClubViewSet[Payment]):
    """Payments between players, newest first. You act for yourself, and as a scorer for anyone with no account."""

    queryset = Payment.objects.select_related("entry__voided_by")
    serializer_class = serializers.PaymentSerializer
    writer = Role.MEMBER

    @extend_schema(request=serializers.NewPaymentSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        return self.show(payments.pay(self.by, **self.read(serializers.NewPaymentSerializer)), 201)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def confirm(self, request: Request, club_id: int, pk: int) -> Response:
        """As the payee, say that it arrived."""
        return self.show(payments.answer(self.by, self.get_object(), True))

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def dispute(self, request: Request, club_id: int, pk: int) -> Response:
        """As the payee, say that it did not arrive, which voids it."""
        return self.show(payments.answer(self.by, self.get_object(), False, **self.read(ReasonSerializer)))

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def void(self, request: Request, club_id: int, pk: int) -> Response:
        return self.show(payments.void_payment(self.by, self.get_object(), **self.read(ReasonSerializer)))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, club_id: int, pk: int) -> Response:
        """Put back a payment that was undone."""
        return self.show(payments.restore_payment(self.by, self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def retract(self, request: Request, club_id: int, pk: int) -> Response:
        """As the payee, take back a confirmation or a dispute."""
        return self.show(payments.retract_answer(self.by, self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def acknowledge(self, request: Request, club_id: int, pk: int) -> Response:
        """As the payee, say that you have seen that the payer undid it."""
        return self.show(payments.acknowledge_undo(self.by, self.get_object()))


class Expenses(ListModelMixin, ClubViewSet[Entry]):
    """Shared costs, newest first."""

    queryset = Entry.objects.none()
    serializer_class = serializers.ExpenseSerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return costs(self.by.club) if hasattr(self, "by") else Entry.objects.none()

    def get_serializer_context(self) -> dict[str, Any]:
        return super().get_serializer_context() | ({"roster": Roster(self.by.club)} if hasattr(self, "by") else {})

    @extend_schema(request=serializers.NewExpenseSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        return self.show(add_expense(self.by, **self.read(serializers.NewExpenseSerializer)), 201)

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def void(self, request: Request, club_id: int, pk: int) -> Response:
        return self.show(void_expense(self.by, self.get_object(), **self.read(ReasonSerializer)))

    @extend_schema(request=serializers.ChangedExpenseSerializer)
    @action(["post"], detail=True)
    def change(self, request: Request, club_id: int, pk: int) -> Response:
        """Replace it by a new version, which has a new id. If nothing differs, it stays."""
        return self.show(change_expense(self.by, self.get_object(), **self.read(serializers.ChangedExpenseSerializer)))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, club_id: int, pk: int) -> Response:
        """Put back a cost that was voided, or its version before the last change."""
        return self.show(restore_expense(self.by, self.get_object()))


class People(ClubViewSet[Player]):
    queryset = Player.objects.all()
    serializer_class = serializers.StatementSerializer
    writer = Role.MEMBER

    @extend_schema(parameters=[serializers.StatementQuerySerializer])
    @action(["get"], detail=True)
    def statement(self, request: Request, club_id: int, pk: int) -> Response:
        """A player's balance, line by line."""
        player, query = self.get_object(), serializers.StatementQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        found = Statement(self.by.club, Roster(self.by.club), player)
        items = found.folded if query.validated_data["fold"] else found.items
        return Response(self.get_serializer({"player": found.player, "items": items}).data)

    @extend_schema(request=serializers.HandlesSerializer, responses=serializers.HandlesSerializer)
    @action(["get", "patch"], detail=True)
    def handles(self, request: Request, club_id: int, pk: int) -> Response:
        """Where a player likes to be paid. Only they, or a scorer if they have no account, can see or change it."""
        player = self.get_object()
        PaymentPermissions(self.by).require_self(pk)
        if request.method == "PATCH":
            sent = self.read(serializers.HandlesSerializer)
            holder = sent.pop("holder", "")
            options.change_handles(self.by, player, sent, holder)
        stored = list(player.handles.all())
        return Response({each.provider: each.handle for each in stored} | {"holder": "".join(h.holder for h in stored)})
