"""The quick check of an ordinary hand agrees with the table, on legal hands and on damaged ones."""

import random
from collections import Counter

from games import Act, Blinds, Hand, Holdem, Limit, Omaha, OmahaHiLo, Result, judge
from games.cards import DECK, JOKER, UNKNOWN
from games.play.history import Action
from games.play.ordinary import ordinary_nets


def played(rng):
    game, deck = rng.choice([Holdem(), Omaha(), OmahaHiLo()]), rng.sample(DECK, 52)
    stacks = {name: rng.choice([25, 60, 400, 900]) for name in "abcde"[: rng.randint(2, 5)]}
    hand = Hand(game, stacks, Blinds(5, 10), Limit.no_limit(rng.choice([5, 10, 20])))
    while (turn := hand.turn).step in ("bet", "board"):
        if turn.step == "board":
            hand.deal([deck.pop() for _ in range(turn.cards)])
        elif turn.raise_to and rng.random() < 0.25:
            hand.raise_to(min(turn.raise_to[0] + rng.choice([0, 7]), turn.raise_to[1]))
        else:
            rng.choice([hand.fold, hand.call, hand.call])()
    record, hole = hand.record(), game.steps[0].cards
    deals = [Action(Act.DEAL, seat, 0, tuple(deck[seat * hole :][:hole])) for seat in range(len(stacks))]
    folded = {action.seat for action in record.actions if action.kind is Act.FOLD}
    left = [deal for deal in deals if deal.seat not in folded and turn.step == "show"]
    shows = [deal._replace(kind=Act.SHOW) if rng.random() < 0.8 else Action(Act.MUCK, deal.seat) for deal in left]
    return record._replace(actions=(*record.actions[:2], *deals, *record.actions[2:], *shows))


def damaged(history, rng):
    actions = list(history.actions)
    place = rng.randrange(len(actions))
    action = actions[place]
    actions[place : place + 1] = rng.choice(
        [
            [],
            [action, rng.choice(actions)],
            [action._replace(seat=rng.randint(-1, 5))],
            [action._replace(amount=action.amount + rng.choice([-20, -1, 1, 15, 50]))],
            [
                action._replace(
                    kind=rng.choice([Act.FOLD, Act.CHECK, Act.CALL, Act.RAISE, Act.POST, Act.SHOW, Act.MUCK])
                )
            ],
            [action._replace(cards=(*action.cards[rng.randint(0, 1) :], rng.choice([*DECK, JOKER, UNKNOWN])))],
        ]
    )
    return history._replace(actions=tuple(actions))


def test_whatever_it_accepts_the_table_pays_alike_with_no_warning():
    rng, accepted = random.Random(1), Counter()
    for _ in range(120):
        history = played(rng)
        for each in (history, *(damaged(history, rng) for _ in range(40))):
            if (nets := ordinary_nets(each)) is not None:
                accepted[each.actions[-1].kind] += 1
                by_the_table = judge(each._replace(result=None))
                assert (list(by_the_table.net.values()), by_the_table.warnings) == (nets, ()), each
                quick = judge(each._replace(result=Result("net", tuple(nets))))
                assert (quick.verdict, quick.outcome) == ("verified", by_the_table.outcome)
    assert min(accepted[kind] for kind in (Act.FOLD, Act.SHOW, Act.MUCK)) > 20
