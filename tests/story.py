"""A made-up club, for tests that read as stories. Amounts here are whole dollars, or decimal text."""

import uuid
from datetime import date
from decimal import Decimal

from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from tracker.clubs import accounts
from tracker.clubs.models import Role, User
from tracker.clubs.roster import Roster
from tracker.clubs.services import Settings, add_member, create_club, player_named
from tracker.clubs.writes import Actor
from tracker.jobs import services as jobs
from tracker.ledger.queries import balances
from tracker.nights.counting import Count
from tracker.nights.services import closing, play, seating
from tracker.settleup.services import plans
from tracker.settleup.services.options import change_options
from tracker.settleup.services.payments import pay_line
from tracker.settleup.statements import Statement
from tracker.settleup.tabs import settling
from tracker.stats.standings import build_standings

HEADER = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"


def cents(dollars):
    return int(Decimal(dollars) * 100)


def dollars(amount):
    return amount // 100 if amount % 100 == 0 else str(Decimal(amount).scaleb(-2))


def run_jobs():
    jobs.dispatch(jobs.run)


def ledger(day="2025-03-01", **nets):
    """A PokerNow ledger, in cents, in which everyone bought in for 5000."""
    rows = [f"{name},id-{name},{day}T03:00:00.000Z,,5000,,{5000 + net},{net}" for name, net in nets.items()]
    return "\n".join([HEADER, *rows, ""]).encode()


class Browser(Client):
    def send(self, url, data=None, htmx=False):
        headers = {"HX-Request": "true"} if htmx else {}
        return self.post(url, {"key": uuid.uuid4().hex, **(data or {})}, headers=headers)


def browser_of(user):
    browser = Browser()
    browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return browser


def api_of(user):
    api = APIClient(headers={"Authorization": f"Bearer {accounts.issue_token(user, 'test')}"})
    api.default_format = "json"
    return api


class Story:
    def __init__(self, owner="Ana", currency="USD", **settings):
        self.owner = User.objects.create(username=uuid.uuid4().hex, name=owner)
        self.club = create_club(self.owner, currency, Settings(**{"name": "Fridays", "buy_in": 2000} | settings))
        self.by = Actor.of(self.owner, self.club.pk)
        self.club = self.by.club

    def player(self, name):
        """The player of this name, who is added if need be."""
        return self.club.players.filter(name=name, archived=False, hidden=False).first() or player_named(self.by, name)

    def account(self, name, role=Role.MEMBER):
        user = User.objects.create(username=uuid.uuid4().hex, name=name)
        add_member(self.club, user, role, self.player(name))
        return Actor.of(user, self.club.pk)

    def start(self, names, cash=""):
        """Start a night at which everyone has bought in once."""
        self.night = seating.start(self.by, guests=names.split())
        for name in names.split():
            seat, pays_cash = self.seat(name), name in cash.split()
            if seat.pays_cash != pays_cash:
                seating.change_seat(self.by, seat, pays_cash=pays_cash)
            play.buy_in(self.by, seat)
        return self.night

    def seat(self, name):
        return self.night.seats.get(player__name=name)

    def count(self, **stacks):
        scale = int if self.night.rate_chips else cents
        play.count_out(self.by, self.night, {self.seat(name).pk: Count(scale(n)) for name, n in stacks.items()})

    def close(self, **choices):
        return closing.close(self.by, self.night, **choices)

    def played(self, paid=False, day=date(2025, 3, 1), **results):
        """A whole night, from each player's result."""
        rows = [closing.TypedRow(name, 10000, 10000 + cents(result), name) for name, result in results.items()]
        self.night = closing.add_past_night(self.by, day, rows, paid)
        return self.night

    @property
    def balances(self):
        return {player.name: dollars(amount) for player, amount in balances(self.club).items()}

    @property
    def results(self):
        return {row["name"]: dollars(row["result"]) for row in build_standings(self.club)}

    @property
    def lines(self):
        run_jobs()
        jobs.run_now(plans.JOB, str(self.club.pk))  # in a browser test, the site's own thread may have taken the job
        now = settling(self.club)
        assert now.ready
        return now.lines

    @property
    def plan(self):
        return {(each.line.payer.name, each.line.payee.name): dollars(each.left) for each in self.lines}

    def pay_all(self):
        for each in self.lines:
            pay_line(self.side_of(each.line.payee), each.line)

    def side_of(self, player):
        """Whoever may speak for this player."""
        roster = Roster(self.club)
        members = [m for m in self.club.memberships.exclude(player=None) if roster[m.player_id] == roster[player.pk]]
        return Actor.of(members[0].user, self.club.pk) if members else self.by

    def settle_by(self, nightly=False, banker=None, round_to=0, pay_links=False):
        change_options(self.by, nightly, banker and self.player(banker), round_to, pay_links)

    def statement(self, name):
        items = Statement(self.club, Roster(self.club), self.club.players.get(name=name)).items
        return [(item.words, dollars(item.amount)) for item in items]

    def url(self, name, *ids):
        return reverse(name, args=[self.club.pk, *ids])
