"""Doubts: version 1 warns once and goes on, and version 2 refuses."""
import json
from typing import Any

from harness import KEY, TUNINGS, CliTest

SSN = "123-45-6789"
BY_POSITION = {"mask": {"$2": "fpe"}, "keep": "*"}
BY_NAME = {"mask": {"ssn": "fpe"}, "keep": "*"}
FIXED = {"type": "fixed", "columns": [{"name": "town", "width": 12}, {"name": "ssn", "width": 11}], **BY_NAME}


class DoubtTest(CliTest):
    def doubts(self, fmt: dict[str, Any], data: str | bytes, place: str, *settlers: dict[str, Any]) -> None:
        for tuning in TUNINGS:
            run = self.attempt(fmt, data, "-q", *tuning)
            self.assertEqual((run.status, run.stderr.count("warning")), (0, 1), run.stderr)
            self.assertIn(place, run.stderr)
            self.assertNotIn(SSN, run.stderr)
        self.refuses({**fmt, "version": 2}, data, 1, place, hides=SSN)
        for keys in settlers:
            self.is_silent({**fmt, **keys}, data)

    def is_silent(self, fmt: dict[str, Any], data: str | bytes, key: str = KEY) -> None:
        run = self.attempt({**fmt, "version": 2}, data, "-q", key=key)
        self.assertEqual((run.status, run.stderr), (0, ""))


