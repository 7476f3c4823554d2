"""A sound file, its format and the secrets in it."""
import random
import string
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Case:
    format: dict[str, Any]  # version 2 is added
    data: bytes
    # Texts are sought in any case, in UTF-8 and in `encoding`. Bytes, such as a packed number, as they are.
    secrets: list[str | bytes]
    encoding: str = "utf-8"  # as Python names it
    line_end: str = "\n"  # empty if records have none
    delimiter: str = ","  # empty if fields have none
    # The line that names the columns, whether or not the data starts with it.
    names_row: str = ""
    # Nothing says how many fields a record has, so a damaged first one shows only after it is written. A file
    # is then discarded, but standard output cannot be taken back.
    trusts_first_record: bool = False
    files: dict[str, bytes] = field(default_factory=dict)  # that the format refers to
    flags: list[str] = field(default_factory=list)
    # EDI: two segments that have become one may show only in the count at the end of their transaction.
    trusts_trailer: bool = False
    # A data set in a folder: the path of `data` in it, and its other files.
    path_in_folder: str = ""
    rest_of_folder: dict[str, bytes] = field(default_factory=dict)
    # The kinds of damage that nothing in the format or the file could show.
    blind_to: tuple[str, ...] = ()

    def encode(self, text: str) -> bytes:
        return text.encode(self.encoding)

    def leaked_in(self, shown: bytes) -> list[str | bytes]:
        text = " ".join(shown.decode(encoding, "replace").lower() for encoding in {"utf-8", self.encoding})
        return [secret for secret in self.secrets
                if (secret in shown if isinstance(secret, bytes) else secret.lower() in text)]


class Planter:
    """Makes values that occur nowhere else, and remembers them. Both halves of a value count as secrets, so
    one that damage has cut in two is still found."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.secrets: list[str | bytes] = []

    def plant(self, alphabet: str, size: int) -> str:
        value = "".join(self.rng.choices(alphabet, k=size))
        self.secrets += [value[:size // 2], value[size // 2:]]
        return value

    def name(self) -> str:
        return self.plant(string.ascii_lowercase, 12).capitalize()

    def number(self) -> str:
        return self.plant("123456789", 16)
