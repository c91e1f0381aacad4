"""A cover in colour, put together from its design's front, back and spine."""

from printer.core.artwork import Photo
from printer.documents.cover import Cover
from printer.ink.display import Clipped, Item, Moved, rectangle
from printer.layout.boxes import Decoration
from printer.layout.cover.art import Art, back_over_art, front_over_art
from printer.layout.cover.back import back
from printer.layout.cover.blocks import panel
from printer.layout.cover.kit import Kit
from printer.layout.cover.lettering import Lettering
from printer.layout.cover.medallion import MEDALLION
from printer.layout.cover.palette import own_palette, scheme_for
from printer.layout.cover.pencil import PENCIL
from printer.layout.cover.quilt import QUILT
from printer.layout.cover.spine import spine_words
from printer.layout.pager import Page, Plan
from printer.layout.themes import Theme
from printer.publishing.covers import CoverStyle
from printer.publishing.vendors import Wrap

_DESIGNS = {"quilt": QUILT, "pencil": PENCIL, "medallion": MEDALLION}


def designed_cover(
    cover: Cover, theme: Theme, wrap: Wrap, style: CoverStyle, art: Art | None, logo: Photo | None
) -> Plan:
    design = _DESIGNS[style.design]
    palette = own_palette(style.colours, style.volume) if style.colours else design.palette(scheme_for(style.volume))
    kit = Kit(cover, theme, wrap, palette, Lettering(theme, cover.language), style.volume, logo, style.shows_count)
    front = design.front(kit) if art is None else front_over_art(kit) if art.lettered else []
    fold, items = wrap.fold, list[Item]()
    if art and art.wraps:
        items.append(art.photo)
        rear = back_over_art(kit, worded=art.lettered or not cover.back_may_be_cut)
        spine = spine_words(kit, palette.ground) if art.lettered else []
        # Words cannot be trusted to show on a picture, but a bare spine lets it run on.
        items += [panel(palette.ground, fold, 0, wrap.spine, wrap.height)] if spine else []
    else:
        backdrop = design.backdrop(kit)
        items.append(panel(backdrop.spine, 0, 0, wrap.width, wrap.height))
        items += [Moved(fold + wrap.spine, 0, [art.photo])] if art else []
        rear, spine = [*backdrop.items, *back(kit, backdrop)], spine_words(kit, backdrop.spine)
    items += [
        Moved(wrap.front, wrap.bleed, [Clipped(rectangle(-wrap.hinge, -wrap.bleed, fold, wrap.height), front)]),
        Moved(wrap.bleed, wrap.bleed, [Clipped(rectangle(-wrap.bleed, -wrap.bleed, fold, wrap.height), rear)]),
        Moved(fold + wrap.spine / 2, wrap.bleed, spine),
    ]
    page = Page([(0, 0, Decoration(0, items))])
    return Plan(wrap.width, wrap.height, [page], cover.title, cover.language, cover.author)
