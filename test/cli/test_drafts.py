"""What `init`'s unedited draft makes of a file: people are hidden and agree, and nothing is spoilt."""
import csv
import datetime
import io
import json
import random
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from harness import CliTest, Content, rows


class Person(NamedTuple):
    n: int
    sex: str
    given: str
    family: str
    born: datetime.date
    digits: str


def crowd() -> list[Person]:
    rng = random.Random(16)
    given = {"F": ["Maren", "Priya", "Lucia", "Greta", "Ida"], "M": ["Otto", "Tobias", "Anselm", "Henrik"]}
    families = ["Ashby", "Haddad", "Lindqvist", "Brandt", "Fennimore", "Moreau", "Quayle"]
    return [Person(n, "FM"[n % 2], rng.choice(given["FM"[n % 2]]), families[n % 7],
                   datetime.date(1950, 1, 1) + datetime.timedelta(rng.randrange(18000)),
                   str(rng.randrange(10**8, 6 * 10**8))) for n in range(1, 31)]


CROWD = crowd()


def table(names: str, records: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([names.split(), *records])
    return text.getvalue()


def lines_of(records: Iterable[object]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def age_of(born: datetime.date, day: datetime.date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


class Drafts(CliTest):
    def drafted(self, data: Content) -> bytes:
        """Leaves the draft in `format`, and what `init` said in `said`."""
        self.write("in", data)
        run = self.call("init", "in", key=None)
        self.assertEqual(run.status, 0, run.stderr)
        self.format: dict[str, Any] = json.loads(run.stdout)
        self.said = run.stderr
        self.assertEqual(self.format["version"], 2)
        return self.mask(run.stdout, data)

    def records(self, data: str) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.drafted(data).decode(), newline="")))

    def test_what_derives_from_a_masked_field_follows_it(self) -> None:
        day = datetime.date(2024, 6, 30)
        after = self.records(table(
            "id gender first_name last_name listed_as ini dob x_year years start_date alias_of", [
                (p.n, p.sex, p.given, p.family, f"{p.family} {p.given}", f"{p.given[0]}.{p.family[0]}.",
                 f"{p.born:%d/%m/%Y}", p.born.year, age_of(p.born, day), p.born, p.family) for p in CROWD]))
        self.assertEqual(self.format["mask"]["dob"]["by"], "id")
        self.assertEqual(self.format["mask"]["first_name"]["sex"], "gender")
        as_of = datetime.date.fromisoformat(self.format["mask"]["years"]["value"].split("'")[1])
        for p, row in zip(CROWD, after, strict=True):
            born = datetime.datetime.strptime(row["dob"], "%d/%m/%Y").date()
            self.assertNotEqual(born, p.born)
            self.assertEqual((row["x_year"], row["years"], row["start_date"]),
                             (str(born.year), str(age_of(born, as_of)), str(born)))
            self.assertEqual(row["listed_as"], f"{row['last_name']} {row['first_name']}")
            self.assertEqual(row["ini"], f"{row['first_name'][0]}.{row['last_name'][0]}.")

    def test_pay_still_balances_and_keys_still_join(self) -> None:
        pay = [(p.n, p.n // 5 + 1, Decimal(p.digits[:6]) / 100, Decimal(p.digits[4:]) / 100) for p in CROWD]
        after = self.records(table("employee_id manager_id gross_pay tax net",
                                   [(n, boss, f"{gross:.2f}", f"{tax:.2f}", f"{gross - tax:.2f}")
                                    for n, boss, gross, tax in pay]))
        for (_, boss, gross, tax), row in zip(pay, after, strict=True):
            self.assertEqual(Decimal(row["gross_pay"]) - Decimal(row["tax"]), Decimal(row["net"]))
            self.assertNotEqual(Decimal(row["tax"]), tax)
            self.assertEqual(row["manager_id"], after[boss - 1]["employee_id"])

    def test_short_keys_of_people_are_masked_and_still_join(self) -> None:
        self.write("customers.csv", table("id surname", [(p.n, p.family) for p in CROWD]))
        draft = self.call("init", "customers.csv", key=None).stdout
        customers = rows(self.mask(draft, table("id surname", [(p.n, p.family) for p in CROWD])))[1:]
        orders = self.records(table("order_id customer_id", [(500 + p.n, p.n) for p in CROWD]))
        self.assertEqual([row["customer_id"] for row in orders], [row[0] for row in customers])
        self.assertEqual([row["order_id"] for row in orders], [str(500 + p.n) for p in CROWD])
        self.assertEqual(self.format["mask"]["customer_id"]["algorithm"], "integer")

    def test_a_stay_moves_as_one_and_does_not_give_the_birthday_away(self) -> None:
        day = datetime.date(2024, 6, 3)
        after = self.records(table("patient_id dob admission_date procedure_date", [
            (p.n, p.born, day, day + datetime.timedelta(p.n % 4)) for p in CROWD]))
        alike = 0
        for p, row in zip(CROWD, after, strict=True):
            born, admitted, treated = map(datetime.date.fromisoformat, list(row.values())[1:])
            self.assertNotEqual(admitted, day)
            self.assertEqual((treated - admitted).days, p.n % 4)
            alike += born - p.born == admitted - day
        self.assertLess(alike, 5)

    def test_json_numbers_stay_numbers(self) -> None:
        items = [{"surname": p.family, "dob": int(f"{p.born:%Y%m%d}") if p.n > 1 else 0,
                  "phone": int("4" + p.digits) if p.n % 2 else f"415-555-01{p.n:02}",
                  "loc": [48.13711 + p.n / 8, 11.57541]} for p in CROWD]
        for before, line in zip(items, self.drafted(lines_of(items)).splitlines(), strict=True):
            after = json.loads(line)
            for key, value in before.items():
                self.assertIs(type(after[key]), type(value), key)
                self.assertEqual(after[key] == value, value == 0, key)
            if after["dob"] != 0:
                datetime.datetime.strptime(str(after["dob"]), "%Y%m%d")

    def test_a_vague_name_does_not_vouch_for_figures_beside_people(self) -> None:
        names = "PT_LNAME PT_DOB PT_MRN HOME_PH WARD LOS DRG CPT NDC annual_rt door_code origin ref"
        self.records(table(names, [
            (p.family, p.born, p.digits, f"415-555-01{p.n:02}", "ICU", p.n, 470, 99213, 12,
             30000 + int(p.digits[5:]) * 7, p.digits[:6], ("France", "Germany", "Jordan")[p.n % 3],
             "BK" + p.digits[1:7]) for p in CROWD]))
        self.assertEqual({name: rule["algorithm"] for name, rule in self.format["mask"].items()}, {
            "PT_LNAME": "last_name", "PT_DOB": "date_shift", "PT_MRN": "integer", "HOME_PH": "phone",
            "annual_rt": "noise", "door_code": "integer", "ref": "fpe"})

    def test_an_address_is_one_place_and_a_national_id_stays_valid(self) -> None:
        places = [("München", "80331", "Bayern"), ("Köln", "50667", "Nordrhein-Westfalen")]
        self.records(table("Kundennummer Nachname Ort PLZ Bundesland",
                           [(p.n, p.family, *places[p.n % 2]) for p in CROWD]))
        self.assertEqual(self.format["locale"], "de_DE")
        self.assertEqual([[self.format["mask"][name].get(key) for key in ("part", "by", "within")]
                          for name in ("Ort", "PLZ")],
                         [["city", "Kundennummer", "Bundesland"], ["postcode", "Kundennummer", "Bundesland"]])

        def letter(number: str) -> str:
            return "TRWAGMYFPDXBNJZSQVHLCKE"[int(number) % 23]
        for row in self.records(table("n x", [(p.n, p.digits[:8] + letter(p.digits[:8])) for p in CROWD])):
            self.assertEqual(row["x"][8], letter(row["x"][:8]))

    def test_values_keep_their_shape(self) -> None:
        records = [(p.family, f"{int(p.digits) ** 2:016x}", f"USER#{p.digits}", f"CU{p.digits}",
                    f"(617) 555-01{p.n:02}", f"89.9{p.n:03}", f"-179.9{p.n:03}",
                    f"{{{p.given}@mail.example,b@mail.example}}", f"{p.given}@mail.example; b@mail.example",
                    2147483647 - p.n) for p in CROWD]
        names = "surname session pk customer_id phone lat lon emails cc user_id"
        shapes = ["[A-Za-z]+", "[0-9a-f]{16}", r"USER#\d{9}", r"CU\d{9}", r"\(617\) \d{3}-\d{4}",
                  r"8\d\.\d{4}|90\.0+",
                  r"-17\d\.\d{4}|-180\.0+", r"\{\w+@example.com,\w+@example.com\}",
                  r"\w+@example.com; \w+@example.com", r"\d{10}"]
        for old, row in zip(records, self.records(table(names, records)), strict=True):
            self.assertLess(int(row["user_id"]), 2**31)
            for before, value, shape in zip(old, row.values(), shapes, strict=True):
                self.assertRegex(value, f"^({shape})$")
                self.assertNotEqual(value, str(before))

    def test_each_key_of_a_key_value_table_has_its_rule(self) -> None:
        records = [(p.n, *pair) for p in CROWD
                   for pair in (("billing_email", f"{p.digits}@mail.example"), ("theme", "dark"),
                                ("dob", p.born))]
        for (_, key, value), row in zip(records, self.records(table("id name value", records)), strict=True):
            self.assertEqual(row["name"], key)
            self.assertEqual(row["value"] == str(value), key == "theme")
            self.assertRegex(row["value"],
                             {"theme": "dark", "dob": r"\d{4}-\d\d-\d\d"}.get(key, "@example.com"))

    def test_pairs_in_a_json_array_have_a_rule_for_each_key(self) -> None:
        items = [{"attrs": [{"key": "surname", "value": p.family}, {"key": "theme", "value": "dark"}]}
                 for p in CROWD]
        for p, line in zip(CROWD, self.drafted(lines_of(items)).splitlines(), strict=True):
            surname, theme = json.loads(line)["attrs"]
            self.assertEqual((surname["key"], theme), ("surname", {"key": "theme", "value": "dark"}))
            self.assertNotEqual(surname["value"], p.family)
        self.assertEqual(self.format["mask"]["attrs[key='surname'].value"]["algorithm"], "last_name")

    def test_a_language_that_it_does_not_know_leaks_nothing(self) -> None:
        columns: dict[str, list[object]] = {
            "szuletesi_datum": [p.born for p in CROWD], "fizetes": [f"{p.digits[:4]}.50" for p in CROWD],
            "adoazonosito": [p.digits for p in CROWD], "vezeteknev": [p.family for p in CROWD],
            "lakcim": [f"{p.family} utca {p.n}, 1051 Budapest" for p in CROWD],
            "ZNCH": [("LI", "WU", "NG")[p.n % 3] for p in CROWD]}
        for name, values in columns.items():
            after = rows(self.drafted(table(f"n {name}", enumerate(values))))[1:]
            self.assertEqual([value for value, row in zip(values, after) if row[1] == str(value)], [], name)

    def test_a_rule_that_changes_nothing_is_replaced(self) -> None:
        after = self.records(table("email memo", [(f"{p.n}@mail.example", f"zq{p.n}x") for p in CROWD]))
        self.assertEqual(self.format["mask"]["memo"]["algorithm"], "fpe")
        self.assertNotEqual(after[11]["memo"], "zq12x")

    def test_what_is_unsure_comes_first_and_is_marked(self) -> None:
        self.records(table("surname dob status", [(p.family, f"0{p.n % 9 + 1}/02/19{50 + p.n}", "on")
                                                  for p in CROWD]))
        self.assertRegex(self.said,
                         r"(?s)unsure +date_shift +dob: .*masked +last_name +surname.*kept +status")
        self.assertRegex(self.format["mask"]["dob"]["description"], "^unsure: .*order of day and month")

    def test_a_change_feed_masks_both_images_alike(self) -> None:
        images = [{"id": p.n, "last_name": p.family, "phone": 6175550100 + p.n,
                   "birth_date": (p.born - datetime.date(1970, 1, 1)).days} for p in CROWD]
        source = {"connector": "postgresql", "name": "Fulfilment", "lsn": 483920114}
        events = [{"before": row if n % 2 else None, "after": row, "source": source, "op": "cu"[n % 2]}
                  for n, row in enumerate(images)]
        *after, tombstone = map(json.loads, self.drafted(lines_of([*events, None])).splitlines())
        self.assertIsNone(tombstone)
        for old, new in zip(images, after, strict=True):
            self.assertIn(new["before"], (None, new["after"]))
            self.assertEqual(new["source"], source)
            self.assertEqual({key: type(value) for key, value in new["after"].items()},
                             {key: type(value) for key, value in old.items()})
            self.assertEqual([key for key in old if old[key] == new["after"][key]], ["id"])

    def test_dynamodb_and_mongodb_wrappers(self) -> None:
        items = [{"Item": {"PK": {"S": f"USER#{p.digits}"}, "SK": {"S": "PROFILE"},
                           "surname": {"S": p.family},
                           "salary": {"N": p.digits[:5]}, "active": {"BOOL": True}},
                  "born": {"$date":
                           {"$numberLong": str((p.born - datetime.date(1970, 1, 1)).days * 86400000)}}}
                 for p in CROWD]
        for old, new in zip(items, map(json.loads, self.drafted(lines_of(items)).splitlines()), strict=True):
            self.assertRegex(new["Item"]["PK"]["S"], r"^USER#\d{9}$")
            self.assertEqual((new["Item"]["SK"], new["Item"]["active"]), ({"S": "PROFILE"}, {"BOOL": True}))
            self.assertEqual(int(new["born"]["$date"]["$numberLong"]) % 86400000, 0)
            self.assertNotEqual(new["born"], old["born"])
        self.assertEqual(self.format["mask"]["Item.surname.S"]["algorithm"], "last_name")

    def test_files_as_systems_export_them(self) -> None:
        def body(pattern: str) -> str:
            return "".join(pattern.format(p=p) + "\n" for p in CROWD)
        qualtrics = ('Start Date,Progress,What is your surname?\n'
                     '"{""ImportId"":""startDate""}","{""ImportId"":""progress""}",'
                     '"{""ImportId"":""QID1""}"\n')
        cases: dict[str, tuple[str, str, list[str]]] = {
            "mysql": (body("{p.n}\t{p.family}\tone\\\ntwo\t\\N"), "utf-8", ["\t\\N\n"]),
            "snowflake": ("id,surname,job,fax\n" + body("{p.n},{p.family},head\\, sales,\\\\N"), "utf-8",
                          [",head\\, sales,\\\\N\n"]),
            "bcp": (body("{p.n}\t\0\t{p.family}\t\0"), "utf-8", ["\t\0\n"]),
            "sqlcmd": ("id,surname,dob\n--,-------,---\n" + body("{p.n},{p.family},{p.born}")
                       + "\n(30 rows affected)\n", "utf-8", ["--,-------,---\n", "(30 rows affected)"]),
            "qualtrics": ("StartDate,Progress,Q1\n" + qualtrics + body("2024-01-02 10:11:12,100,{p.family}"),
                          "utf-8", [qualtrics]),
            "surveymonkey": ("Respondent ID,Your surname,Happy?\n,Open-Ended Response,Response\n"
                             + body("{p.digits},{p.family},Yes"), "utf-8",
                             [",Open-Ended Response,Response\n"]),
            "fec": ("HDR\x1cFEC\x1c8.3\nF3XN\x1cC00123456\n"
                    + body("SA11AI\x1cC00123456\x1c{p.family}\x1c{p.given}"),
                    "utf-8", ["\nSA11AI\x1c"]),
            "two BOMs": ("\ufeff\ufeffsurname,id\n" + body("{p.family},{p.n}"), "utf-8",
                         ["\ufeff\ufeffsurname,id"]),
            "shift-jis": ("連番,氏名,生年月日\n" + body("{p.n},{p.family},{p.born}"), "cp932", ["連番,氏名,生年月日\n"]),
        }
        for name, (data, encoding, kept) in cases.items():
            with self.subTest(name):
                out = self.drafted(data.encode(encoding)).decode(encoding)
                self.assertEqual([out.count(text) for text in kept], [data.count(text) for text in kept])
                self.assertEqual([line for line in out.splitlines() if "Fennimore" in line], [])
                self.assertEqual(self.format.get("encoding", "UTF-8"), encoding.upper())

    def test_what_it_cannot_understand_it_refuses_by_name(self) -> None:
        inserts = "".join(f"INSERT INTO `staff` VALUES ({p.n},'{p.family}','{p.born}');\n" for p in CROWD)
        for data, says in (("-- MySQL dump\n" + inserts, "INSERT statements"), (inserts, "SQL"),
                           ("<staff>\n<a>Fenn</a>\n</staff>\n", "XML"),
                           (" ".join(f"{p.family} was born on {p.born}" for p in CROWD), "one long line"),
                           ("- name: Ida Fenn\n  born: 1984-03-15\n" * 3, "YAML"),
                           ("name=Ida born=1984-03-15\n" * 3, "logfmt"),
                           ('10.0.0.9 - ida [10/Oct/2023:13:55:36 +0000] "GET / HTTP/1.1" 200 9\n' * 3,
                            "log"),
                           ("BEGIN:VCARD\nFN:Ida Fenn\nEND:VCARD\n", "vCard")):
            self.write("in", data)
            run = self.call("init", "in")
            self.assertEqual((run.status, run.stdout), (1, b""))
            self.assertIn(says, run.stderr)

    def test_a_long_file_is_judged_by_its_ends_only_if_the_middle_is_like_them(self) -> None:
        line = "1,Fennimore,open," + "x" * 700 + "\n"
        for middle, masked in ((line, ["surname"]),
                               (line.replace("open", "ida@mail.example"), ["surname", "status"])):
            self.write("in", f"id,surname,status,kind\n{line * 22000}{middle}{line * 2000}TRL,24001\n")
            draft = json.loads(self.call("init", "in").stdout)
            self.assertEqual(list(draft["mask"]), masked)
            self.assertEqual(draft["trailer"]["totals"], {"field2": {"count": ["body"]}})

    def test_a_long_file_is_searched_for_values_of_a_new_shape(self) -> None:
        line = "1,Fennimore,10-200-3000," + "x" * 700 + "\n"
        odd = line.replace("10-200-3000", "219-09-9999")
        self.write("in", f"id,surname,size,kind\n{line * 22000}{odd}{line * 2000}")
        self.assertIn("size", json.loads(self.call("init", "in").stdout)["mask"])

    def test_a_name_is_followed_into_paths_titles_and_statements(self) -> None:
        out = self.drafted(table("name path title", [
            (f"{p.given} {p.family}", f"/home/{p.family.lower()}", f"Invoice for {p.given} {p.family}")
            for p in CROWD]))
        self.assertNotIn(b"fennimore", out.lower())
        self.assertIn(b",Invoice for ", out)
        out = self.drafted(table("date description amount", [
            ("2024-01-05", "TFR TO LAURA BRENNAN" if p.n % 3 == 0 else f"GROCER {p.n}", -p.n)
            for p in CROWD]))
        self.assertNotIn(b"BRENNAN", out)

    def test_a_few_people_who_recur_are_no_category(self) -> None:
        for name, people in (("driver", ["Ngozi", "Thandiwe", "Rose"]),
                             ("Անուն", ["Արամ", "Անահիտ", "Տիգրան"])):
            with self.subTest(name):
                after = self.records(table(f"id year {name}", [(p.n, 2024, people[p.n % 3]) for p in CROWD]))
                self.assertFalse({record[name] for record in after} & set(people))

    def test_categories_in_other_languages_are_kept(self) -> None:
        self.records(table("Vorname Nachname Zuordnung Wohin Rubrik Vorgang", [
            (p.given, p.family, ["Buchhaltung", "Forschung", "Vertrieb"][p.n % 3],
             ["Frankreich", "Spanien"][p.n % 2],
             ["Kwx", "Zulauf", "Umlauf", "Nachlauf"][p.n % 4], f"INV-{p.digits}") for p in CROWD[:8]]))
        self.assertEqual(self.format["keep"], ["Zuordnung", "Wohin", "Rubrik", "Vorgang"])

    def test_places_that_are_called_after_people_are_kept(self) -> None:
        self.records(table("name lat lon", [
            (f"{p.family} {['Municipal', 'Regional'][p.n % 2]}", f"41.{p.digits}", f"-87.{p.digits}")
            for p in CROWD]))
        self.assertNotIn("mask", self.format)

    def test_figures_with_no_person_near_are_not_taken_for_pay(self) -> None:
        self.records(table("date open high low adjclose", [
            (f"2024-01-{p.n:02}", *[f"14{p.n:02}.{p.digits[:6]}"] * 4) for p in CROWD]))
        self.assertNotIn("mask", self.format)

    def test_partial_dates_and_pay_with_a_unit_stay_what_they_are(self) -> None:
        after = self.records(table("surname born birthday dob_m wage death", [
            (p.family, f"{p.born:%Y-%m}", f"{p.born:%d/%m}", p.n % 12 + 1, f"{p.n + 20}.50/hr",
             f"{p.born:%Y.%m.%d.}")
            for p in CROWD]))
        for record in after:
            self.assertRegex(record["born"], r"^(19|20)\d\d-(0?[1-9]|1[0-2])$")
            self.assertRegex(record["birthday"], r"^(0?[1-9]|1[0-2])/(0?[1-9]|1[0-2])$")
            self.assertIn(int(record["dob_m"]), range(1, 13))
            self.assertRegex(record["wage"], r"^\d\d\.\d\d/hr$")
            datetime.datetime.strptime(record["death"], "%Y.%m.%d.")

    def test_escaped_commas_spaces_and_the_end_of_a_copy_are_understood(self) -> None:
        for line, end, key, value in (("{p.n},{p.family}\\, {p.given},\\\\N,{p.born}", "", "escape", "\\"),
                                      ("{p.family} {p.given} {p.born}", "", "delimiter", " "),
                                      ("{p.n}\t{p.family}\t\\N", "\\.\n", "dialect", "postgres")):
            with self.subTest(key):
                out = self.drafted("".join(line.format(p=p) + "\n" for p in CROWD) + end).decode()
                self.assertEqual(self.format[key], value)
                self.assertNotIn("Fennimore", out)
                self.assertTrue(out.endswith(end))

    def test_a_code_that_one_type_of_record_masks_is_masked_in_all(self) -> None:
        out = self.drafted("HDR,FEC,8.3\nF3X,C00123456,Fenn\n" + "".join(
            f"SA11,C00123456,{p.family},{p.given},{p.digits}\n" for p in CROWD))
        self.assertTrue(out.startswith(b"HDR,FEC,8.3\n"))
        self.assertNotIn(b"C00123456", out)
        self.assertIn("type_SA11.field3", self.said)

    def test_a_record_whose_values_hold_the_words_of_names_is_no_names_row(self) -> None:
        out = self.drafted("".join(f"C{p.n:03},{p.family},担当者{p.n:02},地域{chr(64 + p.n % 26 + 1)}\n"
                                   for p in CROWD))
        self.assertFalse(self.format["names_row"])
        self.assertEqual([p.family for p in CROWD if p.family.encode() in out], [])
