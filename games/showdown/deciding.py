"""Which house rules decided a part of a pot. Each rule is tried at its other values, to see if the winner changes."""

from functools import lru_cache

from games.cards import JOKER
from games.errors import HandError
from games.showdown.contests import Comparison, Contest, decide
from games.variants.choices import rules_that_apply
from games.variants.families import ENTRIES
from games.variants.house_rules import RULES

# These settle a close case, so they are named even at their usual value. Any other is named only if it was changed.
_SETTLES_CLOSE_CASES = (
    "five_of_a_kind",
    "double_ace_flush",
    "wild_ties",
    "last_card_queen",
    "no_queen",
    "no_spade",
    "low_spade",
    "both_ties",
    "backing_in",
    "all_bust",
    "three_card_order",
    "short_deck_order",
    "equal_distance",
)
_NEVER_NAMED = ("low_half", "declaring")  # they make it another game
_RULE_OF_NOTE = {
    "all-over": "going_over",
    "tie-all-match": "guts_tie",
    "kitty-holds": "lone_stayer",
    "over-the-cap": "cap_limits",
    "only-the-worst": "losers_match",
}


@lru_cache(maxsize=64)  # the sentence and the data both ask
def deciding_rules(contest: Contest) -> tuple[str, ...]:
    named = [_RULE_OF_NOTE[note.kind] for note in contest.notes if note.kind in _RULE_OF_NOTE]
    comparison = contest.comparison
    if comparison and (trials := _other_values(comparison)):
        actual = _winners(comparison, contest)
        for name, values in trials.items():
            if any(_winners(comparison.with_rule(name, value), contest) not in (actual, None) for value in values):
                named.append(name)
    return tuple(dict.fromkeys(named))


def _other_values(comparison: Comparison) -> dict[str, list[object]]:
    game = comparison.game
    jokers = JOKER in comparison.board or any(JOKER in player.cards for player in comparison.shown)
    usual, trials = ENTRIES[game.key].description.rules, dict[str, list[object]]()
    for name in rules_that_apply(game, jokers=jokers):
        value = getattr(game.house_rules, name)
        if name in _SETTLES_CLOSE_CASES:
            trials[name] = [other for other in RULES[name].values if other != value]
        elif name not in _NEVER_NAMED and value != getattr(usual, name):
            trials[name] = [getattr(usual, name)]
    return trials


def _winners(comparison: Comparison, contest: Contest) -> list[object] | None:
    """Of this contest's part; or of every part, if it took over one that nobody won. None, if that cannot be told."""
    try:
        found = decide(comparison)
    except HandError:
        return None
    names = [part.name for part in contest.judged_by[:1]]
    same = [each for each in found if [part.name for part in each.judged_by[:1]] == names]
    if not same or any(note.part for note in contest.notes):
        same = found
    return [(each.winners, bool(each.judged_by)) for each in same]
