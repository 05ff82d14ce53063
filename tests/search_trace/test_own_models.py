"""The model is right however it is used, and a reader's own model can be traced."""

import constraint
import numpy as np
import pytest
from constraint import AllDifferentConstraint, Problem, SomeInSetConstraint

import forward
from inarow import Game, ordering_model, read_board, trace_search

SOLVERS = [
    constraint.BacktrackingSolver,
    constraint.OptimizedBacktrackingSolver,
    constraint.RecursiveBacktrackingSolver,
]
TWO_LINES = "XXX./OO.O/XXX./O.O.", Game(4, 4, 3)


def by_hand(text, game=None, differ=True, lines=True, first_constraint=None, solver=None):
    game = game or Game()
    board = read_board(text, game)
    problem = Problem(solver)
    marks = {p: [divmod(i, game.cols) for i, c in enumerate(board.cells) if c == p] for p in "XO"}
    for first_ply, cells in enumerate(marks.values(), 1):
        problem.addVariables(cells, range(first_ply, board.ply + 1, 2))
    for each in filter(None, [first_constraint, differ and AllDifferentConstraint()]):
        problem.addConstraint(each)
    for line in sorted(map(sorted, forward.lines(game.rows, game.cols, game.k))) if lines else ():
        cells = [divmod(index, game.cols) for index in line]
        if any(set(cells) <= set(own) for own in marks.values()):
            problem.addConstraint(SomeInSetConstraint({board.ply}), cells)
    return problem


def test_a_constraint_added_after_a_solve_is_not_lost():
    model = ordering_model("XXX/OO./...")
    assert model.getSolution()
    model.addConstraint(lambda ply: ply == 2, [(0, 0)])
    assert (model.getSolutions(), model.getSolution(), list(model.getSolutionIter())) == (
        [],
        None,
        [],
    )


@pytest.mark.parametrize("first", ["X", "O", "either"])
def test_a_model_has_a_solution_just_if_a_game_reaches_its_board(first):
    game = Game(2, 3, 2, first=first)
    assert ordering_model("." * 6, game).getSolutions() == [{}]
    for cells in forward.fillings(game):
        has_one = ordering_model(cells, game).getSolution() is not None
        assert has_one == (cells in forward.reachable(game))


def test_the_printed_model_follows_each_change():
    model = ordering_model("XO.......")
    model.addVariables("ab", [1, 2])
    model.addConstraint("a < b")
    shown = str(model)
    assert [(each["a"], each["b"]) for each in model.getSolutions()] == [(1, 2)]
    assert ("'a': 1 2" in shown, shown.count("a < b"), str(model)) == (True, 1, shown)
    assert trace_search(model).witness == [(0, 0), (0, 1)]
    model.reset()
    assert "0 variables\n0 constraints" in str(model)


def test_a_model_has_a_limit():
    with pytest.raises(ValueError, match="limited to 2,000 marks"):
        ordering_model("XO" * 7200, Game(120, 120, 121))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("forwardcheck", [True, False])
def test_the_steps_are_the_calls_of_the_solver_itself(solver, forwardcheck):
    """A constraint that is added first is called first, at every ply that the solver tries."""
    tried = []

    class Spy(constraint.Constraint):
        def __call__(self, cells, domains, plies, forwardcheck=False):
            tried.append(list(plies.items())[-1])
            return True

    board, game = "OXO/XX.", Game(2, 3, 2)
    assert (
        by_hand(board, game, first_constraint=Spy(), solver=solver(forwardcheck)).getSolution()
        is None
    )
    trace = trace_search(board, game, problem=by_hand(board, game), solver=solver(forwardcheck))
    assert [(step.cell, step.ply) for step in trace.steps] == tried


@pytest.mark.parametrize(
    ("board", "game", "steps"),
    [
        ("XXX/OOX/OOX", Game(), [9, 25]),
        ("OXO/XX.", Game(2, 3, 2), [7, 24]),
        (*TWO_LINES, [636, 3822]),
    ],
)
def test_forward_checking_saves_steps(board, game, steps):
    without = constraint.OptimizedBacktrackingSolver(forwardcheck=False)
    assert [trace_search(board, game, solver=each).steps_taken for each in (None, without)] == steps


def test_an_added_constraint_is_in_the_conflict_and_the_model_is_left_as_it_was():
    def opens(ply):
        return ply == 1

    model = ordering_model("XXX/OOX/OOX")
    model.addConstraint(opens, [(0, 2)])
    shown = str(model)
    trace = trace_search(model)
    assert {"opens", "play_stops_at_a_line"} <= {each.name for each in trace.conflict}
    assert (str(model), "fits this model" in str(trace)) == (shown, True)


