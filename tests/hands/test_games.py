"""Calling a game, and a club's own games."""

import pytest

from games import game_named, wild_words
from games.variants.catalogue import CATALOGUE
from tests.hands.screen import Screen, page_of, words
from tests.story import api_of, browser_of
from tracker.hands.called_games import current_game, recent_games
from tracker.hands.forms.games import OwnGameForm
from tracker.hands.models import OwnGame
from tracker.hands.services import calling, own_games
from tracker.nights.models import Night
from tracker.nights.services import seating


def as_shown(form):
    return {field.name: field.value() for field in form if field.value() not in (None, False) or field.value() == 0}


def fill(phone, url, **changes):
    page = phone.get(url).context
    data = {name: value for name, value in as_shown(page["form"]).items() if value is not False}
    return phone.send(url, data | {"seen": page.get("seen") or ""} | changes)


def test_a_called_game_shows_on_every_phone_and_its_extra_wilds_last_one_hand(story, client):
    night, phone = story.start("Ana Ben"), browser_of(story.owner)
    assert "Badugi" not in phone.get(story.url("search-games")).text
    assert "Anaconda" in phone.get(story.url("search-games"), {"search": "trash"}).text
    phone.send(story.url("call-game", night.pk), {"game": "omaha"}, htmx=True)
    fill(phone, story.url("call-game", night.pk), wilds=["2"], jokers=1, hole=5)
    link = f"/n/{seating.share(story.by, night, True).token}/"
    assert "Five-card Omaha · 2s and one joker wild" in words(client.get(link).text)
    assert "How to play Five-card Omaha" in client.get(link, {"part": "records"}).text
    Screen(story).tap({"Ana": "Jk Ad 4c 5c 6c", "Ben": "Kh Kd 4d 5d 6d"}, boards=["2c 7d 9h Js 3s"], pot="4").saved()
    assert current_game(night) == game_named("omaha").changed(hole=5)
    assert (recent_games(story.club)[0].reference, current_game(story.start("Ana Ben")).title) == (
        "omaha",
        "Five-card Omaha",
    )


def test_options_from_a_stale_page_change_nothing(story):
    night, phone = story.start("Ana Ben"), browser_of(story.owner)
    url = story.url("call-game", night.pk)
    stale = as_shown(phone.get(url).context["form"])
    calling.call_game(story.by, night, game_named("razz"))
    assert "Razz has been called since" in phone.send(url, stale | {"wilds": ["2"]}).text
    assert current_game(night) == game_named("razz")


