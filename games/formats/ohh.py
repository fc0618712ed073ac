"""Open Hand History: one JSON object a hand, one after another."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Literal

from games.cards import parse_cards
from games.errors import MalformedError, UndecidedError
from games.formats import marks
from games.formats.amounts import ONE, from_number
from games.formats.builder import BOARD_CARDS_BEFORE, Cards, HistoryBuilder, Seat
from games.formats.fields import take, take_list
from games.formats.found import Found, read_or_error
from games.formats.streams import split_before
from games.formats.times import read_time
from games.play.history import Act, History

Data = dict[str, Any]

_POSTS = {
    "post ante": Act.ANTE,
    "post sb": Act.SMALL_BLIND,
    "post bb": Act.BIG_BLIND,
    "straddle": Act.STRADDLE,
    "post dead": Act.DEAD,
    "post extra blind": Act.POST,
}
_WAGERS = {"call": Act.CALL, "bet": Act.RAISE, "raise": Act.RAISE}
_PLAIN = {"fold": Act.FOLD, "check": Act.CHECK, "mucks cards": Act.MUCK}
_WITH_CARDS = {"dealt cards": Act.DEAL, "dealt card": Act.DEAL, "shows cards": Act.SHOW}
_LIMITS: dict[str, Literal["no-limit", "pot", "fixed"]] = {"NL": "no-limit", "PL": "pot", "FL": "fixed"}


def read(blocks: Iterable[str]) -> Iterator[Found]:
    for line, text in split_before(blocks, marks.OHH):
        if not marks.OHH.match(text):
            continue
        try:
            data = take(json.JSONDecoder().raw_decode(text)[0], "ohh", dict)
        except (ValueError, RecursionError) as error:
            number = re.search(r'"game_number"\s*:\s*"?([\w-]{1,40})', text)
            if isinstance(error, json.JSONDecodeError):
                problem = f"Line {line + error.lineno - 1}: It is not JSON. {error.msg}."
            else:
                problem = "It is not an object that can be read."
            yield Found(line, number[1] if number else None, None, MalformedError(problem))
        else:
            yield read_or_error(line, str(data.get("game_number") or ""), partial(_build_history, data))


def _amount(data: Data, key: str) -> int:
    amount = from_number(data.get(key) or 0)
    if amount < 0:
        raise MalformedError(f"“{key}” cannot be negative.", field=key)
    return amount


def _cards(data: Data) -> Cards:
    return parse_cards("".join(card for card in take_list(data, "cards", str, []) if card.strip("?xX")))


def _build_history(data: Data) -> History:
    kind, betting = take(data, "game_type", str), take(data, "bet_limit", dict, {})
    if not re.fullmatch(r"holdem|omaha(hilo)?", kind.lower()):
        raise UndecidedError(f"{kind:.30} is not a game that is checked from Open Hand History.", field="game")
    builder, cap = HistoryBuilder(big_blind=_amount(data, "big_blind_amount")), _amount(betting, "bet_cap")
    builder.tournament = data.get("tournament") is True
    for player in take_list(data, "players", dict):
        stack, name = _amount(player, "starting_stack"), take(player, "name", str)
        builder.sit(
            f"Player {take(player, 'id', int)}", Seat(take(player, "seat", int), name, min(stack, cap or stack))
        )

    times_dealt = dict.fromkeys(BOARD_CARDS_BEFORE, 0)  # a repeated street belongs to the second board
    for each in take_list(data, "rounds", dict):
        if (street := take(each, "street", str).lower()) in BOARD_CARDS_BEFORE and (cards := _cards(each)):
            before = BOARD_CARDS_BEFORE[street]
            builder.board(times_dealt[street], before, cards[before:] if len(cards) > 3 else cards)
            times_dealt[street] += 1
        for action in take_list(each, "actions", dict, []):
            _apply_action(builder, action)

    pots = take_list(data, "pots", dict, [])
    for pot in sorted(pots, key=lambda pot: take(pot, "number", int, 0)):
        rake = _amount(pot, "rake") + _amount(pot, "jackpot")
        builder.rake += rake
        builder.pots_after_rake.append(_amount(pot, "amount") - rake)
        for win in take_list(pot, "player_wins", dict, []):
            builder.seat(f"Player {take(win, 'player_id', int)}").got += _amount(win, "win_amount")
    if len(pots) < 2 or not builder.rake:
        builder.pots_after_rake.clear()
    return builder.history(
        builder.game("omaha" in kind.lower(), "hilo" in kind.lower()),
        _LIMITS.get(take(betting, "bet_type", str, "NL").upper(), "no-limit"),
        take(data, "dealer_seat", int, 0) or None,
        ONE,  # the smallest chip; the builder lowers it if any amount has cents
        None if not pots else "all" if builder.got + builder.rake == builder.put_in else "winnings",
        played_at=read_time(data.get("start_date_utc")),
    )


def _apply_action(builder: HistoryBuilder, action: Data) -> None:
    """In this format an amount is the chips that the action adds, not the total bet."""
    name, amount = take(action, "action", str).lower(), _amount(action, "amount")
    if name in ("add to pot", "added to pot"):
        raise UndecidedError("The house added money to the pot, and nothing says to which pot.")
    if not any(name in kinds for kinds in (_POSTS, _WAGERS, _PLAIN, _WITH_CARDS)):
        return  # sitting down, adding chips and the like
    seat = builder.seat(f"Player {take(action, 'player_id', int)}")
    if name in _POSTS:
        builder.post(Act.POST if name == "post bb" and builder.posted(Act.BIG_BLIND) else _POSTS[name], seat, amount)
    elif name in _WAGERS:
        builder.bet_to(_WAGERS[name], seat, seat.bet + amount)
    elif name in _PLAIN:
        builder.act(_PLAIN[name], seat)
    elif cards := _cards(action):
        builder.act(_WITH_CARDS[name], seat, 0, cards)
