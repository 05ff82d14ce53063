"""Gomoku's game records, psq and SGF. Each gives its own board size."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from string import ascii_letters
from typing import NamedTuple

from ..board import Cell
from ..errors import IllegalMoveError, MalformedMovesError, quote
from ..game import GOMOKU, MAX_SIDE, Game, player_at
from .notations import Move

MAX_RECORD = 1_000_000  # characters

PSQ_START, SGF_START = re.compile(r"\s*Piskvorky", re.IGNORECASE), re.compile(r"\s*\(\s*;")
_COLOURS = {"X": "B", "O": "W"}
_FREESTYLE = re.compile(r"\s*(free[ -]?style.*|gomoku|0|)\s*", re.IGNORECASE)


class Moves(NamedTuple):
    """A game as it was written down."""

    game: Game
    moves: Iterable[Move]  # lazily, so that the first fault is the one reported
    name: Callable[[Move], str]  # writes a move for a message
    result: str | None = None  # X, O or draw


def read_psq(text: str, game: Game) -> Moves:
    header, *lines = filter(None, map(str.strip, _limited(text).split("\n")))
    if not (size := re.match(r"(?i)Piskvorky +(\d{1,9})x(\d{1,9})", header)):
        raise _refusal(f"a psq record starts as in 'Piskvorky 20x20', not {quote(header)}")
    game, moves, ended = _sized(game, int(size[2]), int(size[1])), list[Move](), False
    for line in lines:
        move = re.fullmatch(r"(\d{1,9}), *(\d{1,9})(, *-?\d+)?,?", line)
        if move and not ended:
            moves.append((int(move[2]) - 1, int(move[1]) - 1))
        elif league := re.fullmatch(r"-?\d+, *([A-Za-z][\w -]+)", line):
            if re.search("(?i)standard|renju|caro", league[1]):
                raise _refusal(f"the league is {quote(league[1])}, and only freestyle is modelled")
        elif move or re.match(r"-?\d+,", line):
            raise MalformedMovesError(
                len(moves) + 1, f"{quote(line)} is not a psq move in its place"
            )
        else:
            ended = True
    return Moves(game, moves, _psq_name)


def write_psq(cells: Sequence[Cell], game: Game) -> str:
    header = f"Piskvorky {game.cols}x{game.rows}, {game.cols // 2 + 1}:{game.rows // 2 + 1}, 0"
    return "\n".join([header, *(f"{col + 1},{row + 1},0" for row, col in cells), "X", "O", "-1"])


def read_sgf(text: str, game: Game) -> Moves:
    from sgfmill import sgf_grammar

    data = _limited(text).encode(errors="replace")
    try:
        nodes = list(sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(data)))
    except ValueError as error:
        raise _refusal(f"not an SGF record: {error}") from None
    if data[sgf_grammar.tokenise(data)[1] :].strip():
        raise _refusal("there is more after the SGF record; for a collection, use --file")
    root = {name: values[0].decode(errors="replace").strip() for name, values in nodes[0].items()}
    if root.get("GM", "4") != "4":
        raise _refusal(f"the record is of game GM[{root['GM'][:9]}], and Gomoku is GM[4]")
    if not _FREESTYLE.fullmatch(root.get("RU", "")):
        raise _refusal(f"the rule is {quote(root['RU'])}, and only freestyle is modelled")
    if "SZ" in root:
        if not (size := re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", root["SZ"])):
            raise _refusal(f"SZ[{quote(root['SZ'])}] is not a size")
        game = _sized(game, int(size[2] or size[1]), int(size[1]))
    if any(name in node for node in nodes for name in ("AB", "AW", "AE")):
        raise _refusal("the record has set-up stones (AB, AW or AE), which are not modelled")
    stones = [
        (c, p.decode(errors="replace")) for n in nodes for c in n if c in ("B", "W") for p in n[c]
    ]
    if any(not at or (at == "tt" and max(game.rows, game.cols) < 20) for _, at in stones):
        raise _refusal("the record has a pass, which is not modelled")
    if game.first == "either" and stones:
        game = game.started_by("X" if stones[0][0] == "B" else "O")
    result = {"B+": "X", "W+": "O", "0": "draw", "DR": "draw"}.get(root.get("RE", "")[:2].upper())
    return Moves(game, _in_turn(stones, game), _sgf_name, result)


def write_sgf(cells: Sequence[Cell], game: Game) -> str:
    if max(game.rows, game.cols) > len(ascii_letters):
        raise ValueError("SGF can name 52 rows and columns, and this game has more")
    size = game.cols if game.rows == game.cols else f"{game.cols}:{game.rows}"
    colours = (_COLOURS[player_at(ply, game.starters[0])] for ply in range(1, len(cells) + 1))
    stones = (f";{colour}{_sgf_name(cell)}" for colour, cell in zip(colours, cells, strict=True))
    return f"(;GM[4]FF[4]SZ[{size}]{''.join(stones)})"


def _in_turn(stones: list[tuple[str, str]], game: Game) -> Iterator[Move]:
    for ply, (colour, at) in enumerate(stones, 1):
        if not re.fullmatch("[A-Za-z]{2}", at):
            raise MalformedMovesError(ply, f"{quote(at)} is not an SGF point, such as hh")
        if colour != (due := _COLOURS[player_at(ply, game.starters[0])]):
            raise IllegalMoveError(ply, f"{colour}[{at}] is out of turn: {due} is to move")
        yield ascii_letters.index(at[1]), ascii_letters.index(at[0])


def _sized(game: Game, rows: int, cols: int) -> Game:
    """Gomoku is played on boards of many sizes. Any other game must be the record's size."""
    if not 1 <= min(rows, cols) <= max(rows, cols) <= MAX_SIDE:
        raise _refusal(f"the record is {rows}x{cols}, and the limit is {MAX_SIDE}x{MAX_SIDE}")
    if (game.rows, game.cols) not in ((rows, cols), (GOMOKU.rows, GOMOKU.cols)):
        raise _refusal(f"the record is {rows}x{cols}, but the game is {game.rows}x{game.cols}")
    return replace(game, rows=rows, cols=cols)


def _limited(text: str) -> str:
    if len(text) > MAX_RECORD:
        raise _refusal(f"the record is past the limit of {MAX_RECORD:,} characters")
    return text.strip() or "(nothing)"


def _psq_name(move: Move) -> str:
    assert not isinstance(move, int)
    return f"{move[1] + 1},{move[0] + 1} (column and row, from 1)"


def _sgf_name(move: Move) -> str:
    assert not isinstance(move, int)
    return f"[{ascii_letters[move[1]]}{ascii_letters[move[0]]}]"


def _refusal(reason: str) -> MalformedMovesError:
    return MalformedMovesError(None, reason)
