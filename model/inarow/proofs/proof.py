"""Chooses how to settle each theorem about a set of rules."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from html import escape
from importlib.util import find_spec
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal

from ..board import Board
from ..errors import WorkLimitError
from ..explain.off_board import off_board_notes, warn_if_off_board
from ..expr import Rule, applies, rule_tuple
from ..extras import MissingLibraryError, install_command
from ..game import TIC_TAC_TOE, Game, check_game
from ..rules import RULES
from .claims import COMPLETE, REDUNDANT, SOUND, Claim, Unconfirmed
from .theorems import Theorem

if TYPE_CHECKING:
    from .with_sympy import SymPyProver

Verdict = Literal["exactly right", "too weak", "too strict", "both", "undecided"]

TIME_LIMIT = 60  # seconds for each theorem

_MOST_CELLS_EASY_FOR_SYMPY = 9  # past this Z3 is quicker, if it is installed
_MOST_CELLS_FOR_SYMPY = 12
# A false claim would take all of Z3's time, so its first try is short. That is counted in its own
# steps, so that a slow machine takes the same path as a fast one.
_QUICK_STEPS = 600_000
_SECOND_TRY_STEPS = 8 * _QUICK_STEPS

_VERDICT_WORDS = {
    "exactly right": "exactly right: the rules accept the reachable boards, and no others",
    "too weak": "too weak: the rules accept a board that no game reaches",
    "too strict": "too strict: the rules refuse a board that a game reaches",
    "both": "both too weak and too strict",
    "undecided": "undecided",
}


def prove(
    game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES, *, time_limit: float = TIME_LIMIT
) -> Proof:
    """Prove that some rules accept just the reachable boards of a game, or find where they fail.

    Args:
        game: The game. Past 12 cells it needs the `z3` extra.
        rules: The rules to judge. One that names a cell off the board gets a warning.
        time_limit: Seconds for each theorem, after which it is undecided.

    Returns:
        A `Proof`, which is true if the rules are exactly right.

    Raises:
        ImportError: If the game needs Z3, and that is not installed.

    >>> prove(Game(2, 3, 2)).complete
    complete (every board that keeps the rules is reachable): proved [SymPy, on this game]
    """
    check_game(game)
    proof = Proof(game, rules, time_limit=time_limit)
    warn_if_off_board(proof.rules, game)
    return proof


def prove_every_size(
    rules: Iterable[Rule] = RULES,
    *,
    gravity: bool = False,
    exact: bool = False,
    time_limit: float = TIME_LIMIT,
) -> Proof:
    """Prove some rules right for every size and every k at once, or find where they fail.

    Args:
        rules: The rules to judge.
        gravity: Whether the games have gravity.
        exact: Whether only exact runs win.
        time_limit: Seconds for each theorem, after which it is undecided.

    Returns:
        A `Proof`, which is true if the rules are exactly right.

    Raises:
        ImportError: If the `z3` extra is not installed.

    >>> prove_every_size().sound
    sound (every reachable board keeps the rules): proved [Z3, for every size]
    """
    return Proof(None, rules, gravity=gravity, exact=exact, time_limit=time_limit)


class Proof:
    """The theorems about a set of rules, each settled when it is first asked for.

    `prove` and `prove_every_size` make one. It is true if the rules are proved sound and complete.

    Attributes:
        game: The game, with X as its starter if either may start; or None for every size.
        rules: The rules in question.

    >>> from inarow.rules import without
    >>> proof = prove(Game(2, 2, 2), without("count_relation"))
    >>> proof.sound.holds, proof.complete.holds, proof.verdict
    (True, False, 'too weak')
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
        if not time_limit >= 0:  # which NaN is not, either
            raise ValueError(f"the time limit is a number of seconds, not {time_limit}")
        self.rules = rule_tuple(rules)
        self.time_limit = time_limit
        # The rules name no colour, so a proof for one starter is a proof for the other.
        self.game = None if game is None else game.started_by(game.starter)
        self._has_two_starters = game is not None and game.first == "either"
        self._like = self.game or Game(gravity=gravity, exact=exact)
        self.gravity = self._like.gravity
        self._by_sympy = _is_for_sympy(game)

    @cached_property
    def sound(self) -> Theorem:
        """The theorem that every reachable board keeps the rules."""
        return self._settle(Claim(SOUND, self.rules))

    @cached_property
    def complete(self) -> Theorem:
        """The theorem that every board that keeps the rules is reachable."""
        return self._settle(Claim(COMPLETE, self.rules))

    def redundant(self, rule: Rule) -> Theorem:
        """The theorem that `rule` follows from the others. If not, it alone rejects some board."""
        others = tuple(other for other in self.rules if other != rule)
        claim = Claim(REDUNDANT, others, rule_tuple([rule]))
        if applies(rule, self.gravity):
            return self._settle(claim)
        finding = "redundant here: it does not apply, as there is no gravity"
        return Theorem(
            claim.name, "it rejects no board", finding, self.game, None, about_one_rule=True
        )

    @cached_property
    def theorems(self) -> list[Theorem]:
        """Soundness, completeness, and whether each rule is redundant."""
        return [self.sound, self.complete, *map(self.redundant, self.rules)]

    @property
    def verdict(self) -> Verdict:
        """The rules are "exactly right", "too weak", "too strict", "both", or else "undecided"."""
        too_strict = self.sound.outcome == "false"
        too_weak = self.complete.outcome == "false"
        if too_strict:
            return "both" if too_weak else "too strict"
        if too_weak:
            return "too weak"
        return "exactly right" if self else "undecided"

    def __bool__(self) -> bool:
        return self.sound.holds and self.complete.holds

    def __repr__(self) -> str:
        return "\n".join([*self._notes(), *map(repr, self.theorems), verdict_line(self)])

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes())
        theorems = "".join(theorem._repr_html_() for theorem in self.theorems)
        return f"{notes}{theorems}<p><b>{verdict_line(self)}</b></p>"

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled: the theorems settled so far, but not the prover's working."""
        return {name: value for name, value in vars(self).items() if name != "_sympy"}

    def _notes(self) -> list[str]:
        if self.game is None:
            return []
        return [f"note: {note}" for note in off_board_notes(self.rules, self.game)]

    def _settle(self, claim: Claim) -> Theorem:
        deadline = monotonic() + self.time_limit
        try:
            if self._by_sympy:
                return self._with_sympy(claim, deadline)
            return self._with_z3(claim, deadline)
        except (TimeoutError, WorkLimitError, Unconfirmed) as error:
            return self._undecided(claim, str(error))

    @cached_property
    def _sympy(self) -> SymPyProver:
        from .with_sympy import SymPyProver

        return SymPyProver(self._like)

    def _with_sympy(self, claim: Claim, deadline: float) -> Theorem:
        from ..solvers.sympy_arithmetic import follows
        from ..solvers.sympy_gates import Gates

        found = self._sympy.counterexample(claim, deadline)
        if found is not None:
            return self._refuted(found.claim, found.board, self._like, "SymPy, on this game")
        with suppress(TimeoutError):  # it is proved of this game all the same
            if claim.kind == REDUNDANT and follows(claim.goal[0], claim.rules, Gates(deadline)):
                return self._proved(claim, "SymPy, by arithmetic on the counts", ", at every size")
        return self._proved(claim, "SymPy, on this game")

    def _with_z3(self, claim: Claim, deadline: float) -> Theorem:
        """A quick try at every size; counterexamples on real grids; then Z3, with the time left."""
        from .counterexamples import census_shows, counterexample_on, grids
        from .everysize import why_unproved

        if why_unproved(claim, self._like, deadline, _QUICK_STEPS) is None:
            return self._proved(claim, "Z3, for every size")
        for grid in grids(self._like) if self.game is None else [self.game]:
            if census_shows(claim, grid):
                if self.game is not None:
                    return self._proved(claim, "a census of this game")
                continue
            board = counterexample_on(grid, claim, deadline)
            if board is not None:
                return self._refuted(claim, board, grid, f"found on {grid}")
        if self.game is not None:
            return self._on_one_game(claim, self.game, deadline)
        obstacle = why_unproved(claim, self._like, deadline)
        if obstacle is None:
            return self._proved(claim, "Z3, for every size")
        return self._undecided(claim, f"{obstacle}, and no counterexample turned up")

    def _on_one_game(self, claim: Claim, game: Game, deadline: float) -> Theorem:
        """A longer try at every size, and then Z3's search of all this game's boards."""
        from .counterexamples import shrunk
        from .everysize import why_unproved
        from .with_z3 import counterexample

        # The standard rules stand in for "reachable" here, so they must first be proved fit to.
        if claim.kind == SOUND or (claim.kind == COMPLETE and game.rules_suffice):
            obstacle = why_unproved(Claim(claim.kind, RULES), game, deadline)
            if obstacle is not None:
                return self._undecided(claim, f"{obstacle} within the time limit")
        if why_unproved(claim, game, deadline, _SECOND_TRY_STEPS) is None:
            return self._proved(claim, "Z3, for every size")
        board = counterexample(claim, game, deadline)
        if board is None:
            return self._proved(claim, "Z3, on this game")
        return self._refuted(claim, shrunk(board, claim, game), game, "Z3, on this game")

    def _proved(self, claim: Claim, method: str, scope: str = "") -> Theorem:
        finding = f"redundant: {claim.sentence}" if claim.kind == REDUNDANT else "proved"
        return _theorem(claim, finding + scope, self.game, None, method)

    def _refuted(self, claim: Claim, board: Board, game: Game, method: str) -> Theorem:
        finding = claim.refutation(board, game, name_starter=self._has_two_starters)
        return _theorem(claim, finding, game, board, method)

    def _undecided(self, claim: Claim, why: str) -> Theorem:
        finding = "undecided whether it is needed" if claim.kind == REDUNDANT else "undecided"
        return _theorem(claim, finding, self.game, None, why, undecided=True)


