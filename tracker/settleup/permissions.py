"""Who may act for which player in settling up. Pages, the API and services all ask here."""

from django.core.exceptions import PermissionDenied

from tracker.clubs.writes import Actor
from tracker.settleup.planner import Planner


class PaymentPermissions:
    """Everyone acts for their own wallet, and a scorer also for whoever has no account."""

    def __init__(self, by: Actor, planner: Planner | None = None) -> None:
        holders = list(by.club.memberships.exclude(player=None).values_list("player", flat=True))
        self.by, self.planner = by, planner or Planner(by.club)
        self.roster = self.planner.roster
        self.own = self.roster[by.player_id] if by.player_id else None
        self.own_wallet = self.planner.wallet(self.own) if self.own else frozenset()
        self._have_accounts = {self.roster[pk] for pk in holders if pk in self.roster.everyone}

    def is_own(self, player_id: int) -> bool:
        """Whether this player's money is the actor's: their own, or a partner's in a shared wallet."""
        return self.roster[player_id] in self.own_wallet

    def acts_as(self, player_id: int) -> bool:
        """For what is personal, such as pay handles, which a partner may not change."""
        player = self.roster[player_id]
        return player == self.own or (self.by.scores and player not in self._have_accounts)

    def acts_for(self, *player_ids: int) -> bool:
        """Whether the actor may mark and answer payments for any of these players."""
        return any(self._shares_wallet_with(pk) or self.acts_as(pk) for pk in player_ids)

    def _shares_wallet_with(self, player_id: int) -> bool:
        """A scorer can make and open a link, so a link must not act for a partner who has an account."""
        if self.by.user and self.by.user.via_link and self.roster[player_id] in self._have_accounts:
            return False
        return self.is_own(player_id)

    def require(self, *player_ids: int) -> None:
        if not self.acts_for(*player_ids):
            raise PermissionDenied(self.refusal(*player_ids))

    def require_self(self, player_id: int) -> None:
        if not self.acts_as(player_id):
            raise PermissionDenied(self.refusal(player_id))

    def refusal(self, *player_ids: int) -> str:
        names = " or ".join(self.roster[pk].name for pk in player_ids)
        return f"Only {names} can do that, or a scorer for someone with no account."
