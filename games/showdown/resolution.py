"""A hand known only by its end: checking that it can have happened, and paying it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from games.cards import Card
from games.errors import IllegalError
from games.showdown.checks import check_boards, check_cards, check_deal, check_facts, check_hands, given_twice
from games.showdown.contests import Contest, Note, may_ignore_declaring
from games.showdown.matched import decide_match
from games.showdown.payout import NO_RAKE, Award, DividedPot, Ending, Outcome, Rake, award, pay_out
from games.showdown.pots import build_pots
from games.showdown.wilds import NO_FACTS, Facts
from games.variants.game import Game, Player

__all__ = [
    "MAX_CHIPS",
    "MAX_PLAYERS",
    "Showdown",
    "check_chips",
    "check_seating",
    "given_twice",
    "resolve",
    "showdown_of_turns",
]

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
    carried_in: int = 0  # a pot from earlier deals, which joins the main pot
    facts: Facts = NO_FACTS
    turns: tuple[tuple[int, int], ...] = ()  # in In-between: a seat, and what it took from the pot or (below 0) paid


def showdown_of_turns(
    game: Game, antes: Mapping[str, int], turns: Sequence[tuple[str, int]], *, carried_in: int = 0, chip: int = 1
) -> Showdown:
    """In-between: each player's ante, and for each turn who took how much from the pot, or (below 0) paid into it."""
    seats, put_in = {name: seat for seat, name in enumerate(antes)}, dict(antes)
    for name, amount in turns:
        if name not in seats:
            raise IllegalError(f"{name} takes a turn, but is not in the hand.", player=name, field="turns")
        put_in[name] += max(-amount, 0)
    players = tuple(Player(name, contributed=amount) for name, amount in put_in.items())
    seated = tuple((seats[name], amount) for name, amount in turns)
    return Showdown(game, players, chip=chip, carried_in=carried_in, turns=seated)


def resolve(showdown: Showdown) -> Outcome:
    """Work out the payouts from cards and chips alone."""
    game, players, boards = showdown.game, showdown.players, (showdown.board, *showdown.more_boards)
    _check_players(showdown)
    check_deal(game, players)
    check_boards(game, boards)
    check_cards(game, players, boards)
    check_hands(game, players, common_card=game.has_common_card and bool(showdown.board))
    check_facts(showdown.facts, players)
    live = {seat: player for seat, player in enumerate(players) if not player.folded}
    if game.description.pot in ("matched", "turns") or not live:
        outcome = _one_pot(showdown, tuple(live.values()))
    else:
        stakes, antes = [player.contributed - player.dead for player in players], [player.ante for player in players]
        dead = showdown.carried_in + sum(player.dead for player in players)
        ending = Ending(game, live, boards, showdown.chip, showdown.rake, showdown.facts)
        outcome = pay_out(ending, [player.name for player in players], *build_pots(stakes, list(live), antes, dead))
    return outcome._replace(warnings=tuple(_warnings(showdown)))


def _one_pot(showdown: Showdown, live: tuple[Player, ...]) -> Outcome:
    """Where there is no betting, so that nothing goes back and there are no side pots."""
    game, chip, rake = showdown.game, showdown.chip, showdown.rake.total
    pot = showdown.carried_in + sum(player.contributed for player in showdown.players) - rake
    if pot < 0 or rake < 0 or rake % chip:
        raise IllegalError("The rake cannot have come out of this pot.", field="rake")
    matches = {}
    if game.description.pot == "turns":
        awards = _turns(showdown, pot)
    elif not live:
        awards = [award(Contest("pot", (), (Note("nobody-in"),)), pot, chip)]
    else:
        rules = game.house_rules
        contest, losers = decide_match(game, live, showdown.board, showdown.facts)
        if rules.match_cap and rules.match_cap % chip:
            raise IllegalError("The cap cannot be made with the smallest chip in play.", field="rules")
        if losers:
            note = Note("one-matches" if len(losers) == 1 else "several-match", losers)
            contest = contest._replace(notes=(*contest.notes, note))
        at_stake = min(pot, rules.match_cap or pot)
        won = at_stake if contest.winners and rules.cap_limits == "wins-and-losses" else pot
        awards = [award(contest, won, chip)]
        if won < pot:
            awards.append(award(Contest("over the cap", (), (Note("over-the-cap"),)), pot - won, chip))
        matches = {player.name: at_stake for player in losers if at_stake}
    payouts = {p.name: sum(each.shares.get(p.name, 0) for each in awards) for p in showdown.players}
    divided = DividedPot("Pot", pot, tuple(player.name for player in live), tuple(awards))
    return Outcome(payouts, {}, (divided,), (), sum(each.carried for each in awards), matches)


def _turns(showdown: Showdown, total: int) -> list[Award]:
    players, chip = showdown.players, showdown.chip
    won, lost = [0] * len(players), [0] * len(players)
    pot = total + sum(amount for _, amount in showdown.turns if amount < 0)
    for number, (seat, amount) in enumerate(showdown.turns, 1):
        if not 0 <= seat < len(players):
            raise IllegalError(f"Turn {number} is of a player who is not in the hand.", field="turns")
        player = players[seat]
        check_chips(abs(amount), chip, player.name, "turns")
        (won if amount > 0 else lost)[seat] += abs(amount)
        if lost[seat] > player.contributed:
            message = f"{player.name} paid more on their turns than all that they put in."
            raise IllegalError(message, player=player.name, field="contributed")
        if amount > max(pot, 0):
            message = f"On turn {number}, {player.name} wins more than is in the pot."
            raise IllegalError(message, player=player.name, field="turns")
        pot -= amount
    takers = [(player, amount) for player, amount in zip(players, won, strict=True) if amount]
    awards = [award(Contest("turns", (p,), (Note("turns", (p,)),)), amount, chip) for p, amount in takers]
    return [*awards, award(Contest("pot", (), (Note("left-in-pot"),)), pot, chip)] if pot else awards


def _warnings(showdown: Showdown) -> Iterator[str]:
    game = showdown.game
    yield from game.warnings()
    live = [player for player in showdown.players if not player.folded]
    if len(live) > 1 and game.needs_cards:
        yield from (f"{player.name} showed no cards, which counts as a muck." for player in live if not player.shows)
        if game.is_declared and may_ignore_declaring(game) and not any(player.declared for player in live):
            yield "Nobody declared, so the cards speak."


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
    if not 0 <= showdown.carried_in <= MAX_CHIPS or showdown.carried_in % showdown.chip:
        raise IllegalError("The pot that is carried in must be whole chips, and not negative.", field="carried_in")
    if showdown.turns and showdown.game.description.pot != "turns":
        raise IllegalError(f"{showdown.game.title} has no turns against the pot.", field="turns")
    if all(player.folded for player in showdown.players) and not showdown.game.can_end_with_nobody_in:
        raise IllegalError("Everyone has folded. The last player left wins, and cannot fold.", field="players")


def check_chips(amount: int, chip: int, player: str, field: str) -> None:
    what = f"What {player} {'was paid' if field == 'paid' else 'put in'}"
    if amount < 0:
        raise IllegalError(f"{what} cannot be negative.", player=player, field=field)
    if amount > MAX_CHIPS:
        raise IllegalError(f"{what} is more than the limit of {MAX_CHIPS:,}.", player=player, field=field)
    if amount % chip:
        raise IllegalError(f"{what} cannot be made with the smallest chip in play.", player=player, field=field)
