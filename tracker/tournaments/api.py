from dataclasses import fields, replace
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.models import Role
from tracker.money.amounts import Unit
from tracker.nights.api import NightViewSet
from tracker.nights.sheet import NightSheet
from tracker.tournaments import serializers
from tracker.tournaments.models import Schedule, Tournament
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.schedule import Level
from tracker.tournaments.services import ending, play, setup, timing
from tracker.tournaments.services.setup import Terms
from tracker.tournaments.state import TournamentState
from tracker.web.api import ClubViewSet


def _answer(tournament: Tournament, status: int = 200) -> Response:
    shown = TournamentView(NightSheet(tournament.club.nights.get(pk=tournament.night_id)))
    field, (moves, broken) = shown.field, shown.field.moves()
    same = ("levels", "clock", "is_late", "is_over", "pool", "prizes", "average", "placings")
    data = {name: getattr(field, name) for name in same} | {
        "night": tournament.night_id,
        "terms": shown.tournament,
        "entrants": list(field.entrants.values()),
        "moves": moves,
        "broken_tables": broken,
        "actions": [dict(zip(("action", "words", "may_undo"), each, strict=True)) for each in shown.actions],
    }
    return Response(serializers.TournamentSerializer(data, context={"unit": tournament.club.unit}).data, status=status)


