"""Z3's proofs, for every size and every k at once. They can prove a claim, but never refute one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import z3

from ..expr import FIRST, SECOND, Rule, common, lines, some
from ..game import Game
from ..rules import RULES, marks, nobody_has_a_line
from ..solvers.z3_calls import solve
from ..solvers.z3_every_size import Inexpressible, Z3EverySizeBoard, any_board
from .claims import COMPLETE, SOUND, Claim, landings

_PLAYERS = {"first": FIRST, "second": SECOND}


class _Lemma(NamedTuple):
    premises: list[Any]
    conclusion: Any


def why_unproved(claim: Claim, game: Game, deadline: float, steps: int = 0) -> str | None:
    """None if the claim is proved for all games like this, or else what stood in the way."""
    if claim.kind == COMPLETE and not game.rules_suffice:
        return "with gravity or exact runs, only soundness is proved for every size"
    board = any_board(game)

    def ask(facts: list[Any]) -> Any:
        solver = z3.Solver(ctx=board.universe.context)
        solver.add(facts)
        return solve(solver, deadline, steps)

    def all_hold(lemmas: Iterable[_Lemma]) -> bool:
        facts = board.assumptions()
        for lemma in lemmas:
            if ask([*facts, *lemma.premises, z3.Not(lemma.conclusion)]) != z3.unsat:
                return False
        return bool(ask(facts) == z3.sat)  # a contradiction would prove anything

    try:
        if claim.kind == SOUND:
            # The induction carries the standard rules too, or it would fail for weak rules.
            carried = tuple(dict.fromkeys(claim.rules + RULES))
            proved = all_hold(_soundness(board, carried))
        elif claim.kind == COMPLETE:
            # Rules that are stricter than complete ones are complete too.
            is_stricter = all_hold(_implication(board, claim.rules, RULES))
            proved = is_stricter and all_hold(_completeness(board, RULES))
        else:
            proved = all_hold(_implication(board, claim.rules, claim.goal))
    except Inexpressible as error:
        return f"the every-size form cannot express {error}"
    return None if proved else "Z3 found no proof for every size"


def _soundness(board: Z3EverySizeBoard, rules: tuple[Rule, ...]) -> Iterator[_Lemma]:
    """The empty board keeps the rules, and so does each legal move from a board that does."""
    kept = [board.translate(rule.formula) for rule in rules]
    cell = board.universe.new_cell()
    is_empty_board = z3.Not(board.translate(some(marks)))
    yield _Lemma([is_empty_board], z3.And(kept))

    landing = board.translate(landings(board.game))
    legal = [*kept, board.translate(nobody_has_a_line), board.is_empty(cell), landing.has(cell)]
    for player in _PLAYERS:
        after = board.changed(cell, player, +1)
        for rule in rules:
            yield _Lemma([*legal, _is_to_move(board, player)], after.translate(rule.formula))


def _completeness(board: Z3EverySizeBoard, rules: tuple[Rule, ...]) -> Iterator[_Lemma]:
    """A board that keeps the rules is one legal move on from another, unless it is empty."""
    cell = board.universe.new_cell()
    kept = [board.translate(rule.formula) for rule in rules]
    for player, own in _PLAYERS.items():
        moved_last = [*kept, board.translate(some(marks)), z3.Not(_is_to_move(board, player))]
        finals = own & common(lines(own))
        # First lemma: the last mover has a mark that lies on all of their lines.
        yield _Lemma(moved_last, board.translate(some(finals)))
        # Second lemma: take any such mark back, and the board is unfinished and keeps the rules.
        before = board.changed(cell, player, -1)
        for goal in (nobody_has_a_line, *(rule.formula for rule in rules)):
            yield _Lemma([*moved_last, board.translate(finals).has(cell)], before.translate(goal))


def _implication(
    board: Z3EverySizeBoard, rules: tuple[Rule, ...], goals: tuple[Rule, ...]
) -> Iterator[_Lemma]:
    """A board that keeps the rules keeps each of the goals."""
    premises = []
    for rule in rules:
        with suppress(Inexpressible):  # to do without a premise can only make a proof harder
            premises.append(board.translate(rule.formula))
    return (_Lemma(premises, board.translate(goal.formula)) for goal in goals if goal not in rules)


def _is_to_move(board: Z3EverySizeBoard, player: str) -> Any:
    ply = board.counts["first"] + board.counts["second"]
    return ply % 2 == (0 if player == "first" else 1)
