"""Fixed-width records."""
import random
from typing import Any

from harness import CliTest


def columns(right: str = "", **widths: int) -> list[dict[str, Any]]:
    return [{"name": name, "width": width, **({"align": "right"} if name == right else {})}
            for name, width in widths.items()]


def constant(value: str) -> dict[str, str]:
    return {"algorithm": "constant", "value": value}


def people(rule: Any = "redact", right: str = "", **keys: Any) -> dict[str, Any]:
    return {"type": "fixed", "columns": columns(right, id=2, name=6, zip=3), "mask": {"name": rule},
            "keep": "*", **keys}


def payments(amount: str, right: str = "", **total: Any) -> dict[str, Any]:
    return {"type": "fixed", "columns": columns(t=1, amount=4), "mask": {"amount": constant(amount)},
            "keep": ["t"], "trailer": {"when": "t = 'T'", "columns": columns(right, t=1, sum=4, end=1),
                                       "totals": {"sum": {"sum": "body.amount", **total}}, "keep": "*"}}


class Padding(CliTest):
    def test_a_value_excludes_it_and_a_result_gets_it_back(self) -> None:
        rule = {"algorithm": "map", "values": {"Ida": "Edith", "Otto V": "Bo"}}
        self.gives(people(rule), "01Ida   123\n02Otto V456\n03      789\n",
                   "01Edith 123\n02Bo    456\n03      789\n")
        self.gives(people(rule, "name"), "01   Ida123\n02Otto V456\n", "01 Edith123\n02    Bo456\n")

    def test_spaces_on_the_other_side_stay_while_there_is_room(self) -> None:
        self.gives(people(), "01 Ida  123\n", "01 ***  123\n")
        self.gives(people(constant("Edith")), "01  Ida 123\n", "01 Edith123\n")
        self.gives(people(right="name"), "01  Ida 123\n", "01  *** 123\n")

    def test_blank_and_nulls(self) -> None:
        for right in ("", "name"):
            self.gives(people("blank", right, nulls=["NULL"]), "01 Ida  123\n02NULL  456\n",
                       "01      123\n02NULL  456\n")

    def test_conditions_read_values_and_the_whole_line(self) -> None:
        self.gives(people(filter="name = 'Ida' or substr($0, 9, 3) = '789'"),
                   "01 Ida  123\n02Otto  456\n03Bo    789\n", "01 ***  123\n03**    789\n")


class Lengths(CliTest):
    def test_a_short_line_grows_only_if_a_result_needs_it(self) -> None:
        self.gives(people(constant("Bob")), "01Al\n02Edith\n03Ida   1\n04\n0\n",
                   "01Bob\n02Bob  \n03Bob   1\n04\n0\n")

    def test_a_long_line_is_a_bad_record(self) -> None:
        for tail in ("4", " "):
            data = f"01Ida   123\n02Otto  123{tail}\n"
            self.refuses(people(), data, 1, "line 2", "12 characters", "11")
            self.gives(people(), data, "01***   123\n", "--max-rejects", "1")

    def test_unless_the_layout_is_ragged(self) -> None:
        self.gives(people(ragged=True), "01Ida   123 more\n", "01***   123 more\n")

    def test_line_ends_bom_and_blank_lines_stay(self) -> None:
        data = "\ufeff01Ida   123\r\n\n02Ida   123\r03Ida   123\n   \n04Ida"
        self.gives(people(), data, data.replace("Ida", "***"))
        self.gives(people(terminator="~"), "01Ida   123~02Bo~", "01***   123~02**~")

    def test_records_with_no_line_ends(self) -> None:
        fmt = people(record_length=11)
        self.gives(fmt, "01Zoë   12302Otto  456", "01***   12302****  456")
        self.refuses(fmt, "01Ida   12302Otto", 1, "record 2", "cut off")
        self.refuses(fmt, "01Ida   123\n02Otto  456\n", 1, "record 2", "record_length")

    def test_one_line_end_may_close_such_a_file(self) -> None:
        for end in ("\n", "\r\n"):
            self.gives(people(record_length=11), "01Ida   12302Otto  456" + end,
                       "01***   12302****  456" + end)

    def test_a_file_with_no_line_ends_is_told_the_fix(self) -> None:
        self.refuses(people(), "01Ida   12302Otto  456", 1, "record_length")


class Units(CliTest):
    def test_characters_by_default(self) -> None:
        self.gives(people(constant("Åsa")), "é1Zoë   123\n02東京😀   456\n", "é1Åsa   123\n02Åsa   456\n")

    def test_columns_are_found_wherever_the_accents_fall(self) -> None:
        chance = random.Random(1)
        widths = {"a": 3, "b": 41, "c": 9, "d": 70, "e": 8, "f": 17}
        rows = [{name: "".join(chance.choices("aé東😀", [60, 1, 1, 1], k=chance.randint(1, width)))
                 for name, width in widths.items()} for _ in range(300)]

        def lines(masked: str) -> str:
            return "".join("".join(("X" if name in masked else row[name]).ljust(width)
                                   for name, width in widths.items()) + "\n" for row in rows)

        self.gives({"type": "fixed", "unit": "characters", "columns": columns("", **widths), "keep": "*",
                    "mask": {name: constant("X") for name in "bdf"}}, lines(""), lines("bdf"))

    def test_bytes(self) -> None:
        self.gives(people(constant("Åsa"), unit="bytes"), "01Zoë  123\n02Ida   456\n",
                   "01Åsa  123\n02Åsa  456\n")
        self.refuses(people(unit="bytes"), "01Ottoë 123\n", 1, "12 bytes")
        self.refuses(people(unit="bytes"), "01Otto ë12\n", 1, "inside a character")

    def test_other_encodings(self) -> None:
        for codec, keys in (("cp1252", {}), ("utf-16", {}), ("cp037", {"encoding": "IBM037"})):
            with self.subTest(codec=codec):
                self.gives(people(constant("Åsa"), **keys), "é1Zoë   123\n".encode(codec),
                           "é1Åsa   123\n".encode(codec))

    def test_bytes_are_those_of_the_file(self) -> None:
        self.gives(people(constant("大阪府庁"), unit="bytes", encoding="CP932"),
                   "01東京  123\n".encode("cp932"), "01大阪府123\n".encode("cp932"))


