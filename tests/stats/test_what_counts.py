"""Which money, hours, hands and games count in the stats, and what the lists behind the figures say."""

import re
from dataclasses import replace
from datetime import date, timedelta
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import Holdem, Player, Showdown, parse_cards
from games.variants.catalogue import CATALOGUE
from tests.formats.reading import SAMPLES
from tests.stats.test_pages import answer, page
from tests.stats.test_reports import board
from tests.story import api_of, run_jobs
from tracker.clubs.models import Club
from tracker.hands.models import Hand
from tracker.hands.records import Record
from tracker.hands.services import recording
from tracker.imports import hand_services
from tracker.ledger.services import edit_note
from tracker.nights.services import closing, play, seating, side_money
from tracker.stats.audit import rebuild_faults
from tracker.stats.services.building import refresh_reports


def showdown(story, game, board_cards, **hands):
    """Everyone has put in $10."""
    players = tuple(Player(name, parse_cards(cards), 1000) for name, cards in hands.items())
    ids = [story.player(name).pk for name in hands]
    record = Record(Showdown(game, players, parse_cards(board_cards)), ids, "USD", 2)
    return recording.save_hand(story.by, story.night, record)


def test_chips_from_a_player_are_bought_and_loans_and_bets_are_no_result(story):
    night, ana, ben = story.start("Ana Ben"), story.player("Ana"), story.player("Ben")
    play.buy_chips(story.by, story.seat("Ben"), story.seat("Ana"), 1000)
    play.take_chips_off(story.by, story.seat("Ana"), 500)
    side_money.lend(story.by, night, ana, ben, 700)
    side_money.side_bet(story.by, night, ana, ben, 300)
    story.by = replace(story.by, at=timezone.now() + timedelta(hours=2))
    story.count(Ana=25, Ben=10)
    story.close()
    rows = [(row.totals["result"], row.totals["bought"], row.totals["seconds"] // 60) for row in board(story).standings]
    assert rows == [(2000, 2000, 120), (-2000, 3000, 120)]


def test_a_reopened_night_keeps_to_its_last_closing(story):
    night, by = story.start("Ana Ben"), story.by
    story.by = replace(by, at=timezone.now() + timedelta(hours=2))
    story.count(Ana=30, Ben=10)
    story.close()
    paths = ("standings/", f"standings/players/{by.player_id}/", f"nights/{night.pk}/recap/")
    before = [answer(story, path) for path in paths]
    assert before[0]["players"][0]["per_hour"] == "5.00"
    closing.reopen(by, night)
    play.buy_in(replace(by, at=timezone.now() + timedelta(hours=3)), story.seat("Ana"), is_new=True)
    play.undo(by, night, night.table.entries.filter(kind="cash_out").last())
    seating.change_night(by, night, date=date(2025, 3, 1), buy_in=5000)
    showdown(story, Holdem(), "2c 7d 9h Js 3h", Ana="Ah Ad", Ben="Kh Kd")
    assert [answer(story, path) for path in paths] == before
    assert not list(rebuild_faults(story.club))
    story.count(Ana=15, Ben=15)
    story.close()
    closing.reopen(by, night)  # before the job has seen that closing
    assert answer(story, "standings/?until=2025-03-01")["players"][0]["result"] == "5.00"


def test_the_job_after_a_rebuy_makes_the_same_queries_after_many_nights(story):
    counts = []
    for days in (range(1, 2), range(2, 11)):
        for day in days:
            story.played(day=date(2025, 3, day), Ana=5, Ben=-5)
        story.start("Ana Ben")
        run_jobs()
        play.buy_in(story.by, story.seat("Ana"), is_new=True)
        with CaptureQueriesContext(connection) as made:
            refresh_reports(story.club)
        counts.append(len(made))
        assert not [query for query in made if "stats_result" in query["sql"] or "hands_hand" in query["sql"]]
    assert counts[0] == counts[1]


def test_a_recaps_link_shows_no_private_note(story):
    night = story.start("Ana Ben")
    side_money.lend(story.by, night, story.player("Ana"), story.player("Ben"), 700, "secret loan")
    edit_note(story.by, night.table.entries.filter(kind="buy_in").first(), "secret buy-in")
    showdown(story, Holdem(), "2c 7d 9h Js 3h", Ana="Ah Ad", Ben="Kh Kd")
    story.count(Ana=30, Ben=10)
    story.close()
    Club.objects.update(house_notes="secret door")
    Hand.objects.update(note="secret hand")
    story.club.nights.update(note="secret night")
    link = f"/n/{seating.share(story.by, night, True).token}/recap/"
    run_jobs()
    for text in (Client().get(link).text, Client().get(f"{link}picture.svg").text):
        assert ("$20.00 to Ana" in text, "secret" in text) == (True, False)


def test_stats_know_the_catalogues_games_and_a_clubs_own(story):
    own = Holdem().changed(name="Lou’s 50/50", wild=["2"])
    story.start("Ana Ben")
    showdown(story, own, "4c 7d 9h Js 3h", Ana="2h Ad", Ben="Kh Qd")
    story.count(Ana=30, Ben=10)
    story.close()
    story.start("Ana Ben")
    showdown(story, CATALOGUE["badugi"], "", Ana="Kc Qd Jh Ts", Ben="Ac 2d 3h 4s")
    showdown(story, own, "4c 7d 9h Js 3h", Ana="2h Ad", Ben="Kh Qd")
    story.count(Ana=20, Ben=20)
    story.close()
    told = answer(story, f"standings/players/{story.by.player_id}/")
    assert [(row["title"], row["value"]) for row in told["by_game"]] == [("Lou’s 50/50", "10.00"), ("Mixed", "0.00")]
    assert [(row["title"], row["count"], row["value"]) for row in told["hands_by_game"]] == [
        ("Lou’s 50/50", 2, "20.00"),
        ("Badugi", 1, "-10.00"),
    ]
    for row in (*told["by_game"], *told["hands_by_game"]):
        assert len(api_of(story.owner).get(row["behind"]).json()["results"]) == row["count"]
    (key,) = re.findall(r'<option value="([^"]+)">Lou’s 50/50', page(story, story.url("standings")).text)
    assert answer(story, f"standings/?game={key}")["nights"] == 1


def test_head_to_head_lists_what_went_between_the_two(story):
    story.start("Ana Ben Cy")
    hand = showdown(story, Holdem(), "2c 7d 9h Js 3h", Ana="Ah Ad", Ben="Kh Kd", Cy="Qh Qd")
    story.count(Ana=40, Ben=10, Cy=10)
    story.close()
    path = f"standings/players/{story.by.player_id}/hands/?fact=vs/{story.player('Ben').pk}"
    assert answer(story, path)["between"] == [{"hand": hand.pk, "amount": "10.00"}]
    text = page(story, f"/clubs/{story.club.pk}/{path}").text
    assert ("<h1>Against Ben</h1>" in text, re.findall(r"\$[0-9.]+", text)) == (True, ["$10.00", "$10.00"])


def test_the_list_behind_a_figure_names_it(story):
    story.played(Ana=5, Ben=-5)
    text = page(story, story.url("player-stats", story.by.player_id)).text
    links = {unescape(link) for link in re.findall(r'href="([^"]*/nights/\?[^"]+)"', text)}
    titles = {unescape(re.search("<h1>(.*)</h1>", page(story, link).text)[1]) for link in links}
    assert titles >= {"Result", "Per night", "Nights up", "Attended", "Winning streak", "Ahead in a row", "Saturdays"}
    assert "Nights" not in titles


@pytest.mark.parametrize(("numbers", "counted"), [((7, 8, 9), 3), ((7, 9), 0), ((7,), 0)])
def test_a_short_log_counts_if_its_hands_follow_one_another(story, numbers, counted):
    text = "".join(re.sub(r"Hand #\d+", f"Hand #{n}", SAMPLES["stars.txt"], count=1) + "\n\n" for n in numbers)
    hand_services.upload(story.by, [("h", text.encode())], "none")
    run_jobs()
    own = board(story, player="250")
    assert own.facts["holdem/hands"] == counted
    shown = page(story, story.url("player-stats", own.player.pk) + "?section=style").text
    assert ("Import a log" in shown, "VPIP" in shown, "Left out here" in shown) == (False, bool(counted), not counted)
