"""The demo's cash nights."""

from datetime import date, timedelta
from random import Random

from tracker.cli.demo.club import BUY_IN, CHIP, SKILL, DemoClub, start_time
from tracker.clubs.models import Player
from tracker.money.sharing import share
from tracker.nights.models import Night
from tracker.nights.services import closing, play, seating


def book_past_night(demo: DemoClub, day: date, players: list[Player], stakes: int) -> Night:
    """Book a finished, paid night with random results. `stakes` multiplies the usual buy-in."""
    return closing.book_night(demo.by, day, _sittings(demo.rng, day, players, stakes), paid=True)


def open_tonight(demo: DemoClub) -> Night:
    """Start a night and leave it open, with six players and three rebuys."""
    tonight = seating.start(demo.by, demo.players[:6])
    seats = list(tonight.seats.all())
    for seat in seats[1:3]:
        seating.change_seat(demo.by, seat, pays_cash=True)
    for seat in [*seats, seats[1], seats[4], seats[1]]:
        play.buy_in(demo.by, seat)
    return tonight


def _sittings(rng: Random, day: date, players: list[Player], stakes: int) -> list[closing.Sitting]:
    bought = {player: stakes * BUY_IN * rng.choice([1, 1, 1, 1, 2, 3]) for player in players}
    luck = {player: int(bought[player] * SKILL[player.name] * max(0, rng.gauss(1, 0.7))) for player in players}
    luck[players[0]] += 1  # someone has the chips
    stacks, began = share(sum(bought.values()) // CHIP, luck), start_time(day)
    return [
        closing.Sitting(
            player, bought[player], CHIP * stacks[player], began, began + timedelta(hours=rng.randint(3, 5))
        )
        for player in players
    ]
