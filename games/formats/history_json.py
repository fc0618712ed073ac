"""A History as plain JSON values, for storing. It is our own writing that is read back, so nothing is checked."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from games.cards import parse_cards
from games.play.history import Act, Action, History, Result
from games.play.limits import Limit
from games.showdown.payout import Rake
from games.variants.catalogue import game_from


def write_history(history: History) -> dict[str, Any]:
    limit = history.limit
    return history._asdict() | {
        "game": {"game": history.game.key, **history.game.options()},
        "limit": [limit.kind, limit.small, limit.big, limit.cap],
        "actions": [(kind, seat, amount, "".join(map(str, cards))) for kind, seat, amount, cards in history.actions],
        "house_rules": sorted(history.house_rules),
        "played_at": history.played_at and history.played_at.isoformat(),
    }


def read_history(data: Mapping[str, Any]) -> History:
    result, rake = data["result"], data["rake"]
    return History(**data)._replace(
        game=game_from(data["game"]),
        limit=Limit(*data["limit"]),
        actions=tuple(
            Action(Act(kind), seat, amount, parse_cards(cards)) for kind, seat, amount, cards in data["actions"]
        ),
        result=result and Result(result[0], tuple(result[1])),
        rake=rake and Rake(rake[0], tuple(rake[1])),
        house_rules=frozenset(data["house_rules"]),
        played_at=data["played_at"] and datetime.fromisoformat(data["played_at"]),
        names=tuple(data["names"]),
        stacks=tuple(data["stacks"]),
        ids=tuple(data["ids"]),
        bounties=tuple(data["bounties"]),
    )
