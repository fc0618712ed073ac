"""Writing PHH. Standard fields are used where they exist, and fields that begin with _ for the rest."""

import json
from datetime import UTC
from typing import Any

from games.formats.phh import OUR_VARIANT, VARIANTS, standard_posts
from games.formats.phh_actions import write_action
from games.formats.phh_standard import StandardActions
from games.play.history import FORCED, Act, Action, History
from games.play.plan import plan_of
from games.play.replay import replay
from games.play.table import Table
from games.showdown.verdict import paid_in_all

_as_json = json.JSONEncoder(ensure_ascii=False).encode


class _Number(str):
    """Decimal text that is written without quotation marks, so that it never passes through a float."""


def write_phh(history: History, number: str | None = None) -> str:
    """One hand, as a .phh file. For a .phhs file, put `[1]`, `[2]` and so on above each. Raises HandError."""

    def amount(value: int | None) -> _Number:
        return _Number("inf" if value is None else history.show(value))

    if not history.bring_in:  # a hand of version 1 has it only as the amount of its action
        history = history._replace(bring_in=next((a.amount for a in history.actions if a.kind is Act.BRING_IN), 0))
    posts = tuple(action for action in history.actions if action.kind in FORCED)
    (actions, variant, table), limit, rake = _actions(history, posts), history.limit, history.rake
    antes, blinds, trimmed = _standard_posts(posts, len(history.names))

    fields: dict[str, Any] = {"variant": variant or OUR_VARIANT}
    fields |= {"ante_trimming_status": trimmed, "antes": list(map(amount, antes))}
    if history.bring_in:
        fields["bring_in"] = amount(history.bring_in)
    if any(blinds) or not history.bring_in:
        fields["blinds_or_straddles"] = list(map(amount, blinds))
    if limit.kind == "fixed":
        fields |= {"small_bet": amount(limit.small), "big_bet": amount(limit.big)}
    else:
        fields["min_bet"] = amount(limit.small)
    fields |= {"starting_stacks": list(map(amount, history.stacks)), "actions": actions, "players": history.names}
    if number:
        fields["hand"] = _Number(int(number)) if number.isascii() and number.isdigit() and len(number) < 19 else number
    if history.played_at:
        fields |= {part: getattr(history.played_at, part) for part in ("year", "month", "day")}
        if history.played_at.tzinfo is UTC:
            fields |= {"time": _Number(f"{history.played_at:%H:%M:%S}"), "time_zone": "UTC"}
    if (nets := _nets(history, table)) is not None:
        if None in history.stacks:
            fields["_nets"] = list(map(amount, nets))
        else:
            fields["finishing_stacks"] = [amount(began + net) for began, net in zip(table.began, nets, strict=True)]

    exact_posts = [f"p{post.seat + 1} {post.kind} {amount(post.amount)}" for post in posts]
    ours = {
        "_game": not variant and {"game": history.game.key, **history.game.options()},
        "_limit": (not variant or VARIANTS[variant][1] != limit.kind) and limit.kind,
        "_max_bet": limit.kind == "spread" and amount(limit.big),
        "_cap": limit.cap,
        "_posts": standard_posts(antes, blinds, trimmed) != posts and exact_posts,
        "_bomb_pot": history.bomb_pot,
        "_carried_in": history.carried_in and amount(history.carried_in),
        "_price": history.price and amount(history.price),
        "_extra_card_price": history.extra_card_price and amount(history.extra_card_price),
        "_smallest_chip": amount(history.chip),
        "_digits": history.digits,
        "_rake": "unstated" if rake is None else rake.total and amount(rake.total),
        "_pots_after_rake": rake and list(map(amount, rake.pots)),
        "_house_rules": sorted(history.house_rules),
        "_cut_short": history.cut_short,
        "_tournament": history.tournament,
        "_bounties": list(map(amount, history.bounties)),
        "_ids": history.ids,
        "_played_at": history.played_at and history.played_at.isoformat(),
    }
    fields |= {key: value for key, value in ours.items() if value}
    return "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items())


def _variant(history: History) -> str | None:
    """Return PHH's code for the game. Pot- and spread-limit fall back on no-limit, where the same bets are legal."""
    kinds = ["fixed"] if history.limit.kind == "fixed" else [history.limit.kind, "no-limit"]
    return next((code for kind in kinds for code, known in VARIANTS.items() if known == (history.game, kind)), None)


def _standard_posts(posts: tuple[Action, ...], count: int) -> tuple[tuple[int, ...], tuple[int, ...], bool]:
    """The standard has no way to write a newcomer's post, so that is left to our own field."""
    antes, blinds = [0] * count, [0] * count
    for kind, seat, amount, _ in posts:
        if kind is not Act.POST:
            (antes if kind in (Act.ANTE, Act.DEAD) else blinds)[seat] += amount
    direction = -1 if count == 2 else 1
    trimmed = any(post.kind is Act.ANTE for post in posts) and all(antes) and all(p.kind is not Act.DEAD for p in posts)
    return tuple(antes[::direction]), tuple(blinds[::direction]), trimmed


def _actions(history: History, posts: tuple[Action, ...]) -> tuple[list[str], str | None, Table]:
    """Return the actions as text, PHH's code for the game if the standard can tell this hand, and its last table."""
    variant = _variant(history)
    if history.carried_in or any(post.kind is Act.POST and post.amount for post in posts):
        variant = None
    if plan_of(history.game).has_bring_in:
        has_blinds = any(post.kind not in (Act.ANTE, Act.DEAD) for post in posts)
        variant = variant if 0 < history.bring_in < history.limit.small and not has_blinds else None
    if variant or history.game.dealing == "board":
        written = StandardActions(history)
        if written.is_standard or history.game.dealing == "board":
            return written.texts, variant if written.is_standard else None, written.table
    return [write_action(action, history) for action in history.actions[len(posts) :]], None, replay(history)


def _nets(history: History, table: Table) -> list[int] | None:
    put_in = table.put_in()
    paid = paid_in_all(history, put_in, {table.names[seat]: amount for seat, amount in table.pots()[1].items()})
    return None if paid is None else [got - put for got, put in zip(paid.values(), put_in, strict=True)]


def _toml(value: object) -> str:
    if isinstance(value, _Number):
        return str(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items() if item is not None) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(_toml, value)) + "]"
    # JSON's strings, integers and booleans are valid TOML, except for these characters.
    return _as_json(value).replace("\x7f", "\\u007f").encode(errors="replace").decode()
