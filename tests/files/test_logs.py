"""Logs, which have a move in each row."""

import json
import sqlite3
import tracemalloc
from contextlib import closing
from io import StringIO
from random import Random

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from inarow import BoardError, MalformedMovesError, check_file, check_games, check_sequence, replay

WIN = [0, 3, 1, 4, 2]


def found(source, **options):
    given = StringIO(source) if isinstance(source, str) else source
    entries = check_games(given, notation="cells0", **options)
    return [(e.id, e.outcome or e.illegal_move or e.error) for e in entries]


def numbered(*numbers):
    return "game_id,ply,cell\n" + "".join(map("a,{},{}\n".format, numbers, WIN))


@pytest.mark.parametrize(
    ("numbers", "says"),
    [
        ((1, 3, 4, 5), "goes from 1 to 3"),
        ((2, 3, 4), "starts at 2"),
        ((1, 2, 1, 2), "share an id"),
        ((1, 1, 2, 3, 3), "2 only once"),
        ((3, 2, 2, 1, 1), "which of two moves"),
        ((1, "", 3), "has no 'ply'"),
        ((1, "two"), "whole number"),
    ],
)
def test_move_numbers_that_do_not_add_up_are_an_error(numbers, says):
    [(game_id, error)] = found(numbered(*numbers))
    assert (game_id, says in error) == ("a", True)


def test_rounds_may_share_a_number_and_sort_by_only_sorts():
    assert found(numbered(1, 1, 2, 2, 3)) == [("a", "A")]
    assert found(numbered(2, 9, 10, 30, 100), sort_by="ply") == [("a", "A")]
    assert found(numbered(1, 3, 4, 5, 6), ignore="ply") == [("a", "A")]


def test_a_list_of_moves_has_no_gap_either():
    moves = [{"ply": ply, "row": 0, "col": col} for col, ply in enumerate([1, 3])]
    with pytest.raises(MalformedMovesError, match="lost"):
        replay(moves)
    (entry,) = check_games(StringIO(json.dumps({"moves": moves})))
    assert "lost" in entry.error


@pytest.mark.parametrize("total", ["Total,,10", ",,10"])
def test_a_spreadsheets_total_is_an_error_and_no_game(total):
    text = "game_id,player,cell\n" + "".join(map("a,{},{}\n".format, "XOXOX", WIN)) + total
    game, (_, error) = found(text)
    assert (game, "has no" in error) == (("a", "A"), True)


def test_two_results_for_one_game_are_an_error():
    [(_, error)] = found("game_id,cell,won\na,0,X\na,1,\na,2,O\n", result="won")
    assert "two results" in error


def test_several_fields_may_make_the_id(run, saved):
    path = saved("day,table,cell\n1,1,0\n2,1,0\n1,1,0\n")
    command = "moves", "--file", path, "--notation", "cells0", "--game-id", "day", "--game-id"
    assert run(*command, "table").out.startswith("line 2 (id 1, 1): move 2")
    lines = run(*command, "table", "--json").out.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["1, 1", "2, 1"]


def test_an_id_that_repeats_only_past_the_sample_is_still_asked_about():
    rows = [f"g{game},{cell}\n" for cell in WIN for game in range(300)]
    with pytest.raises(BoardError, match="game_id='room'"):
        found("room,cell\n" + "".join(rows))


def test_row_ids_that_run_backwards_are_a_question():
    text = "id,game_id,cell\n9,a,3\n8,b,4\n7,a,0\n"
    with pytest.raises(BoardError, match="sort_by='id'"):
        found(text)
    entries = check_games(StringIO(text), notation="cells0", sort_by="id")
    assert [entry.report.witness for entry in entries] == [[(0, 0), (1, 0)], [(1, 1)]]


def test_the_mover_in_a_list_of_moves_is_asked_about():
    text = json.dumps([{"moves": [{"who": "X", "cell": cell} for cell in (0, 1)]}])
    with pytest.raises(BoardError, match="mover='who'"):
        found(text)
    assert found(text, mover="who") == [(None, 2)]
    assert found(text, ignore=["who"]) == [(None, "Pending")]


@pytest.mark.parametrize("make", [list, iter, pd.DataFrame, pl.DataFrame, pa.Table.from_pylist])
def test_rows_from_python(make):
    rows = [{"game_id": 1, "ply": ply, "cell": cell} for ply, cell in enumerate(WIN)]
    assert found(make(rows[::-1])) == [("1", "A")]


def test_rows_from_sqlite():
    with closing(sqlite3.connect(":memory:")) as database:
        query = "select 7 as game_id, 4 as cell"
        with pytest.raises(BoardError, match="row_factory"):
            found(database.execute(query))
        database.row_factory = sqlite3.Row
        assert found(database.execute(query)) == [("7", "Pending")]


def test_a_shuffled_log_is_not_held_in_memory():
    def peak(games):
        rows = [f"{game},{ply},{cell}\n" for game in range(games) for ply, cell in enumerate(WIN)]
        Random(0).shuffle(rows)
        text = StringIO("game_id,ply,cell\n" + "".join(rows))
        tracemalloc.start()
        assert sum(e.outcome == "A" for e in check_games(text, notation="cells0")) == games
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert peak(6000) < 1.5 * peak(2000)


def test_a_sequence_respects_a_games_id_or_asks(run, saved):
    text = "game_id,board\n1,X........\n2,....X....\n1,XO.......\n2,O...X....\n1,X.O......\n"
    faults = [fault for _, fault in check_sequence(check_file(StringIO(text)))]
    assert list(map(bool, faults)) == [False, False, False, False, True]
    command = "check", "--sequence", "--file", saved(text.replace("game_id", "room"))
    assert "--game-id room" in run(*command).err
    assert "1 step at fault" in run(*command, "--game-id", "room").out
