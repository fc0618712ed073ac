"""Who bears the gap when a count is short or over."""

from collections.abc import Collection
from dataclasses import dataclass

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player
from tracker.clubs.validation import check_amount
from tracker.ledger import timeline
from tracker.ledger.models import Entry, Sharing
from tracker.money.sharing import share_in_steps
from tracker.nights.errors import GapError
from tracker.nights.models import Seat
from tracker.nights.sheet import NightSheet


@dataclass(frozen=True)
class GapChoice:
    """Either one seat bears it, or it is shared."""

    to: Seat | None = None
    sharing: Sharing | None = None
    leave_out: Collection[Player] | None = None  # those who have settled, unless given
    step: int = 1  # shares are multiples of this, in minor units


def choice_behind(gap: Entry, sheet: NightSheet) -> GapChoice:
    """The choice that made this entry, so that a corrected night can bear its gap in the same way."""
    if not gap.sharing:
        row = sheet.row_of(gap.player_id) if gap.player_id else None
        return GapChoice(row.seat if row else None)
    played = {sheet.roster[move.player_id] for move in timeline.chip_moves(sheet.entries, as_of=gap.pk)}
    shared = {sheet.roster[posting.player_id] for posting in gap.postings.all() if posting.player_id}
    return GapChoice(sharing=Sharing(gap.sharing), leave_out=played - shared, step=gap.step)


def gap_shares(sheet: NightSheet, choice: GapChoice) -> dict[int, int]:
    """What the gap adds to each result, by player id."""
    check_amount(choice.step, sheet.night.unit, "step")
    if choice.to and not choice.sharing:
        if all(row.seat != choice.to for row in sheet.played):
            raise RefusedError("The gap can only go to someone who played.", "gap_to")
        return {choice.to.player_id: -sheet.gap}
    if choice.to or not choice.sharing:
        raise GapError(f"The count is {sheet.gap_words}. Recount, give the gap to one player, or share it.")
    if choice.sharing == Sharing.BY_BUY_IN and not sheet.night.buy_ins_known:
        raise RefusedError("Its sheet gave no buy-ins to share by. Choose another way.", "share_gap")
    weights = _weights(sheet, choice.sharing, choice.leave_out)
    if not any(weights.values()):
        who = {Sharing.WINNERS: "no winner", Sharing.BY_BUY_IN: "nobody with a buy-in"}.get(choice.sharing, "nobody")
        raise RefusedError(f"On {sheet.night} there is {who} left to share the gap. Choose another way.", "share_gap")
    return share_in_steps(-sheet.gap, weights, choice.step)


def _weights(sheet: NightSheet, sharing: Sharing, leave_out: Collection[Player] | None) -> dict[int, int]:
    if leave_out is None:
        leave_out = [row.player for row in sheet.played if row.settled]
    left_out = {sheet.roster[player.pk] for player in leave_out}
    totals = {player: (bought, result) for player, bought, result in sheet.totals}
    weights = {}
    # One share a person, even if two of the seats have been merged.
    for player, row in {row.player: row for row in sheet.played if row.player not in left_out}.items():
        bought, result = totals[player]
        weights[row.seat.player_id] = {Sharing.BY_BUY_IN: bought, Sharing.WINNERS: max(result, 0)}.get(sharing, 1)
    return weights
