"""The API's routes for games: the catalogue, a club's own, the called game and the middle."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games import Game, HandError
from games.variants.catalogue import CATALOGUE
from tracker.clubs.errors import RefusedError
from tracker.hands import game_serializers as serializers
from tracker.hands.called_games import (
    current_game,
    current_reference,
    find_game,
    matching_games,
    own_reference,
    stand_in_night,
)
from tracker.hands.middle import in_middle
from tracker.hands.models import GameCall, MiddleShare, OwnGame
from tracker.hands.services import calling, middle, own_games
from tracker.nights.api import NightViewSet
from tracker.web.api import ClubViewSet


class Games(ClubViewSet[OwnGame]):
    """The club's own games, and then the catalogue. Only its own have an id, and can be changed."""

    queryset = OwnGame.objects.filter(removed=False)
    serializer_class = serializers.GameInfoSerializer
    pagination_class = None

    def show(self, row: OwnGame, status: int = 200) -> Response:
        return Response(serializers.game_info(own_reference(row), row.game, stand_in_night(self.by.club)), status)

    def _game(self, own: OwnGame | None) -> Game:
        data = self.read(serializers.OwnGameSerializer)
        if "game" in data:
            game = find_game(stand_in_night(self.by.club), data["game"])
        elif own:
            game = own.game
        else:
            raise RefusedError("Say which game to start from.", "game")
        words = {key: data[key] for key in ("name", "note") if key in data}
        try:
            return game.changed(**({"name": str(own)} if own else {}) | data.get("changes", {}) | words)
        except HandError as error:
            raise RefusedError(str(error), error.field) from None

    @extend_schema(
        parameters=[OpenApiParameter("search", description="Words from any of a game's names.")],
        responses=serializers.GameInfoSerializer(many=True),
    )
    def list(self, request: Request, club_id: int) -> Response:
        night, found = stand_in_night(self.by.club), matching_games(self.by.club, request.GET.get("search", ""))
        return Response([serializers.game_info(reference, game, night) for reference, game in found])

    def retrieve(self, request: Request, club_id: int, pk: int) -> Response:
        return self.show(self.get_object())

    @extend_schema(request=serializers.OwnGameSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        """Make a game of the club's own."""
        return self.show(own_games.add_game(self.by, self._game(None)), 201)

    @extend_schema(request=serializers.OwnGameSerializer)
    def partial_update(self, request: Request, club_id: int, pk: int) -> Response:
        """Change one. No stored hand changes."""
        own = self.get_object()
        return self.show(own_games.change_game(self.by, own, self._game(own)))

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        own_games.set_removed(self.by, self.get_object(), True)
        return Response(status=204)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, club_id: int, pk: int) -> Response:
        """Put a removed game back on the list."""
        return self.show(own_games.set_removed(self.by, get_object_or_404(self.by.club.own_games, pk=pk), False))


class CalledGame(NightViewSet[GameCall]):
    """The game of the night's next hand."""

    queryset = GameCall.objects.all()
    serializer_class = serializers.GameInfoSerializer

    @action(["get"], detail=False)
    def now(self, request: Request, club_id: int, night_id: int) -> Response:
        return Response(serializers.game_info(current_reference(self.night), current_game(self.night), self.night))

    @extend_schema(request=serializers.CallSerializer)
    @action(["post"], detail=False)
    def call(self, request: Request, club_id: int, night_id: int) -> Response:
        """Call a game."""
        data = self.read(serializers.CallSerializer)
        if data["game"] in CATALOGUE and not CATALOGUE[data["game"]].needs_cards:
            game = standing = CATALOGUE[data["game"]]  # its winners are named with each hand
        else:
            game = standing = serializers.game_of(data, self.night)
            if data["one_hand"]:
                standing = serializers.game_of(
                    {k: v for k, v in data.items() if k not in ("wild", "jokers")}, self.night
                )
        calling.call_game(self.by, self.night, standing, game)
        return self.now(request, club_id, night_id)


class Middle(NightViewSet[MiddleShare]):
    """The chips in the middle: a pot that carried, and what losers matched. A showdown takes them as `carried_in`."""

    queryset = MiddleShare.objects.all()
    serializer_class = serializers.MiddleSerializer

    @action(["get"], detail=False)
    def now(self, request: Request, club_id: int, night_id: int) -> Response:
        return Response(self.get_serializer({"amount": in_middle(self.night)}).data)

    @extend_schema(request=serializers.HandOutSerializer)
    @action(["post"], detail=False, url_path="hand-out")
    def hand_out(self, request: Request, club_id: int, night_id: int) -> Response:
        """Share them out instead of playing for them."""
        middle.hand_out(self.by, self.night, **self.read(serializers.HandOutSerializer))
        return self.now(request, club_id, night_id)

    @extend_schema(request=None)
    @action(["post"], detail=False, url_path="put-back")
    def put_back(self, request: Request, club_id: int, night_id: int) -> Response:
        """Undo the latest handing out."""
        middle.put_back(self.by, self.night)
        return self.now(request, club_id, night_id)
