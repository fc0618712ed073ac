from datetime import date, time, timedelta

import pytest

from tests.schedule.planned import at, plan, queue, say
from tests.story import Story, api_of, browser_of, run_jobs
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.jobs.services import enqueue
from tracker.schedule import wording
from tracker.schedule.forms import ChangeGameForm
from tracker.schedule.queries import next_game, upcoming
from tracker.schedule.services.planning import JOB, call_off, change_game

FORM = {"date": "2027-01-08", "time": "19:30", "repeat": "weekly", "kind": "cash", "buy_in": "20", "seats": "8"}


@pytest.fixture
def story(db):
    with at("2027-01-04 17:00Z"):  # noon on a Monday
        yield Story(time_zone="America/New_York")


def fridays(story, repeat="weekly", day=8, **details):
    return plan(story, date=date(2027, 1, day), time=time(19, 30), repeat=repeat, **details)


def dates(story, count=4):
    return ", ".join(f"{game}{' off' if game.called_off else ''}" for game in list(upcoming(story.club))[:count])


@pytest.mark.parametrize(
    ("repeat", "day", "expected", "words"),
    [
        ("once", 8, "Fri 8 Jan", ""),
        ("weekly", 8, "Fri 8 Jan, Fri 15 Jan, Fri 22 Jan, Fri 29 Jan", "Every Friday"),
        ("fortnightly", 8, "Fri 8 Jan, Fri 22 Jan, Fri 5 Feb, Fri 19 Feb", "Every other Friday"),
        ("monthly", 8, "Fri 8 Jan, Fri 12 Feb, Fri 12 Mar, Fri 9 Apr", "The second Friday of each month"),
        ("monthly", 29, "Fri 29 Jan, Fri 26 Feb, Fri 26 Mar, Fri 30 Apr", "The last Friday of each month"),
    ],
)
def test_a_game_repeats(story, repeat, day, expected, words):
    game = fridays(story, repeat, day)
    assert (dates(story), wording.repeats(game)) == (expected, words)


def test_one_date_is_moved_or_called_off_and_the_job_does_not_bring_it_back(story):
    first, second, *_ = fridays(story).series.games.all()
    say(story, first, "Ben")
    change_game(story.by, first, date=date(2027, 1, 9))
    call_off(story.by, second)
    enqueue(JOB, "")
    run_jobs()
    assert (dates(story), queue(first)) == ("Sat 9 Jan, Fri 15 Jan off, Fri 22 Jan, Fri 29 Jan", "Ben")


def test_a_series_goes_on_after_a_year(story):
    fridays(story, place="Ben’s")
    with at("2028-06-01 12:00Z"):
        enqueue(JOB, "")
        run_jobs()
        assert (dates(story, 2), next_game(story.club).game.place) == ("Fri 2 Jun, Fri 9 Jun", "Ben’s")


def test_a_change_to_later_games_keeps_what_was_special_about_each(story):
    _, second, third, fourth, *_ = fridays(story, place="Ben’s").series.games.all()
    change_game(story.by, third, date=date(2027, 1, 24), place="Cy’s")
    say(story, fourth, "Ben")
    change_game(story.by, second, later_too=True, date=date(2027, 1, 14), seats=6)
    assert dates(story, 5) == "Fri 8 Jan, Thu 14 Jan, Sun 24 Jan, Thu 28 Jan, Thu 4 Feb"
    games = list(upcoming(story.club))
    assert [(game.place, game.seats) for game in games[:3]] == [("Ben’s", 8), ("Ben’s", 6), ("Cy’s", 6)]
    assert (queue(fourth), len({game.date for game in games})) == ("Ben", len(games))


def test_a_monthly_game_moves_to_another_weekday(story):
    change_game(story.by, fridays(story, "monthly"), later_too=True, date=date(2027, 1, 7))
    assert dates(story) == "Thu 7 Jan, Thu 4 Feb, Thu 4 Mar, Thu 1 Apr"


