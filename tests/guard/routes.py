"""The table of routes: a club with one of everything, and who may send what to each route."""

from datetime import date
from types import SimpleNamespace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import resolve
from rest_framework.test import APIClient

from games import Blinds, Holdem, Splits, parse_cards
from tests.bankroll import routes as bankroll_routes
from tests.formats.reading import SAMPLES
from tests.guard import tournament_routes
from tests.imports import routes as import_routes
from tests.story import Browser, Story, api_of, browser_of, run_jobs
from tracker.clubs import accounts, password_resets
from tracker.clubs import services as clubs
from tracker.clubs.house_rules import in_full
from tracker.clubs.models import Club, Role, User
from tracker.clubs.views.accounts import demo_signer
from tracker.exports.club_file.writer import write_club_file
from tracker.hands.services import live, recording
from tracker.imports import hand_services
from tracker.jobs.services import enqueue
from tracker.nights.services import seating
from tracker.settleup.services.costs import add_expense
from tracker.settleup.services.options import add_pair
from tracker.settleup.services.payments import pay
from tracker.stats.services.seasons import add_season

OWNER = {"owner"}
SCORER = OWNER | {"scorer"}
MEMBER = SCORER | {"member"}
SIGNED_IN = MEMBER | {"outsider"}
ANYONE = SIGNED_IN | {"stranger"}
SIDES = {"owner", "member"}  # Ana and Meg, who owe each other and have accounts
METHODS = ("GET", "POST", "PATCH", "PUT", "DELETE")


def build(story):
    by, w = story.by, SimpleNamespace(story=story, club=story.club.pk, other=Story(owner="Olga", name="Elsewhere"))
    w.users = {"owner": story.owner, "outsider": w.other.owner, "stranger": None}
    w.users |= {"scorer": story.account("Sam", Role.SCORER).user, "member": story.account("Meg").user}
    w.member = story.club.memberships.last().pk
    w.invitation, w.to_a_third_club = clubs.invite(by, Role.MEMBER), clubs.invite(Story().by, Role.MEMBER).token
    w.merged = clubs.merge(by, story.player("Annie"), story.player("Ana")).pk
    w.ana, w.meg, w.guest = (story.player(name).pk for name in ("Ana", "Meg", "Guest"))
    import_routes.prepare(w)
    w.closed = story.played(Ana=30, Meg=-30).pk
    w.closed_token = seating.share(by, story.night, True).token
    w.payment = pay(story.side_of(story.player("Meg")), story.player("Meg"), story.player("Ana"), 100).pk
    story.settle_by(pay_links=True)
    w.pair = add_pair(by, story.player("Sam"), story.player("Guest"), "apart").pk
    w.cost = add_expense(by, "Pizza", story.player("Ana"), 100, [story.player("Ana")]).pk
    w.alias, w.file = clubs.add_alias(by, story.player("Meg"), "Megan").pk, write_club_file(w.other.by).read()
    w.counted = story.start("Ana Meg").pk
    story.count(Ana=10, Meg=30)
    w.out = story.seat("Ana").pk
    w.short, w.short_seat = story.start("Ana Meg").pk, story.seat("Ana").pk
    story.count(Ana=10, Meg=29)
    w.night = story.start("Ana Meg").pk
    w.seat, w.seat2 = story.seat("Ana").pk, story.seat("Meg").pk
    w.empty, w.entry = seating.sit_down_by_name(by, story.night, "Sam").pk, story.night.table.entries.first().pk
    held = (("Ana", "3c4c", 200), ("Meg", "TcTd", 0))
    parts = [recording.ShowdownSeat(story.seat(name), parse_cards(cards), 100, paid=paid) for name, cards, paid in held]
    hand = recording.share(by, recording.log_showdown(by, story.night, Splits(), (), parts), True)
    w.hand, w.hand_token, w.night_token = hand.pk, hand.token, seating.share(by, story.night, True).token
    w.step = live.begin(by, story.night, deal_at(story.night)).step
    w.over = story.start("Ana Meg").pk
    live.act(by, live.begin(by, story.night, deal_at(story.night)), "fold")
    w.idle = story.start("Ana Meg").pk
    w.logged = live.finish(by, live.act(by, live.begin(by, story.night, deal_at(story.night)), "fold"), True).pk
    w.idle_seats = [seat.pk for seat in story.night.seats.all()]
    w.hands, w.failed = (
        hand_services.upload(by, [("h", text.encode())], "none").pk for text in (SAMPLES["hand.phh"], "milk")
    )
    w.season = add_season(by, "Spring", date(2025, 1, 1)).pk
    bankroll_routes.prepare(w)
    tournament_routes.prepare(w)
    run_jobs()
    enqueue("pulse", "")
    w.line = story.lines[0].line.pk
    accounts.issue_token(story.owner, "script")
    for club in (story.club, w.other.club):  # so that an owner may leave
        clubs.add_member(club, User.objects.create(username=f"partner-{club.pk}", name="Pat"), Role.OWNER)
    for user in filter(None, w.users.values()):
        user.set_password("old")
        user.save()
    w.forgetful = User.objects.create(username=f"forgetful-{w.club}", name="Flo")
    return w


