"""Making one description from another: for one hand, or as a club's own game."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from games.cards import RANKS, parse_partial_cards
from games.errors import IllegalError, MalformedError
from games.variants.blocks import (
    FOLLOW_THE_QUEEN,
    HIGH_RANKINGS,
    LOW_RANKINGS,
    LOWEST,
    LOWEST_IN_HOLE,
    Description,
    Part,
    Use,
)
from games.variants.checks import check_description
from games.variants.families import ENTRIES
from games.variants.house_rules import RULES, with_rules
from games.variants.points import parse_target

MAX_WILDS = 70  # more than there are ranks and cards
HALVES = {
    "high": Part("high"),
    "trips-or-better": Part("high", qualifier="trips-or-better"),
    "short-deck": Part("high", "short-deck"),
    "three-card": Part("high", "three-card"),
    "two-card": Part("high", "two-card"),
    "high-card": Part("high", "high-card"),
    "ace-to-five": Part("low", "ace-to-five"),
    "eight-or-better": Part("low", "ace-to-five", qualifier="eight-or-better"),
    "ace-to-six": Part("low", "ace-to-six"),
    "deuce-to-seven": Part("low", "deuce-to-seven"),
    "badugi": Part("badugi", "badugi"),
    "ace-high-badugi": Part("badugi", "ace-high-badugi"),
    "high-spade": Part("spade", "high-spade"),
    "low-spade": Part("spade", "low-spade"),
    "high-in-hand": Part("hand", "high", "hand"),
    "deuce-to-seven-in-hand": Part("hand", "deuce-to-seven", "hand"),
    "most-pips": Part("hand", "most-pips", "hand"),
}


def change(game: Description, changes: Mapping[str, Any]) -> Description:
    """The keys are those of `_CHANGES`, and the names of house rules. The values may come from anyone."""
    if unknown := [key for key in changes if key not in _CHANGES and key not in RULES]:
        raise MalformedError(f"“{unknown[0]!s:.40}” is not a house rule, nor anything else to change.", field="changes")
    for key, apply in _CHANGES.items():
        if key in changes:
            game = apply(game, changes[key])
    game = game._replace(rules=with_rules(game.rules, {key: changes[key] for key in changes if key in RULES}))
    check_description(game)
    return game


def read_wilds(words: object) -> tuple[str, ...]:
    """`["2", "10", "jh"]` or `"2 10 J♥"` gives `("2", "T", "Jh")`."""
    words = words.replace(",", " ").split() if isinstance(words, str) else words
    if not isinstance(words, list | tuple) or len(words) > MAX_WILDS:
        raise MalformedError('“wild” must be a short list of ranks and cards, such as ["2", "Jh"].', field="wild")
    return tuple(dict.fromkeys(map(_read_wild, words)))


def _read_wild(word: object) -> str:
    if word in (LOWEST, LOWEST_IN_HOLE, FOLLOW_THE_QUEEN):
        return str(word)
    try:
        cards = parse_partial_cards(str(word)) if type(word) in (str, int) else ()
    except MalformedError:
        cards = ()
    if len(cards) != 1 or not cards[0].rank:
        message = f"“{word!s:.20}” cannot be called wild. Give a rank or a card, such as 2 or Jh."
        raise MalformedError(message, field="wild")
    return RANKS[cards[0].rank - 2] + cards[0].suit


def half_key(part: Part) -> str | None:
    """Which of `HALVES` this part is."""
    alike = [key for key, half in HALVES.items() if (half.ranking, half.qualifier) == (part.ranking, part.qualifier)]
    return next((key for key in alike if HALVES[key].name == part.name), alike[0] if alike else None)


def _typed(value: Any, kind: type, field: str) -> Any:
    if type(value) is not kind:
        raise MalformedError(f"“{field}” must be {'text' if kind is str else 'a whole number'}.", field=field)
    return value


def _one_of(value: Any, values: Any, field: str) -> Any:
    if type(value) is not str or value not in values:
        raise MalformedError(f"“{field}” must be one of: {', '.join(values)}.", field=field)
    return value


def _deal(game: Description, key: object) -> Description:
    deals = ENTRIES[game.key].deals
    if not deals:
        raise IllegalError(f"{game.name} is dealt in only one way.", field="deal")
    deal = deals[_one_of(key, deals, "deal")]
    return game._replace(forced=deal.forced, steps=deal.steps)


def _hole(game: Description, cards: object) -> Description:
    """Change the first deal. Draws of the whole hand grow or shrink with it."""
    if not game.steps:
        raise IllegalError(f"{game.name} has no showdown, so it has no cards to set.", field="hole")
    first, *rest = game.steps
    count = _typed(cards, int, "hole")
    rest = [step._replace(cards=count) if (step.kind, step.cards) == ("draw", first.cards) else step for step in rest]
    return game._replace(steps=(first._replace(cards=count), *rest))


def _picks_five(part: Part) -> bool:
    return part.use != "hand" and (part.ranking in LOW_RANKINGS or HIGH_RANKINGS.get(part.ranking) == 5)


def _halves(game: Description, keys: object) -> Description:
    if not isinstance(keys, list | tuple) or len(keys) > 2:
        raise MalformedError('“halves” must be a list of one or two, such as ["high", "low-spade"].', field="halves")
    if list(keys) == [half_key(part) for part in game.parts]:
        return game
    use: Use = next((part.use for part in game.parts if _picks_five(part)), "any")
    parts = list(_with_use([HALVES[_one_of(key, HALVES, "halves")] for key in keys], use))
    if len(parts) == 2 and parts[0].name == parts[1].name and parts[0] != parts[1]:
        parts[1] = parts[1]._replace(name=f"second {parts[1].name}")
    pot = "shared" if game.pot == "scoop" and len(parts) == 1 else game.pot
    game = game._replace(parts=tuple(parts), pot=pot)
    return game if game.takes_low_half else game._replace(rules=game.rules._replace(low_half="none"))


def _use(game: Description, use: object) -> Description:
    return game._replace(parts=_with_use(game.parts, _one_of(use, get_args(Use), "use")))


def _with_use(parts: Iterable[Part], use: Use) -> tuple[Part, ...]:
    return tuple(part._replace(use=use) if _picks_five(part) else part for part in parts)


def _targets(game: Description, targets: object) -> Description:
    if not isinstance(targets, list | tuple) or len(targets) != 2:
        raise MalformedError('“targets” must be a list of two, such as ["7", "27"].', field="targets")
    if not game.ranks_by("target"):
        raise IllegalError(f"{game.name} has no targets.", field="targets")
    pairs = zip(game.parts, sorted(map(parse_target, targets), reverse=True), strict=False)
    return game._replace(parts=tuple(part._replace(target=target) for part, target in pairs))


_CHANGES: dict[str, Any] = {  # in the order in which they are applied
    "name": lambda game, name: game._replace(name=" ".join(_typed(name, str, "name").split())),
    "note": lambda game, note: game._replace(note=_typed(note, str, "note").strip()),
    "deal": _deal,
    "hole": _hole,
    "halves": _halves,
    "use": _use,
    "targets": _targets,
    "wilds": lambda game, words: game._replace(wilds=read_wilds(words)),
    "wild": lambda game, words: game._replace(wilds=tuple(dict.fromkeys(game.wilds + read_wilds(words)))),
    "jokers": lambda game, count: game._replace(jokers=_typed(count, int, "jokers")),
    "rules": lambda game, rules: game._replace(rules=with_rules(game.rules, rules)),
}
