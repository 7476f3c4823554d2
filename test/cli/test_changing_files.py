"""Inputs that change during a run, reports of earlier runs, and outputs that cannot take all."""
import gzip
import json
import os
import resource
import subprocess
from collections.abc import Callable
from pathlib import Path

from harness import BINARY, CliTest, environment

FORMAT = {"mask": {"name": "redact"}, "keep": ["id"]}
ROW = b"1" * 250 + b",Otto\n"
TEXT = b"id,name\n" + ROW * 12000


def overwrite(path: Path) -> None:
    with path.open("r+b") as file:
        file.write(b"ID")


def overwrite_keeping_its_time(path: Path) -> None:
    before = path.stat()
    overwrite(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def replace(path: Path) -> None:
    path.with_name("new").write_bytes(b"id,name\n2,Ida\n")
    path.with_name("new").rename(path)


def append(path: Path) -> None:
    with path.open("ab") as file:
        file.write(ROW)


class ChangingInput(CliTest):
    def run_while(self, change: Callable[[Path], object]) -> tuple[int, str]:
        """The output pipe is far smaller than the input, so the run cannot end before the change."""
        self.write("fmt.json", FORMAT)
        path = self.write("in", TEXT)
        with subprocess.Popen([BINARY, "-q", "--threads", "2", "--format", "fmt.json", "in", "-"],
                              cwd=self.folder, env=environment(), stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as job:
            assert job.stdout
            job.stdout.read(1 << 19)
            change(path)
            said = job.communicate()[1].decode()
        return job.returncode, said

    def test_a_change_fails_the_run(self) -> None:
        changes: list[tuple[Callable[[Path], object], str]] = [
            (lambda path: os.truncate(path, len(TEXT) - len(ROW)), "cut"),
            (lambda path: os.truncate(path, len(TEXT) - 100), "cut"),  # which leaves a bad record, too
            (append, "added to"), (overwrite, "rewritten"), (overwrite_keeping_its_time, "rewritten"),
            (replace, "replaced")]
        for change, word in changes:
            status, said = self.run_while(change)
            self.assertEqual(status, 3, said)
            self.assertIn(f"it was {word}", said)

    def test_housekeeping_is_no_change(self) -> None:
        for chore in (lambda path: path.chmod(0o700), lambda path: os.link(path, path.with_name("link")),
                      lambda path: path.rename(path.with_name("archived")), Path.unlink):
            self.assertEqual(self.run_while(chore), (0, ""))

    def test_in_place_spares_a_new_delivery(self) -> None:
        self.write("fmt.json", FORMAT)
        path = self.write("in", TEXT)
        os.mkfifo(self.folder / "rejects")
        command = [BINARY, "--format", "fmt.json", "--in-place", "--max-rejects", "9999", "--rejects",
                   "rejects", "in"]
        path.write_bytes(TEXT.replace(b",Otto", b",Otto,", 9999))
        with subprocess.Popen(command, cwd=self.folder, env=environment(), stderr=subprocess.DEVNULL) as job:
            with (self.folder / "rejects").open("rb") as rejects:
                rejects.read(1)
                replace(path)
                rejects.read()
        self.assertEqual(job.returncode, 3)
        self.assertEqual(self.read("in"), b"id,name\n2,Ida\n")


class OlderReport(CliTest):
    def report_of_a_good_run(self, name: str = "report") -> Path:
        self.mask(FORMAT, "id,name\n1,Otto\n", "--report", name)
        return self.folder / name

    def test_a_mistake_on_the_command_line_withdraws_it(self) -> None:
        for flags in (["--report", "report", "--no-such-flag"], ["--threads", "0", "--report=report"]):
            report = self.report_of_a_good_run()
            self.assertEqual(self.call("--format", "fmt.json", *flags, "in", "out").status, 2)
            self.assertEqual(json.loads(report.read_text())["status"], "failed")

    def test_a_compressed_one_is_withdrawn_too(self) -> None:
        report = self.report_of_a_good_run("report.gz")
        self.assertEqual(self.call("--format", "none", "--report", "report.gz", "in", "out").status, 2)
        self.assertEqual(json.loads(gzip.decompress(report.read_bytes()))["exit_status"], 2)

    def test_a_killed_run_leaves_one_that_says_so_with_the_same_mode(self) -> None:
        report = self.report_of_a_good_run()
        report.chmod(0o640)
        with subprocess.Popen([BINARY, "--format", "fmt.json", "--report", "report", "-", "out"],
                              cwd=self.folder, env=environment(), stdin=subprocess.PIPE) as job:
            assert job.stdin
            job.stdin.write(TEXT)
            job.stdin.flush()
            job.kill()
        self.assertIn("not finished", json.loads(report.read_text())["error"])
        self.assertEqual(report.stat().st_mode & 0o777, 0o640)

    def test_a_full_disk_empties_it(self) -> None:
        report = self.report_of_a_good_run()
        # With no room at all, ThreadSanitizer's own scratch file ends the program before it starts.
        run = self.call("--format", "fmt.json", "--report", "report", "in", "out",
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1)))
        self.assertEqual((run.status, report.read_bytes()), (3, b""))

    def test_help_and_a_job_that_reads_it_leave_it(self) -> None:
        report = self.report_of_a_good_run()
        for words in (["--help"], ["--format", "fmt.json", "./report", "out"]):
            self.call("--report", "report", *words)
            self.assertEqual(json.loads(report.read_text())["status"], "ok")


class Outputs(CliTest):
    def test_a_full_disk_comes_before_a_later_bad_record(self) -> None:
        self.write("fmt.json", FORMAT)
        self.write("in", b"id,name\n" + ROW * 4 + b"bad\n")
        for name in ("out", "out.gz", "out.zst") * 8:
            run = self.call("--format", "fmt.json", "--threads", "8", "--chunk-size", "1", "in", name,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
            self.assertEqual(run.status, 3, run.stderr)

    def test_unmasked_values_are_for_their_owner_alone(self) -> None:
        self.mask({"mask": {"name": "tokenize"}}, "name\nOtto\n")
        self.write("back", "older").chmod(0o644)
        self.assertEqual(self.call("unmask", "--format", "fmt.json", "out", "back").status, 0)
        self.assertEqual(self.read("back"), b"name\nOtto\n")
        self.assertEqual((self.folder / "back").stat().st_mode & 0o777, 0o600)

    def test_unmasked_values_are_in_the_encoding_of_the_file(self) -> None:
        for encoding in ("cp1252", "utf-8"):
            original = "name,town\nJosé,Leeds\nOtto,Köln\n".encode(encoding)
            self.mask({"mask": {"name": "tokenize"}, "keep": ["town"]}, original)
            self.assertEqual(self.call("unmask", "--format", "fmt.json", "out", "-").stdout, original)
