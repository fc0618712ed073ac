import io
import json
import re

import pytest

from games import Blinds, Holdem, Splits, parse_partial_cards
from games.formats import read_hands
from tests.story import Story, api_of, browser_of
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.services import merge
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.services import corrections, live, recording
from tracker.hands.stacks import likely_stacks
from tracker.ledger.models import Entry
from tracker.nights.services import closing, play, seating
from tracker.nights.sheet import NightSheet

SIDE_POT = "raise 20,call,call,deal 2c7d9h,deal Js,deal 3s,show AhAd,show KhKd,show QhQd"


def deal(story, game=None, blinds=None, scale=100, **stacks):
    stacks = {story.seat(name): stack * scale for name, stack in (stacks or {"Ana": 5, "Ben": 20, "Cy": 20}).items()}
    return live.begin(story.by, story.night, live.Deal(game or Holdem(), stacks, blinds or Blinds(25, 50)))


def log(story, in_play, moves, scale=100):
    for verb, _, what in (move.partition(" ") for move in moves.split(",")):
        amount, cards = (int(what) * scale, ()) if verb == "raise" else (None, parse_partial_cards(what))
        live.act(story.by, in_play, verb, amount, cards)
    return in_play


def frames_on(page):
    return json.loads(re.search(r'id="replay-frames"[^>]*>(.*?)</script>', page.text)[1])["frames"]


def paid(story, hand, **amounts):
    return recording.note_paid(story.by, hand, {story.player(name).pk: amount for name, amount in amounts.items()})


@pytest.fixture
def mispaid(story):
    """Ben was pushed the main pot of 15 too, which was Ana's."""
    story.start("Ana Ben Cy")
    return paid(story, live.finish(story.by, log(story, deal(story), SIDE_POT), False), Ben=4500)


def close_even(story):
    story.count(Ana=20, Ben=20, Cy=20)
    story.close()


def test_the_button_and_the_stacks_carry_on(story):
    story.start("Ana Ben Cy")
    live.finish(story.by, log(story, deal(story), SIDE_POT), True)
    play.buy_in(story.by, story.seat("Cy"))
    story.night.refresh_from_db()
    sheet = NightSheet(story.night)
    assert (sheet.dealer.player.name, story.night.blinds) == ("Ana", "$0.25/$0.50")
    assert list(likely_stacks(sheet).values()) == [1500, 3000, 2000]


def test_each_games_settings_are_remembered_for_the_next_night(story):
    story.start("Ana Ben Cy")
    live.finish(
        story.by, log(story, deal(story, Splits(13, 33), Blinds(ante=100)), "deal 2,deal 3,deal 4,fold,fold"), True
    )
    story.start("Ana Ben")
    offered = browser_of(story.owner).get(story.url("logger", story.night.pk)).context["screen"]
    assert (offered.game.title, offered.now.pot) == (Splits(13, 33).title, 200)


@pytest.mark.parametrize(
    ("move", "why"), [("raise 99", "has only"), ("check", "to call"), ("deal 2c2c3d", "given twice")]
)
def test_an_impossible_move_is_refused_and_the_rest_is_kept(story, move, why):
    story.start("Ana Ben Cy")
    in_play = log(story, deal(story), "raise 2")
    before = HandInPlay.objects.get().record
    with pytest.raises(RefusedError, match=why):
        log(story, in_play, move)
    assert HandInPlay.objects.get().record == before


def test_a_tap_on_a_stale_page_is_not_taken_for_the_next_player(story):
    story.start("Ana Ben Cy")
    in_play = deal(story)
    seen = in_play.step
    live.act(story.by, in_play, "fold", seen=seen)
    with pytest.raises(ConflictError, match="moved on"):
        live.act(story.by, in_play, "fold", seen=seen)


def test_an_irregular_action_is_kept_with_a_warning(story):
    story.start("Ana Ben Cy")
    in_play = live.act(story.by, deal(story), "fold", player=story.player("Ben").pk, irregular=True)
    hand = live.finish(story.by, log(story, in_play, "fold"), True)
    assert "Ben acts out of turn" in browser_of(story.owner).get(story.url("hand", story.night.pk, hand.pk)).text


def test_cards_that_were_never_shown_are_seen_only_by_their_holder(story):
    story.start("Ana Ben Cy")
    ben, in_play = story.account("Ben"), deal(story)
    live.act(story.by, in_play, "hold", cards=parse_partial_cards("7h2s"), player=ben.player_id)
    hand = recording.share(story.by, live.finish(story.by, log(story, in_play, "fold,fold"), True), True)
    night = seating.share(story.by, story.night, True)
    api = f"/api/v1/clubs/{story.club.pk}/hands/"
    for user, sees in ((ben.user, True), (story.owner, False)):
        browser, client = browser_of(user), api_of(user)
        assert ('"7h"' in browser.get(story.url("hand", night.pk, hand.pk)).text) == sees
        assert ('"7h"' in client.get(api).text) == sees
        for export in (browser.get(story.url("export-hands")), client.get(f"{api}export/")):
            assert (b"7h2s" in b"".join(export.streaming_content)) == sees
        for link in (f"/h/{hand.token}/", f"/n/{night.token}/hands/{hand.pk}/"):
            page = browser.get(link).text
            assert "replay-frames" in page
            assert not [card for card in ('"7h"', "7♥", "seven of hearts") if card in page]


