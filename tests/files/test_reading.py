"""Text and settings files, however they were saved."""

import pytest

from printer.core.errors import InputError
from printer.core.text import tidy
from printer.files.reader import Reader
from printer.files.tables import read_stored, read_toml, stored
from tests.paper import page_texts


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends(encoding, line_end):
    text = "Zoë O’Neil\nJosé Müller\n"
    reader = Reader()
    assert reader.decode(text.replace("\n", line_end).encode(encoding), "f") == text
    assert len(reader.notes) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[("Иван", "cp1251"), ("Νίκος", "cp1253"), ("Müller", "cp850"), ("Łucja Dvořák", "cp1250")],
        *[("Zoë", "mac-roman"), ("山田", "shift-jis"), ("Zoë", "utf-16-le"), ("Ann", "utf-16-be")],
    ],
)
def test_another_encoding_is_never_misread_in_silence_and_can_be_named(name, encoding):
    data, reader = f"Ann\n{name}\n".encode(encoding), Reader()
    try:
        reader.decode(data, "f")
    except InputError as error:
        reader.note(str(error))
    assert "--encoding" in reader.notes[0]
    told = Reader(encoding)
    assert (told.decode(data, "f"), told.notes) == (f"Ann\n{name}\n", [])


def test_a_named_encoding_leaves_unicode_files_alone():
    assert {Reader("cp1250").decode("Zoë".encode(saved), "f") for saved in ("utf-8", "utf-8-sig", "utf-16")} == {"Zoë"}
    with pytest.raises(InputError, match="neither Unicode nor ascii"):
        Reader("ascii").decode(b"Zo\xeb", "f")


@pytest.mark.parametrize("name", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_a_bad_command_line(name, run):
    assert "cp1250" in run("verify", "x", "--encoding", name, status=2).stderr


@pytest.mark.wide
def test_every_text_that_a_book_reads_takes_the_encoding(run, tmp_path):
    files = {
        "b.toml": 'title = "Żółć"\nhints = true\n'
        'introduction_file = "i.txt"\nwording = "w"\n[[chapter]]\nsources = ["c.txt"]',
        "i.txt": "Dzień",
        "c.txt": "genre: shakashaka\nauthor: Dvořák\n1..\n#..",
        "w/common.jinja": "{% block time %}Čas{% endblock %}{% block pushes %}Spójrz w głąb{% endblock %}",
    }
    (tmp_path / "w").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, "cp1250")
    assert run("book", "b.toml").stdout.count("read as Windows-1252") == 4
    run("book", "b.toml", "--encoding", "cp1250", "--jobs", "2")
    text = " ".join(page_texts(tmp_path / "out/b/interior.pdf"))
    assert all(word in text for word in ("Żółć", "Dzień", "Dvořák", "Čas", "głąb"))


def test_unreadable_files(tmp_path):
    with pytest.raises(InputError, match="cannot read it"):
        Reader().data(tmp_path / "missing")
    (tmp_path / "big").write_bytes(bytes(1_000_001))
    with pytest.raises(InputError, match="larger than 1 MB"):
        Reader().data(tmp_path / "big", 1_000_000)
    with pytest.raises(InputError, match="not a text file"):
        Reader().decode(b"GIF89a\0\0\0\0", "f")


def test_tidy():
    assert tidy(" \x1b[32mZoe\u0308\x1b[0m\xa0\tL\u200bee ") == "Zoë Lee"


def test_toml_copied_from_a_web_page(tmp_path):
    (tmp_path / "f").write_text('```toml\nvendor\xa0= "KDP "\n```\n', "utf-8")
    assert read_toml(tmp_path / "f", Reader()).choice("vendor", ["kdp"]) == "kdp"


def test_a_setting_names_its_line_and_key(tmp_path):
    (tmp_path / "f").write_text('[[chapter]]\ncount = 1\n[[chapter]]\ncount = "2"\n')
    with pytest.raises(InputError, match=r"f:4: chapter 2, key 'count': .* without quotes"):
        read_toml(tmp_path / "f", Reader()).tables("chapter")[1].need("count", int)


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
        read_stored(tmp_path / "f", Reader(), "lock", 1)
