"""Sets tables in a layout, and turns the pages into pictures."""

import random
import re
import subprocess
from pathlib import Path
from typing import TypedDict
from xml.sax.saxutils import escape

from layouts import Layout
from PIL import Image, ImageChops, ImageFilter
from reportlab import platypus as flow
from reportlab.graphics.shapes import Circle, Drawing, Line, Rect
from reportlab.lib.colors import Color, black, grey, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

FONTS = Path("/usr/share/fonts/truetype")
PLAIN, BOLD, ITALIC = range(3)
GLYPHS = "⚀⚁⚂⚃⚄⚅"
PIPS = ["4", "26", "246", "0268", "02468", "036258"]
MARGIN, GUTTER, ROLL_WIDTH = 40, 18, 42
PALE = Color(0.86, 0.84, 0.78)
BANDS = {"pale band": PALE, "grey band": Color(0.55, 0.55, 0.58), "dark band": Color(0.15, 0.1, 0.1)}
REMARK = "Roll once, and note what you find on your sheet."
PROSE = (
    "The tables on these pages are rolled on when a room calls for them. Keep 2 dice of different colours to hand, and "
    "note what you find on your sheet. If a result makes no sense where you are, roll again."
)
Command = tuple[object, ...]


class Table(TypedDict):
    title: str
    data: list[dict[str, object]]


