"""Builds the made-up site of a full sample, through the API of a running server."""

import re

from django.core.signing import Signer

from tests.frozen.client import Api, Visitor
from tests.frozen.samples import INPUTS, PASSWORD, SECRET_KEY
from tests.server import wait_for

BOARD = ["2c", "7d", "8h", "Js", "3s"]
STUD_HANDS = {"Ana": "Ah 2h 3c 5d 8s Kc Kd", "Ben": "2c 3d 4s 6h 7h Qc Qd"}
CLUB_RULES = {"equal_distance": "under", "tens": "half", "passes": 2}
LEVELS = [
    {"minutes": 20, "small": 100, "big": 200},
    {"minutes": 10},
    {"minutes": 20, "small": 200, "big": 400, "ante": 400},
]
PRIVATE_NOTE = "A note for the club only"


def move_body(words):
    """The request for a move such as "call", "raise 1.50" or "deal 2c 7d 8h"."""
    move, *rest = words.split()
    return {"move": move} | ({"amount": rest[0]} if move == "raise" else {"cards": rest} if rest else {})


class Club:
    def __init__(self, api, name, **settings):
        self.api, self.name = api, f"{name} (made up)"
        self.id = api.post("clubs/", name=self.name, **settings)["id"]
        self.path = f"clubs/{self.id}/"

    def player(self, name):
        return next(each["id"] for each in self.api.rows(f"{self.path}players/") if each["name"] == name)

    def cash_night(self, names):
        night = Night(self, self.api.post(f"{self.path}nights/", guests=names.split()))
        for name in names.split():
            night.post(f"seats/{night.seats[name]}/buy-in/")
        return night

    def tournament(self, names, **terms):
        made = self.api.post(f"{self.path}tournaments/", guests=names.split(), stack=10000, **terms)
        night = Night(self, self.api.get(f"{self.path}nights/{made['night']}/"))
        self.api.put(f"{night.path}tournament/levels/", levels=LEVELS, keep_as="Short")
        night.post("tournament/enter/", seats=list(night.seats.values()))
        night.post("tournament/draw/")
        night.post("tournament/clock/", move="start")
        return night


class Night:
    def __init__(self, club, answer):
        self.club, self.api, self.path = club, club.api, f"{club.path}nights/{answer['id']}/"
        self.seats = {seat["name"]: seat["id"] for seat in answer["table"]["seats"]}

    def post(self, path, **body):
        return self.api.post(self.path + path, **body)

    def won(self, game, names, pot, **options):
        return self.post("hands/won/", game=game, seats=[self.seats[n] for n in names.split()], pot=pot, **options)

    def showdown(self, game, hands, each="2", **options):
        """`hands` gives each player's cards, or all of their fields."""
        players = [
            {"seat": self.seats[name]}
            | ({} if "pot" in options else {"contributed": each})
            | ({"cards": hand.split()} if isinstance(hand, str) else hand)
            for name, hand in hands.items()
        ]
        return self.post("hands/", game=game, players=players, **options)

    def deal(self, game, stacks, moves, **options):
        stacks = [{"seat": self.seats[name], "stack": stack} for name, stack in stacks.items()]
        self.post("in-play/", game=game, stacks=stacks, **options)
        for move in moves:
            self.post("in-play/move/", **(move_body(move) if isinstance(move, str) else move))

    def play(self, game, stacks, moves, **options):
        self.deal(game, stacks, moves, **options)
        return self.post("in-play/finish/", paid_as_shown=True)

    def holds(self, name, cards):
        return {"move": "hold", "player": self.club.player(name), "cards": cards.split()}

    def knock_out(self, name, by):
        self.post("tournament/knock-out/", players=[{"player": self.club.player(name), "by": self.club.player(by)}])

    def close(self, counts, **choices):
        self.post("count/", counts=[{"seat": self.seats[name], "count": count} for name, count in counts.items()])
        self.post("close/", **choices)

    def share(self, path=""):
        return self.post(f"{path}link/")["link"].removeprefix(self.api.url)


def steps(text):
    return text.split(", ")


