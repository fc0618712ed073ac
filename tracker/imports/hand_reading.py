"""Reads an import's files and stores their hands with no night, which hides them until they are published.

Each small batch is its own transaction, so that other writes do not wait.
"""

import io
import secrets
from collections.abc import Iterator
from functools import partial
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
from tracker.hands.fingerprints import former_fingerprints
from tracker.hands.models import ON_A_NIGHT, DealtIn, Hand
from tracker.hands.records import Record
from tracker.hands.services.recording import fill_from_record
from tracker.imports.evenings import Evening, attach_to_ledger
from tracker.imports.models import HandBatch, HandFile, Money
from tracker.jobs.services import renew_lease_and_run_waiting
from tracker.nights.models import Night
from tracker.nights.services.seating import MAX_SEATS

MAX_HANDS = 200_000
MAX_NIGHTS = 1000
MAX_IMPORTED_PLAYERS = MAX_PLAYERS - 1000  # even a failed import leaves its players, so keep room for guests
_BATCH = 100
_PROBLEMS_KEPT = 30


class PlayerLookup:
    """Maps names in files to players, by alias or name. An unknown name becomes a player, hidden until published."""

    def __init__(self, club: Club) -> None:
        self.club, self.by_name = club, dict[str, int]()
        everyone = Roster(club).everyone.values()
        self.by_key = {player.key: player.pk for player in everyone if not player.hidden}
        self.players = len(self.by_key)
        self.by_key |= dict(club.aliases.values_list("key", "player"))

    def id_for_name(self, name: str) -> int:
        if name not in self.by_name:
            tidy = tidy_name(name)[:MAX_NAME].strip() or "Unnamed"
            if (key := name_key(tidy)) not in self.by_key:
                if self.players >= MAX_IMPORTED_PLAYERS:
                    raise RefusedError(f"Hand histories can bring a club to at most {MAX_IMPORTED_PLAYERS:,} players.")
                self.players += 1
                with transaction.atomic():
                    lock_club(self.club)
                    player, _ = Player.objects.get_or_create(
                        club=self.club, key=key, defaults={"name": tidy, "archived": True, "hidden": True}
                    )
                    Player.objects.filter(pk=player.pk, hidden=True).update(name=tidy)
                self.by_key[key] = player.pk
            self.by_name[name] = self.by_key[key]
        return self.by_name[name]

    def ids_for_hand(self, history: History, evening: Evening) -> list[int]:
        if not history.ids:
            return list(map(self.id_for_name, history.names))
        known = evening.by_site_id
        pairs = zip(history.names, history.ids, strict=False)
        return [known.get(site_id) or known.setdefault(site_id, self.id_for_name(name)) for name, site_id in pairs]


