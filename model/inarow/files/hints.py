"""Offers an option for a file only after the file's first records have been read with it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from ..errors import BoardError, finding_of
from ..formats.cells import NumbersError
from ..formats.source import in_batches
from .choosing import NoDataError
from .fields import SAMPLE_SIZE
from .questions import Offer, Question, with_offers
from .reading import Record, Request
from .sources import Source
from .subjects import Subject

_MOST_PARTS_SAMPLED = 2**16  # cells or moves, since each trial reads them all
_MOST_OPTIONS = 3  # that a file may need together, such as its column, its size and its symbols
_LAST_STEPS = ("notation", "order", "symbols")  # which must read the file with no further guess

_Subject = TypeVar("_Subject", bound=Subject)

Read = Callable[[Source, _Subject, Request], Iterator[Record]]


def with_hints(
    read: Read[_Subject], source: Source, subject: _Subject, request: Request
) -> Iterator[Record]:
    """The records. If they cannot be read as they are, the error has each option that helps."""
    try:
        batches = in_batches(read(source, subject, request), _sample_size(subject))
        sample = next(batches, [])
        if not sample:
            raise NoDataError(f"found no {subject.noun}s in the input")
    except (Question, NumbersError) as error:
        raise hinted(error, read, source, subject, request) from None
    doubt = subject.doubt_about(sample)
    if doubt is not None and doubt.about is not None:
        offers = _Trials(read, source).answers_to(doubt, subject, request, sample=sample)
        message = with_offers(str(doubt), offers)
        names = {offer.name for offer in offers}
        # Without these, the records that do read may be misread, so none is judged.
        if "notation" in names or ("symbols" in names and len(sample) > 1):
            raise BoardError(f"line {doubt.about.line}: {message}")
        if offers:
            hinted_record = doubt.about._replace(spelling=BoardError(message))
            sample = [hinted_record if each is doubt.about else each for each in sample]
    return chain(sample, chain.from_iterable(batches))


def hinted(
    error: BoardError, read: Read[_Subject], source: Source, subject: _Subject, request: Request
) -> BoardError:
    """The error that ended a reading, with each option that helps."""
    offers = _Trials(read, source).answers_to(error, subject, request)
    return BoardError(with_offers(finding_of(error), offers))


def _sample_size(subject: Subject) -> int:
    return max(2, min(SAMPLE_SIZE, _MOST_PARTS_SAMPLED // subject.most_parts))


class _Trials(Generic[_Subject]):
    """Reads the top of one source again and again, with other options."""

    def __init__(self, read: Read[_Subject], source: Source) -> None:
        self._read = read
        self._source = source

    def answers_to(
        self,
        error: BoardError,
        subject: _Subject,
        request: Request,
        given: tuple[str, ...] = (),
        sample: Sequence[Record] = (),
    ) -> list[Offer]:
        """The question's own offers that help; or with none, the best of the subject's guesses.

        `given` names the options that are on trial already.
        """
        if isinstance(error, Question) and error.offers:
            offers = [each for each in error.offers if each.name not in given]
            return [each for each in offers if self._share(each, subject, request, given) > 0]
        if not (sample or isinstance(error, NoDataError | NumbersError)):
            return []
        spellings = [each.spelling for each in sample if not isinstance(each.spelling, BoardError)]
        for guesses in subject.other_ways(spellings or self._source.values()):
            offers = [each for each in guesses if each.name not in given]
            shares = [self._share(each, subject, request, given) for each in offers]
            best = max(shares, default=0)
            if best >= 1 / 2:
                return [each for each, share in zip(offers, shares, strict=True) if share == best]
        return []

    def _share(self, offer: Offer, subject: Any, request: Request, given: tuple[str, ...]) -> float:
        """The share of the first records that read with the option, and any that it leads to."""
        if offer.name in Request._fields:
            request = request._replace(**{offer.name: offer.value})
        else:
            subject = subject.with_option(offer.name, offer.value)
        request = request.as_trial()
        given = (*given, offer.name)
        sample: list[Record] = []
        try:
            with self._source.keeping_its_place():
                sample += islice(self._read(self._source, subject, request), _sample_size(subject))
            further: BoardError | None = subject.doubt_about(sample)
        except BoardError as error:
            further = error
        may_go_on = offer.name not in _LAST_STEPS or getattr(further, "offers", None)
        if further is not None and may_go_on and len(given) < _MOST_OPTIONS:
            for answer in self.answers_to(further, subject, request, given, sample):
                return self._share(answer, subject, request, given)
        return float(subject.share_read(sample)) if sample else 0
