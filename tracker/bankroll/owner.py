"""Whose bankroll it is: their clubs, who they are in each, and how they write amounts."""

from datetime import date
from functools import cached_property

from django.utils import timezone

from tracker.bankroll.models import Type
from tracker.clubs.models import Club, Membership, User
from tracker.clubs.roster import Roster
from tracker.money.amounts import Unit
from tracker.stats.reports import is_digested


class Owner:
    def __init__(self, user: User) -> None:
        self.user = user

    @cached_property
    def _memberships(self) -> list[Membership]:
        return list(self.user.memberships.select_related("club"))

    @cached_property
    def clubs(self) -> dict[int, Club]:
        """Those in which they are a player."""
        return {member.club_id: member.club for member in self._memberships if member.player_id}

    @cached_property
    def players(self) -> list[int]:
        """Every player that their results may be written under."""
        found: list[int] = []
        for member in self._memberships:
            if member.player_id:
                roster = Roster(member.club)
                found += (pk for pk in roster.everyone if roster[pk] == roster[member.player_id])
        return sorted(found)

    @cached_property
    def behind(self) -> list[Club]:
        """The clubs whose last changes a job has yet to take in."""
        return [club for club in self.clubs.values() if not is_digested(club)]

    @property
    def _home(self) -> Club:
        """Their first club lends its currency, its number format and its time zone."""
        return self._memberships[0].club if self._memberships else Club(currency="USD")

    @property
    def usual_currency(self) -> str:
        return self._home.currency

    @property
    def today(self) -> date:
        return self._home.date_at(timezone.now())

    def unit(self, currency: str) -> Unit:
        club = next((club for club in self.clubs.values() if club.currency == currency), self._home)
        return Unit(currency, club.locale)

    def title_of(self, club: int | None, type_: str, place: str = "") -> str:
        return self.clubs[club].name if club else place or ("Elsewhere" if type_ == Type.GAME else type_.capitalize())
