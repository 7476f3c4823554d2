"""Builds the fields of mainframe records, independently of the program."""


def text(value: str, width: int = 0) -> bytes:
    return value.ljust(width).encode("cp037")


def packed(number: int, width: int, plus: str = "c") -> bytes:
    return bytes.fromhex(f"{abs(number):0{2 * width - 1}}{'d' if number < 0 else plus}")


def unpacked(field: bytes) -> int:
    return int(field.hex()[:-1]) * (-1 if field.hex()[-1] == "d" else 1)


def zoned(number: int, width: int) -> bytes:
    digits = text(f"{abs(number):0{width}}")
    return digits[:-1] + bytes([digits[-1] & (0xDF if number < 0 else 0xCF)])


def binary(number: int, width: int) -> bytes:
    return number.to_bytes(width, "big", signed=True)


def described(record: bytes) -> bytes:
    return (len(record) + 4).to_bytes(2, "big") + b"\0\0" + record
