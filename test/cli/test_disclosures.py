"""Ways in which a value could reach the output or a message, in any version."""
import subprocess
from typing import Any

from harness import BINARY, CliTest, environment

SSN = "123-45-6789"
WIDTHS = [{"name": "id", "width": 5}, {"name": "full name", "width": 12}]


def feed(total: dict[str, Any], **customer: Any) -> dict[str, Any]:
    return {"records": [{"name": "c", "when": "t = 'C'", "columns": ["t", "pay", "band"], "keep": "*",
                         "mask": {"pay": {"algorithm": "clamp", "max": 500}}, **customer},
                        {"name": "p", "when": "t = 'P'", "columns": ["t", "n"], "keep": "*"}],
            "trailer": {"when": "$1 = 'T'", "columns": ["t", "sum"], "keep": ["t"], "totals": {"sum": total}}}


class Outputs(CliTest):
    def test_a_first_row_with_the_columns_in_another_order(self) -> None:
        fmt = {"columns": ["id", "name", "born"], "mask": {"name": "redact", "born": "date_shift"},
               "keep": ["id"]}
        for top in ("name,id,born", '\n"Name", ID ,born', "name,id,birthday"):
            self.refuses(fmt, f"{top}\nOtto,1,2001-02-03\n", 1, "another order", flags=("--max-rejects", "9"))
        self.refuses(fmt, '1,Ida,2001-02-03\n"name",id,born\nOtto,1,2001-02-03\n', 1, "line 2",
                     "another order",
                     flags=("--max-rejects", "9"))
        fixed = {"type": "fixed", "columns": WIDTHS, "mask": {"full name": "redact"}, "keep": ["id"]}
        self.refuses(fixed, "Full Name   ID\nOtto Vale   1\n", 1, "another order")
        self.gives(fixed, "id   full name\n1    Otto\n", "id   *********\n1    ****\n")

    def test_a_header_with_the_columns_in_another_order(self) -> None:
        fmt = {"header": {"when": "$1 <> '1'"}, "columns": ["id", "name"], "mask": {"name": "redact"},
               "keep": "*"}
        for top in ("name,id", "HDR,name,id"):
            self.refuses(fmt, f"{top}\nOtto,1\n", 1, "another order")
        self.gives(fmt, "HDR,id,name\n1,Otto\n", "HDR,id,name\n1,****\n")
        fixed = {"type": "fixed", "header": {"when": "id <> '1'", "columns": WIDTHS}, "columns": WIDTHS,
                 "mask": {"full name": "redact"}, "keep": ["id"]}
        self.refuses(fixed, "Full Name   ID\nOtto Vale   1\n", 1, "another order")

    def test_data_that_holds_some_of_the_names_is_no_names_row(self) -> None:
        widths = [{"name": name, "width": 16} for name in ("street", "city", "state")]
        fixed = {"type": "fixed", "columns": widths, "mask": {"city": "redact"}, "keep": "*"}
        for street in ("12 State Street ", "State Street    "):
            self.gives(fixed, f"{street}York\n", f"{street}****\n")
        self.gives({"columns": ["a", "b", "c"], "mask": {"c": "redact"}, "keep": "*"},
                   "B,A,Ida\n", "B,A,***\n")
        sections = {"records": [{"when": "$1 = 'type'", "keep": "*"},
                                {"when": "type = 'A'", "columns": ["type", "id", "name"], "drop": ["name"],
                                 "keep": "*"},
                                {"columns": ["type", "day", "id"], "drop": ["day"], "keep": "*"}]}
        self.gives(sections, "type,id,name\nA,1,Ida\ntype,day,id\nB,9,1\n",
                   "type,id,name\nA,1\ntype,day,id\nB,1\n")

    def test_a_names_row_that_has_taken_in_a_record(self) -> None:
        fmt = {"mask": {"ssn": "redact"}, "keep": "*"}
        top = f"id,ssn,note1,{SSN},ok\n"
        self.refuses(fmt, top + "2,a,ok\n3,b,ok\n", 1, "line 1", hides=SSN, flags=("--max-rejects", "9"))
        self.refuses({**fmt, "version": 2}, top, 1, "lost its line end", hides=SSN)
        self.gives({**fmt, "version": 2}, "id,ssn,a,b,c\n", "id,ssn,a,b,c\n")
        self.gives({**fmt, "version": 2}, "id,ssn,a\n1,2\n3,4,5\n", "id,ssn,a\n3,*,5\n", "--max-rejects", "1")

    def test_a_nameless_fixed_column_must_stay_empty(self) -> None:
        fmt = {"type": "fixed", "columns": [WIDTHS[0], {"name": "", "width": 11}], "mask": {"id": "redact"}}
        self.gives(fmt, f"1{'':15}\n2\n", f"*{'':15}\n*\n")
        self.refuses(fmt, f"1    {SSN}\n", 1, '"$2"', hides=SSN)
        self.gives({**fmt, "keep": ["$2"]}, "1    x\n", "*    x\n")

    def test_a_total_reads_a_parent_as_the_output_holds_it(self) -> None:
        body = "C,{},7\nP,1\nP,2\nC,40,9\nP,4\nT,{}\n"
        self.gives(feed({"sum": "p.c.pay"}), body.format(73519, 147078), body.format(500, 1040))
        self.gives(feed({"sum": "p.n", "when": "c.pay > 600"}), body.format(73519, 3), body.format(500, 0))
        self.gives(feed({"count": "p", "when": "c.pay = 500"}), body.format(73519, 0), body.format(500, 2))
        self.gives(feed({"sum": "p.c.band"}), body.format(73519, 23), body.format(500, 23))

    def test_a_total_takes_nothing_from_a_hidden_field_that_the_output_lacks(self) -> None:
        data = "C,73519,7\nP,1\nT,73519\n"
        self.gives(feed({"sum": "p.c.pay"}, filter="band = 8"), data, "P,1\nT,0\n")
        self.gives(feed({"sum": "p.c.pay"}, mask={}, drop=["pay"]), data, "C,7\nP,1\nT,0\n")

    def test_rejects_never_share_a_stream_with_another_output(self) -> None:
        self.write("fmt.json", {"mask": {"v": "email"}})
        self.write("in", "v\nOtto Vale\n")
        for rejects, *rest in (("/dev/stdout", "in", "-"), ("-", "in", "/dev/fd/1"),
                               ("/dev/stderr", "in", "-"),
                               ("/dev/stdout", "--report", "-", "in", "out")):
            done = subprocess.run([BINARY, "--format", "fmt.json", "--max-rejects", "1", "--rejects", rejects,
                                   *rest],
                                  cwd=self.folder, env=environment(), stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT)
            self.assertEqual(done.returncode, 2, done.stdout)
            self.assertNotIn(b"Otto", done.stdout)
        self.assertEqual(self.call("--format", "fmt.json", "--max-rejects", "1", "--rejects", "/dev/null",
                                   "in",
                                   "/dev/null").status, 0)


