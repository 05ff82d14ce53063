"""The tests' own answer: play every game forwards, with none of the library's code."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple


class Reached(NamedTuple):
    status: str
    orders: int
    last_moves: set


@cache
def lines(rows, cols, k):
    found = set()
    for row, col in product(range(rows), range(cols)):
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            cells = [(row + i * down, col + i * across) for i in range(k)]
            if all(0 <= r < rows and 0 <= c < cols for r, c in cells):
                found.add(frozenset(r * cols + c for r, c in cells))
    return found


@cache
def lines_of(game):
    """Every place for a line, in any variant."""
    if game.lines is not None:
        return {frozenset(row * game.cols + col for row, col in line) for line in game.lines}
    found, sides = set(), (game.layers, game.rows // game.layers, game.cols)
    number = {point: index for index, point in enumerate(product(*map(range, sides)))}
    for start, way in product(number, product((-1, 0, 1), repeat=3)):
        points = [tuple(s + i * w for s, w in zip(start, way, strict=True)) for i in range(game.k)]
        if game.wrap:
            points = [tuple(p % n for p, n in zip(point, sides, strict=True)) for point in points]
        if len(set(points) & set(number)) == game.k:
            found.add(frozenset(map(number.get, points)))
    return found


@cache
def ends(line, game):
    """With exact runs, the cells that would make the line one longer."""
    longer = lines(game.rows, game.cols, game.k + 1) if game.exact and game.k > 1 else ()
    return {cell for run in longer if line < run for cell in run - line}


def lines_within(marks, game):
    return [line for line in lines_of(game) if line <= marks and not ends(line, game) & marks]


def status(cells, game):
    for player, other in ("XO", "OX"):
        if lines_within({index for index, mark in enumerate(cells) if mark == player}, game):
            return f"{(other if game.misere else player).lower()}_won"
    return "pending" if "." in cells else "draw"


def legal_moves(cells, game):
    for index, mark in enumerate(cells):
        if mark == "." and not (game.gravity and cells[index + game.cols :][:1] == "."):
            yield index


@cache
def reachable(game):
    """Each reachable board's cells, with its status, its number of move orders and last moves."""
    found = {}
    for first in "XO" if game.first == "either" else game.first:
        layer, lasts, player = Counter({"." * game.area: 1}), {}, first
        while layer:
            following = Counter()
            for cells, orders in layer.items():
                known = found.get(cells) if cells.strip(".") else None
                found[cells] = Reached(
                    status(cells, game),
                    orders + (known.orders if known else 0),
                    lasts.get(cells, set()) | (known.last_moves if known else set()),
                )
                if found[cells].status == "pending":
                    for index in legal_moves(cells, game):
                        after = cells[:index] + player + cells[index + 1 :]
                        following[after] += orders
                        lasts.setdefault(after, set()).add(divmod(index, game.cols))
            layer, player = following, "O" if player == "X" else "X"
    return found


def fillings(game):
    """Every board's cells."""
    return map("".join, product(".XO", repeat=game.area))


def stacked_fillings(game):
    """Every board's cells in which no mark floats."""
    heights = range(game.rows + 1)
    columns = ["".join(m).rjust(game.rows, ".") for h in heights for m in product("XO", repeat=h)]
    for chosen in product(columns, repeat=game.cols):
        yield "".join(map("".join, zip(*chosen, strict=True)))


def random_game(game, random, most=None):
    """The cells and the moves of a game played at random, to its end or for `most` moves."""
    cells, moves = "." * game.area, []
    while status(cells, game) == "pending" and len(moves) != most:
        index = random.choice(list(legal_moves(cells, game)))
        cells = cells[:index] + "XO"[len(moves) % 2] + cells[index + 1 :]
        moves.append(divmod(index, game.cols))
    return cells, moves
