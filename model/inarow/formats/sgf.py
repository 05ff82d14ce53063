"""SGF game records. They are bytes, and their names and comments may be in any encoding."""

import codecs
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from string import ascii_letters
from typing import NamedTuple

from ..board import Cell, Move
from ..errors import MalformedMovesError, option, quote
from ..game import GOMOKU, Game, Player, player_at
from .gomoku_records import at_size, checked_text, refusal, under_rule
from .movers import Movers
from .notations import Moves

_GO = "1"
_GOMOKU = "4"
_WRITTEN_FOR_GOMOKU = (_GO, "5")  # what some of its programs put in GM
_GO_SIDE = 19  # the size of a Go record that gives none

_COLOURS = {"X": "B", "O": "W"}
_MARKS: dict[str, Player] = {"b": "X", "w": "O"}
_GO_SCORING = re.compile(r"(?i)japanese|chinese|korean|aga|nz|goe|ing|tromp.taylor")
_RESULTS = {r"B(\+.*)?": "X", r"W(\+.*)?": "O", "0|DRAW|JIGO": "draw", r"\?|VOID|": ""}
_ONE_LETTER_PROPERTIES = set("BWCLMNV")

_DECLARED_ENCODING = re.compile(rb"CA\s*\[\s*([\w-]{1,30})\s*\]")
# The encodings in which a character's later byte may be \ or ], each with the codec that also
# has the characters that Windows adds.
_MULTIBYTE = {
    "shift_jis": "cp932", "cp932": "cp932", "iso2022_jp": "iso2022_jp",
    "big5": "cp950", "cp950": "cp950", "big5hkscs": "big5hkscs",
    "gb2312": "gb18030", "gbk": "gb18030", "gb18030": "gb18030",
}  # fmt: skip


class _Property(NamedTuple):
    name: str
    value: str


def read_sgf(text: str, game: Game, is_named: bool) -> Moves:
    """The main line's moves and the result, with the game at the record's size and under its rule.

    If the game `is_named` by the user, the record may say that it is Go, as many programs do.
    """
    properties = _main_line(_decoded(sgf_bytes(checked_text(text))))
    first_values = dict(reversed(properties))
    kind = first_values.get("GM", _GO)
    if kind != _GOMOKU and not (is_named and kind in _WRITTEN_FOR_GOMOKU):
        what = f"is of game GM[{kind[:9]}]"
        if "GM" not in first_values:
            what = "has no GM, which in SGF means Go"
        hint = "" if is_named else _hint_for(text)
        raise refusal(f"the record {what}, and Gomoku is GM[{_GOMOKU}]{hint}")
    size = first_values.get("SZ", str(_GO_SIDE) if first_values.get("GM") == _GO else None)
    if size is not None:
        game = _at_written_size(game, size)
    for name, value in properties:
        _check_property(name, value)
        if name == "RU" and not (kind == _GO and _GO_SCORING.fullmatch(value)):
            game = under_rule(game, value)

    stones = [each for each in properties if each.name in _COLOURS.values()]
    if any(_is_a_pass(stone.value, game) for stone in stones):
        raise refusal("the record has a pass, which is not modelled")
    movers = Movers([stone.name for stone in stones], "B and W", _MARKS, "{mover}{move}")
    return Moves(game, _points(stones), _name, _result(first_values.get("RE", "")), movers)


def write_sgf(cells: Sequence[Cell], game: Game) -> str:
    """The record of these moves."""
    if max(game.rows, game.cols) > len(ascii_letters):
        raise ValueError("SGF can name 52 rows and columns, and this game has more")
    size = game.cols if game.rows == game.cols else f"{game.cols}:{game.rows}"
    rule = "RU[Standard]" if game.exact else ""
    stones = "".join(f";{_colour_at(ply, game)}{_name(cell)}" for ply, cell in enumerate(cells, 1))
    return f"(;GM[{_GOMOKU}]FF[4]SZ[{size}]{rule}{stones})"


def sgf_bytes(text: str) -> bytes:
    """The bytes that the text was read from."""
    encodable = re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", text)
    return encodable.encode(errors="surrogateescape")


