"""Masks a folder and its subfolders on a Spark cluster, one task a file. The format may be a data set."""
from __future__ import annotations

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from pyspark import SparkConf, SparkContext, TaskContext

# The statuses for bad data and for a wrong format file or key. Trying again would change neither.
FINAL_STATUSES = (0, 1, 2)


def mask_file(job: argparse.Namespace, name: str, table: str | None) -> dict[str, Any]:
    """Runs on an executor. The output appears whole and is the same every time, so attempts may overlap."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        done = subprocess.run(
            [job.maskfile, "-q", "--threads", str(TaskContext.get().cpus()), "--format", job.format,
             "--key-file", job.key_file, "--report", report, *(["--table", table] if table else []),
             job.input / name, job.output / name],
            stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        if done.returncode not in FINAL_STATUSES:
            raise RuntimeError(f"maskfile ended with status {done.returncode} on {name}: {done.stderr}")
        return {"exit_status": done.returncode, "messages": done.stderr, "host": socket.gethostname(),
                "attempt": TaskContext.get().attemptNumber() + 1,
                "report": json.loads(report.read_text()) if report.exists() else {}}


def list_files(job: argparse.Namespace) -> list[dict[str, str]]:
    """Each file's path in the folder, whether to mask, copy or skip it, and in a set its table."""
    if "tables" in json.loads(job.format.read_bytes()):
        listing = subprocess.run([job.maskfile, "check", "--format", job.format, "--key-file", job.key_file,
                                  "--list", job.input], stdout=subprocess.PIPE)
        if listing.returncode:
            sys.exit(listing.returncode)
        return list(json.loads(listing.stdout))

    def fail(error: OSError) -> None:
        raise error

    paths = (Path(folder, name).relative_to(job.input)
             for folder, _, names in os.walk(job.input, onerror=fail, followlinks=True) for name in names)
    return [{"file": str(path), "action": "skip" if any(part[0] in "._" for part in path.parts) else "mask"}
            for path in paths]


def merge(files: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Adds up the files that were masked, and lists what keeps the whole from being used."""
    problems = [f"{name}: {file['messages'].strip()}" for name, file in files.items() if file["exit_status"]]
    reports = [file["report"] for file in files.values() if file["exit_status"] == 0]
    key_ids = sorted({str(report.get("key_id")) for report in reports})
    if len(key_ids) > 1:
        problems.append("the executors hold different keys; pin one with key_id in the format file")
    records: Counter[str] = Counter()
    for report in reports:
        records.update(report["records"])
    return {"status": "failed" if problems else "ok", "problems": problems, "key_ids": key_ids,
            "records": records, "files": files}


def absolute(path: str) -> Path:
    return Path(path).absolute()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", type=absolute, required=True)
    parser.add_argument("--key-file", type=absolute, required=True, help="the key's path on every executor")
    parser.add_argument("--maskfile", default="maskfile", help="the program, if not on the executors' PATH")
    parser.add_argument("input", type=absolute)
    parser.add_argument("output", type=absolute)
    job = parser.parse_args()

    # Largest first, so that the job does not end waiting for one big file.
    files = sorted(list_files(job), key=lambda file: os.lstat(job.input / file["file"]).st_size, reverse=True)
    tasks = [(file["file"], file.get("table")) for file in files if file["action"] == "mask"]
    if not tasks:
        parser.error(f"{job.input} holds no files")
    job.output.mkdir(parents=True, exist_ok=True)
    for marker in ("_SUCCESS", "_report.json"):
        (job.output / marker).unlink(missing_ok=True)

    for file in files:
        if file["action"] != "skip":
            (job.output / file["file"]).parent.mkdir(parents=True, exist_ok=True)
        if file["action"] == "copy":
            shutil.copyfile(job.input / file["file"], job.output / file["file"])

    with SparkContext(conf=SparkConf().setAppName("maskfile")) as spark:
        # Reports travel as results: an accumulator could count a retried task twice.
        results = spark.parallelize(tasks, len(tasks)).map(lambda task: mask_file(job, *task)).collect()

    merged = merge({name: result for (name, _), result in zip(tasks, results)})
    merged["skipped"] = sorted(file["file"] for file in files if file["action"] == "skip")
    (job.output / "_report.json").write_text(json.dumps(merged, indent=2, sort_keys=True) + "\n")
    for problem in merged["problems"]:
        print(problem, file=sys.stderr)
    if merged["problems"]:
        return 1
    (job.output / "_SUCCESS").touch()
    return 0


if __name__ == "__main__":
    sys.exit(main())
