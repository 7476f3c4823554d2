"""Real databases load what the unedited draft of a set gives."""
import json
import shutil

import shop
from databases import Server
from harness import CliTest

# Each is the same before and after masking only if every reference leads to the same row.
JOINS = """
    SELECT count(*), sum(o.n * extract(year FROM age(s.hired, s.birth_date) + '1 year')) FROM orders o
        JOIN customers c ON c.id = o.customer_id JOIN staff s ON s.id = c.support_rep;
    SELECT array_agg(n ORDER BY n) FROM (SELECT count(*) n FROM customers GROUP BY support_rep) counts;
    SELECT count(*) FROM staff a JOIN staff b ON b.id = a.boss JOIN staff c ON c.id = b.boss;
    SELECT count(*) FROM orders o JOIN customers c ON c.id = o.customer_id AND c."Full Name" = o.ship_name;
    SELECT count(*) FROM billing.cards;"""


class DatabaseTest(CliTest):
    def succeeds(self, *args: str, stdin: bytes = b"") -> bytes:
        run = self.call(*args, stdin=stdin)
        self.assertEqual(run.status, 0, run.stderr)
        return run.stdout


class Postgres(DatabaseTest):
    server: Server
    dump: bytes

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = Server("postgres", cls)
        cls.server.sql(shop.SCHEMA + shop.rows_script())
        cls.dump = cls.server.run("pg_dump")

    def load(self, script: bytes) -> str:
        name = self.id().rsplit(".", 1)[1]
        self.server.sql(f"CREATE DATABASE {name}")
        self.server.sql(script, name)
        return name

    def export_folder(self) -> None:
        self.write("schema.sql", self.server.run("pg_dump", "--schema-only"))
        for name, table in shop.TABLES.items():
            self.write(f"in/{name}.csv",
                       self.server.sql(f"COPY (SELECT * FROM {table}) TO stdout CSV HEADER"))
        self.write("set.json", self.succeeds("init", "in", "--schema", "schema.sql"))

    def load_folder(self) -> str:
        """The constraints come last, as in a dump, so each is checked against all the rows."""
        rows = b"".join(f"COPY {'' if '.' in name else 'public.'}{table} FROM stdin CSV HEADER;\n".encode()
                        + self.read(f"out/{name}.csv") + b"\\.\n" for name, table in shop.TABLES.items())
        return self.load(self.server.run("pg_dump", "--section=pre-data") + rows
                         + self.server.run("pg_dump", "--section=post-data"))

    def assert_no_one_is_left(self, database: str) -> None:
        text = self.server.run("pg_dump", database).decode()
        for n in range(shop.CUSTOMERS):
            for secret in (shop.full_name(n), shop.email(n), shop.card(n)):
                self.assertNotIn(secret, text)

    def assert_is_subset(self, database: str) -> None:
        tables = ("customers", "orders", "staff", "products")
        customers, orders, *whole = map(int, self.server.sql(
            "".join(f"SELECT count(*) FROM {table};" for table in tables), database).split())
        self.assertTrue(15 < customers < 90, customers)
        self.assertEqual((orders, whole), (3 * customers, [30, 20]))

    def test_a_folder(self) -> None:
        self.export_folder()
        self.succeeds("--format", "set.json", "in", "out")
        database = self.load_folder()
        self.assertEqual(self.server.sql(JOINS, database), self.server.sql(JOINS))
        self.assert_no_one_is_left(database)
        self.succeeds("verify", "--format", "set.json", "in", "out")

    def test_a_subset_of_a_folder(self) -> None:
        self.export_folder()
        self.succeeds("--format", "set.json", "--subset", "customers:10%", "in", "out")
        self.assert_is_subset(self.load_folder())
        self.succeeds("verify", "--format", "set.json", "--subset", "customers:10%", "in", "out")

    def test_a_dump_through_pipes(self) -> None:
        self.write("set.json", self.succeeds("init", "-", stdin=self.dump))
        masked = self.succeeds("--format", "set.json", "-", "-", stdin=self.dump)
        database = self.load(masked)
        self.assertEqual(self.server.sql(JOINS, database), self.server.sql(JOINS))
        self.assert_no_one_is_left(database)
        self.assertEqual(self.server.sql("""
            SELECT (SELECT last_value FROM staff_id_seq) >= (SELECT max(id) FROM staff),
                   (SELECT last_value FROM customers_id_seq) >= (SELECT max(id) FROM customers)
            """, database), b"t\tt\n")
        self.write("in.sql", self.dump)
        self.write("out.sql", masked)
        self.succeeds("verify", "--format", "set.json", "in.sql", "out.sql")

    def test_a_subset_of_a_dump(self) -> None:
        self.write("in.sql", self.dump)
        self.write("set.json", self.succeeds("init", "in.sql"))
        self.assert_is_subset(self.load(self.succeeds("--format", "set.json", "--subset", "customers:10%",
                                                      "in.sql", "-")))

    def test_a_dump_in_latin1(self) -> None:
        self.write("in.sql", self.server.run("pg_dump", "-E", "LATIN1").replace(b"Lamp", b"L\xe4mp"))
        draft = json.loads(self.succeeds("init", "in.sql"))
        self.write("set.json", draft)
        self.load(self.succeeds("--format", "set.json", "in.sql", "-"))
        del draft["encoding"]
        self.write("set.json", draft)
        self.assertIn('add "encoding": "LATIN1"', self.call("--format", "set.json", "in.sql", "-").stderr)

    def test_data_in_other_forms_is_refused(self) -> None:
        self.write("set.json", self.succeeds("init", "-", stdin=self.dump))
        blobs = self.load(b"SELECT lo_from_bytea(0, 'Ida Fenn')")
        for options, fix in ((["--inserts"], "without --inserts"), (["-Fc"], "pg_restore -f"),
                             ([blobs], "--no-blobs")):
            self.write("in.sql", self.server.run("pg_dump", *options))
            for command in (["init", "in.sql"], ["--format", "set.json", "in.sql", "out.sql"]):
                run = self.call(*command)
                self.assertEqual((run.status, run.stdout), (1, b""), options)
                self.assertIn(fix, run.stderr)
        self.assertNotIn("out.sql", self.names())


