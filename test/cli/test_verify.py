"""What `maskfile verify` finds, and what it does not."""
import json
import random
from typing import Any

from harness import CliTest, Content, Run

FMT = {"mask": {"secret": "fpe"}, "keep": "*"}


class Verify(CliTest):
    def verify(self, fmt: Content, data: Content, *flags: str, out: Content | None = None) -> Run:
        self.mask(fmt, data, *flags)
        if out is not None:
            self.write("out", out)
        return self.call("verify", "--format", "fmt.json", "in", "out", key=None)

    def expect(self, run: Run, status: int, *says: str) -> None:
        self.assertEqual(run.status, status, run.stderr)
        for text in says:
            self.assertIn(text, run.stderr)

    def test_what_is_found_in_which_record(self) -> None:
        # The original, the note, and whether it counts in its own record and in another.
        cases = [
            ("123-45-6789", "SSN123456789.", 1, 1), ("123456789", "is 123 45 6789", 1, 1),
            ("Zwirbel", "ask ZWIRBEL's son", 1, 1), ("Zoë Fenn", "ZOE\u0308  FENN rang", 1, 1),
            ("ida@mail.example", "<Ida@Mail.example>", 1, 1), ("+1 555 867 5309", "(555) 867-5309", 1, 1),
            ("DE89370400440532013000", "DE89 3704 0044 0532 0130 00", 1, 1), ("山田", "昨日山田さんが", 1, 1),
            ("1984-03-15", "1984-03-15T08:00", 1, 0), ("48213", "zip 48213", 1, 0), ("Ida", "Ida rang", 1, 0),
            ("1234.56", "1234.56", 1, 0), ("Will", "will call", 0, 0), ("NY", "NY", 0, 0),
            ("Anna", "Annabel an na", 0, 0), ("123456789", "91234567890", 0, 0), ("42", "42", 0, 0),
            ("Fenn", "2 Fenn Road", 0, 0), ("unknown", "unknown", 0, 0),
            ("Zoë Müller", "zoe muller", 1, 1), ("Müller", "Herr Mueller", 1, 1),
            ("ida@mail.example", "?to=ida%40mail.example", 1, 1), ("Zoë Fenn", "Zo\\u00eb+Fenn", 1, 1),
            ("Zwirbel", "rang\\nZwirbel", 1, 1), ("Ida Fenn", "/u/idafenn", 1, 1),
            ("Baker", "ask Baker", 1, 1),
            ("Baker", "the baker", 0, 0), ("Crohn", "Crohn's disease", 0, 0),
            ("New York", "America/New_York", 0, 0)]
        fmt = {"mask": {"secret": "hash"}, "keep": "*"}
        for secret, note, own, other in cases:
            files = ((f"{secret},{note}\nx,\n", own, 2), (f"{secret},\nx,{note}\n", other, 3))
            for data, status, line in files:
                with self.subTest(data=data):
                    run = self.verify(fmt, "secret,note\n" + data)
                    said = f'line {line}, field "note": holds the original "secret"'
                    self.expect(run, status, said if status else "no original value")
                    self.assertNotIn(secret, run.stderr + run.stdout.decode())

    def test_a_surname_out_of_a_full_name(self) -> None:
        fmt = {"mask": {"who": "full_name"}, "keep": "*"}
        self.expect(self.verify(fmt, "who,note\nIda Fenn,Ms Fenn\n"), 1)

    def test_names_from_two_fields_run_together(self) -> None:
        fmt = {"mask": {"a": "first_name", "b": "last_name"}, "keep": "*"}
        for login in ("idafenn", "IdaFenn7", "fennida", "ifenn"):
            self.expect(self.verify(fmt, f"a,b,login\nIda,Fenn,{login}\n"), 1)

    def test_names_of_several_words(self) -> None:
        fmt = {"mask": {"a": "first_name", "b": "last_name"}, "keep": "*"}
        for surname, note, status in (("Ñúñez-García", "josenunezgarcia", 1), ("Ñúñez-García", "Mr Nunez", 1),
                                      ("van der Quayle", "ask Quayle", 1), ("van der Quayle", "Van hire", 0)):
            with self.subTest(note=note):
                self.expect(self.verify(fmt, f"a,b,note\nJosé,{surname},{note}\n"), status)

    def test_a_surname_in_a_field_of_things(self) -> None:
        for field, status in (("product", 0), ("diagnosis", 0), ("job_title", 0),
                              ("note", 1), ("manager", 1)):
            fmt = {"mask": {"who": "last_name"}, "keep": "*"}
            self.expect(self.verify(fmt, f"who,{field}\nZwirbel,\nFenn,Zwirbel\n"), status)

    def test_an_overlapping_sequence_is_no_find_but_a_reference_is(self) -> None:
        fmt = {"mask": {"id": "integer"}, "keep": "*"}
        for field, number, status in (("ticket", lambda n: n + 40, 0),
                                      ("product_id", lambda n: n % 7 + 50, 0),
                                      ("manager_id", lambda n: n // 10, 1)):
            body = "".join(f"{5_000_001 + n},{5_000_001 + number(n)}\n" for n in range(300))
            self.expect(self.verify(fmt, f"id,{field}\n{body}"), status)

    def test_records_must_pair(self) -> None:
        data = "secret,n\n12,a\n34,b\n"
        self.expect(self.verify(FMT, data, out="secret,n\n34,b\n12,a\n"), 1, "lines 2, 3: the kept fields")

    def test_a_result_that_fits_under_some_keys_only(self) -> None:
        columns = [{"name": "id", "width": 3}, {"name": "amount", "width": 4}]
        fmt = {"type": "fixed", "columns": columns, "mask": {"amount": "noise"}, "keep": ["id"]}
        lines = [f"{n:03}{9500 + n}\n" for n in range(60)]
        masked = self.mask(fmt, "".join(lines), "--max-rejects", "60").decode()
        fitting = {line[:3] for line in masked.split()}
        self.expect(self.verify(fmt, "".join(line for line in lines if line[:3] in fitting)), 0)

    def test_an_identifier_out_of_a_longer_value(self) -> None:
        fmt = {"mask": {"a": {"algorithm": "split", "separator": ";", "each": "email"}}, "keep": "*"}
        both = "ida@corp.com;o@corp.com"
        for body, status in [(f"{both},ida@corp.com\n", 1), (f"{both},\n,o@corp.com\n", 1),
                             (f"{both},al@corp.com\n", 0)]:
            self.expect(self.verify(fmt, "a,n\n" + body), status)

    def test_an_identifier_that_its_rule_leaves_is_not_sought(self) -> None:
        fmt = {"mask": {"a": {"algorithm": "regex", "pattern": "(.*);.*", "groups": ["email"]}}, "keep": "*"}
        self.expect(self.verify(fmt, "a,n\nida@corp.com;o@corp.com,o@corp.com\n"), 0)

    def test_headers_trailers_comments_and_dropped_fields(self) -> None:
        fmt = {"header": {"when": "$1 = 'H'"}, "trailer": {"when": "$1 = 'T'"}, "comment": "#",
               "columns": ["id", "secret", "pin"], "mask": {"secret": "fpe"}, "drop": ["pin"], "keep": ["id"]}
        run = self.verify(fmt, "H,for Zwirbel\n1,Zwirbel,55512345\n# pin 55512345\nT,Zwirbel\n")
        self.expect(run, 1, 'line 1, record type "header"', 'line 3, a comment: holds the original "pin"',
                    'line 4, record type "trailer"')

    def test_a_masked_field_with_its_own_original_or_the_others(self) -> None:
        data = "secret\n123-45-6789\n234-56-7890\n"
        self.expect(self.verify(FMT, data, out="secret\n234-56-7890\n123-45-6789\n"), 1,
                    "original values of other records")
        self.expect(self.verify(FMT, data, out="secret\n999-99-9999\n234567890\n"), 1,
                    'line 3, field "secret": still has its original value')

    def test_a_few_unmasked_records_in_another_order(self) -> None:
        cases = [("last_name", ["Zwirbel", "Quayle"]), ("fpe", ["48120033", "71002954", "30555120"]),
                 ("date_shift", ["1975-03-09", "1988-11-30"]), ("city", ["Boston", "Tulsa", "Fresno"] * 20)]
        for rule, values in cases:
            with self.subTest(rule=rule):
                data, turned = ("a\n" + "\n".join(order) + "\n" for order in (values, values[::-1]))
                self.expect(self.verify({"mask": {"a": rule}}, data), 0)
                self.expect(self.verify({"mask": {"a": rule}}, data, out=turned), 1, "of other records")
        self.expect(self.verify({"mask": {"a": "fpe"}}, "a\n1\n2\n", out="a\n2\n1\n"), 0)

    def test_on_invalid_may_keep_what_stands_for_no_value(self) -> None:
        fmt = {"version": 2, "mask": {"a": {"algorithm": "us_ssn", "on_invalid": "keep"}}}
        self.expect(self.verify(fmt, "a\n123-45-6789\nN/A\nunknown\n-\n"), 0)
        self.expect(self.verify(fmt, "a\nN/A\n123-45-678X\n"), 1, "line 3")

    def test_a_kept_column_of_national_ids(self) -> None:
        fmt = {"version": 2, **FMT}
        numbers = random.Random(3).sample(range(10**7, 10**8), 20)
        columns = [([f"{n}{'TRWAGMYFPDXBNJZSQVHLCKE'[n % 23]}" for n in numbers], 1),
                   ([f"AB {n // 100} C" for n in numbers], 1), ([f"{n}7" for n in numbers], 0),
                   ([f"SK{n // 100}" for n in numbers], 0),
                   ([f"17103{n}" for n in numbers], 0), ([f"Chrome/120.0.{n % 200}.15" for n in numbers], 0)]
        for values, status in columns:
            with self.subTest(value=values[0]):
                run = self.verify(fmt, "secret,ref\n" + "".join(f"x,{value}\n" for value in values))
                self.expect(run, status, "look like national ids" if status else "no original value")

    def test_layouts_that_masking_leaves_nothing_to_tell_apart(self) -> None:
        def layouts(**more: Any) -> list[dict[str, Any]]:
            return [{"name": kind, "when": f"t = '{kind}'", "mask": {"secret": "fpe"}, "keep": "*", **more}
                    for kind in "PQ"]
        rows = "P,48120033,a\nQ,71002954,NOTE\n"
        lines = '{"t":"P","secret":"48120033"}\n{"t":"Q","secret":"71002954","n":"NOTE"}\n'
        cases = [({"records": layouts(drop=["t"], columns=["t", "secret", "n"])}, rows),
                 ({"records": layouts(drop=["t"])}, "t,secret,n\n" + rows),
                 ({"records": layouts(mask={"t": "hash", "secret": "fpe"})}, "t,secret,n\n" + rows),
                 ({"type": "jsonl", "records": layouts(drop=["t"])}, lines)]
        for fmt, data in cases:
            with self.subTest(fmt=fmt):
                fmt = {"version": 2, **fmt}
                self.expect(self.verify(fmt, data), 0, "in 2 records")
                self.expect(self.verify(fmt, data.replace("NOTE", "48120033")), 1, 'the original "secret"')

    def test_the_entry_to_paste_names_its_record_type(self) -> None:
        fmt = {"records": [{"name": kind, "when": f"$1 = '{kind}'", "mask": {"$2": "fpe"}, "keep": "*"}
                           for kind in "PQ"]}
        entry = {"field": "P.$3", "from": "$2", "description": "why"}
        self.expect(self.verify(fmt, "P,Zwirbel,Zwirbel\n"), 1, json.dumps(entry))
        self.expect(self.verify({**fmt, "accept": [entry]}, "P,Zwirbel,Zwirbel\n"), 0)
        self.expect(self.verify({**fmt, "accept": [entry]}, "Q,Zwirbel,Zwirbel\n"), 1)

    def test_free_text_is_searched_for_its_own_record(self) -> None:
        data = "name,note\nZwirbel,ask Zwirbel or Fennimore\nFennimore,all well\n"
        for rule, status in (("free_text", 1), ({"algorithm": "free_text", "fields": "name"}, 0)):
            self.expect(self.verify({"mask": {"name": "last_name", "note": rule}}, data), status)

    def test_records_pair_up_past_filtered_and_rejected_ones(self) -> None:
        fmt = {"mask": {"secret": "us_ssn"}, "keep": "*", "filter": "id <> 1"}
        data = "id,secret\n1,123-45-6789\n2,wrong\n3,345-67-8901\n4,456-78-9012\n"
        flags = ("--max-rejects", "1")
        self.expect(self.verify(fmt, data, *flags), 0)
        self.expect(self.verify(fmt, data, *flags, out="id,secret\n3,1\n4,456-78-9012\n"), 1, "line 3")
        self.expect(self.verify(fmt, data, *flags, out="id,secret\n123456789,1\n4,2\n"), 1, "another record")
        self.expect(self.verify(fmt, data, *flags, out="id,secret\n3,1\n"), 1, "gives 2")

    def test_a_record_that_becomes_a_blank_row(self) -> None:
        fmt = {"mask": {"a": "blank", "b": "fpe"}, "drop": ["c"]}
        data = "a,b,c\nZwirbel,,x\nFenn,123456789,y\n"
        self.expect(self.verify(fmt, data), 0)
        self.expect(self.verify(fmt, data, out="a,b\n,\n,123456789\n"), 1, "line 3")

    def test_rules_that_may_leave_a_value(self) -> None:
        cases: list[tuple[Any, str]] = [
            ("keep", "Zwirbel"), ({"algorithm": "clamp", "max": 999999}, "123456"),
            ({"algorithm": "bucket", "size": 10}, "123450"),
            ({"algorithm": "date_truncate", "to": "month"}, "2024-03-01"),
            ({"algorithm": "date_shift", "except": "9999-12-31"}, "9999-12-31"), ("integer", "0"),
            ([{"when": "copy is not null", "algorithm": "keep"}, "redact"], "Zwirbel")]
        for rule, value in cases:
            with self.subTest(rule=rule):
                self.expect(self.verify({"mask": {"a": rule}, "keep": "*"}, f"a,copy\n{value},{value}\n"), 0)
        names = [f"Name{letter}" for letter in "abcdefgh"]
        data = "a\n" + "\n".join(names) + "\n"
        self.expect(self.verify({"mask": {"a": {"algorithm": "lookup", "values": names}}}, data, out=data), 0)

    def test_chance_is_not_reported_but_a_copied_column_is(self) -> None:
        pick = random.Random(7).randrange
        pairs = [(pick(10**6, 10**7), pick(10**6, 10**7)) for _ in range(10000)]
        self.assertTrue({a for a, _ in pairs} & {b for _, b in pairs})
        run = self.verify(FMT, "secret,ref\n" + "".join(f"{a},{b}\n" for a, b in pairs))
        self.expect(run, 0, "matches put down to chance (-v lists them)")
        copied = "".join(f"{a},{pairs[n - 1][0]}\n" for n, (a, _) in enumerate(pairs))
        run = self.verify(FMT, "secret,ref\n" + copied)
        self.expect(run, 1, "lines 2, 3, 4 and 9,9")
        self.assertEqual(len(run.stderr.splitlines()), 2)

    def test_the_list_is_capped(self) -> None:
        names = ",".join(f"c{n}" for n in range(30))
        run = self.verify(FMT, f"secret,{names}\nZwirbel{',Zwirbel' * 30}\n")
        self.expect(run, 1, "and 10 more pairs of fields")

    def test_json_lines_and_fixed_width(self) -> None:
        fmt: dict[str, Any] = {"type": "jsonl", "mask": {"names[*]": "last_name"}, "drop": ["pin"],
                               "keep": "*"}
        data = json.dumps({"names": ["Zwirbel", "Fenn"], "pin": 55512345, "log": [{"text": "by Fenn"}]})
        self.expect(self.verify(fmt, data), 1, 'field "log[*].text": holds the original "names[*]"')
        columns = [{"name": "secret", "width": 8}, {"name": "note", "width": 12}]
        fmt = {"type": "fixed", "columns": columns, **FMT}
        self.expect(self.verify(fmt, "Zwirbel see Zwirbel \n"), 1, 'field "note"')

    def test_a_pinned_key_is_not_needed(self) -> None:
        self.verify(FMT, "secret\n123-45-6789\n")
        key_id = self.call("key-id").stdout.decode().strip()
        self.write("fmt.json", {**FMT, "key_id": key_id, "key_file": "gone"})
        self.expect(self.call("verify", "--format", "fmt.json", "in", "out", key=None), 0)
