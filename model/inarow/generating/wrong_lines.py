"""The ways in which people get the geometry wrong: lines overlooked, and lines that are none."""

from collections import defaultdict
from itertools import chain, product

from ..display.words import place
from ..game import Game
from ..geometry import all_lines
from ..geometry.grid import directions, line_origins

Line = tuple[int, ...]

DIRECTIONS = {(0, 1): "row", (1, 0): "column", (1, 1): "diagonal", (1, -1): "anti-diagonal"}
_FEW_LINES = 24  # up to this many are overlooked one by one; more go by direction and edge


def lines_by_direction(game: Game) -> dict[str, list[Line]]:
    """The game's lines. Any that a flat board would not have are "other"."""
    flat = {
        DIRECTIONS[way]: [
            _walk(cell, way, game.k, game) for cell in product(*line_origins(game, way))
        ]
        for way in directions(game)
    }
    real = set(map(tuple, all_lines(game)))
    found = {name: [line for line in lines if line in real] for name, lines in flat.items()}
    found["other"] = sorted(real.difference(*flat.values()))
    return {name: lines for name, lines in found.items() if lines}


def overlooked(game: Game) -> dict[str, list[Line]]:
    """Each group of lines that a loop's bounds could leave out, by its description."""
    every, groups = lines_by_direction(game), defaultdict[str, list[Line]](list)
    if sum(map(len, every.values())) <= _FEW_LINES:
        each = chain(*every.values())
        return {f"the line {place(line, game.rows, game.cols)}": [line] for line in each}
    for name, lines in every.items():
        for line in lines:
            rows, cols = zip(*(divmod(index, game.cols) for index in line), strict=True)
            touches = {
                "top edge": 0 in rows,
                "bottom edge": game.rows - 1 in rows,
                "left edge": 0 in cols,
                "right edge": game.cols - 1 in cols,
            }
            for edge in [edge for edge in touches if touches[edge]] or ["middle"]:
                groups[f"{name} lines at the {edge}"].append(line)
    return groups


def imagined(game: Game) -> dict[str, list[Line]]:
    """Each group of cells that could be taken for lines, by its description."""
    real = {frozenset(line) for lines in lines_by_direction(game).values() for line in lines}
    groups, k = defaultdict[str, list[Line]](list), game.k
    for (way, name), cell in product(
        DIRECTIONS.items(), product(range(game.rows), range(game.cols))
    ):
        flat, step = cell[0] * game.cols + cell[1], way[0] * game.cols + way[1]
        fits = len(longer := _walk(cell, way, k + 1, game, wrap=False)) > k
        kinds = {
            f"a {name} whose index runs on into the next row": [flat + i * step for i in range(k)],
            f"a {name} that wraps round an edge": _walk(cell, way, k, game),
            f"a {name} with a gap in it": longer[: k // 2] + longer[k // 2 + 1 :] if fits else (),
            f"a {name} without its last cell": longer[: k - 1] if len(longer) >= k else (),
            f"a {name} without its first cell": longer[1:k] if len(longer) >= k else (),
        }
        kinds[f"a straight {name}"] = longer[:k] if len(longer) >= k else ()
        for kind, cells in kinds.items():
            whole = len(set(cells)) == len(cells) > 0 and max(cells) < game.area
            if whole and frozenset(cells) not in real:
                groups[kind].append(tuple(cells))
    if len(real) > _FEW_LINES or game.area > 9:
        return groups
    return {
        f"{kind}, {place(cells, 0, game.cols)}": [cells]
        for kind, group in groups.items()
        for cells in group
        if "without" not in kind
    } | {kind: group for kind, group in groups.items() if "without" in kind}


def _walk(
    cell: tuple[int, ...], way: tuple[int, int], steps: int, game: Game, wrap: bool = True
) -> Line:
    """The indices along a direction. Past an edge they wrap round, or else stop."""
    cells = ((cell[0] + step * way[0], cell[1] + step * way[1]) for step in range(steps))
    return tuple(
        row % game.rows * game.cols + col % game.cols
        for row, col in cells
        if wrap or (row < game.rows and 0 <= col < game.cols)
    )
