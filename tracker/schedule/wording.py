"""How a game is described on pages, in the chat, in emails and in calendars."""

from babel.dates import format_time

from tracker.schedule.models import Repeat, ScheduledGame
from tracker.schedule.recurrence import LAST, week_of_month

_WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}


def clock_time(game: ScheduledGame) -> str:
    """Such as “7:30 pm” or “19:30”, by the club's locale."""
    return " ".join(format_time(game.time, "short", locale=game.club.locale).lower().split())


def when(game: ScheduledGame) -> str:
    return f"{game.date:%A} {game.date.day} {game.date:%B}, {clock_time(game)}"


def stakes(game: ScheduledGame) -> str:
    buy_in = game.club.unit.show(game.buy_in, brief=True)
    price = f"{buy_in} tournament" if game.is_tournament else f"{buy_in} buy-in"
    return f"{price} · {game.stakes}" if game.stakes else price


def address(game: ScheduledGame, for_member: bool) -> str:
    """Whatever is reached through a link has the address only if the host chose so."""
    return game.address if for_member or game.shows_address else ""


def where(game: ScheduledGame, for_member: bool) -> str:
    return ", ".join(filter(None, [game.place, address(game, for_member)]))


def repeats(game: ScheduledGame) -> str:
    """Blank for a game that does not repeat, or that comes before its series' present rule."""
    series = game.series
    if game.planned_for < series.repeats_from:
        return ""
    weekday = f"{series.repeats_from:%A}"
    match series.repeat:
        case Repeat.WEEKLY:
            return f"Every {weekday}"
        case Repeat.FORTNIGHTLY:
            return f"Every other {weekday}"
        case Repeat.MONTHLY:
            return f"The {_WEEKS[week_of_month(series.repeats_from)]} {weekday} of each month"
    return ""


def summary(game: ScheduledGame, for_member: bool) -> str:
    place = where(game, for_member)
    lines = [when(game), f"At {place}" if place else "", f"{stakes(game)} · {game.seats} seats", game.note]
    return "\n".join(filter(None, lines))


def chat_text(game: ScheduledGame, link: str) -> str:
    if game.called_off:
        return f"{game.club}: the game on {when(game)} is called off.\n{link}"
    return f"{game.club}\n{summary(game, for_member=False)}\nAre you in? Tap your name: {link}"
