"""Random boards that are nearly right: the ones that a random filling almost never gives.

Each is drawn to a plan, which says who has lines and who is ahead. Whether the result is valid is
for the caller to find out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from ..board import Board
from ..game import OPPONENT, Game, Status
from ..geometry import all_lines, geometry_of, open_cells, status_of
from ..geometry.base import Line
from ..geometry.grid import directions, line_origins

_TRIES = 8  # a plan can fail, as when two players' lines cross


class Plan(NamedTuple):
    owners: str  # a letter for each line to draw
    lead: int  # X's marks less O's
    floating: bool = False  # with gravity, whether to leave a gap under some mark
    overlines: int = 0  # with exact runs, how many of the first line's cells end an overline

    def is_near(self) -> bool:
        """Whether the plan has no more than one odd thing about it."""
        return bool(self.owners) + (self.lead not in (0, 1)) + self.floating <= 1


def plans(game: Game) -> list[Plan]:
    """Every kind of board, the plainest first."""
    owners = ["", "X", "O", "XO", "XX", "OO"] if next(all_lines(game), None) else [""]
    gaps = [False, True] if game.gravity else [False]
    found = [
        Plan(lines, lead, gap) for gap, lines, lead in product(gaps, owners, (0, 1, -1, 2, -2))
    ]
    if game.exact:
        kinds = product(owners[1:3], (0, 1, -1), (1, game.k))
        found += [Plan(owner, lead, overlines=overlines) for owner, lead, overlines in kinds]
    return found


def planned_board(
    game: Game, plan: Plan, random: Random, marks: int, lines: Sequence[Line] = ()
) -> Board | None:
    """A board with `marks` marks, or the fewest more that the plan needs; None if it went wrong.

    The plan's lines are the first of `lines`, and then random ones.
    """
    cells: dict[int, str] = {}
    for number, owner in enumerate(plan.owners):
        line = lines[number] if number < len(lines) else _random_line(game, random)
        line = _with_overlines(plan.overlines, game, random) if plan.overlines else line
        if any(cells.setdefault(index, owner) != owner for index in line):
            return None
    spots = set(cells)
    if game.gravity:
        spots = {below for index in cells for below in range(index, game.area, game.cols)}
    drawn = {player: list(cells.values()).count(player) for player in "XO"}
    ply = max(marks, len(spots), 2 * drawn["X"] - plan.lead, 2 * drawn["O"] + plan.lead)
    ply += (ply + plan.lead) % 2
    if ply + plan.floating > game.area:
        return None
    _grow(spots, ply + plan.floating, game, random)
    free = sorted(spots - cells.keys())
    if plan.floating:
        if not (props := [index for index in free if index - game.cols in spots]):
            return None
        free.remove(random.choice(props))
    random.shuffle(free)
    text, geometry = bytearray(b".") * game.area, geometry_of(game)
    for index, mark in cells.items():
        text[index] = ord(mark)
    due = {"X": (ply + plan.lead) // 2 - drawn["X"], "O": (ply - plan.lead) // 2 - drawn["O"]}
    for index in free:
        mark = "X" if random.randrange(due["X"] + due["O"]) < due["X"] else "O"
        text[index] = ord(mark)
        if due[OPPONENT[mark]] and geometry.completes_a_line(text, index):
            text[index] = ord(mark := OPPONENT[mark])
        due[mark] -= 1
    return Board(game.rows, game.cols, text.decode())


def drawn_board(game: Game, random: Random, swaps: int = 5_000) -> Board | None:
    """A full board with fair counts and no line, if local search finds one (min-conflicts)."""
    first, geometry = game.starters[0], geometry_of(game)
    cells = bytearray(((first + OPPONENT[first]) * game.area)[: game.area], "ascii")
    random.shuffle(cells)

    def conflicts(*indices: int) -> int:
        return sum(geometry.completes_a_line(cells, index) for index in indices)

    while swaps > 0:
        if not (on_lines := list(filter(conflicts, range(game.area)))):
            return Board(game.rows, game.cols, cells.decode())
        for a in on_lines:
            before, swaps = conflicts(a, b := random.randrange(game.area)), swaps - 1
            cells[a], cells[b] = cells[b], cells[a]
            if conflicts(a, b) > before - bool(before):
                cells[a], cells[b] = cells[b], cells[a]
    return None


def mixed_boards(game: Game, random: Random, most_marks: int) -> Iterator[Board]:
    """Boards without end, by turns: from random play, one change away from that, and to a plan."""
    kinds = list(filter(Plan.is_near, plans(game)))
    while True:
        board = _played(game, random, random.randint(0, most_marks))
        yield board
        marked = [index for index, mark in enumerate(board.cells) if mark != "."]
        empty = list(open_cells(board, game)) if board.ply < most_marks else []
        cell = divmod(random.choice(random.choice([marked or empty, empty or marked])), game.cols)
        yield board.with_mark(cell, random.choice(".XO".replace(board[cell], "")))
        for plan in random.choices(kinds, k=_TRIES):
            drawn = planned_board(game, plan, random, random.randint(0, most_marks))
            if drawn and drawn.ply <= most_marks:
                yield drawn
                break


def _played(game: Game, random: Random, moves: int) -> Board:
    board, mark = Board(game.rows, game.cols, "." * game.area), random.choice(game.starters)
    while board.ply < moves and status_of(board, game) is Status.PENDING:
        cell = divmod(random.choice(list(open_cells(board, game))), game.cols)
        board, mark = board.with_mark(cell, mark), OPPONENT[mark]
    return board


def _random_line(game: Game, random: Random) -> Line:
    if not game.is_grid:
        return random.choice(_listed_lines(game))
    down, across = random.choice(directions(game))
    row, col = map(random.choice, line_origins(game, (down, across)))
    return [(row + step * down) * game.cols + col + step * across for step in range(game.k)]


_listed_lines = lru_cache(4)(lambda game: list(all_lines(game)))


def _with_overlines(count: int, game: Game, random: Random) -> list[int]:
    """A line in the middle row, and runs of k + 1 that end on it, going up and down by turns."""
    row, left = game.rows // 2, random.randint(0, max(0, game.cols - game.k))
    cells = [(row, left + step) for step in range(game.k)]
    for step in range(count):
        cells += [(row + (-1) ** step * rise, left + step) for rise in range(1, game.k + 1)]
    return [r * game.cols + c for r, c in cells if 0 <= r < game.rows and c < game.cols]


def _grow(spots: set[int], size: int, game: Game, random: Random) -> None:
    """Add random cells, which with gravity fall, until there are that many."""
    while len(spots) < size:
        index = random.randrange(game.area)
        while game.gravity and index + game.cols < game.area and index + game.cols not in spots:
            index += game.cols
        spots.add(index)
