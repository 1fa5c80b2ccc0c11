#include "check.h"

#include <autumn/gc.h>

int main(int count, char **arguments) {
    if (count == 2) return autumn_gc_allocate(8) == NULL;
    if (count == 3) return autumn_gc_allocate_unscanned(8) == NULL;
    if (count == 4) return autumn_gc_allocate_ephemerons(8) == NULL;

    char name[100];
    autumn_gc_disable();
    autumn_gc_enable();
    autumn_gc_add_roots(name, sizeof name);
    autumn_gc_retain(name);
    for (int kind = AUTUMN_GC_LOCAL; kind <= AUTUMN_GC_EXHAUSTIVE; kind++) autumn_gc_collect(kind);
    CHECK(autumn_gc_retain_count(name) == 0 && !autumn_gc_is_local(name));
    CHECK(!autumn_gc_find_root(~(uintptr_t)name, name, sizeof name));
    CHECK(!autumn_gc_is_enabled() && !autumn_gc_is_collecting() && autumn_gc_size(name) == 0);
    autumn_gc_release(name);
    autumn_gc_remove_roots(name, sizeof name);
    autumn_gc_statistics figures = autumn_gc_get_statistics();
    CHECK(figures.threads == 0 && figures.full_collections == 0 && figures.heap_bytes == 0);
}
