// The first thread may raise its stack limit, and collect below the old one.
#include "collect.h"

enum { FRAME_SIZE = 16 * KB };
static const size_t LOW_LIMIT = MB, HIGH_LIMIT = 4 * MB;

static void set_limit(size_t bytes) {
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_STACK, &limit) == 0);
    limit.rlim_cur = bytes;
    CHECK(setrlimit(RLIMIT_STACK, &limit) == 0);
}

NOINLINE static void descend(unsigned depth) {
    void *volatile frame[FRAME_SIZE / sizeof(void *)];
    frame[depth] = new_sample(depth);
    depth ? descend(depth - 1) : collect_and_overwrite();
    CHECK(is_intact(frame[depth], depth));
}

int main(int count, char **arguments) {
    if (count == 1) {
        set_limit(LOW_LIMIT);
        CHECK(execl(arguments[0], arguments[0], "with the low limit", NULL) != -1);
    }
    set_limit(HIGH_LIMIT);
    descend(2 * LOW_LIMIT / FRAME_SIZE);
}
