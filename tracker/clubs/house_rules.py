"""Plain descriptions of the house rules of Splits, for the settings form and the rules page."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from games import SplitsRules

CHOICES = {
    "going_over": {
        "allowed": "You may go over a target: the nearest hand wins, from either side.",
        "under-beats-over": "Any hand at or under a target beats any hand that is over it.",
        "loses": "A hand that is over a target cannot win that half.",
    },
    "equal_distance": {
        "share": "Hands that are equally near a target share that half.",
        "under": "Of hands that are equally near, the one under the target wins.",
        "over": "Of hands that are equally near, the one over the target wins.",
        "inside": "Of hands that are equally near, the one between the targets wins.",
        "outside": "Of hands that are equally near, the one outside the targets wins.",
    },
    "tens": {"ten": "A ten counts 10.", "half": "A ten counts ½, like a picture card."},
    "drawn_cards": {"up": "Drawn cards are dealt face up.", "down": "Drawn cards are dealt face down."},
    "declaring": {
        "cards-speak": "Cards speak: every hand plays for both halves.",
        "declare": "You declare low, high or both. Both must win both outright, or wins nothing.",
    },
    "passes_counted": {"in-all": "Passes are counted over the whole hand.", "in-a-row": "Only passes in a row count."},
}


def in_full(rules: Mapping[str, Any]) -> dict[str, Any]:
    return asdict(SplitsRules(**rules))


def explained(rules: Mapping[str, Any]) -> list[str]:
    full = in_full(rules)
    lines = [words[full[name]] for name, words in CHOICES.items() if name != "passes_counted"]
    if passes := full["passes"]:
        counted = CHOICES["passes_counted"][full["passes_counted"]]
        if passes == 1:
            return [*lines, f"After 1 pass, you draw no more. {counted}"]
        return [*lines, f"After {passes} passes, you draw no more. {counted}"]
    return [*lines, "You may pass as often as you like, and draw again later."]