class Records(DoubtTest):
    def test_a_record_without_its_masked_position(self) -> None:
        self.doubts(BY_POSITION, f"1,a\n2;{SSN}\n3;{SSN}\n", "line 2", {"ragged": True})
        self.doubts(BY_POSITION, f"1;{SSN}\n2,a\n", "line 1", {"ragged": True})

    def test_a_record_with_another_count_than_the_first(self) -> None:
        self.doubts(BY_POSITION, f"1,a\n\n2,b\n3,,{SSN}\n4\n", "line 4", {"ragged": True})

    def test_each_layout_has_its_own_count_and_one_that_keeps_is_checked_too(self) -> None:
        fmt = {"records": [{"when": "$1 = 'C'", **BY_POSITION}, {"keep": "*"}]}
        self.is_silent(fmt, "C,a\nP,1,2\nC,b\nP,3,4\n")
        self.doubts(fmt, f"C,a\nP,1,2\nP,3,4C,{SSN}\n", "line 3")
        self.is_silent({"keep": "*"}, "1\n2,3\n")

    def test_a_doubtful_record_can_be_left_out_unless_the_first_is_outvoted(self) -> None:
        fmt = {"version": 2, "mask": {"$2": "redact"}, "keep": "*"}
        self.gives(fmt, f"1,a\n2,,{SSN}\n3;{SSN}\n4,b\n", "1,*\n4,*\n", "--max-rejects", "2")
        self.refuses(fmt, f"1,,{SSN}\n2,a\n3,b\n", 1, "the first may be the damaged one", hides=SSN,
                     flags=("--max-rejects", "5"))

    def test_a_names_row_or_header_that_nothing_proves(self) -> None:
        data = f"id,ssn\n2,{SSN}\n"
        self.doubts({**BY_POSITION, "names_row": True}, data, "line 1", {"columns": ["id", "ssn"]}, BY_NAME)
        self.doubts({**BY_POSITION, "names_row": True, "header": {}}, f"1,{SSN}\n" * 3, "line 2")
        optional = {"mask": {"ssn": {"algorithm": "fpe", "optional": True}}, "keep": "*"}
        self.is_silent(optional, data)
        self.doubts(optional, f"1,{SSN}\n2,{SSN}\n", "line 1")

    def test_a_header_that_has_lost_its_line_end(self) -> None:
        header = {"when": "$1 = 'H'"}
        fmt = {"header": header, "columns": ["id", "name", "ssn"], **BY_NAME}
        self.doubts(fmt, f"H,20240101,ACME1,Ida Fenn,{SSN}\n2,Bo,111-22-3333\n", "line 1",
                    {"header": {**header, "ragged": True}}, {"header": {**header, "columns": list("abcde")}})
        self.doubts({**fmt, "header": {**header, "columns": ["tag", "day"]}},
                    f"H,20240101,Ida,{SSN}\n", "line 1")
        for top in ("H,20240101,ACME,0001", "H,1,ACME,2024-01-01", "H,ACME,987-65-4321",
                    "H,1,ACME,20240101120000"):
            self.is_silent(fmt, f"{top}\n2,Bo,111-22-3333\n")
        tagged = {"header": header, "records": [{"when": "$1 = 'C'", **BY_POSITION}, {"keep": "*"}]}
        self.doubts(tagged, f"H,20240101C,Ida,Leeds\nP,{SSN}\nC,Bo,York\n", "line 1")
        self.doubts(tagged, f"H,20240101C,Ida,Leeds\nP,{SSN}\n", "line 1")
        self.is_silent(tagged, "H,ACMEC,North,Leeds\nC,Bo,York\n")
        wide = {"header": header, "mask": {"$2": "fpe"}, "keep": "*"}
        self.doubts(wide, f"H,20241,Ida,Fenn,{SSN},12.50\n2,Bo,Vale,1975-03-04,7\n", "line 1")
        fixed = {**FIXED, "header": {"when": "substr($0, 1, 3) = 'HDR'"}}
        self.doubts(fixed, f"HDR20240101Zürich      {SSN}\nYork        111-22-3333\n", "line 1")
        self.is_silent(fixed, f"HDR20240101 CUSTOMERS OF THE NORTH, PAGE 1\nYork        {SSN}\n")

    def test_a_record_joined_on_after_the_trailer(self) -> None:
        trailer = {"when": "$1 = 'T'"}
        fmt = {"trailer": trailer, "columns": ["id", "name", "ssn"], **BY_NAME}
        body = "1,Bo,111-22-3333\n"
        self.doubts(fmt, f"{body}T,12,Ida,{SSN}\n", "line 2", {"trailer": {**trailer, "ragged": True}},
                    {"trailer": {**trailer, "columns": list("abcd")}})
        self.doubts({**fmt, "trailer": {"when": "$1 like 'END%'"}}, f"{body}END00012,Ida,{SSN}\n", "line 2")
        self.doubts({**fmt, "trailer": {**trailer, "columns": ["tag", "count"]}},
                    f"T,02,Ida,x{SSN}\n", "line 1")
        tagged = {"trailer": trailer, "records": [{"when": "$1 = 'C'", **BY_POSITION}, {"keep": "*"}]}
        self.doubts(tagged, f"C,Bo,York\nT,1C,Ida,{SSN}\n", "line 2")
        self.doubts(tagged, f"P,1\nT,1C,Ida,{SSN}\n", "line 2")
        wide = {"trailer": trailer, **BY_POSITION}
        self.doubts(wide, f"1,Bo,Vale,1975-03-04,7\nT,12,Ida,Fenn,{SSN},12.50\n", "line 2")
        fixed = {**FIXED, "trailer": {"when": "substr($0, 1, 3) = 'TRL'"}}
        self.doubts(fixed, f"York        111-22-3333\nTRL0001Zürich      {SSN}\n", "line 2")
        self.doubts(fixed, f"York        A1\n{'TRL0001':23}Leeds       {SSN}\n", "line 2")

    def test_a_record_joined_to_a_plain_line_among_json_or_cobol_records(self) -> None:
        ends = {"header": {"when": "substr($0, 1, 1) = 'H'"}, "trailer": {"when": "substr($0, 1, 1) = 'T'"}}
        lines, record = {"type": "jsonl", **BY_NAME, **ends}, json.dumps({"ssn": SSN})
        self.doubts(lines, f"H 1{record}\nT 1\n", "line 1")
        self.doubts(lines, f"H 1\n{record}\nT 1{record}\n", "line 3")
        self.is_silent(lines, f'H {{"of": {{"day": 1}}}}\n{record}\nT|{{"count":1}}\n')
        cobol = {**FIXED, **ends,
                 "columns": [{"name": "town", "pic": "X(4)"}, {"name": "ssn", "pic": "X(11)"}]}
        self.doubts(cobol, f"H\n{'T001':15}York{SSN}\n", "line 2",
                    {"trailer": {**ends["trailer"], "ragged": True}})
        header = {**ends["header"], "columns": [{"name": "tag", "pic": "X(4)"}]}
        self.doubts({**cobol, "header": header}, f"H001York{SSN}\nT\n", "line 1")
        self.is_silent(cobol, f"H CUSTOMERS OF THE NORTH\nYork{SSN}\n{'T':80}\n")

    def test_ordinary_trailers(self) -> None:
        fmt = {"trailer": {"when": "$1 like 'T%'"}, **BY_POSITION}
        for body, end in (("1,4000123456,9.50", "T,1,4000123456,9.50"),
                          ("1,Bo,Vale,3,4", "TOTAL,All,All,3,4"),
                          ("1,Bo,York", "T,1,2024-01-01,ACME,ops@acme.example"), ("1,Bo", "T,END OF FILE,1"),
                          ("1,Chai,1,18.00,39", "T,1,20240101,ACME,1,18.00,39")):
            self.is_silent(fmt, f"{body}\n{end}\n")
        tagged = {"trailer": {"when": "$1 = 'T'"}, "records": [{"when": "$1 = 'C'", **BY_POSITION}]}
        for end in ("T,C,1,0", "T,NUM_C,1,0", "T,ABC,1,0"):
            self.is_silent(tagged, f"C,Bo,7\n{end}\n")
        fixed = {**FIXED, "trailer": {"when": "substr($0, 1, 3) = 'TRL'"}}
        for end in (f"{'TRL0001':46}", "TRL" + "0123456789" * 4 + "000", "TRL END OF THE FILE OF CUSTOMERS"):
            self.is_silent(fixed, f"York        {SSN}\n{end}\n")

    def test_a_damaged_record_that_is_alone_of_its_type(self) -> None:
        only = 'the only "body" record'
        self.doubts(BY_POSITION, f"1,Fenn,{SSN},York\n", only, {"ragged": True}, {"columns": list("abcd")})
        self.doubts(BY_POSITION, f"1,111-22-3333,York2,{SSN},Bath\n", only)
        self.doubts(BY_POSITION, f"1,,ida@mail.example,x{SSN}\n", only)
        for sound in (f"1,{SSN},York", "1,Ida,shop@acme.example", "400012345678,Ida,20240101120000"):
            self.is_silent(BY_POSITION, sound + "\n")
        self.is_silent({"mask": {"$2": "fpe", "$4": "fpe"}, "keep": "*"}, f"1,{SSN},x,{SSN},y\n")
        fmt = {"records": [{"name": "batch", "when": "$1 = 'B'", "keep": "*"},
                           {"when": "$1 = 'C'", **BY_POSITION}]}
        self.doubts(fmt, f"B,7,NorthC,Ida,x{SSN}\nC,Bo,York\n", 'the only "batch" record')
        self.doubts(fmt, f"B,7C,Ida,x{SSN}\n", 'the only "batch" record')
        self.is_silent(fmt, "B,ABC,North,Leeds\nC,Bo,York\n")

    def test_a_comment_that_has_lost_its_line_end(self) -> None:
        fmt = {"comment": "#", "columns": ["id", "ssn"], **BY_NAME}
        self.doubts(fmt, f"1,a\n# north, part 12,{SSN}\n", "line 2")
        self.is_silent(fmt, "1,a\n# north, part 1, 2024-01-01 12:00:00\n")
        self.doubts({**FIXED, "comment": "#"}, f"# northLeeds       {SSN}\n", "line 1")
        self.is_silent({**FIXED, "comment": "#"}, "# customers of the north and west\nYork\n")

    def test_a_line_that_is_padded_by_bytes(self) -> None:
        self.doubts(FIXED, f"Leeds       {SSN}\n東京都港{SSN}\n", "line 2", {"unit": "bytes"},
                    {"unit": "characters"})
        self.doubts({**FIXED, "encoding": "CP932"}, f"東京都港区北{SSN}\n".encode("cp932"), "line 1",
                    {"unit": "bytes"})
        self.is_silent(FIXED, f"Zürich      {SSN}\n")

    def test_a_record_inside_a_kept_field(self) -> None:
        for end in ("\n", "\r\n"):
            data = f'id,ssn,note\n1,a,"cut, off\n\n2,{SSN},ok\n3,b,tv 12"\n'.replace("\n", end)
            self.doubts(BY_NAME, data, 'field "note"', {"multiline": True})
        self.is_silent(BY_NAME, 'id,ssn,note\n1,a,"two, short\nlines, here"\n2,"x\na,b,c\ny",z\n')


