"""The JSON of `homegame showdown`: the showdown that it reads, and the outcome that it answers with."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from games.cards import JOKER, RANKS, Card, parse_partial_cards
from games.errors import MalformedError
from games.showdown.explain import ShownHand
from games.showdown.payout import Award, Outcome, Rake
from games.showdown.resolution import MAX_CHIPS, Showdown
from games.showdown.wilds import Facts
from games.variants.blocks import FOLLOW_THE_QUEEN
from games.variants.catalogue import game_from
from games.variants.changes import read_wilds
from games.variants.game import Game, Player
from games.variants.points import parse_target

MAX_TURNS = 2000


def read_showdown(data: object) -> Showdown:
    """Unknown keys are ignored."""
    if not isinstance(data, Mapping):
        raise MalformedError("A showdown must be an object with “game” and “players”.")
    players, paid, more = data.get("players"), data.get("paid"), data.get("more_boards") or []
    if not isinstance(players, list):
        raise MalformedError("“players” must be a list.", field="players")
    if paid is not None and not isinstance(paid, Mapping):
        raise MalformedError("“paid” must be an object of names and chips.", field="paid")
    if not isinstance(more, list):
        raise MalformedError("“more_boards” must be a list of boards.", field="board")
    seated = tuple(_player(player, place) for place, player in enumerate(players, 1))
    game, facts = _game_and_facts(data, max((len(player.cards) for player in seated), default=0))
    if game.description.ranks_by("target") and any(JOKER in player.cards for player in seated):
        seated = tuple(_player(player, place, jokers=False) for place, player in enumerate(players, 1))
    return Showdown(
        game,
        seated,
        _cards(data.get("board"), None, "board"),
        _chips(data.get("chip", 1), None, "chip"),
        None if paid is None else {name: _chips(amount, name, "paid") for name, amount in paid.items()},
        tuple(_cards(board, None, "more_boards") for board in more),
        Rake(_chips(data.get("rake", 0), None, "rake"), _pots(data.get("pots_after_rake"))),
        _chips(data.get("carried_in") or 0, None, "carried_in"),
        facts,
        _turns(data.get("turns") or [], [player.name for player in seated]),
    )


def _game_and_facts(data: Mapping[str, Any], most_cards: int) -> tuple[Game, Facts]:
    game, spades = game_from(data, most_cards), _hole_spades(data.get("hole_spades") or [])
    if FOLLOW_THE_QUEEN not in game.description.wilds:
        return game, Facts(hole_spades=spades)
    queen, follower = data.get("queen"), data.get("follower")
    if "follower" not in data and queen != "none":  # then the last rank under “wild” is the one that followed her
        wilds = list(read_wilds(data.get("wild") or []))
        if follower := next((wild for wild in reversed(wilds) if len(wild) == 1), None):
            wilds.remove(follower)
            game = game_from({**data, "wild": wilds}, most_cards)
    cards = _cards(str(follower) if type(follower) is int else follower, None, "follower")
    if follower is not None and (len(cards) != 1 or not cards[0].rank):
        raise MalformedError("“follower” must be one rank, such as 7.", field="queen")
    return game, Facts(queen, cards[0].rank if cards else None, spades)


def _hole_spades(words: object) -> tuple[Card | None, ...]:
    if not isinstance(words, list) or len(words) > len(RANKS) + 1:
        raise MalformedError('“hole_spades” must be a list such as ["Ks", "none"].', field="hole_spades")
    return tuple(card for word in words for card in ([None] if word == "none" else _cards(word, None, "hole_spades")))


def _turns(turns: object, names: list[str]) -> tuple[tuple[int, int], ...]:
    if not isinstance(turns, list) or len(turns) > MAX_TURNS:
        raise MalformedError(f"“turns” must be a list of at most {MAX_TURNS:,}.", field="turns")
    for number, turn in enumerate(turns, 1):
        if not isinstance(turn, Mapping) or turn.get("name") not in names:
            raise MalformedError(f"Turn {number} needs the “name” of a player, and an “amount”.", field="turns")
    return tuple((names.index(turn["name"]), _chips(turn.get("amount"), turn["name"], "amount")) for turn in turns)


def _pots(value: object) -> tuple[int, ...]:
    if not isinstance(value, list | None):
        raise MalformedError("“pots_after_rake” must be a list of amounts.", field="rake")
    return tuple(_chips(amount, None, "pots_after_rake") for amount in value or ())


def _player(data: object, place: int, *, jokers: bool = True) -> Player:
    name = data.get("name") if isinstance(data, Mapping) else None
    if not isinstance(data, Mapping) or not isinstance(name, str) or not name.strip():
        raise MalformedError(f"Player {place} needs a “name”, as text.", field="name")
    for flag in ("folded", "mucked"):
        if not isinstance(data.get(flag, False), bool):
            raise MalformedError(f"{_place(name, flag)} must be true or false.", player=name, field=flag)
    if not isinstance(data.get("declared"), str | None):
        raise MalformedError(f"{_place(name, 'declared')} must be low, high or both.", player=name, field="declared")
    return Player(
        name,
        _cards(data.get("cards"), name, "cards", jokers=jokers),
        _chips(data.get("contributed"), name, "contributed"),
        data.get("folded", False),
        _chips(data.get("ante", 0), name, "ante"),
        _chips(data.get("dead", 0), name, "dead"),
        data.get("declared"),
        data.get("mucked", False),
        None if data.get("total") is None else (parse_target(data["total"]), _chips(data.get("aces", 0), name, "aces")),
        _cards(data.get("down"), name, "down", jokers=jokers),
    )


def _place(player: str | None, field: str) -> str:
    return f"“{field}”" if player is None else f"{player}’s “{field}”"


def _cards(value: object, player: str | None, field: str, *, jokers: bool = True) -> tuple[Card, ...]:
    words = [] if value is None else [value] if isinstance(value, str) else value
    try:
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise MalformedError('Give a list such as ["Ah", "Kd"].')
        return tuple(card for word in words for card in parse_partial_cards(word, jokers=jokers))
    except MalformedError as error:
        raise MalformedError(f"{_place(player, field)}: {error}", player=player, field=field) from None


def _chips(value: object, player: str | None, field: str) -> int:
    if isinstance(value, str) and value.strip().isdecimal():
        value = Decimal(value)
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        number = Decimal(value)
        if number.is_finite() and number.copy_abs() <= MAX_CHIPS and number == int(number):
            return int(number)
    message = f"{_place(player, field)} must be a whole number of chips, up to {MAX_CHIPS:,}."
    raise MalformedError(message, player=player, field=field)


def _written(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _write_hand(hand: ShownHand) -> dict[str, Any]:
    wilds = [{"card": str(card), "as": str(other)} for card, other in hand.wilds]
    return {"words": hand.words, "cards": _written(hand.cards), "wilds": wilds, "certain": hand.certain}


def write_award(award: Award) -> dict[str, Any]:
    return {
        "part": award.part,
        "shares": award.shares,
        "why": award.why,
        "carried": award.carried,
        "hands": {name: _write_hand(hand) for name, hand in award.hands.items()},
        "rules": list(award.rules),
    }


def write_outcome(outcome: Outcome) -> dict[str, Any]:
    return {
        "payouts": outcome.payouts,
        "carried": outcome.carried,
        "matches": dict(outcome.matches),
        "pots": [
            {
                "name": pot.name,
                "amount": pot.amount,
                "players": list(pot.players),
                "awards": list(map(write_award, pot.awards)),
            }
            for pot in outcome.pots
        ],
        "returned": outcome.returned,
        "warnings": list(outcome.warnings),
    }
