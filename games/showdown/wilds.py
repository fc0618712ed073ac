"""Which cards are wild for one player at a showdown."""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards import ACE, JOKER, KING, QUEEN, RANKS, UNKNOWN, Card, rank_name
from games.errors import UndecidedError
from games.variants.blocks import FOLLOW_THE_QUEEN, LOWEST, LOWEST_IN_HOLE
from games.variants.game import Game, Player


class Facts(NamedTuple):
    """What some games need to know about the deal, which the cards that are shown do not tell."""

    queen: str | None = None  # "last" if the last up card was a queen, "none" if no queen was dealt face up
    follower: int | None = None  # the latest rank to be dealt face up after a queen
    hole_spades: tuple[Card | None, ...] = ()  # in place of hole cards: the best first, and None for "nobody else"


NO_FACTS = Facts()


def wild_choices(game: Game, player: Player, board: Sequence[Card], facts: Facts) -> list[frozenset[int]]:
    """The places of the wild cards among the player's cards and then the board's, jokers apart.

    There is more than one answer only if the player may choose whether an ace is their lowest card.
    """
    description, rules = game.description, game.house_rules
    cards = (*player.cards, *board)
    ranks = {RANKS.index(wild) + 2 for wild in description.wilds if len(wild) == 1}
    named = [wild for wild in description.wilds if len(wild) == 2]
    if FOLLOW_THE_QUEEN in description.wilds:
        ranks |= _after_queens(game, facts)
    places = {place for place, card in enumerate(cards) if str(card) in named}
    if board and description.has_centre_card and rules.board_wild != "none":
        if board[0] == UNKNOWN:
            raise UndecidedError("The centre card decides what is wild, so it must be known.", field="board")
        places.add(len(player.cards))
        if rules.board_wild == "rank":
            ranks.add(board[0].rank)

    choices = []
    for own in _lowest_ranks(game, player, board):
        wild = places | {place for place, card in enumerate(cards) if card.rank and card.rank in ranks | own}
        for place, card in enumerate(cards):
            if place not in wild and card.rank and not card.suit and any(name[0] == str(card)[0] for name in named):
                message = f"The {rank_name(card.rank)} needs its suit, which decides whether it is wild."
                if place < len(player.cards):
                    raise UndecidedError(message, player=player.name, field="cards")
                raise UndecidedError(message, field="board")
        choices.append(frozenset(wild))
    return choices


def _after_queens(game: Game, facts: Facts) -> set[int]:
    rules = game.house_rules
    if facts.queen is None and facts.follower is None:
        message = "Say which rank followed the last queen that was dealt face up, or that she came last, or none did."
        raise UndecidedError(message, field="queen")
    if {"last": rules.last_card_queen, "none": rules.no_queen}.get(facts.queen or "") == "nothing-wild":
        return set()
    ranks = {QUEEN} if rules.queens == "wild" else set()
    if facts.follower and (facts.queen is None or rules.last_card_queen == "keeps-follower"):
        ranks.add(facts.follower)
    return ranks


def hole_cards(game: Game, player: Player) -> tuple[Card, ...]:
    """In a game with no up cards, all of them."""
    return player.down if game.description.has("up") else player.cards


def _lowest_ranks(game: Game, player: Player, board: Sequence[Card]) -> list[set[int]]:
    wilds, rules = game.description.wilds, game.house_rules
    groups = []
    if LOWEST in wilds:
        own = (*player.cards, *board) if game.has_common_card else player.cards
        if rules.little_ones == "always" or any(card.rank == KING or card == UNKNOWN for card in own):
            groups.append(own)
    if LOWEST_IN_HOLE in wilds:
        groups.append(hole_cards(game, player))
        if not groups[-1]:
            raise UndecidedError(f"Say which is {player.name}’s lowest hole card.", player=player.name, field="down")
    if any(UNKNOWN in cards for cards in groups):
        message = f"{player.name}’s lowest card is wild, and an unknown card could be the lowest."
        raise UndecidedError(message, player=player.name, field="cards")
    held = [ranks for cards in groups if (ranks := {card.rank for card in cards if card != JOKER})]
    choices = [{min(ranks) for ranks in held}]
    if rules.lowest_card_ace == "either" and any(ACE in ranks for ranks in held):
        choices.append({ACE if ACE in ranks else min(ranks) for ranks in held})
    return choices