class HandFileReader:
    def __init__(self, batch: HandBatch) -> None:
        self.batch, self.club, self.player_lookup = batch, batch.club, PlayerLookup(batch.club)
        self.run = secrets.token_hex(4)  # tells this run's hands from those that a killed run left
        self.evenings: list[Evening] = []
        self.seen: dict[str, Evening] = {}  # by fingerprint
        self.unsaved: list[tuple[Evening, Hand, list[int]]] = []
        self.formerly: dict[str, str] = {}  # an unsaved hand's fingerprint in an earlier release -> today's
        self.count = batch.repeats = batch.unread = 0
        batch.problems = []

    def read_all(self) -> list[Evening]:
        files = list(self.batch.files.defer("content").values_list("pk", flat=True))
        for place, pk in enumerate(files):
            file = HandFile.objects.get(pk=pk)
            data = io.BytesIO(file.content)
            size = len(file.content) or 1
            try:
                for _ in self._read(
                    file.name,
                    read_hands(data, partial(self._note_passed_over, file.name), encoding=self.batch.encoding or None),
                ):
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
                    self._note_unreadable(name, found)
                    continue
                if evening is None or found.member != member:
                    evening, member = self._evening_continued_by(history), found.member
                if evening is None or evening.is_over_by(history.played_at):
                    ahead = [each.history for each in chunk[place:] if each.history and each.member == found.member]
                    evening = self._start_evening(found.member or name, ahead)
                self._add_hand(evening, found, history)
            yield

    def _evening_continued_by(self, history: History) -> Evening | None:
        """Return the last evening if this file's first hand continues it. A PokerNow log (with ids) never does."""
        last = self.evenings[-1] if self.evenings else None
        if last is None or history.ids or last.by_site_id or not (history.played_at and last.ended):
            return None
        known = sum(self.player_lookup.id_for_name(storable(name)) in last.player_totals for name in history.names)
        return last if 2 * known > len(history.names) and history.tournament == last.tournament else None

    def _note_unreadable(self, name: str, found: Found) -> None:
        self.batch.unread += 1
        if len(self.batch.problems) < _PROBLEMS_KEPT:
            self.batch.problems.append(storable(f"{found.member or name}, hand {found.number}: {found.judge().reason}"))

    def _note_passed_over(self, archive: str, reason: str) -> None:
        if len(self.batch.problems) < _PROBLEMS_KEPT:
            self.batch.problems.append(storable(f"{archive}, {reason}"))

    def _start_evening(self, name: str, first_hands: list[History]) -> Evening:
        if len(self.evenings) >= MAX_NIGHTS:
            raise FileError(f"One import makes at most {MAX_NIGHTS:,} nights.")
        money = self.batch.money != Money.NONE and not first_hands[0].tournament
        origin = f"{self.batch.tag}{self.run}/{len(self.evenings)}"
        evening = Evening(tidy_name(name), origin, self.club.currency if money else None, self.batch.cents)
        evening.tournament = first_hands[0].tournament
        if not evening.tournament:
            attach_to_ledger(evening, self.club, first_hands)
        self.evenings.append(evening)
        return evening

    def _add_hand(self, evening: Evening, found: Found, history: History) -> None:
        currency = None if history.tournament else evening.currency
        digits = 2 if currency and evening.cents and not history.digits else history.digits
        history = history._replace(
            digits=digits, names=tuple(map(storable, history.names)), ids=tuple(map(storable, history.ids))
        )
        player_ids, ruling = self.player_lookup.ids_for_hand(history, evening), found.judge()
        record = Record(history, player_ids, currency, digits)
        hand = Hand(
            club=self.club,
            origin=evening.origin,
            number=tidy_name(found.number or "")[:60],
            logged_by_id=self.batch.made_by_id,
        )
        hand.played_at = history.played_at or self.batch.made_at
        fill_from_record(hand, record, ruling)
        self.formerly |= dict.fromkeys(former_fingerprints(found, history, hand.number), hand.fingerprint)
        if hand.fingerprint not in evening.fingerprints:  # a repeated hand's money must not count twice
            evening.fingerprints.add(hand.fingerprint)
            counts = not evening.currency or currency  # a tournament among cash hands moves no money
            evening.add(history, player_ids, chips_moved(history, ruling) if counts else [0] * len(player_ids))
        if len(evening.player_totals) > MAX_SEATS:
            raise FileError(f"It has more than {MAX_SEATS} players in one night.")
        self.unsaved.append((evening, hand, player_ids))

    def _use_stored_former_fingerprints(self) -> None:
        stored = self.club.hands.filter(ON_A_NIGHT, fingerprint__in=list(self.formerly))
        former = {self.formerly[each]: each for each in stored.values_list("fingerprint", flat=True)}
        for evening, hand, _ in self.unsaved:
            hand.fingerprint = former.get(hand.fingerprint, hand.fingerprint)
            evening.fingerprints.add(hand.fingerprint)
        self.formerly = {}

    def _store(self) -> None:
        self._use_stored_former_fingerprints()
        fingerprints = [hand.fingerprint for _, hand, _ in self.unsaved]
        nights_by_fingerprint = dict(
            self.club.hands.filter(ON_A_NIGHT, fingerprint__in=fingerprints)
            .order_by()
            .values_list("fingerprint", "night")
        )
        new = []
        for evening, hand, player_ids in self.unsaved:
            if hand.fingerprint in nights_by_fingerprint:
                evening.night = evening.night or Night.objects.get(pk=nights_by_fingerprint[hand.fingerprint])
            elif first := self.seen.get(hand.fingerprint):
                evening.continues = evening.continues or (first if first is not evening else None)
            else:
                self.seen[hand.fingerprint] = evening
                new.append((hand, player_ids))
        self.batch.repeats += len(self.unsaved) - len(new)
        self.unsaved = []
        with transaction.atomic():
            Hand.objects.bulk_create(hand for hand, _ in new)
            DealtIn.objects.bulk_create(DealtIn(hand_id=hand.pk, player_id=pk) for hand, ids in new for pk in set(ids))
            self.batch.save(update_fields=["percent", "repeats", "unread", "problems"])
        renew_lease_and_run_waiting()


def storable(text: str) -> str:
    """Remove NUL characters and replace lone surrogates, which PostgreSQL refuses."""
    return text if text.isascii() and "\0" not in text else text.replace("\0", "").encode(errors="replace").decode()
