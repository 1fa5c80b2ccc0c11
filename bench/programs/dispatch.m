// Send time and dispatch memory in a program with thousands of classes. Compile without ARC.
// Usage: dispatch one|all, for how many of each class's methods are sent.
#include "clock.h"
#include "generated.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EVICTION_BYTES = 128 << 20, CACHE_LINE = 64, COLD_PASSES = 3, WARM_PASSES = 30 };

static id *objects;
static bool all_methods;

// Pages of code are left out, since sending touches the same ones on every runtime.
static long anonymous_kib(void) {
    FILE *file = fopen("/proc/self/smaps", "r");
    if (!file) {
        perror("/proc/self/smaps");
        exit(1);
    }
    char line[512];
    const char field[] = "Anonymous:";
    long total = 0;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, field, strlen(field)) == 0)
            total += strtol(line + strlen(field), NULL, 10);
    fclose(file);
    return total;
}

static void evict_caches(void) {
    static volatile char filler[EVICTION_BYTES];
    for (long i = 0; i < EVICTION_BYTES; i += CACHE_LINE) filler[i]++;
}

// The first pass also creates the objects, because a runtime may build its tables at either point.
static double nanoseconds_per_send(void) {
    long long start = nanoseconds(CLOCK_MONOTONIC);
    long sends = 0;
    for (long i = 0; i < generated_class_count; i++) {
        if (!objects[i]) objects[i] = generated_classes[i]->create();
        sends += generated_classes[i]->send(objects[i], all_methods);
    }
    return (double)(nanoseconds(CLOCK_MONOTONIC) - start) / (double)sends;
}

static double best_of(int passes, bool cold) {
    double best = 1e30;
    for (int pass = 0; pass < passes; pass++) {
        if (cold) evict_caches();
        double each = nanoseconds_per_send();
        if (each < best) best = each;
    }
    return best;
}

int main(int argc, char **argv) {
    printf("main %lld\n", nanoseconds(CLOCK_MONOTONIC));
    all_methods = argc > 1 && strcmp(argv[1], "all") == 0;
    objects = calloc(generated_class_count, sizeof *objects);
    long at_main = anonymous_kib();
    double first = nanoseconds_per_send();
    double warm = best_of(WARM_PASSES, false);
    long grown = anonymous_kib() - at_main;
    double cold = best_of(COLD_PASSES, true);
    printf("first %f\ncold %f\nwarm %f\nat_main %ld\ngrown %ld\n", first, cold, warm, at_main,
           grown);
}
