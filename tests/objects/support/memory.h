// How much memory the process holds.
#pragma once

#include "check.h"

enum { MEGABYTE = 1 << 20 };

static inline long kilobytes_listed(const char *path, const char *label) {
    FILE *file = fopen(path, "r");
    CHECK(file != NULL);
    char line[256];
    do {
        CHECK(fgets(line, sizeof line, file) != NULL);
    } while (strncmp(line, label, strlen(label)) != 0);
    fclose(file);
    return strtol(line + strlen(label), NULL, 10);
}

// Leaves out pages of code, which come in as it first runs.
static inline long resident_bytes(void) {
    return 1024 * kilobytes_listed("/proc/self/status", "RssAnon:");
}

static inline long mapped_bytes(void) {
    return 1024 * kilobytes_listed("/proc/self/status", "VmSize:");
}

static inline void check_growth_below(long before, long limit) {
    long growth = resident_bytes() - before;
    fprintf(stderr, "grew by %ld KB; the limit is %ld KB\n", growth / 1024, limit / 1024);
    CHECK(growth < limit);
}
