"""The promise to users: a program that follows a release's manual keeps working, and what a
release saved (`--json` lines, and a pickled `Game` or `Board`) opens in every later one.

Pin here what each manual offers. A line may change only where users gain by the break, and
CHANGELOG.md gives the upgrade step. A line about saved data never changes.
"""

import inspect
import json
import pickle
import sys
from importlib import import_module
from io import StringIO

import pytest

import inarow
from inarow import CONNECT_FOUR, TIC_TAC_TOE, Board, Game

NAMES = {
    "inarow": "Board BoardError CONNECT_FOUR Census Entry GOMOKU Game IllegalMoveError Proof RULES "
    "Report Rule Status TIC_TAC_TOE Theorem Violation WorkLimitError census check check_file "
    "count_witnesses follows_at_every_size is_valid is_valid_many outcome prove read_board replay "
    "sample_witness witness witnesses expr rules validator "
    "CrossCheck GameEntry MalformedMovesError Repair Verdicts check_games check_many "
    "check_sequence cross_check from_planes legal_moves most_likely nearest prove_every_size "
    "read_moves repairs write_moves errors notebook ordering testing "
    "Completions QUBIC STANDARD_GOMOKU Step check_step completions evaluate trace winning_lines "
    "BoardLike find SearchTrace ordering_model trace_search to_sympy",
    "inarow.testing": "Case Comparison Disagreement Estimate compare edge_cases "
    "estimate_positions positions sample_boards strategies leetcode_names compare_source",
    "inarow.testing.strategies": "boards games",
    "inarow.expr": "BOARD FIRST GRAVITY SECOND Cells Formula Lines Number Rule at common count "
    "lines some supported all_of any_of cells",
    "inarow.rules": "RULES count_relation winner_exclusivity winner_implies_count "
    "single_winning_move no_floating_marks without marks first_moved_last second_moved_last "
    "has_line lines_share_a_cell nobody_has_a_line",
    "inarow.validator": "check is_valid",
    "inarow.notebook": "all_boards check_answer funnel gallery playground strip",
    "inarow.ordering": "ordering_model",
    "inarow.errors": "BoardError IllegalMoveError MalformedMovesError WorkLimitError",
    "inarow.cli": "main",
}
# The arguments that may go by position, in order; then those that go by name.
SIGNATURES = {
    "Game": "rows cols k first gravity | wrap layers lines exact misere",
    "Board": "rows cols cells |",
    "Rule": "name sentence formula |",
    "read_board": "spelling game | symbols any_size order",
    "is_valid": "board game rules | symbols work_limit order",
    "check": "board game rules | symbols work_limit order",
    "replay": "moves game | notation start symbols order work_limit",
    "outcome": "moves game | notation start symbols order work_limit",
    "witness": "board game | symbols work_limit start",
    "witnesses": "board game | symbols work_limit start",
    "count_witnesses": "board game | symbols work_limit start",
    "sample_witness": "board game seed | symbols work_limit start",
    "is_valid_many": "array game rules | work_limit symbols",
    "check_file": "file game rules | symbols columns any_size work_limit on_skip order "
    "result labels",
    "census": "game rules | max_ply symmetry progress",
    "prove": "game rules | time_limit",
    "follows_at_every_size": "rule premises |",
    "notebook.gallery": "| game rules verdicts",
    "notebook.strip": "moves game | notation",
    "notebook.all_boards": "game |",
    "notebook.funnel": "game rules |",
    "notebook.playground": "board game rules | repairs",
    "ordering.ordering_model": "board game first |",
    "notebook.check_answer": "answer expected | among form hint",
    "legal_moves": "board game | symbols work_limit",
    "read_moves": "text game | notation",
    "write_moves": "moves game notation |",
    "check_many": "boards game rules | symbols order work_limit columns result labels errors",
    "from_planes": "array axis x o |",
    "check_games": "file game | notation columns result labels on_skip",
    "check_sequence": "entries game | symbols order work_limit",
    "repairs": "board game rules | after max_moves symbols work_limit",
    "nearest": "board game rules | after max_moves symbols work_limit",
    "most_likely": "probabilities game rules | after max_moves symbols work_limit",
    "prove_every_size": "rules | gravity time_limit exact",
    "cross_check": "game rules | sample seed progress",
    "testing.compare": "function game | spelling symbols kind sample seed",
    "testing.edge_cases": "game |",
    "testing.positions": "game | ply status",
    "testing.sample_boards": "n game | ply status breaking seed",
    "testing.estimate_positions": "game sample | max_ply seed progress",
    "testing.strategies.boards": "game valid |",
    "testing.strategies.games": "game |",
    "check_step": "before after game | symbols order work_limit",
    "completions": "pattern game rules | symbols order work_limit",
    "evaluate": "node board game | symbols",
    "trace": "rule board game | symbols",
    "winning_lines": "game |",
    "expr.at": "row col |",
    "expr.lines": "cells |",
    "expr.common": "lines |",
    "expr.supported": "cells |",
    "expr.count": "things |",
    "expr.some": "things |",
    "find": "game rules | where status pattern ply opening notation symbols order work_limit",
    "expr.cells": "iterable |",
    "expr.all_of": "formulas |",
    "expr.any_of": "formulas |",
    "trace_search": "board game | first symbols order work_limit problem solver",
    "to_sympy": "rule_or_part |",
    "testing.compare_source": "source |",
}
PICKLED = bytes.fromhex(
    "8004958b000000000000005d94288c0b696e61726f772e67616d65948c0447616d659493942981947d94288c0472"
    "6f7773944b068c04636f6c73944b078c016b944b048c056669727374948c014f948c076772617669747994887562"
    "8c0c696e61726f772e626f617264948c05426f6172649493942981947d942868064b0268074b028c0563656c6c73"
    "948c04584f2e2e947562652e"
)
SAVED_JSON = (
    '{"board": "XO./.../...", "valid": true, "status": "pending", "to_move": "X", '
    '"last_moves": [[0, 1]], "violations": [], "witness": [[0, 0], [0, 1]]}'
)
ADDED = {"winner": None, "lines": []}  # by later releases
FIELDS = set(json.loads(SAVED_JSON) | ADDED)
SOLUTION = "class Solution:\n  def validTicTacToe(self, board): return False\n"


