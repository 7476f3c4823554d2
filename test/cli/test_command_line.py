"""Options, keys, rejects, reports and several files at once."""
import hashlib
import json
import os
import pty
import subprocess
import time
from typing import Any

from harness import BINARY, KEY, CliTest, environment

NAME: dict[str, Any] = {"mask": {"name": "redact"}, "keep": ["id"]}
HASH: dict[str, Any] = {"mask": {"name": "hash"}}
DATA = "id,name\n1,Ida\n"
MASKED = b"id,name\n1,***\n"


class Usage(CliTest):
    def test_mistakes_exit_with_2(self) -> None:
        self.write("f", NAME)
        self.write("a", DATA)
        job = ["--format", "f", "a", "b"]
        cases = [([], "Usage"), (["a", "b"], "--format"), (job[:3], "OUT"), ([*job, "c"], "--out-dir"),
                 (["--formt", "f"], '"--format"'), (["chek"], '"check"'),
                 ([*job, "--threads", "0"], "--threads"),
                 ([*job, "--threads=-1"], "--threads"), ([*job, "--chunk-size", "1x"], "--chunk-size"),
                 ([*job, "--key-file", ""], "--key-file"), ([*job, "--format", "f"], "twice"),
                 ([*job, "--metadata", "m"], "extract"), ([*job, "--in-place"], "one file"),
                 (["keygen", "k", "--threads", "2"], "does not apply"), (["algorithms", "hsh"], '"hash"')]
        for args, says in cases:
            run = self.call(*args)
            self.assertEqual((run.status, self.names()), (2, {"f", "a"}), args)
            self.assertIn(says, run.stderr)

    def test_numbers_are_decimal_and_sizes_have_units(self) -> None:
        self.assertEqual(self.mask(NAME, DATA, "--threads=08", "--chunk-size", "1K", "--max-record-size",
                                   "1MiB"), MASKED)
        self.refuses(NAME, "id,name\n1,Otto Vale\n", 1, "longer than 10 bytes",
                     flags=("--max-record-size", "010"))

    def test_a_file_may_start_with_a_dash(self) -> None:
        self.write("f", NAME)
        self.write("-a", DATA)
        self.assertEqual(self.call("-f", "f", "--", "-a", "-").stdout, MASKED)

    def test_help_opens_with_examples(self) -> None:
        text = self.call("--help").stdout.decode()
        self.assertLess(text.index("maskfile keygen"), text.index("Usage"))
        self.assertIn("maskfile check --format", self.call("check", "-h").stdout.decode())
        self.assertRegex(self.call("--version").stdout, rb"^maskfile \d+\.\d+\.\d+\n$")
        self.assertIn(b"\\-\\-max\\-rejects", self.call("manual").stdout)

    def test_bash_completes_options(self) -> None:
        script = self.call("completions", "bash").stdout.decode()
        script += 'COMP_WORDS=(maskfile --max-rej); COMP_CWORD=1; _maskfile; echo "${COMPREPLY[@]}"'
        self.assertEqual(subprocess.check_output(["bash", "-c", script]), b"--max-rejects\n")

    def test_how_much_is_said(self) -> None:
        self.assertRegex(self.attempt(NAME, DATA).stderr,
                         r"^maskfile: in: 1 record masked \(14 bytes in .* s\)\n$")
        self.assertEqual(self.attempt(NAME, DATA, "-q").stderr, "")
        self.assertIn("name (redact): 1 masked", self.attempt(NAME, DATA, "-v").stderr)

    def test_a_terminal_shows_progress(self) -> None:
        self.write("f", NAME)
        ours, theirs = pty.openpty()
        os.set_blocking(ours, False)
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        shown = b""
        with subprocess.Popen([BINARY, "--format", "f", "-", "out"], cwd=self.folder, stdin=subprocess.PIPE,
                              stderr=theirs, env={**environment(), "TERM": "xterm"}, bufsize=0) as job:
            assert job.stdin
            for _ in range(600):
                job.stdin.write(DATA.encode())
                time.sleep(0.05)
                try:
                    shown += os.read(ours, 1000)
                    break
                except BlockingIOError:
                    continue
        self.assertRegex(shown, rb"^\r.*/s")


