"""Refusing a showdown that cannot have happened in its game."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from games.cards import ACE, DECK, JOKER, MAX_JOKERS, QUEEN, UNKNOWN, Card, rank_name
from games.errors import IllegalError
from games.showdown.wilds import Facts
from games.variants.blocks import DEALT_TO_PLAYERS
from games.variants.families import FIRST_RELEASE
from games.variants.game import DECLARATIONS, Game, Player

MAX_BOARDS = 4
Boards = Sequence[Sequence[Card]]


def check_hands(game: Game, players: Sequence[Player], *, common_card: bool = False) -> None:
    if not game.needs_cards:
        live = {player.name for player in players if not player.folded}
        for name in (name for place in game.places for name, _ in place if name not in live):
            raise IllegalError(f"{name} is named as a winner, but has folded or is not in the hand.", field="winners")
        return
    size, has_targets = game.hand_size, game.description.ranks_by("target")
    if common_card:
        size = range(size.start - 1, size.stop - 1)
    aces = sum(card.rank == ACE for player in players for card in player.cards)
    for player in players:
        name = player.name
        if player.total and not has_targets:
            raise IllegalError(f"{game.title} needs cards, not a total.", player=name, field="cards")
        if player.cards and not player.folded and len(player.cards) not in size:
            message = f"A hand of {game.title} has {_sizes(size)} cards, but {name} has {len(player.cards)}."
            raise IllegalError(message, player=name, field="cards")
        if player.total:
            halves, own = player.total
            aces += own
            if player.cards or own < 0 or halves < (3 if own == 1 else max(2, 2 * own)) or aces > 4:
                message = f"{name}’s total cannot be made with that many aces. Count each ace as 1."
                raise IllegalError(message, player=name, field="cards")
        if (has_targets or game.is_declared) and player.declared not in (None, *DECLARATIONS):
            raise IllegalError(f"{name} must declare low, high or both.", player=name, field="declared")
        if player.cards and (strangers := Counter(player.down) - Counter(player.cards)):
            message = f"{next(iter(strangers)).face} is given as {name}’s hole card, but is not among their cards."
            raise IllegalError(message, player=name, field="down")


def _sizes(size: range) -> str:
    if len(size) <= 2:
        return " or ".join(map(str, size))
    return f"at least {size.start}" if size.stop > 52 else f"{size.start} to {size[-1]}"


def check_deal(game: Game, players: Sequence[Player]) -> None:
    """Whether one deck has the cards: the first deal for everyone, and the board if the hand is contested."""
    if not game.needs_cards or (game.key in FIRST_RELEASE and not game.is_own):  # there, any number was accepted
        return
    first = 0
    for step in game.steps:
        if step.kind not in DEALT_TO_PLAYERS:
            break
        first += step.cards
    live = sum(not player.folded for player in players)
    jokers = sum(player.cards.count(JOKER) for player in players) - game.description.jokers
    shared = game.board_size * game.description.boards if live > 1 else 0
    if first * len(players) + shared > len(game.deck) + max(jokers, 0):
        raise IllegalError(f"One deck cannot deal {game.title} to {len(players)} players.", field="players")


def check_boards(game: Game, boards: Boards) -> None:
    if len(boards) > (MAX_BOARDS if game.board_size else 1):
        raise IllegalError(f"{game.title} cannot be played with {len(boards)} boards.", field="board")
    most = game.board_size
    if game.has_common_card:
        most = 1
    elif game.description.pot == "matched":
        most = game.hand_size.start  # the kitty
    if game.needs_cards and max(map(len, boards)) > most:
        allowed = {0: "no board", 1: "at most one card on the board"}.get(most, f"at most {most} cards on the board")
        raise IllegalError(f"{game.title} has {allowed}.", field="board")


def _own_cards(game: Game, board: Sequence[Card], first: Sequence[Card]) -> Sequence[Card]:
    """The cards of a later board, less those that a second run shares because they were out when betting ended."""
    if game.description.boards != 1:
        return board
    if any(part.use == "row-or-column" for part in game.parts):  # a cross is not listed in the order of dealing
        return [card for place, card in enumerate(board) if card not in first[place : place + 1]]
    *streets, _ = accumulate((step.cards for step in game.description.steps if step.kind == "board"), initial=0)
    return board[max(size for size in (0, 3, 4, *streets) if board[:size] == first[:size]) :]


def check_cards(game: Game, players: Sequence[Player], boards: Boards) -> None:
    on_board = [*boards[0], *(card for board in boards[1:] for card in _own_cards(game, board, boards[0]))]
    places: dict[Card, str] = {}
    counts: Counter[int] = Counter()
    for holder, cards in [(None, on_board), *((player.name, player.cards) for player in players)]:
        place, field = ("on the board", "board") if holder is None else (f"in {holder}’s hand", "cards")
        for card in cards:
            if card in places:
                raise given_twice(card, places[card], place, holder)
            if card < JOKER:
                places[card] = place
            if card != UNKNOWN:
                counts[card.rank] += 1
                if refusal := _not_in_deck(game, card, counts[card.rank]):
                    raise IllegalError(refusal, player=holder, field=field)
    if len(on_board) + sum(len(player.cards) for player in players) > len(DECK) + MAX_JOKERS:
        raise IllegalError("With the unknown ones, that is more cards than a deck has.", field="players")


def _not_in_deck(game: Game, card: Card, count: int) -> str | None:
    """`count` is how many of its rank there are with it."""
    description = game.description
    if card != JOKER:
        if description.short_deck and card.rank < 6:
            return f"The short deck has no {card.face}."
        return f"That makes five {rank_name(card.rank, plural=True)}." if count > 4 else None
    if game.needs_cards and not description.takes_wilds:
        return f"{game.title} is played without jokers."
    if count > MAX_JOKERS:
        return "That makes three jokers, and a deck has at most two."
    return "That makes two jokers, and this game has one." if count > description.jokers > 0 else None


def check_facts(facts: Facts, players: Sequence[Player]) -> None:
    if facts.queen not in (None, "last", "none"):
        raise IllegalError("“queen” must be last or none. Leave it out if a rank followed her.", field="queen")
    if facts.follower is not None and (
        facts.queen == "none" or facts.follower == QUEEN or not 2 <= facts.follower <= ACE
    ):
        raise IllegalError("That rank cannot have followed the last queen that was dealt face up.", field="queen")
    for card in filter(None, facts.hole_spades):
        if card.suit != "s" or not any(card in player.cards for player in players):
            raise IllegalError(f"{card.face} is not a spade that anyone shows.", field="hole_spades")


def given_twice(card: Card, first: str, second: str, holder: str | None) -> IllegalError:
    where = first if first == second else f"{first} and {second}"
    return IllegalError(f"{card.face} is given twice, {where}.", player=holder, field="cards" if holder else "board")
