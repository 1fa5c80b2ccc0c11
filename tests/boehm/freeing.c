// `GC_free` ends an uncollectable block's hold on its contents, and its memory is used again.
#include "support/boehm.h"

static Hidden holder;
static Watch *content;

static void fill(void) {
    void **block = GC_MALLOC_UNCOLLECTABLE(64);
    content = watch(block[3] = new_block(1));
    holder = hide(block);
}

static void free_holder(void) { GC_FREE(reveal(holder)); }

int main(void) {
    GC_INIT();
    GC_free(NULL);
    run_and_wipe(fill);
    CHECK(!is_gone(content));
    run_and_wipe(free_holder);
    CHECK(is_gone(content));

    for (size_t done = 0; done < 256 * MB / LIGHTENING; done += KB)
        GC_free(GC_malloc_uncollectable(KB));
    CHECK(GC_get_heap_size() < 64 * MB);
}
