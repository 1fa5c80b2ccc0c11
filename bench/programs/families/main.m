// Times one row at one size. Usage: families ROW SIZE
// Prints the nanoseconds for one unit of the row's work.
#include "../clock.h"
#include "rows.h"
#include <math.h>
#include <pthread.h>
#include <stdio.h>

enum { SAMPLE_NANOSECONDS = 1000 * 1000, ROW_NANOSECONDS = 12 * 1000 * 1000 };
enum { FEWEST_SAMPLES = 5 }; // An allocator may take a few passes to settle.

static Row *rows;

void add_row(Row *row) {
    row->next = rows;
    rows = row;
}

void check_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    exit(1);
}

static void print_cost(double each) { printf("each %.3f\n", each); }

static double time_batch(long passes, void (^pass)(void)) {
    long long started = nanoseconds(CLOCK_MONOTONIC);
    for (long i = 0; i < passes; i++) pass();
    return (double)(nanoseconds(CLOCK_MONOTONIC) - started);
}

void time_passes(long units, void (^pass)(void)) {
    pass();
    long passes = 1;
    double best;
    while ((best = time_batch(passes, pass)) < SAMPLE_NANOSECONDS / 2.0) passes *= 2;
    double spent = best;
    for (int samples = 1; samples < FEWEST_SAMPLES || spent < ROW_NANOSECONDS; samples++) {
        double sample = time_batch(passes, pass);
        if (sample < best) best = sample;
        spent += sample;
    }
    print_cost(best / (double)(passes * units));
}

void time_once(long units, void (^pass)(void)) { print_cost(time_batch(1, pass) / (double)units); }

void time_nothing(void) { print_cost(NAN); }

static void *do_nothing(void *argument) { return argument; }

int main(int argc, char **argv) {
    const Row *row = argc == 3 ? rows : NULL;
    while (row && strcmp(row->name, argv[1]) != 0) row = row->next;
    long size = row ? strtol(argv[2], NULL, 10) : 0;
    if (size < 1) {
        fputs("usage: families ROW SIZE\nrows:\n", stderr);
        for (row = rows; row; row = row->next) fprintf(stderr, "  %s\n", row->name);
        return 2;
    }
    // libc skips its locked instructions in a process that has never had a second thread.
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, do_nothing, NULL) == 0 && pthread_join(thread, NULL) == 0);
    @autoreleasepool {
        row->run(size);
    }
    return 0;
}
