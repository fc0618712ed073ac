"""Reading an import's files into hands that stay hidden. Each small batch is its own transaction, so no rebuy waits."""

import io
import secrets
from collections.abc import Iterator
from itertools import islice

from django.db import transaction

from games import History
from games.formats import FileError, Found, read_hands
from games.showdown.verdict import chips_moved
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Player
from tracker.clubs.names import MAX_NAME, name_key, tidy_name
from tracker.clubs.roster import Roster
from tracker.clubs.services import MAX_PLAYERS
from tracker.clubs.writes import lock_club
from tracker.hands.models import ON_A_NIGHT, DealtIn, Hand
from tracker.hands.records import Record
from tracker.hands.services.recording import fill_from_record
from tracker.imports.evenings import Evening, join_its_ledger
from tracker.imports.models import HandBatch, HandFile, Money
from tracker.jobs.services import renew_lease_and_run_waiting
from tracker.nights.models import Night
from tracker.nights.services.seating import MAX_SEATS

MAX_HANDS = 200_000
MAX_NIGHTS = 1000
MAX_IMPORTED_PLAYERS = MAX_PLAYERS - 1000  # even a failed import leaves its players, so keep room for guests
_BATCH = 250
_PROBLEMS_KEPT = 30


class People:
    """A name in a file is whoever it was last taken to be, or else a new player, archived until the import ends."""

    def __init__(self, club: Club) -> None:
        self.club, self.by_name = club, dict[str, int]()
        self.by_key = {player.key: player.pk for player in Roster(club).everyone.values()}
        self.players = len(self.by_key)
        self.by_key |= dict(club.aliases.values_list("key", "player"))

    def called(self, name: str) -> int:
        if name not in self.by_name:
            tidy = tidy_name(name)[:MAX_NAME].strip() or "Unnamed"
            if (key := name_key(tidy)) not in self.by_key:
                if self.players >= MAX_IMPORTED_PLAYERS:
                    raise RefusedError(f"Hand histories can bring a club to at most {MAX_IMPORTED_PLAYERS:,} players.")
                self.players += 1
                with transaction.atomic():
                    lock_club(self.club)
                    player, _ = Player.objects.get_or_create(
                        club=self.club, key=key, defaults={"name": tidy, "archived": True}
                    )
                self.by_key[key] = player.pk
            self.by_name[name] = self.by_key[key]
        return self.by_name[name]

    def of(self, history: History, evening: Evening) -> list[int]:
        if not history.ids:
            return list(map(self.called, history.names))
        known = evening.by_site_id
        pairs = zip(history.names, history.ids, strict=False)
        return [known.get(site_id) or known.setdefault(site_id, self.called(name)) for name, site_id in pairs]


