"""What lets the static folder be installed on a home screen, and work with no network."""

import base64
import hashlib
import json
import re
from pathlib import Path

from bundling import WEB
from PIL import Image, ImageDraw

from printer.web.words import page_words

HEAD = '<link rel="manifest" href="app.webmanifest"><link rel="apple-touch-icon" href="icon-192.png">'
_ICON_SIDES = (192, 512)
_KEPT_WHEN_USED = re.compile(r"ready/|sources/|fonts/(.*\.txt|Noto(?!Sans-))")
"""The engine can stand in for a ready-made file, and few visitors need another script's font."""


def _icon(side: int) -> Image.Image:
    """The diamond keeps to the middle, which no phone's mask cuts off."""
    large = 4 * side
    image, middle, reach = Image.new("L", (large, large)), large / 2, 0.36 * large
    ImageDraw.Draw(image).regular_polygon((middle, middle, reach), 4, 45, fill=255)
    for line in ((middle, 0, middle, large), (0, middle, large, middle)):
        ImageDraw.Draw(image).line(line, fill=0, width=large // 40)
    return image.reduce(4)


def make_installable(folder: Path, lang: str) -> None:
    """Last of all, since it takes the digest of every other file."""
    for side in _ICON_SIDES:
        _icon(side).save(folder / f"icon-{side}.png")
    icons = [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
        for side in _ICON_SIDES
    ]
    app = {"name": page_words(lang)["site_name"], "lang": lang, "start_url": ".", "display": "standalone"}
    (folder / "app.webmanifest").write_text(json.dumps(app | {"background_color": "#f4f1ea", "icons": icons}), "utf-8")
    digests = {
        file.relative_to(folder).as_posix(): "sha256-"
        + base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
    files = json.dumps([digests, [path for path in digests if not _KEPT_WHEN_USED.match(path)]])
    script = (WEB / "keeper.js").read_text("utf-8").replace('"$FILES"', json.dumps(files))
    (folder / "keeper.js").write_text(script, "utf-8")
