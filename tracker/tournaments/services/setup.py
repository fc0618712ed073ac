"""Starting a tournament, and changing its terms, its blinds and its prizes."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from math import gcd
from typing import Self

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.validation import MOST_BUY_INS, check_amount, checked_name
from tracker.clubs.writes import Actor, writes
from tracker.ledger.services import mark_changed
from tracker.money.prizes import WHOLE
from tracker.nights.services import seating
from tracker.tournaments.clock import MINUTE
from tracker.tournaments.models import Schedule, Tournament
from tracker.tournaments.schedule import (
    MAX_CHIPS,
    MAX_LEVELS,
    USUAL_CHIPS,
    Level,
    check_levels,
    index_after_edit,
    level_number,
    suggest,
)
from tracker.tournaments.services.timing import set_clock
from tracker.tournaments.state import TournamentState

MAX_REBUYS = 99  # or re-entries, for one player
MAX_SCHEDULES = 100


@dataclass(frozen=True)
class Terms:
    """As `Tournament` has them. A rebuy or an add-on with no price or chips of its own is like the buy-in."""

    buy_in: int
    stack: int
    bounty: int = 0
    table_size: int = 9
    late_levels: int = 0
    reentries: int = 0
    rebuys: int = 0
    rebuy_price: int = 0
    rebuy_chips: int = 0
    add_on_price: int = 0
    add_on_chips: int = 0

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls(**{field.name: getattr(tournament, field.name) for field in fields(cls)})


def chips_of(club: Club) -> list[int]:
    """Chips that are marked in money play as their number of cents."""
    return [value for _, value in club.chip_set] or list(USUAL_CHIPS)


def checked_terms(club: Club, terms: Terms, chip: int, needs_late_levels: bool = True) -> Terms:
    """The terms, with the usual price and chips filled in for a rebuy and an add-on."""
    most = MOST_BUY_INS * club.buy_in
    for name in ("buy_in", "bounty", "rebuy_price", "add_on_price"):
        check_amount(getattr(terms, name), club.unit, name, least=1 if name == "buy_in" else 0, most=most)
    for name in ("stack", "rebuy_chips", "add_on_chips"):
        chips, least = getattr(terms, name), 1 if name == "stack" else 0
        if not least <= chips <= MAX_CHIPS or chips % chip:
            raise RefusedError(f"That must be a multiple of the smallest chip, {chip:,}, up to {MAX_CHIPS:,}.", name)
    limits = {
        "table_size": (2, 12),
        "late_levels": (0, MAX_LEVELS),
        "reentries": (0, MAX_REBUYS),
        "rebuys": (0, MAX_REBUYS),
    }
    for name, (low, high) in limits.items():
        if not low <= getattr(terms, name) <= high:
            raise RefusedError(f"That must be from {low} to {high}.", name)
    if needs_late_levels and not terms.late_levels and (terms.rebuys or terms.reentries or terms.add_on_price):
        raise RefusedError("Say through how many levels rebuys, re-entries and add-ons are open.", "late_levels")
    if terms.add_on_chips and not terms.add_on_price:
        raise RefusedError("Say what the add-on costs.", "add_on_price")
    if terms.rebuys:
        terms = replace(terms, rebuy_price=terms.rebuy_price or terms.buy_in)
        terms = replace(terms, rebuy_chips=terms.rebuy_chips or terms.stack)
    if terms.add_on_price:
        terms = replace(terms, add_on_chips=terms.add_on_chips or terms.stack)
    return terms


def _usual_note(club: Club, buy_in: int) -> int:
    """The largest of 1, 5, 10, 50 and so on that is at most a quarter of the buy-in."""
    notes = [first * 10 ** (club.unit.digits + power) for power in range(9) for first in (1, 5)]
    return max((note for note in notes if 4 * note <= buy_in), default=1)


@writes(Role.SCORER)
def set_up(
    by: Actor,
    terms: Terms,
    players: Sequence[Player] = (),
    guests: Sequence[str] = (),
    schedule: Schedule | None = None,
    minutes: int = 240,
    antes: bool = False,
    expected: int | None = None,
) -> Tournament:
    """With no saved `schedule`, one is suggested for the players `expected`, to end after so many `minutes`."""
    chips = chips_of(by.club)
    terms = checked_terms(by.club, terms, chip := gcd(*chips))
    night = seating.start(by, players, guests, terms.buy_in + terms.bounty, tournament=True)
    night.rate_chips, night.rate_money, night.smallest_chip = terms.stack, terms.buy_in, chip
    night.save()
    if schedule:
        levels = schedule.as_levels
    elif 30 <= minutes <= 24 * 60:
        count = max(expected or night.seats.count(), 2)
        # About one player in three buys more chips where they can, and two in three add on.
        again = terms.stack if terms.reentries else 0
        if terms.rebuys:
            again = terms.rebuy_chips
        in_play = count * (3 * terms.stack + again + 2 * terms.add_on_chips) // 3
        levels = suggest(terms.stack, in_play, chips, minutes, antes)
    else:
        raise RefusedError("It must end at least half an hour from now, and within a day.", "minutes")
    check_levels(levels, chip)
    note = _usual_note(by.club, terms.buy_in)
    return Tournament.objects.create(club=by.club, night=night, levels=levels, note=note, **asdict(terms))


@writes(Role.SCORER)
def change_terms(by: Actor, tournament: Tournament, terms: Terms) -> Tournament:
    night = tournament.night
    seating.require_open(night)
    state = TournamentState(tournament)
    # Deleting played levels can leave no late levels in a tournament that had rebuys.
    terms = checked_terms(by.club, terms, night.smallest_chip, bool(tournament.late_levels) or not state.is_late)
    for name in ("buy_in", "bounty", "stack"):
        if state.events and getattr(terms, name) != getattr(tournament, name):
            raise RefusedError("This cannot change once someone has bought in.", name)
    if state.drawn and terms.table_size != tournament.table_size:
        raise RefusedError("This cannot change after the draw.", "table_size")
    for name, value in asdict(terms).items():
        setattr(tournament, name, value)
    tournament.save()
    night.buy_in, night.rate_chips, night.rate_money = tournament.price, terms.stack, terms.buy_in
    night.save()
    return tournament


@writes(Role.SCORER)
def change_levels(by: Actor, tournament: Tournament, levels: Sequence[Level], keep_as: str = "") -> Tournament:
    """The clock stays on the same level, wherever that is in the new schedule, with as much of it played."""
    seating.require_open(tournament.night)
    check_levels(levels, tournament.night.smallest_chip)
    state = TournamentState(tournament)
    if state.tick and list(levels) != state.levels:
        _keep_live_level(state, levels)
    tournament.levels = list(levels)
    tournament.save()
    if keep_as:
        Schedule.objects.update_or_create(
            club=by.club, name=checked_name(keep_as, "keep_as"), defaults={"levels": levels}
        )
        if by.club.schedules.count() > MAX_SCHEDULES:
            raise RefusedError(f"A club keeps at most {MAX_SCHEDULES} schedules. Forget one first.", "keep_as")
    return tournament


def _keep_live_level(state: TournamentState, levels: Sequence[Level]) -> None:
    """Move the clock to the live level's new line. The cut-off moves too, so sales neither reopen nor close."""
    tournament, live = state.tournament, state.levels[state.clock.level]
    index = index_after_edit(state.levels, levels, state.clock.level)
    if index >= len(levels):
        raise RefusedError(f"The clock is on {live}. Keep that line, or put one after it.", "levels")
    left = max(state.clock.left + (levels[index].minutes - live.minutes) * MINUTE, 0)
    set_clock(state, state.clock._replace(level=index, left=left))
    number = level_number(levels, index)
    if state.is_late:
        tournament.late_levels = max(min(tournament.late_levels, number - 1), 0)
    else:
        tournament.late_levels = min(tournament.late_levels + number - state.level_number, MAX_LEVELS)


@writes(Role.SCORER)
def forget_schedule(by: Actor, schedule: Schedule) -> None:
    schedule.delete()


def check_shares(shares: Sequence[int]) -> None:
    if shares and sum(shares) != WHOLE:
        raise RefusedError(f"The prizes add up to {sum(shares) / 100:g}%, and not to 100%.", "shares")
    if min(shares, default=1) <= 0 or list(shares) != sorted(shares, reverse=True):
        raise RefusedError("Each prize must be above zero, and no larger than the one before it.", "shares")


@writes(Role.SCORER)
def change_prizes(by: Actor, tournament: Tournament, shares: Sequence[int], note: int) -> Tournament:
    """`shares` are in hundredths of a per cent, from first place down. With none, the suggested ones are used."""
    seating.require_open(tournament.night)
    if TournamentState(tournament).deal:
        raise ConflictError("A deal has been made. Undo it first.")
    tournament.recorded_prizes = []
    check_shares(shares)
    check_amount(note, by.club.unit, "note", most=MOST_BUY_INS * tournament.buy_in)
    tournament.shares, tournament.note = list(shares), note
    mark_changed(by, [tournament.night.table_id])
    tournament.save()
    return tournament
