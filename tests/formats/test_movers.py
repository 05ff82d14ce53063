"""Moves that say who made them."""

import json
from io import StringIO

import pandas as pd
import pytest

from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    Game,
    IllegalMoveError,
    MalformedMovesError,
    check_games,
    find,
    outcome,
    read_moves,
    replay,
)

EITHER = Game(first="either")
WIN = [(1, 0), (0, 0), (1, 1), (0, 1), (1, 2)]


def named(movers, key="player"):
    return [
        {key: who, "row": row, "col": col} for who, (row, col) in zip(movers, WIN, strict=False)
    ]


def found(text, *game, **options):
    entries = check_games(StringIO(text), *game, **options)
    return [entry.outcome or entry.illegal_move or entry.error for entry in entries]


@pytest.mark.parametrize("take", [replay, outcome, read_moves, lambda moves: find(opening=moves)])
@pytest.mark.parametrize("spell", [list, iter, json.dumps])
@pytest.mark.parametrize(
    ("movers", "number", "says"),
    [
        ("XX", 2, "X is out of turn: O is to move"),
        ("xoo", 3, "O is out of turn: X is to move"),
        ("OO", 1, "O is out of turn: X is to move"),
        ([1, 2, 1, 1], 4, "1 is out of turn: 2 is to move"),
        (["ann", "ann"], 2, "'ann' is out of turn: the other is to move"),
        (["ann", "bo", "cy"], 3, "'cy' is a third player: 'ann' is to move"),
        ("XOZ", 3, "'Z' is a third player: X is to move"),
        (["X", None, "O"], 3, "O is out of turn: X is to move"),
    ],
)
def test_a_move_out_of_turn_is_illegal(take, spell, movers, number, says):
    with pytest.raises(IllegalMoveError) as raised:
        take(spell(named(movers)))
    assert (raised.type, raised.value.number) == (IllegalMoveError, number)
    assert raised.value.reason == says


def test_o_starts_only_where_it_may(run):
    moves = named("OXOXO")
    with pytest.raises(IllegalMoveError, match=r'move 1: .* legal with first="either"'):
        replay(moves)
    assert (replay(moves, EITHER).winner, outcome(moves, EITHER)) == ("O", "A")
    assert find(EITHER, opening=moves[:1]).board.cells == "...O....."
    code, _, err = run("moves", json.dumps(moves))
    assert (code, "legal had O started: try --first either" in err) == (1, True)
    assert "--first" not in run("moves", json.dumps(named("OO"))).err


@pytest.mark.parametrize("labels", [None, "X,O,-"])
def test_a_result_is_by_mark_when_o_starts(labels):
    text = json.dumps([{"moves": named("OXOXO"), "won": won} for won in "OX"])
    entries = check_games(StringIO(text), EITHER, result="won", labels=labels)
    assert [entry.wrong_result for entry in entries] == [False, True]


def test_a_mark_outranks_a_name():
    moves = [move | {"player": "human"} for move in named("XOXOX", "symbol")]
    assert outcome(moves) == "A"


@pytest.mark.parametrize(
    ("moves", "game", "notation", "cells"),
    [
        ([{"Color": "b", "move": "h8"}], GOMOKU, "letters", [(7, 7)]),
        ([{"side": 1, "move": 1, "cell": 4}], None, "cells0", [(1, 1)]),
        ([{"mark": "X", "position": {"row": 1, "column": 2}}], None, None, [(1, 2)]),
        ([{"mark": "X", "move": [1, 2]}], None, None, [(1, 2)]),
        ([{"player": 1, "column": 3}], CONNECT_FOUR, None, [(5, 3)]),
        ([{"player": 1, "col": 3}], CONNECT_FOUR, "columns1", [(5, 2)]),
        ([[1, 3], [2, 3]], CONNECT_FOUR, "columns0", [(5, 3), (4, 3)]),
        ([("X", 3)], CONNECT_FOUR, None, [(5, 3)]),
        (["1,0", "(2, 1)"], None, None, [(1, 0), (2, 1)]),
        ("1-0 2-1", None, "pairs", [(1, 0), (2, 1)]),
    ],
)
def test_each_way_to_give_the_place(moves, game, notation, cells):
    assert read_moves(moves, game, notation=notation) == cells


@pytest.mark.parametrize(("key", "says"), [("game_id", "several games"), ("ply", "sort")])
def test_moves_of_several_games_or_out_of_order_get_no_verdict(key, says):
    with pytest.raises(MalformedMovesError, match=says):
        replay([{key: 2, "row": 0, "col": 0}, {key: 1, "row": 1, "col": 1}])


ROWS = "game_id,ply,player,cell\n1,1,X,0\n1,2,O,3\n1,3,X,1\n1,4,O,4\n1,5,X,2\n2,1,X,8\n2,2,X,0\n"


@pytest.mark.parametrize("columns", [None, "cell", "4", "player,cell"])
@pytest.mark.parametrize("id_name", ["game_id", "id"])
def test_a_move_a_row(tmp_path, columns, id_name):
    text = ROWS.replace("game_id", id_name)
    assert found(text, notation="cells0", columns=columns) == ["A", 2]
    pd.read_csv(StringIO(text)).to_parquet(tmp_path / "moves.parquet")
    entries = check_games(tmp_path / "moves.parquet", notation="cells0", columns=columns)
    assert [(e.line, e.outcome or e.illegal_move) for e in entries] == [(1, "A"), (6, 2)]


def test_move_objects_in_a_parquet_column(tmp_path):
    pd.DataFrame({"moves": [named("XOXOX"), named("XX")]}).to_parquet(tmp_path / "games.parquet")
    assert [e.outcome or e.illegal_move for e in check_games(tmp_path / "games.parquet")] == [
        "A",
        2,
    ]


def test_a_broken_row_spoils_each_game_that_it_could_be_of():
    text = ROWS.replace("2,1,X,8", "2,1,X") + "3,1,X,0\n"
    assert found(text, notation="cells0") == ["3 fields found, 4 expected"] * 2 + ["Pending"]


@pytest.mark.parametrize("key", ["moves", "history"])
@pytest.mark.parametrize("write", [json.dumps, lambda games: "\n".join(map(json.dumps, games))])
def test_columns_may_name_the_key_of_a_moves_place(key, write):
    moves = [{"color": "black", "move": "h8"}, {"color": "black", "move": "h9"}]
    text = write([{key: moves}, {key: moves[:1]}])
    assert found(text, GOMOKU, notation="letters", columns="move") == [2, "Pending"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (json.dumps(named("XO", "side")), "the movers were checked, by 'side'"),
        ("(;GM[4];B[aa])", "the movers were checked, by B and W"),
        ("0,0 1,1", "no movers are named"),
        (json.dumps([{"moves": []}, {"moves": named("X")}]), "checked, by 'player'"),
    ],
)
def test_the_note_says_whether_movers_were_checked(run, saved, text, says):
    assert says in run("moves", "--file", saved(text)).err
