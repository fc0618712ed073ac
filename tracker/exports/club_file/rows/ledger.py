"""The book: tables, entries with their postings, and edited notes."""

from typing import Any

from tracker.exports.club_file.declarations import Exporting, Importing, Key, RowType, Section, keys
from tracker.exports.club_file.validation import checked, checked_lists, require
from tracker.ledger import balances
from tracker.ledger.models import Balance, Entry, Fund, Levy, Posting, Remark, Table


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
    require(entry.step > 0, "Its step must be above zero.")


def _check_amounts(row: Fund | Levy, importing: Importing) -> None:
    require(min(row.per_player, row.per_entry) >= 0, "Its amounts cannot be negative.")


def _load_excused(levy: Levy, stored: Any, importing: Importing) -> None:
    require(isinstance(stored, list), "Its list of excused players is damaged.")
    levy.excused = [importing.new_id("player", player) for player in stored]


SECTION = Section(
    rows=[
        RowType(
            "table",
            Table,
            keys("prepaid apart joins"),
            left_out={"changed": "It is a count of the club's writes on one site."},
        ),
        RowType(
            "fund",
            Fund,
            keys("name holder per_player per_entry for_high_hand wilds_count started retired"),
            check=_check_amounts,
        ),
        RowType(
            "levy",
            Levy,
            [*keys("fund table per_player per_entry"), Key("excused", load=_load_excused)],
            check=_check_amounts,
        ),
        RowType(
            "entry",
            Entry,
            [
                *keys("table towards kind player payee amount cash count colours sharing note voids"),
                *keys("at logged_at logged_by"),
                Key("paid", since=2, older=0),
                Key("step", since=2, older=1),
                Key("original", since=2, older=None),
                Key("fund", since=2, older=None),
                Key(
                    "postings",
                    dump=_dump_postings,
                    load=_load_postings,
                    embeds={Posting: "entry account player amount"},
                ),
            ],
            left_out={"written_in": "It is a count of the club's writes on one site."},
            check=_check_entry,
            prefetch=["postings"],
        ),
        RowType("remark", Remark, keys("entry text written_by")),
    ],
    left_out={Balance: "It is summed from the postings again."},
    audit=lambda importing: balances.rebuild(importing.club.pk),
)
