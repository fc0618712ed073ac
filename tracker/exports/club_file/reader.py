"""A club's file, in as a new club. Nothing in the file is trusted."""

import secrets
from collections import defaultdict
from dataclasses import replace
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction

from games import Splits
from games.variants.catalogue import GAMES
from tracker.clubs import services as clubs
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Alias, Club, Player, Role, Stakes, User
from tracker.clubs.names import name_key
from tracker.clubs.validation import checked_name
from tracker.clubs.writes import Actor, IdempotencyKey, run_once
from tracker.exports.club_file.lines import Row, read_rows, refusal
from tracker.exports.club_file.schema import ROW_TYPE_OF, ROW_TYPES
from tracker.exports.club_file.validation import checked, require, shaped
from tracker.hands.models import DealtIn, Hand
from tracker.hands.records import Record
from tracker.hands.services.recording import fill_from_record
from tracker.imports.models import Source, Tally
from tracker.imports.readers.choices import Choices
from tracker.ledger.audit import faults
from tracker.ledger.models import Entry, Kind, Posting
from tracker.money.pay_links import PROVIDERS
from tracker.nights.models import Night, State
from tracker.settleup.models import Handle
from tracker.stats.models import Season
from tracker.stats.services.seasons import check_league
from tracker.tournaments.models import Did, Schedule, Step, Tick, Tournament
from tracker.tournaments.schedule import Level, check_levels
from tracker.tournaments.services.setup import check_shares