def test_a_plain_problem_gets_a_conflict_and_is_left_as_it_was():
    problem = by_hand("XXX/OO./...")
    assert trace_search("XXX/OO./...", problem=problem)
    assert len(problem.getSolutions()) == 12
    conflict = trace_search("XXX/OO./O..", problem=by_hand("XXX/OO./O..")).conflict
    assert [each.name for each in conflict] == ["domain", "SomeInSetConstraint"]


@pytest.mark.parametrize(
    ("board", "dropped", "move", "reason"),
    [
        ("XXX/OO./O..", "lines", 6, "X has won"),
        ("XX./.../...", "differ", 2, "both played at ply 1"),
    ],
)
def test_forward_play_marks_what_a_careless_model_finds(board, dropped, move, reason):
    trace = trace_search(board, problem=by_hand(board, **{dropped: False}))
    assert (bool(trace), trace.witness, trace.illegal_move) == (False, None, move)
    assert reason in trace.reason
    assert trace.reason in str(trace)


def test_a_model_from_a_start_is_played_from_there():
    assert trace_search(ordering_model("XOX/.../...", start="X........")).witness == [
        (0, 1),
        (0, 2),
    ]


def test_a_local_search_and_a_missing_variable_are_refused():
    with pytest.raises(ValueError, match="proves nothing"):
        trace_search("XO.......", solver=constraint.MinConflictsSolver())
    with pytest.raises(ValueError, match=r"O at \(0, 1\) has no variable"):
        trace_search("XO.......", problem=by_hand("X........"))


def test_each_place_on_the_slider_tells_of_its_own_step():
    trace = trace_search("OXO/XX.", Game(2, 3, 2))
    slider = trace._display_()
    for number, step in enumerate(trace.steps, 1):
        slider.go_to(number)
        headline, caption, *refusal = slider.view["words"]
        assert refusal == ([] if step.refused_by is None else [str(step.refused_by)])
        assert headline == f"Step {number} of 7"
        assert f"at {step.cell}: ply {step.ply}" in caption


def test_a_model_for_either_starter_is_traced_for_both():
    model = ordering_model("XXX/OO./O..", Game(first="either"))
    assert trace_search(model).witness[0] in [(1, 0), (1, 1), (2, 0)]


@pytest.mark.parametrize("result", [None, [], "a model"])
def test_what_is_no_problem_is_refused(result):
    with pytest.raises(ValueError, match="problem is a python-constraint Problem"):
        trace_search("XO.......", problem=result)


def test_numpys_integers_are_cells_and_plies():
    grid = np.array(read_board("XXX/OO./O.."))
    problem = Problem()
    for first_ply, player in enumerate("XO", 1):
        cells = [tuple(cell) for cell in np.argwhere(grid == player)]
        problem.addVariables(cells, np.arange(first_ply, 7, 2))
    problem.addConstraint(AllDifferentConstraint())
    trace = trace_search("XXX/OO./O..", problem=problem)
    assert (trace.witness, trace.illegal_move, "np." in str(trace)) == (None, 6, False)


def test_no_solution_and_an_illegal_one_are_told_apart():
    board = "XXX/OO./O.."
    none, illegal = (trace_search(board, problem=by_hand(board, lines=x)) for x in (True, False))
    assert (none.solution, len(illegal.solution)) == (None, 6)


@pytest.mark.parametrize("make", [ordering_model, by_hand])
@pytest.mark.parametrize("board", ["XX./.../...", "X../.../...", "XO./.X./..."])
@pytest.mark.parametrize("sums", [[0], [0, 1]])
def test_a_sum_on_an_emptied_domain_has_no_solution(make, board, sums):
    problem = make(board)
    for most in sums:
        problem.addConstraint(constraint.MaxSumConstraint(most))
    assert trace_search(board, problem=problem).conflict
    assert make is by_hand or problem.getSolutions() == []


@pytest.mark.parametrize("make", [ordering_model, by_hand])
@pytest.mark.parametrize("solves", [0, 2])
def test_each_constraint_is_listed_once_by_its_own_name(make, solves):
    def early(x, o):
        return x < o

    problem = make("XO.......")
    problem.addVariables("ab", [1, 2])
    problem.addConstraint("a * a < b")
    problem.addConstraint("a + b <= 3")
    problem.addConstraint(constraint.FunctionConstraint(early), [(0, 0), (0, 1)])
    for _ in range(solves):
        problem.getSolution()
    stated = trace_search("XO.......", problem=problem)._statement.constraints
    added = [each.name for each in stated if {"a", "b"} >= set(each.cells) or "ear" in each.name]
    assert sorted(added) == ["a * a < b", "a + b <= 3", "early"]


@pytest.mark.parametrize("cells", [[(0, 0), (0, 1)], [(0, 1), (0, 0)]])
def test_a_shared_ply_is_named_so_in_any_order_of_the_variables(cells):
    problem = Problem()
    problem.addVariables(cells, [1])
    reason = trace_search("OX.......", problem=problem).reason
    assert reason == "(0, 1) and (0, 0) are both played at ply 1"
