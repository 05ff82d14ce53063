"""Gomocup's game record: a header, a move a line, the players' names, and then the result."""

import re
from collections.abc import Sequence

from ..board import Cell, Move
from ..errors import MalformedMovesError, quote
from ..game import Game
from .gomoku_records import at_size, checked_text, refusal, under_rule
from .notations import Moves

PSQ_START = re.compile(r"\s*Piskvorky", re.IGNORECASE)

_HEADER = re.compile(r"(?i)Piskvorky +(?P<cols>\d{1,9})x(?P<rows>\d{1,9})")
_MOVE = re.compile(r"(?P<col>\d{1,9}), *(?P<row>\d{1,9})(, *-?\d+)?,?")
_ENDING = re.compile(r"(?P<winner>-?\d+), *(?P<league>[A-Za-z]{2}[\w -]+)")
_RESULTS = {"0": "draw", "1": "A", "2": "B", "-1": ""}


def read_psq(text: str, game: Game) -> Moves:
    """The record's moves and result, with the game at the record's size and under its rule."""
    header, *lines = filter(None, map(str.strip, checked_text(text).split("\n")))
    size = _HEADER.match(header)
    if not size:
        raise refusal(f"a psq record starts as in 'Piskvorky 20x20', not {quote(header)}")
    game = at_size(game, int(size["rows"]), int(size["cols"]))

    moves: list[Move] = []
    for line in lines:
        move = _MOVE.fullmatch(line)
        if not move:
            break
        moves.append((int(move["row"]) - 1, int(move["col"]) - 1))

    result = None
    for place, line in enumerate(lines[len(moves) :]):
        ending = _ENDING.fullmatch(line)
        if ending:
            result = _RESULTS.get(ending["winner"], ending["winner"])
            game = _in_league(game, ending["league"])
        elif _is_a_spoiled_move(line, follows_the_moves=place == 0):
            problem = f"{quote(line)} is not a psq move in its place"
            raise MalformedMovesError(len(moves) + 1, problem)
    return Moves(game, moves, _name, result)


def write_psq(cells: Sequence[Cell], game: Game) -> str:
    """The record of these moves."""
    header = f"Piskvorky {game.cols}x{game.rows}, 0:0, 0"  # 0:0 says that two people played
    moves = [f"{col + 1},{row + 1},0" for row, col in cells]
    league = ["-1,Standard"] if game.exact else []
    return "\n".join([header, *moves, "X", "O", "-1", *league])


def _in_league(game: Game, league: str) -> Game:
    """A league's name, such as Standard1 or Fastgame, may say its rule."""
    if re.search("(?i)standard", league):
        return under_rule(game, "standard")
    return under_rule(game, league) if re.search("(?i)renju|caro", league) else game


def _is_a_spoiled_move(line: str, follows_the_moves: bool) -> bool:
    """Whether a line below the moves has numbers as a move has, or is no name where one is due."""
    if re.search(r"^-?\d+,|\d[,;] ?\d", line):
        return True
    could_be_a_name = line == "-1" or re.search(r"[^\W\d]", line) is not None
    return follows_the_moves and not could_be_a_name


def _name(move: Move) -> str:
    assert not isinstance(move, int)
    row, col = move
    return f"{col + 1},{row + 1} (column and row, from 1)"
