"""Finished imports, so that the new site can undo them and knows their files as repeats."""

from django.db.models import Q

from tracker.exports.club_file.declarations import Exporting, Importing, Key, RowType, Section, keys
from tracker.exports.club_file.validation import checked_lists, is_storable, require
from tracker.imports.models import (
    Answer,
    Batch,
    Booking,
    FilePart,
    HandBatch,
    HandFile,
    HandStage,
    ImportedPlayer,
    Source,
    Stage,
    Tally,
    Task,
)
from tracker.imports.readers.choices import Choices


def _check_source(source: Source, importing: Importing) -> None:
    for choices in source.choices.values():
        Choices.from_json(choices)


def _dump_came_with(batch: HandBatch, exporting: Exporting) -> int | None:
    return batch.came_with_id if batch.came_with and batch.came_with.stage == Stage.DONE else None


def _check_hand_batch(batch: HandBatch, importing: Importing) -> None:
    require(all(is_storable(problem, str) for problem in batch.problems), "Its problems are not text.")
    batch.percent = 100


def _check_tally(tally: Tally, importing: Importing) -> None:
    require(all(is_storable(each, str) for each in tally.repeated), "Its repeated hands are not text.")
    if tally.nets is not None:
        nets = checked_lists([[int(player), net] for player, net in tally.nets.items()], int, int)
        tally.nets = {importing.new_id("player", player): net for player, net in nets}


SECTION = Section(
    rows=[
        RowType(
            "import",
            Batch,
            keys("stage cents paid made_at made_by"),
            only=Q(stage=Stage.DONE),
        ),
        RowType(
            "import_file",
            Source,
            keys("batch name content choices"),
            check=_check_source,
            club_lookup="batch__club",
            only=Q(batch__stage=Stage.DONE),
        ),
        RowType(
            "import_answer",
            Answer,
            keys("batch nickname player alias"),
            club_lookup="batch__club",
            only=Q(batch__stage=Stage.DONE),
        ),
        RowType(
            "booking",
            Booking,
            [
                *keys("source sheet sheet_name place kind date fingerprint from_ledger game_id night entry"),
                Key("replaced_night", since=2, older=None),
            ],
            club_lookup="source__batch__club",
            only=Q(source__batch__stage=Stage.DONE),
        ),
        RowType("imported_player", ImportedPlayer, keys("player was_archived")),
        RowType(
            "hand_import",
            HandBatch,
            [
                *keys("stage money cents repeats unread made_at made_by"),
                Key("problems", since=2, older=[]),
                Key("came_with", since=2, older=None, dump=_dump_came_with),
            ],
            left_out={
                "percent": "Only finished imports are exported, so it is always 100.",
                "encoding": "It is for the uploads, which are deleted.",
            },
            check=_check_hand_batch,
            only=Q(stage=HandStage.DONE),
        ),
        RowType(
            "tally",
            Tally,
            [*keys("batch night made game_id hands nets"), Key("repeated", since=2, older=[])],
            check=_check_tally,
            club_lookup="batch__club",
            only=Q(batch__stage=HandStage.DONE),
        ),
    ],
    left_out={
        HandFile: "An upload is deleted when its import finishes.",
        Task: "It is work in progress on one site.",
        FilePart: "An upload is deleted when its import finishes.",
    },
)
