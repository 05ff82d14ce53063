"""Works out which delimiter, if any, cuts a text file into a table. They are tried in one order."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from ..errors import BoardError
from .choosing import Layout, NoDataError, layout_of
from .delimited import MARKDOWN_RULER, WHOLE_LINE, Dialect
from .fields import FieldError, mostly
from .names import is_something_else
from .sheets import Sheet
from .text_tables import TextTable

_DELIMITERS = "\t;|, "  # the rarest first, since a commoner one may well stand within a field


class Layouts:
    """The tables that a file could be. `blank_board` is a line of spaces that is data, or None."""

    def __init__(self, sheet: Sheet, blank_board: str | None = None) -> None:
        self._sheet = sheet
        self._cut_by = cache(partial(TextTable, sheet, blank_board=blank_board))
        self._doubts: list[BoardError] = []

    def plain(self) -> Layout | None:
        """The table under a header; or the first cut of the lines in which all, or most, read."""
        for cut in self._under_a_header():
            try:
                return self._layout_of(cut)
            except NoDataError as doubt:
                if cut.names_the_data:
                    raise
                self._doubts.append(doubt)
        return self._first_in_which(all) or self._first_in_which(partial(mostly, bool))

    def last_resort(self) -> Layout | None:
        """The first way to cut the lines in which any reads, unless another raised a question."""
        questions = [doubt for doubt in self._doubts if not isinstance(doubt, NoDataError)]
        request = self._sheet.request
        found = self._first_in_which(any) if request.field_names or not questions else None
        if found is None and request.columns:  # its rows' errors will say most
            found = self._first_in_which(lambda reads: True)
        if found is None and questions:
            raise self._doubts[0] if self._under_a_header() else questions[0]
        return found

    def a_line_each(self) -> Layout:
        """Where nothing reads, each line's own error says most; unless there is a header."""
        if self._doubts and self._under_a_header():
            raise self._doubts[0]
        return self._layout_of(self._cut_by(Dialect(WHOLE_LINE)))

    def _first_in_which(self, enough: Callable[[Iterator[bool]], bool]) -> Layout | None:
        for cut in self._every_cut():
            try:
                layout = self._layout_of(cut)
            except FieldError as doubt:
                self._doubts.append(doubt)
                continue
            if enough(self._reads(cut, layout)):
                return layout
        return None

    def _under_a_header(self) -> list[TextTable]:
        """Words with spaces between them may be a title, and so are not taken for a header here."""
        cuts = [self._cut_by(each) for each in self._dialects() if each.delimiter != " "]
        headed = [cut for cut in cuts if cut.has_header and cut.width > 1]
        return sorted(headed, key=lambda cut: not cut.names_the_data)

    def _every_cut(self) -> Iterator[TextTable]:
        """Whole lines come first, unless the user or a header has named some columns."""
        lines = self._cut_by(Dialect(WHOLE_LINE))
        cuts = [cut for cut in map(self._cut_by, self._dialects()) if cut.width > 1]
        if lines.names_the_data:  # under a header of one name, the whole line is the field
            return iter([lines])
        names_columns = self._sheet.request.field_names
        first = [cut for cut in cuts if names_columns or cut.names_the_data]
        names = [field.name for cut in self._under_a_header() for field in cut.table.fields]
        has_other_fields = any(map(is_something_else, filter(None, names)))
        return iter(dict.fromkeys(cuts if has_other_fields else [*first, lines, *cuts]))

    def _dialects(self) -> list[Dialect]:
        sheet = self._sheet
        is_arff = any(text.lower().startswith("@data") for _, text in sheet.sample)
        is_markdown = any(map(MARKDOWN_RULER.match, sheet.texts))
        present = [each for each in _DELIMITERS if any(each in text for text in sheet.texts)]
        return [Dialect(each, is_markdown and each == "|", is_arff) for each in present]

    def _layout_of(self, cut: TextTable) -> Layout:
        return layout_of(cut.table, self._sheet.subject, self._sheet.request)

    def _reads(self, cut: TextTable, layout: Layout) -> Iterator[bool]:
        """Whether each sampled row reads. Where there is no row, that is one failure."""
        subject = self._sheet.subject
        pick = subject.picker(layout.choice.data)
        for row in cut.sample or [BoardError()]:
            yield not isinstance(row, BoardError) and subject.can_read(pick(row))
