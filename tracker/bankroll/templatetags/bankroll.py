from django import template
from django.urls import reverse

from tracker.bankroll.limits import RebuyWarning, warning_at
from tracker.bankroll.lines import BankrollLine
from tracker.bankroll.owner import Owner
from tracker.clubs.writes import Actor
from tracker.nights.sheet import NightSheet
from tracker.stats.figures import duration

register = template.Library()


@register.simple_tag
def rebuy_warning(by: Actor, sheet: NightSheet) -> RebuyWarning | None:
    return warning_at(sheet, by.user, by.player_id) if by.user and by.player_id else None


@register.inclusion_tag("bankroll/line.html")
def bankroll_line(line: BankrollLine, owner: Owner) -> dict[str, object]:
    link = ""  # a night of a club that they have left can no longer be opened
    if line.entry:
        link = reverse("bankroll-entry", args=[line.entry])
    elif line.club in owner.current_clubs:
        link = reverse("night", args=[line.club, line.night])
    return {
        "line": line,
        "link": link,
        "unit": owner.unit(line.currency),
        "title": owner.title_of(line.club, line.type, line.place),
        "time": duration(line.seconds),
        "twin": line.twin and owner.clubs[line.twin],
    }
