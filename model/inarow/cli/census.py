"""`inarow census`."""

import json
from argparse import Namespace

from ..counting import census
from .arguments import game_of
from .console import YES, progress_bar


def run(args: Namespace) -> int:
    with progress_bar(" boards") as show:
        result = census(game_of(args), max_ply=args.max_ply, symmetry=args.symmetry, progress=show)
    if args.json:
        for ply, (positions, games) in enumerate(zip(result.positions, result.games, strict=True)):
            print(json.dumps({"ply": ply, "positions": +positions, "games": +games}))
    else:
        print(f"{result.game}{', positions up to symmetry' if args.symmetry else ''}\n{result}")
    return YES
