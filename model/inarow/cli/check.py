"""`inarow check`, on boards given as arguments. `checkfile` has the rest.

examples:
  inarow check XXX/OOX/OOX --svg board.svg
  inarow check 'X?O/.X./??O'
  inarow check -k 3 .XXX/OXXO/OXOO
  inarow check --file games.csv --symbols 1,-1,0 --json
  inarow check --file frames.txt --sequence
  inarow check --file endings.csv --result winner

exit codes: 0 all reachable or rightly labelled, 1 some not or a wrong label, 2 bad input
"""

import json
import os
from argparse import ArgumentParser, Namespace
from itertools import islice

from ..board import MOST_CELLS_SPELLED, board_name
from ..errors import BoardError, WorkLimitError, quote
from ..explain.off_board import warn_if_off_board
from ..formats.boards import BoardReader
from ..formats.cells import UNKNOWN
from ..report import Report, pictures
from ..validator import check
from .board_hints import board_hints
from .console import complain, exit_code
from .hints import IsLegal
from .options import add_board_options, add_file_options, add_rules_option, check_needs, options_for
from .reports import board_reader, drawn, print_json, save_svg
from .suggestions import command_line, is_a_legal_game, rows_as_one_board

_MOST_LISTED = 20  # of the boards that fit a pattern


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("boards", nargs="*", metavar="BOARD", help="such as XO./.X./..O; ? is an unknown cell")
    add_file_options(parser, "board")
    add("--valid", metavar="C", help="also check this column of true and false for validity")
    add("--to-move", metavar="C", help="also check the player to move in this column")
    add("--summary", action="store_true", help="print a file's totals only")
    add("--sequence", action="store_true", help="each board must be the last plus one move")
    add("--svg", metavar="FILE", help="draw the one board given")
    add_rules_option(parser)
    add_board_options(parser)


def run(args: Namespace) -> int:
    if bool(args.boards) == (args.file is not None):
        raise ValueError("give either boards or --file; see inarow check --help")
    if args.svg and len(args.boards) != 1:
        raise ValueError("--svg draws one board, given as an argument")
    of_files = ["columns", "summary", "sequence", "result", "valid", "to_move", "game_id", "ignore"]
    of_files += ["where"]
    check_needs(args, **dict.fromkeys(of_files, "file"), labels="result", resignations="result")
    if args.file is not None:
        from .checkfile import FileCheck

        return FileCheck(args).run()
    reader = board_reader(args)
    _refuse_rows_without_slashes(reader, args)
    return _ArgumentCheck(reader, args).run()


class _ArgumentCheck:
    """Judges the boards and patterns that are given as arguments, and remembers how each fared."""

    def __init__(self, reader: BoardReader, args: Namespace) -> None:
        self._reader = reader
        self._args = args
        self._reports: list[Report] = []
        self._spellings: list[str] = []  # of all but the patterns that were read
        self._verdicts: list[IsLegal] = []
        self._a_pattern_has_no_board = False

    def run(self) -> int:
        for spelling in self._args.boards:
            try:
                if UNKNOWN in spelling and UNKNOWN not in self._reader.alphabet.marks:
                    self._complete(spelling)
                else:
                    self._judge(spelling)
            except (BoardError, WorkLimitError) as error:
                complain(f"{quote(spelling)}: {self._problem_with(spelling, error)}")
                self._spellings.append(spelling)
                self._verdicts.append(None)
        has_errors = None in self._verdicts
        has_faults = False in self._verdicts
        if has_errors or has_faults:
            self._suggest_options()
        if has_faults and not has_errors:
            self._suggest_a_repair()
        return exit_code(has_errors, has_faults or self._a_pattern_has_no_board)

    def _problem_with(self, spelling: str, error: Exception) -> str:
        if os.path.isfile(spelling):
            return "to check a file, use --file"
        game = self._reader.game
        if isinstance(error, BoardError) and is_a_legal_game(spelling, game):
            command = command_line("moves", spelling, *options_for(game, self._args))
            return f"{error}. If those are moves: {command}"
        return str(error)

    def _judge(self, spelling: str) -> None:
        args = self._args
        board = self._reader.read(spelling)
        game = self._reader.game_of(board)
        warn_if_off_board(args.rules, game)
        report = check(board, game, args.rules, work_limit=args.work_limit)
        if args.svg:
            save_svg(args.svg, pictures(report))
        if args.json:
            print_json(report)
        else:
            print(f"\n{drawn(report)}" if self._reports else drawn(report))
        self._reports.append(report)
        self._spellings.append(spelling)
        self._verdicts.append(report.valid)

    def _complete(self, pattern: str) -> None:
        """Print the boards that fit."""
        from ..repair.completing import Completions, spelled

        args = self._args
        if args.svg:
            raise BoardError("--svg draws a board with no unknown cells")
        found = Completions(pattern, self._reader, args.rules, args.work_limit)
        if not self._reader.any_size:
            warn_if_off_board(args.rules, self._reader.game)
        if args.json:
            forced = [{"cell": cell, "mark": mark} for cell, mark in found.forced.items()]
            fields = {"pattern": spelled(found), "count": found.count, "forced": forced}
            print(json.dumps(fields | {"boards": list(map(str, found))}))
        else:
            print(found, *map(board_name, islice(found, _MOST_LISTED)), sep="\n  ")
            if found.count > _MOST_LISTED:
                print(f"  and {found.count - _MOST_LISTED:,} more, which --json lists")
        if found.count == 0:
            self._a_pattern_has_no_board = True

    def _suggest_options(self) -> None:
        hints = board_hints(self._reader, self._args.rules, self._args.work_limit)
        hints.see(self._spellings, self._verdicts)
        hints.say(on_standard_error=self._args.json or not self._reports)

    def _suggest_a_repair(self) -> None:
        args = self._args
        report, *others = self._reports
        if others or args.json or report.game.area > MOST_CELLS_SPELLED:
            return
        own_rules = ["--rules", args.rules_file] if args.rules_file else []
        options = [*options_for(report.game, args), *own_rules]
        command = command_line("repair", str(report.board), *options)
        print(f"To look for the nearest reachable board: {command}")


def _refuse_rows_without_slashes(reader: BoardReader, args: Namespace) -> None:
    joined = rows_as_one_board(args.boards, reader)
    if joined is not None:
        game = reader.game_of(reader.read(joined))
        options = options_for(game, args)
        if args.symbols is not None:
            options += ["--symbols", args.symbols]
        if args.order != "rows":
            options += ["--order", args.order]
        meant = command_line("check", joined, *options)
        raise BoardError(f"each argument is a board, so join the rows with slashes: {meant}")
