"""What could take memory without end: below the limits it is masked in little, and beyond them refused."""
import json
import resource
import unittest
from pathlib import Path
from typing import Any

from harness import BINARY, CliTest

NAME = {"mask": {"name": "redact"}, "keep": "*"}
DIGITS = {"type": "jsonl", "mask": {"a[*]": "integer"}}
MANY = 70000  # more values than a record has cells for one by one


class Memory(CliTest):
    @unittest.skipIf(b"san_init" in Path(BINARY).read_bytes(), "a sanitizer reserves far more")
    def test_an_array_of_digits_takes_under_twenty_times_its_size(self) -> None:
        self.write("fmt.json", DIGITS)
        size = self.write("in", '{"a":[' + "1," * 1000000 + "1]}\n").stat().st_size
        limit = (20 << 20) + 20 * size
        run = self.call("--format", "fmt.json", "--threads", "1", "in", "out",
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)))
        self.assertEqual(run.status, 0, run.stderr)
        self.assertEqual(set(json.loads(self.read("out"))["a"]) & {1}, set())

    def test_the_end_of_a_long_array_is_masked_like_a_short_one(self) -> None:
        rule = {"algorithm": "integer", "on_invalid": {"algorithm": "template", "text": "{id}!"}}
        fmt: dict[str, Any] = {"type": "jsonl", "mask": {"a..v": rule, "id": "fpe", "a..w": "redact"},
                               "drop": ["a..x"], "keep": ["a..k"]}
        piece = r'{"v":[12, "34",null,"",[[],"q\n"],{"z":true}],"k":56,"x":[],"w":"ab"},{"v":78},{"v":90}'

        def masked(lead: int) -> tuple[str, Any]:
            line = '{"a":[{"v":[' + "0," * lead + f'0]}},{piece},{piece}],"id":"AB123456"}}\n'
            text = self.mask(fmt, line, "--report", "report").decode()
            counts = json.loads(self.read("report"))["layouts"]["body"]["fields"]["a..v"]
            return text.replace("0," * lead, "", 1), {**counts, "masked": counts["masked"] - lead,
                                                      "unchanged": counts.get("unchanged", lead) - lead}

        self.assertEqual(masked(MANY), masked(1))

    def test_an_invalid_value_at_the_end_of_a_long_array(self) -> None:
        self.refuses(DIGITS, '{"a":[' + "1," * MANY + '"Otto"]}', 1, "a[*]")

    def test_a_sum_reads_the_masked_value_inside_a_long_array(self) -> None:
        fmt = {**DIGITS,
               "trailer": {"when": "t = 1", "keep": ["t"], "totals": {"sum": {"sum": f"body.a[{MANY}]"}}}}
        lines = self.mask(fmt, '{"a":[' + "1," * MANY + '4471,1]}\n{"t":1,"sum":4471}\n').splitlines()
        self.assertEqual(json.loads(lines[1])["sum"], json.loads(lines[0])["a"][MANY])
        self.assertNotEqual(json.loads(lines[1])["sum"], 4471)

    def test_too_many_values_of_alternating_rules(self) -> None:
        fmt = {"type": "jsonl", "mask": {"a": "blank", "b": "redact"}}
        run = self.attempt(fmt, "{" + '"a":1,"b":1,' * (1 << 19) + '"a":1}')
        self.assertEqual(run.status, 1)
        self.assertIn("more than 1048576 values", run.stderr)

    def test_blank_lines_that_must_be_held(self) -> None:
        blanks = "\n" * 1000001
        trailed = {**NAME, "trailer": {"when": "$1 = 'T'"}}
        for fmt, data, line in ((trailed, f"name\nIda\nOtto\n{blanks}T\n", 3),
                                (NAME, f"{blanks}name\nOtto\n", 1)):
            run = self.attempt(fmt, data)
            self.assertEqual(run.status, 1)
            self.assertIn(f"line {line}: over a million blank lines", run.stderr)

    def test_results_that_multiply(self) -> None:
        rule = {"algorithm": "split", "separator": ";",
                "each": {"algorithm": "constant", "value": "x" * 50000}}
        run = self.attempt({"mask": {"name": rule}}, "name\n" + "a;" * 100000)
        self.assertEqual(run.status, 1)
        self.assertIn("128 MiB", run.stderr)

    def test_too_many_values_inside_one_field(self) -> None:
        for rule, value, says in (({"algorithm": "free_text", "patterns": ["a"]}, "a" * 500001, "500,000"),
                                  ({"algorithm": "json", "mask": {"[*]": "blank"}},
                                   "[" + "1," * 1000000 + "1]", "a million")):
            run = self.attempt({"delimiter": "|", "mask": {"name": rule}}, f"name\n{value}\n")
            self.assertEqual(run.status, 1)
            self.assertIn(says, run.stderr)
