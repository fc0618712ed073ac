"""Applying one correction to the steps of an open tournament."""

from datetime import datetime, timedelta

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.nights.models import Seat
from tracker.nights.services.seating import sit_down
from tracker.tournaments.changes import Add, Change, Correction, Details, Refund, Remove, Restore
from tracker.tournaments.history import Event, events_of
from tracker.tournaments.models import PURCHASES, Step, StepKind
from tracker.tournaments.schedule import MAX_CHIPS
from tracker.tournaments.services.play import PURCHASE_NOTES, list_price, usual_way
from tracker.tournaments.services.revisions import Reviser, check_payment
from tracker.tournaments.state import TournamentState

STALE = "That has been changed or removed since you looked, so nothing was saved."
_MOMENT = timedelta(milliseconds=1)
_LONGEST_BEFORE = timedelta(days=2)  # how long before a tournament's first event a corrected time may be


def apply(reviser: Reviser, correction: Correction) -> None:
    state = reviser.state()
    match correction:
        case Add(kind, details) if kind in PURCHASES:
            _save_purchase(reviser, state, kind, details, None)
        case Add(StepKind.OUT, details):
            _save_knockout(reviser, state, details, None)
        case Add():
            raise RefusedError("Only an entry, a rebuy, an add-on or a knockout can be added.", "kind")
        case Change(step_id, details):
            _change(reviser, state, _event(state, step_id), details)
        case Remove(step_id):
            event = _event(state, step_id)
            reviser.remove(step for each in (state.deal if event in state.deal else [event]) for step in each.steps)
        case Restore(step_id):
            _restore(reviser, state, step_id)
        case Refund(player):
            _refund(reviser, state, player)


def _event(state: TournamentState, step_id: int) -> Event:
    if event := state.event_of(step_id):
        return event
    raise ConflictError(STALE)


def _seat_of(reviser: Reviser, player: Player) -> Seat:
    night = reviser.tournament.night
    return night.seats.filter(player=player).first() or sit_down(reviser.by, night, player)


def _player(details: Details, old: Event | None) -> Player:
    if player := details.player or (old.step.player if old else None):
        return player
    raise RefusedError("Say who it was.", "player")


def _change(reviser: Reviser, state: TournamentState, old: Event, details: Details) -> None:
    if old.kind in PURCHASES:
        _save_purchase(reviser, state, old.kind, details, old)
    elif old.kind == StepKind.OUT:
        _save_knockout(reviser, state, details, old)
    else:
        raise RefusedError("To change a deal, remove it and make it again.")


def _placed_step(reviser: Reviser, state: TournamentState, step: Step, details: Details, old: Event | None) -> Step:
    """Give a new version its time and its action. It keeps the old version's, unless the details move it."""
    if details.same_hand_as:
        other = _event(state, details.same_hand_as)
        if other.kind != StepKind.OUT or step.kind != StepKind.OUT:
            raise RefusedError("Only knockouts can be on the same hand.", "same_hand_as")
        step.at, step.action = other.at, other.step.action
        return step
    if details.before:
        step.at = _just_before(state, _event(state, details.before), old)
    elif details.at and not (old and _minute(old.at) == _minute(details.at)):
        step.at = _checked_time(state, details.at)
    else:
        step.at = old.at if old else _likely_time(state, step)
    step.action = old.step.action if old and old.at == step.at else reviser.new_action()
    return step


