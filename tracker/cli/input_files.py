"""The files that `settle` and `import` are given, and what is said about them."""

from argparse import Namespace
from dataclasses import replace

from games.formats.errors import FileError
from games.formats.spreadsheets import MAX_BYTES
from tracker.cli.terminal import UsageError, read_file
from tracker.clubs.names import name_key, tidy_name
from tracker.imports.readers.choices import KINDS, Choices, Kind, Layout
from tracker.imports.readers.files import File, read_files
from tracker.imports.readers.parts import Item, ParsedSheet

_FLAG_HINTS = {
    "date_order": "Give --date-order dmy or --date-order mdy.",
    "decimal_mark": "Give --decimal-mark . or --decimal-mark , to say which is the decimal one.",
    "date": "Give --date YYYY-MM-DD. If it holds opening balances, give --layout opening.",
    "any_currency": "To take its amounts as they are, with no conversion, give --any-currency.",
}


def read_input_files(args: Namespace) -> tuple[list[File], list[ParsedSheet]]:
    """The files that a command was given, read with the answers that its flags give."""
    return read_sheets(args, given_files(args, MAX_BYTES))


def given_files(args: Namespace, limit: int) -> list[File]:
    return [File(tidy_name(name), data) for name, data in (read_file(path, limit) for path in args.files)]


def read_sheets(
    args: Namespace, given: list[File], cents: bool = False, any_currency: bool = False
) -> tuple[list[File], list[ParsedSheet]]:
    choices = Choices(
        layout=args.layout and Layout(args.layout),
        date_order=args.date_order,
        decimal_mark=args.decimal_mark,
        cents=cents,
        encoding=args.encoding,
        running_totals=args.running_totals,
        any_currency=any_currency,
    )
    files = [replace(file, usual=choices, skipped=args.skip_sheet) for file in given]
    try:
        parts = read_files(files)
        undated = [part for part in parts if part.date_problem or not all(item.utc_day for item in part.items)]
        if args.date and undated:  # so that it does not replace the date in another file's name
            for part in undated:
                file = files[part.file]
                dated = {**file.choices, part.sheet: replace(part.choices, date=args.date)}
                files[part.file] = replace(file, choices=dated)
            parts = read_files(files)
    except FileError as error:
        raise UsageError(str(error)) from None
    for name in args.skip_sheet:
        if not any(name_key(part.name).endswith(name_key(f", sheet {name}")) for part in parts):
            raise UsageError(f"None of these files has several sheets with one called “{name}”.")
    if all(part.skipped for part in parts):
        raise UsageError("\n".join(notes_on(parts, cents=False)))
    return files, parts


def refuse_unread(parts: list[ParsedSheet]) -> None:
    """Stop the command, naming each of these sheets' problems and the flag that resolves it."""
    lines = []
    for part in parts:
        skip_hint = "Or leave it out with --skip-sheet." if ", sheet " in part.name else ""
        lines.append(
            " ".join(filter(None, [f"{part.name}: {part.problem}", _FLAG_HINTS.get(part.asks or ""), skip_hint]))
        )
    if lines:
        raise UsageError("\n".join(lines))


def notes_on(parts: list[ParsedSheet], cents: bool) -> list[str]:
    notes = []
    for part in parts:
        notes += [f"{part.name}: {note}" for note in ([f"Left out. {part.skipped}"] if part.skipped else part.notes)]
        if part.looks_like_totals and not part.skipped:
            notes.append(
                f"{part.name}: Its amounts look like running totals, and are read as each night’s results. "
                "If they are running totals, give --running-totals, and if not, --no-running-totals."
            )
    if cents and len({part.is_ledger for part in parts if not part.skipped}) > 1:
        notes.append("--cents is applied to the sheets as well as to the ledgers.")
    return notes


def notes_on_item(item: Item, notes: list[str]) -> list[str]:
    if item.kind in (Kind.PAYMENT, Kind.EXPENSE):
        notes = [*notes, f"“{item.label}” is not taken for poker, but as: {KINDS[item.kind].lower()}."]
    return [f"{item.name}: {note}" for note in notes]
