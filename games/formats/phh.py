"""Reading PHH, the Poker Hand History format: TOML, with one hand in a .phh file and many in a .phhs."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import sub
from typing import Any, Literal, NamedTuple

import rtoml

from games.errors import HandError, MalformedError, UndecidedError
from games.formats.amounts import ONE, PLACES, digits_for, finest, from_number, from_numbers, from_text
from games.formats.fields import take, take_list
from games.formats.found import Found
from games.formats.phh_actions import AS_DEALT, EXTENSION_PREFIX, TooCoarseError, action_reader, scaled, seat_of
from games.formats.streams import split_before
from games.formats.times import read_time
from games.play.history import FORCED, HOUSE_RULES, MAX_ACTIONS, Act, Action, History, Result
from games.play.limits import Limit
from games.showdown.payout import Rake
from games.variants.catalogue import game_from
from games.variants.game import Game
from games.variants.holdem import Holdem
from games.variants.omaha import Omaha, OmahaHiLo
from games.variants.stud import Razz, Stud, StudHiLo

MARK = re.compile(r"(?m)^[ \t]*(?:variant|starting_stacks)[ \t]*=")
OUR_VARIANT = "homegame"
VARIANTS: dict[str, tuple[Game, Any]] = {
    "NT": (Holdem(), "no-limit"),
    "FT": (Holdem(), "fixed"),
    "PO": (Omaha(), "pot"),
    "FO/8": (OmahaHiLo(), "fixed"),
    "F7S": (Stud(), "fixed"),
    "F7S/8": (StudHiLo(), "fixed"),
    "FR": (Razz(), "fixed"),
}
_UNSUPPORTED_VARIANTS = {
    "NS": "Short-deck Hold’em",
    "N2L1D": "Deuce-to-seven",
    "F2L3D": "Deuce-to-seven",
    "FB": "Badugi",
}
_HEADER = re.compile(r"""\n[ \t]*\[[ \t]*(?:[A-Za-z0-9][\w-]*|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?(?=\n)""")
_PER_HAND_FIELDS = dict.fromkeys(
    ["starting_stacks", "actions", "players", "seats", "hand", "time", "finishing_stacks", "winnings"]
)
Data = dict[str, Any]


class _Setup(NamedTuple):
    """The fields that seldom change between a file's hands, parsed once and cached. Amounts are in ten-thousandths."""

    game: Game
    limit: Limit
    posts: Sequence[Action]
    bring_in: int
    rake: Rake | None
    finest: int
    stated_chip: int
    stated_digits: int
    bomb_pot: bool
    house_rules: frozenset[str]
    cut_short: bool


def read(blocks: Iterable[str]) -> Iterator[Found]:
    reader = _Reader()
    for line, text in split_before(blocks, _HEADER):
        first = line + text.startswith("\n")
        try:
            data = rtoml.loads(text)
        except (ValueError, OverflowError) as error:
            yield Found(first, None, None, _not_toml(line, error))
            continue
        if len(data) == 1 and type(inner := next(iter(data.values()))) is dict:
            data = inner
        if "variant" in data or "actions" in data or "starting_stacks" in data:
            number = str(data.get("hand", ""))
            try:
                found = Found(first, number, reader.history(data))
            except HandError as error:
                found = Found(first, number, None, error)
            yield found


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
    """Turn PHH's antes and blinds into actions. A negative blind is a newcomer's post. Heads-up, both are reversed."""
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


def _game(data: Data) -> tuple[Game, Any]:
    variant = take(data, "variant", str).strip()
    if variant == OUR_VARIANT:
        return game_from(take(data, "_game", dict)), take(data, "_limit", str)
    if variant.upper() not in VARIANTS:
        name = _UNSUPPORTED_VARIANTS.get(variant, f"The variant “{variant:.20}”")
        raise UndecidedError(f"{name} is not a game that can be checked.", field="game")
    game, limit = VARIANTS[variant.upper()]
    return game, take(data, "_limit", str, limit)


def _setup(data: Data, count: int) -> _Setup:
    (game, kind), posts = _game(data), _posts(data, count)
    small = from_number(data.get("small_bet" if kind == "fixed" else "min_bet", 0))
    big = from_number(data.get("big_bet" if kind == "fixed" else "_max_bet", 0))
    bring_in, pots = from_number(data.get("bring_in", 0)), from_numbers(take(data, "_pots_after_rake", list, []))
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
        bring_in,
        rake,
        finest([small, big, bring_in, chip, rake.total if rake else 0, *pots, *(post.amount for post in posts)]),
        chip,
        min(take(data, "_digits", int, 0), PLACES),
        take(data, "_bomb_pot", bool, False),
        house_rules,
        take(data, "_cut_short", bool, False),
    )


def _scale_setup(setup: _Setup, scale: int) -> _Setup:
    limit, rake = setup.limit, setup.rake
    return setup._replace(
        limit=Limit(limit.kind, limit.small // scale, limit.big // scale, limit.cap),
        posts=[scaled(post, scale, scale) for post in setup.posts],
        bring_in=setup.bring_in // scale,
        rake=rake and Rake(rake.total // scale, tuple(pot // scale for pot in rake.pots)),
        stated_chip=setup.stated_chip // scale,
    )


class _Reader:
    def __init__(self) -> None:
        self.fields: tuple[int, Data] | None = None
        self.setups: dict[int, _Setup] = {}  # by scale

    def history(self, data: Data) -> History:
        began = take(data, "starting_stacks", list)
        count, unknown = len(began), math.inf in began
        stacks = from_numbers([0 if stack == math.inf else stack for stack in began] if unknown else began)
        names = take_list(data, "players", str, []) or [""] * count
        if len(names) != count:
            raise MalformedError(f"“players” has {len(names)} names, for {count} stacks.", field="players")
        fields = count, data | _PER_HAND_FIELDS
        if fields != self.fields:
            self.setups, self.fields = {1: _setup(data, count)}, fields
        texts, result = take_list(data, "actions", str), _result(data, stacks, unknown)
        if len(texts) > MAX_ACTIONS:
            raise MalformedError(f"The hand has more than the limit of {MAX_ACTIONS:,} actions.")
        if "#" in (joined := "".join(texts)):  # strip comments, to keep them out of the action cache
            texts = [text.removeprefix(EXTENSION_PREFIX).partition("#")[0] for text in texts]

        # The format has no smallest chip, so it is the finest fraction anywhere in the hand.
        chip, actions = math.gcd(self.setups[1].finest, *stacks, *(result[1] if result else ())), None
        while actions is None:
            digits = max(digits_for(chip), self.setups[1].stated_digits)
            scale = 10 ** (PLACES - digits)
            try:
                actions = list(filter(None, map(action_reader(chip, scale), texts)))
            except TooCoarseError as error:
                chip = math.gcd(chip, *error.args)
        if scale not in self.setups:
            self.setups[scale] = _scale_setup(self.setups[1], scale)
        setup = self.setups[scale]
        game = setup.game
        if game.key.startswith("omaha") and any(len(each.cards) == 5 for each in actions if each.kind != "board"):
            game = game.from_options({"hole": 5})
        stacks = [stack // scale for stack in stacks]
        return History(
            game,
            setup.limit,
            tuple([name or f"p{seat}" for seat, name in enumerate(names, 1)] if "" in names else names),
            tuple([None if math.isinf(a) else b for a, b in zip(began, stacks, strict=True)] if unknown else stacks),
            (*setup.posts, *_fill_in_implied(actions, joined, setup)),
            result and Result(result[0], tuple([amount // scale for amount in result[1]])),
            setup.stated_chip or chip // scale,
            digits,
            setup.rake,
            setup.bomb_pot,
            setup.house_rules,
            setup.cut_short,
            tuple(take_list(data, "_ids", str)) if "_ids" in data else (),
            _played_at(data),
            data.get("_tournament") is True,
            tuple([each // scale for each in _amounts(data, "_bounties", count)]) if "_bounties" in data else (),
        )


def _fill_in_implied(actions: list[Action], text: str, setup: _Setup) -> list[Action]:
    """Fill in the cards of `sm -` and the bring-in's amount, and drop deals and shows whose cards are all unknown."""
    if " -" in text:
        for place, (_, seat, amount, _) in enumerate(actions):
            if amount == AS_DEALT:
                dealt = [card for each in actions[:place] if each[:2] == (Act.DEAL, seat) for card in each.cards]
                actions[place] = Action(Act.SHOW, seat, 0, tuple(dealt))
    if setup.game.dealing == "stud":
        return [each._replace(amount=setup.bring_in) if each.kind is Act.BRING_IN else each for each in actions]
    if "?" in text:
        blank = (Act.DEAL, Act.SHOW)
        return [a._replace(amount=0) if a.kind in blank else a for a in actions if a.cards or a.kind not in blank]
    return actions


def _result(data: Data, stacks: list[int], unknown: bool) -> tuple[Literal["net", "winnings"], Sequence[int]] | None:
    if "finishing_stacks" in data and not unknown:
        ends = take(data, "finishing_stacks", list)
        if len(ends) != len(stacks):
            raise MalformedError(f"“finishing_stacks” has {len(ends)} amounts, for {len(stacks)} players.")
        return "net", list(map(sub, from_numbers(ends), stacks))
    if "_nets" in data:
        return "net", _amounts(data, "_nets", len(stacks))
    if "winnings" in data and any(winnings := _amounts(data, "winnings", len(stacks))):
        return "winnings", winnings
    return None


def _played_at(data: Data) -> datetime | None:
    if "_played_at" in data:
        return read_time(data["_played_at"])
    if "day" in data:  # a date alone is put at noon, which is that date in nearly every zone
        return read_time(f"{data.get('year')}-{data.get('month')!s:0>2}-{data['day']!s:0>2}T12:00")
    return None