class Keys(DoubtTest):
    def test_a_passphrase_that_looks_like_a_mistake(self) -> None:
        path = self.write("secrets/production.key", KEY)
        self.write("in", "")
        for key in (KEY[:63], KEY[:62], KEY + "0", "0x" + KEY, KEY[:9] + "O" + KEY[10:], f"'{KEY}'",
                    "\ufeff" + KEY,
                    f"MASKFILE_KEY={KEY}", str(path), "secrets/production.key", "${MASKFILE_KEY_SECRET}",
                    "$MASKFILE_KEY_SECRET", "{{ secrets.mask_key }}", json.dumps({"SecretString": KEY})):
            with self.subTest(key=key):
                run = self.attempt(BY_NAME, f"ssn\n{SSN}\n", "-q", key=key)
                self.assertEqual((run.status, run.stderr.count("key_id")), (0, 1), run.stderr)
                refused = self.attempt({**BY_NAME, "version": 2}, f"ssn\n{SSN}\n", key=key)
                self.assertEqual(refused.status, 2)
                self.assertNotIn(key[3:19], run.stderr + refused.stderr)

    def test_a_key_file_in_utf_16(self) -> None:
        self.write("key", (KEY + "\r\n").encode("utf-16"))
        run = self.attempt({**BY_NAME, "version": 2}, f"ssn\n{SSN}\n", "--key-file", "key")
        self.assertEqual(run.status, 2)
        self.assertIn("UTF-16", run.stderr)

    def test_a_pinned_or_ordinary_passphrase_is_no_doubt(self) -> None:
        pin = self.call("key-id", key=KEY[:63]).stdout.decode().strip()
        self.is_silent({**BY_NAME, "key_id": pin}, f"ssn\n{SSN}\n", key=KEY[:63])
        for key in ("correct horse battery staple", "$ecret-with-a-dollar", KEY[:32]):
            self.is_silent(BY_NAME, f"ssn\n{SSN}\n", key=key)

    def test_the_only_copy_and_a_random_key(self) -> None:
        for version, flags, status, warns in ((1, (), 0, True), (2, (), 2, True),
                                              (2, ("--random-key",), 0, False)):
            self.write("fmt.json", {**BY_NAME, "version": version})
            self.write("in", f"ssn\n{SSN}\n")
            run = self.call("-q", "--format", "fmt.json", "--in-place", *flags, "in", key=None)
            self.assertEqual((run.status, "--random-key" in run.stderr), (status, warns), run.stderr)
            self.assertEqual(SSN.encode() in self.read("in"), status != 0)

    def test_a_first_try_needs_no_key_and_a_random_one_excludes_another(self) -> None:
        run = self.attempt({**BY_NAME, "version": 2}, f"ssn\n{SSN}\n", "-q", key=None)
        self.assertEqual((run.status, "random" in run.stderr), (0, True))
        self.refuses(BY_NAME, f"ssn\n{SSN}\n", 2, "--random-key", hides=SSN, flags=("--random-key",))
