import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forward
from inarow import CONNECT_FOUR, RULES, Game, Rule, WorkLimitError, completions
from inarow.expr import FIRST, at, some

GAMES = [Game(), Game(3, 3, 3, "either", True), Game(2, 4, 2, exact=True), Game(wrap=True)]
NO_CORNER = Rule("no_corner", "The starter avoids a corner.", ~some(FIRST & at(0, 0)))


@given(st.sampled_from(GAMES), st.data())
def test_completions_are_the_reachable_boards_that_fit(game, data):
    pattern = data.draw(st.text("XO..???", min_size=game.area, max_size=game.area))
    fits = re.compile(pattern.replace(".", r"\.").replace("?", ".")).fullmatch
    boards = sorted(filter(fits, forward.reachable(game)))
    held = {i: {board[i] for board in boards} for i, mark in enumerate(pattern) if mark == "?"}
    found = completions(pattern, game)
    assert (sorted(board.cells for board in found), found.count) == (boards, len(boards))
    assert found.forced == {divmod(i, game.cols): min(m) for i, m in held.items() if len(m) == 1}
    assert bool(found) == bool(boards)


def test_a_users_rules_hold():
    found = completions("?" * 9, rules=[*RULES, NO_CORNER])
    assert found.count == sum(board[0] != "X" for board in forward.reachable(Game()))
    assert completions("???/XXX/XXX", rules=[]).count == 27


@pytest.mark.parametrize(
    ("pattern", "options"),
    [
        (["X?O", " X ", "??O"], {}),
        ("X | ? | O\n--+---+--\n  | X |  \n--+---+--\n? | ? | O", {}),
        (np.array(list("X?O.X.??O")).reshape(3, 3), {}),
        ([[1, "?", -1], [0, 1, 0], ["?", "?", -1]], {"symbols": (1, -1, 0)}),
        ("??O/.X./X?O", {"order": "rows-up"}),
    ],
)
def test_a_pattern_has_any_spelling(pattern, options):
    assert set(completions(pattern, **options)) == set(completions("X?O/.X./??O"))


def test_too_many_unknown_cells_are_refused():
    with pytest.raises(WorkLimitError):
        _ = completions("?" * 42, CONNECT_FOUR).count
    with pytest.raises(WorkLimitError):
        list(completions("?" * 9, work_limit=5000))


def test_the_command_completes_an_argument_but_not_a_file(run, saved):
    code, out, _ = run("check", "--json", "XX?/OO./XX?")
    assert (code, json.loads(out)["boards"]) == (0, list(map(str, completions("XX?/OO./XX?"))))
    assert "(0, 2) is O" in run("check", "XX?/.../...").out
    assert run("check", "XXX/X?./...")[:2] == (1, "no valid board fits\n")
    assert run("check", "--file", saved("X........\nX?.......\n")).code == 2
