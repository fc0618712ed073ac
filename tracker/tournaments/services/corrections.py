"""Correcting a tournament, before or after its finish, and Undo."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor, follow_up, writes
from tracker.nights.models import Night, State
from tracker.nights.services.closing import reopen
from tracker.nights.services.seating import require_open
from tracker.nights.sheet import NightSheet
from tracker.tournaments.changes import Correction, Refund
from tracker.tournaments.deals import reworked_amounts
from tracker.tournaments.guards import is_payable
from tracker.tournaments.history import events_of
from tracker.tournaments.models import Revision, Step, StepKind, Tournament
from tracker.tournaments.services import editing
from tracker.tournaments.services.ending import finish
from tracker.tournaments.services.play import current_state
from tracker.tournaments.services.revisions import Reviser
from tracker.tournaments.state import TournamentState
from tracker.tournaments.wording import contradiction_words, place_words


def _begin(by: Actor, tournament: Tournament) -> Reviser:
    reviser = Reviser(by, tournament)
    if tournament.night.state == State.CLOSED:
        reopen(by, tournament.night)
    require_open(tournament.night)
    return reviser


def _finish_if_over(by: Actor, tournament: Tournament) -> None:
    state = TournamentState(tournament)
    if state.is_over and is_payable(state):
        finish(by, tournament)


@writes(Role.SCORER)
def correct(by: Actor, tournament: Tournament, corrections: Sequence[Correction], seen: int | None = None) -> Revision:
    """Make these corrections together. The cut-off and the limits on rebuys do not apply to them.

    A finished tournament is finished again. If it is no longer over it stays reopened, and its last results stand.
    `seen` is the table's `changed` that a preview gave.
    """
    if seen not in (None, tournament.night.table.changed):
        raise ConflictError("The tournament has changed since you looked. Check the new figures.")
    with transaction.atomic():
        reviser = _begin(by, tournament)
        _store_what_a_deal_leaves(reviser.state())
        for correction in corrections:
            editing.apply(reviser, correction)
        if reviser.revision.added or reviser.revision.removed:
            _rework_deal(reviser)
            reviser.reseat()
            if reviser.revision.was_closed:
                _finish_if_over(by, tournament)
        else:
            transaction.set_rollback(True)  # nothing changed, so the night is not even reopened
    tournament.night.refresh_from_db()
    return reviser.save()


@writes(Role.SCORER)
def refund_at_table(by: Actor, tournament: Tournament, refund: Refund) -> Revision:
    """One tap, with no preview, and so only while the tournament is open."""
    require_open(tournament.night)
    return correct(by, tournament, [refund])


@contextmanager
def changing_the_pool(by: Actor, tournament: Tournament) -> Iterator[None]:
    """For another app's service that changes a tournament's money. A deal and any prizes are worked out again."""
    reviser = _begin(by, tournament)
    _store_what_a_deal_leaves(reviser.state())
    yield
    _rework_deal(reviser)
    if reviser.revision.was_closed:
        _finish_if_over(by, tournament)


def _store_what_a_deal_leaves(state: TournamentState) -> None:
    """Version 1 did not store what a deal leaves to play for."""
    if state.deal:
        deal = state.tournament.steps.filter(kind=StepKind.DEAL, undone=False, play_for=None)
        deal.update(play_for=state.to_play_for)


def _rework_deal(reviser: Reviser) -> None:
    follow_up(reviser.by)  # the funds' part of the entries changes the pool
    state = reviser.state()
    if state.deal and not state.contradictions:
        for event, money in zip(state.deal, reworked_amounts(state), strict=True):
            if money != event.step.money:
                editing.replace_deal_step(reviser, event.step, event.player_id, money)


@writes(Role.SCORER)
def take_back(by: Actor, revision: Revision, only_if_open: bool = False) -> Revision:
    """Reverse one write. Its seat moves are reversed too, unless the seats have changed again since.

    An Undo button that was shown at a live table passes `only_if_open`, since it gave no preview.
    """
    tournament = revision.tournament
    if only_if_open and not tournament.night.is_open:
        raise ConflictError("The tournament has finished since then. Correct it from its page instead.")
    reviser = _begin(by, tournament)
    state = reviser.state()
    added = [step for step in state.history if step.pk in revision.added]
    removed = [step for step in state.history if step.pk in revision.removed]
    if not _seats_are_as_left(state, added, removed):
        added, removed = ([step for step in steps if step.kind != StepKind.SIT] for steps in (added, removed))
    others = {step.first_version_id for step in state.steps if step not in added}
    is_overtaken = any(step.undone for step in added) or any(step.first_version_id in others for step in removed)
    if is_overtaken or not (added or removed):
        raise ConflictError("That has been undone or changed since, so nothing was changed.")
    editing.require_restorable(reviser, events_of(removed))
    reviser.remove(added)
    reviser.restore(removed)
    if revision.seat_order:
        reviser.order_seats(revision.seat_order)
    _rework_deal(reviser)
    reviser.reseat()
    if revision.was_closed or reviser.revision.was_closed:
        _finish_if_over(by, tournament)
    return reviser.save()


def _seats_are_as_left(state: TournamentState, added: list[Step], removed: list[Step]) -> bool:
    own = [step for step in (*added, *removed) if step.kind == StepKind.SIT]
    if not own:
        return True
    flipped = any(step.undone != (step in removed) for step in own)
    last = max(step.pk for step in own)
    return not flipped and all(step.pk <= last for step in state.seat_steps)


def may_undo(state: TournamentState, action: int) -> bool:
    """The last action; or, until a deal, any rebuy or add-on, since nothing later depends on those."""
    kinds = {step.kind for step in state.steps if step.action == action}
    if not kinds:
        return False
    is_last = action == max(step.action for step in state.steps)
    return is_last or (kinds <= {StepKind.REBUY, StepKind.ADD_ON} and not state.deal)


@writes(Role.SCORER)
def undo(by: Actor, tournament: Tournament, action: int) -> Revision:
    """Remove a whole action by its number, seat moves included."""
    state, reviser = current_state(tournament), Reviser(by, tournament)
    if not may_undo(state, action):
        raise ConflictError("That has been undone already, or what came after it must be undone first.")
    reviser.remove(step for step in state.steps if step.action == action)
    _rework_deal(reviser)
    reviser.reseat(by_position=False)
    return reviser.save()


@dataclass(frozen=True)
class Standing:
    place: str
    result: int
    due: int  # the result, with what they paid in or were handed at the table


@dataclass(frozen=True)
class PreviewRow:
    player: Player
    before: Standing
    after: Standing

    @property
    def result_change(self) -> int:
        return self.after.result - self.before.result

    @property
    def balance_change(self) -> int:
        return self.after.due - self.before.due


@dataclass(frozen=True)
class Preview:
    rows: list[PreviewRow]  # those whose place or money changes, from the largest gain down
    changes_anything: bool
    reopens: bool  # it would no longer be over, so no money moves until it is finished again
    problems: list[str]
    seen: int


_NOT_PLAYING = Standing("", 0, 0)


def _standings(night_id: int) -> tuple[dict[Player, Standing], list[str], bool]:
    night = Night.objects.get(pk=night_id)
    sheet, state = NightSheet(night), TournamentState(night.tournament)
    places = {placing.entrant.player_id: place_words(placing) for placing in state.placings}
    standings = {
        row.seat.player: Standing(places.get(row.seat.player_id, ""), row.result, row.result + row.cash)
        for row in sheet.rows
    }
    return standings, [contradiction_words(each, sheet.roster) for each in state.contradictions], night.is_open


def preview(by: Actor, tournament: Tournament, corrections: Sequence[Correction]) -> Preview:
    """Who would gain and lose. The corrections are made in a transaction that is then rolled back."""
    with transaction.atomic():
        seen = Night.objects.get(pk=tournament.night_id).table.changed
        before, _, was_open = _standings(tournament.night_id)
        revision = correct(replace(by, key=None), tournament, corrections)
        after, problems, is_open = _standings(tournament.night_id)
        transaction.set_rollback(True)
    by.club.refresh_from_db()
    tournament.refresh_from_db()
    reopens = is_open and not was_open
    rows = [PreviewRow(player, before.get(player, _NOT_PLAYING), standing) for player, standing in after.items()]
    rows = sorted((row for row in rows if row.before != row.after and not reopens), key=lambda row: -row.result_change)
    return Preview(rows, bool(revision.added or revision.removed), reopens, problems, seen)
