"""`inarow rules`."""

from argparse import Namespace

from ..rules import RULES
from .console import YES


def run(args: Namespace) -> int:
    print("\n\n".join(f"{rule.name}\n  {rule.sentence}\n  {rule.formula}" for rule in RULES))
    return YES