class Messages(CliTest):
    def test_a_wrong_sum_shows_its_figures_only_if_the_field_is_kept(self) -> None:
        data = "C,73519,7\nP,1\nT,81234\n"
        for operand in ("c.pay", "p.c.pay", "substr(c.$0, 3, 5)"):
            message = self.refuses(feed({"sum": operand}), data, 1, "higher", hides="73519",
                                   flags=("--report", "r"))
            self.assertNotRegex(message + self.read("r").decode(), "73519|81234")
        self.refuses(feed({"sum": "c.band"}), data.replace("81234", "12"), 1, "of 12", "give 7",
                     hides="73519")

    def test_a_value_in_the_place_of_a_count_is_not_shown(self) -> None:
        self.refuses(feed({"count": "p"}), "C,1,7\nP,1\nT,123456789\n", 1, "shaped 999999999",
                     hides="123456789")

    def test_data_that_passes_for_column_names_is_not_shown(self) -> None:
        listed = {"mask": {"name": "full_name"}, "keep": ["id"]}
        for fmt, data, secret in ((listed, "id,name,note1,Otto,ok\n2,Ida,ok\n", "Otto"),
                                  (listed, f"id,name,note1,{SSN},ok\n", SSN),
                                  ({"mask": {"name": "full_name"}}, "Name,Otto\nName,Ida\n", "Otto"),
                                  ({"names_row": True, "mask": {"$1": "fpe"}}, "1,Otto\n2,Ida\n", "Otto")):
            self.refuses(fmt, data, 1, "is not listed", hides=secret)
        self.refuses(listed, "id,name,Home Phone\n1,Otto,5\n", 1, '"Home Phone"')


class Tombstones(CliTest):
    def test_a_null_line_passes_only_if_it_is_listed(self) -> None:
        fmt = {"type": "jsonl", "mask": {"v": "redact"}}
        data = 'null\n{"v":"Otto"}\r\n null \r\nnull'
        self.gives({**fmt, "nulls": ["null"]}, data, data.replace("Otto", "****"))
        self.refuses(fmt, data, 1, "line 1")
        self.refuses({**fmt, "nulls": ["null"]}, 'null{"v":"Otto"}\n', 1, "line 1")