class NewTournaments(ClubViewSet[Tournament]):
    queryset = Tournament.objects.none()
    serializer_class = serializers.TournamentSerializer

    @extend_schema(request=serializers.SetUpSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        """Start a night that is a tournament. Its players have seats, and have not yet bought in."""
        data = self.read(serializers.SetUpSerializer)
        terms = Terms(**{field.name: data.pop(field.name) for field in fields(Terms) if field.name in data})
        return _answer(setup.set_up(self.by, terms, **data), 201)


class Schedules(ListModelMixin, ClubViewSet[Schedule]):
    """The blind schedules that the club has kept."""

    queryset = Schedule.objects.all()
    serializer_class = serializers.ScheduleSerializer

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        setup.forget_schedule(self.by, self.get_object())
        return Response(status=204)


class Tournaments(NightViewSet[Tournament]):
    """Each write answers with the tournament as it then stands."""

    queryset = Tournament.objects.none()
    serializer_class = serializers.TournamentSerializer
    pagination_class = None

    @cached_property
    def it(self) -> Tournament:
        return get_object_or_404(Tournament, night=self.night)

    @extend_schema(request=serializers.TermsSerializer)
    @action(["get", "patch"], detail=False)
    def tournament(self, request: Request, club_id: int, night_id: int) -> Response:
        """The clock, the tables, the places and the prizes; or change its terms."""
        if request.method == "PATCH":
            setup.change_terms(self.by, self.it, replace(Terms.of(self.it), **self.read(serializers.TermsSerializer)))
        return _answer(self.it)

    @extend_schema(request=serializers.LevelsSerializer)
    @action(["put"], detail=False, url_path="tournament/levels")
    def levels(self, request: Request, club_id: int, night_id: int) -> Response:
        """Replace the blind schedule."""
        tournament, data = self.it, self.read(serializers.LevelsSerializer)
        levels = [Level(**each) for each in data["levels"]]
        return _answer(setup.change_levels(self.by, tournament, levels, data.get("keep_as", "")))

    @extend_schema(request=serializers.PrizesSerializer)
    @action(["put"], detail=False, url_path="tournament/prizes")
    def prizes(self, request: Request, club_id: int, night_id: int) -> Response:
        """Set the percentages, and the note that prizes are rounded to."""
        data: dict[str, Any] = {"note": self.it.note} | self.read(
            serializers.PrizesSerializer, percent=Unit(None, places=2)
        )
        return _answer(setup.change_prizes(self.by, self.it, **data))

    @extend_schema(request=serializers.ClockMoveSerializer)
    @action(["post"], detail=False, url_path="tournament/clock")
    def clock(self, request: Request, club_id: int, night_id: int) -> Response:
        """Start, pause, skip or adjust the clock."""
        return _answer(timing.move_clock(self.by, self.it, **self.read(serializers.ClockMoveSerializer)))

    @extend_schema(request=serializers.EnterSerializer)
    @action(["post"], detail=False, url_path="tournament/enter")
    def enter(self, request: Request, club_id: int, night_id: int) -> Response:
        """Buy these seats in, for the first time or again."""
        return _answer(play.enter(self.by, self.it, **self.read(serializers.EnterSerializer)).tournament)

    @extend_schema(request=serializers.OneSeatSerializer)
    @action(["post"], detail=False, url_path="tournament/rebuy")
    def rebuy(self, request: Request, club_id: int, night_id: int) -> Response:
        """More chips for someone who is still in."""
        return _answer(play.rebuy(self.by, self.it, **self.read(serializers.OneSeatSerializer)).tournament)

    @extend_schema(request=serializers.OneSeatSerializer)
    @action(["post"], detail=False, url_path="tournament/add-on")
    def add_on(self, request: Request, club_id: int, night_id: int) -> Response:
        """The one add-on."""
        return _answer(play.add_on(self.by, self.it, **self.read(serializers.OneSeatSerializer)).tournament)

    @extend_schema(request=None)
    @action(["post"], detail=False, url_path="tournament/draw")
    def draw(self, request: Request, club_id: int, night_id: int) -> Response:
        """Draw for tables and seats."""
        return _answer(play.draw(self.by, self.it).tournament)

    @extend_schema(request=serializers.BustsSerializer)
    @action(["post"], detail=False, url_path="tournament/knock-out")
    def knock_out(self, request: Request, club_id: int, night_id: int) -> Response:
        """These players went out on one hand."""
        tournament, busts = self.it, [play.Bust(**each) for each in self.read(serializers.BustsSerializer)["players"]]
        return _answer(play.knock_out(self.by, tournament, busts).tournament)

    def _offer(self) -> ending.Offer:
        data = self.read(serializers.OfferSerializer)
        stacks, amounts = ({e["player"]: e[name] for e in data["players"] if name in e} for name in ("stack", "amount"))
        return ending.Offer(data["way"], stacks, amounts, data["play_for"], data["rounded"])

    @extend_schema(
        request=serializers.OfferSerializer, responses=serializers.OfferedSerializer(many=True), filters=False
    )
    @action(["post"], detail=False, url_path="tournament/deal/calculate", writer=Role.MEMBER)
    def calculate(self, request: Request, club_id: int, night_id: int) -> Response:
        """What a deal would give each player. Nothing is kept."""
        amounts = ending.work_out(TournamentState(self.it), self._offer())
        return Response([{"player": pk, "amount": self.by.club.unit.plain(amount)} for pk, amount in amounts.items()])

    @extend_schema(request=serializers.OfferSerializer)
    @action(["post"], detail=False, url_path="tournament/deal")
    def deal(self, request: Request, club_id: int, night_id: int) -> Response:
        """Make a deal among all who are left."""
        return _answer(ending.make_deal(self.by, self.it, self._offer()).tournament)

    @extend_schema(request=serializers.UndoActionSerializer)
    @action(["post"], detail=False, url_path="tournament/undo")
    def undo(self, request: Request, club_id: int, night_id: int) -> Response:
        """Undo the last action, or any rebuy or add-on."""
        return _answer(play.undo(self.by, self.it, **self.read(serializers.UndoActionSerializer)))

    @extend_schema(request=serializers.PayPrizesSerializer)
    @action(["post"], detail=False, url_path="tournament/finish")
    def finish(self, request: Request, club_id: int, night_id: int) -> Response:
        """Pay the prizes, and close the night."""
        return _answer(ending.finish(self.by, self.it, **self.read(serializers.PayPrizesSerializer)))
