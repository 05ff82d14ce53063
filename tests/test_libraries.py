"""One real job for each library. `.ci/run` runs these on the lowest versions declared, too."""

import sys
from io import StringIO

import pytest

import inarow
from inarow import CONNECT_FOUR, Game
from inarow.expr import FIRST, count, lines
from inarow.notebook import funnel, playground


def verdicts(file):
    return [entry.report.valid for entry in inarow.check_file(file)]


def test_ijson_reads_a_document():
    document = '{"boards": [\n{"board": "XO......."},\n{"board": "XX......."}]}'
    assert verdicts(StringIO(document)) == [True, False]


def test_numpy_judges_an_array():
    assert inarow.is_valid_many([[1] + [0] * 8, [-1] + [0] * 8]).tolist() == [True, False]


def test_psutil_ends_a_graded_program(run):
    graded = run("grade", "--time-limit", 0.2, "--", sys.executable, "-c", "while True: pass")
    assert graded.out.startswith("timeout")


def test_python_constraint_finds_an_order_or_a_conflict():
    assert inarow.witness("XXX/OOX/OOX")[-1] == (0, 2)
    assert len(inarow.trace_search("OXO/XX.", Game(2, 3, 2)).conflict) == 4
    assert inarow.cross_check(Game(2, 3, 2, gravity=True))


def test_sgfmill_reads_a_record():
    assert inarow.replay("(;GM[4]SZ[15];B[hh];W[hi])").witness == [(7, 7), (8, 7)]


def test_sympy_proves_the_rules():
    assert "SymPy" in inarow.prove(Game(2, 2, 2)).sound.method
    assert str(inarow.to_sympy(count(FIRST) <= 1)) == "count(first) <= 1"


def test_tqdm_shows_progress(run, monkeypatch):
    monkeypatch.setattr("inarow.cli.console.shows_progress", lambda: True)
    assert "/s" in run("cross-check", "--size", "2x2", "-k", 2).err


def test_pyarrow_reads_a_table(tmp_path):
    pyarrow = pytest.importorskip("pyarrow")
    parquet = pytest.importorskip("pyarrow.parquet")
    parquet.write_table(
        pyarrow.table({"board": ["XO.......", "XX......."]}), tmp_path / "a.parquet"
    )
    assert verdicts(tmp_path / "a.parquet") == [True, False]


def test_ortools_finds_the_shortest_game():
    assert inarow.find(CONNECT_FOUR, status="o_won", opening="1234").board.ply == 10
    assert inarow.find(Game(4, 4, 3), where=count(lines(FIRST)) == 2).board.ply == 7


def test_z3_proves_the_rules_at_every_size():
    assert inarow.prove_every_size()


def test_anywidget_gives_a_board_to_click():
    board = playground("XX./.../...")
    board.mend()
    assert board.view["repair"]


def test_matplotlib_draws_the_funnel():
    assert funnel(Game(1, 2, 2)).axes[0].patches[-1].get_width() == 5
