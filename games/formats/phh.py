"""Reading PHH, the Poker Hand History format: TOML, with one hand in a .phh file and many in a .phhs."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import sub
from typing import Any, NamedTuple

from games.cards import UNKNOWN, Card
from games.errors import HandError, MalformedError, UndecidedError
from games.formats.amounts import ONE, PLACES, TooFineError, are_whole, finest, from_number, from_numbers, from_text
from games.formats.fields import take, take_list
from games.formats.found import Found
from games.formats.phh_actions import AS_DEALT, TooCoarseError, action_reader, scaled, seat_of, without_comment
from games.formats.streams import in_batches, split_before
from games.formats.times import read_time, zone_named
from games.formats.toml_hands import HEADER, load_hand
from games.play.history import EXACT_SHARES, FORCED, HOUSE_RULES, MAX_ACTIONS, Act, Action, History, Result
from games.play.limits import Limit
from games.play.plan import plan_of
from games.showdown.payout import Rake
from games.variants.catalogue import CATALOGUE, game_from
from games.variants.game import Game
from games.variants.house_rules import RULES

OUR_VARIANT = "homegame"
VARIANTS: dict[str, tuple[Game, Any]] = {
    "NT": (CATALOGUE["holdem"], "no-limit"),
    "FT": (CATALOGUE["holdem"], "fixed"),
    "NS": (CATALOGUE["short-deck"], "no-limit"),
    "PO": (CATALOGUE["omaha"], "pot"),
    "FO/8": (CATALOGUE["omaha-hilo"], "fixed"),
    "F7S": (CATALOGUE["stud"], "fixed"),
    "F7S/8": (CATALOGUE["stud-hilo"], "fixed"),
    "FR": (CATALOGUE["razz"], "fixed"),
    "N2L1D": (CATALOGUE["deuce-to-seven-single-draw"], "no-limit"),
    "F2L3D": (CATALOGUE["deuce-to-seven-triple-draw"], "fixed"),
    "FB": (CATALOGUE["badugi"], "fixed"),
}
_HANDS_AT_ONCE = 50
_PER_HAND_FIELDS = dict.fromkeys(
    ("starting_stacks", "actions", "players", "seats", "hand", "finishing_stacks", "winnings", "_ids", "_nets")
) | dict.fromkeys(("year", "month", "day", "time", "_played_at"))
_STAKES = ("bring_in", "_carried_in", "_price", "_extra_card_price")
Data = dict[str, Any]


class _Setup(NamedTuple):
    """The fields that seldom change between a file's hands, parsed once and cached. Amounts are in ten-thousandths."""

    game: Game
    limit: Limit
    posts: Sequence[Action]
    stakes: tuple[int, ...]  # in the order of _STAKES
    rake: Rake | None
    finest: int
    stated_chip: int
    stated_digits: int
    bomb_pot: bool
    house_rules: frozenset[str]
    cut_short: bool
    deals_in_order: bool
    may_have_five_cards: bool  # the standard's codes for Omaha are used for five-card Omaha too


def read(blocks: Iterable[str]) -> Iterator[Found]:
    reader = _Reader()
    for batch in in_batches(split_before(blocks, HEADER), _HANDS_AT_ONCE):
        loaded = [_load_or_error(line, text) for line, text in batch]
        for (line, text), data in zip(batch, loaded, strict=True):
            first = line + text.startswith("\n")
            if isinstance(data, HandError):
                yield Found(first, None, None, data)
            elif "variant" in data or "actions" in data or "starting_stacks" in data:
                number = str(data.get("hand", ""))
                try:
                    found = Found(first, number, reader.history(data))
                    if "time" in data and "_played_at" not in data:
                        found = found._replace(former_times=(_noon(data),))
                except HandError as error:
                    found = Found(first, number, None, error)
                yield found


def _load_or_error(line: int, text: str) -> Data | HandError:
    try:
        return load_hand(text)
    except (ValueError, OverflowError) as error:
        return _not_toml(line, error)


def _not_toml(line: int, error: Exception) -> MalformedError:
    found = re.search(r"line (\d+)", str(error))
    cause = str(error).strip().splitlines()[-1:] or [""]
    return MalformedError(f"Line {line + int(found[1]) - 1 if found else line}: It is not TOML: {cause[0]:.100}.")


