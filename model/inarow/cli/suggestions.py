"""Works out the command that a user meant to type. Each is suggested only if it would read."""

import os
from collections.abc import Sequence
from difflib import get_close_matches

from ..display.shell import shell_line
from ..display.words import printable
from ..formats.boards import BoardReader, reader_of
from ..game import TIC_TAC_TOE, Game

_LONGEST_COMMAND = 1000  # characters; a longer one would flood the terminal


def command_meant(argv: Sequence[str], commands: list[str]) -> str | None:
    """The command line for arguments that start with a board, a file or a misspelled command."""
    first, *rest = argv
    any_board = reader_of(TIC_TAC_TOE, None, any_size=True)
    joined = rows_as_one_board(argv, any_board)
    if joined is not None:
        return command_line("check", joined)
    if any_board.can_read(first.replace("?", ".")):
        return command_line("check", *argv)
    if os.path.isfile(first):
        return command_line("check", "--file", *argv)
    alike = get_close_matches(first.lower(), commands, n=1, cutoff=0.75)
    return command_line(alike[0], *rest) if alike else None


def rows_as_one_board(words: Sequence[str], reader: BoardReader) -> str | None:
    """The words joined by slashes, if none is a board but together they are one."""
    if len(words) < 2 or any(map(reader.can_read, words)):
        return None
    joined = "/".join(words)
    return joined if reader.can_read(joined) else None


def is_a_legal_game(text: str, game: Game) -> bool:
    """Whether the text is some moves, all of which can be played."""
    from ..referee import replay

    try:
        return replay(text, game).board.ply > 0
    except ValueError:
        return False


def command_line(*arguments: str) -> str:
    """A command to paste into a shell."""
    line = printable(shell_line("inarow", *arguments))
    return line if len(line) <= _LONGEST_COMMAND else f"inarow {arguments[0]} ..."
