"""Every game is played through the site by the moves that it lists, with a deck that the test holds."""

import random
import re

import pytest

from games import Blinds, game_named, parse_partial_cards, setup
from games.cards import JOKER
from games.variants.catalogue import CATALOGUE
from tests.hands.test_logger import deal, frames_on, log
from tests.story import api_of, browser_of
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.hands.deals import deal_of, opening_record
from tracker.hands.frames import frames
from tracker.hands.logger_screen import LoggerScreen
from tracker.hands.middle import in_middle
from tracker.hands.models import HandInPlay
from tracker.hands.presenter import present_hand
from tracker.hands.records import Record
from tracker.hands.services import calling, live, recording
from tracker.hands.stacks import likely_stacks
from tracker.nights.sheet import NightSheet

OWN = game_named("stud").changed(name="Kitchen sink", wild=["2"], jokers=1)
PLAYED = [*(game for game in CATALOGUE.values() if game.needs_cards), OWN]


def choose(rng, moves):
    by_key = {move.key: move for move in moves}
    if "raise" in by_key and rng.random() < 0.15:
        return by_key["raise"]
    if by_key.keys() & {"check", "call", "show", "deal"}:
        return moves[0]
    return by_key["pass"] if "pass" in by_key and rng.random() < 0.7 else rng.choice(moves)


@pytest.mark.slow
def test_every_game_is_played_to_its_end_and_no_chip_is_lost(story):
    story.start("Ana Ben Cy")
    by, night, made = story.by, story.night, set()
    for game in PLAYED:
        rng, usual = random.Random(game.title), setup(game)
        deck = rng.sample([card for card in game.deck if card != JOKER], 36)
        stakes = {name: 50 if name == "big" else 25 for name in (*usual.needed, "bring_in", "price")}
        blinds = Blinds(**{name: n for name, n in stakes.items() if name in (*usual.needed, *usual.optional)})
        carried = in_middle(night)
        stacks = dict.fromkeys(night.seats.all(), 20000)
        in_play = live.begin(by, night, live.Deal(game, stacks, blinds, usual.limit or "no-limit", carried_in=carried))
        _, twin = live.resume_hand(in_play)  # played alongside, which is quicker than resuming at every move
        while moves := twin.moves():
            move = choose(rng, moves)
            cards = [deck.pop() for _ in range(move.cards if move.cards_required else 0)]
            amount = move.raise_to and move.raise_to[0]
            live.act(by, in_play, move.key, amount, cards, seen=in_play.step)
            twin.play(move.key, amount, cards)
            made.add(move.key)
        assert LoggerScreen(by, Record.from_json(in_play.record), in_play).steps
        hand = live.finish(by, in_play, paid_as_shown=True)
        assert hand.verdict == "verified", game.title

        sheet = NightSheet(night)
        ended_with = list(likely_stacks(sheet).values())
        assert sum(ended_with) + in_middle(night) == 60000 + carried, game.title
        last = frames(present_hand(hand, sheet.roster, "en_US"))[-1]
        assert [seat["stack"] for seat in last["seats"]] == [night.unit.show(n, brief=True) for n in ended_with]
    assert made >= {"bring-in", "draw", "pass", "draw-1", "discard", "give", "roll", "buy", "stay", "high", "show"}


@pytest.mark.slow
@pytest.mark.parametrize("key", ["anaconda", "baseball", "guts", "five-card-draw"])
def test_a_hand_is_logged_with_nothing_but_the_buttons_on_its_page(story, key):
    story.start("Ana Ben")
    game, phone, rng = CATALOGUE[key], browser_of(story.owner), random.Random(key)
    calling.call_game(story.by, story.night, game)
    url, deck = story.url("logger", story.night.pk), rng.sample(game.deck, 40)
    assert "Give the stakes once" in phone.get(url).text
    stacks = {f"seat{story.seat(name).pk}.stack": "20" for name in ("Ana", "Ben")}
    page = phone.send(url, {"ante": "0.25", "limit": "spread", "dealer": story.seat("Ben").pk} | stacks, htmx=True)
    while "HX-Redirect" not in page.headers:
        assert page.status_code == 200
        form = page.text.partition('id="moves"')[2].partition("</form>")[0]
        offered, moves = set(re.findall(r'name="move" value="([\w-]+)"', form)), page.context["screen"].moves
        assert offered == ({move.key for move in moves} or {"paid", "keep"})
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)) | {"move": "paid"}
        if move := moves and choose(rng, moves):
            cards = [str(deck.pop()) for _ in range(move.cards if move.cards_required else 0)]
            fields |= {"move": move.key, "cards": " ".join(cards)}
        page = phone.send(story.url("move", story.night.pk), fields, htmx=True)
    assert frames_on(phone.get(page.headers["HX-Redirect"]))[-1]["street"] == "Result"


