"""A tournament as its pages show it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tracker.clubs.models import Player
from tracker.ledger.details import Way
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.tournaments.clock import MINUTE, format_time
from tracker.tournaments.history import Event
from tracker.tournaments.models import PURCHASES, Step, StepKind
from tracker.tournaments.schedule import level_number
from tracker.tournaments.services.editing import removed_events
from tracker.tournaments.services.play import list_price
from tracker.tournaments.state import Entrant, TournamentState
from tracker.tournaments.wording import action_words, contradiction_words, move_words, names_of, ordinal, place_words
from tracker.web.templatetags import chip_colour

_LATEST_SHOWN = 5


@dataclass(frozen=True)
class EventLine:
    event: Event
    player: Player
    words: str
    detail: str
    removed: bool = False


@dataclass(frozen=True)
class PlacingLine:
    player: Player
    place: str
    prize: int
    detail: str
    knockout: Event | None


@dataclass(frozen=True)
class MoveLine:
    step: Step
    words: str
    candidates: list[SeatRow]  # for a move by position: who is at the table that it is from


class TournamentView:
    def __init__(self, sheet: NightSheet) -> None:
        self.sheet, self.roster, self.unit = sheet, sheet.roster, sheet.night.unit
        self.tournament = sheet.night.tournament
        self.state = TournamentState(self.tournament)

    def _money(self, amount: int) -> str:
        return self.unit.show(amount, brief=True)

    # The clock

    def _face(self, index: int) -> dict[str, Any]:
        levels = self.state.levels
        level, following = levels[index], next(iter(levels[index + 1 :]), None)
        if following is None:
            next_words = "The last level"
        elif following.ante:
            next_words = f"Next: {following.words}, ante {following.ante:,}"
        else:
            next_words = f"Next: {following.words}"
        return {
            "length": level.minutes * MINUTE,
            "title": f"Level {level_number(levels, index)}" if level.big else f"{level.minutes} minutes",
            "blinds": level.words,
            "ante": f"Ante {level.ante:,}" if level.ante else "",
            "next": next_words,
        }

    @property
    def clock(self) -> dict[str, Any]:
        """What clock.js counts down from."""
        faces = [self._face(index) for index in range(len(self.state.levels))]
        return self.state.clock._asdict() | {"now": int(self.state.now.timestamp() * 1000), "faces": faces}

    @cached_property
    def face(self) -> dict[str, Any]:
        return self._face(self.state.clock.level) | {"time": format_time(self.state.clock.left)}

    @property
    def stopped(self) -> str:
        """Why the clock is not running, if it is not."""
        if not self.sheet.night.is_open:
            return "Finished"
        if self.state.clock.running:
            return ""
        return "Paused" if self.state.tick else "Not started"

    @property
    def average(self) -> str:
        return "–" if self.state.average is None else f"{self.state.average:,}"

    @property
    def chips(self) -> str:
        return f"{self.state.chips:,}"

    # Prizes and places

    @property
    def prizes(self) -> list[tuple[str, int]]:
        state = self.state
        rows = [(self.roster[event.player_id].name, event.step.money) for event in state.deal]
        if state.deal and state.to_play_for:
            rows.append(("To play for", state.to_play_for))
        return rows + [(ordinal(place), prize) for place, prize in enumerate(state.prizes, 1)][len(state.deal) :]

    def _placing_detail(self, entrant: Entrant) -> str:
        parts = []
        if entrant.deal:
            parts.append(f"Deal with {entrant.deal.chips:,} chips" if entrant.deal.chips else "By a deal")
        if entrant.out and entrant.out.taker_ids:
            parts.append(f"Out to {names_of(entrant.out.taker_ids, self.roster)}")
        if entrant.knockouts:
            parts.append("1 knockout" if entrant.knockouts == 1 else f"{entrant.knockouts} knockouts")
        if entrant.bounties:
            parts.append(f"{self._money(entrant.bounties)} in bounties")
        return " · ".join(parts)

    @cached_property
    def placings(self) -> list[PlacingLine]:
        return [
            PlacingLine(
                self.roster[placing.entrant.player_id],
                place_words(placing),
                placing.prize,
                self._placing_detail(placing.entrant),
                placing.entrant.out,
            )
            for placing in self.state.placings
        ]

    # What must be acted on

    @cached_property
    def moves(self) -> list[MoveLine]:
        seated = self.state.seated
        return [
            MoveLine(
                step,
                move_words(step, self.state, self.roster),
                [row for row in self.sheet.rows if seated.get(row.seat.player_id, (0, 0))[0] == step.from_table],
            )
            for step in self.state.pending_moves
        ]

    @property
    def named_moves(self) -> list[MoveLine]:
        return [move for move in self.moves if move.step.player_id]

    @property
    def moves_by_position(self) -> list[MoveLine]:
        return [move for move in self.moves if not move.step.player_id]

    @property
    def move_lines(self) -> list[str]:
        """The named moves, for showing under `moves_title`, which names the final table if they are to that."""
        if not (self.moves_title and self.state.final_table):
            return [move.words for move in self.named_moves]
        return [f"{self.roster[move.step.player_id or 0]} takes seat {move.step.seat}" for move in self.named_moves]

    @property
    def moves_title(self) -> str:
        broken = {move.step.from_table for move in self.named_moves} - {0} - self.state.table_sizes.keys()
        if not broken:
            return ""
        return "Final table" if self.state.final_table else f"Table {min(broken)} breaks"

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(contradiction_words(each, self.roster) for each in self.state.contradictions))

    # Events

    def line_of(self, event: Event, removed: bool = False) -> EventLine:
        detail = ""
        if event.kind in PURCHASES:
            price = self._money(event.price)
            if event.paid_to_id:
                detail = f"{price}, paid to {self.roster[event.paid_to_id]}"
            else:
                detail = f"{price} in cash" if event.way == Way.CASH else f"{price} on the tab"
        elif event.kind == StepKind.DEAL:
            detail = self._money(event.step.money)
        elif bounty := sum(step.money for step in event.bounties):
            detail = f"{self._money(bounty)} bounty"
        words = action_words(event.steps, self.state, self.roster)
        return EventLine(event, self.roster[event.player_id], words, detail, removed)

    @cached_property
    def history(self) -> list[EventLine]:
        """Newest first, with those that were removed and can be put back."""
        lines = [self.line_of(event) for event in self.state.events]
        lines += [self.line_of(event, removed=True) for event in removed_events(self.state)]
        return sorted(lines, key=lambda line: line.event.order, reverse=True)

    @property
    def latest(self) -> list[EventLine]:
        return [self.line_of(event) for event in reversed(self.state.events[-_LATEST_SHOWN:])]

    # Seats

    def table_title(self, table: int) -> str:
        return "Final table" if table == self.state.final_table else f"Table {table}"

    @property
    def tables(self) -> list[tuple[str, list[tuple[int, Player]]]]:
        """Each table's title, with its seats' numbers and players."""
        seated = sorted(self.state.seated.items(), key=lambda item: item[1])
        return [
            (self.table_title(table), [(place[1], self.roster[pk]) for pk, place in seated if place[0] == table])
            for table in sorted(self.state.table_sizes)
        ]

    @property
    def last_seat_step(self) -> int:
        return self.state.seat_steps[-1].pk if self.state.drawn else 0

    @property
    def not_in(self) -> list[SeatRow]:
        return [row for row in self.sheet.rows if row.seat.player_id not in self.state.entrants]

    @property
    def table_data(self) -> dict[str, Any]:
        """What tournament.js draws the seats from. A player who is out keeps their tile, so that no other moves."""
        state, tournament = self.state, self.tournament
        last_place = {step.player_id: (step.table, step.seat) for step in state.seat_steps}
        places = {placing.entrant.player_id: placing for placing in state.placings}
        players = []
        for row in self.sheet.rows:
            pk = row.seat.player_id
            entrant = state.entrants.get(pk) or Entrant(pk)
            table, number = last_place.get(pk, (0, 0)) if entrant.entries else (0, 0)
            players.append(
                {
                    "id": row.seat.pk,
                    "playerId": pk,
                    "name": row.player.name,
                    "colour": chip_colour(row.player.pk),
                    "paysCash": row.seat.pays_cash,
                    "entries": entrant.entries,
                    "rebuys": entrant.rebuys,
                    "addOn": entrant.add_on,
                    "out": bool(entrant.out),
                    "place": place_words(places[pk]) if pk in places else "",
                    "placeNumber": places[pk].first if pk in places else None,
                    "paid": row.bought,
                    "table": table if table in state.table_sizes else 0,
                    "seat": number,
                }
            )
        pool = {kind.value: list_price(tournament, kind)[0] for kind in PURCHASES}
        return {
            "players": players,
            "tables": {table: self.table_title(table) for table in state.table_sizes},
            "finalTable": state.final_table,
            "unit": {"currency": self.unit.currency, "locale": self.unit.locale, "digits": self.unit.digits},
            "pool": state.pool,
            "toPool": pool,
            "bounty": tournament.bounty,
            "rebuys": tournament.rebuys,
            "reentries": tournament.reentries,
            "hasAddOn": bool(tournament.add_on_price),
            "isLate": state.is_late,
            "isDealt": bool(state.deal),
            "isOver": state.is_over,
            "host": self.sheet.night.box_holder_id,
        }
