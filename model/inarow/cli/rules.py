"""`inarow rules`.

examples:
  inarow rules

exit codes: 0
"""

import json
from argparse import ArgumentParser, Namespace

from ..rules import RULES
from .console import YES


def options(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def run(args: Namespace) -> int:
    if args.json:
        print(*(json.dumps(vars(rule), default=str) for rule in RULES), sep="\n")
    else:
        print(*(f"{rule.name}\n  {rule.sentence}\n  {rule.formula}" for rule in RULES), sep="\n\n")
    return YES
