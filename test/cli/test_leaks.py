"""Runs the leak oracle of leaks/ on a seeded sample of each damage to each case.

LEAK_TRIALS sets how many of each are tried, LEAK_SEED which, and LEAK_CASES is a pattern for the cases.
"""
import json
import os
import random
import re
import shutil

from harness import ROOT, CliTest
from leaks.case import Case, Planter
from leaks.cases import CASES
from leaks.damage import DAMAGES
from leaks.examples import case_of_example, with_planted_words
from test_examples import SAMPLES, format_of

TRIALS = int(os.environ.get("LEAK_TRIALS", 1))
SEED = os.environ.get("LEAK_SEED", "")
CHOSEN = re.compile(os.environ.get("LEAK_CASES", ""))
# Setting bad records aside lets a run go on to what follows them.
FLAGS = [[], ["--max-rejects", "99"], ["--max-rejects", "99", "--chunk-size", "1"]]
# These have no sample that a format file alone masks.
OTHER_EXAMPLES = {"guide", "plugin", "recipes"}


class Leaks(CliTest):
    def shown(self, case: Case, data: bytes, *flags: str) -> tuple[int, bytes]:
        """The exit status, and all that the run let out. Standard output also has what a failed run wrote."""
        for folder in ("set", "outputs"):
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        (self.folder / "outputs").mkdir()
        (self.folder / "report").unlink(missing_ok=True)
        for name, content in {**case.rest_of_folder, case.path_in_folder or "in": data}.items():
            self.write(f"set/{name}", content)
        paths = ("set", "outputs/set") if case.path_in_folder else ("set/in", "-")
        run = self.call("--format", "case.json", "-v", "--report", "report", *case.flags, *flags, *paths)
        self.assertIn(run.status, (0, 1), run.stderr)
        # Hashes and timings are digits that could match by chance.
        report = re.sub(rb'"[0-9a-f]{64}"', b"", self.read("report"))
        fails_late = case.trusts_first_record or case.trusts_trailer
        output = b"" if run.status != 0 and fails_late else run.stdout
        output += b"".join(self.read(name) for name in self.names() if name.startswith("outputs/"))
        return run.status, output + run.stderr.encode() + report

    def is_sound(self, case: Case) -> bool:
        for name, content in case.files.items():
            self.write(name, content)
        self.write("case.json", {**case.format, "version": 2})
        status, shown = self.shown(case, case.data)
        return status == 0 and not case.leaked_in(shown)

    def holds(self, name: str, case: Case) -> None:
        self.assertTrue(case.secrets and self.is_sound(case), "the undamaged file must mask")
        whole = b"".join([case.data, *case.rest_of_folder.values()])
        self.assertEqual(case.leaked_in(whole), case.secrets, "each secret must be there to find")
        for damage in DAMAGES:
            rng = random.Random(f"{SEED} {name} {damage.__name__}")
            files = [] if damage.__name__ in case.blind_to else list(damage(case))
            with self.subTest(case=name, damage=damage.__name__):
                for data in rng.sample(files, min(TRIALS, len(files))):
                    flags = rng.choice(FLAGS)
                    shown = self.shown(case, data, *flags)[1]
                    at = len(os.path.commonprefix([data, case.data]))
                    place = f"{flags} at byte {at}: {data[max(at - 60, 0):at]!r} {data[at:at + 60]!r}"
                    self.assertFalse(case.leaked_in(shown), place)

    def test_every_file_type(self) -> None:
        for name in filter(CHOSEN.search, CASES):
            with self.subTest(case=name):
                self.holds(name, CASES[name](Planter(random.Random(SEED + name))))

    def test_every_example(self) -> None:
        folders = {path.name for path in (ROOT / "examples").iterdir() if path.is_dir()}
        self.assertEqual(folders - {sample.parent.name for sample in SAMPLES} - OTHER_EXAMPLES, {"shop"})
        for sample in SAMPLES:
            name = f"{sample.parent.name}/{sample.name}"
            if not CHOSEN.search(name):
                continue
            with self.subTest(case=name):
                expected = sample.with_name(sample.name.replace("input.", "expected."))
                case = case_of_example(sample, format_of(sample), expected)
                planted = with_planted_words(case, random.Random(SEED + name))
                # A word may be more than a value, as a month's name is.
                self.holds(name, planted if self.is_sound(planted) else case)

    def test_the_shop_as_init_drafts_it(self) -> None:
        shop = ROOT / "examples/shop"
        draft = json.loads(self.call("init", f"{shop}/extract", "--schema", f"{shop}/schema.sql").stdout)
        files = {path.name: path.read_bytes() for path in sorted((shop / "extract").iterdir())}
        for name in (name for name in files if CHOSEN.search(f"shop/{name}")):
            self.holds(f"shop/{name}", Case(
                draft, files[name], ["32001", "32002", "Fenn", "Otto", "Vale"],
                names_row=files[name].decode().partition("\n")[0], path_in_folder=name,
                rest_of_folder={other: data for other, data in files.items() if other != name},
                # Both tables have three columns, and --max-rejects sets the second names row aside.
                blind_to=("another_table_appended",)))

    def test_the_oracle_sees_a_leak_in_a_folder(self) -> None:
        case = CASES["folder"](Planter(random.Random(1)))
        case.format["copy"] = "staff-2.csv"
        self.assertFalse(self.is_sound(case))
        self.assertEqual(self.shown(case, case.data)[0], 0)

    def test_the_oracle_sees_a_leak(self) -> None:
        case = CASES["names_row"](Planter(random.Random(1)))
        case.format = {"mask": {"$2": "last_name", "$4": "fpe"}, "keep": "*", "ragged": True}
        self.assertTrue(self.is_sound(case))
        self.assertTrue(case.leaked_in(self.shown(case, case.data.replace(b"\n1,", b"\n1;"))[1]))
