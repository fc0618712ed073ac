import io
import json
import random
import re
from datetime import date
from html import unescape
from xml.etree import ElementTree

import pytest
from django.test import Client
from openpyxl import load_workbook

from games import Act, Action, Blinds, Holdem, parse_cards
from tests.stats.test_hand_facts import told
from tests.stats.test_reports import log_hand, random_night
from tests.story import api_of, browser_of, run_jobs
from tracker.hands.records import Record
from tracker.hands.services import recording
from tracker.nights.services import play, seating
from tracker.stats.services.seasons import add_season

HTMX = {"HX-Request": "true"}


def page(story, url, user=None):
    phone = browser_of(user or story.owner)
    phone.get(url)
    run_jobs()
    return phone.get(url)


def answer(story, path, user=None):
    api = api_of(user or story.owner)
    api.get(url := f"/api/v1/clubs/{story.club.pk}/{path}")
    run_jobs()
    return api.get(url).json()


def test_a_page_that_is_behind_says_so_and_fills_in(story):
    story.played(Ana=5, Ben=-5)
    phone, url = browser_of(story.owner), story.url("standings") + "?since=2025-01-01"
    assert "Taking in the latest changes" in phone.get(url).text
    assert phone.get(url, headers=HTMX).status_code == 204
    assert phone.get(story.url("export-report", "csv")).status_code == 409
    run_jobs()
    assert "+$5.00" in (filled := phone.get(url, headers=HTMX).text)
    assert "Taking in" not in filled


def test_no_nights_and_one_night_show_a_hint_or_a_dash(story):
    own = story.url("player-stats", story.by.player_id)
    assert "Nothing to rank yet" in page(story, story.url("standings")).text
    assert "no closed night with money in it yet" in page(story, own).text
    story.played(Ana=5, Ben=-5)
    assert "1 night is too few to tell." in page(story, own).text
    figures = answer(story, f"standings/players/{story.by.player_id}/")["figures"]
    assert {f["key"] for f in figures if f["value"] is None} == {"per_hour", "downswing", "down_run"}


def test_luck_or_skill_is_said_in_plain_words(story):
    def words():
        return answer(story, f"standings/players/{story.by.player_id}/")["win_rate"]["words"]

    for day in range(1, 25):
        story.played(day=date(2025, 3, day), Ana=10 + day % 3, Ben=-10 - day % 3)
        if day == 12:
            assert words().startswith("12 nights are too few to tell.")
    assert words() == (
        "Luck alone is unlikely to leave Ana this far ahead after 24 nights."
        " The true rate is probably from +$10.65 to +$11.35 a night."
    )


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("since=31/12/2025", "is not a date"),
        ("since=2025-02-01&until=2025-01-01", "before the first"),
        ("game=bridge", "is not a game"),
        ("stakes=lots", "stakes are a buy-in"),
        ("season=999", "no such season"),
        ("sort=luck", "can be sorted by"),
    ],
)
def test_a_bad_filter_says_what_is_wrong_and_shows_no_figures(story, query, message):
    story.played(Ana=5, Ben=-5)
    shown = page(story, f"{story.url('standings')}?{query}")
    assert (shown.status_code, message in shown.text, "$5.00" in shown.text) == (400, True, False)
    assert message in str(answer(story, f"standings/?{query}"))


def test_ending_a_season_gives_its_final_standings_which_export(story):
    story.played(day=date(2024, 5, 1), Ana=50, Ben=-50)
    story.played(Ana=-5, **{"=1+1": 5})
    season = add_season(story.by, "2025", date(2025, 1, 1))
    assert "wins the season" not in page(story, f"{story.url('standings')}?season={season.pk}").text
    final = browser_of(story.owner).send(story.url("end-season", season.pk))["Location"]
    assert "=1+1 wins the season" in page(story, final).text
    book = load_workbook(io.BytesIO(page(story, f"{story.url('export-report', 'xlsx')}?season={season.pk}").content))
    assert list(book["Standings"].values)[1:] == [
        ("=1+1", 5, 1, 5, None, 5, 100, 100),
        ("Ana", -5, 1, -5, None, -5, 0, 100),
    ]
    assert book["Standings"]["A2"].data_type == "s"
    assert [row["name"] for row in answer(story, "standings/?sort=attendance")["players"]] == ["Ana", "=1+1", "Ben"]


def starting_hands(text):
    """The cells of a page's grid that were ever held."""
    data = re.search(r'<script id="starting-hands-data"[^>]*>(.*?)</script>', text)
    return [cell for cells in json.loads(data[1]) for cell in cells if cell["count"]] if data else []


