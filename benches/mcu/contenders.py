"""bblit and the C baseline behind one interface, which draws a frame and checks its picture."""

import json
import subprocess
from functools import cache
from itertools import groupby

import numpy as np

import art
from cases import COLOR_MAP, COPY, FLIP, SCREEN, Blit, Expand, Fill, Text, Wrapped, turned
from emulator import as_words

# The spare bytes that bblit asks for after a buffer.
SLACK = 64
BACKGROUND = art.noise(*SCREEN)
# Enough for any one value that the Rust program makes.
PLACE = bytes(1024)

RED, GREEN, BLUE = art.PALETTE.astype(int).T
RGB565 = (RED >> 3 << 11 | GREEN >> 2 << 5 | BLUE >> 3).astype(">u2")


def key_of(cell):
    return cell.shape, cell.tobytes()


class Contender:
    def __init__(self, program):
        self.program = program
        self.pixels = program.store(bytes(BACKGROUND.size + SLACK))
        self.expanded = program.store(bytes(2 * BACKGROUND.size))

    def mean_cost(self, case, glyphs):
        """Draws each frame of the case, and raises an error if a picture is wrong."""
        (w, h), total = case.screen, 0
        self.set_screen(w, h)
        for frame in case.frames:
            expected = BACKGROUND.copy()
            self.program.write(self.pixels, expected.tobytes())
            for call in frame:
                total += self.draw(call, glyphs)
                if isinstance(call, Expand):
                    self.check(case, self.expanded, RGB565[expected])
                else:
                    for part in call.blits(glyphs) if isinstance(call, Text) else [call]:
                        part.model(expected[:h])
            self.check(case, self.pixels, expected)
        return total / len(case.frames)

    def check(self, case, address, expected):
        if self.program.read(address, expected.nbytes) != expected.tobytes():
            raise SystemExit(f"{type(self).__name__} drew {case.name} wrongly on {self.program.core.name}")


def build_pack(cases, rcomp, folder):
    """Packs every cell with rcomp. Returns the pack, and each cell's sheet id."""
    calls = [call for case in cases for frame in case.frames for call in frame if hasattr(call, "cell")]
    names = {}
    (folder / "assets").mkdir()
    for call in calls:
        if key_of(call.cell) not in names:
            # A size in its name makes it a sheet. A backdrop stays a whole image.
            size = "" if isinstance(call, Wrapped) else "-{1}x{0}".format(*call.cell.shape)
            names[key_of(call.cell)] = name = f"cell{len(names)}{size}.png"
            art.save(call.cell, folder / "assets" / name)
    art.save(BACKGROUND[:1, :1], folder / "assets/never-empty.png")
    pack = folder / "pack.bin"
    subprocess.run([rcomp, "build", "-q", folder / "assets", "-o", pack, "--target=microcontroller"], check=True)
    listing = json.loads(subprocess.check_output([rcomp, "inspect", "--json", pack]))
    ids = {asset["name"]: asset["id"] for asset in listing["assets"]}
    return pack.read_bytes(), {key: ids[name] for key, name in names.items()}


class Ours(Contender):
    def __init__(self, program, pack, ids):
        super().__init__(program)
        self.ids, self.color_map = ids, program.store(COLOR_MAP)
        self.pack = self.make("open_pack", program.store_words(program.store(pack), len(pack)))

    def make(self, function, *arguments):
        place = self.program.store(PLACE)
        self.program.call(function, place, *arguments)
        return place

    def set_screen(self, w, h):
        self.canvas = self.make("make_canvas", self.program.store_words(self.pixels, w * h + SLACK), w, h)

    @cache
    def cell(self, key):
        return self.make("find_cell", self.pack, self.make("load_sheet", self.pack, self.ids[key]), 0)

    def draw(self, call, _glyphs=None):
        program, canvas = self.program, self.canvas
        match call:
            case Blit(cell, x, y, orientation, paint) if paint == COPY and orientation <= FLIP:
                return program.call("blit", canvas, self.cell(key_of(cell)), x, y, orientation)
            case Blit(cell, x, y, orientation, paint):
                style = self.make("make_style", orientation, paint, self.color_map)
                return program.call("blit_styled", canvas, self.cell(key_of(cell)), x, y, style)
            case Wrapped(cell, x, y):
                return program.call("blit_wrapped", canvas, self.cell(key_of(cell)), x, y)
            case Fill(x, y, w, h, color):
                return program.call("fill_rect", canvas, x, y, w, h, color)
            case Text(text, x, y):
                text = program.store_words(program.store(text.encode()), len(text))
                return program.call("text", canvas, text, x, y, int(COLOR_MAP[0]))
            case Expand():
                expander = self.make("make_expander", program.store(art.PALETTE.tobytes()))
                indices = program.store_words(self.pixels, BACKGROUND.size)
                target = program.store_words(self.expanded, 2 * BACKGROUND.size)
                return program.call("expand", expander, indices, target)

    def glyphs(self, letters):
        """Each letter of the built-in font as a cell that is as wide as its advance."""

        def drawn(text):
            self.program.write(self.pixels, bytes(32 * 16))
            self.draw(Text(text, 0, 0))
            return np.frombuffer(self.program.read(self.pixels, 32 * 16), np.uint8).reshape(16, 32)

        self.set_screen(32, 16)
        last_column = lambda text: np.nonzero(drawn(text))[1].max()
        return {letter: drawn(letter)[:, : last_column(letter + "|") - last_column("|")] for letter in letters}


class Baseline(Contender):
    """Set `variant` to the C function that draws."""

    def __init__(self, program):
        super().__init__(program)
        program.write(program.symbols["color_map"], COLOR_MAP)

    def set_screen(self, w, h):
        self.program.write(self.program.symbols["screen"], as_words([self.pixels, w, w, h]))

    @cache
    def sprite(self, key):
        cell, store = np.frombuffer(key[1], np.uint8).reshape(key[0]), self.program.store
        rows, columns = np.nonzero(cell)
        top, left = int(rows.min()), int(columns.min())
        box = cell[top : rows.max() + 1, left : columns.max() + 1]
        runs = [store(run_lengths(facing)) for facing in (box, box[:, ::-1])]
        return self.program.store_words(store(box.tobytes()), *box.shape[::-1], left, top, cell.shape[1], *runs)

    def draw(self, call, glyphs):
        program = self.program
        match call:
            case Blit(cell, x, y, orientation):
                # It mirrors only keyed sprites by itself, and gets every other turn for nothing.
                flip = orientation == FLIP and not self.variant.startswith("opaque")
                sprite = self.sprite(key_of(cell if flip else turned(cell, orientation)))
                return program.call(self.variant, sprite, x, y, flip)
            case Wrapped():
                return sum(self.draw(blit, glyphs) for blit in call.blits())
            case Text():
                return sum(self.draw(blit, glyphs) for blit in call.blits(glyphs))
            case Fill(x, y, w, h, color):
                return program.call(self.variant, x, y, w, h, color)
            case Expand():
                colors = program.store(RGB565.tobytes())
                return program.call(self.variant, self.pixels, self.expanded, BACKGROUND.size, colors)


def run_lengths(box):
    """The form that `struct sprite` describes."""
    encoded = bytearray()
    for row in box:
        for is_opaque, run in groupby(np.trim_zeros(row, "b"), bool):
            run = bytes(run)
            for piece in (run[at : at + 127] for at in range(0, len(run), 127)):
                encoded += bytes([len(piece)]) + piece if is_opaque else bytes([256 - len(piece)])
        encoded.append(0)
    return encoded