def dice(faces: list[int], side: float, is_solid: bool) -> Drawing:
    drawing, (body, pips) = Drawing(len(faces) * (side + 2), side), (black, white) if is_solid else (white, black)
    for nth, face in enumerate(faces):
        left = nth * (side + 2)
        drawing.add(Rect(left, 0, side, side, 1.5, 1.5, fillColor=body, strokeWidth=0.7))
        for pip in map(int, PIPS[face - 1]):
            x, y = (side * (0.24 + 0.26 * step) for step in (pip % 3, pip // 3))
            drawing.add(Circle(left + x, y, side * 0.085, fillColor=pips, strokeColor=None))
    return drawing


def art(width: float, chance: random.Random) -> Drawing:
    drawing = Drawing(width, 70)
    for _ in range(90):
        ends = [chance.uniform(0, most) for most in (width / 2, 60) * 2]
        drawing.add(Line(*ends, strokeWidth=chance.uniform(0.3, 2)))
    return drawing


def words(layout: Layout, text: object, weight: int = PLAIN, times: float = 1, **style: object) -> flow.Paragraph:
    size = layout.size * times
    look = ParagraphStyle("", fontName=layout.typeface[weight], fontSize=size, leading=size * layout.leading, **style)
    return flow.Paragraph(escape(str(text or "")), look)


def title(table: Table, layout: Layout) -> flow.Flowable:
    code, _, name = table["title"].partition(" - ")
    name = name if layout.has_capitals else name.title()
    ways = {"first": f"{code} - {name}", "last": f"{name} ({code})", "colon": f"{code}: {name}"}
    text = table["title"] if " " in code else ways[layout.code]
    ink = white if layout.title == "dark band" else black
    style: list[Command] = [("BACKGROUND", (0, 0), (0, 0), BANDS[layout.title])] if layout.title in BANDS else []
    style += [("LINEBELOW", (0, 0), (0, 0), 1, black)] if layout.title == "underlined" else []
    line = words(layout, text, BOLD, 1.25, textColor=ink, alignment=int(layout.title == "centred"))
    return flow.Table([[line]], "100%", style=style)


def rules(layout: Layout) -> list[Command]:
    everywhere, top = ((0, 0), (-1, -1)), ((0, 0), (-1, 0))
    shading: Command = ("ROWBACKGROUNDS", *everywhere, [PALE, None])
    style: list[Command] = {
        "grid": [("GRID", *everywhere, 0.6, black)],
        "across": [("LINEBELOW", *everywhere, 0.4, grey)],
        "dotted": [("LINEBELOW", *everywhere, 0.5, black, None, (1, 2))],
        "down": [("BOX", *everywhere, 0.8, black), ("LINEAFTER", *everywhere, 0.4, black), ("LINEBELOW", *top, 0.8, black)],
        "ends": [("LINEABOVE", *top, 1, black), ("LINEBELOW", *top, 0.5, black), ("LINEBELOW", (0, -1), (-1, -1), 1, black)],
        "shaded": [shading],
        "shaded grid": [shading, ("GRID", *everywhere, 0.4, grey)],
        "none": [],
    }[layout.rules]
    behind_rolls = {"shaded": Color(0.8, 0.8, 0.8), "dark": BANDS["dark band"]}
    style += [("BACKGROUND", (0, 1), (0, -1), behind_rolls[layout.rolls])] if layout.rolls in behind_rolls else []
    style += [("BACKGROUND", *top, BANDS[layout.headings])] if layout.headings in BANDS else []
    style += [(side, *everywhere, layout.padding) for side in ("TOPPADDING", "BOTTOMPADDING")]
    style += [(side, *everywhere, layout.padding + 1.5) for side in ("LEFTPADDING", "RIGHTPADDING")]
    return [*style, ("VALIGN", *everywhere, "MIDDLE" if layout.is_in_the_middle else "TOP")]


def body(table: Table, layout: Layout, width: float) -> flow.Flowable:
    def roll(cell: object) -> flow.Flowable:
        text = "".join(str(GLYPHS.index(c) + 1) if c in GLYPHS else c for c in str(cell).replace(" ", ""))
        if "dice" in layout.rolls and len(table["data"]) in (6, 36) and re.fullmatch("[1-6]{1,2}", text):
            return dice([int(face) for face in text], layout.size * 1.15, layout.rolls == "solid dice")
        ink, weight = white if layout.rolls == "dark" else black, PLAIN if layout.rolls == "plain" else BOLD
        return words(layout, text, weight, textColor=ink, alignment=int(layout.is_centred))

    def heading(text: str) -> flow.Flowable:
        ink, weight = white if layout.headings == "dark band" else black, PLAIN if layout.headings == "plain" else BOLD
        text = text if layout.has_capitals else text.title()
        return words(layout, text, weight, textColor=ink, alignment=int(layout.is_centred))

    def cell(row: dict[str, object], name: str) -> flow.Flowable:
        is_italic = layout.has_italics and name in ("DESCRIPTION", "RESULT")
        return words(layout, row.get(name), ITALIC if is_italic else PLAIN, alignment=int(layout.is_centred))

    first, *others = table["data"][0]
    columns = [[name] + [str(row.get(name) or "") for row in table["data"]] for name in others]
    widest = [max(pdfmetrics.stringWidth(it, layout.typeface[BOLD], layout.size) for it in " ".join(c).split()) for c in columns]
    least, shares = [it + 2 * layout.padding + 4 for it in widest], [sum(map(len, column)) for column in columns]
    spare = width - ROLL_WIDTH - sum(least)
    widths = [ROLL_WIDTH] + [own + spare * share / sum(shares) for own, share in zip(least, shares)]
    rows = [[heading(name) for name in (first, *others)]]
    rows += [[roll(row[first])] + [cell(row, name) for name in others] for row in table["data"]]
    return flow.Table(rows, widths, style=rules(layout), repeatRows=int(layout.repeats_headings))


def furnish(layout: Layout, page: Canvas) -> None:
    width, height = layout.page
    page.setFont(layout.typeface[PLAIN], layout.size)
    page.drawString(width / 2, 14, f"{page.getPageNumber()}")
    if layout.has_running_head:
        page.drawRightString(width - MARGIN, height - 22, "A BOOK OF TABLES")
    if layout.has_border:
        page.rect(MARGIN - 12, MARGIN - 12, width - 2 * MARGIN + 24, height - 2 * MARGIN + 24)


def make(tables: list[Table], layout: Layout, folder: Path) -> int:
    """Writes the pages to a folder, and returns how many there are."""

    def width_in(columns: int) -> float:
        return (layout.page[0] - 2 * MARGIN - (columns - 1) * GUTTER) / columns

    def template(columns: int) -> flow.PageTemplate:
        lefts = [MARGIN + nth * (width_in(columns) + GUTTER) for nth in range(columns)]
        frames = [flow.Frame(left, MARGIN, width_in(columns), layout.page[1] - 2 * MARGIN, 0, 0, 0, 0) for left in lefts]
        return flow.PageTemplate(str(columns), frames, onPage=lambda page, _: furnish(layout, page))

    def columns_for(table: Table) -> int:
        return layout.columns if len(table["data"][0]) <= 3 else 1

    for font in layout.typeface:
        pdfmetrics.registerFont(TTFont(font, next(FONTS.rglob(f"{font}.ttf"))))
    chance, pdf = random.Random(1), folder / "book.pdf"
    story: list[flow.Flowable] = []
    tables = sorted(tables, key=columns_for)
    for nth, table in enumerate(tables):
        width = width_in(columns_for(table))
        if nth and columns_for(table) != columns_for(tables[nth - 1]):
            story += [flow.NextPageTemplate(str(columns_for(table))), flow.PageBreak()]
        if layout.has_art and nth % 2 == 0:
            story += [words(layout, PROSE), flow.Spacer(1, 8), art(width, chance), flow.Spacer(1, 8)]
        story += [flow.CondPageBreak(100), title(table, layout)]
        story += [words(layout, REMARK, ITALIC, spaceBefore=2, spaceAfter=3)] if layout.has_remarks else []
        story += [flow.Spacer(1, layout.padding - 1.5), body(table, layout, width), flow.Spacer(1, 6 + 4 * layout.padding)]
    folder.mkdir(parents=True)
    templates = [template(columns) for columns in sorted(set(map(columns_for, tables)))]
    book = flow.BaseDocTemplate(str(pdf), pagesize=layout.page, pageTemplates=templates, invariant=True)
    book.build(story)
    if layout.kept_as != "text.pdf":
        scan(pdf, layout, chance)
    return int(book.page)


def scan(pdf: Path, layout: Layout, chance: random.Random) -> None:
    subprocess.run(["pdftoppm", "-gray", "-r", str(layout.dpi), pdf, pdf.with_name("page")], check=True)
    pdf.unlink()
    for drawn in sorted(pdf.parent.glob("*.pgm")):
        page: Image.Image = Image.open(drawn)
        if layout.is_parchment:
            blotches = Image.frombytes("L", (12, 16), bytes(chance.randint(205, 240) for _ in range(12 * 16)))
            page = ImageChops.multiply(page, blotches.resize(page.size, Image.Resampling.BICUBIC))
        if layout.degrees:
            page = page.rotate(layout.degrees, Image.Resampling.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.5))
        if layout.kept_as == "scan.pdf":
            page.save(pdf, resolution=layout.dpi, append=pdf.exists())
        else:
            page.save(drawn.with_suffix(f".{layout.kept_as}"), quality=70)
        drawn.unlink()
