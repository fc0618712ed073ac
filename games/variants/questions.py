"""What must be asked at a game's showdown, as data from which a screen is drawn."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.variants.blocks import FOLLOW_THE_QUEEN, LOWEST_IN_HOLE, SPADE_RANKINGS
from games.variants.game import Game


class BoardSlot(NamedTuple):
    """Cards to ask for that are no player's. The slots of one board, joined in order, make that board."""

    label: str
    cards: int
    board: int = 0
    optional: bool = False  # ask only on request, or when judging says that the board is needed


class Questions(NamedTuple):
    entry: Literal["cards", "winners", "turns"]  # hands that are shown, winners who are named, or amounts by turn
    boards: tuple[BoardSlot, ...]
    least_cards: int  # in a hand; one fewer with a common card
    most_cards: int
    hole_cards: int  # how many of a player's cards to ask for first, as `Player.down`; 0 if that does not matter
    suits: bool  # whether a suit can ever matter
    jokers: bool  # whether a joker can be played
    totals: bool  # a total can be given in place of cards
    declarations: bool  # ask each player: high, low or both
    stay_or_drop: bool  # whoever shows was in, and everyone else is `folded`
    queen: bool  # ask which rank followed the last up queen, or whether she came last, or none came
    earlier_follower: bool  # if she came last, also ask which rank followed the queen before her
    hole_spade: bool  # the best hole spade can be named, as `Facts.hole_spades`, in place of hole cards
    bought_cards: bool  # ask what each paid for cards, as `Player.dead`
    side_pots: bool  # whether unequal stakes make side pots
    can_carry: bool  # whether the hand can leave chips in the middle
    nobody_in: bool  # whether it can end with everyone out


def questions(game: Game) -> Questions:
    description, rules = game.description, game.house_rules
    queen, spade = FOLLOW_THE_QUEEN in description.wilds, description.ranks_by(*SPADE_RANKINGS)
    hole_matters = description.has("up") and (spade or LOWEST_IN_HOLE in description.wilds)
    can_carry = (
        description.pot in ("scoop", "matched", "turns")
        or game.can_end_with_nobody_in
        or (game.needs_cards and all(p.qualifier != "none" or p.ranking in SPADE_RANKINGS for p in game.parts))
        or (queen and rules.no_queen == "redeal")
        or (spade and rules.no_spade == "carries")
        or (game.is_declared and rules.all_bust == "carries")
    )
    return Questions(
        entry="cards" if game.needs_cards else "turns" if description.pot == "turns" else "winners",
        boards=tuple(_board_slots(game)),
        least_cards=game.hand_size.start,
        most_cards=game.hand_size[-1] if game.needs_cards else 0,
        hole_cards=description.cards_in("down") if hole_matters else 0,
        suits=game.suits_matter(()),
        jokers=description.takes_wilds,
        totals=description.ranks_by("target"),
        declarations=game.is_declared,
        stay_or_drop=description.has("in-or-out"),
        queen=queen,
        earlier_follower=queen and rules.last_card_queen == "keeps-follower",
        hole_spade=spade and hole_matters,
        bought_cards=bool(description.up_cards) or any(step.may_buy_up for step in game.steps),
        side_pots=description.pot not in ("matched", "turns"),
        can_carry=can_carry,
        nobody_in=game.can_end_with_nobody_in,
    )


def _board_slots(game: Game) -> Iterator[BoardSlot]:
    description, size = game.description, game.board_size
    if any(part.use == "row-or-column" for part in game.parts):
        yield from (BoardSlot("Centre", 1), BoardSlot("Row", 2), BoardSlot("Column", 2))
    elif description.boards == 2:
        yield from (BoardSlot("First board", size), BoardSlot("Second board", size, 1))
    elif size:
        yield BoardSlot("Board", size)
        if size == 5:
            yield BoardSlot("Second board", size, 1, optional=True)
    elif game.has_common_card and game.house_rules.stud_runs_out == "common-card":
        yield BoardSlot("Common card", 1, optional=True)
    elif description.pot == "matched" and game.house_rules.lone_stayer == "must-beat-kitty":
        yield BoardSlot("Kitty", game.hand_size.start, optional=True)
