"""Random boards that are nearly right: the ones that a random filling almost never gives.

Each is drawn to a plan, which says who has lines and who is ahead. Whether the result is valid is
for the caller to find out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from ..board import MARKS, Board
from ..game import OPPONENT, Game
from ..geometry import all_lines, geometry_of, open_cells
from ..geometry.base import Line
from ..geometry.grid import directions, line_origins
from .playouts import play_out

_TRIES = 8  # a plan can fail, as when two players' lines cross


class Plan(NamedTuple):
    """A kind of board."""

    owners: str  # a letter for each line to draw
    lead: int  # X's marks less O's
    floating: bool = False  # with gravity, whether to leave a gap under some mark
    overlines: int = 0  # with exact runs, how many of the first line's cells end an overline

    def is_near(self) -> bool:
        """Whether the plan has no more than one odd thing about it."""
        oddities = [self.owners != "", self.lead not in (0, 1), self.floating]
        return oddities.count(True) <= 1


def plans(game: Game) -> list[Plan]:
    """Every kind of board, the plainest first."""
    has_lines = next(all_lines(game), None) is not None
    single_owners = ["X", "O"] if has_lines else []
    double_owners = ["XO", "XX", "OO"] if has_lines else []
    gaps = [False, True] if game.gravity else [False]
    kinds = product(gaps, ["", *single_owners, *double_owners], (0, 1, -1, 2, -2))
    found = [Plan(owners, lead, floating) for floating, owners, lead in kinds]
    if game.exact:
        for owner, lead, overlines in product(single_owners, (0, 1, -1), (1, game.k)):
            found.append(Plan(owner, lead, overlines=overlines))
    return found


def planned_board(
    game: Game, plan: Plan, random: Random, marks: int, lines: Sequence[Line] = ()
) -> Board | None:
    """A board with `marks` marks, or the fewest more that the plan needs; None if it went wrong.

    The plan's lines are the first of `lines`, and then random ones.
    """
    on_lines = _draw_lines(game, plan, random, lines)
    if on_lines is None:
        return None
    filled = set(on_lines)
    if game.gravity:
        filled = {below for index in on_lines for below in range(index, game.area, game.cols)}

    xs_drawn = list(on_lines.values()).count("X")
    os_drawn = len(on_lines) - xs_drawn
    ply = max(marks, len(filled), 2 * xs_drawn - plan.lead, 2 * os_drawn + plan.lead)
    ply += (ply + plan.lead) % 2  # an odd lead needs an odd number of marks
    gaps = 1 if plan.floating else 0
    if ply + gaps > game.area:
        return None
    _grow(filled, ply + gaps, game, random)

    to_colour = sorted(filled - on_lines.keys())
    if plan.floating:
        supports = [index for index in to_colour if index - game.cols in filled]
        if not supports:
            return None
        to_colour.remove(random.choice(supports))
    random.shuffle(to_colour)
    due = {"X": (ply + plan.lead) // 2 - xs_drawn, "O": (ply - plan.lead) // 2 - os_drawn}
    return _coloured(game, on_lines, to_colour, due, random)


def mixed_boards(game: Game, random: Random, most_marks: int) -> Iterator[Board]:
    """Boards without end, by turns: from random play, one change away from that, and to a plan."""
    kinds = [plan for plan in plans(game) if plan.is_near()]
    while True:
        moves = random.randint(0, most_marks)
        played = play_out(game, random.choice(game.starters), moves, random.choice).board
        yield played
        yield _with_one_change(played, game, random, may_add=played.ply < most_marks)
        for plan in random.choices(kinds, k=_TRIES):
            drawn = planned_board(game, plan, random, random.randint(0, most_marks))
            if drawn is not None and drawn.ply <= most_marks:
                yield drawn
                break


def _with_one_change(board: Board, game: Game, random: Random, may_add: bool) -> Board:
    """The board with one cell changed. A mark is as likely to be chosen as an open cell."""
    marked = [index for index, mark in enumerate(board.cells) if mark != "."]
    playable = list(open_cells(board, game)) if may_add else []
    candidates = random.choice([marked or playable, playable or marked])
    cell = divmod(random.choice(candidates), game.cols)
    other_marks = [mark for mark in MARKS if mark != board[cell]]
    return board.with_mark(cell, random.choice(other_marks))


def _draw_lines(
    game: Game, plan: Plan, random: Random, given: Sequence[Line]
) -> dict[int, str] | None:
    """The owner of each cell on the plan's lines, or None if the two players' lines cross."""
    owners: dict[int, str] = {}
    for number, owner in enumerate(plan.owners):
        line = given[number] if number < len(given) else _random_line(game, random)
        if plan.overlines:
            line = _line_with_overlines(plan.overlines, game, random)
        for index in line:
            if owners.setdefault(index, owner) != owner:
                return None
    return owners


def _coloured(
    game: Game, on_lines: dict[int, str], to_colour: list[int], due: dict[str, int], random: Random
) -> Board:
    """Deal out the marks that are `due`, and where it can be helped make no line by accident."""
    geometry = geometry_of(game)
    cells = bytearray(b".") * game.area
    for index, mark in on_lines.items():
        cells[index] = ord(mark)
    for index in to_colour:
        mark = "X" if random.randrange(due["X"] + due["O"]) < due["X"] else "O"
        cells[index] = ord(mark)
        if due[OPPONENT[mark]] > 0 and geometry.completes_a_line(cells, index):
            mark = OPPONENT[mark]
            cells[index] = ord(mark)
        due[mark] -= 1
    return Board(game.rows, game.cols, cells.decode())


def _random_line(game: Game, random: Random) -> Line:
    if not game.is_grid:
        return random.choice(_listed_lines(game))
    down, across = random.choice(directions(game))
    rows, cols = line_origins(game, (down, across))
    row = random.choice(rows)
    col = random.choice(cols)
    return [(row + step * down) * game.cols + col + step * across for step in range(game.k)]


@lru_cache(maxsize=4)
def _listed_lines(game: Game) -> list[Line]:
    return list(all_lines(game))


def _line_with_overlines(count: int, game: Game, random: Random) -> list[int]:
    """A line in the middle row, and runs of k + 1 that end on it, going up and down by turns."""
    middle = game.rows // 2
    left = random.randint(0, max(0, game.cols - game.k))
    cells = [(middle, left + step) for step in range(game.k)]
    for step in range(count):
        way = 1 if step % 2 == 0 else -1
        cells += [(middle + way * rise, left + step) for rise in range(1, game.k + 1)]
    return [row * game.cols + col for row, col in cells if 0 <= row < game.rows and col < game.cols]


def _grow(filled: set[int], size: int, game: Game, random: Random) -> None:
    """Add random cells, which with gravity fall, until there are that many."""
    while len(filled) < size:
        index = random.randrange(game.area)
        while game.gravity and index + game.cols < game.area and index + game.cols not in filled:
            index += game.cols
        filled.add(index)
