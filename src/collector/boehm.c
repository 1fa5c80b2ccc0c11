// gc.h, apart from its hooks.
#include "collector/allocate.h"
#include "collector/api.h"
#include "collector/barrier.h"
#include "collector/checking.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/finalizers.h"
#include "collector/links.h"
#include "collector/local.h"
#include "collector/pacer.h"
#include "collector/settings.h"
#include "collector/statistics.h"

#include <autumn/boehm/gc.h>
#include <errno.h>

// Boehm's default divisor stands for the default growth.
enum { DEFAULT_DIVISOR = 3 };
static GC_word free_space_divisor = DEFAULT_DIVISOR;

void GC_init(void) {
    if (!collector_is_on())
        fatal("GC_init was called in a counted process; build with autumn-cc --gc");
}

int GC_is_init_called(void) { return collector_is_on(); }

unsigned GC_get_version(void) {
    return GC_VERSION_MAJOR << 16 | GC_VERSION_MINOR << 8 | GC_VERSION_MICRO;
}

int GC_get_stack_base(struct GC_stack_base *base) {
    VISIT_FOR_SCOPE;
    base->mem_base = (this_mutator ? this_mutator->whole_stack : own_stack()).top;
    return GC_SUCCESS;
}

// An external count would be confused with those of the program.
static void make_uncollectable(uintptr_t block) {
    barrier_escape(this_mutator, block);
    LOCK_RECORDS_FOR_SCOPE;
    record_change(block)->is_uncollectable = true;
}

static void *allocate_uncollectable(size_t size, Kind kind) {
    VISIT_FOR_SCOPE;
    void *pointer = allocate_for_program(size, HEAP_GRANULE, kind);
    uintptr_t block = block_around((uintptr_t)pointer);
    if (block) make_uncollectable(block);
    return pointer;
}

void *GC_malloc_uncollectable(size_t size) { return allocate_uncollectable(size, KIND_SCANNED); }

void *GC_malloc_atomic_uncollectable(size_t size) {
    return allocate_uncollectable(size, KIND_UNSCANNED);
}

void *GC_memalign(size_t alignment, size_t size) {
    if (!alignment || alignment & (alignment - 1) || alignment > LARGEST_BLOCK) return NULL;
    if (alignment <= UNIT_SIZE || size > LARGEST_BLOCK)
        return allocate_for_program(size, alignment, KIND_SCANNED);
    return (void *)round_up((uintptr_t)allocate_scanned(size + alignment), alignment);
}

int GC_posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
    VISIT_FOR_SCOPE;
    void *block = GC_memalign(alignment, size);
    if (block) barrier_store(result, block);
    return block ? 0 : ENOMEM;
}

static uintptr_t block_or_stop(const void *pointer, const char *function) {
    uintptr_t block = block_around((uintptr_t)pointer);
    if (!block) fatal("%s was given %p, which is not in a collected block", function, pointer);
    return block;
}

void GC_free(void *pointer) {
    if (!pointer) return;
    uintptr_t block = block_or_stop(pointer, "GC_free");
    if (!record_find(block)) return;
    LOCK_RECORDS_FOR_SCOPE;
    Record *record = record_find(block);
    if (!record) return;
    record->finalizer = NULL;
    record->finalizer_data = NULL;
    record->is_uncollectable = false;
}

// The bytes of a block beyond its size are zero, so that growing it in place need not clear them.
static bool resize_in_place(uintptr_t block, size_t offset, size_t size) {
    Unit *unit = unit_of(block);
    size_t room = block_capacity(unit) - offset, usable = block_usable_size(block);
    if (size > room || size < room / 2 || checker_watches_bounds()) return false;
    size_t end = offset + size;
    if (end < usable) memset((char *)block + end, 0, usable - end);
    if (!unit->size_class) unit->usable = end;
    return true;
}

