"""The same questions put to OR-Tools CP-SAT. None means that the solver ran out of time."""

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


def _solver(time_limit):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # faster than several on models this small
    solver.parameters.max_time_in_seconds = time_limit
    return solver


def _solvable(model, time_limit):
    status = _solver(time_limit).solve(model)
    return None if status == cp_model.UNKNOWN else status in (cp_model.OPTIMAL, cp_model.FEASIBLE)


def full_ordering(board, game, time_limit=60):
    """Whether the board is reachable, with a variable for each mark: its ply."""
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
    """The same, with a Boolean for each of the last mover's marks: whether it came last."""
    marks, model = _marks(board), cp_model.CpModel()
    if board.count("X") - board.count("O") not in (0, 1):
        return False
    mover = "X" if len(marks) % 2 else "O"
    last = {cell: model.new_bool_var("") for cell, mark in marks.items() if mark == mover}
    model.add_exactly_one(last.values())
    for line in _complete_lines(marks, game.k):
        model.add_bool_or([last[cell] for cell in line if cell in last])
    return _solvable(model, time_limit)


def cheapest(prices, game, after=None, time_limit=5):
    """The least price of a reachable board. Each cell has one for X, for O and for empty."""
    model, cells = cp_model.CpModel(), range(game.area)
    x, o, empty, last = ([model.new_bool_var("") for _ in cells] for _ in range(4))
    x_was_last = model.new_bool_var("")
    model.add(sum(x) == sum(o) + x_was_last)
    model.add_at_most_one(last)
    for cell in cells:
        model.add_exactly_one(x[cell], o[cell], empty[cell])
        model.add_bool_or(~last[cell], x[cell], ~x_was_last)
        model.add_bool_or(~last[cell], o[cell], x_was_last)
        if after and after.cells[cell] != ".":
            model.add_bool_and((x if after.cells[cell] == "X" else o)[cell], ~last[cell])
    everywhere = {divmod(cell, game.cols): "X" for cell in cells}
    for line in _complete_lines(everywhere, game.k):
        line = [row * game.cols + col for row, col in line]
        for marks in (x, o):
            model.add_bool_or([~marks[cell] for cell in line] + [last[cell] for cell in line])
    if game.gravity:
        _add_order(model, game, after, x, empty, last)
    paid = zip(prices, x, o, empty, strict=True)
    model.minimize(sum(p[0] * a + p[1] * b + p[2] * c for p, a, b, c in paid))
    solver = _solver(time_limit)
    return solver.objective_value if solver.solve(model) == cp_model.OPTIMAL else None


def _add_order(model, game, after, x, empty, last):
    """Every cell takes a ply, the empty ones after the marks, and each after the one beneath."""
    marks, played = game.area - sum(empty), after.ply if after else 0
    plies = [model.new_int_var(1, game.area, "") for _ in x]
    model.add_all_different(plies)
    for cell, ply in enumerate(plies):
        turn = model.new_int_var(0, game.area, "")
        model.add(ply == 2 * turn + x[cell]).only_enforce_if(~empty[cell])
        model.add(ply <= marks).only_enforce_if(~empty[cell])
        model.add(ply > marks).only_enforce_if(empty[cell])
        model.add(ply == marks).only_enforce_if(last[cell])
        if cell + game.cols < game.area:
            model.add(plies[cell + game.cols] < ply)
        if after and after.cells[cell] != ".":
            model.add(ply <= played)
