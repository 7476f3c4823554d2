"""The cases of free text."""
import csv
import io
from collections.abc import Iterable

from .bench import ROOT, Bench, Case
from .results import BenchError, Result, Verdict
from .timing import Contender


def notes(count: int) -> Iterable[bytes]:
    labelled = (ROOT / "test/prose/english_notes.txt").read_text("utf-8")
    lines = labelled.replace("[", "").replace("]", "").splitlines()
    block = io.StringIO()
    csv.writer(block, lineterminator="\n").writerows([line] for line in lines)
    yield b"note\n"
    yield block.getvalue().encode() * (count // len(lines) + 1)


def prose(bench: Bench) -> Result:
    """Short notes in which a third of the words identify someone, on one core, with every kind sought."""
    count = bench.rows(500_000)
    source = bench.input(f"notes-{count}.csv", lambda: notes(count))

    def check() -> None:
        if b"Okafor" in bench.out.read_bytes():
            raise BenchError("a name is left")

    def seeking(rule: dict[str, str]) -> list[str]:
        fmt = {"version": 2, "mask": {"note": {"algorithm": "free_text", **rule}}}
        return [str(part) for part in bench.masking(fmt, "--threads", "1", source, bench.out)]

    result = bench.race([Contender("all kinds", seeking({"find": "all"}), source, check),
                         Contender("the six default kinds", seeking({}), source)])
    result.verdicts.append(Verdict("speed", result.figures["all kinds"].rate / 1e6, "at least", 50, " MB/s"))
    return result


CASES: dict[str, Case] = {"prose": prose}