// A large block that grows by small steps gets room for many, or the copying would be quadratic.
static void *allocate_with_room(size_t size, size_t old_size, Kind kind) {
    size_t room = old_size + old_size / 2;
    bool creeps = size > old_size && size < room && size > LARGEST_SMALL_STRIDE && !red_zone_size();
    void *block =
        creeps && room < pacer_heap_limit() / 8 ? allocate_block(room, HEAP_GRANULE, kind) : NULL;
    if (!block) return allocate_inline(size, kind);
    unit_of((uintptr_t)block)->usable = size;
    return block;
}

void *reallocate(void *pointer, size_t size) {
    if (!pointer) return allocate_scanned(size);
    if (!size) return GC_free(pointer), NULL;
    VISIT_FOR_SCOPE;
    uintptr_t block = block_or_stop(pointer, "GC_realloc");
    if (resize_in_place(block, (uintptr_t)pointer - block, size)) return pointer;
    size_t old_size = autumn_gc_size(pointer), copied = smaller(size, old_size);
    Kind kind = unit_of(block)->kind == KIND_UNSCANNED ? KIND_UNSCANNED : KIND_SCANNED;
    const Record *record = record_find(block);
    void *moved = record && record->is_uncollectable ? allocate_uncollectable(size, kind)
                                                     : allocate_with_room(size, old_size, kind);
    if (!moved) return NULL;
    memcpy(moved, pointer, copied);
    if (kind == KIND_SCANNED) autumn_gc_did_write(moved, copied);
    if (record) GC_free(pointer);
    return VISIT_RESULT(moved);
}

