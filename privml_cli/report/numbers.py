"""Numbers as text, with as many decimals as their differences need."""

import math
import re
from collections.abc import Iterable, Sequence

Interval = tuple[float, float]
MOST_DIGITS = 12
NO_BREAK = "\N{NO-BREAK SPACE}"
_WITH_INTERVAL = re.compile(r"\d \[[+−\d., ]+\]")


def number(value: float, digits: int, sign: str = "") -> str:
    return f"{value:{sign}z,.{digits}f}".replace("-", "−")


def signed(value: float, digits: int) -> str:
    """What rounds to zero gets no sign."""
    return number(value, digits, "+" if round(value, digits) else "")


def brackets(interval: Interval, digits: int) -> str:
    """An interval that excludes zero is never printed as one that touches it."""
    excludes_zero = interval[0] > 0 or interval[1] < 0
    low, high = (
        signed(end, digits_for(end, 1) if excludes_zero and not round(end, digits) else digits)
        for end in interval
    )
    return f"[{low}, {high}]"


def with_interval(value: float, interval: Interval | None, least_digits: int) -> str:
    """A difference, as in `+0.012 [+0.003, +0.021]`."""
    digits = difference_digits([(value, interval)], least_digits)
    return signed(value, digits) + (f" {brackets(interval, digits)}" if interval else "")


def unbroken(text: str) -> str:
    """With no-break spaces in each difference and its interval."""
    return _WITH_INTERVAL.sub(lambda found: found[0].replace(" ", NO_BREAK), text)


def digits_for(size: float, significant: int) -> int:
    """The decimals at which a number of that size shows so many digits."""
    if not 10**-MOST_DIGITS < abs(size) < math.inf:
        return 0
    return min(max(significant - 1 - math.floor(math.log10(abs(size))), 0), MOST_DIGITS)


def fewest_digits(quoted: Sequence[float], most: int) -> int:
    """Quoted figures get no decimals that their source did not give."""
    return next((n for n in range(most) if all(round(v, n) == v for v in quoted)), most)


def difference_digits(differences: Iterable[tuple[float, Interval | None]], least: int) -> int:
    """Decimals for differences that stand together.

    The middle one of their intervals gets two digits of its width, and the narrowest gets one.
    A difference with no interval counts with its own size.
    """
    widths = (ends[1] - ends[0] if ends else abs(value) for value, ends in differences)
    sizes = sorted(width for width in widths if digits_for(width, MOST_DIGITS))
    if not sizes:
        return least
    return max(least, digits_for(sizes[len(sizes) // 2], 2), digits_for(sizes[0], 1))