def multibyte_encoding(record: bytes) -> str | None:
    """The encoding that the record names in CA, if in it a character can hide SGF's punctuation."""
    declared = _DECLARED_ENCODING.search(record)
    try:
        return _MULTIBYTE.get(codecs.lookup(declared[1].decode()).name) if declared else None
    except LookupError:
        return None


def _decoded(record: bytes) -> bytes:
    """The record as UTF-8, if its own encoding hides some of its properties.

    Some programs escape such bytes, and some files are converted but keep their CA. Those read
    whole as they are, and a wrong reading only ever loses properties.
    """
    from sgfmill.sgf_grammar import tokenise

    encoding = multibyte_encoding(record)
    if encoding is None:
        return record
    converted = record.decode(encoding, errors="replace").encode()
    return max(record, converted, key=lambda reading: len(tokenise(reading)[0]))


def _main_line(record: bytes) -> list[_Property]:
    from sgfmill.sgf_grammar import parse_sgf_game, tokenise

    try:
        parse_sgf_game(record)
    except ValueError as error:
        raise refusal(f"not an SGF record: {error}") from None
    tokens, end = tokenise(record)
    if record[end:].strip():
        advice = f"for a collection, use {option('check_games', '--file')}"
        raise refusal(f"there is more after the SGF record; {advice}")
    # sgfmill's nodes are dictionaries, which lose the order of several moves in one node.
    nodes: list[list[_Property]] = []
    name = ""
    for kind, value in takewhile(lambda token: token != ("D", b")"), tokens):
        if kind == "I":
            name = value if isinstance(value, str) else value.decode()
        elif kind == "V":
            nodes[-1].append(_Property(name, value.decode("latin-1").strip()))
        elif value == b";":
            nodes.append([])
    for node in nodes:
        colours = [each.name for each in node if each.name in _COLOURS.values()]
        if any(one == other for one, other in pairwise(colours)):
            raise refusal("one node has several moves by a player, so their order is not known")
    return [each for node in nodes for each in node]


def _hint_for(text: str) -> str:
    """The option that names the game, if the record reads with it."""
    try:
        list(read_sgf(text, GOMOKU, is_named=True).moves)
    except MalformedMovesError:
        return ""
    return f"; if it is Gomoku, say so with {option('game=GOMOKU', '--game gomoku')}"


def _at_written_size(game: Game, size: str) -> Game:
    sides = re.fullmatch(r"(?P<cols>\d{1,9})(?::(?P<rows>\d{1,9}))?", size)
    if not sides:
        raise refusal(f"SZ[{quote(size)}] is not a size")
    return at_size(game, int(sides["rows"] or sides["cols"]), int(sides["cols"]))


def _check_property(name: str, value: str) -> None:
    if name in ("AB", "AW", "AE"):
        raise refusal("the record has set-up stones (AB, AW or AE), which are not modelled")
    if len(name) < 2 and name not in _ONE_LETTER_PROPERTIES:  # sgfmill drops a name's lower case
        raise refusal(f"{quote(value)} is under no SGF property; a move is B[..] or W[..]")


def _is_a_pass(point: str, game: Game) -> bool:
    return point == "" or (point == "tt" and max(game.rows, game.cols) <= _GO_SIDE)


def _result(written: str) -> str:
    for form, result in _RESULTS.items():
        if re.fullmatch(form, written.upper()):
            return result
    return written


def _points(stones: list[_Property]) -> Iterator[Move]:
    for ply, (_, point) in enumerate(stones, 1):
        if not re.fullmatch("[A-Za-z]{2}", point):
            raise MalformedMovesError(ply, f"{quote(point)} is not an SGF point, such as hh")
        col, row = map(ascii_letters.index, point)
        yield row, col


def _colour_at(ply: int, game: Game) -> str:
    return _COLOURS[player_at(ply, game.starter)]


def _name(move: Move) -> str:
    assert not isinstance(move, int)
    row, col = move
    return f"[{ascii_letters[col]}{ascii_letters[row]}]"
