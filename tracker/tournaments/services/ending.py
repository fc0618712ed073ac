"""A deal, and paying the prizes."""

from django.utils import timezone

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Kind
from tracker.nights.gaps import GapChoice
from tracker.nights.services.closing import close_at_zero, keep_funds_out_of_results
from tracker.nights.sheet import NightSheet
from tracker.tournaments.deals import Offer, deal_amounts
from tracker.tournaments.guards import require_consistent, require_payable
from tracker.tournaments.models import Revision, Step, StepKind, Tournament
from tracker.tournaments.services.play import current_state
from tracker.tournaments.services.recorded import bear_gap
from tracker.tournaments.services.revisions import Reviser
from tracker.tournaments.services.timing import set_clock
from tracker.tournaments.state import Placing
from tracker.tournaments.wording import names_of, place_words

_PRIZE_NOTES = {  # by whether they made a deal, and whether they keep their own bounty
    (False, False): "{}",
    (True, False): "{}, by a deal",
    (False, True): "{}, with their own bounty",
    (True, True): "{}, by a deal, with their own bounty",
}


@writes(Role.SCORER)
def make_deal(by: Actor, tournament: Tournament, offer: Offer, seen: list[int] | None = None) -> Revision:
    """`seen` holds the amounts that the players agreed to, in the order that `deal_amounts` gave them."""
    state, reviser = current_state(tournament), Reviser(by, tournament)
    amounts, stacks = deal_amounts(state, offer), {player.pk: chips for player, chips in offer.stacks.items()}
    if seen not in (None, list(amounts.values())):
        raise ConflictError("The figures have changed. Check the new ones.")
    action, at = reviser.new_action(), max(timezone.now(), state.events[-1].at)
    for pk, money in amounts.items():
        step = Step(kind=StepKind.DEAL, action=action, at=at, player_id=pk, money=money, chips=stacks.get(pk, 0))
        step.way, step.rounded, step.play_for = offer.way, offer.rounded, offer.play_for
        reviser.add(step)
    return reviser.save()


def payout(tournament: Tournament, placing: Placing) -> int:
    """A player who was never knocked out also gets their own bounty back."""
    return placing.prize if placing.entrant.out else placing.prize + tournament.bounty


@writes(Role.SCORER)
def finish(
    by: Actor, tournament: Tournament, pay_from_box: bool = False, seen: int | None = None, gap: GapChoice | None = None
) -> Tournament:
    """Pay the prizes and close the night. `seen` is the table's `changed` when the scorer looked at the places."""
    state, night = current_state(tournament), tournament.night
    require_consistent(state)
    if not state.is_over:
        if len(state.left) > 1:
            raise ConflictError(f"Still in: {names_of((each.player_id for each in state.left), Roster(by.club))}.")
        raise ConflictError("A tournament needs two players, and one of them must be left to win.")
    require_payable(state)
    if seen not in (None, night.table.changed):
        raise ConflictError("Something has changed since you looked. Check the places, and finish again.")
    # Hours are counted to the end of play, however much later the prizes are paid or corrected.
    ended = state.events[-1].at
    book.void_all(by, night.table.entries.filter(kind=Kind.PRIZE), "Paid again at the finish")  # an import's
    for placing in state.placings:
        entrant, amount = placing.entrant, payout(tournament, placing)
        if amount or not entrant.out:
            note = _PRIZE_NOTES[bool(entrant.deal), amount > placing.prize].format(place_words(placing))
            book.record_all(by, [drafts.won(night.table, Kind.PRIZE, entrant.player_id, amount).dated(ended, note)])
    if tournament.recorded_prizes:
        bear_gap(by, night, gap)
    if state.clock.running:
        set_clock(state, state.clock._replace(running=False))
    for undone in (True, False):
        tournament.steps.filter(undone=undone).update(in_last_closing=not undone)
    prizes = {placing.entrant.player_id: placing.prize for placing in state.placings}
    keep_funds_out_of_results(by, NightSheet(night), prizes)
    close_at_zero(by, night, pay_from_box)
    return tournament
