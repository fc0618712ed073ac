import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.schedule.planned import at, plan, queue, say
from tests.story import Browser, Story, browser_of
from tracker.clubs import services as clubs
from tracker.clubs.errors import RefusedError
from tracker.clubs.leaving import delete_account
from tracker.schedule.attendance import Attendance
from tracker.schedule.services import answers, planning
from tracker.web import ratelimit


@pytest.fixture
def game(story):
    return plan(story, seats=2, repeat="weekly", place="Ben’s", address="1 Made-up Lane")


def link_of(game):
    return f"/g/{game.series.token}/"


def test_the_waiting_list_moves_up_and_saying_in_again_keeps_a_seat(story, game):
    say(story, game, "Ana Ben Cy Di Ana")
    assert queue(game) == "Ana Ben | Cy Di"
    say(story, game, "Ana", "maybe")
    say(story, game, "Ana")
    assert queue(game) == "Ben Cy | Di Ana"
    planning.change_game(story.by, game, seats=3)
    assert queue(game) == "Ben Cy Di | Ana"
    for _ in range(2):
        answers.give_seat(story.by, game, story.player("Ana"))
    assert queue(game) == "Ana Ben Cy | Di"


def test_a_guest_queues_from_when_they_are_added_and_leaves_with_their_host(story, game):
    say(story, game, "Ana Ben")
    say(story, game, "Ana", guest="Jo")
    say(story, game, "Cy")
    say(story, game, "Ana", guest="Joe")
    assert queue(game) == "Ana Ben | Joe Cy"
    say(story, game, "Ana", "out")
    say(story, game, "Ana")
    assert queue(game) == "Ben Cy | Ana"


@pytest.mark.parametrize(
    ("guest", "message"),
    [("ben", "is a player in this club"), ("JO", "Jo is already in"), ("Al, Bo", "one guest"), ("x" * 61, "at most")],
)
def test_a_guest_cannot_be_taken_for_someone_else(story, game, guest, message):
    say(story, game, "Ben", guest="Jo")
    with pytest.raises(RefusedError, match=message):
        say(story, game, "Ana", guest=guest)
    assert queue(game) == "Ben Jo"


@pytest.mark.django_db(transaction=True)
def test_people_who_take_the_last_seat_at_once_get_one_seat():
    story = Story()
    game, players = plan(story, seats=2), [story.player(name) for name in ("Ben", "Cy", "Di", "Ed")]
    say(story, game, "Ana")
    link, together = link_of(game), threading.Barrier(len(players))

    def is_told_of_a_seat(player):
        try:
            phone = Browser()
            together.wait()
            page = phone.send(link, {"game": game.pk, "player": player.pk, "choice": "in"})
            return f"{player} has a seat" in phone.get(page["Location"]).text
        finally:
            connection.close()

    with ThreadPoolExecutor(len(players)) as pool:
        told = list(pool.map(is_told_of_a_seat, players))
    found = Attendance(game)
    assert (sum(told), found.seated[1].player) == (1, players[told.index(True)])
    assert len({each.position for each in found.queue}) == 5


def test_merged_players_have_one_seat_and_archived_ones_none(story, game):
    say(story, game, "Benny Cy Di Ben")
    clubs.merge(story.by, story.player("Benny"), story.player("Ben"))
    assert queue(game) == "Ben Cy | Di"
    say(story, game, "Benny", late=True)  # from a page that was open before the merge
    clubs.archive(story.by, story.player("Cy"))
    assert queue(game) == "Ben Di"
    with pytest.raises(RefusedError, match="no longer on the club’s list"):
        say(story, game, "Cy")
    say(story, game, "Ben", "out")
    assert queue(game) == "Di"


def test_a_deleted_account_gives_up_its_seat_and_its_guests_name(story, game):
    ben = story.account("Ben").user
    say(story, game, "Ben", guest="Jo")
    say(story, game, "Cy")
    ben.set_unusable_password()
    delete_account(ben, "")
    assert (queue(game), game.answers.count()) == ("Cy", 1)


def test_the_link_remembers_the_name_and_takes_a_guest(story, game):
    phone, link, ben = Browser(), link_of(game), story.player("Ben")
    assert "Tap your name" in phone.get(link).text
    about = {"game": game.pk, "player": ben.pk}
    assert "Ben is not in. Choose In first." in phone.send(link, about | {"late": "on"}).text
    assert "player" not in phone.send(link, about | {"choice": "in"})["Location"]
    wrong = phone.send(link, about | {"guest": "Ana"})
    assert (wrong.status_code, "Ana is a player in this club" in wrong.text) == (422, True)
    phone.send(link, about | {"guest": "<b>Jo", "late": "on"})
    page = phone.get(link).text
    assert ("Ben has a seat" in page, "&lt;b&gt;Jo" in page, "<b>Jo" in page) == (True, True, False)
    assert "Tap your name" in phone.get(f"{link}?player=0").text


