"""States to CP-SAT that a board has a move order, for the games in which the rules do not suffice.

Like `ordering`, this speaks only of play. Every cell has a ply of its own, and is marked just if
that ply has been played.
"""

from collections.abc import Sequence
from typing import Any

from ..game import Game
from ..geometry import all_lines, geometry_of
from ..solvers.cpsat_board import CpSatBoard


def state_the_order(board: CpSatBoard, game: Game, marks: Any, opening: Sequence[int]) -> None:
    """Require an order that starts with `opening`. `marks` is the sum that counts the marks."""
    model = board.model
    last_ply = model.new_int_var(0, game.area, "")
    model.add(last_ply == marks)
    plies = [model.new_int_var(1, game.area, "") for _ in range(game.area)]
    model.add_all_different(plies)
    for number, cell in enumerate(opening, 1):
        model.add(plies[cell] == number)

    # The first player has the odd plies that have been played, and the second the even ones.
    for ply, by_first, by_second in zip(plies, board.first, board.second, strict=True):
        is_marked = board.some([by_first, by_second])
        turn = model.new_int_var(0, game.area // 2, "")
        model.add(ply == 2 * turn + 1).only_enforce_if(board.variable(by_first))
        model.add(ply == 2 * turn).only_enforce_if(board.variable(by_second))
        model.add(ply <= last_ply).only_enforce_if(board.variable(is_marked))
        model.add(ply > last_ply).only_enforce_if(board.variable(-is_marked))

    # With gravity, a cell comes after the one beneath it.
    if game.gravity:
        for cell in range(game.area - game.cols):
            model.add(plies[cell] > plies[cell + game.cols])

    _stop_at_a_line(board, game, plies, last_ply)


def _stop_at_a_line(board: CpSatBoard, game: Game, plies: list[Any], last_ply: Any) -> None:
    """A filled line holds the last ply, unless a mark at one end had made it an overline first."""
    model = board.model
    is_last = [board.new_literal() for _ in plies]
    for ply, literal in zip(plies, is_last, strict=True):
        model.add(ply == last_ply).only_enforce_if(board.variable(literal))

    for line in all_lines(game):
        ends = geometry_of(game).ends(line)
        comes_first = {end: board.new_literal() for end in ends}
        if ends:
            completed = model.new_int_var(1, game.area, "")
            model.add_max_equality(completed, [plies[cell] for cell in line])
            for end, literal in comes_first.items():
                model.add(plies[end] < completed).only_enforce_if(board.variable(literal))
        for marks in (board.first, board.second):
            is_filled = board.every(marks[cell] for cell in line)
            was_too_long = [board.every([marks[end], comes_first[end]]) for end in ends]
            board.add_clause([-is_filled, *(is_last[cell] for cell in line), *was_too_long])
