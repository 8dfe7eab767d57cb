// Drives verite_board through the steps on the command line, and writes its TMDS lanes to
// standard output, a byte for each bit time. After each step the LEDs go to standard error.
//
//   power             locks the PLL, and runs every clock for a frame
//   look              runs the video for a frame
//   send TICKS FILE   sends a file, with a bit that many ticks long, and waits until it is drawn
//   press             presses the button, and waits likewise
//
// Time is in ticks of the video PLL's 625 MHz. To save time, a domain that a step does not need stands.

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "Vverite_board.h"

namespace {

// The engine's 100 MHz has 4 edges in 25 ticks, so at least one in any 7.
constexpr long ENGINE_TICKS = 7, BIT_TICKS = 5, PIXEL_TICKS = 25;
constexpr long LINE_TICKS = 800 * PIXEL_TICKS, FRAME_TICKS = 525 * LINE_TICKS;
enum Domains { ENGINE = 1, VIDEO = 2 };

struct Bench {
    Vverite_board board;
    long engine_time = 0, video_time = 0;
    bool recording = false;

    void run(long ticks, int domains) {
        for (; ticks > 0; ticks--) {
            const bool engine = domains & ENGINE && engine_time++ * 4 % 25 < 4;
            const bool pixel = domains & VIDEO && video_time % PIXEL_TICKS == 0;
            const bool bit = domains & VIDEO && video_time++ % BIT_TICKS == 0;
            if (!engine && !bit) continue;
            board.clk = engine, board.pixel_clk = pixel, board.bit_clk = bit;
            board.eval();
            board.clk = board.pixel_clk = board.bit_clk = 0;
            board.eval();
            if (bit && recording) record();
        }
    }

    void record() const {
        const int lanes[] = {board.tmds_0, board.tmds_1, board.tmds_2, board.tmds_3};
        for (int half = 0; half < 2; half++) {
            int sample = 0;
            for (int lane = 0; lane < 4; lane++) sample |= (lanes[lane] >> half & 1) << lane;
            putchar_unlocked(sample);
        }
    }

    void await_idle() {
        for (long quiet = 0, waited = 0; quiet < 100; waited++) {
            if (waited > 20'000'000) {
                std::fputs("the busy LED stays lit\n", stderr);
                std::exit(1);
            }
            run(ENGINE_TICKS, ENGINE);
            quiet = board.leds & 1 ? 0 : quiet + 1;
        }
    }

    void power() {
        board.locked = 0, board.button = 1, board.serial = 1;
        run(12 * PIXEL_TICKS + 2, ENGINE | VIDEO);
        board.locked = 1;
        run(8 * PIXEL_TICKS, ENGINE | VIDEO);
        recording = true;
        run(FRAME_TICKS, ENGINE | VIDEO);
    }

    void send(long bit_ticks, const char* path) {
        std::ifstream file(path, std::ios::binary);
        for (char byte; file.get(byte);) {
            const int bits = 1 << 9 | static_cast<unsigned char>(byte) << 1;
            for (int bit = 0; bit < 10; bit++) {
                board.serial = bits >> bit & 1;
                run(bit_ticks, ENGINE);
            }
        }
        await_idle();
    }

    void press() {
        board.button = 0;
        run(ENGINE_TICKS, ENGINE);
        board.button = 1;
        await_idle();
    }
};

}  // namespace

int main(int count, char** arguments) {
    // Registers and memories start with noise, so that a missing reset shows.
    Verilated::randReset(2);
    Verilated::randSeed(1);
    Bench bench;
    for (int next = 1; next < count; next++) {
        const std::string step = arguments[next];
        if (step == "power") {
            bench.power();
        } else if (step == "look") {
            bench.run(FRAME_TICKS, VIDEO);
        } else if (step == "press") {
            bench.press();
        } else if (step == "send" && next + 2 < count) {
            bench.send(std::atol(arguments[next + 1]), arguments[next + 2]);
            next += 2;
        } else {
            std::fprintf(stderr, "unknown step %s\n", step.c_str());
            return 2;
        }
        std::fprintf(stderr, "%d\n", bench.board.leds);
    }
    // The next vertical sync closes the last frame.
    bench.run(12 * LINE_TICKS, VIDEO);
}
