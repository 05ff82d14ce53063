"""Z3's proofs, for every size and every k at once. They can prove a claim, but never refute one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import z3

from ..expr import FIRST, SECOND, Rule, common, lines, some
from ..game import Game
from ..interpreters.abstract import Inexpressible, Position, any_position
from ..interpreters.z3_calls import solve
from ..rules import RULES
from .claims import COMPLETE, SOUND, Claim, landings

Lemma = tuple[list[Any], Any]
"""Premises, and what should follow from them."""

_PLAYERS = {"first": FIRST, "second": SECOND}
_UNFINISHED = ~some(lines(FIRST)) & ~some(lines(SECOND))


def why_unproved(claim: Claim, game: Game, deadline: float, steps: int = 0) -> str | None:
    """None if the claim is proved for all games like this, or else what stood in the way."""
    board = any_position(game)

    def ask(facts: list[Any]) -> Any:
        solver = z3.Solver(ctx=board.universe.context)
        solver.add(facts)
        return solve(solver, deadline, steps)

    def shown(lemmas: Iterator[Lemma]) -> bool:
        facts = board.assumptions()
        proved = all(ask([*facts, *given, z3.Not(goal)]) == z3.unsat for given, goal in lemmas)
        return proved and ask(facts) == z3.sat  # a contradiction would prove anything

    try:
        if claim.kind == SOUND:
            proved = shown(_soundness(board, tuple(dict.fromkeys(claim.rules + RULES))))
        elif claim.kind == COMPLETE:
            if not game.rules_suffice:
                return "with gravity or exact runs, only soundness is proved for every size"
            # Rules that are stricter than complete ones are complete too.
            proved = shown(_implication(board, claim.rules, RULES)) and shown(
                _completeness(board, RULES)
            )
        else:
            proved = shown(_implication(board, claim.rules, claim.goal))
    except Inexpressible as error:
        return f"the every-size form cannot express {error}"
    return None if proved else "Z3 found no proof for every size"


def _soundness(board: Position, rules: tuple[Rule, ...]) -> Iterator[Lemma]:
    """The empty board keeps the rules, and so does each legal move from a board that does."""
    kept, cell = [board.translate(rule.formula) for rule in rules], board.universe.new_cell()
    yield [z3.Not(board.translate(some(FIRST | SECOND)))], z3.And(kept)
    landing = board.translate(landings(board.game))
    legal = [*kept, board.translate(_UNFINISHED), board.is_empty(cell), landing.has(cell)]
    for player in _PLAYERS:
        after = board.changed(cell, player, +1)
        for rule in rules:
            yield [*legal, _is_to_move(board, player)], after.translate(rule.formula)


def _completeness(board: Position, rules: tuple[Rule, ...]) -> Iterator[Lemma]:
    """A board that keeps the rules is one legal move on from another, unless it is empty."""
    cell = board.universe.new_cell()
    kept = [board.translate(rule.formula) for rule in rules]
    for player, marks in _PLAYERS.items():
        given = [*kept, board.translate(some(FIRST | SECOND)), z3.Not(_is_to_move(board, player))]
        finals = marks & common(lines(marks))
        # First lemma: the last mover has a mark that lies on all of their lines.
        yield given, board.translate(some(finals))
        # Second lemma: take any such mark back, and the board is unfinished and keeps the rules.
        before = board.changed(cell, player, -1)
        for goal in (_UNFINISHED, *(rule.formula for rule in rules)):
            yield [*given, board.translate(finals).has(cell)], before.translate(goal)


def _implication(
    board: Position, rules: tuple[Rule, ...], goals: tuple[Rule, ...]
) -> Iterator[Lemma]:
    given = []
    for rule in rules:
        with suppress(Inexpressible):  # to do without a premise can only make a proof harder
            given.append(board.translate(rule.formula))
    return ((given, board.translate(goal.formula)) for goal in goals if goal not in rules)


def _is_to_move(board: Position, player: str) -> Any:
    return (board.counts["first"] + board.counts["second"]) % 2 == list(_PLAYERS).index(player)
