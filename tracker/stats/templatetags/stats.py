"""The parts that dashboards are built from. They are made in Python, since a page has hundreds of them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from tracker.money.amounts import Unit
from tracker.stats.club_board import COLUMNS, ClubBoard
from tracker.stats.figures import Bar, Figure, Kind, counted, shown, tone

register = template.Library()
_LEADS_TO = {"night": "The nights", "result": "The results"}


@register.filter
def unbroken(words: str) -> str:
    """Browsers would break a line between an amount's sign and its currency."""
    return words.replace("−", "−\u2060").replace("+", "+\u2060")


@register.simple_tag
def value(amount: Fraction | int | None, kind: Kind, unit: Unit) -> SafeString:
    return format_html('<span class="figure {}">{}</span>', tone(amount, kind), shown(amount, kind, unit))


@register.simple_tag
def figures(each: Iterable[Figure], unit: Unit) -> SafeString:
    """Tiles that explain themselves on a tap."""
    tile = (
        '<details class="stat" id="stat-{}"><summary><small>{}</small>{}<small>{}{}</small></summary>'
        "<p>{} {}</p></details>"
    )
    rows = (
        (
            figure.key,
            figure.label,
            value(figure.value, figure.kind, unit),
            format_html("<b>{}</b> · ", figure.who) if figure.who else "",
            figure.counted,
            figure.about,
            format_html('<a href="{}">{} behind it</a>', figure.link, _LEADS_TO.get(figure.noun, "The hands"))
            if figure.link and figure.count
            else "",
        )
        for figure in each
    )
    return format_html('<div class="stats">{}</div>', format_html_join("", tile, rows))


@register.simple_tag
def bars(rows: Sequence[Bar], head: str, noun: str, kind: Kind, unit: Unit, of_counts: bool = False) -> SafeString:
    """A table that is also a bar chart: of the values, about a middle line, or else of the counts."""
    sizes = [float(row.count if of_counts else abs(row.value or 0)) for row in rows]
    cells = []
    for row, size in zip(rows, sizes, strict=True):
        width = round((100 if of_counts else 50) * size / (max(sizes) or 1))
        start = 0 if of_counts else 50 - width * ((row.value or 0) < 0)
        label = format_html('<a href="{}">{}</a>', row.link, row.label) if row.count else row.label
        cells.append((label, tone(row.value, kind), start, width, f"{row.count:,}", value(row.value, kind, unit)))
    line = (
        '<tr><th scope="row">{}</th><td class="bar {}"><svg aria-hidden="true"><rect x="{}%" width="{}%" height="100%"'
        ' rx="3"/></svg></td><td>{}</td><td>{}</td></tr>'
    )
    return format_html(
        '<table class="bars"><thead><tr><th>{}</th><td></td><th>{}</th><th>{}</th></tr></thead>'
        "<tbody>{}</tbody></table>",
        head,
        noun,
        "bb/100" if kind == "blinds" else "Result",
        format_html_join("", line, cells),
    )


@register.simple_tag
def standings_table(board: ClubBoard) -> SafeString:
    """A phone has room for the result and one more column: the one that it is sorted by, or else the nights."""
    kept, unit = {"result", "nights" if board.sort == "result" else board.sort}, board.unit
    classes = {key: "" if key in kept else "if-wide" for key in COLUMNS}
    order = [*(column for key, column in COLUMNS.items() if key != "result"), COLUMNS["result"]]
    heads = format_html_join(
        "",
        '<th class="{}" aria-sort="{}"><a href="{}">{}</a></th>',
        (
            (
                classes[c.key],
                "descending" if c.key == board.sort else "none",
                board.stats_filter.link("", sort=c.key),
                c.label,
            )
            for c in order
        ),
    )
    rows, query = [], escape(board.stats_filter.link(""))
    for place, row in enumerate(board.standings, 1):
        cells = []
        for column in order:
            amount, count = row.values[column.key], row.totals[column.count]
            fewer = f"<small>{counted(count, 'night')}</small>" if 0 < count < row.totals["nights"] else ""
            text = escape(shown(amount, column.kind, unit))
            cells.append(f'<td class="{classes[column.key]} {tone(amount, column.kind)}">{text}{fewer}</td>')
        name = f'<a href="{board.base}players/{row.player.pk}/{query}">{escape(row.player.name)}</a>'
        rows.append(f'<tr><th scope="row"><span class="placing">{place}</span> {name}</th>{"".join(cells)}</tr>')
    table = '<table id="standings"><thead><tr><th>Player</th>{}</tr></thead><tbody>{}</tbody></table>'
    return format_html(table, heads, mark_safe("".join(rows)))


@register.simple_tag
def grid(rows: Sequence[Sequence[Bar]], unit: Unit) -> SafeString:
    """The starting hands. Each cell has its count, and a sign as well as a colour for how it has done."""

    def cell(each: Bar) -> str:
        if not each.count:
            return f"<td>{each.label}<small>–</small></td>"
        side = tone(each.value, "blinds")
        sign = {"up": "▲", "down": "▼"}.get(side, "")
        said = f"{each.label} {sign}{each.count}: {counted(each.count, 'hand')}, {shown(each.value, 'blinds', unit)} bb"
        link = f'<a href="{escape(each.link)}" title="{said}" aria-label="{said}">'
        return f'<td class="{side}">{link}{each.label} <small>{sign}{each.count}</small></a></td>'

    body = "".join(f"<tr>{''.join(map(cell, cells))}</tr>" for cells in rows)
    return mark_safe(f'<table class="grid" id="starting-hands">{body}</table>')
