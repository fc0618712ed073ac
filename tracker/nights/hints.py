"""What probably happened, when a count is off."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from games.variants.game import listed
from tracker.ledger.models import Entry, Kind
from tracker.ledger.timeline import Direction
from tracker.money.mistakes import Guess, Mistake, Stack, likely_mistakes
from tracker.nights.counting import Count
from tracker.nights.sheet import NightSheet, SeatRow


@dataclass(frozen=True)
class Hint:
    kind: Mistake
    amount: int
    player_ids: list[int]
    words: str
    rebuy: int = 0  # for a missed rebuy, the amount of one to book
    doubles: tuple[Entry, ...] = ()  # for a rebuy logged twice, the entries of which one could be removed


def hints(sheet: NightSheet, expected: Mapping[int, int]) -> list[Hint]:
    """The most likely first. `expected` has, by player id, the stacks that the logged hands give, if there are any."""
    if not (sheet.counted and sheet.night.is_open):
        return []
    night, rows = sheet.night, sheet.played
    counts = [Count.of(row.cash_outs[-1]) for row in rows]
    stacks = [
        Stack(
            [entry.amount for entry in _buy_ins(row)],
            count.number,
            Fraction(1) if count.in_money else night.worth(1),
            1 if count.in_money else night.smallest_chip,
            count.colours,
            night.worth(expected[row.seat.player_id]) if row.seat.player_id in expected else None,
        )
        for row, count in zip(rows, counts, strict=True)
    ]
    chips = [(colour, night.worth(value)) for colour, value in night.chip_set]
    return [_hint(guess, sheet, stacks) for guess in likely_mistakes(sheet.gap, night.buy_in, stacks, chips)]


def _buy_ins(row: SeatRow) -> list[Entry]:
    """Chips bought from a player leave the total as it is, so no mistake in them shows as a gap."""
    return [entry for entry in row.entries_going(Direction.IN) if entry.kind == Kind.BUY_IN]


def _hint(guess: Guess, sheet: NightSheet, stacks: list[Stack]) -> Hint:
    rows = sheet.played
    suspects = [rows[place] for place in guess.who]
    hint = Hint(guess.kind, guess.amount, [row.player.pk for row in suspects], _words(guess, sheet, rows, stacks))
    if guess.kind == Mistake.MISSED_REBUY:
        return replace(hint, rebuy=guess.amount // guess.times)
    if guess.kind == Mistake.DOUBLE_REBUY:
        each = guess.amount // guess.times
        alike = [[entry for entry in _buy_ins(row) if entry.amount == each] for row in suspects]
        return replace(hint, doubles=tuple(entries[-1] for entries in alike if entries))
    return hint


def _words(guess: Guess, sheet: NightSheet, rows: list[SeatRow], stacks: list[Stack]) -> str:
    night, names = sheet.night, [rows[place].player.name for place in guess.who]
    look = f" Look at {listed(names)}." if names else ""
    if guess.kind in (Mistake.MISSED_REBUY, Mistake.DOUBLE_REBUY):
        each = night.unit.show(guess.amount // guess.times)
        what = f"A rebuy of {each} was" if guess.times == 1 else f"{guess.times} rebuys of {each} were"
        return f"{what} {'not logged' if guess.kind == Mistake.MISSED_REBUY else 'logged twice'}.{look}"
    if guess.kind == Mistake.COLOUR:
        colour = guess.colour.lower()
        chips = f"1 {colour} chip" if guess.times == 1 else f"{guess.times} {colour} chips"
        return f"The count has {chips} too {'many' if sheet.gap > 0 else 'few'}.{look}"
    stack = stacks[guess.who[0]]
    if guess.kind == Mistake.HANDS:
        side = "more" if stack.too_much > 0 else "less"
        return f"{names[0]} has {night.unit.show(guess.amount)} {side} than the logged hands would leave."
    if guess.colour:
        return f"Two digits were swapped: {names[0]}’s {guess.typed} {guess.colour.lower()} chips may be {guess.meant}."
    show = (night.unit if Count.of(rows[guess.who[0]].cash_outs[-1]).in_money else night.chip_unit).show
    return f"Two digits were swapped: {names[0]}’s {show(guess.typed)} may be {show(guess.meant)}."
