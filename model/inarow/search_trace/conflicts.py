"""Finds a few constraints that cannot hold together, though any fewer of them can."""

from collections.abc import Sequence

from ..display.plies import plies_scene
from ..display.scene import Scene
from ..display.svg import html
from ..problem.statement import NamedConstraint, Statement
from ..search.work import Work
from .recording import Run


class Conflict(tuple[NamedConstraint, ...]):
    """Constraints that cannot hold together. It prints as their sentences, and draws them."""

    _statement: Statement

    def scenes(self) -> list[Scene]:
        """A picture for each constraint, with its cells framed."""
        statement = self._statement._replace(constraints=list(self))
        grid = list(statement.board)
        gravity = statement.game.gravity
        domains = statement.domains()
        scenes = []
        for each in self:
            its_own = statement.of_marks({cell: domains[cell] for cell in each.cells})
            caption = each.says if statement.is_standard else f"{each.name}: {each.says}"
            scenes.append(plies_scene(grid, gravity, its_own, [caption], framed=list(its_own)))
        return scenes

    def __repr__(self) -> str:
        if not self:
            return "one of its added variables can have no value"
        head = "this cannot hold" if len(self) == 1 else "these cannot hold together"
        return "\n  ".join([f"{head}:", *(f"{each.name}: {each}" for each in self)])

    def _repr_html_(self) -> str:
        return html(*self.scenes()) if self else f"<p>{self!r}</p>"


def conflict_in(statement: Statement, refuted_by: NamedConstraint | None, work: Work) -> Conflict:
    """A minimal unsatisfiable subset, by the deletion filter: drop each that the rest can spare.

    The statement must have no solution. `refuted_by` is any that showed so before the search.
    """

    def can_hold(constraints: Sequence[NamedConstraint]) -> bool:
        return Run(statement._replace(constraints=list(constraints)), work).solution is not None

    kept = statement.constraints
    if refuted_by is not None:  # it saw only the domains, unless an added test had pruned them
        fewer = [each for each in kept if each.test is None or each is refuted_by]
        kept = fewer if statement.is_standard or not can_hold(fewer) else kept
    last_first = kept[::-1]
    for constraint in sorted(last_first, key=lambda each: _when_to_drop(each, statement)):
        others = [each for each in kept if each is not constraint]
        if not can_hold(others):
            kept = others
    conflict = Conflict(kept)
    conflict._statement = statement
    return conflict


def _when_to_drop(constraint: NamedConstraint, statement: Statement) -> tuple[bool, bool]:
    """The domains go last, since they keep each search short; and the starter's last of all."""
    is_a_domain = constraint.test is None
    return is_a_domain, is_a_domain and statement.board[constraint.cells[0]] == statement.first
