"""Writing a hand's actions so that any PHH reader can follow them, and ours reads back the very same record."""

from collections.abc import Sequence

from games.cards import JOKER, UNKNOWN, Card
from games.formats.phh_actions import EXTENSION, write_action, write_cards
from games.play.history import Act, Action, History
from games.play.replay import start_of

_NOTES = (Act.DEAL, Act.HOLD)
_OURS_ALONE = (Act.CHECK, Act.BOARDS)


class StandardActions:
    """`texts` are the actions. `is_standard` says whether another reader would replay them to the same result.

    The table deals down cards without an action, but the standard wants each deal written out.
    """

    def __init__(self, history: History) -> None:
        self.history, self.texts = history, list[str]()
        self.table, actions = start_of(history)
        table = self.table
        self.is_stud = table.plan.deals_in_order
        self.written: list[list[Card]] = [[] for _ in history.names]  # each hand, as another reader knows it
        self.to_replace: dict[int, int] = {}  # how many cards each seat has drawn that are not yet written
        # Other readers let a short blind lower the price.
        self.is_standard = max(table.bets) == table.price or sum(stack > 0 for stack in table.stacks) < 2
        if not self.is_stud:
            actions = self._deal_everyone_in(actions)
        for place, action in enumerate(actions):
            if (self.is_stud or self.to_replace) and action.kind not in _NOTES:
                self._write_implied_deals(actions[place:])
            self._write(action)
        self._write_implied_deals(())

    def _deal_everyone_in(self, actions: Sequence[Action]) -> Sequence[Action]:
        dealt = {}
        while actions and actions[0].kind is Act.DEAL and actions[0].seat not in dealt:
            dealt[actions[0].seat], actions = actions[0].cards, actions[1:]
        self.table.go_on([Action(Act.DEAL, seat, 0, cards) for seat, cards in dealt.items()])
        for seat, hand in enumerate(self.table.cards.every_hand()):
            self.texts.append(self._deal(seat, dealt.get(seat, ()), len(hand)))
        return actions

    def _deal(self, seat: int, cards: Sequence[Card], count: int) -> str:
        cards = [*cards, *[UNKNOWN] * (count - len(cards))]
        self.written[seat] += cards
        return f"d dh p{seat + 1} {write_cards(cards, '??')}"

    def _write_implied_deals(self, to_come: Sequence[Action]) -> None:
        table = self.table
        if self.to_replace and not (to_come and to_come[0].kind is Act.DISCARD and table.owing and not self._drew_all):
            self.texts += [self._deal(seat, (), count) for seat, count in self.to_replace.items() if count]
            self.to_replace = {}
        if self.is_stud and table.round and to_come:
            for seat in table.live:
                is_dealt_later = any(each.seat == seat and each.kind in (Act.DEAL, Act.UP_CARD) for each in to_come)
                if len(self.written[seat]) < len(table.cards.hands[seat]) and not is_dealt_later:
                    self.texts.append(f"{self._deal(seat, (), 1)} {EXTENSION}")

    @property
    def _drew_all(self) -> bool:
        return self.to_replace.keys() >= set(self.table.live)

    def _write(self, action: Action) -> None:
        table, (kind, seat, amount, cards) = self.table, action
        if not 0 <= seat < len(table.names):
            table.go_on([action])  # raises IllegalError, before the seat is used as an index below
        broken, idle, cost = len(table.broken), not table.waiting, table.to_call(seat)
        if (kind is Act.CHECK and not cost) or (kind is Act.CALL and amount and amount == table.bets[seat] + cost):
            action = Action(Act.CALL, seat)
        is_due = kind in (Act.SHOW, Act.MUCK) and self._may_show(seat)
        has_steps_left = kind is Act.MUCK and table.has_steps_left
        if kind is Act.RAISE and table.limit.kind == "fixed" and table.price != table.full_price:
            self.is_standard &= table.can_complete  # other readers add a whole bet to a short all-in
        if kind is Act.RAISE and table.limit.kind == "fixed" and amount < table.bets[seat] + table.stacks[seat]:
            # Other readers want a whole bet, even if nobody has that much left to call.
            self.is_standard &= amount >= table.full_price + table.min_raise
        table.go_on([action])

        ours = write_action(action, self.history)
        theirs: str | None = ours
        if self.is_stud and kind in (Act.DEAL, Act.UP_CARD):
            theirs = self._stud_deal(action, ours)
        elif kind in _NOTES:
            theirs = self._replacements(action)
        elif kind is Act.DISCARD:
            theirs = self._discard(action)
        elif kind is Act.SHOW:
            theirs = self._show(action, ours) if is_due else None
        elif (kind is Act.MUCK and (has_steps_left or not is_due)) or (idle and action == Action(Act.CALL, seat)):
            theirs = None
        self.texts.append(ours if theirs == ours else f"{theirs or ''} {EXTENSION} {ours}".lstrip())

        if action.kind in _OURS_ALONE or (action.kind is Act.CALL and action.amount) or len(table.broken) > broken:
            self.is_standard = False
        if cards and max(cards) >= JOKER and kind is not Act.DISCARD and not (kind is Act.DEAL and self.is_stud):
            self.is_standard = False
        if self.is_stud and (kind is Act.BOARD or table.up_card_unknown or table.may_bet_double):
            self.is_standard = False

    def _may_show(self, seat: int) -> bool:
        table = self.table
        left = [each for each in table.live if each not in table.mucked]
        if len(left) < 2 or table.waiting or seat not in left or table.shows_all(seat):
            return False
        return not table.has_steps_left or (table.betting_is_over and Act.DISCARD not in table.plan.acts)

    def _stud_deal(self, action: Action, ours: str) -> str:
        seat, table = action.seat, self.table
        hand = table.cards.hands[seat]
        new = hand[len(self.written[seat]) : len(hand) - len(table.undescribed.get(seat, ()))]
        text = self._deal(seat, [held.card for held in new], len(new))
        self.is_standard &= all(held.card < JOKER or held.card == UNKNOWN for held in new)
        return ours if action.kind is Act.DEAL else text

    def _replacements(self, action: Action) -> str | None:
        """The standard deals the cards that were drawn once everyone has discarded."""
        seat = next((seat for seat, count in self.to_replace.items() if count), None)
        if action.kind is Act.DEAL and self._drew_all and action.seat == seat:
            is_new = not set(action.cards) & set(self.written[action.seat])
            if is_new and len(action.cards) == self.to_replace[action.seat]:
                self.to_replace[action.seat] = 0
                return self._deal(action.seat, action.cards, len(action.cards))
        return None

    def _discard(self, action: Action) -> str:
        _, seat, unnamed, cards = action
        hand = self.written[seat]
        thrown = [card if card in hand else UNKNOWN for card in cards] + [UNKNOWN] * unnamed
        for card in thrown:
            if card in hand:
                hand.remove(card)
            else:
                self.is_standard = False
        self.to_replace[seat] = len(thrown)
        return f"p{seat + 1} sd {write_cards(thrown, '??')}".rstrip()

    def _show(self, action: Action, ours: str) -> str | None:
        """The standard shows a whole hand, or nothing."""
        seat = action.seat
        hand = self.table.cards.hands[seat][: len(self.written[seat])]
        if len(action.cards) == len(hand):
            return ours
        if all(held.public for held in hand):
            return f"p{seat + 1} sm {write_cards([held.card for held in hand], '??')}"
        return None
