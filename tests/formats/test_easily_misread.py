"""Hands that are paid as they should be, in files that are easy to misread."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from games import HandError
from games.formats import FileError, read_hands, write_phh
from games.play.history import Act, Action
from games.showdown.verdict import chips_moved
from tests.formats.reading import SAMPLES, edited, found_in, nets, ruling_on

FAULTS = Path(__file__).parent / "faults"


@pytest.mark.parametrize(
    ("name", "verdict", "net"),
    [
        ("total-pot-colon.txt", "verified", {"Ana": "0.70", "Ben": "-0.10", "Cy": "-0.60"}),
        ("total-pot-colon-mispaid.txt", "mispaid", {"Ana": "10.00", "Ben": "-10.00"}),
        ("in-chips-capital.txt", "verified", {"Ana": "-2.00", "Ben": "2.50", "Cy": "-0.50"}),
        ("winner-in-summary-only.txt", "verified", {"Ana": "-2.00", "Ben": "-0.25", "Cy": "2.05"}),
        ("cashed-out-hand.txt", "verified", {"Ana": "9.00", "Ben": "-10.00"}),
        ("unknown-board.phh", "verified", {"p1": "8", "p2": "-2", "p3": "-6"}),
        ("thirds.phh", "verified", None),
        ("raked.phh", "unchecked", None),
        ("add-to-pot.ohh", "unchecked", None),
    ],
)
def test_the_verdict_and_the_net(name, verdict, net):
    (found,) = read_hands(FAULTS / name)
    assert found.judge().verdict == verdict
    assert net is None or nets(found) == net


def test_a_cash_out_moves_what_was_taken_and_not_the_pot():
    (found,) = read_hands(FAULTS / "cashed-out-hand.txt")
    assert dict(zip(found.history.names, chips_moved(found.history, found.judge()), strict=True)) == {
        "Ana": 540,
        "Ben": -1000,
    }


def test_thirds_that_are_not_the_exact_shares_are_mispaid():
    text = (FAULTS / "thirds.phh").read_text().replace("100.33333333333333,100.33333333333333", "100.6666667,100")
    assert found_in(text)[0].judge().verdict == "mispaid"


@pytest.mark.parametrize(
    ("zone", "hour"),
    [("time_zone = 'America/New_York'", 2), ("time_zone_abbreviation = 'PT'", 5), ("time_zone = 'GMT-0300'", 0)],
)
def test_phh_is_dated_by_its_time_and_zone(zone, hour):
    (found,) = found_in(f"{SAMPLES['hand.phh']}year = 2025\nmonth = 3\nday = 7\ntime = 21:15:00\n{zone}\n")
    assert found.history.played_at == datetime(2025, 3, 8, hour, 15, tzinfo=UTC)
    assert found.former_times == (datetime(2025, 3, 7, 12, tzinfo=UTC),)


def pokernow_log(stacks, *entries):
    players = {name: f'"{name} @ {name.lower() * 10}"' for name in "ABC"}
    seats = " | ".join(f"#{n} {players[name]} ({stack})" for n, (name, stack) in enumerate(stacks.items(), 1))
    rows = [f"-- starting hand #1 (No Limit Texas Hold'em) (dealer: {players['C']}) --", f"Player stacks: {seats}"]
    rows += [entry.format(**players) for entry in entries]
    return "entry,at,order\n" + "".join('"{}",,{}\n'.format(row.replace('"', '""'), n) for n, row in enumerate(rows))


@pytest.mark.parametrize(
    "entries",
    [
        ["{B} posts a big blind of 15 and go all in ", "{C} calls 20", "{A} calls 20"],
        ["{B} posts a big blind of 15 and go all in ", "{C} raises to 80", "{A} raises to 90 and go all in"],
    ],
    ids=["a call of a big blind that is all in for less", "a raise to what the opponent has left"],
)
def test_no_false_warning(entries):
    (found,) = found_in(pokernow_log({"A": 500, "B": 15, "C": 90}, "{A} posts a small blind of 10", *entries))
    assert (found.judge().verdict, found.judge().warnings) == ("unchecked", ())


def test_ggpoker_fees_may_fall_unevenly_but_must_add_up():
    fees = ("Rake $0 | Jackpot $0", "Rake $0.3 | Jackpot $0.1")
    assert ruling_on("ggpoker.txt", fees, ("$10 from", "$9.6 from")).verdict == "verified"
    assert (
        ruling_on("ggpoker.txt", fees, ("$10 from", "$10.1 from"), ("$12.30 from", "$11.8 from")).verdict == "mispaid"
    )
    assert ruling_on("ggpoker.txt", fees).verdict == "invalid"


def test_an_unknown_event_leaves_a_hand_unchecked():
    assert ruling_on("download.json", ('"type": 15', '"type": 99')).verdict == "unchecked"


@pytest.mark.parametrize(("end", "why"), [("", "cut short"), (" " * 2**21, "limit of 1 MB")], ids=["cut", "long"])
def test_a_damaged_download_is_refused(end, why):
    with pytest.raises(FileError, match=why):
        found_in(edited("download.json", ("}]}", end)))


@pytest.mark.parametrize("kind", [Act.RAISE, Act.CALL, Act.CHECK, Act.FOLD, Act.SHOW, Act.MUCK, Act.DEAL, Act.DISCARD])
def test_an_action_by_a_player_who_is_not_there_is_refused_when_written(kind):
    fixed_limit = [("'NT'", "'FT'"), ("min_bet = 0.50", "small_bet = 0.50\nbig_bet = 1")]
    history = found_in(edited("hand.phh", *fixed_limit))[0].history
    with pytest.raises(HandError, match="There is no player 11"):
        write_phh(history._replace(actions=(*history.actions[:5], Action(kind, 10, 100))))
