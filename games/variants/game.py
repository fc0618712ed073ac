"""A game: its description, and all that follows from it. Pots and chips are not its business."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from games.cards import DECK, JOKER, Card
from games.errors import IllegalError
from games.variants.blocks import DEALT_TO_PLAYERS, Description, Part, Qualifier, Ranking, Step
from games.variants.changes import change
from games.variants.codec import read_description, write_description
from games.variants.families import ENTRIES, OTHER, flop, stud
from games.variants.house_rules import HouseRules
from games.variants.options import Places, read_options, read_winners, write_options
from games.variants.points import points

if TYPE_CHECKING:
    from games.showdown.contests import Contest

T = TypeVar("T")
DECLARATIONS = ("low", "high", "both")
_USUAL_DISTANCE = 30  # between targets, in half-points


class Player(NamedTuple):
    """One player's part in a hand. A live player with no cards has not shown, and cannot beat one who has."""

    name: str
    cards: tuple[Card, ...] = ()
    contributed: int = 0
    folded: bool = False
    ante: int = 0  # the part of `contributed` that is matched like a bet, but never returned as uncalled
    dead: int = 0  # the part of `contributed` that goes to the main pot, whoever is all in
    declared: str | None = None  # "low", "high" or "both", in a game that is declared
    mucked: bool = False  # threw the hand away, so that the last one left need not show
    total: tuple[int, int] | None = None  # for Splits, in place of cards: half-points with aces as 1, and how many aces
    down: tuple[Card, ...] = ()  # which of `cards` are hole cards, in a stud game where that matters

    @property
    def shows(self) -> bool:
        return bool(self.cards or self.total)


