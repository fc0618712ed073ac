"""Drawing for seats and for the dealer, and the deal going round."""

from random import SystemRandom
from typing import Any

from games import draw_for_dealer
from games.cards import DECK
from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.nights.models import Night, Seat
from tracker.nights.services.seating import require_open
from tracker.nights.sheet import NightSheet


@writes(Role.SCORER)
def draw_seats(by: Actor, night: Night) -> Night:
    require_open(night)
    seats = list(night.seats.all())
    for position, seat in enumerate(SystemRandom().sample(seats, len(seats))):
        seat.position = position
    Seat.objects.bulk_update(seats, ["position"])
    return night


@writes(Role.SCORER)
def draw_dealer(by: Actor, night: Night) -> Night:
    require_open(night)
    players = [str(row.seat.player_id) for row in NightSheet(night).rows if row.state != "out"]
    if not 2 <= len(players) <= len(DECK):
        raise ConflictError(f"A draw needs 2 to {len(DECK)} players at the table.")
    dealer, turned = draw_for_dealer(players)
    night.dealer_id, night.turned = int(dealer), {player: str(card) for player, card in turned.items()}
    night.save()
    return night


@writes(Role.SCORER)
def pass_deal(by: Actor, night: Night, after: Seat | None = None) -> Night:
    """To the left of `after`, or of the present dealer."""
    require_open(night)
    sheet = NightSheet(night)
    last = after or (sheet.dealer.seat if sheet.dealer else night.seats.last())
    row = sheet.next_to_deal(last.player_id) if last else None
    night.dealer_id, night.turned = row.seat.player_id if row else None, {}
    night.save()
    return night


@writes(Role.SCORER)
def remember_game(by: Actor, night: Night, key: str, settings: dict[str, Any]) -> None:
    night.game, night.game_settings = key, night.game_settings | {key: night.game_settings.get(key, {}) | settings}
    night.save()
