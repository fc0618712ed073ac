"""A bankroll's owner: their clubs, their players in each, and the unit of each currency."""

from datetime import date
from functools import cached_property

from django.db.models import Max, Q
from django.utils import timezone

from tracker.bankroll.models import FormerClub, Type, entries_of
from tracker.clubs.models import Club, Membership, User
from tracker.clubs.roster import Roster
from tracker.money.amounts import Unit
from tracker.money.currencies import standard_digits
from tracker.stats.reports import is_digested


class Owner:
    def __init__(self, user: User) -> None:
        self.user = user

    @cached_property
    def _memberships(self) -> list[Membership]:
        return list(self.user.memberships.select_related("club"))

    @cached_property
    def current_clubs(self) -> dict[int, Club]:
        """The clubs in which they have a player, by id."""
        return {member.club_id: member.club for member in self._memberships if member.player_id}

    @cached_property
    def former_clubs(self) -> list[FormerClub]:
        """The clubs that they have left, and in which they have no player again."""
        rows = self.user.former_clubs.select_related("club")
        return [former for former in rows if former.club_id not in self.current_clubs]

    @cached_property
    def clubs(self) -> dict[int, Club]:
        """The clubs whose results count, by id."""
        return self.current_clubs | {former.club_id: former.club for former in self.former_clubs}

    @property
    def own_results(self) -> Q:
        """Selects their rows of `stats.Result`."""
        selected = Q(player__in=self.players)
        for former in self.former_clubs:
            selected |= Q(player__in=former.player_ids, digest__night__lte=former.last_night_id)
        return selected

    @cached_property
    def players(self) -> list[int]:
        """The ids of their players in their current clubs, and of every player merged with those."""
        found: list[int] = []
        for member in self._memberships:
            if member.player_id:
                roster = Roster(member.club)
                found += (pk for pk in roster.everyone if roster[pk] == roster[member.player_id])
        return sorted(found)

    @cached_property
    def behind(self) -> list[Club]:
        """The clubs whose stats job has not yet processed their latest changes."""
        return [club for club in self.clubs.values() if not is_digested(club)]

    @property
    def _first_club(self) -> Club:
        """Their first club, which gives the default currency, number format and time zone."""
        return self._memberships[0].club if self._memberships else Club(currency="USD")

    @property
    def usual_currency(self) -> str:
        return self._first_club.currency

    @property
    def today(self) -> date:
        return self._first_club.date_at(timezone.now())

    @cached_property
    def scales(self) -> dict[str, int]:
        """The most decimals that any of their clubs, entries or limits has, by currency.

        Rows of one currency can have different scales. They are added up at the finest, which loses nothing.
        """
        stored = [(member.club.currency, member.club.digits) for member in self._memberships]
        stored += [(former.club.currency, former.club.digits) for former in self.former_clubs]
        for rows in (entries_of(self.user), self.user.loss_limits):
            stored += rows.order_by().values_list("currency").annotate(Max("digits"))
        return dict(sorted(stored))  # of a currency's pairs, the last and largest wins

    def digits(self, currency: str) -> int:
        return self.scales[currency] if currency in self.scales else standard_digits(currency)

    @cached_property
    def limits(self) -> dict[str, int]:
        """Their monthly loss limits by currency, each in `unit(currency)`."""
        return {
            limit.currency: self.unit(limit.currency).rescale(limit.amount, limit.digits)
            for limit in self.user.loss_limits.all()
        }

    def unit(self, currency: str) -> Unit:
        club = next((club for club in self.clubs.values() if club.currency == currency), self._first_club)
        return Unit(currency, club.locale, self.digits(currency))

    def title_of(self, club: int | None, type_: str, place: str = "") -> str:
        return self.clubs[club].name if club else place or ("Elsewhere" if type_ == Type.GAME else type_.capitalize())
