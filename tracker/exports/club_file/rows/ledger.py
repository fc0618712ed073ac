"""The book: tables, entries with their postings, and edited notes."""

from typing import Any

from tracker.exports.club_file.declarations import Exporting, Importing, Key, RowType, Section, keys
from tracker.exports.club_file.validation import checked, checked_lists, require
from tracker.ledger.models import Entry, Posting, Remark, Table


def _dump_postings(entry: Entry, exporting: Exporting) -> list[list[Any]]:
    postings = sorted(entry.postings.all(), key=lambda posting: posting.pk)
    return [[posting.account, posting.player_id, posting.amount] for posting in postings]


def _load_postings(entry: Entry, stored: Any, importing: Importing) -> None:
    postings = checked_lists(stored, str, (int, type(None)), int)
    require(not sum(amount for *_, amount in postings), "Its postings do not sum to zero.")
    for account, player, amount in postings:
        account = checked(Posting._meta.get_field("account"), account, "account")
        player_id = None if player is None else importing.new_id("player", player)
        importing.add_child(Posting(entry=entry, account=account, player_id=player_id, amount=amount))


def _check_entry(entry: Entry, importing: Importing) -> None:
    entry.colours = checked_lists(entry.colours, str, int, int)


SECTION = Section(
    rows=[
        RowType(
            "table",
            Table,
            keys("prepaid apart joins"),
            left_out={"changed": "It is a count of the club's writes on one site."},
        ),
        RowType(
            "entry",
            Entry,
            [
                *keys("table towards kind player payee amount cash count colours sharing note voids"),
                *keys("at logged_at logged_by"),
                Key(
                    "postings",
                    dump=_dump_postings,
                    load=_load_postings,
                    embeds={Posting: "entry account player amount"},
                ),
            ],
            check=_check_entry,
            prefetch=["postings"],
        ),
        RowType("remark", Remark, keys("entry text written_by")),
    ],
)
