"""Calls the functions of a program for a microcontroller, and counts what each call costs."""

import struct
from dataclasses import dataclass

import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm_const as arm
from unicorn import riscv_const as riscv


@dataclass(frozen=True)
class Core:
    name: str
    rust_target: str
    gcc: str

    @property
    def is_arm(self):
        return self.rust_target.startswith("thumb")


CORES = [
    Core("m0", "thumbv6m-none-eabi", "arm-none-eabi-gcc -mthumb -mcpu=cortex-m0plus"),
    Core("m4", "thumbv7em-none-eabihf", "arm-none-eabi-gcc -mthumb -mcpu=cortex-m4 -mfloat-abi=hard"),
    Core("rv32", "riscv32imc-unknown-none-elf", "riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32 -mno-relax"),
]

# Both linkers put a program below CODE_END. Nothing is mapped at 0, so that a panic can trap there.
RETURN, CODE_END = 0x1000, 0x10_0000
RAM, RAM_END = 0x2000_0000, 0x2200_0000


def m0_cycles(op):
    """The cycles of the instruction that starts with `op`, by the Cortex-M0+'s reference manual.

    Memory has no wait states, a multiplication takes one cycle, and a condition is not met.
    """
    registers = bin(op & 0xFF).count("1")
    if op >= 0xE800:  # BL, or a system instruction
        return 3
    if op >= 0xE000 or op >> 8 == 0x47 or op & 0xFD87 == 0x4487:  # B, BX, or a write to PC
        return 2
    if 0x4800 <= op < 0xA000:  # One load or store
        return 2
    if op >> 12 == 0xC:  # LDM, STM
        return 1 + registers
    if op >> 9 == 0x5A:  # PUSH
        return 1 + registers + (op >> 8 & 1)
    if op >> 9 == 0x5E:  # POP, which may return
        return 1 + registers + 2 * (op >> 8 & 1)
    return 1


class Program:
    """A program in memory. Its calls cost cycles on the M0+, and instructions on the others."""

    def __init__(self, core, path):
        self.core, self.free, self.blocks = core, RAM, {}
        if core.is_arm:
            self.cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
            # The M0's model traps an unaligned access, as the chip does.
            self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M0 if core.name == "m0" else arm.UC_CPU_ARM_CORTEX_M4)
            self.arguments = [arm.UC_ARM_REG_R0 + n for n in range(4)]
            self.stack, self.link = arm.UC_ARM_REG_SP, arm.UC_ARM_REG_LR
        else:
            self.cpu = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
            self.arguments = [riscv.UC_RISCV_REG_A0 + n for n in range(8)]
            self.stack, self.link = riscv.UC_RISCV_REG_SP, riscv.UC_RISCV_REG_RA
        self.cpu.mem_map(RETURN, CODE_END - RETURN)
        self.cpu.mem_map(RAM, RAM_END - RAM)
        with open(path, "rb") as file:
            elf = ELFFile(file)
            for segment in elf.iter_segments("PT_LOAD"):
                self.cpu.mem_write(segment["p_vaddr"], segment.data())
            symbols = elf.get_section_by_name(".symtab").iter_symbols()
            self.symbols = {symbol.name: symbol["st_value"] for symbol in symbols}
        self.cpu.hook_add(unicorn.UC_HOOK_BLOCK, self._enter_block)

    def store(self, data):
        """Copies bytes to a new, aligned place, and returns its address."""
        address = self.free
        self.free = (address + len(data) + 7) & ~7
        self.write(address, data)
        return address

    def store_words(self, *words):
        return self.store(as_words(words))

    def write(self, address, data):
        self.cpu.mem_write(address, bytes(data))

    def read(self, address, length):
        return bytes(self.cpu.mem_read(address, length))

    def call(self, function, *arguments):
        """Runs a function with the C convention, and returns what it cost."""
        for register, value in zip(self.arguments, arguments):
            self.cpu.reg_write(register, value & 0xFFFF_FFFF)
        stack = RAM_END - 64
        self.write(stack, as_words(arguments[len(self.arguments) :]))
        self.cpu.reg_write(self.stack, stack)
        self.cpu.reg_write(self.link, RETURN | self.core.is_arm)
        self.cost, self.not_taken = 0, None
        self.cpu.emu_start(self.symbols[function], RETURN)
        return self.cost

    def _enter_block(self, _cpu, address, length, _data):
        if self.not_taken is not None and address != self.not_taken:
            self.cost += 1
        if (address, length) not in self.blocks:
            self.blocks[address, length] = self._read_block(address, length)
        cost, self.not_taken = self.blocks[address, length]
        self.cost += cost

    def _read_block(self, address, length):
        """Its cost and, if it ends in a branch that costs more when taken, the address after it."""
        if address == RETURN:
            return 0, None
        halves = iter(struct.unpack(f"<{length // 2}H", self.read(address, length)))
        is_m0, cost, op = self.core.name == "m0", 0, 0
        for op in halves:
            cost += m0_cycles(op) if is_m0 else 1
            if op >= 0xE800 if self.core.is_arm else op & 3 == 3:
                next(halves)
        return cost, address + length if is_m0 and op >> 12 == 0xD else None


def as_words(numbers):
    return b"".join(struct.pack("<I", number & 0xFFFF_FFFF) for number in numbers)
