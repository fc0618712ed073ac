"""A link is a credential: who may make and see one, and when it ends."""

import logging

import pytest
from django.conf import settings
from django.http import Http404
from django.utils.module_loading import import_string

from tests.mylink.holder import Holder, link_of
from tests.schedule.planned import plan
from tests.settleup.pages import words
from tests.story import Story, api_of, browser_of
from tracker.clubs import leaving, password_resets
from tracker.clubs import services as clubs
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Invitation, Role, User
from tracker.mylink import audit
from tracker.mylink.access import acting_through
from tracker.mylink.services import revoke_links
from tracker.settleup.services import options

SIGN_UP = {"name": "Ben", "username": "ben", "password": "four-flush-river"}


@pytest.fixture
def sam(story):
    return story.account("Sam", Role.SCORER)


def member(story, by):
    return story.club.memberships.get(user=by.user)


def test_only_its_maker_is_shown_it_and_any_scorer_can_replace_or_revoke_it(story, sam):
    ben = Holder(story, "Ben", can_join=True)
    page = story.url("player-link", ben.link.player_id)
    api = f"/api/v1/clubs/{story.club.pk}/players/{ben.link.player_id}/links/"
    assert ben.token in browser_of(story.owner).get(page).text
    assert api_of(story.owner).get(api).json()[0]["link"].endswith(ben.url)
    sams = browser_of(sam.user)
    for answer in (sams.get(page), sams.send(page), api_of(sam.user).get(api), api_of(sam.user).post(api)):
        assert (ben.link.nonce in answer.text, "Ana" in answer.text, ben.works) == (False, True, True)
    sams.send(page, {"replace": "1", "can_join": "on"})
    new = Holder(story, "Ben", by=sam)
    assert (ben.works, new.works, new.link.can_join) == (False, True, False)
    sams.send(page, {"revoke": "1"})
    assert (new.works, "This link does not work" in words(new.get())) == (False, True)


def test_making_it_twice_keeps_the_first(story):
    assert link_of(story, "Ben").token == link_of(story, "Ben").token


def test_a_player_with_an_account_gets_none_under_any_name(story, sam):
    clubs.merge(story.by, story.player("Ana"), story.player("Annie"))
    for name in ("Ana", "Annie"):
        with pytest.raises(RefusedError, match="has an account"):
            link_of(story, name, by=sam)


def test_a_link_does_not_act_for_a_partner_who_has_an_account(story, sam):
    options.add_pair(story.by, story.player("Ben"), story.player("Ana"), "wallet")
    story.played(Ana=30, Ben=-5, Sam=-25)
    [line], ben = story.lines, Holder(story, "Ben", by=sam)
    assert "Your partner marks this one" in words(ben.get())
    assert (ben.mark(line).status_code, story.club.payments.count()) == (403, 0)


def test_a_scorers_link_cannot_become_an_account(story, sam):
    with pytest.raises(RefusedError, match="Only an owner"):
        link_of(story, "Ben", by=sam, can_join=True)
    ben = Holder(story, "Ben", by=sam)
    answer = ben.browser.send(f"{ben.url}account/", SIGN_UP)
    assert (answer.status_code, "Ask an owner" in words(answer)) == (422, True)
    assert (User.objects.filter(username="ben").exists(), Invitation.objects.exists()) == (False, False)


def test_an_owners_link_becomes_an_account_with_the_debt_and_then_ends(story):
    story.played(Ana=30, Ben=-30)
    ben = Holder(story, "Ben", can_join=True)
    taken = ben.browser.send(f"{ben.url}account/", SIGN_UP | {"username": story.owner.username})
    assert ("That username is taken" in words(taken), Invitation.objects.exists(), ben.works) == (True, False, True)
    ben.mark(story.lines[0], amount="10")
    home = ben.browser.send(f"{ben.url}account/", SIGN_UP)["Location"]
    assert "You owe Ana $20.00" in words(ben.browser.get(home))
    joined = story.club.memberships.get(user__username="ben")
    assert (joined.role, joined.player.name, ben.works) == (Role.MEMBER, "Ben", False)

    leaving.delete_account(joined.user, SIGN_UP["password"])
    assert (str(story.club.payments.get().entry.logged_by), ben.works) == ("Unnamed 1 (via link)", False)
    assert not User.objects.filter(name="Ben").exists()


