"""A seeded hand of any game, dealt from a real deck and played through `Hand.moves` and `Hand.play` alone.

The dealer here keeps its own account of every card and of who has seen it, against which the table is checked.
"""

import random
from collections import Counter

from games import Blinds, Facts, Hand, Limit, Player, Showdown, setup
from games.cards import JOKER, QUEEN, suitless
from games.showdown.scores import has_openers
from games.variants.catalogue import CATALOGUE
from tests.games.random_play import LIMITS

PLAYED = [game for game in CATALOGUE.values() if game.needs_cards]
VARIANTS = [
    CATALOGUE["baseball"].changed(up_card_price="set-price", stud_runs_out="reshuffle-folded"),
    CATALOGUE["anaconda"].changed(deal="one-pass", low_half="any-low", declaring="declare"),
    CATALOGUE["guts"].changed(lone_stayer="must-beat-kitty", match_cap=20),
    CATALOGUE["iron-cross"].changed(hole=3, board_wild="rank"),
    CATALOGUE["jacks-or-better"].changed(jokers=2),
    CATALOGUE["follow-the-queen"].changed(last_card_queen="keeps-follower", no_queen="redeal"),
    CATALOGUE["holdem"].changed(name="Ben’s “own”", note="Two\nlines", hole=3, wild=["2", "Jh"], jokers=1),
    CATALOGUE["splits"].changed(drawn_cards="down", passes=2),
    CATALOGUE["stud"].changed(jokers=2, low_half="any-low"),
]


