"""Rendering a page whose figures come from the reports job, and which fills in once the job has run."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tracker.clubs.writes import Actor
from tracker.stats.club_board import Board
from tracker.stats.recap import Recap
from tracker.web.pages import is_htmx, render_page, render_shared_page


def render_report(
    request: HttpRequest,
    by: Actor | None,
    name: str,
    board: Board | Recap,
    context: dict[str, Any],
    status: int | None = None,
) -> HttpResponse:
    """`name` is a folder of templates/stats/ with page.html, lead.html and body.html. A poll gets the last two."""
    if is_htmx(request) and not board.ready:
        return HttpResponse(status=204)
    template = "stats/update.html" if is_htmx(request) else f"stats/{name}/page.html"
    context = context | {"board": board, "lead": f"stats/{name}/lead.html", "body": f"stats/{name}/body.html"}
    if by:
        return render_page(request, by, template, context, status)
    return render_shared_page(request, board.club, template, context)
