"""A pack of one genre's puzzles."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor

from printer.core.arguments import File, Sizes, a_grade, some_sizes, whole
from printer.core.chart import EXPERT, GRADES
from printer.core.grid import Size
from printer.core.messages import Message
from printer.core.options import AnyOptions
from printer.core.workers import Workers
from printer.documents.pack import pack_documents
from printer.documents.puzzles import Entry
from printer.genres import a_genre
from printer.genres.verdicts import Blank
from printer.production.output import Output
from printer.production.packs import pack_output
from printer.production.press import Press
from printer.supply.generator import check_count
from printer.supply.kinds import a_kind, a_pattern, usual_kind
from printer.supply.lookup import files_to_avoid, fingerprints_in
from printer.supply.packs import select
from printer.supply.twins import pairs_named, twins_among
from printer.teaching.lessons import teaching_fingerprints

USUAL_COUNT = 8


def pack(
    genre: str,
    options: AnyOptions = None,
    *,
    size: Sizes = None,
    grade: str | None = None,
    count: int = USUAL_COUNT,
    seed: str | None = None,
    symmetry: str | None = None,
    pattern: File | bytes | None = None,
    stars: bool = True,
    avoid: Iterable[File | bytes] = (),
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Puzzles from easier to harder: from the catalogue, or generated if there is a seed or it has too few."""
    press, genre, count = Press(options), a_genre(genre), whole("count", count)
    grade = grade and a_grade(grade)
    sizes: Sequence[Size | None] = some_sizes(size or None)
    picture = a_pattern(pattern, press.reader)
    sized = [
        a_kind(usual_kind(genre), each, grade or None, symmetry, picture, stars, press.reader)
        for each in sizes or [None]
    ]
    kinds = [kind._replace(grade=each) for each in ([grade] if grade else GRADES[:EXPERT]) for kind in sized]
    if not grade and (possible := [kind for kind in kinds if kind.can_be_made]) not in ([], kinds):
        missing = next(kind for kind in kinds if kind not in possible)
        if {kind.size for kind in possible} == {kind.size for kind in kinds}:
            press.reader.note(Message("grade_left_out", grade=missing.grade, size=missing.size))
            kinds = possible
    check_count(count)
    blanks = [Entry(n, Blank.of(genre, kind.size, grade or "medium")) for kind in sized for n in (1, 2, count)[:count]]
    press.plans("", lambda options: pack_documents(press.say, options, blanks, "…"))
    with Workers(jobs, executor) as workers:
        avoided = fingerprints_in(files_to_avoid(avoid, press.reader), press.reader, workers)
        puzzles, from_catalogue = select(kinds, count, seed, workers, avoided, teaching_fingerprints([genre]))
    name = " ".join([genre, *(str(kind.size) for kind in sized), grade or "pack", str(seed or "")])
    made = pack_output(press, puzzles, name, picture=picture.name if picture else "")
    if twins := twins_among(puzzles):
        made.notes.append(Message("twins_in_pack", pairs=pairs_named(twins)))
    if from_catalogue:
        made.notes.append(Message("same_each_time"))
    return made
