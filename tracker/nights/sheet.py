"""A night as the notepad would show it, worked out from the book."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import wraps
from typing import Any, TypeVar, cast

from games import Card, parse_cards
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.ledger import timeline
from tracker.ledger.details import SETTLEMENTS
from tracker.ledger.models import Account, Entry, Kind
from tracker.ledger.queries import night_accounts
from tracker.ledger.timeline import ChipMove, Direction
from tracker.money.sharing import share
from tracker.nights.models import Night, Seat
from tracker.nights.side_debts import unpaid_side_debts

T = TypeVar("T")


@dataclass
class SeatRow:
    seat: Seat
    player: Player  # after any merge
    sponsor: Player | None
    result: int
    cash: int  # paid at the table, less received there
    moves: list[ChipMove] = field(default_factory=list)  # in force, in the order in which they happened
    funding: int = 0  # what they are owed from funds or as a holder, less what they pay in
    side: int = 0  # what they are owed for the night's loans, bets and costs
    for_guests: int = 0  # what the table owes those on their tab who have left
    settled_up: bool = False  # money has changed hands for them since they last bought in

    def entries_going(self, direction: Direction) -> list[Entry]:
        return [move.entry for move in self.moves if move.direction == direction]

    @property
    def entries(self) -> list[Entry]:
        """Their buy-ins, and their cash-outs or prizes."""
        return [move.entry for move in self.moves if move.entry.kind in (Kind.BUY_IN, Kind.CASH_OUT, Kind.PRIZE)]

    @property
    def buy_ins(self) -> int:
        return len(self.entries_going(Direction.IN))

    @property
    def cash_outs(self) -> list[Entry]:
        return self.entries_going(Direction.OUT)

    @property
    def bought(self) -> int:
        return sum(entry.amount for entry in self.entries_going(Direction.IN))

    @property
    def paid_in(self) -> int:
        """How much of what they bought was paid for on the spot, into the box or to a player."""
        return sum(entry.cash + entry.paid for entry in self.entries_going(Direction.IN))

    @property
    def taken_off(self) -> int:
        """Chips that they took off the table, or sold, while playing on."""
        return sum(entry.amount for entry in self.entries_going(Direction.OFF))

    @property
    def cashed(self) -> int:
        return self.taken_off + sum(entry.amount for entry in self.cash_outs)

    @property
    def state(self) -> str:
        return timeline.state_after(self.moves)

    @property
    def last_count(self) -> Entry | None:
        return self.cash_outs[-1] if self.state == "out" else None

    @property
    def table_due(self) -> int:
        """What this table owes them for their own poker and for funds, or below zero what they owe it."""
        return self.result + self.cash + self.funding

    @property
    def due(self) -> int:
        """All that they must be paid to be square for the night, or below zero must pay."""
        return self.table_due + self.side + self.for_guests

    @property
    def owes(self) -> int:
        return -self.due

    @property
    def settled(self) -> bool:
        return self.state == "out" and self.settled_up and not self.due


class NightSheet:
    def __init__(self, night: Night, with_feed: bool = True) -> None:
        """`with_feed` also loads what is needed to put every entry into words."""
        self.night = night
        self.memo: dict[object, Any] = {}  # see `once_per_sheet`
        for_feed = ("logged_by", "voids", "remark", "fund") if with_feed else ()
        self.entries = list(night.table.entries.select_related("voided_by", *for_feed))
        held = night_accounts(night.table)
        seats = list(night.seats.all())
        self.roster = Roster(night.club)
        self.on_table = held[Account.CHIPS, None]
        self.box = -held[Account.BOX, None]
        # Chips that funds took off the table, less the prize money that they added. It is 0 once the night is closed.
        self.to_funds = sum(amount for (account, _), amount in held.items() if account == Account.FUNDING)
        self.moves = timeline.chip_moves(self.entries)
        moves = timeline.by_player(self.moves)
        self.rows = [
            SeatRow(
                seat,
                self.roster[seat.player_id],
                self.roster[seat.sponsor_id] if seat.sponsor_id else None,
                held[Account.PLAY, seat.player_id],
                held[Account.CASH, seat.player_id],
                moves[seat.player_id],
                held[Account.FUNDING, seat.player_id],
            )
            for seat in seats
        ]
        self._mark_settled_up()
        self._add_other_debts(unpaid_side_debts(night, self.roster, held))

    def _mark_settled_up(self) -> None:
        settled_up = defaultdict[int | None, bool](bool)
        for entry in timeline.as_they_happened(self.entries):
            if entry.voided:
                continue
            if entry.kind in (Kind.BUY_IN, Kind.CHIPS_BOUGHT, Kind.CASH_OUT, Kind.PRIZE):
                settled_up[entry.player_id] = entry.kind == Kind.CASH_OUT and entry.cash > 0
            elif entry.kind in SETTLEMENTS:
                settled_up[entry.player_id] = settled_up[entry.payee_id] = True
        for row in self.rows:
            row.settled_up = settled_up[row.seat.player_id]

    def _add_other_debts(self, side_debts: dict[Player, int]) -> None:
        for player, amount in side_debts.items():
            if row := self.row_of(player.pk):
                row.side = amount
        for guest in self.rows:
            if guest.sponsor and guest.state == "out" and (row := self.row_of(guest.sponsor.pk)):
                row.for_guests += guest.table_due

    def row(self, seat: Seat) -> SeatRow:
        return next(row for row in self.rows if row.seat == seat)

    def row_of(self, player_id: int) -> SeatRow | None:
        """This person's seat. Of two that a merge has given them, the one under this very id, or else the first."""
        own = [row for row in self.rows if row.player == self.roster[player_id]]
        return next((row for row in own if row.seat.player_id == player_id), next(iter(own), None))

    def written_with(self, entry: Entry) -> list[Entry]:
        """This night's entries from the write that added this one. One that came from a club's file stands alone."""
        if entry.written_in is None or entry.table_id != self.night.table_id:
            return [each for each in self.entries if each == entry]
        return [each for each in self.entries if each.written_in == entry.written_in]

    @property
    def revision(self) -> int:
        """Rises with every entry at this table, so that a form can say what it showed."""
        return self.entries[-1].pk if self.entries else 0

    @property
    def played(self) -> list[SeatRow]:
        return [row for row in self.rows if row.moves]

    @property
    def waiting(self) -> list[SeatRow]:
        return [row for row in self.rows if not row.moves]

    @property
    def playing(self) -> list[SeatRow]:
        return [row for row in self.rows if row.state == "playing"]

    @property
    def counted(self) -> bool:
        return bool(self.played) and not self.playing

    @property
    def bought(self) -> int:
        return sum(row.bought for row in self.rows)

    @property
    def cashed(self) -> int:
        return sum(row.cashed for row in self.rows)

    @property
    def box_holder(self) -> Player | None:
        return self.roster[self.night.box_holder_id] if self.night.box_holder_id else None

    @property
    def sponsors(self) -> dict[int, int]:
        return {row.seat.player_id: row.seat.sponsor_id for row in self.rows if row.seat.sponsor_id}

    @property
    def dealer(self) -> SeatRow | None:
        """If the dealer has left, the deal has moved on."""
        return self.next_to_deal(self.night.dealer_id, inclusive=True) if self.night.dealer_id else None

    def next_to_deal(self, player_id: int, inclusive: bool = False) -> SeatRow | None:
        place = next((i for i, row in enumerate(self.rows) if row.seat.player_id == player_id), 0) + (not inclusive)
        round_the_table = self.rows[place:] + self.rows[:place]
        return next((row for row in round_the_table if row.state != "out"), next(iter(round_the_table), None))

    def from_the_left_of(self, dealer: Seat) -> list[SeatRow]:
        place = self.rows.index(self.row(dealer)) + 1
        return self.rows[place:] + self.rows[:place]

    @property
    def turned(self) -> list[tuple[Player, Card]]:
        return [(self.roster[int(pk)], parse_cards(card)[0]) for pk, card in self.night.turned.items()]

    @property
    def was_closed(self) -> bool:
        return any(entry.kind == Kind.CLOSING for entry in self.entries)

    @property
    def rounding(self) -> dict[int, int]:
        """Cash-outs are rounded down. These shares, by player id, give back what that leaves on the table."""
        lost = {
            row.seat.player_id: sum(
                (self.night.worth(entry.count) - entry.amount for entry in row.cash_outs if entry.count), Fraction()
            )
            for row in self.played
        }
        left = round(sum(lost.values()))
        return share(left, lost) if left and self.night.is_open else {}

    @property
    def gap(self) -> int:
        """Cash-outs less buy-ins: below zero the count is short, and above zero it is over."""
        return sum(self.rounding.values()) - self.on_table

    @property
    def gap_words(self) -> str:
        return f"{self.night.unit.show(abs(self.gap))} {'short' if self.gap < 0 else 'over'}"

    @property
    def gap_steps(self) -> list[tuple[int, str]]:
        """The steps in which the gap can be shared: a whole currency `unit`, the smallest `chip`, or `exact`.

        The first is the largest of which the gap and every result are multiples.
        """
        steps = {1: "exact"}
        if (chip := self.night.worth(self.night.smallest_chip)).denominator == 1:
            steps.setdefault(int(chip), "chip")
        if self.night.unit.digits:
            steps[10**self.night.unit.digits] = "unit"
        amounts = [self.gap, *(row.result for row in self.played)]
        offered = [(step, name) for step, name in steps.items() if step <= max(abs(amounts[0]), 1)]
        return sorted(offered, key=lambda offer: (any(amount % offer[0] for amount in amounts), -offer[0]))

    @property
    def results(self) -> list[tuple[Player, int]]:
        totals = self.roster.add_up((row.seat.player_id, row.result) for row in self.played)
        return sorted(totals.items(), key=lambda item: -item[1])

    @property
    def totals(self) -> list[tuple[Player, int, int]]:
        """Each player, what they bought in for, and their result."""
        bought = self.roster.add_up((row.seat.player_id, row.bought) for row in self.played)
        return [(player, bought[player], result) for player, result in self.results]

    @property
    def due_from_box(self) -> list[tuple[SeatRow, int]]:
        """What those who pay cash are owed at this table. The holder keeps what is left."""
        rounding = self.rounding
        due = [(row, row.table_due + rounding.get(row.seat.player_id, 0)) for row in self.played]
        return [(row, owed) for row, owed in due if owed > 0 and row.seat.pays_cash and row.player != self.box_holder]

    @property
    def box_can_pay(self) -> bool:
        return 0 < sum(owed for _, owed in self.due_from_box) <= self.box


def once_per_sheet(read: Callable[[NightSheet], T]) -> Callable[[NightSheet], T]:
    """Keep the answer with the sheet, which several viewers may share. So it must not depend on who is looking."""

    @wraps(read)
    def read_once(sheet: NightSheet) -> T:
        if read not in sheet.memo:
            sheet.memo[read] = read(sheet)
        return cast(T, sheet.memo[read])

    return read_once
