"""Summarising one night into a `Digest` and its `Result` rows. Only this part of the stats reads stored hands."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from django.db.models import QuerySet

from games import History
from tracker.clubs.writes import digest_of
from tracker.hands.models import Hand
from tracker.hands.records import Record
from tracker.jobs.services import renew_lease_and_run_waiting
from tracker.ledger.models import Account, Entry, Kind, Posting
from tracker.ledger.queries import in_force
from tracker.ledger.timeline import ChipMove, Direction, by_player, chip_moves, seconds_played
from tracker.nights.models import Night, State
from tracker.stats.facts import Facts, hand_facts
from tracker.stats.game_keys import MIXED, TOURNAMENT, game_key
from tracker.stats.highlights import Highlights
from tracker.stats.league import tournament_facts
from tracker.stats.models import Digest, Result
from tracker.tournaments.state import TournamentState

MIN_UNNUMBERED_HANDS = 10  # fewer imported hands count as a log only if their numbers follow one another
_MIN_SECONDS, _MAX_SECONDS = 10 * 60, 24 * 3600  # a shorter or longer sitting was typed in afterwards


def build_digest(night: Night) -> tuple[Digest, list[Result]] | None:
    """The rows are not saved. None if the night does not count: it has never been closed, or is discarded."""
    closings = in_force(Entry.objects.filter(table=night.table_id, kind=Kind.CLOSING))
    closing_ids = list(closings.values_list("pk", flat=True))
    closed = Posting.objects.filter(entry__in=closing_ids, account=Account.RESULT)
    results = dict(closed.order_by("pk").values_list("player", "amount"))
    if night.state == State.DISCARDED or (night.is_open and not results):
        return None
    # A reopened night counts as it was last closed.
    moves = chip_moves(Entry.objects.filter(table=night.table_id), as_of=max(closing_ids) if night.is_open else None)
    hands = _HandTotals(night, moves)
    if night.is_tournament:
        for pk, facts in _league_facts(night).items():
            hands.facts[pk].update(facts)
    own, buy_ins = by_player(moves), defaultdict(list)
    for move in moves:
        if move.direction == Direction.IN and night.buy_ins_known:
            buy_ins[move.player_id].append(move.amount)

    # A ledger has end times only for those who left early, who mostly lost. Their hours alone would skew every rate.
    timed = all(move.at for move in moves)
    rows = [
        Result(
            player_id=pk,
            result=results.get(pk),
            bought=sum(buy_ins[pk]) or None if pk in results else None,
            seconds=_plausible_seconds(own[pk]) if pk in results and timed else None,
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
        game=_night_game(night, hands.games),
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


def digest_at_last_closing(night: Night) -> QuerySet[Digest]:
    """A reopened night's stored digest, if it was made since the last closing. It stands until the next one.

    The book has no record of the date, stakes and hands that the night had then, so `build_digest` cannot restore them.
    """
    closings = in_force(Entry.objects.filter(table=night.table_id, kind=Kind.CLOSING))
    closing = closings.last() if night.is_open else None
    if closing is None:
        return Digest.objects.none()
    return Digest.objects.filter(night=night, source__gte=closing.written_in or 0)


def _league_facts(night: Night) -> dict[int, Facts]:
    state = TournamentState(night.tournament, as_closed=night.is_open)
    return tournament_facts(state) if state.is_over else {}


def _plausible_seconds(moves: Sequence[ChipMove]) -> int | None:
    seconds = seconds_played(moves)
    return seconds if seconds and _MIN_SECONDS <= seconds <= _MAX_SECONDS else None


def _night_game(night: Night, games: set[str]) -> str:
    if night.is_tournament:
        return TOURNAMENT
    return MIXED if len(games) > 1 else next(iter(games), "")


def chip_worth(night: Night, hand: Hand, record: Record) -> Fraction | None:
    """One unit of the record's amounts in the club's minor units, or None if its chips are not money."""
    if record.currency:
        return Fraction(10**night.unit.digits, 10**record.digits)
    return None if hand.origin or night.is_tournament else night.worth(1)


def _is_whole_log(numbers: Sequence[str]) -> bool:
    """Whether a night's imported hands are a log, and not a few that someone picked. `numbers` are their files'."""
    if len(numbers) >= MIN_UNNUMBERED_HANDS:
        return True
    if len(numbers) < 2 or not all(number.isascii() and number.isdigit() for number in numbers):
        return False
    return all(later == earlier + 1 for earlier, later in pairwise(sorted(map(int, numbers))))


class _HandTotals:
    """Reads a night's hands in order, and accumulates each player's facts and the highlights."""

    def __init__(self, night: Night, moves: Sequence[ChipMove]) -> None:
        self.night, self.highlights = night, Highlights()
        self.ids: list[int] = []
        self.games: set[str] = set()
        self.facts: defaultdict[int, Facts] = defaultdict(Facts)
        self.marks: defaultdict[int, Counter[str]] = defaultdict(Counter)

        hands = Hand.objects.filter(night=night, voided_at=None).order_by("played_at", "pk")
        kinds = list(hands.values_list("origin", "in_stretch", "record__unit", "number"))
        imported = [number for origin, _, _, number in kinds if origin]
        self.imports_are_complete = _is_whole_log(imported)
        self.all_logged = bool(kinds) and all(self._complete(origin, stretch) for origin, stretch, *_ in kinds)
        self.in_money = not night.is_tournament and not any(origin and unit == "chips" for origin, _, unit, _ in kinds)
        waiting = [] if imported else list(moves)  # imported hands carry their own stacks
        for hand in hands.only("record", "origin", "in_stretch", "logged_at").iterator(200):
            while waiting and (waiting[0].at or waiting[0].entry.logged_at) <= hand.logged_at:
                self.highlights.add_move(waiting.pop(0))
            self._add(hand)

    def _complete(self, origin: str, in_stretch: bool) -> bool:
        return self.imports_are_complete if origin else in_stretch

    def _add(self, hand: Hand) -> None:
        record = Record.from_json(hand.record)
        worth, ruling = chip_worth(self.night, hand, record), record.judge("en_US")
        complete = isinstance(record.hand, History) and self._complete(hand.origin, hand.in_stretch)
        found, bit = hand_facts(record, ruling, complete, worth), 1 << len(self.ids)
        for pk, facts in zip(record.player_ids, found.seats, strict=True):
            if hand.origin and not self.imports_are_complete:
                facts["picked_imports"] = 1
            self.facts[pk].update(facts)
            marks = self.marks[pk]
            for fact in facts:
                if fact[-1] != "+":
                    marks[fact] |= bit
        shown_as = worth if worth and self.in_money else Fraction(100, 10**record.digits)
        self.highlights.add_hand(hand.pk, record, ruling, found, shown_as)
        self.ids.append(hand.pk)
        self.games.add(game_key(record.hand.game))
        if not len(self.ids) % 500:
            renew_lease_and_run_waiting()
