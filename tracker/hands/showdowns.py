"""Building a showdown's record from what a page or the API gives. Nothing here saves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games import Card, Facts, Game, HandError, Player, Showdown, UndecidedError
from games.showdown.pots import divide
from games.showdown.wilds import NO_FACTS
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.hands.records import Record
from tracker.nights.models import Night, Seat, State
from tracker.nights.services.seating import check_chips


@dataclass(frozen=True)
class ShowdownSeat:
    """One seat's part in a showdown. Amounts are in the night's chip unit."""

    seat: Seat
    cards: Sequence[Card] = ()
    contributed: int | None = None  # None, for an even share of the pot; without what was lost on turns
    folded: bool = False
    paid: int | None = None
    declared: str | None = None
    total: tuple[int, int] | None = None  # in place of cards: half-points with aces as 1, and how many aces
    down: Sequence[Card] = ()  # which of `cards` were in the hole
    dead: int = 0  # the part of `contributed` that paid for cards


@dataclass(frozen=True)
class Details:
    """What only some showdowns have."""

    carried_in: int = 0
    facts: Facts = NO_FACTS
    turns: Sequence[tuple[int, int]] = ()  # a place among the seats, and what it took from the pot or (below 0) paid
    from_memory: bool = False  # accept it even if too little is known to judge it


NO_DETAILS = Details()


def seat_field(seat: Seat, column: str) -> str:
    return f"seat{seat.pk}.{column}"


def require_seats(night: Night, seats: Sequence[Seat]) -> None:
    if night.state == State.DISCARDED:
        raise ConflictError("This night is discarded, so nothing was changed.")
    for seat in seats:
        if seat.night_id != night.pk:
            raise RefusedError(f"{seat} has that seat at another night.", "players")


def build_showdown(
    night: Night,
    game: Game,
    boards: Sequence[Sequence[Card]],
    parts: Sequence[ShowdownSeat],
    pot: int | None = None,
    details: Details = NO_DETAILS,
) -> Record:
    """`parts` go from the dealer's left, and `pot` leaves out what was carried in.

    If anyone's `paid` is given, the others were paid nothing.
    """
    require_seats(night, [part.seat for part in parts])
    for part in parts:
        check_chips(night, part.contributed or 0, seat_field(part.seat, "contributed"))
    check_chips(night, details.carried_in, "carried_in")
    for _, amount in details.turns:
        check_chips(night, abs(amount), "turns")
    players = tuple(_players(night, parts, pot, details))
    board, *more_boards = map(tuple, boards or [()])
    paid = {part.seat.player.name: part.paid for part in parts if part.paid is not None}
    showdown = Showdown(
        game,
        players,
        board,
        night.smallest_chip,
        paid or None,
        tuple(more_boards),
        carried_in=details.carried_in,
        facts=details.facts,
        turns=tuple(details.turns),
    )
    unit = night.chip_unit
    record = Record(showdown, [part.seat.player_id for part in parts], unit.currency, unit.digits, (), pot is not None)
    error = record.judge(unit.locale).error
    if isinstance(error, UndecidedError) and details.from_memory:
        check_unjudged_payout(record, unit.locale)
    elif error:
        raise _refusal(error, parts)
    unshown = tuple(player._replace(cards=(), down=(), total=None) if player.folded else player for player in players)
    return replace(record, hand=replace(showdown, players=unshown))


def _refusal(error: HandError, parts: Sequence[ShowdownSeat]) -> RefusedError:
    seat = next((part.seat for part in parts if part.seat.player.name == error.player), None)
    return RefusedError(str(error), seat_field(seat, error.field or "") if seat else error.field)


def check_unjudged_payout(record: Record, locale: str) -> None:
    """The engine checks what was paid only once it has a winner."""
    hand, show = record.hand, record.unit(locale).show
    assert isinstance(hand, Showdown)
    if hand.paid is not None and (paid := sum(hand.paid.values())) != record.put_in:
        raise RefusedError(f"The payouts add up to {show(paid)}, but the pot was {show(record.put_in)}.", "paid")


def _players(night: Night, parts: Sequence[ShowdownSeat], pot: int | None, details: Details) -> list[Player]:
    players = []
    for place, (part, (put_in, dead)) in enumerate(zip(parts, _contributions(night, parts, pot), strict=True)):
        lost = sum(-amount for taker, amount in details.turns if taker == place and amount < 0)
        player = Player(part.seat.player.name, tuple(part.cards), put_in + lost, part.folded, dead=dead)
        players.append(player._replace(declared=part.declared, total=part.total, down=tuple(part.down)))
    return players


def _contributions(night: Night, parts: Sequence[ShowdownSeat], pot: int | None) -> list[tuple[int, int]]:
    """For each seat, its contribution and how much of that is dead money."""
    sharing = [part for part in parts if part.contributed is None]
    if pot is None:
        if sharing:
            raise RefusedError("Say how much, or give the size of the pot.", seat_field(sharing[0].seat, "contributed"))
        return [(part.contributed or 0, part.dead) for part in parts]
    check_chips(night, pot, "pot")
    if len(sharing) < len(parts) or len(parts) < 2:
        raise RefusedError(
            "The pot’s size is for when two or more all put in the same. Give it, or the amounts.", "pot"
        )
    each = divide(pot, len(parts), night.smallest_chip)[-1]
    rest = pot - each * len(parts)  # the remainder counts as dead money from players who folded
    return [(each + rest, rest), *[(each, 0)] * (len(parts) - 1)]
