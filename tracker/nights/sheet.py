"""A night as the notepad would show it, worked out from the book."""

from dataclasses import dataclass, field
from fractions import Fraction

from games import Card, parse_cards
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.ledger.models import Account, Entry, Kind
from tracker.ledger.queries import positions
from tracker.money.sharing import share
from tracker.nights.models import Night, Seat


@dataclass
class SeatRow:
    seat: Seat
    player: Player  # after any merge
    sponsor: Player | None
    result: int
    cash: int  # put into the box, less taken from it
    entries: list[Entry] = field(default_factory=list)  # buy-ins, and cash-outs or prizes, in force
    settled_up: bool = False  # money has changed hands for them since they last bought in

    def _of(self, kind: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    @property
    def buy_ins(self) -> int:
        return len(self._of(Kind.BUY_IN))

    @property
    def cash_outs(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind != Kind.BUY_IN]

    @property
    def bought(self) -> int:
        return sum(entry.amount for entry in self._of(Kind.BUY_IN))

    @property
    def cashed(self) -> int:
        return sum(entry.amount for entry in self.cash_outs)

    @property
    def cashed_earlier(self) -> int:
        return self.cashed - (self.last_count.amount if self.last_count else 0)

    @property
    def state(self) -> str:
        if not self.entries:
            return "waiting"
        return "playing" if self.entries[-1].kind == Kind.BUY_IN else "out"

    @property
    def last_count(self) -> Entry | None:
        return self.entries[-1] if self.state == "out" else None

    @property
    def due(self) -> int:
        """What this table owes them, or below zero what they owe it."""
        return self.result + self.cash

    @property
    def owes(self) -> int:
        return -self.due

    @property
    def settled(self) -> bool:
        return self.state == "out" and self.settled_up and not self.due


class NightSheet:
    def __init__(self, night: Night) -> None:
        self.night = night
        self.entries = list(night.table.entries.select_related("logged_by", "voided_by", "voids", "remark"))
        held = positions(night.table)
        seats = list(night.seats.all())
        self.roster = Roster(night.club)
        self.on_table = held[Account.CHIPS, None]
        self.box = -held[Account.BOX, None]
        self.rows = [
            SeatRow(
                seat,
                self.roster[seat.player_id],
                self.roster[seat.sponsor_id] if seat.sponsor_id else None,
                held[Account.PLAY, seat.player_id],
                held[Account.CASH, seat.player_id],
            )
            for seat in seats
        ]
        rows = {row.seat.player_id: row for row in self.rows}
        for entry in self.entries:
            if entry.voided or entry.player_id not in rows:
                continue
            row = rows[entry.player_id]
            if entry.kind in (Kind.BUY_IN, Kind.CASH_OUT, Kind.PRIZE):
                row.entries.append(entry)
                row.settled_up = entry.kind == Kind.CASH_OUT and entry.cash > 0
            elif entry.kind in (Kind.BOX_PAYOUT, Kind.BOX_PAY_IN, Kind.HANDED_OVER):
                for player_id in rows.keys() & {entry.player_id, entry.payee_id}:
                    rows[player_id].settled_up = True

    def row(self, seat: Seat) -> SeatRow:
        return next(row for row in self.rows if row.seat == seat)

    @property
    def played(self) -> list[SeatRow]:
        return [row for row in self.rows if row.entries]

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
        due = [(row, row.due + rounding.get(row.seat.player_id, 0)) for row in self.played]
        return [(row, owed) for row, owed in due if owed > 0 and row.seat.pays_cash and row.player != self.box_holder]

    @property
    def box_can_pay(self) -> bool:
        return 0 < sum(owed for _, owed in self.due_from_box) <= self.box
