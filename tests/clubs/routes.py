"""The rows of `tracker.clubs` in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import ANYONE, MEMBER, OWNER, SCORER, SIGNED_IN, form
from tests.story import Story
from tracker.clubs import accounts, password_resets
from tracker.clubs import services as clubs
from tracker.clubs.house_rules import in_full
from tracker.clubs.models import Role, User
from tracker.clubs.views.accounts import demo_signer


def prepare(w):
    story, by = w.story, w.story.by
    w.club, w.other = story.club.pk, Story(owner="Olga", name="Elsewhere")
    w.users = {"owner": story.owner, "outsider": w.other.owner, "stranger": None}
    w.users |= {"scorer": story.account("Sam", Role.SCORER).user, "member": story.account("Meg").user}
    w.member = story.club.memberships.last().pk
    w.invitation, w.to_a_third_club = clubs.invite(by, Role.MEMBER), clubs.invite(Story().by, Role.MEMBER).token
    w.merged = clubs.merge(by, story.player("Annie"), story.player("Ana")).pk
    w.ana, w.meg, w.guest = (story.player(name).pk for name in ("Ana", "Meg", "Guest"))
    w.alias = clubs.add_alias(by, story.player("Meg"), "Megan").pk
    accounts.issue_token(story.owner, "script")
    for club in (story.club, w.other.club):  # so that an owner may leave
        clubs.add_member(club, User.objects.create(username=f"partner-{club.pk}", name="Pat"), Role.OWNER)
    for user in filter(None, w.users.values()):
        user.set_password("old")
        user.save()
    w.forgetful = User.objects.create(username=f"forgetful-{w.club}", name="Flo")


def pages(w):
    club = f"/clubs/{w.club}/"
    name = {"name": "Zed"}
    settings = {"name": "New", "currency": "USD", "locale": "en_US", "time_zone": "UTC", "buy_in": "5"}
    password = {"old_password": "old", "new_password1": "four-flush-river", "new_password2": "four-flush-river"}
    sign_up = {"name": "Zed", "username": "zed", "password": "four-flush-river"}
    return [
        *form(f"{club}rules/", MEMBER, OWNER, in_full({}) | {"passes": "2"}),
        *form("/sign-in/", ANYONE, ANYONE, {"username": w.story.owner.username, "password": "old"}),
        *form(f"/join/{w.to_a_third_club}/", ANYONE, ANYONE, sign_up),
        *form("/account/", SIGNED_IN, SIGNED_IN, name),
        *form("/account/password/", SIGNED_IN, SIGNED_IN, password),
        *form("/clubs/new/", SIGNED_IN, SIGNED_IN, settings),
        *form(f"{club}chips/", OWNER, OWNER, {"0.colour": "Red", "0.value": "1"}),
        *form(f"{club}decimals/", OWNER, OWNER, {"digits": "2"}),
        *form("/account/delete/", SIGNED_IN, SIGNED_IN, {"password": "old"}),
        *form("/forgot/", ANYONE, ANYONE, {"who": "ana"}),
        *form(password_resets.link_path(w.forgetful), ANYONE, ANYONE, {"password": "four-flush-river"}),
        *form("/account/email/", SIGNED_IN, SIGNED_IN, {}),
        *form(f"/unsubscribe/{accounts.unsubscribe_token(w.story.owner)}/", ANYONE, ANYONE, {}),
        *form(f"{club}players/", MEMBER, SCORER, name),
        *form(f"{club}players/{w.guest}/", SCORER, SCORER, name),
        *form(f"{club}about/", MEMBER, OWNER, {"role": "member"}),
        *form(f"{club}settings/", OWNER, OWNER, settings),
        *form(f"{club}members/{w.member}/", OWNER, OWNER, {"role": "owner"}),
        ("GET", "/", SIGNED_IN, None),
        *(("GET", path, ANYONE, None) for path in ("/healthz", "/service-worker.js")),
        ("GET", f"/demo/{demo_signer().sign(w.story.owner.username)}/", ANYONE, None),
        ("POST", f"{club}leave/", MEMBER, {}),
        ("POST", "/sign-out/", ANYONE, {}),
        ("POST", f"/account/tokens/{w.story.owner.tokens.first().pk}/revoke/", OWNER, {}),
        ("POST", f"{club}players/{w.guest}/invite/", OWNER, {}),
        ("POST", f"{club}players/{w.guest}/aliases/", SCORER, name),
        ("POST", f"{club}aliases/{w.alias}/remove/", SCORER, {}),
        ("POST", f"{club}players/{w.guest}/merge/", OWNER, {"into": w.ana}),
        ("POST", f"{club}players/{w.merged}/unmerge/", OWNER, {}),
        ("POST", f"{club}members/{w.member}/remove/", OWNER, {}),
        ("POST", f"{club}invitations/{w.invitation.pk}/revoke/", OWNER, {}),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    name = {"name": "Zed"}
    return [
        ("GET", f"{club}house-rules/", MEMBER, None),
        ("PATCH", f"{club}house-rules/", OWNER, {"rules": {"tens": "half"}}),
        ("GET", "/api/v1/schema/", ANYONE, None),
        ("GET", "/api/v1/clubs/", SIGNED_IN, None),
        *(("GET", club + path, MEMBER, None) for path in ("", "members/", "players/", f"players/{w.ana}/")),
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
        *(("GET", club + path, MEMBER, None) for path in ("chips/", "aliases/", "decimals/")),
        ("PUT", f"{club}decimals/", OWNER, {"digits": 2}),
        *((method, "/api/v1/me/", SIGNED_IN, None) for method in ("GET", "PATCH")),
        ("PUT", f"{club}chips/", OWNER, {"chips": [{"colour": "Red", "value": "1"}]}),
        ("DELETE", f"{club}players/{w.guest}/", SCORER, None),
        ("POST", f"{club}aliases/", SCORER, {"player": w.ana, "name": "Zed"}),
        ("DELETE", f"{club}aliases/{w.alias}/", SCORER, None),
        ("POST", f"{club}leave/", MEMBER, None),
        ("POST", "/api/v1/me/delete/", SIGNED_IN, {"password": "old"}),
    ]
