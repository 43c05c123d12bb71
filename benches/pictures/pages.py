"""Sets tables as a publisher might, in several unlike layouts, and turns the pages into pictures."""

import random
import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict
from xml.sax.saxutils import escape

from PIL import Image, ImageFilter
from reportlab import platypus as flow
from reportlab.graphics.shapes import Circle, Drawing, Line, Rect
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4, A5, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

FONTS = Path("/usr/share/fonts/truetype")
GLYPHS = "⚀⚁⚂⚃⚄⚅"
PIPS = ["4", "26", "246", "0268", "02468", "036258"]
MARGIN, GUTTER = 40, 18
PROSE = (
    "The tables on these pages are rolled on when a room calls for them. Keep 2 dice of different colours to hand, and "
    "note what you find on your sheet. If a result makes no sense where you are, roll again."
)


class Table(TypedDict):
    title: str
    data: list[dict[str, object]]


@dataclass(frozen=True)
class Layout:
    font: str
    size: float
    page: tuple[float, float]
    dpi: int
    #: `png`, `jpg`, `scan.pdf` for a PDF of pictures, or `text.pdf`.
    kept_as: str
    #: `grid`, `across`, `shaded` or `none`.
    rules: str
    columns: int = 1
    degrees: float = 0
    has_drawn_dice: bool = False
    has_dark_headings: bool = False
    has_art: bool = False
    is_centred: bool = False


LAYOUTS = {
    "grid": Layout("LiberationSans-Regular", 9, A4, 300, "png", "grid"),
    "shaded": Layout("LiberationSansNarrow-Regular", 10, LETTER, 200, "jpg", "shaded", 1, 0.7, True, True, True, True),
    "columns": Layout("LiberationSerif-Regular", 10, A4, 200, "jpg", "across", 2, -1.2, has_art=True),
    "bare": Layout("DejaVuSerifCondensed", 9, A4, 150, "png", "none", has_art=True),
    "scanned": Layout("DejaVuSansCondensed", 8, A5, 250, "scan.pdf", "grid", 1, 0.4, True, True, is_centred=True),
    "typeset": Layout("LiberationSerif-Regular", 9, LETTER, 0, "text.pdf", "shaded", 2, 0, True, has_art=True),
}


