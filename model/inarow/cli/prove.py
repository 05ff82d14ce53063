"""`inarow prove`.

examples:
  inarow prove
  inarow prove --every-size
  inarow prove --game gomoku --without single_winning_move
  inarow prove --rules answer.py
  inarow prove --rules answers/ --csv > marks.csv

exit codes: 0 sound and complete, 1 a counterexample, 2 bad input or undecided
"""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from textwrap import indent

from ..board import board_name
from ..display.words import listed, printable
from ..explain.off_board import off_board_notes, warn_if_off_board
from ..expr import Rule
from ..game import Game
from ..proofs.proof import TIME_LIMIT, Proof, verdict_line, verdict_words
from ..proofs.theorems import Theorem
from ..validator import check
from .console import BAD_INPUT, NO, YES, complain
from .csv_cells import as_csv_text
from .folders import are_several, python_files
from .options import add_game_options, add_without_option, game_of
from .reports import drawn, verdict_in_colour
from .rulefiles import chosen_rules, less
from .rulefolders import load_each

_THEOREM_FIELDS = ("name", "claim", "outcome", "holds", "method", "game", "counterexample")
_COLUMNS = ("file", "verdict", "wrongly_refused", "wrongly_accepted", "game", "error", "borrowed")


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--every-size", action="store_true", help="for every size and every k at once")
    add_without_option(parser)
    limit = f"seconds for each theorem (default {TIME_LIMIT})"
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="S", help=limit)
    meaning = "run these Python files, or those in a folder, and judge the RULES of each"
    add("--rules", dest="paths", nargs="+", action="extend", metavar="FILE", help=meaning)
    add("--csv", action="store_true", help="with --rules, write a row for each file, as CSV")
    add_game_options(parser)


def run(args: Namespace) -> int:
    if args.every_size and (args.size or args.k or args.game or args.layers or args.lines):
        raise ValueError(
            "--every-size takes no --game, --size, -k, --layers or --lines; it covers all"
        )
    game = game_of(args)
    if args.csv and (args.json or not args.paths):
        raise ValueError("--csv goes with --rules, and without --json")
    if args.paths and (args.csv or are_several(args.paths)):
        return _judge_each(python_files(args.paths), game, args)

    rules = chosen_rules(args.paths[0] if args.paths else None, args.without)
    proof = _proof(rules, game, args)
    if not args.every_size:
        warn_if_off_board(rules, game)
    if args.json:
        _print_json(proof)
    else:
        print(_scope(proof, game, args))
        _print_theorems(proof)
    return _exit_code(proof)


def _judge_each(files: list[str], game: Game, args: Namespace) -> int:
    """A verdict on each file. One that cannot be judged costs only itself."""
    scope = _scope(_proof((), game, args), game, args)
    if args.csv:
        _print_row(*_COLUMNS)
    elif not args.json:
        print(scope)
    codes = []
    for file, loaded in zip(files, load_each(files), strict=True):
        if isinstance(loaded, str):
            codes.append(_print_error(file, loaded, args))
            continue
        rules, borrowed = loaded
        try:
            codes.append(_judge_one(file, less(rules, args.without), borrowed, game, args))
        except ValueError as error:
            codes.append(_print_error(file, f"{file}: {error}", args))
    return max(codes)


def _judge_one(
    file: str, rules: tuple[Rule, ...], borrowed: list[str], game: Game, args: Namespace
) -> int:
    proof = _proof(rules, game, args)
    if not args.every_size:
        for note in off_board_notes(rules, game):
            complain(f"note: {file}: {note}")
    if args.json:
        _print_json(proof, file=file, borrowed=borrowed)
        return _exit_code(proof)
    if args.csv:
        theorems = proof.sound, proof.complete
        boards = [str(theorem.counterexample or "") for theorem in theorems]
        games = [str(theorem.game) for theorem in theorems if theorem.counterexample is not None]
        _print_row(
            file,
            proof.verdict,
            *boards,
            "; ".join(dict.fromkeys(games) or [_scope(proof, game, args)]),
            "",
            " ".join(borrowed),
        )
        return _exit_code(proof)
    print(f"{printable(file)}: {verdict_in_colour(verdict_words(proof), bool(proof))}")
    if borrowed:
        print(f"  it uses inarow's own {listed(borrowed, len(borrowed))}")
    for theorem, wrongly in ((proof.sound, "refused"), (proof.complete, "accepted")):
        if theorem.counterexample is not None:
            print(f"  wrongly {wrongly}: {board_name(theorem.counterexample)}, on {theorem.game}")
    return _exit_code(proof)


def _print_error(file: str, message: str, args: Namespace) -> int:
    complain(message)
    if args.csv:
        _print_row(file, "error", "", "", "", message, "")
    elif args.json:
        print(json.dumps({"file": file, "error": message}), flush=True)
    else:
        print(f"{printable(file)}: no verdict, since it has an error")
    return BAD_INPUT


def _print_row(*cells: str) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerow(map(as_csv_text, cells))


def _proof(rules: tuple[Rule, ...], game: Game, args: Namespace) -> Proof:
    if args.every_size:
        return Proof(
            None, rules, gravity=game.gravity, exact=game.exact, time_limit=args.time_limit
        )
    return Proof(game, rules, time_limit=args.time_limit)


def _scope(proof: Proof, game: Game, args: Namespace) -> str:
    """What the proof is about."""
    if proof.game is None:
        kinds = [name for name in ("gravity", "exact") if getattr(game, name)]
        parts = ["every size and every k", *kinds]
    else:
        parts = [str(proof.game)]
    return printable(", ".join([*parts, *(f"without {name}" for name in args.without)]))


def _theorems(proof: Proof) -> Iterator[Theorem]:
    """Each theorem, settled only when it is its turn to be printed."""
    yield proof.sound
    yield proof.complete
    yield from map(proof.redundant, proof.rules)


def _print_theorems(proof: Proof) -> None:
    for theorem in _theorems(proof):
        print(theorem, flush=True)
        board = theorem.counterexample
        if board is not None and theorem.game is not None and not theorem.about_one_rule:
            print(indent(drawn(check(board, theorem.game)), "    "))
    print(verdict_in_colour(verdict_line(proof), bool(proof)))


def _print_json(proof: Proof, **about: object) -> None:
    for theorem in _theorems(proof):
        fields = {name: getattr(theorem, name) for name in _THEOREM_FIELDS}
        print(json.dumps(about | fields | {"verdict": proof.verdict}, default=str), flush=True)


def _exit_code(proof: Proof) -> int:
    if proof.verdict == "undecided":
        return BAD_INPUT
    return YES if proof else NO
