from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.story import Browser, api_of, browser_of
from tracker.clubs import accounts, services
from tracker.clubs.errors import ConflictError
from tracker.clubs.models import ApiToken, Club, Invitation, Role, User

BEN = {"name": "Ben", "username": "Ben", "password": "four-flush-river"}
CLUB = {"name": "Fridays", "currency": "EUR", "locale": "de_DE", "time_zone": "Europe/Berlin", "buy_in": "12,50"}


def link(invitation):
    return reverse("join", args=[invitation.token])


def test_the_first_link_works_once_and_owns_what_was_imported(db):
    imported = services.create_club(None, "USD", services.Settings("Imported", 2000))
    url = link(accounts.first_account_invitation())
    assert Browser().send(url, BEN).status_code == 302
    assert Browser().send(url, BEN | {"username": "other"}).status_code == 404
    assert accounts.first_account_invitation() is None
    assert imported.memberships.get().role == Role.OWNER


def test_an_invitation_gives_its_role_and_its_player(story):
    Browser().send(link(services.invite(story.by, Role.SCORER, story.player("Benny"))), BEN)
    member = story.club.memberships.get(user__username="ben")
    assert (member.role, member.player.name) == ("scorer", "Benny")


def test_a_newcomer_does_not_become_a_player_by_typing_their_name(story):
    story.played(Ben=30, Ana=-30)
    Browser().send(link(services.invite(story.by, Role.MEMBER)), BEN)
    assert story.club.memberships.get(user__username="ben").player is None


def test_a_revoked_expired_or_mistyped_link_lets_nobody_in(story):
    revoked, expired, good = (services.invite(story.by, Role.MEMBER) for _ in range(3))
    services.revoke(story.by, revoked)
    Invitation.objects.filter(pk=expired.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    for url in (link(revoked), link(expired), reverse("join", args=[good.nonce])):
        assert Browser().send(url, BEN).status_code == 404
    assert User.objects.count() == 1


def test_a_taken_username_does_not_spend_the_link(story):
    User.objects.create(username="ben", name="Ben")
    url = link(services.invite(story.by, Role.MEMBER))
    assert "That username is taken" in Browser().send(url, BEN).text
    assert Browser().send(url, BEN | {"username": "ben2"}).status_code == 302


def test_wrong_passwords_lock_one_name_and_not_the_table(story):
    for name in ("ben", "cy"):
        accounts.sign_up(services.invite(story.by, Role.MEMBER), name, name, BEN["password"])
    for attempt in range(10):
        Browser().send(reverse("sign-in"), {"username": "BEN" if attempt % 2 else "ben", "password": "wrong"})
    assert "Too many tries" in Browser().send(reverse("sign-in"), BEN).text
    assert Browser().send(reverse("sign-in"), BEN | {"username": "Cy"}).status_code == 302


def test_a_token_is_stored_hashed_and_can_be_revoked(story):
    secret = accounts.issue_token(story.owner, "script")
    assert secret not in str(list(ApiToken.objects.values()))
    api = api_of(story.owner)
    assert api.get("/api/v1/clubs/").status_code == 200
    browser_of(story.owner).send(reverse("revoke-token", args=[ApiToken.objects.last().pk]))
    assert api.get("/api/v1/clubs/").status_code == 401


def test_a_club_keeps_an_owner(story):
    member = story.club.memberships.get()
    with pytest.raises(ConflictError, match="needs an owner"):
        services.change_member(story.by, member, Role.MEMBER, None)
    with pytest.raises(ConflictError, match="needs an owner"):
        services.remove_member(story.by, member)
    assert story.club.memberships.get().role == Role.OWNER


def test_making_a_club_reads_amounts_in_its_own_format(story):
    browser_of(story.owner).send(reverse("new-club"), CLUB | {"rate_chips": "3.000", "smallest_chip": "25"})
    club = Club.objects.get(currency="EUR")
    assert (club.buy_in, club.rate_chips, club.rate_money, club.smallest_chip) == (1250, 3000, 1250, 25)


def test_a_form_from_another_site_is_refused(story):
    browser = Browser(enforce_csrf_checks=True)
    browser.cookies = browser_of(story.owner).cookies
    assert browser.send(story.url("players"), {"name": "Ben"}).status_code == 403
    assert story.club.players.count() == 1