def dice(faces: list[int], side: float) -> Drawing:
    drawing = Drawing(len(faces) * (side + 2), side)
    for nth, face in enumerate(faces):
        left = nth * (side + 2)
        drawing.add(Rect(left, 0, side, side, 1.5, 1.5, fillColor=colors.white, strokeWidth=0.7))
        for pip in map(int, PIPS[face - 1]):
            x, y = (side * (0.24 + 0.26 * step) for step in (pip % 3, pip // 3))
            drawing.add(Circle(left + x, y, side * 0.085, fillColor=colors.black, strokeWidth=0))
    return drawing


def art(width: float, chance: random.Random) -> Drawing:
    drawing = Drawing(width, 70)
    for _ in range(90):
        ends = [chance.uniform(0, most) for most in (width / 2, 60) * 2]
        drawing.add(Line(*ends, strokeWidth=chance.uniform(0.3, 2)))
    return drawing


def typeset(table: Table, layout: Layout, width: float) -> list[flow.Flowable]:
    def words(text: object, size: float = layout.size, colour: colors.Color = colors.black) -> flow.Paragraph:
        style = ParagraphStyle("", fontName=layout.font, fontSize=size, leading=size * 1.2, textColor=colour)
        return flow.Paragraph(escape(str(text or "")), style)

    def roll(cell: object) -> flow.Flowable:
        text = "".join(str(GLYPHS.index(c) + 1) if c in GLYPHS else c for c in str(cell).replace(" ", ""))
        is_drawn = layout.has_drawn_dice and len(table["data"]) in (6, 36) and re.fullmatch("[1-6]{1,2}", text)
        return dice([int(face) for face in text], layout.size * 1.15) if is_drawn else words(text)

    headings = list(table["data"][0])
    columns = [[heading] + [str(row.get(heading) or "") for row in table["data"]] for heading in headings[1:]]
    least = [14 + max(pdfmetrics.stringWidth(w, layout.font, layout.size) for w in " ".join(c).split()) for c in columns]
    if 42 + sum(least) > width:
        return typeset(table, replace(layout, size=layout.size - 0.5), width)
    shares = [sum(map(len, column)) for column in columns]
    widths = [42] + [own + (width - 42 - sum(least)) * share / sum(shares) for own, share in zip(least, shares)]
    ink = colors.white if layout.has_dark_headings else colors.black
    rows = [[words(heading, colour=ink) for heading in headings]]
    rows += [[roll(row[headings[0]])] + [words(row.get(it)) for it in headings[1:]] for row in table["data"]]
    everywhere = ((0, 0), (-1, -1))
    style: list[tuple[object, ...]] = [("VALIGN", *everywhere, "MIDDLE" if layout.is_centred else "TOP")]
    style += {
        "grid": [("GRID", *everywhere, 0.6, colors.black)],
        "across": [("LINEBELOW", *everywhere, 0.4, colors.grey)],
        "shaded": [("ROWBACKGROUNDS", *everywhere, [colors.Color(0.86, 0.84, 0.78), colors.white])],
        "none": [],
    }[layout.rules]
    if layout.has_dark_headings:
        style.append(("BACKGROUND", (0, 0), (-1, 0), colors.Color(0.15, 0.1, 0.1)))
    body = flow.Table(rows, widths, style=style, repeatRows=int(layout.rules == "grid"))
    title = words(table["title"], layout.size * 1.25)
    return [flow.CondPageBreak(150), title, flow.Spacer(1, 6), body, flow.Spacer(1, 20)]


def make(tables: list[Table], layout: Layout, folder: Path) -> int:
    """Writes the pages to a folder, and returns how many there are."""
    pdfmetrics.registerFont(TTFont(layout.font, next(FONTS.rglob(f"{layout.font}.ttf"))))
    chance, pdf = random.Random(1), folder / "book.pdf"
    width = (layout.page[0] - 2 * MARGIN - (layout.columns - 1) * GUTTER) / layout.columns
    story: list[flow.Flowable] = []
    for nth, table in enumerate(tables):
        if layout.has_art and nth % 2 == 0:
            prose = flow.Paragraph(PROSE, ParagraphStyle("", fontName=layout.font, fontSize=layout.size))
            story += [prose, flow.Spacer(1, 8), art(width, chance), flow.Spacer(1, 8)]
        story += typeset(table, layout, width)
    lefts = [MARGIN + nth * (width + GUTTER) for nth in range(layout.columns)]
    frames = [flow.Frame(left, MARGIN, width, layout.page[1] - 2 * MARGIN, 0, 0, 0, 0) for left in lefts]
    folder.mkdir(parents=True)
    page = flow.PageTemplate(frames=frames, onPage=lambda on, _: on.drawString(layout.page[0] / 2, 18, f"{on.getPageNumber()}"))
    book = flow.BaseDocTemplate(str(pdf), pagesize=layout.page, pageTemplates=[page], invariant=True)
    book.build(story)
    if layout.kept_as != "text.pdf":
        scan(pdf, layout)
    return int(book.page)


def scan(pdf: Path, layout: Layout) -> None:
    subprocess.run(["pdftoppm", "-gray", "-r", str(layout.dpi), pdf, pdf.with_name("page")], check=True)
    pdf.unlink()
    for drawn in sorted(pdf.parent.glob("*.pgm")):
        page = Image.open(drawn).rotate(layout.degrees, Image.Resampling.BICUBIC, fillcolor=255)
        page = page.filter(ImageFilter.GaussianBlur(0.5)) if layout.degrees else page
        if layout.kept_as == "scan.pdf":
            page.save(pdf, resolution=layout.dpi, append=pdf.exists())
        else:
            page.save(drawn.with_suffix(f".{layout.kept_as}"), quality=70)
        drawn.unlink()
