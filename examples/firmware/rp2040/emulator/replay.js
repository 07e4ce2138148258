// Replays a recording on emulated firmware, compares the panel with the desktop's frames, and prints
// what the frames after the first cost, as one line of JSON.

import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

import { PNG } from 'pngjs';

import { BUTTON_PINS, Board } from './board.js';
import { Elf } from './elf.js';
import { HEIGHT, WIDTH } from './panel.js';

const USAGE = `usage: node replay.js FIRMWARE NAME.input [OPTIONS]

The frame of tick N must equal NAME-N.png, and the last one NAME.png, where those files exist.

  --mode exact|low-ram  The LCD's mode (default: exact)
  --frames N            Stop after N frames
  --pictures PREFIX     Compare with PREFIX-N.png and PREFIX.png instead
  --at-most KEY=N       Fail if a figure, such as mean_cycles, is over N; may be repeated
  --sound               Fail unless the speaker gets sound, at a steady 22,050 Hz
  --profile             List the costliest functions on standard error`;

const OPTIONS = {
  mode: { type: 'string', default: 'exact' },
  frames: { type: 'string', default: 'Infinity' },
  pictures: { type: 'string' },
  'at-most': { type: 'string', multiple: true, default: [] },
  sound: { type: 'boolean' },
  profile: { type: 'boolean' },
};
const PROFILE_ROWS = 40;

/** The names of the buttons held on each tick. */
function readRecording(path) {
  const ticks = [];
  for (const [n, line] of readFileSync(path, 'utf8').split(/\r?\n/).entries()) {
    const [count, ...held] = line.split('#')[0].toLowerCase().match(/[^\s+]+/g) ?? [];
    if (count === undefined || count === 'bblit-input') continue;
    const unknown = /^\d+$/.test(count) ? held.find((name) => !Object.hasOwn(BUTTON_PINS, name)) : count;
    if (unknown) throw new Error(`${path}:${n + 1}: the board has no button or setting \`${unknown}\``);
    for (let tick = 0; tick < Number(count); tick++) ticks.push(held);
  }
  return ticks;
}

function compare(panel, path) {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  if (width !== WIDTH || height !== HEIGHT) throw new Error(`${path} is not ${WIDTH}x${HEIGHT}`);
  const rgb565 = (n) => ((data[4 * n] >> 3) << 11) | ((data[4 * n + 1] >> 2) << 5) | (data[4 * n + 2] >> 3);
  const wrong = panel.pixels.findIndex((color, n) => color !== rgb565(n));
  if (wrong >= 0) throw new Error(`the panel differs from ${path} at ${wrong % WIDTH},${Math.floor(wrong / WIDTH)}`);
}

function checkSound(sound) {
  // The first level is set before DMA starts.
  const uneven = sound.findIndex(([time], n) => n > 1 && Math.abs(time - sound[n - 1][0] - 1e9 / 22_050) > 50);
  if (uneven >= 0) throw new Error(`sample ${uneven} is early or late`);
  const levels = new Set(sound.map(([, level]) => level));
  if (levels.size < 100 || Math.max(...levels) > 1023) throw new Error('the speaker is silent, or its levels are out of range');
}

function printProfile(board, elf, frames) {
  const rows = elf.functions().map((code) => [Math.round(board.cyclesIn(code) / frames), code.name]);
  for (const [cycles, name] of rows.sort(([a], [b]) => b - a).slice(0, PROFILE_ROWS)) {
    console.error(String(cycles).padStart(9), name);
  }
}

function main() {
  const { values: options, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 2 || !['exact', 'low-ram'].includes(options.mode) || !(options.frames >= 2)) throw new Error(USAGE);
  const [firmware, recording] = positionals;
  const [elf, ticks] = [new Elf(readFileSync(firmware)), readRecording(recording)];
  if (ticks.length < 2) throw new Error(`${recording} has fewer than two ticks`);
  const prefix = options.pictures ?? recording.replace(/\.input$/, '');

  const [board, costs] = [new Board(elf, options.mode), []];
  let compared = 0;
  for (const held of ticks.slice(0, Number(options.frames))) {
    const tick = costs.push(board.frame(held));
    const pictures = [`${prefix}-${tick}.png`, ...(tick === ticks.length ? [`${prefix}.png`] : [])].filter(existsSync);
    pictures.forEach((path) => compare(board.panel, path));
    compared += pictures.length;
    if (tick === 1 && options.profile) board.startProfile();
  }

  const counted = costs.slice(1);
  const mean = (key) => Math.round(counted.reduce((sum, cost) => sum + cost[key], 0) / counted.length);
  const cycles = counted.map((cost) => Math.round(cost.cycles)).sort((a, b) => a - b);
  const figures = {
    frames: counted.length,
    frames_compared: compared,
    mean_cycles: mean('cycles'),
    p99_cycles: cycles[Math.ceil(cycles.length * 0.99) - 1],
    mean_bytes: mean('bytes'),
    mean_windows: mean('windows'),
    code_bytes: elf.codeBytes(),
    ram_bytes: board.ramBytes(),
  };
  if (options.sound) checkSound(board.sound);
  if (options.profile) printProfile(board, elf, counted.length);
  console.log(JSON.stringify({ game: basename(firmware), input: basename(recording), mode: options.mode, ...figures }));
  for (const [key, most] of options['at-most'].map((budget) => budget.split('='))) {
    if (!(figures[key] <= Number(most))) throw new Error(`${key} is ${figures[key]}, and should be at most ${most}`);
  }
  if (options['at-most'].length > 0 && compared === 0) throw new Error(`no frame was compared, as there is no ${prefix}.png or the like`);
}

try {
  main();
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
