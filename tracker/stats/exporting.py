"""The standings and the league as spreadsheets."""

from django.http import HttpResponse, QueryDict
from django.utils.text import slugify

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Club
from tracker.stats.club_board import COLUMNS, ClubBoard
from tracker.stats.figures import as_decimal
from tracker.stats.filters import StatsFilter
from tracker.stats.league import SUMS
from tracker.stats.league_nights import league_nights
from tracker.web.spreadsheets import Cell, Spreadsheet, download


def report_download(club: Club, query: QueryDict, kind: str) -> HttpResponse:
    board = _ready_board(club, query)
    sheets = [_standings(board), _records(board), _rivals(board), _league(board), _league_nights(board)]
    return download(slugify(f"{club} {board.stats_filter.title}") or "report", kind, *sheets)


def league_download(club: Club, query: QueryDict, kind: str) -> HttpResponse:
    board = _ready_board(club, query)
    return download(slugify(f"{club} {board.stats_filter.title} league"), kind, _league_nights(board), _league(board))


def _ready_board(club: Club, query: QueryDict) -> ClubBoard:
    board = ClubBoard(StatsFilter(club, query), str(query.get("sort", "")))
    if not board.ready:
        raise ConflictError("The report is taking in the latest changes. Try again in a moment.")
    return board


def _standings(board: ClubBoard) -> Spreadsheet:
    header = [f"{each.label} %" if each.kind.endswith("percent") else each.label for each in COLUMNS.values()]
    rows: list[list[Cell]] = [
        [row.player.name, *(as_decimal(row.values[key], column.kind, board.unit) for key, column in COLUMNS.items())]
        for row in board.standings
    ]
    return Spreadsheet("Standings", ["Player", *header], rows)


def _records(board: ClubBoard) -> Spreadsheet:
    rows: list[list[Cell]] = [
        [each.label, each.who, as_decimal(each.value, each.kind, board.unit), each.about] for each in board.records
    ]
    return Spreadsheet("Records", ["Record", "Player", "Value", "About"], rows)


def _rivals(board: ClubBoard) -> Spreadsheet:
    rows: list[list[Cell]] = [
        [str(each["taker"]), str(each["giver"]), board.unit.decimal(each["net"]), each["hands"]]
        for each in board.rivals
    ]
    return Spreadsheet("Head to head", ["Player", "Took from", "Amount", "Hands"], rows)


def _league(board: ClubBoard) -> Spreadsheet:
    rows: list[list[Cell]] = [
        [
            str(row["player"]),
            as_decimal(row["points"], "points", board.unit),
            *(row[name] for name in SUMS),
            as_decimal(row["return_on_buy_ins"], "percent", board.unit),
        ]
        for row in board.league
    ]
    return Spreadsheet("League", ["Player", "Points", "Played", "Cashes", "Wins", "Knockouts", "Return %"], rows)


def _league_nights(board: ClubBoard) -> Spreadsheet:
    rows: list[list[Cell]] = []
    for each in league_nights(board.stats_filter, board.roster):
        if each.player.ranked:
            points = as_decimal(each.points, "points", board.unit)
            counted = points if each.counts else 0
            rows.append([each.date, each.night_id, each.player.name, each.place, each.entrants, points, counted])
    header = ["Date", "Night", "Player", "Place", "Players", "Points", "Points counted"]
    return Spreadsheet("League by night", header, rows)
