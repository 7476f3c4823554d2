"""Polars, DuckDB, Miller and qsv doing the nearest job to a format file's.

It is an easier job: the trailer is dropped, their hash is not cryptographic, numbers can collide and cards
get no check digit. qsv only replaces each value by its CRC-32.
"""
import functools
import os
import shutil
import subprocess
from pathlib import Path

from .bench import ROOT, Bench
from .checks import check_lines
from .tables import Table
from .timing import Contender, output_of

# Where --fetch-peers puts them, each apart, since they need different Pythons.
FETCHED = Path(os.environ.get("PEERS_DIR") or ROOT / "build/peers")
PACKAGES = ["polars", "duckdb-cli", "miller", "qsv"]

MILLER_HASH = 'func hash(text) { return int("0x" . md5(text)[1:8]) } '
MILLER_RULES = {
    "first_name": '"Name" . (hash({0} . "key") % 5000)',
    "last_name": '"Name" . (hash({0} . "key") % 5000)',
    "email": 'fmtnum(hash({0} . "key"), "%08x") . "@example.com"',
    "fpe": 'fmtnum(hash({0} . "key") % 1000000000, "%09d")',
    "card": 'substr({0}, 0, 5) . fmtnum(hash({0} . "key"), "%010d")',
    "date_shift": 'sec2gmtdate(gmt2sec({0}) + (hash($id . "key") % 61 - 30) * 86400)',
}
DUCKDB_RULES = {
    "first_name": "getvariable('names')[(1 + hash({0}, 'key') % 5000)::BIGINT]",
    "last_name": "getvariable('names')[(1 + hash({0}, 'key') % 5000)::BIGINT]",
    "email": "to_hex(hash({0}, 'key')) || '@example.com'",
    "fpe": "printf('%03d-%02d-%04d', hash({0}, 'a') % 1000, hash({0}, 'b') % 100, hash({0}, 'c') % 10000)",
    "card": "{0}[1:6] || lpad((hash({0}, 'key') % 10000000000)::VARCHAR, 10, '0')",
    "date_shift": "{0}::DATE + ((hash(id, 'key') % 61)::INTEGER - 30)",
}
DUCKDB_JOB = """
CREATE TEMP TABLE names AS SELECT i::UBIGINT AS i, 'Name' || i AS name FROM range(5000) t(i);
SET VARIABLE names = (SELECT list(name ORDER BY i) FROM names);
COPY (
  SELECT * REPLACE ({columns})
  FROM read_csv('{source}', header = true, all_varchar = true, delim = ',', quote = '"', escape = '"',
                ignore_errors = true)
) TO '{out}' (FORMAT csv, HEADER{quoting});"""


def fetch() -> None:
    for package in PACKAGES:
        if not (FETCHED / package).exists():
            output_of(["micromamba", "create", "--yes", "--prefix", FETCHED / package, "--override-channels",
                       "--channel", "conda-forge", package])


def find(variable: str, package: str, program: str) -> str | None:
    fetched = FETCHED / package / "bin" / program
    return shutil.which(os.environ.get(variable) or (str(fetched) if fetched.exists() else program))


@functools.cache
def polars_python() -> str | None:
    python = find("POLARS_PYTHON", "polars", "python3")
    works = python and subprocess.run([python, "-c", "import polars"], capture_output=True).returncode == 0
    return python if works else None


def duckdb() -> str | None:
    return find("DUCKDB", "duckdb-cli", "duckdb")


def miller() -> str | None:
    return find("MILLER", "miller", "mlr")


def qsv() -> str | None:
    return find("QSV", "qsv", "qsv")


def skipped(*names: str) -> list[Contender | str]:
    return [f"{name} is skipped: it is not installed, which --fetch-peers would mend." for name in names]


def algorithms_of(table: Table) -> dict[str, str]:
    return {name: rule if isinstance(rule, str) else rule["algorithm"] for name, rule in table.mask.items()}


def table_peers(bench: Bench, table: Table, source: Path, quotes_all: bool) -> list[Contender | str]:
    rules = algorithms_of(table)
    check = functools.partial(check_lines, bench.out, bench.rows(table.full_rows))
    peers = skipped("Polars", "DuckDB")
    if python := polars_python():
        script = Path(__file__).parents[1] / "peer_polars.py"
        style = "always" if quotes_all else "necessary"
        peers[0] = Contender("Polars", [python, script, source, bench.out, style,
                                        *(f"{name}={rule}" for name, rule in rules.items())], source, check)
    if program := duckdb():
        columns = ", ".join(f"{DUCKDB_RULES[rule].format(name)} AS {name}" for name, rule in rules.items())
        job = DUCKDB_JOB.format(columns=columns, source=source, out=bench.out,
                                quoting=", FORCE_QUOTE *" if quotes_all else "")
        peers[1] = Contender("DuckDB", [program, "-c", job], source, check)
    return peers


def csv_tools(bench: Bench, table: Table, with_trailer: Path) -> list[Contender | str]:
    """Miller and qsv stop at a trailer, so they get the file without it."""
    def rows() -> list[bytes]:
        return [with_trailer.read_bytes().rpartition(b"TRAILER")[0]]

    source = bench.input(f"untrailed-{with_trailer.stem}.csv", rows) if miller() or qsv() else with_trailer
    rules = algorithms_of(table)
    check = functools.partial(check_lines, bench.out, bench.rows(table.full_rows))
    peers = skipped("Miller", "qsv")
    if program := miller():
        job = "; ".join(f"${name} = {MILLER_RULES[rule].format('$' + name)}" for name, rule in rules.items())
        peers[0] = Contender("Miller", [program, "--csv", "--infer-none", "put", MILLER_HASH + job, source],
                             source, check, bench.out)
    if program := qsv():
        peers[1] = Contender("qsv", [program, "apply", "operations", "crc32", ",".join(rules), source, "-o",
                                     bench.out], source, check)
    return peers
