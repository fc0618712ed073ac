from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.models import Role
from tracker.imports import gaps, hand_services, services
from tracker.imports.forms import uploads
from tracker.imports.models import Batch, HandBatch, HandStage
from tracker.imports.serializers import (
    ConfirmSerializer,
    CorrectionSerializer,
    FullImportSerializer,
    GapsSerializer,
    HandImportSerializer,
    HandUploadSerializer,
    ImportSerializer,
    UploadSerializer,
)
from tracker.ledger.models import Sharing
from tracker.web.api import ClubViewSet
from tracker.web.parsers import BoundedJson


class Imports(ListModelMixin, RetrieveModelMixin, ClubViewSet[Batch]):
    """Imports of spreadsheets, ledgers and tournaments, newest first."""

    queryset = Batch.objects.all()
    parser_classes = [MultiPartParser]
    reader = Role.SCORER

    def get_serializer_class(self) -> type[serializers.BaseSerializer[Batch]]:
        return ImportSerializer if self.action == "list" else FullImportSerializer

    @extend_schema(request=UploadSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        """Upload files of any kind, hand histories too, and get their preview. Nothing is booked yet."""
        return self.show(services.upload(self.by, uploads(request)), 201)

    @extend_schema(request=CorrectionSerializer)
    @action(["post"], detail=True, parser_classes=[BoundedJson])
    def correct(self, request: Request, club_id: int, pk: int) -> Response:
        """Change how one sheet is read, or answer its question. What is not given stays, and null means guess."""
        batch, changes = self.get_object(), self.read(CorrectionSerializer)
        return self.show(services.correct(self.by, batch, {changes.pop("sheet"): changes}))

    @extend_schema(request=ConfirmSerializer)
    @action(["post"], detail=True, parser_classes=[BoundedJson])
    def confirm(self, request: Request, club_id: int, pk: int) -> Response:
        """Book whatever is new, and answer when that is done. Any hand histories follow, as a `hand_import`."""
        return self.show(services.confirm(self.by, self.get_object(), **self.read(ConfirmSerializer)))

    @extend_schema(request=GapsSerializer)
    @action(["post"], detail=True, url_path="share-gaps", parser_classes=[BoundedJson])
    def share_gaps(self, request: Request, club_id: int, pk: int) -> Response:
        """Close all of its nights that are still open, sharing each one's gap. If one cannot be closed, none is."""
        batch, asked = self.get_object(), self.read(GapsSerializer)
        return self.show(gaps.share_gaps(self.by, batch, Sharing(asked["share_gap"]), asked.get("leave_out", ())))

    @extend_schema(request=None)
    @action(["post"], detail=True, parser_classes=[BoundedJson])
    def undo(self, request: Request, club_id: int, pk: int) -> Response:
        """Take the whole import out of the book."""
        return self.show(services.undo(self.by, self.get_object()))


class HandImports(ListModelMixin, RetrieveModelMixin, ClubViewSet[HandBatch]):
    """Imports of hand histories, newest first."""

    queryset = HandBatch.objects.exclude(stage=HandStage.PREVIEW)
    serializer_class = HandImportSerializer
    parser_classes = [MultiPartParser]
    reader = Role.SCORER

    @extend_schema(request=HandUploadSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        """Upload files. A job imports them: ask again until `stage` is no longer `waiting`."""
        data, files = self.read(HandUploadSerializer), uploads(request)
        return self.show(
            hand_services.upload(self.by, files, data["money"], data["cents"], data.get("encoding", "")), 201
        )

    @extend_schema(request=None)
    @action(["post"], detail=True, parser_classes=[BoundedJson])
    def again(self, request: Request, club_id: int, pk: int) -> Response:
        """Run a failed import again."""
        return self.show(hand_services.run_again(self.by, self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True, parser_classes=[BoundedJson])
    def undo(self, request: Request, club_id: int, pk: int) -> Response:
        """Remove its hands, and discard the nights that it made."""
        return self.show(hand_services.undo(self.by, self.get_object()))
