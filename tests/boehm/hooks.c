// A failed allocation warns and asks the handler, whose answer it returns.
#include "support/boehm.h"

#include <errno.h>

static int warnings;
static volatile size_t refused;
static char reserve[64];
static void **volatile hoard;

static void GC_CALLBACK count_warning(char *format, GC_word argument) {
    char text[400];
    CHECK(snprintf(text, sizeof text, format, argument) > 0);
    warnings++;
}

static void *GC_CALLBACK offer_reserve(size_t size) {
    refused = size;
    return reserve;
}

static void fill_heap(void) {
    size_t total = 0;
    for (void **block; (block = GC_MALLOC(100 * KB)); hoard = block, total += 100 * KB) {
        *block = hoard;
        CHECK(total < 32 * MB);
    }
    CHECK(total > 20 * MB && warnings > 0 && GC_get_heap_size() <= 32 * MB);
}

static void drop_hoard(void) {
    for (void **block; (block = hoard); *block = NULL) hoard = *block;
}

static void fail_quietly(void) {
    GC_set_warn_proc(GC_ignore_warn_proc);
    CHECK(GC_MALLOC(64 * MB) == NULL);
}

static void fail_aloud(void) { CHECK(GC_MALLOC(64 * MB) == NULL); }

int main(void) {
    GC_set_handle_fork(1);
    GC_INIT();
    GC_set_max_heap_size(32 * MB);
    Outcome quiet = run_in_child(fail_quietly), loud = run_in_child(fail_aloud);
    CHECK(quiet.status == 0 && *quiet.errors == '\0');
    CHECK(loud.status == 0 && strcasestr(loud.errors, "out of memory"));

    GC_oom_func standard = GC_get_oom_fn();
    CHECK(GC_get_warn_proc() != NULL && standard != NULL && standard(1) == NULL);
    GC_set_warn_proc(count_warning);
    CHECK(GC_get_warn_proc() == count_warning);
    run_and_wipe(fill_heap);
    void *result;
    CHECK(GC_posix_memalign(&result, 64, 16 * MB) == ENOMEM && !GC_expand_hp(64 * MB));
    char *small = GC_STRDUP("kept");
    CHECK(!small || (GC_REALLOC(small, 16 * MB) == NULL && strcmp(small, "kept") == 0));

    GC_set_oom_fn(offer_reserve);
    CHECK(GC_get_oom_fn() == offer_reserve);
    void *volatile offered = GC_MALLOC_ATOMIC(16 * MB);
    CHECK(offered == reserve && refused == 16 * MB);
    offered = GC_MALLOC(SIZE_MAX - 8);
    CHECK(offered == reserve && refused == SIZE_MAX - 8);

    GC_set_oom_fn(standard);
    run_and_wipe(drop_hoard);
    collect();
    for (int i = 0; i < 2000; i++) CHECK(GC_MALLOC(100 * KB) != NULL);
    GC_set_max_heap_size(0);
    CHECK(GC_MALLOC(64 * MB) != NULL);
}
