// A 320x240 ILI9341 or ST7789 in landscape. It throws at whatever would spoil a real one's picture.

export const WIDTH = 320;
export const HEIGHT = 240;

const SOFT_RESET = 0x01;
const SLEEP_OUT = 0x11;
const DISPLAY_ON = 0x29;
const SET_COLUMNS = 0x2a;
const SET_PAGES = 0x2b;
const WRITE = 0x2c;

const SHORTEST_PULSE_NS = 10e3;
const SETTLING_NS = 120e6;

export class Panel {
  pixels = new Uint16Array(WIDTH * HEIGHT);
  bytes = 0;
  windows = 0;

  #resetFellAt = null;
  /** When it can take a command. It cannot at all until its RESET line has been pulsed. */
  #readyAt = Infinity;
  #isAwake = false;
  #isOn = false;
  #command = null;
  /** The data bytes since the command, as a count and as the last four. */
  #received = 0;
  #data = 0;
  #ranges = {};

  setReset(isHigh, now) {
    if (!isHigh) [this.#resetFellAt, this.#readyAt] = [now, Infinity];
    else if (this.#resetFellAt !== null && now - this.#resetFellAt >= SHORTEST_PULSE_NS) this.#readyAt = now + SETTLING_NS;
  }

  command(command, now) {
    this.bytes++;
    if (now < this.#readyAt) throw new Error(`command 0x${command.toString(16)} comes before the panel has been reset and has settled`);
    if (this.#command === WRITE && this.#received % 2) throw new Error('a write ends on half a pixel');
    if ([SET_COLUMNS, SET_PAGES].includes(this.#command) && this.#received !== 4) throw new Error('an address range is not four bytes');
    [this.#command, this.#received] = [command, 0];
    if (command === SOFT_RESET || command === SLEEP_OUT) {
      [this.#isAwake, this.#readyAt] = [command === SLEEP_OUT, now + SETTLING_NS];
    } else if (command === DISPLAY_ON) {
      this.#isOn = true;
    } else if (command === WRITE) {
      if (!this.#isAwake || !this.#isOn) throw new Error('pixels come while the panel is dark');
      this.windows++;
    }
  }

  data(byte) {
    this.bytes++;
    this.#received++;
    this.#data = (this.#data << 8) | byte;
    if (this.#command === WRITE) {
      if (this.#received % 2 === 0) this.#store(this.#received / 2 - 1, this.#data & 0xffff);
    } else if (this.#received === 4) {
      this.#ranges[this.#command] = { first: this.#data >>> 16, last: this.#data & 0xffff };
    }
  }

  /** Stores the window's pixel number `n`. */
  #store(n, color) {
    const [columns, pages] = [this.#ranges[SET_COLUMNS], this.#ranges[SET_PAGES]];
    const width = columns?.last - columns?.first + 1;
    const y = pages?.first + Math.floor(n / width);
    if (!(width > 0 && columns.last < WIDTH && y <= pages?.last && pages.last < HEIGHT)) {
      throw new Error('a pixel falls outside its window, or the window outside the panel');
    }
    this.pixels[y * WIDTH + columns.first + (n % width)] = color;
  }
}
