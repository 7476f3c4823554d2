"""Throwaway database servers for tests, started by scripts/with-database."""
import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

from harness import ROOT

NOT_INSTALLED = 77
# Says where the server is, and keeps it running until the test closes the pipe or dies.
KEEPER = "import json, os, sys; print(json.dumps(dict(os.environ)), flush=True); sys.stdin.read()"


class Server:
    """`postgres` or `mariadb`, until the test class is done. Make one in setUpClass; it skips if need be."""

    def __init__(self, kind: str, tests: type[unittest.TestCase]) -> None:
        self.kind = kind
        keeper = subprocess.Popen([ROOT / "scripts/with-database", kind, sys.executable, "-c", KEEPER],
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        tests.addClassCleanup(keeper.communicate)
        assert keeper.stdout is not None
        settings = keeper.stdout.readline()
        if not settings and keeper.wait() == NOT_INSTALLED:
            raise unittest.SkipTest(f"{kind} is not installed; run scripts/install-packages test")
        self.environment: dict[str, str] = json.loads(settings)
        self.files = Path(self.environment["DATABASE_FILES"])

    def run(self, *command: str | os.PathLike[str], stdin: str | bytes = b"") -> bytes:
        """Runs a client, such as pg_dump or createdb, and returns its output. Fails if the client does."""
        done = subprocess.run(command, env=self.environment, capture_output=True, timeout=300,
                              input=stdin.encode() if isinstance(stdin, str) else stdin)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout

    def sql(self, script: str | bytes, database: str | None = None) -> bytes:
        """The rows that the script selects, with no headings. Fails at the first error."""
        if self.kind == "postgres":
            client = ["psql", "-X", "-q", "-A", "-t", "-F", "\t", "-v", "ON_ERROR_STOP=1"]
        else:
            client = ["mariadb", "--no-defaults", "--socket", self.environment["MYSQL_UNIX_PORT"], "-B", "-N",
                      "--default-character-set=utf8mb4"]
        return self.run(*client, *([database] if database else []), stdin=script)
