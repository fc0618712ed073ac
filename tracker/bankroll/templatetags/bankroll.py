from django import template

from tracker.bankroll.limits import RebuyWarning, warning_at
from tracker.bankroll.lines import BankrollLine
from tracker.bankroll.owner import Owner
from tracker.clubs.writes import Actor
from tracker.nights.sheet import NightSheet

register = template.Library()


@register.simple_tag
def rebuy_warning(by: Actor, sheet: NightSheet) -> RebuyWarning | None:
    return warning_at(sheet, by.user, by.player_id) if by.user and by.player_id else None


@register.inclusion_tag("bankroll/line.html")
def bankroll_line(line: BankrollLine, owner: Owner) -> dict[str, object]:
    hours, minutes = divmod((line.seconds or 0) // 60, 60)
    return {
        "line": line,
        "unit": owner.unit(line.currency),
        "title": owner.title_of(line.club, line.type, line.place),
        "time": f"{hours}:{minutes:02} h" if line.seconds else "",
        "twin": line.twin and owner.clubs[line.twin],
    }