def _minute(at: datetime) -> int:
    return int(at.timestamp() // 60)


def _checked_time(state: TournamentState, at: datetime) -> datetime:
    if at > timezone.now():
        raise RefusedError("That time is still to come.", "at")
    if at < (state.events[0].at if state.events else timezone.now()) - _LONGEST_BEFORE:
        raise RefusedError("That is days before this tournament began.", "at")
    return at


def _just_before(state: TournamentState, later: Event, moving: Event | None = None) -> datetime:
    """A time between this event and the one before it. An event that is there already stays where it is."""
    previous = next((event for event in reversed(state.events) if event.at < later.at), None)
    if previous is None:
        return later.at - _MOMENT
    return previous.at if previous is moving else later.at - min(_MOMENT, (later.at - previous.at) / 2)


def _likely_time(state: TournamentState, step: Step) -> datetime:
    """When a forgotten event most likely happened, so that adding it needs no time."""
    own = [event for event in state.events if event.player_id == step.player_id]
    entries = [event for event in own if event.kind == StepKind.ENTER]
    outs = [event for event in own if event.kind == StepKind.OUT]
    if step.kind == StepKind.ENTER:
        if not entries:
            return state.events[0].at - _MOMENT if state.events else timezone.now()
        if outs:
            return outs[min(len(entries), len(outs)) - 1].at + _MOMENT
    elif step.kind == StepKind.OUT:
        if len(entries) > len(outs) + 1:
            return _just_before(state, entries[len(outs) + 1])
        if state.deal and not any(event in own for event in state.deal):
            return _just_before(state, state.deal[0])
    elif entries:
        return entries[-1].at + _MOMENT
    return state.events[-1].at + _MOMENT if state.events else timezone.now()


def _checked_chips(chips: int, least: int) -> int:
    if not least <= chips <= MAX_CHIPS:
        raise RefusedError(f"The chips must be from {least} to {MAX_CHIPS:,}.", "chips")
    return chips


def _facts(step: Step) -> tuple[object, ...]:
    return step.player_id, step.money, step.chips, step.at, step.action


def _save_purchase(
    reviser: Reviser, state: TournamentState, kind: StepKind, details: Details, old: Event | None
) -> None:
    tournament, player = reviser.tournament, _player(details, old)
    seat = _seat_of(reviser, player)
    money, chips = (old.step.money, old.step.chips) if old else list_price(tournament, kind)
    if details.amount is not None:
        bounty = tournament.bounty if kind == StepKind.ENTER else 0
        unit = reviser.by.club.unit
        check_amount(details.amount, unit, "amount", most=MOST_BUY_INS * tournament.price)
        if details.amount < bounty:
            raise RefusedError(f"An entry must at least cover its bounty of {unit.show(bounty)}.", "amount")
        money = details.amount - bounty
    if details.chips is not None:
        chips = _checked_chips(details.chips, 1)
    way = details.way or (old.way if old else usual_way(seat))
    paid_to = details.paid_to or (reviser.roster.everyone[old.paid_to_id] if old and old.paid_to_id else None)
    paid_to_id = check_payment(reviser.roster, player.pk, way, paid_to)
    step = _placed_step(reviser, state, Step(kind=kind, player=player, money=money, chips=chips), details, old)
    if old and (_facts(step), way, paid_to_id) == (_facts(old.step), old.way, old.paid_to_id):
        return
    if old:
        reviser.remove(old.steps, "Corrected")
    note = old.step.entry.note if old and old.step.entry else PURCHASE_NOTES.get(kind, "")
    reviser.add_purchase(step, way, paid_to_id, note, old.step if old else None)


def _save_knockout(
    reviser: Reviser, state: TournamentState, details: Details, old: Event | None, swaps: bool = True
) -> None:
    player = _player(details, old)
    taker_ids = old.taker_ids if old else []
    if details.takers is not None and {taker.pk for taker in details.takers} != set(taker_ids):
        taker_ids = list(dict.fromkeys(taker.pk for taker in details.takers))
    elif old:  # "Ana knocks Ben out", changed to Ana going out, is the same hand the other way round
        taker_ids = [old.player_id if pk == player.pk else pk for pk in taker_ids]
    taker_ids = list(dict.fromkeys(taker_ids))
    if player.pk in taker_ids:
        raise RefusedError(f"{player} cannot knock themselves out.", "takers")
    if reviser.tournament.bounty and not taker_ids:
        raise RefusedError(f"Say who knocked {player} out, since there is a bounty.", "takers")
    chips = old.step.chips if old else 0
    if details.chips is not None:
        chips = _checked_chips(details.chips, 0)
    step = _placed_step(reviser, state, Step(kind=StepKind.OUT, player=player, chips=chips), details, old)
    if old and (_facts(step), taker_ids) == (_facts(old.step), old.taker_ids):
        return
    for pk in (player.pk, *taker_ids):
        _seat_of(reviser, reviser.roster.everyone[pk])
    if old:
        reviser.remove(old.steps, "Corrected")
    reviser.add_knockout(step, taker_ids, old)
    if old and swaps and old.player_id != player.pk:
        _swap_places(reviser, state, old, player)


def _swap_places(reviser: Reviser, before: TournamentState, changed: Event, player: Player) -> None:
    """A knockout has been given to `player`. Its old owner gets their other ending, and the knockouts made after it."""
    entries = [event for event in before.events if event.player_id == player.pk and event.kind == StepKind.ENTER]
    entered = max((entry.order for entry in entries if entry.order < changed.order), default=None)
    if entered is None:
        return
    everyone = reviser.roster.everyone
    freed = everyone[changed.player_id]
    for event in (event for event in before.events if event.order > entered):
        if event.player_id != player.pk:
            if event.order > changed.order and player.pk in event.taker_ids and event.player_id != freed.pk:
                takers = [freed if pk == player.pk else everyone[pk] for pk in event.taker_ids]
                _save_knockout(reviser, before, Details(takers=takers), event)
        elif event.kind == StepKind.ENTER:
            break
        elif event.kind == StepKind.OUT:
            _save_knockout(reviser, before, Details(player=freed), event, swaps=False)
        elif event.kind == StepKind.DEAL and all(each.player_id != freed.pk for each in before.deal):
            replace_deal_step(reviser, event.step, freed.pk, event.step.money)


def replace_deal_step(reviser: Reviser, old: Step, player_id: int, money: int) -> None:
    kept = {name: getattr(old, name) for name in ("kind", "action", "at", "chips", "way", "rounded", "play_for")}
    reviser.remove([old])
    reviser.add(Step(player_id=player_id, money=money, **kept), replaces=old)


def removed_events(state: TournamentState) -> list[Event]:
    """The last version of each purchase and knockout that has been removed, and so can be put back."""
    in_force = {event.step.first_version_id for event in state.events}
    events = sorted(events_of(state.history), key=lambda event: event.step.entry_id or 0)
    latest = {event.step.first_version_id: event for event in events if event.kind != StepKind.DEAL}
    return [event for first, event in latest.items() if first not in in_force]


def require_restorable(reviser: Reviser, events: list[Event]) -> None:
    """The terms can change while nobody is in, and then an old entry's bounty would not be paid out."""
    bounty = reviser.tournament.bounty
    for event in events:
        paid_in = event.price - event.step.money if event.kind == StepKind.ENTER else bounty
        paid_out = sum(step.money for step in event.bounties) if event.kind == StepKind.OUT else bounty
        if paid_in != bounty or paid_out != bounty:
            raise ConflictError("The bounty has changed since then. Log it again instead.")
        for pk in (event.player_id, *event.taker_ids):
            _seat_of(reviser, reviser.roster.everyone[pk])


def _restore(reviser: Reviser, state: TournamentState, step_id: int) -> None:
    event = next((event for event in removed_events(state) if event.step.pk == step_id), None)
    if event is None:
        raise ConflictError("That has been put back already.")
    require_restorable(reviser, [event])
    reviser.restore(event.steps)


def _refund(reviser: Reviser, state: TournamentState, player: Player) -> None:
    own = [event for event in state.events if event.player_id == player.pk]
    if not own:
        raise ConflictError(f"{player} has nothing to refund.")
    if any(player.pk in event.taker_ids for event in state.events):
        raise ConflictError(f"{player} knocked someone out, and so played. Change that knockout first.")
    if any(event.kind == StepKind.DEAL for event in own):
        raise ConflictError(f"{player} is in the deal. Remove the deal first.")
    reviser.remove((step for event in own for step in event.steps), "Refunded")
