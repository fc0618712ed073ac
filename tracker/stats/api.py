from fractions import Fraction
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.nights.api import NightViewSet
from tracker.nights.models import Night
from tracker.stats import serializers
from tracker.stats.club_board import COLUMNS, Board, ClubBoard
from tracker.stats.drilldown import NightsFilterForm, hand_rows, hands_for_figure, nights_for_figure
from tracker.stats.exporting import league_download, report_download
from tracker.stats.facts import BB
from tracker.stats.filters import StatsFilter
from tracker.stats.game_keys import FIXED_KEYS, OWN
from tracker.stats.player_board import PlayerBoard
from tracker.stats.recap import Recap
from tracker.stats.recap_picture import picture
from tracker.stats.totals import points_of
from tracker.web.api import ClubViewSet
from tracker.web.spreadsheets import TYPES

FILTERS = [
    OpenApiParameter("season", int),
    OpenApiParameter("since", OpenApiTypes.DATE),
    OpenApiParameter("until", OpenApiTypes.DATE),
    OpenApiParameter(
        "game",
        {"oneOf": [{"type": "string", "enum": FIXED_KEYS}, {"type": "string", "pattern": f"^{OWN}"}]},
        description="From logged hands only. A club's own game is `own:` and its name.",
    ),
    OpenApiParameter("stakes", description="A usual buy-in, such as 20.00."),
]
SORT = OpenApiParameter("sort", enum=list(COLUMNS))


def _running(board: Board, player_id: int) -> list[dict[str, Any]]:
    days, (line,) = board.running([player_id])
    return [{"date": day, "result": result} for day, result in zip(days[1:], line[1:], strict=True)]


class Standings(ClubViewSet[Player]):
    queryset = Player.objects.all()
    serializer_class = serializers.StandingsSerializer

    @property
    def stats_filter(self) -> StatsFilter:
        return StatsFilter(self.by.club, self.request.query_params)

    @extend_schema(parameters=[*FILTERS, SORT])
    @action(["get"], detail=False)
    def standings(self, request: Request, club_id: int) -> Response:
        """Everyone's figures over the closed nights, best first, with the records."""
        board = ClubBoard(self.stats_filter, request.query_params.get("sort", ""))
        players = [
            row.totals
            | row.values
            | {"place": row.place, "player": pk, "name": row.player.name, "running": _running(board, pk)}
            for row in board.standings
            for pk in [row.player.pk]
        ]
        final = bool(board.stats_filter.season and board.stats_filter.season.end)
        data = {name: getattr(board, name) for name in ("ready", "league", "records", "rivals")}
        return Response(
            self.get_serializer(data | {"final": final, "nights": board.data["nights"], "players": players}).data
        )

    @extend_schema(
        parameters=[*FILTERS, SORT, OpenApiParameter("kind", enum=list(TYPES), location="path")],
        responses={(200, kind): OpenApiTypes.BINARY for kind in TYPES.values()},
    )
    @action(["get"], detail=False, url_path="standings/report.<slug:kind>")
    def report(self, request: Request, club_id: int, kind: str) -> Any:
        """The same, as a spreadsheet. It answers 409 while the report is behind."""
        return report_download(self.by.club, request.query_params, kind)

    @extend_schema(
        parameters=[*FILTERS, OpenApiParameter("kind", enum=list(TYPES), location="path")],
        responses={(200, kind): OpenApiTypes.BINARY for kind in TYPES.values()},
    )
    @action(["get"], detail=False, url_path="standings/league.<slug:kind>")
    def league(self, request: Request, club_id: int, kind: str) -> Any:
        """Everyone's place and league points in each tournament, as a spreadsheet."""
        return league_download(self.by.club, request.query_params, kind)

    @extend_schema(parameters=FILTERS, responses=serializers.PlayerStatsSerializer)
    @action(["get"], detail=False, url_path="standings/players/<int:pk>")
    def player(self, request: Request, club_id: int, pk: int) -> Response:
        """One player's dashboard."""
        board = PlayerBoard(self.stats_filter, self.get_object().pk, self.by.player_id)
        hands, own = board.hands, ("ready", "figures", "tournaments", "spread", "by_game", "by_stakes", "by_weekday")
        data = {
            **{name: getattr(board, name) for name in own},
            **{name: getattr(hands, name) for name in ("games", "splits", "by_targets", "rivals")},
            "player": board.player.pk,
            "hands_by_game": hands.by_game,
            "running": _running(board, board.player.pk) if board.player_totals else [],
            "win_rate": board.verdict,
            "starting_hands": [cell for row in hands.grid for cell in row if cell.count],
            "luck": [
                {"date": day, "hands": count, "won": Fraction(won, BB), "all_in_ev": Fraction(won - luck, BB)}
                for day, count, won, luck in points_of(hands.luck)
            ],
        }
        return Response(serializers.PlayerStatsSerializer(data, context=self.get_serializer_context()).data)

    @extend_schema(
        parameters=[*FILTERS, *map(OpenApiParameter, NightsFilterForm.base_fields)],
        responses=serializers.PlayedNightSerializer(many=True),
    )
    @action(["get"], detail=False, url_path="standings/players/<int:pk>/nights", url_name="nights-behind")
    def nights(self, request: Request, club_id: int, pk: int) -> Response:
        """The nights behind a figure, newest first."""
        rows = nights_for_figure(self.stats_filter, Roster(self.by.club), self.get_object().pk, request.query_params)
        shown = serializers.PlayedNightSerializer(
            self.paginate_queryset(rows), many=True, context=self.get_serializer_context()
        )
        return self.get_paginated_response(shown.data)

    @extend_schema(
        parameters=[*FILTERS, OpenApiParameter("fact", many=True, required=True), OpenApiParameter("page", int)],
        responses=serializers.HandsBehindSerializer,
    )
    @action(["get"], detail=False, url_path="standings/players/<int:pk>/hands", url_name="hands-behind")
    def hands(self, request: Request, club_id: int, pk: int) -> Response:
        """The hands behind a figure, newest first. Take the query from the figure's `behind`."""
        player, params = self.get_object(), request.query_params
        facts, number = params.getlist("fact"), params.get("page", "1")
        roster = Roster(self.by.club)
        found, _, more = hands_for_figure(self.stats_filter, roster, player.pk, facts, self.by.player_id, number)
        between = [row for row in hand_rows(found, roster, player.pk, facts) if row.between is not None]
        data = {"more": more, "results": found, "between": between}
        return Response(serializers.HandsBehindSerializer(data, context=self.get_serializer_context()).data)


class Recaps(NightViewSet[Night]):
    queryset = Night.objects.none()
    serializer_class = serializers.RecapSerializer

    @action(["get"], detail=False)
    def recap(self, request: Request, club_id: int, night_id: int) -> Response:
        """A closed night's results, stacks and highlights."""
        recap = Recap(self.night)
        data = {name: getattr(recap, name) for name in ("ready", "hands", "highlights")} | {
            "results": [{"player": player.pk, "name": player.name, "result": n} for player, n in recap.results],
            "stacks": [{"player": player.pk, "stacks": stacks} for player, stacks in recap.stacks],
        }
        return Response(
            serializers.RecapSerializer(data, context={"unit": self.night.unit, "chip_unit": recap.hand_unit}).data
        )

    @extend_schema(responses={(200, "image/svg+xml"): OpenApiTypes.STR})
    @action(["get"], detail=False, url_path="recap/picture")
    def picture(self, request: Request, club_id: int, night_id: int) -> Any:
        """The recap as a picture."""
        return picture(Recap(self.night))
