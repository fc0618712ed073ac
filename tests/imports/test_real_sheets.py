"""Hosts' own sheets, against sums that were made from the files by other means."""

import json
from collections import Counter

import pytest

from tests.corpus import corpus
from tests.story import Story, cents
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.imports import services
from tracker.nights.sheet import NightSheet

CLUB_SHEETS = {
    "g10_long-sessions.csv": ("USD", "2024-05-07"),
    "g11_wide-splitwise.csv": ("INR", "2024-02-11"),
    "g12_bank-sheet_7_15_25.csv": ("USD", "2025-07-15"),
    "g12_bank-sheet_7_16_25.csv": ("USD", "2025-07-16"),
    "g12_bank-sheet_8_14_25.csv": ("USD", "2025-08-14"),
}


def upload(story, name):
    return services.upload(story.by, [(name, corpus(f"sheets/{name}").read_bytes())])


@pytest.mark.parametrize("name", CLUB_SHEETS)
def test_a_clubs_sheet_gives_its_nets_or_its_gap_with_no_help_and_only_once(db, name):
    expected = json.loads(corpus("sheets/expected.json").read_text("utf-8"))["files"][name]
    currency, first = CLUB_SHEETS[name]
    story = Story(owner="The host", currency=currency)
    sheets = [
        NightSheet(night) for night in services.nights_of(services.confirm(story.by, upload(story, name), paid=False))
    ]
    found, nets = Counter(), Counter()
    for sheet in sheets:
        found.update({player.key: result for player, result in sheet.results})
    for player, net in expected["net_by_player"].items():
        nets[player.strip().casefold()] += cents(net)
    assert (dict(found), len(sheets), str(sheets[-1].night.date)) == (dict(nets), expected["games"], first)
    gaps = [cents(gap) for gap in expected["games_not_summing_to_zero"].values()]
    assert [sheet.gap for sheet in sheets if sheet.night.is_open] == gaps
    with pytest.raises(ConflictError, match="already in the book"):
        services.confirm(story.by, upload(story, name), paid=False)


def test_one_persons_bankroll_is_refused(story):
    with pytest.raises(RefusedError, match="one person’s record and not a club’s"):
        upload(story, "g13_pbt-bankroll-export.csv")
