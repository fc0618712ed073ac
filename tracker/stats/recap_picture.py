"""The recap as a picture. It is an SVG, so that every name is drawn in the viewer's own fonts."""

import re
import textwrap
from itertools import cycle
from typing import Any

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string

from tracker.stats.recap import Recap

WIDTH, MARGIN, ROW = 1080, 64, 62
MAX_ROWS = 12
_COLOURS = ["#5fd3a0", "#ffa45c", "#7db1ff", "#f58cc9", "#f4d35d", "#b79cff", "#57d3e8", "#b4bec8"]
_DASHES = ["none", "12 6"]
_AXIS, _MAX_BAR, _CHART_HEIGHT = 610, 190, 320
_NOT_XML = re.compile("[\ufffe\uffff]")


def _short(text: object, length: int) -> str:
    words = str(text)
    return words if len(words) <= length else f"{words[: length - 1]}…"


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
        row = {"y": y, "name": _short(player, 16), "look": looks[player], "x": _AXIS - length if result < 0 else _AXIS}
        amount = recap.night.unit.show(result, signed=True) if player in results else ""
        rows.append(row | {"length": length, "amount": amount, "colour": "#ff9d94" if result < 0 else "#6bdca6"})
        y += ROW

    context: dict[str, Any] = {"club": _short(recap.night.club, 40), "night": recap.night, "rows": rows}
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
    svg = render_to_string("stats/recap.svg", context | {"notes": notes, "height": y + 20})
    return HttpResponse(_NOT_XML.sub("", svg), "image/svg+xml; charset=utf-8")


def _path(stacks: list[int | None], top: int, y: int) -> str:
    steps, drawing = [], False
    for place, stack in enumerate(stacks):
        if stack is not None:
            x = MARGIN + (WIDTH - 2 * MARGIN) * place // (len(stacks) - 1)
            steps.append(f"{'L' if drawing else 'M'}{x} {y + _CHART_HEIGHT - _CHART_HEIGHT * stack // top}")
        drawing = stack is not None
    return "".join(steps)
