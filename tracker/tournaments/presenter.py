"""A tournament as its pages show it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from tracker.clubs.models import Player
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.tournaments.clock import MINUTE, on_the_face
from tracker.tournaments.services.play import may_undo
from tracker.tournaments.state import Entrant, TournamentState
from tracker.tournaments.wording import action_words, ordinal, place_words

_ACTIONS_SHOWN = 8


@dataclass(frozen=True)
class PlayerLine:
    row: SeatRow
    entrant: Entrant
    may_rebuy: bool
    may_add_on: bool


class TournamentView:
    def __init__(self, sheet: NightSheet) -> None:
        self.sheet, self.tournament = sheet, sheet.night.tournament
        self.field = TournamentState(self.tournament)
        self._rows = {row.seat.player_id: row for row in sheet.rows}
        self.on_sale = not self.field.is_late and not self.field.dealt

    def _face(self, place: int) -> dict[str, Any]:
        levels = self.field.levels
        level, after = levels[place], levels[place + 1 : place + 2]
        then = (
            f"Next: {after[0].words}" + f", ante {after[0].ante:,}" * bool(after[0].ante) if after else "The last level"
        )
        return {
            "length": level.minutes * MINUTE,
            "title": f"Level {self.field.number_of(place)}" if level.big else f"{level.minutes} minutes",
            "blinds": level.words,
            "ante": f"Big-blind ante {level.ante:,}" * bool(level.ante),
            "next": then,
        }

    @cached_property
    def clock(self) -> dict[str, Any]:
        """What clock.js counts on from."""
        faces = [self._face(place) for place in range(len(self.field.levels))]
        return self.field.clock._asdict() | {"now": int(self.field.now.timestamp() * 1000), "faces": faces}

    @property
    def face(self) -> dict[str, Any]:
        return self._face(self.field.clock.level) | {"time": on_the_face(self.field.clock.left)}

    @property
    def average(self) -> str:
        return "–" if self.field.average is None else f"{self.field.average:,}"

    @property
    def prizes(self) -> list[tuple[str, int]]:
        field = self.field
        dealt = [(self._rows[each.player_id].player.name, each.deal.money) for each in field.dealt if each.deal]
        by_place = [(ordinal(place), prize) for place, prize in enumerate(field.prizes, 1)][len(dealt) :]
        return [*dealt, *([("To play for", field.to_play_for)] if dealt and field.to_play_for else []), *by_place]

    @property
    def waiting(self) -> list[SeatRow]:
        return [row for row in self.sheet.rows if row.seat.player_id not in self.field.entrants]

    @cached_property
    def tables(self) -> list[tuple[int, list[PlayerLine]]]:
        """Before the draw, everyone is at table 0."""
        terms, on_sale = self.tournament, self.on_sale
        lines = [
            PlayerLine(
                self._rows[e.player_id],
                e,
                on_sale and e.rebuys < terms.rebuys,
                on_sale and bool(terms.add_on_price) and not e.add_on,
            )
            for e in sorted(self.field.left, key=lambda entrant: entrant.place or (0, 0))
        ]
        return [(table, list(own)) for table, own in groupby(lines, lambda line: (line.entrant.place or (0, 0))[0])]

    @property
    def placings(self) -> list[dict[str, Any]]:
        return [
            {
                "place": place_words(each),
                "row": self._rows[each.entrant.player_id],
                "prize": each.prize,
                "entrant": each.entrant,
                "by": self.sheet.roster[out.other_id] if (out := each.entrant.out) and out.other_id else None,
                "may_enter": bool(out) and self.on_sale and each.entrant.entries <= self.tournament.reentries,
            }
            for each in self.field.placings
        ]

    @cached_property
    def moves(self) -> tuple[list[tuple[Player, int, int]], list[int]]:
        moved, broke = self.field.moves()
        return [(self.sheet.roster[step.player_id], step.table, step.seat) for step in moved], broke

    @cached_property
    def actions(self) -> list[tuple[int, str, bool]]:
        """Newest first: the last few, and any older one that can still be undone."""
        found = [(action, list(steps)) for action, steps in groupby(self.field.steps, lambda step: step.action)][::-1]
        told = [
            (action, action_words(steps, self.sheet.roster), may_undo(self.field, action)) for action, steps in found
        ]
        return [each for place, each in enumerate(told) if place < _ACTIONS_SHOWN or each[2]]
