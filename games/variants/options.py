"""A game named by its key and a few options, as in a showdown's JSON: `{"game": "omaha", "hole": 5, "wild": ["2"]}`."""

from collections.abc import Mapping
from typing import Any

from games.errors import HandError, IllegalError, MalformedError
from games.variants.blocks import Description
from games.variants.changes import change
from games.variants.codec import write_description
from games.variants.families import ENTRIES, FIRST_RELEASE, CatalogueEntry
from games.variants.house_rules import RULES
from games.variants.points import decimal_points

Places = tuple[tuple[tuple[str, int], ...], ...]  # named winners and their shares, the best place first
_MOST_SHARES = 10**15


def read_options(
    entry: CatalogueEntry, options: Mapping[str, Any], most_cards: int = 0
) -> tuple[Description, list[str]]:
    """The game, and warnings of what was ignored. Keys that mean nothing to this game are ignored silently.

    `most_cards` is the size of the largest hand, which tells how the game was dealt if the options do not.
    """
    game, warnings = entry.description, []
    changes = {key: options[key] for key in ("wild", "jokers") if options.get(key)}
    if changes and game.key in FIRST_RELEASE and not game.takes_wilds:  # these keys have always been accepted there
        changes, warnings = {}, [f"{game.name} has no use for wild cards or jokers, so they were ignored."]
    if entry.holes:
        changes["hole"] = hole = options.get("hole", most_cards if most_cards in entry.holes else game.steps[0].cards)
        if type(hole) is not int or hole not in entry.holes:
            sizes = " or ".join(map(str, entry.holes))
            raise IllegalError(f"{game.name} is played with {sizes} hole cards.", field="hole")
    if entry.deals:
        big_enough = (
            key for key, deal in entry.deals.items() if game._replace(steps=deal.steps).cards_kept >= most_cards
        )
        changes["deal"] = options.get("deal") or next(big_enough, next(iter(entry.deals)))
    if game.ranks_by("target") and "targets" in options:
        changes["targets"] = options["targets"]
    if game.key == "other" and options.get("name"):
        game = game._replace(name=str(options["name"]))
    if changes:
        game = change(game, changes)

    rules = options.get("rules") or {}
    if game.key in FIRST_RELEASE and game.key != "splits":  # these games have always accepted any “rules”
        for each in [{name: value} for name, value in rules.items()] if isinstance(rules, Mapping) else [rules]:
            try:
                game = change(game, {"rules": each})
            except HandError as error:
                warnings.append(f"{error} It was ignored.")
    elif rules:
        game = change(game, {"rules": rules})

    if own := options.get("changes"):
        if not isinstance(own, Mapping):
            raise MalformedError("“changes” must be an object.", field="changes")
        game = change(game, own)
    return game, warnings[: len(RULES)]


def write_options(game: Description) -> dict[str, Any]:
    """The few options that make this game from its entry, or else its whole description."""
    entry = ENTRIES[game.key]
    usual = entry.description
    options: dict[str, Any] = {"name": game.name} if game.key == "other" else {}
    if entry.holes:
        options["hole"] = game.steps[0].cards
    if deal := entry.deal_of(game):
        options["deal"] = deal
    if game.ranks_by("target"):
        options["targets"] = [decimal_points(part.target) for part in reversed(game.parts)]
    if game == usual:
        return options
    extras = {
        "rules": {
            name: getattr(game.rules, name) for name in RULES if getattr(game.rules, name) != getattr(usual.rules, name)
        },
        "wild": [wild for wild in game.wilds if wild not in usual.wilds],
        "jokers": game.jokers,
    }
    options |= {key: value for key, value in extras.items() if value}
    try:
        if read_options(entry, options)[0] == game:
            return options
    except HandError:
        pass
    return options | {"description": write_description(game)}


def read_winners(winners: object) -> Places:
    """From `{"Ann": 2, "Bob": 1}`, a list of such, or a list of names that share evenly."""
    places: list[Any] = winners if isinstance(winners, list) else [winners]
    if all(isinstance(name, str) for name in places):
        places = [dict.fromkeys(places, 1)]
    if not all(isinstance(place, Mapping) and place for place in places):
        raise MalformedError('Name the winners and their shares, such as {"Ann": 1}.', field="winners")
    if not all(type(share) is int and 0 < share <= _MOST_SHARES for place in places for share in place.values()):
        raise MalformedError("A winner’s share must be a whole number above zero.", field="winners")
    return tuple(tuple(place.items()) for place in places)
