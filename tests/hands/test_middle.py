import pytest

from tests.hands.screen import Screen, page_of, words
from tests.story import api_of, browser_of
from tracker.clubs.errors import ConflictError
from tracker.hands.audit import club_faults
from tracker.hands.middle import in_middle
from tracker.hands.models import Hand
from tracker.hands.services import middle, recording
from tracker.nights.services.closing import closing_warnings
from tracker.nights.sheet import NightSheet

ALL_STAY = {"Ana": "Ah Ad", "Ben": "Kh Kd", "Cy": "Qh Qd"}


@pytest.fixture
def matched(story):
    """Two lose a $3 pot of Guts, so $6 is in the middle."""
    story.start("Ana Ben Cy")
    return Screen(story).tap(ALL_STAY, "guts", pot="3").saved()


def test_changing_or_removing_a_hand_puts_the_middle_right(story, matched):
    night = story.night
    assert in_middle(night) == 600
    assert "In the middle $6" in words(browser_of(story.owner).get(story.url("night", night.pk)).text)
    Screen(story, matched).tap({"Ana": "Ah Ad", "Ben": "Kh Kd"}).saved()
    assert in_middle(night) == 300
    carried = Screen(story).tap({}, nobody=True, pot="6").saved()
    assert in_middle(night) == 600
    stale = Screen(story).tap({"Ben": "2c 3d"}, pot="6")
    won = Screen(story).tap({"Cy": "2c 3d"}, pot="6").saved()
    assert (in_middle(night), "the middle has changed to $0.00" in stale.save()["error"]) == (0, True)
    for act, hand, left in [(recording.void, won, 600), (recording.void, carried, 300), (recording.restore, won, 0)]:
        act(story.by, hand)
        assert in_middle(night) == left
    assert list(club_faults(story.club)) == []
    Hand.objects.update(left_in_middle=1)
    assert "differs from its record" in next(club_faults(story.club))


def test_changing_a_hand_says_which_later_pot_no_longer_follows(story, matched):
    later = Screen(story).tap({"Cy": "2c 3d"}, pot="6").saved()
    assert "from the middle" not in page_of(story, matched) + page_of(story, later)
    Screen(story, matched).tap({"Ana": "Ah Ad", "Ben": "Kh Kd"}).saved()
    for hand in (matched, later):
        assert "Hand 2 played for $6 from the middle, but the hands before it leave $3." in page_of(story, hand)
    assert Screen(story, later).page["middle"]["amount"] == 300
    Screen(story, later).tap({"Cy": "2c 3d"}, pot="3", carried=300).saved()
    assert "from the middle" not in page_of(story, matched) + page_of(story, later)


def test_a_hand_that_leaves_the_middle_alone_does_not_lose_it(story, matched):
    screen = Screen(story).tap(ALL_STAY, "holdem", ["2c 7d 9h Js 3s"], pot="5")
    assert screen.judge()["error"] == "The pot must be at least the $6 that was in the middle."
    screen.entry["carried"] = 0
    screen.saved()
    assert in_middle(story.night) == 600


def test_a_count_that_is_short_by_the_middle_balances_once_it_is_handed_out(story, matched):
    night, phone = story.night, browser_of(story.owner)
    story.count(Ana=22, Ben=16, Cy=16)
    assert "The middle still holds $6" in closing_warnings(night)[0]
    assert "All that is missing is what is in the middle." in phone.get(story.url("night", night.pk)).text
    url, seats = story.url("middle", night.pk), [story.seat(name).pk for name in ("Ben", "Cy")]
    assert phone.get(url).context["form"]["add_to_counts"].value()
    assert "has changed since you looked" in phone.send(url, {"seats": seats, "seen": 300}).text
    phone.send(url, {"seats": seats, "seen": 600, "add_to_counts": "on"})
    assert "Nothing is in the middle any more." in phone.send(url, {"seats": seats, "seen": 600}).text
    assert (NightSheet(night).gap, closing_warnings(night)) == (0, [])
    middle.put_back(story.by, night)
    assert (NightSheet(night).gap, in_middle(night)) == (-600, 600)
    with pytest.raises(ConflictError):
        middle.put_back(story.by, night)
    middle.hand_out(story.by, night, [story.seat("Cy")], add_to_counts=True)
    story.close()
    assert story.results == {"Ana": 2, "Cy": 2, "Ben": -4}


def test_the_api_plays_for_the_middle(story, matched):
    api, night = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/nights/{story.night.pk}/"
    assert api.get(night + "middle/now/").json() == {"amount": "6.00"}
    players = [{"seat": story.seat(name).pk, "cards": [ALL_STAY[name]]} for name in ("Ana", "Ben")]
    body = {"game": "guts", "pot": "0", "carried_in": "6", "rules": {"match_cap": 400}, "paid_as_judged": True}
    answer = api.post(night + "hands/", body | {"players": players}).json()
    assert [(each["payout"], each["matches"]) for each in answer["players"]] == [("4.00", "0.00"), ("0.00", "4.00")]
    assert (answer["carried"], answer["verdict"], in_middle(story.night)) == ("2.00", "verified", 600)
