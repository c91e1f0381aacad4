"""Errors and notes are data: every id has its sentence, and all that the page can show has one in each language."""

import ast
import copy
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

import printer
from printer.core.errors import fault
from printer.core.messages import REMEDY, Alert, Location, Message, phrasebook
from printer.web.words import PageTeller, page_words
from printer.wording.sentences import languages

PACKAGE = Path(printer.__file__).parent
TREES = {file: ast.parse(file.read_text("utf-8")) for file in PACKAGE.rglob("*.py")}
ENGLISH, ON_PAGE = phrasebook("en"), phrasebook("en", for_page=True)
NOT_VALUES = {"remedy", "field", "fix"}


def imported_by(file, found):
    """With every file that it imports, however late."""
    if file.exists() and file not in found:
        found.add(file)
        for node in ast.walk(TREES[file]):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("printer."):
                module = PACKAGE.joinpath(*node.module.split(".")[1:])
                for each in (module, *(module / name.name for name in node.names)):
                    imported_by(each.with_suffix(".py"), found)
                    imported_by(each / "__init__.py", found)
    return found


def gaps(sentence):
    return {re.match(r"[@\w]*", name)[0] for _, name, _, _ in Formatter().parse(sentence) if name}


def values_of(id, book):
    """Those that a sentence uses, with the entries that it takes in."""
    return {each for gap in gaps(book[id]) for each in (values_of(gap[1:], book) if gap[0] == "@" else [gap])}


def ids_in(files, book):
    words = {node.value for file in files for node in ast.walk(TREES[file]) if isinstance(node, ast.Constant)}
    found = [id for id in book if id.removesuffix(REMEDY) in words]
    for id in found:
        taken_in = re.findall(r"\{@(\w+)|\{\w+:q? (\w+)", book[id])
        found += [each for pair in taken_in for each in pair if each and each not in found]
    return set(found)


SHOWN = ids_in(imported_by(PACKAGE / "web/handler.py", set()), ON_PAGE)


def test_no_sentence_is_unused():
    assert ON_PAGE.keys() | ENGLISH.keys() == ids_in(TREES, ENGLISH) | SHOWN


def test_each_message_has_a_sentence_and_is_given_its_values():
    calls = 0
    for file, tree in TREES.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            name = ast.unparse(call.func)
            id = (
                call.args[name.endswith(".error") :][:1] if re.fullmatch(r"fault|Message|Alert|.*\.error", name) else []
            )
            given = {keyword.arg for keyword in call.keywords}
            for each in (node.value for node in (ast.walk(id[0]) if id else ()) if isinstance(node, ast.Constant)):
                if isinstance(id[0], ast.Constant) or each in ENGLISH:
                    calls += 1
                    parts = [each] + ([each + REMEDY] if each + REMEDY in ENGLISH and "remedy" not in given else [])
                    used = {value for book in (ENGLISH, ON_PAGE) for part in parts for value in values_of(part, book)}
                    assert None in given or {v for v in used if not v.startswith("field_")} <= given, (file, each)
    assert calls > 400


def test_no_error_is_written_out_in_the_code():
    for file, tree in TREES.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            if re.fullmatch(r"InputError|OtherGenre|DoesNotFit|.*\.note|.*notes\.append", ast.unparse(call.func)):
                assert not isinstance(call.args[0], ast.Constant | ast.JoinedStr) or file.stem == "tags", file


@pytest.mark.parametrize("lang", [lang for lang in languages() if lang != "en"])
def test_all_that_the_page_can_show_is_translated(lang):
    own = phrasebook(lang)
    assert len(SHOWN) > 300 and own.keys() == SHOWN
    assert [id for id in own if values_of(id, own) != values_of(id, ON_PAGE)] == []
    assert [id for id in own if own[id] == ON_PAGE[id] and re.search(r"[a-z]+ [a-z]+", own[id])] == []


@pytest.mark.parametrize("lang", languages())
def test_the_page_speaks_of_its_own_fields_and_of_no_flag(lang):
    book = ON_PAGE | phrasebook(lang, for_page=True)
    assert [id for id in SHOWN if re.search(r"(?<!\w)--?[a-z]\b|--[a-z]|puzzle-printer |class-set", book[id])] == []
    assert {gap for id in SHOWN for gap in gaps(book[id]) if gap.startswith("field_")} <= page_words(lang).keys()


def test_an_error_keeps_its_parts_through_a_worker_and_a_copy():
    error = fault(
        "needs_stars", Location("a.txt", 3), size="12x12", genre="putteria", field="stars", fix={"stars": True}
    )
    for each in (pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
        assert str(each) == "a.txt:3: a 12x12 putteria needs stars. Use at most 10x10, or allow stars."
        assert (each.cause.id, each.field, each.fix, each.where.line) == ("needs_stars", "stars", {"stars": True}, 3)


def test_a_program_may_still_raise_its_own_error():
    error = printer.InputError("it is {odd}", "Mend it", "here")
    assert (str(error), error.cause, error.field, error.fix) == ("here: it is {odd}. Mend it.", "it is {odd}", "", {})


def test_users_text_is_never_taken_for_a_gap():
    note = Alert("might_be_heading", Location("{0}.csv", 2), text="{@save_as} {x}")
    assert note.startswith("Warning: {0}.csv:2: '{@save_as} {x}' was taken")
    assert "{@save_as} {x}" in PageTeller("de").tell(note)
    assert Message("hidden_rows", count=1).startswith("passed over 1 hidden row.")
