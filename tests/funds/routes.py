"""The rows of `tracker.funds` in the table of routes (see tests/guard/routes.py)."""

from games import Holdem, Player, Showdown, parse_cards
from tests.guard.roles import MEMBER, OWNER, SCORER, form
from tracker.funds.services.high_hands import type_high_hand
from tracker.funds.services.money import add_entry, remove_entry
from tracker.funds.services.setup import start_fund
from tracker.hands.records import Record
from tracker.hands.services.recording import save_hand


def prepare(w):
    """Nothing here changes a balance, so the plan that `settleup` has prepared still holds."""
    by, ana = w.story.by, w.story.player("Ana")
    fund = start_fund(by, "Jackpot", ana, for_high_hand=True, opening=5000)
    w.fund, w.fund_entry = fund.pk, add_entry(by, fund, "fund_cost", 100, ana, note="Cards").pk
    w.removed_fund_entry = remove_entry(by, add_entry(by, fund, "fund_payment", 100, ana)).pk
    w.high_hand = type_high_hand(by, fund, ana, "2 2 3 4 5").pk
    night = w.story.club.nights.get(pk=w.night)
    seats = list(night.seats.all()[:2])
    players = tuple(
        Player(seat.player.name, parse_cards(cards), 100) for seat, cards in zip(seats, ("AhAd", "KhKd"), strict=True)
    )
    showdown = Showdown(Holdem(), players, parse_cards("As Ac 7d 8h 2c"))
    w.four_aces = save_hand(by, night, Record(showdown, [seat.player_id for seat in seats], "USD", 2)).pk


def pages(w):
    funds = f"/clubs/{w.club}/funds/"
    fund, settings = f"{funds}{w.fund}/", {"name": "Kitty", "holder": w.meg, "per_player": "1"}
    money = {"player": w.meg, "amount": "2", "note": "Dice"}
    return [
        ("GET", funds, MEMBER, None),
        *form(f"{funds}new/", OWNER, OWNER, settings),
        *form(f"{fund}settings/", OWNER, OWNER, settings),
        *form(fund, MEMBER, SCORER, {"player": w.meg, "cards": "K K K K 9"}),
        *form(f"{fund}new/pay-out/", SCORER, SCORER, money),
        ("POST", f"{fund}hands/{w.four_aces}/", SCORER, {}),
        *form(f"{funds}entries/{w.fund_entry}/", MEMBER, SCORER, money),
        ("POST", f"{funds}entries/{w.fund_entry}/remove/", SCORER, {}),
        ("POST", f"{funds}entries/{w.removed_fund_entry}/restore/", SCORER, {}),
        *(("POST", f"{funds}high-hands/{w.high_hand}/{act}/", SCORER, {}) for act in ("remove", "restore")),
        *form(f"/clubs/{w.club}/nights/{w.night}/funds/{w.fund}/", SCORER, SCORER, {"per_player": "1"}),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    fund = f"{club}funds/{w.fund}/"
    return [
        *(("GET", path, MEMBER, None) for path in (f"{club}funds/", fund, f"{fund}entries/")),
        ("POST", f"{club}funds/", OWNER, {"name": "Kitty", "holder": w.meg, "per_player": "1"}),
        ("PATCH", fund, OWNER, {"holder": w.meg}),
        ("POST", f"{fund}entries/", SCORER, {"kind": "fund_payout", "player": w.meg, "amount": "2", "note": "Quads"}),
        ("GET", f"{fund}nights/{w.night}/", MEMBER, None),
        ("PATCH", f"{fund}nights/{w.night}/", SCORER, {"per_player": "1", "excused": [w.meg]}),
        ("POST", f"{fund}high-hand/", SCORER, {"player": w.meg, "cards": "K K K K 9"}),
        ("POST", f"{club}fund-entries/{w.fund_entry}/change/", SCORER, {"amount": "2"}),
        ("POST", f"{club}fund-entries/{w.fund_entry}/void/", SCORER, {}),
        ("POST", f"{club}fund-entries/{w.removed_fund_entry}/restore/", SCORER, {}),
        *(("POST", f"{club}high-hands/{w.high_hand}/{act}/", SCORER, {}) for act in ("remove", "restore")),
    ]
