"""What every case works with: the programs, the cached inputs and a folder for outputs."""
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from .results import BenchError, Result
from .timing import Command, Contender, output_of, race, run_checked

ROOT = Path(__file__).resolve().parents[3]
Format = dict[str, Any]


def build(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode != 0:
        raise BenchError("the build failed")


class Bench:
    def __init__(self, runs: int, scale: float) -> None:
        self.runs = runs
        self.scale = scale
        memory = Path("/dev/shm" if os.path.isdir("/dev/shm") else tempfile.gettempdir())
        self.folder = Path(os.environ.get("BENCH_DIR") or memory / "maskfile-bench").resolve()
        self.outputs = self.folder / "outputs"
        self.outputs.mkdir(parents=True, exist_ok=True)
        self.out = self.outputs / "out"

        given = os.environ.get("MASKFILE")
        if not given:
            build("scripts/build")
        self.maskfile = Path(shutil.which(given) or given).absolute() if given else ROOT / "build/maskfile"
        if not self.maskfile.is_file():
            raise BenchError(f"there is no program {self.maskfile}")
        self.key = self.folder / "bench.key"
        if not self.key.exists():
            output_of([self.maskfile, "keygen", self.key])

    def tool(self, target: str) -> Path:
        """Builds a program of test/bench in maskfile's own build folder, or else in the release build."""
        folder = self.maskfile.parent
        if not (folder / "CMakeCache.txt").exists():
            folder = ROOT / "build"
            build("scripts/build")
        build("cmake", "--build", folder, "--target", target)
        return next(path for path in (folder / "test/bench" / target, folder / target) if path.exists())

    def rows(self, full: int) -> int:
        return max(10, round(full * self.scale))

    def input(self, name: str, make: Callable[[], Iterable[bytes]]) -> Path:
        path = self.folder / name
        if not path.exists():
            print(f"making {path}", file=sys.stderr)
            partial = self.outputs / name
            with partial.open("wb") as out:
                out.writelines(make())
            partial.rename(path)
        return path

    def format_file(self, fmt: Format) -> Path:
        text = json.dumps(fmt, indent=2).encode()
        path = self.folder / f"format-{hashlib.sha256(text).hexdigest()[:8]}.json"
        path.write_bytes(text)
        return path

    def masking(self, fmt: Format, *arguments: str | Path) -> Command:
        return [self.maskfile, "-q", "--key-file", self.key, "--format", self.format_file(fmt), *arguments]

    def clear_outputs(self) -> None:
        for path in self.outputs.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def check(self, contender: Contender) -> None:
        self.clear_outputs()
        run_checked(contender)

    def race(self, contenders: Sequence[Contender | str], is_brief: bool = False) -> Result:
        """A text stands for a contender that is not installed. Brief jobs run more often, with no meter."""
        present = [contender for contender in contenders if isinstance(contender, Contender)]
        figures = race(present, self.runs * (30 if is_brief else 1), self.clear_outputs, not is_brief)
        return Result(figures, notes=[note for note in contenders if isinstance(note, str)])


# Its docstring is its line in the help and in the report.
Case = Callable[[Bench], Result]
