"""Every interpreter of the rule language gives any formula the same value."""

import ast

import numpy as np
import pytest
import z3
from hypothesis import HealthCheck, assume, given, reject, settings
from hypothesis import strategies as st
from sympy import And, false, true

import forward
from inarow import RULES, Rule, evaluate, expr, is_valid, rules
from inarow.display.formulas import latex
from inarow.evaluator import interpret
from inarow.expr import FIRST, SECOND, at, count, lines, some
from inarow.solvers.sympy_board import Circuit
from inarow.solvers.z3_board import Z3Board
from inarow.solvers.z3_every_size import Inexpressible, Universe, Z3EverySizeBoard
from inarow.speedups.arrays import Arrays
from inarow.speedups.compiled import compiled_on
from strategies import formulas, variants_and_boards

any_formula = formulas | formulas.map(lambda formula: formula & RULES[3].formula)


def by_sets(formula, board, game):
    """The language's meaning, in the plainest terms."""
    everywhere = frozenset(range(game.area))
    floor = set(range(game.area - game.cols, game.area))
    meanings = {
        "first": lambda: {i for i in everywhere if board.cells[i] == "X"},
        "second": lambda: {i for i in everywhere if board.cells[i] == "O"},
        "board": lambda: everywhere,
        "gravity": lambda: game.gravity,
        "at": lambda *cell: {i for i in everywhere if divmod(i, game.cols) == cell},
        "union": lambda a, b: a | b,
        "intersection": lambda a, b: a & b,
        "difference": lambda a, b: a - b,
        "supported": lambda a: floor | {i for i in everywhere if i + game.cols in a},
        "lines": lambda a: forward.lines_within(a, game),
        "common": lambda found: everywhere.intersection(*found),
        "constant": int,
        "count": len,
        "count_lines": len,
        "plus": lambda a, b: a + b,
        "minus": lambda a, b: a - b,
        "some": bool,
        "some_line": bool,
        "at_most": lambda a, b: a <= b,
        "less": lambda a, b: a < b,
        "equal": lambda a, b: a == b,
        "not": lambda a: not a,
        "and": lambda a, b: a and b,
        "or": lambda a, b: a or b,
        "implies": lambda a, b: b or not a,
    }
    return interpret(formula, meanings, {})


def by_sympy(formula, board, game):
    circuit = Circuit(game)
    position = circuit.any_board()
    top = circuit.translate(formula, position)
    values = {}
    for symbols, player in ((position.first, "X"), (position.second, "O")):
        for symbol, mark in zip(symbols, board.cells, strict=True):
            values[symbol] = true if mark == player else false
    for inputs, gate in circuit.gates.items():
        values[gate] = And(*(part.xreplace(values) for part in inputs))
    return bool(top.xreplace(values))


@settings(max_examples=400)
@given(any_formula, variants_and_boards(7))
def test_the_evaluator_and_its_speed_ups_mean_what_sets_mean(formula, game_and_board):
    game, board = game_and_board
    grid = np.array(list(board.cells)).reshape(game.rows, game.cols, 1)
    expected = by_sets(formula, board, game)
    assert evaluate(formula, board, game) == expected
    assert compiled_on(board, game, "X")(formula) == expected
    assert Arrays(game, grid == "X", grid == "O").holds(formula).tolist() == [expected]


@settings(max_examples=200)
@given(any_formula, variants_and_boards(3))
def test_sympy_agrees_with_the_evaluator(formula, game_and_board):
    game, board = game_and_board
    assert by_sympy(formula, board, game) == evaluate(formula, board, game)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
@settings(max_examples=40)
@given(variants_and_boards(4))
def test_sympy_agrees_with_the_evaluator_on_each_rule(rule, game_and_board):
    game, board = game_and_board
    assert by_sympy(rule.formula, board, game) == evaluate(rule, board, game)


