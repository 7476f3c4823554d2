"""Runs every example.

In a folder of examples/, `input.EXT` is masked by `format.json` into `expected.EXT`, and `NAME.input.EXT` by
`NAME.json` into `NAME.expected.EXT`, under the example key. A format that extracts values has
`expected.metadata.jsonl` too. patients/safe-harbor has further formats for the inputs of the folder above it.
UPDATE_EXAMPLES=1 rewrites the expected files.
"""
import json
import os
from pathlib import Path

from harness import ROOT, TUNINGS, CliTest, rows

# The plugin example needs its library, and has a test of its own.
SAMPLES = sorted(path for path in ROOT.glob("examples/*/*input.*") if path.parent.name != "plugin")


def format_of(sample: Path) -> Path:
    name = sample.name.rpartition("input.")[0]
    return sample.with_name(f"{name or 'format.'}json")


class Examples(CliTest):
    def test_each_gives_its_expected_output(self) -> None:
        self.assertTrue(SAMPLES)
        for sample in SAMPLES:
            prefix, _, ending = sample.name.rpartition("input.")
            outputs = {"out": sample.with_name(f"{prefix}expected.{ending}")}
            flags = []
            if '"extract":' in json.dumps(json.loads(format_of(sample).read_text())):
                outputs["metadata"] = sample.with_name(f"{prefix}expected.metadata.jsonl")
                flags = ["--metadata", "metadata"]
            for tuning in TUNINGS:
                with self.subTest(sample=sample, tuning=tuning):
                    run = self.call("--format", str(format_of(sample)), *flags, *tuning, str(sample), "out")
                    self.assertEqual(run.status, 0, run.stderr)
                    self.assertNotEqual(self.read("out"), sample.read_bytes())
                    for name, expected in outputs.items():
                        if os.environ.get("UPDATE_EXAMPLES"):
                            expected.write_bytes(self.read(name))
                        self.assertEqual(self.read(name), expected.read_bytes())


class SafeHarbor(CliTest):
    FOLDER = ROOT / "examples/patients/safe-harbor"

    def masked(self, table: str, data: str) -> bytes:
        self.write("in", data)
        run = self.call("--format", str(self.FOLDER / f"{table}.json"), "in", "out")
        self.assertEqual(run.status, 0, run.stderr)
        return self.read("out")

    def test_each_table_gives_its_expected_output_with_no_day_or_month(self) -> None:
        samples = sorted(self.FOLDER.parent.glob("*.input.csv"))
        self.assertTrue(samples)
        for sample in samples:
            table = sample.name.partition(".")[0]
            with self.subTest(table=table):
                output = self.masked(table, sample.read_text())
                expected = self.FOLDER / f"{table}.expected.csv"
                if os.environ.get("UPDATE_EXAMPLES"):
                    expected.write_bytes(output)
                self.assertEqual(output, expected.read_bytes())
                self.assertNotRegex(output.decode(), r"\b\d{4}-(?!01-01(T00:00:00Z)?[,\n])\d\d-\d\d")

    def test_a_great_age_and_a_thinly_peopled_area_are_hidden(self) -> None:
        data = (self.FOLDER.parent / "patients.input.csv").read_text()
        data = data.replace("1941-", "1921-").replace("01854", "03601")
        names, *people = rows(self.masked("patients", data))
        self.assertEqual([[person[names.index(name)] for name in ("BIRTHDATE", "ZIP")] for person in people],
                         [["1984-01-01", "01800"], ["1934-01-01", "00000"]])


class FeedsStillLoad(CliTest):
    def entries(self, sec: str, *details: tuple[int, str, str]) -> list[str]:
        """Masks a NACHA batch of debits, each an amount, the id field and the discretionary field."""
        top = (ROOT / "examples/nacha/input.ach").read_text().splitlines()[:2]
        lines = [f"627117654323{'4471902265':17}{cents:010}{number:15}{'IDA FENN':22}{kind:2}0071234560000001"
                 for cents, number, kind in details]
        figures = f"{11765432 * len(lines):010}{sum(detail[0] for detail in details):012}{0:012}"
        ends = [f"8225{len(lines):06}{figures}1987654320{'':25}071234560000001",
                f"9000001000001{len(lines):08}{figures}{'':39}"]
        data = "\n".join([top[0], top[1].replace("PPD", sec), *lines, *ends, ""])
        return self.mask((ROOT / "examples/nacha/format.json").read_text(), data).decode().splitlines()[2:-2]

    def test_nacha_amounts_stay_within_their_limits(self) -> None:
        limits = {"RCK": 250000, "XCK": 250000, "ARC": 2500000, "BOC": 2500000, "POP": 2500000}
        for sec, limit in limits.items():
            entries = self.entries(sec, *((limit - cents, "1042", "") for cents in range(1, 30)))
            self.assertTrue(all(0.89 * limit < int(entry[29:39]) < limit for entry in entries), sec)

    def test_nacha_codes_inside_masked_fields_stay(self) -> None:
        card, = self.entries("SHR", (100, "072812345678901", "01"))
        self.assertRegex(card[39:54], r"0728(?!12345678901)\d{11}")
        check, = self.entries("POP", (100, "104277   DOVEDE", ""))
        self.assertRegex(check[39:54], r"(?!104277)\d{6}   (?!DOVE)[A-Z]{4}DE")
        self.assertEqual(self.entries("TRC", (100, "104277", "01"))[0][76:78], "01")

    def test_hl7_words_that_end_like_a_segment_name_are_no_lost_line_end(self) -> None:
        line = "MSH|^~\\&\rOBR|1|||80061^LIPID|||\rOBX|1|NM|57698-3^LIPID|1|200|mg/dL|<200|H\r"
        self.gives((ROOT / "examples/hl7v2/format.json").read_text(), line, line)
