"""The same questions put to OR-Tools CP-SAT. Each function says whether a board is reachable.

None means that the solver ran out of time.
"""

from ortools.sat.python import cp_model


def _marks(board):
    return {divmod(index, board.cols): m for index, m in enumerate(board.cells) if m != "."}


def _complete_lines(marks, k):
    for (row, col), mark in marks.items():
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            length = 1
            while length < k and marks.get((row + length * down, col + length * across)) == mark:
                length += 1
            if length == k:
                yield [(row + step * down, col + step * across) for step in range(k)]


def _solvable(model, time_limit):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # faster than several on models this small
    solver.parameters.max_time_in_seconds = time_limit
    status = solver.solve(model)
    return None if status == cp_model.UNKNOWN else status in (cp_model.OPTIMAL, cp_model.FEASIBLE)


def full_ordering(board, game, time_limit=60):
    """A variable for each mark: its ply."""
    marks, model = _marks(board), cp_model.CpModel()
    turns = {
        player: cp_model.Domain.from_values(range(start, len(marks) + 1, 2))
        for player, start in (("X", 1), ("O", 2))
    }
    plies = {cell: model.new_int_var_from_domain(turns[mark], "") for cell, mark in marks.items()}
    model.add_all_different(plies.values())
    for line in _complete_lines(marks, game.k):
        model.add_max_equality(len(marks), [plies[cell] for cell in line])
    if game.gravity:
        for (row, col), ply in plies.items():
            if row + 1 < game.rows:
                model.add(plies[row + 1, col] < ply)
    return _solvable(model, time_limit)


def last_stone(board, game, time_limit=60):
    """A Boolean for each of the last mover's marks: whether it came last."""
    marks, model = _marks(board), cp_model.CpModel()
    if board.count("X") - board.count("O") not in (0, 1):
        return False
    mover = "X" if len(marks) % 2 else "O"
    last = {cell: model.new_bool_var("") for cell, mark in marks.items() if mark == mover}
    model.add_exactly_one(last.values())
    for line in _complete_lines(marks, game.k):
        model.add_bool_or([last[cell] for cell in line if cell in last])
    return _solvable(model, time_limit)
