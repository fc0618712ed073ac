"""A showdown as plain JSON values: what `homegame showdown` reads, and what the site stores."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from games.cards import Card, parse_cards
from games.errors import MalformedError
from games.showdown.payout import Outcome, Rake
from games.showdown.resolution import MAX_CHIPS, Showdown
from games.variants.catalogue import game_from
from games.variants.game import Player
from games.variants.splits import parse_target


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
    return Showdown(
        game_from(data, max((len(player.cards) for player in seated), default=0)),
        seated,
        _cards(data.get("board"), None, "board"),
        _chips(data.get("chip", 1), None, "chip"),
        None if paid is None else {name: _chips(amount, name, "paid") for name, amount in paid.items()},
        tuple(_cards(board, None, "more_boards") for board in more),
        Rake(_chips(data.get("rake", 0), None, "rake"), _pots(data.get("pots_after_rake"))),
    )


def _pots(value: object) -> tuple[int, ...]:
    if not isinstance(value, list | None):
        raise MalformedError("“pots_after_rake” must be a list of amounts.", field="rake")
    return tuple(_chips(amount, None, "pots_after_rake") for amount in value or ())


def _player(data: object, place: int) -> Player:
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
        _cards(data.get("cards"), name, "cards"),
        _chips(data.get("contributed"), name, "contributed"),
        data.get("folded", False),
        _chips(data.get("ante", 0), name, "ante"),
        _chips(data.get("dead", 0), name, "dead"),
        data.get("declared"),
        data.get("mucked", False),
        None if data.get("total") is None else (parse_target(data["total"]), _chips(data.get("aces", 0), name, "aces")),
    )


def _place(player: str | None, field: str) -> str:
    return f"“{field}”" if player is None else f"{player}’s “{field}”"


def _cards(value: object, player: str | None, field: str) -> tuple[Card, ...]:
    words = [] if value is None else [value] if isinstance(value, str) else value
    try:
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise MalformedError('Give a list such as ["Ah", "Kd"].')
        return tuple(card for word in words for card in parse_cards(word))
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


def _write_player(player: Player) -> dict[str, Any]:
    halves, aces = player.total or (0, 0)
    total = f"{halves // 2}{'.5' * (halves % 2)}" if player.total else None
    return player._asdict() | {"cards": [str(card) for card in player.cards], "total": total, "aces": aces}


def write_showdown(showdown: Showdown) -> dict[str, Any]:
    return {
        "game": showdown.game.key,
        **showdown.game.options(),
        "board": [str(card) for card in showdown.board],
        "chip": showdown.chip,
        "more_boards": [[str(card) for card in board] for board in showdown.more_boards],
        "rake": showdown.rake.total,
        "pots_after_rake": list(showdown.rake.pots),
        "players": list(map(_write_player, showdown.players)),
        "paid": None if showdown.paid is None else dict(showdown.paid),
    }


def write_outcome(outcome: Outcome) -> dict[str, Any]:
    return {
        "payouts": outcome.payouts,
        "pots": [
            {
                "name": pot.name,
                "amount": pot.amount,
                "players": list(pot.players),
                "awards": [{"part": award.part, "shares": award.shares, "why": award.why} for award in pot.awards],
            }
            for pot in outcome.pots
        ],
        "returned": outcome.returned,
        "warnings": list(outcome.warnings),
    }
