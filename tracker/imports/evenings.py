"""Groups imported hands into one night: which night it is, who played, and their results."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import PurePosixPath

from games import History
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club
from tracker.clubs.names import name_key
from tracker.imports.models import Booking
from tracker.imports.sources import read_stored_ledger
from tracker.money.amounts import MAX_AMOUNT
from tracker.nights.models import Night, State

BREAK = timedelta(hours=6)
_LOG_NAME = re.compile(r"poker_now_log_(pg[\w-]{23}|[\w-]{25})(?: ?\(\d+\))?\..*", re.ASCII | re.IGNORECASE)


@dataclass
class PlayerTotals:
    """One player's running totals over an evening, in ten-thousandths of the file's unit."""

    bought: int = 0
    net: int = 0
    stack: int = 0


@dataclass
class Evening:
    """Consecutive hands of an import that will become, or join, one night."""

    name: str
    origin: str
    currency: str | None
    cents: bool
    night: Night | None = None
    continues: "Evening | None" = None  # an earlier file of this import that has some of the same hands
    by_site_id: dict[str, int] = field(default_factory=dict)  # the site's id for a player -> our player id
    player_totals: dict[int, PlayerTotals] = field(default_factory=dict)  # by player id
    fingerprints: set[str] = field(default_factory=set)
    tournament: bool = False
    began: datetime | None = None
    ended: datetime | None = None
    hands: int = 0

    @property
    def game_id(self) -> str:
        found = _LOG_NAME.fullmatch(PurePosixPath(self.name).name)
        return found[1] if found else ""

    def is_over_by(self, moment: datetime | None) -> bool:
        return bool(moment and self.began and self.ended and not self.began - BREAK <= moment <= self.ended + BREAK)

    def add(self, history: History, player_ids: Sequence[int], moved: Sequence[int]) -> None:
        """Add a hand to the totals. A stack that has grown since the last hand counts as a buy-in."""
        self.hands += 1
        if at := history.played_at:  # some sites list the newest hand first
            self.began, self.ended = min(self.began or at, at), max(self.ended or at, at)
        scale = 10 ** (4 - history.digits)
        for player_id, stack, chips in zip(player_ids, history.stacks, moved, strict=True):
            totals = self.player_totals.get(player_id) or self.player_totals.setdefault(player_id, PlayerTotals())
            start = max(totals.stack, -chips * scale) if stack is None else stack * scale
            totals.bought += max(start - totals.stack, 0)
            totals.net, totals.stack = totals.net + chips * scale, start + chips * scale

    def in_money(self, amount: int, club: Club) -> int:
        exact = Fraction(amount * 10**club.unit.digits, 10**4)
        if exact.denominator != 1 or abs(exact) > MAX_AMOUNT:
            raise RefusedError(
                f"{self.name}: Its amounts are too fine or too large for {club.currency}. Import it as no money."
            )
        return int(exact)


def attach_to_ledger(evening: Evening, club: Club, first_hands: Sequence[History]) -> None:
    """Attach the evening to an imported ledger: the one with its game id, or else with most of its players then."""
    ids, began = {site_id for history in first_hands for site_id in history.ids}, first_hands[0].played_at
    booked = Booking.objects.filter(from_ledger=True, night__club=club, night__state__in=[State.OPEN, State.CLOSED])
    booked = booked.select_related("source__batch", "night")
    named = list(booked.filter(game_id=evening.game_id).exclude(game_id=""))
    day = began and club.date_at(began)
    near = booked.filter(night__date__range=(day - timedelta(1), day + timedelta(1))) if day and ids else []
    shared_players: Counter[Booking] = Counter()
    ledgers = {booking: read_stored_ledger(booking) for booking in named or near}
    for booking, ledger in ledgers.items():
        seated_then = {
            row.player_id for row in ledger.sittings if began and row.began and abs(row.began - began) < BREAK
        }
        other_game = booking.game_id and evening.game_id and not named
        shared_players[booking] = len(ids) + 1 if named else 0 if other_game else len(ids & seated_then)
    for booking, shared in shared_players.most_common(1):
        if 2 * shared > len(ids):
            players = dict(booking.source.batch.answers.values_list("nickname", "player"))
            evening.night, evening.currency, evening.cents = (
                booking.night,
                club.currency,
                bool(booking.source.batch.cents),
            )
            evening.by_site_id = {
                row.player_id: players[key]
                for row in ledgers[booking].sittings
                if (key := name_key(row.nickname)) in players  # a deleted account's nicknames have been removed
            }
