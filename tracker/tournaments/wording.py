"""The sentences for a tournament's places, events and moves. None of them holds a private note."""

from collections.abc import Iterable, Sequence

from games.variants.game import listed
from tracker.clubs.roster import Roster
from tracker.tournaments.history import Event, events_of
from tracker.tournaments.models import Revision, Step, StepKind
from tracker.tournaments.state import Contradiction, Fault, Placing, TournamentState

_MOST_NAMES = 3
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}
_SENTENCES = {  # for one player, and for several
    StepKind.ENTER: ("{who} buys in", "{who} buy in"),
    StepKind.REBUY: ("{who} rebuys", "{who} rebuy"),
    StepKind.ADD_ON: ("{who} adds on", "{who} add on"),
    StepKind.OUT: ("{who} is knocked out", "{who} are knocked out"),
    StepKind.DEAL: ("{who} makes a deal", "{who} make a deal"),
}
_KNOCKED_OUT_BY = ("{who} is knocked out by {takers}", "{who} are knocked out by {takers}")
_REENTERS = ("{who} re-enters", "{who} re-enter")
_FAULTS = {
    Fault.NOT_ENTERED: "{name} plays before buying in. Add the entry, or change what names {name}.",
    Fault.IN_TWICE: "{name} buys in again without going out. Add the knockout, or remove an entry.",
    Fault.OUT_TWICE: "{name} is knocked out twice. Add the re-entry, or change a knockout.",
    Fault.BOUNTY_WHILE_OUT: "{name} wins a bounty after going out. Add the re-entry, or change a knockout.",
    Fault.NOT_IN_DEAL: "{name} is still in, but is not in the deal. Add the knockout, or remove the deal.",
    Fault.OUT_BEFORE_DEAL: "{name} is in the deal, but went out before it. Change the knockout, or remove the deal.",
}


def ordinal(place: int) -> str:
    suffix = "th" if 11 <= place % 100 <= 13 else _SUFFIXES.get(place % 10, "th")
    return f"{place}{suffix}"


def place_words(placing: Placing) -> str:
    return ordinal(placing.first) if placing.first == placing.last else f"Joint {ordinal(placing.first)}"


def names_of(player_ids: Iterable[int], roster: Roster) -> str:
    return listed([roster[pk].name for pk in dict.fromkeys(player_ids)])


def contradiction_words(contradiction: Contradiction, roster: Roster) -> str:
    return _FAULTS[contradiction.fault].format(name=roster[contradiction.player_id].name)


def _is_reentry(event: Event, state: TournamentState) -> bool:
    return event.kind == StepKind.ENTER and any(
        earlier.player_id == event.player_id and earlier.kind == StepKind.OUT and earlier.order < event.order
        for earlier in state.events
    )


def action_words(steps: Sequence[Step], state: TournamentState, roster: Roster) -> str:
    """For steps that happened together, in the order of logging."""
    events = events_of(steps)
    if not events:
        return "Players change seats" if any(step.from_table for step in steps) else "The seats are drawn"
    events = [event for event in events if event.kind == events[0].kind]
    ids = [event.player_id for event in events]
    takers = [pk for event in events for pk in event.taker_ids]
    one, several = _KNOCKED_OUT_BY if takers else _SENTENCES[events[0].kind]
    if all(_is_reentry(event, state) for event in events):
        one, several = _REENTERS
    return (one if len(ids) == 1 else several).format(
        who=names_of(ids, roster) if len(ids) <= _MOST_NAMES else f"{len(ids)} players",
        takers=names_of(takers, roster) if takers else "",
    )


def table_name(table: int, state: TournamentState) -> str:
    return "the final table" if table == state.final_table else f"table {table}"


def move_words(step: Step, state: TournamentState, roster: Roster) -> str:
    table = table_name(step.table, state)
    if step.player_id is None:
        return f"The next big blind at table {step.from_table} moves to {table}, seat {step.seat}"
    if step.from_table:
        return f"{roster[step.player_id]} moves to {table}, seat {step.seat}"
    return f"{roster[step.player_id]} sits at {table}, seat {step.seat}"


def revision_words(revision: Revision, state: TournamentState, roster: Roster) -> str:
    """What a write did, for the status line."""
    added = [step for step in state.history if step.pk in revision.added]
    removed = [step for step in state.history if step.pk in revision.removed]
    new, old = events_of(added), events_of(removed)
    replaced = {event.step.first_version_id for event in old}
    kept = {event.step.first_version_id for event in new}
    if gone := [step for event in old if event.step.first_version_id not in kept for step in event.steps]:
        return f"Removed: {action_words(gone, state, roster)}"
    if fresh := [step for event in new if event.step.first_version_id not in replaced for step in event.steps]:
        return action_words(fresh, state, roster)
    if new:
        return f"Changed: {action_words(added, state, roster)}"
    if revision.seat_order:
        return "The seats are drawn" if added else "The draw is undone"
    if len(added) == 1 and not added[0].pending:
        return f"Done: {move_words(added[0], state, roster)}"
    return "The seats are changed" if added or removed else "Nothing was changed"
