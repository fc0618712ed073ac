"""The messages for the group chat."""

from tracker.clubs.models import Club
from tracker.money.amounts import Unit
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.settleup.tabs import LineChange, Settling


def summary(club: Club, now: Settling, night: Night | None = None) -> str:
    show, text = club.unit.show, [club.name]
    if night:
        results = [f"{player} {show(result, signed=True)}" for player, result in NightSheet(night).results]
        text, now = [f"{club}, {night}", *results, ""], now.of(night)
    for tab in now.tabs:
        if tab.lines:
            text.append(f"To settle up for {tab.night}:" if tab.night and not night else "To settle up:")
            text += [f"{each.line} {show(each.left)}" for each in tab.lines]
    if not now.ready:
        text.append("Who pays whom is still being worked out.")
    elif not now.lines:
        text.append("Nobody needs to pay." if any(tab.balances for tab in now.tabs) else "Everyone is square.")
    return "\n".join(text)


def change_words(change: LineChange, unit: Unit) -> str:
    before, after = unit.show(change.before), unit.show(change.after)
    if not change.before:
        return f"New: {change.payer} pays {change.payee} {after}"
    if not change.after:
        return f"{change.payer} no longer pays {change.payee} {before}"
    return f"{change.payer} pays {change.payee} {after}, not {before}"


def changes_summary(club: Club, now: Settling) -> str:
    """What corrections have changed in the plan. Blank if nothing has."""
    text = []
    for tab in now.tabs:
        if tab.changes:
            text.append(f"The plan for {tab.night} has changed:" if tab.night else "The plan has changed:")
            text += [change_words(change, club.unit) for change in tab.changes]
    return "\n".join([club.name, *text, "Any other payment stays as it was."]) if text else ""
