from tests.formats.reading import SAMPLES, edited
from tests.formats.test_easily_misread import FAULTS
from tests.imports.test_hand_histories import load
from tracker.hands.models import Hand
from tracker.imports.models import HandBatch


def test_a_timed_phh_hand_that_the_first_release_stored_at_noon_is_a_repeat(story):
    dated = SAMPLES["hand.phh"] + "year = 2025\nmonth = 3\nday = 7\n"
    load(story, ("a.phh", dated))
    load(story, ("b.phh", dated + "time = 21:15:00\ntime_zone = 'America/New_York'\n"))
    assert Hand.objects.count() == 1


def test_a_file_with_the_newest_hand_first_makes_one_night(story):
    load(story, ("a.txt", edited("ggpoker.txt", ("#17", "#18"), ("02:15", "02:45")) + SAMPLES["ggpoker.txt"]))
    first, second = Hand.objects.all()
    assert first.night == second.night is not None


def test_a_cash_out_is_booked_as_what_was_taken(story):
    load(story, ("a.txt", (FAULTS / "cashed-out-hand.txt").read_text()))
    (night,) = {hand.night for hand in Hand.objects.all()}
    assert sorted(HandBatch.objects.get().tallies.get(night=night).nets.values()) == [-1000, 540]
