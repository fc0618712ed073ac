"""`homegame import`"""

from argparse import Namespace
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from django.db import transaction

from games.formats.errors import FileError
from tracker.cli.database import find_club, open_site
from tracker.cli.input_files import given_files, notes_on, notes_on_item, read_sheets, refuse_unread
from tracker.cli.terminal import UsageError, counted, say
from tracker.clubs.errors import RefusedError
from tracker.clubs.names import name_key
from tracker.imports.file_kinds import MAX_BYTES, sort_files
from tracker.imports.readers.choices import Kind
from tracker.imports.readers.parts import ParsedSheet

if TYPE_CHECKING:
    from tracker.clubs.models import Club
    from tracker.imports.models import HandBatch
    from tracker.imports.preview import Preview
    from tracker.nights.models import Night


def run(args: Namespace) -> int:
    try:
        given, hand_files = sort_files(given_files(args, MAX_BYTES))
    except FileError as error:
        raise UsageError(str(error)) from None
    files, parts = read_sheets(args, given, args.cents, args.any_currency) if given else ([], [])
    with open_site():
        from tracker.clubs.writes import Actor
        from tracker.imports import hand_services, services
        from tracker.imports.models import HandBatch, Money

        currency = next((part.currency for part in parts if part.currency and not part.skipped), None)
        by, nights, hands = Actor(_find_or_create_club(args, currency)), [], None
        try:
            preview = _preview(args, by.club, parts)
            if preview.new or hand_files:
                money = Money.NONE if args.no_money else Money.PAID if args.paid else Money.OWED
                batch = services.store_files(by, files, parts, hand_files, args.encoding or "")
                batch = services.confirm(
                    by, batch, args.cents and preview.has_ledgers, args.paid, {}, money, args.cents
                )
                nights, hands = services.nights_of(batch), HandBatch.objects.filter(came_with=batch).first()
        except (UsageError, RefusedError):
            _delete_if_unfinished(by.club)
            raise
        if parts:
            _report_results(args, preview, nights)
        if hands:
            hand_services.wait_for(hands)
            _report_hands(hands)
    return 0


def _preview(args: Namespace, club: "Club", parts: list[ParsedSheet]) -> "Preview":
    from tracker.imports.preview import Preview

    preview = Preview(club, parts)
    refuse_unread(preview.problems)
    if not args.different:
        return preview
    for each in preview.found:
        if each.repeat and not each.repeat.certain and each.date in args.different:
            part = each.item.part
            part.choices = replace(part.choices, different=[*part.choices.different, each.item.place])
    return Preview(club, parts)


def _report_results(args: Namespace, preview: "Preview", nights: list["Night"]) -> None:
    for note in notes_on(list(preview.parts), args.cents):
        say(note)
    for each in preview.found:
        item = each.item
        if each.is_new:
            for note in notes_on_item(item, each.notes):
                say(note)
        else:
            message = f"{item.name}: Left out. {each.duplicate}"
            if each.repeat and not each.repeat.certain and each.date:
                message += f" If it is not, give --different {each.date}."
            say(message)
    for nickname in preview.nicknames:
        if nickname.name != nickname.nickname:
            say(f"Merged into {nickname.name}: {nickname.nickname}")
    still_open = [night for night in reversed(nights) if night.is_open]
    for night in still_open:
        _say_left_open(night)
    say(f"Imported {counted(len(nights), 'night')} into {preview.club}.")
    for kind, count in Counter(each.item.kind for each in preview.new).items():
        if kind == Kind.OPENING:
            say("Booked the opening balances.")
        elif kind != Kind.NIGHT:
            say(f"{'Left out, as already paid:' if args.paid else 'Booked'} {counted(count, kind)}.")
    if still_open:
        say(f"{len(still_open)} did not balance, and will count once closed on the site.")


def _say_left_open(night: "Night") -> None:
    from tracker.nights.sheet import NightSheet

    say(f"Left open: {night} is {NightSheet(night).gap_words}. {night.note}.")


def _report_hands(batch: "HandBatch") -> None:
    from tracker.imports.models import HandStage, Money
    from tracker.imports.tallies import report

    if batch.stage == HandStage.FAILED:
        raise UsageError("\n".join([*batch.problems, "No hands were imported."]))
    done = report(batch)
    for line in [*batch.problems, *done["warnings"]]:
        say(line)
    if batch.repeats:
        say(f"Left out, as repeats: {counted(batch.repeats, 'hand')}.")
    tallies = [each["tally"] for each in done["nights"]]
    for each in done["nights"]:
        if each["tally"].made and each["tally"].night.is_open:
            _say_left_open(each["tally"].night)
        if each["differences"]:
            say(f"On {each['tally'].night} the hands and the book differ. The book stands.")
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in done["verdicts"].items())
    imported = f"Imported {counted(done['stored'], 'hand')} into {batch.club}"
    say(f"{imported}: {verdicts}." if verdicts else f"{imported}.")
    if with_money := sum(tally.made and tally.nets is not None for tally in tallies):
        state = "already paid" if batch.money == Money.PAID else "still owed"
        say(f"Booked the results of {counted(with_money, 'night')} from the hands, as {state}.")


def _delete_if_unfinished(club: "Club") -> None:
    from tracker.clubs.models import Club
    from tracker.imports.background import delete_in_batches

    delete_in_batches(Club.with_hidden.filter(pk=club.pk, hidden=True))


def _find_or_create_club(args: Namespace, currency_in_files: str | None) -> "Club":
    """A new club is hidden until its import is published, so that a refusal or a kill leaves none on show."""
    from tracker.clubs.services import Settings, checked_unit, create_club
    from tracker.imports.models import Task

    currency = args.currency and args.currency.upper()
    left_by_a_kill = (task.club for task in Task.objects.filter(club__hidden=True).select_related("club"))
    club = find_club(args.club) or next(
        (c for c in left_by_a_kill if c and name_key(c.name) == name_key(args.club)), None
    )
    if club is None:
        currency = currency or currency_in_files or "USD"
        unit = checked_unit(currency, "en_US")
        settings = Settings(args.club, buy_in=20 * 10**unit.digits, time_zone=args.time_zone or "UTC")
        with transaction.atomic():
            club = create_club(None, currency, settings)
            club.hidden = True
            club.save()
        return club
    if currency not in (None, club.currency) or args.time_zone not in (None, club.time_zone):
        raise UsageError(f"{club} is already there, in {club.currency} and {club.time_zone}.")
    return club
