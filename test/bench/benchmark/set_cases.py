"""The reference rows as a data set: in a dump, and cut into many files."""
import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .bench import Bench, Case, Format
from .results import BenchError, Result, Verdict
from .tables import REFERENCE, Row
from .timing import Contender

FILES = 1000
KEYS: Format = {"mask": REFERENCE.mask,
                "keep": [name for name in REFERENCE.columns if name not in REFERENCE.mask]}
MOST_TIME = 1.3


def as_csv(rows: Iterator[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def rows_of(bench: Bench) -> int:
    return max(FILES, bench.rows(REFERENCE.full_rows) // FILES * FILES)


def parts(bench: Bench) -> Iterator[bytes]:
    rows = REFERENCE.rows()
    return (as_csv(islice(rows, rows_of(bench) // FILES)) for _ in range(FILES))


def names_row() -> bytes:
    return as_csv(iter([REFERENCE.columns]))


def check_rows(bench: Bench, outputs: list[Path], delimiter: bytes) -> None:
    """The made-up addresses are at mail0.example to mail49.example, and the masked ones at example.com."""
    masked = left = 0
    for path in outputs:
        with path.open("rb") as lines:
            for line in lines:
                masked += b"@example.com" + delimiter in line
                left += b"@mail" in line
    if (masked, left) != (rows_of(bench), 0):
        raise BenchError(f"{masked} rows are masked, and {left} are not")


def single_file(bench: Bench) -> Contender:
    source = bench.input(f"set-rows-{rows_of(bench)}.csv", lambda: (names_row(), *parts(bench)))
    return Contender("one file", bench.masking(KEYS, source, bench.out), source,
                     lambda: check_rows(bench, [bench.out], b","))


def against_single_file(bench: Bench, contender: Contender) -> Result:
    result = bench.race([contender, single_file(bench)])
    own, single = result.figures.values()
    result.verdicts.append(Verdict("time against one file", own.wall / single.wall, "at most", MOST_TIME))
    return result


def dump(bench: Bench) -> Result:
    """The reference rows as a PostgreSQL dump, against the same rows in one CSV file."""
    def text() -> Iterator[bytes]:
        yield f"COPY public.customers ({', '.join(REFERENCE.columns)}) FROM stdin;\n".encode()
        for row in islice(REFERENCE.rows(), rows_of(bench)):
            yield "\t".join(row).replace("\n", "\\n").encode() + b"\n"
        yield b"\\.\n"

    source = bench.input(f"set-dump-{rows_of(bench)}.sql", text)
    command = bench.masking({"type": "pg_dump", "tables": {"customers": {"key": "id", **KEYS}}}, source,
                            bench.out)
    return against_single_file(bench, Contender("dump", command, source,
                                                lambda: check_rows(bench, [bench.out], b"\t")))


def folder(bench: Bench) -> Result:
    """The reference rows as a set of 1,000 files, against the same rows in one."""
    source = bench.folder / f"set-folder-{rows_of(bench)}"
    if not source.exists():
        partial = bench.outputs / source.name
        partial.mkdir()
        for number, part in enumerate(parts(bench)):
            (partial / f"customers-{number:04}.csv").write_bytes(names_row() + part)
        partial.rename(source)
    command = bench.masking({"tables": {"customers": {"files": "*.csv", "key": "id", **KEYS}}}, source,
                            bench.out)
    return against_single_file(bench, Contender(f"{FILES:,} files", command, single_file(bench).source,
                                                lambda: check_rows(bench, list(bench.out.iterdir()), b",")))


CASES: dict[str, Case] = {"dump": dump, "folder": folder}
