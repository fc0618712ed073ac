"""The standings, a player's page, and the lists behind their figures."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.stats.club_board import COLUMNS, Board, ClubBoard
from tracker.stats.drilldown import hand_rows, hands_for_figure, nights_for_figure
from tracker.stats.exporting import league_download, report_download
from tracker.stats.facts import is_about_cards
from tracker.stats.filters import StatsFilter, stakes_title
from tracker.stats.game_keys import game_titles
from tracker.stats.player_board import PlayerBoard
from tracker.stats.subjects import subject_of
from tracker.stats.views.rendering import render_report
from tracker.web.pages import club_view, render_page

NIGHTS_PER_PAGE = 50
SECTIONS = {"nights": "Nights", "hands": "Hands", "style": "Style", "rivals": "Rivals"}


def _show(
    request: HttpRequest, by: Actor, name: str, make: Callable[[QueryDict], Board], context: dict[str, Any]
) -> HttpResponse:
    """An invalid filter is shown as typed, with its error and without figures."""
    try:
        board, problem = make(request.GET), None
    except RefusedError as refusal:
        board, problem = make(QueryDict()), refusal
    unit, choices = by.club.unit, board.report.choices
    filters = {
        "problem": problem,
        "seasons": [(str(pk), title) for pk, title in by.club.seasons.values_list("pk", "name")],
        "games": list(game_titles(choices.get("games", ())).items()),
        "stakes": [(unit.plain(stakes), stakes_title(by.club, stakes)) for stakes in choices.get("stakes", ())],
    }
    return render_report(request, by, name, board, context | filters, status=400 if problem else 200)


@club_view(get=Role.MEMBER)
def standings(request: HttpRequest, by: Actor) -> HttpResponse:
    def make(query: QueryDict) -> Board:
        return ClubBoard(StatsFilter(by.club, query), str(query.get("sort", "")), by.player_id)

    return _show(request, by, "standings", make, {"columns": COLUMNS.values()})


@club_view(get=Role.MEMBER)
def player(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    get_object_or_404(by.club.players, pk=pk)
    asked = request.GET.get("section", "")
    context = {"sections": list(SECTIONS.items()), "section": asked if asked in SECTIONS else "nights"}
    return _show(
        request, by, "player", lambda query: PlayerBoard(StatsFilter(by.club, query), pk, by.player_id), context
    )


@club_view(get=Role.MEMBER)
def export(request: HttpRequest, by: Actor, kind: str) -> HttpResponse:
    return report_download(by.club, request.GET, kind)


@club_view(get=Role.MEMBER)
def export_league(request: HttpRequest, by: Actor, kind: str) -> HttpResponse:
    return league_download(by.club, request.GET, kind)


def _section_of(fact: str) -> str:
    """The section of a player's page that shows this fact, for the way back."""
    if fact.startswith("vs/"):
        return "rivals"
    return "hands" if is_about_cards(fact) else "style"


def _player_board(request: HttpRequest, by: Actor, pk: int) -> PlayerBoard:
    get_object_or_404(by.club.players, pk=pk)
    return PlayerBoard(StatsFilter(by.club, request.GET), pk, by.player_id)


@club_view(get=Role.MEMBER)
def nights(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    board = _player_board(request, by, pk)
    rows = nights_for_figure(board.stats_filter, board.roster, pk, request.GET)
    context = {
        "board": board,
        "figure": subject_of(board, request.path, request.GET),
        "pages": Paginator(rows, NIGHTS_PER_PAGE).get_page(request.GET.get("page")),
        "total": sum(row.played.result or 0 for row in rows),
    }
    return render_page(request, by, "stats/nights.html", context)


@club_view(get=Role.MEMBER)
def hands(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    board, facts = _player_board(request, by, pk), request.GET.getlist("fact")
    found, number, more = hands_for_figure(
        board.stats_filter, board.roster, pk, facts, by.player_id, request.GET.get("page", "1")
    )
    context = {
        "board": board,
        "figure": subject_of(board, request.path, request.GET),
        "rows": hand_rows(found, board.roster, pk, facts),
        "section": _section_of(facts[0]),
        "newer": number - 1,
        "older": number + 1 if more else 0,
    }
    return render_page(request, by, "stats/hands.html", context)
