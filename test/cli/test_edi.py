"""The x12, edifact and hl7 dialects, and the shipped formats that init starts from."""
import json
import re
from typing import Any

from harness import ROOT, CliTest

ISA = ("ISA*00*          *01*SESAME42  *ZZ*CLINIC         *ZZ*PAYER          "
       "*260302*0915*^*00501*000000417*0*T*:~")
X12 = (ROOT / "examples/x12/input.x12").read_text()
EDIFACT = (ROOT / "examples/edifact/input.edi").read_text()
HL7 = (ROOT / "examples/hl7v2/input.hl7").read_bytes().decode()


def masking(dialect: str, tag: str, **rules: Any) -> dict[str, Any]:
    """`at_3="fpe"` masks $3 of the segments with this tag, and `from_3` masks $3.. of them."""
    mask = {"$" + name.split("_")[1] + (".." if name.startswith("from") else ""): rule for name,
            rule in rules.items()}
    return {"version": 2, "dialect": dialect,
            "records": [{"when": f"$1 = '{tag}'", "mask": mask, "keep": "*"}, {"keep": "*"}]}


def constant(value: str) -> dict[str, str]:
    return {"algorithm": "constant", "value": value}


def second_part(separator: str) -> dict[str, Any]:
    return {"algorithm": "split", "separator": separator, "parts": ["keep", constant("new")], "each": "keep"}


def wrapped(text: str, width: int, end: str = "\n") -> str:
    return "".join(text[at:at + width] + end for at in range(0, len(text), width))


def translated(text: str, old: str, new: str) -> str:
    return text.translate(str.maketrans(old, new))


class X12Dialect(CliTest):
    def test_separators_come_from_isa_and_rules_see_the_usual_ones(self) -> None:
        data, out = ISA + "SV1*HC:old:25^A*1~", ISA + "SV1*HC:new:25^A*1~"
        for marks in ("*:^~", "|>!'", ":*~^", "\x1d\x1f\x1e\x1c", "*:^\n", "*:^\r"):
            self.gives(masking("x12", "SV1", at_2=second_part(":")), translated(data, "*:^~", marks),
                       translated(out, "*:^~", marks))

    def test_a_result_never_adds_a_separator(self) -> None:
        self.gives(masking("x12", "NM1", at_2="redact"), ISA + "NM1*OTTO*1~", ISA + "NM1*XXXX*1~")
        self.gives(masking("x12", "NM1", from_2="redact"), ISA + "NM1*OTTO**É*V~", ISA + "NM1*XXXX**X*X~")
        for mark in ":^~\n":
            self.refuses(masking("x12", "NM1", at_2=constant(f"a{mark}b")), ISA + "NM1*Otto~", 1, "segment 2",
                         "separator")

    def test_isa_keeps_its_widths_and_separators(self) -> None:
        fmt = masking("x12", "ISA", at_5=constant("A LONGER PASSWORD"), at_7=constant("C"), at_9="blank",
                      at_17="blank")
        out = ISA.replace("SESAME42  ", "A LONGER P").replace("CLINIC", "C     ").replace("PAYER", "     ")
        self.gives(fmt, ISA, out)
        self.gives(masking("x12", "ISA", from_2="redact"), ISA, "ISA" + re.sub(r"\w", "X", ISA[3:]))
        self.refuses(masking("x12", "ISA", at_5="hash"), ISA, 1, "wider", hides="SESAME")

    def test_a_file_may_be_wrapped_at_any_column(self) -> None:
        fmt, line = (ROOT / "examples/x12/format.json").read_text(), X12.replace("\n", "")
        masked = self.mask(fmt, line).decode()
        for width, end in ((80, "\r\n"), (105, "\n"), (104, "\n"), (2, "\n")):
            self.gives(fmt, wrapped(line, width, end), wrapped(masked, width, end))

    def test_one_stray_line_break_is_no_wrapping(self) -> None:
        data = f"{ISA}GS*\nHC~{'HL*1~' * 50}"
        self.gives({"dialect": "x12", "keep": "*"}, data, data)

    def test_a_file_needs_its_envelope_and_one_set_of_separators(self) -> None:
        fmt = masking("x12", "NM1", at_2="fpe")
        self.gives(fmt, "", "")
        joined = f"\ufeff\n{ISA}\r\n\r\n{ISA.replace('^', 'U')}  \n\x1a"
        self.gives(fmt, joined, joined)
        for data in ("NM1*Otto~", ISA[:60] + "Otto", ISA.replace(":", "*") + "NM1*Otto~"):
            self.refuses(fmt, data, 1, "ISA")
        for other in ("|:~", "*>~", "*:!"):
            self.refuses(fmt, ISA + translated(ISA + "NM1*Otto~", "*:~", other), 1, "other separators")
        self.refuses(fmt, ISA + "NM1*A~Otto~", 1, "segment 3", "tag")

    def test_an_element_with_a_value_must_be_listed(self) -> None:
        fmt = {"dialect": "x12", "records": [{"when": "$1 = 'ISA'", "keep": "*"},
                                             {"mask": {"$3": "redact"}, "keep": ["$1", "$4"]}]}
        self.gives(fmt, ISA + "N3**A*B*~N3~", ISA + "N3**X*B*~N3~")
        self.refuses(fmt, ISA + "N3**A*B*Otto~", 1, '"$5"')
        self.refuses(fmt, ISA + "N3*Otto~", 1, '"$2"')
        self.refuses({"dialect": "x12", "drop": ["$2"], "keep": "*"}, ISA + "N3*Otto~", 2, "blank")


