"""Who may speak for whom about a payment."""

from django.core.exceptions import PermissionDenied

from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor


class PaymentPermissions:
    """Everyone speaks for themselves, and a scorer also for whoever has no account."""

    def __init__(self, by: Actor, roster: Roster | None = None) -> None:
        holders = list(by.club.memberships.exclude(player=None).values_list("player", flat=True))
        self.by, self.roster = by, roster or Roster(by.club)
        self.own = self.roster[by.player_id] if by.player_id else None
        self._have_accounts = {self.roster[pk] for pk in holders if pk in self.roster.everyone}

    def speaks_for(self, player_id: int | None) -> bool:
        player: Player | None = self.roster[player_id] if player_id else None
        return bool(player) and (player == self.own or (self.by.scores and player not in self._have_accounts))

    def refusal(self, *player_ids: int | None) -> str:
        """Blank if they speak for any of these."""
        if any(map(self.speaks_for, player_ids)):
            return ""
        names = " or ".join(self.roster[pk].name for pk in player_ids if pk)
        return f"Only {names} can do that, or a scorer for someone with no account."

    def require(self, *player_ids: int | None) -> None:
        if refusal := self.refusal(*player_ids):
            raise PermissionDenied(refusal)