class Reading:
    def __init__(self, batch: HandBatch) -> None:
        self.batch, self.club, self.people = batch, batch.club, People(batch.club)
        self.run = secrets.token_hex(4)  # so that the hands of a run that was killed are never taken for this one's
        self.evenings: list[Evening] = []
        self.seen: dict[str, Evening] = {}  # by fingerprint
        self.waiting: list[tuple[Evening, Hand, list[int]]] = []
        self.count = batch.repeats = batch.unread = 0
        batch.problems = []

    def read_all(self) -> list[Evening]:
        files = list(self.batch.files.defer("content").values_list("pk", flat=True))
        for place, pk in enumerate(files):
            file = HandFile.objects.get(pk=pk)
            data = io.BytesIO(file.content)
            size = len(file.content) or 1
            try:
                for _ in self._read(file.name, read_hands(data)):
                    self.batch.percent = int(95 * (place + min(data.tell() / size, 1)) / len(files))
                    self._store()
            except FileError as error:
                raise RefusedError(f"{file.name}: {error}") from None
        return self.evenings

    def _read(self, name: str, hands: Iterator[Found]) -> Iterator[None]:
        """Yields whenever there is a batch to store."""
        evening, member = None, None
        while chunk := list(islice(hands, _BATCH)):
            if (count := self.count + len(chunk)) > MAX_HANDS:
                raise FileError(f"One import takes at most {MAX_HANDS:,} hands.")
            self.count = count
            for place, found in enumerate(chunk):
                history = found.history
                if history is None or len(history.ids) not in (0, len(history.names)):
                    self._unread(name, found)
                    continue
                if evening is None or found.member != member:
                    evening, member = self._carried_on_by(history), found.member
                if evening is None or evening.is_over_by(history.played_at):
                    ahead = [each.history for each in chunk[place:] if each.history and each.member == found.member]
                    evening = self._begin(found.member or name, ahead)
                self._take(evening, found, history)
            yield

    def _carried_on_by(self, history: History) -> Evening | None:
        """A night can come as many files, even one to a hand. A PokerNow log, which has ids, is always a whole game."""
        last = self.evenings[-1] if self.evenings else None
        if last is None or history.ids or last.by_site_id or not (history.played_at and last.ended):
            return None
        known = sum(self.people.called(storable(name)) in last.runs for name in history.names)
        return last if 2 * known > len(history.names) and history.tournament == last.tournament else None

    def _unread(self, name: str, found: Found) -> None:
        self.batch.unread += 1
        if len(self.batch.problems) < _PROBLEMS_KEPT:
            self.batch.problems.append(storable(f"{found.member or name}, hand {found.number}: {found.judge().reason}"))

    def _begin(self, name: str, first_hands: list[History]) -> Evening:
        if len(self.evenings) >= MAX_NIGHTS:
            raise FileError(f"One import makes at most {MAX_NIGHTS:,} nights.")
        money = self.batch.money != Money.NONE and not first_hands[0].tournament
        origin = f"{self.batch.tag}{self.run}/{len(self.evenings)}"
        evening = Evening(tidy_name(name), origin, self.club.currency if money else None, self.batch.cents)
        evening.tournament = first_hands[0].tournament
        if not evening.tournament:
            join_its_ledger(evening, self.club, first_hands)
        self.evenings.append(evening)
        return evening

    def _take(self, evening: Evening, found: Found, history: History) -> None:
        currency = None if history.tournament else evening.currency
        digits = 2 if currency and evening.cents and not history.digits else history.digits
        history = history._replace(
            digits=digits, names=tuple(map(storable, history.names)), ids=tuple(map(storable, history.ids))
        )
        player_ids, ruling = self.people.of(history, evening), found.judge()
        record = Record(history, player_ids, currency, digits)
        hand = Hand(
            club=self.club,
            origin=evening.origin,
            number=tidy_name(found.number or "")[:60],
            logged_by_id=self.batch.made_by_id,
        )
        hand.played_at = history.played_at or self.batch.made_at
        if (
            fill_from_record(hand, record, ruling).fingerprint not in evening.fingerprints
        ):  # or its money would count twice
            evening.fingerprints.add(hand.fingerprint)
            counts = not evening.currency or currency  # a tournament among cash hands moves no money
            evening.add(history, player_ids, chips_moved(history, ruling) if counts else [0] * len(player_ids))
        if len(evening.runs) > MAX_SEATS:
            raise FileError(f"It has more than {MAX_SEATS} players in one night.")
        self.waiting.append((evening, hand, player_ids))

    def _store(self) -> None:
        prints = [hand.fingerprint for _, hand, _ in self.waiting]
        kept = dict(
            self.club.hands.filter(ON_A_NIGHT, fingerprint__in=prints).order_by().values_list("fingerprint", "night")
        )
        new = []
        for evening, hand, player_ids in self.waiting:
            if hand.fingerprint in kept:
                evening.night = evening.night or Night.objects.get(pk=kept[hand.fingerprint])
            elif first := self.seen.get(hand.fingerprint):
                evening.continues = evening.continues or (first if first is not evening else None)
            else:
                self.seen[hand.fingerprint] = evening
                new.append((hand, player_ids))
        self.batch.repeats += len(self.waiting) - len(new)
        self.waiting = []
        with transaction.atomic():
            Hand.objects.bulk_create(hand for hand, _ in new)
            DealtIn.objects.bulk_create(DealtIn(hand_id=hand.pk, player_id=pk) for hand, ids in new for pk in set(ids))
            self.batch.save(update_fields=["percent", "repeats", "unread", "problems"])
        renew_lease_and_run_waiting()


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and no half of a surrogate pair."""
    return text if text.isascii() and "\0" not in text else text.replace("\0", "").encode(errors="replace").decode()