class WideResults(CliTest):
    def test_text_is_cut_at_a_character(self) -> None:
        self.gives(people(constant("Renéeée")), "01Ida   123\n", "01Renéeé123\n")
        self.gives(people(constant("Renéé"), unit="bytes"), "01Ida   123\n", "01René 123\n")

    def test_what_cutting_would_spoil_is_invalid(self) -> None:
        date = {"algorithm": "date_replace", "format": "d/M/yy", "min": "2020-10-10", "max": "2020-10-30"}
        for rule, value in (("tokenize", "Otto"), ("hash", "Otto"), ("email", "a@b.co"), (date, "1/1/20"),
                            ({"algorithm": "clamp", "min": 1000000}, "5")):
            with self.subTest(rule=rule):
                self.refuses(people(rule), f"01{value:6}123\n", 1, "name", "too wide")

    def test_on_invalid_takes_it(self) -> None:
        self.gives(people({"algorithm": "hash", "on_invalid": "redact"}), "01Ida   123\n", "01***   123\n")

    def test_a_result_cannot_end_the_line(self) -> None:
        self.refuses(people(constant("a\nb")), "01Otto  123\n", 1, "line end")


class Totals(CliTest):
    def test_one_that_filled_its_field_fills_it_again(self) -> None:
        self.gives(payments("7"), "P1000\nT1000.\n", "P7   \nT0007.\n")
        self.gives(payments("-7"), "P1000\nT1000.\n", "P-7  \nT-007.\n")
        self.gives(payments("1.5"), "P10.0\nT10.0.\n", "P1.5 \nT01.5.\n")

    def test_any_other_is_padded_as_it_was(self) -> None:
        self.gives(payments("7"), "P100\nT100 .\n", "P7  \nT7   .\n")
        self.gives(payments("7", "sum"), "P100\nT 100.\n", "P7  \nT   7.\n")
        self.gives(payments("7", "sum", verify=False), "P100\nT    .\n", "P7  \nT   7.\n")

    def test_one_that_outgrows_its_field_fails(self) -> None:
        self.refuses(payments("9999"), "P1\nP1\nT0002.\n", 1, "sum", "too wide")

    def test_the_amount_is_the_one_written(self) -> None:
        self.gives(payments("123456"), "P1\nT0001.\n", "P1234\nT1234.\n")


class Fields(CliTest):
    def test_positions_the_rest_and_drop(self) -> None:
        self.gives(people(mask={"$2..": "redact"}), "01Ida   12 \n", "01******** \n")
        self.gives(people(mask={"$3": "redact"}, drop=["name"]), "01Ida   123\n02Al\n", "01***\n02\n")

    def test_layouts_have_their_own_columns(self) -> None:
        fmt = {"type": "fixed", "header": {"when": "$0 starts with 'HDR'"}, "records": [
            {"name": "person", "when": "t = 'P'", "columns": columns(t=1, name=5), "mask": {"name": "redact"},
             "keep": ["t"]},
            {"name": "visit", "columns": columns(day=2, what=3), "filter": "person.name <> 'Otto'",
             "mask": {"what": "redact"}, "keep": ["day"]}]}
        self.gives(fmt, "HDR any length\nPZoë  \n01flu\nPOtto\n02flu\n",
                   "HDR any length\nP***  \n01***\nP****\n")

    def test_mistakes(self) -> None:
        for keys, says in (({"columns": ["id", "name"]}, "width"), ({"columns": columns(name=0)}, "width"),
                           ({"keep": ["id"]}, "zip"), ({"record_length": 12}, "add up to 11"),
                           ({"mask": {"$4": "redact"}}, "$4"), ({"unit": "octets"}, "bytes"),
                           ({"record_length": 11, "terminator": "~"}, "terminator")):
            with self.subTest(keys=keys):
                self.refuses(people(**keys), "", 2, says)

    def test_totals_beyond_a_short_line_make_it_grow(self) -> None:
        fmt = payments("12", verify=False)
        fmt["trailer"]["columns"] = columns("sum", t=1, gap=2, n=3, sum=4, end=1)
        fmt["trailer"]["totals"]["n"] = {"count": "body", "verify": False}
        self.gives(fmt, "P1\nP2\nT\n", "P12\nP12\nT  2    24\n")


class BrokenLines(CliTest):
    FORMAT = {"version": 2, "type": "fixed", "mask": {"name": "redact"}, "keep": ["id", "note"],
              "columns": [{"name": name, "width": 4} for name in ("id", "name", "note")]}

    def test_a_line_end_inside_a_record_is_a_doubt(self) -> None:
        data = "1   Ida late\n2   \nOttolate\n"
        self.refuses(self.FORMAT, data, 1, "line 3", "add up to one record", hides="Otto")
        self.gives({**self.FORMAT, "ragged": True}, data, "1   *** late\n2   \nOtto****\n")
        run = self.attempt({**self.FORMAT, "version": 1}, data, "-q")
        self.assertEqual((run.status, "add up" in run.stderr), (0, True))

    def test_trimmed_lines_may_add_up_by_chance(self) -> None:
        self.gives(self.FORMAT, "1   Ida\n2   Otto\n3   Jo\n4   Al\n", "1   ***\n2   ****\n3   **\n4   **\n")
