"""Starting a night, and who sits where."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.services import change_player, player_named
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import services as book
from tracker.ledger.drafts import Draft
from tracker.ledger.funds import parts_of
from tracker.ledger.models import Entry, Fund, Kind, Levy, Table
from tracker.ledger.queries import in_force
from tracker.nights.models import NOT_DISCARDED, Night, Seat
from tracker.nights.sheet import NightSheet

MAX_SEATS = 200
_CARRIED_OVER = ("small_blind", "big_blind", "dealers_choice", "game", "game_settings")
EARLIEST = date(1900, 1, 1)


def tonights_date(club: Club) -> date:
    """Until six in the morning, yesterday's night is still tonight."""
    return club.date_at(timezone.now() - timedelta(hours=6))


def require_open(night: Night) -> None:
    if not night.is_open:
        raise ConflictError(f"This night is {night.state}, so nothing was changed.")


def require_cash_game(night: Night) -> None:
    require_open(night)
    if night.is_tournament:
        raise ConflictError("This night is a tournament, which has its own buy-ins, prizes and undo.")


def check_date(club: Club, day: date) -> None:
    if not EARLIEST <= day <= club.date_at(timezone.now()):
        raise RefusedError("The date must be today or earlier, and not before 1900.", "date")


def last_players(club: Club) -> list[Player]:
    """Who sat at the latest night, in seat order."""
    roster = Roster(club)
    seats = club.seats.filter(night=club.nights.filter(NOT_DISCARDED).first())
    return [player for player in dict.fromkeys(roster[seat.player_id] for seat in seats) if not player.archived]


@writes(Role.SCORER)
def start(
    by: Actor,
    players: Sequence[Player] = (),
    guests: Sequence[str] = (),
    buy_in: int | None = None,
    tournament: bool = False,
) -> Night:
    club = by.club
    if buy_in is not None:
        check_amount(buy_in, club.unit, "buy_in", most=MOST_BUY_INS * club.buy_in)
    last = club.nights.filter(NOT_DISCARDED, is_tournament=False).exclude(game_settings={}, big_blind=0).first()
    same_chips = last and (last.chip_unit, last.smallest_chip) == (club.chip_unit, club.smallest_chip)
    # A tournament and a cash game of one evening settle together, even if the second begins after midnight.
    tonight = club.nights.filter(NOT_DISCARDED, date__gte=tonights_date(club), table__prepaid=False)
    other = (tonight if tournament else tonight.filter(is_tournament=True)).first()
    joins = (other.table.joins or other.table) if other else None
    night = Night.objects.create(
        club=club,
        table=Table.objects.create(club=club, apart=club.settles_nightly, joins=joins),
        is_tournament=tournament,
        date=club.date_at(timezone.now()),
        buy_in=buy_in or club.buy_in,
        rate_chips=club.rate_chips,
        rate_money=club.rate_money,
        smallest_chip=club.smallest_chip,
        house_rules=club.house_rules,
        box_holder_id=by.player_id,
        **{field: getattr(last, field) for field in _CARRIED_OVER if same_chips and not tournament},
    )
    for fund in club.funds.filter(retired=False):
        start_levy(night, fund)
    everyone = [*players, *(player_named(by, name) for name in guests)]
    roster = Roster(club)
    for player in {roster[player.pk]: player for player in everyone}.values():
        sit_down(by, night, player)
    return night


def start_levy(night: Night, fund: Fund) -> None:
    """Have a fund take its usual amounts at this night. Nobody pays again at the same evening's second game."""
    per_entry = fund.per_entry if night.is_tournament else 0
    if not (fund.per_player or per_entry):
        return
    first = in_force(fund.entries.filter(kind=Kind.FUND_DUES, table=night.table.joins_id)).first()
    excused = list(parts_of(first)) if first else []
    Levy.objects.create(
        club=night.club, fund=fund, table=night.table, per_player=fund.per_player, per_entry=per_entry, excused=excused
    )


@writes(Role.SCORER)
def sit_down(by: Actor, night: Night, player: Player) -> Seat:
    require_open(night)
    return add_seat(by, night, player)


def add_seat(by: Actor, night: Night, player: Player) -> Seat:
    """Also on a closed night, for a correction that brings in someone who was never seated."""
    roster, seats = Roster(by.club), list(night.seats.all())
    if any(roster[seat.player_id] == roster[player.pk] for seat in seats):
        raise RefusedError(f"{roster[player.pk]} already has a seat.", "name")
    if len(seats) >= MAX_SEATS:
        raise RefusedError(f"A night has at most {MAX_SEATS} seats.", "name")
    if night.box_holder_id is None:
        night.box_holder = player
        night.save()
    last_time = (
        by.club.seats.filter(player=player, night__table__prepaid=False).order_by("night__date", "night_id").last()
    )
    position = seats[-1].position + 1 if seats else 0
    return night.seats.create(
        club=by.club, player=player, position=position, pays_cash=bool(last_time and last_time.pays_cash)
    )


