"""Ending, reopening and sharing a season, and its league."""

import csv
import io
from datetime import date, timedelta
from xml.etree import ElementTree

from django.test import Client
from django.utils import timezone

from tests.forms import form_values
from tests.stats.test_pages import answer, page
from tests.story import api_of, browser_of, run_jobs
from tests.tournaments.cup import Cup
from tracker.clubs.models import Club
from tracker.nights.services import closing
from tracker.stats.services.seasons import MAX_AWARDS, add_award, add_season, change_season
from tracker.tournaments.services import corrections


def tournament(story, order):
    """Ana, Ben and Cy play, and `order` says who goes out."""
    cup = Cup(story, "Ana Ben Cy")
    cup.out(order)
    cup.finish()
    return cup.night


def words_of(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


def test_the_owner_says_whether_money_or_league_points_decide(story):
    tournament(story, "Cy Ana")
    story.played(Cy=90, Ben=-90)
    season, phone = add_season(story.by, "2025", date(2025, 1, 1)), browser_of(story.owner)
    final = phone.send(story.url("end-season", season.pk), {"decided_by": "league"})["Location"]
    standings = f"{story.url('standings')}?season={season.pk}"
    assert all("Ben wins the season" in page(story, url).text for url in (final, standings))
    told = answer(story, f"seasons/{season.pk}/final/")
    assert [(row["name"], row["score"]) for row in told["table"]] == [("Ben", "3.00"), ("Ana", "2.00"), ("Cy", "1.00")]

    path, released = f"/api/v1/clubs/{story.club.pk}/seasons/{season.pk}/", told["season"].copy()
    del released["decided_by"]
    assert api_of(story.owner).put(path, released).json()["decided_by"] == "league"
    api_of(story.owner).put(path, released | {"decided_by": "money"})
    assert all("Cy wins the season" in page(story, url).text for url in (final, standings))
    assert "wins the season" not in page(story, f"{standings}&game=tournament").text


def test_ties_share_a_place(story):
    story.played(Ana=5, Ben=5, Cy=-10)
    season = add_season(story.by, "March", date(2025, 3, 1), date(2025, 3, 31))
    assert [row["place"] for row in answer(story, "standings/")["players"]] == [1, 1, 3]
    assert "Ana and Ben share the season" in page(story, story.url("season-final", season.pk)).text
    assert "1st of 3" in page(story, story.url("player-stats", story.player("Ben").pk)).text
    tournament(story, "Cy Ana")
    tournament(story, "Cy Ben")
    assert [row["place"] for row in answer(story, "standings/")["league"]] == [1, 1, 3]


def test_league_points_are_traced_night_by_night_and_exported(story):
    for order in ("Cy Ben", "Ana Cy", "Cy Ana"):
        tournament(story, order)
    query = f"season={add_season(story.by, 'Now', date(2025, 1, 1), None, 'top', 2).pk}"
    league = {row["player"]: row["points"] for row in answer(story, f"standings/?{query}")["league"]}
    path = f"standings/players/{story.by.player_id}/nights/?{query}&by_game=tournament"
    own = [row["league"] for row in answer(story, path)["results"]]
    assert [(each["place"], each["points"], each["counts"]) for each in own] == [
        (2, "7.00", True),
        (3, "5.00", False),
        (1, "10.00", True),
    ]
    text = page(story, f"/clubs/{story.club.pk}/{path}&figure=tournament_points").text
    assert all(words in text for words in ("<h1>League points</h1>", "3rd of 3", "not among their best"))
    rows = list(csv.DictReader(io.StringIO(page(story, f"{story.url('export-league', 'csv')}?{query}").text)))
    assert len(rows) == 9
    for name in ("Ana", "Ben", "Cy"):
        counted = sum(float(row["Points counted"]) for row in rows if row["Player"] == name)
        assert counted == float(league[story.player(name).pk])


def test_a_reopened_tournament_keeps_its_league_points(story):
    night = tournament(story, "Cy Ana")
    before = answer(story, "standings/")
    closing.reopen(story.by, night)
    last_out = night.tournament.steps.filter(kind="out").order_by("pk").last()
    corrections.undo(story.by, night.tournament, last_out.action)
    assert answer(story, "standings/") == before


def test_ending_can_be_undone_and_each_step_can_be_sent_twice(story):
    season, phone = add_season(story.by, "2025", date(2025, 1, 1)), browser_of(story.owner)
    end, reopen = story.url("end-season", season.pk), story.url("reopen-season", season.pk)
    for wrong, words in (("2024-12-31", "cannot end before it starts"), ("2999-01-01", "has not come yet")):
        assert words in phone.send(end, {"end": wrong}).text
    assert reopen in phone.get(phone.send(end, {"end": "2025-06-30"}).url).text
    assert "already ended, on 30 Jun 2025" in phone.get(phone.send(end, {"end": "2025-07-31"}).url).text
    assert form_values(phone.get(story.url("seasons")), "start")["start"] == ["2025-07-01"]
    assert [phone.send(reopen).status_code for _ in range(2)] == [302, 302]
    assert answer(story, "seasons/")["results"][0]["end"] is None

    api, path = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/seasons/{season.pk}/"
    assert api.post(f"{path}end/").json()["end"] == str(story.club.date_at(timezone.now()))
    assert [api.post(f"{path}reopen/").status_code for _ in range(2)] == [200, 409]


def test_the_next_season_starts_the_day_after_the_last_and_an_overlap_is_said(story):
    today, phone = story.club.date_at(timezone.now()), browser_of(story.owner)
    first = add_season(story.by, "First", date(2025, 1, 1), today)
    form = form_values(phone.get(story.url("seasons")), "start")
    assert form["start"] == [str(today + timedelta(days=1))]
    assert "in common" not in phone.get(phone.send(story.url("seasons"), form | {"name": "Second"}).url).text
    sent = phone.send(story.url("seasons"), form | {"name": "Third", "start": "2025-06-01"})
    assert "Third has days in common with Second and First" in phone.get(sent.url).text
    phone.send(story.url("reopen-season", first.pk))
    assert form_values(phone.get(story.url("end-season", first.pk)), "end")["end"] == ["2025-05-31"]


def test_a_stale_or_unchanged_form_changes_nothing(story):
    season, phone = add_season(story.by, "2025", date(2025, 1, 1), None, "root", 3, "league"), browser_of(story.owner)
    url, before = story.url("season", season.pk), answer(story, "seasons/")
    form = form_values(phone.get(url), "start")
    assert (phone.send(url, form).status_code, answer(story, "seasons/")) == (302, before)
    change_season(story.by, season, "2025", season.start, date(2025, 6, 30), "root", 3)
    phone.send(url, form | {"name": "Spring", "key": "another"})
    season.refresh_from_db()
    assert (season.name, season.end) == ("Spring", date(2025, 6, 30))
    assert [phone.send(url, {"remove": "1"}).status_code for _ in range(2)] == [302, 302]


def test_a_seasons_link_shows_its_page_and_picture_until_it_is_revoked(story):
    story.played(Ana=5, **{"<b>&": -5})
    Club.objects.update(house_notes="door 4711")
    season, phone = add_season(story.by, "March", date(2025, 3, 1), date(2025, 3, 31)), browser_of(story.owner)
    award = {"title": "Best <i>bluff", "player": story.player("<b>&").pk}
    assert [phone.send(story.url("season-final", season.pk), award).status_code for _ in range(2)] == [302, 302]
    assert season.awards.count() == 1
    api, path = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/seasons/{season.pk}/"
    link = api.post(f"{path}link/").json()["link"]
    run_jobs()
    shown = Client().get(link)
    assert all(words in shown.text for words in ("Ana wins the season", "Best &lt;i&gt;bluff", "Biggest win", "−$5.00"))
    assert not any(words in shown.text for words in ("4711", "/clubs/", "<b>&<", "<form"))
    drawn = words_of(Client().get(f"{link}picture.svg").content)
    assert all(words in drawn for words in ("Champion Ana", "2 <b>& −$5.00", "Best <i>bluff <b>&", "Ana · +$5.00"))

    story.played(Ana=-50, Cy=50)
    assert Client().get(f"{link}picture.svg").status_code == 409  # never a champion who is out of date
    run_jobs()
    assert "Champion Cy" in words_of(Client().get(f"{link}picture.svg").content)

    api.post(f"{path}reopen/")
    assert ("$5" in Client().get(link).text, Client().get(f"{link}picture.svg").status_code) == (False, 404)
    assert api.post(f"{path}link/").status_code == 409
    api.post(f"{path}end/", {"end": "2025-03-31"})
    assert "Best &lt;i&gt;bluff" in page(story, link).text
    phone.send(story.url("share-season", season.pk), {"revoke": "1"})
    assert api.post(f"{path}link/").json()["link"] != link
    assert [Client().get(url).status_code for url in (link, f"{link}picture.svg")] == [404, 404]


def test_a_wrong_award_is_refused(story):
    season, api = add_season(story.by, "2025", date(2025, 1, 1)), api_of(story.owner)
    path, ana = f"/api/v1/clubs/{story.club.pk}/seasons/{season.pk}/awards/", story.player("Ana")
    assert list(api.post(path, {"title": "x" * 61, "player": ana.pk}).json()) == ["title"]
    assert list(api.post(path, {"title": "Best", "player": 999}).json()) == ["player"]
    for number in range(MAX_AWARDS):
        award = add_award(story.by, season, f"Award {number}", ana)
    assert "at most 20 awards" in api.post(path, {"title": "Best", "player": ana.pk}).text
    assert [api.delete(f"{path}{award.pk}/").status_code for _ in range(2)] == [204, 404]
