from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.nights.api import link_answer
from tracker.nights.serializers import LinkSerializer
from tracker.schedule import links, serializers, wording
from tracker.schedule.attendance import Attendance
from tracker.schedule.ical import calendar_response
from tracker.schedule.models import GRACE, ScheduledGame
from tracker.schedule.services import answers, planning, starting
from tracker.web.api import ClubViewSet


def _attendance(game: ScheduledGame) -> Response:
    found = Attendance(game)
    ids = {name: [player.pk for player in getattr(found, name)] for name in ("maybe", "out", "unanswered")}
    return Response(serializers.AttendanceSerializer({"seated": found.seated, "waiting": found.waiting, **ids}).data)


class ScheduledGames(ListModelMixin, RetrieveModelMixin, ClubViewSet[ScheduledGame]):
    """Games to come, soonest first. One that repeats has a row for each date, a year ahead."""

    queryset = ScheduledGame.objects.select_related("club", "series", "night")
    serializer_class = serializers.ScheduledGameSerializer

    def get_queryset(self) -> QuerySet[ScheduledGame]:
        games = super().get_queryset()
        if self.action == "list" and hasattr(self, "by") and self.request.query_params.get("past") != "true":
            return games.filter(date__gte=self.by.club.date_at(timezone.now() - GRACE))
        return games

    @extend_schema(parameters=[OpenApiParameter("past", bool, description="Include the games of earlier days.")])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request, *args, **kwargs)

    @extend_schema(request=serializers.PlanGameSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        """Plan a game. The answer is its first date."""
        plan = planning.GamePlan(**{"buy_in": self.by.club.buy_in, **self.read(serializers.PlanGameSerializer)})
        return self.show(planning.plan_game(self.by, plan), 201)

    @extend_schema(request=serializers.ChangeScheduledGameSerializer)
    def partial_update(self, request: Request, club_id: int, pk: int) -> Response:
        """Move or change one date, or with `later_too` the later ones as well. Answers stay."""
        game = self.get_object()
        return self.show(planning.change_game(self.by, game, **self.read(serializers.ChangeScheduledGameSerializer)))

    @extend_schema(request=None)
    @action(["post"], detail=True, url_path="call-off")
    def call_off(self, request: Request, club_id: int, pk: int) -> Response:
        """Call off this one date."""
        return self.show(planning.call_off(self.by, self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True, url_path="put-back")
    def put_back(self, request: Request, club_id: int, pk: int) -> Response:
        """Undo calling it off. Its answers are as they were."""
        return self.show(planning.call_off(self.by, self.get_object(), called_off=False))

    @extend_schema(methods=["GET"], responses=serializers.AttendanceSerializer)
    @extend_schema(
        methods=["POST"], request=serializers.GameAnswerSerializer, responses=serializers.AttendanceSerializer
    )
    @action(["get", "post"], detail=True, writer=Role.MEMBER)
    def answers(self, request: Request, club_id: int, pk: int) -> Response:
        """Who is coming, or one player's answer. What an answer leaves out stays as it is."""
        game = self.get_object()
        if request.method == "POST":
            given = self.read(serializers.GameAnswerSerializer)
            player = given.pop("player", None) or self.by.club.players.filter(pk=self.by.player_id or 0).first()
            if player is None:
                raise RefusedError("Your account has no player in this club.", "player")
            answers.answer(self.by, game, player, **given)
        return _attendance(game)

    @extend_schema(request=serializers.GiveSeatSerializer, responses=serializers.AttendanceSerializer)
    @action(["post"], detail=True, url_path="give-seat")
    def give_seat(self, request: Request, club_id: int, pk: int) -> Response:
        """Give a waiting player a seat. Whoever took the last one then heads the waiting list."""
        return _attendance(answers.give_seat(self.by, self.get_object(), **self.read(serializers.GiveSeatSerializer)))

    @extend_schema(request=serializers.StartScheduledGameSerializer)
    @action(["post"], detail=True)
    def start(self, request: Request, club_id: int, pk: int) -> Response:
        """Start its night or tournament, with those who are in. `night` in the answer is the new night."""
        game = self.get_object()
        starting.start_game(self.by, game, **self.read(serializers.StartScheduledGameSerializer))
        return self.show(game)

    @extend_schema(responses={(200, "text/calendar"): OpenApiTypes.STR})
    @action(["get"], detail=True)
    def calendar(self, request: Request, club_id: int, pk: int) -> Any:
        """The game as an iCalendar file."""
        return calendar_response(self.by.club, [self.get_object()], for_member=True)

    @extend_schema(methods=["POST"], request=None, responses=serializers.InvitationTextSerializer)
    @extend_schema(methods=["DELETE"], responses={204: None})
    @action(["post", "delete"], detail=True, stores_responses=False)
    def link(self, request: Request, club_id: int, pk: int) -> Response:
        """Get its series' link, on which players answer with no account, or revoke it."""
        game = self.get_object()
        planning.share_series(self.by, game.series, request.method == "POST")
        if request.method == "DELETE":
            return Response(status=204)
        url = request.build_absolute_uri(links.chat_path(game))
        return Response({"link": url, "text": wording.chat_text(game, url)})

    @extend_schema(methods=["POST"], request=None, responses=LinkSerializer)
    @extend_schema(methods=["DELETE"], responses={204: None})
    @action(["post", "delete"], detail=False, stores_responses=False)
    def feed(self, request: Request, club_id: int) -> Response:
        """Get the link from which a calendar fetches all of the club's games, or revoke it."""
        return link_answer(request, "calendar-feed", planning.share_feed(self.by, request.method == "POST"))
