"""The message for the group chat."""

from tracker.clubs.models import Club
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.settleup.tabs import Settling


def summary(club: Club, now: Settling, night: Night | None = None) -> str:
    show, text = club.unit.show, [club.name]
    if night:
        results = [f"{player} {show(result, signed=True)}" for player, result in NightSheet(night).results]
        text, now = [f"{club}, {night}", *results, ""], now.of(night)
    for tab in now.tabs:
        if tab.lines:
            text.append(f"To settle up for {tab.night}:" if tab.night and not night else "To settle up:")
            text += [f"{each.line} {show(each.left)}" for each in tab.lines]
    if not now.lines:
        text.append("Nobody needs to pay." if now.tabs else "Everyone is square.")
    return "\n".join(text)
