"""The hardware and versions that a reader needs beside the figures."""
import os
import platform
import re
import shutil
from pathlib import Path

from . import peers
from .bench import Bench
from .timing import output_of


def processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return f"{cores} cores of {model[1] if model else platform.machine()}"


def describe(bench: Bench) -> list[list[str]]:
    programs = {"maskfile": str(bench.maskfile), "DuckDB": peers.duckdb(), "pigz": shutil.which("pigz"),
                "Miller": peers.miller(), "qsv": peers.qsv(), "igzip": shutil.which("igzip"),
                "jq": shutil.which("jq")}
    versions = {name: output_of([path, "--version"]) for name, path in programs.items() if path}
    if python := peers.polars_python():
        versions["Polars"] = output_of([python, "-c", "import polars; print(polars.__version__)"])
    numbers = {name: re.search(r"\d+(\.\d+)+", text) for name, text in versions.items()}
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    scale = "" if bench.scale == 1 else f"; {bench.scale:g} times the usual rows"
    return [["hardware", f"{processor()}, {memory:.0f} GiB"],
            ["system", f"{platform.system()} {platform.release().partition('-')[0]}"],
            ["versions", ", ".join(f"{name} {number[0]}" for name, number in numbers.items() if number)],
            ["method", f"whole processes, in turn; medians of {bench.runs} runs after a checked one{scale}"]]
