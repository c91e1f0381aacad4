"""Where the shipped data lives: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

LAYOUTS = _ROOT / "layouts"
CHARTS = _ROOT / "charts"
FONTS = _ROOT / "fonts"
