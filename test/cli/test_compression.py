"""gzip and zstd, in and out, against other programs' idea of them."""
import bz2
import gzip
import io
import lzma
import random
import shutil
import subprocess
import tarfile
import unittest
import zipfile
import zlib

from harness import TUNINGS, CliTest

NAME = {"mask": {"name": "redact"}, "keep": ["id"]}
TEXT = b"id,name\n" + b"".join(b"%d,Otto\n" % number for number in range(300))
MASKED = TEXT.replace(b"Otto", b"****")

needs_zstd = unittest.skipUnless(shutil.which("zstd"), "needs the zstd program")


def zstd(data: bytes, *flags: str) -> bytes:
    return subprocess.run(["zstd", "-c", *flags], input=data, capture_output=True, check=True).stdout


class Compression(CliTest):
    def packed(self, data: bytes, name: str, *flags: str) -> bytes:
        self.write("fmt.json", NAME)
        run = self.call("--format", "fmt.json", *flags, "-", name, stdin=data)
        self.assertEqual(run.status, 0, run.stderr)
        return self.read(name)

    def test_gzip_members_may_end_anywhere(self) -> None:
        self.gives(NAME, gzip.compress(TEXT[:11]) + gzip.compress(TEXT[11:]) + bytes(512), MASKED)

    @needs_zstd
    def test_zstd_frames_may_end_anywhere(self) -> None:
        self.gives(NAME, zstd(TEXT[:11]) + zstd(TEXT[11:], "-19"), MASKED)

    def test_gzip_output(self) -> None:
        for tuning in TUNINGS:
            self.assertEqual(gzip.decompress(self.packed(gzip.compress(TEXT), "out.gz", *tuning)), MASKED)
        self.assertEqual(self.packed(b"", "out.gz")[:2], b"\x1f\x8b")
        self.assertEqual(gzip.decompress(self.read("out.gz")), b"")

    @needs_zstd
    def test_zstd_output(self) -> None:
        for tuning in TUNINGS:
            self.assertEqual(zstd(self.packed(zstd(TEXT), "out.zst", *tuning), "-d"), MASKED)
        self.assertEqual(zstd(self.packed(b"", "out.zst"), "-d"), b"")

    def test_a_reader_that_stops_after_one_gzip_member_gets_every_row(self) -> None:
        noise = random.Random(1).randbytes(400000).translate(None, b'\0\r\n,"')
        for text, flags in ((TEXT, TUNINGS[1]), (TEXT + b"x" + noise + b",Otto\n", [])):
            reader = zlib.decompressobj(31)
            unpacked = reader.decompress(self.packed(text, "out.gz", *flags))
            self.assertTrue(unpacked == text.replace(b"Otto", b"****"))
            self.assertEqual((reader.eof, reader.unused_data), (True, b""))

    @needs_zstd
    def test_zstd_output_is_one_frame_whatever_the_threads(self) -> None:
        text = TEXT + b"".join(b"%d%s,Otto\n" % (number, b"x" * 900) for number in range(3000))
        packed = {self.packed(text, "out.zst", "--threads", count) for count in "13"}
        self.assertEqual(len(packed), 1)
        self.assertTrue(zstd(packed.pop(), "-d") == text.replace(b"Otto", b"****"))
        listing = subprocess.check_output(["zstd", "-l", self.folder / "out.zst"], text=True)
        self.assertEqual(listing.splitlines()[1].split()[0], "1")

    def test_an_encoding_inside_compression(self) -> None:
        packed = self.packed(gzip.compress(TEXT.decode().encode("utf-16")), "out.gz")
        self.assertEqual(gzip.decompress(packed), MASKED.decode().encode("utf-16"))

    def test_damaged_gzip(self) -> None:
        whole = gzip.compress(TEXT, compresslevel=0)
        # The last shows as a bad record before the checksum is reached.
        for data in (whole[:-3], whole[:500], whole + b"more", whole.replace(b"7,Otto", b"7,Ot,o", 1)):
            self.refuses(NAME, data, 3, "gzip", "damaged")

    @needs_zstd
    def test_damaged_zstd(self) -> None:
        whole = zstd(TEXT)
        for data in (whole[:-3], whole[:-1] + bytes([whole[-1] ^ 1])):
            self.refuses(NAME, data, 3, "zstd", "damaged")

    def test_a_file_that_expands_a_thousandfold(self) -> None:
        mebibyte = gzip.compress(b"x" * (1 << 20))
        endless = gzip.compress(b"id,name\n1,") + mebibyte * 2000
        run = self.attempt(NAME, endless, "--max-record-size", "100000")
        self.assertEqual(run.status, 1, run.stderr)
        self.assertIn("--max-record-size", run.stderr)
        # With line ends it is an ordinary file.
        packed = self.packed(gzip.compress(b"id,name\n") + (mebibyte + gzip.compress(b",Otto\n")) * 4, "out")
        self.assertTrue(packed == b"id,name\n" + (b"x" * (1 << 20) + b",****\n") * 4)

    def test_other_containers_are_named_with_their_fix(self) -> None:
        zipped, tarred = io.BytesIO(), io.BytesIO()
        with zipfile.ZipFile(zipped, "w") as archive:
            archive.writestr("a.csv", TEXT)
        with tarfile.open(fileobj=tarred, mode="w:gz") as tape:
            tape.add(self.write("a.csv", TEXT), "a.csv")
        for data, fix in ((zipped.getvalue(), "unzip -p"), (tarred.getvalue(), "tar -xOf"),
                          (bz2.compress(TEXT), "bzip2 -dc"), (lzma.compress(TEXT), "xz -dc")):
            self.refuses(NAME, data, 1, fix)
