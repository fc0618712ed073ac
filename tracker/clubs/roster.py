"""A club's players, with merges followed."""

from collections.abc import Iterable
from functools import cached_property

from tracker.clubs.models import Alias, Club, Player
from tracker.clubs.names import name_key


class _Players(dict[int, Player]):
    """A club's players by id. Outside a snapshot, as in a job, a later query may name one who has just been added."""

    def __init__(self, club: Club) -> None:
        super().__init__((player.pk, player) for player in club.players.all())
        self._club = club

    def __missing__(self, player_id: int) -> Player:
        added = {player.pk: player for player in self._club.players.all() if player.pk not in self}
        self.update(added)
        return added[player_id]


class Roster:
    """Merging rewrites no rows, so readers use `roster[player_id]` to get the player that an id now counts as."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self.everyone: dict[int, Player] = _Players(club)
        self._by_key = {player.key: player for player in self.everyone.values() if not player.hidden}

    def __getitem__(self, player_id: int) -> Player:
        player = self.everyone[player_id]
        while player.merged_into_id:
            player = self.everyone[player.merged_into_id]
        return player

    def ids_of(self, player_id: int) -> list[int]:
        """The ids of this player and of every player merged with them."""
        return [pk for pk in self.everyone if self[pk] == self[player_id]]

    @property
    def current(self) -> list[Player]:
        return [player for player in self.everyone.values() if not (player.merged_into_id or player.archived)]

    def named(self, name: str) -> Player | None:
        """The player with this name, without following merges or aliases."""
        return self._by_key.get(name_key(name))

    @cached_property
    def aliases(self) -> dict[str, Alias]:
        """The current alias for each name key."""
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
