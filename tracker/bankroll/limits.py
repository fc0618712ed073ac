"""The monthly loss limit, and the warning about it on an open night's page."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date

from tracker.bankroll.lines import lines_of
from tracker.bankroll.owner import Owner
from tracker.clubs.models import User
from tracker.money.amounts import Unit
from tracker.nights.models import Night, State
from tracker.nights.sheet import NightSheet


def month_of(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def losses(result: int) -> int:
    """A month's wins make up for its losses, but never raise its limit."""
    return max(0, -result)


@dataclass(frozen=True)
class RebuyWarning:
    night: Night
    unit: Unit  # of the amounts below, which may be finer than the club's
    limit: int
    lost: int  # in the night's month, without the night
    in_for: int  # buy-ins, less what they have cashed out

    @property
    def currency(self) -> str:
        return self.night.club.currency

    @property
    def digits(self) -> int:
        return self.unit.digits

    @property
    def rebuy(self) -> int:
        return self.unit.rescale(self.night.buy_in, self.night.club.digits)

    @property
    def passed(self) -> bool:
        return self.lost + self.in_for > self.limit

    @property
    def after_rebuy(self) -> int:
        return self.lost + self.in_for + self.rebuy

    @property
    def words(self) -> str:
        limit, lost, in_for, rebuy, after = (
            self.unit.show(amount, brief=True)
            for amount in (self.limit, self.lost, self.in_for, self.rebuy, self.after_rebuy)
        )
        if self.passed:
            sentences = [f"You are past your {limit} loss limit for {self.night.date:%B}."]
        else:
            sentences = [f"One more buy-in would pass your {limit} loss limit for {self.night.date:%B}."]
        if self.lost and self.in_for:
            sentences.append(f"You are down {lost} in other games and in for {in_for} tonight.")
        elif self.lost:
            sentences.append(f"You are down {lost} in other games.")
        elif self.in_for:
            sentences.append(f"You are in for {in_for} tonight.")
        return " ".join([*sentences, f"Another {rebuy} makes {after}."])


def warning_at(sheet: NightSheet, user: User, player_id: int) -> RebuyWarning | None:
    """This runs on every tap, so someone with no limit costs one query, and someone with no seat costs none."""
    night, rows = sheet.night, [row for row in sheet.rows if row.player == sheet.roster[player_id]]
    limit = user.loss_limits.filter(currency=night.club.currency).first() if rows else None
    if limit is None:
        return None
    owner = Owner(user)
    unit = replace(night.unit, places=owner.digits(limit.currency))
    # A reopened night still has its last result, which its buy-ins would count a second time.
    month = (line for line in lines_of(owner, *month_of(night.date)) if line.night != night.pk)
    result = sum(line.change for line in month if line.is_result and line.currency == limit.currency)
    tonight = unit.rescale(sum(row.cashed - row.bought for row in rows), night.club.digits)
    warning = RebuyWarning(night, unit, unit.rescale(limit.amount, limit.digits), losses(result), losses(tonight))
    return warning if warning.after_rebuy > warning.limit else None


def warnings_for(owner: Owner) -> list[RebuyWarning]:
    """At every open night where they have a seat."""
    nights = Night.objects.filter(state=State.OPEN, seats__player__in=owner.players).select_related("club").distinct()
    players = dict(owner.user.memberships.values_list("club", "player"))
    found = (warning_at(NightSheet(night), owner.user, players[night.club_id]) for night in nights)
    return [warning for warning in found if warning]
