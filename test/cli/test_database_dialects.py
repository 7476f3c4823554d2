"""The postgres and mysql dialects, judged by the servers that write and read them."""
import json
import random
from typing import Any

from databases import Server
from harness import CliTest

AWKWARD = ["\n", "\r", "\r\n", "\t", "\\", "\\N", "\\.", "\\n", "\b", "\f", "\v", "\x1a", '"', "'", ",", "é",
           "東"]
RULES = {"name": "last_name", "note": {"algorithm": "free_text", "fields": ["name"]},
         "code": {"algorithm": "fpe", "alphabet": "unicode"},
         "fixed": {"algorithm": "constant", "value": "a\tb\nc\rd\\N\\"}}
COLUMNS = ["id", "name", "note", "code", "fixed", "kept"]
TEXT_COLUMNS = ",".join(name + " text" for name in COLUMNS)
Row = list[str | None]


def sample_rows(marks: list[str]) -> list[Row]:
    chance = random.Random(11)

    def around(word: str) -> str:
        return "".join(chance.choice(marks) + chance.choice([word, " ", ""]) for _ in range(6)) + "."

    rows: list[Row] = [[str(n), "Fennimore", around("Fennimore"), around("4471") + "902265", "x",
                        around("stays")]
                       for n in range(200)]
    return [*rows, ["200", None, None, None, None, None], ["201", "", "", "", "", "\\N"]]


class RoundTrip(CliTest):
    """Values go in and come out as hex, so that no escape is read by anything but the server and maskfile."""

    def expected(self, rows: list[Row]) -> list[Row]:
        """What the same rules give in JSON Lines, whose escapes have a reader of their own."""
        lines = "".join(json.dumps(dict(zip(COLUMNS, row))) + "\n" for row in rows)
        masked = self.mask({"type": "jsonl", "mask": RULES, "keep": ["id", "kept"]}, lines)
        return [list(json.loads(line).values()) for line in masked.split(b"\n")[:-1]]

    def masked(self, dialect: str, data: bytes, **keys: Any) -> bytes:
        fmt = {"version": 2, "dialect": dialect, "columns": COLUMNS, "mask": RULES, "keep": ["id", "kept"],
               **keys}
        out = self.mask(fmt, data)
        self.gives(fmt, data, out)
        return out

    @staticmethod
    def values(rows: list[Row], from_hex: str) -> str:
        return ",".join("(" + ",".join("null" if value is None else from_hex.format(value.encode().hex())
                                       for value in row) + ")" for row in rows)

    @staticmethod
    def rows_of(selected: bytes) -> list[Row]:
        rows: list[Row] = [[None if value == "-" else bytes.fromhex(value).decode()
                            for value in line.split("\t")]
                           for line in selected.decode().splitlines()]
        return sorted(rows, key=lambda row: int(row[0] or 0))


class Postgres(RoundTrip):
    def test_copy_loads_back(self) -> None:
        server = Server("postgres", type(self))
        rows = sample_rows(AWKWARD)
        values = self.values(rows, "convert_from(decode('{}', 'hex'), 'UTF8')")
        server.sql(f"create table t ({TEXT_COLUMNS}); insert into t values {values}")
        as_hex = ",".join(f"coalesce(encode(convert_to({name}, 'UTF8'), 'hex'), '-')" for name in COLUMNS)
        for options, keys in (("", {}), ("(delimiter '|')", {"delimiter": "|"}),
                              ("(null 'nil')", {"nulls": ["nil"]})):
            out = self.masked("postgres", server.sql(f"copy t to stdout {options}"), **keys)
            # After an escaped backslash, the n is a letter, and nFennimore is another word.
            self.assertNotRegex(out, rb"(?<!\\)(\\\\)*\\nFennimore\\n")
            loaded = server.sql(f"create temp table u (like t); copy u from stdin {options};\n".encode() +
                                out + f"\\.\nselect {as_hex} from u".encode())
            self.assertEqual(self.rows_of(loaded), self.expected(rows), options)


class MariaDb(RoundTrip):
    def test_an_outfile_loads_back(self) -> None:
        server = Server("mariadb", type(self))
        rows = sample_rows([*AWKWARD, "\0"])
        server.sql(f"create database d; create table d.t ({TEXT_COLUMNS});"
                   f"insert into d.t values {self.values(rows, 'unhex({!r})')}")
        as_hex = ",".join(f"coalesce(hex({name}), '-')" for name in COLUMNS)
        for n, (options, keys) in enumerate((
                ("", {}),
                ("""fields terminated by ',' enclosed by '"'""", {"delimiter": ",", "quote": '"'}))):
            exported, masked = server.files / f"{n}.txt", server.files / f"{n}.masked"
            server.sql(f"select * from t into outfile '{exported}' character set utf8mb4 {options}", "d")
            masked.write_bytes(self.masked("mysql", exported.read_bytes(), **keys))
            masked.chmod(0o644)
            loaded = server.sql(f"create temporary table u like t; load data infile '{masked}' into table u "
                                f"character set utf8mb4 {options}; show warnings; select {as_hex} from u",
                                "d")
            self.assertEqual(self.rows_of(loaded), self.expected(rows), options)
