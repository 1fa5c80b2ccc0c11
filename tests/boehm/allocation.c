// Each way to allocate gives a block that is scanned or not, and collectable or not, as it says.
#include "support/boehm.h"

typedef struct {
    void *slots[5];
} Record;

enum { SCANNED = 1, KEPT = 2, WAYS = 17 };
static int way, traits;
static Record *volatile record;
static Watch *record_watch, *content_watch;

static void *allocate(void) {
    size_t size = sizeof(Record);
    void *block;
    traits = way < 7 ? SCANNED : way < 12 ? 0 : way < 15 ? SCANNED | KEPT : KEPT;
    // NOLINTBEGIN(bugprone-branch-clone): each macro is meant to equal a function.
    switch (way) {
    case 0: return GC_malloc(size);
    case 1: return GC_MALLOC(size);
    case 2: return GC_NEW(Record);
    case 3: return GC_malloc_ignore_off_page(MB);
    case 4: return GC_MALLOC_IGNORE_OFF_PAGE(MB);
    case 5: return GC_memalign(16, size);
    case 6: return GC_posix_memalign(&block, 16, size) == 0 ? block : NULL;
    case 7: return GC_malloc_atomic(size);
    case 8: return GC_MALLOC_ATOMIC(size);
    case 9: return GC_NEW_ATOMIC(Record);
    case 10: return GC_malloc_atomic_ignore_off_page(MB);
    case 11: return GC_MALLOC_ATOMIC_IGNORE_OFF_PAGE(MB);
    case 12: return GC_malloc_uncollectable(size);
    case 13: return GC_MALLOC_UNCOLLECTABLE(size);
    case 14: return GC_NEW_UNCOLLECTABLE(Record);
    case 15: return GC_malloc_atomic_uncollectable(size);
    default: return GC_MALLOC_ATOMIC_UNCOLLECTABLE(size);
    }
    // NOLINTEND(bugprone-branch-clone)
}

static void fill(void) {
    CHECK((record = allocate()) != NULL);
    for (int i = 0; i < 5 && traits & SCANNED; i++) CHECK(record->slots[i] == NULL);
    record_watch = watch(record);
    GC_PTR_STORE_AND_DIRTY(&record->slots[4], new_block(1));
    GC_END_STUBBORN_CHANGE(record);
    content_watch = watch(record->slots[4]);
}

int main(void) {
    GC_INIT();
    for (way = 0; way < WAYS; way++) {
        printf("way %d\n", way);
        run_and_wipe(fill);
        CHECK(is_gone(content_watch) == !(traits & SCANNED) && !has_died(record_watch));
        record = NULL;
        CHECK(is_gone(record_watch) == !(traits & KEPT));
        CHECK(has_died(content_watch) == (traits != (SCANNED | KEPT)));
    }
    void *empty = GC_MALLOC(0);
    CHECK(empty != NULL && empty != GC_MALLOC(0) && GC_MALLOC_ATOMIC(0) != NULL);
}
