"""Turns what an order field holds into a number to sort by. Nothing is sorted as text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from ..errors import BoardError, quote
from .values import as_number

_NUMBER = "a number"
_TIME_OF_DAY = "a time of day"
_NANOSECONDS = 10**9  # in a second
_DAY = 24 * 60 * 60 * _NANOSECONDS
_EPOCH = datetime(1970, 1, 1)
_EPOCH_IN_UTC = _EPOCH.replace(tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)

_LEADING_YEAR = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)")
_SHORT_HOUR = re.compile(r"(?:^|(?<=[ T]))(?=\d:)")
_SPACED_OFFSET = re.compile(r" (?=[+-]\d\d(:?\d\d)?$)")
_PAST_MICROSECONDS = re.compile(r"[.,]\d{6}(\d{1,3})")
_DAYS_AND_TIME = re.compile(
    r"(-?\d{1,9}) DAYS?(?:,? \+?(\d\d?:.*))?"
)  # as Python and pandas write it
_ISO_DURATION = re.compile(
    r"P(?=.*\d)(?:(\d{1,9})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,12})(?:\.(\d+))?S)?)?"
)

Key = tuple[str, float]
"""The kind of a value, and its number. A time's is in nanoseconds."""


def order_key(value: str) -> Key | None:
    """The key of a number, a date and time, a time of day or a duration; or else None."""
    number = None if ":" in value else as_number(value)
    if number is not None:
        return _NUMBER, number
    with suppress(ValueError):
        return _date_and_time(value)
    text = value.upper().replace(" UTC", "Z")
    text = _SHORT_HOUR.sub("0", _SPACED_OFFSET.sub("", text))
    if day := _LEADING_YEAR.match(text):
        text = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}{text[day.end() :]}"
    for read in (_date_and_time, _time_of_day, _duration):
        with suppress(ValueError):
            return read(text)
    return None


def sort_keys(name: str, values: Sequence[str]) -> list[float]:
    """The numbers by which one game's rows sort, or a `BoardError`. `name` is the field's."""
    keys = list(map(order_key, values))
    if None in keys:
        raise BoardError(f"{name} {unreadable(values[keys.index(None)])}")
    kinds, numbers = zip(*filter(None, keys), strict=True)
    kind, *other_kinds = dict.fromkeys(kinds)
    if other_kinds:
        raise BoardError(f"{name} is {kind} in one row and {other_kinds[0]} in another")
    if kind.startswith(_TIME_OF_DAY) and max(numbers) - min(numbers) > _DAY // 2:
        raise BoardError(f"{name} has no date, and the game may have passed midnight")
    return list(numbers)


def unreadable(value: str) -> str:
    """What to say of a field that holds this, which has no key."""
    return (
        f"holds {quote(value)}, which is no number, nor a time with only one reading; "
        "save times as ISO 8601, such as 2026-01-31T23:58:00"
    )


def _date_and_time(text: str) -> Key:
    moment = datetime.fromisoformat(text)
    return _since_the_epoch("a date and time", moment, text)


def _time_of_day(text: str) -> Key:
    if text[2:3] != ":":  # or else 2026-03 would be 20:26, three hours behind UTC
        raise ValueError(text)
    moment = datetime.combine(date(1970, 1, 1), time.fromisoformat(text))
    return _since_the_epoch(_TIME_OF_DAY, moment, text)


def _since_the_epoch(kind: str, moment: datetime, text: str) -> Key:
    """Python's own times stop at microseconds, so any further digits are taken from the text."""
    has_an_offset = moment.tzinfo is not None
    microseconds = (moment - (_EPOCH_IN_UTC if has_an_offset else _EPOCH)) // _MICROSECOND
    further = _PAST_MICROSECONDS.search(text)
    nanoseconds = 1000 * microseconds + (int(further[1].ljust(3, "0")) if further else 0)
    return f"{kind} with {'an' if has_an_offset else 'no'} offset", nanoseconds


def _duration(text: str) -> Key:
    if written := _DAYS_AND_TIME.fullmatch(text):
        _, within_a_day = _time_of_day(written[2] or "00:00")
        return "a duration", int(written[1]) * _DAY + within_a_day
    written = _ISO_DURATION.fullmatch(text)
    if written is None:
        raise ValueError(text)
    *whole, fraction = written.groups("0")
    days, hours, minutes, seconds = map(int, whole)
    all_seconds = ((24 * days + hours) * 60 + minutes) * 60 + seconds
    return "a duration", all_seconds * _NANOSECONDS + int(fraction[:9].ljust(9, "0"))
