"""Dates as people write them, as days since 1970."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil.parser import parse

from privml_cli.inputs.column import MOSTLY, Column, fold

DAY_FIRST, MONTH_FIRST = "day first", "month first"
#: Whatever a cell leaves out, such as the day of `March 2020`, comes from here.
EPOCH = datetime(1970, 1, 1)
SECONDS_A_DAY = 86_400
GLANCE = 50
_PARTS = (
    r"(?s)^(?P<day>.*?)"
    r"(?:[T, ]+(?P<minute>\d\d?:\d\d)(?::(?P<second>[0-6]\d(?:\.\d+)?))?(?P<rest>.*))?$"
)
_DATE_HEADING = re.compile(r"((?<![A-Za-z])(?i:date|day)|Date|Day)(?![a-z])")
#: Days as a spreadsheet counts them, from 1954 to 2064; 1970 began on this one.
_SERIAL, SERIAL_EPOCH = re.compile(r"[2-5]\d{4}(\.\d+)?"), 25_569
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_FIRST = re.compile(r"[12]\d{3}(([-/.])\d\d?\2\d\d?|-\d\d|\d{4})")
_YEAR_LAST = re.compile(r"\d\d?([-/])\d\d?\1(\d\d){1,2}|\d\d?\.\d\d?\.\d{4}|(\d\d\.){2}\d\d")
_IN_WORDS = re.compile(
    rf"([a-z]+,? )?(\d\d?[a-z.]*[- /]{_MONTH}|{_MONTH} \d\d?[a-z]*),?[- /](\d\d){{1,2}}"
    rf"|{_MONTH}[- ]\d{{4}}"
)


def holds_dates(column: Column) -> bool:
    """Digits alone, as in 20241231 or a spreadsheet's 45657, need a heading that says so."""
    if column.is_plain and not _DATE_HEADING.search(column.name):
        return False
    if column.missing.all():
        return False
    days = _parts(column.take(np.flatnonzero(~column.missing)[:GLANCE]))["day"].to_pylist()
    return sum(bool(_day_readings(day)) for day in days) >= MOSTLY * len(days)


def date_order(column: Column) -> str:
    """Whether days or months come first; nothing if no cell of the column needs to know."""
    days = _parts(column)["day"]
    found = {day: _day_readings(day) for day in pc.unique(days).to_pylist()}
    telling = {day: readings for day, readings in found.items() if readings and "" not in readings}
    orders = {DAY_FIRST, MONTH_FIRST}
    for day, readings in telling.items():
        if not (orders := orders & set(readings)):
            problem = "has day and month in another order than the dates above it"
            raise column.refusal(pc.equal(days, day).to_numpy(), f"{problem}. Mend it.")
    return orders.pop() if len(orders) == 1 else ""


def days_since_1970(column: Column, order: str) -> np.ndarray:
    """Each cell by itself, NaN where missing. A clock with a zone gives universal time."""

    def day(text: str) -> float:
        readings = _day_readings(text)
        if not order and len(set(readings.values())) == 1:
            return min(readings.values())
        return readings.get("", readings.get(order, np.nan))

    parts = _parts(column)
    clock = pc.binary_join_element_wise(parts["minute"], parts["rest"], "")
    days, clocks = (Column("", part, column.lines, column.path) for part in (parts["day"], clock))
    seconds = pc.binary_join_element_wise("0", parts["second"], "").cast(pa.float64()).to_numpy()
    values = days.each(day) + clocks.each(_share_of_day) + seconds / SECONDS_A_DAY
    if (wrong := np.isnan(values) & ~column.missing).any():
        row = np.argmax(wrong)
        cause = "is no date"
        if readings := _day_readings(days.text[row]):
            cause = f"is no date with the {order}" if order else "may have day or month first"
        if "" in readings:
            cause = "has no time of day that can be read"
        raise column.refusal(wrong, f"{cause}. Write dates as 2024-12-31 or 2024-12-31 23:59.")
    return values


def _parts(column: Column) -> pa.Table:
    trimmed = pc.utf8_trim_whitespace(column.strings.fill_null(""))
    return pa.Table.from_struct_array(pc.extract_regex(trimmed, _PARTS))


def _day_readings(text: str) -> dict[str, float]:
    """The day under each order that fits it; under "" if its spelling shows the order."""
    if _SERIAL.fullmatch(text := fold(text)):
        return {"": float(text) - SERIAL_EPOCH}
    if _YEAR_FIRST.fullmatch(text) or _IN_WORDS.fullmatch(text):
        with suppress(ValueError, OverflowError):
            return {"": (parse(text, default=EPOCH) - EPOCH).days}
    readings: dict[str, float] = {}
    if _YEAR_LAST.fullmatch(text):
        first, second, year = re.split(r"[-/.]", text)
        spelling = "%d %m %Y" if len(year) == 4 else "%d %m %y"
        orders = {DAY_FIRST: (first, second), MONTH_FIRST: (second, first)}
        for order, (day, month) in orders.items():
            with suppress(ValueError):
                readings[order] = (
                    datetime.strptime(f"{day} {month} {year}", spelling) - EPOCH
                ).days
    if "." in text and DAY_FIRST in readings:  # no country puts points after a month first
        return {"": readings[DAY_FIRST]}
    return readings


def _share_of_day(clock: str) -> float:
    try:
        moment = parse(clock, default=EPOCH) if clock else EPOCH
    except (ValueError, OverflowError):
        return np.nan
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / SECONDS_A_DAY
