"""The demo's hands: whole nights played by bots, and a few hands on the open night."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from games import Blinds, Game, Holdem, Splits, game_named, judge, parse_cards
from games.cards import DECK
from tracker.cli.demo.bots import Style, play_hand
from tracker.cli.demo.club import BUY_IN, CHIP, SKILL, DemoClub, start_time
from tracker.clubs.models import Player
from tracker.clubs.writes import Actor
from tracker.hands.records import Record
from tracker.hands.services import live, own_games
from tracker.hands.services.recording import ShowdownSeat, log_showdown, save_hand
from tracker.nights.models import Night
from tracker.nights.services import closing
from tracker.nights.sheet import NightSheet

_STYLES = {name: Style(loose=0.3 - skill / 4, bold=skill / 2) for name, skill in SKILL.items()}
_HANDS_A_NIGHT = 40
_MIXED: list[Game] = [Holdem(), Holdem(), Splits(7, 27), Splits(13, 33)]


def play_night(demo: DemoClub, day: date, players: list[Player], mixed_games: bool, paid: bool) -> Night:
    """Every hand is played and logged, and the cash-outs are what the hands leave."""
    by, rng = demo.by, demo.rng
    games: list[Game] = _MIXED if mixed_games else [Holdem()]
    stacks, began = dict.fromkeys(players, BUY_IN), start_time(day)
    bought, records = dict(stacks), []
    for number in range(_HANDS_A_NIGHT):
        for player in (player for player in players if stacks[player] < 8 * CHIP):
            stacks[player] += BUY_IN
            bought[player] += BUY_IN
        order, game = players[number % len(players) :] + players[: number % len(players)], rng.choice(games)
        blinds = Blinds(ante=CHIP) if isinstance(game, Splits) else Blinds(CHIP, 2 * CHIP)
        history = play_hand(rng, game, {player.name: stacks[player] for player in order}, blinds, CHIP, _STYLES)
        for player, net in zip(order, (judge(history).net or {}).values(), strict=True):
            stacks[player] += net
        history = history._replace(digits=2, played_at=began + timedelta(minutes=5 * number))
        records.append(Record(history, [player.pk for player in order], "USD", 2))
    ended = began + timedelta(minutes=5 * _HANDS_A_NIGHT)
    night = closing.book_night(by, day, [closing.Sitting(p, bought[p], stacks[p], began, ended) for p in players], paid)
    night.buy_in, night.every_hand = BUY_IN, True
    night.save()
    for record in records:
        save_hand(replace(by, writing=True), night, record)
    return night


def log_tonights_hands(demo: DemoClub, night: Night) -> None:
    _log_showdowns(demo.by, demo.rng, night)
    _log_dealers_choice(demo.by, night)
    _log_three_way_all_in(demo.by, night)


def _log_showdowns(by: Actor, rng: Random, night: Night) -> None:
    for game in (Splits(7, 27), Holdem()):
        deck, sheet = rng.sample(DECK, 52), NightSheet(night)
        parts = [
            ShowdownSeat(row.seat, tuple(deck.pop() for _ in range(2 if game.board_size else size)), put_in)
            for row, size, put_in in zip(rng.sample(sheet.rows, 3), (2, 4, 3), (650, 1200, 1200), strict=True)
        ]
        log_showdown(by, night, game, [deck[: game.board_size]], parts, paid_as_judged=True)


def _log_dealers_choice(by: Actor, night: Night) -> None:
    """A hand of a game that the club made up, and one with wild cards and a side pot."""
    own = game_named("cincinnati").changed(
        name="Friday Special", note="Made up for this demo.", hole=4, wilds=["Jh", "Js"], low_half="eight-or-better"
    )
    own_games.add_game(by, own)
    hands = [
        (own, "Ts 9s 4d 2c 7h", {"Jh Qs 8s Kd": 600, "Ac 3d 5h 5c": 600}),
        (
            game_named("omaha-hilo").changed(wild=["2"]),
            "Ks Kd 8c 5h 3d",
            {"As 4d Qh Jc": 1200, "Kh 2c Qs 9d": 800, "8h 8s 6c Td": 1200},
        ),
    ]
    for game, board, held in hands:
        seats = zip(night.seats.all(), held.items(), strict=False)
        parts = [ShowdownSeat(seat, parse_cards(cards), put_in) for seat, (cards, put_in) in seats]
        log_showdown(by, night, game, [parse_cards(board)], parts, paid_as_judged=True)


def _log_three_way_all_in(by: Actor, night: Night) -> None:
    stacks = dict(zip(night.seats.all(), (2350, 875, 3100, 2000, 4200, 1475), strict=True))
    in_play = live.begin(by, night, live.Deal(Holdem(), stacks, Blinds(25, 50)))
    moves = "raise 150,fold,call,fold,fold,raise 875,call,call,deal Qs9h4h,raise 2225,call,deal 2c,deal Kh"
    for move in [*moves.split(","), "show AhJh", "show QcQd", "show 9s9d"]:
        verb, _, what = move.partition(" ")
        live.act(by, in_play, verb, int(what) if what.isdigit() else None, () if what.isdigit() else parse_cards(what))
    live.finish(by, in_play, paid_as_shown=True)