def _amounts(data: Data, key: str, count: int) -> tuple[int, ...]:
    """Return one amount per player. A single number applies to everyone, and a short list is padded with zeros."""
    values = data.get(key, 0)
    values = values if type(values) is list else [values] * count
    if len(values) > count:
        raise MalformedError(f"“{key}” has {len(values)} amounts, for {count} players.", field=key)
    return (*from_numbers(values), *[0] * (count - len(values)))


def standard_posts(antes: tuple[int, ...], blinds: tuple[int, ...], trimmed: bool) -> tuple[Action, ...]:
    """PHH's antes and blinds as actions. Heads-up, both are reversed. Some files give a post as a negative blind."""
    seats = (1, 0) if len(blinds) == 2 else range(len(blinds))
    live = [(seat, amount) for seat, amount in zip(seats, blinds, strict=True) if amount > 0]
    kinds = [Act.BIG_BLIND] if len(live) == 1 else [Act.SMALL_BLIND, Act.BIG_BLIND, *[Act.STRADDLE] * len(live)]
    posts = [Action(kind, *blind) for kind, blind in zip(kinds, live, strict=False)]
    posts += [Action(Act.POST, seat, -amount) for seat, amount in zip(seats, blinds, strict=True) if amount < 0]
    paid = sorted((seat, amount) for seat, amount in zip(seats, antes, strict=True) if amount)
    if len(paid) == len(antes):
        return (*(Action(Act.ANTE if trimmed else Act.DEAD, *ante) for ante in paid), *posts)
    return (*posts, *(Action(Act.DEAD, *ante) for ante in paid))  # a short stack pays its blind before a table's ante


def _posts(data: Data, count: int) -> Sequence[Action]:
    if "_posts" not in data:
        trimmed = take(data, "ante_trimming_status", bool, False)
        return standard_posts(_amounts(data, "antes", count), _amounts(data, "blinds_or_straddles", count), trimmed)
    posts = [text.split() for text in take_list(data, "_posts", str)]
    if not all(len(words) == 3 and words[1] in FORCED for words in posts):
        raise MalformedError("Each of “_posts” must be like “p1 small-blind 5”.", field="_posts")
    return [Action(Act(kind), seat_of(player), from_text(amount)) for player, kind, amount in posts]


def _with_unset_rules(options: Data) -> Data:
    """TOML has no null, so a house rule that is a number is left out when it has none."""
    description = options.get("description")
    if type(description) is not dict or type(description.get("rules")) is not dict:
        return options
    unset = dict.fromkeys(name for name, rule in RULES.items() if not rule.values)
    return options | {"description": description | {"rules": unset | description["rules"]}}


def _game(data: Data) -> tuple[Game, Any]:
    variant = take(data, "variant", str).strip()
    if variant == OUR_VARIANT:
        return game_from(_with_unset_rules(take(data, "_game", dict))), take(data, "_limit", str)
    if variant.upper() not in VARIANTS:
        raise UndecidedError(f"The variant “{variant:.20}” is not a game that can be checked.", field="game")
    game, limit = VARIANTS[variant.upper()]
    return game, take(data, "_limit", str, limit)


def _setup(data: Data, count: int) -> _Setup:
    (game, kind), posts = _game(data), _posts(data, count)
    small = from_number(data.get("small_bet" if kind == "fixed" else "min_bet", 0))
    big = from_number(data.get("big_bet" if kind == "fixed" else "_max_bet", 0))
    stakes = tuple(from_number(data.get(key, 0)) for key in _STAKES)
    pots = from_numbers(take(data, "_pots_after_rake", list, []))
    # An online hand for money may have been raked, and the format has no field for that.
    taken = data.get("_rake", "unstated" if data.keys() & {"venue", "currency", "currency_symbol"} else 0)
    rake = None if taken == "unstated" else Rake(from_number(taken), tuple(pots))
    house_rules = frozenset(take_list(data, "_house_rules", str, []))
    if house_rules - HOUSE_RULES:
        raise UndecidedError(f"The house rule “{min(house_rules - HOUSE_RULES):.40}” is not known.")
    chip = from_number(data.get("_smallest_chip", 0))
    return _Setup(
        game,
        Limit(kind, small or chip or ONE, big, take(data, "_cap", int, 0) or None),
        posts,
        stakes,
        rake,
        finest([small, big, *stakes, chip, rake.total if rake else 0, *pots, *(post.amount for post in posts)]),
        chip,
        min(take(data, "_digits", int, 0), PLACES),
        take(data, "_bomb_pot", bool, False),
        house_rules,
        take(data, "_cut_short", bool, False),
        plan_of(game).deals_in_order,
        game in (CATALOGUE["omaha"], CATALOGUE["omaha-hilo"]),
    )


