"""`homegame import`"""

from argparse import Namespace
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from django.db import transaction

from tracker.cli.database import find_club, open_site
from tracker.cli.input_files import notes_on, notes_on_item, read_input_files, refuse_unread
from tracker.cli.terminal import UsageError, counted, say
from tracker.imports.readers.choices import Kind

if TYPE_CHECKING:
    from tracker.clubs.models import Club


def run(args: Namespace) -> int:
    files, parts = read_input_files(args, args.cents, args.any_currency)
    with open_site():
        from tracker.clubs.writes import Actor
        from tracker.imports import services
        from tracker.imports.preview import Preview
        from tracker.nights.sheet import NightSheet

        with transaction.atomic():  # so that a refused import leaves no new club behind
            by = Actor(
                _find_or_create_club(
                    args, next((part.currency for part in parts if part.currency and not part.skipped), None)
                )
            )
            preview, nights = Preview(by.club, parts), []
            refuse_unread(preview.problems)
            if args.different:
                for each in preview.found:
                    if each.repeat and not each.repeat.certain and each.date in args.different:
                        part = each.item.part
                        part.choices = replace(part.choices, different=[*part.choices.different, each.item.place])
                preview = Preview(by.club, parts)
            renamed = [each for each in preview.nicknames if each.name != each.nickname]
            if preview.new:
                cents = args.cents and preview.has_ledgers
                nights = services.nights_of(
                    services.confirm(by, services.store_files(by, files, parts), cents, args.paid)
                )

        for note in notes_on(parts, args.cents):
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
        for nickname in renamed:
            say(f"Merged into {nickname.name}: {nickname.nickname}")
        still_open = [night for night in reversed(nights) if night.is_open]
        for night in still_open:
            say(f"Left open: {night} is {NightSheet(night).gap_words}. {night.note}.")
        say(f"Imported {counted(len(nights), 'night')} into {by.club}.")
        for kind, count in Counter(each.item.kind for each in preview.new).items():
            if kind == Kind.OPENING:
                say("Booked the opening balances.")
            elif kind != Kind.NIGHT:
                say(f"{'Left out, as already paid:' if args.paid else 'Booked'} {counted(count, kind)}.")
        if still_open:
            say(f"{len(still_open)} did not balance, and will count once closed on the site.")
    return 0


def _find_or_create_club(args: Namespace, currency_in_files: str | None) -> "Club":
    from tracker.clubs.password_resets import with_passwords
    from tracker.clubs.services import Settings, checked_unit, create_club

    currency = args.currency and args.currency.upper()
    club = find_club(args.club)
    if club is None:
        currency = currency or currency_in_files or "USD"
        unit = checked_unit(currency, "en_US")
        settings = Settings(args.club, buy_in=20 * 10**unit.digits, time_zone=args.time_zone or "UTC")
        return create_club(with_passwords().order_by("pk").first(), currency, settings)
    if currency not in (None, club.currency) or args.time_zone not in (None, club.time_zone):
        raise UsageError(f"{club} is already there, in {club.currency} and {club.time_zone}.")
    return club
