"""Dividing each pot among the hands that are in it, and saying why."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from games.cards import Card
from games.errors import IllegalError, UndecidedError
from games.showdown.pots import Pot, divide
from games.variants.game import Contest, Game, Player, listed

_ORDINALS = ("first", "second", "third", "fourth")
MAX_BOARDS = len(_ORDINALS)


class Rake(NamedTuple):
    total: int = 0
    pots: tuple[int, ...] = ()  # what was left in each, from the main pot on, if the house said


NO_RAKE = Rake()


class Ending(NamedTuple):
    """All that decides a pot, already known to be sound."""

    game: Game
    live: Mapping[int, Player]  # by seat
    boards: Sequence[Sequence[Card]]
    chip: int
    rake: Rake


@dataclass(slots=True)
class Award:
    """One part of one pot, and who has it."""

    part: str
    shares: dict[str, int]
    _contest: Contest = field(compare=False, repr=False)
    _prefix: str = field(default="", compare=False, repr=False)
    _ways: int = field(default=1, compare=False, repr=False)  # into how many equal parts its pot fell
    _has_odd_chip: bool = field(default=False, compare=False, repr=False)

    @property
    def amount(self) -> int:
        return sum(self.shares.values())

    def exact_shares(self, pot: int) -> dict[str, Fraction]:
        """If chips could be cut."""
        weights = self._contest.shares or [1] * len(self.shares)
        return {
            name: Fraction(pot * each, self._ways * sum(weights))
            for name, each in zip(self.shares, weights, strict=True)
        }

    @property
    def why(self) -> str:
        words = [self._prefix + self._contest.why()]
        if self._has_odd_chip:
            words.append("This part has the pot’s odd chip.")
        weights = self._contest.shares or [1] * len(self.shares)
        pairs = zip(self.shares.items(), weights, strict=True)
        if lucky := [name for (name, share), weight in pairs if share * sum(weights) > self.amount * weight]:
            chips = "The odd chip goes" if len(lucky) == 1 else "The odd chips go"
            words.append(f"{chips} to {listed(lucky)}, first from the dealer’s left.")
        return " ".join(words)


class DividedPot(NamedTuple):
    name: str
    amount: int  # after any rake
    players: tuple[str, ...]
    awards: tuple[Award, ...]


class Outcome(NamedTuple):
    payouts: dict[str, int]  # for every player, the uncalled bet included
    returned: dict[str, int]
    pots: tuple[DividedPot, ...]
    warnings: tuple[str, ...] = ()


def pay_out(ending: Ending, names: Sequence[str], pots: list[Pot], returned: dict[int, int]) -> Outcome:
    if ending.rake.total or ending.rake.pots:
        pots = _after_rake(ending, pots)
    back = {names[seat]: amount for seat, amount in returned.items()}
    payouts, divided = dict.fromkeys(names, 0) | back, []
    for place, pot in enumerate(pots):
        name = _pot_name(place, len(pots))
        awards = _awards(ending, pot, name)
        for award in awards:
            for winner, share in award.shares.items():
                payouts[winner] += share
        divided.append(DividedPot(name, pot.amount, tuple([names[seat] for seat in pot.seats]), awards))
    return Outcome(payouts, back, tuple(divided))


def _after_rake(ending: Ending, pots: list[Pot]) -> list[Pot]:
    rake, total = ending.rake, sum(pot.amount for pot in pots)
    if not 0 <= rake.total <= total or any(amount % ending.chip for amount in (rake.total, *rake.pots)):
        raise IllegalError("The rake cannot have come out of this pot.", field="rake")
    if rake.pots and sum(rake.pots) + rake.total != total:
        raise IllegalError("The stated pots and the rake do not add up to the chips put in.", field="rake")
    if not rake.total:
        return pots
    if len(rake.pots) == len(pots):
        if not all(0 <= left <= pot.amount for left, pot in zip(rake.pots, pots, strict=True)):
            raise IllegalError("A stated pot is larger than the chips put into it.", field="rake")
        return [pot._replace(amount=left) for left, pot in zip(rake.pots, pots, strict=True)]
    if (
        len(pots) > 1
        and len({name for pot in pots for each in _awards(ending, pot, "pot") for name in each.shares}) > 1
    ):
        raise UndecidedError("There are side pots, and nothing says how much rake came out of each.", field="rake")
    raked, owing = [], rake.total
    for pot in pots:
        raked.append(pot._replace(amount=max(pot.amount - owing, 0)))
        owing = max(owing - pot.amount, 0)
    return raked


def _pot_name(place: int, count: int) -> str:
    if place == 0:
        return "Pot" if count == 1 else "Main pot"
    return "Side pot" if count == 2 else f"Side pot {place}"


def _awards(ending: Ending, pot: Pot, name: str) -> tuple[Award, ...]:
    shown, why = _contenders(ending.game, tuple([ending.live[seat] for seat in pot.seats]), name)
    if why:
        return (Award("pot", {shown[0].name: pot.amount}, Contest("pot", shown, why)),)
    awards, boards, chip = [], ending.boards, ending.chip
    on_each = divide(pot.amount, len(boards), chip)
    for place, board in enumerate(boards):
        if len(board) < ending.game.board_size:
            message = f"The board has {len(board)} cards, and a showdown needs {ending.game.board_size}."
            raise UndecidedError(message, field="board")
        contests = ending.game.contests(shown, board)
        parts = divide(on_each[place], len(contests), chip)
        which = f"{_ORDINALS[place]} board" if len(boards) > 1 else ""
        for contest, amount in zip(contests, parts, strict=True):
            amounts = divide(amount, contest.shares or len(contest.winners), chip)
            shares = {player.name: share for player, share in zip(contest.winners, amounts, strict=True)}
            part = ", ".join(word for word in (which, contest.part) if word not in ("", "pot")) or "pot"
            odd = amount > parts[-1] or (contest is contests[-1] and on_each[place] > on_each[-1])
            awards.append(Award(part, shares, contest, which and f"On the {which}: ", len(boards) * len(contests), odd))
    return tuple(awards)


def _contenders(
    game: Game, players: tuple[Player, ...], name: str
) -> tuple[tuple[Player, ...], Callable[[], str] | None]:
    """Those whose hands are to be compared; or one who wins without that, and why."""
    if len(players) == 1:
        return players, lambda: f"{players[0].name} is the only player left in it."
    shown = tuple([player for player in players if player.shows or not game.needs_cards])
    if shown:
        return shown, None if len(shown) > 1 else lambda: f"{shown[0].name} shows the only hand."
    if len(left := tuple(player for player in players if not player.mucked)) == 1:
        return left, lambda: f"Everyone but {left[0].name} has mucked."
    names = listed([player.name for player in players])
    message = f"{names} contest the {name.lower()}, but none of them shows a whole hand."
    raise UndecidedError(message, player=players[0].name, field="cards")