@settings(max_examples=200)
@given(any_formula, variants_and_boards(4), st.randoms())
def test_cp_sat_agrees_with_the_evaluator(formula, game_and_board, random):
    from ortools.sat.python import cp_model  # which some systems lack

    from inarow.solvers.cpsat_board import CpSatBoard

    game, board = game_and_board
    # A cell that is known beforehand is folded into constants, so both ways are tried.
    known = {cell: mark for cell, mark in enumerate(board.cells) if random.random() < 0.3}
    unknown = CpSatBoard(game, "X", known)
    for literals, player in ((unknown.first, "X"), (unknown.second, "O")):
        for literal, mark in zip(literals, board.cells, strict=True):
            unknown.add_clause([literal if mark == player else -literal])
    truth = unknown.translate(formula)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(unknown.model) == cp_model.OPTIMAL
    unknown.add_clause([-truth if evaluate(formula, board, game) else truth])
    assert solver.solve(unknown.model) == cp_model.INFEASIBLE


FROM_LATEX = {
    r"$\displaystyle ": "", r"\begin{aligned} & ": "", r" \end{aligned}": "", "$": "",
    r"\\ \land\; &": "and", r"\land": "and", r"\lor": "or", r"\lnot\,": "not",
    r"\Rightarrow": "implies", r"\le ": "<= ", r"\ne \emptyset": "!= set()", r"\cup": "|",
    r"\bigcap \mathrm{lines}": "common_to_lines", r"\cap": "&", r"\setminus": "-",
    r"\lvert ": "count(", r" \rvert": ")", r"\{": "at", r"\}": "", r"\mathrm{": "", "}": "",
}  # fmt: skip


class Implications(ast.NodeTransformer):
    def visit_IfExp(self, node):
        self.generic_visit(node)
        return ast.BoolOp(ast.Or(), [ast.UnaryOp(ast.Not(), node.body), node.orelse])


def as_read(text, board, game):
    """The value of a written formula, with Python's own precedence and sets."""
    everywhere = frozenset(range(game.area))
    floor = set(range(game.area - game.cols, game.area))
    names = {
        "first": {i for i in everywhere if board.cells[i] == "X"},
        "second": {i for i in everywhere if board.cells[i] == "O"},
        "board": everywhere,
        "gravity": game.gravity,
        "at": lambda *cell: {i for i in everywhere if divmod(i, game.cols) == cell},
        "supported": lambda a: floor | {i for i in everywhere if i + game.cols in a},
        "lines": lambda a: set(forward.lines_within(a, game)),
        "common": lambda found: everywhere.intersection(*found),
        "common_to_lines": lambda a: everywhere.intersection(*forward.lines_within(a, game)),
        "count": len,
        "some": bool,
    }
    # Python has no "implies", so it stands in the one operator that binds less tightly than "or".
    code = text.replace(" = ", " == ").replace("implies", "if None else")
    tree = ast.fix_missing_locations(Implications().visit(ast.parse(code, mode="eval")))
    return eval(compile(tree, "formula", "eval"), names)


@settings(max_examples=300)
@given(formulas, variants_and_boards(3))
def test_any_formula_means_what_is_written_out(formula, game_and_board):
    game, board = game_and_board
    assume("where" not in repr(formula))
    from_latex = latex(formula)
    for command, words in FROM_LATEX.items():
        from_latex = from_latex.replace(command, words)
    expected = evaluate(formula, board, game)
    assert as_read(repr(formula), board, game) == expected
    assert as_read(from_latex, board, game) == expected


def test_a_formula_reads_as_it_was_written():
    assert repr(rules.winner_exclusivity.formula) == (
        "not (some(lines(first)) and some(lines(second)))"
    )
    assert repr(count(FIRST - (SECOND | at(0, 1))) < 2) == "count(first - (second | at(0, 1))) < 2"


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: some(FIRST) and some(SECOND),
        lambda: 0 <= count(FIRST) <= 1,
        lambda: some(FIRST) & count(SECOND),
        lambda: lines(some(FIRST)),
        lambda: Rule("code", "A function.", lambda board: True),
    ],
)
def test_a_misbuilt_formula_is_refused(mistake):
    with pytest.raises(TypeError):
        mistake()


def test_without_names_the_rules_when_one_is_misspelt():
    assert rules.without(rules.count_relation, "no_floating_marks") == RULES[1:4]
    with pytest.raises(ValueError, match="choose from count_relation"):
        rules.without("counts")


