"""GnuCOBOL writes records, init drafts their format from the copybook, and GnuCOBOL reads the masked ones."""
import subprocess
from decimal import Decimal
from pathlib import Path

from harness import CliTest, rows

SOURCES = Path(__file__).parent / "cobol"
# They differ in the size of small binary items and in how a zoned number spells its sign.
DIALECTS = ([], ["-std=ibm", "-fsign=EBCDIC"])


class GnuCobol(CliTest):
    def run_program(self, *command: str) -> list[list[str]]:
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line.split() for line in done.stdout.splitlines()]

    def test_the_program_that_wrote_a_file_reads_and_totals_the_masked_one(self) -> None:
        for dialect in DIALECTS:
            with self.subTest(dialect=dialect):
                self.run_program("cobc", "-x", *dialect, "-I", str(SOURCES), str(SOURCES / "ledger.cob"))
                self.run_program("./ledger", "write", "./real")
                draft = self.call("init", "--copybook", str(SOURCES / "ledger.cpy"), "real")
                self.assertEqual(draft.status, 0, draft.stderr)
                self.mask(draft.stdout, self.read("real"))
                before, after = (self.run_program("./ledger", "read", name) for name in ("./real", "./out"))
                self.assertEqual((len(before), len(after)), (200, 200))
                for old, new in zip(before, after):
                    self.assertTrue(all(a != b for a, b in zip(old[:3], new[:3])), (old, new))
                    for real, masked in zip(map(Decimal, old[-8:]), map(Decimal, new[-8:])):
                        self.assertTrue(masked != real and 0.5 < masked / real < 1.5, (old, new))

                table = "id,ssn\n" + "".join(f"{int(entry[0])},{entry[1]}\n" for entry in before)
                joined = rows(self.mask({"mask": {"id": "integer", "ssn": "us_ssn"}}, table))[1:]
                self.assertEqual(joined, [[str(int(entry[0])), entry[1]] for entry in after])
