"""The rows of a finished tournament from a file: its terms, its steps, and their entries in the book."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from tracker.clubs.models import Club
from tracker.imports.amounts import in_money
from tracker.imports.readers.tournaments import Entrant, PlayedTournament, Purchase
from tracker.ledger import drafts
from tracker.ledger.drafts import Draft
from tracker.ledger.inserting import insert
from tracker.ledger.models import Kind, Table
from tracker.nights.models import Night
from tracker.tournaments.models import Step, StepKind, Tournament
from tracker.tournaments.schedule import Level

_NO_BLINDS_KNOWN = [Level(20, 1, 2)]  # a tournament must have a level


@dataclass
class _Event:
    step: Step
    draft: Draft | None = None
    takers: tuple[int, ...] = ()


def _most_common(values: Iterable[int]) -> int:
    return next((value for value, _ in Counter(values).most_common(1)), 0)


class TournamentRows:
    """`drafts` go into the book first. `save` then adds the steps that point to them."""

    def __init__(self, played: PlayedTournament, table: Table, player_ids: Mapping[str, int], club: Club) -> None:
        self._played, self._table, self._player_ids, self._club = played, table, player_ids, club
        times = [each.at for entrant in played.entrants for each in entrant.purchases]
        times += [each.bust_out.at for entrant in played.entrants for each in entrant.buy_ins if each.bust_out]
        self._ended = max([played.began, *times])
        self._has_deal = sum(entrant.place == 1 for entrant in played.entrants) > 1
        self._events = [event for entrant in played.entrants for event in self._events_of(entrant)]
        self._events.sort(key=lambda event: (event.step.at, event.step.action))
        entered = [event.step.player_id for event in self._events if event.step.kind == StepKind.ENTER]
        # Those who tie are listed in the order in which they entered, as `TournamentState.placings` lists them.
        self._ranked = sorted(played.entrants, key=lambda each: (each.place or 0, entered.index(player_ids[each.name])))
        self.drafts = [event.draft for event in self._events if event.draft]
        for entrant in self._ranked:
            if entrant.prize or entrant.place == 1:
                prize = drafts.won(table, Kind.PRIZE, player_ids[entrant.name], self._money(entrant.prize))
                self.drafts.append(prize.dated(self._ended))

    def _money(self, amount: Decimal) -> int:
        return in_money(amount, self._club, cents=False)

    def _purchase(self, kind: StepKind, player_id: int, purchase: Purchase) -> _Event:
        money = self._money(purchase.amount)
        step = Step(kind=kind, at=purchase.at, player_id=player_id, money=money, chips=max(purchase.chips, 0))
        return _Event(step, drafts.buy_in(self._table, player_id, money, chips=step.chips))

    def _knockout(self, player_id: int, at: datetime, by: Iterable[str]) -> _Event:
        takers = tuple(self._player_ids[name] for name in by)
        step = Step(kind=StepKind.OUT, at=at, player_id=player_id, other_id=next(iter(takers), None))
        return _Event(step, drafts.cash_out(self._table, player_id, 0, None), takers)

    def _events_of(self, entrant: Entrant) -> list[_Event]:
        """A buy-in after a knockout is a re-entry, and any other after the first is a rebuy."""
        player_id, events = self._player_ids[entrant.name], list[_Event]()
        is_out = True
        for purchase in entrant.buy_ins:
            events.append(self._purchase(StepKind.ENTER if is_out else StepKind.REBUY, player_id, purchase))
            is_out = purchase.bust_out is not None
            if purchase.bust_out:
                events.append(self._knockout(player_id, purchase.bust_out.at, purchase.bust_out.by))
        last = events.pop() if is_out else self._knockout(player_id, self._ended, ())
        events += [self._purchase(StepKind.ADD_ON, player_id, purchase) for purchase in entrant.add_ons]
        if entrant.place != 1:
            events.append(last)
        elif self._has_deal:
            money = self._money(entrant.prize)
            events.append(
                _Event(Step(kind=StepKind.DEAL, at=self._ended, player_id=player_id, money=money, play_for=0))
            )
        self._put_in_order(events, entrant)
        return events

    def _put_in_order(self, events: list[_Event], entrant: Entrant) -> None:
        """Make a player's times rise, whatever the file's clock did. Steps at one time are ordered by `action`."""
        latest = self._ended
        for action, event in reversed(list(enumerate(events, 1))):
            latest = event.step.at = min(latest, event.step.at or latest)
            event.step.action = action
            if event.draft:
                event.draft.dated(latest)
        if events[-1].step.kind in (StepKind.OUT, StepKind.DEAL):  # those who share a place went out together
            most_events = 2 * max(len(each.purchases) for each in self._played.entrants)
            events[-1].step.action = most_events + len(self._played.entrants) + 1 - (entrant.place or 1)

    @property
    def buy_in(self) -> int:
        return _most_common(self._money(each.buy_ins[0].amount) for each in self._played.entrants)

    @property
    def stack(self) -> int:
        return max(1, _most_common(each.buy_ins[0].chips for each in self._played.entrants))

    def save(self, night: Night, is_closed: bool) -> None:
        steps = [event.step for event in self._events]

        def most_of(kind: StepKind) -> int:
            return max(Counter(step.player_id for step in steps if step.kind == kind).values(), default=0)

        rebuys, add_ons = ([step for step in steps if step.kind == kind] for kind in (StepKind.REBUY, StepKind.ADD_ON))
        tournament = Tournament(
            club_id=night.club_id,
            night_id=night.pk,
            buy_in=night.buy_in,
            stack=self.stack,
            late_levels=1,
            reentries=most_of(StepKind.ENTER) - 1,
            rebuys=most_of(StepKind.REBUY),
            rebuy_price=_most_common(step.money for step in rebuys),
            rebuy_chips=_most_common(step.chips for step in rebuys),
            add_on_price=_most_common(step.money for step in add_ons),
            add_on_chips=_most_common(step.chips for step in add_ons),
            levels=_NO_BLINDS_KNOWN,
            note=1,
            recorded_prizes=[self._money(entrant.prize) for entrant in self._ranked],
        )
        insert([tournament])
        rows, actions = [], dict[object, int]()
        for event in self._events:
            step = event.step
            step.entry_id = event.draft.entry.pk if event.draft else None
            is_ending = step.kind in (StepKind.OUT, StepKind.DEAL)
            step.action = actions.setdefault((step.at, step.action) if is_ending else id(step), len(actions) + 1)
            rows.append(step)
            if len(event.takers) > 1:  # a shared knockout names each of them in a step of its own
                rows += [
                    Step(kind=StepKind.BOUNTY, action=step.action, at=step.at, player_id=pk) for pk in event.takers
                ]
        for step in rows:
            step.club_id, step.tournament_id, step.in_last_closing = night.club_id, tournament.pk, is_closed
        insert(rows)
