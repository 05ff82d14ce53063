"""The commands, their options and their help."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from ..errors import quote
from ..game import CONNECT_FOUR, GOMOKU, MAX_SIDE, TIC_TAC_TOE, WORK_LIMIT, Game

_GAMES = {"tic-tac-toe": TIC_TAC_TOE, "gomoku": GOMOKU, "connect-four": CONNECT_FOUR}

# command: what it does, its exit codes, then examples
_HELP = {
    "check": (
        "say whether boards are reachable, and why",
        "0 all reachable, 1 some not",
        "XXX/OOX/OOX --svg board.svg",
        "-k 3 .XXX/OXXO/OXOO",
        "--file games.csv --symbols 1,-1,0 --json",
    ),
    "witness": (
        "print move orders that reach a board",
        "0 reachable, 1 not",
        "XXX/OOX/OOX --count",
        "XO./.X./..O --random --seed 7",
        "--gravity -k 3 .../O../XXO --all",
    ),
    "moves": (
        "play a list of moves and print A, B, Draw or Pending",
        "0 legal, 1 an illegal move",
        '"[[0,0],[2,0],[1,1],[2,1],[2,2]]"',
        "--game connect-four 4453",
    ),
    "judge": (
        "turn contest input into contest output",
        "0 answered",
        "< boards.txt",
        "--format kattis board.txt",
    ),
    "rules": ("print the rules as sentences and formulas", "0", ""),
    "prove": (
        "prove that the rules accept exactly the reachable boards",
        "0 sound and complete, 1 a counterexample",
        "",
        "--size 3x4 --without single_winning_move",
        "--gravity",
    ),
    "census": (
        "count the reachable positions and complete games",
        "0 counted",
        "--symmetry",
        "--game connect-four --max-ply 8",
    ),
}


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Left to find the width, argparse imports shutil, which is slow for `judge`.
        layout = partial(RawDescriptionHelpFormatter, width=88, max_help_position=28)
        super().__init__(formatter_class=layout, **options)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message[:200]}; see {self.prog} --help")


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments. Raises `ValueError` if they make no sense."""
    top = _Parser(
        prog="inarow",
        description="Could this k-in-a-row board have come from a legal game?",
        epilog="examples:\n  inarow check XXX/OOX/OOX\n  inarow check --help",
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in argv[:1] if argv and argv[0] in _HELP else _HELP:
        purpose, exits, *examples = _HELP[name]
        shown = "\n".join(f"  inarow {name} {example}".rstrip() for example in examples)
        parser = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            epilog=f"examples:\n{shown}\n\nexit codes: {exits}, 2 bad input",
        )
        _add_options(name, parser)
    # A board such as --X/-O-/--- is no option. To argparse, nothing with a space in it is one.
    dashed = re.compile(r"-(?!\d+$)[-\dxob._/,;|]{2,}", re.IGNORECASE)
    return top.parse_args([f"{arg} " if dashed.fullmatch(arg) else arg for arg in argv])


def game_of(args: Namespace) -> Game:
    """The named game, changed by whichever other options are given."""
    rows, cols = args.size or (None, None)
    given = {"rows": rows, "cols": cols, "k": args.k, "first": args.first, "gravity": args.gravity}
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    return replace(_GAMES[args.game or "tic-tac-toe"], **changes)


def size_is_open(args: Namespace) -> bool:
    """Whether the size is to come from the board."""
    return args.k is not None and not args.size and not args.game


def _add_options(command: str, parser: ArgumentParser) -> None:
    add = parser.add_argument
    match command:
        case "check":
            add("boards", nargs="*", metavar="BOARD", help="such as XO./.X./..O")
            add("--file", metavar="F", help="check each board in a file; - is standard input")
            add("--columns", metavar="C", help="where a file keeps its boards: 2-10, or a name")
            add("--svg", metavar="FILE", help="draw the one board given")
        case "witness":
            add("board", metavar="BOARD", help="such as XO./.X./..O")
            choose = parser.add_mutually_exclusive_group().add_argument
            choose("--all", action="store_true", help="every move order, one a line")
            choose("--count", action="store_true", help="the number of move orders")
            choose("--random", action="store_true", help="a uniformly random move order")
            add("--seed", type=int, metavar="S", help="make --random repeatable")
        case "moves":
            add("moves", nargs="+", metavar="MOVES", help="the moves; - is standard input")
        case "judge":
            add("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
            add(
                "--format", default="ccchk", metavar="F", help="ccchk (default), kattis, codeforces"
            )
        case "prove":
            add("--without", action="append", default=[], metavar="RULE", help="drop this rule")
        case "census":
            add("--symmetry", action="store_true", help="count positions up to symmetry")
            add("--max-ply", type=int, metavar="N", help="stop at N marks")
    if command in ("check", "witness"):
        add("--symbols", metavar="X,O,EMPTY", help="what stands for each, such as 1,-1,0")
        limit = f"positions that a gravity search may visit (default {WORK_LIMIT:,})"
        add("--work-limit", type=int, default=WORK_LIMIT, metavar="N", help=limit)
    if command in ("check", "witness", "moves", "census"):
        add("--json", action="store_true", help="print JSON, one object a line")
    if command not in ("judge", "rules"):
        add = parser.add_argument_group("the game").add_argument
        add("--game", choices=_GAMES, help="default: tic-tac-toe")
        add("--size", type=_size, metavar="ROWSxCOLS", help="such as 6x7")
        add("-k", type=int, metavar="N", help="marks in a line; alone, the board gives the size")
        add("--first", type=_starter, choices=["X", "O", "either"], help="who starts")
        add("--gravity", action="store_true", default=None, help="marks fall down their column")


def _size(text: str) -> tuple[int, int]:
    if sides := re.fullmatch(r"(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})", text.strip(), re.IGNORECASE):
        return int(sides[1]), int(sides[2])
    raise ArgumentTypeError(f"expected ROWSxCOLS up to {MAX_SIDE}x{MAX_SIDE}, not {quote(text)}")


def _starter(text: str) -> str:
    return text.upper() if len(text) == 1 else text.lower()
