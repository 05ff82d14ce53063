import json
from io import StringIO

import pytest

from inarow import CONNECT_FOUR, BoardError, check_games

GAMES = ["1 4 2 5 3", "5 1 9 3 2 8 7 4 6", "1 4 2 5 3 6", "5 5", "1 5 2 3 9 7"]
FOUND = ["A", "Draw", 6, 2, "B"]
WINNERS = ["X", "draw", "O", "X", "X"]
LISTS = [list(map(int, game.split())) for game in GAMES]
NAMES = ",".join(f"move{number}" for number in range(1, 10))


def found(text, *game, **options):
    entries = check_games(StringIO(text), *game, **options)
    return [entry.outcome or entry.illegal_move or entry.error for entry in entries]


def spread(game, pad=""):
    return ",".join((game.split() + [pad] * 9)[:9])


FILES = {
    "lines": "\n".join(GAMES),
    "lines under a title": "My games\n# a comment\n\n" + "\n".join(GAMES),
    "run together": "\n".join(GAMES).replace(" ", ""),
    "run together as floats": "moves\n" + "".join(f"{g.replace(' ', '')}.0\n" for g in GAMES),
    "commas": "\n".join(GAMES).replace(" ", ","),
    "a column": "id,play,winner\n" + "".join(f"{n},{g},X\n" for n, g in enumerate(GAMES, 1)),
    "a column, no header": "".join(f"{n},{game}\n" for n, game in enumerate(GAMES, 1)),
    "quoted lists": "id;moves\n" + "".join(f'{n};"{g}"\n' for n, g in enumerate(LISTS, 1)),
    "spread": f"id,{NAMES},class\n" + "".join(f"7,{spread(g, '?')},win\n" for g in GAMES),
    "spread floats": f"{NAMES}\n" + "\n".join(spread(g.replace(" ", ".0 ")) for g in GAMES),
    "ragged": f"{NAMES}\n" + "\n".join(GAMES).replace(" ", ","),
    "JSON Lines of lists": "\n".join(map(json.dumps, LISTS)),
    "JSON Lines": "\n".join(json.dumps({"id": 1, "moves": game}) for game in LISTS),
    "JSON": json.dumps({"games": [{"moves": game} for game in GAMES]}, indent=1),
    "JSON lists": json.dumps(LISTS, indent=1),
}


@pytest.mark.parametrize("name", FILES)
def test_every_layout_gives_the_same_games(name):
    assert found(FILES[name], notation="cells1") == FOUND
    assert found("\ufeff\n" + FILES[name].replace("\n", "\r\n"), notation="cells1") == FOUND


@pytest.mark.parametrize("name", FILES)
def test_bare_numbers_are_never_guessed(name):
    with pytest.raises(BoardError, match="notation="):
        found(FILES[name])


def test_pairs_and_columns_need_no_notation():
    assert found('{"moves": [[0,0],[0,0]]}\n{"moves": []}\n[[1,1]]') == [2, "Pending", "Pending"]
    assert found("moves = [[0,0],[1,1]]\n0,0 1,1 0,0") == ["Pending", 3]
    assert found(json.dumps({"moves": [[5, 0], [4, 0]]}, indent=1), CONNECT_FOUR) == ["Pending"]
    assert found("4455667 3\n1111111 -2\n44553 12\n", CONNECT_FOUR) == ["A", 7, "Pending"]


def test_a_malformed_game_is_an_error_and_the_rest_are_played():
    text = "\n".join([GAMES[0], "1 x 3", "1,,3,4", GAMES[1]])
    assert found(text, notation="cells1")[:2] == ["A", "move 2: 'x' is not a cell's number"]
    assert "move 2" in found(f"{NAMES}\n1,,3,4,,,,,", notation="cells1")[0]


def test_a_table_that_does_not_say_where_its_moves_are_is_refused():
    text = "id,first,second,third\n1,5,3,9\n2,1,2,3\n"
    with pytest.raises(BoardError, match="columns="):
        found(text, notation="cells1")
    assert found(text, notation="cells1", columns="first-third") == ["Pending"] * 2


