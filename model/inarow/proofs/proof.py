"""Chooses how to settle each theorem about a set of rules."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from time import monotonic
from typing import TYPE_CHECKING

from ..board import Board
from ..errors import WorkLimitError
from ..expr import Rule, applies, rule_tuple
from ..game import TIC_TAC_TOE, Game, check_game
from ..rules import RULES
from .claims import COMPLETE, REDUNDANT, SOUND, Claim, Unconfirmed
from .theorems import Theorem

if TYPE_CHECKING:
    from .with_sympy import SymPyProver

TIME_LIMIT = 60  # seconds for each theorem

_SYMPY_CELLS, _SYMPY_MOST_CELLS = 9, 12  # it is the default up to the one, and able up to the other
# A false claim would take all of Z3's time, so its first try is short. That is counted in its own
# steps, so that a slow machine takes the same path as a fast one.
_QUICK_STEPS = 600_000


def prove(
    game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES, *, time_limit: float = TIME_LIMIT
) -> "Proof":
    """The theorems about `rules` in `game`. Past 12 cells they need the z3 extra.

    >>> prove(Game(2, 3, 2)).complete
    complete (every board that keeps the rules is reachable): proved [SymPy, on this game]
    """
    check_game(game)
    return Proof(game, rules, time_limit=time_limit)


def prove_every_size(
    rules: Iterable[Rule] = RULES,
    *,
    gravity: bool = False,
    exact: bool = False,
    time_limit: float = TIME_LIMIT,
) -> "Proof":
    """The theorems about `rules` for every size and every k at once. They need the z3 extra.

    >>> prove_every_size().sound
    sound (every reachable board keeps the rules): proved [Z3, for every size]
    """
    return Proof(None, rules, gravity=gravity, exact=exact, time_limit=time_limit)


class Proof:
    """The theorems about a set of rules, each settled when it is first asked for.

    It is true if the rules are proved sound and complete, which means that they are exactly right.
    `game` is None for every size.
    """

    def __init__(
        self,
        game: Game | None,
        rules: Iterable[Rule],
        *,
        gravity: bool = False,
        exact: bool = False,
        time_limit: float = TIME_LIMIT,
    ) -> None:
        if not time_limit >= 0:
            raise ValueError(f"the time limit is a number of seconds, not {time_limit}")
        # The rules name no colour, so a proof for one starter is a proof for the other.
        self.game, self.rules = game and game.started_by(game.starters[0]), rule_tuple(rules)
        self._like = self.game or Game(gravity=gravity, exact=exact)
        self.gravity, self.time_limit = self._like.gravity, time_limit
        has_z3 = find_spec("z3") is not None
        most = _SYMPY_CELLS if has_z3 and not self.gravity else _SYMPY_MOST_CELLS
        self._by_sympy = game is not None and game.area <= most
        if not (self._by_sympy or has_z3):
            raise ImportError(
                f"proofs past {_SYMPY_MOST_CELLS} cells need Z3: pip install 'inarow[z3]'"
            )

    @cached_property
    def sound(self) -> Theorem:
        """Every reachable board keeps the rules."""
        return self._settle(Claim(SOUND, self.rules))

    @cached_property
    def complete(self) -> Theorem:
        """Every board that keeps the rules is reachable."""
        return self._settle(Claim(COMPLETE, self.rules))

    def redundant(self, rule: Rule) -> Theorem:
        """`rule` follows from the other rules. The counterexample is a board only it rejects."""
        others = tuple(other for other in self.rules if other != rule)
        claim = Claim(REDUNDANT, others, rule_tuple([rule]))
        if not applies(rule, self.gravity):
            finding = "it does not apply, as there is no gravity"
            return Theorem(claim.name, "it rejects no board", finding, self.game, None)
        return self._settle(claim)

    @cached_property
    def theorems(self) -> list[Theorem]:
        """Soundness, completeness, and whether each rule is redundant."""
        return [self.sound, self.complete, *map(self.redundant, self.rules)]

    def __bool__(self) -> bool:
        return self.sound.holds and self.complete.holds

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.theorems))

    def _repr_html_(self) -> str:
        return "".join(theorem._repr_html_() for theorem in self.theorems)

    def _settle(self, claim: Claim) -> Theorem:
        deadline = monotonic() + self.time_limit
        try:
            return (self._with_sympy if self._by_sympy else self._with_z3)(claim, deadline)
        except (TimeoutError, WorkLimitError, Unconfirmed) as error:
            return self._undecided(claim, str(error))

    @cached_property
    def _sympy(self) -> "SymPyProver":
        from .with_sympy import SymPyProver

        return SymPyProver(self._like)

    def _with_sympy(self, claim: Claim, deadline: float) -> Theorem:
        from ..interpreters.arithmetic import follows
        from ..interpreters.gates import Gates

        if found := self._sympy.counterexample(claim, deadline):
            return self._refuted(*found, self._like, "SymPy, on this game")
        with suppress(TimeoutError):  # it is proved of this game all the same
            if claim.goal and follows(claim.goal[0], claim.rules, Gates(deadline)):
                return self._proved(claim, "SymPy, by arithmetic on the counts", ", at every size")
        return self._proved(claim, "SymPy, on this game")

    def _with_z3(self, claim: Claim, deadline: float) -> Theorem:
        """A quick try at every size; counterexamples on real grids; then Z3, with the time left."""
        from . import counterexamples, everysize

        if not everysize.why_unproved(claim, self._like, deadline, _QUICK_STEPS):
            return self._proved(claim, "Z3, for every size")
        for grid in [self.game] if self.game else counterexamples.grids(self._like):
            if counterexamples.census_shows(claim, grid):
                if self.game:
                    return self._proved(claim, "a census of this game")
            elif board := counterexamples.find(claim, grid, deadline):
                return self._refuted(claim, board, grid, f"found on {grid}")
        if self.game:
            return self._on_one_game(claim, self.game, deadline)
        if why := everysize.why_unproved(claim, self._like, deadline):
            return self._undecided(claim, f"{why}, and no counterexample turned up")
        return self._proved(claim, "Z3, for every size")

    def _on_one_game(self, claim: Claim, game: Game, deadline: float) -> Theorem:
        from . import counterexamples, everysize, with_z3

        # The standard rules stand in for "reachable" here, so they must first be proved fit to.
        stands_in = claim.kind == SOUND or (claim.kind == COMPLETE and game.rules_suffice)
        if stands_in and (why := everysize.why_unproved(Claim(claim.kind, RULES), game, deadline)):
            return self._undecided(claim, f"{why} within the time limit")
        if not everysize.why_unproved(claim, game, deadline, 8 * _QUICK_STEPS):
            return self._proved(claim, "Z3, for every size")
        if (board := with_z3.counterexample(claim, game, deadline)) is None:
            return self._proved(claim, "Z3, on this game")
        board = counterexamples.shrunk(board, claim, game)
        return self._refuted(claim, board, game, "Z3, on this game")

    def _proved(self, claim: Claim, method: str, more: str = "") -> Theorem:
        return Theorem(claim.name, claim.sentence, f"proved{more}", self.game, None, method)

    def _refuted(self, claim: Claim, board: Board, game: Game, method: str) -> Theorem:
        return Theorem(
            claim.name, claim.sentence, claim.refutation(board, game), game, board, method
        )

    def _undecided(self, claim: Claim, why: str) -> Theorem:
        return Theorem(
            claim.name, claim.sentence, "undecided", self.game, None, why, undecided=True
        )
