"""What the pictures to share have in common. They are SVG, so that every name is drawn in the viewer's own fonts."""

import re
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string

_NOT_XML = re.compile("[\ufffe\uffff]")


def shortened(text: object, length: int) -> str:
    words = str(text)
    return words if len(words) <= length else f"{words[: length - 1]}…"


def svg_response(template: str, context: dict[str, Any]) -> HttpResponse:
    svg = _NOT_XML.sub("", render_to_string(template, context))
    return HttpResponse(svg, "image/svg+xml; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
