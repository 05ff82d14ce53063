"""SymPy's proofs, for one small game. Each shows that no counterexample exists."""

from collections.abc import Iterable, Iterator

from sympy.logic.boolalg import Boolean

from ..board import Board
from ..expr import FIRST, SECOND, Node, Rule, count, some
from ..game import OPPONENT, Game, player_at
from ..interpreters.circuits import Circuit, Position
from ..rules import RULES, has_line, marks
from .claims import COMPLETE, SOUND, Claim, Unconfirmed, landings

_moves = count(FIRST) + count(SECOND)  # unlike count(marks), this reuses the rules' counters


class SymPyProver:
    """Settles any claim about one game."""

    def __init__(self, game: Game) -> None:
        self.game, self._circuit = game, Circuit(game)
        self._board = self._circuit.any_position()

    def counterexample(self, claim: Claim, deadline: float) -> tuple[Claim, Board] | None:
        """A board with the fewest marks that refutes the claim, or one that the induction needs."""
        self._circuit.deadline = deadline
        self._circuit.check_time()
        if claim.kind == SOUND:
            return self._against_soundness(claim)
        if claim.kind == COMPLETE:
            return self._against_completeness(claim)
        keeps = [self._keeps(claim.rules, self._board), ~self._keeps(claim.goal, self._board)]
        return self._refute(keeps, [claim])

    def _against_soundness(self, claim: Claim) -> tuple[Claim, Board] | None:
        """By induction on the moves."""
        # The induction carries the standard rules too. Without them, a step could set out from
        # a board that no game reaches, and fail for rules that are sound but weak.
        circuit, carried = self._circuit, tuple(dict.fromkeys(claim.rules + RULES))
        stepped = [
            circuit.all([legal, self._keeps(carried, before)])
            for legal, before in self._last_moves()
        ]
        return self._refute(
            [circuit.any([~self._is(some(marks)), *stepped]), ~self._keeps(carried, self._board)],
            [claim, Claim(SOUND, RULES)],
        )

    def _against_completeness(self, claim: Claim) -> tuple[Claim, Board] | None:
        """By induction on the marks."""
        # In the same way, a step back may land on a reachable board that strict rules reject.
        # Where the standard rules do not suffice, they cannot help.
        circuit = self._circuit
        claims = [claim, Claim(COMPLETE, RULES)] if self.game.rules_suffice else [claim]

        def accepted(position: Position) -> Boolean:
            return circuit.any(self._keeps(each.rules, position) for each in claims)

        stepped = [circuit.all([legal, accepted(before)]) for legal, before in self._last_moves()]
        return self._refute(
            [self._is(some(marks)), accepted(self._board), *(~step for step in stepped)], claims
        )

    def _last_moves(self) -> Iterator[tuple[Boolean, Position]]:
        """For each cell: whether playing there last was legal, and the board before."""
        circuit, game = self._circuit, self.game
        plies = (ply for ply in range(game.area + 1) if player_at(ply, game.first) == game.first)
        first_was_last = circuit.any(self._is(_moves.equals(ply)) for ply in plies)
        for player, in_turn in ((FIRST, first_was_last), (SECOND, ~first_was_last)):
            for cell, played in enumerate(self._is(player)):
                before = circuit.take_back(self._board, player, cell)
                could_land = self._is(landings(game), before)[cell]
                unfinished = self._is(~has_line(FIRST) & ~has_line(SECOND), before)
                yield circuit.all([in_turn, played, could_land, unfinished]), before

    def _refute(self, facts: list[Boolean], claims: list[Claim]) -> tuple[Claim, Board] | None:
        """A board that makes the facts true, and is confirmed to refute one of the claims."""

        def find(*bounds: Node) -> tuple[Claim, Board] | None:
            given = [~self._is(some(FIRST & SECOND)), *facts, *map(self._is, bounds)]
            for board in map(self._decode, self._circuit.models(given)):
                for claim in claims:
                    if claim.is_refuted_by(board, self.game):
                        return claim, board
                if not any(claim.is_upheld_by(board, self.game) for claim in claims):
                    raise Unconfirmed(board)
            return None

        # Nearly empty boards go first: left to itself, the solver tries them last.
        found = find(_moves <= 2) or find()
        while found and (smaller := find(_moves < found[1].ply)):
            found = smaller
        return found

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
