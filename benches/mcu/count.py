"""Counts bblit's drawing beside plain C: cycles on a Cortex-M0+, instructions on an M4 and RV32.

Sprites come from $BBLIT_DATA if it is set. Every picture is checked.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

import art
import cases
import sound
from contenders import Baseline, Ours, build_pack
from emulator import CORES, Program

HERE = Path(__file__).parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE / "../../target")).resolve()
C_OPTIONS = ["-O2", "-O3", "-O3 -funroll-loops"]


def arguments():
    parser = argparse.ArgumentParser(prog="benches/mcu/run", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="CASE", help="count only cases whose names start so")
    parser.add_argument("--json", action="store_true", help="print an array of rows, and nothing else")
    parser.add_argument("--all", action="store_true", help="add clipping, paints, backdrops, text and fills")
    parser.add_argument("--core", action="append", choices=[core.name for core in CORES])
    parser.add_argument("--opt-level", default="3", help="for bblit; the C is always at its best")
    parser.add_argument("--sheet", type=Path, help="count `keyed` and `flipped` on up to 32 cells of a PNG file")
    parser.add_argument("--cell", type=lambda text: tuple(map(int, text.split("x"))), metavar="WxH")
    parser.add_argument("--sound", action="store_true", help="count the mixer, and no drawing")
    parser.add_argument("--song", type=Path, help="with --sound, the XM or MOD file to play")
    return parser.parse_args()


def chosen_cases(options):
    if options.sheet:
        cells = art.cells(options.sheet, options.cell)
        return cases.sheet_cases(cells[:: (len(cells) + 31) // 32])
    sprites = art.sprites()
    chosen = cases.main_cases(sprites) + (cases.other_cases(sprites) if options.all or options.only else [])
    return [case for case in chosen if case.name.startswith(tuple(options.only or [""]))]


def build_rcomp():
    if "RCOMP" in os.environ:
        return os.environ["RCOMP"]
    subprocess.run(["cargo", "build", "--quiet", "--package=bblit-rcomp"], cwd=HERE / "../..", check=True)
    return TARGET / "debug/rcomp"


def build_ours(core, opt_level):
    """`run` exports `bare`, which is cargo with a standard library for the target."""
    folder = TARGET / f"mcu-{opt_level}"
    build = f"bare rustc --quiet --release --target {core.rust_target} -- -Clink-arg=--no-gc-sections -Clink-arg=-e0"
    settings = {"CARGO_TARGET_DIR": str(folder), "CARGO_PROFILE_RELEASE_OPT_LEVEL": opt_level}
    subprocess.run(["bash", "-c", build], cwd=HERE, env=os.environ | settings, check=True)
    return Program(core, folder / core.rust_target / "release/bblit-mcu-bench")


def build_baseline(core, options, folder):
    # These keep a loop from becoming a call to the C library.
    plain = ["-ffreestanding", "-fno-tree-loop-distribute-patterns", "-Wall", "-Werror"]
    link = ["-nostdlib", "-Wl,-e0,-Ttext=0x10000", "-o", folder / "baseline", *(["-lc"] if core.is_arm else [])]
    subprocess.run([*core.gcc.split(), *options.split(), *plain, HERE / "baseline.c", *link], check=True)
    return Program(core, folder / "baseline")


def count(core, chosen, pack, opt_level, folder):
    ours = Ours(build_ours(core, opt_level), *pack)
    baselines = [Baseline(build_baseline(core, options, folder)) for options in C_OPTIONS]
    for case in chosen:
        glyphs = ours.glyphs({letter for call in case.frames[0] for letter in getattr(call, "text", "")})
        costs = []
        for baseline in baselines:
            for baseline.variant in case.variants:
                costs.append(baseline.mean_cost(case, glyphs))
        cost, best = ours.mean_cost(case, glyphs), min(costs)
        ratio = round(best / cost, 3)
        yield {"core": core.name, "case": case.name, "ours": round(cost), "baseline": round(best), "ratio": ratio}


def print_table(rows):
    print(f"{'core':6}{'case':18}{'bblit':>10}{'C':>10}{'ratio':>8}")
    for row in rows:
        print("{core:6}{case:18}{ours:10,}{baseline:10,}{ratio:8.2f}".format(**row))
    for core in CORES:
        is_sprite = lambda row: row["core"] == core.name and row["case"].startswith(("keyed", "flipped"))
        if ratios := [row["ratio"] for row in rows if is_sprite(row)]:
            print(f"{core.name:6}{'geometric mean of keyed and flipped':38}{geometric_mean(ratios):8.2f}")


def count_sound(options, cores):
    with tempfile.TemporaryDirectory() as folder:
        rcomp, programs = build_rcomp(), (build_ours(core, options.opt_level) for core in cores)
        rows = [row for program in programs for row in sound.count(program, options.song, rcomp, Path(folder))]
    if options.json:
        print(json.dumps(rows, indent=1))
    else:
        sound.print_table(rows)


def main():
    options = arguments()
    cores = [core for core in CORES if core.name in (options.core or [core.name])]
    if options.sound:
        return count_sound(options, cores)
    chosen = chosen_cases(options)
    with tempfile.TemporaryDirectory() as folder:
        pack = build_pack(chosen, build_rcomp(), Path(folder))
        rows = [row for core in cores for row in count(core, chosen, pack, options.opt_level, Path(folder))]
    if options.json:
        print(json.dumps(rows, indent=1))
    else:
        print_table(rows)


if __name__ == "__main__":
    main()
