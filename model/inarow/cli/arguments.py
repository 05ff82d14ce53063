"""Finds the command, and holds the options that commands share.

Each command is a module with `options` and `run`. Its docstring ends its help.
"""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from .. import __version__
from ..errors import quote
from ..game import MAX_SIDE, NAMED_GAMES, TIC_TAC_TOE, WORK_LIMIT, Game

COMMANDS = {
    "check": "say whether boards are reachable, and why",
    "witness": "print move orders that reach a board",
    "moves": "play a game, or a file of games, and print A, B, Draw or Pending",
    "repair": "find the nearest reachable board",
    "judge": "turn contest input into contest output",
    "grade": "mark LeetCode submissions or a contest solution, and show where they are wrong",
    "cases": "write edge cases or a sample, with answers",
    "rules": "print the rules as sentences and formulas",
    "prove": "prove that the rules accept exactly the reachable boards",
    "cross-check": "hold the rules against python-constraint's search",
    "census": "count the reachable positions and complete games",
}

_FLAGS = {
    "gravity": "marks fall down their column",
    "wrap": "lines run on over the edges",
    "exact": "a run of more than k does not win",
    "misere": "whoever makes a line loses",
}
_VALUE = "\0"  # marks an argument that only looks like an option; no real one can hold it


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A fixed width saves importing shutil, which `judge` has no time for.
        layout = partial(RawDescriptionHelpFormatter, width=88, max_help_position=28)
        super().__init__(formatter_class=layout, **options)

    def _print_message(self, message: str, file: Any = None) -> None:
        (file or sys.stderr).write(message)  # argparse would hide a failure to write

    def error(self, message: str) -> NoReturn:
        message = message.replace(_VALUE, "").replace(repr(_VALUE)[1:-1], "")
        raise ValueError(f"{message[:200]}; see {self.prog} --help")


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments, with the command's `run`. Raises `ValueError` if they make no sense."""
    if not argv or argv[0] not in COMMANDS:
        _overview(argv)
    name, *rest = argv
    command = import_module(f".{name.replace('-', '')}", __package__)
    parser = _Parser(
        prog=f"inarow {name}",
        description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.",
        epilog=(command.__doc__ or "").partition("\n\n")[2],
    )
    command.options(parser)
    args = parser.parse_intermixed_args(_marked(rest)) if rest else parser.parse_args([])
    values = {key: _unmarked(value) for key, value in vars(args).items()}
    return Namespace(command=name, run=command.run, **values)


