"""A hand known only by its end: checking that it can have happened, and paying it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from games.cards import Card
from games.errors import IllegalError
from games.showdown.payout import MAX_BOARDS, NO_RAKE, Ending, Outcome, Rake, pay_out
from games.showdown.pots import build_pots
from games.variants.game import Game, Player

MAX_PLAYERS = 26  # two cards each is the whole deck
MAX_CHIPS = 10**15


@dataclass(frozen=True, slots=True)
class Showdown:
    """The end of a hand. Players are in seat order from the dealer's left."""

    game: Game
    players: tuple[Player, ...]
    board: tuple[Card, ...] = ()
    chip: int = 1
    paid: Mapping[str, int] | None = None  # what each got in all at the table, if anyone noted it
    more_boards: tuple[tuple[Card, ...], ...] = ()  # each whole, with any cards that it shares with the first
    rake: Rake = NO_RAKE


def resolve(showdown: Showdown) -> Outcome:
    """Work out the payouts from cards and chips alone."""
    _check_players(showdown)
    _check_cards(showdown)
    players = showdown.players
    showdown.game.check(players)
    live = {seat: player for seat, player in enumerate(players) if not player.folded}
    stakes, antes = [player.contributed - player.dead for player in players], [player.ante for player in players]
    pots, returned = build_pots(stakes, list(live), antes, sum(player.dead for player in players))
    ending = Ending(showdown.game, live, (showdown.board, *showdown.more_boards), showdown.chip, showdown.rake)
    outcome = pay_out(ending, [player.name for player in players], pots, returned)
    return outcome._replace(warnings=tuple(_warnings(showdown)))


def _warnings(showdown: Showdown) -> Iterator[str]:
    yield from showdown.game.warnings()
    live = [player for player in showdown.players if not player.folded]
    if len(live) > 1 and showdown.game.needs_cards:
        yield from (f"{player.name} showed no cards, which counts as a muck." for player in live if not player.shows)


def check_seating(names: Sequence[str], chip: int) -> None:
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise IllegalError(f"A hand needs 2 to {MAX_PLAYERS} players, and this has {len(names)}.", field="players")
    if chip < 1:
        raise IllegalError("The smallest chip must be 1 or more.", field="chip")
    if len(set(names)) < len(names):
        name = next(name for name in names if names.count(name) > 1)
        raise IllegalError(f"Two players are called {name}.", player=name, field="name")


def _check_players(showdown: Showdown) -> None:
    check_seating([player.name for player in showdown.players], showdown.chip)
    for player in showdown.players:
        for amount in (player.contributed, player.ante, player.dead):
            check_chips(amount, showdown.chip, player.name, "contributed")
        if player.ante + player.dead > player.contributed:
            message = f"{player.name}’s ante and dead money are more than all that they put in."
            raise IllegalError(message, player=player.name, field="contributed")
    if all(player.folded for player in showdown.players):
        raise IllegalError("Everyone has folded. The last player left wins, and cannot fold.", field="players")


def check_chips(amount: int, chip: int, player: str, field: str) -> None:
    what = f"What {player} {'was paid' if field == 'paid' else 'put in'}"
    if amount < 0:
        raise IllegalError(f"{what} cannot be negative.", player=player, field=field)
    if amount > MAX_CHIPS:
        raise IllegalError(f"{what} is more than the limit of {MAX_CHIPS:,}.", player=player, field=field)
    if amount % chip:
        raise IllegalError(f"{what} cannot be made with the smallest chip in play.", player=player, field=field)


def _check_cards(showdown: Showdown) -> None:
    game, boards = showdown.game, (showdown.board, *showdown.more_boards)
    if len(boards) > (MAX_BOARDS if game.board_size else 1):
        raise IllegalError(f"{game.title} cannot be played with {len(boards)} boards.", field="board")
    if game.needs_cards and max(map(len, boards)) > game.board_size:
        allowed = f"at most {game.board_size} cards on the board" if game.board_size else "no board"
        raise IllegalError(f"{game.title} has {allowed}.", field="board")
    on_board = list(showdown.board)
    for board in showdown.more_boards:  # a later run begins with the cards that were out when betting ended
        shared = max(size for size in (0, 3, 4) if board[:size] == showdown.board[:size])
        on_board += board[shared:]
    places: dict[Card, str] = {}
    for holder, cards in [(None, on_board), *((player.name, player.cards) for player in showdown.players)]:
        place = "on the board" if holder is None else f"in {holder}’s hand"
        for card in cards:
            if card in places:
                raise given_twice(card, places[card], place, holder)
            places[card] = place


def given_twice(card: Card, first: str, second: str, holder: str | None) -> IllegalError:
    where = first if first == second else f"{first} and {second}"
    return IllegalError(f"{card.face} is given twice, {where}.", player=holder, field="cards" if holder else "board")
