"""Each shipped language says everything, with only the values that it is given, and fits its pages."""

import re
import shutil
import subprocess
from functools import cache

import pytest
from jinja2 import meta

import printer
from printer.documents.hint_lists import full_list
from printer.documents.puzzles import Entry
from printer.genres import GENRES
from printer.supply.catalogue import charts_on, shelves
from printer.teaching.captions import Captions
from printer.teaching.gists import gist
from printer.teaching.hints import hint_for
from printer.wording import sentences
from printer.wording.sandbox import SANDBOX
from printer.wording.sentences import Wording, languages, shipped_files
from tests.paper import glyphs, ink_margins, overlaps, page_texts

OTHERS = [language for language in languages() if language != "en"]
FILES = [file.stem for file in shipped_files()]
HARD = ["shakashaka-7x7-hard-11", "shakashaka-7x7-hard-15", "rukkuea-6x6-hard-25", "putteria-5x5-hard-04"]


def used(sentence):
    return meta.find_undeclared_variables(SANDBOX.parse(sentence.source)) - set(sentences._HELPERS)


@cache
def hinted(genre):
    small = (shelf for shelf in shelves(genre) if shelf.kind.size.area <= 49 and shelf.kind.grade != "expert")
    puzzles = [printer.verify(chart) for shelf in small for chart in charts_on(shelf)[:12]]
    return [(Entry(number, puzzle), hint_for(puzzle)) for number, puzzle in enumerate(puzzles, 1)]


def all_hints(say, genre):
    """Both stages, as a pupil's sheet has them."""
    _, listed = full_list(say, hinted(genre), with_lessons=False)
    reasons = [(Captions(say, entry.puzzle.chart), hint.idea.reason) for entry, hint in hinted(genre) if hint.idea]
    return [*(item.text for item in listed.items), *(gist(*each)[1] for each in reasons)]


@cache
def given_in_english():
    """Each block's values: those that the English uses, and those seen while many pages are worded."""
    given, render = {}, Wording._render

    def noting(self, name, values):
        given.setdefault(name.replace("-", "_"), set()).update(values)
        return render(self, name, values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Wording, "_render", noting)
        for genre in GENRES:
            printer.guide(genre)
        printer.walkthrough(HARD[1:])
        all_hints(Wording(), "rukkuea")
    return lambda file, name: given.get(name, set()) | used(english(file)[name])


def english(file):
    return sentences._shipped("common") | sentences._shipped(file)


def faults(file, own):
    found = [f"lacks {name}" for name in sentences._shipped(file) if name not in own]
    found += [f"has an unknown block {name}" for name in own if name not in english(file)]
    for name in own.keys() & english(file).keys():
        found += [f"{name} uses {value}" for value in used(own[name]) - given_in_english()(file, name)]
    return found


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.slow(but=1)
def test_a_language_has_every_block_and_uses_only_what_it_is_given(language, file):
    assert faults(file, sentences._shipped(file, language)) == []


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.slow
def test_every_language_words_the_hints_of_many_puzzles(genre):
    english_hints = all_hints(Wording(), genre)
    for language in OTHERS:
        hints = all_hints(Wording(language=language), genre)
        assert len(hints) == len(english_hints) > 50
        assert not [each for each in hints if re.search(r"\b(?:the|cell|row|None)\b|[{}]", each)]


def test_a_missing_block_and_a_stray_value_are_found():
    own = dict(sentences._shipped("rukkuea"))
    del own["fence_hint"]
    own |= sentences._sentences(shipped_files()[0], "{% block zero_step %}{{ colour }}{% endblock %}")
    assert faults("rukkuea", own) == ["lacks fence_hint", "zero_step uses colour"]


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.slow(but=1)
def test_no_english_is_left_in_a_walkthrough_or_a_class_set(language, tmp_path):
    options = printer.PrintOptions(lang=language, hints=True, answers="back")
    for made in (printer.walkthrough(HARD, options), printer.class_set("rukkuea", options, pupils=1, seed="s")):
        made.save(path := tmp_path / "p.pdf")
        assert not re.findall(r"\b(?:the|cell|takes|page|and)\b|[\x02\x03{}]", " ".join(page_texts(path)))


@pytest.mark.wide
@pytest.mark.parametrize("language", OTHERS)
def test_a_language_fits_large_print_and_passes_verapdf(language, tmp_path):
    files = []
    for genre in GENRES:
        for size in (None, 18, 36):
            options = printer.PrintOptions(lang=language, type_size=size, paper="letter", hints=True)
            for made in (printer.starter(genre, options), printer.guide(genre, options)):
                made.save(path := tmp_path / f"{len(files)}-{size}.pdf")
                files += [path] * (size != 36)
                pages = list(glyphs(path))
                assert min(glyph.size for page in pages for glyph in page) >= (size or 7)
                assert not [pair for page in pages for pair in overlaps(page)]
                assert min(ink_margins(path)) >= (72 if size else 44)
    command = [shutil.which("verapdf") or "verapdf", "--flavour", "ua1", "--format", "text", "-v", *files]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert report.count("PASS ") == len(files) == 12, report