def verdict_line(proof: Proof) -> str:
    """The verdict on the rules, as the line that ends a printed proof."""
    return f"verdict: {verdict_words(proof)}"


def verdict_words(proof: Proof) -> str:
    """The verdict on the rules, and what it means."""
    line = _VERDICT_WORDS[proof.verdict]
    one_side_is_open = proof.sound.undecided or proof.complete.undecided
    if one_side_is_open and proof.verdict != "undecided":
        return f"{line}; whether they also err the other way is not known"
    return line


def _theorem(
    claim: Claim,
    finding: str,
    game: Game | None,
    counterexample: Board | None,
    method: str,
    undecided: bool = False,
) -> Theorem:
    about_one_rule = claim.kind == REDUNDANT
    return Theorem(
        claim.name, claim.sentence, finding, game, counterexample, method, undecided, about_one_rule
    )


def _is_for_sympy(game: Game | None) -> bool:
    """Whether SymPy settles this game's theorems. If not, Z3 must be installed."""
    has_z3 = find_spec("z3") is not None
    if game is not None and game.area <= _MOST_CELLS_EASY_FOR_SYMPY:
        return True
    # With gravity, only SymPy's induction can prove the rules complete.
    if game is not None and game.area <= _MOST_CELLS_FOR_SYMPY and (game.gravity or not has_z3):
        return True
    if not has_z3:
        install = install_command("z3")
        raise MissingLibraryError(f"proofs past {_MOST_CELLS_FOR_SYMPY} cells need Z3: {install}")
    return False