class EdifactDialect(CliTest):
    def test_released_marks_are_text_and_stay_released(self) -> None:
        note = {"algorithm": "free_text", "words": ["O'Neil"], "replacement": constant("D'Arcy")}
        data = "UNA:+.? 'UNB+UNOC:3'FTX+a?:b:O?'Neil ?+1 why??:c+x'"
        for marks in (":+?'", "|^\\~"):
            text = translated(data, ":+?'", marks).replace("O\\~", "O'")
            self.gives(masking("edifact", "FTX", at_2=note), text,
                       text.replace("O?'Neil", "D?'Arcy").replace("O'Neil", "D'Arcy"))

    def test_a_result_is_released(self) -> None:
        fmt = masking("edifact", "FTX", at_2=constant("a+b:c'd?e*"))
        self.gives(fmt, "UNB+UNOC:3'FTX+x'", "UNB+UNOC:3'FTX+a?+b?:c?'d??e*'")
        self.gives(fmt, "UNB+UNOC:4'FTX+x'", "UNB+UNOC:4'FTX+a?+b?:c?'d??e?*'")
        self.gives(fmt, "UNB\x1dUNOB\x1f1\x1cFTX\x1dx\x1c", "UNB\x1dUNOB\x1f1\x1cFTX\x1da+b:c'd?e*\x1c")

    def test_a_line_break_may_part_a_release_character_from_its_mark(self) -> None:
        fmt, line = (ROOT / "examples/edifact/format.json").read_text(), EDIFACT.replace("\n", "")
        self.gives(fmt, wrapped(line, 1), wrapped(self.mask(fmt, line).decode(), 1))


class Hl7Dialect(CliTest):
    def test_escapes_are_decoded_and_kept(self) -> None:
        note = {"algorithm": "free_text", "words": ["Zoé"], "replacement": constant("A^B")}
        data = "MSH|^~\\&|A\rNTE|x\\S\\y^\\H\\Zoé\\N\\ \\.br\\Zo\\XC3A9\\ \\F\\ C:\\E\\ \\Zlocal\\|z\r"
        out = data.replace("Zoé", "A\\S\\B").replace("Zo\\XC3A9\\", "A\\S\\B")
        self.gives(masking("hl7", "NTE", at_2=note), data, out)
        self.gives(masking("hl7", "NTE", at_2=constant("|~&\\\r")), "MSH|^~\\&\nNTE|x\n",
                   "MSH|^~\\&\nNTE|\\F\\\\R\\\\T\\\\E\\\\X0D\\\n")

    def test_separators_come_from_msh_and_are_never_masked(self) -> None:
        self.gives(masking("hl7", "PID", at_2=second_part("^")), "MSH#@!$%#A\rPID#a@b@c^d\r",
                   "MSH#@!$%#A\rPID#a@new@c^d\r")
        self.gives(masking("hl7", "MSH", from_2="blank"), "\vMSH|^~\\&|A|B\r\x1c\r", "\vMSH|^~\\&|\r\x1c\r")
        self.gives(masking("hl7", "PID", at_2="redact"), 'MSH|^~\\&\rPID|""\r', 'MSH|^~\\&\rPID|""\r')
        self.refuses(masking("hl7", "PID", at_2="redact"), "MSH|^~\\&\rMSH#^~\\&\rPID#Otto\r", 1,
                     "other separators")