@pytest.mark.parametrize("module", NAMES)
def test_names(module):
    assert [n for n in NAMES[module].split() if not hasattr(import_module(module), n)] == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments(name):
    module, _, attribute = f"inarow.{name}".rpartition(".")
    found = inspect.signature(getattr(import_module(module), attribute)).parameters
    positional, named = map(str.split, SIGNATURES[name].split("|"))
    by_position = [p.name for p in found.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
    assert by_position[: len(positional)] == positional
    assert set(named) <= set(found)


def test_attributes():
    report = inarow.check("O../.../...", Game(first="either"))
    assert (report.valid, report.status, report.to_move) == (True, "pending", "X")
    assert (report.game, report.board.ply, report.board[0, 0]) == (Game(first="O"), 1, "O")
    assert (report.last_moves, report.witness, report.violations) == ([(0, 0)], [(0, 0)], ())
    assert report.board.with_mark((0, 1), "X").count("X") == 1
    (violation,) = inarow.check("XX./.../...").violations
    assert (violation.rule, violation.cells) == ("count_relation", ((0, 0), (0, 1)))
    good, bad = inarow.check_file(StringIO("XO.......\nXO..\n"))
    assert (good.line, good.report.valid, good.error) == (1, True, None)
    assert (bad.line, bad.report, type(bad.error)) == (2, None, str)
    counted = inarow.census()
    assert (counted.positions[9]["draw"], counted.games[5]["x_won"]) == (16, 1440)
    assert (counted.total_positions, counted.total_games) == (5478, 255168)
    proof = inarow.prove(Game(2, 2, 2))
    assert proof.theorems[:3] == [proof.sound, proof.complete, proof.redundant(inarow.RULES[0])]
    needed = proof.theorems[2]
    assert (needed.name, needed.holds, needed.counterexample.ply) == ("count_relation", False, 1)
    assert type(needed.claim) is type(needed.finding) is str


def test_attributes_of_verdicts_and_games():
    report = inarow.check(".../.X./.O.", Game(gravity=True))
    assert (report.reachable, report.violations[0].stuck.ply) == (False, 0)
    assert set(report.as_dict()) == FIELDS
    assert (list(report.board)[1], report.board.contains(report.board)) == (".X.", True)
    verdicts = inarow.check_many(["XO.......", "XX......."])
    assert (verdicts.valid.tolist(), verdicts.status[0]) == ([True, False], "pending")
    assert list(verdicts.broken) == [*(rule.name for rule in inarow.RULES), "move_order"]
    text = "moves,won\n1 4 2 5 3,O\n5 5,X\n5 1,X\n5 x,X\n"
    games = inarow.check_games(StringIO(text), notation="cells1", result="won", resignations=True)
    wrong, illegal, resigned, malformed = games
    assert (wrong.line, wrong.outcome, wrong.recorded, wrong.wrong_result) == (2, "A", "B", True)
    assert (illegal.illegal_move, illegal.report.board.ply, type(illegal.reason)) == (2, 1, str)
    assert (resigned.resigned, malformed.outcome, type(malformed.error)) == (True, None, str)
    frames = inarow.check_file(StringIO("XO.......\nXO.......\nX........\nXOX......"))
    steps = [(entry.line, bool(fault)) for entry, fault in inarow.check_sequence(frames)]
    assert steps == [(1, False), (2, False), (3, False), (4, True)]


def test_attributes_of_repairs_and_proofs():
    repair = inarow.nearest("XX.......")
    assert (repair.board.ply, repair.seen.ply, repair.cost, repair.ties) == (1, 2, 1, 11)
    ((cell, before, after),) = repair.changes
    assert (cell, before, after) == ((0, 0), "X", ".")
    found = inarow.cross_check(Game(1, 2, 2), inarow.rules.without("count_relation"))
    assert (bool(found), found.boards, found.reachable, found.near_misses) == (False, 9, 5, 2)
    assert [board.cells for board in found.disagreements] == ["O.", ".O"]
    theorem = inarow.prove(Game(1, 2, 2)).sound
    assert (theorem.outcome, theorem.game, type(theorem.method)) == ("proved", Game(1, 2, 2), str)
    worded = inarow.expr.some(inarow.expr.FIRST).otherwise("{first} has no mark")
    rules = [inarow.Rule("begun", "Play has begun.", worded)]
    assert inarow.check(".........", rules=rules).violations[0].message.startswith("X has no mark")


def test_attributes_of_the_test_kit():
    kit, game = inarow.testing, Game(1, 2, 2)
    found = kit.compare(lambda rows: True, game)
    assert (bool(found), found.checked, type(found.patterns()[0])) == (False, 9, str)
    board, expected, got, given = smallest = found.disagreements[0]
    assert (board.cells, expected, got, given) == ("O.", False, True, ["O "])
    assert (smallest.board, smallest.expected, smallest.got, smallest.given) == smallest
    case = kit.edge_cases(game)[0]
    assert (case.board.ply, case.valid, type(case.why)) == (0, True, str)
    estimate = kit.estimate_positions(game, 100)
    assert estimate.low <= estimate.positions == 5 <= estimate.high
    drawn = kit.sample_boards(2, breaking="winner_implies_count", seed=1)
    assert list(map(str, drawn)) == ["XXX/O../OO.", "O../XXX/O.O"]
    playground = inarow.notebook.playground("XO.......")
    assert (playground.board.ply, playground.report.valid) == (2, True)


def test_attributes_of_variants_steps_and_traces():
    game = Game(wrap=True, misere=True)
    assert (game.wrap, game.layers, game.lines, game.exact) == (True, 1, None, False)
    assert Game(16, 4, 4, layers=4) == inarow.QUBIC
    assert Game(15, 15, 5, exact=True) == inarow.STANDARD_GOMOKU
    step = inarow.check_step("XX./OO./...", "XXX/OO./...")
    assert (bool(step), step.move, step.reason) == (True, (0, 2), None)
    assert (step.report.winner, step.report.lines) == ("X", inarow.winning_lines()[:1])
    x_marks = inarow.expr.count(inarow.expr.FIRST)
    assert inarow.evaluate(x_marks.equals(1), "X........") is True
    assert inarow.trace(x_marks, "X........").value == 1
    assert x_marks == inarow.expr.count(inarow.expr.FIRST)
    assert inarow.cross_check(Game(2, 2, 2, gravity=True)).search_only == 2
    assert "List" in inarow.testing.leetcode_names()


def test_attributes_of_audits_and_completions():
    found = inarow.completions("XO?/.../...")
    assert (found.count, found.forced) == (2, {})
    assert sorted(board.cells for board in found) == ["XO.......", "XOX......"]
    (entry,) = inarow.check_file(StringIO("board,won\nXXXOO....,O\n"), result="won")
    assert (entry.recorded, entry.resigned, entry.wrong_result) == ("B", False, True)
    verdicts = inarow.check_many(["XXXOO....", "junk"], result=["O", "X"], errors="mark")
    assert verdicts.wrong_result.tolist() == [True, False]
    assert verdicts.unreadable.tolist() == [False, True]


def test_goals_and_the_words_for_them():
    expr = inarow.expr
    found = inarow.find(status="o_won", opening=[(1, 1)])
    assert found.witness == [(1, 1), (0, 2), (2, 0), (0, 1), (1, 0), (0, 0)]
    assert inarow.find(Game(wrap=True), status="draw") is None
    assert inarow.find(pattern="O??/???/???", ply=3, opening="5", notation="cells1").board.ply == 3
    top_row = expr.cells((0, col) for col in range(3))
    assert inarow.find(where=~expr.some(top_row - expr.FIRST)).lines == inarow.winning_lines()[:1]
    has_marks = [expr.count(expr.FIRST) == 1, expr.count(expr.SECOND) != 0]
    assert inarow.evaluate(expr.all_of(has_marks), "X........") is False
    assert inarow.evaluate(expr.any_of(has_marks), "X........") is True


def test_attributes_of_verdicts_on_rules():
    too_few = inarow.rules.without("count_relation")
    assert inarow.prove(Game(1, 2, 2), too_few).verdict == "too weak"
    found = inarow.cross_check(Game(1, 2, 2), too_few)
    assert (found.wrongly_accepted, found.wrongly_refused) == (2, 0)


def test_attributes_of_a_search_trace():
    found = inarow.trace_search("XO./.X./...")
    assert (bool(found), found.steps_taken, found.conflict) == (True, 3, None)
    assert inarow.replay(found.witness).board.cells == "XO..X...."
    failed = inarow.trace_search(".../.X./.O.", Game(gravity=True))
    (step,) = failed.steps
    assert (bool(failed), failed.witness, step.cell, step.ply) == (False, None, (1, 1), 1)
    assert (step.refused_by.name, dict(step.earlier)) == ("marks_rest_on_marks", {})
    assert (2, 1) in step.plies_left
    assert [(each.name, set(each.cells)) for each in failed.conflict] == [
        ("turns_alternate", {(1, 1)}),
        ("marks_rest_on_marks", {(1, 1), (2, 1)}),
    ]


def test_a_rule_goes_to_sympy():
    at_most_one = inarow.expr.count(inarow.expr.lines(inarow.expr.FIRST)) <= 1
    rule = inarow.Rule("one_line", "One line at most.", at_most_one)
    assert str(inarow.to_sympy(rule)) == "count(lines(first)) <= 1"
    assert import_module("sympy").sympify(at_most_one) == inarow.to_sympy(at_most_one)


def test_the_players_can_be_told_apart():
    first, second = inarow.expr.FIRST, inarow.expr.SECOND
    assert [each is first for each in (first, second)] == [True, False]


def test_pasted_text_is_compared():
    found = inarow.testing.compare_source(SOLUTION)
    assert (bool(found), found.checked, len(found.disagreements)) == (False, 19683, 5478)
    assert not inarow.testing.compare_source("class (")


def test_moves_name_their_movers_and_play_on_from_a_board():
    move = {"player": "O", "column": 3}
    start = inarow.replay("4", CONNECT_FOUR).board
    report = inarow.replay([move], CONNECT_FOUR, notation="columns0", start=start)
    assert (report.to_move, report.witness) == ("X", [(5, 3), (4, 3)])
    log = StringIO("game_id,player,cell\n1,X,4\n1,O,0\n2,X,8\n2,X,0\n")
    entries = inarow.check_games(log, notation="cells0")
    assert [(entry.line, entry.illegal_move) for entry in entries] == [(2, None), (4, 2)]


def test_errors():
    assert issubclass(inarow.MalformedMovesError, inarow.IllegalMoveError)
    assert issubclass(inarow.BoardError, ValueError)
    assert issubclass(inarow.WorkLimitError, RuntimeError)
    for moves in ([[0, 0], [0, 0]], [[0, 0], [1, "a"]]):
        with pytest.raises(inarow.IllegalMoveError) as raised:
            inarow.outcome(moves)
        assert isinstance(raised.value, ValueError)
        assert (raised.value.number, type(raised.value.reason)) == (2, str)


def test_the_ordering_model_maps_each_mark_to_its_ply():
    ordering_model = import_module("inarow.ordering").ordering_model
    problem = ordering_model(Board(3, 3, "XO......."), TIC_TAC_TOE, "X")
    assert problem.getSolutions() == [{(0, 0): 1, (0, 1): 2}]
    assert ordering_model(Board(3, 3, "XX......."), TIC_TAC_TOE, "X").getSolution() is None


@pytest.mark.parametrize(
    ("board", "game", "seed", "order"),
    [
        ("XXX/OO./...", TIC_TAC_TOE, 1, "02 10 01 11 00"),
        ("XXX/OO./...", TIC_TAC_TOE, 7, "02 10 00 11 01"),
        ("XO./OX./...", Game(first="either"), 1, "11 01 00 10"),
        ("XO./OX./...", Game(first="either"), 7, "10 11 01 00"),
        ("XO../.XO./..X./O..X", Game(4, 4, 4), 1, "22 30 00 01 33 12 11"),
        ("." * 28 + "..OOO.O..XXX.X", CONNECT_FOUR, 1, "52 42 56 46 53 43 54 44"),
        ("." * 28 + "..OOO.O..XXX.X", CONNECT_FOUR, 7, "53 43 56 46 52 42 54 44"),
        (".../.OX/.XO", Game(first="either", gravity=True), 1, "21 22 12 11"),
        (".../.OX/.XO", Game(first="either", gravity=True), 7, "22 21 11 12"),
    ],
)
def test_a_seed_gives_the_same_witness(board, game, seed, order):
    assert inarow.sample_witness(board, game, seed) == [tuple(map(int, m)) for m in order.split()]


def test_a_pickled_game_and_board_open():
    game, board = pickle.loads(PICKLED)
    assert {game, board} == {Game(6, 7, 4, "O", True), Board(2, 2, "XO..")}
    assert (game.area, str(board)) == (42, "XO/..")


def test_a_saved_json_line_opens_and_is_what_is_written_today(run, saved):
    today = json.loads(SAVED_JSON) | ADDED
    assert run("check", "--json", "XO.......").out == f"{json.dumps(today)}\n"
    assert inarow.read_board(SAVED_JSON).cells == "XO......."
    again = json.loads(run("check", "--json", "--file", saved(SAVED_JSON)).out)
    assert again == {"line": 1} | today


def test_json_fields(run, saved):
    def fields(*args):
        return [set(json.loads(line)) for line in run(*args, "--json").out.splitlines()]

    assert fields("check", "--file", saved("XO.......\nXO.\n")) == [
        FIELDS | {"line"},
        {"line", "error"},
    ]
    assert fields("witness", "XO.......") == [FIELDS]
    assert fields("witness", "XO.......", "--count") == [FIELDS | {"count"}]
    assert fields("moves", "0,0")[0] >= FIELDS | {"outcome"}
    assert fields("census", "--max-ply", 0) == [{"ply", "positions", "games"}]
    (violation,) = json.loads(run("check", "--json", "XX.......").out)["violations"]
    assert set(violation) == {"rule", "message", "cells"}


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("check --file BOARDS --summary", "boards errors statuses broken"),
        ("check --file BOARDS --sequence", "line fault board"),
        ("witness XO....... --notation cells1", "moves witness"),
        ("moves 0,0 0,0", "line outcome illegal_move reason"),
        ("moves hello", "line outcome error"),
        ("moves --file GAMES --notation cells1 --result won", "recorded resigned wrong_result"),
        ("repair XX.......", "board changes cost ties"),
        ("census --sample 10", "positions low high sample reachable"),
        ("prove --size 1x2", "name claim outcome holds method game counterexample"),
        ("cross-check --size 1x2", "boards reachable near_misses most_marks disagreements"),
        ("cases", "board valid why"),
        ("rules", "name sentence formula"),
        ("check XO?......", "pattern count forced boards"),
        ("cross-check --size 1x2", "search_only"),
        ("check --file LABELLED --result won", "recorded resigned wrong_result"),
        ("check --file LABELLED --result won --summary", "resignations wrong_results"),
        ("check --file BOARDS LABELLED", "file line"),
        ("grade --format leetcode SOLUTION.py", "file problem score wrong verdict checked"),
        ("grade --format leetcode SOLUTION.py", "answered"),
        ("find --status x_won --notation cells1", "board status witness moves"),
        ("find --wrap --status draw", "board witness"),
        ("prove --size 1x2", "verdict"),
        ("cross-check --size 1x2", "wrongly_accepted wrongly_refused"),
        ("witness XO....... --trace", "steps steps_taken conflict witness"),
    ],
)
def test_json_fields_of_the_other_commands(run, tmp_path, command, fields):
    files = {
        "BOARDS": "XO.......\n",
        "GAMES": "moves,won\n1 4 2 5 3,X\n",
        "LABELLED": "board,won\nXXXOO....,X\n",
        "SOLUTION.py": SOLUTION,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    out = run(*(tmp_path / w if w in files else w for w in command.split()), "--json").out
    assert set(json.loads(out.splitlines()[0])) >= set(fields.split())


def test_json_fields_of_grade(run):
    out = run("grade", "--json", "--time-limit", 9, "--", sys.executable, "-c", "print('no')").out
    assert set(json.loads(out)) >= {"verdict", "checked", "disagreements"}


@pytest.mark.parametrize(
    ("command", "code", "prints"),
    [
        ("check XO....... X........", 0, None),
        ("check O........", 1, None),
        ("check O........ --first O", 0, None),
        ("check junk", 2, ""),
        ("check -k 3 XXX./OO.O/XXX./O.O.", 1, None),
        ("check --size 2x2 -k 2 --gravity --symbols 1,2,0 --work-limit 99 0012", 0, None),
        ("check --file TABLE --columns after", 0, None),
        ("check --file TABLE --columns 1", 1, None),
        ("check XO....... --svg PICTURE", 0, None),
        ("witness X.O......", 0, "[[0,0],[0,2]]\n"),
        ("witness O........", 1, ""),
        ("witness XXX/OO./... --count", 0, "12\n"),
        ("witness XXX/OO./... --random --seed 1", 0, "[[0,2],[1,0],[0,1],[1,1],[0,0]]\n"),
        ("witness --gravity -k 3 .../O../XXO --all", 0, "1123\n1321\n2311\n"),
        ("moves --game connect-four 4455667", 0, "A\n"),
        ("moves --game gomoku 7,7 7,8", 0, "Pending\n"),
        ("moves --game tic-tac-toe 0,0 0,0", 1, ""),
        ("moves hello", 2, ""),
        ("judge CONTEST", 0, "yes\nno\n"),
        ("judge --format kattis SIZED", 0, "X WINS\n"),
        ("judge --format codeforces GRID", 0, "second\n"),
        ("rules", 0, None),
        ("prove --size 2x2 -k 2", 0, None),
        ("prove --size 2x2 --without count_relation", 1, None),
        ("census --symmetry --max-ply 2", 0, None),
        ("census --sample 10 --seed 1", 0, None),
        ("check --gravity --order rows-up XO.......", 0, None),
        ("witness XO....... --from X........ --notation letters", 0, "b3\n"),
        ("moves --notation cells0 0 3 1 4 2 --svg PICTURE", 0, "A\n"),
        ("moves --file GAMES --notation cells1 --columns 1 --result 2 --labels w,l,d", 0, None),
        ("repair XX....... --after X........ --max-moves 1 --all --svg PICTURE", 0, None),
        ("prove --every-size --gravity --time-limit 60", 1, None),
        ("cross-check --size 4x4 --sample 20 --seed 1 --without winner_exclusivity", 0, None),
        ("cases --random 3 --seed 1 --format ccchk --output PICTURE", 0, ""),
        ("cases --format pytest", 0, None),
        ("cases --format jsonl", 0, None),
        ("cases --format leetcode-1275 --random 3 --distinct", 0, None),
        ("check --wrap --misere .X./O.X/XO.", 0, None),
        ("check --size 4x2 --layers 2 -k 2 X......O", 0, None),
        ("check --lines LINES XO./X../...", 0, None),
        ("check --exact -k 2 X..O/.XXX/XOOO", 1, None),
        ("moves --game qubic 0,0 4,0", 0, "Pending\n"),
        ("moves --game standard-gomoku 7,7 7,8", 0, "Pending\n"),
        ("check --rules RULES O........", 0, None),
        ("rules --rules RULES --smtlib", 0, None),
        ("prove --rules RULES --size 1x2", 1, None),
        ("cross-check --rules RULES --size 1x2", 1, None),
        ("census --rules RULES --size 1x2", 0, None),
        ("repair --rules RULES XXX/OOO/...", 0, None),
        ("grade --format leetcode SOLUTION.py --csv", 1, None),
        ("find --status x_won --ply 5 --opening 5 --notation cells1 --svg PICTURE", 0, None),
        ("find --pattern XX?/???/??? --where some(SECOND) --rules RULES", 0, None),
        ("find --wrap --status draw", 1, None),
        ("prove --size 1x2 --rules RULES RULES", 1, None),
        ("witness XXX/OOX/OOX --trace", 0, None),
        ("moves --from XX./OO./... 0,2", 0, "A\n"),
    ],
)
def test_flags_and_exit_codes(run, tmp_path, command, code, prints):
    files = {
        "TABLE": "before,after\nO........,XO.......\n",
        "PICTURE": "",
        "GAMES": "play,won\n1 4 2 5 3,w\n",
        "CONTEST": "2\n..O...X..\nOOOXXX...\n",
        "SIZED": "2 2\nXX\nO.\n",
        "GRID": "X0X\n.0.\n.X.\n",
        "LINES": "[[[0, 0], [1, 0]]]",
        "RULES": "from inarow.rules import without\nRULES = without('count_relation')\n",
        "SOLUTION.py": SOLUTION,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = run(*(tmp_path / word if word in files else word for word in command.split()))
    assert result.code == code
    assert prints in (None, result.out)


def test_the_columns_of_a_mark_sheet_keep_their_places(run, tmp_path):
    (tmp_path / "no.py").write_text(SOLUTION)
    header = run("grade", "--format", "leetcode", tmp_path, "--csv").out.splitlines()[0]
    assert header.startswith(
        "file,problem,score,verdict,x_won,o_won,draw,pending,count_relation,winner_exclusivity,"
        "winner_implies_count,single_winning_move,several_rules,smallest_failure"
    )
