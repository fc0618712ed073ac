"""Which columns are the buy-in, the cash-out and the result, where a sheet has a row for each player."""

import re
from decimal import Decimal
from itertools import permutations, product

from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import Column
from tracker.imports.readers.columns import (
    ZERO,
    Roles,
    SheetColumn,
    columns_named,
    count_balanced_rows,
    net_results,
    row_sums,
)

_MAX_COLUMNS_TRIED = 8  # columns, where every way to combine them is tried
_LARGEST_COUNT = 9


def _count_agreeing_rows(buy_in: SheetColumn, cash_out: SheetColumn, net: SheetColumn) -> int:
    return sum(
        bool(a) and a == b for a, b in zip(net_results(cash_out.figures, buy_in.figures), net.figures, strict=True)
    )


def by_words(columns: list[SheetColumn], days: list[str]) -> Roles:
    """Assign roles from the header's words. Empty if they do not name enough columns to work out a result."""
    rebuys = [each for each in columns if each.mentions(vocabulary.REBUY)]
    nets = columns_named(columns, vocabulary.NET)
    rest = [each for each in columns if each not in nets + rebuys]
    buy_ins = sorted(columns_named(rest, vocabulary.BUY_IN), key=lambda each: not each.mentions(vocabulary.TOTAL))
    cash_outs = [each for each in columns_named(rest, vocabulary.CASH_OUT) if each not in buy_ins]
    lost = [each for each in rest if each.is_titled(vocabulary.LOST) or each.mentions(vocabulary.OWES)]
    for each in columns_named(rest, vocabulary.WON):
        if each.has_negatives or (lost and not nets):
            nets.append(each)
        elif buy_ins:
            cash_outs.append(each)
    if buy_ins and not cash_outs and nets and not (nets[0].has_negatives or lost):
        cash_outs, nets = nets, []  # a "result" that is never negative is a cash-out

    if nets and buy_ins and cash_outs:
        best = max(product(buy_ins[:3], cash_outs[:3], nets[:3]), key=lambda trio: _count_agreeing_rows(*trio))
        buy_ins, cash_outs, nets = ([each] for each in best)
    elif buy_ins and cash_outs:  # "Buy-ins" may be how many, beside how much
        pairs = product(buy_ins[:3], cash_outs[:3])
        bought, cashed = max(
            pairs, key=lambda pair: count_balanced_rows(days, net_results(pair[1].figures, pair[0].figures))
        )
        buy_ins, cash_outs = list(dict.fromkeys([bought, *buy_ins])), [cashed]
    elif not nets:
        vague = columns_named(
            rest, vocabulary.OPENING, vocabulary.BALANCE, vocabulary.AMOUNT, vocabulary.TOTAL, vocabulary.WON
        )
        nets = [each for each in vague if each not in lost and (each.has_negatives or not (buy_ins or cash_outs))]
        # Wins with no losses beside them are a count, or prizes.
        nets = [each for each in nets if each.has_negatives or lost or not each.is_titled(vocabulary.WON)]
        if not nets:
            return {} if buy_ins or cash_outs else dict.fromkeys(lost[:1], Column.OWES)
    roles = dict.fromkeys(cash_outs[:1], Column.CASH_OUT) | dict.fromkeys(buy_ins[:1], Column.BUY_IN)
    if nets and not nets[0].has_negatives:
        roles |= dict.fromkeys(lost[:1], Column.OWES)
    if buy_ins and not buy_ins[0].mentions(vocabulary.TOTAL):
        rebuys += [each for each in buy_ins[1:] if re.search(r"\d", each.title) or each.title == buy_ins[0].title]
        roles |= _rebuys(rebuys, buy_ins[0], cash_outs[:1], days)
    return roles | dict.fromkeys(nets[:1], Column.NET)


def _rebuys(rebuys: list[SheetColumn], buy_in: SheetColumn, cash_outs: list[SheetColumn], days: list[str]) -> Roles:
    """Decide whether rebuy columns hold amounts, hold a count, or are already in the buy-in, by what balances."""
    more = [abs(each) for each in row_sums(rebuys, len(days))]
    least = min([Decimal(10), *(abs(each) for each in buy_in.values if each)])
    counted = all(each == int(each) and each < least for each in more)
    ways = [Column.REBUYS, Column.BUY_IN] if counted else [Column.BUY_IN, Column.REBUYS]

    def fit(way: Column) -> int:
        bought = [
            first and abs(first) + {Column.BUY_IN: extra, Column.REBUYS: extra * abs(first)}.get(way, 0)
            for first, extra in zip(buy_in.figures, more, strict=True)
        ]
        return sum(count_balanced_rows(days, net_results(each.figures, bought)) for each in cash_outs)

    return dict.fromkeys(rebuys, max([*ways, Column.IGNORED], key=fit))


def by_figures(columns: list[SheetColumn], days: list[str]) -> Roles:
    others = (vocabulary.OTHER, vocabulary.NIGHT, vocabulary.REBUY)
    tried = [each for each in columns if any(each.figures) and not each.is_titled(*others)]
    signed = [each for each in tried[:_MAX_COLUMNS_TRIED] if each.has_negatives]
    plain = [each for each in tried[:_MAX_COLUMNS_TRIED] if not each.has_negatives]
    trios = [(buy_in, cash_out, net) for buy_in, cash_out in permutations(plain, 2) for net in signed]
    best = max(trios, key=lambda trio: _count_agreeing_rows(*trio), default=None)
    if best and 2 * _count_agreeing_rows(*best) > sum(map(bool, best[2].figures)):
        return dict(zip(best, (Column.BUY_IN, Column.CASH_OUT, Column.NET), strict=True))
    if signed:
        return {max(signed, key=lambda each: count_balanced_rows(days, each.figures)): Column.NET}

    def fit(pair: tuple[SheetColumn, SheetColumn]) -> tuple[object, ...]:
        """Score a (buy-in, cash-out) pair: their totals are close, and buy-ins are seldom zero and much alike."""
        title_matches = pair[0].mentions(vocabulary.BUY_IN) + pair[1].mentions(vocabulary.CASH_OUT)
        bought, cashed = pair[0].values, pair[1].values
        return title_matches, -abs(sum(bought, ZERO) - sum(cashed, ZERO)), -bought.count(ZERO), -len(set(bought))

    pairs = [pair for pair in permutations(plain, 2) if _could_be_money(*pair)]
    return dict(zip(max(pairs, key=fit), (Column.BUY_IN, Column.CASH_OUT), strict=True)) if pairs else {}


def _could_be_money(buy_in: SheetColumn, cash_out: SheetColumn) -> bool:
    """Small whole numbers are counts, unless they balance and everybody bought in."""
    if any(each != int(each) or each > _LARGEST_COUNT for each in buy_in.values + cash_out.values):
        return True
    return sum(buy_in.values) == sum(cash_out.values) and ZERO not in buy_in.figures
