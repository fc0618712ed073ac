"""A club's players, with merges followed."""

from collections.abc import Iterable
from functools import cached_property

from tracker.clubs.models import Alias, Club, Player
from tracker.clubs.names import name_key


class Roster:
    """Rows keep the player that they were written with. Whoever reads them looks that player up here."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self.everyone = {player.pk: player for player in club.players.all()}
        self._by_key = {player.key: player for player in self.everyone.values()}

    def __getitem__(self, player_id: int) -> Player:
        player = self.everyone[player_id]
        while player.merged_into_id:
            player = self.everyone[player.merged_into_id]
        return player

    def ids_of(self, player_id: int) -> list[int]:
        """Of this person, under every name that has been merged."""
        return [pk for pk in self.everyone if self[pk] == self[player_id]]

    @property
    def current(self) -> list[Player]:
        return [player for player in self.everyone.values() if not (player.merged_into_id or player.archived)]

    def named(self, name: str) -> Player | None:
        """The player who has this very name, merged or not."""
        return self._by_key.get(name_key(name))

    @cached_property
    def aliases(self) -> dict[str, Alias]:
        """Those in force, by key."""
        return {alias.key: alias for alias in self._club.aliases.all()}

    @property
    def other_names(self) -> list[Alias]:
        """The aliases that are not simply their player's own name."""
        return [alias for alias in self.aliases.values() if alias.key != self.everyone[alias.player_id].key]

    def add_up(self, amounts: Iterable[tuple[int, int]]) -> dict[Player, int]:
        totals: dict[Player, int] = {}
        for player_id, amount in amounts:
            totals[self[player_id]] = totals.get(self[player_id], 0) + amount
        return totals
