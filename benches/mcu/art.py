"""The pictures that the cases draw, as arrays of indices in which 0 is clear."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

# Any 256 colours that differ. Art that shares a palette keeps its indices through rcomp.
PALETTE = np.array([[n, n * 7 % 256, n * 31 % 256] for n in range(256)], np.uint8)


def cells(path, size=None):
    """The cells of a PNG file that are not empty. Only their shapes affect a count."""
    rgba = np.array(Image.open(path).convert("RGBA"), int)
    indices = np.where(rgba[..., 3] < 128, 0, 1 + rgba[..., :3] @ [3, 5, 7] % 255).astype(np.uint8)
    w, h = size or indices.shape[::-1]
    rows, columns = indices.shape[0] // h, indices.shape[1] // w
    grid = [indices[y * h : (y + 1) * h, x * w : (x + 1) * w] for y in range(rows) for x in range(columns)]
    return [cell for cell in grid if cell.any()]


def save(picture, path):
    image = Image.fromarray(picture)
    image.putpalette(PALETTE.tobytes())
    image.save(path, transparency=0)


def noise(w, h):
    return np.random.default_rng(w * h).integers(1, 256, (h, w), np.uint8)


def hills(w, h):
    """A backdrop that is clear above a wavy line."""
    y, x = np.mgrid[:h, :w]
    return noise(w, h) * (y > h * (0.4 + 0.2 * np.sin(x / 19) + 0.1 * np.sin(x / 7)))


def sprites():
    """Cells for each side of 8 to 64: real ones from `BBLIT_DATA`, or else clouds of discs."""
    if "BBLIT_DATA" not in os.environ:
        shapes = {8: (1, 0.4), 16: (3, 0.42), 32: (9, 0.09), 64: (9, 0.09)}
        return {side: [discs(side, *shape, seed) for seed in range(8)] for side, shape in shapes.items()}
    corpus = Path(os.environ["BBLIT_DATA"], "corpus")
    ninja, frames = corpus / "superpowers/ninja-adventure", corpus / "0x72-frames"
    coins = [cells(frames / f"Coin/Textures/coin_anim_f{n}.png")[0] for n in (0, 1, 3)]
    dungeon = cells(corpus / "kenney-tiny-dungeon/Tilemap/tilemap_packed.png", (16, 16))
    return {
        8: coins + cells(ninja / "weapons/sai.png"),
        16: cells(ninja / "characters/1.png", (16, 16))[:8] + dungeon[84:89],
        32: cells(ninja / "fx/1.png", (32, 32)) + cells(frames / "Explosions/Textures/explosion-1.png", (32, 32)),
        64: cells(frames / "Explosions/Textures/explosion-2.png", (64, 64)),
    }


def discs(side, count, radius, seed):
    y, x = (np.mgrid[:side, :side] + 0.5) / side
    centers = np.random.default_rng(seed).uniform(radius, 1 - radius, (count, 2))
    return noise(side, side) * np.any([np.hypot(x - a, y - b) < radius for a, b in centers], axis=0)
