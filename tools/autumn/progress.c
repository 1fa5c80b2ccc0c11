#include "autumn/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { SMALLEST_SHOWN = 100000, UPDATES = 50 };

// The line is overwritten with spaces, which even a dumb terminal can do.
static struct {
    const char *stage;
    uint64_t total, next_update;
    int width;
} line = {.next_update = UINT64_MAX};

void progress_clear(void) {
    if (line.width > 0) fprintf(stderr, "\r%*s\r", line.width, "");
    line.width = 0;
    line.next_update = UINT64_MAX;
}

void progress_begin(const char *stage, uint64_t total) {
    progress_clear();
    if (total < SMALLEST_SHOWN || !isatty(STDERR_FILENO)) return;
    line.stage = stage;
    line.total = total;
    line.next_update = total / UPDATES;
    line.width = fprintf(stderr, "autumn: %s", stage);
}

void progress_reach(uint64_t done) {
    if (done < line.next_update || done > line.total) return;
    line.next_update = done + line.total / UPDATES;
    line.width = fprintf(stderr, "\rautumn: %s %d%%", line.stage, (int)(100 * done / line.total));
}
