"""Which game a night is playing, and the games that a dealer can call.

A form names a game by a reference: a key of the catalogue, or `own-12` for one of the club's own.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games import Game, game_from, game_named, search_games
from games.variants.catalogue import CATALOGUE
from games.variants.families import FIRST_RELEASE
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club
from tracker.hands.models import GameCall, OwnGame
from tracker.nights.models import Night, State

SETUP_OPTIONS = ("targets", "hole", "deal")  # how a game is dealt, which a night remembers by the game's key
_RECENT_COUNT = 6
_CALLS_READ = 60


class GameOption(NamedTuple):
    reference: str
    game: Game


def game_with_night_rules(night: Night, options: Mapping[str, Any], most_cards: int = 0) -> Game:
    """As `game_from`. A game with targets takes the night's house rules, apart from any that `options` gives."""
    given = options.get("rules") or {}
    if _has_targets(game_named(options["game"])) and isinstance(given, Mapping):
        options = {**options, "rules": {**night.house_rules, **given}}
    return game_from(options, most_cards)


def _has_targets(game: Game) -> bool:
    return game.description.ranks_by("target")


def usual_game(night: Night, key: str) -> Game:
    """A game of the catalogue, dealt as it last was."""
    if CATALOGUE[key].description.pot == "named":
        return CATALOGUE[key]
    settings = night.game_settings.get(key, {})
    return game_with_night_rules(
        night, {"game": key} | {name: settings[name] for name in SETUP_OPTIONS if name in settings}
    )


def stand_in_night(club: Club) -> Night:
    """An unsaved night, for a game with no night open. Its amounts are money."""
    chip = 1 if club.rate_chips else club.smallest_chip
    return Night(club=club, buy_in=club.buy_in, smallest_chip=chip, house_rules=club.house_rules, state=State.CLOSED)


def current_call(night: Night) -> GameCall | None:
    return night.game_calls.first() if night.pk else None


def current_game(night: Night) -> Game:
    """The game of the next hand, with every house rule and any wild cards that were called for it."""
    call = current_call(night)
    return call.game if call else usual_game(night, night.game)


def own_reference(own: OwnGame) -> str:
    return f"own-{own.pk}"


def _reference(call: GameCall) -> str:
    return f"own-{call.own_game_id}" if call.own_game_id else call.definition["game"]


def current_reference(night: Night) -> str:
    call = current_call(night)
    return _reference(call) if call else night.game


def own_games(club: Club) -> list[GameOption]:
    found = [GameOption(own_reference(own), own.game) for own in club.own_games.filter(removed=False)]
    return sorted(found, key=lambda each: each.game.name.casefold())


def find_game(night: Night, reference: str) -> Game:
    """The game as it would be called: one of the club's own, or one of the catalogue's as it was last set up."""
    if reference not in CATALOGUE:
        if game := dict(own_games(night.club)).get(reference):
            return game
        raise RefusedError("That game is not on the club’s list. Choose another.", "game")
    # Another night's targets carry over in `game_settings`, and its house rules must not replace tonight's.
    calls = night.club.game_calls.filter(own_game=None, definition__game=reference)
    if _has_targets(CATALOGUE[reference]):
        calls = calls.filter(night_id=night.pk or 0)
    call = calls.first()
    game = game_from(call.definition) if call else None
    return game if game and not game.is_own else usual_game(night, reference)


def recent_games(club: Club) -> list[GameOption]:
    """The latest first. The club's own games and then the best-known ones fill any places that are left."""
    offered = dict(own_games(club))
    called = [_reference(call) for call in club.game_calls.all()[:_CALLS_READ]]
    references = dict.fromkeys([*called, *offered, *FIRST_RELEASE])
    offered |= CATALOGUE
    return [GameOption(each, offered[each]) for each in references if each in offered][:_RECENT_COUNT]


def matching_games(club: Club, text: str) -> list[GameOption]:
    """By any of their names, the closest first."""
    own = {game: reference for reference, game in own_games(club)}
    return [GameOption(own.get(game, game.key), game) for game in search_games(text, own)]
