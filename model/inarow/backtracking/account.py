"""Tells a search, in lines of text and in pictures."""

from collections.abc import Iterator, Sequence

from ..board import Cell
from ..constraints import Statement
from ..display.plies import plies_scene
from ..display.scene import Scene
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
    tried = f"{statement.board[step.cell]} at {step.cell}"
    words = f"back to {tried}: ply {step.ply}" if went_back else f"{tried}: ply {step.ply}"
    if step.refused_by is None:
        return words
    words += f", refused by {step.refused_by.name}"
    emptied = [cell for cell, plies in step.plies_left.items() if not plies]
    return f"{words}, which leaves {emptied[0]} no ply" if emptied else words


def step_scene(step: SearchStep, statement: Statement) -> Scene:
    """The cell being tried, the plies left, and the cells of any constraint that refuses."""
    given = {**step.earlier, step.cell: step.ply}
    framed = [] if step.refused_by is None else step.refused_by.cells
    grid = list(statement.board)
    return plies_scene(grid, statement.game.gravity, step.plies_left, [], given, step.cell, framed)


def order_scene(order: Sequence[Cell], statement: Statement, captions: Sequence[str]) -> Scene:
    """The board with the ply that each mark was given."""
    given = {cell: ply for ply, cell in enumerate(order, 1)}
    return plies_scene(list(statement.board), statement.game.gravity, {}, captions, given)
