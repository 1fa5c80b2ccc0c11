// The roots hold more blocks than the queue does. Those that it drops must still be scanned.
#include "../support/cycles.h"

enum { BOXES = 600 * 1000, SAMPLE_EVERY = 101, LARGE_EVERY = 500 * SAMPLE_EVERY };
static const size_t LARGE_BOXES = 200 * KB / sizeof(Box);

static Box *volatile roots[BOXES];

// A large block has its sample at the end, beyond its first unit.
NOINLINE static void fill_roots(void) {
    for (unsigned i = 0; i < BOXES; i++) {
        size_t count = i % LARGE_EVERY ? 1 : LARGE_BOXES;
        Box *box = (Box *)autumn_gc_allocate(count * sizeof *box) + count - 1;
        if (i % SAMPLE_EVERY == 0) box->contents = new_sample(i);
        roots[i] = box;
    }
}

int main(void) {
    autumn_gc_disable();
    fill_roots();
    autumn_gc_enable();
    finish_cycle(start_cycle_until("collector: queue overflows"));
    for (unsigned i = 0; i < BOXES; i += SAMPLE_EVERY) CHECK(is_intact(roots[i]->contents, i));
}
