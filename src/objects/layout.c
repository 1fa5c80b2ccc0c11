#include "objects/layout.h"

#include "objects/alloc.h"
#include "objects/pool.h"
#include "runtime/cache.h"
#include "runtime/loader.h"

#define PINNED(value, to) _Static_assert((value) == (to), "this needs a new LAYOUT_VERSION")

PINNED(CLASS_SEND_MASK_OFFSET, 28);
PINNED(CLASS_SENDS_OFFSET, 64);
PINNED(CACHE_ENTRIES_OFFSET, 16);
PINNED(CACHE_ENTRY_SIZE, 16);
PINNED(offsetof(CacheEntry, value), 8);
PINNED(offsetof(struct objc_selector, key), 0);
PINNED(COUNT_OF(dispatch_tagged_classes), 8);
PINNED(offsetof(struct objc_class, flags), 32);
PINNED(offsetof(struct objc_class, instance_size), 40);
PINNED(offsetof(struct objc_class, state), 112);
PINNED(offsetof(ClassState, skipped_words), 0);

PINNED(CLASS_META, 1 << 0);
PINNED(CLASS_DIRECT_COUNTS, 1 << 2);
PINNED(CLASS_SIMPLE_CREATE, 1 << 5);
PINNED(CLASS_SKIPS_ALLOC, 1 << 6);
PINNED(CLASS_SKIPS_INIT, 1 << 7);
PINNED(CLASS_UNCOUNTED, 1 << 9);
PINNED(CLASS_UNBIASED, 1 << 11);
PINNED(CLASS_BLOCK, 1 << 13);
PINNED(CLASS_INITIALIZED, 1 << 15);
PINNED(CLASS_SIMPLE_COLLECTED, 1 << 28);
PINNED(CLASS_ALIGNMENT_SHIFT, 48);
PINNED(CLASS_SIZE_CLASS_SHIFT, 56);

PINNED(sizeof(Header), 8);
PINNED(offsetof(Header, shared), 4);
PINNED(LOCAL_COUNT_MASK, 0xFFFF);
PINNED(offsetof(Local, token), 0);
PINNED(offsetof(Local, birth_token), 8);
PINNED(offsetof(Local, busy), 16);
PINNED(offsetof(Local, pool_top), 24);
PINNED(offsetof(Local, pool_limit), 32);
PINNED(offsetof(Local, pool_base), 40);
PINNED(offsetof(Local, return_site.address), 48);
PINNED(offsetof(Local, return_site.frame), 56);
PINNED(IS_MARK << 8 | MARK_IS_OPEN, 0x102);

PINNED(offsetof(ThreadCache, bins[1].top), 24);
PINNED(offsetof(Bin, base), 8);
PINNED(HEAP_GRANULE, 16);

// A collected object's last word starts as its class's skipped_words.
PINNED(LINEAR_CLASSES, 16);
PINNED(offsetof(ThreadStatus, runs), 8);
PINNED(offsetof(Runs, of[KIND_OBJECT][1].first), 2104);

void autumn_check_layout(uint32_t version, const void *image) {
    if (version != LAYOUT_VERSION)
        fatal("%s has fast paths for version %u of the runtime's layout, and this is version %d; "
              "rebuild it with this runtime's autumn-cc",
              image_path_of(image), version, LAYOUT_VERSION);
}
