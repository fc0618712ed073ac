"""Starting a fund, changing it, and saying what it takes at one night."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.names import name_key
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MOST_BUY_INS, check_amount, check_room, checked_name
from tracker.clubs.writes import Actor, writes
from tracker.funds.services import money
from tracker.funds.services.night_changes import changing, require_prizes_follow_the_pool
from tracker.ledger import services as book
from tracker.ledger.funds import holds
from tracker.ledger.models import Fund, Kind, Levy
from tracker.nights.models import Night, State
from tracker.nights.services.play import require_active
from tracker.nights.services.seating import start_levy

MAX_FUNDS = 100
MAX_ACTIVE_FUNDS = 10


def _today(club: Club) -> date:
    return club.date_at(timezone.now())


def live_nights(club: Club) -> QuerySet[Night]:
    """Those being played: not one that was reopened, booked as paid, or left open days ago."""
    nights = club.nights.filter(state=State.OPEN, table__prepaid=False, date__gte=_today(club) - timedelta(days=1))
    return nights.exclude(table__entries__kind=Kind.CLOSING)


def _check_amounts(club: Club, per_player: int, per_entry: int) -> None:
    for field, amount in (("per_player", per_player), ("per_entry", per_entry)):
        check_amount(amount, club.unit, field, least=0, most=MOST_BUY_INS * club.buy_in)


def _check(fund: Fund) -> None:
    fund.name = checked_name(fund.name)
    _check_amounts(fund.club, fund.per_player, fund.per_entry)
    others = fund.club.funds.filter(retired=False).exclude(pk=fund.pk)
    if not fund.retired:
        check_room(others, MAX_ACTIVE_FUNDS, "A club can run {} funds at once. Retire one first.")
        if any(name_key(other.name) == name_key(fund.name) for other in others):
            raise RefusedError(f"The club has a fund called {fund} already.", "name")


@writes(Role.OWNER)
def start_fund(
    by: Actor,
    name: str,
    holder: Player,
    per_player: int = 0,
    per_entry: int = 0,
    for_high_hand: bool = False,
    wilds_count: bool = False,
    opening: int = 0,
) -> Fund:
    """`opening` is what the holder has already. The set amounts are also taken at a night that is being played."""
    check_room(by.club.funds.all(), MAX_FUNDS, "A club can have {} funds, retired ones included.")
    check_amount(opening, by.club.unit, "opening", least=0, most=MOST_BUY_INS * by.club.buy_in)
    fund = Fund(club=by.club, name=name, holder=holder, per_player=per_player, per_entry=per_entry)
    fund.for_high_hand, fund.wilds_count = for_high_hand, wilds_count
    fund.started = min([_today(by.club), *live_nights(by.club).values_list("date", flat=True)])
    _check(fund)
    fund.save()
    if opening:
        money.add_entry(by, fund, Kind.FUND_PAYMENT, opening, holder, note="What it held at the start")
    _apply_to_live_nights(by, fund)
    return fund


@writes(Role.OWNER)
def change_fund(
    by: Actor,
    fund: Fund,
    name: str | None = None,
    holder: Player | None = None,
    per_player: int | None = None,
    per_entry: int | None = None,
    for_high_hand: bool | None = None,
    wilds_count: bool | None = None,
    retired: bool | None = None,
) -> Fund:
    """What is not given stays. A new holder is owed the fund by the old one. Closed nights keep their amounts."""
    before, roster = (fund.per_player, fund.per_entry, fund.retired), Roster(by.club)
    if retired and not fund.retired and (amount := holds(fund)):
        raise RefusedError(f"{fund} still holds {by.club.unit.show(amount)}. Pay it out first.", "retired")
    if holder and roster[holder.pk] != roster[fund.holder_id]:
        fund.holder = holder
    given = {"name": name, "per_player": per_player, "per_entry": per_entry, "retired": retired}
    for field, value in (given | {"for_high_hand": for_high_hand, "wilds_count": wilds_count}).items():
        if value is not None:
            setattr(fund, field, value)
    _check(fund)
    fund.save()
    if not fund.retired and (fund.per_player, fund.per_entry, fund.retired) != before:
        _apply_to_live_nights(by, fund)
    return fund


def _apply_to_live_nights(by: Actor, fund: Fund) -> None:
    for night in live_nights(by.club).order_by("pk"):
        with changing(by, night):
            per_entry = fund.per_entry if night.is_tournament else 0
            if not fund.levies.filter(table=night.table).update(per_player=fund.per_player, per_entry=per_entry):
                start_levy(night, fund)
            book.mark_changed(by, [night.table_id])


def levy_at(fund: Fund, night: Night) -> Levy:
    """It is unsaved, and takes nothing, if the fund has no levy at this night."""
    return fund.levies.filter(table=night.table_id).first() or Levy(club=fund.club, fund=fund, table=night.table)


@writes(Role.SCORER)
def set_levy(
    by: Actor,
    fund: Fund,
    night: Night,
    per_player: int | None = None,
    per_entry: int | None = None,
    excused: Collection[Player] | None = None,
) -> Fund:
    """Correct what a fund takes at one night, open or closed. What is not given stays."""
    levy, roster = levy_at(fund, night), Roster(by.club)
    before = levy.per_player, levy.per_entry, sorted(levy.excused)
    levy.per_player = levy.per_player if per_player is None else per_player
    levy.per_entry = levy.per_entry if per_entry is None else per_entry
    if excused is not None:
        people = {roster[player.pk] for player in excused}
        if people != {roster[pk] for pk in levy.excused}:
            levy.excused = [pk for pk in roster.everyone if roster[pk] in people]
    if (levy.per_player, levy.per_entry, sorted(levy.excused)) == before:
        return fund
    require_active(fund)
    _check_amounts(by.club, levy.per_player, levy.per_entry)
    if levy.per_entry:
        if not night.is_tournament:
            raise RefusedError("Only a tournament has entries.", "per_entry")
        require_prizes_follow_the_pool(night)
    with changing(by, night):
        levy.save()
        book.mark_changed(by, [night.table_id])
    return fund
