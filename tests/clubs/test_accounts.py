from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.story import Browser, api_of, browser_of
from tracker.clubs import accounts, leaving, services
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
    url = link(services.invite(story.by, Role.MEMBER))
    assert "Are you the player Ben?" in Browser().send(url, BEN).text
    assert not User.objects.filter(username="ben").exists()
    Browser().send(url, BEN | {"plays_as": "new"})
    assert story.club.memberships.get(user__username="ben").player.name == "Ben 2"


@pytest.mark.parametrize("name", ["Ben", "Benjamin"])
def test_a_regular_says_which_player_they_are(story, name):
    story.played(Ben=-30, Ana=30)
    ben = story.player("Ben")
    Browser().send(link(services.invite(story.by, Role.MEMBER)), BEN | {"name": name, "plays_as": ben.pk})
    assert (story.club.memberships.get(user__username="ben").player, story.club.players.count()) == (ben, 2)


def test_only_a_player_whom_no_account_has_or_had_or_is_invited_for_can_be_claimed(story):
    services.merge(story.by, story.player("Ana"), story.player("Annie"))
    services.invite(story.by, Role.MEMBER, story.player("Cy"))
    leaving.leave(story.account("Dee"))
    story.player("Ben")
    user, invitation = User.objects.create(username="ben", name="Ben"), services.invite(story.by, Role.MEMBER)
    page = browser_of(user).get(link(invitation)).text
    assert "Are you the player Ben?" in page
    for name in ("Ana", "Annie", "Cy", "Dee"):
        assert f"I am {name}" not in page
        refused = api_of(user).post("/api/v1/clubs/join/", {"token": invitation.token, "plays_as": name})
        assert (refused.status_code, list(refused.json())) == (400, ["plays_as"])
    api_of(user).post("/api/v1/clubs/join/", {"token": invitation.token, "plays_as": "ben"})
    assert story.club.memberships.get(user=user).player.name == "Ben"


def test_joining_through_the_api_with_only_the_token_claims_nobody(story):
    story.player("Ben")
    user = User.objects.create(username="ben", name="Ben")
    api_of(user).post("/api/v1/clubs/join/", {"token": services.invite(story.by, Role.MEMBER).token})
    assert story.club.memberships.get(user=user).player is None


def test_the_page_warns_before_merging_two_players_with_accounts(story):
    tom, tim = story.account("Tom").player_id, story.account("Tim").player_id
    browser, url = browser_of(story.owner), story.url("merge", tim)
    assert "Tim and Tom both have accounts" in browser.send(url, {"into": tom}).text
    assert story.player("Tim").merged_into_id is None
    browser.send(url, {"into": tom, "confirmed": "yes"})
    assert story.player("Tim").merged_into_id == tom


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


@pytest.mark.parametrize(
    ("smallest", "typed", "in_chips"), [(1, "0.01", 1), (25, "0.25", 25), (100, "1", 100), (25, "5", 5)]
)
def test_adding_a_chip_rate_converts_a_smallest_chip_that_was_left_as_shown(story, smallest, typed, in_chips):
    Club.objects.update(smallest_chip=smallest)
    form = {"name": "Fridays", "time_zone": "UTC", "locale": "en_US", "buy_in": "20"}
    browser = browser_of(story.owner)
    browser.send(story.url("club-settings"), form | {"rate_chips": "2000", "smallest_chip": typed})
    assert Club.objects.values_list("rate_chips", "smallest_chip").get() == (2000, in_chips)
    browser.send(story.url("club-settings"), form | {"smallest_chip": str(in_chips)})
    assert Club.objects.values_list("rate_chips", "smallest_chip").get() == (None, in_chips)
