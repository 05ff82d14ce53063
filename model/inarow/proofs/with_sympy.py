"""SymPy's proofs, for one small game. Each shows that no counterexample exists."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sympy.logic.boolalg import Boolean

from ..board import Board
from ..expr import FIRST, SECOND, Node, Rule, count, some
from ..game import Game
from ..rules import RULES, marks, nobody_has_a_line
from ..solvers.models import board_in_model
from ..solvers.sympy_board import Circuit, SympyBoard
from .claims import COMPLETE, SOUND, Claim, Unconfirmed, landings

_PLY = count(FIRST) + count(SECOND)  # unlike count(marks), this reuses the rules' counters


class Refutation(NamedTuple):
    """A board, and the claim that it shows to be false."""

    claim: Claim
    board: Board


class _LastMove(NamedTuple):
    was_legal: Boolean
    before: SympyBoard


class SymPyProver:
    """Settles any claim about one game, by asking about a board of which nothing is known."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._circuit = Circuit(game)
        self._board = self._circuit.any_board()

    def counterexample(self, claim: Claim, deadline: float) -> Refutation | None:
        """A board with the fewest marks that refutes the claim, or one that the induction needs."""
        self._circuit.deadline = deadline
        self._circuit.check_time()
        if claim.kind == SOUND:
            return self._against_soundness(claim)
        if claim.kind == COMPLETE:
            return self._against_completeness(claim)
        keeps_rules = self._keeps(claim.rules, self._board)
        keeps_goal = self._keeps(claim.goal, self._board)
        return self._smallest_refutation([keeps_rules, ~keeps_goal], [claim])

    def _against_soundness(self, claim: Claim) -> Refutation | None:
        """By induction on the moves: is a rule broken at the start, or by a legal move?"""
        # The induction carries the standard rules too. Without them, a step could set out from
        # a board that no game reaches, and fail for rules that are sound but weak.
        circuit = self._circuit
        carried = tuple(dict.fromkeys(claim.rules + RULES))
        steps = [
            circuit.all([move.was_legal, self._keeps(carried, move.before)])
            for move in self._last_moves()
        ]
        is_empty_or_follows = circuit.any([~self._value(some(marks)), *steps])
        facts = [is_empty_or_follows, ~self._keeps(carried, self._board)]
        return self._smallest_refutation(facts, [claim, Claim(SOUND, RULES)])

    def _against_completeness(self, claim: Claim) -> Refutation | None:
        """By induction on the marks: does some accepted board follow from no other?"""
        # A step back may land on a reachable board that strict rules reject, so the standard rules
        # may accept it instead. Where they do not suffice, they cannot vouch for it.
        circuit = self._circuit
        claims = [claim, Claim(COMPLETE, RULES)] if self._game.rules_suffice else [claim]

        def accepted(board: SympyBoard) -> Boolean:
            return circuit.any(self._keeps(each.rules, board) for each in claims)

        steps = [
            circuit.all([move.was_legal, accepted(move.before)]) for move in self._last_moves()
        ]
        facts = [self._value(some(marks)), accepted(self._board), *(~step for step in steps)]
        return self._smallest_refutation(facts, claims)

    def _last_moves(self) -> Iterator[_LastMove]:
        """Each player in each cell, as the move that may have come last."""
        circuit = self._circuit
        odd_plies = range(1, self._game.area + 1, 2)
        first_was_last = circuit.any(self._value(_PLY.equals(ply)) for ply in odd_plies)
        for player, in_turn in ((FIRST, first_was_last), (SECOND, ~first_was_last)):
            for cell, has_mark in enumerate(self._value(player)):
                before = circuit.take_back(self._board, player, cell)
                could_land = circuit.translate(landings(self._game), before)[cell]
                unfinished = circuit.translate(nobody_has_a_line, before)
                yield _LastMove(circuit.all([in_turn, has_mark, could_land, unfinished]), before)

    def _smallest_refutation(self, facts: list[Boolean], claims: list[Claim]) -> Refutation | None:
        """The emptiest board that makes the facts true, and refutes one of the claims."""
        facts = [~self._value(some(FIRST & SECOND)), *facts]
        # Nearly empty boards go first: left to itself, the solver tries them last.
        found = self._refutation([*facts, self._value(_PLY <= 2)], claims)
        if found is None:
            found = self._refutation(facts, claims)
        smallest = None
        while found is not None:
            smallest = found
            found = self._refutation([*facts, self._value(smallest.board.ply > _PLY)], claims)
        return smallest

    def _refutation(self, facts: list[Boolean], claims: list[Claim]) -> Refutation | None:
        """Any board that makes the facts true, and is confirmed to refute one of the claims."""
        for model in self._circuit.models(facts):
            board = self._decode(model)
            for claim in claims:
                if claim.is_refuted_by(board, self._game):
                    return Refutation(claim, board)
            if not any(claim.is_upheld_by(board, self._game) for claim in claims):
                raise Unconfirmed(board)
        return None

    def _decode(self, model: dict[Boolean, bool]) -> Board:
        return board_in_model(self._game, self._board.first, self._board.second, model.get)

    def _value(self, node: Node) -> Boolean:
        return self._circuit.translate(node, self._board)

    def _keeps(self, rules: Iterable[Rule], board: SympyBoard) -> Boolean:
        return self._circuit.all(self._circuit.translate(rule.formula, board) for rule in rules)