@writes(Role.SCORER)
def sit_down_by_name(by: Actor, night: Night, name: str) -> Seat:
    return sit_down(by, night, player_named(by, name))


@writes(Role.SCORER)
def change_seat(by: Actor, seat: Seat, pays_cash: bool | None = None, position: int | None = None) -> Seat:
    """A change to `pays_cash` is for buy-ins to come."""
    require_open(seat.night)
    if pays_cash is not None:
        seat.pays_cash = pays_cash
        seat.save()
    if position is not None:
        order = list(seat.night.seats.exclude(pk=seat.pk))
        order.insert(min(position, len(order)), seat)
        _save_order(order)
    return seat


@writes(Role.SCORER)
def order_seats(by: Actor, night: Night, seats: Sequence[Seat]) -> Night:
    """Put these seats first, clockwise. Any others, such as one that another phone has just added, follow them."""
    require_open(night)
    places = {seat.pk: place for place, seat in enumerate(seats)}
    if len(places) < len(seats):
        raise RefusedError("A seat is given twice.", "seats")
    if any(seat.night_id != night.pk for seat in seats):
        raise RefusedError("One of those seats is at another night.", "seats")
    _save_order(sorted(night.seats.all(), key=lambda seat: places.get(seat.pk, len(places))))
    return night


def _save_order(seats: Sequence[Seat]) -> None:
    for place, seat in enumerate(seats):
        seat.position = place
    Seat.objects.bulk_update(seats, ["position"])


@writes(Role.SCORER)
def change_tab(
    by: Actor, seat: Seat, sponsor: Player | None, guest: bool | None = None, ranked: bool | None = None
) -> Seat:
    """What the seat wins or loses tonight is owed to or by its sponsor, if it has one."""
    require_open(seat.night)
    sheet = NightSheet(seat.night)
    player = sheet.row(seat).player
    if sponsor:
        host = sheet.roster[sponsor.pk]
        if host == player:
            raise RefusedError("Choose someone else as the sponsor.", "sponsor")
        if any(row.sponsor == player or (row.sponsor and row.player == host) for row in sheet.rows):
            raise RefusedError("Nobody can be a sponsor while they are on someone else’s tab.", "sponsor")
    change_player(by, player, guest=guest, ranked=ranked)
    seat.sponsor = sponsor
    seat.save()
    return seat


@writes(Role.SCORER)
def leave(by: Actor, seat: Seat) -> None:
    require_open(seat.night)
    row = NightSheet(seat.night).row(seat)
    if row.moves or row.cash:
        raise ConflictError(f"{row.player} has money in this night. Cash them out, or undo their entries first.")
    seat.delete()


@writes(Role.SCORER)
def change_night(
    by: Actor,
    night: Night,
    date: date | None = None,
    box_holder: Player | None = None,
    dealers_choice: bool | None = None,
    buy_in: int | None = None,
    small_blind: int | None = None,
    big_blind: int | None = None,
    every_hand: bool | None = None,
) -> Night:
    """Whatever is not given stays as it is. New stakes are for what is to come, and show in the feed."""
    require_open(night)
    if date and date != night.date:
        check_date(by.club, date)
        night.date = date
        book.mark_changed(by, [night.table_id])
    night.box_holder = box_holder or night.box_holder
    night.dealers_choice = night.dealers_choice if dealers_choice is None else dealers_choice
    night.every_hand = night.every_hand if every_hand is None else every_hand
    before = night.buy_in, night.small_blind, night.big_blind
    after = [old if new is None else new for old, new in zip(before, (buy_in, small_blind, big_blind), strict=True)]
    if tuple(after) != before:
        require_cash_game(night)
        check_amount(after[0], night.unit, "buy_in", most=MOST_BUY_INS * night.buy_in)
        night.buy_in, night.small_blind, night.big_blind = after
        check_chips(night, night.small_blind, "small_blind")
        check_chips(night, night.big_blind, "big_blind")
        if night.small_blind > night.big_blind:
            raise RefusedError("The small blind cannot be above the big one.", "small_blind")
        words = f"Buy-in {night.unit.show(night.buy_in)}" + (f", blinds {night.blinds}" if night.big_blind else "")
        book.record(by, Draft(Entry(table=night.table, kind=Kind.STAKES), []), words)
    night.save()
    return night


def check_chips(night: Night, amount: int, field: str) -> None:
    """An amount that is to be made with this night's chips."""
    check_amount(amount, night.chip_unit, field, least=0, most=int(MOST_BUY_INS * night.buy_in / night.worth(1)))
    if amount % night.smallest_chip:
        raise RefusedError(
            f"That cannot be made with the smallest chip, {night.chip_unit.show(night.smallest_chip)}.", field
        )


@writes(Role.SCORER)
def share(by: Actor, night: Night, shared: bool) -> Night:
    """Make the night's read-only link, or revoke it. A new one is never the same."""
    night.set_shared(shared)
    return night
