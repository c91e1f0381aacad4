"""What a screen reader and a PDF viewer use: the structure tree, links and bookmarks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from printer.layout.boxes import SIGN, Element, Path, Tag
from printer.render.painter import number
from printer.render.reportlab_objects import Objects, text_string


@dataclass
class _Bookmark:
    reference: str
    title: str = ""
    page: str = ""
    children: list["_Bookmark"] = field(default_factory=list)


class _Part:
    """A part of the structure that may yet get more children."""

    __slots__ = ("keys", "kids", "page", "reference", "tag")

    def __init__(self, tag: Tag, reference: str, keys: str, page: str) -> None:
        self.tag, self.reference, self.keys, self.page = tag, reference, keys, page
        self.kids: list[str] = []


class Tagger:
    """Feed it each page's elements in reading order, then finish it."""

    def __init__(self, objects: Objects, pages: Sequence[str], folios: Mapping[str, int], height: float) -> None:
        self._objects, self._pages, self._folios, self._height = objects, pages, folios, height
        self._root = objects.reserve()
        self._document = _Part(Tag("Document"), objects.reserve(), f"/S/Document/P {self._root}", "")
        self._open: list[_Part] = []
        self._parents: list[str] = []
        self._trail = [_Bookmark(objects.reserve())]
        self._on_page: list[str] = []
        self._links: list[str] = []
        self._notes: list[str] = []

    def mark(self, element: Element, page: str, operators: str) -> str:
        """The element's operators, wrapped so that the structure tree can point at them."""
        if element.bookmark:
            depth, title = element.bookmark
            del self._trail[depth:]
            self._trail[-1].children.append(entry := _Bookmark(self._objects.reserve(), title, page))
            self._trail.append(entry)
        if not operators:
            return ""
        if element.furniture:
            return f"/Artifact<</Type/Pagination/Subtype/{element.furniture}>>BDC\n{operators}EMC\n"
        if not element.path:
            return f"/Artifact BMC\n{operators}EMC\n"
        leads_somewhere = element.link in self._folios
        part, serial = self._enter(element.path, page, leads_somewhere), len(self._on_page)
        part.kids.append(str(serial) if part.page == page else f"<</Type/MCR/Pg {page}/MCID {serial}>>")
        self._on_page.append(part.reference)
        if leads_somewhere:
            self._link(element, page, part)
        elif part.tag.role == "Figure" and element.describe:
            part.keys += (
                f"/Alt{text_string(element.describe())}/A<</O/Layout/Placement/Block/BBox{self._area(element)}>>"
            )
        elif part.tag.role == SIGN and element.describe:
            part.keys += f"/Alt{text_string(element.describe())}"
        return f"/{part.tag.role}<</MCID {serial}>>BDC\n{operators}EMC\n"

    def page_keys(self) -> str:
        """What the page just marked must say of itself."""
        self._parents.append(f"[{' '.join(self._on_page)}]")
        links = f"/Annots[{' '.join(self._links)}]" if self._links else ""
        self._on_page, self._links = [], []
        return f"/StructParents {len(self._parents) - 1}/Tabs/S{links}"

    def _enter(self, path: Path, page: str, leads_somewhere: bool) -> _Part:
        """Close the parts that the last element lay in and this does not, and open the new ones."""
        parts, shared = self._open, 0
        for part, tag in zip(parts, path):
            if part.tag is not tag:
                break
            shared += 1
        while len(parts) > shared:
            self._close(parts.pop())
        for tag in path[shared:]:
            parent = parts[-1] if parts else self._document
            # A page in a companion file can be named, but not linked to.
            role = "P" if tag.role == "Link" and not leads_somewhere else tag.role
            keys = f"/S/{role}/P {parent.reference}/Pg {page}" + (
                f"/Lang{text_string(tag.language)}" if tag.language else ""
            )
            parts.append(_Part(tag, self._objects.reserve(), keys, page))
            if role == "TH":
                parts[-1].keys += "/A<</O/Table/Scope/Column>>"
            elif role == "Note":
                name = f"(note{len(self._notes) + 1:06})"
                self._notes.append(name + parts[-1].reference)
                parts[-1].keys += f"/ID{name}"
            parent.kids.append(parts[-1].reference)
        return parts[-1]

    def _close(self, part: _Part) -> None:
        self._objects.put(part.reference, f"<</Type/StructElem{part.keys}/K[{' '.join(part.kids)}]>>")

    def finish(self) -> str:
        """What the catalogue must say."""
        objects, outline = self._objects, self._trail[0]
        for part in (*self._open, self._document):
            self._close(part)
        parents = objects.add("<</Nums[" + "\n".join(f"{n} {kids}" for n, kids in enumerate(self._parents)) + "]>>")
        keys = f"/K {self._document.reference}/ParentTree {parents}/ParentTreeNextKey {len(self._parents)}"
        if self._notes:
            keys += f"/IDTree<</Names[{' '.join(self._notes)}]>>"
        objects.put(self._root, f"<</Type/StructTreeRoot{keys}>>")
        objects.put(outline.reference, f"<</Type/Outlines{self._write_bookmarks(outline, 1)}>>")
        return f"/StructTreeRoot {self._root}/MarkInfo<</Marked true>>/Outlines {outline.reference}"

    def _area(self, element: Element) -> str:
        top = self._height - element.y
        return f"[{' '.join(map(number, (element.x, top - element.height, element.x + element.width, top)))}]"

    def _link(self, element: Element, page: str, part: _Part) -> None:
        target, words = self._pages[self._folios[element.link] - 1], element.describe() if element.describe else ""
        annotation = self._objects.add(
            f"<</Type/Annot/Subtype/Link/Rect{self._area(element)}/Border[0 0 0]/Dest[{target}/Fit]"
            f"/Contents{text_string(words)}/StructParent {len(self._parents)}>>"
        )
        part.kids.append(f"<</Type/OBJR/Obj {annotation}/Pg {page}>>")
        self._parents.append(part.reference)
        self._links.append(annotation)

    def _write_bookmarks(self, parent: _Bookmark, sign: int) -> str:
        """Write the children, and return the parent's keys. A negative count shows them folded."""
        children = parent.children
        for at, child in enumerate(children):
            keys = f"/Title{text_string(child.title)}/Parent {parent.reference}/Dest[{child.page}/Fit]"
            keys += f"/Prev {children[at - 1].reference}" if at else ""
            keys += f"/Next {children[at + 1].reference}" if at + 1 < len(children) else ""
            self._objects.put(child.reference, f"<<{keys}{self._write_bookmarks(child, -1)}>>")
        if not children:
            return ""
        return f"/First {children[0].reference}/Last {children[-1].reference}/Count {sign * len(children)}"
