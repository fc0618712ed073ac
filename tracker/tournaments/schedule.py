"""Blind schedules: suggesting one, and reading and writing one as lines of text."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from math import log
from typing import NamedTuple

from tracker.clubs.errors import RefusedError
from tracker.money.amounts import tidy_number

MAX_LEVELS, MAX_MINUTES, MAX_CHIPS = 100, 600, 10**9
USUAL_CHIPS = (25, 100, 500, 1000)
_BLINDS_AT_THE_END = 20  # a tournament is about over when all its chips come to this many big blinds
_BREAK, _PLAY_BETWEEN_BREAKS, _SPARE_LEVELS, _ANTES_FROM = 10, 80, 3, 3
_NUMBER = r"([0-9]{1,3}(?:[,.][0-9]{3})+|[0-9]{1,10})"
_MINUTES = r"([0-9]{1,4}) ?(?:m|min|mins|minutes)?"
_LEVEL = re.compile(rf"{_NUMBER} ?[/-] ?{_NUMBER}(?: ?(?:[/-]|ante) ?{_NUMBER})?,? (?:for )?{_MINUTES}")
_PAUSE = re.compile(rf"break,? (?:for )?{_MINUTES}")


class Level(NamedTuple):
    """With no blinds, it is a break. The ante is paid by the big blind, for the table."""

    minutes: int
    small: int = 0
    big: int = 0
    ante: int = 0

    def __str__(self) -> str:
        return "/".join(str(n) for n in self[1:] if n) if self.big else "break"

    @property
    def words(self) -> str:
        return f"{self.small:,} / {self.big:,}" if self.big else "Break"


def check_levels(levels: Sequence[Level], chip: int) -> None:
    if not any(level.big for level in levels) or len(levels) > MAX_LEVELS:
        raise RefusedError(f"A schedule needs 1 to {MAX_LEVELS} levels, and some blinds.", "levels")
    for line, level in enumerate(levels, 1):
        problem = None
        if not 1 <= level.minutes <= MAX_MINUTES:
            problem = f"A level lasts 1 to {MAX_MINUTES} minutes."
        elif any(level[1:]) and not (0 < level.small <= level.big <= MAX_CHIPS and 0 <= level.ante <= MAX_CHIPS):
            problem = f"The small blind must be above zero and no more than the big, which is at most {MAX_CHIPS:,}."
        elif any(amount % chip for amount in level[1:]):
            problem = f"That cannot be made with the smallest chip, {chip:,}."
        if problem:
            raise RefusedError(f"Line {line}, {level}: {problem}", "levels")


def level_number(levels: Sequence[Level], index: int) -> int:
    """The number that players know a level by. Breaks are not counted: a break has the number of the level before."""
    return sum(1 for level in levels[: index + 1] if level.big)


def index_after_edit(old: Sequence[Level], new: Sequence[Level], index: int) -> int:
    """Where line `index` of a schedule is after an edit. If it was deleted, the line that follows takes its place."""
    matcher = SequenceMatcher(a=[level[1:] for level in old], b=[level[1:] for level in new], autojunk=False)
    _, start, end, new_start, new_end = next(block for block in matcher.get_opcodes() if block[1] <= index < block[2])
    if new_start == new_end:
        return new_start
    if end - start == new_end - new_start:
        return new_start + index - start
    # Lines were both edited and added or deleted here. The nearest big blind is the likeliest match.
    return min(range(new_start, new_end), key=lambda line: abs(new[line].big - old[index].big))


def write_levels(levels: Sequence[Level]) -> str:
    return "\n".join(f"{level} {level.minutes} min" for level in levels)


def read_levels(text: str) -> list[Level]:
    levels = []
    for line, typed in enumerate((each for each in text.splitlines() if each.strip()), 1):
        words = " ".join(tidy_number(typed[:100]).lower().split())
        if not (found := _LEVEL.fullmatch(words) or _PAUSE.fullmatch(words)):
            examples = "“25/50 20 min”, “100/200/200 20 min” with an ante, or “break 10 min”"
            raise RefusedError(f"Line {line}, “{typed.strip():.30}”, should look like {examples}.", "levels")
        *blinds, minutes = (int(re.sub("[,.]", "", number or "0")) for number in found.groups())
        levels.append(Level(minutes, *blinds))
    return levels


def _round_amounts(chips: Sequence[int]) -> Iterator[int]:
    """Candidate small blinds, ascending. Each can be posted without chips that are far smaller than it."""
    least = min(chips)
    tidy = {base * 10**power // 10 for power in range(10) for base in (10, 15, 20, 25, 30, 40, 50, 60, 80)}
    for amount in sorted(tidy | {least * n for n in (1, 2, 3, 4)}):
        in_play = max(chip for chip in chips if chip == least or 10 * chip <= amount)
        if amount % in_play == 0 and amount % least == 0 and 2 * amount <= MAX_CHIPS:
            yield amount


def suggest(stack: int, in_play: int, chips: Sequence[int], minutes: int, antes: bool) -> list[Level]:
    """From about 100 big blinds each, to an end after `minutes`, with a few levels to spare."""
    smalls = list(_round_amounts(chips))
    first = min(smalls, key=lambda small: abs(log(200 * small / stack)))
    rise = max(in_play / _BLINDS_AT_THE_END / (2 * first), 2)
    playing = minutes * _PLAY_BETWEEN_BREAKS / (_PLAY_BETWEEN_BREAKS + _BREAK)
    steps = min(log(rise) / log(1.45), sum(first < small <= first * rise for small in smalls) or 1)
    length = max(5, min(60, 5 * -int(-playing / (steps + 1) // 5)))
    between = max(2, round(_PLAY_BETWEEN_BREAKS / length))
    count = 2
    while (count + 1) * length + count // between * _BREAK <= minutes + length / 2:
        count += 1

    levels, small = [], 0
    for place in range(min(count + _SPARE_LEVELS, MAX_LEVELS * 2 // 3)):
        wanted, higher = first * rise ** (place / (count - 1)), [each for each in smalls if each > small]
        if not higher:
            break
        if place and place % between == 0 and place < count:
            levels.append(Level(_BREAK))
        small = higher[min(range(len(higher)), key=[abs(log(each / wanted)) for each in higher].__getitem__)]
        levels.append(Level(length, small, 2 * small, 2 * small if antes and place >= _ANTES_FROM else 0))
    return levels
