"""What a screen reader and a PDF viewer use: the structure tree, links and bookmarks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from printer.layout.boxes import DECORATION, Element
from printer.render.painting import number
from printer.render.reportlab_objects import Objects, text_string


@dataclass
class _Bookmark:
    reference: str
    title: str = ""
    page: str = ""
    children: list["_Bookmark"] = field(default_factory=list)


class Tagger:
    """Feed it each page's elements in reading order, then finish it."""

    def __init__(self, objects: Objects, pages: Sequence[str], folios: Mapping[str, int], height: float) -> None:
        self._objects, self._pages, self._folios, self._height = objects, pages, folios, height
        self._root, self._document = objects.reserve(), objects.reserve()
        self._children: list[str] = []
        self._parents: list[str] = []
        self._heading_level = 0
        self._trail = [_Bookmark(objects.reserve())]
        self._on_page: list[str] = []
        self._links: list[str] = []

    def mark(self, element: Element, page: str, operators: str) -> str:
        """The element's operators, wrapped so that the structure tree can point at them."""
        if element.bookmark:
            level, title = element.bookmark
            del self._trail[level:]
            self._trail[-1].children.append(entry := _Bookmark(self._objects.reserve(), title, page))
            self._trail.append(entry)
        if not operators or element.role == DECORATION:
            return operators and f"/Artifact BMC\n{operators}EMC\n"
        role, serial, objects = self._role(element.role), len(self._on_page), self._objects
        self._children.append(tag := objects.reserve())
        start = f"<</Type/StructElem/S/{role}/P {self._document}/Pg {page}"
        if element.link in self._folios:
            tag, role = self._link(element, page, serial, tag), "Link"
            objects.put(self._children[-1], f"{start}/K {tag}>>")
        elif role == "Figure":
            layout = f"/A<</O/Layout/Placement/Block/BBox{self._area(element)}>>"
            objects.put(tag, f"{start}/K {serial}/Alt{text_string(element.alt)}{layout}>>")
        else:
            objects.put(tag, f"{start}/K {serial}>>")
        self._on_page.append(tag)
        return f"/{role}<</MCID {serial}>>BDC\n{operators}EMC\n"

    def page_keys(self) -> str:
        """What the page just marked must say of itself."""
        self._parents.append(f"[{' '.join(self._on_page)}]")
        links = f"/Annots[{' '.join(self._links)}]" if self._links else ""
        self._on_page, self._links = [], []
        return f"/StructParents {len(self._parents) - 1}/Tabs/S{links}"

    def finish(self) -> str:
        """What the catalogue must say."""
        objects, outline = self._objects, self._trail[0]
        objects.put(self._document, f"<</Type/StructElem/S/Document/P {self._root}/K[{' '.join(self._children)}]>>")
        parents = objects.add("<</Nums[" + "\n".join(f"{n} {kids}" for n, kids in enumerate(self._parents)) + "]>>")
        keys = f"/K {self._document}/ParentTree {parents}/ParentTreeNextKey {len(self._parents)}"
        objects.put(self._root, f"<</Type/StructTreeRoot{keys}>>")
        objects.put(outline.reference, f"<</Type/Outlines{self._write_bookmarks(outline, 1)}>>")
        return f"/StructTreeRoot {self._root}/MarkInfo<</Marked true>>/Outlines {outline.reference}"

    def _role(self, role: str) -> str:
        """A heading may not skip a level."""
        if role[0] == "H":
            self._heading_level = min(int(role[1]), self._heading_level + 1)
            return f"H{self._heading_level}"
        return role

    def _area(self, element: Element) -> str:
        top = self._height - element.y
        return f"[{' '.join(map(number, (element.x, top - element.height, element.x + element.width, top)))}]"

    def _link(self, element: Element, page: str, serial: int, parent: str) -> str:
        target = self._pages[self._folios[element.link] - 1]
        annotation = self._objects.add(
            f"<</Type/Annot/Subtype/Link/Rect{self._area(element)}/Border[0 0 0]/Dest[{target}/Fit]"
            f"/Contents{text_string(element.alt)}/StructParent {len(self._parents)}>>"
        )
        kids = f"[{serial}<</Type/OBJR/Obj {annotation}>>]"
        tag = self._objects.add(f"<</Type/StructElem/S/Link/P {parent}/Pg {page}/K{kids}>>")
        self._parents.append(tag)
        self._links.append(annotation)
        return tag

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
