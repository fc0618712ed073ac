"""A made-up club with a year of nights. Every name and figure in it is invented."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games import Blinds, Game, Holdem, Splits, judge, parse_cards
from games.cards import DECK
from tracker.bankroll import demo as bankroll
from tracker.cli.bots import Style, play_hand
from tracker.clubs.models import Player, User
from tracker.clubs.services import Settings, change_chip_set, create_club, player_named
from tracker.clubs.writes import Actor
from tracker.hands.presenter import present_hand
from tracker.hands.records import Record
from tracker.hands.services import live
from tracker.hands.services.recording import ShowdownSeat, log_showdown, note_paid, save_hand
from tracker.ledger.models import Table
from tracker.money.sharing import share
from tracker.nights.models import Night
from tracker.nights.services import closing, play, seating
from tracker.nights.sheet import NightSheet
from tracker.settleup.services.costs import add_expense
from tracker.settleup.services.payments import pay_line
from tracker.settleup.services.plans import refresh_plan
from tracker.settleup.tabs import settling
from tracker.stats.services.seasons import add_season
from tracker.tournaments.services import play as tournament
from tracker.tournaments.services import setup
from tracker.tournaments.services.ending import finish
from tracker.tournaments.services.timing import move_clock

_SKILL = {"Ana": 1.2, "Ben": 0.8, "Cal": 1.3, "Di": 1.0, "Ed": 0.75, "Fay": 1.1, "Gus": 0.9, "Hana": 1.0}
_STYLES = {name: Style(loose=0.3 - skill / 4, bold=skill / 2) for name, skill in _SKILL.items()}
_BUY_IN, _CHIP = 2000, 25
_LOGGED_NIGHTS, _HANDS_A_NIGHT = 7, 40
_MIXED: list[Game] = [Holdem(), Holdem(), Splits(7, 27), Splits(13, 33)]


@transaction.atomic
def demo_owner() -> User:
    if owner := User.objects.filter(username="demo").first():
        return owner
    owner = User(username="demo", name="Ana")
    owner.set_unusable_password()
    owner.save()
    club = create_club(owner, "USD", Settings("Friday Game (made up)", _BUY_IN, smallest_chip=_CHIP))
    by, rng = Actor.of(owner, club.pk), Random(7)
    change_chip_set(by, [("White", 25), ("Red", 100), ("Green", 500), ("Black", 2000)])
    players = [player_named(by, name) for name in _SKILL]

    today = club.date_at(timezone.now())
    last_friday = today - timedelta(days=(today.weekday() - 5) % 7 + 1)
    for weeks_ago in reversed(range(52)):
        day, table = (
            last_friday - timedelta(weeks=weeks_ago, days=weeks_ago % 7 == 6),
            rng.sample(players, rng.randint(5, 8)),
        )
        if weeks_ago < _LOGGED_NIGHTS:
            night = _play_a_night(by, rng, day, table, [Holdem()] if weeks_ago % 3 else _MIXED, paid=weeks_ago > 2)
        else:
            night = closing.book_night(by, day, _sittings(rng, day, table, 2 if weeks_ago % 9 == 0 else 1), paid=True)
        if weeks_ago < 3:
            add_expense(by, "Pizza", table[0], 3800, table, night=night)
        if weeks_ago in (1, 2):
            refresh_plan(club)
            for each in settling(club).lines:
                pay_line(by, each.line)

    add_season(by, "First half", last_friday - timedelta(weeks=52), last_friday - timedelta(weeks=26))
    add_season(by, "Second half", last_friday - timedelta(weeks=25, days=6))

    _hold_tournaments(by, rng, players, last_friday)

    tonight = seating.start(by, players[:6])
    seats = list(tonight.seats.all())
    for seat in seats[1:3]:
        seating.change_seat(by, seat, pays_cash=True)
    for seat in [*seats, seats[1], seats[4], seats[1]]:
        play.buy_in(by, seat)
    _deal(by, rng, tonight)
    _play_a_hand(by, tonight)
    bankroll.fill(owner)
    return owner


def _evening(day: date) -> datetime:
    return datetime.combine(day, time(19), UTC)


def _sittings(rng: Random, day: date, players: list[Player], stakes: int) -> list[closing.Sitting]:
    bought = {player: stakes * _BUY_IN * rng.choice([1, 1, 1, 1, 2, 3]) for player in players}
    luck = {player: int(bought[player] * _SKILL[player.name] * max(0, rng.gauss(1, 0.7))) for player in players}
    luck[players[0]] += 1  # someone has the chips
    stacks, began = share(sum(bought.values()) // _CHIP, luck), _evening(day)
    return [
        closing.Sitting(
            player, bought[player], _CHIP * stacks[player], began, began + timedelta(hours=rng.randint(3, 5))
        )
        for player in players
    ]


def _play_a_night(by: Actor, rng: Random, day: date, players: list[Player], games: list[Game], paid: bool) -> Night:
    """Every hand is played and logged, and the cash-outs are what the hands leave."""
    stacks, began = dict.fromkeys(players, _BUY_IN), _evening(day)
    bought, records = dict(stacks), []
    for number in range(_HANDS_A_NIGHT):
        for player in (player for player in players if stacks[player] < 8 * _CHIP):
            stacks[player] += _BUY_IN
            bought[player] += _BUY_IN
        order, game = players[number % len(players) :] + players[: number % len(players)], rng.choice(games)
        blinds = Blinds(ante=_CHIP) if isinstance(game, Splits) else Blinds(_CHIP, 2 * _CHIP)
        history = play_hand(rng, game, {player.name: stacks[player] for player in order}, blinds, _CHIP, _STYLES)
        for player, net in zip(order, (judge(history).net or {}).values(), strict=True):
            stacks[player] += net
        history = history._replace(digits=2, played_at=began + timedelta(minutes=5 * number))
        records.append(Record(history, [player.pk for player in order], "USD", 2))
    ended = began + timedelta(minutes=5 * _HANDS_A_NIGHT)
    night = closing.book_night(by, day, [closing.Sitting(p, bought[p], stacks[p], began, ended) for p in players], paid)
    night.buy_in, night.every_hand = _BUY_IN, True
    night.save()
    for record in records:
        save_hand(replace(by, writing=True), night, record)
    return night


def _hold_tournaments(by: Actor, rng: Random, players: list[Player], last_friday: date) -> None:
    """One every other month, paid at once; and one that is going on."""
    terms = setup.Terms(_BUY_IN, 5000, bounty=500, table_size=5, late_levels=4, rebuys=1)
    for weeks_ago in (40, 31, 22, 13, 4, None):
        cup = setup.set_up(by, terms, players, minutes=210, antes=True)
        tournament.enter(by, cup, seats := list(cup.night.seats.all()))
        tournament.draw(by, cup)
        tournament.rebuy(by, cup, rng.choice(seats))
        left = sorted(players, key=lambda player: _SKILL[player.name] * rng.random())
        while len(left) > (1 if weeks_ago else 6):
            tournament.knock_out(by, cup, [tournament.Bust(left.pop(0), rng.choice(left))])
        if weeks_ago:
            seating.change_night(by, cup.night, date=last_friday - timedelta(weeks=weeks_ago, days=-1))
            Table.objects.filter(night=cup.night).update(prepaid=True)
            finish(by, cup)
        else:
            move_clock(by, cup, "next")


def _deal(by: Actor, rng: Random, night: Night) -> None:
    for game in (Splits(7, 27), Holdem()):
        deck, sheet = rng.sample(DECK, 52), NightSheet(night)
        parts = [
            ShowdownSeat(row.seat, tuple(deck.pop() for _ in range(2 if game.board_size else size)), put_in)
            for row, size, put_in in zip(rng.sample(sheet.rows, 3), (2, 4, 3), (650, 1200, 1200), strict=True)
        ]
        hand = log_showdown(by, night, game, [deck[: game.board_size]], parts)
        note_paid(
            by, hand, {seat["player"]: seat["payout"] for seat in present_hand(hand, sheet.roster, "en_US").seats}
        )


def _play_a_hand(by: Actor, night: Night) -> None:
    stacks = dict(zip(night.seats.all(), (2350, 875, 3100, 2000, 4200, 1475), strict=True))
    in_play = live.begin(by, night, live.Deal(Holdem(), stacks, Blinds(25, 50)))
    moves = "raise 150,fold,call,fold,fold,raise 875,call,call,deal Qs9h4h,raise 2225,call,deal 2c,deal Kh"
    for move in [*moves.split(","), "show AhJh", "show QcQd", "show 9s9d"]:
        verb, _, what = move.partition(" ")
        live.act(by, in_play, verb, int(what) if what.isdigit() else None, () if what.isdigit() else parse_cards(what))
    live.finish(by, in_play, paid_as_shown=True)
