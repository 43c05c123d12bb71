"""The ways in which a publisher might set a book of tables."""

import random
from dataclasses import dataclass
from typing import Literal, TypeVar

from reportlab.lib.pagesizes import A4, A5, LETTER

T = TypeVar("T")
#: Plain, bold and italic.
Typeface = tuple[str, str, str]
TYPEFACES: list[Typeface] = [
    *[
        (f"{name}-Regular", f"{name}-Bold", f"{name}-Italic")
        for name in "LiberationSans LiberationSansNarrow LiberationSerif Carlito Caladea Lato Roboto RobotoCondensed".split()
    ],
    ("DejaVuSansCondensed", "DejaVuSansCondensed-Bold", "DejaVuSansCondensed-Oblique"),
    ("DejaVuSerifCondensed", "DejaVuSerifCondensed-Bold", "DejaVuSerifCondensed-Italic"),
]


@dataclass(frozen=True)
class Layout:
    typeface: Typeface
    #: In points, as are the page and the padding.
    size: float
    leading: float
    padding: float
    page: tuple[float, float]
    #: A table that is too wide for a column has pages of its own.
    columns: int
    rules: Literal["grid", "across", "dotted", "down", "ends", "shaded", "shaded grid", "none"]
    headings: Literal["plain", "bold", "pale band", "grey band", "dark band"]
    title: Literal["left", "centred", "underlined", "dark band", "pale band"]
    code: Literal["first", "last", "colon"]
    has_capitals: bool
    rolls: Literal["plain", "bold", "shaded", "dark", "dice", "solid dice"]
    is_centred: bool
    is_in_the_middle: bool
    has_italics: bool
    repeats_headings: bool
    has_remarks: bool
    has_art: bool
    has_running_head: bool
    has_border: bool
    #: `scan.pdf` is a PDF of pictures.
    kept_as: Literal["png", "jpg", "scan.pdf", "text.pdf"]
    dpi: int
    degrees: float
    is_parchment: bool


def by_seed(seed: int) -> Layout:
    """Each feature is drawn apart from the others, so no two seeds are much alike."""
    chance = random.Random(seed)

    def one_of(*choices: T) -> T:
        return chance.choice(choices)

    def one_in(count: int) -> bool:
        return chance.randrange(count) == 0

    page, kept_as = one_of(A4, A4, LETTER, A5), one_of("png", "png", "jpg", "jpg", "jpg", "scan.pdf", "scan.pdf", "text.pdf")
    return Layout(
        typeface=one_of(*TYPEFACES),
        size=one_of(8, 8.5, 9, 9.5, 10, 11) - (page == A5),
        leading=one_of(1.1, 1.2, 1.2, 1.35),
        padding=one_of(1.5, 2, 3, 3, 5),
        page=page,
        columns=1 if page == A5 else one_of(1, 2),
        rules=one_of("grid", "grid", "across", "dotted", "down", "ends", "shaded", "shaded", "shaded grid", "none"),
        headings=one_of("plain", "bold", "pale band", "grey band", "dark band", "dark band"),
        title=one_of("left", "left", "centred", "underlined", "dark band", "pale band"),
        code=one_of("first", "first", "first", "last", "colon"),
        has_capitals=not one_in(3),
        rolls=one_of("plain", "plain", "bold", "shaded", "dark", "dice", "dice", "solid dice"),
        is_centred=one_in(4),
        is_in_the_middle=one_in(2),
        has_italics=one_in(5),
        repeats_headings=one_in(2),
        has_remarks=one_in(2),
        has_art=one_in(2),
        has_running_head=one_in(2),
        has_border=one_in(4),
        kept_as=kept_as,
        dpi=one_of(150, 175, 200, 200, 250, 300),
        degrees=0 if kept_as == "png" else round(chance.uniform(-1.5, 1.5), 2),
        is_parchment=one_in(3),
    )
