"""Reads lists as programs print them. A printed list is tokens among punctuation."""

import re
from itertools import accumulate
from typing import Any, NamedTuple

from ..errors import BoardError
from .cells import NUMBER
from .fences import within_the_fence

MAX_JSON_DEPTH = 50  # since the search of a document recurses
TOO_DEEP = f"the JSON is nested too deeply, past the limit of {MAX_JSON_DEPTH} levels"
JSON_STRING = r'"(?:[^"\\]|\\.)*+(?:"|$)'  # which may go on in the next piece of a long line

_QUOTES = str.maketrans(dict.fromkeys("\u2018\u2019\u201c\u201d", '"'))
_PREAMBLE = re.compile(
    r"""\s* (\w+:\s+)? [a-z_][\w.]* \s* = (?!=) [ ]? (?:[ \t]*\n)*   # board =
      | \s* \d+ (\u00d7\d+|-element) [ ] \w+ \{.* \n               # 3x3 Matrix{Int64}:""",
    re.VERBOSE | re.IGNORECASE,
)
_TOKEN = re.compile(
    r"""(?P<option> \w+= (?:'[^']*'|\([\d, ]*\)|[\w.<>]+) )   # dtype=int8
      | (?P<open> [\w.]*[\[({] )                            # with the array of array(
      | (?P<close> [\])}] )
      | "(?P<text>[^"]*)" | '(?P<also_text>[^']*)'
      | (?P<row_end> [;\n] )
      | (?P<word> [^\s,;\[\](){}]+ )""",
    re.VERBOSE,
)
_BOXED = re.compile(r"\[([^\[\]\n])\]")  # a cell such as [X]
_PYTHON_WORD = re.compile(rf"{JSON_STRING}|\b(None|True|False)\b")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_NOTHING = ("None", "null", "nothing", "missing")
_MAX_DEPTH = 8  # far more than layers of rows of cells, within a call
_NARROWEST_WRAP = 10  # NumPy breaks a long row after more items than this
_LONGEST_NUMBER = 40  # a longer word stays text, as Python may refuse to convert it


class _Bracket(NamedTuple):
    """A bracket that is still open, and the items within it so far, line by line."""

    lines: list[list[Any]]
    is_call: bool  # as in array(...), which stands for its one argument


def bare(text: str) -> str:
    """The text less any code fence or what a program printed before it, with plain line ends."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = within_the_fence(text)
    preamble = _PREAMBLE.match(text)
    return text[preamble.end() :] if preamble else text


def is_printed(text: str) -> bool:
    """Whether the text has the brackets or quotes of a program's output."""
    return any(mark in text for mark in "[{(\"'\u2018\u201c")


def parse(text: str) -> Any:
    """The value that JSON, Python, NumPy, MATLAB or Julia printed."""
    import json

    text = text.strip()
    if text.count("[") + text.count("{") > MAX_JSON_DEPTH and _depth_of(text) > MAX_JSON_DEPTH:
        raise BoardError(TOO_DEEP)
    try:
        return json.loads(text)
    except (RecursionError, ValueError):
        text = text.translate(_QUOTES)
    try:
        return json.loads(_PYTHON_WORD.sub(_as_json_word, text.replace("'", '"')))
    except (RecursionError, ValueError) as error:
        starts_an_object = re.match(r"[\s\[]*\{[^:}]*:", text)
        if starts_an_object:
            raise BoardError(f"not valid JSON: {getattr(error, 'msg', 'too deep')}") from None
    has_nested_lists = re.search(r"\[\s*\[", text)
    return _parse_tokens(text if has_nested_lists else _BOXED.sub(r' "\1" ', text))


def _depth_of(text: str) -> int:
    """How deep the brackets go, outside strings. All else is dropped first, to be quick."""
    unescaped = re.sub(r"\\.", "", text).encode(errors="ignore")
    structure = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(structure.split(b'"')[::2])
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def _as_json_word(found: re.Match[str]) -> str:
    if found[1] is None:  # a string, whose words are the user's own
        return found[0]
    return "null" if found[0] == "None" else found[0].lower()


def _parse_tokens(text: str) -> Any:
    stack = [_Bracket([[]], is_call=True)]
    for found in _TOKEN.finditer(text):
        match found.lastgroup:
            case "open":
                if len(stack) > _MAX_DEPTH:
                    raise BoardError("the lists are nested too deeply")
                is_call = len(found[0]) > 1 and found[0].endswith("(")
                stack.append(_Bracket([[]], is_call))
            case "close":
                if len(stack) == 1:
                    raise BoardError(f"not valid JSON, nor a printed list: a stray {found[0]!r}")
                closed = stack.pop()
                stack[-1].lines[-1].append(_value_of(closed))
            case "row_end":
                stack[-1].lines.append([])
            case "word":
                stack[-1].lines[-1].append(_value_of_word(found[0]))
            case "text" | "also_text" as quoted:
                stack[-1].lines[-1].append(found[quoted])
    if len(stack) > 1:
        raise BoardError("not valid JSON, nor a printed list: a bracket is never closed")
    return _value_of(stack[0])


def _value_of(bracket: _Bracket) -> Any:
    """The rows within a bracket, or its items if its lines are not the rows of a matrix."""
    lines = [line for line in bracket.lines if line]
    items = [item for line in lines for item in line]
    if bracket.is_call and len(items) == 1:
        return items[0]
    is_one_row_or_column = len(lines) in (1, len(items))
    if is_one_row_or_column or any(isinstance(item, list) for item in items):
        return items
    *full, last = map(len, lines)
    is_one_wrapped_row = len(set(full)) == 1 and last < full[0] and full[0] > _NARROWEST_WRAP
    return items if is_one_wrapped_row else lines


def _value_of_word(word: str) -> object:
    if word in _NOTHING:
        return None
    if not NUMBER.fullmatch(word.lower()) or len(word) > _LONGEST_NUMBER:
        return word
    return int(word) if word.lstrip("+-").isdecimal() else float(word)
