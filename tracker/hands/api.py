from typing import Any

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from games import Facts, Game
from games.cards import RANKS
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.hands import serializers
from tracker.hands.filters import HandFilter
from tracker.hands.models import LISTED, Hand
from tracker.hands.payouts import record_to_save
from tracker.hands.presenter import HandView
from tracker.hands.records import Record
from tracker.hands.services import corrections, live, recording
from tracker.hands.showdowns import Details, ShowdownSeat, build_showdown
from tracker.hands.stacks import count_hints
from tracker.hands.views.browse import phh_download
from tracker.nights.api import NightViewSet, link_answer
from tracker.nights.models import Night
from tracker.nights.serializers import LinkSerializer
from tracker.nights.sheet import NightSheet
from tracker.web.api import ClubViewSet


def _part(given: dict[str, Any], game: Game) -> ShowdownSeat:
    halves, aces = given.pop("total", 0), given.pop("aces", 0)
    cards = {name: serializers.cards_of(given.pop(name, ()), game) for name in ("cards", "down")}
    return ShowdownSeat(**given, cards=cards["cards"], down=cards["down"], total=(halves, aces) if halves else None)


def _details(data: dict[str, Any], parts: list[ShowdownSeat]) -> Details:
    places, turns = {part.seat: place for place, part in enumerate(parts)}, []
    for turn in data.get("turns", ()):
        if turn["seat"] not in places:
            raise RefusedError(f"{turn['seat']} takes a turn, but is not in the hand.", "turns")
        turns.append((places[turn["seat"]], -turn["amount"] if turn["lost"] else turn["amount"]))
    follower = RANKS.index(data["follower"]) + 2 if "follower" in data else None
    facts = Facts(data.get("queen"), follower, serializers.cards_of(data.get("hole_spades", ())))
    return Details(data.get("carried_in", 0), facts, turns, data["from_memory"])


class AllHands(ListModelMixin, ClubViewSet[Hand]):
    """A club's hands, newest first."""

    queryset = Hand.objects.filter(LISTED)
    serializer_class = serializers.HandSerializer
    filterset_class = HandFilter

    @extend_schema(responses={(200, "application/toml"): OpenApiTypes.STR}, filters=True)
    @action(["get"], detail=False)
    def export(self, request: Request, club_id: int) -> StreamingHttpResponse:
        """The same hands, as a .phhs file."""
        hand_filter = HandFilter(request.query_params, self.get_queryset())
        if not hand_filter.is_valid():
            raise ValidationError({field: list(errors) for field, errors in hand_filter.errors.items()})
        return phh_download(hand_filter, self.by)


class Hands(ListModelMixin, RetrieveModelMixin, NightViewSet[Hand]):
    """A night's hands, newest first. Amounts are in chips if the night has a chip rate, or else in money."""

    queryset = Hand.objects.filter(LISTED)
    serializer_class = serializers.HandSerializer
    filterset_class = HandFilter

    def _record(self, replaces: Hand | None = None) -> Record:
        data, cards_of = self.read(serializers.ShowdownSerializer), serializers.cards_of
        most_cards = max((len(cards_of(part.get("cards", ()))) for part in data["players"]), default=0)
        game = serializers.game_of(data, self.night, most_cards)
        parts = [_part(dict(part), game) for part in data["players"]]
        boards = [cards_of(data[name], game) for name in ("board", "second_board") if data.get(name)]
        record = build_showdown(self.night, game, boards, parts, data.get("pot"), _details(data, parts))
        old = Record.from_json(replaces.record) if replaces else None
        return record_to_save(record, old, self.by.club.locale, data["paid_as_judged"])

    @extend_schema(request=serializers.ShowdownSerializer)
    def create(self, request: Request, club_id: int, night_id: int) -> Response:
        """Work out a showdown, and keep it."""
        return self.show(recording.save_quick_hand(self.by, self.night, self._record()), 201)

    @extend_schema(request=serializers.ShowdownSerializer)
    def update(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Correct a hand, by giving its showdown afresh."""
        hand = self.get_object()
        return self.show(recording.save_quick_hand(self.by, self.night, self._record(hand), hand))

    @extend_schema(request=serializers.ShowdownSerializer, responses=serializers.ToldSerializer)
    @action(["post"], detail=False, writer=Role.MEMBER)
    def calculate(self, request: Request, club_id: int, night_id: int) -> Response:
        """Work out a showdown, and keep nothing."""
        record, locale = self._record(), self.by.club.locale
        view = HandView(Hand(), record, record.judge(locale), record.unit(locale))
        return Response(serializers.ToldSerializer(view).data)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Put a removed hand back, with its correction."""
        return self.show(recording.restore(self.by, get_object_or_404(self.night.hands, pk=pk)))

    @extend_schema(request=serializers.WonSerializer, responses={201: serializers.HandSerializer})
    @action(["post"], detail=False)
    def won(self, request: Request, club_id: int, night_id: int) -> Response:
        """Keep only who won how much."""
        data = self.read(serializers.WonSerializer)
        return self.show(
            recording.log_winners(
                self.by, self.night, serializers.game_of(data, self.night), data["seats"], data["pot"]
            ),
            201,
        )

    @extend_schema(request=serializers.PaidSerializer)
    @action(["post"], detail=True)
    def paid(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Say what was paid at the table, which gives the hand its verdict."""
        hand = self.get_object()
        unit = Record.from_json(hand.record).unit(self.by.club.locale)
        return self.show(recording.note_paid(self.by, hand, **self.read(serializers.PaidSerializer, chip_unit=unit)))

    @extend_schema(request=serializers.AnnotateSerializer)
    def partial_update(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        return self.show(recording.annotate(self.by, self.get_object(), **self.read(serializers.AnnotateSerializer)))

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def reopen(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Put a hand that was logged action by action back in play, to correct it."""
        live.reopen(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(request=serializers.PutRightSerializer)
    @action(["post"], detail=True, url_path="put-right")
    def put_right(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Mark a mispaid pot as put right at the table, book its correction, or take either back."""
        hand, how = self.get_object(), self.read(serializers.PutRightSerializer)["how"]
        if how == "take_back":
            return self.show(corrections.undo_correction(self.by, hand))
        return self.show(
            (corrections.book_correction if how == "booked" else corrections.mark_corrected_at_table)(self.by, hand)
        )

    @extend_schema(request=None, responses=LinkSerializer, methods=["POST"])
    @action(["post", "delete"], detail=True)
    def link(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Get the hand's link, or revoke it."""
        return link_answer(
            request, "shared-hand", recording.share(self.by, self.get_object(), request.method == "POST")
        )

    def destroy(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        recording.void(self.by, self.get_object())
        return Response(status=204)


class Hints(NightViewSet[Night]):
    """When everyone is counted and the night does not balance: what probably happened, most likely first."""

    queryset = Night.objects.none()
    serializer_class = serializers.HintSerializer
    pagination_class = None

    @extend_schema(responses=serializers.HintSerializer(many=True))
    def list(self, request: Request, club_id: int, night_id: int) -> Response:
        return Response(self.get_serializer(count_hints(NightSheet(self.night)), many=True).data)
