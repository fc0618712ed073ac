"""The recap as a picture."""

import textwrap
from itertools import cycle
from typing import Any

from django.http import Http404, HttpResponse

from tracker.stats.pictures import shortened, svg_response
from tracker.stats.recap import Recap

WIDTH, MARGIN, ROW = 1080, 64, 62
MAX_ROWS = 12
_COLOURS = ["#0d7a55", "#c2570c", "#2563c9", "#b0307f", "#8a6d00", "#6d45c4", "#087e96", "#5b6470"]
_DASHES = ["none", "12 6"]
_AXIS, _MAX_BAR, _CHART_HEIGHT = 610, 190, 320


def picture(recap: Recap) -> HttpResponse:
    if not recap.digest:
        raise Http404
    people = dict.fromkeys([*(player for player, _ in recap.results), *(player for player, _ in recap.stacks)])
    looks = {p: (colour, _DASHES[i // len(_COLOURS) % 2]) for i, (p, colour) in enumerate(zip(people, cycle(_COLOURS)))}
    results = dict(recap.results)
    shown = list(people) if len(people) <= MAX_ROWS else [*list(people)[: MAX_ROWS - 3], *list(people)[-3:]]
    most, y, rows = max(map(abs, results.values()), default=0) or 1, 230, []
    for player in shown:
        result = results.get(player, 0)
        length = _MAX_BAR * abs(result) // most
        row = {
            "y": y,
            "name": shortened(player, 16),
            "look": looks[player],
            "x": _AXIS - length if result < 0 else _AXIS,
        }
        amount = recap.night.unit.show(result, signed=True) if player in results else ""
        rows.append(row | {"length": length, "amount": amount, "colour": "#b0291f" if result < 0 else "#0b6e43"})
        y += ROW

    context: dict[str, Any] = {"club": shortened(recap.night.club, 40), "night": recap.night, "rows": rows}
    if len(people) > len(shown):
        context["more"], y = {"y": y, "count": len(people) - len(shown)}, y + ROW
    if len(recap.hands) > 2:
        top = max((stack or 0 for _, stacks in recap.stacks for stack in stacks), default=0) or 1
        lines = [(_path(stacks, top, y + 60), looks[player]) for player, stacks in recap.stacks if player in shown]
        context["chart"] = {
            "y": y + 24,
            "foot": y + 60 + _CHART_HEIGHT,
            "lines": lines,
            "top": recap.hand_unit.show(top),
        }
        y += _CHART_HEIGHT + 130
    notes = []
    for each in recap.highlights:
        lines_of_text = textwrap.wrap(each.words, 48, max_lines=3, placeholder="…")
        notes.append(
            {"y": y + 10, "title": each.title, "lines": [(y + 54 + 42 * i, t) for i, t in enumerate(lines_of_text)]}
        )
        y += 72 + 42 * len(lines_of_text)
    return svg_response("stats/recap.svg", context | {"notes": notes, "height": y + 20})


def _path(stacks: list[int | None], top: int, y: int) -> str:
    steps, drawing = [], False
    for place, stack in enumerate(stacks):
        if stack is not None:
            x = MARGIN + (WIDTH - 2 * MARGIN) * place // (len(stacks) - 1)
            steps.append(f"{'L' if drawing else 'M'}{x} {y + _CHART_HEIGHT - _CHART_HEIGHT * stack // top}")
        drawing = stack is not None
    return "".join(steps)
