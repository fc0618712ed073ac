from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.models import Club, Role
from tracker.clubs.serializers import ClubSerializer
from tracker.exports.club_file.reader import import_club_file
from tracker.exports.serializers import ClubFileSerializer
from tracker.exports.spreadsheets import TABLES
from tracker.exports.views import club_download, table_download, uploaded_club_file
from tracker.web.api import BaseViewSet, ClubViewSet
from tracker.web.spreadsheets import TYPES


class Exports(ClubViewSet[Club]):
    @extend_schema(
        parameters=[
            OpenApiParameter("table", enum=list(TABLES), location="path"),
            OpenApiParameter("kind", enum=list(TYPES), location="path"),
        ],
        responses={(200, kind): OpenApiTypes.BINARY for kind in TYPES.values()},
    )
    @action(["get"], detail=False, url_path="exports/<slug:table>.<slug:kind>")
    def table(self, request: Request, club_id: int, table: str, kind: str) -> Any:
        """The nights, the book or the standings, as a spreadsheet."""
        return table_download(self.by, table, kind)

    @extend_schema(operation_id="clubs_export", responses={(200, "application/gzip"): OpenApiTypes.BINARY})
    @action(["get"], detail=False, url_path="exports/club", reader=Role.OWNER)
    def whole(self, request: Request, club_id: int) -> Any:
        """The whole club, as one file that another site can import."""
        return club_download(self.by)


class ClubImports(BaseViewSet[Club]):
    serializer_class = ClubSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=ClubFileSerializer, responses={201: ClubSerializer})
    @action(["post"], detail=False, url_path="import")
    def bring(self, request: Request) -> Response:
        """Make a new club, of which you are the owner, from a club's file."""
        return self.show(import_club_file(self.user, uploaded_club_file(request), self.key()), 201)
