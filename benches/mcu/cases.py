"""What is counted. A case is some frames, each a list of drawing calls, and costs their mean."""

from dataclasses import dataclass

import numpy as np

import art

SCREEN = (320, 240)
BAND = (320, 16)
ALIGNMENTS = range(4)

FLIP, FLOP, TRANSPOSE = 1, 2, 4
COPY, RECOLOR, SILHOUETTE = range(3)
COLOR_MAP = (np.arange(256) * 37 % 255 + 1).astype(np.uint8)

KEYED = ["keyed_loop", "runs_upward", "runs_downward", "runs_words"]
CUT = ["keyed_loop", "cut_upward", "cut_downward", "cut_words"]
OPAQUE = ["opaque_loop", "opaque_memcpy"]


def turned(picture, orientation):
    picture = picture.T if orientation & TRANSPOSE else picture
    return picture[:: -1 if orientation & FLOP else 1, :: -1 if orientation & FLIP else 1]


def overlap(screen, x, y, w, h):
    """The slices of the screen and of a rectangle where the two meet."""
    left, top = max(x, 0), max(y, 0)
    right, bottom = max(min(x + w, screen.shape[1]), left), max(min(y + h, screen.shape[0]), top)
    return np.s_[top:bottom, left:right], np.s_[top - y : bottom - y, left - x : right - x]


@dataclass
class Blit:
    cell: np.ndarray
    x: int
    y: int
    orientation: int = 0
    paint: int = COPY

    def model(self, screen):
        picture = turned(self.cell, self.orientation)
        target, source = overlap(screen, self.x, self.y, *picture.shape[::-1])
        pixels = picture[source]
        painted = [pixels, COLOR_MAP[pixels], COLOR_MAP[0]][self.paint]
        screen[target] = np.where(pixels, painted, screen[target])


@dataclass
class Wrapped:
    cell: np.ndarray
    x: int
    y: int

    def blits(self):
        h, w = self.cell.shape
        columns, rows = range(-(self.x % w), SCREEN[0], w), range(-(self.y % h), SCREEN[1], h)
        return [Blit(self.cell, x, y) for y in rows for x in columns]

    def model(self, screen):
        for blit in self.blits():
            blit.model(screen)


@dataclass
class Fill:
    x: int
    y: int
    w: int
    h: int
    color: int = 7

    def model(self, screen):
        screen[overlap(screen, self.x, self.y, self.w, self.h)[0]] = self.color


@dataclass
class Text:
    """A line in the built-in font, whose glyphs are as `Ours.glyphs` finds them."""

    text: str
    x: int
    y: int

    def blits(self, glyphs):
        pens = np.cumsum([self.x] + [glyphs[letter].shape[1] for letter in self.text])
        inked = [(glyphs[letter], int(x)) for letter, x in zip(self.text, pens) if glyphs[letter].any()]
        return [Blit(glyph, x, self.y, paint=SILHOUETTE) for glyph, x in inked]


class Expand:
    """The whole screen to RGB565."""


@dataclass
class Case:
    name: str
    # The C functions that can draw it.
    variants: list
    frames: list
    screen: tuple = SCREEN


def sprite_case(name, cells, variants=KEYED, **style):
    return Case(name, variants, [[Blit(cell, 100 + x, 40, **style)] for cell in cells for x in ALIGNMENTS])


def sheet_cases(cells):
    return [sprite_case("keyed", cells), sprite_case("flipped", cells, orientation=FLIP)]


def main_cases(sprites):
    tile = art.noise(16, 16)
    layer = lambda scroll: [Blit(tile, 16 * x - scroll, 16 * y - 5) for y in range(16) for x in range(21)]
    return [
        *(sprite_case(f"keyed-{side}", cells) for side, cells in sprites.items()),
        *(sprite_case(f"flipped-{side}", cells, orientation=FLIP) for side, cells in sprites.items()),
        sprite_case("tile", [tile], OPAQUE),
        Case("layer", OPAQUE, [layer(4 + x) for x in ALIGNMENTS]),
        Case("expand", ["expand"], [[Expand()]]),
    ]


def other_cases(sprites):
    small, tile, sky, hills = sprites[16], art.noise(16, 16), art.noise(320, 240), art.hills(256, 240)

    def in_bands(cell, x):
        return [Blit(cell, 100 + x, y) for y in range(3 + 3 * x, -cell.shape[0], -BAND[1])]

    def cut(cell, x):
        return [[Blit(cell, at - cell.shape[1] // 2 + x, 40)] for at in (-2, SCREEN[0] - 2)]

    def each(cells, draw):
        return [draw(cell, x) for cell in cells for x in ALIGNMENTS]

    def fill(w, h):
        return Case(f"fill-{w}x{h}", ["fill_loop", "fill_memset"], [[Fill(20 + x, 9, w, h)] for x in ALIGNMENTS])

    painted = lambda name: [f"{name}_{way}" for way in ("loop", "upward", "downward")]
    return [
        sprite_case("flopped-16", small, orientation=FLOP),
        sprite_case("rotated-16", small, orientation=TRANSPOSE | FLIP),
        *(Case(f"banded-{side}", KEYED, each(sprites[side], in_bands), BAND) for side in (16, 64)),
        *(Case(f"cut-{side}", CUT, sum(each(sprites[side], cut), [])) for side in (16, 64)),
        sprite_case("recolor-16", small, painted("recolor"), paint=RECOLOR),
        sprite_case("silhouette-16", small, painted("silhouette"), paint=SILHOUETTE),
        sprite_case("tile-flipped", [tile], OPAQUE, orientation=FLIP),
        sprite_case("tile-rotated", [tile], OPAQUE, orientation=TRANSPOSE | FLIP),
        sprite_case("tile-recolor", [tile], ["opaque_recolor"], paint=RECOLOR),
        Case("tile-cut", OPAQUE, sum(each([tile], cut), [])),
        Case("backdrop", OPAQUE, [[Wrapped(sky, 100 + x, 0)] for x in ALIGNMENTS]),
        Case("backdrop-keyed", CUT, [[Wrapped(hills, 100 + x, 0)] for x in ALIGNMENTS]),
        Case("text", painted("silhouette"), [[Text("Score 012345  Lives 3", 8, 8)]]),
        fill(8, 8),
        fill(32, 32),
        fill(280, 100),
    ]
