"""Dividing each pot among the hands that are in it, and saying why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from games.cards import Card
from games.errors import IllegalError, UndecidedError
from games.showdown.checks import MAX_BOARDS
from games.showdown.contests import Contest, Note, contests
from games.showdown.pots import Pot, divide
from games.showdown.wilds import NO_FACTS, Facts
from games.variants.game import Game, Player, listed

if TYPE_CHECKING:
    from fractions import Fraction

    from games.showdown.explain import ShownHand

__all__ = ["MAX_BOARDS", "NO_RAKE", "Award", "DividedPot", "Ending", "Outcome", "Rake", "award", "pay_out"]

_ORDINALS = ("first", "second", "third", "fourth")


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
    facts: Facts = NO_FACTS


@dataclass(slots=True)
class Award:
    """One part of one pot, and who has it. A part that carries has no shares."""

    part: str
    shares: dict[str, int]
    _contest: Contest = field(compare=False, repr=False)
    carried: int = field(default=0, repr=False)
    board: int | None = field(default=None, repr=False)  # which one, from 0, if there are several
    _ways: int = field(default=1, compare=False, repr=False)  # into how many equal parts its pot fell
    _has_odd_chip: bool = field(default=False, compare=False, repr=False)

    @property
    def amount(self) -> int:
        return sum(self.shares.values())

    @property
    def hands(self) -> dict[str, "ShownHand"]:
        """The hand of everyone who was compared for it, by name."""
        from games.showdown.explain import hands_in

        return hands_in(self._contest)

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of the house rules that decided it."""
        from games.showdown.deciding import deciding_rules

        return deciding_rules(self._contest)

    def exact_shares(self, pot: int) -> dict[str, "Fraction"]:
        """If chips could be cut."""
        from fractions import Fraction  # slow to load, and seldom needed

        weights = self._contest.shares or [1] * len(self.shares)
        return {
            name: Fraction(pot * each, self._ways * sum(weights))
            for name, each in zip(self.shares, weights, strict=True)
        }

    @property
    def why(self) -> str:
        words = [self._contest.why()]
        if self.board is not None:
            words.insert(0, f"On the {_ORDINALS[self.board]} board:")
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
    carried: int = 0  # what nobody won, which joins the next hand's main pot
    matches: Mapping[str, int] = {}  # what losers owe the next pot, on top of what they put in


def pay_out(ending: Ending, names: Sequence[str], pots: list[Pot], returned: dict[int, int]) -> Outcome:
    if ending.rake.total or ending.rake.pots:
        pots = _after_rake(ending, pots)
    back = {names[seat]: amount for seat, amount in returned.items()}
    payouts, divided = dict.fromkeys(names, 0) | back, []
    carried = 0
    for place, pot in enumerate(pots):
        name = _pot_name(place, len(pots))
        awards = _awards(ending, pot, name)
        for each in awards:
            carried += each.carried
            for winner, share in each.shares.items():
                payouts[winner] += share
        divided.append(DividedPot(name, pot.amount, tuple([names[seat] for seat in pot.seats]), awards))
    return Outcome(payouts, back, tuple(divided), (), carried, {})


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


def award(contest: Contest, amount: int, chip: int) -> Award:
    """Share an amount among a contest's winners, or carry it if it has none."""
    winners = contest.winners
    if len(winners) == 1:
        return Award(contest.part, {winners[0].name: amount}, contest)
    if not winners:
        return Award(contest.part, {}, contest, amount)
    amounts = divide(amount, contest.shares or len(winners), chip)
    return Award(contest.part, {player.name: share for player, share in zip(winners, amounts, strict=True)}, contest)


def _awards(ending: Ending, pot: Pot, name: str) -> tuple[Award, ...]:
    game, boards, chip = ending.game, ending.boards, ending.chip
    shown, uncontested = _contenders(game, tuple([ending.live[seat] for seat in pot.seats]), name)
    if uncontested:
        return (award(Contest("pot", shown, (Note(uncontested, shown),)), pot.amount, chip),)
    if len(boards) < game.description.boards:
        raise UndecidedError(f"A showdown of {game.title} needs both boards.", field="board")
    awards = []
    on_each = divide(pot.amount, len(boards), chip)
    for place, board in enumerate(boards):
        if len(board) < game.board_size:
            message = f"The board has {len(board)} cards, and a showdown needs {game.board_size}."
            raise UndecidedError(message, field="board")
        parts = contests(game, shown, tuple(board), ending.facts)
        amounts = divide(on_each[place], len(parts), chip)
        for contest, amount in zip(parts, amounts, strict=True):
            won = award(contest, amount, chip)
            won._ways = len(boards) * len(parts)
            won._has_odd_chip = amount > amounts[-1] or (contest is parts[-1] and on_each[place] > on_each[-1])
            if len(boards) > 1:
                which = f"{_ORDINALS[place]} board"
                won.board, won.part = place, which if won.part == "pot" else f"{which}, {won.part}"
            awards.append(won)
    return tuple(awards)


def _contenders(game: Game, players: tuple[Player, ...], name: str) -> tuple[tuple[Player, ...], str | None]:
    """Those whose hands are to be compared; or one who wins without that, and the kind of note that says why."""
    if len(players) == 1:
        return players, "only-player"
    shown = tuple([player for player in players if player.shows or not game.needs_cards])
    if shown:
        return shown, None if len(shown) > 1 else "only-hand"
    if len(left := tuple(player for player in players if not player.mucked)) == 1:
        return left, "others-mucked"
    names = listed([player.name for player in players])
    message = f"{names} contest the {name.lower()}, but none of them shows a whole hand."
    raise UndecidedError(message, player=players[0].name, field="cards")
