"""What a deal gives each player. Nothing here is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player
from tracker.clubs.validation import check_amount
from tracker.money.prizes import MOST_FOR_ICM, by_chips, deal_in_notes, icm
from tracker.tournaments.guards import require_consistent, require_payable, still_in
from tracker.tournaments.schedule import MAX_CHIPS
from tracker.tournaments.state import TournamentState

WAYS = {"icm": "By ICM", "chips": "By chips", "evenly": "Evenly", "agreed": "As agreed"}
_BY_STACKS = {"icm": icm, "chips": by_chips}


@dataclass(frozen=True)
class Offer:
    way: str
    stacks: Mapping[Player, int]  # for ICM and for chips; they also order the places
    amounts: Mapping[Player, int]  # as agreed
    play_for: int = 0  # kept back for the winner
    rounded: bool = False  # to the tournament's smallest banknote


def _top_prizes(state: TournamentState, places: int) -> list[int]:
    return [*state.prizes, *[0] * places][:places]


def _divide(way: str, prizes: Sequence[int], stacks: Sequence[int], play_for: int, note: int) -> list[int]:
    """What is played for comes out of first prize."""
    weights = [Fraction(1)] * len(stacks)
    if way in _BY_STACKS:
        weights = _BY_STACKS[way]([prizes[0] - play_for, *prizes[1:]], stacks)
    pool = sum(prizes) - play_for
    return deal_in_notes(pool, weights, note) if pool else [0] * len(stacks)


def _most_to_play_for(way: str, prizes: Sequence[int]) -> int:
    """With ICM or chips, first prize must still be the largest."""
    return max(prizes[0] - prizes[1] if way in _BY_STACKS else sum(prizes) - 1, 0)


def deal_amounts(state: TournamentState, offer: Offer) -> dict[int, int]:
    """What each player who is left would get, by id."""
    unit, ids = state.tournament.club.unit, [entrant.player_id for entrant in state.left]
    if state.deal:
        raise ConflictError("A deal has been made already.")
    if len(ids) < 2:
        raise ConflictError("A deal needs two players or more.")
    require_consistent(state)
    require_payable(state)
    prizes = _top_prizes(state, len(ids))
    stacks = {still_in(state, player).player_id: chips for player, chips in offer.stacks.items()}
    amounts = {still_in(state, player).player_id: amount for player, amount in offer.amounts.items()}
    if offer.way not in WAYS:
        raise RefusedError(f"A deal is one of: {', '.join(WAYS)}.", "way")
    if (stacks or offer.way in _BY_STACKS) and not all(0 < stacks.get(pk, 0) <= MAX_CHIPS for pk in ids):
        raise RefusedError("Give everyone’s stack, above zero.", "stacks")
    check_amount(offer.play_for, unit, "play_for", least=0, most=_most_to_play_for(offer.way, prizes))
    if offer.way == "agreed":
        if amounts.keys() != set(ids) or min(amounts.values()) < 0:
            raise RefusedError("Give everyone’s amount, even if it is 0.", "amounts")
        if (given := sum(amounts.values()) + offer.play_for) != sum(prizes):
            raise RefusedError(
                f"That adds up to {unit.show(given)}, but the prizes that are left come to {unit.show(sum(prizes))}.",
                "amounts",
            )
        return {pk: amounts[pk] for pk in ids}
    if offer.way == "icm" and len(ids) > MOST_FOR_ICM:
        raise RefusedError(f"ICM is for up to {MOST_FOR_ICM} players.", "way")
    note = state.tournament.note if offer.rounded else 1
    parts = _divide(offer.way, prizes, [stacks.get(pk, 0) for pk in ids], offer.play_for, note)
    return dict(zip(ids, parts, strict=True))


def reworked_amounts(state: TournamentState) -> list[int]:
    """The amounts of the deal in force, by its own terms, for the prizes as they are after a correction.

    Amounts that were agreed keep their proportions.
    """
    steps = [event.step for event in state.deal]
    terms, prizes = steps[0], _top_prizes(state, len(steps))
    play_for = min(terms.play_for or 0, _most_to_play_for(terms.way, prizes))
    if terms.way in ("agreed", ""):
        agreed = [step.money for step in steps]
        if sum(agreed) + play_for == sum(prizes):
            return agreed
        return deal_in_notes(sum(prizes) - play_for, agreed if any(agreed) else [1] * len(steps), 1)
    note = state.tournament.note if terms.rounded else 1
    return _divide(terms.way, prizes, [step.chips for step in steps], play_for, note)
