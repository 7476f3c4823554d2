"""init --inventory."""
import json
from typing import Any

from harness import ROOT, CliTest, rows

NAMES = "File Name,Field Name,Algorithm,Is Masked,Record Type,Position,Length\n"


class Inventory(CliTest):
    def draft(self, inventory: str, data: str | None, status: int = 0) -> dict[str, Any]:
        self.write("inventory.csv", inventory)
        if data is not None:
            self.write("data", data)
        run = self.call("init", "--inventory", "inventory.csv", "data")
        self.assertEqual(run.status, status, run.stderr)
        self.said = run.stderr
        return json.loads(run.stdout or "{}")

    def test_the_example_is_what_init_writes(self) -> None:
        folder = ROOT / "examples/delphix"
        draft = self.draft((folder / "inventory.csv").read_text(), (folder / "input.txt").read_text())
        self.assertEqual(draft, json.loads((folder / "format.json").read_text()))

    def test_each_spelling_of_an_instance(self) -> None:
        instances = {"FIRST NAME SL": "first_name", "dlpx-core:LastName": "last_name",
                     "FullName": "full_name", "dlpx-core:Email Unique": "email", "NameTK": "tokenize",
                     "AddrLookup": "street", "Phone US": "phone", "Email SL": "email", "CREDIT CARD": "card",
                     "IBAN": "iban", "CM Digits": "fpe", "ZIP+4": "fpe", "CM Numeric": "integer",
                     "DateShiftFixed": "date_shift", "NULL SL": "blank", "SsnTK": "tokenize"}
        inventory = "ALGORITHM,field name\n" + "".join(f"{name},{name}\n" for name in instances)
        draft = self.draft(inventory, ",".join(instances) + "\n")
        self.assertEqual({name: rule["algorithm"] for name, rule in draft["mask"].items()}, instances)

    def test_a_row_that_cannot_be_mapped_is_listed_and_never_kept(self) -> None:
        inventory = NAMES + "f,a,OurOwn,Y,-,1,0\nf,b,-,true,-,2,0\nf,c,SecureShuffle,Y,-,3,0\n"
        inventory += "f,d,-,maybe,-,4,0\n"
        draft = self.draft(inventory + "f,e,FirstName,false,-,5,0\n", "ab;cd;ef;gh;ij\n", 1)
        for row in range(2, 6):
            self.assertIn(f"inventory.csv: row {row}:", self.said)
        self.assertEqual(self.mask(draft, "ab;cd;ef;gh;ij\n"), b"**;**;**;**;ij\n")

    def test_a_names_row_wins_over_positions(self) -> None:
        data = "plan,extra,Given\ngold,secret,Ida\n"
        draft = self.draft(NAMES + "f,given,NULL SL,Y,-,1,0\nf,plan,-,N,-,2,0\n", data)
        self.assertEqual(self.mask(draft, data), b"plan,extra,Given\ngold,******,\n")

    def test_lengths_with_numbers_or_with_offsets(self) -> None:
        for first, second in ((1, 2), (1, 5)):
            inventory = NAMES + f"f,plan,-,N,-,{second},4\nf,given,NULL SL,Y,-,{first},4\n"
            for data in ("Ida gold\nOttogold\n", "Ida goldOttogold"):
                self.assertEqual(self.mask(self.draft(inventory, data), data).decode(),
                                 data.replace("Ida ", "    ").replace("Otto", "    "))
        self.assertEqual(self.draft(NAMES + "f,a,-,N,-,1,4\nf,b,-,N,-,3,4\n", "abcdefgh\n", 1), {})

    def test_record_types_are_found_in_the_data(self) -> None:
        inventory = NAMES + "".join(f"f,{name},{rule},{kind},{at},0\n" for kind, at, name, rule in (
            ("Header", 1, "t", "-,N"), ("Header", 2, "day", "-,N"), ("Customer", 1, "t", "-,N"),
            ("Customer", 2, "given", "NULL SL,Y"), ("Payment", 1, "t", "-,N"), ("Payment", 2, "sum", "-,N")))
        data = "HDR|monday\nC|Ida\nP|12\nC|Otto\n"
        self.assertEqual(self.mask(self.draft(inventory, data), data), b"HDR|monday\nC|\nP|12\nC|\n")
        data = "0|monday\n1|Ida\n2|12\n1|Otto\n"
        draft = self.draft(inventory, data, 1)
        self.assertIn('"Customer"', self.said)
        self.refuses(draft, data, 1, "line 2")

    def test_several_files_make_a_set(self) -> None:
        self.write("data/staff.csv", "id,plan\n4471902,gold\n")
        self.write("data/pay_03.txt", "may|4471902\n")
        draft = self.draft(NAMES + "staff.csv,id,CM Digits,Y,-,1,0\nstaff.csv,plan,-,N,-,2,0\n"
                           "pay_.*\\.txt,month,-,N,-,1,0\npay_.*\\.txt,staff,CM Digits,Y,-,2,0\n", None)
        self.write("set.json", draft)
        run = self.call("--format", "set.json", "data", "out")
        self.assertEqual(run.status, 0, run.stderr)
        masked = rows(self.read("out/staff.csv"))[1][0]
        self.assertNotEqual(masked, "4471902")
        self.assertEqual(self.read("out/pay_03.txt"), f"may|{masked}\n".encode())
