"""Accepted finds, doubts, both reports, the page, and masking with --verify."""
import gzip
import hashlib
import json
import re
from html.parser import HTMLParser
from typing import Any

from harness import KEY, CliTest, Content, Run

FIRMS = "name,firm\nFennimore,Fennimore and Sons\n"
FIRM_FORMAT = {"mask": {"name": "last_name"}, "keep": ["firm"]}


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class EvidenceTest(CliTest):
    def verify(self, fmt: Content, data: Content, *flags: str, key: str | None = None) -> Run:
        self.mask(fmt, data)
        return self.call("verify", "--format", "fmt.json", "in", "out", *flags, key=key)

    def report(self) -> Any:
        return json.loads(self.read("r.json"))


class Accepting(EvidenceTest):
    def test_the_entry_that_a_failure_prints_settles_it(self) -> None:
        fmt = {"version": 2, "mask": {"name": {"algorithm": "fpe", "on_invalid": "keep"}}, "keep": "*"}
        data = 'name,"a ""b""",ref\nFennimore,Fennimore Ltd,help@shop.example\nAndré,,\n'
        failed = self.verify(fmt, data)
        self.assertEqual(failed.status, 1)
        entries = json.loads(re.findall(r'"accept": (\[.*\])', failed.stderr)[0])
        self.assertEqual(len(entries), 3)
        passed = self.verify({**fmt, "accept": entries}, data, "--report", "r.json")
        self.assertEqual(passed.status, 0, passed.stderr)
        self.assertIn("3 accepted", passed.stderr)
        self.assertEqual([(find["kind"], find["accepted"]) for find in self.report()["finds"]],
                         [("same_record", True), ("identifiers", True), ("kept_invalid", True)])

    def test_an_entry_accepts_only_what_it_names(self) -> None:
        for entry, status in (({"field": "FIRM", "from": "Name"}, 0), ({"field": "firm"}, 0),
                              ({"field": "firm", "from": "ssn"}, 1), ({"field": "name"}, 1)):
            self.assertEqual(self.verify({**FIRM_FORMAT, "accept": [entry]}, FIRMS).status, status, entry)

    def test_mistakes_in_an_entry(self) -> None:
        for entry in ({"from": "name"}, {"field": "firm", "form": "name"},
                      {"field": "firm", "from": ""}, "firm"):
            self.refuses({**FIRM_FORMAT, "accept": [entry]}, FIRMS, 2, "accept")


class Doubts(EvidenceTest):
    def test_identifiers_in_a_kept_field(self) -> None:
        doubts = ["123-45-6789", "mail ida%40corp.example", "4111 1111 1111 1111", "(617) 555-0142",
                  "DE89370400440532013000", "+44 20 7946 0958", "from 203.120.113.7", "card 4111111111111111"]
        harmless = ["2024-03-01 10:20:30.123456", "123456789", "1.2.3.4", "logo@2x.png", "1234567.890123",
                    "12345678-1234-1234-1234-123456789012", "978-3-16-148410-0",
                    "0012345678", "1,234,567,890"]
        fmt = {"version": 2, "mask": {"id": "integer"}, "keep": ["ref"]}
        for value in doubts + harmless:
            run = self.verify(fmt, f'id,ref\n1,"{value}"\n')
            self.assertEqual(run.status, int(value in doubts), value + run.stderr)

    def test_version_1_only_warns(self) -> None:
        run = self.verify({"mask": {"id": "integer"}, "keep": ["ref"]}, "id,ref\n1,123-45-6789\n", "-q")
        self.assertEqual(run.status, 0)
        self.assertIn('field "ref": is kept, but holds what look like social security numbers', run.stderr)

    def test_a_part_that_on_invalid_keeps(self) -> None:
        for fallback, status in (("keep", 1), ("redact", 0)):
            each = {"algorithm": "us_ssn", "on_invalid": fallback}
            rule = {"algorithm": "split", "separator": ";", "each": each}
            run = self.verify({"version": 2, "mask": {"a": rule}}, "a\n123-45-6789;Fenn\n")
            self.assertEqual(run.status, status, run.stderr)


