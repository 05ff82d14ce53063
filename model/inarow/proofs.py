"""Theorems about a set of rules. Each is proved by showing that no counterexample exists."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from sympy.logic.boolalg import Boolean

from .arithmetic import follows_at_every_size
from .board import Board
from .evaluator import broken
from .expr import BOARD, FIRST, SECOND, Node, Rule, count, some, supported
from .game import OPPONENT, TIC_TAC_TOE, Game
from .rules import RULES, has_line, marks
from .search import witness
from .symbolic import Circuit, Position
from .theorems import Theorem

MAX_CELLS = 12

_moves = count(FIRST) + count(SECOND)  # unlike count(marks), this reuses the rules' counters


class Proof:
    """The theorems about one game and set of rules, each proved when it is first asked for.

    It is true if the rules are sound and complete, which means that they are exactly right.
    """

    def __init__(self, game: Game, rules: Iterable[Rule]) -> None:
        if game.area > MAX_CELLS:
            raise ValueError(
                f"proofs are limited to {MAX_CELLS} cells, and this game has {game.area:,}"
            )
        # The rules name no colour, so a proof for one starter is a proof for the other.
        self.game, self.rules = replace(game, first=game.starters[0]), tuple(rules)
        self._circuit = Circuit(self.game)
        self._board = self._circuit.any_position()

    @cached_property
    def sound(self) -> Theorem:
        """Every reachable board keeps the rules, by induction on the moves."""
        # The induction carries the standard rules too. Without them, a step could set out from
        # a board that no game reaches, and fail for rules that are sound but weak.
        circuit, carried = self._circuit, tuple(dict.fromkeys(self.rules + RULES))
        stepped = [
            circuit.all([legal, self._keeps(carried, before)])
            for legal, before in self._last_moves()
        ]
        board = self._counterexample(
            [circuit.any([~self._is(some(marks)), *stepped]), ~self._keeps(carried, self._board)],
            lambda board: self._reachable(board) and bool(self._broken(carried, board)),
        )
        names = board and " and ".join(rule.name for rule in self._broken(carried, board))
        finding = f"false: this board is reachable, but breaks {names}" if board else "proved"
        return Theorem("sound", "every reachable board keeps the rules", finding, self.game, board)

    @cached_property
    def complete(self) -> Theorem:
        """Every board that keeps the rules is reachable, by induction on its marks."""
        # In the same way, a step back may land on a reachable board that strict rules reject.
        # With gravity the standard rules are themselves incomplete, and cannot help.
        circuit, options = self._circuit, [self.rules] if self.game.gravity else [self.rules, RULES]

        def accepted(position: Position) -> Boolean:
            return circuit.any(self._keeps(rules, position) for rules in options)

        stepped = [circuit.all([legal, accepted(before)]) for legal, before in self._last_moves()]
        board = self._counterexample(
            [self._is(some(marks)), accepted(self._board), *(~step for step in stepped)],
            lambda board: (
                not self._reachable(board)
                and not all(self._broken(rules, board) for rules in options)
            ),
        )
        finding = "false: this board keeps the rules, but no game reaches it" if board else "proved"
        claim = "every board that keeps the rules is reachable"
        return Theorem("complete", claim, finding, self.game, board)

    def redundant(self, rule: Rule) -> Theorem:
        """`rule` follows from the other rules. The counterexample is a board only it rejects."""
        others = tuple(other for other in self.rules if other is not rule)
        board = self._counterexample(
            [self._keeps(others, self._board), ~self._keeps([rule], self._board)],
            lambda board: self._broken((*others, rule), board) == [rule],
        )
        if board:
            finding = "false, so it is needed: only it rejects this board"
        else:
            finding = "proved, at every size" if follows_at_every_size(rule, others) else "proved"
        return Theorem(rule.name, "it follows from the other rules", finding, self.game, board)

    @cached_property
    def theorems(self) -> list[Theorem]:
        """Soundness, completeness, and whether each rule is redundant."""
        return [self.sound, self.complete, *map(self.redundant, self.rules)]

    def __bool__(self) -> bool:
        return self.sound.holds and self.complete.holds

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.theorems))

    def _last_moves(self) -> Iterator[tuple[Boolean, Position]]:
        """For each cell: whether playing there last was legal, and the board before."""
        circuit = self._circuit
        odd = circuit.any(self._is(_moves.equals(ply)) for ply in range(1, self.game.area + 1, 2))
        for player, in_turn in ((FIRST, odd), (SECOND, ~odd)):
            for cell, played in enumerate(self._is(player)):
                before = circuit.take_back(self._board, player, cell)
                landings = self._is(supported(marks) if self.game.gravity else BOARD, before)
                unfinished = self._is(~has_line(FIRST) & ~has_line(SECOND), before)
                yield circuit.all([in_turn, played, landings[cell], unfinished]), before

    def _counterexample(
        self, claims: list[Boolean], confirm: Callable[[Board], bool]
    ) -> Board | None:
        """A confirmed board that makes the claims true, with as few marks as there can be."""

        def find(*bounds: Node) -> Board | None:
            given = [~self._is(some(FIRST & SECOND)), *claims, *map(self._is, bounds)]
            return next(filter(confirm, map(self._decode, self._circuit.models(given))), None)

        # Nearly empty boards go first: left to itself, the solver tries them last.
        board = find(_moves <= 2) or find()
        while board and (smaller := find(_moves < board.ply)):
            board = smaller
        return board

    def _decode(self, model: dict[Boolean, bool]) -> Board:
        players = self.game.first, OPPONENT[self.game.first]
        cells = (
            players[0] if model.get(first) else players[1] if model.get(second) else "."
            for first, second in zip(self._board.first, self._board.second, strict=True)
        )
        return Board(self.game.rows, self.game.cols, "".join(cells))

    def _is(self, node: Node, position: Position | None = None) -> Boolean:
        return self._circuit.translate(node, position or self._board)

    def _keeps(self, rules: Iterable[Rule], position: Position) -> Boolean:
        return self._circuit.all(self._is(rule.formula, position) for rule in rules)

    def _broken(self, rules: Iterable[Rule], board: Board) -> list[Rule]:
        return broken(rules, board, self.game, self.game.first)

    def _reachable(self, board: Board) -> bool:
        return witness(board, self.game) is not None


def prove(game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES) -> Proof:
    """The theorems about `rules` in `game`. A game past `MAX_CELLS` raises `ValueError`."""
    return Proof(game, rules)
