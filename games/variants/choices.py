"""What can be chosen for a game, as data from which a form is drawn. `Game.changed` takes the answers."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from games.cards import RANKS, rank_face
from games.errors import HandError
from games.variants.blocks import FOLLOW_THE_QUEEN, HIGH_RANKINGS, LOW_RANKINGS, LOWEST, LOWEST_IN_HOLE, SPADE_RANKINGS
from games.variants.changes import HALVES, change, half_key
from games.variants.checks import MAX_HAND
from games.variants.families import ENTRIES
from games.variants.game import Game
from games.variants.guide import USES, part_words, wild_label
from games.variants.house_rules import RULES
from games.variants.points import points
from games.variants.splits import PRESETS

_NAMED_WILDS = ("Jh", "Js", "Kh", "Kd", "Qs")  # the one-eyed jacks and king, the suicide king, and the black queen


class Choice(NamedTuple):
    key: str
    label: str
    kind: Literal["one", "many", "halves", "targets", "number", "chips"]
    options: tuple[tuple[Any, str], ...]  # each value and its label; for targets these are only suggestions
    value: Any  # as the game has it


def rules_that_apply(game: Game, *, jokers: bool = False) -> list[str]:
    """The house rules that can bear on this game. Give `jokers` if one is in play though the game names none."""
    description, rules = game.description, game.house_rules
    rankings, wilds = {part.ranking for part in game.parts}, description.wilds
    wild = game.has_wilds or jokers
    matched, hits = description.pot == "matched", description.has("hit")
    applies = {
        "low_half": description.takes_low_half,
        "low_ranking": rules.low_half != "none",
        "declaring": game.can_declare,
        **dict.fromkeys(["both_ties", "backing_in", "all_bust"], game.is_declared),
        "board_wild": description.has_centre_card and description.takes_wilds,
        **dict.fromkeys(["queens", "last_card_queen", "no_queen"], FOLLOW_THE_QUEEN in wilds),
        "lowest_card_ace": LOWEST in wilds or LOWEST_IN_HOLE in wilds,
        "little_ones": LOWEST in wilds,
        "joker": (jokers or description.jokers > 0) and not rankings.isdisjoint(HIGH_RANKINGS),
        "five_of_a_kind": wild and not rankings.isdisjoint(["high", "short-deck"]),
        "double_ace_flush": wild and not rankings.isdisjoint(["high", "short-deck", "three-card"]),
        "wild_ties": wild,
        "wilds_in_low": wild and not rankings.isdisjoint(LOW_RANKINGS),
        "no_spade": description.pot == "shared" and len(rankings) > 1 and not rankings.isdisjoint(SPADE_RANKINGS),
        "low_spade": "low-spade" in rankings,
        "three_card_order": "three-card" in rankings,
        "short_deck_order": "short-deck" in rankings,
        **dict.fromkeys(["losers_match", "match_cap", "guts_tie", "lone_stayer"], matched),
        "cap_limits": matched and rules.match_cap is not None,
        "up_card_price": any(rule.effect == "pay-or-fold" for rule in description.up_cards),
        **dict.fromkeys(["going_over", "equal_distance", "tens"], "target" in rankings),
        **dict.fromkeys(["drawn_cards", "passes"], hits),
        "passes_counted": hits and rules.passes is not None,
        "stud_runs_out": game.has_common_card,
        "draw_runs_out": description.has("draw"),
    }
    return [name for name, fits in applies.items() if fits]


def choices(game: Game, *, own: bool = False) -> list[Choice]:
    """What the dealer can call for one hand, or with `own` all that a club can change to make a game of its own."""
    found = [choice for choice in _cards_and_halves(game, own) if len(choice.options) > 1]
    for name in rules_that_apply(game):
        rule = RULES[name]
        kind: Any = "one" if rule.values else "chips" if name == "match_cap" else "number"
        found.append(Choice(name, rule.label, kind, tuple(rule.values.items()), getattr(game.house_rules, name)))
    return found


def _cards_and_halves(game: Game, own: bool) -> Iterator[Choice]:
    description, entry = game.description, ENTRIES[game.key]
    if not game.needs_cards:
        return

    def possible(key: str, value: object) -> bool:
        try:
            change(description, {key: value})
        except HandError:
            return False
        return True

    if deal := entry.deal_of(description):
        yield Choice("deal", "The deal", "one", tuple((key, each.label) for key, each in entry.deals.items()), deal)
    holes = range(1, MAX_HAND + 1) if own else () if game.is_own else entry.holes
    sizes = tuple((size, str(size)) for size in holes if possible("hole", size))
    yield Choice("hole", "Cards in the first deal", "one", sizes, description.steps[0].cards)
    if description.ranks_by("target"):
        presets = tuple((list(pair), "–".join(pair)) for pair in PRESETS)
        yield Choice("targets", "Targets", "targets", presets, [points(part.target) for part in game.parts[::-1]])
    elif own:
        halves = tuple(
            (key, part_words(part).capitalize()) for key, part in HALVES.items() if possible("halves", [key])
        )
        yield Choice("halves", "The pot goes to", "halves", halves, [half_key(part) for part in description.parts])
        if game.board_size and description.parts[0].use != "hand":
            uses = tuple((use, words) for use, words in USES.items() if use != "hand" and possible("use", use))
            yield Choice("use", "Cards that play", "one", uses, description.parts[0].use)
    if description.takes_wilds:
        offered = dict.fromkeys([*RANKS, *_NAMED_WILDS, LOWEST, LOWEST_IN_HOLE, FOLLOW_THE_QUEEN, *description.wilds])
        wilds = tuple(
            (wild, rank_face(RANKS.index(wild) + 2) if len(wild) == 1 else wild_label(wild))
            for wild in offered
            if possible("wilds", [wild])
        )
        yield Choice("wilds", "Wild cards", "many", wilds, list(description.wilds))
        yield Choice("jokers", "Jokers", "one", ((0, "None"), (1, "One"), (2, "Two")), description.jokers)
