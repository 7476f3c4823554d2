"""The cases on feeds: a bank's eight record types, and a change feed in JSON Lines."""
import csv
import random
import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import change_feed

from .bench import Bench, Case, Format
from .checks import check_lines, check_masked
from .edi_cases import x12
from .results import BenchError, Result, Verdict
from .tables import CUSTOMERS
from .timing import Contender

KINDS = {"DD": "debit", "CT": "credit", "SO": "standing", "CP": "card", "CQ": "cheque", "FE": "fee",
         "IN": "interest", "RV": "reversal"}
COLUMNS = ["type", "account", "name", "day", "amount", "currency", "status", "reference", "narrative"]
MASK = {"account": {"algorithm": "fpe", "keep_first": 2}, "name": "full_name",
        "day": {"algorithm": "date_shift", "by": "account"}, "amount": "noise"}


def bank_file(rows: int) -> Iterator[bytes]:
    """The types come in no order, so the processor cannot foresee the routing."""
    pick = random.Random(3)
    block = []
    for row in islice(CUSTOMERS.rows(), min(rows, CUSTOMERS.block_rows)):
        amount = pick.randrange(100, 10**6)
        fields = [f"{pick.choice(list(KINDS))}01", row[11], f"{row[1]} {row[2]}", row[13][:10],
                  f"{amount / 100:.2f}", "EUR", row[14], row[16], row[17][-60:]]
        block.append((f"{'|'.join(fields)}\n".encode(), amount))
    yield b"HDR|BANK\n"
    cents = 0
    for line, amount in islice(cycle(block), rows):
        cents += amount
        yield line
    yield f"TRL|{rows}|{cents // 100}.{cents % 100:02}\n".encode()


def bank_format(when: str, has_totals: bool) -> Format:
    totals = {"columns": ["type", "count", "sum"], "keep": ["type"],
              "totals": {"count": {"count": list(KINDS.values())},
                         "sum": {"sum": [f"{name}.amount" for name in KINDS.values()]}}}
    return {"delimiter": "|", "header": {"when": "$1 = 'HDR'"},
            "records": [{"name": name, "when": when.replace("CODE", code), "columns": COLUMNS, "mask": MASK,
                         "keep": "*"} for code, name in KINDS.items()],
            "trailer": {"when": "$1 = 'TRL'", **(totals if has_totals else {})}}


def check_balance(out: Path) -> None:
    with out.open("rb") as lines:
        cents = 0
        for fields in (line.split(b"|") for line in islice(lines, 1, None)):
            figure = b"-" + fields[2] if fields[0] == b"TRL" else fields[4]
            cents += int(figure.replace(b".", b""))
    if cents != 0:
        raise BenchError("the trailer's sum does not agree with the masked amounts")


def records(bench: Bench) -> Result:
    """Two million bank records of eight types: routed by = or by matches, and with control totals."""
    rows = bench.rows(2_000_000)
    source = bench.input(f"bank-{rows}.txt", lambda: bank_file(rows))

    def contender(name: str, when: str, has_totals: bool = False) -> Contender:
        def check() -> None:
            check_masked(source, bench.out, lambda lines: csv.reader(lines, delimiter="|"),
                         [COLUMNS.index(field) for field in MASK])
            if has_totals:
                check_balance(bench.out)

        return Contender(name, bench.masking(bank_format(when, has_totals), source, bench.out), source, check)

    result = bench.race([contender("by =", "type = 'CODE01'"),
                         contender("by matches", "type matches 'CODE[0-9]{2}'"),
                         contender("by =, with totals", "type = 'CODE01'", has_totals=True)])
    plain, matching, totalled = result.figures.values()
    result.verdicts += [Verdict("time by matches against =", matching.wall / plain.wall, "at most", 1.15),
                        Verdict("time with totals against none", totalled.wall / plain.wall, "at most", 1.1)]
    return result


def json_lines(bench: Bench) -> Result:
    """Cleaning 200,000 rows of a change feed, against simdjson's DOM and jq; Python checks every row."""
    rows = bench.rows(200_000)
    metadata = bench.outputs / "metadata"

    def cleaning(name: str, huge: bool) -> Contender:
        source = bench.input(f"{name}-{rows}.jsonl", lambda: change_feed.Rows(1, huge).lines(rows))

        def check() -> None:
            with source.open("rb") as feed, bench.out.open("rb") as out, metadata.open("rb") as extracted:
                if wrong := change_feed.wrong_lines(feed, out, extracted):
                    raise BenchError(f"{len(wrong)} lines of {source} came out wrong, from line {wrong[0]}")

        command = bench.masking(change_feed.FORMAT, "--metadata", metadata, source, bench.out)
        return Contender("maskfile", command, source, check)

    # The DOM refuses integers beyond 64 bits, so the rows that have them are checked and not timed.
    bench.check(cleaning("huge-feed", huge=True))
    ours = cleaning("feed", huge=False)
    baselines: dict[str, list[str]] = {"simdjson DOM": ["--minify"], "simdjson DOM, tuned": []}
    doms = [Contender(name, [bench.tool("dom_baseline"), ours.source, bench.out, metadata, *flags],
                      ours.source, lambda: check_lines(bench.out, rows))
            for name, flags in baselines.items()]
    jq = Contender("jq", ["jq", "-c", "-f", Path(__file__).parents[1] / "change_feed.jq", ours.source],
                   ours.source, lambda: check_lines(bench.out, 2 * rows), bench.out)
    result = bench.race([ours, *doms, jq if shutil.which("jq") else "jq is skipped: it is not installed."])
    own, baseline, tuned, *others = result.figures.values()
    result.verdicts.append(Verdict("CPU against the DOM", own.cpu / baseline.cpu, "at most", 0.68))
    result.verdicts.append(Verdict("CPU against the tuned DOM", own.cpu / tuned.cpu, "at most", 0.68))
    result.verdicts += [Verdict("speed against jq", peer.wall / own.wall, "at least", 10) for peer in others]
    result.notes.append("The DOM writes with simdjson::minify(); tuned, it reuses an internal serialiser.")
    result.notes.append(f"All {rows:,} rows agree with Python's parser, with and without huge integers.")
    return result


CASES: dict[str, Case] = {"records": records, "jsonl": json_lines, "x12": x12}