class Keys(CliTest):
    def test_the_first_source_wins(self) -> None:
        data = "name\nIda\n"
        self.write("first.key", f"\n {KEY.upper()}\r\n")
        self.write("second.key", "a passphrase of some length")
        expected = self.mask(HASH, data)
        fmt = {**HASH, "key_file": "second.key"}
        self.assertEqual(self.mask(fmt, data, "--key-file", "first.key", key="f" * 64), expected)
        self.assertEqual(self.mask(fmt, data), expected)
        self.assertEqual(self.mask(fmt, data, key=None),
                         self.mask(HASH, data, key="a passphrase of some length"))
        self.assertNotEqual(self.read("out"), expected)

    def test_a_short_key_is_refused_and_never_shown(self) -> None:
        run = self.attempt(HASH, "name\nIda\n", key="Otto-secret")
        self.assertEqual(run.status, 2)
        self.assertNotIn("Otto", run.stderr)

    def test_a_key_in_place_of_its_file_is_not_shown(self) -> None:
        self.refuses(HASH, "name\nIda\n", 2, "MASKFILE_KEY", hides=KEY, flags=("--key-file", KEY))

    def test_only_a_keyed_rule_warns_of_a_random_key(self) -> None:
        self.assertIn("will not repeat", self.attempt(HASH, "name\nIda\n", key=None).stderr)
        self.assertNotIn("warning", self.attempt(NAME, DATA, key=None).stderr)

    def test_key_id_pins_the_key(self) -> None:
        self.assertEqual(self.call("keygen", "k").status, 0)
        self.assertEqual((self.folder / "k").stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.call("keygen", "k").status, 2)
        fmt = {**NAME, "key_id": self.call("key-id", "--key-file", "k").stdout.decode().strip()}
        self.assertEqual(self.mask(fmt, DATA, "--key-file", "k"), MASKED)
        self.assertEqual([self.attempt(fmt, DATA, key=key).status for key in (KEY, None)], [2, 2])


class RejectsAndReports(CliTest):
    FORMAT = {"nulls": ["NULL"], "filter": "id <> 9", "keep": ["id"],
              "mask": {"n": {"algorithm": "fpe", "on_invalid": "blank"}, "day": "date_shift"}}
    DATA = "id,n,day\n1,NULL,\n2,Ø,\n3,Otto\r\n9,1,\n4,1,Otto\n5,12,2020-01-01\n"

    def report(self) -> Any:
        return json.loads(self.read("report"))

    def test_every_record_is_accounted_for(self) -> None:
        run = self.attempt(self.FORMAT, self.DATA, "--max-rejects", "2", "--rejects", "bad", "--report",
                           "report")
        self.assertEqual((run.status, self.read("bad")), (0, b"3,Otto\r\n4,1,Otto\n"))
        self.assertEqual((self.folder / "bad").stat().st_mode & 0o777, 0o600)
        self.assertNotIn("Otto", run.stderr)
        report = self.report()
        self.assertEqual(report["status"], "ok")
        self.assertEqual(report["records"], {"read": 6, "written": 3, "filtered": 1, "rejected": 2})
        self.assertEqual(report["layouts"]["body"]["fields"]["n"],
                         {"masked": 1, "null": 1, "fallback": 1, "unchanged": 0, "algorithm": "fpe"})
        self.assertEqual(report["format_sha256"], hashlib.sha256(self.read("fmt.json")).hexdigest())
        self.assertEqual(report["bytes"], {"read": len(self.read("in")), "written": len(self.read("out"))})

    def test_one_too_many_fails_the_run_and_is_reported(self) -> None:
        flags = ("--max-rejects", "1", "--rejects", "bad", "--report", "report")
        self.refuses(self.FORMAT, self.DATA, 1, "line 6", "--max-rejects 1", flags=flags)
        self.assertEqual(self.names(), {"fmt.json", "in", "report"})
        self.assertEqual(self.report()["status"], "failed")
        self.assertEqual(self.report()["records"], {"read": 5, "written": 2, "filtered": 1, "rejected": 2})
        self.assertNotIn(b"Otto", self.read("report"))

    def test_a_wrong_command_line_leaves_no_stale_report(self) -> None:
        self.attempt(NAME, DATA, "--report", "report")
        self.attempt(NAME, DATA, "--report", "report", "--threads", "0")
        self.assertEqual(self.report()["status"], "failed")

    def test_a_wrong_format_file_is_reported_but_never_over_its_key(self) -> None:
        self.write("k", KEY)
        self.attempt(NAME, DATA, "--report", "report")
        for name in ("report", "k"):
            self.assertEqual(self.attempt({"key_file": "k", "masks": {}}, DATA, "--report", name).status, 2)
        self.assertEqual((self.report()["exit_status"], self.read("k")), (2, KEY.encode()))


