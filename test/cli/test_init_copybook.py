"""init --copybook: each draft is run as it is."""
import datetime
import json
from typing import Any

from harness import ROOT, CliTest
from mainframe_bytes import binary, described, packed, text, unpacked, zoned

GIVEN = "Ida Otto Maria James Linda Robert Susan David".split()
FAMILY = "Smith Johnson Williams Brown Miller Davis Wilson Taylor".split()


def person(n: int) -> bytes:
    return text(GIVEN[n % 8], 10) + text(FAMILY[n * 3 % 8], 10)


class Copybook(CliTest):
    def draft(self, copybook: str, data: bytes, status: int = 0, *flags: str) -> dict[str, Any]:
        self.write("c.cpy", copybook)
        self.write("data", data)
        run = self.call("init", "--copybook", "c.cpy", *flags, "data")
        self.assertEqual(run.status, status, run.stderr)
        self.said = run.stderr
        return json.loads(run.stdout or "{}")

    def masked(self, copybook: str, records: list[bytes]) -> list[tuple[bytes, bytes]]:
        """Each record before and after."""
        self.format = self.draft(copybook, b"".join(records), 0, "--encoding", "IBM037")
        out = self.mask(self.format, b"".join(records))
        self.assertEqual(len(out), sum(map(len, records)))
        pairs = []
        for record in records:
            pairs.append((record, out[:len(record)]))
            out = out[len(record):]
        return pairs

    def changes(self, pairs: list[tuple[bytes, bytes]], begin: int, end: int) -> bool:
        return sum(old[begin:end] != new[begin:end] for old, new in pairs) > 0.8 * len(pairs)

    def test_the_example_gets_its_layouts_and_totals(self) -> None:
        folder = ROOT / "examples/mainframe"
        draft = self.draft((folder / "customer.cpy").read_text(), (folder / "input.bin").read_bytes())
        customer, trailer = draft["records"]
        self.assertEqual((draft["encoding"], draft["record_length"]), ("IBM037", 80))
        self.assertEqual(customer["columns"][4], {"name": "SSN", "pic": "9(9)", "usage": "comp-3"})
        self.assertEqual(customer["when"], "REC-TYPE = 'C'")
        self.assertEqual(trailer["totals"], {"CUSTOMER-COUNT": {"count": "customer"},
                                             "BALANCE-TOTAL": {"sum": "customer.BALANCE"}})

    def test_several_01s_with_descriptors_and_a_table(self) -> None:
        copybook = """
            01 HEAD. 05 KIND PIC X. 05 RUN-DATE PIC 9(8).
            01 FAMILY. 05 KIND PIC X. 05 SALARY PIC S9(7)V99 COMP-3. 05 N PIC S9(4) COMP.
               05 CHILD OCCURS 0 TO 4 DEPENDING ON N. 10 FIRST-NAME PIC X(10). 10 LAST-NAME PIC X(10)."""
        families = [text("F") + packed(410000 + 977 * n, 5) + binary(n % 4, 2) + person(n) * (n % 4)
                    for n in range(40)]
        pairs = self.masked(copybook, [described(record) for record in (text("H20240301"), *families)])
        self.assertEqual([layout["when"] for layout in self.format["records"]], ["KIND = 'F'", "KIND = 'H'"])
        self.assertTrue(self.changes(pairs[1:], 5, 10) and self.changes(pairs[4::4], 52, 72))
        self.assertTrue(all(old[:5] + old[10:12] == new[:5] + new[10:12] for old, new in pairs[1:]))

    def test_the_names_of_88s_choose_between_texts(self) -> None:
        copybook = """
            01 R. 05 K PIC 9. 88 IS-PERSON VALUE 1. 88 IS-PRODUCT VALUE 2.
               05 PERSON-DATA. 10 FIRST-NAME PIC X(10). 10 LAST-NAME PIC X(10).
               05 PRODUCT-DATA REDEFINES PERSON-DATA. 10 COLOUR PIC X(10). 10 STATUS-CD PIC X(10)."""
        records = [text("1") + person(n) if n % 3 else text("2red       open      ") for n in range(45)]
        pairs = self.masked(copybook, records)
        self.assertTrue(self.changes([pair for pair in pairs if pair[0][0] == 0xF1], 11, 21))
        self.assertEqual(pairs[0][0], pairs[0][1])

    def test_names_of_one_kind_of_record_do_not_stay_in_another(self) -> None:
        copybook = """
            01 CUSTOMER. 05 REC-TYPE PIC X VALUE 'C'. 05 FIRST-NAME PIC X(10). 05 LAST-NAME PIC X(10).
            01 SALE. 05 REC-TYPE PIC X VALUE 'S'. 05 MERCHANT-NAME PIC X(20)."""
        sales = [text(f"S{FAMILY[n % 8]} Tools", 21) for n in range(24)]
        self.masked(copybook, [text("C") + person(n) for n in range(24)] + sales)
        run = self.call("verify", "--format", "fmt.json", "in", "out")
        self.assertEqual(run.status, 0, run.stderr)

    def test_shared_bytes_are_masked_for_either_name(self) -> None:
        ssns = [text(f"{412 + n}{11 + n}{2000 + 97 * n}") for n in range(40)]
        parts = "10 STATUS-CD PIC X(3). 10 REGION-CD PIC X(2). 10 TYPE-CD PIC X(4)."
        for copybook in (f"01 R. 05 SSN PIC X(9). 05 FILLER REDEFINES SSN. {parts}",
                         f"01 R. 05 CODES. {parts} 05 SSN REDEFINES CODES PIC 9(9).",
                         f"01 R. {parts} 66 SSN RENAMES STATUS-CD THRU TYPE-CD."):
            pairs = self.masked(copybook, ssns)
            self.assertTrue(self.changes(pairs, 0, 3) and self.changes(pairs, 5, 9), copybook)

    def test_without_a_code_it_says_so(self) -> None:
        copybook = """
            01 R. 05 D PIC X(20).
               05 A REDEFINES D. 10 STATUS-CD PIC X(10). 10 COLOUR PIC X(10).
               05 B REDEFINES D. 10 FIRST-NAME PIC X(10). 10 LAST-NAME PIC X(10)."""
        pairs = self.masked(copybook, [person(n) for n in range(40)])
        self.assertTrue(self.changes(pairs, 0, 10) and self.changes(pairs, 10, 20))
        self.assertIn("could not work out", self.said)

        copybook = "01 R. 05 A PIC S9(11) COMP-3. 05 B REDEFINES A PIC S9(6)."
        data = b"".join(packed(n * 1234567, 6) + zoned(n * 977, 6) for n in range(1, 60))
        draft = self.draft(copybook, data, 1, "--encoding", "IBM037")
        self.assertEqual(self.mask(draft, data).strip(b"\x40\0"), b"")
        self.assertIn("could not work out", self.said)

    def test_a_date_in_parts_stays_a_date(self) -> None:
        copybook = "01 R. 05 BIRTH-DATE. 10 YYYY PIC 9(4). 10 MM PIC 99. 10 DD PIC 99. 05 FILLER PIC X(2)."
        days = [datetime.date(1950, 1, 31) + datetime.timedelta(431 * n) for n in range(40)]
        pairs = self.masked(copybook, [text(f"{day:%Y%m%d}", 10) for day in days])
        self.assertTrue(self.changes(pairs, 0, 8))
        for _, new in pairs:
            datetime.datetime.strptime(new.decode("cp037"), "%Y%m%d  ")

    def test_values_in_packed_parts_are_masked(self) -> None:
        copybook = """
            01 R. 05 SPOUSE-SSN COMP-3. 10 P1 PIC 999. 10 P2 PIC 99. 10 P3 PIC 9999.
               05 BIRTH-DATE. 10 CC PIC S9(4) COMP. 10 YY PIC S99. 10 MM PIC S9(4) COMP. 10 DD PIC S99 COMP-3.
               05 COUNTERS COMP-3. 10 C1 PIC S999. 10 C2 PIC S999."""
        records = [packed(101 + 13 * n, 2, "f") + packed(10 + 2 * n, 2, "f") + packed(1000 + 211 * n, 3, "f")
                   + binary(19, 2) + zoned(50 + n, 2) + binary(1 + n % 12, 2) + packed(1 + n % 28, 2)
                   + packed(n % 7, 2) + packed(n % 3, 2) for n in range(40)]
        pairs = self.masked(copybook, records)
        self.assertTrue(all(self.changes(pairs, *part) for part in ((0, 2), (2, 4), (4, 7))))
        for old, new in pairs:
            self.assertEqual(new[7:], old[7:11] + binary(1, 2) + packed(1, 2) + old[15:])

    def test_parts_need_no_group(self) -> None:
        copybook = """
            01 R. 05 DOB-YY PIC 99. 05 DOB-MM PIC 99. 05 DOB-DD PIC 99.
               05 SSN-1 PIC 999. 05 SSN-2 PIC 99. 05 SSN-3 PIC 9999."""
        records = [text(f"{50 + n}{1 + n % 12:02}{1 + n % 28:02}{101 + 13 * n}{10 + 2 * n}{1000 + 211 * n}")
                   for n in range(40)]
        pairs = self.masked(copybook, records)
        self.assertEqual({new[2:6] for _, new in pairs}, {text("0101")})
        self.assertTrue(self.changes(pairs, 9, 11))

    def test_a_text_keeps_the_length_that_stands_before_it(self) -> None:
        copybook = "01 R. 05 LAST-NAME. 49 LAST-NAME-LEN PIC S9(4) COMP. 49 LAST-NAME-TEXT PIC X(20)."
        for level in ("49", "10"):
            records = [binary(len(name), 2) + text(name, 20) for name in FAMILY * 4]
            pairs = self.masked(copybook.replace("49", level), records)
            self.assertTrue(self.changes(pairs, 2, 22))
            self.assertTrue(all(new[:2] == binary(len(new[2:].rstrip(text(" "))), 2) for _, new in pairs))

    def test_towns_are_masked_if_another_record_has_the_people(self) -> None:
        copybook = """
            01 CUSTOMER. 05 REC-TYPE PIC X VALUE 'C'. 05 FIRST-NAME PIC X(10). 05 LAST-NAME PIC X(10).
            01 PLACE. 05 REC-TYPE PIC X VALUE 'P'. 05 CITY PIC X(20)."""
        records = [text("C") + person(n) if n % 2 else text("P" + ("Leeds", "Dallas", "York")[n % 3], 21)
                   for n in range(40)]
        self.assertTrue(self.changes(self.masked(copybook, records)[::2], 1, 21))

    def test_a_name_in_a_table_of_characters_is_masked(self) -> None:
        copybook = """
            01 R. 05 PAID PIC X OCCURS 2. 05 N PIC 99.
               05 LAST-NAME. 10 LETTER PIC X OCCURS 1 TO 20 DEPENDING ON N."""
        names = FAMILY * 4
        pairs = self.masked(copybook, [described(text(f"YN{len(name):02}{name}")) for name in names])
        self.assertEqual([new[4:] for _, new in pairs], [text(f"YN{len(n):02}{'X' * len(n)}") for n in names])

    def test_a_picture_of_thousands_gets_thousands(self) -> None:
        pairs = self.masked("01 R. 05 SALARY PIC 999PPP.", [text(str(300 + 17 * n)) for n in range(40)])
        self.assertTrue(self.changes(pairs, 0, 3))
        for old, new in pairs:
            self.assertAlmostEqual(int(new.decode("cp037")) / int(old.decode("cp037")), 1, delta=0.11)

    def test_julian_dates_and_dates_with_a_century_digit_stay_dates(self) -> None:
        copybook = "01 R. 05 BIRTH-JUL PIC S9(7) COMP-3. 05 DOB PIC S9(7) COMP-3."
        days = [datetime.date(1950, 3, 31) + datetime.timedelta(631 * n) for n in range(40)]
        records = [packed(int(f"{day:%Y%j}"), 4) + packed(int(f"{day:%Y%m%d}") - 19000000, 4) for day in days]
        pairs = self.masked(copybook, records)
        self.assertTrue(self.changes(pairs, 0, 4) and self.changes(pairs, 4, 8))
        for day, (_, new) in zip(days, pairs):
            for digits, form in ((unpacked(new[:4]), "%Y%j"), (unpacked(new[4:]) + 19000000, "%Y%m%d")):
                self.assertLess(abs(datetime.datetime.strptime(str(digits), form).date() - day).days, 400)

    def test_amounts_at_the_edge_of_their_picture_fit(self) -> None:
        pairs = self.masked("01 R. 05 SALARY PIC S9(3)V99 COMP-3.", [packed(n - 99999, 3) for n in range(40)])
        self.assertTrue(all(unpacked(new) < -80000 and new != old for old, new in pairs))

    def test_ascii_lines_with_overpunched_signs(self) -> None:
        data = "".join(f"{4100 + 37 * n:06}{'}JKLMNOPQR'[n % 10]}{FAMILY[n % 8]}\r\n" for n in range(40))
        draft = self.draft("01 R. 05 SALARY PIC S9(5)V99. 05 LAST-NAME PIC X(20).", data.encode())
        for line in self.mask(draft, data).decode().split("\r\n")[:-1]:
            self.assertRegex(line, r"^\d{6}[}J-R][A-Z]")

    def test_what_does_not_fit_is_refused(self) -> None:
        self.assertEqual(self.draft("01 R.\n05 RATE COMP-2.\n", b"12345678", 1), {})
        self.assertIn("c.cpy: line 2", self.said)
        self.assertEqual(self.draft("01 R.\n05 AMT PIC 9(7) COMP-3.\n", b"Otto" * 9, 1), {})
        self.assertIn("AMT (line 2)", self.said)