def test_it_joins_an_account_from_another_club_but_not_one_of_this_club(story, sam):
    ben, elsewhere = Holder(story, "Ben", can_join=True), Story(owner="Benjamin")
    assert "already in Fridays" in words(browser_of(sam.user).send(f"{ben.url}account/"))
    browser_of(elsewhere.owner).send(f"{ben.url}account/")
    assert story.club.memberships.get(user=elsewhere.owner).player.name == "Ben"


def test_an_archived_player_can_settle_but_not_join(story):
    story.played(Ana=30, Ben=-30)
    ben = Holder(story, "Ben", can_join=True)
    plan(story)
    clubs.archive(story.by, story.player("Ben"))
    assert "Next game" not in ben.get().text
    assert ben.browser.send(f"{ben.url}account/", SIGN_UP).status_code == 422
    assert (ben.mark(story.lines[0]).status_code, story.balances) == (200, {})


def test_it_ends_for_good_when_its_player_gets_an_account_in_any_way(story, sam):
    ben, cy, di = (Holder(story, name) for name in ("Ben", "Cy", "Di"))
    leaving.leave(story.account("Ben"))
    for name in ("Cy", "Sam"):
        clubs.change_member(story.by, member(story, sam), Role.SCORER, story.player(name))
    clubs.unmerge(story.by, clubs.merge(story.by, story.player("Di"), story.player("Ana")))
    assert (ben.works, cy.works, di.works, list(audit.club_faults(story.club))) == (False, False, False, [])


def test_it_ends_with_its_makers_role(story, sam):
    pat = story.account("Pat", Role.OWNER)
    ben, cy, di = Holder(story, "Ben", by=sam), Holder(story, "Cy", by=pat, can_join=True), Holder(story, "Di")
    for role in (Role.MEMBER, Role.SCORER):
        clubs.change_member(story.by, member(story, sam), role, story.player("Sam"))
    clubs.change_member(story.by, member(story, pat), Role.SCORER, story.player("Pat"))
    assert (ben.works, cy.works, "You need an invitation" in words(cy.get("account/"))) == (False, True, True)
    leaving.leave(pat)
    assert (cy.works, di.works) == (False, True)


def test_it_follows_a_merge_and_is_revoked_under_either_name(story):
    story.played(Ana=30, Ben=-20, Benny=-10)
    ben, benny = Holder(story, "Ben"), Holder(story, "Benny")
    clubs.merge(story.by, story.player("Benny"), story.player("Ben"))
    assert "In all −$30.00 Nights 1" in words(benny.get())
    assert benny.mark(story.lines[0]).status_code == 200
    revoke_links(story.by, story.player("Ben"))
    assert (ben.works, benny.works) == (False, False)


def test_a_request_that_a_revocation_overtakes_writes_nothing(story):
    link = link_of(story, "Ben")
    revoke_links(story.by, story.player("Ben"))
    with pytest.raises(Http404), acting_through(link, None):
        pytest.fail("It acted.")


def test_the_audit_finds_a_link_that_should_have_ended(story, sam):
    ben = Holder(story, "Ben", by=sam)
    story.club.memberships.filter(user=sam.user).update(role=Role.MEMBER)
    [fault] = audit.club_faults(story.club)
    assert (fault.startswith("Ben’s link is not revoked"), ben.works) == (True, False)


def test_the_log_of_a_server_error_has_no_secret(story):
    formatter = import_string(settings.LOGGING["formatters"]["plain"]["class"])()
    paths = [f"{Holder(story, 'Ben').url}results/", password_resets.link_path(story.owner)]
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s and %s", "args": tuple(paths)})
    assert formatter.format(record) == "Internal Server Error: /me/[secret]/results/ and /reset/[secret]/"