class _derived(Generic[T]):
    """A cached property that can be read on a class too: `Holdem.board_size` is that of the catalogue's Hold'em."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self.work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, game: "Game | None", owner: type) -> T:
        if game is None:
            game = Game(ENTRIES.get(getattr(owner, "key", ""), OTHER).description)
        vars(game)[self.work_out.__name__] = value = self.work_out(game)
        return value


class Game:
    """A value: two games are equal if their descriptions and named winners are.

    A subclass is only a convenient way to make the game with its `key`. Every game with that key is an instance of it.
    """

    _classes: ClassVar[dict[str, type["Game"]]] = {}
    key: str
    name: str
    description: Description
    house_rules: HouseRules
    places: Places
    _warnings: tuple[str, ...]

    def __init__(self, description: Description = OTHER.description) -> None:
        self._describe(description)

    def _describe(self, description: Description, places: Places = (), warnings: Sequence[str] = ()) -> None:
        vars(self).update(description=description, key=description.key, name=description.name)
        vars(self).update(house_rules=description.rules, places=places, _warnings=tuple(warnings))
        vars(self).update(self._own_fields())

    def _own_fields(self) -> dict[str, object]:
        """The attributes that a subclass adds."""
        return {}

    def __init_subclass__(cls) -> None:
        if vars(cls).get("key") in ENTRIES:
            Game._classes.setdefault(cls.key, cls)

    @staticmethod
    def of(description: Description, places: Places = (), warnings: Sequence[str] = ()) -> "Game":
        game = object.__new__(Game._classes.get(description.key, Game))
        game._describe(description, places, warnings)
        return game

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A game cannot be altered. `changed` makes another from it.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.description, self.places) == (other.description, other.places)

    def __hash__(self) -> int:
        return hash(self.name)  # cheap, since each hand of a file looks its game up in a cache

    def __repr__(self) -> str:
        return f"<Game {self.title}>"

    # Making and storing

    @classmethod
    def from_options(cls, options: Mapping[str, Any], most_cards: int = 0) -> Self:
        """Set the class's game up from the keys of a showdown's JSON, and the size of the largest hand in it."""
        return cast(Self, game_with_options(getattr(cls, "key", None) or options["game"], options, most_cards))

    def options(self) -> dict[str, Any]:
        """What `from_options` needs, as briefly as it can be said."""
        return write_options(self.description) | self._winners()

    def as_json(self) -> dict[str, Any]:
        """For storing: the whole description, with every house rule. `game_from` reads it."""
        return {"game": self.key, "description": write_description(self.description)} | self._winners()

    def _winners(self) -> dict[str, Any]:
        return {"winners": [dict(place) for place in self.places]} if self.places else {}

    def changed(self, /, **changes: Any) -> "Game":
        """A variant, such as `changed(name="Ben’s", hole=3, wild=["2"], low_half="any-low")`."""
        return Game.of(change(self.description, changes), self.places)

    def won_by(self, *places: Mapping[str, int]) -> "Game":
        """For a game whose winners are named: their shares, and then those of any pot that they are not in."""
        if self.description.pot != "named":
            raise IllegalError(f"The winners of {self.title} are not named, but worked out.", field="winners")
        return Game.of(self.description, read_winners(list(places)))

    def renamed(self, names: Mapping[str, str]) -> Self:
        """With the named winners under other names."""
        places = tuple(tuple((names.get(name, name), share) for name, share in place) for place in self.places)
        return cast(Self, Game.of(self.description, places)) if places else self

    # What follows from the description

    @property
    def is_own(self) -> bool:
        """Whether it has a name of its own, and not the catalogue's."""
        return self.name != ENTRIES[self.key].description.name

    @_derived
    def title(self) -> str:
        game = self.description
        if game.ranks_by("target") and not self.is_own:
            return f"{game.name} {points(game.parts[1].target)}–{points(game.parts[0].target)}"
        if not self.is_own and game.name.startswith("Omaha") and game.steps[0].cards == 5:
            return f"Five-card {game.name}"
        return game.name

    @_derived
    def parts(self) -> tuple[Part, ...]:
        """With the half for low, if the house rules add one."""
        parts, rules = self.description.parts, self.house_rules
        if rules.low_half == "none":
            return parts
        qualifier: Qualifier = "eight-or-better" if rules.low_half == "eight-or-better" else "none"
        return (*parts, Part("low", cast(Ranking, rules.low_ranking), parts[0].use, qualifier))

    @_derived
    def can_declare(self) -> bool:
        return self.description.pot == "shared" and {part.name for part in self.parts} == {"high", "low"}

    @_derived
    def is_declared(self) -> bool:
        return self.can_declare and self.house_rules.declaring == "declare"

    @_derived
    def steps(self) -> tuple[Step, ...]:
        """With the declaration, if the house rules add one."""
        return (*self.description.steps, Step("declare")) if self.is_declared else self.description.steps

    @_derived
    def deck(self) -> tuple[Card, ...]:
        return (*DECK[16 if self.description.short_deck else 0 :], *[JOKER] * self.description.jokers)

    @_derived
    def board_size(self) -> int:
        return self.description.cards_in("board")

    @_derived
    def needs_cards(self) -> bool:
        return bool(self.description.parts)

    @_derived
    def hand_size(self) -> range:
        """How many cards a shown hand can have. With a common card it has one fewer."""
        game = self.description
        if not self.needs_cards or game.has("hit"):
            return range(game.cards_kept, len(DECK) + 1)
        most = game.cards_kept
        if all(part.use == "up-to-two" for part in game.parts):  # a forgotten discard does no harm
            most += game.cards_in("discard")
        if any(rule.effect == "extra-card" for rule in game.up_cards):
            most += 4
        return range(game.cards_kept, most + 1)

    @_derived
    def has_common_card(self) -> bool:
        """Whether the last card can be one for everyone, as in seven-card stud when the deck runs out."""
        deals = [step for step in self.description.steps if step.kind in DEALT_TO_PLAYERS]
        return self.description.has("up") and not self.board_size and deals[-1][:2] == ("down", 1)

    @_derived
    def can_end_with_nobody_in(self) -> bool:
        """Whether everyone can be out, or pass without opening, so that the pot carries."""
        return any(step.kind == "in-or-out" or step.opener == "jacks" for step in self.steps)

    @_derived
    def most_players(self) -> int:
        """How many one deck can deal to the end, if nobody folds."""
        each, shared = (
            self.description.cards_dealt,
            self.board_size * self.description.boards,
        )
        if self.has_common_card:
            each, shared = each - 1, 1
        elif self.description.pot == "matched" and self.house_rules.lone_stayer == "must-beat-kitty":
            shared = each
        return min((len(self.deck) - shared) // max(each, 1), 26)

    @_derived
    def dealing(self) -> str | None:
        """`board` for a plain flop game, `stud` for plain seven-card stud, `splits`, or None."""
        steps = self.steps
        if self.description.has("hit"):
            return "splits"
        return "stud" if steps == stud() else "board" if steps and steps == flop(steps[0].cards) else None

    @_derived
    def has_wilds(self) -> bool:
        game = self.description
        return bool(game.wilds or game.jokers) or (game.has_centre_card and game.rules.board_wild != "none")

    def suits_matter(self, board: Sequence[Card]) -> bool:
        """Whether the suit of a card in someone's hand could change who wins."""
        if any(len(wild) == 2 for wild in self.description.wilds):
            return True
        rankings = {part.ranking for part in self.parts} - {
            "ace-to-five",
            "two-card",
            "high-card",
            "most-pips",
            "target",
        }
        if not rankings:
            return False
        two_at_most = self.hand_size[-1] <= 2 or all(part.use in ("exactly-two", "up-to-two") for part in self.parts)
        suits = [card.suit for card in board]
        if self.has_wilds or not two_at_most or len(board) < max(self.board_size, 1) or "" in suits:
            return True
        return not rankings <= {"high", "short-deck"} or max(map(suits.count, suits)) >= 3

    def warnings(self) -> list[str]:
        parts = self.description.parts
        if parts and parts[0].target and parts[0].target - parts[1].target < _USUAL_DISTANCE:
            return ["The targets are less than 15 apart, so one hand will often take both halves.", *self._warnings]
        return list(self._warnings)

    # The showdown package builds on this module, so these two import it late.

    def check(self, players: Sequence[Player]) -> None:
        """Refuse hands that this game cannot have dealt."""
        from games.showdown.checks import check_hands

        check_hands(self, players)

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list["Contest"]:
        """The equal parts into which a pot falls. The first of them gets the odd chip."""
        from games.showdown.contests import contests

        return contests(self, shown, tuple(board))


class UsualGame(Game):
    """The base of the classes that take no arguments, and make their game as the catalogue has it."""

    def __init__(self) -> None:
        super().__init__(ENTRIES[self.key].description)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()" if self == type(self)() else super().__repr__()


def game_with_options(key: str, options: Mapping[str, Any], most_cards: int = 0) -> Game:
    stored = options.get("description")
    if isinstance(stored, Mapping):  # text under this key is a file's own remark
        description, warnings = read_description(stored), list[str]()
    else:
        description, warnings = read_options(ENTRIES[key], options, most_cards)
    must_name = key == "other" and not isinstance(stored, Mapping)
    named = description.pot == "named" and (must_name or options.get("winners"))
    return Game.of(description, read_winners(options.get("winners", [])) if named else (), warnings)


def listed(words: Sequence[str]) -> str:
    """`Ann`, `Ann and Bob`, `Ann, Bob and Cal`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