class ShippedFormats(CliTest):
    def drafted(self, data: str | bytes, status: int = 0) -> tuple[dict[str, Any], str]:
        self.write("sample", data)
        run = self.call("init", "sample")
        self.assertEqual(run.status, status, run.stderr)
        return json.loads(run.stdout), run.stderr

    def test_init_gives_the_shipped_format(self) -> None:
        for name in ("x12", "edifact", "hl7v2", "nacha", "bai2"):
            folder = ROOT / "examples" / name
            draft, _ = self.drafted(next(folder.glob("input.*")).read_bytes())
            self.assertEqual(draft, json.loads((folder / "format.json").read_text()), name)

    def test_nacha_without_line_ends(self) -> None:
        data, expected = ((ROOT / "examples/nacha" / name).read_text().replace("\n", "")
                          for name in ("input.ach", "expected.ach"))
        self.gives(self.drafted(data)[0], data, expected)

    def test_a_person_is_masked_alike_and_tags_and_qualifiers_stay(self) -> None:
        out = self.mask(self.drafted(X12)[0], X12).decode()
        before, after = ([line.rstrip("~").split("*") for line in text.splitlines()] for text in (X12, out))
        self.assertEqual([(s[0], len(s)) for s in before], [(s[0], len(s)) for s in after])
        results: dict[str, set[str]] = {}
        for old, new in zip(before, after):
            for value, result in zip(old, new):
                results.setdefault(value.strip(), set()).add(result.strip())
        for value in ("FENNIMORE", "IDA", "W447190226", "123456789", "19840309", "88120345", "987654320",
                      "1234567893",
                      "12 MILL LANE", "CHELMSFORD", "01824", "SESAME42", "ASK5530917", "1987654320"):
            self.assertEqual(len(results[value]), 1, value)
            self.assertNotIn(value, out)
        for code in ("IL", "QC", "MI", "XX", "SY", "D8", "RD8", "TE", "EM", "MA", "99991231", "HC:99213:25",
                     "185"):
            self.assertEqual(results[code], {code})
        self.assertEqual(len(set(re.findall(r"(?:DTP\*472\*R?D8|DTM\*(?:232|472|150))\*(\d{8})", out))), 1)
        self.write("masked", out)
        self.assertEqual(self.call("verify", "--format", "fmt.json", "in", "masked").status, 0)

    def test_no_description_or_reference_of_a_known_segment_stays(self) -> None:
        fmt = (ROOT / "examples/x12/format.json").read_text()
        for segment in ("SVC*HC:1*2*2**1*HC:2:::::SEEN BY QUILL", "HLH*N*66*180*170*TOLD BY QUILL",
                        "IDC*QUILL55*H", "BHT*0019*00*QUILL7*20260302", "BGN*00*QUILL7*20260302***QUILL6",
                        "CN1*04*100**QUILL9",
                        "HCP*03*100*10*QUILL5", "CR3*I*MO*6**ASK QUILL", "DN1*3*2*Y*ASK QUILL"):
            data = re.sub(r"NTE[^~]*", segment, X12)
            self.assertNotIn(b"QUILL", self.mask(fmt, data), segment)

    def test_dates_move_without_the_id_that_they_move_by(self) -> None:
        data = X12.replace("NM1*IL*1*FENNIMORE*IDA****MI*W447190226", "NM1*IL*1*FENNIMORE*IDA")
        out = self.mask(self.drafted(data)[0], data).decode()
        self.assertRegex(out, r"DTP\*291\*D8\*(?!20260112)202\d{5}~")

    def test_edifact_regions_carriers_and_marks(self) -> None:
        data = ("UNH+1+ORDERS:D:96A:UN+QUILL1'NAD+DP+++Otto+1 Way+Leeds+Quillshire+LS1 4AP+GB'"
                "TDT+20++30+31+::9:Quill Haulage+++:::QUILL 12'EQD+CN+QUILL123'PCI+24+For Quill'UNT+6+1'")
        out = self.mask(self.drafted(data)[0], data).decode()
        self.assertNotIn("quill", out.lower())
        self.assertRegex(out, r"\+GB'TDT\+20\+\+30\+31\+::9:.*'EQD\+CN\+.*'PCI\+24\+")

    def test_segment_counts_are_verified(self) -> None:
        for data, name in ((X12, "x12"), (EDIFACT, "edifact")):
            fmt = (ROOT / "examples" / name / "format.json").read_text()
            lines = data.splitlines(keepends=True)
            for damaged in (lines[:8] + lines[9:], lines[:-1], lines[:20], lines[:9] + lines[8:]):
                self.refuses(fmt, "".join(damaged), 1, "total", hides="ENNIMORE"
                             if name == "x12" else "Fennimore")

    def test_edifact_groups_and_bare_messages(self) -> None:
        message = "UNH+1+ORDERS:D:96A:UN'CTA+IC+:Otto Vale'UNT+3+1'"
        group = f"UNG+ORDERS+A+B+260302:0915+1'{message * 2}UNE+2+1'"
        for data in (f"UNB+UNOC:3+A+B+260302:0915+7'\n{group}UNZ+1+7'", message):
            self.assertNotIn(b"Otto", self.mask(self.drafted(data)[0], data))

    def test_an_unknown_segment_is_masked_or_stops_the_run(self) -> None:
        data = X12.replace("NTE*ADD*", "ZZ9*Otto*")
        self.refuses((ROOT / "examples/x12/format.json").read_text(), data, 1, "segment 24")
        draft, said = self.drafted(data)
        self.assertIn("ZZ9", said)
        self.assertRegex(self.mask(draft, data).decode(), r"ZZ9\*(?!Otto)\w{4}\*(?!IDA)\w{3} \w{4} ")
        self.refuses(draft, data.replace("ZZ9", "ZZ8"), 1, "segment 24")

    def test_hl7_with_other_separators_gives_the_same_results(self) -> None:
        fmt = self.drafted(HL7)[0]
        masked = self.mask(fmt, HL7).decode()
        self.gives(fmt, translated(HL7, "|^~&", "!$%="), translated(masked, "|^~&", "!$%="))
