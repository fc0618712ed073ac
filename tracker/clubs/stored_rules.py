"""The house rules of Splits in stored data.

Every rule is stored, so that a changed default never changes how a past night was played. The first release stored
only the rules that differed from its own defaults, which are written out here and never change.
"""

from collections.abc import Mapping
from typing import Any

_V1_DEFAULTS = {
    "going_over": "allowed",
    "equal_distance": "share",
    "tens": "ten",
    "drawn_cards": "up",
    "passes": None,
    "passes_counted": "in-all",
    "declaring": "cards-speak",
}


def from_v1_rules(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Every rule, given those that the first release stored."""
    return {**_V1_DEFAULTS, **rules}


def to_v1_rules(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Only the rules that differ from the first release's defaults, as /api/v1/ shows them on a night."""
    return {name: value for name, value in rules.items() if (name, value) not in _V1_DEFAULTS.items()}
