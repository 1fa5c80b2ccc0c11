// A dual program that runs counted has no trace of the collector, and the collector's functions do
// what they do in any counted process.
#include "support/modes.h"

#include "collector/compiled.h"

static unsigned long long status_field(const char *name) {
    char text[8192] = "";
    FILE *file = fopen("/proc/self/status", "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    return strtoull(strstr(text, name) + strlen(name), NULL, 16);
}

static bool has_window(void) {
    FILE *file = fopen("/proc/self/maps", "r");
    bool found = false;
    for (char line[8192]; fgets(line, sizeof line, file);)
        found |= is_in_window(strtoull(line, NULL, 16));
    fclose(file);
    return found;
}

static void *volatile block;
static void allocate_scanned(void) { block = autumn_gc_allocate(8); }
static void allocate_unscanned(void) { block = GC_malloc_atomic(8); }
static void allocate_large(void) { block = autumn_gc_allocate(MB); }
static void allocate_text(void) { block = GC_strdup("text"); }
static void allocate_uncollectable(void) { block = GC_malloc_uncollectable(8); }

static void check_allocation_stops(void) {
    void (*const ways[])(void) = {allocate_scanned, allocate_unscanned, allocate_large,
                                  allocate_text, allocate_uncollectable};
    for (size_t i = 0; i < COUNT_OF(ways); i++) check_stops(ways[i], "in a counted process");
}

static void *give_back(void *argument) { return argument; }

static void call_collector(void) {
    void *local = &local;
    autumn_gc_add_roots((void *)&local, sizeof local);
    autumn_gc_retain(local);
    autumn_gc_collect(AUTUMN_GC_FULL);
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    CHECK(autumn_gc_retain_count(local) == 0 && !autumn_gc_is_local(local));
    autumn_gc_release(local);
    autumn_gc_remove_roots((void *)&local, sizeof local);

    struct GC_stack_base base;
    CHECK(GC_get_stack_base(&base) == GC_SUCCESS && base.mem_base > local);
    CHECK(GC_call_with_alloc_lock(give_back, local) == local);
    CHECK(GC_general_register_disappearing_link(&local, local) == GC_SUCCESS);
    GC_register_finalizer(local, NULL, NULL, NULL, &local);
    CHECK(local == NULL && GC_invoke_finalizers() == 0 && GC_collect_a_little() == 0);
    CHECK(GC_get_memory_use() == 0 && GC_get_free_bytes() == 0 && GC_get_gc_no() == 0);
    CHECK(autumn_gc_get_statistics().threads == 0);
    CHECK(!thread_needs_attention()); // So polls stay on their fast path.
}

int main(void) {
    new_block(8);
    collect_if_collected();
    CHECK(has_window() == !is_counted());
    if (!is_counted()) return 0;

    call_collector();
    CHECK(status_field("Threads:") == 1 && status_field("SigCgt:") == 0 && !has_window());
    run_on_two_threads(call_collector);
    run_on_two_threads(check_allocation_stops);
}
