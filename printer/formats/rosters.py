"""Class lists as teachers keep them. Every line ends up as the heading, as a pupil, or in a note."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from printer.core.arguments import File
from printer.core.errors import fault
from printer.core.messages import Alert, Location, Message
from printer.files.reader import Reader
from printer.formats.roster_columns import (
    Columns,
    NameRun,
    as_told,
    by_content,
    by_heading,
    detail_columns,
    heading_kind,
    might_be_heading,
    rival_columns,
)
from printer.formats.spreadsheets import Listing, ListRow, read_sheet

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


class RosterLine(NamedTuple):
    name: str
    where: Location
    details: Mapping[str, str] = {}
    """What its line says under each heading that `DETAILS` knows."""


def read_roster(file: File, reader: Reader, name_columns: Sequence[str] = ()) -> list[RosterLine]:
    """The pupils in order. The reader's notes say what was taken, and what was passed over."""
    sheet, name = read_sheet(file, reader, by_heading), str(file)
    lines = sheet.lines
    if len(lines) == 1 and len(lines[0].filled) > 2 and not (name_columns or by_heading(lines)):
        # A class typed along one line.
        sheet = Listing(lines := [ListRow(lines[0].number, [cell]) for cell in lines[0].filled])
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
            pupil = RosterLine(
                _name(line, block, in_order=bool(name_columns) or not columns.heading), Location(name, line.number)
            )
            if len(pupil.name) > _LONGEST_NAME:
                raise fault("name_too_long", pupil.where, name=pupil.name)
            if reason := _why_not(line, block, columns, pupil.name, is_name):
                reasons.setdefault(line.number, reason)
                if pupil.name and line.number in used:
                    reader.note(Message("line_passed_over", pupil.where, text=pupil.name, reason=reason))
            else:
                pupils.append(
                    pupil._replace(
                        details={kind: line.cell(at) or line.merged.get(at, "") for kind, at in details.items()}
                    )
                )
                used.add(line.number)
    if not pupils:
        raise fault("no_names", name)
    if len(pupils) > MOST_PUPILS:
        raise fault("too_many_names", name, most=MOST_PUPILS)
    for line in lines:
        if line.number not in used and line is not columns.heading:
            reason = reasons.get(line.number) or Message("above_the_names")
            reader.note(
                Message("line_passed_over", Location(name, line.number), text=", ".join(line.filled), reason=reason)
            )
    if not (name_columns or columns.heading):
        reader.notes += _doubt(name, [line for line in lines if line.number in used])
    if columns.heading and not name_columns and (rivals := [*map(columns.label, rival_columns(columns))]):
        reader.note(Message("columns_passed_over", Location(name, columns.heading.number), columns=rivals))
    reader.note(_summary(name, columns, pupils, is_list=all(len(line.filled) == 1 for line in lines)))
    return pupils


def _doubt(name: str, taken: Sequence[ListRow]) -> Iterator[Message]:
    """With no heading found, the first line may be one after all, or one may lie deeper than was searched."""
    suspects = [line for line in taken if all(map(heading_kind, line.filled))]
    for line in (taken if might_be_heading(taken) else suspects)[:1]:
        yield Alert("might_be_heading", Location(name, line.number), text=", ".join(line.filled))


def _name(line: ListRow, block: NameRun, *, in_order: bool) -> str:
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


def _why_not(line: ListRow, block: NameRun, columns: Columns, name: str, is_name: Callable[[str], bool]) -> str:
    """Empty for a pupil."""
    if block.role is not None and _STAFF.search(role := line.cell(block.role)):
        return Message("role_is", role=role)
    if not any(map(is_name, name)):
        return Message("has_no_name")
    if heading := columns.heading:
        cells = [(line.cell(at), heading.cell(at)) for part in block.parts for at in part if line.cell(at)]
        if all(cell == above for cell, above in cells) or ("name" in name.lower() and heading_kind(name)):
            return Message("is_a_heading")
    return Message("not_a_pupil") if _NOT_A_NAME.fullmatch(name) else ""


def _summary(name: str, columns: Columns, pupils: Sequence[RosterLine], *, is_list: bool) -> Message:
    parts = dict.fromkeys(part for block in columns.blocks for part in block.parts)
    labels = [*dict.fromkeys(Message("either", choices=[*map(columns.label, part)]) for part in parts)]
    names = [pupil.name for pupil in pupils]
    taken: dict[str, Any] = {"count": len(names), "names": ("; " if "," in "".join(names) else ", ").join(names)}
    if columns.heading:
        return Message("took_names", Location(name, columns.heading.number), columns=labels, **taken)
    return Message("took_a_list" if is_list else "took_unheaded", name, columns=labels, **taken)