class SampleSite:
    """Once built, it holds what the maker needs to freeze beside the database."""

    def __init__(self, server):
        self.url, self.links = server.url, []
        self.owner, self.api = self.sign_up(server.link.removeprefix(server.url), "Ana")
        self.api.patch("me/", email="ana@made-up.example", wants_reminders=False)
        self.clubs = {"usd": self.dollar_club(), "jpy": self.yen_club(), "huf": self.forint_club()}
        self.bankroll()
        # Emails carry this link, and the site sends none here, so it is signed the way that the site signs it.
        token = Signer(key=SECRET_KEY, fallback_keys=[], salt="unsubscribe", sep=".").sign("1")
        self.link("The link that stops emails", f"/unsubscribe/{token}/")

    def sign_up(self, link, name):
        visitor = Visitor(self.url)
        visitor.submit(link, name=name, username=name.lower(), password=PASSWORD)
        return visitor, Api(self.url, re.search(r"hg_[\w-]{40,}", visitor.submit("/account/", name="frozen"))[0])

    def link(self, what, path, shows=(), hides=(), status=200):
        self.links.append({"what": what, "path": path, "status": status, "shows": shows, "hides": hides})

    def invite(self, club, role, **more):
        made = self.api.post(f"{club.path}invitations/", role=role, **more)
        return made["id"], made["link"].removeprefix(self.url)

    def dollar_club(self):
        club = Club(self.api, "Fridays", buy_in="20", smallest_chip="0.25", time_zone="America/Los_Angeles")
        chips = [{"colour": "White", "value": "0.25"}, {"colour": "Red", "value": "1"}]
        self.api.put(f"{club.path}chips/", chips=chips)
        self.imports(club)
        self.people(club)
        self.night_of_every_game(club)
        self.api.patch(f"{club.path}house-rules/", rules=CLUB_RULES, notes="Made up: no phones at the table.")
        self.finished_tournament(club)
        self.payments(club)
        self.api.post(f"{club.path}seasons/", name="Winter", start="2025-01-01", end="2025-03-31")
        self.open_night(club)
        self.running_tournament(club)
        return club

    def imports(self, club):
        for name, choices in [("sheet.csv", {"paid": True}), ("ledger.csv", {"cents": True, "paid": False})]:
            batch = self.api.upload(f"{club.path}imports/", "files", INPUTS / name)
            self.api.post(f"{club.path}imports/{batch['id']}/confirm/", **choices)
        self.import_hands(club, "stars.txt", "paid")

    def import_hands(self, club, name, money):
        batch = self.api.upload(f"{club.path}hand-imports/", "files", INPUTS / name, money=money)
        wait_for(lambda: self.api.get(f"{club.path}hand-imports/{batch['id']}/")["stage"] == "done")

    def people(self, club):
        self.api.post(f"{club.path}players/{club.player('Benny')}/merge/", into=club.player("Ben"))
        self.api.post(f"{club.path}aliases/", player=club.player("Cy"), name="Cyrus")
        _, used = self.invite(club, "scorer", player=club.player("Ben"))
        _, self.member = self.sign_up(used, "Ben")
        revoked_id, revoked = self.invite(club, "owner")
        self.api.send("DELETE", f"{club.path}invitations/{revoked_id}/", {})
        _, self.invitation = self.invite(club, "member", player=club.player("Zoë"))
        self.link("An open invitation", self.invitation, [club.name, "Zoë"])
        self.link("A used invitation", used, hides=[club.name], status=404)
        self.link("A revoked invitation", revoked, hides=[club.name], status=404)

    def night_of_every_game(self, club):
        """The club has no house rules yet, so Splits is on its defaults unless a hand says otherwise."""
        night = club.cash_night("Ana Ben Cy Zoë")
        self.winners_only(night)
        self.showdowns(night)
        self.every_action(night)
        self.mispaid_pots(night)
        removed = night.won("holdem", "Cy", "1")
        self.api.send("DELETE", f"{night.path}hands/{removed['id']}/", {})
        among = [club.player(name) for name in ("Ana", "Cy", "Zoë")]
        night_id = self.api.get(night.path)["id"]
        self.api.post(f"{club.path}expenses/", what="Pizza", payer=among[1], amount="10", among=among, night=night_id)
        night.close({"Ana": "43.25", "Ben": "8.50", "Cy": "27.25", "Zoë": "0"}, share_gap="winners")
        link = night.share()
        self.link("A closed night", link, ["Ana", "Zoë", "11.50"])
        self.link("A recap", f"{link}recap/", ["Ana", "Zoë", "11.50"])
        self.link("A recap's picture", f"{link}recap/picture.svg", ["Ana", "Zoë"])
        self.link("A hand of a shared night", f"{link}hands/{self.noted['id']}/", ["Ben", "12.75"], [PRIVATE_NOTE])

    def winners_only(self, night):
        for game in ("holdem", "omaha", "omaha-hilo", "pineapple", "five-card-draw", "stud", "stud-hilo", "razz"):
            night.won(game, "Ana", "3")
        night.won("splits", "Ben Cy", "3.25")
        night.won("other", "Zoë", "4", winners={"Zoë": 1})

    def showdowns(self, night):
        side_pots = {
            "Ana": {"cards": ["Ah", "As"], "contributed": "1.25"},
            "Ben": {"cards": ["Kh", "Kd"], "contributed": "4"},
            "Cy": {"cards": ["Qh", "Qd"], "contributed": "5"},
            "Zoë": {"folded": True, "contributed": "0.50"},
        }
        night.showdown("holdem", side_pots, board=BOARD)
        night.showdown("holdem", {"Ana": "A K", "Ben": "A K"}, board=BOARD, pot="5.25")  # no suits, and an odd chip
        second = ["Kc", "9d", "4h", "5s", "Tc"]
        night.showdown("holdem", {"Ana": "Ah As", "Ben": "Kh Kd"}, board=BOARD, second_board=second)
        night.showdown("omaha", {"Ana": "Ah As 4d 5d", "Ben": "9h Td Kc Ks"}, board=BOARD)
        night.showdown("omaha", {"Ana": "Ah As 4d 5d 6c", "Cy": "9h Td Kc Ks Qd"}, board=BOARD, hole=5)
        night.showdown("omaha-hilo", {"Ana": "Ah 4s Kd Qd", "Ben": "9h Td Kc Ks"}, board=BOARD)
        night.showdown("pineapple", {"Ana": "Ah As Ad", "Ben": "9h Td"}, board=BOARD)
        night.showdown("five-card-draw", {"Ana": "Ah As 4d 5d 6c", "Ben": "9h 9d Kc Ks Qd"})
        for game in ("stud", "stud-hilo", "razz"):
            night.showdown(game, STUD_HANDS)
        night.showdown("other", {"Ana": {}, "Zoë": {}}, winners={"Ana": 3, "Zoë": 1})
        # Each rule changes who wins these cards, so a later default cannot pass unnoticed.
        near = {"Ana": "4d 2s", "Ben": "5c 3h", "Cy": "Th Td 8s", "Zoë": "9c 9d 7c"}
        night.showdown("splits", near)
        for rules in (
            *({"equal_distance": way} for way in ("under", "over", "inside", "outside")),
            *({"going_over": way} for way in ("under-beats-over", "loses")),
            {"tens": "half"},
        ):
            night.showdown("splits", near, rules=rules)
        declared = {
            "Ana": {"cards": ["5", "K"], "declared": "both"},
            "Ben": {"total": "4.5", "declared": "low"},
            "Cy": {"total": "11", "aces": 1, "declared": "high"},
        }
        night.showdown("splits", declared, targets=["5.5", "21.5"], rules={"declaring": "declare"})

    def every_action(self, night):
        blinds, two = {"small": "0.25", "big": "0.50"}, {"Ana": "20", "Ben": "20"}
        checked_down = "deal 2c 7d 8h, check, check, deal Js, check, check, deal 3s, check, check"

        moves = "raise 4.25, call, call, deal 2c 7d 8h, check, check, deal Js, check, check, deal 3s, check, check"
        shown = [
            {"move": "show", "player": night.club.player(name), "cards": cards.split()}
            for name, cards in [("Ana", "Kh Kd"), ("Ben", "Ah As"), ("Cy", "Qh Qd")]
        ]
        self.noted = night.play("holdem", two | {"Cy": "4.25"}, [*steps(moves), *shown], **blinds)
        self.api.patch(f"{night.path}hands/{self.noted['id']}/", note=PRIVATE_NOTE, starred=True)
        self.link("A hand", night.share(f"hands/{self.noted['id']}/"), ["Ben", "12.75"], [PRIVATE_NOTE])

        # Hole cards that were never shown, a straddle, an ante, and a raise that is too small.
        short = move_body("raise 1.25") | {"irregular": True}
        moves = [night.holds("Ana", "9c 4d"), night.holds("Ben", "6s 5s"), short, "fold", "fold", "fold"]
        hidden = night.play("holdem", two | {"Cy": "20", "Zoë": "20"}, moves, straddles=["1"], ante="0.25", **blinds)
        revoked = night.share(f"hands/{hidden['id']}/")
        self.api.send("DELETE", f"{night.path}hands/{hidden['id']}/link/", {})
        self.link("A revoked link", revoked, hides=["Zoë"], status=404)

        twice = "raise 20, call, run, deal 2c 7d 8h, deal Kc 9d 4h, deal Js, deal 5s, deal 3s, deal Tc"
        night.play("holdem", two, steps(f"{twice}, show Ah As, show Kh Kd"), big_blind_ante="0.50", **blinds)
        moves = f"raise 1.50, call, {checked_down}, show Ah As 4d 5d 6c, show 9h Td Kc Ks Qd"
        night.play("omaha", two, steps(moves), hole=5, limit="pot", **blinds)
        moves = f"call, check, {checked_down}, show Ah 4s Kd Qd, show 9h Td Kc Ks"
        night.play("omaha-hilo", two, steps(moves), limit="fixed", **blinds)
        moves = "deal 2c 7d 8h, deal Kc 9d 4h, raise 2, fold"
        night.play("omaha", two, steps(moves), bomb_pot="1", boards=2, limit="pot")

        # On all defaults: cards are drawn face up, and a player who has passed may draw again.
        moves = "deal 2s, deal Th, check, check, pass, draw Td, raise 0.50, call, draw Kc, pass, check, check"
        moves += ", pass, pass, check, check, show 4d 2s Kc, show 8s Th Td"
        night.play("splits", two, steps(moves), ante="0.25", limit="spread")
        rules = {"drawn_cards": "down", "passes": 1, "passes_counted": "in-a-row", "declaring": "declare"}
        moves = "deal 2s, deal Th, check, check, pass, draw, check, check, pass, check, check, low, high"
        night.play("splits", two, steps(f"{moves}, show 4d 2s, show 8s Th Td"), ante="0.25", rules=rules)

    def mispaid_pots(self, night):
        """One is corrected in the book, one at the table, and one not at all."""
        for how in ("booked", "at_table", None):
            hands = {"Ana": {"cards": ["Kh", "Kd"], "paid": "3"}, "Cy": "Ah As"}
            hand = night.showdown("holdem", hands, each="1.50", board=BOARD)
            assert hand["verdict"] == "mispaid"
            if how:
                night.post(f"hands/{hand['id']}/put-right/", how=how)

    def finished_tournament(self, club):
        night = club.tournament("Ana Ben Cy", buy_in="10", bounty="2")
        night.knock_out("Cy", by="Ben")
        night.knock_out("Ana", by="Ben")
        night.post("tournament/finish/")

    def payments(self, club):
        ana, ben, cy, zoe = map(club.player, ("Ana", "Ben", "Cy", "Zoë"))
        self.api.patch(f"{club.path}plan/options/", pay_links=True)
        self.member.patch(f"{club.path}players/{ben}/handles/", venmo="ben-made-up")
        self.api.post(f"{club.path}plan/pairs/", first=ben, second=cy, bond="apart")
        self.api.post(f"{club.path}payments/", payer=zoe, payee=ana, amount="7")
        claimed = self.member.post(f"{club.path}payments/", payer=ben, payee=ana, amount="2.50")
        self.api.post(f"{club.path}payments/{claimed['id']}/dispute/", reason="It never came")

    def open_night(self, club):
        """It has the club's house rules, a stored receipt and a hand in play. The phone's taps are for it too."""
        night = self.tonight = club.cash_night("Ana Ben Cy Zoë")
        near = {"Ana": "4d 2s", "Ben": "5c 3h", "Cy": "Th Td 8s", "Zoë": "9c 9d 7c"}
        night.showdown("splits", near)
        night.showdown("splits", near, rules={"equal_distance": "over"})
        night.showdown("omaha", {"Ana": "Ah As 4d 5d 6c", "Cy": "9h Td Kc Ks Qd"}, board=BOARD, hole=5)
        moves = "deal 2s, deal Th, check, check, pass, pass, check, check, show 4d 2s, show 8s Th"
        night.play("splits", {"Ana": "20", "Ben": "20"}, steps(moves), targets=["13", "33"], ante="0.25")

        request = {"path": f"{night.path}seats/{night.seats['Ben']}/buy-in/", "body": {"amount": "12.50"}}
        request["key"] = "made-up-key"
        self.receipt = request | {"answer": self.api.send("POST", **request)}

        moves = [*steps("deal 6s, deal 9h"), night.holds("Ana", "7d"), *steps("raise 1, call, pass, draw 9c")]
        options = {"targets": ["13", "33"], "ante": "0.50", "limit": "spread", "least_bet": "0.50", "most_bet": "3"}
        night.deal("splits", {"Ana": "20", "Ben": "32.50"}, moves, **options)
        rest = "raise 2, call, pass, draw Th, check, check, pass, check, check, show 7d 6s, show 5d 9h 9c Th"
        self.in_play = {"night": night.path, "moves": list(map(move_body, steps(rest)))}
        self.link("An open night", night.share(), ["Ben", "Zoë", "32.50"])

    def running_tournament(self, club):
        terms = {"buy_in": "30", "bounty": "5", "late_levels": 1, "table_size": 3, "rebuys": 1, "rebuy_price": "15"}
        night = self.running = club.tournament("Ana Ben Cy Zoë Di", rebuy_chips=5000, **terms)
        night.post("tournament/rebuy/", seat=night.seats["Cy"])
        night.showdown("holdem", {"Ana": "Ah As", "Di": "Kh Kd"}, each="10000", board=BOARD)
        night.knock_out("Di", by="Ana")
        for _ in LEVELS[1:]:  # The last level never ends, so the blinds are the same on any later day.
            night.post("tournament/clock/", move="next")
        link = night.share()
        self.link("A running tournament", link, ["Ana", "Zoë"])
        self.link("The clock for a TV", f"{link}clock/", ["200", "400"])

    def yen_club(self):
        """No decimals, and chips that are not marked in money."""
        stakes = {"buy_in": "3000", "rate_chips": 1000, "rate_money": "3000", "smallest_chip": "5"}
        club = Club(self.api, "Tokyo", currency="JPY", locale="ja_JP", time_zone="Asia/Tokyo", **stakes)
        night = club.cash_night("Ana Ken Yui")
        night.won("holdem", "Ken", "155")
        night.play("holdem", {"Ana": "1000", "Ken": "1000"}, steps("raise 35, fold"), small="5", big="10")
        hands = {"Ken": {"cards": ["Kh", "Kd"], "paid": "90"}, "Yui": "Ah As"}
        mispaid = night.showdown("holdem", hands, each="45", board=BOARD)
        night.post(f"hands/{mispaid['id']}/put-right/", how="booked")
        night.close({"Ana": "1415", "Ken": "1085", "Yui": "500"})
        self.link("A night in yen", night.share(), ["Ken", "1,245"])
        self.api.post(f"{club.path}payments/", payer=club.player("Yui"), payee=club.player("Ana"), amount="501")
        paused = club.tournament("Ana Ken Yui", buy_in="2000")
        paused.post("tournament/clock/", move="pause")
        return club

    def forint_club(self):
        """Babel's releases disagree on how many decimals the forint has."""
        club = Club(self.api, "Budapest", currency="HUF", locale="hu_HU", time_zone="Europe/Budapest", buy_in="5000")
        night = club.cash_night("Ana Réka Bálint")
        night.showdown("holdem", {"Ana": "Ah As", "Réka": "Kh Kd"}, each="750", board=BOARD)
        night.close({"Ana": "10000", "Réka": "3500", "Bálint": "1500"})
        self.link("A night in forints", night.share(), ["Réka", "Bálint"])
        self.api.post(f"{club.path}payments/", payer=club.player("Réka"), payee=club.player("Ana"), amount="1000")
        self.import_hands(club, "log.csv", "none")
        return club

    def bankroll(self):
        for currency, start, buy_in, cash_out in [
            ("USD", "500", "100", "142.75"),
            ("JPY", "50000", "10000", "8765"),
            ("HUF", "90000", "20000", "25000"),
        ]:
            entry = {"currency": currency, "note": "Made up"}
            game = {"buy_in": buy_in, "cash_out": cash_out, "place": "Made-up Casino", "minutes": 150}
            self.api.post("bankroll/entries/", type="deposit", date="2025-01-02", amount=start, **entry)
            self.api.post("bankroll/entries/", type="game", date="2025-01-04", **game, **entry)
            self.api.put(f"bankroll/limits/{currency}/", amount=start)
        self.api.post("bankroll/entries/", type="withdrawal", date="2025-01-06", currency="JPY", amount="1234")
        self.api.upload("bankroll/imports/", "file", INPUTS / "bankroll.csv")
