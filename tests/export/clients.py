"""Drives an export with cocotbext-axi and cocotbext-wishbone, pausing every channel at random.

Run in the export's folder as `clients.py TOP SEED`, beside case.json, which has the model's answers.
"""

import itertools
import json
import random
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb.utils import get_sim_time
from cocotb_tools.runner import get_results, get_runner
from cocotbext import axi
from cocotbext.wishbone.driver import WBOp, WishboneMaster

HERE = Path(__file__).parent
CASE = SimpleNamespace(**json.loads((HERE / "case.json").read_text()))
DEFINES = re.findall(r"#define VERITE_(\w+) +(0x[0-9A-F]+|\d+)", (HERE / "verite.h").read_text())
V = SimpleNamespace(**{name: int(value, 0) for name, value in DEFINES})
PERIOD_NS = 10
test = cocotb.test(timeout_time=1, timeout_unit="ms")


def pauses():
    """Runs of flow and of pause, mostly short."""
    for paused in itertools.cycle([False, True]):
        yield from [paused] * random.choice([1, 1, 1, 2, 3, 9])


def pack(words):
    return b"".join(word.to_bytes(4, "little") for word in words)


class AxiLite:
    def __init__(self, dut, paused=True):
        self.master = axi.AxiLiteMaster(axi.AxiLiteBus.from_prefix(dut, "s_axil"), dut.clk, dut.rst)
        write, read = self.master.write_if, self.master.read_if
        channels = [write.aw_channel, write.w_channel, write.b_channel]
        for channel in [*channels, read.ar_channel, read.r_channel]:
            channel.set_pause_generator(pauses() if paused else None)

    async def write(self, writes, size=4):
        """Makes (offset, value) writes, many at a time. Tells of each whether it was accepted."""
        writes = [self.master.write(offset, pack([value])[:size]) for offset, value in writes]
        tasks = [cocotb.start_soon(write) for write in writes]
        return [(await task).resp == axi.AxiResp.OKAY for task in tasks]

    async def read(self, offsets):
        """Gives each word, or None where the read was refused."""
        tasks = [cocotb.start_soon(self.master.read(offset, 4)) for offset in offsets]
        answers = [await task for task in tasks]
        return [
            None if answer.resp else int.from_bytes(answer.data, "little") for answer in answers
        ]


