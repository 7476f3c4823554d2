"""A folder of related tables as one job."""
import copy
import gzip
import json
import os
import re
import signal
import subprocess
import time
from typing import Any

from harness import BINARY, TUNINGS, CliTest, environment, rows

SET: dict[str, Any] = {"version": 2, "tables": {
    "staff": {"files": "staff*.csv", "key": "id", "references": {"boss": "staff.id"},
              "mask": {"id": {"algorithm": "integer", "max": 32767}, "name": "last_name"}},
    "orders": {"files": "orders", "key": ["year", "n"], "references": {"seller": "staff.id"},
               "mask": {"n": "integer"}, "keep": ["year"]},
    "lines": {"files": "lines.jsonl", "type": "jsonl",
              "references": {"order.year": "orders.year", "order.n": "orders.n"}}}}


def table(names: str, records: list[tuple[object, ...]]) -> str:
    return "".join(",".join(map(str, record)) + "\n" for record in [tuple(names.split()), *records])


class SetTest(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.set = copy.deepcopy(SET)
        staff = [(32000 + n, 32000 + n // 2 if n else "", "Ottoline") for n in range(60)]
        self.write("in/staff1.csv", table("id boss name", staff[:30]))
        self.write("in/staff2.csv.gz", gzip.compress(table("id boss name", staff[30:]).encode()))
        for year in (2023, 2024):
            self.write(f"in/orders/y={year}/part.csv",
                       table("year n seller", [(year, 100 + n, 32000 + (n + year) % 60) for n in range(120)]))
        self.write("in/lines.jsonl", "".join(
            json.dumps({"order": {"year": 2023 + n % 2, "n": 100 + n // 2}}) + "\n" for n in range(240)))

    def run_set(self, *args: str, status: int = 0, **options: Any) -> str:
        self.write("set.json", self.set)
        run = self.call(*args, "--format", "set.json", **options)
        self.assertEqual(run.status, status, run.stderr)
        self.assertEqual([name for name in os.listdir(self.folder) if name.startswith(".")], [])
        return run.stderr + run.stdout.decode()

    def files(self, folder: str) -> dict[str, bytes]:
        found = {name[len(folder) + 1:]: self.read(name) for name in self.names()
                 if name.startswith(folder + "/")}
        return {name: gzip.decompress(data) if name.endswith(".gz") else data
                for name, data in sorted(found.items())}

    def records(self, folder: str, table: str) -> list[list[str]]:
        found = [data for name, data in self.files(folder).items() if name.startswith(table)]
        if table == "lines":
            return [list(map(str, json.loads(line)["order"].values())) for line in found[0].splitlines()]
        return [row for data in found for row in rows(data)[1:]]

    def joins(self, folder: str) -> list[list[int]]:
        """For each reference, the row that each row leads to. Fails at an orphan."""
        staff, orders = self.records(folder, "staff"), self.records(folder, "orders")
        ids, keys = [row[0] for row in staff], [row[:2] for row in orders]
        return [[ids.index(row[1]) for row in staff if row[1]], [ids.index(row[2]) for row in orders],
                [keys.index(line) for line in self.records(folder, "lines")]]


class Masking(SetTest):
    def test_references_follow_their_keys_with_the_same_bytes_however_it_is_run(self) -> None:
        results = []
        for tuning in (*TUNINGS, ["--threads", "1"]):
            self.assertIn("540 records masked in 3 tables", self.run_set("in", "out", *tuning))
            results.append(self.files("out"))
        self.assertEqual(results, results[:1] * 3)
        self.assertEqual(self.joins("out"), self.joins("in"))
        self.assertTrue(all(data != self.files("in")[name] for name, data in results[0].items()))
        self.run_set("--table", "orders", "in/orders/y=2023/part.csv", "one.csv")
        self.assertEqual(self.read("one.csv"), results[0]["orders/y=2023/part.csv"])

    def test_all_tables_share_one_random_key(self) -> None:
        self.run_set("in", "out", key=None)
        self.assertEqual(self.joins("out"), self.joins("in"))

    def test_unmask_check_and_preview_take_a_set(self) -> None:
        self.run_set("in", "out")
        self.assertIn("cannot restore staff.name", self.run_set("unmask", "out", "back"))
        self.assertEqual(self.records("back", "orders"), self.records("in", "orders"))
        self.assertIn("540 records would be masked", self.run_set("check", "in"))
        shown = self.run_set("preview", "in", "--records", "1")
        self.assertEqual([line.split()[1] for line in shown.splitlines() if line.startswith("table ")],
                         ["lines", "orders", "staff"])

    def test_one_report_covers_all(self) -> None:
        self.run_set("in", "out", "--report", "report.json")
        report = json.loads(self.read("report.json"))
        self.assertEqual((report["status"], report["records"]["written"], len(report["files"])),
                         ("ok", 540, 5))
        self.assertEqual(report["tables"]["orders"]["layouts"]["body"]["fields"]["seller"]["masked"], 240)
        self.write("in/staff3.csv", "id,boss,name\n1,2\n")
        self.run_set("in", "out", "--report", "report.json", status=1)
        self.assertIn("in/staff3.csv, line 2", json.loads(self.read("report.json"))["error"])

    def test_every_file_must_be_covered(self) -> None:
        self.write("in/README", "hello")
        self.write("in/old/staff1.csv", "id,boss,name\n")
        self.assertIn("in/README: nothing in the set covers", self.run_set("in", "out", status=1))
        self.set.update(copy="README*", skip=["old"])
        self.run_set("in", "out")
        self.assertEqual((self.read("out/README"), "out/old/staff1.csv" in self.names()), (b"hello", False))
        (self.folder / "in/lines.jsonl").unlink()
        self.assertIn('no file of the table "lines"', self.run_set("in", "out", status=1))

    def test_max_rejects_counts_in_the_whole_set(self) -> None:
        for name in ("staff3.csv", "staff4.csv"):
            self.write(f"in/{name}", "id,boss,name\n1,2\n")
        self.assertIn("2 bad records in all", self.run_set("in", "out", "--max-rejects", "1", status=1))
        self.assertIn("may not load", self.run_set("in", "out", "--max-rejects", "2", "--rejects", "bad"))
        self.assertIn(b"1,2\n", self.read("bad/staff4.csv"))

    def test_conflicts_are_mistakes_found_at_load(self) -> None:
        cases: list[tuple[str, dict[str, Any], str]] = [
            ("orders", {"keep": ["year", "seller"]}, '"seller" is kept, but "staff.id" is masked'),
            ("orders", {"mask": {"n": "integer", "seller": "integer"}}, "masked by another rule"),
            ("orders", {"mask": {"n": "hash"}}, "not one-to-one"),
            ("orders", {"mask": {"n": {"algorithm": "integer", "on_invalid": "blank"}}}, "not one-to-one"),
            ("orders", {"references": {"seller": "staf.id"}}, 'did you mean "staff"'),
            ("orders", {"references": {"seller": "staff.idd"}}, 'neither masks nor keeps "idd"'),
            ("orders", {"references": {"seller": ["staff.id", "orders.year"]}}, "no longer match"),
            ("staff", {"mask": {"$1": "integer"}, "keep": "*"}, "masked by its position"),
            ("staff", {"mask": {}, "drop": ["id"]}, "is dropped")]
        for name, keys, message in cases:
            self.set = copy.deepcopy(SET)
            self.set["tables"][name].update(keys)
            self.assertIn(message, self.run_set("check", status=2))

    def test_a_reference_may_repeat_its_rule_in_another_spelling(self) -> None:
        self.set["rules"] = {"small": {"max": 32767, "algorithm": "integer"}}
        self.set["tables"]["orders"]["mask"]["seller"] = "small"
        self.run_set("in", "out")
        self.assertEqual(self.joins("out"), self.joins("in"))

    def test_verify_looks_across_tables(self) -> None:
        self.set["tables"]["memos"] = {"files": "memos.csv", "keep": ["text"]}
        self.write("in/staff3.csv", "id,boss,name\n31000,,Wolfeschlegelstein\n")
        self.write("in/memos.csv", "text\nask Wolfeschlegelstein\n")
        self.assertIn("memos", self.run_set("in", "out", "--verify", status=1))
        self.assertFalse((self.folder / "out").exists())

    def test_verify_finds_new_orphans_and_duplicates_but_not_old_ones(self) -> None:
        self.write("in/staff3.csv", "id,boss,name\n31000,30999,Ottoline\n31000,,Ottoline\n")
        self.run_set("in", "out")
        self.run_set("verify", "in", "out", "--report", "report.html")
        self.run_set("in", "out", "--verify")
        lines = self.read("out/staff1.csv").splitlines(keepends=True)
        self.write("out/staff1.csv", b"".join(lines[:-1] + lines[-2:-1]))
        said = self.run_set("verify", "in", "out", status=1)
        self.assertRegex(said, r"staff\.id.* 2 .*repeat")
        self.assertRegex(said, r"orders\.seller.* 1 .*no row")


class Drafts(CliTest):
    def draft(self) -> Any:
        run = self.call("init", "in")
        self.assertEqual(run.status, 0, run.stderr)
        return json.loads(run.stdout)["tables"]

    def test_parts_keys_and_references_are_found_without_a_schema(self) -> None:
        self.write("in/employees.csv",
                   table("employee_id reports_to", [(n, n // 2 or "") for n in range(1, 9)]))
        for part in (0, 1):
            self.write(f"in/customers-{part}.csv",
                       table("id support_rep_id", [(20 * part + n, 3 + n % 3) for n in range(1, 21)]))
        tables = self.draft()
        self.assertEqual((tables["customers"]["files"], tables["customers"]["key"]),
                         ("customers-*.csv", "id"))
        self.assertEqual(tables["employees"]["references"], {"reports_to": "employees.employee_id"})
        # The rep's numbers fit the customers' own keys too, so all three get one rule.
        self.assertIn("customers or employees (unsure)", tables["customers"]["description"])
        rule = tables["employees"]["mask"]["employee_id"]
        self.assertEqual(tables["customers"]["mask"], {"id": rule, "support_rep_id": rule})

    def test_joins_hold_where_a_name_points_to_the_wrong_table(self) -> None:
        self.write("in/employees.csv",
                   table("employee_id ssn", [(n, f"219-09-{4000 + n}") for n in range(1, 9)]))
        self.write("in/stores.csv", table("store_id manager_id", [(n, 1 + n % 8) for n in range(1, 21)]))
        self.write("in/visits.csv", table("visit_id store_rep_id sold_to first_employee zorp",
                                          [(500 + n, *[1 + n % 8] * 4) for n in range(40)]))
        tables = self.draft()
        self.assertIn("zorp has only values of the key of employees", tables["visits"]["description"])
        self.write("set.json", self.call("init", "in").stdout)
        self.assertEqual(self.call("--format", "set.json", "in", "out").status, 0)
        keys, stores, visits = (rows(self.read(f"out/{name}.csv"))[1:]
                                for name in ("employees", "stores", "visits"))
        self.assertNotEqual([row[0] for row in keys], list("12345678"))
        self.assertEqual([row[1] for row in stores], [keys[n % 8][0] for n in range(1, 21)])
        self.assertEqual([row[1:4] for row in visits], [[keys[n % 8][0]] * 3 for n in range(40)])

    def test_checks_and_types_with_a_syntax_are_kept_to(self) -> None:
        self.write("schema.sql", """CREATE TABLE stays (
            patient_id int, admitted date, discharged date, last_name text CHECK (last_name <> ''),
            insured daterange, PRIMARY KEY (patient_id, admitted), CHECK (discharged >= admitted));""")
        self.write("in/stays.csv", table("patient_id admitted discharged last_name insured", [
            (n, f"2024-03-{n:02}", f"2024-03-{n:02}", "Fenn", f'"[2020-01-{n:02},2025-01-01)"')
            for n in range(1, 29)]))
        run = self.call("init", "in", "--schema", "schema.sql")
        self.assertNotIn("could not read", run.stderr)
        self.write("set.json", run.stdout)
        self.assertEqual(self.call("--format", "set.json", "in", "out").status, 0)
        for row in rows(self.read("out/stays.csv"))[1:]:
            self.assertEqual((row[2], row[4]), (row[1], "empty"))

    def test_files_without_names_take_the_columns_of_their_table(self) -> None:
        self.write("in/a@0020b.sql", "CREATE TABLE `a b` (id int, note text, last_name text) ENGINE=InnoDB;")
        self.write("in/a@0020b.txt", b"1\tone\rtwo\tFenn\n2\tthree\tVale\n")
        self.write("in/c.sql", "CREATE TABLE c (id int, note text, last_name text) ENGINE=InnoDB;")
        self.write("in/c.csv", '1,"one\ntwo",Fenn\n2,three,Vale\n')
        tables = self.draft()
        for name in ("a b", "c"):
            self.assertIn("last_name", tables[name]["mask"])

    def test_mysql_json_is_read_and_raw_bytes_are_warned_of(self) -> None:
        self.write("in/a.sql", "CREATE TABLE a (id int, photo blob, doc longtext CHECK (json_valid(`doc`)))"
                               " ENGINE=InnoDB;")
        self.write("in/a.txt", b"".join(b'%d\t\xff\xd8\xe0\t{"email": "ida%d@fenn.org"}\n' % (n, n)
                                        for n in range(9)))
        description = self.draft()["a"]["description"]
        self.assertIn("photo: its bytes keep the file from being read as UTF-8", description)
        self.assertNotIn("could not read", description)

    def test_a_column_that_quotes_a_masked_one_is_masked(self) -> None:
        firms = [(n, f"Ottoline {name}", "#Ottoline Fenn#" if name == "Fenn" else "")
                 for n, name in enumerate(["Fenn", "Vale", "Ashby"])]
        self.write("in/suppliers.csv", table("id full_name status", list(firms)))
        self.assertIn("status", self.draft()["suppliers"]["mask"])


class ManyInputs(CliTest):
    def test_small_files_run_side_by_side_with_their_messages_in_order(self) -> None:
        self.write("fmt.json", {"mask": {"name": "redact"}})
        names = [f"{n:02}.csv" for n in range(24)]
        for n, name in enumerate(names):
            self.write(name, "name\n" + ("a,b\n" if n == 5 else "Ida\n" * (n + 1)))
        run = self.call("--format", "fmt.json", "--threads", "4", "--out-dir", "out", *names)
        self.assertEqual((run.status, re.findall(r"\d\d\.csv", run.stderr)), (1, names))
        self.assertEqual(sorted(os.listdir(self.folder / "out")), names[:5] + names[6:])
        self.assertEqual(self.read("out/02.csv"), b"name\n" + b"***\n" * 3)


class OutputFolder(SetTest):
    def test_an_older_one_survives_a_failure_and_is_then_replaced_whole(self) -> None:
        self.run_set("in", "out")
        older = self.files("out")
        self.write("in/staff3.csv", "id,boss,name\n1,2\n")
        self.run_set("in", "out", status=1, key="another key of 16 bytes")
        self.assertEqual(self.files("out"), older)
        for name in ("staff3.csv", "staff2.csv.gz"):
            (self.folder / "in" / name).unlink()
        if not os.listxattr(self.folder / "out/staff1.csv"):
            self.skipTest("this file system has no extended attributes")
        self.run_set("in", "out")
        self.assertEqual(self.files("out").keys(), self.files("in").keys())

    def test_a_file_of_someone_else_is_never_deleted(self) -> None:
        self.write("out/staff9.csv", "mine")
        self.assertIn('holds "staff9.csv"', self.run_set("in", "out", status=2))
        for arguments in (["in", "in/masked"], ["in", "."], ["in", "in"],
                          ["in", "out", "--report", "out/report.json"]):
            self.run_set(*arguments, status=2)
        self.assertEqual(self.files("out"), {"staff9.csv": b"mine"})

    def test_a_signal_leaves_nothing_behind(self) -> None:
        self.write("set.json", self.set)
        os.mkfifo(self.folder / "report")  # opening it stalls the run just before the folder appears
        with subprocess.Popen([BINARY, "-f", "set.json", "--report", "report", "in", "out"], cwd=self.folder,
                              env=environment()) as process:
            while process.poll() is None and not any(name.endswith("/new/lines.jsonl")
                                                     for name in self.names()):
                time.sleep(0.01)
            process.terminate()
        self.assertEqual((process.returncode, sorted(os.listdir(self.folder))),
                         (-signal.SIGTERM, ["in", "report", "set.json"]))


class Subsets(SetTest):
    def test_chosen_rows_bring_what_they_refer_to_and_what_depends_on_them(self) -> None:
        self.set["tables"]["staff"].update(mask={"name": "last_name"}, keep=["id"])
        kept = []
        for share, tuning in (("10", []), ("10", TUNINGS[1]), ("30", [])):
            self.run_set("in", "out", "--subset", f"staff:{share}%", *tuning)
            self.joins("out")
            kept.append([int(row[0]) - 32000 for row in self.records("out", "staff")])
            self.assertEqual(len(self.records("out", "lines")), 4 * len(kept[-1]))
        self.assertEqual(kept[:2], [PINNED] * 2)
        self.assertLess(set(kept[0]), set(kept[2]))

    def test_other_tables_stay_whole_and_totals_are_rewritten(self) -> None:
        self.set["tables"]["pay"] = {
            "files": "pay.csv", "columns": ["year", "n", "sum"], "references": {"year, n": "orders.year, n"},
            "keep": ["sum"], "trailer": {"when": "$1 = 'T'", "totals": {"$2": {"sum": "body.sum"}},
                                         "keep": "*"}}
        self.write("in/pay.csv", "".join(f"2024,{100 + n},2\n" for n in range(120)) + "T,240\n")
        self.run_set("in", "out", "--subset", "orders:50%")
        *payments, trailer = rows(self.read("out/pay.csv"))
        self.assertEqual((len(self.records("out", "staff")), int(trailer[1])), (60, 2 * len(payments)))
        self.assertEqual([row[:2] for row in payments],
                         [row[:2] for row in self.records("out", "orders") if row[0] == "2024"])
        self.assertTrue(40 < len(payments) < 80)

    def test_a_long_chain_below_the_root_falls_with_its_first_link(self) -> None:
        self.set["tables"]["notes"] = {"files": "notes.csv", "key": "id", "keep": ["id"],
                                       "references": {"after": "notes.id", "by": "staff.id"}}
        chains = [(n, n + 60, "") for n in range(5940)] + [(5940 + n, "", 32000 + n) for n in range(60)]
        self.write("in/notes.csv", table("id after by", list(chains)))
        self.run_set("in", "out", "--subset", "staff:10%")
        self.assertEqual(len(self.records("out", "notes")), 100 * len(PINNED))

    def test_mistakes_in_the_option(self) -> None:
        for text, message in (("staff", "such as"), ("staff:0%", "such as"), ("staff:101%", "such as"),
                              ("staf:5%", "did you mean"), ("lines:5%", 'give it a "key"')):
            self.assertIn(message, self.run_set("in", "out", "--subset", text, status=2))


# The staff that 10% keeps under the example key. This never changes.
PINNED = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 21, 22, 24, 29, 32, 36, 58]
