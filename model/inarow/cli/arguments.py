"""Finds the command, and parses its arguments.

Each command is a module with `options` and `run`. Its docstring ends its help.
"""

import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from .. import __version__
from ..errors import quote

_COMMANDS_BY_JOB = {
    "boards and games": {
        "check": "say whether boards are reachable, and why",
        "moves": "play a game, or a file of games, and print A, B, Draw or Pending",
        "witness": "print move orders that reach a board",
        "find": "find the shortest game that meets a goal",
        "repair": "find the nearest reachable board",
    },
    "test and mark code": {
        "cases": "write edge cases or a sample, with answers",
        "grade": "mark LeetCode submissions or a contest solution",
        "judge": "turn contest input into contest output",
    },
    "study the rules": {
        "notebooks": "write the notebooks to a folder, and say how to open them",
        "rules": "print the rules as sentences and formulas",
        "prove": "prove that the rules accept exactly the reachable boards",
        "cross-check": "check that the rules and python-constraint's search agree",
        "census": "count the reachable positions and complete games",
    },
}
COMMANDS = {name: does for group in _COMMANDS_BY_JOB.values() for name, does in group.items()}

_EXAMPLES = """\
examples:
  inarow check XXX/OOX/OOX
  inarow check --file boards.csv
  inarow find --game connect-four --status o_won
  inarow check --help"""

_VALUE = "\0"  # marks an argument that only looks like an option; no real one can hold it
_LONGEST_MESSAGE = 200


class _Parser(ArgumentParser):
    """A parser whose errors are exceptions."""

    def __init__(self, **options: Any) -> None:
        # A fixed width saves importing shutil, which `judge` has no time for.
        layout = partial(RawDescriptionHelpFormatter, width=88, max_help_position=28)
        super().__init__(formatter_class=layout, **options)

    def _print_message(self, message: str, file: Any = None) -> None:
        (file or sys.stderr).write(message)  # argparse would hide a failure to write

    def error(self, message: str) -> NoReturn:
        message = message.replace(_VALUE, "").replace(r"\x00", "")
        raise ValueError(f"{message[:_LONGEST_MESSAGE]}; see {self.prog} --help")


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments, with the command's `run`. Raises `ValueError` if they make no sense."""
    if not argv:
        return Namespace(run=_show_help)
    name, *rest = argv
    if name not in COMMANDS:
        _without_a_command(argv)
    command = import_module(f".{name.replace('-', '')}", __package__)
    does = COMMANDS[name]
    _, _, examples = (command.__doc__ or "").partition("\n\n")
    parser = _Parser(
        prog=f"inarow {name}", description=f"{does[0].upper()}{does[1:]}.", epilog=examples
    )
    command.options(parser)
    args = parser.parse_intermixed_args(_marked(rest)) if rest else parser.parse_args([])
    values = {key: _unmarked(value) for key, value in vars(args).items()}
    return Namespace(command=name, run=command.run, **values)


def _overview() -> _Parser:
    """The parser for `inarow` alone, whose help lists the commands by job."""
    groups = [
        "\n".join([f"{job}:", *(f"  {name:<13}{does}" for name, does in commands.items())])
        for job, commands in _COMMANDS_BY_JOB.items()
    ]
    question = "Could this k-in-a-row board have come from a legal game?"
    parser = _Parser(
        prog="inarow",
        usage="inarow COMMAND [options]",
        description="\n\n".join([question, *groups]),
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="version", version=f"inarow {__version__}")
    return parser


def _show_help(args: Namespace) -> int:
    _overview().print_help()
    return 0


def _without_a_command(argv: Sequence[str]) -> NoReturn:
    """Give the help or the version; or else an error, with the command that was likely meant."""
    parser = _overview()
    first = argv[0]
    parser.parse_known_args([first])  # which ends the run, for --help or --version
    from .suggestions import command_meant  # it loads the board reader

    meant = command_meant(argv, list(COMMANDS))
    if meant is not None:
        raise ValueError(f"{quote(first)} is not a command; try {meant}")
    if first.startswith("-"):
        parser.error("the command comes first")
    parser.error(f"invalid choice: {quote(first)} (choose from {', '.join(COMMANDS)})")


def _marked(args: Sequence[str]) -> list[str]:
    """Keep argparse from taking a board such as --X/-O-/---, or -1,1,0, for an option."""
    end = args.index("--") if "--" in args else len(args)
    before = [_VALUE + arg if _only_starts_as_an_option(arg) else arg for arg in args[:end]]
    after = [_VALUE + arg for arg in args[end + 1 :]]
    return before + after


def _only_starts_as_an_option(arg: str) -> bool:
    if not arg.startswith("-"):
        return False
    is_all_cells = len(arg) > 2 and arg.strip("-xob") == ""
    has_an_options_form = re.fullmatch(r"--?[a-z]+(-[a-z]+)*(=.*)?|-k?\d*", arg, re.DOTALL)
    return is_all_cells or not has_an_options_form


def _unmarked(value: object) -> object:
    if isinstance(value, list):
        return list(map(_unmarked, value))
    return value.removeprefix(_VALUE) if isinstance(value, str) else value
