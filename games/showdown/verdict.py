"""Was the pot paid to the right people?"""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from math import ceil, floor
from operator import add, sub

from games.errors import HandError, IllegalError, UndecidedError
from games.play.history import EACH_SHARE_PAYS_FEES, EXACT_SHARES, History
from games.play.ordinary import ordinary_nets
from games.play.replay import replay, settle
from games.play.table import Table
from games.showdown.payout import NO_RAKE, Outcome, Rake
from games.showdown.resolution import Showdown, check_chips, resolve
from games.variants.game import listed

Show = Callable[[int], str]


class Verdict(StrEnum):
    VERIFIED = "verified"
    MISPAID = "mispaid"
    UNCHECKED = "unchecked"
    INVALID = "invalid"


@dataclass(slots=True)
class Ruling:
    verdict: Verdict
    reason: str | None = None
    _outcome: Outcome | Callable[[], Outcome] | None = field(default=None, repr=False, compare=False)
    owed: dict[str, int] = field(default_factory=dict)  # above zero for the underpaid, below for the overpaid
    error: HandError | None = None
    net: dict[str, int] | None = None  # what the rules give each player, less what they put in
    warnings: tuple[str, ...] = ()

    @property
    def outcome(self) -> Outcome | None:
        """The pots, who gets each and why, if that can be told."""
        if callable(self._outcome):
            self._outcome = self._outcome()
        return self._outcome


def only_odd_chips(ruling: Ruling, chip: int) -> bool:
    """Whether a mispaid hand was paid as it would be under some other rule for odd chips."""
    if not ruling.owed or ruling.outcome is None:
        return False
    least, most = _share_bounds(ruling.outcome, chip)
    return all(least[name] <= ruling.outcome.payouts[name] - owed <= most[name] for name, owed in ruling.owed.items())


def _share_bounds(outcome: Outcome, chip: int) -> tuple[Counter[str], Counter[str]]:
    """The least and the most that each player could get, whoever has the odd chips."""
    least = Counter(outcome.returned)
    most = least.copy()
    for pot in outcome.pots:
        for name, exact in (share for award in pot.awards for share in award.exact_shares(pot.amount).items()):
            least[name] += floor(exact / chip) * chip
            most[name] += ceil(exact / chip) * chip
    return least, most


def chips_moved(history: History, ruling: Ruling) -> list[int]:
    """How each stack really changed, right or wrong: by the source's result, or else by the rules."""
    moved = list((ruling.net or dict.fromkeys(history.names, 0)).values())
    if ruling.verdict is not Verdict.VERIFIED and history.result:
        with suppress(HandError):
            table = replay(history)
            paid = paid_in_all(history, table.put_in(), {table.names[s]: n for s, n in table.pots()[1].items()})
            moved = list(map(sub, (paid or {}).values(), table.put_in()))
    return list(map(add, moved, history.bounties)) if history.bounties else moved


def refused(error: HandError) -> Ruling:
    return Ruling(Verdict.UNCHECKED if isinstance(error, UndecidedError) else Verdict.INVALID, str(error), error=error)


def judge(hand: Showdown | History, show: Show | None = None) -> Ruling:
    """Compare what was paid with what the rules give. `show` words the amounts in the reason."""
    try:
        return (
            _judge_showdown(hand, show or str)
            if isinstance(hand, Showdown)
            else _judge_history(hand, show or hand.show)
        )
    except HandError as error:
        return refused(error)


def _judge_showdown(showdown: Showdown, show: Show) -> Ruling:
    outcome = resolve(showdown)
    for name, amount in (showdown.paid or {}).items():
        if name not in outcome.payouts:
            raise IllegalError(f"{name} was paid, but is not in the hand.", player=name, field="paid")
        check_chips(amount, showdown.chip, name, "paid")
    hint = " Count an uncalled bet as paid to the player who took it back." if outcome.returned else ""
    ruling = _compare(showdown.paid, outcome, showdown.rake.total, show, hint)
    ruling.net = {player.name: outcome.payouts[player.name] - player.contributed for player in showdown.players}
    ruling.warnings = outcome.warnings
    return ruling


def _judge_history(history: History, show: Show) -> Ruling:
    if ruling := _if_ordinary_and_right(history):
        return ruling
    table = replay(history)
    try:
        if history.cut_short:
            raise UndecidedError("The hand is unfinished: the record stops before its end.")
        rake, put_in, rules = history.rake, table.put_in(), history.house_rules
        outcome = settle(table, None if EACH_SHARE_PAYS_FEES in rules else rake)
        paid = paid_in_all(history, put_in, outcome.returned)
        if paid is not None and EACH_SHARE_PAYS_FEES in rules:
            ruling = _with_fees_from_each_share(table, outcome, paid, show)
        elif paid is not None and EXACT_SHARES in rules and _are_rounded_shares(paid, outcome):
            ruling = Ruling(Verdict.VERIFIED, None, outcome)
        elif rake is None and paid is not None and (missing := table.pot - outcome.carried - sum(paid.values())) > 0:
            ruling = _with_unstated_rake(table, outcome, paid, missing, show)
        else:
            ruling = _compare(paid, outcome, (rake or NO_RAKE).total, show)
        if ruling.outcome:
            ruling.net = dict(zip(table.names, map(sub, ruling.outcome.payouts.values(), put_in), strict=True))
    except HandError as error:
        ruling = refused(error)
    ruling.warnings = (*table.broken, *history.game.warnings())
    return ruling


