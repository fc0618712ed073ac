"""Chips going in, round by round, and whose turn it is.

What cannot have happened raises IllegalError. What only breaks a rule is done, and noted in `broken`.
"""

from bisect import bisect_left

from games.errors import IllegalError
from games.play.history import Act, History
from games.play.holdings import Cards
from games.showdown.resolution import MAX_CHIPS

_NOT_YET = -1


class Betting:
    # A table has more attributes than Python can look up quickly in an instance's dictionary.
    __slots__ = (
        "acted_at",
        "antes",
        "began",
        "bets",
        "bring_in",
        "broken",
        "dead",
        "full_price",
        "guessed_order",
        "has_no_limit",
        "history",
        "last_blind",
        "limit",
        "live",
        "may_bet_double",
        "min_raise",
        "names",
        "price",
        "raises",
        "round",
        "stacks",
        "waiting",
    )

    def __init__(self, history: History) -> None:
        count = len(history.names)
        self.history, self.names, self.limit = history, history.names, history.limit
        self.stacks: list[int] = list(history.stacks)  # type: ignore[arg-type]
        if None in history.stacks:
            self.stacks = [MAX_CHIPS if stack is None else stack for stack in history.stacks]
        self.began = self.stacks.copy()
        self.bets, self.antes, self.dead = [0] * count, [0] * count, [0] * count
        self.live = list(range(count))  # not folded
        self.waiting: list[int] = []  # to act in this round, in turn
        self.acted_at = [_NOT_YET] * count  # the price when each last acted
        self.broken: list[str] = []
        self.round = self.price = self.raises = 0
        self.full_price = 0  # as of the last full bet or raise
        self.min_raise = self.limit.small  # the least that a raise adds
        self.last_blind = -1
        self.has_no_limit = self.limit.kind == "no-limit" and not self.limit.cap
        self.bring_in = 0  # in a round that begins with one
        self.may_bet_double = False  # at fixed limit, the big bet may be used in place of the small one
        self.guessed_order: list[int] = []  # `waiting` as it began, if unknown up cards hide who should open

    @property
    def pot(self) -> int:
        """Everything in the middle, and this round's bets."""
        return self.history.carried_in + sum(self.began) - sum(self.stacks)

    def post(self, kind: Act, seat: int, amount: int) -> None:
        if amount < 0:
            raise IllegalError(f"{self.names[seat]} posts less than nothing.", player=self.names[seat])
        paid = amount if amount < self.stacks[seat] else self.stacks[seat]
        self.stacks[seat] -= paid
        if kind == "ante":
            self.antes[seat] += paid
        elif kind == "dead":
            self.dead[seat] += paid
        else:
            total = self.bets[seat] + amount  # a short blind leaves the price whole
            self.bets[seat] += paid
            if kind != "post" and total >= self.full_price:
                self.last_blind, self.full_price = seat, total
            if total > self.price:
                self.price = total
                if self.limit.kind == "fixed":
                    self.raises = total // self.min_raise
                else:
                    self.raises, self.min_raise = 1, max(self.min_raise, total)

    def _with_chips_from(self, first: int) -> list[int]:
        live, stacks = self.live, self.stacks
        place = bisect_left(live, first)
        seats = live[place:] + live[:place]
        return [seat for seat in seats if stacks[seat]] if 0 in stacks else seats

    def open_round(self, first: int) -> None:
        self.waiting = self._with_chips_from(first)
        if len(self.waiting) == 1:
            self._excuse_the_last()

    def close_round(self) -> None:
        if self.waiting:
            self.broken.append(f"The hand goes on before {self.names[self.waiting[0]]} has acted.")
        count = len(self.names)
        self.bets, self.acted_at, self.waiting = [0] * count, [_NOT_YET] * count, []
        self.price = self.full_price = self.raises = self.bring_in = 0
        self.round += 1
        self.min_raise, self.may_bet_double, self.guessed_order = self.limit.small, False, []

    def _excuse_the_last(self) -> None:
        """One player is yet to act. If nobody else has chips and there is nothing to call, they need not."""
        (last,), bets, stacks = self.waiting, self.bets, self.stacks
        for seat in self.live:
            if seat != last and (stacks[seat] or bets[seat] > bets[last]):
                return
        self.waiting = []

    def _out_of_turn(self, seat: int, harmless: bool = False) -> None:
        name = self.names[seat]
        if seat not in self.live:
            raise IllegalError(f"{name} acts after folding.", player=name)
        if seat in self.guessed_order and self.waiting == self.guessed_order:
            self.waiting = self._with_chips_from(seat)
        elif self.waiting or not harmless:
            turn = f"It is {self.names[self.waiting[0]]}’s turn." if self.waiting else "No betting is open."
            self.broken.append(f"{name} acts out of turn. {turn}")
        if seat in self.waiting:
            self.waiting.remove(seat)

    def fold(self, seat: int, amount: int, cards: Cards) -> None:
        waiting, live = self.waiting, self.live
        if waiting and waiting[0] == seat:
            del waiting[0]
        elif len(live) == 1 and seat in live:
            raise IllegalError(f"{self.names[seat]} is the last player left, and cannot fold.", player=self.names[seat])
        else:
            self._out_of_turn(seat)
        if self.bring_in and not self.price:
            self.broken.append(f"{self.names[seat]} folds, before anyone has brought it in.")
        live.remove(seat)
        if len(self.waiting) == 1:
            self._excuse_the_last()

    def to_call(self, seat: int) -> int:
        return min(self.price - self.bets[seat], self.stacks[seat])

    def check(self, seat: int, amount: int, cards: Cards) -> None:
        if self.to_call(seat) and max(self.bets) > self.bets[seat]:
            self.broken.append(f"{self.names[seat]} checks, with {self.history.show(self.to_call(seat))} to call.")
        self._pay(seat, 0)

    def call(self, seat: int, amount: int, cards: Cards) -> None:
        bet, waiting = self.bets[seat], self.waiting
        cost = self.price - bet
        if waiting and waiting[0] == seat and cost < self.stacks[seat] and not (amount or self.bring_in):
            del waiting[0]  # the commonest case, done quickly: in turn, and with chips to spare
            self.bets[seat] = self.acted_at[seat] = self.price
            self.stacks[seat] -= cost
            return
        if cost > self.stacks[seat]:
            cost = self.stacks[seat]
        if amount and amount != bet + cost:
            name, show = self.names[seat], self.history.show
            self._afford(seat, amount)
            if amount < bet:
                raise IllegalError(f"{name} calls {show(amount)}, having already bet more.", player=name)
            if amount > self.price or amount < self._covers(seat):
                self.broken.append(f"{name} calls {show(amount)}, but the price is {show(self.price)}.")
            cost, self.price = amount - bet, max(self.price, amount)
        self._pay(seat, cost)

    def _pay(self, seat: int, cost: int) -> None:
        waiting = self.waiting
        if waiting and waiting[0] == seat:
            del waiting[0]
        else:
            self._out_of_turn(seat, harmless=not cost)
        self.acted_at[seat] = self.price
        if self.bring_in and not self.price:
            self.broken.append(f"{self.names[seat]} checks, before anyone has brought it in.")
        if cost:
            self.stacks[seat] -= cost
            self.bets[seat] += cost
            if len(self.waiting) == 1 and not self.stacks[seat]:
                self._excuse_the_last()

    def post_bring_in(self, seat: int, amount: int, cards: Cards) -> None:
        """It is less than a bet, so the next raise only completes it. If all call, it has no option to raise."""
        name, paid = self.names[seat], min(amount, self.stacks[seat])
        if not self.bring_in or self.price or paid <= 0:
            self.broken.append(f"{name} brings it in, but no bring-in is due.")
            return self.raise_to(seat, paid, cards)
        if paid != min(self.bring_in, self.stacks[seat]):
            show = self.history.show
            self.broken.append(f"{name} brings it in for {show(paid)}, but the bring-in is {show(self.bring_in)}.")
        self.price = paid
        if paid >= self.min_raise:
            self.full_price, self.raises = paid, 1
        self._pay(seat, paid)
        self.waiting = [other for other in self._with_chips_from(seat) if other != seat]

    def pay_price(self, seat: int, amount: int, price: int) -> None:
        """Pay for a card, or for staying in. It is dead money."""
        name, show = self.names[seat], self.history.show
        if not 0 <= amount <= self.stacks[seat]:
            raise IllegalError(f"{name} pays {show(amount)}, but has {show(self.stacks[seat])}.", player=name)
        if amount != price:
            self.broken.append(f"{name} pays {show(amount)}, but the price is {show(price)}.")
        self.stacks[seat] -= amount
        self.dead[seat] += amount

    @property
    def can_complete(self) -> bool:
        """Whether there is only a bring-in to call, which a raise takes to one full bet."""
        return bool(self.bring_in) and not self.raises and self.price < self.min_raise

    def _afford(self, seat: int, total: int) -> None:
        if total > (has := self.bets[seat] + self.stacks[seat]):
            name, show = self.names[seat], self.history.show
            raise IllegalError(f"{name} bets {show(total)}, but has only {show(has)}.", player=name)

    def _covers(self, seat: int) -> int:
        """The total that would put every other live player all in."""
        bets, stacks = self.bets, self.stacks
        return max([bets[other] + stacks[other] for other in self.live if other != seat], default=0)

    def raise_range(self, seat: int) -> tuple[int, int] | str:
        """The least and the most that the player may bet or raise to, or else why they may not."""
        limit, price, acted_at = self.limit, self.price, self.acted_at[seat]
        has, fixed = self.bets[seat] + self.stacks[seat], limit.kind == "fixed"
        if has <= price:
            return "they have no more than a call"
        if self._covers(seat) <= price:
            return "nobody has the chips to call it"
        if limit.cap and self.raises >= limit.cap:
            return "the betting is capped"
        if acted_at != _NOT_YET and (acted_at >= self.full_price if fixed else price - acted_at < self.min_raise):
            return "a short all-in does not reopen the betting"
        least = (self.full_price if fixed or self.can_complete else price) + self.min_raise
        if limit.kind == "no-limit":
            most = has
        elif limit.kind == "pot":
            most = price + self.pot + price - self.bets[seat]
        else:
            most = least if fixed else price + limit.big
        return min(least, has), min(max(most, least), has)

    def raise_to(self, seat: int, amount: int, cards: Cards) -> None:
        bet, price, waiting, stacks = self.bets[seat], self.price, self.waiting, self.stacks
        # The commonest case, done quickly: a full raise in turn at no limit, that leaves everyone with chips.
        is_full = self.has_no_limit and price + self.min_raise <= amount < bet + stacks[seat] and min(stacks) > price
        is_in_turn = waiting and waiting[0] == seat and len(self.live) > 1 and not self.bring_in
        if is_full and is_in_turn and not 0 <= self.acted_at[seat] > price - self.min_raise:
            self.min_raise, self.raises = amount - price, self.raises + 1
            self.price = self.acted_at[seat] = self.bets[seat] = amount
            stacks[seat] -= amount - bet
            place = self.live.index(seat)
            self.waiting = self.live[place + 1 :] + self.live[:place]
        else:
            self._raise_by_the_rules(seat, amount, cards)

    def _raise_by_the_rules(self, seat: int, amount: int, cards: Cards) -> None:
        name, bet, price = self.names[seat], self.bets[seat], self.price
        if amount <= price or amount > bet + self.stacks[seat]:
            self._afford(seat, amount)
            if amount <= max(self.bets):
                if amount == bet + self.stacks[seat] > bet:
                    return self.call(seat, 0, cards)  # all in for no more than the price
                raise IllegalError(f"{name} raises to {self.history.show(amount)}, which is no raise.", player=name)
        if self.may_bet_double and amount - self.full_price > self.min_raise:
            self.min_raise = self.limit.big
        allowed, show = self.raise_range(seat), self.history.show
        if isinstance(allowed, str):
            self.broken.append(f"{name} may not raise: {allowed}.")
        elif not min(allowed[0], self._covers(seat)) <= amount <= allowed[1]:  # more than covers all is never needed
            bound = f"least is {show(allowed[0])}" if amount < allowed[0] else f"most is {show(allowed[1])}"
            self.broken.append(f"{name} {'raises to' if price else 'bets'} {show(amount)}, but the {bound}.")
        if self.limit.kind == "fixed":
            if 2 * (amount - self.full_price) >= self.min_raise:  # half a bet counts as a whole one
                self.full_price, self.raises = amount, self.raises + 1
        elif self.bring_in and self.can_complete and amount >= self.min_raise:
            self.min_raise, self.raises = max(self.min_raise, amount - price), 1
            self.acted_at = [_NOT_YET] * len(self.names)
        elif amount - price >= self.min_raise:
            self.min_raise, self.raises = amount - price, self.raises + 1
        self.price = amount if amount > price else price
        self._pay(seat, amount - bet)
        waiting = self._with_chips_from(seat)
        self.waiting = waiting[1:] if self.stacks[seat] else waiting
