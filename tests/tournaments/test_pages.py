"""The set-up, the clock's schedule, the deal, and taps that come twice, late or wrong."""

import json

import pytest
from django.test import Client

from tests.forms import form_values
from tests.story import browser_of
from tests.tournaments.cup import Cup
from tests.tournaments.test_play import LEVELS, after, started
from tracker.ledger.services import edit_note
from tracker.nights.services import seating, side_money
from tracker.tournaments.schedule import Level
from tracker.tournaments.services import play, setup
from tracker.tournaments.services.timing import move_clock


def test_starting_one_says_that_a_night_is_open_and_takes_cash_or_tab_from_the_last_game(story):
    story.start("Ana Ben")
    night = story.start("Ana Ben", cash="Ben")
    page = browser_of(story.owner).get(story.url("new-tournament")).text
    assert f"The cash game of {night} is still open." in page
    assert Cup(story, "Ana Ben", False).seat("Ben").pays_cash


def test_a_clock_that_is_started_first_does_not_stop_anyone_buying_in(story):
    cup, phone = Cup(story, "Ana Ben Cy", False), browser_of(story.owner)
    move_clock(cup.by, cup.it, "start")
    assert "Buy everyone in" in phone.get(cup.url()).text
    play.enter(cup.by, cup.it, [cup.seat("Ana"), cup.seat("Ben")])
    phone.send(cup.url("tournament-tap"), {"do": "enter", "seat": cup.seat("Cy").pk, "late": 1}, htmx=True)
    assert len(cup.state.left) == 3


@pytest.mark.parametrize(
    "edited",
    [LEVELS[1:], LEVELS[2:], [Level(5, 25, 25), *LEVELS], [Level(20, 50, 100, 100), Level(20, 75, 150), LEVELS[3]]],
)
@pytest.mark.parametrize("late_levels", [1, 2])
def test_editing_other_levels_changes_neither_the_live_blinds_nor_what_is_on_sale(story, edited, late_levels):
    cup = started(Cup(story, "Ana Ben", late_levels=late_levels, rebuys=1))
    with after(35):
        setup.change_levels(cup.by, cup.it, edited)
        state = cup.state
    assert (state.blinds, state.clock.left, state.is_late) == (LEVELS[2], 15 * 60_000, late_levels == 1)


def test_a_deal_questions_the_stacks_pays_equal_ones_equally_and_keeps_them(story):
    cup, phone = Cup(story, "Ana Ben Cy Di Ed", buy_in=5000, stack=10_000), browser_of(story.owner)
    setup.change_prizes(cup.by, cup.it, [5000, 3000, 2000], 1000)
    cup.out("Di Ed")
    url, (ana, ben, cy) = cup.url("tournament-deal"), (f"stack_{story.player(n).pk}" for n in ("Ana", "Ben", "Cy"))
    form = {"way": "icm", "rounded": "on", ana: "17,000", ben: "17000", cy: "1600"}
    page = phone.send(url, form).text
    assert "50,000 chips in play" in page and "35,600, which is 14,400 short" in page
    offer = phone.send(url, form | {cy: "16000"}).context["offer"]
    assert [row[2:] for row in offer["rows"]] == [(8390, 8500), (8390, 8500), (8220, 8000)]
    assert "figures have changed" in phone.send(url, form | {"agree": offer["seen"]}).text
    phone.send(url, form | {cy: "16000", "agree": offer["seen"]})
    assert "Deal with 17,000 chips" in phone.get(cup.url()).text
    phone.send(cup.url("tournament-event", cup.event("deal", "Cy")), {"do": "remove"})
    assert form_values(phone.get(url), cy)[cy] == ["16000"]


def test_taps_that_are_repeated_stale_or_wrong(story):
    cup, phone = Cup(story, "Ana Ben Cy", rebuys=3, late_levels=1), browser_of(story.owner)
    ben = cup.seat("Ben").pk

    def send(**fields):
        return phone.send(cup.url("tournament-tap"), fields, htmx=True)

    assert [send(do="rebuy", seat=ben, seen=0, key="same").status_code for _ in range(2)] == [200, 200]
    assert send(do="rebuy", seat=ben, seen=0)["X-Ask"] == "is_new"
    assert [send(do="enter", name="Zoë", key="new").status_code for _ in range(2)] == [200, 200]
    assert "Ben is knocked out by Zoë" in send(do="out", seat=ben, by=json.dumps(["zoë"])).text
    assert "Ben is already out" in send(do="out", seat=ben).text
    assert [send(do="draw", seen=0).status_code for _ in range(2)] == [200, 422]
    for wrong in ({"do": "out"}, {"do": "out", "seat": "{"}, {"do": "dance"}, {"do": "loan", "amount": "five"}):
        assert send(**wrong)["X-Refusal"]
    assert (cup.state.pool, len(cup.state.left)) == (10000, 3)

    loan = send(do="loan", seat=ben, other=cup.seat("Cy").pk, amount="7")
    assert story.balances == {"Ben": 7, "Cy": -7}
    send(do="undo", entry=loan.context["entry"].pk)
    assert story.balances == {}


def test_a_link_shows_no_private_note(story):
    cup = Cup(story, "Ana Ben")
    story.club.house_notes = cup.night.note = "plantedword"
    story.club.save()
    cup.night.save()
    edit_note(cup.by, cup.state.events[0].step.entry, "plantedword")
    side_money.lend(cup.by, cup.night, story.player("Ana"), story.player("Ben"), 500, "plantedword")
    token = seating.share(cup.by, cup.night, True).token
    pages = [Client().get(f"/n/{token}/{path}").text for path in ("", "clock/")]
    cup.out("Ben")
    cup.finish()
    pages.append(Client().get(f"/n/{token}/").text)
    assert [("plantedword" in page, "$40" in page) for page in pages] == [(False, True)] * 3
    assert "plantedword" in browser_of(story.owner).get(cup.url("tournament-history")).text
