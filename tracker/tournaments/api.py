from collections import defaultdict
from dataclasses import fields, replace
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.ledger.details import Way
from tracker.money.amounts import Unit
from tracker.nights.api import NightViewSet
from tracker.nights.sheet import NightSheet
from tracker.tournaments import serializers
from tracker.tournaments.changes import Add, Change, Correction, Details, Refund, Remove, Restore
from tracker.tournaments.deals import Offer, deal_amounts
from tracker.tournaments.models import Revision, Schedule, StepKind, Tournament
from tracker.tournaments.moves import last_moves
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.schedule import Level
from tracker.tournaments.services import corrections, ending, play, seats, setup, timing
from tracker.tournaments.services.setup import Terms
from tracker.tournaments.state import TournamentState
from tracker.tournaments.wording import action_words
from tracker.web.api import ClubViewSet

_ACTIONS_SHOWN = 8


def _actions(shown: TournamentView) -> list[dict[str, Any]]:
    """Newest first: the last few, and any older one that `undo/` still takes."""
    by_action = defaultdict(list)
    for step in shown.state.steps:
        by_action[step.action].append(step)
    actions = [
        {
            "action": number,
            "words": action_words(steps, shown.state, shown.roster),
            "may_undo": corrections.may_undo(shown.state, number),
        }
        for number, steps in sorted(by_action.items(), reverse=True)
    ]
    return [each for place, each in enumerate(actions) if place < _ACTIONS_SHOWN or each["may_undo"]]


def _answer(written: Tournament | Revision, status: int = 200) -> Response:
    tournament = written if isinstance(written, Tournament) else written.tournament
    shown = TournamentView(NightSheet(tournament.club.nights.get(pk=tournament.night_id)))
    state, (moves, broken) = shown.state, last_moves(shown.state)
    copied = ("levels", "clock", "is_late", "is_over", "pool", "prizes", "average", "placings", "chips", "final_table")
    data = {name: getattr(state, name) for name in copied} | {
        "night": tournament.night_id,
        "terms": shown.tournament,
        "entrants": list(state.entrants.values()),
        "moves": moves,
        "broken_tables": broken,
        "actions": _actions(shown),
        "pending_moves": shown.moves,
        "events": shown.history,
        "problems": shown.problems,
        "revision": written.pk if isinstance(written, Revision) else None,
    }
    return Response(serializers.TournamentSerializer(data, context={"unit": tournament.club.unit}).data, status=status)


def _with_payment(data: dict[str, Any]) -> dict[str, Any]:
    way, paid_to = data.pop("payment", None), data.pop("paid_to", None)
    if paid_to and not way:
        way = Way.PAID
    return data | {"payment": play.Payment(Way(way) if way else None, paid_to)}


