"""What an import would do: which nights are new, and who each nickname is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from functools import cached_property

from django.utils import timezone

from games.formats.errors import FileError
from tracker.clubs.models import Club, Player
from tracker.clubs.names import name_key
from tracker.clubs.roster import Roster
from tracker.clubs.writes import digest_of
from tracker.imports.amounts import FileAmount
from tracker.imports.booked import already_booked
from tracker.imports.models import Batch, Stage
from tracker.imports.readers.choices import Kind, QuestionError
from tracker.imports.readers.duplicates import Repeat, compare
from tracker.imports.readers.files import items_of
from tracker.imports.readers.parts import Item, ParsedSheet
from tracker.imports.readers.people import group_people
from tracker.imports.sources import read_sources
from tracker.money.amounts import AmountError, to_minor


@dataclass(frozen=True)
class PreviewItem:
    """An item from a file, with its date in the club's time zone and what it duplicates, if anything."""

    item: Item
    date: date | None
    notes: list[str]
    repeat: Repeat | None

    @property
    def different(self) -> bool:
        return self.item.place in self.item.part.choices.different

    @property
    def is_new(self) -> bool:
        return self.repeat is None or self.different

    @property
    def duplicate(self) -> str | None:
        """Why it is taken for a repeat."""
        if self.repeat is None:
            return None
        known = self.repeat.of
        if known.in_book:
            message = f"It is already in the book, as {known.description}."
        else:
            message = f"It is the same as {known.description}."
        if not self.repeat.same:
            message += " The rows differ: to use these instead, discard or leave out the other."
        return message

    @property
    def gap(self) -> FileAmount:
        return FileAmount.of(abs(self.item.gap), self.item.part.is_ledger)

    @property
    def amounts(self) -> list[tuple[str, FileAmount]]:
        return [(name, FileAmount.of(net, self.item.part.is_ledger)) for name, net in self.nets]

    @property
    def nets(self) -> list[tuple[str, Decimal]]:
        nets = [(each.name, sum((row.net for row in each.sittings), Decimal(0))) for each in group_people([self.item])]
        return sorted(nets, key=lambda each: -each[1])


@dataclass
class PlayerTotal:
    name: str
    nights: int = 0
    results: FileAmount = field(default_factory=FileAmount)  # of the new nights
    with_repeats: FileAmount = field(default_factory=FileAmount)  # the same, with the nights that are in the book
    balances: FileAmount = field(default_factory=FileAmount)  # from opening balances, payments and expenses


@dataclass
class Nickname:
    nickname: str
    rows: int
    site_ids: list[str]
    name: str = ""  # the player under whom it will be booked, unless the host says otherwise
    known: bool = False
    follows: str | None = None  # the nickname with which it shares an id in one ledger
    suggestions: list[tuple[str, str]] = field(default_factory=list)  # a name, and why


