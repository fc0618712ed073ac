"""The Tournament Director's .tdt file: one tournament, with its entries, bust-outs and prizes."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import Any

from games.formats.errors import FileError
from tracker.clubs.names import name_key, tidy_name
from tracker.imports.readers.cells import amount_in, unusable
from tracker.imports.readers.choices import Layout
from tracker.imports.readers.js_literal import parse_literal
from tracker.imports.readers.parts import MAX_ID, Item, ParsedSheet, Sitting, name_in
from tracker.imports.readers.tournaments import BustOut, Entrant, PlayedTournament, Purchase

MAX_ENTRANTS = 200
MAX_PURCHASES = 2000
MAX_PRIZES = 200
_START = re.compile(rb"""\W*\{\s*["']?[VT]["']?\s*:.{0,60}?\bnew\s+Tournament\s*\(""", re.DOTALL)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LATEST_TIME = 7_258_118_400_000  # the year 2200, in milliseconds
_MAX_COUNT = 10**12

Fields = dict[str, Any]


def is_tournament(data: bytes) -> bool:
    """Its first words are ASCII, which in UTF-16 has a zero byte beside each letter."""
    return bool(_START.match(data[:1000].replace(b"\0", b"")))


def read_tournament(part: ParsedSheet, text: str) -> None:
    """Fill in the part. Prizes are kept as recorded, even where they differ from the money paid in."""
    part.layout, played = Layout.TOURNAMENT, parse_tournament(text)
    if not played.finished:
        left = sum(each.place is None for each in played.entrants)
        part.skipped = f"The tournament is unfinished: {left} players are still in it."
        return
    sittings = [
        Sitting(
            1,
            each.name,
            each.prize - each.paid_in,
            each.paid_in,
            tidy_name(each.id)[:MAX_ID],
            played.began,
            played.ended,
        )
        for each in played.entrants
    ]
    item = Item(part, 1, "", sittings, None, label=played.title, began=played.began, game_id=played.id)
    item.tournament, part.items = played, [item]
    if item.gap:
        paid_in = sum(each.paid_in for each in played.entrants)
        item.notes.append(
            f"The players paid in {paid_in:f}, of which {played.rake:f} is rake, "
            f"and the prizes come to {paid_in + item.gap:f}. The file does not say who holds or gave the difference."
        )
    if played.bounties:
        item.notes.append(
            f"Bounty chips of {played.bounties:f} are left out, since the file does not say who won them."
        )


def parse_tournament(text: str) -> PlayedTournament:
    saved = _fields(_fields(parse_literal(text), "The file").get("T"), "T")
    if not saved.get("StartTime"):
        raise FileError("It is a template, or a tournament that was never started: it has no StartTime.")
    began = _time(saved["StartTime"], "StartTime")
    ended = _time(saved["EndTime"], "EndTime") if saved.get("EndTime") else None
    players = _players(_fields(saved.get("Players"), "Players").get("Players"))
    names = _names(players)
    prizes = [_fields(each, "A prize") for each in _list(_fields(saved.get("Prizes"), "Prizes"), "Prizes")]
    if len(prizes) > MAX_PRIZES:
        raise FileError(f"It has more than the limit of {MAX_PRIZES} prizes.")
    won = _winnings(prizes, names)
    entrants = [
        Entrant(
            names[key],
            key,
            tuple(_purchase(each, names[key], names, began) for each in _list(player, "Buyins")),
            tuple(_purchase(each, names[key], names, began) for each in _list(player, "AddOns")),
            place=None,
            prize=won[key],
            knockouts=0,
            knockouts_adjustment=_count(player.get("HitsAdjustment"), f"{names[key]}, HitsAdjustment"),
        )
        for key, player in players.items()
    ]
    by_place = [each for each in prizes if isinstance(each.get("Recipient"), Decimal) and each["Recipient"] > 0]
    return PlayedTournament(
        re.sub(r"[^0-9A-Za-z]", "", str(saved.get("UUID") or ""))[:32],
        tidy_name(str(saved.get("Title") or ""))[:60],
        began,
        ended,
        _ranked(entrants, has_ended=ended is not None),
        tuple(_prize_money(each) for each in sorted(by_place, key=lambda each: each["Recipient"])),
    )


def _players(saved: Any) -> dict[str, Fields]:
    """Those who bought in, by id. Before version 3.7 they are saved as an object, and after it as pairs."""
    if isinstance(saved, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in saved):
        saved = {str(key): player for key, player in saved}
    everyone = {key: _fields(player, "A player") for key, player in _fields(saved, "Players").items()}
    players = {key: player for key, player in everyone.items() if _list(player, "Buyins")}
    if not 2 <= len(players) <= MAX_ENTRANTS:
        raise FileError(f"A tournament needs 2 to {MAX_ENTRANTS} players who bought in, and it has {len(players)}.")
    if sum(len(_list(each, "Buyins")) + len(_list(each, "AddOns")) for each in players.values()) > MAX_PURCHASES:
        raise FileError(f"It has more than the limit of {MAX_PURCHASES:,} entries, rebuys and add-ons.")
    return players


def _names(players: dict[str, Fields]) -> dict[str, str]:
    names: dict[str, str] = {}
    for key, player in players.items():
        saved = _fields(player.get("Name"), "A player’s Name")
        full = f"{saved.get('Firstname') or ''} {saved.get('Lastname') or ''}"
        name = name_in(str(saved.get("Nickname") or full), f"Player {len(names) + 1}")
        if name_key(name) in map(name_key, names.values()):
            raise FileError(f"Two of its players are called {name}. Give each a nickname of their own.")
        names[key] = name
    return names


def _purchase(saved: Any, name: str, names: dict[str, str], began: datetime) -> Purchase:
    fields, bust_out = _fields(saved, f"{name}’s buy-in or add-on"), None
    if fields.get("BustOut"):
        bust = _fields(fields["BustOut"], f"{name}, BustOut")
        hitmen = [bust["HitmanUUID"]] if isinstance(bust.get("HitmanUUID"), str) else _list(bust, "HitmanUUID")
        by = tuple(dict.fromkeys(names[key] for key in map(str, hitmen) if key in names))
        bust_out = BustOut(_time(bust.get("Time"), f"{name}, BustOut"), by)
    return Purchase(
        _time(fields["Time"], f"{name}, Time") if fields.get("Time") else began,
        _money(fields.get("Amount"), f"{name}, Amount"),
        sum((_money(each or Decimal(0), f"{name}, Rake") for each in _list(fields, "Rake")), Decimal(0)),
        _money(fields.get("PersonalBounty") or Decimal(0), f"{name}, PersonalBounty"),
        max(_count(fields.get("Chips"), f"{name}, Chips"), 0),
        bust_out,
    )


def _ranked(entrants: list[Entrant], has_ended: bool) -> tuple[Entrant, ...]:
    """Add each one's place and knockouts. Places follow the last bust-outs, and equal times tie."""
    out_at = {each.id: bust.at for each in entrants if (bust := each.buy_ins[-1].bust_out)}
    left = len(entrants) - len(out_at)
    knockouts = Counter(name for each in entrants for buy in each.buy_ins if buy.bust_out for name in buy.bust_out.by)

    def place(entrant: Entrant) -> int | None:
        if entrant.id in out_at:
            return 1 + left + sum(other > out_at[entrant.id] for other in out_at.values())
        return 1 if left == 1 or has_ended else None

    ranked = [replace(each, place=place(each), knockouts=knockouts[each.name]) for each in entrants]
    return tuple(sorted(ranked, key=lambda each: each.place or 0))


def _winnings(prizes: list[Fields], names: dict[str, str]) -> dict[str, Decimal]:
    """Each player's prizes. A shared prize is divided evenly, and odd cents go to the largest remainders."""
    cents = dict.fromkeys(names, Fraction(0))
    for prize in prizes:
        winners = [str(each) for each in _list(prize, "AwardedToPlayers")]
        share = Fraction(_prize_money(prize)) * 100 / len(winners) if winners else Fraction(0)
        for winner in winners:
            if winner in cents:
                cents[winner] += share
            elif share:
                raise FileError("One of its prizes is awarded to someone who did not buy in.")
    whole = {key: floor(amount) for key, amount in cents.items()}
    odd_cents = round(sum(cents.values())) - sum(whole.values())
    for key in sorted(cents, key=lambda key: whole[key] - cents[key])[:odd_cents]:
        whole[key] += 1
    return {key: Decimal(amount) / 100 for key, amount in whole.items()}


def _prize_money(prize: Fields) -> Decimal:
    """`Amount` may be a percentage. A percentage of the pool may be finer than a cent, and is rounded."""
    amount = prize.get("CalculatedAmount")
    if isinstance(amount, Decimal) and 0 <= amount <= _MAX_COUNT and amount != round(amount, 2):
        amount = round(amount, 2)
    return _money(amount, "A prize’s CalculatedAmount")


def _fields(saved: Any, what: str) -> Fields:
    if not isinstance(saved, dict):
        raise FileError(f"{what} is missing, or is not as The Tournament Director saves it.")
    return saved


def _list(fields: Fields, key: str) -> list[Any]:
    saved = fields.get(key) or []
    if not isinstance(saved, list):
        raise FileError(f"{key} is not a list, as The Tournament Director saves it.")
    return saved


def _money(saved: Any, what: str) -> Decimal:
    amount = amount_in(f"{saved:f}", ".") if isinstance(saved, Decimal) else None
    if amount is None or amount < 0:
        raise FileError(f"{what} is not an amount.")
    if problem := unusable(amount):
        raise FileError(f"{what} {problem}.")
    return amount


def _count(saved: Any, what: str) -> int:
    if saved is not None and not (isinstance(saved, Decimal) and abs(saved) <= _MAX_COUNT):
        raise FileError(f"{what} is not a count.")
    return int(saved or 0)


def _time(saved: Any, what: str) -> datetime:
    if not isinstance(saved, Decimal) or not 0 < saved < _LATEST_TIME:
        raise FileError(f"{what} is not a time.")
    return _EPOCH + timedelta(milliseconds=int(saved))