def test_an_answer_from_a_stale_page_is_refused_and_never_counts_for_the_next_date(story, game):
    data = {"game": game.pk, "player": story.by.player_id, "choice": "in"}
    with at(game.starts_at + timedelta(days=1)):
        assert "is in the past, so nothing was changed" in Browser().send(link_of(game), data).text
    planning.call_off(story.by, game)
    host = browser_of(story.owner)
    for refused in (
        Browser().send(link_of(game), data),
        host.send(story.url("scheduled-game", game.pk), data),
        host.send(story.url("answer-game"), data, htmx=True),
    ):
        assert (refused.status_code, "was called off, so nothing was changed" in refused.text) == (422, True)
    other = plan(story, timedelta(days=1))
    assert "no longer planned" in Browser().send(link_of(game), data | {"game": other.pk}).text
    assert not story.club.game_answers.exists()


def test_a_link_shows_nothing_private_and_a_get_writes_nothing(story, game):
    story.played(Ana=37, Ben=-37)
    link, feed = link_of(game), f"/calendar/{planning.share_feed(story.by, True).token}/games.ics"
    paths = [link, f"{link}?game={game.pk}&player={story.by.player_id}&choice=in", f"{link}games.ics", feed]
    with CaptureQueriesContext(connection) as queries:
        pages = [Browser().get(path) for path in paths]
    assert all(query["sql"].startswith("SELECT") for query in queries)
    for page in pages:
        assert page["X-Robots-Tag"] == "noindex"
        assert not any(private in page.text for private in ("Made-up Lane", "$37", "/clubs/"))
    member = browser_of(story.account("Cy").user).get(story.url("scheduled-game", game.pk)).text
    assert ("Made-up Lane" in member, link in member) == (True, False)
    planning.change_game(story.by, game, shows_address=True)
    assert all("Made-up Lane" in Browser().get(path).text for path in paths)


def test_nonsense_in_the_address_shows_the_next_game(story, game):
    stranger = Story().by.player_id
    for query in ("game=x&player=y", f"game={'9' * 30}", f"player={stranger}", "game=%00"):
        assert "Tap your name" in Browser().get(f"{link_of(game)}?{query}").text


def test_revoked_links_are_gone_and_new_ones_differ(story, game):
    old, feed = link_of(game), f"/calendar/{planning.share_feed(story.by, True).token}/games.ics"
    host = browser_of(story.owner)
    for data in ({"revoke": "1"}, {}):
        host.send(story.url("share-game", game.pk), data)
        host.send(story.url("share-feed"), data)
        assert {Browser().get(path).status_code for path in (old, f"{old}games.ics", feed)} == {404}
    assert "Ask the host for the game’s link." in Browser().get(old).text
    game.series.refresh_from_db()
    assert Browser().get(link_of(game)).status_code == 200


@pytest.mark.parametrize("path", ["/g/{}/", "/g/{}/games.ics", "/calendar/{}/games.ics"])
def test_wrong_links_are_rate_limited(db, settings, monkeypatch, request, path):
    settings.RATE_LIMITS = True
    request.addfinalizer(ratelimit.forget_all)
    monkeypatch.setattr(ratelimit, "WRONG_TOKENS", ratelimit.Rate("token", 2, 600))
    phone = Browser()
    assert [phone.get(path.format(f"wrong-{n}")).status_code for n in range(3)] == [404, 404, 429]


def test_home_offers_scorers_a_plan_and_then_shows_the_next_game(story):
    host, member, home = browser_of(story.owner), browser_of(story.account("Ben").user), story.url("club-home")
    assert ["Plan the next game" in each.get(home).text for each in (host, member)] == [True, False]
    game = plan(story, place="Cy’s", seats=2)
    say(story, game, "Cy")
    assert all(text in member.get(home).text for text in ("Next game at Cy’s", "1 of 2 seats", "$20 buy-in"))
    say(story, game, "Di")
    data = {"game": game.pk, "player": story.player("Ben").pk, "choice": "in"}
    assert "You are number 1 on the waiting list." in member.send(story.url("answer-game"), data, htmx=True).text