class Wishbone:
    ACK = 1

    def __init__(self, dut):
        names = {name: f"{name}_i" for name in ["cyc", "stb", "we", "adr", "sel"]}
        names |= {"datwr": "dat_i", "datrd": "dat_o", "ack": "ack_o", "err": "err_o"}
        self.master = WishboneMaster(dut, "wb", dut.clk, signals_dict=names)

    async def cycle(self, accesses, sel=0xF):
        idles = [0, 0, 1, 4]
        ops = [WBOp(at // 4, value, random.choice(idles), sel) for at, value in accesses]
        return await self.master.send_cycle(ops)

    async def write(self, writes, size=4):
        return [answer.ack == self.ACK for answer in await self.cycle(writes, (1 << size) - 1)]

    async def read(self, offsets):
        answers = await self.cycle([(offset, None) for offset in offsets])
        return [int(answer.datrd) if answer.ack == self.ACK else None for answer in answers]


async def start(dut, make_client):
    """Resets the top module. Gives the client, and the fragments' sink, which is paused."""
    dut.rst.value = 1
    Clock(dut.clk, PERIOD_NS, "ns").start(start_high=False)
    await ClockCycles(dut.clk, 2)
    client = make_client(dut)
    sink = axi.AxiStreamSink(axi.AxiStreamBus.from_prefix(dut, "m_axis_frag"), dut.clk, dut.rst)
    sink.pause = True
    await RisingEdge(dut.clk)
    dut.rst.value = 0
    await RisingEdge(dut.clk)
    return client, sink


def check_fragments(sink):
    data, size = bytes(sink.read_nowait()), V.FRAG_BITS // 8
    lanes = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    expected = [
        1 << V.FRAG_VALID_LSB | launch % 128 << V.FRAG_LAUNCH_LSB | high << 128 | middle << 64 | low
        for launch, (low, middle, high) in CASE.fragments
    ]
    assert [lane for lane in lanes if lane >> V.FRAG_VALID_LSB] == expected


def bus_writes():
    for word, even, odd in CASE.commands:
        if word >> V.CMD_OPCODE_LSB == V.OP_SET:
            yield V.WIN_REGISTERS + 4 * (word >> V.CMD_D_LSB & 0xFF), even
        else:
            yield from [(V.WIN_EVEN, even), (V.WIN_ODD, odd), (V.WIN_COMMAND, word)]


async def check_window(dut, client, sink, writing):
    """Lets a program that is being written finish, and checks everything that it leaves behind."""
    assert not writing.done(), "the queue never filled"
    sink.set_pause_generator(pauses())
    assert all(await writing)
    await client.write([(V.WIN_IRQ_ENABLE, V.STATUS_IDLE)])
    while not dut.irq.value:
        await RisingEdge(dut.clk)
    check_fragments(sink)

    refused = [not CASE.signals_errors]
    assert await client.write([(V.WIN_REGISTERS + 4 * V.REG_GENERAL, 0xFFFF)], size=2) == refused
    assert await client.write([(V.WIN_ID, 0), (V.WIN_SIZE - 4, 0)]) == 2 * refused
    status, *words = await client.read([V.WIN_STATUS, V.WIN_ID, V.WIN_SIZE - 4, V.WIN_PIXELS])
    assert words == [V.ID, None if CASE.signals_errors else 0, len(CASE.fragments)]
    assert status & (7 | V.STATUS_REFUSED) == CASE.faults | V.STATUS_REFUSED
    for first, values in [(V.WIN_REGISTERS, CASE.registers), (V.WIN_COPIES, CASE.copies)]:
        assert await client.read(range(first, first + 4 * len(values), 4)) == values


@test
async def verite_core_streams(dut):
    bus = axi.AxiStreamBus.from_prefix(dut, "s_axis_cmd")
    source, sink = await start(dut, lambda dut: axi.AxiStreamSource(bus, dut.clk, dut.rst))
    source.set_pause_generator(pauses())
    await source.send(pack(itertools.chain(*CASE.commands)))
    await ClockCycles(dut.clk, 1000)
    assert not dut.s_axis_cmd_tready.value, "the queue never filled"
    sink.set_pause_generator(pauses())
    await source.wait()
    await RisingEdge(dut.idle)
    check_fragments(sink)
    assert dut.fault.value == CASE.faults


@test
async def verite_axi_lite_program(dut):
    client, sink = await start(dut, AxiLite)
    writing = cocotb.start_soon(client.write(bus_writes()))

    async def read_beside_the_writes():
        while not writing.done():
            assert await client.read([V.WIN_REGISTERS + 4 * 7, V.WIN_ID]) == [0xFF, V.ID]

    reading = cocotb.start_soon(read_beside_the_writes())
    await ClockCycles(dut.clk, 2000)
    assert await client.read([V.WIN_ROOM, V.WIN_REGISTERS + 4 * 7]) == [0, 0xFF]
    await check_window(dut, client, sink, writing)
    await reading


@test
async def verite_axi_lite_takes_a_write_every_two_cycles(dut):
    client, _ = await start(dut, lambda dut: AxiLite(dut, paused=False))
    began = get_sim_time("ns")
    await client.write([(V.WIN_REGISTERS + 4 * V.REG_GENERAL, value) for value in range(100)])
    assert get_sim_time("ns") - began <= (2 * 100 + 5) * PERIOD_NS
    assert await client.read([V.WIN_REGISTERS + 4 * V.REG_GENERAL]) == [99]


@test
async def verite_wishbone_program(dut):
    client, sink = await start(dut, Wishbone)
    writing = cocotb.start_soon(client.write(bus_writes()))
    await ClockCycles(dut.clk, 4000)
    await check_window(dut, client, sink, writing)


if __name__ == "__main__":
    top, seed = sys.argv[1:]
    icarus = get_runner("icarus")
    icarus.build(
        sources=sorted({"verite_core.v", f"{top}.v"}), hdl_toplevel=top, timescale=("1ns", "1ns")
    )
    quiet = {"COCOTB_LOG_LEVEL": "WARNING"}
    results = icarus.test("clients", top, seed=seed, test_filter=top, extra_env=quiet)
    ran, failed = get_results(results)
    sys.exit(ran == 0 or failed > 0)
