"""`find`, beside a CP-SAT model written by hand for each goal. Both must find the same length."""

from functools import partial

from ortools.sat.python import cp_model

import forward
from inarow import CONNECT_FOUR, GOMOKU, QUBIC, Game
from inarow import find as find_game
from inarow.expr import FIRST, cells, count, lines, some
from timing import show, timed


def places_of(game):
    return sorted(map(sorted, forward.lines_of(game)))


def fewest(model, marks):
    model.minimize(marks)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return round(solver.objective_value) if status == cp_model.OPTIMAL else None


def draw(game, places):
    model = cp_model.CpModel()
    is_x = [model.new_bool_var("") for _ in range(game.area)]
    model.add(sum(is_x) == (game.area + 1) // 2)
    for line in places:
        model.add_bool_or([is_x[cell] for cell in line])
        model.add_bool_or([~is_x[cell] for cell in line])
    return fewest(model, game.area)


def win(game, places, lead, least_lines=1, counts=lambda line: True):
    """The fewest marks for a win by X, with a `lead` of 1, or by O, on lines that count."""
    model = cp_model.CpModel()
    every = range(game.area)
    winner, loser, last = ([model.new_bool_var("") for _ in every] for _ in range(3))
    model.add(sum(winner) == sum(loser) + lead)
    model.add_exactly_one(last)
    for cell in every:
        model.add_at_most_one(winner[cell], loser[cell])
        if game.gravity and cell + game.cols < game.area:
            below = cell + game.cols
            model.add(winner[cell] + loser[cell] + last[below] <= winner[below] + loser[below])
    made = []
    for line in places:
        model.add_bool_or([~loser[cell] for cell in line])
        model.add_bool_or([~winner[cell] for cell in line] + [last[cell] for cell in line])
        if counts(line):
            made.append(model.new_bool_var(""))
            model.add_bool_and([winner[cell] for cell in line]).only_enforce_if(made[-1])
    model.add(sum(made) >= least_lines)
    return fewest(model, sum(winner) + sum(loser))


def find(scratch):
    top_row = cells((0, col) for col in range(7))
    drawn = {"status": "draw"}
    goals = [
        ("a draw on 7x7, k=3", Game(7, 7, 3), drawn, draw),
        ("a draw on Qubic", QUBIC, drawn, draw),
        ("a draw on Gomoku", GOMOKU, drawn, draw),
        ("no draw on 3x3x3", Game(9, 3, 3, layers=3), drawn, draw),
        (
            "Qubic, three lines at once",
            QUBIC,
            {"where": count(lines(FIRST)) >= 3},
            partial(win, lead=1, least_lines=3),
        ),
        ("Gomoku, O wins", GOMOKU, {"status": "o_won"}, partial(win, lead=0)),
        (
            "Connect Four, a win in the top row",
            CONNECT_FOUR,
            {"where": some(lines(FIRST & top_row))},
            partial(win, lead=1, counts=lambda line: line[-1] < 7),
        ),
    ]
    find_game(Game(4, 4), status="draw")  # so that no goal pays for the imports
    for name, game, goal, by_hand in goals:
        report, ours = timed(find_game, game, **goal)
        moves, theirs = timed(by_hand, game, places_of(game))
        assert moves == (report and report.board.ply)
        show(f"find, {name}: {moves} moves", ours, theirs)
