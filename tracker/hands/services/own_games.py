"""A club's own games."""

from games import Game, HandError, game_named
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.names import name_key
from tracker.clubs.writes import Actor, digest_of, writes
from tracker.hands.called_games import current_call
from tracker.hands.models import OwnGame
from tracker.hands.services.calling import without_winners
from tracker.nights.models import State

MAX_OWN_GAMES = 200


def game_digest(own: OwnGame) -> str:
    """For a form to carry, so that it overwrites nobody else's change."""
    return digest_of(own.definition)


def _check_name(by: Actor, game: Game, own: OwnGame | None) -> None:
    try:
        taken = game_named(game.name).name
    except HandError:
        pass
    else:
        raise RefusedError(f"That name belongs to {taken}. Give the game a name of its own.", "name")
    others = by.club.own_games.filter(removed=False).exclude(pk=own.pk if own else 0)
    if any(name_key(str(other)) == name_key(game.name) for other in others):
        raise RefusedError(f"The club already has a game called {game.name}.", "name")
    if len(others) >= MAX_OWN_GAMES:
        raise RefusedError(f"A club can have at most {MAX_OWN_GAMES} games of its own.")


@writes(Role.SCORER)
def add_game(by: Actor, game: Game) -> OwnGame:
    _check_name(by, game, None)
    return by.club.own_games.create(definition=without_winners(game).as_json())


@writes(Role.SCORER)
def change_game(by: Actor, own: OwnGame, game: Game, seen: str | None = None) -> OwnGame:
    """A night that is playing it plays the new version from its next hand."""
    if seen not in (None, game_digest(own)):
        raise ConflictError("Someone has changed this game since you opened it, so nothing was saved. Open it again.")
    _check_name(by, game, own)
    definition = without_winners(game).as_json()
    if definition != own.definition:
        own.definition = definition
        own.save()
        calls = own.calls.filter(night__state=State.OPEN).select_related("night")
        playing = [call.pk for call in calls if call == current_call(call.night)]
        own.calls.filter(pk__in=playing).update(definition=definition, for_one_hand=None)
    return own


@writes(Role.SCORER)
def set_removed(by: Actor, own: OwnGame, removed: bool) -> OwnGame:
    """Take it off the club's list, or put it back."""
    if not removed:
        _check_name(by, own.game, own)
    own.removed = removed
    own.save()
    return own
