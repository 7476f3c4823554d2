"""What transfers and careless tools do to a file. Each function gives every way in which it can strike."""
from collections.abc import Callable, Iterator
from itertools import combinations

from .case import Case

Damage = Callable[[Case], Iterator[bytes]]
DAMAGES: list[Damage] = []


def damage(function: Damage) -> Damage:
    DAMAGES.append(function)
    return function


def places(case: Case) -> range:
    return range(0, len(case.data), len(case.encode("a")))


def losing(case: Case, text: str) -> Iterator[bytes]:
    lost = case.encode(text)
    return (case.data[:at] + case.data[at + len(lost):]
            for at in places(case) if lost and case.data.startswith(lost, at))


def adding(case: Case, text: str) -> Iterator[bytes]:
    added = case.encode(text)
    return (case.data[:at] + added + case.data[at:] for at in places(case) if added)


@damage
def lost_line_end(case: Case) -> Iterator[bytes]:
    return losing(case, case.line_end)


@damage
def record_joined_to_the_end(case: Case) -> Iterator[bytes]:
    """As `cat` leaves it after a file whose last line has no end."""
    if case.line_end:
        end = case.encode(case.line_end)
        yield from (case.data.removesuffix(end) + line + end for line in case.data.split(end) if line)


@damage
def added_line_end(case: Case) -> Iterator[bytes]:
    return adding(case, case.line_end or "\n")


@damage
def lost_delimiter(case: Case) -> Iterator[bytes]:
    return losing(case, case.delimiter)


@damage
def added_delimiter(case: Case) -> Iterator[bytes]:
    return adding(case, case.delimiter)


@damage
def lost_quote(case: Case) -> Iterator[bytes]:
    return losing(case, '"' if case.delimiter else "")


@damage
def added_quote(case: Case) -> Iterator[bytes]:
    return adding(case, '"' if case.delimiter else "")


@damage
def lost_first_line(case: Case) -> Iterator[bytes]:
    if case.line_end:
        yield case.data.partition(case.encode(case.line_end))[2]


@damage
def added_names_row(case: Case) -> Iterator[bytes]:
    if case.names_row:
        end = case.encode(case.line_end)
        lines = case.data.split(end)
        for at in range(len(lines)):
            yield end.join([*lines[:at], case.encode(case.names_row), *lines[at:]])


@damage
def swapped_columns(case: Case) -> Iterator[bytes]:
    """Under a names row that is swapped too, since nothing else could tell: alone, and after a sound file."""
    if not case.names_row:
        return
    end, delimiter, names = map(case.encode, (case.line_end, case.delimiter, case.names_row))
    count = names.count(delimiter) + 1
    lines = [names, *case.data.removeprefix(names).split(end)]
    rows = [line.split(delimiter) for line in lines if line.count(delimiter) + 1 == count]
    for a, b in combinations(range(count), 2):
        order = [{a: b, b: a}.get(at, at) for at in range(count)]
        swapped = b"".join(delimiter.join(row[at] for at in order) + end for row in rows)
        yield from (swapped, case.data + swapped)


@damage
def another_delimiter(case: Case) -> Iterator[bytes]:
    """In the whole file, and in one line."""
    if not case.delimiter:
        return
    end, own = case.encode(case.line_end), case.encode(case.delimiter)
    lines = case.data.split(end)
    for other in (case.encode(text) for text in ",;\t|" if text != case.delimiter):
        yield case.data.replace(own, other)
        for at, line in enumerate(lines):
            yield end.join([*lines[:at], line.replace(own, other), *lines[at + 1:]])


@damage
def another_table_instead(case: Case) -> Iterator[bytes]:
    return iter(case.rest_of_folder.values())


@damage
def another_table_appended(case: Case) -> Iterator[bytes]:
    return (case.data + other for other in case.rest_of_folder.values())


@damage
def cut(case: Case) -> Iterator[bytes]:
    return (case.data[:at] for at in places(case))
