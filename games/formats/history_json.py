"""The stored form of a game, a showdown and a history, as plain JSON values.

Every key is written out here, so that renaming a field or changing a default cannot change what stored data means.
To change a key, raise the version in tracker/hands/records.py and add an upgrade.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, TypeVar

from games.cards import Card, parse_cards, parse_partial_cards
from games.errors import MalformedError
from games.play.history import Act, Action, History, Result
from games.play.limits import Limit
from games.showdown.payout import Rake
from games.showdown.resolution import Showdown
from games.showdown.wilds import Facts
from games.variants.catalogue import game_from
from games.variants.game import Game, Player

Json = dict[str, Any]
T = TypeVar("T")


def typed(value: object, kind: type[T]) -> T:
    """The value, if it is exactly of this type. A record can come from an uploaded file."""
    if type(value) is not kind:
        raise MalformedError(f"The hand’s record is damaged at “{value!s:.20}”.")
    return value


def write_cards(cards: Iterable[Card]) -> str:
    return "".join(map(str, cards))


def write_game(game: Game) -> Json:
    """Its whole description, with every house rule, and any named winners."""
    options = game.as_json()
    return {"key": options.pop("game"), "options": options}


def read_game(data: Mapping[str, Any]) -> Game:
    return game_from({**data["options"], "game": data["key"]})


def _write_rake(rake: Rake) -> Json:
    return {"total": rake.total, "pots_after": list(rake.pots)}


def _read_rake(data: Mapping[str, Any]) -> Rake:
    return Rake(total=typed(data["total"], int), pots=tuple(typed(pot, int) for pot in data["pots_after"]))


def _write_player(player: Player) -> Json:
    return {
        "name": player.name,
        "cards": write_cards(player.cards),
        "put_in": player.contributed,
        "ante": player.ante,
        "dead": player.dead,
        "folded": player.folded,
        "mucked": player.mucked,
        "declared": player.declared,
        "total": player.total and {"half_points": player.total[0], "aces": player.total[1]},
        "down": write_cards(player.down),
    }


def _read_player(data: Mapping[str, Any]) -> Player:
    declared, total = data["declared"], data["total"]
    return Player(
        name=typed(data["name"], str),
        cards=parse_partial_cards(data["cards"]),
        down=parse_partial_cards(data["down"]),
        contributed=typed(data["put_in"], int),
        ante=typed(data["ante"], int),
        dead=typed(data["dead"], int),
        folded=typed(data["folded"], bool),
        mucked=typed(data["mucked"], bool),
        declared=None if declared is None else typed(declared, str),
        total=None if total is None else (typed(total["half_points"], int), typed(total["aces"], int)),
    )


def write_stored_showdown(showdown: Showdown) -> Json:
    """Without its game."""
    return {
        "players": [_write_player(player) for player in showdown.players],
        "boards": [write_cards(board) for board in (showdown.board, *showdown.more_boards)],
        "smallest_chip": showdown.chip,
        "rake": _write_rake(showdown.rake),
        "paid": None if showdown.paid is None else dict(showdown.paid),
        "carried_in": showdown.carried_in,
        "queen": showdown.facts.queen,
        "follower": showdown.facts.follower,
        "hole_spades": [card and str(card) for card in showdown.facts.hole_spades],
        "turns": [[seat, amount] for seat, amount in showdown.turns],
    }


def read_stored_showdown(data: Mapping[str, Any], game: Game) -> Showdown:
    board, *more_boards = map(parse_partial_cards, data["boards"])
    paid, queen, follower = data["paid"], data["queen"], data["follower"]
    return Showdown(
        game=game,
        players=tuple(map(_read_player, data["players"])),
        board=board,
        more_boards=tuple(more_boards),
        chip=typed(data["smallest_chip"], int),
        rake=_read_rake(data["rake"]),
        paid=None if paid is None else {name: typed(amount, int) for name, amount in paid.items()},
        carried_in=typed(data["carried_in"], int),
        facts=Facts(
            queen=None if queen is None else typed(queen, str),
            follower=None if follower is None else typed(follower, int),
            hole_spades=tuple(card for text in data["hole_spades"] for card in (parse_cards(text) if text else [None])),
        ),
        turns=tuple((typed(seat, int), typed(amount, int)) for seat, amount in data["turns"]),
    )


def write_history(history: History) -> Json:
    """Without its game. An action is [kind, seat, amount, cards], to keep records small."""
    limit, result = history.limit, history.result
    return {
        "names": list(history.names),
        "stacks": list(history.stacks),
        "source_ids": list(history.ids),
        "limit": {"kind": limit.kind, "small_bet": limit.small, "big_bet": limit.big, "cap": limit.cap},
        "actions": [[each.kind.value, each.seat, each.amount, write_cards(each.cards)] for each in history.actions],
        "result": result and {"counts": result.counts, "amounts": list(result.amounts)},
        "bounties": list(history.bounties),
        "smallest_chip": history.chip,
        "digits": history.digits,
        "rake": history.rake and _write_rake(history.rake),
        "source_rules": sorted(history.house_rules),
        "bomb_pot": history.bomb_pot,
        "cut_short": history.cut_short,
        "tournament": history.tournament,
        "played_at": history.played_at and history.played_at.isoformat(),
        "carried_in": history.carried_in,
        "bring_in": history.bring_in,
        "price": history.price,
        "extra_card_price": history.extra_card_price,
    }


def read_history(data: Mapping[str, Any], game: Game) -> History:
    """The stacks and the actions are not checked here: replaying the hand does that."""
    limit, result, rake, played_at = data["limit"], data["result"], data["rake"], data["played_at"]
    return History(
        game=game,
        names=tuple(typed(name, str) for name in data["names"]),
        stacks=tuple(data["stacks"]),
        ids=tuple(data["source_ids"]),
        limit=Limit(kind=limit["kind"], small=limit["small_bet"], big=limit["big_bet"], cap=limit["cap"]),
        actions=tuple(
            Action(Act(kind), seat, amount, parse_partial_cards(cards)) for kind, seat, amount, cards in data["actions"]
        ),
        result=None if result is None else Result(counts=result["counts"], amounts=tuple(result["amounts"])),
        bounties=tuple(data["bounties"]),
        chip=typed(data["smallest_chip"], int),
        digits=typed(data["digits"], int),
        rake=None if rake is None else _read_rake(rake),
        house_rules=frozenset(data["source_rules"]),
        bomb_pot=typed(data["bomb_pot"], bool),
        cut_short=typed(data["cut_short"], bool),
        tournament=typed(data["tournament"], bool),
        played_at=None if played_at is None else datetime.fromisoformat(played_at),
        carried_in=typed(data["carried_in"], int),
        bring_in=typed(data["bring_in"], int),
        price=typed(data["price"], int),
        extra_card_price=typed(data["extra_card_price"], int),
    )
