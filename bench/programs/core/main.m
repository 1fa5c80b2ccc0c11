// Times one row of the core classes. Usage: core ROW [SIZE]
// Prints the nanoseconds for one element or operation, and a checksum.
#include "../clock.h"
#include "rows.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POOL_SPAN = 1000, WARM_UP_SIZE = 10 };

static Row *rows;
static long budget;
static struct {
    long long nanoseconds;
    long elements;
    unsigned long checksum;
} result;

void add_row(Row *row) {
    row->next = rows;
    rows = row;
}

static long smaller(long first, long second) { return first < second ? first : second; }
static long at_least_one(long value) { return value > 1 ? value : 1; }
static long long now(void) { return nanoseconds(CLOCK_MONOTONIC); }

void limit_budget(long elements) { budget = smaller(budget, elements); }

static void record(long long started, long elements, unsigned long sum) {
    result.nanoseconds += now() - started;
    result.elements += elements;
    result.checksum += sum;
}

void time_whole(long count, long (^pass)(void)) {
    long passes = at_least_one(budget / count), batch = at_least_one(POOL_SPAN / count);
    unsigned long sum = 0;
    long long started = now();
    for (long left = passes; left > 0; left -= batch) {
        @autoreleasepool {
            for (long i = smaller(left, batch); i > 0; i--) sum += pass();
        }
    }
    record(started, passes * count, sum);
}

void time_slices(long count, long (^slice)(long from, long to)) {
    long passes = at_least_one(budget / count), batch = at_least_one(POOL_SPAN / count);
    unsigned long sum = 0;
    long long started = now();
    for (long left = passes; left > 0; left -= batch) {
        for (long from = 0; from < count; from += POOL_SPAN) {
            long to = smaller(from + POOL_SPAN, count);
            @autoreleasepool {
                for (long i = smaller(left, batch); i > 0; i--) sum += slice(from, to);
            }
        }
    }
    record(started, passes * count, sum);
}

void time_consuming(long count, id (^make)(void), long (^pass)(id subject)) {
    long passes = at_least_one(budget / count), batch = at_least_one(POOL_SPAN / count);
    for (long left = passes; left > 0; left -= batch) {
        @autoreleasepool {
            NSMutableArray *subjects = [NSMutableArray array];
            for (long i = smaller(left, batch); i > 0; i--) [subjects addObject:make()];
            unsigned long sum = 0;
            long long started = now();
            for (id subject in subjects) sum += pass(subject);
            record(started, smaller(left, batch) * count, sum);
        }
    }
}

static void run(const Row *row, long size, long elements) {
    memset(&result, 0, sizeof result);
    budget = elements;
    @autoreleasepool {
        row->run(size);
    }
}

static int usage(void) {
    fputs("usage: core ROW [SIZE]\nrows:\n", stderr);
    for (const Row *row = rows; row; row = row->next)
        fprintf(stderr, "  %s%s\n", row->name, row->sized ? " SIZE" : "");
    return 2;
}

int main(int argc, char **argv) {
    const Row *row = argc > 1 ? rows : NULL;
    while (row && strcmp(row->name, argv[1]) != 0) row = row->next;
    if (!row || argc != (row->sized ? 3 : 2)) return usage();
    long size = row->sized ? strtol(argv[2], NULL, 10) : smaller(row->budget, POOL_SPAN);
    if (size < 1) return usage();

    run(row, WARM_UP_SIZE, 1); // Initialises the classes.
    run(row, size, row->budget);
    printf("each %.3f\nchecksum %lu\n", (double)result.nanoseconds / (double)result.elements,
           result.checksum % 1000000000000);
    return 0;
}
