"""The demo's cash nights."""

from datetime import date, timedelta
from random import Random

from tracker.cli.demo.club import BUY_IN, CHIP, SKILL, DemoClub, start_time
from tracker.clubs.models import Player
from tracker.money.sharing import share
from tracker.nights.changes import Change
from tracker.nights.models import Night
from tracker.nights.services import closing, corrections, play, seating, side_money


def book_past_night(demo: DemoClub, day: date, players: list[Player], stakes: int) -> Night:
    """Book a finished, paid night with random results. `stakes` multiplies the usual buy-in."""
    return closing.book_night(demo.by, day, _sittings(demo.rng, day, players, stakes), paid=True)


def open_tonight(demo: DemoClub) -> Night:
    """Start a night and leave it open, with six players, three rebuys, and one of each other thing that moves money."""
    tonight = seating.start(demo.by, demo.players[:6])
    seats = list(tonight.seats.all())
    for seat in seats[1:3]:
        seating.change_seat(demo.by, seat, pays_cash=True)
    play.buy_everyone_in(demo.by, tonight)
    play.buy_in(demo.by, seats[1])
    play.buy_in(demo.by, seats[4], paid_to=seats[0].player)
    mistaken = play.buy_in(demo.by, seats[2])
    corrections.correct(demo.by, tonight, [Change(mistaken, player=seats[1].player)])
    play.buy_chips(demo.by, seats[3], seats[5], BUY_IN // 2)
    play.take_chips_off(demo.by, seats[0], BUY_IN // 2)
    side_money.lend(demo.by, tonight, seats[0].player, seats[3].player, BUY_IN // 2, "For the taxi")
    side_money.side_bet(demo.by, tonight, seats[2].player, seats[5].player, BUY_IN // 4, "A red flop")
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
