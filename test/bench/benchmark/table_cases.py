"""The cases that mask one table: the reference job and its variations."""
import functools
import json
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from . import dialects, tables
from .bench import Bench, Case, Format
from .checks import check_lines, check_masked
from .dialects import PLAIN, Dialect
from .peers import csv_tools, table_peers
from .results import BenchError, Result, Verdict
from .tables import REFERENCE, Table
from .timing import Contender, pipeline


@dataclass
class Job:
    bench: Bench
    table: Table
    dialect: Dialect
    source: Path
    format: Format

    def check(self, out: Path | None = None) -> None:
        masked = [self.table.columns.index(name) for name in self.table.mask]
        check_masked(self.source, out or self.bench.out, self.dialect.read, masked)

    def contender(self, name: str = "maskfile", *flags: str) -> Contender:
        command = self.bench.masking(self.format, *flags, self.source, self.bench.out)
        return Contender(name, command, self.source, self.check)

    def copy(self, name: str = "dd") -> Contender:
        return Contender(name, ["dd", "bs=256K", f"if={self.source}", f"of={self.bench.out}"], self.source)


def job(bench: Bench, table: Table = REFERENCE, dialect: Dialect = PLAIN, rows: int = 0) -> Job:
    rows = rows or bench.rows(table.full_rows)
    source = bench.input(f"{table.name}-{dialect.name}-{rows}.txt",
                         lambda: dialects.file_of(table, dialect, rows))
    return Job(bench, table, dialect, source, dialects.format_of(table, dialect))


def reference(bench: Bench) -> Result:
    """A million rows of 18 columns, six of them masked, against a copy and four other tools."""
    ours = job(bench)
    result = bench.race([ours.contender(), ours.copy(), *table_peers(bench, REFERENCE, ours.source, False),
                         *csv_tools(bench, REFERENCE, ours.source)])
    own = result.figures["maskfile"]
    if polars := result.figures.get("Polars"):
        result.verdicts.append(Verdict("speed against Polars", polars.wall / own.wall, "at least", 4.2))
    result.verdicts.append(Verdict("time against dd", own.wall / result.figures["dd"].wall, "at most", 1.4))
    if own.memory:
        result.verdicts.append(Verdict("peak memory", own.memory, "at most", 32, " MiB"))
    return result


def init(bench: Bench) -> Result:
    """Drafting a format for the reference file, against masking it."""
    ours = job(bench)

    def check_draft() -> None:
        if not set(REFERENCE.mask) <= set(json.loads(bench.out.read_text())["mask"]):
            raise BenchError("the draft keeps a personal column")

    drafting = Contender("init", [bench.maskfile, "init", "-q", ours.source], ours.source, check_draft,
                         bench.out)
    result = bench.race([drafting, ours.contender("masking")])
    own, masking = result.figures.values()
    result.verdicts.append(Verdict("time against masking", own.wall / masking.wall, "at most", 4))
    return result


def threads(bench: Bench) -> Result:
    """The reference job on two threads and on one."""
    ours = job(bench)
    result = bench.race([ours.contender(f"--threads {count}", "--threads", count) for count in "21"])
    two, one = result.figures.values()
    result.verdicts.append(Verdict("speed of 2 threads against 1", one.wall / two.wall, "at least", 1.7))
    return result


def pipes(bench: Bench) -> Result:
    """The reference job between two pipes, with a cat at each end."""
    ours = job(bench)
    piped = pipeline(["cat", ours.source], bench.masking(ours.format, "-", "-"), ["cat"])
    floor = pipeline(["cat", ours.source], ["cat"], ["cat"])
    result = bench.race([ours.contender("files"),
                         Contender("pipes", piped, ours.source, ours.check, bench.out),
                         Contender("cat in its place", floor, ours.source, stdout=bench.out)])
    files, through_pipes, _ = result.figures.values()
    result.verdicts.append(Verdict("time against files", through_pipes.wall / files.wall, "at most", 1.3))
    return result


