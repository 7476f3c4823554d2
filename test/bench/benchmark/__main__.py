"""Times maskfile beside its peers, and prints each ratio beside its target.

environment:
  MASKFILE       a built maskfile; without it, the release build is made
  BENCH_DIR      where the inputs are kept between runs (/dev/shm/maskfile-bench); all cases need 12 GB
  PEERS_DIR      where --fetch-peers installs the peers (build/peers)
  POLARS_PYTHON, DUCKDB, MILLER, QSV
                 a Python that has Polars, and those programs, if they are neither there nor on the PATH
"""
import argparse
import sys
from pathlib import Path

from . import (chart, feed_cases, gzip_cases, machine, mainframe_cases, peers, people_cases, program_cases,
               prose_cases, report, set_cases, table_cases, verify_cases)
from .bench import Bench, Case
from .results import BenchError, Result

CASES: dict[str, Case] = {**table_cases.CASES, **gzip_cases.CASES, **set_cases.CASES, **feed_cases.CASES,
                          **mainframe_cases.CASES, **people_cases.CASES, **prose_cases.CASES,
                          **verify_cases.CASES, **program_cases.CASES}


def parse_arguments() -> argparse.Namespace:
    listing = "cases:\n" + "\n".join(f"  {name:<14} {case.__doc__}" for name, case in CASES.items())
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__, epilog=listing,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="default: all, or with --chart its own")
    parser.add_argument("--runs", type=int, default=7, help="timed runs of each contender (7)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rows (1)")
    parser.add_argument("--markdown", action="store_true", help="print Markdown tables")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the README's chart as SVG")
    parser.add_argument("--fetch-peers", action="store_true",
                        help="first install Polars, DuckDB, Miller and qsv from conda-forge, with micromamba")
    args = parser.parse_args()
    args.cases = args.cases or (chart.CASES if args.chart else list(CASES))
    if unknown := [name for name in args.cases if name not in CASES]:
        parser.error(f"there is no case {unknown[0]}; choose from {', '.join(CASES)}")
    if args.chart and not set(chart.CASES) <= set(args.cases):
        parser.error(f"--chart needs the cases {', '.join(chart.CASES)}")
    if args.runs < 1 or args.scale <= 0:
        parser.error("--runs and --scale must be above 0")
    return args


def main() -> int:
    args = parse_arguments()
    if args.fetch_peers:
        peers.fetch()
    bench = Bench(args.runs, args.scale)
    printer = report.Printer(args.markdown)
    printer.table(["measured with", ""], machine.describe(bench))
    verdicts = []
    results: dict[str, Result] = {}
    status = 0
    for name in args.cases:
        printer.heading(name, CASES[name].__doc__ or "")
        try:
            result = results[name] = CASES[name](bench)
        except BenchError as error:
            printer.note(f"FAILED: {error}")
            status = 1
            continue
        finally:
            bench.clear_outputs()
        printer.result(result)
        verdicts += [[name, *report.verdict_row(verdict)] for verdict in result.verdicts]
    if args.chart and set(chart.CASES) <= results.keys():
        args.chart.write_text(chart.draw(results, machine.processor()))
    if len(args.cases) > 1:
        printer.heading("summary", "Every target.")
        printer.table(["case", *report.VERDICT_HEADINGS], verdicts)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as failure:
        sys.exit(f"scripts/bench: {failure}")
