"""Writing PHH. Standard fields are used where they exist, and fields that begin with _ for the rest."""

import json
from collections.abc import Mapping
from typing import Any

from games.formats.phh import OUR_VARIANT, VARIANTS, standard_posts
from games.formats.phh_actions import EXTENSION_PREFIX, write_action
from games.play.history import FORCED, Act, Action, History
from games.play.replay import replay
from games.play.table import Table
from games.showdown.verdict import paid_in_all


class _Number(str):
    """Decimal text that is written without quotation marks, so that it never passes through a float."""


def write_phh(history: History, number: str | None = None) -> str:
    """One hand, as a .phh file. For a .phhs file, put `[1]`, `[2]` and so on above each. Raises HandError."""

    def amount(value: int | None) -> _Number:
        return _Number("inf" if value is None else history.show(value))

    posts = tuple(action for action in history.actions if action.kind in FORCED)
    table = replay(history._replace(actions=posts))
    actions, standard = _actions(history, table, history.actions[len(posts) :])
    limit, rake = history.limit, history.rake
    variant = _variant(history) if standard else None
    antes, blinds, trimmed = _standard_posts(posts, len(history.names))

    fields: dict[str, Any] = {"variant": variant or OUR_VARIANT}
    fields |= {"ante_trimming_status": trimmed, "antes": list(map(amount, antes))}
    if history.game.dealing == "stud":
        fields["bring_in"] = amount(next((a.amount for a in history.actions if a.kind is Act.BRING_IN), 0))
    else:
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
    antes, blinds, newcomers = [0] * count, [0] * count, set(range(count))
    for kind, seat, amount, _ in posts:
        (antes if kind in (Act.ANTE, Act.DEAD) else blinds)[seat] += amount
        if kind in (Act.SMALL_BLIND, Act.BIG_BLIND, Act.STRADDLE):
            newcomers.discard(seat)
    signed = [-amount if seat in newcomers else amount for seat, amount in enumerate(blinds)]
    direction = -1 if count == 2 else 1
    trimmed = any(post.kind is Act.ANTE for post in posts) and all(antes) and all(p.kind is not Act.DEAD for p in posts)
    return tuple(antes[::direction]), tuple(signed[::direction]), trimmed


def _actions(history: History, table: Table, actions: tuple[Action, ...]) -> tuple[list[str], bool]:
    """Return the actions as text, and whether a reader of standard PHH would replay them to the same result."""
    texts, standard = [], True
    if history.game.dealing == "board":  # the standard deals everyone in first
        dealt = {}
        while actions and actions[0].kind is Act.DEAL and actions[0].seat not in dealt:
            dealt[actions[0].seat], actions = actions[0].cards, actions[1:]
        for seat in range(len(history.names)):
            cards = dealt.get(seat, ())
            table.go_on([Action(Act.DEAL, seat, 0, cards)])
            texts.append(write_action(Action(Act.DEAL, seat, table.hand_size - len(cards), cards), ""))
    if max(table.bets) < table.price and sum(stack > 0 for stack in table.stacks) > 1:
        standard = False  # other readers let a short blind lower the price
    for action in actions:
        kind, seat, amount, cards = action
        broken, idle = len(table.broken), not table.waiting
        cost = table.to_call(seat) if 0 <= seat < len(history.names) else 0
        if (kind is Act.CHECK and not cost) or (kind is Act.CALL and amount and amount == table.bets[seat] + cost):
            action = Action(Act.CALL, seat)
        at_showdown = len(table.live) > 1 and idle and seat in table.live and not table.shows_all(seat)
        at_showdown = at_showdown and (not table.dealing_turn() or sum(table.stacks[s] > 0 for s in table.live) < 2)
        table.go_on([action])
        is_extension = history.game.dealing == "board" and (
            kind is Act.DEAL
            or (action == Action(Act.CALL, seat) and idle)
            or (kind is Act.SHOW and not (at_showdown and len(cards) == table.hand_size))
            or (kind is Act.MUCK and not (at_showdown and not table.dealing_turn()))
        )
        text = write_action(action, history.show(action.amount))
        texts.append(EXTENSION_PREFIX + text if is_extension else text)
        nonstandard = action.kind in (Act.CHECK, Act.BOARDS) or (action.kind is Act.CALL and action.amount)
        standard = standard and not nonstandard and len(table.broken) == broken
    return texts, standard


def _nets(history: History, table: Table) -> list[int] | None:
    put_in = table.put_in()
    paid = paid_in_all(history, put_in, {table.names[seat]: amount for seat, amount in table.pots()[1].items()})
    return None if paid is None else [got - put for got, put in zip(paid.values(), put_in, strict=True)]


def _toml(value: object) -> str:
    if isinstance(value, _Number):
        return str(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    # JSON's strings, integers and booleans are valid TOML, except for these characters.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f").encode(errors="replace").decode()