class ManyFiles(CliTest):
    def test_a_failed_file_is_named_and_the_others_are_masked(self) -> None:
        for name, content in (("f", NAME), ("a", DATA), ("sub/b", DATA + "Otto\n"), ("c", DATA)):
            self.write(name, content)
        run = self.call("--format", "f", "--out-dir", "new/masked", "--report", "r", "a", "sub/b", "c")
        self.assertEqual(run.status, 1)
        self.assertIn("sub/b, line 3", run.stderr)
        self.assertEqual(self.names(), {"f", "a", "sub/b", "c", "r", "new/masked/a", "new/masked/c"})
        self.assertEqual(self.read("new/masked/c"), MASKED)
        self.assertEqual([file["status"] for file in json.loads(self.read("r"))["files"]],
                         ["ok", "failed", "ok"])

    def test_clashes_are_refused_before_anything_is_written(self) -> None:
        for name, content in (("f", NAME), ("a", DATA), ("sub/a", DATA)):
            self.write(name, content)
        for args in (["--out-dir", "o", "a", "sub/a"], ["--out-dir", ".", "a"],
                     ["--out-dir", "o", "--rejects", "o", "a"],
                     ["a", "o", "--report", "./o"], ["a", "-", "--report", "-"],
                     ["a", "a", "--in-place", "--rejects", "a"]):
            self.assertEqual(self.call("--format", "f", *args).status, 2, args)
        self.assertEqual((self.names(), self.read("a")), ({"f", "a", "sub/a"}, DATA.encode()))

    def test_new_folders_and_list_files_are_no_way_round_that(self) -> None:
        self.write("f", {"mask": {"name": {"algorithm": "lookup", "file": "list"}}, "keep": "*"})
        self.write("a", DATA)
        self.write("list", "Oak\n")
        for args in (["--out-dir", "new/..", "a"], ["--out-dir", "o", "--rejects", "./o", "a"],
                     ["a", "list"]):
            self.assertEqual(self.call("--format", "f", *args).status, 2, args)
        self.assertEqual((self.read("a"), self.read("list")), (DATA.encode(), b"Oak\n"))

    def test_in_place(self) -> None:
        self.write("f", NAME)
        for args in (["a"], ["a", "./a"], ["--out-dir", ".", "a"]):
            self.write("a", DATA)
            self.assertEqual(self.call("--format", "f", "--in-place", *args).status, 0)
            self.assertEqual(self.read("a"), MASKED)

    def test_check_writes_nothing(self) -> None:
        for name, content in (("f", NAME), ("good", DATA), ("bad", DATA + "2\n")):
            self.write(name, content)
        statuses = [self.call("check", "--format", "f", *name).status for name in ([], ["good"], ["bad"],
                                                                                   ["none"])]
        self.assertEqual((statuses, len(self.names())), ([0, 0, 1, 3], 3))
