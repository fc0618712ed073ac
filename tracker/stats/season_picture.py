"""A season's result as a picture."""

from django.http import Http404, HttpResponse

from games.variants.game import listed
from tracker.stats.figures import shown
from tracker.stats.pictures import shortened, svg_response
from tracker.stats.season_board import SeasonBoard

MAX_ROWS, MAX_RECORDS = 12, 4
_TABLE_TOP, _ROW_HEIGHT, _NOTE_HEIGHT = 500, 64, 104


def _champion_line(board: SeasonBoard) -> str:
    """Each name is cut to its share of the line, so that a long one does not push out the others."""
    names = [player.name for player in board.champions]
    return shortened(listed([shortened(name, max(32 // len(names), 6)) for name in names]), 38)


def season_picture(board: SeasonBoard) -> HttpResponse:
    if not board.season.end:
        raise Http404("The season has not ended.")
    if not board.ready:
        words = "The season’s figures are taking in the latest changes. Try again in a moment."
        return HttpResponse(words, "text/plain; charset=utf-8", status=409)
    y, rows = _TABLE_TOP, []
    for row in board.table[:MAX_ROWS]:
        rows.append((y, row, shortened(row.player, 22)))
        y += _ROW_HEIGHT
    more = None
    if len(board.table) > MAX_ROWS:
        more = {"y": y, "count": len(board.table) - MAX_ROWS}
        y += _ROW_HEIGHT

    awards = [(award.title, shortened(player, 22), "") for award, player in board.awards]
    records = [
        (each.label, shortened(each.who, 12), shown(each.value, each.kind, board.unit))
        for each in board.final_records[:MAX_RECORDS]
    ]
    notes = [
        {
            "x": 64 + 492 * (index % 2),
            "y": y + 30 + _NOTE_HEIGHT * (index // 2),
            "title": shortened(title, 30),
            "who": who,
            "value": value,
            "is_award": index < len(awards),
        }
        for index, (title, who, value) in enumerate([*awards, *records])
    ]
    context = {
        "club": shortened(board.club, 40),
        "season": board.season,
        "name": shortened(board.season, 30),
        "champions": _champion_line(board),
        "champion_count": len(board.champions),
        "rows": rows,
        "more": more,
        "notes": notes,
        "height": y + 30 + _NOTE_HEIGHT * ((len(notes) + 1) // 2),
    }
    return svg_response("stats/season.svg", context)
