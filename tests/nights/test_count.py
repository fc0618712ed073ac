import pytest

from games import Splits, parse_cards
from tests.story import Story, api_of, browser_of
from tests.table_client import send_tap
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.services import archive, change_chip_set
from tracker.hands.services.recording import ShowdownSeat, log_showdown
from tracker.hands.stacks import count_hints
from tracker.nights.feed import words
from tracker.nights.services import closing, play
from tracker.nights.sheet import NightSheet


@pytest.fixture
def rated(db):
    story = Story(rate_chips=3000, rate_money=2000)
    change_chip_set(story.by, [("Black", 500), ("White", 25), ("Red", 100)])
    story.start("Ana Ben Cy")
    return story


def send(story, name, number=0, in_money=False, colours=None):
    stack = {"seat": f"name:{name}", "number": number, "in_money": in_money, "colours": colours}
    send_tap(browser_of(story.owner), story, "count_out", stacks=[stack | {"seen": None, "handed": None}])


def said(story):
    sheet = NightSheet(story.night)
    return [words(entry, sheet) for entry in reversed(sheet.entries)]


def hinted(story):
    return [hint.words for hint in count_hints(NightSheet(story.night))]


def test_one_night_can_be_counted_by_colour_in_chips_and_in_money(rated):
    send(rated, "Ana", colours={"White": 4, "Black": 10})
    assert [row.player.name for row in NightSheet(rated.night).playing] == ["Ben", "Cy"]
    send(rated, "Ben", 2400)
    send(rated, "Cy", 1000, in_money=True)
    assert said(rated)[:3] == [
        "Cy cashes out $10.00",
        "Ben cashes out $16.00 (2,400 chips)",
        "Ana cashes out $34.00 (4 white, 10 black)",
    ]
    rated.close()
    assert rated.results == {"Ana": 14, "Ben": -4, "Cy": -10}


def test_the_api_counts_by_colour_and_names_a_colour_that_is_not_in_the_set(rated):
    api, night = api_of(rated.owner), f"/api/v1/clubs/{rated.club.pk}/nights/{rated.night.pk}/"
    ana, ben, cy = (rated.seat(name).pk for name in ("Ana", "Ben", "Cy"))
    assert "White, Red, Black" in api.post(f"{night}count/", {"counts": [{"seat": ana, "colours": {"Pink": 1}}]}).text
    assert api.post(f"{night}count/", {"counts": [{"seat": ana, "count": "1", "money": "1"}]}).status_code == 400
    counts = [{"seat": ana, "colours": {"black": 13}}, {"seat": ben, "money": "20"}, {"seat": cy, "count": "0"}]
    assert api.post(f"{night}count/", {"counts": counts}).json()["table"]["gap"] == "3.33"
    first = api.get(f"{night}hints/").json()[0]
    assert (first["mistake"], first["words"]) == ("colour", "The count has 1 black chip too many.")


def test_the_hints_say_it_as_the_table_would(story):
    story.start("Ana Ben")
    play.buy_in(story.by, story.seat("Ben"))
    story.count(Ana=40, Ben=0)
    assert hinted(story)[0] == "A rebuy of $20.00 was logged twice. Look at Ben."
    story.count(Ana=80)
    assert hinted(story)[0] == "A rebuy of $20.00 was not logged."
    story.count(Ana=45, Ben=6)
    assert hinted(story)[0] == "Two digits were swapped: Ana’s $45.00 may be $54.00."
    assert "may be $54.00" in browser_of(story.owner).get(story.url("count", story.night.pk)).text


def test_a_stack_that_disagrees_with_the_logged_hands(story):
    story.start("Ana Ben")
    parts = [
        ShowdownSeat(story.seat("Ana"), parse_cards("3c4c"), 750),
        ShowdownSeat(story.seat("Ben"), (), 750, folded=True),
    ]
    log_showdown(story.by, story.night, Splits(), (), parts)
    story.count(Ana="27.50", Ben="8.15")
    assert hinted(story) == ["Ben has $4.35 less than the logged hands would leave."]


@pytest.mark.parametrize(
    ("way", "results"),
    [
        ("evenly", {"Ana": 32, "Ben": 12, "Cy": -44}),
        ("by_buy_in", {"Ana": "31.20", "Ben": "11.20", "Cy": "-42.40"}),
        ("winners", {"Ana": "34.50", "Ben": "11.50", "Cy": -46}),
    ],
)
def test_the_ways_of_sharing_a_gap(story, way, results):
    story.start("Ana Ben Cy")
    play.buy_in(story.by, story.seat("Cy"), 4000)
    story.count(Ana=50, Ben=30, Cy=14)
    story.close(share_gap=way)
    assert story.results == results


def test_someone_who_settled_and_left_has_no_part_in_the_gap(story):
    story.start("Ana Ben Cy", cash="Ben")
    play.cash_out(story.by, story.seat("Cy"), 500)
    play.settle_now(story.by, story.seat("Cy"))
    assert (NightSheet(story.night).box, said(story)[0]) == (3500, "Cy pays $15.00 into the box")
    story.count(Ana=39, Ben=20)
    story.close(share_gap="evenly")
    assert said(story)[1] == "The count is $4.00 over, which is shared evenly: Ana −$2.00, Ben −$2.00"
    assert story.balances == {"Ana": -18, "Ben": 18}
    assert story.results["Cy"] == -15


def test_a_gap_cannot_be_shared_among_no_winners(story):
    story.start("Ana Ben")
    story.count(Ana=15, Ben=15)
    with pytest.raises(RefusedError, match="no winner"):
        story.close(share_gap="winners")
    assert story.night.is_open


def test_an_early_winner_is_paid_by_a_player_if_the_box_cannot(story):
    story.start("Ana Ben Cy")
    play.cash_out(story.by, story.seat("Cy"), 4500)
    with pytest.raises(RefusedError, match="box holds only"):
        play.settle_now(story.by, story.seat("Cy"))
    with pytest.raises(ConflictError, match="changed since you looked"):
        play.settle_now(story.by, story.seat("Cy"), story.seat("Ben"), seen_due=100)
    play.settle_now(story.by, story.seat("Cy"), story.seat("Ben"))
    with pytest.raises(ConflictError, match="already settled"):
        play.settle_now(story.by, story.seat("Cy"), story.seat("Ben"))
    story.count(Ana=5, Ben=10)
    story.close()
    assert story.plan == {("Ana", "Ben"): 15}


def test_a_recount_unsettles_someone_who_had_settled(story):
    story.start("Ana Ben")
    play.cash_out(story.by, story.seat("Ben"), 500)
    play.settle_now(story.by, story.seat("Ben"))
    story.count(Ana=30, Ben=10)
    assert not NightSheet(story.night).row(story.seat("Ben")).settled
    story.close()
    closing.reopen(story.by, story.night)
    assert story.plan == {("Ana", "Ben"): 5}


def test_editing_a_note_leaves_an_archived_players_buy_in_theirs(story):
    story.start("Ana Cy")
    entry = story.night.table.entries.last()
    archive(story.by, entry.player)
    phone = browser_of(story.owner)
    for note in ("Owes for last week", "Paid <b>late</b>"):
        phone.send(story.url("note", story.night.pk, entry.pk), {"note": note})
    page = phone.get(story.url("night", story.night.pk), {"part": "records"}).text
    assert ("Paid &lt;b&gt;late" in page, "last week" in page) == (True, False)
    assert said(story)[0] == "Cy buys in for $20.00"
    assert NightSheet(story.night).row(story.seat("Cy")).bought == 2000
