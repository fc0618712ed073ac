"""The API's routes for a hand that is logged action by action."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games import Blinds
from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.hands import logger_serializers as serializers
from tracker.hands.game_serializers import game_of
from tracker.hands.middle import in_middle
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.presenter import present_hand
from tracker.hands.records import Record
from tracker.hands.serializers import HandSerializer, cards_of
from tracker.hands.services import live
from tracker.nights.api import NightViewSet


class InPlay(NightViewSet[HandInPlay]):
    """The hand that is being logged action by action. A saved one that was reopened comes before any other."""

    queryset = HandInPlay.objects.all()
    serializer_class = serializers.InPlaySerializer
    reader = Role.SCORER

    def _current(self) -> HandInPlay:
        if in_play := self.get_queryset().first():
            return in_play
        raise Http404

    def show(self, row: HandInPlay, status: int = 200) -> Response:
        hand_view = present_hand(Hand(record=row.record), Roster(self.by.club), self.by.club.locale, self.by.player_id)
        _, hand = live.resume_hand(row)
        state = {"step": row.step, "turn": hand.turn, "prompt": hand.prompt, "moves": hand.moves(), "hand": hand_view}
        return Response(self.get_serializer(state).data, status=status)

    @action(["get"], detail=False)
    def now(self, request: Request, club_id: int, night_id: int) -> Response:
        """Whose turn it is, and what they may do."""
        return self.show(self._current())

    @extend_schema(request=serializers.DealSerializer)
    def create(self, request: Request, club_id: int, night_id: int) -> Response:
        """Deal a hand."""
        data = self.read(serializers.DealSerializer)
        blinds = Blinds(**{name: data[name] for name in vars(Blinds()) if name in data})
        rest = {name: data[name] for name in ("limit", "least_bet", "most_bet", "boards") if name in data}
        stacks = {each["seat"]: each["stack"] for each in data["stacks"]}
        carried_in = in_middle(self.night) if data["for_middle"] else 0
        deal = live.Deal(game_of(data, self.night), stacks, blinds, carried_in=carried_in, **rest)
        return self.show(live.begin(self.by, self.night, deal), 201)

    @extend_schema(request=serializers.MoveSerializer)
    @action(["post"], detail=False)
    def move(self, request: Request, club_id: int, night_id: int) -> Response:
        """Log one action."""
        in_play, data = self._current(), self.read(serializers.MoveSerializer)
        cards = cards_of(data.pop("cards", ()), Record.from_json(in_play.record).hand.game)
        return self.show(live.act(self.by, in_play, cards=cards, **data))

    @extend_schema(request=serializers.SeenSerializer)
    @action(["post"], detail=False)
    def undo(self, request: Request, club_id: int, night_id: int) -> Response:
        """Take the last action back."""
        return self.show(live.undo(self.by, self._current(), **self.read(serializers.SeenSerializer)))

    @extend_schema(request=serializers.FinishSerializer, responses={201: HandSerializer})
    @action(["post"], detail=False)
    def finish(self, request: Request, club_id: int, night_id: int) -> Response:
        """Keep the hand, once it is over."""
        hand = live.finish(self.by, self._current(), **self.read(serializers.FinishSerializer))
        return Response(HandSerializer(hand, context=self.get_serializer_context()).data, status=201)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=False, url_path="give-up")
    def give_up(self, request: Request, club_id: int, night_id: int) -> Response:
        """Throw the hand away."""
        live.give_up(self.by, self._current())
        return Response(status=204)