def _scale_setup(setup: _Setup, scale: int) -> _Setup:
    limit, rake = setup.limit, setup.rake
    return setup._replace(
        limit=Limit(limit.kind, limit.small // scale, limit.big // scale, limit.cap),
        posts=[scaled(post, scale, scale) for post in setup.posts],
        stakes=tuple(amount // scale for amount in setup.stakes),
        rake=rake and Rake(rake.total // scale, tuple(pot // scale for pot in rake.pots)),
        stated_chip=setup.stated_chip // scale,
    )


class _Reader:
    def __init__(self) -> None:
        self.fields: tuple[int, Data] | None = None
        self.setups: dict[int, _Setup] = {}  # by scale

    def history(self, data: Data) -> History:
        try:
            return self._history(data)
        except TooFineError:
            if rounded := _with_rounded_result(data):
                return self._history(rounded)
            raise

    def _history(self, data: Data) -> History:
        began = take(data, "starting_stacks", list)
        count, is_whole = len(began), are_whole(began)
        unknown = not is_whole and math.inf in began
        stacks = began if is_whole else from_numbers([0 if stack == math.inf else stack for stack in began])
        names = take_list(data, "players", str, []) or [""] * count
        if len(names) != count:
            raise MalformedError(f"“players” has {len(names)} names, for {count} stacks.", field="players")
        fields = count, data | _PER_HAND_FIELDS
        if fields != self.fields:
            self.setups, self.fields = {1: _setup(data, count)}, fields
        texts, unscaled = take(data, "actions", list), self.setups[1]
        if len(texts) > MAX_ACTIONS:
            raise MalformedError(f"The hand has more than the limit of {MAX_ACTIONS:,} actions.")
        try:
            joined = "".join(texts)
        except TypeError:
            raise MalformedError("Each item of “actions” must be text.", field="actions") from None
        if "#" in joined:  # strip comments, to keep them out of the action cache
            texts = list(map(without_comment, texts))

        # The format has no smallest chip, so it is the finest fraction anywhere in the hand.
        ends = data.get("finishing_stacks")
        result: Result | None
        if is_whole and type(ends) is list and len(ends) == count and are_whole(ends):
            unit, chip, result = ONE, unscaled.finest, Result("net", tuple(map(sub, ends, began)))
        else:
            stacks = from_numbers(began) if is_whole else stacks
            result = _result(data, stacks, unknown)
            unit, chip = 1, math.gcd(unscaled.finest, *stacks, *(result.amounts if result else ()))
        actions, chip, digits, scale = _actions(texts, chip, unscaled.stated_digits)
        if unit != scale:  # `unit` is what one of `stacks` and `result` is worth so far, in ten-thousandths
            stacks = [stack * unit // scale for stack in stacks]
            result = result and Result(result.counts, tuple([amount * unit // scale for amount in result.amounts]))

        if scale not in self.setups:
            self.setups[scale] = _scale_setup(unscaled, scale)
        setup = self.setups[scale]
        game, is_after_rake = setup.game, result and result.counts == "winnings"
        if setup.may_have_five_cards and any(len(each.cards) == 5 for each in actions if each.kind != "board"):
            game = game.changed(hole=5)
        return History(
            game,
            setup.limit,
            tuple([name or f"p{seat}" for seat, name in enumerate(names, 1)] if "" in names else names),
            tuple([None if math.isinf(a) else b for a, b in zip(began, stacks, strict=True)] if unknown else stacks),
            (*setup.posts, *_fill_in_implied(actions, joined, setup)),
            result,
            setup.stated_chip or chip // scale,
            digits,
            None if is_after_rake and "_rake" not in data else setup.rake,
            setup.bomb_pot,
            setup.house_rules,
            setup.cut_short,
            tuple(take_list(data, "_ids", str)) if "_ids" in data else (),
            _played_at(data),
            data.get("_tournament") is True,
            tuple([each // scale for each in _amounts(data, "_bounties", count)]) if "_bounties" in data else (),
            *setup.stakes,
        )


def _actions(texts: list[str], chip: int, least_digits: int) -> tuple[list[Action], int, int, int]:
    """Return the actions, and the smallest chip, the decimal places and the scale that they need."""
    while True:
        digits, scale, read_one = action_reader(chip, least_digits)
        try:
            return list(filter(None, map(read_one, texts))), chip, digits, scale
        except TooCoarseError as error:
            chip = math.gcd(chip, *error.args)


def _fill_in_implied(actions: list[Action], text: str, setup: _Setup) -> list[Action]:
    """Fill in the cards of `sm -` and the bring-in's amount, and drop deals and shows whose cards are all unknown."""
    if " -" in text:
        for place, (_, seat, amount, _) in enumerate(actions):
            if amount == AS_DEALT:
                actions[place] = Action(Act.SHOW, seat, 0, _as_dealt(actions[:place], seat))
    if setup.deals_in_order:
        bring_in = setup.stakes[0]
        return [a._replace(amount=bring_in) if a.kind is Act.BRING_IN and not a.amount else a for a in actions]
    if "?" in text:
        actions = [Action(a.kind, a.seat, 0, _known(a.cards)) if a.kind is Act.DEAL else a for a in actions]
        return [action for action in actions if action.cards or action.kind not in (Act.DEAL, Act.SHOW)]
    return actions


def _known(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card != UNKNOWN)


def _as_dealt(actions: list[Action], seat: int) -> tuple[Card, ...]:
    hand: list[Card] = []
    for action in actions:
        if action[:2] == (Act.DEAL, seat):
            hand += action.cards
        elif action[:2] == (Act.DISCARD, seat):
            hand = [card for card in hand if card not in action.cards]
    return _known(hand)


def _result(data: Data, stacks: list[int], unknown: bool) -> Result | None:
    if "finishing_stacks" in data and not unknown:
        ends = take(data, "finishing_stacks", list)
        if len(ends) != len(stacks):
            raise MalformedError(f"“finishing_stacks” has {len(ends)} amounts, for {len(stacks)} players.")
        return Result("net", tuple(map(sub, from_numbers(ends), stacks)))
    if "_nets" in data:
        return Result("net", _amounts(data, "_nets", len(stacks)))
    if "winnings" in data and any(winnings := _amounts(data, "winnings", len(stacks))):
        return Result("winnings", winnings)
    return None


def _played_at(data: Data) -> datetime | None:
    if "_played_at" in data:
        return read_time(data["_played_at"])
    if "day" not in data:
        return None
    zone = data.get("time_zone") or data.get("time_zone_abbreviation")
    return ("time" in data and read_time(f"{_date(data)}T{data['time']}", zone_named(str(zone)))) or _noon(data)


def _date(data: Data) -> str:
    return f"{data.get('year')}-{data.get('month')!s:0>2}-{data.get('day')!s:0>2}"


def _noon(data: Data) -> datetime | None:
    """A date alone is put at noon in UTC, which is that date in nearly every zone."""
    return read_time(f"{_date(data)}T12:00")


def _with_rounded_result(data: Data) -> Data | None:
    """If a pot was split into shares such as thirds, return the hand with its result to four decimal places."""
    key = "finishing_stacks" if "finishing_stacks" in data else "winnings"
    amounts = data.get(key)
    if type(amounts) is not list:
        return None
    rounded = [round(amount, PLACES) if type(amount) is float else amount for amount in amounts]
    rules = [*take_list(data, "_house_rules", str, []), EXACT_SHARES]
    return None if rounded == amounts else data | {key: rounded, "_house_rules": rules, "_smallest_chip": 1 / ONE}
