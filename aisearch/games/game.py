"""A game of two players, MAX and MIN, in which one's gain is the other's loss."""

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Any, Literal, Self

from aisearch.costs import as_number
from aisearch.errors import InputError, brief, one_of
from aisearch.states import PLAIN, Look, require_hashable, require_look

if TYPE_CHECKING:
    from aisearch.views.figure import Picture

Player = Literal["max", "min", "chance"]
# A move and the state that it leads to; at a chance node, also its probability.
Option = tuple[Any, ...]
Evaluate = Callable[[Any], float]
Cell = tuple[int, int]

OTHER: dict[str, Player] = {"max": "min", "min": "max"}
# Who would move next, if turns alternated.
NEXT: dict[str, Player] = {**OTHER, "chance": "max"}


class Game:
    """``moves(state)`` yields ``(move, next_state)``. ``payoff(state)`` is MAX's result, or None.

    Turns alternate from MAX unless ``to_move(state)`` says ``"max"``, ``"min"`` or ``"chance"``;
    at a chance node, ``moves`` yields ``(move, next_state, probability)``. ``evaluate(state)`` is
    the estimate at a depth limit. ``canonical(state)`` is the same for symmetric states.

    >>> def moves(state):
    ...     sticks, sign = state
    ...     return [(take, (sticks - take, -sign)) for take in (1, 2) if take <= sticks]
    >>> take_last = Game((4, 1), moves, lambda state: -state[1] if state[0] == 0 else None)
    >>> run = minimax(take_last)
    >>> run.value, run.move
    (1, 1)
    """

    # Functions that are known to give well-formed answers, which a search need not check.
    sound: tuple[object, ...] = ()
    # Is a payoff above 0 a win, which outranks every estimate? A typed tree's are just numbers.
    has_wins = True
    # The largest payoff still possible after a state. Only for games in which a later win never
    # pays more: then the first win that deepening finds is the best.
    at_most: Callable[[Any], float] | None = None
    # For the strong player: the moves that do not lose at once, the most promising first.
    candidates: Callable[[Any], Iterable[Option]] | None = None
    # For the board widget: the cell to pick up from, if any, and the cells that make a move.
    clicks: Callable[[Any, Any], tuple[Cell | None, list[Cell]]] | None = None
    # The names of the board's columns and rows, where moves use them.
    axes: tuple[str, str] = ("", "")

    def __init__(
        self,
        start: Hashable,
        moves: Callable[[Any], Iterable[Option]],
        payoff: Callable[[Any], float | None],
        to_move: Callable[[Any], str] | None = None,
        evaluate: Evaluate | None = None,
        *,
        canonical: Callable[[Any], Hashable] | None = None,
        look: Look = PLAIN,
    ) -> None:
        require_hashable(start, "The start")
        require_look(look)
        optional = {"to_move": to_move, "evaluate": evaluate, "canonical": canonical}
        given = {"moves": moves, "payoff": payoff} | {
            k: f for k, f in optional.items() if f is not None
        }
        for name, function in given.items():
            if not callable(function):
                raise InputError(f"{name} is {brief(function)}, but must be a function of a state.")
        self.start, self.moves, self.payoff = start, moves, payoff
        self.to_move, self.evaluate, self.canonical, self.look = to_move, evaluate, canonical, look
        # Who moves at the start, where ``to_move`` does not say.
        self.first: Player = "max"
        # Further evaluations by name, for the board widget.
        self.evaluations: Mapping[str, Evaluate] = {}

    def __repr__(self) -> str:
        return f"<Game at {self.look.label(self.start)}>"

    def after(self, *moves: object) -> Self:
        """The same game, some moves later.

        >>> tic_tac_toe().after(4, 0).start
        'O...X....'
        """
        game, checked = copy.copy(self), Checked(self)
        for move in moves:
            player = checked.player(game.start, game.first)
            over = checked.payoff(game.start) is not None
            options = [] if over else list(islice(checked.moves(game.start, player), 10_000))
            chosen = next((option for option in options if option[0] == move), None)
            if chosen is None:
                legal = (
                    f"Choose from {brief([o[0] for o in options])}."
                    if options
                    else "The game is over."
                )
                raise InputError(f"The move {brief(move)} is not legal here. {legal}")
            game.start, game.first = chosen[1], NEXT[player]
        return game

    def draw(
        self, lang: str | None = None, *, depth: int | None = None, title: str = ""
    ) -> "Picture":
        """The game tree down to a depth, with nothing backed up. A typed tree is drawn whole."""
        from aisearch.games.portraits import portrait

        return portrait(self, lang, depth, title)


