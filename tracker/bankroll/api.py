from collections.abc import Mapping
from datetime import date
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from games.formats.spreadsheets import MAX_BYTES
from tracker.bankroll import importing, removal, scale, serializers, services
from tracker.bankroll.filters import read_choice, read_filter
from tracker.bankroll.limits import warnings_for
from tracker.bankroll.models import Entry, Limit, Type, Upload
from tracker.bankroll.overview import Overview
from tracker.bankroll.owner import Owner
from tracker.clubs.errors import RefusedError
from tracker.clubs.serializers import DecimalsSerializer
from tracker.clubs.services import checked_unit
from tracker.money.amounts import Unit
from tracker.web.api import BaseViewSet
from tracker.web.parsers import BoundedJson

M = TypeVar("M", bound=Model)

CHOICE = [
    OpenApiParameter("currency", str),
    OpenApiParameter("stakes", str, description="A buy-in, as decimal text. It needs `currency`."),
]
FILTERS = [
    OpenApiParameter("type", str, enum=Type.values),
    OpenApiParameter("club", int),
    OpenApiParameter("elsewhere", bool, description="Outside your clubs."),
    OpenApiParameter("timed", bool, description="With known hours."),
    OpenApiParameter("twins", bool, description="Games that look like a club's night, whether left out or not."),
    *(OpenApiParameter(name, date) for name in ("start", "end")),
]


class OwnRoutes(BaseViewSet[M]):
    """Routes limited to the requesting user's own rows."""

    def get_queryset(self) -> QuerySet[M]:
        rows = super().get_queryset()
        return rows.filter(user=self.user) if self.user and self.user.is_authenticated else rows.none()

    def unit(self, currency: str) -> Unit:
        return checked_unit(currency, "en_US", Owner(self.user).digits(currency))


class Bankroll(OwnRoutes[Entry]):
    queryset = Entry.objects.all()
    serializer_class = serializers.BankrollSerializer

    @extend_schema(parameters=CHOICE, operation_id="bankroll_retrieve")
    def overview(self, request: Request) -> Response:
        """Your figures in one currency, with the risk of ruin at one buy-in. Each is your most played, unless given."""
        owner = Owner(self.user)
        return Response(self.get_serializer(Overview(owner, *read_choice(request.query_params, owner))).data)

    @extend_schema(parameters=[*CHOICE, *FILTERS], responses=serializers.BankrollLineSerializer(many=True))
    @action(["get"], detail=False)
    def lines(self, request: Request) -> Response:
        """Your clubs' results and your own entries together, newest first."""
        owner = Owner(self.user)
        found: Any = read_filter(request.query_params, owner).lines(owner)
        return self.get_paginated_response(
            serializers.BankrollLineSerializer(self.paginate_queryset(found), many=True).data
        )

    @extend_schema(responses=serializers.RebuyWarningSerializer(many=True))
    @action(["get"], detail=False, pagination_class=None)
    def warnings(self, request: Request) -> Response:
        """One for each open night at which your next rebuy would pass your loss limit, or you have passed it."""
        return Response(serializers.RebuyWarningSerializer(warnings_for(Owner(self.user)), many=True).data)


class Entries(ListModelMixin, RetrieveModelMixin, OwnRoutes[Entry]):
    """Your games elsewhere, deposits and withdrawals, newest first."""

    queryset = Entry.objects.filter(removed_at=None, upload__undone_at=None)
    serializer_class = serializers.BankrollEntrySerializer

    def _details(self, old: Mapping[str, Any]) -> services.Details:
        if not isinstance(self.request.data, dict):
            raise RefusedError("Send a JSON object.")
        data = {**old, **self.request.data}
        if not isinstance(data.get("currency"), str):
            raise RefusedError("Give a currency code, such as USD or EUR.", "currency")
        parsed = self.serializer_class(data=data, context={"unit": self.unit(data["currency"][:30])})
        parsed.is_valid(raise_exception=True)
        return services.Details(**parsed.validated_data)

    def create(self, request: Request) -> Response:
        return self.show(services.add_entry(self.user, self.key(), self._details({})), 201)

    def partial_update(self, request: Request, pk: int) -> Response:
        details = self._details(self.get_serializer(self.get_object()).data)
        return self.show(services.change_entry(self.user, self.key(), pk, details))

    def destroy(self, request: Request, pk: int) -> Response:
        removal.remove_entry(self.user, self.key(), pk)
        return Response(status=204)

    @extend_schema(responses=serializers.BankrollEntrySerializer(many=True))
    @action(["get"], detail=False)
    def removed(self, request: Request) -> Response:
        """The entries that can be put back, the latest removed first."""
        page = self.paginate_queryset(removal.removed_entries(self.user))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, pk: int) -> Response:
        """Put back an entry that was removed."""
        return self.show(removal.restore_entry(self.user, self.key(), pk))


class Limits(ListModelMixin, OwnRoutes[Limit]):
    """Your monthly loss limits, one a currency."""

    queryset = Limit.objects.all()
    serializer_class = serializers.LossLimitSerializer
    pagination_class = None
    lookup_field = "currency"
    lookup_value_converter = "str"

    def update(self, request: Request, currency: str) -> Response:
        amount = self.read(serializers.LossLimitSerializer, unit=self.unit(currency))["amount"]
        return self.show(services.set_limit(self.user, self.key(), currency, amount))

    def destroy(self, request: Request, currency: str) -> Response:
        checked_unit(currency, "en_US")
        services.remove_limit(self.user, self.key(), currency)
        return Response(status=204)


class AssumedDecimals(OwnRoutes[Limit]):
    """The currencies in which the decimals of your entries and limits are assumed, and need confirming."""

    queryset = Limit.objects.all()
    serializer_class = DecimalsSerializer
    pagination_class = None
    lookup_field = "currency"
    lookup_value_converter = "str"

    def list(self, request: Request) -> Response:
        return Response(self.get_serializer(scale.assumed_scales(Owner(self.user)), many=True).data)

    @extend_schema(responses={204: None})
    def update(self, request: Request, currency: str) -> Response:
        """Say how many decimals they were stored with. This cannot be changed later."""
        scale.confirm_digits(self.user, self.key(), currency, self.read(DecimalsSerializer)["digits"])
        return Response(status=204)


class Imports(ListModelMixin, OwnRoutes[Upload]):
    """Your imports of Poker Bankroll Tracker's exports, newest first."""

    queryset = Upload.objects.filter(undone_at=None)
    serializer_class = serializers.BankrollImportSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=serializers.BankrollFileSerializer)
    def create(self, request: Request) -> Response:
        """Add the file's games that are not here yet: all of them, or none."""
        file = self.read(serializers.BankrollFileSerializer)["file"]
        return self.show(importing.import_export(self.user, self.key(), file.name, file.read(MAX_BYTES + 1)), 201)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True, parser_classes=[BoundedJson])
    def undo(self, request: Request, pk: int) -> Response:
        """Remove the games that it added."""
        removal.undo_import(self.user, self.key(), pk)
        return Response(status=204)

    @extend_schema(responses=serializers.BankrollImportSerializer(many=True))
    @action(["get"], detail=False)
    def undone(self, request: Request) -> Response:
        """The imports that can be put back."""
        page = self.paginate_queryset(self.user.bankroll_uploads.exclude(undone_at=None))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=None)
    @action(["post"], detail=True, parser_classes=[BoundedJson])
    def restore(self, request: Request, pk: int) -> Response:
        """Put back an import that was undone, with any edits to its games."""
        return self.show(removal.restore_import(self.user, self.key(), pk))