def _correction(data: dict[str, Any]) -> Correction:
    verb, payment = data["do"], _with_payment(dict(data))["payment"]
    needed = {"add": "kind", "refund": "player"}.get(verb, "event")
    if needed not in data:
        raise RefusedError(f"To {verb}, give `{needed}`.", needed)
    given = {field.name: data[field.name] for field in fields(Details) if field.name in data}
    details = Details(**given, way=payment.way)
    match verb:
        case "add":
            return Add(StepKind(data["kind"]), details)
        case "change":
            return Change(data["event"], details)
        case "refund":
            return Refund(data["player"])
    return Remove(data["event"]) if verb == "remove" else Restore(data["event"])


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
    def subject(self) -> Tournament:
        return get_object_or_404(Tournament, night=self.night)

    @extend_schema(request=serializers.TermsSerializer)
    @action(["get", "patch"], detail=False)
    def tournament(self, request: Request, club_id: int, night_id: int) -> Response:
        """The clock, the tables, the places and the prizes; or change its terms."""
        if request.method == "PATCH":
            setup.change_terms(
                self.by, self.subject, replace(Terms.of(self.subject), **self.read(serializers.TermsSerializer))
            )
        return _answer(self.subject)

    @extend_schema(request=serializers.LevelsSerializer)
    @action(["put"], detail=False, url_path="tournament/levels")
    def levels(self, request: Request, club_id: int, night_id: int) -> Response:
        """Replace the blind schedule."""
        tournament, data = self.subject, self.read(serializers.LevelsSerializer)
        levels = [Level(**each) for each in data["levels"]]
        return _answer(setup.change_levels(self.by, tournament, levels, data.get("keep_as", "")))

    @extend_schema(request=serializers.PrizesSerializer)
    @action(["put"], detail=False, url_path="tournament/prizes")
    def prizes(self, request: Request, club_id: int, night_id: int) -> Response:
        """Set the percentages, and the note that prizes are rounded to."""
        data: dict[str, Any] = {"note": self.subject.note} | self.read(
            serializers.PrizesSerializer, percent=Unit(None, places=2)
        )
        return _answer(setup.change_prizes(self.by, self.subject, **data))

    @extend_schema(request=serializers.ClockMoveSerializer)
    @action(["post"], detail=False, url_path="tournament/clock")
    def clock(self, request: Request, club_id: int, night_id: int) -> Response:
        """Start, pause, skip or adjust the clock."""
        return _answer(timing.move_clock(self.by, self.subject, **self.read(serializers.ClockMoveSerializer)))

    @extend_schema(request=serializers.EnterSerializer)
    @action(["post"], detail=False, url_path="tournament/enter")
    def enter(self, request: Request, club_id: int, night_id: int) -> Response:
        """Buy these seats in, for the first time or again."""
        return _answer(play.enter(self.by, self.subject, **_with_payment(self.read(serializers.EnterSerializer))))

    @extend_schema(request=serializers.OneSeatSerializer)
    @action(["post"], detail=False, url_path="tournament/rebuy")
    def rebuy(self, request: Request, club_id: int, night_id: int) -> Response:
        """More chips for someone who is still in."""
        return _answer(play.rebuy(self.by, self.subject, **_with_payment(self.read(serializers.OneSeatSerializer))))

    @extend_schema(request=serializers.OneSeatSerializer)
    @action(["post"], detail=False, url_path="tournament/add-on")
    def add_on(self, request: Request, club_id: int, night_id: int) -> Response:
        """The one add-on."""
        return _answer(play.add_on(self.by, self.subject, **_with_payment(self.read(serializers.OneSeatSerializer))))

    @extend_schema(request=None)
    @action(["post"], detail=False, url_path="tournament/draw")
    def draw(self, request: Request, club_id: int, night_id: int) -> Response:
        """Draw for tables and seats."""
        return _answer(seats.draw(self.by, self.subject))

    @extend_schema(request=serializers.BustsSerializer)
    @action(["post"], detail=False, url_path="tournament/knock-out")
    def knock_out(self, request: Request, club_id: int, night_id: int) -> Response:
        """These players went out on one hand."""
        tournament, data = self.subject, self.read(serializers.BustsSerializer)
        busts = [play.Bust(**each) for each in data["players"]]
        return _answer(play.knock_out(self.by, tournament, busts, data.get("by_position", False)))

    @extend_schema(request=serializers.MarkMovedSerializer)
    @action(["post"], detail=False, url_path="tournament/moved")
    def moved(self, request: Request, club_id: int, night_id: int) -> Response:
        """Mark pending seat moves as made."""
        tournament, data = self.subject, self.read(serializers.MarkMovedSerializer)
        return _answer(seats.mark_moved(self.by, tournament, data["moves"], data.get("player")))

    @extend_schema(request=serializers.TournamentCorrectionsSerializer)
    @action(["post"], detail=False, url_path="tournament/correct")
    def correct(self, request: Request, club_id: int, night_id: int) -> Response:
        """Add, change, remove or restore events, or refund a player, before or after the finish."""
        tournament, data = self.subject, self.read(serializers.TournamentCorrectionsSerializer)
        changes = [_correction(each) for each in data["corrections"]]
        return _answer(corrections.correct(self.by, tournament, changes, data.get("seen")))

    @extend_schema(
        request=serializers.TournamentCorrectionsSerializer, responses=serializers.TournamentPreviewSerializer
    )
    @action(["post"], detail=False, url_path="tournament/correct/calculate")
    def preview(self, request: Request, club_id: int, night_id: int) -> Response:
        """Who would gain and lose by these corrections. Nothing is saved."""
        tournament, data = self.subject, self.read(serializers.TournamentCorrectionsSerializer)
        preview = corrections.preview(self.by, tournament, [_correction(each) for each in data["corrections"]])
        return Response(serializers.TournamentPreviewSerializer(preview, context=self.get_serializer_context()).data)

    @extend_schema(request=serializers.TakeBackRevisionSerializer)
    @action(["post"], detail=False, url_path="tournament/take-back")
    def take_back(self, request: Request, club_id: int, night_id: int) -> Response:
        """Reverse one write, such as a correction."""
        revisions, data = self.subject.revisions, self.read(serializers.TakeBackRevisionSerializer)
        return _answer(corrections.take_back(self.by, get_object_or_404(revisions, pk=data["revision"])))

    def _offer(self) -> Offer:
        data = self.read(serializers.OfferSerializer)
        stacks, amounts = ({e["player"]: e[name] for e in data["players"] if name in e} for name in ("stack", "amount"))
        return Offer(data["way"], stacks, amounts, data["play_for"], data["rounded"])

    @extend_schema(
        request=serializers.OfferSerializer, responses=serializers.OfferedSerializer(many=True), filters=False
    )
    @action(["post"], detail=False, url_path="tournament/deal/calculate", writer=Role.MEMBER)
    def calculate(self, request: Request, club_id: int, night_id: int) -> Response:
        """What a deal would give each player. Nothing is kept."""
        state, offer = TournamentState(self.subject), self._offer()
        amounts, exact = deal_amounts(state, offer), deal_amounts(state, replace(offer, rounded=False))
        rows = [{"player": pk, "amount": amount, "exact": exact[pk]} for pk, amount in amounts.items()]
        return Response(serializers.OfferedSerializer(rows, many=True, context=self.get_serializer_context()).data)

    @extend_schema(request=serializers.OfferSerializer)
    @action(["post"], detail=False, url_path="tournament/deal")
    def deal(self, request: Request, club_id: int, night_id: int) -> Response:
        """Make a deal among all who are left."""
        return _answer(ending.make_deal(self.by, self.subject, self._offer()))

    @extend_schema(request=serializers.UndoActionSerializer)
    @action(["post"], detail=False, url_path="tournament/undo")
    def undo(self, request: Request, club_id: int, night_id: int) -> Response:
        """Undo the last action, or any rebuy or add-on."""
        return _answer(corrections.undo(self.by, self.subject, **self.read(serializers.UndoActionSerializer)))

    @extend_schema(request=serializers.PayPrizesSerializer)
    @action(["post"], detail=False, url_path="tournament/finish")
    def finish(self, request: Request, club_id: int, night_id: int) -> Response:
        """Pay the prizes, and close the night."""
        return _answer(ending.finish(self.by, self.subject, **self.read(serializers.PayPrizesSerializer)))