class Deal:
    def __init__(self, game, seed):
        self.game, self.rng = game, random.Random(f"{game.title} {seed}")
        rng, most = self.rng, min(game.most_players, 9)
        self.names = [f"p{seat + 1}" for seat in range(rng.choice([2, most, rng.randint(2, most)]))]
        self.stacks = {name: rng.choice([rng.randint(1, 60), 400, 3000]) for name in self.names}
        self.carried_in = rng.choice([0, 0, 0, 17])
        limit = rng.choice([*LIMITS, Limit.fixed(10, 20), Limit.no_limit(10)])
        self.hand = Hand(game, self.stacks, self._blinds(), limit, carried_in=self.carried_in)
        self.deck, self.muck = rng.sample(game.deck, len(game.deck)), []
        self.cards, self.up, self.seen, self.gone = ({name: [] for name in self.names} for _ in range(4))
        self.passed, self.dead = {}, Counter()
        self.boards, self.declared, self.mucked, self.facts = [], {}, set(), Facts("none")
        self.scorer_sees = rng.choice([0, 0.5, 1])  # how often the scorer knows a down card
        self.folding = rng.choice([0, 0.15])
        self.reshuffled, self.keys = False, set()
        self._deal_down_cards()
        while moves := self.hand.moves():
            self._make(self._choose(moves))
            self._deal_down_cards()
            self._count_cards()

    def _blinds(self):
        needed, optional, *_ = setup(self.game)
        usual = {"small": 5, "big": 10, "ante": 2, "bomb_pot": 15, "bring_in": 3, "price": 7, "extra_card_price": 4}
        extra = [name for name in optional if name in usual and name != "bomb_pot" and self.rng.random() < 0.6]
        return Blinds(**{name: usual[name] for name in (*needed, *extra)})

    def _next_card(self):
        if not self.deck:
            folded = [name for name in self.names if name not in self.hand.live]
            self.muck += [card for name in folded for card in self.cards[name]]
            self.cards |= {name: [] for name in folded}
            self.deck, self.muck, self.reshuffled = self.muck, [], True
            self.rng.shuffle(self.deck)
        return self.deck.pop()

    def _sees(self, cards, viewers=None):
        for name in self.names if viewers is None else viewers:
            self.seen[name] += cards

    def _deal_down_cards(self):
        """As many as the table has dealt since the last move."""
        description = self.game.description
        for seat in self.hand.snapshot().seats:
            name = seat.name
            if seat.folded or self.passed:
                continue
            new = [self._next_card() for _ in range(len(seat.cards) - len(self.cards[name]))]
            self.cards[name] += new
            if not description.has("blind"):
                self._sees(new, [n for n in self.names if n != name] if description.has("outward") else [name])
            if new and self.rng.random() < self.scorer_sees and JOKER not in new:
                self.hand.play("hold", cards=new, by=name)
        for thrown in self.gone.values():  # only now, so that nobody draws their own discards
            self.muck += thrown
            thrown.clear()

    def _choose(self, moves):
        rng, by_key = self.rng, {move.key: move for move in moves}
        if "check" in by_key or "call" in by_key:
            luck, raising = rng.random(), by_key.get("raise")
            if raising and raising.label == "Open":
                return raising if has_openers(self.game, self.cards[raising.player]) else moves[0]
            return raising if raising and luck < 0.15 else by_key["fold"] if luck > 1 - self.folding else moves[0]
        if "muck" in by_key or "run" in by_key:
            return moves[0] if rng.random() < 0.9 or self.mucked else moves[1]
        return by_key["pass"] if "pass" in by_key and rng.random() < 0.4 else rng.choice(moves)

    def _turn_up(self, name, cards):
        self.up[name] += cards
        self._sees(cards)
        for card in cards:
            if card.rank == QUEEN:
                self.facts = Facts("last", self.facts.follower)
            elif self.facts.queen == "last" and card != JOKER:
                self.facts = Facts(None, card.rank)

    def _down(self, name):
        return list((Counter(self.cards[name]) - Counter(self.up[name])).elements())

    def _make(self, move):
        rng, name, key, cards = self.rng, move.player, move.key, []
        self.keys.add(key)
        if key == "deal" and name is None:
            cards = [self._next_card() for _ in range(move.cards)]
            self.boards += cards
            self._sees(cards)
        elif key in ("deal", "draw", "buy") and move.cards_required:
            cards = [self._next_card()]
            self.cards[name] += cards
            self._turn_up(name, cards)
            if self.game.key == "splits" and rng.random() < 0.3:
                self._sees(cards := [suitless(cards[0].rank)])
        elif key == "roll":
            self._turn_up(name, cards := rng.sample(self._down(name), move.cards))
        elif key == "show":
            self._sees(cards := self._down(name))
        elif key in ("discard", "give") or key.startswith("draw-"):
            thrown = rng.sample(self._down(name), move.cards)
            for card in thrown:
                self.cards[name].remove(card)
            if key == "give":
                self.passed[name] = thrown
            else:
                self.gone[name] += thrown
            cards = thrown if rng.random() < self.scorer_sees else []
        elif key in ("low", "high", "both"):
            self.declared[name] = key
        elif key == "muck":
            self.mucked.add(name)
        if key == "buy":
            self.dead[name] += move.cost
        before = self.hand.pot
        self.hand.play(key, move.raise_to and rng.choice([*move.raise_to, move.raise_to[0], move.raise_to[0]]), cards)
        assert move.raise_to or self.hand.pot == before + move.cost
        live = self.hand.live
        if len(self.passed) == len(live) > 0:
            for giver, taker in zip(live, (*live[1:], live[0]), strict=True):
                self.cards[taker] += self.passed[giver]
                self._sees(self.passed[giver], [taker])
            self.passed = {}

    def _count_cards(self):
        """No card is lost or made, and the table names none in a live hand that is not there."""
        everywhere = [*self.deck, *self.muck, *self.boards]
        everywhere += [card for cards in (*self.cards.values(), *self.passed.values()) for card in cards]
        assert sorted(everywhere) == list(self.game.deck)
        for seat in self.hand.snapshot().seats:
            if not seat.folded:
                assert len(seat.cards) == len(self.cards[seat.name])
                assert not Counter(c for c, up in seat.cards if up and c <= JOKER) - Counter(self.cards[seat.name])

    def bare_showdown(self):
        """From the dealer's own account of the cards."""
        hand, players = self.hand, []
        shown = {seat.name for seat in hand.snapshot().seats if all(up for _, up in seat.cards)}
        antes = {self.names[a.seat]: a.amount for a in hand.record().actions if a.kind == "ante"}
        for name in self.names:
            cards = tuple(self.cards[name]) if name in shown and name in hand.live else ()
            put_in = self.stacks[name] - hand.stacks[name]
            player = Player(
                name, cards, put_in, name not in hand.live, min(antes.get(name, 0), put_in), self.dead[name]
            )
            down = tuple(self._down(name)) if cards else ()
            players.append(player._replace(declared=self.declared.get(name), mucked=name in self.mucked, down=down))
        boards = hand.boards
        if self.game.key == "iron-cross":
            boards = [tuple(board[place] for place in (4, 0, 2, 1, 3)) if board[4:] else board for board in boards]
        facts = self.facts if self.game.key == "follow-the-queen" else Facts()
        return Showdown(
            self.game, tuple(players), boards[0], more_boards=tuple(boards[1:]), carried_in=self.carried_in, facts=facts
        )
