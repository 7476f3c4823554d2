"""The cases that time `verify`, which fails by itself if the masked file is not clean."""
from dataclasses import replace
from pathlib import Path

from .bench import Bench, Case
from .results import Result, Verdict
from .table_cases import Job, job
from .tables import REFERENCE
from .timing import Command, Contender, output_of


def verifying(name: str, ours: Job) -> tuple[Contender, Path]:
    """Also returns the masked file, which the caller removes."""
    bench = ours.bench
    masked = bench.folder / f"masked-{ours.source.name}"
    output_of(bench.masking(ours.format, ours.source, masked))
    command: Command = [bench.maskfile, "verify", "-q", "--format", bench.format_file(ours.format),
                        ours.source, masked]
    return Contender(name, command, ours.source), masked


def alone(bench: Bench) -> Result:
    """`verify` on the reference job, without the key, against masking."""
    ours = job(bench)
    contender, masked = verifying("verify", ours)
    result = bench.race([contender, ours.contender("masking")])
    masked.unlink()
    verify, masking = result.figures.values()
    result.verdicts.append(Verdict("time against masking", verify.wall / masking.wall, "at most", 5))
    return result


def tenfold(bench: Bench) -> Result:
    """`verify` on the reference job with its rows ten times over."""
    rows = bench.rows(REFERENCE.full_rows)
    small, small_masked = verifying("reference", job(bench))
    large, large_masked = verifying("ten times the rows",
                                    job(bench, replace(REFERENCE, block_rows=rows), rows=10 * rows))
    result = bench.race([small, large])
    small_masked.unlink()
    large_masked.unlink()
    one, ten = result.figures.values()
    result.verdicts.append(Verdict("time against linear", ten.wall / one.wall / 10, "at most", 1.25))
    if ten.memory:
        result.verdicts.append(Verdict("peak memory", ten.memory, "at most", 512, " MiB"))
    return result


CASES: dict[str, Case] = {"verify-alone": alone, "verify-tenfold": tenfold}