def deal_at(night):
    return live.Deal(Holdem(), dict.fromkeys(night.seats.all()[:2], 2000), Blinds(25, 50))


def upload_hands():
    return {"files": SimpleUploadedFile("h.txt", SAMPLES["stars.txt"].encode()), "money": "none"}


def dashboards(w):
    return [f"players/{w.ana}/{path}" for path in ("", "nights/", "hands/?fact=splits/hands")]


def route_of(path):
    return resolve(path.partition("?")[0])


def club_file(w):
    return lambda: {"file": SimpleUploadedFile("club.jsonl.gz", w.file)}


def pages(w):
    """Method, path, who is let in, and a form that they can send."""
    club = f"/clubs/{w.club}/"
    night, name = f"{club}nights/{w.night}/", {"name": "Zed"}
    settings = {"name": "New", "currency": "USD", "locale": "en_US", "time_zone": "UTC", "buy_in": "5"}
    past = {"date": "2025-01-01", "0.name": "Ana", "0.buy_in": "5", "0.cash_out": "5"}
    showdown = {"game": "splits", "low": "7", "high": "27", "dealer": w.seat, "pot": "2"}
    showdown |= {f"seat{w.seat}.cards": "3c 4c", f"seat{w.seat2}.cards": "Tc Td"}
    password = {"old_password": "old", "new_password1": "four-flush-river", "new_password2": "four-flush-river"}
    sign_up = {"name": "Zed", "username": "zed", "password": "four-flush-river"}
    deal = {"game": "holdem", "big": "1", "limit": "no-limit", "dealer": w.idle_seats[0]}
    deal |= {f"seat{seat}.stack": "20" for seat in w.idle_seats}
    cost = {"what": "Pizza", "amount": "9", "payer": w.ana, f"in_{w.meg}": "on"}
    forms = [
        (f"{club}rules/", MEMBER, OWNER, in_full({}) | {"passes": "2"}),
        (f"{club}hands/imports/", SCORER, SCORER, upload_hands),
        (f"{club}hands/imports/{w.hands}/", SCORER, SCORER, {}),
        (f"{club}nights/{w.idle}/log/", SCORER, SCORER, deal),
        (f"{night}share/", SCORER, SCORER, {}),
        (f"{night}won/", SCORER, SCORER, {"winners": w.seat, "pot": "5", "game": "holdem"}),
        (f"{night}calculator/", MEMBER, MEMBER, showdown),
        ("/sign-in/", ANYONE, ANYONE, {"username": w.story.owner.username, "password": "old"}),
        (f"/join/{w.to_a_third_club}/", ANYONE, ANYONE, sign_up),
        ("/account/", SIGNED_IN, SIGNED_IN, name),
        ("/account/password/", SIGNED_IN, SIGNED_IN, password),
        ("/clubs/new/", SIGNED_IN, SIGNED_IN, settings),
        (f"{club}nights/new/", SCORER, SCORER, {"guests": "Zed", "buy_in": "20"}),
        (f"{club}nights/past/", SCORER, SCORER, past),
        (f"{club}settle-up/options/", OWNER, OWNER, {"nightly": "yes", "round_to": 5}),
        (f"{club}settle-up/expenses/new/", SCORER, SCORER, cost),
        (f"{night}expense/", SCORER, SCORER, cost),
        (f"{club}plan/{w.line}/", MEMBER, SIDES, {"left": 2900, "amount": "1"}),
        (f"{club}players/{w.meg}/handles/", {"member"}, {"member"}, {"venmo": "meg-made-up"}),
        (f"{club}standings/seasons/", MEMBER, OWNER, name | {"start": "2025-01-01", "formula": "beaten"}),
        (f"{club}standings/seasons/{w.season}/", OWNER, OWNER, name | {"start": "2025-01-01", "formula": "beaten"}),
        (f"{club}chips/", OWNER, OWNER, {"0.colour": "Red", "0.value": "1"}),
        (f"{night}seats/{w.seat}/guest/", SCORER, SCORER, {"sponsor": w.meg}),
        (f"{night}entries/{w.entry}/note/", SCORER, SCORER, {"note": "Late"}),
        ("/account/delete/", SIGNED_IN, SIGNED_IN, {"password": "old"}),
        ("/forgot/", ANYONE, ANYONE, {"who": "ana"}),
        (password_resets.link_path(w.forgetful), ANYONE, ANYONE, {"password": "four-flush-river"}),
        ("/account/email/", SIGNED_IN, SIGNED_IN, {}),
        (f"/unsubscribe/{accounts.unsubscribe_token(w.story.owner)}/", ANYONE, ANYONE, {}),
        ("/clubs/import/", SIGNED_IN, SIGNED_IN, club_file(w)),
        (f"{club}players/", MEMBER, SCORER, name),
        (f"{club}players/{w.guest}/", SCORER, SCORER, name),
        (f"{club}about/", MEMBER, OWNER, {"role": "member"}),
        (f"{club}settings/", OWNER, OWNER, settings),
        (f"{club}members/{w.member}/", OWNER, OWNER, {"role": "owner"}),
        (f"{night}count/", SCORER, SCORER, {f"count_{w.seat}": "5"}),
        (f"{night}options/", SCORER, SCORER, {"date": "2025-01-01"}),
        (f"{night}showdown/", SCORER, SCORER, showdown),
        (f"{night}hands/{w.hand}/", MEMBER, SCORER, {f"paid_{w.meg}": "2"}),
    ]
    return [
        *(("GET", path, readers, None) for path, readers, _, _ in forms),
        *(("POST", path, writers, data) for path, _, writers, data in forms),
        *((method, path, OWNER if own else SIGNED_IN, data) for method, path, own, data in bankroll_routes.pages(w)),
        *(("GET", f"{club}standings/{path}", MEMBER, None) for path in ("report.csv", *dashboards(w))),
        *(("GET", f"{club}nights/{w.closed}/recap/{path}", MEMBER, None) for path in ("", "picture.svg")),
        *(("GET", f"/n/{w.closed_token}/recap/{path}", ANYONE, None) for path in ("", "picture.svg")),
        ("POST", f"{club}standings/seasons/{w.season}/end/", OWNER, {}),
        ("GET", "/", SIGNED_IN, None),
        *(("GET", path, ANYONE, None) for path in ("/healthz", "/service-worker.js", f"/h/{w.hand_token}/")),
        *(("GET", f"/n/{w.night_token}/{path}", ANYONE, None) for path in ("", f"hands/{w.hand}/")),
        *(("GET", f"{club}{path}", MEMBER, None) for path in ("hands/", "hands/export/")),
        ("GET", f"{night}log/", SCORER, None),
        ("POST", f"{night}log/move/", SCORER, {"move": "call", "seen": w.step}),
        ("POST", f"{night}deal/", SCORER, {"draw": "dealer"}),
        ("POST", f"{night}hands/{w.hand}/change/", SCORER, {"do": "book"}),
        ("GET", f"/demo/{demo_signer().sign(w.story.owner.username)}/", ANYONE, None),
        *(("GET", path, MEMBER, None) for path in (club, night, f"{club}plan/", f"{club}standings/")),
        ("GET", f"{club}nights/{w.closed}/", MEMBER, None),
        *((method, club + path, SCORER, data) for method, path, data in import_routes.pages(w)),
        *((method, club + path, SCORER, data) for method, path, data in tournament_routes.pages(w)),
        ("GET", f"{club}nights/{w.cup}/clock/", MEMBER, None),
        *(("GET", f"/n/{w.cup_token}/{path}", ANYONE, None) for path in ("", "clock/")),
        ("GET", f"{club}nights/{w.cup}/", MEMBER, None),
        ("POST", f"{club}leave/", MEMBER, {}),
        ("POST", "/sign-out/", ANYONE, {}),
        ("POST", f"/account/tokens/{w.story.owner.tokens.first().pk}/revoke/", OWNER, {}),
        *(("GET", club + path, MEMBER, None) for path in ("settle-up/", "settle-up/expenses/", "exports/book.csv")),
        ("GET", f"{club}players/{w.meg}/statement/", MEMBER, None),
        ("GET", f"{club}exports/club/", OWNER, None),
        ("POST", f"{club}plan/{w.line}/pay/", SIDES, {"left": 2900}),
        ("POST", f"{club}payments/{w.payment}/void/", SIDES, {}),
        ("POST", f"{club}payments/{w.payment}/answer/", OWNER, {}),
        ("POST", f"{club}settle-up/", SIDES, {"payer": w.meg, "payee": w.ana, "amount": "1"}),
        ("POST", f"{club}settle-up/pairs/", OWNER, {"first": w.ana, "second": w.meg, "bond": "wallet"}),
        ("POST", f"{club}settle-up/pairs/{w.pair}/remove/", OWNER, {}),
        ("POST", f"{club}settle-up/expenses/{w.cost}/undo/", SCORER, {}),
        ("POST", f"{club}players/{w.guest}/invite/", OWNER, {}),
        ("POST", f"{club}players/{w.guest}/aliases/", SCORER, name),
        ("POST", f"{club}aliases/{w.alias}/remove/", SCORER, {}),
        ("POST", f"{club}nights/{w.counted}/seats/{w.out}/settle/", SCORER, {"seen_due": -1000}),
        ("POST", f"{club}players/{w.guest}/merge/", OWNER, {"into": w.ana}),
        ("POST", f"{club}players/{w.merged}/unmerge/", OWNER, {}),
        ("POST", f"{club}members/{w.member}/remove/", OWNER, {}),
        ("POST", f"{club}invitations/{w.invitation.pk}/revoke/", OWNER, {}),
        ("POST", f"{club}nights/{w.counted}/close/", SCORER, {"seen_gap": 0}),
        ("POST", f"{club}nights/{w.closed}/reopen/", SCORER, {}),
        ("POST", f"{night}seats/", SCORER, name),
        ("POST", f"{night}seats/{w.seat}/", SCORER, {"pays_cash": "true"}),
        ("POST", f"{night}seats/{w.seat}/buy-in/", SCORER, {"is_new": True}),
        ("POST", f"{night}seats/{w.seat}/cash-out/", SCORER, {"count": "5"}),
        ("POST", f"{night}seats/{w.empty}/leave/", SCORER, {}),
        ("POST", f"{night}entries/{w.entry}/undo/", SCORER, {}),
        ("POST", f"{night}discard/", SCORER, {}),
        ("POST", f"{night}hands/{w.hand}/void/", SCORER, {}),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    night, name = f"{club}nights/{w.night}/", {"name": "Zed"}
    past = {"date": "2025-01-01", "rows": [{"name": "Ana", "buy_in": "5", "cash_out": "5"}]}
    players = [{"seat": w.seat, "contributed": "1"}, {"seat": w.seat2, "contributed": "1", "folded": True}]
    lists = ["", "members/", "players/", f"players/{w.ana}/", "entries/", "nights/", "plan/", "payments/", "standings/"]
    deal = {"game": "holdem", "big": "1", "stacks": [{"seat": seat, "stack": "20"} for seat in w.idle_seats]}
    return [
        *(("GET", club + path, MEMBER, None) for path in ("house-rules/", "hands/", "hands/export/")),
        *(("GET", f"{club}hand-imports/{path}", SCORER, None) for path in ("", f"{w.hands}/")),
        ("PATCH", f"{club}house-rules/", OWNER, {"rules": {"tens": "half"}}),
        ("POST", f"{club}hand-imports/", SCORER, upload_hands),
        ("POST", f"{club}hand-imports/{w.hands}/undo/", SCORER, None),
        ("POST", f"{club}hand-imports/{w.failed}/again/", SCORER, None),
        *(
            (method, f"{at}link/", SCORER, None)
            for method in ("POST", "DELETE")
            for at in (night, f"{night}hands/{w.hand}/")
        ),
        *(
            ("POST", night + path, SCORER, None)
            for path in ("draw-seats/", "draw-dealer/", "pass-deal/", "in-play/give-up/")
        ),
        ("POST", f"{club}nights/{w.idle}/hands/{w.logged}/reopen/", SCORER, None),
        ("GET", f"{night}in-play/now/", SCORER, None),
        ("POST", f"{club}nights/{w.idle}/in-play/", SCORER, deal),
        ("POST", f"{night}in-play/move/", SCORER, {"move": "raise", "amount": "1.50"}),
        *(("POST", f"{club}nights/{w.over}/in-play/{path}/", SCORER, {}) for path in ("undo", "finish")),
        ("POST", f"{night}hands/calculate/", MEMBER, {"game": "holdem", "players": players}),
        ("POST", f"{night}hands/won/", SCORER, {"game": "holdem", "seats": [w.seat], "pot": "5"}),
        ("PUT", f"{night}hands/{w.hand}/", SCORER, {"game": "holdem", "players": players}),
        ("PATCH", f"{night}hands/{w.hand}/", SCORER, {"starred": True}),
        ("POST", f"{night}hands/{w.hand}/put-right/", SCORER, {"how": "booked"}),
        *((method, path, OWNER if own else SIGNED_IN, data) for method, path, own, data in bankroll_routes.api(w)),
        *(("GET", f"{club}standings/{path}", MEMBER, None) for path in ("report.csv/", *dashboards(w))),
        *(("GET", f"{club}nights/{w.closed}/recap/{path}", MEMBER, None) for path in ("", "picture/")),
        ("GET", f"{club}seasons/", MEMBER, None),
        ("POST", f"{club}seasons/", OWNER, name | {"start": "2025-01-01"}),
        ("PUT", f"{club}seasons/{w.season}/", OWNER, name | {"start": "2025-01-01"}),
        ("POST", f"{club}seasons/{w.season}/end/", OWNER, None),
        ("DELETE", f"{club}seasons/{w.season}/", OWNER, None),
        ("GET", "/api/v1/schema/", ANYONE, None),
        ("GET", "/api/v1/clubs/", SIGNED_IN, None),
        *(("GET", club + path, MEMBER, None) for path in lists),
        *(("GET", night + path, MEMBER, None) for path in ("", "entries/", "hands/", f"hands/{w.hand}/")),
        ("GET", f"{club}invitations/", OWNER, None),
        ("POST", "/api/v1/clubs/", SIGNED_IN, {"name": "New", "buy_in": "5"}),
        ("POST", "/api/v1/clubs/join/", SIGNED_IN, {"token": w.to_a_third_club}),
        ("PATCH", club, OWNER, name),
        ("PATCH", f"{club}members/{w.member}/", OWNER, {"role": "owner"}),
        ("DELETE", f"{club}members/{w.member}/", OWNER, None),
        ("POST", f"{club}invitations/", OWNER, {"role": "member"}),
        ("DELETE", f"{club}invitations/{w.invitation.pk}/", OWNER, None),
        ("POST", f"{club}players/", SCORER, name),
        ("PATCH", f"{club}players/{w.guest}/", SCORER, name),
        ("POST", f"{club}players/{w.guest}/merge/", OWNER, {"into": w.ana}),
        ("POST", f"{club}players/{w.merged}/unmerge/", OWNER, None),
        ("POST", f"{club}nights/", SCORER, {"players": [w.ana]}),
        ("POST", f"{club}nights/past/", SCORER, past),
        ("POST", f"{club}nights/{w.counted}/close/", SCORER, {}),
        ("POST", f"{club}nights/{w.closed}/reopen/", SCORER, None),
        ("PATCH", night, SCORER, {"box_holder": w.meg}),
        ("DELETE", night, SCORER, None),
        ("POST", f"{night}count/", SCORER, {"counts": [{"seat": w.seat, "count": "5"}]}),
        ("POST", f"{night}seats/", SCORER, name),
        ("PATCH", f"{night}seats/{w.seat}/", SCORER, {"position": 1}),
        ("DELETE", f"{night}seats/{w.empty}/", SCORER, None),
        ("POST", f"{night}seats/{w.seat}/buy-in/", SCORER, {"is_new": True}),
        ("POST", f"{night}seats/{w.seat}/cash-out/", SCORER, {"count": "5"}),
        ("POST", f"{night}entries/{w.entry}/void/", SCORER, {}),
        ("POST", f"{night}hands/", SCORER, {"game": "holdem", "players": players}),
        ("POST", f"{night}hands/{w.hand}/paid/", SCORER, {"paid": [{"player": w.meg, "amount": "2"}]}),
        ("DELETE", f"{night}hands/{w.hand}/", SCORER, None),
        *(("GET", club + path, MEMBER, None) for path in ("chips/", "aliases/", "expenses/", "exports/nights.xlsx/")),
        *(("GET", f"{club}plan/{path}/", MEMBER, None) for path in ("options", "pairs", f"lines/{w.line}")),
        *((method, "/api/v1/me/", SIGNED_IN, None) for method in ("GET", "PATCH")),
        *((method, f"{club}players/{w.guest}/handles/", SCORER, None) for method in ("GET", "PATCH")),
        *(("POST", f"{club}payments/{w.payment}/{path}/", OWNER, {}) for path in ("confirm", "dispute")),
        ("GET", f"{club}players/{w.meg}/statement/", MEMBER, None),
        ("GET", f"{night}hints/", MEMBER, None),
        ("GET", f"{club}exports/club/", OWNER, None),
        ("POST", "/api/v1/clubs/import/", SIGNED_IN, club_file(w)),
        ("PUT", f"{club}chips/", OWNER, {"chips": [{"colour": "Red", "value": "1"}]}),
        ("DELETE", f"{club}players/{w.guest}/", SCORER, None),
        ("POST", f"{club}aliases/", SCORER, {"player": w.ana, "name": "Zed"}),
        ("DELETE", f"{club}aliases/{w.alias}/", SCORER, None),
        ("PUT", f"{night}seats/{w.seat}/sponsor/", SCORER, {"sponsor": w.meg}),
        ("POST", f"{club}nights/{w.counted}/seats/{w.out}/settle/", SCORER, {}),
        ("PATCH", f"{night}entries/{w.entry}/", SCORER, {"note": "Late"}),
        ("POST", f"{club}expenses/", SCORER, {"what": "Pizza", "payer": w.ana, "amount": "9", "among": [w.meg]}),
        ("POST", f"{club}expenses/{w.cost}/void/", SCORER, {}),
        ("PATCH", f"{club}plan/options/", OWNER, {"banker": w.ana}),
        ("POST", f"{club}plan/pairs/", OWNER, {"first": w.ana, "second": w.meg, "bond": "wallet"}),
        ("DELETE", f"{club}plan/pairs/{w.pair}/", OWNER, None),
        ("POST", f"{club}plan/lines/{w.line}/pay/", SIDES, None),
        ("POST", f"{club}plan/lines/{w.line}/forgive/", OWNER, None),
        ("POST", f"{club}payments/", SIDES, {"payer": w.meg, "payee": w.ana, "amount": "1"}),
        ("POST", f"{club}payments/{w.payment}/void/", SIDES, {}),
        *((method, club + path, SCORER, data) for method, path, data in import_routes.api(w)),
        *((method, club + path, SCORER, data) for method, path, data in tournament_routes.api(w)),
        *(("GET", club + path, MEMBER, None) for path in ("schedules/", f"nights/{w.cup}/tournament/")),
        ("POST", f"{club}nights/{w.cup}/tournament/deal/calculate/", MEMBER, tournament_routes.offer(w)),
        ("POST", f"{club}leave/", MEMBER, None),
        ("POST", "/api/v1/me/delete/", SIGNED_IN, {"password": "old"}),
        ("POST", f"{club}nights/{w.short}/close/", SCORER, {"gap_to": w.short_seat}),
        ("POST", f"{club}nights/{w.short}/close/", SCORER, {"share_gap": "evenly", "leave_out": [w.ana]}),
    ]


def ask(w, role, method, path, data):
    """The answer, and whether the club was written to. Nothing of it is kept."""
    user, before = w.users[role], Club.objects.get(pk=w.club).version
    with transaction.atomic():
        if path.startswith("/api/"):
            send = getattr(api_of(user) if user else APIClient(), method.lower())
            answer = send(path, data(), format="multipart") if callable(data) else send(path, data, format="json")
        else:
            browser = browser_of(user) if user else Browser()
            form = data() if callable(data) else data
            answer = browser.send(path, form) if method == "POST" else browser.generic(method, path)
        wrote = Club.objects.get(pk=w.club).version != before
        transaction.set_rollback(True)
    return answer, wrote


def best(allowed):
    return "owner" if "owner" in allowed else "member"


def leaves(data, place=()):
    """Each plain value of a body, with the keys that lead to it."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*place, key))
    else:
        yield place, data


def changed(data, place, value):
    if not place:
        return value
    copy = data.copy()
    copy[place[0]] = changed(data[place[0]], place[1:], value)
    return copy