@pytest.mark.parametrize(
    ("node", "text", "mathematics"),
    [
        (count(FIRST) <= 1, "count(first) <= 1", r"\rvert \le 1"),
        (count(FIRST) >= 1, "1 <= count(first)", r"1 \le \lvert"),
        (count(FIRST) > 1, "1 < count(first)", r"1 < \lvert"),
        (count(FIRST).equals(1), "count(first) = 1", r"\rvert = 1"),
        (5 - count(FIRST) - 1, "5 - (count(first) + 1)", r"5 - (\lvert"),
        (
            FIRST - SECOND - at(0, 0),
            "first - (second | at(0, 0))",
            r"\setminus (\mathrm{second} \cup",
        ),
        (FIRST & SECOND & expr.BOARD, "first & second & board", r"\cap \mathrm{board}"),
        (expr.GRAVITY | ~expr.GRAVITY, "gravity or not gravity", r"\lor \lnot"),
        (expr.GRAVITY.implies(some(FIRST)), "gravity implies some(first)", r"\Rightarrow"),
        (expr.supported(expr.common(lines(FIRST))), "supported(common(lines(first)))", r"\bigcap"),
        (some(FIRST) & some(SECOND), "some(first) and some(second)", r"\emptyset \\ \land"),
    ],
    ids=range(11),
)
def test_each_primitive_is_written_as_itself(node, text, mathematics):
    assert repr(node) == text
    assert mathematics in latex(node)


@pytest.mark.parametrize(
    "mistake", [lambda: Rule("a", "A.", FIRST & at(1, 1)), lambda: at(1, 1) in FIRST]
)
def test_cells_used_as_a_truth_get_a_hint(mistake):
    with pytest.raises(TypeError, match=r"some\("):
        mistake()


def test_nesting_has_a_limit_that_every_interpreter_can_bear():
    formula = some(FIRST)
    for _ in range(expr.MAX_DEPTH - 2):
        formula = ~formula
    assert is_valid("X........", rules=[Rule("deep", "Deep.", formula)])
    assert evaluate(formula, "X........")
    with pytest.raises(ValueError, match="nested"):
        ~formula  # noqa: B018


@settings(max_examples=100)
@given(any_formula, variants_and_boards(3))
def test_z3_on_one_game_agrees_with_the_evaluator(formula, game_and_board):
    game, board = game_and_board
    unknown = Z3Board(game)
    values = [
        (variable, z3.BoolVal(mark == player, unknown.context))
        for variables, player in ((unknown.first, "X"), (unknown.second, "O"))
        for variable, mark in zip(variables, board.cells, strict=True)
    ]
    value = z3.simplify(z3.substitute(unknown.translate(formula), values))
    assert bool(value) == evaluate(formula, board, game)


class RealGrid(Universe):
    """The blanks of the every-size form, filled in with one game's cells and lines."""

    def __init__(self, game):
        self.game, self.context = game, None
        self.is_end_of = lambda cell, line: z3.BoolVal(cell in forward.ends(line, game))
        self.lies_on = lambda cell, line: z3.BoolVal(cell in line)
        self.on_floor = lambda cell: z3.BoolVal(cell + game.cols >= game.area)
        self.beneath = lambda cell: (cell + game.cols) % game.area

    def every_cell(self, test):
        return z3.BoolVal(all(z3.simplify(test(cell)) for cell in range(self.game.area)))

    def every_line(self, test):
        found = forward.lines_of(self.game)
        return z3.BoolVal(all(z3.simplify(test(line)) for line in found))


def real_position(game, board):
    first, second = (lambda cell, p=p: z3.BoolVal(board.cells[cell] == p) for p in "XO")
    counts = dict(zip(("first", "second", "empty"), map(board.count, "XO."), strict=True))
    counts = {kind: z3.IntVal(number) for kind, number in counts.items()}
    return Z3EverySizeBoard(RealGrid(game), game, first, second, counts)


@settings(max_examples=60)
@given(variants_and_boards(4))
def test_what_the_every_size_form_assumes_is_true_of_real_grids(game_and_board):
    assert all(map(z3.simplify, real_position(*game_and_board).assumptions()))


@settings(max_examples=200, suppress_health_check=[HealthCheck.filter_too_much])
@given(formulas | st.sampled_from([rule.formula for rule in RULES]), variants_and_boards(3))
def test_the_every_size_form_agrees_with_the_evaluator_wherever_it_speaks(formula, game_and_board):
    game, board = game_and_board
    try:
        value = real_position(game, board).translate(formula)
    except Inexpressible:
        reject()
    assert bool(z3.simplify(value)) == evaluate(formula, board, game)
