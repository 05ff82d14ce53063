"""The rules, the search, forward play and the proofs all share this, so it gets its own answer."""

from itertools import product

from hypothesis import given

import forward
from inarow import Game
from inarow.board import indices
from inarow.geometry import all_lines, complete_lines, geometry_of, status_of
from strategies import games_and_boards


def test_the_lines_of_every_geometry_up_to_8x8():
    for sizes in product(range(1, 9), range(1, 9), range(1, 10)):
        found = list(map(frozenset, all_lines(Game(*sizes))))
        assert (set(found), len(found)) == (forward.lines(*sizes), len(forward.lines(*sizes)))


@given(games_and_boards(7))
def test_the_complete_lines_of_any_board(game_and_board):
    game, board = game_and_board
    every = forward.lines(game.rows, game.cols, game.k)
    owners = {line: {board.cells[index] for index in line} for line in every}
    complete = {line for line in every if owners[line] in ({"X"}, {"O"})}
    assert set(map(frozenset, complete_lines(board, game))) == complete
    if len({board.cells[min(line)] for line in complete}) < 2:
        assert status_of(board, game) == forward.status(board.cells, game)


def test_the_cells_common_to_the_lines_of_every_4x3_set():
    for k in (2, 3):
        grid, every = geometry_of(Game(4, 3, k)), forward.lines(4, 3, k)
        for cells in range(2**12):
            within = [line for line in every if all(cells >> index & 1 for index in line)]
            shared = set(range(12)).intersection(*within)
            assert set(indices(grid.common(grid.lines(cells)))) == shared
