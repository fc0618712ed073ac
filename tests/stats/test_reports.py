"""The reports: against a recount, and against themselves rebuilt."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from unittest import mock

import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from games import Blinds, Holdem, Splits
from tests.corpus import corpus
from tests.formats.reading import SAMPLES
from tests.stats.recount import longest, nights_recount
from tests.story import browser_of, run_jobs
from tracker.cli.demo.bots import Style, play_hand
from tracker.clubs.errors import RefusedError
from tracker.clubs.services import merge, unmerge
from tracker.hands.models import LISTED
from tracker.hands.records import Record
from tracker.hands.services import recording
from tracker.imports import hand_services
from tracker.imports import services as imports
from tracker.jobs.models import Job
from tracker.money.sharing import share
from tracker.nights.counting import Count
from tracker.nights.services import closing, play, seating
from tracker.nights.sheet import NightSheet
from tracker.stats import totals
from tracker.stats.club_board import ClubBoard
from tracker.stats.confidence import interval, t_95
from tracker.stats.filters import StatsFilter
from tracker.stats.models import PlayerReport, Progress, Result
from tracker.stats.player_board import PlayerBoard
from tracker.stats.reports import report_for
from tracker.stats.services import building

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed"]


def board(story, query="", player=None):
    def make():
        story.club.refresh_from_db()
        chosen = StatsFilter(story.club, QueryDict(query))
        return PlayerBoard(chosen, story.club.players.get(name=player).pk, None) if player else ClubBoard(chosen)

    found = make()
    if not found.ready:
        run_jobs()
        found = make()
    assert found.ready
    return found


def values(figures):
    return {figure.key: figure.value for figure in figures}


def random_night(story, rng, day):
    names, stakes = rng.sample(NAMES, rng.randint(2, 5)), rng.choice([2000, 5000])
    stacks = share(len(names) * stakes // 1000, {name: rng.randint(1, 9) for name in names})
    began, hours = (
        datetime(day.year, day.month, day.day, tzinfo=UTC),
        {name: rng.choice([None, 2, 2, 3, 3, 5, 5]) for name in names},
    )
    times = {name: (began, began + timedelta(hours=n)) if n else () for name, n in hours.items()}
    sittings = [closing.Sitting(story.player(name), stakes, 1000 * stacks[name], *times[name]) for name in names]
    story.night = closing.book_night(story.by, day, sittings, paid=False)
    return (
        day,
        stakes,
        {name: (1000 * stacks[name] - stakes, stakes, all(hours.values()) and hours[name]) for name in names},
    )


def test_every_figure_of_the_nights_matches_a_recount(story):
    rng = random.Random(1)
    days = [date(2024, 1, 1) + timedelta(days=n) for n in rng.sample(range(400), 45)]
    played = sorted(random_night(story, rng, day) for day in days)
    for query, keeps in [
        ("", lambda day, stakes: True),
        ("since=2024-03-01&until=2024-10-31", lambda day, stakes: date(2024, 3, 1) <= day <= date(2024, 10, 31)),
        ("stakes=50&game=unlogged", lambda day, stakes: stakes == 5000),
    ]:
        chosen = [(day, stakes, night) for day, stakes, night in played if keeps(day, stakes)]
        nights = [night for *_, night in chosen]
        truth = {name: nights_recount(nights, name) for name in NAMES}
        club = board(story, query)
        for row in club.standings:
            assert row.values.items() - {("nights", row.totals["nights"])} <= truth[row.player.name].items()
        assert values(club.records) | {"run": 0} == {
            "best": max(each["best"] for each in truth.values()),
            "worst": min(each["worst"] for each in truth.values()),
            "most_in": max(stakes for _, stakes, _ in chosen),
            "up_run": max(each["up_run"] for each in truth.values()),
            "down_run": max(each["down_run"] for each in truth.values()),
            "best_row": max(longest(nights, lambda night, name=name: name in night) for name in NAMES),
            "run": 0,
        }
        for name in NAMES:
            own, rows = board(story, query, name), [(d, s, night[name][0]) for d, s, night in chosen if name in night]
            assert values(own.figures) == truth[name]
            assert own.running([own.player.pk])[1][0][1:] == [
                sum(result for day, _, result in rows if day <= upto) for upto, *_ in chosen
            ]
            for bars, group in (
                (own.by_weekday, lambda d, s: f"{d:%A}"),
                (own.by_stakes, lambda d, s: f"${s // 100} buy-in"),
            ):
                for bar in bars:
                    results = [result for day, stakes, result in rows if group(day, stakes) == bar.label]
                    assert (bar.count, bar.value) == (len(results), sum(results))
            lost_a_little = [result for _, stakes, result in rows if -stakes <= result < 0]
            assert next(bar.count for bar in own.spread if bar.label == "Lost up to 1") == len(lost_a_little)
            assert sum(bar.count for bar in own.spread) == sum(bar.count for bar in own.by_game) == len(rows)


def test_a_real_clubs_figures_match_a_recount_of_its_nights(story):
    files = [(path.name, path.read_bytes()) for path in sorted(corpus("pokernow/g05").glob("*.csv"))]
    imports.confirm(story.by, imports.upload(story.by, files), cents=True, paid=True)
    sheets = [NightSheet(night) for night in story.club.nights.filter(state="closed").order_by("date", "pk")]
    nights = [{player.name: (result, bought, None) for player, bought, result in sheet.totals} for sheet in sheets]
    rows = board(story).standings
    assert len(rows) > 20
    for row in rows:
        truth = nights_recount(nights, row.player.name) | {"per_hour": mock.ANY}
        assert values(board(story, player=row.player.name).figures) == truth


def log_hand(story, rng, night):
    seats = list(night.seats.all())
    game, blinds = rng.choice([(Holdem(), Blinds(25, 50)), (Splits(), Blinds(ante=25))])
    stacks = {seat.player.name: 2000 for seat in seats}
    history = play_hand(rng, game, stacks, blinds, 25, dict.fromkeys(NAMES, Style(0, 0.3)))
    return recording.save_hand(
        story.by, night, Record(history._replace(digits=2), [s.player_id for s in seats], "USD", 2)
    )


def stored(club):
    reports = {report.scope: (report.data, report.rivals) for report in club.reports.all()}
    parts = {(part.report.scope, part.player_id): part.data for part in PlayerReport.objects.filter(report__club=club)}
    rows = Result.objects.order_by("digest__night", "player")
    return reports, parts, list(rows.values_list("digest__night", "digest__recap", "player", "facts", "marks"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_updating_a_report_equals_rebuilding_it(story, seed, monkeypatch):
    monkeypatch.setattr(totals, "MOST_POINTS", 4)
    rng, by, club, days = random.Random(seed), story.by, story.club, iter(range(999))
    queries = ["", "since=2024-01-06", "game=holdem", "game=mixed", "stakes=20"]

    def refresh(wanted):
        """Ask for these reports, and run the reports job alone, once."""
        club.refresh_from_db()
        scopes = [StatsFilter(club, QueryDict(query)).scope for query in wanted]
        for scope in scopes:
            report_for(club, scope)
        building.refresh_reports(club)
        assert all(report_for(club, scope).ready for scope in scopes)

    def any_night():
        return rng.choice(list(club.nights.all()))

    def next_night():
        random_night(story, rng, date(2024, 1, 1) + timedelta(days=next(days)))
        story.night.every_hand = True
        story.night.save()
        for _ in range(rng.choice([0, 1, 3])):
            log_hand(story, rng, story.night)

    def correct():
        closing.reopen(by, night := any_night())
        seating.change_night(by, night, date=date(2024, 1, rng.randint(1, 28)))
        play.count_out(by, night, {night.seats.first().pk: Count(rng.randrange(5000))})
        if rng.random() < 0.8:
            closing.close(by, night, share_gap="evenly")

    moves = [
        *[next_night] * 6,
        correct,
        lambda: random_night(story, rng, date(2023, 12, rng.randint(1, 28))),
        lambda: log_hand(story, rng, any_night()),
        lambda: [recording.void(by, hand) for hand in club.hands.filter(LISTED)[:1]],
        lambda: closing.discard(by, any_night()),
        lambda: merge(by, story.player(rng.choice(NAMES)), story.player(rng.choice(NAMES))),
        lambda: unmerge(by, story.player(rng.choice(NAMES))),
    ]
    next_night()
    for step in range(1, 37):
        with suppress(RefusedError):
            rng.choice(moves)()
        if rng.random() < 0.7:
            refresh([rng.choice(queries)])
        if step % 9 == 0:
            # A rebuild cannot know what date and hands a reopened night had, so have the update read them anew too.
            club.digests.filter(night__state="open").update(source=-1)
            Progress.objects.filter(club=club).update(version=-1)
            refresh(queries)
            updated, standings = stored(club), board(story).standings
            building.discard_reports(club)
            refresh(queries)
            assert stored(club) == updated
            assert {row.player.name: row.totals["result"] for row in standings} == {
                name: round(float(result) * 100) for name, result in story.results.items()
            }


def test_importing_hands_and_undoing_that_both_reach_the_reports(story):
    text = "".join(SAMPLES["stars.txt"].replace("Hand #", f"Hand #{n}", 1) + "\n\n" for n in range(1, 11))
    batch = hand_services.upload(story.by, [("h", text.encode())], "none")
    run_jobs()
    assert board(story).data["hands"] == 10
    assert board(story, player="250").hands.games[0].figures[0].count == 10
    hand_services.undo(story.by, batch)
    assert board(story).data["hands"] == 0


def test_playing_stats_come_only_from_a_stretch_in_which_every_hand_was_logged(story):
    rng, night = random.Random(0), story.start("Ana Ben")
    with mock.patch.object(rng, "choice", lambda games: games[0]):
        log_hand(story, rng, night)
        seating.change_night(story.by, night, every_hand=True)
        for _ in range(3):
            log_hand(story, rng, night)
        recording.log_winners(story.by, night, Holdem(), [story.seat("Ana")], 500)
        log_hand(story, rng, night)
    story.count(Ana=20, Ben=20)
    story.close()
    assert (board(story).data["hands"], board(story, player="Ana").facts["holdem/hands"]) == (6, 3)


def test_hours_run_from_buy_in_to_cash_out_and_a_recount_does_not_stretch_them(story):
    night, now = story.start("Ana Ben"), datetime.now(UTC)
    play.count_out(replace(story.by, at=now + timedelta(hours=4)), night, {story.seat("Ana").pk: Count(1000)})
    story.count(Ben=0)  # at once, so it was typed in afterwards
    play.count_out(replace(story.by, at=now + timedelta(hours=15)), night, {story.seat("Ana").pk: Count(4000)})
    story.close()
    assert [row.values["per_hour"] for row in board(story).standings] == [pytest.approx(500, abs=1), None]


def test_a_burst_makes_one_job_and_one_more_night_reads_no_other(story):
    for day in range(1, 9):
        story.played(day=date(2025, 3, day), Ana=5, Ben=-5)
    run_jobs()
    assert Job.objects.get(kind=building.JOB).runs == 1
    story.played(day=date(2025, 4, 1), Ana=5, Ben=-5)
    with mock.patch.object(totals.Totals, "_add", autospec=True, side_effect=totals.Totals._add) as added:
        run_jobs()
    assert (added.call_count, board(story).data["nights"]) == (1, 9)


def test_a_page_reads_no_hand_and_makes_as_many_queries_after_many_nights(story):
    rng, phone, counts = random.Random(2), browser_of(story.owner), []
    for nights in (range(1, 3), range(3, 25)):
        for day in nights:
            random_night(story, rng, date(2025, 3, day))
            log_hand(story, rng, story.night)
        run_jobs()
        urls = [
            story.url("standings"),
            story.url("player-stats", story.by.player_id),
            story.url("recap", story.night.pk),
        ]
        with CaptureQueriesContext(connection) as made:
            assert all(phone.get(url).status_code == 200 for url in urls)
        assert not [query for query in made if "hands_hand" in query["sql"] or "ledger_" in query["sql"]]
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_the_interval_is_students():
    assert [t_95(n) for n in (1, 5, 11, 30, 1000)] == pytest.approx([12.706, 2.571, 2.201, 2.042, 1.962], abs=0.001)
    assert interval(4, 1000, 100**2 + 200**2 + 300**2 + 400**2) == (45, 455)
