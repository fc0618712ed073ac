"""The rows of `tracker.mylink` in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import ANYONE, SCORER, form
from tests.mylink.holder import link_of
from tests.schedule.planned import plan
from tests.story import Story
from tracker.mylink.access import actor_of
from tracker.nights.models import State
from tracker.settleup.services import options, payments


def prepare(w):
    """The links that write are of a club of their own, to which none of the roles belongs."""
    w.guests_link = link_of(w.story, "Guest").token
    story = w.linked = Story(owner="Lou", name="Linked")
    story.settle_by(pay_links=True)
    story.played(Ben=-30, Cy=30)
    ben, cy = story.player("Ben"), story.player("Cy")
    options.change_handles(story.by, cy, {"venmo": "cy-made-up"})
    payer, payee = link_of(story, "Ben", can_join=True), link_of(story, "Cy")
    w.payers_link, w.payees_link = payer.token, payee.token
    w.link_sent = payments.pay(actor_of(payer), ben, cy, 100).pk
    w.link_confirmed = payments.pay(actor_of(payee), ben, cy, 100).pk
    w.link_undone = payments.void_payment(story.by, payments.pay(story.by, ben, cy, 100)).pk
    [state] = story.lines
    w.link_line, w.link_left = state.line.pk, state.left
    w.link_game = plan(story).pk
    w.guests_seat = w.story.club.seats.filter(player__membership=None).exclude(night__state=State.DISCARDED).first()


def pages(w):
    club, payer, payee = f"/clubs/{w.club}/", f"/me/{w.payers_link}/", f"/me/{w.payees_link}/"
    sign_up = {"name": "Ben", "username": "ben", "password": "four-flush-river"}
    return [
        *form(f"{club}players/{w.guest}/link/", SCORER, SCORER, {"replace": "1"}),
        *form(
            f"{club}nights/{w.guests_seat.night_id}/seats/{w.guests_seat.pk}/link/", SCORER, SCORER, {"replace": "1"}
        ),
        *(("GET", path, ANYONE, None) for path in (f"/me/{w.guests_link}/", payer, payee)),
        *(("GET", payer + path, ANYONE, None) for path in ("statement/", "results/")),
        *form(f"{payer}game/", ANYONE, ANYONE, {"game": str(w.link_game), "choice": "in"}),
        *form(f"{payer}account/", ANYONE, ANYONE, sign_up),
        *form(f"{payer}payments/{w.link_sent}/void/", ANYONE, ANYONE, {}),
        ("POST", f"{payer}plan/{w.link_line}/pay/", ANYONE, {"left": str(w.link_left), "amount": "1"}),
        ("POST", f"{payer}payments/{w.link_undone}/restore/", ANYONE, {}),
        ("POST", f"{payee}payments/{w.link_sent}/answer/", ANYONE, {}),
    ]


def api(w):
    links, payee = f"/api/v1/clubs/{w.club}/players/{w.guest}/links/", f"/api/v1/my-link/{w.payees_link}/"
    return [
        ("GET", links, SCORER, None),
        ("POST", links, SCORER, {"replace": True}),
        ("DELETE", links, SCORER, None),
        *(("GET", f"{payee}{path}/", ANYONE, None) for path in ("dues", "statement", "results", "payments")),
        *form(f"{payee}next-game/", ANYONE, ANYONE, {"game": w.link_game, "choice": "in"}),
        ("POST", f"{payee}lines/{w.link_line}/pay/", ANYONE, {"amount": "1"}),
        *(("POST", f"{payee}payments/{w.link_sent}/{path}/", ANYONE, {}) for path in ("confirm", "dispute", "void")),
        *(("POST", f"{payee}payments/{w.link_undone}/{path}/", ANYONE, {}) for path in ("restore", "acknowledge")),
        ("POST", f"{payee}payments/{w.link_confirmed}/retract/", ANYONE, {}),
    ]
