from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.text import slugify

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands.presenter import present_hand
from tracker.stats.club_board import COLUMNS, Board, ClubBoard
from tracker.stats.drilldown import hands_for_figure, nights_for_figure
from tracker.stats.filters import GAMES, StatsFilter, stakes_title
from tracker.stats.player_board import PlayerBoard
from tracker.stats.reports import is_digested
from tracker.web.pages import club_view, is_htmx, render_page
from tracker.web.spreadsheets import download


def _show(request: HttpRequest, by: Actor, name: str, make: Callable[[QueryDict], Board]) -> HttpResponse:
    """An invalid filter is shown as typed, with its error and without figures."""
    try:
        board, problem = make(request.GET), None
    except RefusedError as refusal:
        board, problem = make(QueryDict()), refusal
    if is_htmx(request) and not board.ready:
        return HttpResponse(status=204)
    unit, choices = by.club.unit, board.report.choices
    context: dict[str, Any] = {
        "board": board,
        "problem": problem,
        "body": f"stats/{name}_body.html",
        "columns": COLUMNS.values(),
        "seasons": [(str(pk), title) for pk, title in by.club.seasons.values_list("pk", "name")],
        "games": [(key, title) for key, title in GAMES.items() if key in choices.get("games", ())],
        "stakes": [(unit.plain(stakes), stakes_title(by.club, stakes)) for stakes in choices.get("stakes", ())],
    }
    template = "stats/filling.html" if is_htmx(request) else f"stats/{name}.html"
    return render_page(request, by, template, context, status=400 if problem else 200)


@club_view(get=Role.MEMBER)
def standings(request: HttpRequest, by: Actor) -> HttpResponse:
    return _show(
        request, by, "standings", lambda q: ClubBoard(StatsFilter(by.club, q), str(q.get("sort", "")), by.player_id)
    )


@club_view(get=Role.MEMBER)
def player(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    get_object_or_404(by.club.players, pk=pk)
    return _show(request, by, "player", lambda query: PlayerBoard(StatsFilter(by.club, query), pk, by.player_id))


def report_download(by: Actor, query: QueryDict, kind: str) -> HttpResponse:
    board = ClubBoard(StatsFilter(by.club, query), str(query.get("sort", "")))
    if not board.ready:
        raise ConflictError("The report is taking in the latest changes. Try again in a moment.")
    return download(slugify(f"{by.club} {board.stats_filter.title}") or "report", kind, *board.spreadsheets())


@club_view(get=Role.MEMBER)
def export(request: HttpRequest, by: Actor, kind: str) -> HttpResponse:
    return report_download(by, request.GET, kind)


def _drilldown_context(by: Actor, request: HttpRequest, pk: int) -> dict[str, Any]:
    get_object_or_404(by.club.players, pk=pk)
    ready, roster = is_digested(by.club), Roster(by.club)
    return {"stats_filter": StatsFilter(by.club, request.GET), "roster": roster, "player": roster[pk], "ready": ready}


@club_view(get=Role.MEMBER)
def nights(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    context = _drilldown_context(by, request, pk)
    rows = nights_for_figure(context["stats_filter"], context["roster"], pk, request.GET)
    total = sum(row.played.result or 0 for row in rows)
    pages = Paginator(rows, 50).get_page(request.GET.get("page"))
    return render_page(request, by, "stats/nights.html", context | {"pages": pages, "total": total})


@club_view(get=Role.MEMBER)
def hands(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    context, params = _drilldown_context(by, request, pk), request.GET
    roster = context["roster"]
    found, number, more = hands_for_figure(
        context["stats_filter"], roster, pk, params.getlist("fact"), by.player_id, params.get("page", "1")
    )
    hand_views = [present_hand(hand, roster, by.club.locale, by.player_id) for hand in found]
    return render_page(
        request,
        by,
        "stats/hands.html",
        context | {"hands": hand_views, "newer": number - 1, "older": more and number + 1},
    )
