import re

import pytest

from tests.story import Browser, browser_of, ledger
from tracker.clubs import services
from tracker.clubs.errors import RefusedError
from tracker.clubs.services import add_alias, change_player, remove_alias
from tracker.imports import services as imports
from tracker.stats.standings import build_standings


def test_merging_and_unmerging(story):
    story.played(Benny=-20, Ana=20)
    story.played(Ben=35, Ana=-35)
    services.merge(story.by, story.player("Benny"), story.player("Ben"))
    ben = build_standings(story.club)[0]
    assert (ben["name"], ben["nights"], ben["result"]) == ("Ben", 2, 1500)
    assert story.plan == {("Ana", "Ben"): 15}
    services.unmerge(story.by, story.player("Benny"))
    assert story.balances == {"Ana": -15, "Ben": 35, "Benny": -20}


def test_two_seats_at_one_night_merge_into_one_night(story):
    story.played(Ben=10, Benny=-4, Ana=-6)
    services.merge(story.by, story.player("Benny"), story.player("Ben"))
    assert [(row["nights"], row["result"]) for row in build_standings(story.club)] == [(1, 600), (1, -600)]


def test_merges_cannot_make_a_circle(story):
    ana, ben, cy = map(story.player, ["Ana", "Ben", "Cy"])
    services.merge(story.by, ana, ben)
    services.merge(story.by, ben, cy)
    with pytest.raises(RefusedError, match="two different players"):
        services.merge(story.by, cy, ana)


@pytest.mark.parametrize("typed", ["zoë", " ZOË ", "Zoe\u0308", "Zo\u200bë"])
def test_a_name_typed_another_way_is_the_same_player(story, typed):
    assert story.player("Zoë") == story.player(typed)


def test_several_players_are_added_at_once_or_not_at_all(story):
    browser, before = browser_of(story.owner), set(story.club.players.values_list("name", flat=True))
    assert "already a player called Yan" in browser.send(story.url("players"), {"name": "Yan, Zed, yan"}).text
    assert "Type a name" in browser.send(story.url("players"), {"name": " , "}).text
    browser.send(story.url("players"), {"name": "Yan, Zed Li,"})
    assert set(story.club.players.values_list("name", flat=True)) - before == {"Yan", "Zed Li"}


def test_a_rename_onto_another_player_is_refused(story):
    with pytest.raises(RefusedError, match="merge them"):
        services.rename(story.by, story.player("Ben"), "ana")


def test_an_archived_player_leaves_the_lists_and_can_come_back(story):
    story.played(Ana=5, Cy=-5)
    cy, phone = story.player("Cy"), browser_of(story.owner)
    phone.send(story.url("player", cy.pk), {"name": "Cyrus", "archived": "on", "ranked": "on"})
    assert "Cyrus" not in phone.get(story.url("start-night")).text
    assert story.results == {"Ana": 5, "Cyrus": -5}
    phone.send(story.url("player", cy.pk), {"name": "Cyrus"})
    assert "Cyrus" in phone.get(story.url("start-night")).text
    assert (story.results, story.balances) == ({"Ana": 5}, {"Ana": 5, "Cyrus": -5})


def test_an_alias_is_followed_by_imports_until_it_is_removed(story):
    def book(day):
        batch = imports.upload(story.by, [("a.csv", ledger(day, Ana=-100, shark=100))])
        imports.confirm(story.by, batch, cents=True, paid=False)

    alias = add_alias(story.by, story.player("Ben"), "Shark")
    for taken, why in (("SHARK", "already an alias of Ben"), ("ana", "already a player")):
        with pytest.raises(RefusedError, match=why):
            add_alias(story.by, story.player("Cy"), taken)
    book("2025-03-01")
    remove_alias(story.by, alias)
    book("2025-04-01")
    assert story.results == {"Ana": -2, "Ben": 1, "shark": 1}


def test_a_guest_claims_their_history_through_an_invitation(story):
    story.played(Ana=20, Zed=-20)
    zed, owner = change_player(story.by, story.player("Zed"), guest=True), browser_of(story.owner)
    page = owner.get(owner.send(story.url("invite-player", zed.pk))["Location"]).text
    phone = Browser()
    sign_up = {"name": "Zedekiah", "username": "zed", "password": "four-flush-river"}
    first_page = phone.send(re.search(r"/join/[^/]+/", page)[0], sign_up)["Location"]
    dues = phone.get(first_page).text.partition('id="dues"')[2]
    assert "You owe" in dues and "$20.00" in dues
    assert list(story.club.players.values_list("name", "guest")) == [("Ana", False), ("Zed", False)]
