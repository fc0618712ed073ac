"""The job that books a preview."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import connection, transaction
from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Alias, Club, Player, Role
from tracker.clubs.names import name_key
from tracker.clubs.password_resets import with_passwords
from tracker.clubs.roster import Roster
from tracker.clubs.services import MAX_PLAYERS, add_member
from tracker.clubs.validation import MAX_NOTE, checked_name
from tracker.clubs.writes import Actor, lock_club, writes
from tracker.imports import background, hand_nights, hand_services, night_rows
from tracker.imports.models import Answer, Booking, Stage, Task
from tracker.imports.night_rows import ResultRow
from tracker.imports.players import put_on_lists
from tracker.imports.preview import Preview, PreviewItem
from tracker.imports.readers.choices import KINDS, Kind
from tracker.imports.readers.parts import Item
from tracker.imports.tournament_rows import TournamentRows
from tracker.ledger import balances, drafts
from tracker.ledger.drafts import Draft, PlainDraft
from tracker.ledger.inserting import insert, insert_values
from tracker.ledger.models import Table
from tracker.ledger.staging import StagedEntries
from tracker.money.amounts import AmountError
from tracker.nights.models import NOT_DISCARDED, Night, Seat, State
from tracker.nights.services.seating import MAX_SEATS
from tracker.tournaments.models import Step, Tournament

_ROWS_A_BATCH = 450


def confirm(task: Task) -> None:
    staged = StagedImport(task)
    staged.write()
    with transaction.atomic():
        staged.move_rows()
        _publish(Actor(staged.club, task.user), staged)


@writes(Role.SCORER)
def _publish(by: Actor, staged: "StagedImport") -> None:
    staged.publish(by)


def _show_new_club(club: Club) -> None:
    """The command line made this club. The site's first account owns it, and may be one of its players."""
    club.hidden = False
    club.save(update_fields=["hidden"])
    if owner := with_passwords().order_by("pk").first():
        add_member(club, owner, Role.OWNER, Roster(club).named(owner.name))


def check_answers(preview: Preview, cents: bool | None, paid: bool | None) -> None:
    if preview.problems:
        raise RefusedError("\n".join(f"{part.name}: {part.problem}" for part in preview.problems))
    if not preview.new:
        if preview.found:
            raise ConflictError("Everything in these files is already in the book, so nothing was changed.")
        raise ConflictError("Every sheet is left out, so nothing was changed.")
    if preview.has_ledgers and cents is None:
        raise RefusedError("Say whether the ledgers are in cents.", "cents")
    if cents and not any(part.is_ledger for part in preview.parts):
        raise RefusedError("This is for PokerNow ledgers. If a sheet is in cents, correct that sheet.", "cents")
    if preview.asks_if_paid and paid is None:
        raise RefusedError("Say whether these nights were already paid.", "paid")


