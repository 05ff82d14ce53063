"""Tells a search, in lines of text and in pictures."""

from collections.abc import Iterator, Sequence

from ..board import Cell
from ..display.plies import plies_scene
from ..display.scene import Scene
from ..display.words import printable
from ..errors import quote
from ..problem.model import Solution
from ..problem.statement import Statement
from .recording import SearchStep

_DEEPEST_INDENT = 20


def told(steps: Sequence[SearchStep], statement: Statement) -> Iterator[str]:
    """A line for each step, indented by how many cells have a ply already."""
    for place, step in enumerate(steps):
        indent = "  " * min(1 + len(step.earlier), _DEEPEST_INDENT)
        yield f"{indent}{in_words(steps, place, statement)}"


def in_words(steps: Sequence[SearchStep], place: int, statement: Statement) -> str:
    """What one of the steps did."""
    step = steps[place]
    went_back = place > 0 and len(step.earlier) < len(steps[place - 1].earlier)
    tried = statement.label(step.cell)
    value = f"ply {step.ply}" if statement.is_a_mark(step.cell) else printable(quote(step.ply))
    words = f"back to {tried}: {value}" if went_back else f"{tried}: {value}"
    if step.refused_by is None:
        return words
    words += f", refused by {step.refused_by.name}"
    emptied = [cell for cell, plies in step.plies_left.items() if not plies]
    return printable(f"{words}, since {emptied[0]} would have no ply left") if emptied else words


def step_scene(step: SearchStep, statement: Statement) -> Scene:
    """The cell being tried, the plies left, and the cells of any constraint that refuses."""
    given = statement.of_marks({**step.earlier, step.cell: step.ply})
    left = statement.of_marks(step.plies_left)
    tried = step.cell if statement.is_a_mark(step.cell) else None
    cells = () if step.refused_by is None else step.refused_by.cells
    framed = list(filter(statement.is_a_mark, cells))
    grid = list(statement.board)
    return plies_scene(grid, statement.game.gravity, left, [], given, tried, framed)


def solution_scene(solution: Solution, statement: Statement, framed: Sequence[Cell]) -> Scene:
    """The board with the ply that each mark was given."""
    given = statement.of_marks(solution)
    return plies_scene(list(statement.board), statement.game.gravity, {}, [], given, None, framed)
