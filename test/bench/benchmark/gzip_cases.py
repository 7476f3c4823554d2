"""The reference job on compressed files, against the fastest tools that only unpack and pack them."""
import functools
import gzip
import shutil
import subprocess
from pathlib import Path

from .bench import Bench, Case
from .results import BenchError, Result, Verdict
from .table_cases import Job, job
from .timing import Contender, pipeline

SMALL_FILES, SMALL_ROWS = 1000, 1000


def needs_gzip_tools(case: Case) -> Case:
    @functools.wraps(case)
    def checked(bench: Bench) -> Result:
        if shutil.which("pigz") and shutil.which("igzip"):
            return case(bench)
        return Result(notes=["Skipped: install pigz and igzip (Debian's pigz and isal)."])

    return checked


def packed(ours: Job) -> Path:
    return ours.bench.input(f"{ours.source.name}.gz",
                            lambda: [subprocess.check_output(["pigz", "-6", "-c", ours.source])])


@needs_gzip_tools
def gzip_in(bench: Bench) -> Result:
    """The reference job from gzip to a plain file, against igzip only testing the input."""
    ours = job(bench)
    source = packed(ours)
    masking = bench.masking(ours.format, source, bench.out)
    result = bench.race([Contender("maskfile", masking, source, ours.check),
                         Contender("igzip -t", ["igzip", "-t", source], source)])
    own, igzip = result.figures.values()
    result.verdicts.append(Verdict("time against igzip -t", own.wall / igzip.wall, "at most", 1.5))
    return result


@needs_gzip_tools
def gzip_in_and_out(bench: Bench) -> Result:
    """The reference job from gzip to gzip, against igzip -dc piped to igzip -3."""
    ours = job(bench)
    source = packed(ours)
    out = bench.out.with_suffix(".gz")
    sizes: list[int] = []

    def check() -> None:
        ours.check(out)
        repacked = subprocess.check_output(pipeline(["igzip", "-dc", out], ["pigz", "-6"], ["wc", "-c"]))
        sizes.extend([out.stat().st_size, int(repacked)])

    repacking = pipeline(["igzip", "-dc", source], ["igzip", "-3"])
    result = bench.race([Contender("maskfile", bench.masking(ours.format, source, out), source, check),
                         Contender("igzip", repacking, source, stdout=out)])
    own, igzip = result.figures.values()
    result.verdicts += [Verdict("time against igzip", own.wall / igzip.wall, "at most", 1.2),
                        Verdict("size against pigz -6, same text", sizes[0] / sizes[1], "at most", 1.15)]
    result.notes.append(f"maskfile writes {sizes[0] / 1e6:.1f} MB, and pigz {sizes[1] / 1e6:.1f} MB.")
    return result


def small_gzip(bench: Bench) -> Result:
    """1,000 gzip files of 1,000 reference rows in one run, against xargs -P2 starting maskfile for each."""
    ours = job(bench, rows=SMALL_ROWS)
    text = ours.source.read_bytes()
    sources = [bench.input(f"small-{number}.csv.gz", lambda: [gzip.compress(text, 6)])
               for number in range(bench.rows(SMALL_FILES))]
    names = bench.input(f"small-{len(sources)}.names", lambda: (f"{one.name}\n".encode() for one in sources))

    def check() -> None:
        outputs = {gzip.decompress((bench.outputs / path.name).read_bytes()) for path in sources}
        if len(outputs) != 1:
            raise BenchError("files with the same text were masked differently")
        ours.check(bench.outputs / sources[0].name)

    each = bench.masking(ours.format, bench.folder / "{}", bench.outputs / "{}")
    together = bench.masking(ours.format, "--out-dir", bench.outputs, *sources)
    result = bench.race([
        Contender("one run", together, sources[0], check),
        Contender("xargs -P2", ["xargs", "-a", names, "-P2", "-I{}", *each], sources[0], check)])
    for figures in result.figures.values():
        figures.input_bytes *= len(sources)
    own, xargs = result.figures.values()
    result.verdicts.append(Verdict("time against xargs", own.wall / xargs.wall, "at most", 1))
    return result


CASES: dict[str, Case] = {"gzip-in": gzip_in, "gzip": gzip_in_and_out, "small-gzip": small_gzip}
