"""PostgreSQL dumps, without a database. test_set_databases.py has real ones."""
import gzip
import json

from harness import CliTest

SET = {"version": 2, "type": "pg_dump", "tables": {
    "staff": {"key": "id", "mask": {"id": {"algorithm": "integer", "min": 100}, "name": "redact"},
              "keep": ["note"]}}}
COPY = "COPY public.staff (id, name, note) FROM stdin;\n"
DUMP = f"SET a = 1;\n{COPY}\\N\tOtto\t\\\\.\n\\N\t\\N\t.\\n\n\\.\n\n-- done\n"


class Dumps(CliTest):
    def test_only_masked_values_change(self) -> None:
        self.gives(SET, DUMP, DUMP.replace("Otto", "****"))
        crlf = DUMP.replace("\n", "\r\n")
        self.gives(SET, crlf, crlf.replace("Otto", "****"))
        long = COPY + "\\N\tOtto\t\\\\.\n" * 8000 + "\\.\n"
        self.assertEqual(self.mask(SET, long * 2, "--chunk-size", "1000").decode(),
                         long.replace("Otto", "****") * 2)

    def test_sql_that_looks_like_data_passes(self) -> None:
        for sql in (f"CREATE FUNCTION f() AS $a$ $b$ ;\n{COPY}1\tOtto\tx\n\\.\nINSERT $b$ $a$;\n",
                    "COMMENT ON TABLE t IS E'\\';\nINSERT INTO t';\n",
                    '/* /* */ ;\nINSERT */ DROP TABLE "a;""b";\n',
                    "CREATE FUNCTION begin() BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; "
                    "INSERT INTO t SELECT 1; END;\n",
                    "\\connect it's\n"):
            self.gives(SET, sql + DUMP, sql + DUMP.replace("Otto", "****"))

    def test_data_in_any_other_form_is_refused_with_its_line(self) -> None:
        for sql, says in (("insert into staff values ('Otto');", "without --inserts"),
                          ("SET b = 2; INSERT INTO staff VALUES ('Otto');", "without --inserts"),
                          ("SELECT pg_catalog.lowrite(0, 'Otto');", "--no-blobs"),
                          ("SELECT * FROM pg_catalog.pg_restore_attribute_stats('Otto');", "--no-statistics"),
                          ("CREATE TABLE t AS VALUES ('Otto');", "no statement that pg_dump writes"),
                          ("UPDATE staff SET name = 'Otto';", "no statement that pg_dump writes"),
                          ("1\tOtto\tx\n\\.\nSET a = 1;", "no statement that pg_dump writes"),
                          (f"CREATE TABLE t (a int;\n{COPY}1\tOtto\tx\n\\.\n",
                           "no statement that pg_dump writes"),
                          ("COPY staff FROM stdin CSV;\n1,Otto,x\n\\.\n", "without options"),
                          ("COPY other (a) FROM stdin;\nOtto\n\\.\n", "nothing in the set covers this table"),
                          ("COPY staff (id, name, note, ssn) FROM stdin;\n100\ta\tb\tOtto\n\\.\n", '"ssn"')):
            self.refuses(SET, DUMP + sql, 1, "in, line 8", says)
        self.refuses(SET, DUMP + COPY + "100\ta\tb\n7\tOtto\tb\n\\.\n", 1, "in, line 10")

    def test_a_dump_that_was_cut_off_is_refused(self) -> None:
        self.refuses(SET, DUMP[:DUMP.index("\\.\n\n")], 1, "ends inside a COPY block")
        self.refuses(SET, "-- Dumped by pg_dump version 15\n" + DUMP, 1, "before pg_dump's last line")
        self.refuses(SET, DUMP + "CREATE TABLE t (", 1, "ends inside this statement")

    def test_tables_may_be_copied_or_skipped(self) -> None:
        more = 'COPY log.a (x) FROM stdin;\nkept\n\\.\nCOPY public."B" (x) FROM stdin;\ngone\n\\.\n'
        self.gives({**SET, "copy": "log.*", "skip": "B"}, more + DUMP,
                   more.replace("gone\n", "") + DUMP.replace("Otto", "****"))

    def test_a_sequence_is_raised_above_its_masked_keys(self) -> None:
        rows = COPY + "".join(f"{100 + n}\tx\ty\n" for n in range(20)) + "\\.\n"
        own, other = (f"SELECT pg_catalog.setval('public.{name}', 119, true);\n"
                      for name in ("staff_id_seq", "other"))
        for dump in (rows + own + other, own + other + rows):
            out = self.mask(SET, dump).decode()
            highest = max(int(line.split("\t")[0]) for line in out.splitlines() if "\t" in line)
            self.assertGreater(highest, 119)
            self.assertIn(own.replace("119", str(highest)), out)
            self.assertIn(other, out)

    def test_a_compressed_dump_gives_one_stream(self) -> None:
        self.write("set.json", SET)
        self.write("in.gz", gzip.compress(DUMP.encode() * 2))
        self.assertEqual(self.call("--format", "set.json", "in.gz", "out.gz").status, 0)
        self.assertEqual(gzip.decompress(self.read("out.gz")).decode(), DUMP.replace("Otto", "****") * 2)

    def test_a_subset_refuses_a_pipe(self) -> None:
        self.write("set.json", SET)
        run = self.call("--format", "set.json", "--subset", "staff:5%", "-", "-", stdin=DUMP.encode())
        self.assertEqual((run.status, run.stdout), (2, b""))
        self.assertIn("cannot take a pipe", run.stderr)

    def test_init_knows_a_dump_by_its_text(self) -> None:
        self.assertEqual(json.loads(self.call("init", "-", stdin=DUMP.encode()).stdout)["type"], "pg_dump")
        for text in ("INSERT INTO t VALUES (1, 'Otto');\n" * 9,
                     "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n",
                     "-- MySQL dump 10.13\n"):
            run = self.call("init", "-", stdin=text.encode())
            self.assertEqual((run.status, run.stdout), (1, b""))
            self.assertIn("--tab", run.stderr)