def test_the_replayer_has_the_equities_at_the_all_in(story, mispaid):
    frames = frames_on(browser_of(story.owner).get(story.url("hand", story.night.pk, mispaid.pk)))
    assert [frame["words"] for frame in frames[1:4]] == [
        "Cy raises to $20, all in.",
        "Ana calls $4.75, all in.",
        "Ben calls $19.50, all in.",
    ]
    assert [seat.get("equity") for frame in frames[2:4] for seat in frame["seats"]] == [None] * 3 + [
        "23%",
        "60%",
        "17%",
    ]
    assert frames[3]["pots"] == ["$15", "$30"]
    assert all(len(seat["cards"]) == 2 for frame in frames[3:] for seat in frame["seats"])  # they stay face up
    assert [seat["stack"] for seat in frames[-1]["seats"]] == ["$15", "$30", "$0"]


def test_a_correction_is_booked_once_and_counts_when_the_night_closes(story, mispaid):
    phone, hand_url = browser_of(story.owner), story.url("hand", story.night.pk, mispaid.pk)
    assert f'{hand_url}"><span>Hand 1</span> <span>was mispaid' in phone.get(story.url("night", story.night.pk)).text
    assert "Ana is owed $15.00; Ben got $15.00 too much." in phone.get(hand_url).text
    corrections.book_correction(story.by, mispaid)
    for again in (corrections.book_correction, corrections.mark_corrected_at_table):
        with pytest.raises(ConflictError, match="already"):
            again(story.by, mispaid)
    assert story.balances == {}
    close_even(story)
    assert story.plan == {("Ben", "Ana"): 15}


@pytest.mark.parametrize(
    "change",
    [lambda story, hand: recording.void(story.by, hand), lambda story, hand: paid(story, hand, Ana=1500, Ben=3000)],
)
def test_on_a_closed_night_it_counts_at_once_and_changing_the_hand_voids_it(story, mispaid, change):
    close_even(story)
    corrections.book_correction(story.by, mispaid)
    assert story.results == {"Ana": 15, "Cy": 0, "Ben": -15}
    change(story, mispaid)
    assert story.balances == {}


def test_put_right_at_the_table_books_nothing(story, mispaid):
    entries = Entry.objects.count()
    corrections.mark_corrected_at_table(story.by, mispaid)
    assert Entry.objects.count() == entries
    assert "was mispaid" not in browser_of(story.owner).get(story.url("night", story.night.pk)).text


def test_a_correction_in_chips_is_booked_at_the_nights_rate(db):
    story = Story(rate_chips=3000, rate_money=2000)
    story.start("Ana Ben Cy")
    in_play = log(story, deal(story, scale=10, Ana=10, Ben=20, Cy=20), SIDE_POT, scale=10)
    corrections.book_correction(story.by, paid(story, live.finish(story.by, in_play, False), Ben=500))
    story.count(Ana=3000, Ben=3000, Cy=3000)
    story.close()
    assert story.plan == {("Ben", "Ana"): 2}


@pytest.mark.parametrize(("ben", "cy", "put_right"), [(200, 225, "odd_chip"), (175, 250, "")])
def test_at_a_live_table_the_odd_chip_is_only_a_note(db, ben, cy, put_right):
    story = Story(smallest_chip=25)
    story.start("Ana Ben Cy")
    tie = "raise 2,fold,call,deal AsKsQs,deal Js,deal Ts,show 2c2d,show 3c3d"
    hand = live.finish(story.by, log(story, deal(story, Ana=2, Ben=2, Cy=2), tie), False)
    assert (paid(story, hand, Ben=ben, Cy=cy).verdict, hand.put_right) == ("mispaid", put_right)


def test_a_logged_hand_is_corrected_by_stepping_back(story, mispaid):
    in_play = live.reopen(story.by, mispaid)
    live.undo(story.by, in_play)
    live.finish(story.by, log(story, in_play, "show JhJd"), True)
    assert (Hand.objects.get().verdict, HandInPlay.objects.count()) == ("verified", 0)
    assert "three jacks" in browser_of(story.owner).get(story.url("hand", story.night.pk, mispaid.pk)).text


def test_filters_and_export(story, mispaid):
    first = story.night
    story.start("Di Ed")
    recording.annotate(
        story.by, recording.log_winners(story.by, story.night, Splits(), [story.seat("Di")], 700), starred=True
    )
    merge(story.by, story.player("Di"), story.player("Dee"))
    phone = browser_of(story.owner)

    def games(query):
        return [hand_view.hand.game for hand_view in phone.get(f"{story.url('hands')}?{query}").context["hands"]]

    assert games("") == ["splits", "holdem"]
    for query in (
        f"night={first.pk}",
        "game=holdem",
        "min_pot=7.01",
        "verdict=mispaid",
        f"player={story.player('Cy').pk}",
    ):
        assert games(query) == ["holdem"]
    assert games("starred=true") == games(f"player={story.player('Dee').pk}") == ["splits"]
    assert "Enter a number" in phone.get(f"{story.url('hands')}?min_pot=lots").text
    (found,) = read_hands(io.BytesIO(b"".join(phone.get(story.url("export-hands")).streaming_content)))
    assert found.judge().reason.startswith("Ana is owed 15.00")
    closing.discard(story.by, first)
    assert games("") == ["splits"]
