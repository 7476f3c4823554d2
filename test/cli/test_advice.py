"""A message's fix is one that works for the case at hand."""
from harness import CliTest

FPE = {"mask": {"a": "fpe"}, "keep": "*"}


class Advice(CliTest):
    def test_a_placeholder_belongs_in_nulls(self) -> None:
        for rule in ("email", "date_shift", "us_ssn"):
            fmt = {"mask": {"a": rule}}
            self.refuses(fmt, "a\nN/A\n", 1, '"nulls"')
            self.gives({**fmt, "nulls": ["N/A"]}, "a\nN/A\n", "a\nN/A\n")
            self.assertNotIn("nulls", self.refuses(fmt, "a\nx1\n", 1))

    def test_unmask_advises_no_on_invalid(self) -> None:
        message = self.refuses({"mask": {"a": "us_ssn"}}, "a\n12x\n", 1, "that masked", flags=("unmask",))
        self.assertNotIn("on_invalid", message)

    def test_quotes_are_advised_only_where_the_file_has_them(self) -> None:
        export = {**FPE, "dialect": "mysql", "columns": ["a", "b"]}
        for fmt, data, says, flags in (
                (export, "1\t2\t3\n", '"columns" lists every field', ()),
                ({**export, "multiline": False}, "1\tx\\\ny\n", '"multiline": true', ()),
                (FPE, "a,b\n1,2,\n", "end the names row with one too", ()),
                (FPE, "a,b\n1," + "2" * 50 + "\n", "--max-record-size", ("--max-record-size", "20"))):
            self.assertNotIn("quote", self.refuses(fmt, data, 1, says, flags=flags))
        self.mask(FPE, "a,b,\n1,2,\n")
        self.refuses(FPE, 'a,b\n1,"2\n' + "3,4\n" * 20, 1, "unclosed quote",
                     flags=("--max-record-size", "20"))

    def test_json_lines_under_a_delimited_format(self) -> None:
        self.refuses(FPE, '{"a":1,"b":2}\n', 1, '"type": "jsonl"')

    def test_an_algorithm_by_part_of_its_name(self) -> None:
        self.refuses({"mask": {"a": "ssn", "b": "name"}}, "", 2, 'did you mean "us_ssn"?', '"full_name"')

    def test_command_lines(self) -> None:
        for words, says in (("mask --format f in out", "leave it out"), ("help", "use --help"),
                            ("veriy --format f in out", 'did you mean "verify"'),
                            ("a.csv b.csv", "maskfile init IN"), ("init in f.json", "> FILE")):
            run = self.call(*words.split())
            self.assertEqual((run.status, says in run.stderr), (2, True), run.stderr)

    def test_ebcdic_is_named_only_for_ebcdic(self) -> None:
        for data, is_ebcdic in (("IDA FENN  12345".encode("cp037") * 9, True),
                                (bytes(range(256)) * 9, False)):
            self.write("in", data)
            self.assertEqual("EBCDIC" in self.call("init", "in").stderr, is_ebcdic)
