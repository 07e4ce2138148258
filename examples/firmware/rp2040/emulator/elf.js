// As much of a 32-bit, little-endian ELF file as flashing and profiling need.

const LOADABLE = 1;
const SYMBOL_TABLE = 2;
const EXECUTABLE_FLAG = 4;
const FUNCTION = 2;

export class Elf {
  constructor(bytes) {
    if (!bytes.subarray(0, 6).equals(Buffer.from('\x7fELF\x01\x01', 'latin1'))) {
      throw new Error('the firmware is not a 32-bit ELF file');
    }
    this.bytes = bytes;
    const half = (at) => bytes.readUInt16LE(at);
    this.segments = this.#table(bytes.readUInt32LE(28), half(42), half(44), ['type', 'offset', '', 'address', 'size']);
    this.sections = this.#table(bytes.readUInt32LE(32), half(46), half(48), ['', 'type', 'flags', '', 'offset', 'size', 'link']);
  }

  /** `count` records, each of which starts with a word for each of `fields`. */
  #table(start, recordSize, count, fields) {
    const field = (record, name, n) => [name, this.bytes.readUInt32LE(start + record * recordSize + 4 * n)];
    return Array.from({ length: count }, (_, record) => Object.fromEntries(fields.map((name, n) => field(record, name, n))));
  }

  /** What goes into flash, as `{address, bytes}`. */
  images() {
    const loaded = this.segments.filter(({ type, size }) => type === LOADABLE && size > 0);
    return loaded.map(({ address, offset, size }) => ({ address, bytes: this.bytes.subarray(offset, offset + size) }));
  }

  codeBytes() {
    return this.sections.filter(({ flags }) => flags & EXECUTABLE_FLAG).reduce((sum, { size }) => sum + size, 0);
  }

  /** Each function once, as `{name, address, size}`. */
  functions() {
    const table = this.sections.find(({ type }) => type === SYMBOL_TABLE);
    if (!table) throw new Error('the firmware has no symbols; build it without `strip`');
    const functions = new Map();
    for (const { name, value, size, info } of this.#table(table.offset, 16, table.size / 16, ['name', 'value', 'size', 'info'])) {
      if ((info & 0xf) !== FUNCTION) continue;
      const start = this.sections[table.link].offset + name;
      // The lowest bit of a function's address only marks it as Thumb code.
      functions.set(value, { name: this.bytes.toString('utf8', start, this.bytes.indexOf(0, start)), address: value & ~1, size });
    }
    return [...functions.values()];
  }
}
