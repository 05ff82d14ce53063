"""`inarow judge`."""

import gc
import sys
from argparse import Namespace

from ..contests import FORMATS, judge
from ..errors import quote
from ..source import open_text
from .console import YES


def run(args: Namespace) -> int:
    if args.format not in FORMATS:
        raise ValueError(f"no format is named {quote(args.format)}; try {', '.join(FORMATS)}")
    with open_text(args.file) as stream:
        sys.stdout.write(judge(stream, args.format))
    gc.freeze()  # Python's last collection, as it exits, would add a twentieth to the run
    return YES
