"""Base viewsets, fields and error responses for every app's API."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db.models import Model, QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ParseError, Throttled
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import BaseParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.status import is_success
from rest_framework.views import exception_handler
from rest_framework.viewsets import GenericViewSet

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role, User
from tracker.clubs.writes import Actor, IdempotencyKey, digest_of
from tracker.money.amounts import AmountError, Unit
from tracker.web import ratelimit, retries
from tracker.web.parsers import BoundedJson, TooLarge

M = TypeVar("M", bound=Model)
CLUB_PREFIX = "clubs/<int:club_id>"
NIGHT_PREFIX = f"{CLUB_PREFIX}/nights/<int:night_id>"
PlainSerializer = serializers.Serializer[Any]


def exception_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ConflictError):
        return Response({"detail": str(error)}, status=409)
    if isinstance(error, RefusedError):
        return Response({error.field or "non_field_errors": [str(error)]}, status=400)
    if isinstance(error, RequestDataTooBig):
        error = TooLarge()
    elif isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        error = ParseError("The request has too many fields or files.")
    return exception_handler(error, context)


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


class _AlreadyAnsweredError(Exception):
    """Ends a request before its handler runs, with the response that its first copy got."""

    def __init__(self, response: Response) -> None:
        self.response = response


class BaseViewSet(GenericViewSet[M]):
    pagination_class: type[Pagination] | None = Pagination
    parser_classes: Sequence[type[BaseParser]] = [BoundedJson]
    metadata_class = None  # no OPTIONS: DRF would guess at each route's fields, which the schema lists
    lookup_value_converter = "int"
    stores_responses = True  # false where a request or its response holds a secret
    _retry_key: IdempotencyKey | None = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key = self.key()
        if key and (response := retries.stored_response(self.user, key)):
            raise _AlreadyAnsweredError(response)
        self._retry_key = key

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, _AlreadyAnsweredError):
            return exc.response
        if isinstance(exc, Http404) and self._retry_key:
            response = retries.response_from_receipt(self.user, self._retry_key, self.request.method)
            if response is not None:
                return response
        return super().handle_exception(exc)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        if self._retry_key and self.stores_responses and is_success(response.status_code):
            retries.store_response(self.user, self._retry_key, response)
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def check_throttles(self, request: Request) -> None:
        if wait := ratelimit.BY_USER.take(self.user.pk):
            raise Throttled(wait, "Too many requests. Nothing was done.")

    def key(self) -> IdempotencyKey | None:
        text = self.request.headers.get("Idempotency-Key")
        if not text or self.request.method in SAFE_METHODS:
            return None
        if len(text) > 200 or not text.isprintable():
            raise RefusedError("The key must be printable text of at most 200 characters.", "Idempotency-Key")
        files = [(file.name, file.size) for _, group in self.request.FILES.lists() for file in group]
        return IdempotencyKey(text, digest_of(self.request.method, self.request.path, files or self.request.data))

    def read(self, serializer: type[PlainSerializer], **context: Any) -> dict[str, Any]:
        parsed = serializer(data=self.request.data, context={**self.get_serializer_context(), **context})
        body = cast(dict[str, Any], self.request.data)  # the parser accepts only JSON objects
        for name, field in parsed.fields.items():  # check list lengths first: DRF would look up every id
            most, sent = getattr(field, "max_length", None), body.get(name)
            if isinstance(field, serializers.ListField) and most and isinstance(sent, list) and len(sent) > most:
                raise RefusedError(f"This list can have at most {most:,} items.", name)
        parsed.is_valid(raise_exception=True)
        return dict(parsed.validated_data)

    def show(self, row: M, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status=status)


class ClubViewSet(BaseViewSet[M]):
    """Routes under one club. Outsiders get 404 before anything else is looked at."""

    reader = Role.MEMBER
    writer = Role.SCORER
    by: Actor

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.by = Actor.of(self.user, kwargs["club_id"], self.key())
        self.by.require(self.reader if request.method in SAFE_METHODS else self.writer)

    def get_queryset(self) -> QuerySet[M]:
        rows = super().get_queryset()
        return rows.filter(club=self.by.club) if hasattr(self, "by") else rows.none()  # unset while making the schema

    def get_serializer_context(self) -> dict[str, Any]:
        known = {"club": self.by.club, "unit": self.by.club.unit} if hasattr(self, "by") else {}
        return {**super().get_serializer_context(), **known}


@extend_schema_field({"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$", "example": "20.00"})
class Amount(serializers.Field[int, Any, str, Any]):
    """Decimal text outside, minor units inside. `unit` names the Unit in the context."""

    def __init__(self, unit: str = "unit", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.unit_name = unit

    def to_representation(self, value: int) -> str:
        return cast(Unit, self.context[self.unit_name]).plain(value)

    def to_internal_value(self, data: Any) -> int:
        if not isinstance(data, str):
            raise serializers.ValidationError('Give the amount as text, such as "20.00", not as a JSON number.')
        try:
            return cast(Unit, self.context[self.unit_name]).parse_plain(data)
        except AmountError as error:
            raise serializers.ValidationError(str(error)) from None


class ClubRowField(serializers.PrimaryKeyRelatedField[M]):
    """The id of a row of this club."""

    def __init__(self, model: type[M], **kwargs: Any) -> None:
        super().__init__(queryset=model._default_manager.all(), pk_field=serializers.IntegerField(), **kwargs)

    def get_queryset(self) -> QuerySet[M]:
        return cast("QuerySet[M]", super().get_queryset()).filter(club=self.context["club"])
