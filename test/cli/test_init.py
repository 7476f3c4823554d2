"""`maskfile init`: every draft runs on its file unedited, and quotes none of its values."""
import gzip
import json
from decimal import Decimal
from typing import Any

from harness import CliTest, Content, rows

PEOPLE = [("Ottokar", "Zwirbel", "1984-03-15"), ("Idalia", "Fennimore", "1990-12-01"),
          ("Zoë", "Quenneville", "2001-07-30")]
SECRETS = [value for person in PEOPLE for value in person]


def table(names: str = "first_name,last_name,dob\n", delimiter: str = ",") -> str:
    return names.replace(",", delimiter) + "".join(delimiter.join(person) + "\n" for person in PEOPLE)


def rules(layout: dict[str, Any]) -> dict[str, str]:
    masked = {name: rule["algorithm"] for name, rule in layout.get("mask", {}).items()}
    return {**dict.fromkeys(layout.get("keep", []), "keep"), **masked}


class Init(CliTest):
    maxDiff = None

    def draft(self, data: Content, *flags: str) -> dict[str, Any]:
        """Leaves the file, masked by its draft, in `out`."""
        self.write("in", data)
        run = self.call("init", *flags, "in", key=None)
        self.assertEqual(run.status, 0, run.stderr)
        masked = self.mask(run.stdout, data)
        for secret in SECRETS:
            self.assertNotIn(secret, run.stdout.decode() + run.stderr)
            self.assertNotIn(secret.encode(), masked)
        self.assertNotIn(b'"drop"', run.stdout)
        self.assertNotIn(b'"keep": "*"', run.stdout)
        draft: dict[str, Any] = json.loads(run.stdout)
        return draft

    def rules_for(self, columns: dict[str, list[str]]) -> dict[str, str]:
        lines = [list(columns), *zip(*columns.values())]
        return rules(self.draft("".join("|".join(line) + "\n" for line in lines)))

    def test_names_in_many_spellings(self) -> None:
        words, numbers = ["Quillon", "Brabant"], ["48213907", "51730264"]
        cases = [
            ("first_name", words, ["FirstName", "First Name", "FNAME", "cust_first_nm", "Vorname"]),
            ("last_name", words, ["Surname", "LASTNAME2", "maiden", "nameLast"]),
            ("full_name", words, ["name", "CustomerName", "card_holder", "approved_by", "legal name"]),
            ("full_name", words, ["name_on_account", "provider_name", "Name Line 1"]),
            ("street", words, ["Address 1", "addr_line_2", "HOMEADDRESS"]),
            ("city", words, ["billing_address_city", "place_of_birth"]),
            ("date_shift", ["1984-03-15", "1990-12-01"], ["DOB", "D.O.B.", "dateOfBirth", "birth dt"]),
            ("noise", ["51.5072", "-0.1276"], ["lat", "Longitude", "salary"]),
            ("integer", numbers, ["acct_no", "PassportNumber", "MRN", "national_id", "document_no"]),
            ("fpe", numbers, ["zip"]),
            ("phone", numbers, ["tel", "mobile_number", "HOMEPHONE"]),
            ("keep", ["Tessaly", "Orbix"],
             ["product_name", "fileName", "PRODUCTNAME", "country_name", "phone_type"]),
            ("keep", ["12", "250"], ["latency", "id", "order_id", "quantity", "relation"]),
            ("keep", ["Y", "N"], ["email_opt_in", "has_phone"]),
            ("keep", ["2024-01-02", "2024-01-03"], ["created_at", "account_opened"]),
        ]
        found = self.rules_for({name: values for _, values, names in cases for name in names})
        self.assertEqual(found, {name: rule for rule, _, names in cases for name in names})

    def test_values_speak_when_names_do_not(self) -> None:
        cases = {
            "email": [f"u{n}@mail.example" for n in range(4)],
            "card": ["4111111111111111", "5500 0000 0000 0004", "378282246310005", "6011111111111117"],
            "us_ssn": [f"123-45-678{n}" for n in range(4)],
            "iban": ["DE89370400440532013000", "GB29 NWBK 6016 1331 9268 19"] * 2,
            "aba_routing": ["021000021", "011000015", "121042882", "231380104"],
            "phone": [f"+44 20 7946 095{n}" for n in range(4)],
            "ip": ["192.0.2.1", "2001:db8::1", "198.51.100.7", "203.0.113.9"],
            "uuid": [f"3edac2e3-d223-4fae-9515-daf96ef6bc7{n}" for n in range(4)],
            "first_name": ["Mary", "Linda", "Jennifer", "Ottokar"],
            "full_name": ["Mary Smith", "Jones, Linda", "Idalia Fennimore", "John Q Public"],
            "street": [f"{n}2 Mill Lane" for n in range(4)],
            "date_shift": ["25/12/1984", "03/04/1990", "1/2/2001", "31/01/1975"],
            "free_text": ["please call back about the bill"] * 4,
            "fpe": ["Quillon", "Zwirbel", "Brabant", "Quenneville"],
            "keep": ["7", "12", "3", "250"],
        }
        found = self.rules_for({f"c{n}": values for n, values in enumerate(cases.values())})
        self.assertEqual(found, {f"c{n}": rule for n, rule in enumerate(cases)})

    def test_ways_of_saving(self) -> None:
        text = table()
        cases: list[Content] = [
            *(table(delimiter=delimiter) for delimiter in (";", "\t", "|", "||", "~", "\x01")),
            "sep=;\n" + table(delimiter=";"), "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"),
            text.encode("utf-16"), text.encode("cp1252"), gzip.compress(text.encode()),
            "Export for Ottokar Zwirbel\n\n" + text, "Staff list,,\nMade for Idalia,,\n" + text,
            text + text, text + ",,\n\n", text.replace("\n", ",\n"), text + "# checked\n" + table(""),
            text + 'Al,"O\\"Neil",\\N\n', text + "NULL,NULL,NULL\n", text + "Al,Vale\n" + table(""),
            text + "(3 rows affected)\n", "".join(f"'{line}'\n" for line in text.replace(",", "','").split()),
        ]
        for data in cases:
            with self.subTest(data=data):
                found = rules(self.draft(data))
                self.assertEqual([found.get(name) for name in ("first_name", "last_name", "dob")],
                                 ["first_name", "last_name", "date_shift"])

    def test_a_record_is_never_taken_for_the_names(self) -> None:
        for data in (table(""), "Ottokar,Zwirbel\nIdalia,Fennimore\n",
                     "Ottokar,Zwirbel,unknown\nMary,Smith,34\n",
                     "Ottokar,Zwirbel,N/A\n" + table(""), "Ottokar,Zwirbel,mobile\nIdalia,Fennimore,home\n",
                     "Ottokar\nIdalia\n", "Ottokar,Zwirbel,1984-03-15\n", "Made for Ottokar\n" + table(""),
                     "Chidi Okonkwo,unknown,withheld\nOtto Vale,1984-01-01,a@b.com\n"
                     "Al Smith,1985-01-01,c@d.com\n", "Zwirbel,Unknown,Withheld\nVale,1984-01-01,a@b.com\n",
                     "Chidi Okonkwo,ask,later\nOtto Vale,1984-01-01,a@b.com\nAl Smith,1985-01-01,c@d.com\n"):
            with self.subTest(data=data):
                self.assertFalse(self.draft(data)["names_row"])

    def test_awkward_column_names(self) -> None:
        found = rules(self.draft(",name,Name,$1,*\n" + "1,Ottokar,Idalia,Zwirbel,a@mail.example\n" * 2))
        self.assertEqual(found,
                         {"$1": "keep", "$2": "first_name", "$3": "full_name", "$4": "fpe", "$5": "email"})

    def test_totals_are_found_and_rewritten(self) -> None:
        body = "".join(f"{n},Ottokar,{n * 7}.25\n" for n in range(1, 30001))
        total = sum(Decimal(line.split(",")[2]) for line in body.split())
        draft = self.draft(f"HDR,Zwirbel,20240131\nid,name,Net Amount\n{body}TRL,30000,{total},30002,77.70\n")
        self.assertEqual(draft["header"]["when"], "$1 = 'HDR'")
        self.assertEqual(draft["trailer"]["totals"], {"field2": {"count": ["body"]}, "field4": {"count": "*"},
                                                      "field3": {"sum": 'body."Net Amount"'}})
        *records, trailer = rows(self.read("out"))[2:]
        self.assertEqual(Decimal(trailer[2]), sum(Decimal(record[2]) for record in records))
        self.assertNotEqual(trailer[4], "77.70")

    def test_a_trailer_with_a_strange_tag_is_not_quoted(self) -> None:
        body = "".join(f"K{n},a,b,2.50\n" for n in range(20))
        draft = self.draft(f"code,kind,status,salary\n{body}Zwirbel,20,50.00\n")
        self.assertEqual(draft["trailer"]["totals"]["field3"], {"sum": "body.salary"})

    def test_record_types(self) -> None:
        body = "".join(f"C,{first},{last},{born}\nP,2024-01-02,1{n}.50\n"
                       for n, (first, last, born) in enumerate(PEOPLE))
        draft = self.draft(f"H,20240131\n{body}T,6,34.50\n")
        self.assertEqual([layout["when"] for layout in draft["records"]], ["$1 = 'C'", "$1 = 'P'"])
        self.assertEqual(draft["trailer"]["totals"],
                         {"field2": {"count": ["type_C", "type_P"]}, "field3": {"sum": "type_P.field3"}})

    def test_values_far_down_are_provided_for(self) -> None:
        body = "".join(f"{n},u{n}@mail.example,123-45-6789,A1\n" for n in range(20000))
        data = f"id,email,ssn,code\n{body}1,Ottokar,123-45-6789,see idalia@mail.example\n"
        draft = self.draft(data)
        self.assertEqual({name: rule.get("on_invalid") for name, rule in draft["mask"].items()},
                         {"email": {"algorithm": "fpe", "on_invalid": "redact"}, "ssn": None, "code": None})
        self.assertEqual(json.loads(self.call("init", "-", stdin=data.encode()).stdout), draft)

    def test_an_escape_far_down(self) -> None:
        draft = self.draft("id,name\n" + '1,"Ottokar"\n' * 2000 + '2,"Ida \\"Zwirbel\\""\n')
        self.assertEqual(draft["escape"], "\\")

    def test_json_lines(self) -> None:
        records: list[dict[str, Any]] = [
            {"id": n, "name": {"given": [first], "family": last}, "product": {"name": "Desk"}, "born": born,
             "phones": [{"type": "home", "value": "555-867-5309"}], "account": 48213907, "amount": 10 + n,
             "extra": [last] if n else first, "seen": {f"{last}@mail.example".lower(): 1}, "odd.key": None,
             "note": f"{last} rang", "tags": {}}
            for n, (first, last, born) in enumerate(PEOPLE)]
        records.append({"type": "trailer", "count": 3, "total": 33})
        draft = self.draft("".join(json.dumps(record) + "\n" for record in records))
        self.assertEqual(rules(draft), {
            "id": "keep", "name.given[*]": "first_name", "name.family": "last_name", "product.name": "keep",
            "born": "date_shift", "phones[*].type": "keep", "phones[*].value": "phone", "account": "integer",
            "amount": "noise", "extra": "redact", "seen": "redact", '"odd.key"': "fpe",
            "note": "free_text", "tags": "keep"})
        self.assertEqual(draft["trailer"]["totals"]["total"], {"sum": "body.amount"})

    def draft_json(self, records: list[dict[str, Any]]) -> dict[str, Any]:
        return self.draft("".join(json.dumps(record) + "\n" for record in records))

    def test_the_parts_of_a_birth_date_are_masked(self) -> None:
        dates = [{"year": 1984, "month": 3, "day": 4}, {"year": 1990, "month": 12, "day": 1}]
        found = rules(self.draft_json([{"dob": date, "created": {**date, "year": 2020}} for date in dates]))
        self.assertEqual({name for name, rule in found.items() if rule != "keep"},
                         {"dob.year", "dob.month", "dob.day"})

    def test_a_key_of_a_person_is_masked_however_short(self) -> None:
        for value, rule in [("ida.fenn", "fpe"), ("2125550123", "integer"), ("123456789", "integer"),
                            ("1042", "integer")]:
            with self.subTest(value=value):
                self.assertEqual(self.rules_for({"user_id": [value], "PERSONID": [value], "sku": ["7"]}),
                                 {"user_id": rule, "PERSONID": rule, "sku": "keep"})
        self.assertEqual(rules(self.draft_json([{"user": {"id": 123456789}, "order_id": 123456789}])),
                         {"user.id": "integer", "order_id": "keep"})

    def test_keys_that_rarely_recur_are_not_quoted(self) -> None:
        for count in (2, 3, 200):
            draft = self.draft_json([{"id": n, "votes": {f"ida.fenn{n % 40}": 1}} for n in range(count)])
            self.assertEqual(rules(draft), {"id": "keep", "votes": "redact"})
            self.assertIn("keys are never masked", self.call("init", "in").stderr)
        draft = self.draft_json([{"to": {"email": "a@mail.example"}}, {"to": {"phone": "555-867-5309"}}])
        self.assertEqual(rules(draft), {"to.email": "email", "to.phone": "phone"})

    def test_field_lists(self) -> None:
        self.write("names", "first_name\r\nlast_name\r\ndob\r\n")
        self.write("widths", "first_name,10\nlast_name,12\ndob,10\n")
        fixed = "".join(f"{first:10}{last:12}{born}\n" for first, last, born in PEOPLE)
        cases: list[tuple[Content, list[str]]] = [
            (table(""), ["names"]), (table(), ["names"]), (fixed, ["widths"]),
            (f"HDR20240131\n{fixed}TRL000003\n", ["widths"]),
            (fixed.replace("\n", "").encode("cp037"), ["widths", "--encoding", "IBM037"])]
        for data, flags in cases:
            with self.subTest(data=data):
                self.assertEqual(rules(self.draft(data, "--fields", *flags)),
                                 {"first_name": "first_name", "last_name": "last_name", "dob": "date_shift"})

    def test_what_cannot_be_drafted_says_why(self) -> None:
        self.write("list", "id,4\nname\n")
        cases: list[tuple[Content, list[str], int, str]] = [
            ("", [], 1, "empty"), ("0001Ottokar   Zwirbel\n0002Idalia    Fennimore\n", [], 1, "--fields"),
            ('[{"name": "Ottokar"}]', [], 1, "jq -c"), (table().encode("cp037"), [], 1, "--encoding"),
            (table().encode("utf-16-le"), [], 1, "--encoding"), ("<?xml version='1.0'?>", [], 1, "XML"),
            (table(), ["--fields", "list"], 2, "line 2"), (table(), ["--encoding", "nonesuch"], 2, "iconv"),
            (table() + "Ottokar,Zwirbel,Jr,1984-03-15\n" + table(""), [], 1, "line 5")]
        for data, flags, status, says in cases:
            with self.subTest(data=data):
                self.write("in", data)
                run = self.call("init", *flags, "in")
                self.assertEqual(run.status, status, run.stderr)
                self.assertIn(says, run.stderr)
                self.assertNotIn("Ottokar", run.stderr + run.stdout.decode())
