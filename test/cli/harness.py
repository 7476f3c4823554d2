"""Runs the real program in a scratch folder. MASKFILE names the binary."""
import csv
import functools
import io
import json
import os
import re
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BINARY = str(Path(os.environ.get("MASKFILE", ROOT / "build/maskfile")).resolve())
KEY = "0123456789abcdef" * 4
# Every way of dividing the work must give the same bytes and the same first error.
TUNINGS: tuple[list[str], ...] = ([], ["--chunk-size", "1", "--threads", "3"])

Content = str | bytes | dict[str, Any]


def as_bytes(content: Content) -> bytes:
    if isinstance(content, dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def environment(key: str | None = KEY) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if name != "MASKFILE_KEY"}
    return env if key is None else {**env, "MASKFILE_KEY": key}


def rows(data: bytes) -> list[list[str]]:
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@functools.cache
def program_words() -> set[str]:
    return set(re.findall(r"\w+", Path(BINARY).read_bytes().decode("ascii", "replace")))


def values_shown(message: str, data: Content, public: str) -> set[str]:
    """The words and numbers of `data` in the message that are not `public`, nor a lower-case name in the
    first line, nor the program's own. Its lists hold people's names, so a word like Otto is never its own."""
    text = as_bytes(data).decode(errors="replace").replace("\0", "")
    found = set(re.findall(r"\w{3,}", message)) & set(re.findall(r"\w{3,}", text))
    found -= set(re.findall(r"\w+", public)) | set(re.findall(r"[a-z_]\w+", text.partition("\n")[0]))
    return {word for word in found if word.istitle() or word not in program_words()}


@dataclass
class Run:
    status: int
    stdout: bytes
    stderr: str


class CliTest(unittest.TestCase):
    """Each test has an empty `folder`, which is the program's working directory."""

    maxDiff = 2000

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, content: Content) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return path

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def names(self) -> set[str]:
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if not path.is_dir()}

    def call(self, *args: str, key: str | None = KEY, stdin: bytes = b"", **options: Any) -> Run:
        done = subprocess.run([BINARY, *args], cwd=self.folder, env=environment(key), input=stdin,
                              capture_output=True, timeout=300, **options)
        return Run(done.returncode, done.stdout, done.stderr.decode(errors="replace"))

    def attempt(self, fmt: Content, data: Content, *flags: str, key: str | None = KEY) -> Run:
        """Masks the file `in` to `out`, which does not exist beforehand."""
        self.write("fmt.json", fmt)
        self.write("in", data)
        (self.folder / "out").unlink(missing_ok=True)
        return self.call(*flags, "--format", "fmt.json", "in", "out", key=key)

    def mask(self, fmt: Content, data: Content, *flags: str, key: str | None = KEY) -> bytes:
        run = self.attempt(fmt, data, *flags, key=key)
        self.assertEqual(run.status, 0, run.stderr)
        return self.read("out")

    def gives(self, fmt: Content, data: Content, expected: Content, *flags: str) -> None:
        for tuning in TUNINGS:
            self.assertEqual(self.mask(fmt, data, *flags, *tuning), as_bytes(expected), tuning)

    def refuses(self, fmt: Content, data: Content, status: int, *says: str, hides: str | None = None,
                flags: tuple[str, ...] = ()) -> str:
        """The run fails, leaves no output, and says each of `says` but no value of the data. `hides` is
        a text of the job that must not show either. Returns the message."""
        if hides is not None:
            given = b"".join(map(as_bytes, (fmt, data, *flags)))
            self.assertTrue(hides.encode() in given or json.dumps(hides)[1:-1].encode() in given,
                            "no message could show what the job lacks")
        public = " ".join([as_bytes(fmt).decode(errors="replace"), *says, *flags])
        messages = set()
        for tuning in TUNINGS[:1] if status == 2 else TUNINGS:
            run = self.attempt(fmt, data, *flags, *tuning)
            self.assertEqual(run.status, status, run.stderr)
            self.assertNotIn("out", self.names())
            self.assertFalse(values_shown(run.stderr, data, public), run.stderr)
            if hides is not None:
                self.assertNotIn(hides, run.stderr)
            for text in says:
                self.assertIn(text, run.stderr)
            messages.add(run.stderr)
        self.assertEqual(len(messages), 1, messages)
        return messages.pop()
