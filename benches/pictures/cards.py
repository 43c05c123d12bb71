"""Draws creature cards in boxes, as the game's are, and as small as they come."""

from typing import Any

from PIL import Image, ImageDraw, ImageFont

from pages import FONTS, PIPS

WIDTH, HEIGHT, PITCH, EDGE = 900, 1272, 70, 12
LABEL, PLAIN = 235, 255


def card(creature: dict[str, Any]) -> Image.Image:
    picture = Image.new("L", (WIDTH, HEIGHT))
    pen, face = ImageDraw.Draw(picture), next(FONTS.rglob("LiberationSansNarrow-Bold.ttf"))
    large, small = ImageFont.truetype(face, 48), ImageFont.truetype(face, 40)

    def box(row: int, left: int, right: int, text: str = "", shade: int = PLAIN, indent: int = 0) -> None:
        top = EDGE + row * PITCH
        pen.rounded_rectangle((left, top, right - 7, top + PITCH - 8), 8, shade)
        pen.text((left + 12 + indent, top + 48), text, 0, large, "ls")

    def wrapped(text: str, width: int, font: ImageFont.FreeTypeFont) -> list[str]:
        lines = [""]
        for word in text.split():
            fits = pen.textlength(f"{lines[-1]} {word}", font) < width - 30
            lines[-1:] = [f"{lines[-1]} {word}".strip()] if fits else [lines[-1], word]
        return lines

    def paragraph(top: int, left: int, right: int, text: str) -> None:
        pen.rounded_rectangle((left, top, right - 7, top + 190), 8, 220)
        pen.multiline_text((left + 12, top + 8), "\n".join(wrapped(text, right - left, small)), 0, small)

    right = WIDTH - EDGE + 7
    box(0, EDGE, 165, "NAME", LABEL)
    box(0, 165, 715, creature["name"])
    box(0, 715, right, f"L{creature['level']}", LABEL)
    pen.ellipse((820, EDGE + 6, 870, EDGE + 56), 0)
    pen.text((845, EDGE + 31), creature["category"], LABEL, ImageFont.truetype(face, 38), "mm")
    stats = ["HP", creature["hp"], "XP", creature["xp"], "SH", f"+{creature['shift']}"]
    ends = [EDGE, 110, 205, 300, 425, 520, 610]
    for nth, stat in enumerate(stats):
        box(1, ends[nth], ends[nth + 1], str(stat), PLAIN if nth % 2 else LABEL)
    interrupt = wrapped(creature["interrupt"], right - 270, large)
    box(2, EDGE, 265, "TREASURE", LABEL)
    box(2, 265, 610, creature["treasure"])
    box(3, EDGE, 610)
    box(4, EDGE, 270, "INTERRUPT", LABEL)
    box(4, 270, right, interrupt[0])
    box(5, EDGE, right, " ".join(interrupt[1:]))
    box(6, EDGE, right)
    box(7, EDGE, 570)
    box(7, 570, right, "MANOEUVRES", LABEL)
    for row in range(8, 11):
        box(row, EDGE, right)
    for row, manoeuvre in enumerate(creature["manoeuvres"], 8):
        box(row, EDGE, right, f"- {manoeuvre['name']} = {manoeuvre['formula']}", indent=100)
        for left, pips in ((24, manoeuvre["primary"]), (70, manoeuvre["secondary"])):
            top = EDGE + row * PITCH + 9
            pen.rounded_rectangle((left, top, left + 44, top + 44), 7, PLAIN, 0, 5)
            for pip in map(int, PIPS[pips - 1]):
                pen.circle((left + 13 + 9 * (pip % 3), top + 13 + 9 * (pip // 3)), 3, 0)
    paragraph(EDGE + 11 * PITCH, EDGE, right, creature["flavour"])
    for left, end, key in ((EDGE, 453, "mishap"), (453, right, "prime")):
        box(14, left, end, key.upper(), LABEL)
        paragraph(EDGE + 15 * PITCH, left, end, creature[key])
    return picture.resize((227, 321), Image.Resampling.LANCZOS)
