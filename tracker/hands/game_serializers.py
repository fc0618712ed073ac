"""The API's shapes for games: the catalogue, a club's own, the called game and the middle."""

from typing import Any

from rest_framework import serializers

from games import Game, HandError, game_from, how_to_play, wild_words
from games.showdown.resolution import MAX_PLAYERS
from games.variants.catalogue import names_of
from tracker.clubs.errors import RefusedError
from tracker.clubs.stored_rules import to_v1_rules
from tracker.hands.called_games import find_game, game_with_night_rules
from tracker.nights.models import Night, Seat
from tracker.web.api import Amount, ClubRowField, PlainSerializer

_OWN_GAME_OPTIONS = ("hole", "deal", "targets", "wild", "jokers", "rules")


class GameSerializer(PlainSerializer):
    game = serializers.CharField(help_text="A `game` from the club's list of games, such as `holdem` or `own-3`.")
    targets = serializers.ListField(child=serializers.CharField(), required=False, help_text="For a game of totals.")
    rules = serializers.DictField(
        required=False,
        help_text="House rules. In Splits, giving one that is not the standard rule sets aside all of the night's.",
    )
    hole = serializers.IntegerField(required=False, help_text="The cards in the first deal, where that can vary.")
    deal = serializers.CharField(required=False, help_text="For a game that is dealt in several ways.")
    wild = serializers.ListField(child=serializers.CharField(), required=False, help_text="Extra: `2`, or `Jh`.")
    jokers = serializers.IntegerField(required=False)
    winners = serializers.JSONField(required=False, help_text="Where they are named: names and their shares.")


def _catalogue_game(data: dict[str, Any], night: Night, most_cards: int) -> Game:
    """As /api/v1/ has always had it, Splits rules that depart from the standard ones replace all of the night's."""
    if to_v1_rules(data.get("rules", {})):
        return game_from(data, most_cards)
    return game_with_night_rules(night, data, most_cards)


def game_of(data: dict[str, Any], night: Night, most_cards: int = 0) -> Game:
    try:
        if not data["game"].startswith("own-"):
            return _catalogue_game(data, night, most_cards)
        game = find_game(night, data["game"]).changed(**{key: data[key] for key in _OWN_GAME_OPTIONS if key in data})
        return game_from(game.as_json() | {"winners": data.get("winners")})
    except HandError as error:
        raise RefusedError(str(error), error.field) from None


class CallSerializer(GameSerializer):
    winners = None  # type: ignore[assignment]
    one_hand = serializers.BooleanField(default=True, help_text="Whether `wild` and `jokers` end with the next hand.")


class OwnGameSerializer(PlainSerializer):
    game = serializers.CharField(required=False, help_text="The game to start from. Leave it out to change this one.")
    name = serializers.CharField(required=False)
    note = serializers.CharField(required=False, allow_blank=True)
    changes = serializers.DictField(
        required=False,
        help_text="Any of `hole`, `deal`, `halves`, `use`, `targets`, `wilds` and `jokers`, and house rules by name.",
    )


class GameInfoSerializer(PlainSerializer):
    game = serializers.CharField(help_text="What to send to play it.")
    id = serializers.IntegerField(allow_null=True, help_text="If it is one of the club's own.")
    title = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField())
    wild = serializers.CharField()
    how_to_play = serializers.ListField(child=serializers.CharField())
    description = serializers.JSONField(help_text="Its deck, steps, pot and every house rule.")


def game_info(reference: str, game: Game, night: Night) -> dict[str, Any]:
    own_id = reference.removeprefix("own-")
    return {
        "game": reference,
        "id": int(own_id) if own_id.isdecimal() else None,
        "title": game.title,
        "names": list(names_of(game)),
        "wild": wild_words(game),
        "how_to_play": how_to_play(game, night.chip_unit.show),
        "description": game.as_json()["description"],
    }


class MiddleSerializer(PlainSerializer):
    amount = Amount("chip_unit")


class HandOutSerializer(PlainSerializer):
    seats = serializers.ListField(child=ClubRowField(Seat), max_length=MAX_PLAYERS, help_text="They share it evenly.")
    add_to_counts = serializers.BooleanField(default=False, help_text="Raise the cash-outs of those who are counted.")
    seen = Amount("chip_unit", required=False, help_text="The middle last seen. If it has changed, 409.")
