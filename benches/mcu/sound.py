"""The mixer's cases: the cost of a sample at 22,050 Hz in mono, and the RAM with the stack."""

import shutil
import subprocess
import wave
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emulator import RAM_END

RATE, BLOCK = 22_050, 128
SONG = Path(__file__).parent / "../../examples/shooter/assets/sound/ridge.xm"
STACK_BYTES, UNTOUCHED = 8192, b"\xa5"


@dataclass(frozen=True)
class Case:
    name: str
    # With none, it is a song.
    codec: str = ""
    voices: int = 8
    interpolates: bool = False


CASES = [
    Case("8 voices, pcm8", "pcm8"),
    Case("8 voices, pcm16", "pcm16"),
    Case("8 voices, pcm8, linear", "pcm8", interpolates=True),
    Case("1 voice, qoa", "qoa", voices=1),
    Case("song"),
    Case("song, linear", interpolates=True),
]


def build_pack(case, song, rcomp, folder):
    folder.mkdir(exist_ok=True)
    if not case.codec:
        shutil.copy(song, folder)
    else:
        (folder / "rcomp.toml").write_text(f"[[sound]]\nfiles = '*'\ncodec = '{case.codec}'")
        for voice in range(case.voices):
            with wave.open(str(folder / f"{voice}.wav"), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(np.random.default_rng(voice).integers(-9000, 9000, 2000 + 777 * voice, "<i2"))
    subprocess.run([rcomp, "build", "-q", folder, "-o", folder.with_suffix(".bin")], check=True)
    return folder.with_suffix(".bin").read_bytes()


def count(program, song, rcomp, folder):
    """Yields a row for each case. Effects play for a quarter of a second, and a song for four."""
    for number, case in enumerate(CASES):
        data = build_pack(case, song or SONG, rcomp, folder / f"sound{number}")
        pack, mixer, size, out = (program.store(bytes(length)) for length in (64, 8192, 4, 2 * BLOCK))
        program.call("open_pack", pack, program.store_words(program.store(data), len(data)))
        kind, blocks = ("effects", RATE // 4 // BLOCK) if case.codec else ("song", 4 * RATE // BLOCK)
        program.call(f"start_{kind}", mixer, pack, case.interpolates, size, case.voices)

        program.write(RAM_END - STACK_BYTES, UNTOUCHED * STACK_BYTES)
        buffer = program.store_words(out, 2 * BLOCK)
        cost = sum(program.call(f"fill_{kind}", mixer, buffer) for _ in range(blocks)) / (blocks * BLOCK)
        assert any(program.read(out, 2 * BLOCK)), f"{case.name} is silent"
        stack = len(program.read(RAM_END - STACK_BYTES, STACK_BYTES - 64).lstrip(UNTOUCHED))
        ram = int.from_bytes(program.read(size, 4), "little") + stack
        yield {"core": program.core.name, "case": case.name, "each_sample": round(cost, 1), "ram_bytes": ram}


def print_table(rows):
    print(f"{'core':6}{'case':24}{'a sample':>10}{'of 125 M':>10}{'RAM':>8}")
    for row in rows:
        share = row["each_sample"] * RATE / 125e6
        print("{core:6}{case:24}{each_sample:10.1f}{share:10.1%}{ram_bytes:8,}".format(share=share, **row))
