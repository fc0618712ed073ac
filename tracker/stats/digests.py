"""Summarising one night into a `Digest` and its `Result` rows. Only this part of the stats reads stored hands."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction

from games import History
from tracker.clubs.writes import digest_of
from tracker.hands.models import Hand
from tracker.hands.records import Record
from tracker.jobs.services import renew_lease_and_run_waiting
from tracker.ledger.models import Account, Entry, Kind, Posting
from tracker.ledger.queries import in_force
from tracker.nights.models import Night, State
from tracker.stats.facts import Facts, hand_facts
from tracker.stats.highlights import Highlights
from tracker.stats.league import tournament_facts
from tracker.stats.models import Digest, Result
from tracker.tournaments.state import TournamentState

MIN_IMPORTED_HANDS = 10  # a night with fewer imported hands is taken to be a selection, not a full log
_MIN_SESSION, _MAX_SESSION = timedelta(minutes=10), timedelta(hours=24)  # other spans were typed in afterwards


def build_digest(night: Night) -> tuple[Digest, list[Result]] | None:
    """The rows are not saved. None if the night does not count: it has never been closed, or is discarded."""
    entries = in_force(Entry.objects.filter(table=night.table_id))
    closed = Posting.objects.filter(entry__in=entries.filter(kind=Kind.CLOSING), account=Account.RESULT)
    results = dict(closed.order_by("pk").values_list("player", "amount"))
    if night.state == State.DISCARDED or (night.is_open and not results):
        return None
    moves = list(entries.filter(kind__in=[Kind.BUY_IN, Kind.CASH_OUT, Kind.PRIZE]))
    hands = _HandTotals(night, moves)
    if night.is_tournament:
        for pk, facts in _league_facts(night).items():
            hands.facts[pk].update(facts)
    own, buy_ins = defaultdict(list), defaultdict(list)
    for entry in moves:
        own[entry.player_id].append(entry)
        if entry.kind == Kind.BUY_IN and entry.player_id and night.buy_ins_known:
            buy_ins[entry.player_id].append(entry.amount)

    # A ledger has end times only for those who left early, who mostly lost. Their hours alone would skew every rate.
    timed = all(entry.at for entry in moves)
    rows = [
        Result(
            player_id=pk,
            result=results.get(pk),
            bought=sum(buy_ins[pk]) or None if pk in results else None,
            seconds=_seconds_played(own[pk]) if pk in results and timed else None,
            facts={fact: n for fact, n in hands.facts[pk].items() if n},
            marks={fact: f"{bits:x}" for fact, bits in hands.marks[pk].items()},
        )
        for pk in dict.fromkeys([*results, *hands.facts])
    ]
    pot = hands.highlights.pot if hands.in_money else None
    digest_row = Digest(
        club_id=night.club_id,
        night=night,
        date=night.date,
        game="tournament" if night.is_tournament else "mixed" if len(hands.games) > 1 else "".join(hands.games),
        stakes=night.buy_in if results and night.buy_ins_known else 0,
        pot=pot and [pot["amount"], pot["hand"]],
        count=len(hands.ids),
        hands=hands.ids,
        recap=hands.highlights.recap(results, buy_ins, hands.all_logged) | {"in_money": hands.in_money},
    )
    summed = [(row.player_id, row.result, row.bought, row.seconds, row.facts) for row in rows]
    digest_row.mark = digest_of(
        digest_row.date, digest_row.game, digest_row.stakes, digest_row.pot, digest_row.count, summed
    )
    return digest_row, rows


def _league_facts(night: Night) -> dict[int, Facts]:
    """League facts by player. A reopened tournament has none until it is over again."""
    field = TournamentState(night.tournament)
    return tournament_facts(field) if field.is_over else {}


def _seconds_played(entries: Sequence[Entry]) -> int | None:
    """From each buy-in to its cash-out, with any overlap counted once."""
    spans: list[tuple[datetime, datetime]] = []
    began = None
    for entry in entries:
        if entry.kind == Kind.BUY_IN:
            began = began or entry.at
        elif began and entry.at:
            spans.append((began, entry.at))
            began = None
    total, reached = timedelta(), None
    for start, end in sorted(spans):
        total += max(end - max(start, reached or start), timedelta())
        reached = max(end, reached or end)
    return int(total.total_seconds()) if not began and _MIN_SESSION <= total <= _MAX_SESSION else None


class _HandTotals:
    """Reads a night's hands in order, and accumulates each player's facts and the highlights."""

    def __init__(self, night: Night, moves: Sequence[Entry]) -> None:
        self.night, self.highlights = night, Highlights()
        self.ids: list[int] = []
        self.games: set[str] = set()
        self.facts: defaultdict[int, Facts] = defaultdict(Facts)
        self.marks: defaultdict[int, Counter[str]] = defaultdict(Counter)

        hands = Hand.objects.filter(night=night, voided_at=None).order_by("played_at", "pk")
        kinds = list(hands.values_list("origin", "in_stretch", "record__unit"))
        imported = sum(bool(origin) for origin, _, _ in kinds)
        self.imports_are_complete = imported >= MIN_IMPORTED_HANDS
        self.all_logged = bool(kinds) and all(self._complete(origin, stretch) for origin, stretch, _ in kinds)
        self.in_money = not night.is_tournament and not any(origin and unit == "chips" for origin, _, unit in kinds)
        waiting = [] if imported else list(moves)  # imported hands carry their own stacks
        for hand in hands.only("record", "origin", "in_stretch", "logged_at", "game").iterator(200):
            while waiting and waiting[0].logged_at <= hand.logged_at:
                self.highlights.add_entry(waiting.pop(0))
            self._add(hand)

    def _complete(self, origin: str, in_stretch: bool) -> bool:
        return self.imports_are_complete if origin else in_stretch

    def _add(self, hand: Hand) -> None:
        record, night = Record.from_json(hand.record), self.night
        worth: Fraction | None = Fraction(10**night.unit.digits, 10**record.digits)
        if not record.currency:
            worth = None if hand.origin or night.is_tournament else night.worth(1)
        ruling = record.judge("en_US")
        complete = isinstance(record.hand, History) and self._complete(hand.origin, hand.in_stretch)
        found, bit = hand_facts(record, ruling, complete, worth), 1 << len(self.ids)
        for pk, facts in zip(record.player_ids, found.seats, strict=True):
            self.facts[pk].update(facts)
            marks = self.marks[pk]
            for fact in facts:
                if fact[-1] != "+":
                    marks[fact] |= bit
        shown_as = worth if worth and self.in_money else Fraction(100, 10**record.digits)
        self.highlights.add_hand(hand.pk, record, ruling, found, shown_as)
        self.ids.append(hand.pk)
        self.games.add(hand.game)
        if not len(self.ids) % 500:
            renew_lease_and_run_waiting()
