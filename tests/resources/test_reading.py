"""Text and settings files, however they were saved."""

import pytest

from printer.core.errors import InputError
from printer.resources.reading import decode, read_bytes, tidy
from printer.resources.tables import read_stored, read_toml, stored


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(encoding, line_end):
    text = "Zoë O’Neil\nJosé Müller\n"
    assert decode(text.replace("\n", line_end).encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван", "cp1251"), ("Νίκος", "cp1253"), ("Müller", "cp850"), ("Małgosia", "cp1250")],
)
def test_other_code_pages_are_refused_rather_than_misread(name, encoding):
    with pytest.raises(InputError, match="f:2: this text is not UTF-8"):
        decode(f"Ann\n{name}\n".encode(encoding), "f")


def test_unreadable_files(tmp_path):
    with pytest.raises(InputError, match="cannot read it"):
        read_bytes(tmp_path / "missing")
    (tmp_path / "big").write_bytes(bytes(1_000_001))
    with pytest.raises(InputError, match="larger than 1 MB"):
        read_bytes(tmp_path / "big", 1_000_000)
    with pytest.raises(InputError, match="not a text file"):
        decode(b"GIF89a\0\0\0\0", "f")


def test_tidy():
    assert tidy(" \x1b[32mZoe\u0308\x1b[0m\xa0\tL\u200bee ") == "Zoë Lee"


def test_toml_copied_from_a_web_page(tmp_path):
    (tmp_path / "f").write_text('```toml\nvendor\xa0= "KDP "\n```\n', "utf-8")
    assert read_toml(tmp_path / "f").choice("vendor", ["kdp"]) == "kdp"


def test_a_setting_names_its_line_and_key(tmp_path):
    (tmp_path / "f").write_text('[[chapter]]\ncount = 1\n[[chapter]]\ncount = "2"\n')
    with pytest.raises(InputError, match=r"f:4: chapter 2, key 'count': .* without quotes"):
        read_toml(tmp_path / "f").tables("chapter")[1].need("count", int)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (stored("lock", 2), "version 2"),
        (stored("ledger", 1), "not a lock"),
        (stored("lock", 1)[:-3], "damaged"),
    ],
)
def test_stored_files_that_cannot_be_used(tmp_path, data, message):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_stored(tmp_path / "f", "lock", 1)