def test_every_figure_leads_to_just_what_it_counts(story):
    rng = random.Random(4)
    for day in range(1, 9):
        random_night(story, rng, date(2025, 3, day))
        story.night.every_hand = True
        story.night.save()
        for _ in range(5):
            log_hand(story, rng, story.night)
    own, api = answer(story, f"standings/players/{story.by.player_id}/"), api_of(story.owner)
    tables = ("spread", "by_game", "by_stakes", "by_weekday", "starting_hands", "by_targets", "rivals", "hands_by_game")
    rows = [row for name in tables for row in own[name]] + own["games"][0]["positions"]
    rows += [f for f in own["figures"] if f["key"] in ("result", "per_hour", "downswing")]
    assert len(rows) > 30
    for row in filter(lambda row: row["count"], rows):
        assert len(api.get(row["behind"]).json()["results"]) == row["count"], row
    for figure in [
        *own["figures"],
        *own["games"][0]["figures"],
        *own["splits"],
        *answer(story, "standings/")["records"],
    ]:
        assert not figure["behind"] or api.get(figure["behind"]).status_code == 200, figure
    phone, url = browser_of(story.owner), story.url("player-stats", story.by.player_id)
    text = "".join(phone.get(url, {"section": name}).text for name in ("nights", "hands", "style", "rivals"))
    links = set(re.findall(r'href="(/clubs/[^"]*standings/players/[^"]+)"', text))
    links |= {cell["link"] for cell in starting_hands(text)}
    assert len(links) > 30
    assert [link for link in links if 'id="subject"' not in phone.get(unescape(link)).text] == []


def test_starting_hands_that_were_never_shown_are_their_holders_alone(story):
    night = story.start("Ana Ben")
    seating.change_night(story.by, night, every_hand=True)
    history = told("fold", Ana=200, Ben=200)
    dealt = Action(Act.DEAL, 0, 0, parse_cards("AsAh"))
    history = history._replace(actions=(*history.actions[:2], dealt, *history.actions[2:]))
    recording.save_hand(
        story.by, night, Record(history, [story.seat(name).player_id for name in ("Ana", "Ben")], "USD", 2)
    )
    story.count(Ana=20, Ben=20)
    story.close()
    ben, path = story.account("Ben").user, f"standings/players/{story.by.player_id}/"
    (aces,) = answer(story, path)["starting_hands"]
    assert (aces["title"], answer(story, path, ben)["starting_hands"]) == ("AA", [])
    assert api_of(ben).get(aces["behind"]).status_code == 403
    url = story.url("player-stats", story.by.player_id)
    own, others = (starting_hands(browser_of(user).get(url, {"section": "hands"}).text) for user in (story.owner, ben))
    assert ([cell["name"] for cell in own], others) == (["AA"], [])


def test_the_recap_as_a_page_a_picture_and_a_link(story):
    night = story.start("Ana <b>&")
    ids, beat = [seat.player_id for seat in night.seats.all()], "raise 2000, call, deal 2c7d9h, deal Js, deal Kh"
    history = told(f"{beat}, show QhQd, show AsKs", Blinds(1, 2), Ana=2000, Other=2000)._replace(digits=2)
    recording.save_hand(story.by, night, Record(history, ids, "USD", 2))
    play.buy_in(story.by, story.seat("Ana"))
    recording.log_winners(story.by, night, Holdem(), [story.seat("Ana")], 2500)
    assert "once the night is closed" in page(story, story.url("recap", night.pk)).text
    story.count(**{"Ana": 45, "<b>&": 15})
    story.close()
    recap = answer(story, f"nights/{night.pk}/recap/")
    words = [
        "$40.00 to <b>&",
        "Ana lost a pot of $40.00, with a 53% chance all in",
        "Ana was in for $40.00, and finished +$5.00",
    ]
    assert [each["words"] for each in recap["highlights"]] == words
    assert [each["stacks"] for each in recap["stacks"]] == [["20.00", "0.00"], ["20.00", "40.00"]]

    link = f"/n/{seating.share(story.by, night, True).token}/recap/"
    run_jobs()
    assert "$40.00 to &lt;b&gt;&amp;" in Client().get(link).text
    drawn = " ".join(ElementTree.fromstring(Client().get(f"{link}picture.svg").content).itertext())
    assert all(each in " ".join(drawn.split()) for each in [*words, "−$5.00"])
    seating.share(story.by, night, False)
    assert Client().get(f"{link}picture.svg").status_code == 404
