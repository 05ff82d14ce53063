"""The totals of many verdicts, in a space that does not grow."""

from collections import Counter
from dataclasses import dataclass, field

from ..display.words import counted, totals
from ..game import Status


@dataclass
class Totals:
    """How many boards have each status, and break each rule."""

    statuses: Counter[str] = field(default_factory=Counter)
    broken: Counter[str] = field(default_factory=Counter)
    errors: int = 0
    results: Counter[str] = field(default_factory=Counter)  # what an audit of the labels found
    wrong_labels: dict[str, int] = field(default_factory=dict)  # for each label that was given
    blank_labels: dict[str, int] = field(default_factory=dict)

    def rows(self, before_a_rule: str = "  ") -> list[tuple[str, int]]:
        """Each status, then each rule that is broken after `before_a_rule`, then the audit."""
        rows = [(status.value, self.statuses[status]) for status in Status]
        rows += [(before_a_rule + rule, count) for rule, count in self.rules_broken().most_common()]
        rows += self.results.items()
        if list(self.wrong_labels) != ["result"] and "wrong results" in self.results:
            rows += [(f"  wrong {label}", count) for label, count in self.wrong_labels.items()]
        return rows + [(f"blank {label}", n) for label, n in self.blank_labels.items() if n > 0]

    def rules_broken(self) -> Counter[str]:
        """The count for each rule that any board breaks."""
        return Counter({rule: count for rule, count in self.broken.items() if count > 0})

    def __str__(self) -> str:
        errors = f", and {counted(self.errors, 'row')} with an error" if self.errors else ""
        return totals(f"{counted(self.statuses.total(), 'board')} checked{errors}", self.rows())