def test_the_api_lists_the_moves_and_takes_any_game(story):
    story.start("Ana Ben")
    api, path = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/nights/{story.night.pk}/in-play/"
    stacks = [{"seat": seat.pk, "stack": "20"} for seat in story.night.seats.all()]
    now = api.post(
        path, {"game": "stud", "stacks": stacks, "ante": "0.25", "bring_in": "0.25", "least_bet": "1"}
    ).json()
    assert [(move["move"], move["cards"], move["cards_required"]) for move in now["moves"]] == [("deal", 1, True)]
    for card in ("Kd", "2c"):
        now = api.post(f"{path}move/", {"move": "deal", "cards": [card], "seen": now["step"]}).json()
    assert now["prompt"] == "Ben brings it in."
    assert [(move["move"], move["cost"]) for move in now["moves"]] == [("bring-in", "0.25"), ("raise", "0.00")]
    assert api.post(f"{path}move/", {"move": "draw-2"}).status_code == 400
    assert api.post(f"{path}move/", {"move": "bring-in"}).json()["turn"]["player"] == "Ana"


def test_a_shared_stud_hand_shows_its_up_cards_and_no_down_card(story):
    story.start("Ana Ben")
    in_play = deal(story, game_named("stud"), Blinds(ante=25), Ana=20, Ben=20)
    live.act(story.by, in_play, "hold", cards=parse_partial_cards("7h 7s"), player=story.player("Ana").pk)
    hand = recording.share(story.by, live.finish(story.by, log(story, in_play, "deal Kd,deal 2c,fold"), True), True)
    own = frames_on(browser_of(story.owner).get(story.url("hand", story.night.pk, hand.pk)))
    assert own[-1]["seats"][0]["cards"] == [["7h", False], ["7s", False], ["Kd", True]]
    shared = browser_of(story.owner).get(f"/h/{hand.token}/")
    assert [seat["cards"][-1] for seat in frames_on(shared)[-1]["seats"]] == [["Kd", True], ["2c", True]]
    assert not re.search('"7[hs]"|7[♥♠]|seven of', shared.text)


def test_neither_the_logger_nor_a_refusal_gives_a_hidden_card_away(story):
    story.start("Ana Ben Cy")
    in_play = deal(story)
    live.act(story.by, in_play, "hold", cards=parse_partial_cards("7h 2s"), player=story.player("Ben").pk)
    log(story, in_play, "call,call,check")
    page = browser_of(story.owner).get(story.url("logger", story.night.pk))
    assert page.context["screen"].keyboard["used"] == ""
    assert not re.search('7♥|role="img"\\s+aria-label="seven of hearts', page.text)
    with pytest.raises(RefusedError, match="noted earlier") as refused:
        log(story, in_play, "deal 7h 8h 9h")
    assert "Ben" not in str(refused.value)


def test_a_hand_whose_cards_were_not_seen_is_saved_unjudged(story):
    story.start("Ana Ben")
    in_play = log(story, deal(story, Ana=2, Ben=2), "raise 2,call,deal 2c7d9h,deal Js,deal 3s,show AhAd,show ????")
    assert "Save it unjudged" in browser_of(story.owner).get(story.url("logger", story.night.pk)).text
    with pytest.raises(ConflictError):
        live.finish(story.by, in_play, True)
    assert (live.finish(story.by, in_play, False).verdict, HandInPlay.objects.count()) == ("unchecked", 0)


@pytest.mark.parametrize(
    ("key", "blinds", "options"),
    [
        ("holdem", Blinds(25, 50, 5, 50, [100], ["Di"], ["Di"]), {"boards": 2, "least_bet": 100}),
        ("omaha", Blinds(bomb_pot=100), {"limit": "pot"}),
        ("baseball", Blinds(ante=25, dealer_ante=100, extra_card_price=50), {"limit": "spread", "most_bet": 300}),
    ],
)
def test_a_deal_is_read_back_from_its_hand(story, key, blinds, options):
    story.start("Ana Ben Cy Di")
    first = live.Deal(CATALOGUE[key], dict.fromkeys(story.night.seats.all(), 2000), blinds, **options)
    record = opening_record(story.night, first)
    assert opening_record(story.night, deal_of(record, NightSheet(story.night))) == record
