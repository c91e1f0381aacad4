"""Class lists as teachers keep them. Every line ends up as the heading, as a pupil, or in a note."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from printer.core.errors import InputError, quoted
from printer.core.notes import counted, warning
from printer.files.reading import File, Reader
from printer.formats.roster_columns import (
    Block,
    Columns,
    as_told,
    by_content,
    by_heading,
    detail_columns,
    heading_kind,
    might_be_heading,
    rival_columns,
)
from printer.formats.spreadsheets import Line, Sheet, read_sheet

MOST_PUPILS = 2000
_LONGEST_NAME = 200

_STAFF = re.compile(
    r"(?i)teach|staff|aide|assistant|admin|parent|guardian|relative|observer|instructor|tutor|proctor|designer|^ta$"
    r"|owner|lehr|profesor|enseignant"
)
_NOT_A_NAME = re.compile(
    r"(?i)(?:(?:sub)?totals?\b|#|```|sep=).*|points(?: possible)?|student, test|test student|date|(?:class )?average"
)
"""What spreadsheets and gradebooks put in the column of names."""
_BULLET = re.compile(r"^(?:[0-9]{1,4}[.)] ?|[-–*•·] )")
_SURNAME_FIRST = re.compile("[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
"""Chinese, Japanese and Korean names are written so, with no space."""


class Pupil(NamedTuple):
    name: str
    where: str
    details: Mapping[str, str] = {}
    """What its line says under each heading that `DETAILS` knows."""


def read_roster(file: File, reader: Reader, name_columns: Sequence[str] = ()) -> list[Pupil]:
    """The pupils in order. The reader's notes say what was taken, and what was passed over."""
    sheet, name = read_sheet(file, reader, by_heading), str(file)
    lines = sheet.lines
    if len(lines) == 1 and len(lines[0].filled) > 2 and not (name_columns or by_heading(lines)):
        # A class typed along one line.
        sheet = Sheet(lines := [Line(lines[0].number, [cell]) for cell in lines[0].filled])
    columns = as_told(lines, name_columns, name) if name_columns else by_heading(lines)
    if sheet.separator and (not columns or (columns.heading and len(columns.heading.filled) == 1)):
        lines = sheet.unsplit()
        columns = as_told(lines, name_columns, name) if name_columns else by_heading(lines)
    columns = columns or by_content(lines, name)

    pupils, used = [], set()
    # Some teachers keep names off paper, and go by numbers.
    names = (_name(line, block, in_order=True) for block in columns.blocks for line in lines[columns.start :])
    is_name = str.isalpha if not name_columns or any(map(str.isalpha, "".join(names))) else str.isalnum
    reasons: dict[int, str] = {}
    for block in columns.blocks:
        details = detail_columns(columns, block)
        for line in lines[columns.start :]:
            pupil = Pupil(
                _name(line, block, in_order=bool(name_columns) or not columns.heading), f"{name}:{line.number}"
            )
            if len(pupil.name) > _LONGEST_NAME:
                raise InputError(
                    f"{quoted(pupil.name)} is too long for a name", "Put one pupil on each line", pupil.where
                )
            if reason := _why_not(line, block, columns, pupil.name, is_name):
                reasons.setdefault(line.number, reason)
                if pupil.name and line.number in used:
                    reader.note(f"{pupil.where}: passed over {quoted(pupil.name)}: {reason}.")
            else:
                pupils.append(
                    pupil._replace(
                        details={kind: line.cell(at) or line.merged.get(at, "") for kind, at in details.items()}
                    )
                )
                used.add(line.number)
    if not pupils:
        raise InputError("there are no names in it", "Put one on each line, or give --name-column", name)
    if len(pupils) > MOST_PUPILS:
        raise InputError(f"it has more than {MOST_PUPILS:,} names", "Make a set for each class", name)
    reader.notes += [
        f"{name}:{line.number}: passed over {quoted(', '.join(line.filled))}: "
        f"{reasons.get(line.number, 'it stands above the names')}."
        for line in lines
        if line.number not in used and line is not columns.heading
    ]
    if not (name_columns or columns.heading):
        reader.notes += _doubt(name, [line for line in lines if line.number in used])
    if columns.heading and not name_columns and (rivals := [*map(columns.label, rival_columns(columns))]):
        cause = f"passed over the column{'s' * (len(rivals) > 1)} {', '.join(rivals)}"
        reader.note(f"{name}:{columns.heading.number}: {cause}. To take the names from there, give --name-column.")
    reader.note(_summary(name, columns, pupils, is_list=all(len(line.filled) == 1 for line in lines)))
    return pupils


def _doubt(name: str, taken: Sequence[Line]) -> Iterator[str]:
    """With no heading found, the first line may be one after all, or one may lie deeper than was searched."""
    suspects = [line for line in taken if all(map(heading_kind, line.filled))]
    for line in (taken if might_be_heading(taken) else suspects)[:1]:
        cause = f"{quoted(', '.join(line.filled))} was taken for a pupil, but might be a heading"
        yield warning(f"{name}:{line.number}: {cause}. If it is, give --name-column the heading of the names.")


def _name(line: Line, block: Block, *, in_order: bool) -> str:
    parts = [text for part in block.parts if (text := next(filter(None, map(line.cell, part)), ""))]
    if len(parts) == 2:
        first, last = parts
        if all(map(_SURNAME_FIRST.fullmatch, parts)):
            return first + last if in_order else last + first
        # A column of whole names may stand beside one of first names, or of surnames.
        if last.startswith(f"{first} ") or last.endswith(f", {first}"):
            parts = [last]
        elif first.endswith(f" {last}"):
            parts = [first]
    return _BULLET.sub("", " ".join(parts))


def _why_not(line: Line, block: Block, columns: Columns, name: str, is_name: Callable[[str], bool]) -> str:
    """Empty for a pupil."""
    if block.role is not None and _STAFF.search(role := line.cell(block.role)):
        return f"the role is {quoted(role)}"
    if not any(map(is_name, name)):
        return "it has no name"
    if heading := columns.heading:
        cells = [(line.cell(at), heading.cell(at)) for part in block.parts for at in part if line.cell(at)]
        if all(cell == above for cell, above in cells) or ("name" in name.lower() and heading_kind(name)):
            return "it is a heading"
    return "it is not a pupil" if _NOT_A_NAME.fullmatch(name) else ""


def _summary(name: str, columns: Columns, pupils: Sequence[Pupil], *, is_list: bool) -> str:
    labels = dict.fromkeys(" or ".join(map(columns.label, part)) for block in columns.blocks for part in block.parts)
    source = f"from the column{'s' * (len(labels) > 1)} {' and '.join(labels)}"
    names = [pupil.name for pupil in pupils]
    taken = f"took {counted(len(names), 'name')}"
    listed = ("; " if "," in "".join(names) else ", ").join(names)
    if columns.heading:
        return f"{name}:{columns.heading.number}: {taken} {source}: {listed}."
    remedy = "If the first is a heading, or the columns are wrong, give --name-column the heading of the right one"
    return f"{name}: found no heading, and {taken}{'' if is_list else ' ' + source}: {listed}. {remedy}."