_BATCH = 500
_BAD_VALUE = (RefusedError, ValidationError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


def import_club_file(user: User, file: IO[bytes], key: IdempotencyKey | None = None) -> Club:
    """The user becomes the new club's owner."""
    for _ in read_rows(file):  # a file that is not whole is refused before anyone has to wait
        pass
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        return run_once(user, key, lambda: _Unpacking().run(user, file))


class _Unpacking:
    club: Club

    def __init__(self) -> None:
        self.ids: defaultdict[str, dict[int, int]] = defaultdict(dict)  # by part: the file's id, and the new one
        self.part = ""
        self.waiting: dict[int, Any] = {}  # rows of that part, to be saved together
        self.children: list[Any] = []

    def run(self, user: User, file: IO[bytes]) -> Club:
        clubs.check_room_for_a_club(user)
        rows = read_rows(file)
        line, heading = next(rows)
        try:
            for line, row in rows:
                try:
                    self._take(row)
                except _BAD_VALUE as error:
                    why = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
                    raise refusal(f"This {row.get('row')!s:.20} cannot be used. {why:.200}", line) from None
            self._save()
        except (IntegrityError, DataError):
            raise refusal("A row here, or just above, repeats or contradicts another.", line) from None
        if not self.ids["club"]:
            raise refusal("The file has no club in it.")
        self._audit()
        own = heading.get("own_player")
        player = Player.objects.filter(pk=self.ids["player"].get(own, 0) if isinstance(own, int) else 0).first()
        self.club.memberships.create(user=user, role=Role.OWNER, player=player)
        # A first write checks the settings as any other would, and asks for the plan and the reports.
        by = Actor(self.club, user)
        try:
            clubs.change_chip_set(by, self.club.chip_set)
            clubs.change_house_rules(by, self.club.house_rules, self.club.house_notes)
        except RefusedError as error:
            raise refusal(str(error)) from None
        return self.club

    def _new_id(self, part: str, old: Any) -> int:
        if part == self.part and old in self.waiting:
            self._save()
        require(isinstance(old, int) and old in self.ids[part], f"It names a {part} that is not above it in the file.")
        return self.ids[part][old]

    def _take(self, row: Row) -> None:
        name = row.get("row")
        require(name in ROW_TYPES, "That is no kind of row that this site knows.")
        require((name == "club") != bool(self.ids["club"]), "The club comes first, and once.")
        if name != self.part or len(self.waiting) >= _BATCH:
            self._save()
        self.part, part, old = str(name), ROW_TYPES[str(name)], row.get("id")
        require(
            isinstance(old, int) and old not in self.ids[self.part] and old not in self.waiting, "Its id is not new."
        )
        most = clubs.MAX_PLAYERS
        require(
            name not in ("player", "person") or len(self.ids[self.part]) + len(self.waiting) < most,
            f"A club has at most {most:,}.",
        )
        new = part.model(**{"club": self.club} if part.club == "club" else {})
        for field in part.fields:
            require(field.name in row, f"It has no {field.name}.")
            value = row[field.name]
            if field.is_relation and not (value is None and field.null):
                setattr(new, field.attname, self._new_id(ROW_TYPE_OF[field.related_model], value))
            else:
                setattr(new, field.attname, checked(field, value))
        self._finish(new, row)
        self.waiting[row["id"]] = new
        if isinstance(new, Club):
            self.club = new
            self._save()

    def _save(self) -> None:
        for rows in (list(self.waiting.values()), self.children):
            if rows:
                type(rows[0]).objects.bulk_create(rows)
        self.ids[self.part] |= {old: new.pk for old, new in self.waiting.items()}
        self.waiting, self.children = {}, []

    def _finish(self, new: Any, row: Row) -> None:
        """Check what a field's type cannot, and fill in what the file leaves to be worked out."""
        if isinstance(new, Stakes):
            Splits.from_options({"rules": new.house_rules})
            require(bool(new.rate_chips) == bool(new.rate_money), "Half of its chip rate is missing.")
            for name in ("buy_in", "smallest_chip", *(("rate_chips", "rate_money") if new.rate_chips else ())):
                require(getattr(new, name) > 0, f"Its {name} must be above zero.")
        match new:
            case Club():
                clubs.checked_unit(new.currency, new.locale)
                require(new.time_zone in clubs.time_zones(), "Its time zone is not known here.")
                new.name, new.chip_set = checked_name(new.name), shaped(new.chip_set, str, int)
            case User():  # only a name for the feed: nobody can sign in as it
                new.name, new.username = checked_name(new.name), f"moved-{secrets.token_hex(16)}"
                new.set_unusable_password()
            case Player() | Alias():
                new.name, new.key = checked_name(new.name), name_key(new.name)
                require(all(isinstance(each, str) for each in getattr(new, "site_ids", [])), "Its ids are not text.")
            case Night():
                require(new.game in GAMES, "Its game is not known here.")
            case Entry():
                self._finish_entry(new, row)
            case Handle():
                provider = PROVIDERS[new.provider]
                require(provider.takes(self.club.currency), "That provider does not take the club’s currency.")
                new.handle = provider.tidy(new.handle)
            case Schedule():
                check_levels([Level(*level) for level in shaped(new.levels, int, int, int, int)], 1)
            case Tournament():
                check_levels([Level(*level) for level in shaped(new.levels, int, int, int, int)], 1)
                check_shares([share for (share,) in shaped([[share] for share in new.shares], int)])
                require(new.note > 0 and new.table_size > 1, "Its note or its table size is too small.")
            case Tick() | Step():
                numbers = [value for value in vars(new).values() if type(value) is int]
                require(min(numbers) >= 0, "One of its numbers is negative.")
            case Season():
                check_league(new)
            case Source():
                for choices in new.choices.values():
                    Choices.from_json(choices)
            case Tally() if new.nets is not None:
                nets = shaped([[int(pk), net] for pk, net in new.nets.items()], int, int)
                new.nets = {self._new_id("player", pk): net for pk, net in nets}
            case Hand():
                self._finish_hand(new)

    def _finish_entry(self, entry: Entry, row: Row) -> None:
        entry.colours = shaped(entry.colours, str, int, int)
        postings = shaped(row["postings"], str, (int, type(None)), int)
        require(not sum(amount for *_, amount in postings), "Its postings do not sum to zero.")
        for account, player, amount in postings:
            account = checked(Posting._meta.get_field("account"), account)
            player_id = None if player is None else self._new_id("player", player)
            self.children.append(Posting(entry=entry, account=account, player_id=player_id, amount=amount))

    def _finish_hand(self, hand: Hand) -> None:
        record = Record.from_json(hand.record)
        record = replace(record, player_ids=[self._new_id("player", pk) for pk in record.player_ids])
        require(hand.night_id is not None and len(record.player_ids) == len(record.names), "Its record is damaged.")
        require(
            record.currency in (None, self.club.currency) and 0 <= record.digits <= 12, "Its unit is not the club’s."
        )
        if hand.origin:
            batch, _, rest = hand.origin.partition("/")
            hand.origin = f"{self.ids['hand_import'].get(int(batch), 0)}/{rest:.20}"
        kept = hand.fingerprint, hand.put_right
        fill_from_record(hand, record, record.judge(self.club.locale))
        hand.fingerprint, hand.put_right = kept
        self.children += [DealtIn(hand=hand, player_id=pk) for pk in set(record.player_ids)]

    def _audit(self) -> None:
        nights = self.club.nights
        if nights.count() != len(self.ids["table"]) or nights.filter(box_holder=None, seats__isnull=False).exists():
            raise refusal("Each table needs a night, and each night someone who holds the box.")
        if set(nights.filter(is_tournament=True)) != set(nights.exclude(tournament=None)):
            raise refusal("A night that is a tournament needs its tournament, and no other night has one.")
        for tournament in self.club.tournaments.all():
            entered = set()
            for step in tournament.steps.filter(undone=False):
                entered |= {step.player_id} if step.did == Did.ENTER else set()
                if not {step.player_id, step.other_id or step.player_id} <= entered:
                    raise refusal("A step of a tournament names someone who had not entered it.")
            if entered - set(tournament.night.seats.values_list("player", flat=True)):
                raise refusal("Someone has entered a tournament at which they have no seat.")
        if self.club.payments.exclude(entry__kind__in=[Kind.PAYMENT, Kind.FORGIVEN]).exists():
            raise refusal("A payment names an entry that is none.")
        for fault in faults(self.club, nights.exclude(state=State.OPEN).values("table")):
            raise refusal(fault)