class Checked:
    """A game's functions, wrapped so that a search only ever meets well-formed answers."""

    def __init__(self, game: Game, evaluate: Evaluate | None = None, chance: bool = True) -> None:
        if not isinstance(game, Game):
            raise InputError(
                f"This needs a game, but was given a {type(game).__name__}. Make one with "
                "game_tree(nested_lists) or Game(start, moves, payoff)."
            )
        if evaluate is not None and not callable(evaluate):
            raise InputError(f"evaluate is {brief(evaluate)}, but must be a function of a state.")
        self.game, self.chance = game, chance
        self.estimate = evaluate or game.evaluate
        self.payoff = game.payoff if game.payoff in game.sound else self._payoff
        self.evaluate = (
            self.estimate if self.estimate and self.estimate in game.sound else self._evaluate
        )
        self.sound_moves = game.moves in game.sound
        # Asking is needless where a sound game says that its turns alternate.
        self.alternates = game.to_move is None or game.to_move in game.sound

    def player(self, state: Hashable, by_turn: Player) -> Player:
        """Who moves in a state. ``by_turn`` is who would, if turns alternated."""
        if self.game.to_move is None:
            return by_turn
        player: Any = self.game.to_move(state)
        if player != "max" and player != "min":
            one_of(f"to_move({brief(state)})", player, ("max", "min", "chance"))
            if not self.chance:
                raise InputError(
                    "This game has chance nodes, which only expectiminimax can search."
                )
        return player  # type: ignore[no-any-return]

    def moves(self, state: Hashable, player: Player) -> Iterable[Option]:
        return self.game.moves(state) if self.sound_moves else self._moves(state, player)

    def _moves(self, state: Hashable, player: Player) -> Iterator[Option]:
        given, total, option = self.game.moves(state), 0.0, None
        parts = 3 if player == "chance" else 2
        shape = f"Yield (move, next_state{', probability' * (parts == 3)}) for each move."
        if isinstance(given, (str, dict)) or not hasattr(given, "__iter__"):
            raise InputError(f"moves({brief(state)}) returned {brief(given)}. {shape}")
        for option in given:
            if not isinstance(option, (tuple, list)) or len(option) != parts:
                raise InputError(f"moves({brief(state)}) gave {brief(option)}. {shape}")
            require_hashable(option[1], "The next state")
            if parts == 3:
                total += as_number(option[2], f"In moves({brief(state)}), a probability")
            yield option
        if option is None:
            raise InputError(
                f"The state {brief(state)} has no moves, but its payoff is None. Make payoff "
                "return MAX's result there (0 for a draw)."
            )
        if parts == 3 and abs(total - 1) > 1e-9:
            raise InputError(f"The probabilities at {brief(state)} add up to {total:g}. Make it 1.")

    def _payoff(self, state: Hashable) -> Any:
        value = self.game.payoff(state)
        if value is None or type(value) is int:
            return value
        return as_number(value, f"payoff({brief(state)})", signed=True)

    def _evaluate(self, state: Hashable) -> Any:
        if self.estimate is None:
            raise InputError(
                "The depth limit stops the search before the game ends, with no evaluation. "
                "Pass evaluate=, a function that scores a state for MAX; or leave the depth out."
            )
        value = self.estimate(state)
        if type(value) is int or (type(value) is float and -inf <= value <= inf):
            return value
        return as_number(value, f"evaluate({brief(state)})", signed=True)
