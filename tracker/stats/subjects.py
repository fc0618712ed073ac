"""Finding the figure that a list of nights or hands is behind, so that the list can name it."""

from collections.abc import Iterator
from urllib.parse import parse_qsl

from django.http import QueryDict

from tracker.stats.figures import Bar, Figure, Kind
from tracker.stats.player_board import PlayerBoard


def subject_of(board: PlayerBoard, path: str, query: QueryDict) -> Figure | None:
    """The figure that links to this path and query. Where several do, the `figure` parameter has its key."""
    asked = sorted((name, value) for name, values in query.lists() for value in values)
    asked = [(name, value) for name, value in asked if name not in ("page", "figure")]
    matches = []
    for figure in _every_figure(board):
        own_path, _, own_query = figure.link.partition("?")
        if own_path == path and sorted(parse_qsl(own_query)) == asked:
            matches.append(figure)
    return next((each for each in matches if each.key == query.get("figure")), matches[0] if matches else None)


def _figures_of(bars: list[Bar], label: str, kind: Kind, noun: str, about: str) -> Iterator[Figure]:
    for bar in bars:
        yield Figure("", label.format(bar.label), bar.value, kind, bar.count, noun, about, bar.link)


def _every_figure(board: PlayerBoard) -> Iterator[Figure]:
    hands, result = board.hands, "The result of these nights."
    yield from board.figures
    if board.player_totals:
        yield board.streak("best_row", "Never missed", board.player.pk, "The most of the club’s nights in a row")
    yield from _figures_of(board.by_game, "{}", "signed", "night", result)
    yield from board.tournaments
    yield from _figures_of(board.by_stakes, "{}", "signed", "night", result)
    yield from _figures_of(board.by_weekday, "{}s", "signed", "night", result)
    yield from _figures_of(board.spread, "{}, in buy-ins", "signed", "night", result)

    result = "The result of these hands, where their chips were money."
    for game in hands.games:
        yield from game.figures
        yield from _figures_of(game.positions, "{}, bb/100", "blinds", "hand", "Big blinds won per 100 hands there.")
    yield from hands.splits
    yield from _figures_of(hands.by_game, "{}", "signed", "hand", result)
    yield from _figures_of(hands.by_targets, "Targets {}", "signed", "hand", result)
    cells = [cell for row in hands.grid for cell in row if cell.count]
    yield from _figures_of(cells, "Dealt {}, in big blinds", "blinds", "hand", "Big blinds won with it in all.")
    about = "Only what went between the two. Each loser’s chips go to the hand’s winners, in proportion."
    yield from _figures_of(hands.rivals, "Against {}", "signed", "hand", about)