@pytest.mark.parametrize("layout", ["table", "json"])
def test_results_are_checked_and_resignations_counted_apart(layout):
    rows = [("1 4 2 5 3", "X"), ("1 4 2 5 3", "B"), ("1 4", "o"), ("1 4", "draw"), ("1 4", "")]
    text = "moves,won\n" + "".join(f"{moves},{won}\n" for moves, won in rows)
    if layout == "json":
        text = "\n".join(json.dumps({"won": won, "moves": moves}) for moves, won in rows)
    entries = check_games(StringIO(text), notation="cells1", result="won")
    assert [entry.wrong_result for entry in entries] == [False, True, True, True, False]
    entries = list(check_games(StringIO(text), notation="cells1", result="won", resignations=True))
    assert [entry.wrong_result for entry in entries] == [False, True, False, True, False]
    assert [entry.resigned for entry in entries] == [False, False, True, False, False]


def test_other_labels_are_named_by_an_option():
    text, options = (
        "moves,won\n1 4 2 5 3,1\n1 4 2 5 3,-1\n",
        {"notation": "cells1", "result": "won"},
    )
    assert "labels=" in found(text, **options)[0]
    entries = check_games(StringIO(text), labels=(1, -1, 0), **options)
    assert [entry.wrong_result for entry in entries] == [False, True]


def test_records_are_found_with_their_lines():
    sgf = (
        "Saved games\n(;GM[4]RE[W+R]\n;B[hh]C[(;])(;GM[4];B[aa];B[bb])\n(;GM[4];B[a\n(;GM[4];B[aa])"
    )
    entries = list(check_games(StringIO(sgf), result="RE"))
    assert [(e.line, e.outcome or e.illegal_move) for e in entries[:2]] == [(2, "Pending"), (3, 2)]
    assert (entries[0].resigned, entries[2].line, bool(entries[2].error)) == (True, 4, True)
    psq = "Piskvorky 15x15, 1:1, 0\n8,8,0\n-1\n"
    assert [entry.line for entry in check_games(StringIO(psq * 2))] == [1, 4]


def test_a_collection_longer_than_one_record_may_be():
    game = f"(;GM[4]C[{'c' * 9999}];B[hh])\n"
    assert [entry.line for entry in check_games(StringIO(game * 400))] == list(range(1, 401))


@pytest.mark.parametrize(
    "text", ["(;GM[4]C[" + "c" * 4_000_000, "Piskvorky 9x9\n" + "1,1,0\n" * 200_000], ids=range(2)
)
def test_an_endless_record_is_refused(text):
    with pytest.raises(BoardError, match="limit"):
        found(text)


def test_the_command_lists_faults_and_then_totals(run, saved):
    path = saved("moves,winner\n" + "".join(map("{},{}\n".format, GAMES, WINNERS)))
    code, out, _ = run("moves", "--file", path, "--notation", "cells1", "--result", "winner")
    assert code == 1
    assert " ".join(out.split()) == (
        "line 4: move 6: the game is over: X has won "
        "line 5: move 2: cell 5 (counting from 1) is already taken by X "
        "line 6: the result is recorded as A, but is B "
        "5 games checked A 1 B 1 Draw 1 Pending 0 illegal 2 wrong results 1"
    )
    out = run("moves", "--file", path, "--notation", "cells1", "--json").out
    objects = [json.loads(line) for line in out.splitlines()]
    assert [(o["line"], o["outcome"], o.get("illegal_move")) for o in objects[1:3]] == [
        (3, "Draw", None),
        (4, None, 6),
    ]


def test_one_game_is_illegal_or_malformed(run, tmp_path):
    code, out, _ = run("moves", "0,0 0,0", "--json", "--svg", tmp_path / "game.svg")
    assert (code, json.loads(out)["illegal_move"], json.loads(out)["outcome"]) == (1, 2, None)
    assert (tmp_path / "game.svg").read_text().count('class="blamed"') == 1
    code, out, _ = run("moves", '[[0,0],[1,"a"]]', "--json")
    assert (code, "error" in json.loads(out)) == (2, True)


@pytest.mark.parametrize(
    ("moves", "note"),
    [("4,4,5,3", "from 1"), ("[4,4,5,3]", "from 0"), ("4,7", ""), ("[0,1]", ""), ("5,3 4,3", "")],
)
def test_the_reading_is_noted_where_the_other_would_be_legal(run, moves, note):
    code, out, err = run("moves", "--game", "connect-four", moves)
    assert (code, out, bool(err), note in err) == (0, "Pending\n", bool(note), True)
