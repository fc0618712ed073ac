"""Changing, removing and putting back a saved hand."""

import pytest

from games import Blinds, Holdem, parse_cards
from tests.hands.screen import Screen, hand_url, page_of, words
from tests.story import api_of, browser_of
from tracker.clubs.services import change_house_rules
from tracker.hands.audit import club_faults
from tracker.hands.models import Hand
from tracker.hands.services import corrections, live, recording
from tracker.ledger.models import Entry
from tracker.nights.services.closing import closing_warnings

BOARD = "2c 7d 9h Js 3s"
HANDS = {"Ana": "Ah Ad", "Ben": "Kh Kd"}
CORRECTED, AS_COUNTED = {"Ana": 5, "Ben": -5}, {"Ben": 5, "Ana": -5}


@pytest.fixture
def mispaid(story):
    """Ana's $10 pot went to Ben. The night is closed, with the correction booked."""
    story.start("Ana Ben")
    screen = Screen(story).tap(HANDS, boards=[BOARD], pot="10")
    screen.entry["paid"] = screen.by_id(Ben="10")
    hand = corrections.book_correction(story.by, screen.saved())
    story.count(Ana=15, Ben=25)
    story.close()
    assert story.results == CORRECTED
    return hand


def agree(phone, question):
    assert question.status_code == 200
    return phone.send(question.request["PATH_INFO"], dict(question.context["fields"]))


def test_saving_it_unchanged_keeps_what_was_paid_and_the_correction(story, mispaid):
    entries = Entry.objects.count()
    assert Screen(story, mispaid).saved().record == mispaid.record
    players = [{"seat": story.seat(name).pk, "cards": cards.split()} for name, cards in HANDS.items()]
    body = {"game": "holdem", "board": BOARD.split(), "pot": "10", "players": players}
    answer = api_of(story.owner).put(f"/api/v1{hand_url(story, mispaid)}", body).json()
    assert (answer["verdict"], answer["put_right"]) == ("mispaid", "booked")
    hand = Screen(story, mispaid).tap(HANDS | {"Ben": "Qh Qd"}, boards=[BOARD]).saved()  # the same is still owed
    assert (hand.correction, Entry.objects.count(), story.results) == (mispaid.correction, entries, CORRECTED)


def test_a_change_that_moves_money_says_whose_first(story, mispaid):
    screen, stale = Screen(story, mispaid).tap(HANDS | {"Ben": "Jh Jd"}, boards=[BOARD]), Screen(story, mispaid)
    assert "closed night. Ben +$10.00 Ana −$10.00" in screen.judge()["text"]
    assert ("moves money" in screen.save()["error"], story.results) == (True, CORRECTED)
    assert (screen.saved(agreed="1").verdict, story.results) == ("verified", AS_COUNTED)
    assert "changed since you opened it" in stale.save()["error"]


def test_changing_what_was_paid_asks_first(story, mispaid):
    phone = browser_of(story.owner)
    assert "add up to $6.00" in phone.send(hand_url(story, mispaid), {f"paid_{story.player('Ana').pk}": "6"}).text
    question = phone.send(hand_url(story, mispaid), {f"paid_{story.player('Ana').pk}": "10"})
    assert ("Ana −$10.00" in words(question.text), story.results) == (True, CORRECTED)
    agree(phone, question)
    assert story.results == AS_COUNTED


def test_a_removed_hand_can_be_put_back_with_its_correction(story, mispaid):
    phone, url = browser_of(story.owner), hand_url(story, mispaid)
    question = phone.send(url + "void/")
    assert ("Ben +$10.00" in words(question.text), story.results) == (True, CORRECTED)
    agree(phone, question)
    agree(phone, question)
    assert ("This hand is removed." in page_of(story, mispaid), story.results) == (True, AS_COUNTED)
    assert browser_of(story.account("Meg").user).get(url).status_code == 404
    assert url in phone.get(story.url("hands") + "?removed").text
    agree(phone, phone.send(url + "change/", {"do": "restore"}))
    assert (Hand.objects.get().put_right, story.results, list(club_faults(story.club))) == ("booked", CORRECTED, [])


def test_the_audit_finds_a_lost_correction(story, mispaid):
    Hand.objects.update(correction=None)
    assert "its correction is not in force" in next(club_faults(story.club))


def test_a_note_is_not_overwritten_from_a_stale_page_and_survives_a_correction(story, mispaid):
    phone, url = browser_of(story.owner), hand_url(story, mispaid) + "change/"
    phone.send(url, {"note": "First", "seen_note": ""})
    assert "changed the note to “First”" in phone.send(url, {"note": "Second", "seen_note": ""}).text
    assert Screen(story, mispaid).tap(HANDS | {"Ben": "Qh Qd"}, boards=[BOARD]).saved().note == "First"


def test_a_rule_given_with_a_hand_counts_even_if_it_is_the_default(story):
    change_house_rules(story.by, {"equal_distance": "under", "tens": "half"}, "")
    night = story.start("Ana Ben Cy")
    held = {"Ana": ["42"], "Ben": ["5", "3"], "Cy": ["9", "9", "9", "10"]}
    body = {"game": "splits", "pot": "12", "players": [{"seat": story.seat(n).pk, "cards": c} for n, c in held.items()]}
    url = f"/api/v1/clubs/{story.club.pk}/nights/{night.pk}/hands/calculate/"
    for rules, payouts in [({}, ["6.00", "0.00", "6.00"]), ({"equal_distance": "share"}, ["3.00", "3.00", "6.00"])]:
        answer = api_of(story.owner).post(url, body | {"rules": rules}).json()
        assert [player["payout"] for player in answer["players"]] == payouts
        assert "27½" in answer["pots"][0]["awards"][0]["why"]
    # Rules that depart from the standard are a whole set, as released, so here a ten counts ten.
    answer = api_of(story.owner).post(url, body | {"rules": {"equal_distance": "over"}}).json()
    assert "27½" not in str(answer["pots"]) and answer["players"][0]["payout"] == "0.00"


def deal(story):
    return live.begin(
        story.by, story.night, live.Deal(Holdem(), dict.fromkeys(story.night.seats.all(), 2000), Blinds(25, 50))
    )


def test_a_half_logged_hand_warns_and_neither_hides_nor_blocks(story):
    night = story.start("Ana Ben")
    saved = live.finish(story.by, live.act(story.by, deal(story), "fold"), True)
    deal(story)
    assert "half logged" in closing_warnings(night)[0]
    story.count(Ana=20, Ben=20)
    story.close()
    assert "A hand is half logged." in browser_of(story.owner).get(story.url("night", night.pk)).text
    assert live.finish(story.by, live.reopen(story.by, saved), True) == saved
    assert night.hands_in_play.get().replaces is None


def test_a_link_shows_no_note_and_no_hidden_card(story, client):
    story.start("Ana Ben")
    in_play = live.act(story.by, deal(story), "hold", cards=parse_cards("9c 4d"), player=story.player("Ana").pk)
    hand = live.finish(story.by, live.act(story.by, in_play, "fold"), True)
    recording.annotate(story.by, recording.share(story.by, hand, True), "Marked-word")
    own, public = browser_of(story.owner).get(hand_url(story, hand)).text, client.get(f"/h/{hand.token}/").text
    for secret in ("Marked-word", "nine of clubs"):
        assert (secret in own, secret in public) == (True, False)