def add_game_options(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")
    add = parser.add_argument_group("the game").add_argument
    add("--game", choices=NAMED_GAMES, metavar="G", help=f"{', '.join(NAMED_GAMES)}")
    add("--size", type=_size, metavar="ROWSxCOLS", help="such as 6x7")
    add("-k", type=int, metavar="N", help="marks in a line; alone, the board gives the size")
    add("--first", type=_starter, choices=["X", "O", "either"], help="who starts")
    for flag, meaning in _FLAGS.items():
        add(f"--{flag}", action="store_true", default=None, help=meaning)
    add("--layers", type=int, metavar="N", help="the rows are N layers of a solid")
    add("--lines", metavar="FILE", help="the sets of cells that win, as JSON")


def add_board_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--symbols", metavar="X,O,EMPTY", help="what stands for each, such as 1,-1,0")
    add("--order", default="rows", metavar="O", help="rows (default), rows-up, columns, columns-up")
    limit = f"positions that a search may visit (default {WORK_LIMIT:,})"
    add("--work-limit", type=_work_limit, default=WORK_LIMIT, metavar="N", help=limit)
    add_game_options(parser)


def add_file_options(parser: ArgumentParser, noun: str) -> None:
    add = parser.add_argument
    meaning = f"check each {noun} in files or folders; - is standard input"
    add("--file", nargs="+", action="extend", metavar="F", help=meaning)
    add("--columns", metavar="C", help=f"where a file keeps its {noun}s: 2-10, or a name")
    add("--result", metavar="C", help="also check the winner in this column")
    add("--labels", metavar="FIRST,SECOND,DRAW", help="that column's words, such as 1,-1,0")


def add_rules_option(parser: ArgumentParser) -> None:
    meaning = "run this Python file, and use its RULES"
    parser.add_argument("--rules", dest="rules_file", metavar="FILE", help=meaning)


def check_needs(args: Namespace, **needs: str) -> None:
    """Refuse each option that is given without the one it needs."""
    for name, needed in needs.items():
        if getattr(args, name) and not getattr(args, needed):
            raise ValueError(f"--{name} goes with --{needed}")


def game_of(args: Namespace, default: Game = TIC_TAC_TOE) -> Game:
    """The named game, changed by whichever other options are given."""
    rows, cols = args.size or (None, None)
    given = {name: getattr(args, name) for name in ("k", "first", "layers", *_FLAGS)}
    given |= {"rows": rows, "cols": cols, "lines": args.lines and _read_lines(args.lines)}
    changes = {name: value for name, value in given.items() if value is not None}
    return replace(NAMED_GAMES.get(args.game, default), **changes)


def options_for(game: Game, args: Namespace) -> list[str]:
    """The options that choose this game."""
    options = ["--size", f"{game.rows}x{game.cols}", "-k", str(game.k)]
    options += [f"--{flag}" for flag in _FLAGS if getattr(game, flag)]
    options += ["--layers", str(game.layers)] if game.layers > 1 else []
    options += ["--lines", args.lines] if args.lines else []
    for name, known in NAMED_GAMES.items():
        if known == game.started_by("X"):
            options = [] if known == TIC_TAC_TOE else ["--game", name]
    return options if game.first == "X" else [*options, "--first", game.first]


def _read_lines(path: str) -> object:
    import json

    from ..formats.source import MAX_TEXT, open_text, read_all

    with open_text(path) as stream:
        text = read_all(stream, MAX_TEXT)
    try:
        lines = json.loads(text)
    except (ValueError, RecursionError) as error:
        lines = error
    if not isinstance(lines, list):
        found = lines if isinstance(lines, Exception) else quote(lines)
        raise ValueError(f"--lines is JSON, such as [[[0, 0], [0, 1]], [[0, 0], [1, 1]]]: {found}")
    return lines


def _overview(argv: Sequence[str]) -> NoReturn:
    """With no command to run, there is only help, the version or an error."""
    parser = _Parser(
        prog="inarow",
        description="Could this k-in-a-row board have come from a legal game?",
        epilog="examples:\n  inarow check XXX/OOX/OOX\n  inarow check --help",
    )
    parser.add_argument("--version", action="version", version=f"inarow {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    parser.parse_args(argv[:1])
    parser.error("the command comes first")


def _marked(args: Sequence[str]) -> list[str]:
    """Keep argparse from taking a board such as --X/-O-/---, or -1,1,0, for an option."""

    def is_value(arg: str) -> bool:
        is_option = re.fullmatch(r"--?[a-z]+(-[a-z]+)*(=.*)?|-k?\d*", arg, re.DOTALL)
        return not is_option or (len(arg) > 2 and not arg.strip("-xob"))

    end = args.index("--") if "--" in args else len(args)
    early = [_VALUE + arg if arg.startswith("-") and is_value(arg) else arg for arg in args[:end]]
    return early + [_VALUE + arg for arg in args[end + 1 :]]


def _unmarked(value: object) -> object:
    if isinstance(value, list):
        return list(map(_unmarked, value))
    return value.removeprefix(_VALUE) if isinstance(value, str) else value


def _size(text: str) -> tuple[int, int]:
    if sides := re.fullmatch(r"(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})", text.strip(), re.IGNORECASE):
        return int(sides[1]), int(sides[2])
    raise ArgumentTypeError(f"expected ROWSxCOLS up to {MAX_SIDE}x{MAX_SIDE}, not {quote(text)}")


def _starter(text: str) -> str:
    return text.upper() if len(text) == 1 else text.lower()


def _work_limit(text: str) -> int:
    if not text.strip().replace("_", "").isdecimal():
        raise ArgumentTypeError(f"expected a whole number that is not negative, not {quote(text)}")
    return int(text)
