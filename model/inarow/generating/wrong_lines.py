"""The ways in which people get the geometry wrong: lines overlooked, and lines that are none."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product

from ..board import Cell
from ..display.words import place, with_article
from ..game import Game
from ..geometry import all_lines
from ..geometry.base import Line
from ..geometry.grid import directions, line_origins

DIRECTIONS = {(0, 1): "row", (1, 0): "column", (1, 1): "diagonal", (1, -1): "anti-diagonal"}
UNUSUAL = "non-grid line"  # one that a flat board would not have

# A game this small gets a mistake for each line. In a larger one, they go by direction and edge.
_FEW_LINES = 24
_FEW_CELLS = 9


def lines_by_direction(game: Game) -> dict[str, list[Line]]:
    """The game's lines, under the name of each direction that has some."""
    real = set(map(tuple, all_lines(game)))
    found: dict[str, list[Line]] = {}
    for direction in directions(game):
        origins = product(*line_origins(game, direction))
        walks = (_walk(cell, direction, game.k, game) for cell in origins)
        found[DIRECTIONS[direction]] = [line for line in walks if line in real]
    unusual = real.difference(*found.values())
    found[UNUSUAL] = [*sorted(unusual)]
    return {name: lines for name, lines in found.items() if lines}


def overlooked(game: Game) -> dict[str, list[Line]]:
    """Each group of lines that a loop's bounds could leave out, by its description."""
    by_direction = lines_by_direction(game)
    lines = list(chain(*by_direction.values()))
    if len(lines) <= _FEW_LINES:
        return {f"line {place(line, game.rows, game.cols)}": [line] for line in lines}
    groups = defaultdict[str, list[Line]](list)
    for name, lines in by_direction.items():
        for line in lines:
            for where in _edges_touched(line, game) or ["away from the edges"]:
                groups[f"{name}s {where}"].append(line)
    return groups


def imagined(game: Game) -> dict[str, list[Line]]:
    """Each group of cells that could be taken for lines, by its description."""
    real = {frozenset(line) for line in all_lines(game)}
    groups = defaultdict[str, list[Line]](list)
    for direction, row, col in product(DIRECTIONS, range(game.rows), range(game.cols)):
        for slip, cells in _slips((row, col), direction, game):
            is_on_board = len(cells) > 0 and max(cells) < game.area
            is_distinct = len(set(cells)) == len(cells)
            if is_on_board and is_distinct and frozenset(cells) not in real:
                groups[f"{with_article(DIRECTIONS[direction])} {slip}"].append(cells)
    if len(real) > _FEW_LINES or game.area > _FEW_CELLS:
        return groups
    # Runs that are a cell short stay in groups even here, since nearly every board has one.
    too_short = {kind: group for kind, group in groups.items() if "without" in kind}
    one_by_one = {
        f"{kind}, {place(cells, 0, game.cols)}": [cells]
        for kind, group in groups.items()
        if kind not in too_short
        for cells in group
    }
    return one_by_one | too_short


def _slips(cell: Cell, direction: Cell, game: Game) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each set of cells that faulty code would take for the line from here."""
    k = game.k
    row, col = cell
    down, across = direction
    start = row * game.cols + col
    step = down * game.cols + across
    yield "whose index runs on into the next row", tuple(start + taken * step for taken in range(k))
    yield "that wraps round an edge", _walk(cell, direction, k, game)
    longer = _walk(cell, direction, k + 1, game, wrap=False)
    if len(longer) > k:
        yield "with a gap in it", longer[: k // 2] + longer[k // 2 + 1 :]
    if len(longer) >= k:
        yield "without its last cell", longer[: k - 1]
        yield "without its first cell", longer[1:k]
        yield "that is no line in this game", longer[:k]


def _edges_touched(line: Line, game: Game) -> list[str]:
    rows = {index // game.cols for index in line}
    cols = {index % game.cols for index in line}
    touches = {
        "top": 0 in rows,
        "bottom": game.rows - 1 in rows,
        "left": 0 in cols,
        "right": game.cols - 1 in cols,
    }
    return [f"at the {edge} edge" for edge in touches if touches[edge]]


def _walk(
    start: tuple[int, ...], direction: Cell, steps: int, game: Game, wrap: bool = True
) -> tuple[int, ...]:
    """The indices along a direction. Past an edge they wrap round, or else stop."""
    start_row, start_col = start
    down, across = direction
    indices = []
    for step in range(steps):
        row = start_row + step * down
        col = start_col + step * across
        if wrap or (row < game.rows and 0 <= col < game.cols):
            indices.append((row % game.rows) * game.cols + col % game.cols)
    return tuple(indices)
