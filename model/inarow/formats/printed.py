"""Reads lists as programs print them. A printed list is tokens among punctuation."""

import re
from contextlib import suppress
from typing import Any

from ..errors import BoardError
from .cells import NUMBER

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
_FENCED = re.compile(r"```(?:[\w+-]* *\n(?!\s*```))?(.*?)\n? *```", re.DOTALL)
_BOXED = re.compile(r"\[([^\[\]\n])\]")  # a cell such as [X]
_NOTHING = ("None", "null", "nothing", "missing")
_MAX_DEPTH = 8
_NARROWEST_WRAP = 10  # NumPy breaks a long row after more items than this

_Lines = list[list[Any]]


def bare(text: str) -> str:
    """The text less any code fence or what a program printed before it, with plain line ends."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("```") == 2 and (fenced := _FENCED.search(text)):
        text = fenced[1]
    return text[found.end() :] if (found := _PREAMBLE.match(text)) else text


def is_printed(text: str) -> bool:
    """Whether the text has the brackets or quotes of a program's output."""
    return any(mark in text for mark in "[{(\"'\u2018\u201c")


def parse(text: str) -> Any:
    """The value that JSON, Python, NumPy, MATLAB or Julia printed."""
    import json

    text = text.strip()
    with suppress(RecursionError, ValueError):
        return json.loads(text)
    text = text.translate(_QUOTES)
    try:
        return json.loads(text.replace("'", '"').replace("None", "null"))
    except (RecursionError, ValueError) as error:
        if re.match(r"[\s\[]*\{[^:}]*:", text):
            raise BoardError(f"not valid JSON: {getattr(error, 'msg', 'too deep')}") from None
    return _tokenized(text if re.search(r"\[\s*\[", text) else _BOXED.sub(r' "\1" ', text))


def _tokenized(text: str) -> Any:
    stack: list[tuple[str, _Lines]] = [("", [[]])]  # each open bracket, and its items by row
    for found in _TOKEN.finditer(text):
        kind, lines = found.lastgroup, stack[-1][1]
        if kind == "open":
            if len(stack) > _MAX_DEPTH:
                raise BoardError("the lists are nested too deeply")
            stack.append((found[0], [[]]))
        elif kind == "close":
            if len(stack) == 1:
                raise BoardError(f"not valid JSON, nor a printed list: a stray {found[0]!r}")
            opener, lines = stack.pop()
            is_call = len(opener) > 1 and opener[-1] == "("
            stack[-1][1][-1].append(_value(lines, alone=is_call))
        elif kind == "row_end":
            lines.append([])
        elif kind != "option":
            lines[-1].append(_word(found[0]) if kind == "word" else found[kind or 0])
    if len(stack) > 1:
        raise BoardError("not valid JSON, nor a printed list: a bracket is never closed")
    return _value(stack[0][1], alone=True)


def _value(lines: _Lines, alone: bool) -> Any:
    """The rows within a bracket, or its items if they make no rows; or, if `alone`, its item."""
    lines = [line for line in lines if line]
    items = [item for line in lines for item in line]
    if len(lines) in (1, len(items)) or any(isinstance(item, list) for item in items):
        return items[0] if alone and len(items) == 1 else items
    *full, last = map(len, lines)
    is_wrapped = len(set(full)) == 1 and last < full[0] and full[0] > _NARROWEST_WRAP
    return items if is_wrapped else lines


def _word(word: str) -> object:
    if not NUMBER.fullmatch(word.lower()) or len(word) > 40:
        return None if word in _NOTHING else word
    return int(word) if word.lstrip("+-").isdecimal() else float(word)