class Mariadb(DatabaseTest):
    def test_the_folder_of_mysqldump(self) -> None:
        server = Server("mariadb", type(self))
        people = ", ".join(f"({200 + n}, '{shop.full_name(n)}', '{shop.email(n)}')" for n in range(50))
        server.sql(f"""CREATE DATABASE shop; CREATE DATABASE copy; USE shop;
            CREATE TABLE `users` (id tinyint unsigned PRIMARY KEY, full_name varchar(15),
                                  email varchar(40) UNIQUE);
            CREATE TABLE posts (id int PRIMARY KEY, author tinyint unsigned, `key` enum('a', 'b'),
                                KEY by_key (`key`),
                                FOREIGN KEY (author) REFERENCES users (id));
            INSERT INTO users VALUES {people}; INSERT INTO posts SELECT id * 2, id, 'b' FROM users;""")
        dump = ["mariadb-dump", "--no-defaults", "--socket", server.environment["MYSQL_UNIX_PORT"], "shop"]
        self.write("all.sql", server.run(*dump))
        self.assertIn("--tab", self.call("init", "all.sql").stderr)

        server.run(*dump, f"--tab={server.files}")
        self.write("set.json", self.succeeds("init", str(server.files)))
        self.succeeds("--format", "set.json", str(server.files), "out")
        shutil.copytree(self.folder / "out", server.files / "out")
        for table in ("users", "posts"):
            server.sql(self.read(f"out/{table}.sql"), "copy")
            server.sql(f"LOAD DATA INFILE '{server.files}/out/{table}.txt' INTO TABLE {table}", "copy")
        self.assertEqual(server.sql("""SELECT count(*) FROM copy.posts p JOIN copy.users u ON u.id = p.author;
            SELECT count(*) FROM copy.users JOIN shop.users USING (email)"""), b"50\n0\n")
