// A Pico, wired as docs/lcd.md says, that runs one frame at a time.

import { GPIOPinState, RP2040 } from 'rp2040js';

import { Panel } from './panel.js';

export const BUTTON_PINS = { left: 2, right: 3, up: 4, down: 5, a: 6, b: 7, start: 8 };
const PINS = { lowRam: 9, chipSelect: 17, dataCommand: 20, reset: 21, busy: 25 };

const FLASH = 0x10000000;
const BOOT_LOADER_BYTES = 256;
const TIMER = 0x40054000;
const TIMER_RAW_LOW = 0x28;
const PWM = 0x40050000;
/** The register that sets GP22's duty. */
const SPEAKER_LEVEL = 0x48;
const TICK_MICROSECONDS = 16_667;
const NS_PER_CYCLE = 8;
const LONGEST_FRAME_NS = 4e9;
/** What RAM holds until the firmware writes to it. */
const UNTOUCHED = 0xa5;

export class Board {
  panel = new Panel();
  /** Each level that the speaker's pin has been given, as `[nanoseconds, level]`. */
  sound = [];
  /** The cycles spent at each halfword of flash, if they are being counted. */
  profile = null;

  #chip = new RP2040();

  constructor(elf, mode) {
    const chip = this.#chip;
    // embassy-rp touches registers that the emulator lacks and warns of, to no effect.
    const ignore = () => {};
    chip.logger = { debug: ignore, info: ignore, warn: ignore, error: (part, text) => this.#fail(`${part}: ${text}`) };
    chip.onBreak = () => this.#fail('the firmware panicked');
    chip.sram.fill(UNTOUCHED);
    for (const { address, bytes } of elf.images()) chip.flash.set(bytes, address - FLASH);
    // There is no boot ROM, so this starts where the boot loader would jump to.
    const vectors = FLASH + BOOT_LOADER_BYTES;
    Object.assign(chip.core, { VTOR: vectors, SP: chip.readUint32(vectors), PC: chip.readUint32(vectors + 4) & ~1 });

    chip.gpio[PINS.lowRam].setInputValue(mode !== 'low-ram');
    this.#wirePanel();
    this.#wireSpeaker();
    this.#stepTimer();
  }

  #wireSpeaker() {
    const { dma, clock } = this.#chip;
    // rp2040js has the fraction of DMA's pacing timer upside down.
    dma.getTimer = () => ((dma.timer0 & 0xffff) / (dma.timer0 >>> 16)) * (NS_PER_CYCLE / 1000);
    const pwm = this.#chip.findPeripheral(PWM);
    const write = pwm.writeUint32.bind(pwm);
    pwm.writeUint32 = (offset, value) => {
      if (offset === SPEAKER_LEVEL) this.sound.push([clock.nanos, value & 0xffff]);
      write(offset, value);
    };
  }

  #wirePanel() {
    const { gpio, clock, spi: [spi] } = this.#chip;
    const lines = () => (gpio[PINS.chipSelect].outputValue ? 'idle' : gpio[PINS.dataCommand].outputValue ? 'data' : 'command');
    let byte, kind;
    const lastBit = clock.createAlarm(() => {
      if (kind === 'idle' || lines() !== kind) this.#fail('CS or D/C is wrong while a byte is on the wire');
      this.panel[kind](byte, clock.nanos);
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      [byte, kind] = [value, lines()];
      lastBit.schedule(8e9 / spi.clockFrequency);
    };
    gpio[PINS.reset].addListener((state) => this.panel.setReset(state !== GPIOPinState.Low, clock.nanos));
  }

  /** Moves the timer on by a tick whenever it is read, so that each frame has one tick however long it takes. */
  #stepTimer() {
    const timer = this.#chip.findPeripheral(TIMER);
    const read = timer.readUint32.bind(timer);
    let ticks = 0;
    timer.readUint32 = (offset) => (offset === TIMER_RAW_LOW ? (ticks++ * TICK_MICROSECONDS) >>> 0 : read(offset));
  }

  /** Runs a frame with the buttons named in `held`, and returns what it cost. */
  frame(held) {
    for (const [name, pin] of Object.entries(BUTTON_PINS)) this.#chip.gpio[pin].setInputValue(!held.includes(name));
    this.#runUntilBusyIs(GPIOPinState.High);
    const [{ bytes, windows }, start] = [this.panel, this.#chip.clock.nanos];
    this.#runUntilBusyIs(GPIOPinState.Low);
    const cycles = (this.#chip.clock.nanos - start) / NS_PER_CYCLE;
    return { cycles, bytes: this.panel.bytes - bytes, windows: this.panel.windows - windows };
  }

  #runUntilBusyIs(wanted) {
    const { core, clock, gpio } = this.#chip;
    const deadline = clock.nanos + LONGEST_FRAME_NS;
    let isDone = false;
    const stopListening = gpio[PINS.busy].addListener((state) => (isDone = state === wanted));
    while (!isDone) {
      if (clock.nanos > deadline) this.#fail('the firmware is stuck');
      const at = core.PC;
      const cycles = core.waiting ? 1 : core.executeInstruction();
      clock.tick(cycles * NS_PER_CYCLE);
      if (this.profile) this.profile[(at - FLASH) >> 1] += cycles;
    }
    stopListening();
  }

  startProfile() {
    this.profile = new Float64Array(this.#chip.flash.length / 2);
  }

  /** The cycles that the profile has for `size` bytes of code at `address`. */
  cyclesIn({ address, size }) {
    const first = (address - FLASH) / 2;
    return first < 0 ? 0 : this.profile.subarray(first, first + size / 2).reduce((sum, cycles) => sum + cycles, 0);
  }

  /** All of RAM but the stretch between the heap and the stack that has never been written. */
  ramBytes() {
    let [run, longest] = [0, 0];
    for (const byte of this.#chip.sram) {
      run = byte === UNTOUCHED ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return this.#chip.sram.length - longest;
  }

  #fail(why) {
    throw new Error(`${why}, at address 0x${this.#chip.core.PC.toString(16)}`);
  }
}