def test_repeating_less_often_calls_off_only_the_dates_that_people_answered(story):
    first, second, *_ = fridays(story).series.games.all()
    say(story, second, "Ben")
    change_game(story.by, first, repeat="fortnightly")
    assert dates(story) == "Fri 8 Jan, Fri 15 Jan off, Fri 22 Jan, Fri 5 Feb"
    change_game(story.by, first, repeat="once")
    assert dates(story) == "Fri 8 Jan, Fri 15 Jan off"


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"date": "2027-01-03"}, "That date is in the past."),
        ({"date": "2027-01-04", "time": "11:59"}, "That time has passed today in the club’s time zone"),
        ({"date": "9999-12-31"}, "more than two years away"),
        ({"date": "0001-01-01"}, "That date is in the past."),
        ({"seats": "1"}, "from 2 to 200 seats"),
        ({"seats": "9" * 30}, "from 2 to 200 seats"),
        ({"buy_in": "0"}, "above zero"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(story, wrong, message):
    answer = browser_of(story.owner).send(story.url("plan-game"), FORM | {"place": "Ben’s"} | wrong)
    assert (answer.status_code, message in answer.text, 'value="Ben’s"' in answer.text) == (422, True, True)
    assert not story.club.series.exists()


def test_a_game_cannot_be_moved_into_the_past_but_tonights_can_be_changed_late(story):
    game = fridays(story)
    with pytest.raises(RefusedError, match="in the past"):
        change_game(story.by, game, date=date(2027, 1, 1))
    with at(game.starts_at + timedelta(hours=1)):
        assert change_game(story.by, game, seats=9).seats == 9
    with at(game.starts_at + timedelta(days=1)), pytest.raises(ConflictError, match="in the past"):
        change_game(story.by, game, seats=7)


def test_planning_the_same_game_twice_gives_one(story):
    host = browser_of(story.owner)
    assert [host.send(story.url("plan-game"), FORM | {"key": "a"}).status_code for _ in range(2)] == [302, 302]
    assert "There is already a game on Fri 8 Jan" in host.send(story.url("plan-game"), FORM).text
    assert story.club.series.count() == 1


def test_a_stale_form_overwrites_nothing_and_an_unchanged_one_changes_nothing(story):
    game, host = fridays(story), browser_of(story.owner)
    url, stale = story.url("change-game", game.pk), FORM | {"shown": ChangeGameForm(None, game)["shown"].initial}
    host.send(url, stale | {"later_too": "on"})
    assert set(game.series.games.values_list("revision", flat=True)) == {0}
    change_game(story.by, game, time=time(20), place="Cy’s")
    assert "Someone else has changed this" in host.send(url, stale | {"place": "Di’s"}).text
    host.send(url, stale | {"seats": "6"})
    game.refresh_from_db()
    assert (game.time, game.place, game.seats) == (time(20), "Cy’s", 6)


def test_calling_off_twice_and_undoing_it_leaves_the_game_as_it_was(story):
    game, host = fridays(story, seats=2), browser_of(story.owner)
    say(story, game, "Ana Ben Cy")
    for _ in range(2):
        host.send(story.url("call-off-game", game.pk))
    home = host.get(story.url("club-home")).text
    assert "The game on Fri 8 Jan is called off." in home
    assert story.url("put-game-back", game.pk) in home
    host.send(story.url("put-game-back", game.pk))
    assert (next_game(story.club).game, queue(game)) == (game, "Ana Ben | Cy")


def test_the_api_plans_changes_answers_and_shares(story):
    api, games = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/scheduled-games/"
    made = api.post(games, {"date": "2027-01-08", "time": "19:30", "repeat": "monthly", "seats": 2}).json()
    assert (made["starts_at"], made["buy_in"]) == ("2027-01-09T00:30:00Z", "20.00")
    assert list(api.post(games, {"date": "2026-01-08", "time": "19:30"}).json()) == ["date"]
    game, ben = f"{games}{made['id']}/", story.player("Ben").pk
    api.patch(game, {"place": "Cy’s", "later_too": True})
    assert [row["place"] for row in api.get(games).json()["results"]] == ["Cy’s"] * 12
    api.post(f"{game}answers/", {"choice": "in", "guest": "Jo"})
    found = api.post(f"{game}answers/", {"player": ben, "choice": "in", "late": True}).json()
    assert [each["name"] for each in found["seated"]] == ["Ana", "Jo"]
    assert found["waiting"] == [{"player": ben, "name": "Ben", "is_guest": False, "late": True}]
    shared = api.post(f"{game}link/").json()
    assert shared["text"] == (
        "Fridays\nFriday 8 January, 7:30 pm\nAt Cy’s\n$20 buy-in · 2 seats\nAre you in? Tap your name: "
        + shared["link"]
    )
    api.post(f"{game}call-off/")
    refused = api.post(f"{game}answers/", {"choice": "out"})
    assert (refused.status_code, "was called off" in refused.json()["detail"]) == (409, True)
