"""Fixed-width records with pictures, tables and descriptor words."""
from typing import Any

from harness import CliTest, rows
from mainframe_bytes import binary, described, packed, text, unpacked, zoned

EBCDIC = {"version": 2, "type": "fixed", "encoding": "IBM037"}
NAME = {"name": "name", "pic": "X(8)"}
AMOUNT = {"name": "amount", "pic": "S9(3)V99", "usage": "comp-3"}


def constant(value: str) -> dict[str, str]:
    return {"algorithm": "constant", "value": value}


def one_length(length: int, *columns: dict[str, Any], **keys: Any) -> dict[str, Any]:
    return {**EBCDIC, "record_length": length, "columns": list(columns), **keys}


class Numbers(CliTest):
    def in_csv(self, rule: Any, *values: object) -> list[str]:
        table = "".join(f"{value}\n" for value in ("x", *values))
        return [row[0] for row in rows(self.mask({"mask": {"x": rule}}, table))[1:]]

    def test_an_id_joins_however_it_is_stored_and_comes_back(self) -> None:
        fmt = one_length(20, {"name": "a", "pic": "S9(11)", "usage": "comp-3"},
                         {"name": "b", "pic": "S9(9)", "usage": "comp"}, {"name": "c", "pic": "S9(10)"},
                         mask={"a": "integer", "b": "integer", "c": "integer"})
        ids = [7, -2573, 0x0A0D1525, 0x40404040 // 2, 0]
        data, expected = (b"".join(packed(n, 6) + binary(n, 4) + zoned(n, 10) for n in numbers)
                          for numbers in (ids, map(int, self.in_csv("integer", *ids))))
        self.gives(fmt, data, expected)
        self.assertEqual(self.call("unmask", "--format", "fmt.json", "out", "-").stdout, data)

    def test_rules_that_need_their_zeros_get_them(self) -> None:
        date = {"algorithm": "date_shift", "format": "MMddyyyy"}
        for rule, digits in (("us_ssn", "012345678"), ("fpe", "00000000042"), (date, "01021984")):
            fmt = one_length(6, {"name": "x", "pic": "9(11)", "usage": "comp-3"}, mask={"x": rule})
            self.gives(fmt, packed(int(digits), 6, "f"), packed(int(self.in_csv(rule, digits)[0]), 6, "f"))
        self.gives(fmt, packed(0, 6, "f"), packed(0, 6, "f"))

    def test_conditions_and_totals_see_the_number(self) -> None:
        kind = {"name": "kind", "pic": "9", "usage": "comp-3"}
        cents = {"name": "n", "pic": "S9(4)", "usage": "comp"}
        fmt = {**EBCDIC, "record_length": 6,
               "records": [{"name": "d", "columns": [kind, AMOUNT, cents], "filter": "amount > -5",
                            "mask": {"amount": constant("-1.5"), "n": constant("8224")}, "keep": ["kind"]}],
               "trailer": {"when": "kind = 9", "columns": [kind, AMOUNT, cents], "keep": ["kind"],
                           "totals": {"amount": {"sum": "d.amount"}, "n": {"count": "d"}}}}
        detail = [packed(1, 1) + packed(n, 3) + binary(1, 2) for n in (1000, -501, -499)]
        masked = packed(1, 1) + packed(-150, 3) + binary(8224, 2)
        fmt["records"][0]["columns"][2] = {**cents, "usage": "comp-5"}
        self.gives(fmt, b"".join(detail) + packed(9, 1) + packed(0, 3) + binary(3, 2),
                   masked * 2 + packed(9, 1) + packed(-300, 3) + binary(2, 2))
        self.refuses(fmt, b"".join(detail) + packed(9, 1) + packed(1, 3) + binary(3, 2), 1, "higher total")

    def test_a_binary_result_that_looks_like_spaces_is_totalled(self) -> None:
        columns = [{"name": "t", "pic": "X"}, {"name": "n", "pic": "S9(4)", "usage": "comp"}]
        fmt = {"type": "fixed", "record_length": 3, "columns": columns, "keep": ["t"],
               "mask": {"n": constant("8224")},
               "trailer": {"when": "t = 'T'", "columns": columns, "keep": ["t"],
                           "totals": {"n": {"sum": "n"}}}}
        self.gives(fmt, b"D\0\1T\0\1", b"D  T  ")

    def test_a_result_fits_its_picture_or_is_invalid(self) -> None:
        for value in ("1000", "0.001"):
            self.refuses(one_length(3, AMOUNT, mask={"amount": constant(value)}), packed(5, 3), 1, "picture")
        fmt = one_length(3, AMOUNT, mask={"amount": {**constant("1000"), "on_invalid": constant("0")}})
        self.gives(fmt, packed(5, 3, "f"), packed(0, 3, "f"))

    def test_bad_packed_data_is_a_bad_record_even_if_it_is_kept(self) -> None:
        fmt = one_length(11, NAME, AMOUNT, mask={"name": "redact"}, keep=["amount"])
        good = text("Ida", 8) + packed(5, 3)
        data = good + text("Otto", 8) + b"\x1a\x00\x0c" + good
        self.refuses(fmt, data, 1, "record 2", '"amount"', "packed")
        self.gives(fmt, data, (text("***", 8) + packed(5, 3)) * 2, "--max-rejects", "1", "--rejects", "bad")
        self.assertEqual(self.read("bad"), data[11:22])

    def test_a_rule_that_gives_no_number_is_a_mistake(self) -> None:
        listed = [{"algorithm": "city", "when": "amount > 1"}, {"algorithm": "noise"}]
        for rule in ("first_name", "redact", "blank", "hash", "email", "uuid", constant("x"), listed):
            fmt = one_length(3, AMOUNT, mask={"amount": rule})
            self.refuses(fmt, b"", 2, "$.mask.amount", "only numbers")

    def test_wrong_columns_are_mistakes(self) -> None:
        for column in ({"pic": "S9(40)"}, {"pic": "X", "usage": "comp"}, {"pic": "9", "sign": "leading"},
                       {"pic": "9(3)", "width": 2}, {"usage": "comp-3"}, {"pic": "X", "depending_on": "x"},
                       {"pic": "X", "occurs": 2, "depending_on": "y"}, {"pic": "X", "occurs": 10**6}):
            self.refuses({**EBCDIC, "columns": [{"name": "x", **column}], "keep": "*"}, b"", 2, "$.columns")
        self.refuses(one_length(8, NAME, keep="*", encoding="SHIFT_JIS"), b"", 2, "one byte")


class Records(CliTest):
    def test_low_values_pad_text(self) -> None:
        fmt = one_length(8, NAME, mask={"name": constant("Zoë")})
        self.gives(fmt, text("Fennimor") + text("Ottilie\0") + bytes(8) + b"\xff" * 8 + text(" O\0\0    "),
                   text("Zoë", 8) + text("Zoë\0\0\0\0\0") + bytes(8) + b"\xff" * 8 + text(" Zoë", 8))

    def test_binary_bytes_are_no_line_ends(self) -> None:
        columns = [{"name": "n", "pic": "9(4)", "usage": "comp"}, NAME]
        fmt = {"type": "fixed", "columns": columns, "mask": {"name": "redact"}, "keep": ["n"]}
        self.gives(fmt, b"\r\nIda\r\n\n\nOtto\r\n", b"\r\n***\r\n\n\n****\r\n")
        self.gives({**fmt, "encoding": "IBM037"}, (b"\x15\x25" + text("Ida") + b"\x15") * 2,
                   (b"\x15\x25" + text("***") + b"\x15") * 2)

    def test_a_descriptor_follows_its_record(self) -> None:
        fmt = {**EBCDIC, "record_format": "rdw", "columns": [{"name": "t", "width": 2}, NAME],
               "mask": {"name": constant("Maria")}, "drop": ["t"]}
        self.gives(fmt, b"".join(described(text(line)) for line in ("A Ida", "", "B Ottilie", "C")),
                   b"".join(described(text(line)) for line in ("Maria", "", "Maria  ", "")))
        good = described(text("A Ida"))
        self.refuses(fmt, good + text("A Ida"), 1, "record 2", "RDW", flags=("--max-rejects", "9"))
        self.refuses(fmt, good + good[:-1], 1, "cut off")
        self.refuses(fmt, described(good * 2), 1, "columns only 10")

    def test_one_rule_takes_all_the_items_of_a_table(self) -> None:
        table = {"name": "items", "occurs": 3, "depending_on": "n",
                 "columns": [{"name": "code", "pic": "X"}, {**AMOUNT, "occurs": 2}]}
        layout = {"columns": [{"name": "n", "pic": "9"}, table, NAME], "keep": ["n", "code"],
                  "mask": {"amount": constant("1"), "name": "redact"}}
        fmt = {**EBCDIC, "record_format": "rdw", **layout}

        def record(count: int, cents: int, name: str, items: int = -1) -> bytes:
            item = text("k") + packed(cents, 3) * 2
            return text(str(count)) + item * (count if items < 0 else items) + text(name, 8)
        self.gives(fmt, b"".join(described(record(n, 250, "Ida")) for n in (2, 0, 3)),
                   b"".join(described(record(n, 100, "***")) for n in (2, 0, 3)))
        self.refuses(fmt, described(record(4, 250, "Ida", 3)), 1, '"n"', "count")
        self.refuses(fmt, described(record(3, 250, "", 1)[:-8]), 1, "ends before")
        self.refuses({**fmt, "keep": ["code"], "drop": ["n"]}, b"", 2, "how many")
        self.refuses({**fmt, "filter": "amount > 0"}, b"", 2, "several times")

        # What an earlier record left in the unused room goes.
        self.gives({**EBCDIC, "record_length": 30, **layout}, record(2, 250, "Ida") + text("Ottilie"),
                   record(2, 100, "***") + text("", 7))


class Tools(CliTest):
    FORMAT = one_length(19, NAME, {"name": "ssn", "pic": "9(9)", "usage": "comp-3"},
                        {"name": "copy", "pic": "9(11)", "usage": "comp-3"},
                        mask={"name": "last_name", "ssn": "us_ssn"}, keep=["copy"])

    def test_preview_shows_the_numbers(self) -> None:
        masked = self.mask(self.FORMAT, text("Okonkwo", 8) + packed(536904399, 5) + packed(7, 6))
        shown = self.call("preview", "--format", "fmt.json", "in").stdout.decode()
        for value in ("Okonkwo", "536904399", str(unpacked(masked[8:13]))):
            self.assertIn(value, shown)

    def test_verify_finds_a_packed_original_in_a_kept_field(self) -> None:
        for copy, status in ((7, 0), (536904399, 1)):
            self.mask(self.FORMAT, text("Okonkwo", 8) + packed(536904399, 5) + packed(copy, 6))
            run = self.call("verify", "--format", "fmt.json", "in", "out")
            self.assertEqual(run.status, status, run.stderr)

    def test_unmask_follows_a_dropped_column(self) -> None:
        fmt = {**self.FORMAT, "mask": {"ssn": "us_ssn"}, "drop": ["name"]}
        rest = packed(12345678, 5) + packed(7, 6)
        self.mask(fmt, (text("Okonkwo", 8) + rest) * 2)
        self.assertEqual(self.call("unmask", "--format", "fmt.json", "out", "-").stdout, rest * 2)