class Preview:
    def __init__(self, club: Club, parts: Sequence[ParsedSheet]) -> None:
        self.club, self.parts = club, parts
        self._aliases = list(club.aliases.all())
        self._roster = Roster(club)
        self._today = club.date_at(timezone.now())
        everyone = self._roster.everyone
        self._known: dict[str, Player] = {player.key: player for player in everyone.values() if not player.archived}
        self._known |= {alias.key: everyone[alias.player_id] for alias in self._aliases}
        for part in parts:
            self._check_for_club(part)
        self.problems = [part for part in parts if part.problem]
        # The page also asks about what only looks like running totals. The API and the commands warn instead.
        self.asking = [part for part in parts if part.problem or (part.looks_like_totals and not part.skipped)]
        self.found = self._preview_items([part for part in parts if not part.problem])
        self.new = [each for each in self.found if each.is_new]
        self.nights = [each for each in self.new if each.item.kind == Kind.NIGHT]
        self.has_ledgers = any(each.item.part.is_ledger for each in self.new)
        self.asks_if_paid = any(each.item.kind != Kind.OPENING for each in self.new)

    @classmethod
    def of(cls, batch: Batch) -> "Preview":
        return cls(batch.club, read_sources(batch.sources.all()))

    def _check_for_club(self, part: ParsedSheet) -> None:
        """Record the problems that depend on the club: another currency, too many decimals, unbalanced entries."""
        if part.money_problem or part.is_ledger:
            return
        if part.currency not in (None, self.club.currency) and not part.choices.any_currency:
            message = f"Its amounts are in {part.currency}, and the club’s book is in {self.club.currency}."
            part.money_problem = QuestionError(message, "any_currency")
            return
        for item in part.items:
            for sitting in item.sittings:
                try:
                    to_minor(sitting.net, self.club.unit.digits)
                    to_minor(sitting.buy_in or Decimal(0), self.club.unit.digits)
                except AmountError as error:
                    part.money_problem = FileError(f"Line {sitting.line}, {sitting.nickname}: {error}")
                    return
            if item.kind != Kind.NIGHT and item.gap:
                gap = self.club.unit.show(abs(int(item.gap.scaleb(self.club.unit.digits))))
                what = "Opening balances" if item.kind == Kind.OPENING else f"The shares of this {item.kind}"
                more, less = ("owed", "owing") if item.gap > 0 else ("owing", "owed")
                where = f"{item.where[0].upper()}{item.where[1:]}: " if item.where else ""
                message = f"{what} must sum to zero. Those {more} have {gap} more than those {less}."
                part.money_problem = FileError(where + message)
                return

    def _date_of(self, item: Item) -> date | None:
        return (
            self.club.date_at(item.began) if item.began else item.day or (self._today if item.part.is_ledger else None)
        )

    def _player_key(self, key: str) -> str:
        return self._roster[self._known[key].pk].key if key in self._known else key

    def _preview_items(self, parts: Sequence[ParsedSheet]) -> list[PreviewItem]:
        items = items_of(parts)
        days = {item: self._date_of(item) for item in items}
        book = already_booked(self.club, self._roster, list(filter(None, days.values())))
        compared = compare(parts, book, days.__getitem__, self._player_key)
        logged = {known.day for known in book if known.from_log}
        found = []
        for item, day in days.items():
            notes = list(item.notes)
            if item.part.is_ledger and not (item.began or item.day):
                notes.append("It has no times, so it is dated today.")
            if day and day > self._today:
                notes.append("Its date is still to come. Check the order of day and month.")
            if item.kind == Kind.NIGHT and day in logged:
                notes.append("A log has been booked for that date. If it is this game, undo that import first.")
            elif other := compared.neighbours.get(item):
                notes.append(f"It has the same date and players as {other.description}, and other results.")
            found.append(PreviewItem(item, day, notes, compared.repeats.get(item)))
        return found

    @property
    def warnings(self) -> list[str]:
        return [
            f"{part.name}: Its amounts look like running totals, and are read as each night’s results. "
            "Say which they are with `running_totals`."
            for part in self.asking
            if not part.problem
        ]

    @cached_property
    def digest(self) -> str:
        """Of what would be booked, so that a page can say what it showed."""
        return digest_of([(each.date, each.item.kind, each.item.fingerprint) for each in self.new])

    @property
    def usual_buy_in(self) -> Decimal:
        """The most common buy-in in the import's ledgers. The import must have a ledger."""
        ledgers = items_of([part for part in self.parts if part.is_ledger])
        return Counter(row.buy_in or Decimal(0) for item in ledgers for row in item.sittings).most_common(1)[0][0]

    @property
    def last_unit_was_cents(self) -> bool | None:
        return self.club.batches.filter(stage=Stage.DONE, cents__isnull=False).values_list("cents", flat=True).first()

    @cached_property
    def nicknames(self) -> list[Nickname]:
        """Every nickname in the new items, grouped by person, the people with the most rows first."""
        known, found = self._known, []
        for person in sorted(group_people([each.item for each in self.new]), key=lambda p: -len(p.sittings)):
            group: dict[str, Nickname] = {}
            by_key = defaultdict(list)
            for sitting in person.sittings:
                by_key[name_key(sitting.nickname)].append(sitting)
            for spelling in person.spellings:
                rows = by_key[name_key(spelling)]
                ids = sorted({sitting.player_id for sitting in rows} - {""})
                group.setdefault(name_key(spelling), Nickname(spelling, len(rows), ids))
            main_key = next((key for key in group if key in known), next(iter(group)))
            for key, each in sorted(group.items(), key=lambda item: item[0] != main_key):
                each.known = key in known
                player = known.get(key) or known.get(main_key)
                each.name = player.name if player else group[main_key].nickname
                each.follows = None if each.known or key == main_key else group[main_key].nickname
                found.append(each)
        return found

    @cached_property
    def totals(self) -> list[PlayerTotal]:
        """For the host to hold against their own sheet, winners first."""
        names = {key: player.name for key, player in self._known.items()}
        names |= {name_key(each.nickname): each.name for each in self.nicknames}
        totals: dict[str, PlayerTotal] = {}
        for found in self.found:
            if found.repeat and not (found.is_new or found.repeat.of.in_book):
                continue  # the files have it twice
            item, played = found.item, set()
            for row in item.sittings:
                name = names.get(name_key(row.nickname), row.nickname)
                total = totals.get(name) or totals.setdefault(name, PlayerTotal(name))
                amount = FileAmount.of(row.net, item.part.is_ledger)
                if item.kind == Kind.NIGHT:
                    total.with_repeats += amount
                    if found.is_new:
                        total.results += amount
                        played.add(name)
                elif found.is_new:
                    total.balances += amount
            for name in played:
                totals[name].nights += 1
        shown = [total for total in totals.values() if total.nights or total.balances.money]
        return sorted(shown, key=lambda total: (-total.results.money - total.results.in_ledgers, -total.balances.money))

    def _tournament_opponents(self) -> dict[str, set[str]]:
        """For each nickname's key, everyone in the same tournament. Two entrants cannot be one person."""
        names = {name_key(each.nickname): each.name for each in self.nicknames}
        opponents: dict[str, set[str]] = defaultdict(set)
        for each in self.new:
            if each.item.tournament:
                keys = [name_key(sitting.nickname) for sitting in each.item.sittings]
                for key in keys:
                    opponents[key].update(names[other] for other in keys)
        return opponents

    @cached_property
    def nicknames_with_suggestions(self) -> list[Nickname]:
        """Each new name is compared with the club's players, and with the names above it."""
        names = {player.key: player.name for player in self._roster.current}
        by_id, opponents = defaultdict(list), self._tournament_opponents()
        for alias in self._aliases:
            names[alias.key] = self._roster[alias.player_id].name
            for site_id in alias.site_ids:
                by_id[site_id].append(names[alias.key])
        for each in self.nicknames:
            key = name_key(each.nickname)
            if not each.known:
                longer = [other for other in names if min(len(key), len(other)) >= 3 and other.startswith(key[:3])]
                near = [other for other in longer if other.startswith(key) or key.startswith(other)]
                alike = {names[other]: "similar spelling" for other in near + get_close_matches(key, names, 3, 0.75)}
                same_id = {name: "same id on another night" for i in each.site_ids for name in by_id[i]}
                found = (same_id | alike | same_id).items()
                each.suggestions = [(name, why) for name, why in found if name not in (each.name, *opponents[key])][:3]
            names.setdefault(key, each.name)
            for site_id in each.site_ids:
                by_id[site_id].append(each.name)
        return self.nicknames