char *GC_strndup(const char *text, size_t longest) {
    size_t length = strnlen(text, longest);
    char *copy = allocate_unscanned(length + 1);
    if (!copy) return errno = ENOMEM, NULL;
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

char *GC_strdup(const char *text) { return text ? GC_strndup(text, SIZE_MAX) : NULL; }

void *GC_base(void *pointer) { return (void *)block_around((uintptr_t)pointer); }

size_t GC_size(const void *pointer) {
    uintptr_t block = block_around((uintptr_t)pointer);
    return block ? block_usable_size(block) : 0;
}

int GC_is_heap_ptr(const void *pointer) { return block_around((uintptr_t)pointer) != 0; }

void GC_add_roots(void *start, void *end) {
    if (end <= start || !collector_is_on()) return;
    VISIT_FOR_SCOPE; // A whole cycle could pass between the two steps of a thread that is away.
    GC_remove_roots(start, end); // Boehm's programs may add the same range again and again.
    PROBE("collector: is replacing roots");
    autumn_gc_add_roots(start, (char *)end - (char *)start);
}

void GC_remove_roots(void *start, void *end) {
    if (end > start) autumn_gc_remove_roots(start, (char *)end - (char *)start);
}

void GC_gcollect(void) { autumn_gc_collect(AUTUMN_GC_FULL); }

int GC_collect_a_little(void) {
    autumn_gc_collection due = pacer_due();
    if (due != AUTUMN_GC_LOCAL) autumn_gc_collect(due);
    return 0;
}

void GC_disable(void) { autumn_gc_disable(); }

void GC_enable(void) { autumn_gc_enable(); }

int GC_is_disabled(void) { return load_relaxed(&disable_count) != 0; }

void GC_set_max_heap_size(GC_word bytes) {
    settings.heap_limit = bytes ? bytes : SIZE_MAX;
    pacer_plan();
}

int GC_expand_hp(size_t bytes) {
    size_t wanted;
    if (__builtin_add_overflow(settings.least_goal, bytes, &wanted) || wanted > LARGEST_BLOCK ||
        wanted > pacer_heap_limit())
        return false;
    settings.least_goal = wanted;
    pacer_plan();
    return true;
}

void GC_set_free_space_divisor(GC_word divisor) {
    if (!divisor) return report("GC_set_free_space_divisor was given zero, which is ignored");
    free_space_divisor = divisor;
    settings.growth_percent = DEFAULT_GROWTH_PERCENT * DEFAULT_DIVISOR / divisor;
    pacer_plan();
}

GC_word GC_get_free_space_divisor(void) { return free_space_divisor; }

size_t GC_get_heap_size(void) { return autumn_gc_get_statistics().heap_bytes; }

size_t GC_get_memory_use(void) {
    if (!collector_is_on()) return 0;
    VISIT_FOR_SCOPE;
    autumn_gc_statistics now = autumn_gc_get_statistics();
    size_t used = now.shared_bytes + local_bytes(this_mutator);
    return used < now.heap_bytes ? used : now.heap_bytes;
}

size_t GC_get_free_bytes(void) {
    size_t used = GC_get_memory_use(), size = GC_get_heap_size();
    return size > used ? size - used : 0;
}

size_t GC_get_total_bytes(void) { return autumn_gc_get_statistics().allocated_bytes; }

size_t GC_get_bytes_since_gc(void) {
    size_t before = load_relaxed(&totals.allocated_before_last_cycle);
    return GC_get_total_bytes() - before;
}

GC_word GC_get_gc_no(void) {
    return load_relaxed(&totals.collections[AUTUMN_GC_YOUNG]) +
           load_relaxed(&totals.collections[AUTUMN_GC_FULL]);
}

void GC_get_heap_usage_safe(GC_word *heap_size, GC_word *free_bytes, GC_word *unmapped_bytes,
                            GC_word *bytes_since_gc, GC_word *total_bytes) {
    if (heap_size) *heap_size = GC_get_heap_size();
    if (free_bytes) *free_bytes = GC_get_free_bytes();
    if (unmapped_bytes) *unmapped_bytes = GC_get_unmapped_bytes();
    if (bytes_since_gc) *bytes_since_gc = GC_get_bytes_since_gc();
    if (total_bytes) *total_bytes = GC_get_total_bytes();
}

static void register_finalizer(void *pointer, Finalizer *finalizer, void *data,
                               Finalizer **old_finalizer, void **old_data, FinalizerOrder order) {
    VISIT_FOR_SCOPE;
    uintptr_t block = block_around((uintptr_t)pointer);
    if (block) finalizer_set(block, &finalizer, &data, order);
    if (old_finalizer) *old_finalizer = block ? finalizer : NULL;
    if (old_data) barrier_store(old_data, block ? data : NULL);
}

#define REGISTER_FINALIZER(name, order)                                                            \
    void name(void *block, GC_finalization_proc finalizer, void *data,                             \
              GC_finalization_proc *old_finalizer, void **old_data) {                              \
        register_finalizer(block, finalizer, data, old_finalizer, old_data, order);                \
    }
REGISTER_FINALIZER(GC_register_finalizer, ORDER_STRICT)
REGISTER_FINALIZER(GC_register_finalizer_ignore_self, ORDER_IGNORING_SELF)
REGISTER_FINALIZER(GC_register_finalizer_no_order, ORDER_NONE)

int GC_should_invoke_finalizers(void) { return finalizers_await_program(); }

int GC_invoke_finalizers(void) {
    VISIT_FOR_SCOPE;
    return finalizers_run_for_program();
}

int GC_general_register_disappearing_link(void **link, const void *block) {
    VISIT_FOR_SCOPE;
    return link_register(link, block);
}

int GC_register_disappearing_link(void **link) {
    return GC_general_register_disappearing_link(
        link, (void *)block_or_stop((void *)link, "GC_register_disappearing_link"));
}

int GC_unregister_disappearing_link(void **link) { return link_unregister(link); }

int GC_move_disappearing_link(void **link, void **new_link) {
    VISIT_FOR_SCOPE;
    return link_move(link, new_link);
}

static void let_go_of_links(const int *unused) {
    (void)unused;
    links_let_go();
}

void *GC_call_with_alloc_lock(GC_fn_type function, void *data) {
    VISIT_FOR_SCOPE;
    AT_SCOPE_END(let_go_of_links) const int scope = (links_hold(), 0);
    return VISIT_RESULT(function(data));
}
