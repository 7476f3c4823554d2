"""The reference job's rows as a mainframe would hold them."""
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from .bench import Bench, Case, Format
from .results import BenchError, Result, Verdict
from .table_cases import job
from .tables import CUSTOMERS, RULES, WIDTHS
from .timing import Contender

# Picture, usage and bytes. The other columns are EBCDIC text.
NUMBERS = {"id": ("9(9)", "comp", 4), "ssn": ("9(9)", "comp-3", 5), "card": ("9(16)", "comp-3", 9),
           "birth_date": ("9(8)", "comp-3", 5), "zip": ("9(5)", "display", 5),
           "balance": ("S9(9)V99", "comp-3", 6)}
SIZES = {name: NUMBERS[name][2] if name in NUMBERS else width for name, width in WIDTHS.items()}
LENGTH = sum(SIZES.values())
FORMAT: Format = {
    "type": "fixed", "encoding": "IBM037", "record_length": LENGTH,
    "columns": [{"name": name, "pic": NUMBERS[name][0], "usage": NUMBERS[name][1]} if name in NUMBERS
                else {"name": name, "pic": f"X({size})"} for name, size in SIZES.items()],
    "mask": {**RULES, "birth_date": {**RULES["birth_date"], "format": "yyyyMMdd"}}, "keep": "*"}


def stored(name: str, value: str) -> bytes:
    size = SIZES[name]
    if name not in NUMBERS or NUMBERS[name][1] == "display":
        return value.ljust(size)[:size].encode("cp037")
    digits = "".join(filter(str.isdigit, value))
    if NUMBERS[name][1] == "comp":
        return int(digits).to_bytes(size, "big")
    return bytes.fromhex(digits.zfill(2 * size - 1) + "c")


def packed_file(rows: int) -> Iterator[bytes]:
    block = [b"".join(map(stored, SIZES, row))
             for row in islice(CUSTOMERS.rows(), min(rows, CUSTOMERS.block_rows))]
    return islice(cycle(block), rows)


def check_records(source: Path, out: Path) -> None:
    if out.stat().st_size != source.stat().st_size:
        raise BenchError("the masked records have another length")
    with source.open("rb") as first, out.open("rb") as second:
        before, after = first.read(1000 * LENGTH), second.read(1000 * LENGTH)
    offset = 0
    for name, size in SIZES.items():
        starts = range(offset, len(before), LENGTH)
        changed = sum(before[at:at + size] != after[at:at + size] for at in starts)
        if changed < 0.9 * len(starts) if name in RULES else changed:
            raise BenchError(f"the column {name} came out wrong")
        offset += size


def packed(bench: Bench) -> Result:
    """The reference job's rows as EBCDIC records with packed and binary numbers, against that job."""
    rows = bench.rows(1_000_000)
    source = bench.input(f"packed-{rows}.bin", lambda: packed_file(rows))
    reference = job(bench)
    result = bench.race([Contender("packed", bench.masking(FORMAT, source, bench.out), source,
                                   lambda: check_records(source, bench.out)),
                         reference.contender("reference")])
    own, plain = result.figures.values()
    ratio = source.stat().st_size / own.wall / (reference.source.stat().st_size / plain.wall)
    result.verdicts.append(Verdict("bytes a second against the reference job", ratio, "at least", 0.5))
    return result


CASES: dict[str, Case] = {"packed": packed}
