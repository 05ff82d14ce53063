"""Random boards that are nearly right: the ones that a random filling almost never gives.

A sketch is drawn to a plan, which says who has lines and who is ahead. Whether the result is valid
is for the caller to find out.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from ..board import Board
from ..game import OPPONENT, Game, Status
from ..geometry import directions, line_origins, status_of
from ..play import open_cells

Line = Sequence[int]

_TRIES = 8  # a sketch can fail, as when two players' lines cross


class Plan(NamedTuple):
    owners: str  # a letter for each line to draw
    lead: int  # X's marks less O's
    floating: bool = False  # with gravity, whether to leave a gap under some mark

    def is_near(self) -> bool:
        """Whether the plan has no more than one odd thing about it."""
        return bool(self.owners) + (self.lead not in (0, 1)) + self.floating <= 1


def plans(game: Game) -> list[Plan]:
    """Every kind of sketch, the plainest first."""
    owners = ["", "X", "O", "XO", "XX", "OO"] if directions(game) else [""]
    gaps = [False, True] if game.gravity else [False]
    return [Plan(lines, lead, gap) for gap, lines, lead in product(gaps, owners, (0, 1, -1, 2, -2))]


def planned_board(
    game: Game, plan: Plan, random: Random, marks: int, lines: Sequence[Line] = ()
) -> Board | None:
    """A board with `marks` marks, or the fewest more that the plan needs; None if it went wrong.

    The plan's lines are the first of `lines`, and then random ones.
    """
    cells: dict[int, str] = {}
    for number, owner in enumerate(plan.owners):
        line = lines[number] if number < len(lines) else _random_line(game, random)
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
    due = {"X": (ply + plan.lead) // 2 - drawn["X"], "O": (ply - plan.lead) // 2 - drawn["O"]}
    for index in free:
        mark = "X" if random.randrange(due["X"] + due["O"]) < due["X"] else "O"
        if due[OPPONENT[mark]] and _completes_a_line(cells, index, mark, game):
            mark = OPPONENT[mark]
        cells[index] = mark
        due[mark] -= 1
    text = bytearray(b".") * game.area
    for index, mark in cells.items():
        text[index] = ord(mark)
    return Board(game.rows, game.cols, text.decode())


def mixed_boards(game: Game, random: Random, most_marks: int) -> Iterator[Board]:
    """Boards without end, by turns: from random play, one change away from that, and sketched."""
    kinds = list(filter(Plan.is_near, plans(game)))
    while True:
        board = _played(game, random, random.randint(0, most_marks))
        yield board
        marked = [index for index, mark in enumerate(board.cells) if mark != "."]
        empty = list(open_cells(board, game)) * (board.ply < most_marks)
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
    down, across = random.choice(directions(game))
    row, col = map(random.choice, line_origins(game, (down, across)))
    return [(row + step * down) * game.cols + col + step * across for step in range(game.k)]


def _grow(spots: set[int], size: int, game: Game, random: Random) -> None:
    """Add random cells, which with gravity fall, until there are that many."""
    while len(spots) < size:
        index = random.randrange(game.area)
        while game.gravity and index + game.cols < game.area and index + game.cols not in spots:
            index += game.cols
        spots.add(index)


def _completes_a_line(cells: dict[int, str], index: int, mark: str, game: Game) -> bool:
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        run = 1
        for sign in (1, -1):
            row, col = divmod(index, game.cols)
            while 0 <= (col := col + sign * across) < game.cols:
                if cells.get((row := row + sign * down) * game.cols + col) != mark:
                    break
                run += 1
        if run >= game.k:
            return True
    return False
