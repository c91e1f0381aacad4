"""A pack: a front page, perhaps lessons, the puzzle sheets, perhaps hints, and the answers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from printer.core.options import PrintOptions
from printer.documents.lessons import techniques
from printer.documents.puzzles import POINTERS, Entry, answers, genres_in, hint_stages, sheets, summary
from printer.documents.rules import how_to_play, title_of
from printer.documents.tree import Block, Contents, Document, Link, Section
from printer.teaching.lessons import example_of
from printer.wording.sentences import Wording


def pack_documents(
    say: Wording, options: PrintOptions, entries: Sequence[Entry], title: str, teach: Collection[str] = ()
) -> list[Document]:
    """The pack, and its answers if they go in a file of their own. `teach` names the techniques to give lessons on."""
    puzzles = [entry.puzzle for entry in entries]
    genres, alone = genres_in(puzzles), len(entries) == 1
    sections = []
    if teach:
        lessons = techniques(say, genres[0], teach)
        sections.append(Section(name := say("techniques"), lessons, "techniques", start="new page", running=name))
    for grade, part in groupby(entries, lambda entry: entry.puzzle.grade if teach else None):
        name = say("graded_puzzles", grade=say(grade)) if grade else say("puzzles")
        grids = replace(
            sheets(say, options, list(part), POINTERS[options.answers], name_genre=len(genres) > 1),
            alone=not teach,
            may_follow="roomy" if alone else "",
            aside=[name, say.about(genres[0])(f"next_{grade}")] if grade else (),
        )
        sections.append(Section(name, [grids], grade or "puzzles", style="", running=name))
    if stages := hint_stages(say, entries):
        sections.append(Section(name := say("hints"), stages, "hints", style="", start="new page", running=name))
    if options.answers == "back":
        sections.append(
            Section(name := say("answers"), [answers(say, entries)], "answers", start="new page", running=name)
        )

    front: list[Block] = []
    if options.rules:
        front.append(title_of(say, options, title, "" if alone else summary(say, puzzles)))
        front += [how_to_play(say, example_of(genre), "part" if alone or genres[1:] else "page") for genre in genres]
        if not alone and len(sections) > 1:
            front.append(Contents([Link(each.title, each.anchor) for each in sections], say("contents"), not teach))
    documents = [Document(title, say.language, [*front, *sections])]
    if options.answers == "separate":
        name = say("answers_title", title=title)
        documents.append(Document(name, say.language, [Section(name, [answers(say, entries)], "answers")]))
    return documents
