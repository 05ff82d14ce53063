"""`inarow moves`."""

import json
from argparse import Namespace

from ..errors import IllegalMoveError
from ..play import outcome_of, replay
from ..source import MAX_TEXT, open_text, read_all
from .arguments import game_of
from .console import BAD_INPUT, NO, YES, complain


def run(args: Namespace) -> int:
    game, moves = game_of(args), " ".join(args.moves)
    if moves == "-":
        with open_text("-") as stream:
            moves = read_all(stream, 2 * MAX_TEXT)
    try:
        report = replay(moves, game)
    except IllegalMoveError as error:
        complain(error)
        return BAD_INPUT if error.number is None else NO
    outcome = outcome_of(report)
    print(json.dumps(report.as_dict() | {"outcome": outcome}) if args.json else outcome)
    return YES
