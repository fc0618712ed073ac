from datetime import timedelta

import pytest

from tests.schedule.planned import plan, queue, say
from tests.story import api_of, browser_of
from tracker.clubs.errors import ConflictError
from tracker.nights.services import closing
from tracker.schedule.audit import club_faults
from tracker.schedule.queries import next_game
from tracker.schedule.services import planning
from tracker.schedule.services.starting import start_game


def tonight(story, **details):
    game = plan(story, timedelta(hours=1), seats=3, buy_in=5000, **details)
    say(story, game, "Ana", "maybe")
    say(story, game, "Ben", guest="Jo")
    say(story, game, "Cy Di")
    return game


def seated(night):
    return " ".join(seat.player.name for seat in night.seats.all())


@pytest.mark.parametrize("is_tournament", [False, True])
def test_the_page_is_filled_in_with_those_who_are_in(story, is_tournament):
    game, host = tonight(story, is_tournament=is_tournament), browser_of(story.owner)
    url = story.url("start-game", game.pk)
    assert url in host.get(story.url("club-home")).text
    url = host.get(url)["Location"]
    form = host.get(url).context["form"]
    data = {field.name: field.value() for field in form if field.value() is not None}
    if is_tournament:
        data["minutes"] = f"{data['minutes']:%H:%M}"
    first, second = host.send(url, data), host.send(url, data)
    night = story.club.nights.get()
    assert first["Location"] == second["Location"] == story.url("night", night.pk)
    assert (seated(night), night.buy_in, night.is_tournament) == ("Ben Cy Jo", 5000, is_tournament)
    assert (story.player("Jo").guest, story.club.entries.count(), next_game(story.club).game) == (True, 0, None)


@pytest.mark.parametrize("is_tournament", [False, True])
def test_the_api_starts_it_once(story, is_tournament):
    game, api = tonight(story, is_tournament=is_tournament), api_of(story.owner)
    url = f"/api/v1/clubs/{story.club.pk}/scheduled-games/{game.pk}/start/"
    night = story.club.nights.get(pk=api.post(url).json()["night"])
    assert (seated(night), night.buy_in, api.post(url).status_code) == ("Ben Cy Jo", 5000, 409)


def test_a_start_page_that_was_open_while_someone_dropped_out_starts_nothing(story):
    game, host = tonight(story), browser_of(story.owner)
    stale = host.get(story.url("start-game", game.pk))["Location"]
    say(story, game, "Cy", "out")
    again = host.get(host.send(stale, {"players": [story.player("Cy").pk], "buy_in": "50"})["Location"])
    assert "changed while this page was open" in again.text
    assert again.context["form"]["players"].value() == [story.player(name).pk for name in ("Ben", "Di")]
    assert not story.club.nights.exists()


@pytest.mark.parametrize("route", ["start-night", "new-tournament"])
def test_the_usual_start_pages_point_to_tonights_game(story, route):
    start = story.url("start-game", tonight(story).pk)
    assert start in browser_of(story.owner).get(story.url(route)).text


def test_a_game_that_was_started_by_mistake_comes_back_when_its_night_is_discarded(story):
    game = tonight(story)
    night = start_game(story.by, game)
    with pytest.raises(ConflictError, match="has started"):
        say(story, game, "Ed")
    closing.discard(story.by, night)
    say(story, game, "Jo")  # by now a player, who must not hold two seats
    assert (next_game(story.club).game, queue(game)) == (game, "Ben Cy Di | Jo")
    assert seated(start_game(story.by, game)) == "Ben Cy Di"


def test_next_weeks_game_or_one_that_is_called_off_cannot_be_started(story):
    with pytest.raises(ConflictError, match="change its date first"):
        start_game(story.by, plan(story))
    with pytest.raises(ConflictError, match="called off"):
        start_game(story.by, planning.call_off(story.by, tonight(story)))
    assert not story.club.nights.exists()


def test_the_audit_names_what_cannot_be(story):
    game = tonight(story)
    start_game(story.by, game)
    assert list(club_faults(story.club)) == []
    story.club.scheduled_games.update(called_off=True)
    game.answers.filter(guest="Jo").update(choice="out")
    assert list(club_faults(story.club)) == [
        f"The game on {game} is called off, but was played.",
        f"Ben is not in on {game}, but is late or brings a guest.",
    ]
