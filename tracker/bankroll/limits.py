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
    month_result: int  # of the night's month, without the night
    tonight: int  # cash-outs less buy-ins, so chips that are still on the table count as lost

    @property
    def lost(self) -> int:
        return losses(self.month_result)

    @property
    def won(self) -> int:
        return max(0, self.month_result)

    @property
    def in_for(self) -> int:
        return losses(self.tonight)

    @property
    def down(self) -> int:
        """What the month's loss is if they lose their chips. Below zero, they would still be up."""
        return -(self.month_result + self.tonight)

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
        """Never true for someone who is up for the month: all that they risk is still on the table."""
        return self.down > self.limit and not self.won

    @property
    def after_rebuy(self) -> int:
        return self.down + self.rebuy

    @property
    def words(self) -> str:
        return " ".join(filter(None, [self._headline, self._position, self._next_rebuy]))

    def _show(self, amount: int) -> str:
        return self.unit.show(amount, brief=True)

    @property
    def _headline(self) -> str:
        limit, month = self._show(self.limit), f"{self.night.date:%B}"
        if self.passed and self.lost > self.limit:
            return f"You are past your {limit} loss limit for {month}."
        if self.passed:
            return f"You are past your {limit} loss limit for {month}, if you lose what you are in for."
        if self.down > self.limit:
            return f"Losing what you are in for would pass your {limit} loss limit for {month}."
        return f"One more buy-in would pass your {limit} loss limit for {month}."

    @property
    def _position(self) -> str:
        lost, won, in_for = self._show(self.lost), self._show(self.won), self._show(self.in_for)
        if self.lost and self.in_for:
            return f"You are down {lost} in other games and in for {in_for} tonight."
        if self.lost and self.tonight:
            return f"You are down {lost} in other games and up {self._show(self.tonight)} tonight."
        if self.won and self.in_for:
            return f"You are up {won} in other games and in for {in_for} tonight."
        if self.lost:
            return f"You are down {lost} in other games."
        return f"You are in for {in_for} tonight." if self.in_for else ""

    @property
    def _next_rebuy(self) -> str:
        rebuy, after = self._show(self.rebuy), self._show(self.after_rebuy)
        if self.won:
            return f"Another {rebuy} could leave you {after} down."
        return f"Another {rebuy} makes {after}."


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
    warning = RebuyWarning(night, unit, unit.rescale(limit.amount, limit.digits), result, tonight)
    return warning if warning.after_rebuy > warning.limit else None


def warnings_for(owner: Owner) -> list[RebuyWarning]:
    """At every open night where they have a seat."""
    if not owner.limits:
        return []
    nights = Night.objects.filter(state=State.OPEN, seats__player__in=owner.players).select_related("club").distinct()
    players = dict(owner.user.memberships.values_list("club", "player"))
    found = (warning_at(NightSheet(night), owner.user, players[night.club_id]) for night in nights)
    return [warning for warning in found if warning]
