"""Gomoku's game records, psq and SGF. Each gives its own board size."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_letters
from typing import Any

from ..board import Cell
from ..errors import IllegalMoveError, MalformedMovesError, quote
from ..game import GOMOKU, MAX_SIDE, Game, player_at
from .notations import Move, Moves

MAX_RECORD = 1_000_000  # characters

PSQ_START = re.compile(r"\s*Piskvorky", re.IGNORECASE)
_COLOURS = {"X": "B", "O": "W"}
_FREESTYLE = re.compile(r"(?i)free[ -]?style.*|gomoku|0|")
_EXACT = re.compile(r"(?i)(gomoku[ -]?)?(standard|exact(ly)?[ _-]?(five|5))([ -]?gomoku)?[\d_ ]*|1")
_GO_SCORING = re.compile(r"(?i)japanese|chinese|korean|aga|nz|goe|ing|tromp.taylor")
_SGF_RESULTS = {r"B(\+.*)?": "X", r"W(\+.*)?": "O", "0|DRAW|JIGO": "draw", r"\?|VOID|": ""}


def read_psq(text: str, game: Game) -> Moves:
    """After the moves come the players' names, and then the winner's number and the league."""
    header, *lines = filter(None, map(str.strip, _limited(text).split("\n")))
    if not (size := re.match(r"(?i)Piskvorky +(\d{1,9})x(\d{1,9})", header)):
        raise _refusal(f"a psq record starts as in 'Piskvorky 20x20', not {quote(header)}")
    game, moves, ended, result = _sized(game, int(size[2]), int(size[1])), list[Move](), False, None
    for line in lines:
        move = re.fullmatch(r"(\d{1,9}), *(\d{1,9})(, *-?\d+)?,?", line)
        if move and not ended:
            moves.append((int(move[2]) - 1, int(move[1]) - 1))
        elif last := re.fullmatch(r"(-?\d+), *([A-Za-z]{2}[\w -]+)", line):
            result, ended = {"0": "draw", "1": "A", "2": "B", "-1": ""}.get(last[1], last[1]), True
            if re.search("(?i)standard|renju|caro", last[2]):
                game = _under_rule(game, re.sub(r"(?i).*standard.*", "standard", last[2]))
        elif re.search(r"^-?\d+,|\d[,;] ?\d", line) or not (
            ended or re.search(r"^-1$|[^\W\d]", line)
        ):
            raise MalformedMovesError(
                len(moves) + 1, f"{quote(line)} is not a psq move in its place"
            )
        else:
            ended = True
    return Moves(game, moves, _psq_name, result)


def write_psq(cells: Sequence[Cell], game: Game) -> str:
    header = f"Piskvorky {game.cols}x{game.rows}, 0:0, 0"  # 0:0 says that two people played
    moves = (f"{col + 1},{row + 1},0" for row, col in cells)
    return "\n".join([header, *moves, "X", "O", "-1", *(["-1,Standard"] if game.exact else [])])


def read_sgf(text: str, game: Game, is_named: bool) -> Moves:
    """If the game `is_named` by the user, the record may say that it is Go, as many programs do."""
    from sgfmill import sgf_grammar

    data = sgf_bytes(_limited(text))
    try:
        nodes = list(sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(data)))
    except ValueError as error:
        raise _refusal(f"not an SGF record: {error}") from None
    if data[sgf_grammar.tokenise(data)[1] :].strip():
        raise _refusal("there is more after the SGF record; for a collection, use --file")
    pairs = [(key, v.decode("latin-1").strip()) for n in nodes for key in n for v in n[key]]
    found = dict(reversed(pairs))
    if (kind := found.get("GM", "4")) != "4" and not (is_named and kind in ("1", "5")):
        hint = "; if it is Gomoku, say so with --game or game=" if kind in ("1", "5") else ""
        raise _refusal(f"the record is of game GM[{kind[:9]}], and Gomoku is GM[4]{hint}")
    if "SZ" in found:
        if not (size := re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", found["SZ"])):
            raise _refusal(f"SZ[{quote(found['SZ'])}] is not a size")
        game = _sized(game, int(size[2] or size[1]), int(size[1]))
    for key, value in pairs:
        if key == "RU" and not (kind == "1" and _GO_SCORING.fullmatch(value)):
            game = _under_rule(game, value)
        elif key in ("AB", "AW", "AE"):
            raise _refusal("the record has set-up stones (AB, AW or AE), which are not modelled")
        elif len(key) < 2 and key not in [*"BWCLMNV"]:  # sgfmill drops lower case from a name
            raise _refusal(f"{quote(value)} is under no SGF property; a move is B[..] or W[..]")
    stones = [(key, value) for key, value in pairs if key in ("B", "W")]
    if any(not at or (at == "tt" and max(game.rows, game.cols) < 20) for _, at in stones):
        raise _refusal("the record has a pass, which is not modelled")
    if game.first == "either" and stones:
        game = game.started_by("X" if stones[0][0] == "B" else "O")
    said = found.get("RE", "")
    results = (word for form, word in _SGF_RESULTS.items() if re.fullmatch(form, said.upper()))
    return Moves(game, _in_turn(stones, game), _sgf_name, next(results, said))


def sgf_bytes(text: str) -> bytes:
    """The bytes that the text was read from. SGF is bytes, and names may be in any encoding."""
    return re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", text).encode(errors="surrogateescape")


def _under_rule(game: Game, rule: str) -> Game:
    if _FREESTYLE.fullmatch(rule):
        return game
    if not _EXACT.fullmatch(rule):
        raise _refusal(f"the rule is {quote(rule)}, and only freestyle and standard are modelled")
    return _changed(game, exact=True)


def _changed(game: Game, **fields: Any) -> Game:
    try:
        return replace(game, **fields)
    except ValueError as error:
        raise _refusal(f"the record does not fit the game: {error}") from None


def write_sgf(cells: Sequence[Cell], game: Game) -> str:
    if max(game.rows, game.cols) > len(ascii_letters):
        raise ValueError("SGF can name 52 rows and columns, and this game has more")
    size = game.cols if game.rows == game.cols else f"{game.cols}:{game.rows}"
    colours = (_COLOURS[player_at(ply, game.starters[0])] for ply in range(1, len(cells) + 1))
    stones = (f";{colour}{_sgf_name(cell)}" for colour, cell in zip(colours, cells, strict=True))
    return f"(;GM[4]FF[4]SZ[{size}]{'RU[Standard]' if game.exact else ''}{''.join(stones)})"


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
    return _changed(game, rows=rows, cols=cols)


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
