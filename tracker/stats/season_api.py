from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.models import Role
from tracker.nights.api import link_answer
from tracker.nights.serializers import LinkSerializer
from tracker.stats import serializers
from tracker.stats.figures import Kind, as_decimal
from tracker.stats.models import Season
from tracker.stats.season_board import SeasonBoard
from tracker.stats.season_picture import season_picture
from tracker.stats.services import seasons
from tracker.web.api import ClubViewSet


class Seasons(ListModelMixin, ClubViewSet[Season]):
    """A club's seasons, latest first."""

    queryset = Season.objects.all()
    serializer_class = serializers.SeasonSerializer
    writer = Role.OWNER

    def create(self, request: Request, club_id: int) -> Response:
        return self.show(seasons.add_season(self.by, **self.read(serializers.SeasonSerializer)), 201)

    def update(self, request: Request, club_id: int, pk: int) -> Response:
        season = self.get_object()
        return self.show(seasons.change_season(self.by, season, **self.read(serializers.SeasonSerializer)))

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        seasons.remove_season(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(request=serializers.EndSeasonSerializer)
    @action(["post"], detail=True)
    def end(self, request: Request, club_id: int, pk: int) -> Response:
        """Make today its last day, or the day that is given."""
        return self.show(seasons.end_season(self.by, self.get_object(), **self.read(serializers.EndSeasonSerializer)))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def reopen(self, request: Request, club_id: int, pk: int) -> Response:
        """Undo its ending."""
        return self.show(seasons.reopen_season(self.by, self.get_object()))

    @extend_schema(responses=serializers.SeasonFinalSerializer)
    @action(["get"], detail=True)
    def final(self, request: Request, club_id: int, pk: int) -> Response:
        """Its champions, the table that decides it, its records and its awards."""
        board = SeasonBoard(self.get_object())
        kind: Kind = "points" if board.by_league else "signed"
        data = {
            "ready": board.ready,
            "season": board.season,
            "champions": [player.pk for player in board.champions],
            "table": [vars(row) | {"score": as_decimal(row.value, kind, board.unit)} for row in board.table],
            "records": board.final_records,
            "awards": [{"id": award.pk, "title": award.title, "player": player} for award, player in board.awards],
        }
        return Response(serializers.SeasonFinalSerializer(data, context=self.get_serializer_context()).data)

    @extend_schema(responses={(200, "image/svg+xml"): OpenApiTypes.STR})
    @action(["get"], detail=True)
    def picture(self, request: Request, club_id: int, pk: int) -> Any:
        """A season that has ended, as a picture. It answers 409 while the report is behind."""
        return season_picture(SeasonBoard(self.get_object()))

    @extend_schema(methods=["POST"], request=None, responses=LinkSerializer)
    @extend_schema(methods=["DELETE"], responses={204: None})
    @action(["post", "delete"], detail=True)
    def link(self, request: Request, club_id: int, pk: int) -> Response:
        """Make the link to its final page, which needs no account, or revoke it."""
        season = seasons.share_season(self.by, self.get_object(), request.method == "POST")
        return link_answer(request, "watch-season", season)

    @extend_schema(request=serializers.SeasonAwardSerializer, responses={201: serializers.SeasonAwardSerializer})
    @action(["post"], detail=True)
    def awards(self, request: Request, club_id: int, pk: int) -> Response:
        """Give a player an award."""
        award = seasons.add_award(self.by, self.get_object(), **self.read(serializers.SeasonAwardSerializer))
        return Response(
            serializers.SeasonAwardSerializer(award, context=self.get_serializer_context()).data, status=201
        )

    @extend_schema(responses={204: None})
    @action(["delete"], detail=True, url_path="awards/<int:award_id>")
    def award(self, request: Request, club_id: int, pk: int, award_id: int) -> Response:
        """Remove an award."""
        seasons.remove_award(self.by, get_object_or_404(self.get_object().awards, pk=award_id))
        return Response(status=204)
