"""Other people's cases and data sets. These tests skip where the files are absent."""

import csv
import json
import re
from collections import Counter

import pytest

from inarow import (
    CONNECT_FOUR,
    BoardError,
    Game,
    check,
    check_file,
    check_games,
    read_board,
    replay,
    witness,
)

# What each error must say, for the cases that describe one in words.
ERRORS = {
    "a short row that could be aligned either way": r"row 1 .* 2 cells, not 3",
    "a short dotted row": r"row 1 .* 2 cells, not 3",
    "eight cells": "8 cells found, 9 expected",
    "another size": r"is 4x4.*(--size 4x4|Game\(4, 4, k\))",
    "a stray letter": r"'Q' at cell \(1, 1\)",
    "Cyrillic look-alike": r"'\u0425' .*CYRILLIC CAPITAL LETTER HA.* \(0, 0\)",
    "numbers mean different things in different data sets": "--symbols X,O,EMPTY|symbols=",
    "nothing": "empty text",
}


def test_spellings_from_python_and_from_the_command_line(shared, run):
    for case in json.loads((shared / "cases/boards.json").read_text(encoding="utf-8")):
        game, given = Game(**case.get("game", {})), case["input"]
        typed = given if isinstance(given, str) else json.dumps(given)
        code, out, err = run("check", "--json", "--size", f"{game.rows}x{game.cols}", typed)
        if "board" in case:
            assert str(read_board(given, game)) == json.loads(out)["board"] == case["board"]
        else:
            with pytest.raises(BoardError, match=ERRORS[case["case"]]):
                read_board(given, game)
            assert code == 2
            assert re.search(ERRORS[case["case"]], err)


def test_verdicts(shared):
    text = (shared / "cases/verdicts.tsv").read_text()
    for row in csv.DictReader(text.splitlines(), delimiter="\t"):
        board = read_board(row["board"], any_size=True)
        game = Game(board.rows, board.cols, int(row["k"]), gravity=row["gravity"] == "yes")
        assert check(board, game).status == row["status"], row
        assert (witness(board, game) is None) == (row["status"] == "unreachable"), row


def test_exercism(shared):
    def leaves(group):
        return [
            leaf
            for case in group["cases"]
            for leaf in (leaves(case) if "cases" in case else [case])
        ]

    cases = leaves(json.loads((shared / "data/exercism/canonical-data.json").read_text()))
    replaced = {case.get("reimplements") for case in cases}
    live = [case for case in cases if case["uuid"] not in replaced]
    words = {"x_won": "win", "o_won": "win", "draw": "draw", "pending": "ongoing"}
    assert len(live) == 29
    for case in live:
        expected = None if isinstance(case["expected"], dict) else case["expected"]
        assert words.get(check(case["input"]["board"]).status) == expected, case


def test_uci(shared):
    files = list((shared / "data/uci").iterdir())
    assert len(files) == 5
    for path in files:
        entries = check_file(path, symbols="1,3,2" if path.name == "numeric.csv" else None)
        statuses = Counter(entry.report.status for entry in entries)
        assert statuses == {"x_won": 626, "o_won": 316, "draw": 16}, path
    with pytest.raises(BoardError, match="symbols="):
        list(check_file(shared / "data/uci/numeric.csv"))


@pytest.mark.parametrize("name", ["end-easy.txt", "middle-medium.txt"])
def test_connect_four_games_round_trip(shared, name):
    for line in (shared / "data/connect-four" / name).read_text().splitlines():
        board = replay(line.split()[0], CONNECT_FOUR).board
        assert check(board, CONNECT_FOUR).status == "pending"
        assert replay(witness(board, CONNECT_FOUR), CONNECT_FOUR).board == board


@pytest.mark.parametrize("name", ["end-easy.txt", "middle-medium.txt"])
def test_connect_four_files_are_replayed(shared, name):
    path = shared / "data/connect-four" / name
    lengths = [len(line.split()[0]) for line in path.read_text().splitlines()]
    found = [(entry.outcome, entry.report.board.ply) for entry in check_games(path, CONNECT_FOUR)]
    assert found == [("Pending", length) for length in lengths]


def test_uci_has_no_wrong_label(shared, run):
    path = shared / "data/uci/tic-tac-toe.data"
    audit = "check", "--file", path, "--result", "10", "--summary", "--json", "--labels"
    assert json.loads(run(*audit, "positive,negative,negative").out)["wrong_results"] == 0
    assert json.loads(run(*audit, "negative,positive,negative").out)["wrong_results"] == 626 + 316


@pytest.mark.parametrize(
    "name", ["files", "more-files", "rows", "structure", "fields", "logs", "order", "exports"]
)
def test_files_as_people_save_them(shared, run, name):
    folder = shared / "cases" / name
    for case in json.loads((folder / "expected.json").read_text()):
        command = case["command"], "--file", folder / case["file"], *case["args"].split()
        code, out, err = run(*command)
        found = [json.loads(line) for line in run(*command, "--json").out.splitlines()]
        if case.get("or_refused") and code == 2 and all("error" in each for each in found):
            continue
        assert case.get("exit", code) == code, case
        assert case.get("says", "") in out + err, case
        assert "lacks" not in case or case["lacks"] not in out + err, case
        boards = [each.get("board") for each in found]
        assert not set(boards) & set(case.get("never", ())), case
        if "boards" in case:
            assert boards == case["boards"], case
        if "games" in case:
            games = [each["outcome"] or each.get("illegal_move") for each in found]
            assert games == case["games"], case