class Reports(EvidenceTest):
    def test_every_source_is_hashed_but_never_the_key(self) -> None:
        files = {"rules.json": b'{"town": {"algorithm": "lookup", "file": "towns.txt"}}',
                 "towns.txt": b"A\nB\n"}
        for name, content in files.items():
            self.write(name, content)
        self.write("key", KEY)
        self.mask({"rules": "rules.json", "key_file": "key", "mask": {"a": "town"}}, "a\nLeeds\n")
        files["fmt.json"] = self.read("fmt.json")
        for command in ([], ["verify"]):
            self.call(*command, "--format", "fmt.json", "--report", "r.json", "in", "out", key=None)
            self.assertEqual(self.report()["sources"], {name: sha256(data) for name, data in files.items()})
            field = self.report()["layouts"]["body"]["fields"]["a"]
            self.assertEqual((field["algorithm"], field["unchanged"]), ("lookup", 0))

    def test_the_summary_warns_of_a_field_that_did_not_change(self) -> None:
        fmt = {"rules": {"secret": "keep"}, "mask": {"a": "secret", "b": "fpe"}}
        for run in (self.attempt(fmt, "a,b\nx,1\n"), self.verify(fmt, "a,b\nx,1\n")):
            self.assertRegex(run.stderr, 'no value changed in "a"\n')

    def test_only_the_right_key_is_confirmed(self) -> None:
        fmt = {"mask": {"a": "fpe"}}
        for key, is_confirmed in ((KEY, True), ("another key altogether", False), (None, False)):
            self.assertEqual(self.verify(fmt, "a\n123456789\n", "--report", "r.json", key=key).status, 0)
            report = self.report()
            self.assertEqual((report["key_confirmed"], report["key_id"] is not None), (is_confirmed,) * 2)

    def test_a_compressed_pipe_is_hashed_as_it_is_stored(self) -> None:
        masked = self.mask(FIRM_FORMAT, "name,firm\nFenn,x\n")
        packed = gzip.compress(self.read("in"))
        self.call("verify", "--format", "fmt.json", "--report", "r.json", "-", "out", stdin=packed)
        self.assertEqual(self.report()["sha256"], {"input": sha256(packed), "output": sha256(masked)})

    def test_a_report_replaces_no_file_of_the_job(self) -> None:
        for path in ("in", "out", "fmt.json"):
            self.assertEqual(self.verify(FIRM_FORMAT, FIRMS, "--report", path).status, 2)
            self.assertNotIn(b"exit_status", self.read(path))

    def test_group_sizes(self) -> None:
        fmt = {"mask": {"name": "redact"}, "keep": "*"}
        data = "name,a,b\nx,1,\nx,,1\nx,2,2\nx,2,2\n"
        self.verify(fmt, data, "--quasi", "A, b", "--report", "r.json")
        self.assertEqual(self.report()["risk"]["groups_by_size"], {"1": 2, "2": 1})
        run = self.verify(fmt, data, "--quasi", "a,zip")
        self.assertEqual((run.status, '"zip"' in run.stderr), (2, True))

    def test_the_page_has_no_value_and_names_stay_text(self) -> None:
        name = "<script>'&\u202e"
        fmt = {**FIRM_FORMAT, "keep": "*", "accept": [{"field": "firm", "description": "<img src=x>"}]}
        self.verify(fmt, f"name,firm,{name}\nFennimore,Fennimore Ltd,Fennimore\n", "--report", "r.html",
                    "--quasi", name)
        tags: list[str] = []
        texts: list[str] = []

        class Page(HTMLParser):
            def handle_starttag(self, tag: str, attrs: Any) -> None:
                tags.append(tag)

            def handle_data(self, data: str) -> None:
                texts.append(data)

        Page().feed(self.read("r.html").decode())
        self.assertFalse({"script", "img", "link", "a"} & set(tags))
        for text in ("Failed", "<script>'&", "<img src=x>", "last_name", sha256(self.read("out"))):
            self.assertIn(text, "".join(texts))
        self.assertNotRegex("".join(texts), "Fennimore|\u202e")


class OneStep(EvidenceTest):
    def test_a_leaking_file_reaches_neither_a_file_nor_a_pipe(self) -> None:
        self.write("fmt.json", FIRM_FORMAT)
        self.write("in", FIRMS)
        for out in (["out"], ["-"], ["in", "--in-place"]):
            run = self.call("--format", "fmt.json", "--verify", "--report", "r.json", "in", *out)
            self.assertEqual((run.status, run.stdout, self.read("in").decode()), (1, b"", FIRMS))
            self.assertEqual(self.names(), {"fmt.json", "in", "r.json"})
            self.assertEqual((self.report()["status"], len(self.report()["finds"])), ("failed", 1))

    def test_a_clean_file_is_the_same_as_without(self) -> None:
        data = b"name,firm\nFenn,Acme\n"
        masked = self.mask(FIRM_FORMAT, data)
        self.assertEqual(self.call("--format", "fmt.json", "--verify", "-", "-", stdin=data).stdout, masked)
        self.call("--format", "fmt.json", "--verify", "--report", "r.html", "in", "out.gz")
        self.assertEqual(gzip.decompress(self.read("out.gz")), masked)
        self.assertRegex(self.read("r.html").decode(), f"(?s)Passed.*{sha256(self.read('out.gz'))}")

    def test_options_for_verifying_need_it(self) -> None:
        self.refuses(FIRM_FORMAT, FIRMS, 2, "--quasi needs --verify", flags=("--quasi", "firm"))