def tenfold(bench: Bench) -> Result:
    """The reference job with its rows ten times over."""
    rows = bench.rows(REFERENCE.full_rows)
    small, large = job(bench), job(bench, replace(REFERENCE, block_rows=rows), rows=10 * rows)
    result = bench.race([small.contender("reference"), large.contender("ten times the rows"),
                         small.copy(), large.copy("dd, ten times")])
    one, ten, copy_one, copy_ten = result.figures.values()
    result.notes.append(f"A plain copy's time against linear is {copy_ten.wall / copy_one.wall / 10:.2f}.")
    result.verdicts.append(Verdict("time against linear", ten.wall / one.wall / 10, "at most", 1.1))
    if one.memory and ten.memory:
        result.verdicts.append(Verdict("memory against one tenth", ten.memory / one.memory, "at most", 1.1))
    return result


def against_peers(summary: str, table: Table, dialect: Dialect = PLAIN) -> Case:
    def case(bench: Bench) -> Result:
        ours = job(bench, table, dialect)
        result = bench.race([ours.contender(),
                             *table_peers(bench, table, ours.source, dialect is dialects.QUOTED)])
        own, *peers = result.figures.values()
        if peers:
            lead = min(peer.wall for peer in peers) / own.wall
            result.verdicts.append(Verdict("speed against the faster peer", lead, "at least", 2))
        return result

    case.__doc__ = summary
    return case


def against_reference(summary: str, table: Table, dialect: Dialect = PLAIN) -> Case:
    def case(bench: Bench) -> Result:
        result = bench.race([job(bench).contender("reference"),
                             job(bench, table, dialect).contender("this job")])
        plain, varied = result.figures.values()
        result.verdicts.append(Verdict("bytes per second against the reference", varied.rate / plain.rate,
                                       "at least", 0.5))
        return result

    case.__doc__ = summary
    return case


def verified(bench: Bench) -> Result:
    """The reference job with --verify, against Polars masking alone."""
    ours = job(bench)
    polars = table_peers(bench, REFERENCE, ours.source, False)[0]
    result = bench.race([ours.contender("--verify", "--verify"), ours.contender("without"), polars])
    if peer := result.figures.get("Polars"):
        ratio = result.figures["--verify"].wall / peer.wall
        result.verdicts.append(Verdict("time against Polars", ratio, "at most", 1.5))
    return result


def tiny(bench: Bench) -> Result:
    """The reference job on ten rows, from start to exit, against cat."""
    ours = job(bench, rows=10)
    copy = Contender("cat", ["cat", ours.source], ours.source, functools.partial(check_lines, bench.out, 10),
                     bench.out)
    result = bench.race([ours.contender(), copy], is_brief=True)
    own, cat = result.figures.values()
    result.verdicts.append(Verdict("time against cat", own.wall / cat.wall, "at most", 5))
    return result


def conditions(bench: Bench) -> Result:
    """A header, a trailer and two comparisons with constants on every row, against a job with none."""
    bare = job(bench, replace(tables.CUSTOMERS, name="bare", has_trailer=False))
    framed = bench.input(f"framed-{bare.source.name}",
                         lambda: chain([b"HEADER\n", bare.source.read_bytes(), b"TRAILER\n"]))
    declared = replace(bare, source=framed, format={
        **bare.format, "header": {"when": "$1 = 'HEADER'"}, "trailer": {"when": "$1 = 'TRAILER'"},
        "filter": "status <> 'void' and id > 0"})
    result = bench.race([bare.contender("without"), declared.contender("with")])
    without, with_them = result.figures.values()
    result.verdicts.append(Verdict("time against the job without", with_them.wall / without.wall,
                                   "at most", 1.05))
    return result


CASES: dict[str, Case] = {
    "reference": reference,
    "init": init,
    "threads": threads,
    "pipes": pipes,
    "tenfold": tenfold,
    "narrow": against_peers("Ten million rows of four columns, two of them masked.", tables.NARROW),
    "quoted": against_peers("The reference job with every field quoted.", tables.CUSTOMERS, dialects.QUOTED),
    "wide": against_peers("200,000 rows of 200 columns, 50 of them masked.", tables.WIDE),
    "stray-quote": against_reference("The reference job with a stray quote in every row.",
                                     tables.STRAY_QUOTES),
    "escape": against_reference("The reference job with an escape character.", tables.CUSTOMERS,
                                dialects.ESCAPED),
    "delimiter": against_reference("The reference job with a two-character delimiter.", tables.CUSTOMERS,
                                   dialects.TWO_BARS),
    "fixed": against_reference("The reference job in fixed width.", tables.CUSTOMERS, dialects.FIXED),
    "verify": verified,
    "tiny": tiny,
    "conditions": conditions,
}
