"""Changing one thing in a tournament, and the seats, which stay as people took them."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.exports.moving import file_of, moved, rows_of
from tests.forms import form_values
from tests.story import api_of, browser_of
from tests.tournaments.cup import Cup
from tests.tournaments.test_play import after, started
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.ledger.details import Way
from tracker.nights.models import Night
from tracker.nights.services import closing
from tracker.nights.sheet import NightSheet
from tracker.tournaments.audit import club_faults
from tracker.tournaments.changes import Add, Change, Details, Refund, Remove, Restore
from tracker.tournaments.models import Step, StepKind
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.services import corrections, ending, play, seats
from tracker.tournaments.state import TournamentState


def finished(story):
    cup = Cup(story, "Ana Ben Cy Di", bounty=500)
    cup.out("Di Cy Ben", by="Ana")
    cup.finish()
    return cup


def test_a_finished_tournaments_first_knockout_is_previewed_and_then_changed(story):
    cup = finished(story)
    change = Change(cup.event("out", "Di"), Details(takers=[story.player("Ben"), story.player("Cy")]))
    entries = story.club.entries.count()
    preview = corrections.preview(cup.by, cup.it, [change])
    assert [(row.player.name, row.result_change) for row in preview.rows] == [("Ben", 250), ("Cy", 250), ("Ana", -500)]
    assert story.club.entries.count() == entries
    cup.correct(change, seen=preview.seen)
    assert story.results == {"Ana": 70, "Ben": "-22.50", "Cy": "-22.50", "Di": -25}
    with pytest.raises(ConflictError, match="has changed since you looked"):
        cup.correct(Remove(cup.event("out", "Cy")), seen=preview.seen)
    with pytest.raises(ConflictError, match="changed or removed since you looked"):
        cup.correct(change)


def test_naming_another_player_swaps_the_two_even_if_that_was_the_winner(story):
    cup = finished(story)
    cup.correct(Change(cup.event("out", "Di"), Details(story.player("Cy"))))
    cup.correct(Change(cup.event("out", "Ben"), Details(story.player("Ana"))))
    assert cup.places == {"Ben": (1, 80), "Ana": (2, 0), "Di": (3, 0), "Cy": (4, 0)}
    assert story.results == {"Ben": 65, "Ana": -15, "Cy": -25, "Di": -25}


def test_the_bounties_won_after_a_swapped_knockout_go_with_the_place(story):
    cup = finished(story)
    cup.correct(Change(cup.event("out", "Di"), Details(story.player("Ana"))))
    assert cup.places == {"Di": (1, 80), "Ben": (2, 0), "Cy": (3, 0), "Ana": (4, 0)}
    assert story.results == {"Di": 75, "Ana": -25, "Ben": -25, "Cy": -25}


def test_no_bounty_is_paid_to_someone_who_was_out_by_then(story):
    cup = finished(story)
    results = story.results
    cup.correct(Change(cup.event("out", "Ben"), Details(takers=[story.player("Di")])))
    with pytest.raises(ConflictError, match="Di wins a bounty after going out"):
        cup.finish()
    assert story.results == results


def test_a_correction_that_leaves_it_unfinished_reopens_it_and_the_last_results_stand(story):
    cup = finished(story)
    results, knockout = story.results, cup.event("out", "Cy")
    assert corrections.preview(cup.by, cup.it, [Remove(knockout)]).reopens
    cup.correct(Remove(knockout))
    assert (Night.objects.get(pk=cup.night.pk).is_open, story.results) == (True, results)
    assert (cup.state.is_over, TournamentState(cup.it, as_closed=True).is_over) == (False, True)
    cup.correct(Restore(knockout), Add(StepKind.OUT, Details(story.player("Di"), takers=[story.player("Ana")])))
    with pytest.raises(ConflictError, match="Di is knocked out twice"):
        cup.finish()
    cup.correct(Add(StepKind.ENTER, Details(story.player("Di"))))
    cup.finish()
    assert cup.places["Di"] == (2, 0)


def test_a_no_show_is_refunded_from_the_box_and_the_prizes_shrink(story):
    cup = Cup(story, "Ana Ben Cy", False, bounty=500)
    play.enter(cup.by, cup.it, list(cup.night.seats.all()), play.Payment(Way.CASH))
    cup.out("Cy Ben", by="Ana")
    cup.finish()
    with pytest.raises(ConflictError, match="Ana knocked someone out"):
        cup.correct(Refund(story.player("Ana")))
    cup.correct(Refund(story.player("Cy")))
    assert (story.results, NightSheet(cup.night).box) == ({"Ana": 25, "Ben": -25}, 5000)


def test_each_buy_in_is_paid_its_own_way(story):
    cup = Cup(story, "Ana Ben", rebuys=2, late_levels=1)
    play.rebuy(cup.by, cup.it, cup.seat("Ben"), payment=play.Payment(Way.PAID, story.player("Ana")))
    with pytest.raises(RefusedError, match="Ben cannot pay themselves"):
        play.rebuy(cup.by, cup.it, cup.seat("Ben"), payment=play.Payment(Way.PAID, story.player("Ben")))
    cup.out("Ben")
    cup.finish()
    assert (story.results["Ben"], story.balances["Ben"]) == (-40, -20)


def test_an_agreed_deal_keeps_its_proportions_when_a_forgotten_rebuy_is_added(story):
    cup = Cup(story, "Ana Ben Cy")
    ending.make_deal(cup.by, cup.it, cup.offer("agreed", Ana=30, Ben=15, Cy=15))
    cup.finish()
    cup.correct(Add(StepKind.REBUY, Details(story.player("Cy"))))
    assert story.results == {"Ana": 20, "Ben": 0, "Cy": -20}


def test_a_tap_that_waited_is_judged_at_the_time_it_was_made(story):
    with after(-5):
        cup = started(Cup(story, "Ana Ben Cy Di", rebuys=1, late_levels=1))
    with after(40):
        cup.out("Ben")
        offline = replace(cup.by, at=timezone.now() - timedelta(minutes=25))
        play.rebuy(offline, cup.it, cup.seat("Ben"))
        play.knock_out(offline, cup.it, [play.Bust(story.player("Cy"), story.player("Ben"))])
        with pytest.raises(ConflictError, match="Ben is already out"):
            play.knock_out(offline, cup.it, [play.Bust(story.player("Ben"))])
    assert (cup.places, cup.state.pool) == ({"Ben": (3, 0), "Cy": (4, 0)}, 10000)


def test_the_next_big_blind_moves_and_the_move_stays_until_it_is_done(story):
    cup = Cup(story, "A B C D E F G H I J", table_size=5, rebuys=1, late_levels=1)
    seats.draw(cup.by, cup.it)
    first, second = cup.at_table(1), cup.at_table(2)

    def out(name):
        play.knock_out(cup.by, cup.it, [play.Bust(story.player(name))], by_position=True)

    out(first[0])
    out(first[1])
    [move] = cup.state.pending_moves
    assert (move.player, move.from_table, move.table, cup.at_table(2)) == (None, 2, 1, second)
    play.rebuy(cup.by, cup.it, cup.seat(first[2]))
    out(second[0])
    assert cup.state.pending_moves == [move]
    assert "The next big blind at table 2 moves to table 1" in browser_of(story.owner).get(cup.url("clock")).text
    with pytest.raises(RefusedError, match="Say who moved from table 2"):
        seats.mark_moved(cup.by, cup.it, [move.pk], story.player(first[2]))
    seats.mark_moved(cup.by, cup.it, [move.pk], story.player(second[1]))
    seated = cup.state.seated
    assert (cup.state.pending_moves, second[1] in cup.at_table(1)) == ([], True)

    cup.correct(Change(cup.event("out", first[0]), Details(takers=[story.player(first[3])])))
    assert cup.state.seated == seated
    out(second[2])
    out(second[3])
    assert "<b>Final table</b>" in browser_of(story.owner).get(cup.url()).text


def test_the_pages_preview_save_once_and_undo(story):
    cup, phone = finished(story), browser_of(story.owner)
    live_undo = {"do": "undo", "revision": cup.it.revisions.latest("pk").pk}
    assert "has finished since then" in phone.send(cup.url("tournament-tap"), live_undo, htmx=True).text
    url, results = cup.url("tournament-event", cup.event("out", "Di")), story.results
    form = form_values(phone.get(url), "player")
    assert "cannot knock themselves out" in phone.post(url, form | {"takers": story.player("Di").pk}).text
    preview = phone.post(url, form | {"takers": story.player("Ben").pk})
    assert ("+$5.00" in preview.text, story.results) == (True, results)
    assert [phone.post(url, form_values(preview, "seen")).status_code for _ in range(2)] == [302, 302]
    assert story.results["Ben"] == -20
    undo = cup.url("tournament-undo", cup.it.revisions.latest("pk").pk)
    assert undo in phone.get(cup.url()).text
    assert "since you looked" in phone.post(url, form | {"key": "stale"}).text
    assert [phone.send(undo).status_code for _ in range(2)] == [302, 409]
    assert story.results == results


def test_the_history_tells_a_reentry_from_an_entry_and_a_stale_deal_says_why_it_ends(story):
    cup, phone = Cup(story, "Ana Ben Cy", reentries=1, late_levels=1), browser_of(story.owner)
    cup.out("Cy")
    play.enter(cup.by, cup.it, [cup.seat("Cy")])
    told = [line.words for line in TournamentView(NightSheet(cup.night)).history]
    assert told[:3] == ["Cy re-enters", "Cy is knocked out", "Cy buys in"]
    ending.make_deal(cup.by, cup.it, cup.offer("icm", Ana=5000, Ben=5000, Cy=10000))
    assert "made already" in phone.get(phone.send(cup.url("tournament-deal"), {"way": "icm"}).url).text


def test_the_api_previews_corrects_and_takes_back(story):
    cup, api = finished(story), api_of(story.owner)
    path, ben = f"/api/v1/clubs/{story.club.pk}/nights/{cup.night.pk}/tournament/", story.player("Ben").pk
    body = {"corrections": [{"do": "add", "kind": "rebuy", "player": ben, "paid_to": story.player("Ana").pk}]}
    rows = api.post(f"{path}correct/calculate/", body).json()["rows"]
    assert [(row["result_change"], row["balance_change"]) for row in rows] == [("20.00", "0.00"), ("-20.00", "0.00")]
    answer = api.post(f"{path}correct/", body).json()
    assert answer["pool"] == "100.00"
    assert api.post(f"{path}take-back/", {"revision": answer["revision"]}).json()["pool"] == "80.00"
    assert api.post(f"{path}correct/", {"corrections": [{"do": "remove"}]}).json() == {
        "event": ["To remove, give `event`."]
    }


def test_steps_of_the_first_release_have_no_times_and_can_be_corrected(story):
    cup = finished(story)
    Step.objects.update(at=None)
    closing.reopen(cup.by, cup.night)
    cup.correct(Change(cup.event("out", "Ben"), Details(before=cup.event("out", "Cy"))))
    assert list(cup.places) == ["Ana", "Cy", "Ben", "Di"]


def test_the_audit_finds_steps_that_differ_from_the_book(story):
    cup = finished(story)
    assert list(club_faults(story.club)) == []
    Step.objects.filter(pk=cup.event("out", "Ben")).update(undone=True)
    assert len(list(club_faults(story.club))) == 2


def test_corrections_and_a_pending_move_go_with_the_club_file(story):
    cup = Cup(story, "A B C D E F G H", table_size=4, bounty=500)
    seats.draw(cup.by, cup.it)
    *out, taker, sharer = (story.player(name) for name in cup.at_table(1))
    for player in out:
        play.knock_out(cup.by, cup.it, [play.Bust(player, taker)], by_position=True)
    cup.correct(Change(cup.event("out", out[0].name), Details(takers=[taker, sharer])))

    def told(club):
        shown = TournamentView(NightSheet(club.nights.get()))
        return [(line.words, line.detail, line.event.at) for line in shown.history], [m.words for m in shown.moves]

    assert len(told(story.club)[1]) == 1
    assert told(moved(file_of(rows_of(story.by))).club) == told(story.club)
