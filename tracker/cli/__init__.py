"""The `homegame` command. Each subcommand's module is loaded only when it runs, so most need no Django."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from datetime import date
from importlib import import_module

from tracker.cli.terminal import UsageError, complain, expand_wildcards, set_up_output

_JSON = "print JSON, one object a line"
_CENTS = "the files' amounts are in cents"
_LAYOUTS = ("long", "by-player", "by-night", "one-night", "splitwise", "spliit", "opening")


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not 1900 <= day.year <= 2200:
        raise ArgumentTypeError(f"“{text}” is not a date such as 2025-03-14")
    return day


def _encoding(text: str) -> str:
    from games.formats.text import encoding_named  # `games` is slow to load

    try:
        return encoding_named(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _add_encoding(command: ArgumentParser) -> None:
    command.add_argument("--encoding", metavar="NAME", type=_encoding, help="of the files, if names come out garbled")


def _add_sheet_options(command: ArgumentParser) -> None:
    _add_encoding(command)
    answers = command.add_argument_group("answers, for a sheet that can be read in more than one way")
    answers.add_argument("--date-order", choices=("dmy", "mdy", "ymd"), help="how to read 03/04/2025")
    answers.add_argument("--decimal-mark", choices=(".", ","), metavar="MARK", help=". or , : how to read 1,200")
    answers.add_argument("--date", type=_day, help="of a night that has none, or the earliest where there is no year")
    answers.add_argument("--layout", choices=_LAYOUTS, help="if the guess is wrong")
    answers.add_argument(
        "--running-totals", action=BooleanOptionalAction, help="each amount is a player's total so far, or is not"
    )
    answers.add_argument("--skip-sheet", metavar="NAME", action="append", default=[], help="of a workbook")
    answers.add_argument(
        "--different",
        metavar="DATE",
        type=_day,
        action="append",
        default=[],
        help="that night only looks like a repeat",
    )


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="homegame", description="The book-keeper of a poker home game.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, about: str, module: str | None = None) -> ArgumentParser:
        # With abbreviations, a new flag could break a script that relied on one.
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        sub.set_defaults(module=module or name)
        return sub

    serve = command("serve", "run the site")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    serve.add_argument("--lan", action="store_true", help="open it to the home network, and print a QR code")
    serve.add_argument("--demo", action="store_true", help="serve a made-up club, from a data folder of its own")

    showdown = command("showdown", "say who gets what at a showdown")
    showdown.add_argument("file", metavar="FILE", help="one showdown or a list of them, as JSON; - for standard input")
    showdown.add_argument("--json", action="store_true", help=_JSON)

    verify = command("verify", "check that every pot in these hand histories went to the right people")
    verify.add_argument(
        "files", metavar="FILE", nargs="+", help="PHH, PokerNow, PokerStars, GGPoker, Poker Mavens or Open Hand History"
    )
    _add_encoding(verify)
    verify.add_argument("--json", action="store_true", help=_JSON)
    verify.add_argument("--phh", metavar="OUT", help="also write the hands to this new .phhs file")

    games = command("games", "list the games that can be judged, or explain one")
    games.add_argument("name", metavar="GAME", nargs="*", help="a game's key, or words from any of its names")
    games.add_argument("--json", action="store_true", help=_JSON)

    equity = command("equity", "print each Hold'em or Omaha hand's share of the pot")
    equity.add_argument("hands", metavar="HAND", nargs="+", help="such as AsKs; ? for each card that is not known")
    equity.add_argument("--board", metavar="CARDS", default="")
    equity.add_argument("--dead", metavar="CARDS", default="", help="other cards that are out of the deck")
    equity.add_argument("--hi-lo", action="store_true", help="Omaha, eight or better")
    equity.add_argument("--json", action="store_true", help=_JSON)

    settle = command("settle", "say who owes whom, from PokerNow ledgers and spreadsheets")
    settle.add_argument("files", metavar="FILE", nargs="+")
    settle.add_argument("--cents", action="store_true", help=_CENTS)
    settle.add_argument("--json", action="store_true", help=_JSON)
    _add_sheet_options(settle)

    load = command(
        "import", "book spreadsheets, ledgers, tournaments and hand histories as a club's nights", "importing"
    )
    load.add_argument("files", metavar="FILE", nargs="+")
    load.add_argument("--club", metavar="NAME", required=True, help="it is made if there is none")
    load.add_argument("--cents", action="store_true", help=_CENTS)
    load.add_argument("--paid", action="store_true", help="the nights are already paid, so nobody owes for them")
    load.add_argument("--no-money", action="store_true", help="hand histories with no ledger move no money")
    load.add_argument(
        "--currency", metavar="CODE", help="for a new club (default: the one that the files name, or USD)"
    )
    load.add_argument("--time-zone", metavar="ZONE", help="for a new club (default: UTC)")
    load.add_argument("--any-currency", action="store_true", help="take another currency's amounts as the club's")
    _add_sheet_options(load)

    standings = command("standings", "print a club's standings")
    standings.add_argument("--club", metavar="NAME", required=True)
    standings.add_argument("--json", action="store_true", help=_JSON)

    command("backup", "copy the whole site to a new file, even while it runs").add_argument("file", metavar="FILE")

    restore = command("restore", "bring a backup back")
    restore.add_argument("file", metavar="FILE", help="- for standard input")
    restore.add_argument("--replace", action="store_true", help="replace the site that is here, after backing it up")

    check = command("check", "audit every club's book, plan and stats")
    check.add_argument("--rebuild", action="store_true", help="do not audit, but have the stats built again")

    password = command("password", "print a link with which an account gets a new password")
    password.add_argument("username", metavar="USERNAME")
    return parser


def _expand_input_files(args: Namespace) -> None:
    if "files" in args:
        args.files = [match for path in args.files for match in expand_wildcards(path)]
    elif "file" in args and args.module != "backup":  # whose file is written, not read
        first, *others = expand_wildcards(args.file)
        if others:
            raise UsageError(f"{args.file} matches {len(others) + 1} files. Give one.")
        args.file = first


def main(argv: list[str] | None = None) -> int:
    set_up_output()
    args = _parser().parse_args(argv)
    try:
        _expand_input_files(args)
        return int(import_module(f"tracker.cli.{args.module}").run(args))
    except UsageError as error:
        complain(str(error))
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