class StagedImport:
    """One attempt at booking a preview: `write`, and then `move_rows` and `publish` in one transaction."""

    def __init__(self, task: Task) -> None:
        assert task.batch
        self.task, self.batch = task, task.batch
        self.club = Club.with_hidden.get(pk=self.batch.club_id)
        self.cents, self.paid = task.answers["cents"], task.answers["paid"]
        self.last_night_id = self.club.nights.order_by("pk").values_list("pk", flat=True).last() or 0
        self.assumed = self._assumptions()
        self.batch.club = self.club
        self.preview = Preview.of(self.batch)
        if self.preview.new or self.preview.problems or not self.batch.waiting_hands:
            check_answers(self.preview, self.cents, self.paid)
        self.hidden_club = background.new_hidden_club(task)
        self.entries = StagedEntries(self.hidden_club, task.user)
        self.source_ids = list(self.batch.sources.values_list("pk", flat=True))
        self.players: dict[str, Player] = {}  # by a nickname's key

    def _assumptions(self) -> tuple[object, ...]:
        """What the rows depend on, apart from the club's nights and players."""
        club = self.club
        done = list(club.batches.filter(stage=Stage.DONE).values_list("pk", flat=True))
        return club.digits, club.settles_nightly, done

    # Writing the hidden rows

    def write(self) -> None:
        self._choose_players()
        with transaction.atomic():  # a club's first stored balances are summed from its book: do that while it is small
            lock_club(self.club)
            balances.add_amounts(self.club, {})
        now, new = timezone.now(), self.preview.new
        # Payments that were not made for any one night mean that the nights cannot be settled each on its own.
        has_payments = not self.paid and any(each.item.kind in (Kind.PAYMENT, Kind.EXPENSE) for each in new)
        self.apart = self.club.settles_nightly and not has_payments
        waiting: list[PreviewItem] = []
        for count, found in enumerate(
            sorted(new, key=lambda each: (each.date or now.date(), each.item.began or now)), 1
        ):
            waiting.append(found)
            if count == len(new) or sum(len(each.item.sittings) for each in waiting) >= _ROWS_A_BATCH:
                self._write_items(waiting)
                waiting = []
                background.report_progress(self.task, count, len(new))

    def _choose_players(self) -> None:
        given = self.task.answers["names"]
        answers = {name_key(nickname): checked_name(name, "names") for nickname, name in given.items()}
        by_key = {player.key: player for player in self.club.players.all()}
        spelt = set()
        for each in self.preview.nicknames:
            nickname_key = name_key(each.nickname)
            name = checked_name(answers.get(nickname_key, answers.get(name_key(each.follows or ""), each.name)))
            key = name_key(name)
            player = by_key.setdefault(key, Player(club=self.hidden_club, key=key, archived=True, hidden=True))
            if player.hidden and key not in spelt:
                player.name = name
                spelt.add(key)
            self.players[nickname_key] = player
        if len(by_key) > MAX_PLAYERS:
            raise RefusedError(f"A club can have {MAX_PLAYERS:,} players, archived ones included.", "name")
        insert([player for player in by_key.values() if not player.pk])

    def _write_items(self, items: Sequence[PreviewItem]) -> None:
        nicknames = {row.nickname for each in items for row in each.item.sittings}
        player_ids = {nickname: self.players[name_key(nickname)].pk for nickname in nicknames}
        tables = [
            Table(club=self.hidden_club, prepaid=bool(self.paid), apart=self.apart)
            for each in items
            if each.item.kind == Kind.NIGHT
        ]
        insert(tables)
        entries: list[Draft | PlainDraft] = []
        nights: dict[int, tuple[Night, list[int]]] = {}  # by position in `items`, with the ids of who sat there
        others: dict[int, Draft] = {}
        tournaments: list[tuple[TournamentRows, Night]] = []
        for position, found in enumerate(items):
            item = found.item
            rows = night_rows.result_rows(item, player_ids, self.club, bool(self.cents) and item.part.is_ledger)
            if item.kind == Kind.NIGHT:
                table, seated = tables[len(nights)], list(dict.fromkeys(row.player_id for row in rows))
                tournament = self._tournament(item, table, player_ids)
                played = tournament.drafts if tournament else night_rows.cash_game_drafts(table, rows)
                closing = night_rows.closing_of(table, played)
                entries += [*played, closing] if closing else played
                night = self._night(found, table, rows, seated, is_closed=bool(closing))
                nights[position] = night, seated
                if tournament:
                    night.is_tournament, night.buy_in = True, tournament.buy_in or self.club.buy_in
                    night.rate_chips, night.rate_money = tournament.stack, night.buy_in
                    tournaments.append((tournament, night))
            elif item.kind == Kind.OPENING or not self.paid:
                others[position] = self._balances_draft(found, rows)
                entries.append(others[position])
        insert([night for night, _ in nights.values()])
        seats = [
            {"club_id": self.hidden_club.pk, "night_id": night.pk, "player_id": player_id, "position": position}
            for night, seated in nights.values()
            for position, player_id in enumerate(seated)
        ]
        insert_values(Seat, seats)
        self.entries.add(entries)
        for tournament, night in tournaments:
            tournament.save(night, is_closed=not night.is_open)
        bookings = [self._booking(found) for found in items]
        for position, (night, _) in nights.items():
            bookings[position].night_id = night.pk
        for position, draft in others.items():
            bookings[position].entry_id = draft.entry.pk
        insert(bookings)

    def _tournament(self, item: Item, table: Table, player_ids: dict[str, int]) -> TournamentRows | None:
        if item.tournament is None:
            return None
        entrants = item.tournament.entrants
        if len({player_ids[each.name] for each in entrants}) < max(2, len(entrants)):
            raise RefusedError(f"{item.name}: A tournament needs two players or more, each under a name of their own.")
        try:
            return TournamentRows(item.tournament, table, player_ids, self.club)
        except AmountError as error:
            raise RefusedError(f"{item.name}: {error}") from None

    def _night(
        self, found: PreviewItem, table: Table, rows: Sequence[ResultRow], seated: Sequence[int], is_closed: bool
    ) -> Night:
        item = found.item
        assert found.date  # a night with none is a question in the preview
        if not 1 <= len(seated) <= MAX_SEATS:
            raise RefusedError(f"{item.name}: A night needs 1 to {MAX_SEATS} players.")
        return Night(
            club=self.hidden_club,
            table=table,
            date=found.date,
            state=State.CLOSED if is_closed else State.OPEN,
            note=f"Imported from {item.name}"[:MAX_NOTE],
            buy_in=(None if item.nets_only else night_rows.usual_buy_in(rows)) or self.club.buy_in,
            buy_ins_known=not item.nets_only,
            house_rules=self.club.house_rules,
            box_holder_id=seated[0],
        )

    def _balances_draft(self, found: PreviewItem, rows: Sequence[ResultRow]) -> Draft:
        """Opening balances, a payment or an expense. All three become opening entries, as they predate the book."""
        item, owed = found.item, dict[int, int]()
        for row in rows:
            owed[row.player_id] = owed.get(row.player_id, 0) + row.cash_out - row.buy_in
        at = datetime.combine(found.date, time(12), ZoneInfo(self.club.time_zone)) if found.date else timezone.now()
        title = f"{KINDS[item.kind]} “{item.label}”" if item.label else KINDS[item.kind]
        return drafts.opening(owed).dated(at, f"{title}, imported from {item.name}"[:MAX_NOTE])

    def _booking(self, found: PreviewItem) -> Booking:
        item, part = found.item, found.item.part
        return Booking(
            source_id=self.source_ids[part.file],
            sheet=part.sheet,
            sheet_name=part.name,
            place=item.place,
            kind=item.kind,
            date=found.date,
            fingerprint=item.fingerprint,
            from_ledger=part.is_ledger,
            game_id=item.game_id[:64],
        )

    # Publishing them

    def move_rows(self) -> None:
        """The slow updates come before the club is locked, so that on PostgreSQL its tables play on meanwhile."""
        self.entries.move_to(self.club)
        for model in (Seat, Tournament, Step):
            model.objects.filter(club=self.hidden_club).update(club=self.club)
        if connection.vendor == "postgresql":
            connection.check_constraints()  # which would otherwise be done at the commit, under the lock

    def publish(self, by: Actor) -> None:
        if self._is_stale():
            raise background.ClubChangedError
        background.mark_done(self.task)
        Night.objects.filter(club=self.hidden_club).update(club=self.club)
        self.entries.update_balances(self.club)
        self._publish_players()
        if self.club.hidden:
            _show_new_club(self.club)
        batch = self.batch
        hand_nights.join_logs_to_ledgers(by, batch)
        batch.sources.filter(bookings=None).only("pk").delete()
        batch.stage, batch.cents, batch.paid = Stage.DONE, self.cents if self.preview.has_ledgers else None, self.paid
        batch.save()
        if hands := batch.waiting_hands:
            hand_services.start(hands, self.task.answers["money"], self.task.answers["hands_in_cents"])

    def _is_stale(self) -> bool:
        days: list[date] = [each.date for each in self.preview.new if each.date]
        added_nights = self.club.nights.filter(NOT_DISCARDED, pk__gt=self.last_night_id)
        if days and added_nights.filter(date__range=(min(days) - timedelta(1), max(days) + timedelta(1))).exists():
            return True  # one of them may be a night that this import has too
        ids_by_key = dict(self.club.players.values_list("key", "pk"))
        for player in self.players.values():
            if ids_by_key.get(player.key) != (player.pk if player.club_id == self.club.pk else None):
                return True
        return self._assumptions() != self.assumed

    def _publish_players(self) -> None:
        players = set(self.players.values())
        for player in players:
            if player.hidden and player.club_id == self.club.pk:  # an undone import's, which takes this spelling
                Player.objects.filter(pk=player.pk, hidden=True).update(name=player.name)
        Player.objects.filter(club=self.hidden_club).update(club=self.club)
        put_on_lists(self.club, [player.pk for player in players])
        aliases = []
        for each in self.preview.nicknames:
            key = name_key(each.nickname)
            player_id = self.players[key].pk
            aliases.append(
                Alias(club=self.club, player_id=player_id, name=each.nickname, key=key, site_ids=each.site_ids)
            )
        insert(aliases)
        insert([Answer(batch=self.batch, nickname=each.key, player_id=each.player_id, alias=each) for each in aliases])
