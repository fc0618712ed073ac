"""`homegame settle`"""

import json
import re
from argparse import Namespace
from decimal import Decimal

from tracker.cli.input_files import notes_on, notes_on_item, read_input_files, refuse_unread
from tracker.cli.terminal import UsageError, counted, say, say_table
from tracker.clubs.names import name_key
from tracker.imports.readers.choices import Column
from tracker.imports.readers.duplicates import Repeat, compare
from tracker.imports.readers.files import items_of
from tracker.imports.readers.parts import Item, ParsedSheet
from tracker.imports.readers.people import Person, group_people
from tracker.money.amounts import plain
from tracker.money.fewest_payments import fewest_payments


def run(args: Namespace) -> int:
    _, parts = read_input_files(args)
    used = [part for part in parts if not part.skipped]
    # Dates do not change a balance. They matter only in telling whether two sheets hold the same night.
    compared = len(used) > 1 and not all(part.is_ledger for part in used)
    refuse_unread([part for part in used if part.money_problem or (compared and part.asks == "date_order")])
    if len(currencies := {part.currency: part.name for part in used if part.currency}) > 1:
        raise UsageError(" and ".join(f"{name} is in {code}" for code, name in currencies.items()) + ". Give only one.")
    items, notes = _without_duplicates(parts, args)
    places = _decimal_places([sitting.net for item in items for sitting in item.sittings])

    def show(amount: int) -> str:
        return plain(amount, places + 2 if args.cents else places)

    gaps = [(item.name, int(item.gap.scaleb(places))) for item in items if item.gap]
    if gaps:
        lines = [
            f"{name}: It is {show(abs(gap))} {'over' if gap > 0 else 'short'}: the nets sum to {show(gap)}, not zero."
            for name, gap in gaps
        ]
        raise UsageError("\n".join(lines))

    people = group_people(items)
    notes += _notes_on_names(items, people)
    totals = {person.name: int(sum(sitting.net.scaleb(places) for sitting in person.sittings)) for person in people}
    balances = dict(sorted(totals.items(), key=lambda item: (-item[1], item[0])))
    merged = {person.name: person.spellings[1:] for person in people if person.spellings[1:]}
    plan = fewest_payments(balances)
    if args.json:
        answer = {
            "balances": {name: show(amount) for name, amount in balances.items()},
            "transfers": [{"from": t.payer, "to": t.payee, "amount": show(t.amount)} for t in plan.transfers],
            "minimal": plan.minimal,
            "merged": merged,
            "warnings": notes,
        }
        say(json.dumps(answer))
        return 0

    for line in [*notes, *(f"Merged into {name}: {', '.join(others)}" for name, others in merged.items())]:
        say(line)
    rows = [(name, f"+{show(amount)}" if amount > 0 else show(amount)) for name, amount in balances.items()]
    say_table(["Player", "Balance"], rows)
    say()
    for transfer in plan.transfers:
        say(f"{transfer.payer} pays {transfer.payee} {show(transfer.amount)}")
    if count := len(plan.transfers):
        proof = "the fewest possible" if plan.minimal else "which may not be the fewest"
        say(f"{counted(count, 'payment')}, {proof}.")
    else:
        say("Everyone is square.")
    return 0


def _without_duplicates(parts: list[ParsedSheet], args: Namespace) -> tuple[list[Item], list[str]]:
    def is_different(item: Item, repeat: Repeat) -> bool:
        return not repeat.certain and item.utc_day in args.different

    kept, notes = [], notes_on(parts, args.cents)
    found = compare(parts, is_different=is_different)
    for item in items_of(parts):
        repeat = found.repeats.get(item)
        if repeat is None or is_different(item, repeat):
            kept.append(item)
            notes += notes_on_item(item, item.notes)
            if other := found.neighbours.get(item):
                notes.append(f"{item.name}: {other.description} has the same date and players. Both are counted.")
            continue
        if_not = f" If it is not, give --different {item.utc_day}." if item.utc_day and not repeat.certain else ""
        if not repeat.same:
            raise UsageError(
                f"{item.name}: It is the same game as {repeat.of.description}, with other rows. Give only one.{if_not}"
            )
        notes.append(f"{item.name}: It is the same game as {repeat.of.description}, and is counted once.{if_not}")
    return kept, notes


def _notes_on_names(items: list[Item], people: list[Person]) -> list[str]:
    """Point out the names that may be one person's. Only the host can merge them."""
    names_by_id: dict[str, list[str]] = {}
    for person in group_people([item for item in items if Column.PLAYER_ID in item.part.columns]):
        for player_id in dict.fromkeys(sitting.player_id for sitting in person.sittings if sitting.player_id):
            names_by_id.setdefault(player_id, []).append(person.name)
    names_by_letters: dict[str, list[str]] = {}
    for person in people:
        names_by_letters.setdefault(re.sub(r"[\s.,;:'’_-]", "", name_key(person.name)), []).append(person.name)
    return [
        f"{' and '.join(names)} {why}, and are counted apart. If they are one person, give them one name."
        for why, groups in (("have the same id", names_by_id), ("differ only in punctuation", names_by_letters))
        for names in groups.values()
        if len(names) > 1
    ]


def _decimal_places(amounts: list[Decimal]) -> int:
    return next(places for places in (0, 2, 3, 6) if all(amount == round(amount, places) for amount in amounts))