def _if_ordinary_and_right(history: History) -> Ruling | None:
    """Most hands need no table, unless someone asks to see their pots."""
    result = history.result
    if not result or result.counts != "net" or history.rake != NO_RAKE or history.chip != 1 or history.cut_short:
        return None
    nets = ordinary_nets(history)
    if nets is None or result.amounts != tuple(nets):
        return None
    outcome, by_name = partial(_unraked_outcome, history), dict(zip(history.names, nets, strict=True))
    return Ruling(Verdict.VERIFIED, None, outcome, {}, None, by_name, tuple(history.game.warnings()))


def _unraked_outcome(history: History) -> Outcome:
    return settle(replay(history), NO_RAKE)


def paid_in_all(history: History, put_in: list[int], returned: Mapping[str, int]) -> dict[str, int] | None:
    if history.result is None:
        return None
    (counts, amounts), names = history.result, history.names
    if len(amounts) != len(names):
        raise IllegalError(f"The result has {len(amounts)} amounts, for {len(names)} players.", field="paid")
    if counts == "net":
        return dict(zip(names, map(add, amounts, put_in), strict=True))
    back = returned if counts == "winnings" else {}
    return {name: amount + back.get(name, 0) for name, amount in zip(names, amounts, strict=True)}


def _are_rounded_shares(paid: dict[str, int], outcome: Outcome) -> bool:
    least, most = _share_bounds(outcome, 1)
    return all(least[name] <= amount <= most[name] for name, amount in paid.items())


def _with_fees_from_each_share(table: Table, before_fees: Outcome, paid: dict[str, int], show: Show) -> Ruling:
    """Nobody may collect more than their share before fees, and the shortfalls must add up to the fees."""
    history = table.history
    fees = history.rake or NO_RAKE
    most: Mapping[str, int] = before_fees.payouts
    if len(table.boards) > 1:  # the odd chip of a pot that is run twice may go to either run
        most = _share_bounds(before_fees, history.chip)[1]
    overpaid = [name for name, amount in paid.items() if amount > most[name]]
    try:
        outcome = settle(table, fees)
    except UndecidedError:  # side pots, whose fees are not stated
        outcome = None
    due = sum(before_fees.payouts.values()) - fees.total
    if sum(paid.values()) != due:
        raise _does_not_add_up(sum(paid.values()), due, fees.total, show)
    if not overpaid:
        return Ruling(Verdict.VERIFIED, None, (outcome or before_fees)._replace(payouts=paid))
    if outcome:
        return _compare(paid, outcome, fees.total, show)
    return Ruling(Verdict.MISPAID, f"{listed(overpaid)} got more than the rules give, even before the fees.")


def _does_not_add_up(total: int, due: int, rake: int, show: Show, hint: str = "") -> IllegalError:
    raked = f", less {show(rake)} of rake" if rake else ""
    message = f"The payouts add up to {show(total)}, but {show(due + rake)} was put in{raked}.{hint}"
    return IllegalError(message, field="paid")


def _with_unstated_rake(table: Table, unraked: Outcome, paid: dict[str, int], missing: int, show: Show) -> Ruling:
    """The missing chips pass for rake, but since that comes from the payouts themselves, it verifies nothing."""
    overpaid = [name for name, due in unraked.payouts.items() if paid[name] > due]
    try:
        ruling = _compare(paid, settle(table, Rake(missing)), missing, show)
    except UndecidedError:
        ruling = Ruling(Verdict.MISPAID, f"{listed(overpaid)} got more than the rules give, whatever the rake was.")
    if overpaid:
        return ruling
    reason = f"The payouts are {show(missing)} short of the chips put in. That may be rake, but none is stated."
    return Ruling(Verdict.UNCHECKED, reason, ruling.outcome)


def _compare(paid: Mapping[str, int] | None, outcome: Outcome, rake: int, show: Show, hint: str = "") -> Ruling:
    if paid is None:
        return Ruling(Verdict.UNCHECKED, "No payout was recorded.", outcome)
    if paid == outcome.payouts:
        return Ruling(Verdict.VERIFIED, None, outcome)
    total, due = sum(paid.values()), sum(outcome.payouts.values())
    if total != due and outcome.carried:
        message = f"The payouts add up to {show(total)}, but {show(due)} is won and {show(outcome.carried)} carries."
        raise IllegalError(message, field="paid")
    if total != due:
        raise _does_not_add_up(total, due, rake, show, hint)
    owed = {name: due - paid.get(name, 0) for name, due in outcome.payouts.items() if due != paid.get(name, 0)}
    if not owed:
        return Ruling(Verdict.VERIFIED, None, outcome)
    short = listed([f"{name} is owed {show(amount)}" for name, amount in owed.items() if amount > 0])
    over = listed([f"{name} got {show(-amount)} too much" for name, amount in owed.items() if amount < 0])
    why = dict.fromkeys(award.why for pot in outcome.pots for award in pot.awards if owed.keys() & award.shares)
    return Ruling(Verdict.MISPAID, " ".join([f"{short}; {over}.", *why]), outcome, owed)