def test_a_clubs_own_game_is_judged_and_changing_it_changes_no_hand(story):
    night, phone = story.start("Ana Ben"), browser_of(story.owner)
    changes = {"name": "Ben’s", "note": "No peeking", "hole": 4, "wilds": ["7"], "halves-1": "badugi"}
    page = words(phone.get(fill(phone, story.url("edit-game", "five-card-draw"), **changes | {"hole": 6}).url).text)
    assert ("7s wild" in page, "No peeking" in page) == (True, True)
    reference = f"own-{OwnGame.objects.get().pk}"
    phone.send(story.url("call-game", night.pk), {"game": reference})
    hand = Screen(story).tap({"Ana": "7c 7d Kh Kd Ks Qs", "Ben": "Ac 2d 3h 4s 9c 9d"}, pot="8").saved()
    before, stale = page_of(story, hand), phone.get(story.url("edit-game", reference)).context["seen"]
    assert ("Five kings" in before, "Ana $4 Ben $4" in before, hand.own_game_name) == (True, True, "Ben’s")
    fill(phone, story.url("edit-game", reference), name="Benny’s", wilds=["9"])
    assert (page_of(story, hand), wild_words(current_game(night))) == (before, "9s wild")
    assert "changed this game since" in fill(phone, story.url("edit-game", reference), seen=stale).text
    phone.send(story.url("remove-game", OwnGame.objects.get().pk))
    assert page_of(story, hand) == before
    assert "not on the club’s list" in phone.send(story.url("call-game", night.pk), {"game": reference}).text


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({}, "Give the game a name."),
        ({"name": "plo"}, "That name belongs to Omaha."),
        ({"name": "OURS"}, "already has a game called"),
        ({"name": "New", "halves-1": "high"}, "different names"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(story, changes, why):
    own_games.add_game(story.by, game_named("other").changed(name="Ours"))
    assert why in fill(browser_of(story.owner), story.url("edit-game", "holdem"), **changes).text
    assert OwnGame.objects.count() == 1


def test_every_games_form_sent_unchanged_changes_nothing(story):
    for game in CATALOGUE.values():
        form = OwnGameForm(as_shown(OwnGameForm(None, story.club.unit, game)), story.club.unit)
        assert (form.errors, form.game) == ({}, game)


def test_the_api_takes_own_games_calls_and_the_new_keys(story):
    api, club = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/"
    night = f"{club}nights/{story.start('Ana Ben').pk}/"
    assert len(api.get(club + "games/").json()) == 51
    own = api.post(club + "games/", {"game": "other", "name": "Red dog", "note": "Ask Ben"}).json()
    assert api.get(club + "games/", {"search": "dog"}).json() == [own]
    assert api.post(night + "game/call/", {"game": own["game"]}).json()["how_to_play"] == ["Ask Ben"]
    assert api.post(night + "game/call/", {"game": "stud", "wild": ["2"]}).json()["wild"] == "2s wild"
    assert "two jokers" in api.post(night + "game/call/", {"game": "stud", "jokers": 3}).json()["jokers"][0]
    assert api.post(night + "game/call/", {"game": "guts", "rules": {"nap": 1}}).status_code == 400

    def judged(ana, ben, **body):
        held = [{"seat": story.seat(name).pk, "cards": cards.split()} for name, cards in (("Ana", ana), ("Ben", ben))]
        return api.post(night + "hands/", {"pot": "4", "players": held} | body).json()

    def payouts(*cards, **body):
        return [player["payout"] for player in judged(*cards, **body)["players"]]

    assert payouts("", "", game=own["game"], winners={"Ben": 1}) == ["0.00", "4.00"]
    stud = ("7c 7d Ah Kd 2s 4c 9h", "As Ad Ac 3d 3h 8s Tc")
    assert payouts(*stud, game="follow-the-queen", queen="none") == ["0.00", "4.00"]
    assert "queen" in judged(*stud, game="follow-the-queen")
    assert judged(*stud, game="follow-the-queen", from_memory=True)["verdict"] == "unchecked"
    board = ["2c", "7d", "9h", "Qs", "3s"]
    assert judged("Jk", "A K", game="holdem", board=board)["players"][0]["cards"] == ["J", "K"]
    assert payouts("Jk Qd", "Ah As", game="holdem", board=board, jokers=1) == ["4.00", "0.00"]
    assert [hand["title"] for hand in api.get(club + "hands/", {"own_game": "Red dog"}).json()["results"]] == [
        "Red dog"
    ]


def test_the_list_shows_cards_and_sorts_by_pot(story):
    story.start("Ana Ben")
    for pot in "495":
        Screen(story).tap({"Ana": "Ah Ad", "Ben": "Kh Kd"}, boards=["2c 7d 9h Js 3s"], pot=pot).saved()
    page = browser_of(story.owner).get(story.url("hands"), {"sort": "pot"})
    assert [view.pot for view in page.context["hands"]] == [900, 500, 400]
    assert "Ana wins $9 Pair of aces · Texas Hold’em" in words(page.text)
    assert page.text.count('aria-label="ace of hearts"') == 3


def test_big_pots_are_sorted_by_what_they_were_worth(story):
    chip_rate = {"rate_chips": 1000, "rate_money": 2000}
    for pot, settings in [("30", {}), ("1000", chip_rate), ("5000", {"is_tournament": True} | chip_rate), ("5", {})]:
        story.start("Ana Ben")
        Night.objects.filter(pk=story.night.pk).update(**settings)
        Screen(story).tap({"Ana": "Ah Ad", "Ben": "Kh Kd"}, boards=["2c 7d 9h Js 3s"], pot=pot).saved()
    page = browser_of(story.owner).get(story.url("hands"), {"sort": "pot"})
    assert [view.unit.show(view.pot, brief=True) for view in page.context["hands"]] == ["$30", "1,000", "$5", "5,000"]
