"""The inverse of `read_showdown`, for checking that it reads every key."""

from games.cards import RANKS
from games.variants.points import decimal_points


def _write_player(player):
    return {
        "name": player.name,
        "cards": list(map(str, player.cards)),
        "contributed": player.contributed,
        "folded": player.folded,
        "ante": player.ante,
        "dead": player.dead,
        "declared": player.declared,
        "mucked": player.mucked,
        "total": decimal_points(player.total[0]) if player.total else None,
        "aces": player.total[1] if player.total else 0,
        "down": list(map(str, player.down)),
    }


def write_showdown(showdown):
    facts, players = showdown.facts, showdown.players
    return {
        **showdown.game.as_json(),
        "board": list(map(str, showdown.board)),
        "chip": showdown.chip,
        "more_boards": [list(map(str, board)) for board in showdown.more_boards],
        "rake": showdown.rake.total,
        "pots_after_rake": list(showdown.rake.pots),
        "players": list(map(_write_player, players)),
        "paid": None if showdown.paid is None else dict(showdown.paid),
        "carried_in": showdown.carried_in,
        "queen": facts.queen,
        "follower": facts.follower and RANKS[facts.follower - 2],
        "hole_spades": [str(card or "none") for card in facts.hole_spades],
        "turns": [{"name": players[seat].name, "amount": amount} for seat, amount in showdown.turns],
    }
