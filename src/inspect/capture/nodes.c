#include "inspect/capture/nodes.h"

#include "collector/collector.h"
#include "collector/records.h"
#include "collector/units.h"
#include "heap/heap.h"
#include "heap/pages.h"
#include "inspect/capture/images.h"
#include "inspect/capture/references.h"
#include "inspect/graph.h"
#include "objects/blocks.h"
#include "objects/counts.h"

static uint32_t add_plain_type(NodeKind kind, const char *text) {
    Name name = draft_add_name("%s", text);
    return draft_add_type((Type){0, name, name, kind, 0});
}

static uint32_t count_of(id object) {
    size_t count = count_get(object);
    uint64_t flags = class_flags(object->isa);
    bool is_in_header =
        object->isa == &variable_class || flags & CLASS_BLOCK ||
        (flags & (CLASS_TRAITS_KNOWN | CLASS_OWN_COUNTS | CLASS_UNCOUNTED)) == CLASS_TRAITS_KNOWN;
    return !count || (is_in_header && count < COUNT_UNKNOWN) ? count : COUNT_UNKNOWN;
}

// A block in a thread's bin is free, though its span does not say so. Only the copy changes.
static void mark_as_free(void *block) {
    Span *span = span_at(block);
    if (span && heap_block_at(block) == block) bit_set(span->free_bits, span_index_of(span, block));
}

static void return_cached_blocks(void) {
    for (const ThreadCache *cache = all_thread_caches; cache; cache = cache->next)
        for (const Bin *bin = cache->bins; bin < cache->bins + SIZE_CLASS_COUNT; bin++)
            for (void **block = bin->base; bin->limit && block < bin->top; block++)
                mark_as_free(*block);
}

// The heap also holds side records, which have no class.
static void add_counted(void) {
    return_cached_blocks();
    for (const Span *span = NULL; (span = pages_next_span(span));) {
        for (size_t i = 0; i < span->capacity; i++) {
            id object = (id)(span->first_block + i * span->stride);
            if (bit_is_set(span->free_bits, i) || header_has(object, SHARED_FREED) ||
                !is_known_class(object->isa))
                continue;
            Extent extent = {(uintptr_t)object, (uintptr_t)object + span->stride};
            draft_add_node(layout_of(object)->type, extent, count_of(object));
        }
    }
}

// Free and dead collected blocks look like any others, so only a trace tells which are alive.
static uint64_t *marks;
static Array unscanned;

static Extent extent_of(uintptr_t block) {
    return (Extent){block, block + block_size(unit_of(block))};
}

// A stale word may lead to a free block, whose first word is anything.
static const Layout *collected_layout(uintptr_t block) {
    bool is_object = unit_of(block)->kind == KIND_OBJECT && is_known_class(*(Class *)block);
    return is_object ? layout_of((id)block) : NULL;
}

static void mark(const Reference *reference) {
    uintptr_t block = reference->strength == STRENGTH_STRONG ? block_around(reference->word) : 0;
    if (!block || bit_is_set(marks, (block - window.start) / HEAP_GRANULE)) return;
    bit_set(marks, (block - window.start) / HEAP_GRANULE);
    ARRAY_ADD(&unscanned, uintptr_t, block);
}

static void add_collected(void) {
    size_t granules = window.size / HEAP_GRANULE;
    marks = graph_bits(granules);
    for (Node root = 0; root < draft_node_count(); root++) references_of_root(root_of(root), mark);
    while (unscanned.count) {
        uintptr_t block = ((const uintptr_t *)unscanned.items)[--unscanned.count];
        references_of_block(extent_of(block), collected_layout(block), mark);
    }
    array_free(&unscanned);
    uint32_t scanned = add_plain_type(NODE_COLLECTED, "collected block");
    uint32_t plain = add_plain_type(NODE_COLLECTED, "unscanned block");
    for (size_t i = 0; i < granules / 64; i++) {
        for (uint64_t bits = marks[i]; bits; bits &= bits - 1) {
            uintptr_t block = window.start + (i * 64 + __builtin_ctzl(bits)) * HEAP_GRANULE;
            const Layout *layout = collected_layout(block);
            const Record *record = is_shared(*state_of(block)) ? record_find(block) : NULL;
            uint32_t type = unit_of(block)->kind == KIND_UNSCANNED ? plain : scanned;
            draft_add_node(layout ? layout->type : type, extent_of(block),
                           record ? smaller(record->external_count, COUNT_UNKNOWN) : 0);
        }
    }
}

void nodes_find(const Freeze *freeze) {
    regions_read();
    draft_open(freeze->file);
    images_describe(freeze);
    layouts_start();
    Array malloc_blocks = roots_find(freeze);
    collector_is_on() ? add_collected() : add_counted();
    uint32_t type = add_plain_type(NODE_MALLOC, "malloc block");
    draft.first_malloc_block = draft_node_count();
    FOR_EACH_ITEM(const Extent, block, &malloc_blocks) draft_add_node(type, *block, 0);
    array_free(&malloc_blocks);
}
