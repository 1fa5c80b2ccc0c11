#include "inspect/capture/roots.h"

#include "collector/collector.h"
#include "collector/held.h"
#include "collector/roots.h"
#include "collector/units.h"
#include "inspect/capture/malloc_blocks.h"
#include "inspect/capture/own_memory.h"
#include "inspect/capture/stacks.h"
#include "objects/side.h"
#include "os/own_data.h"

#include <stdio.h>

Array root_pieces;
static Array found, in_order; // Of Root.
static Array malloc_blocks;

static Root *newest_root(void) { return (Root *)found.items + found.count - 1; }

static void start_root(NodeKind kind, Name name, uintptr_t address) {
    ARRAY_ADD(&found, Root, kind, name, address, root_pieces.count, root_pieces.count);
}

static void add_piece(Extent words, Strength strength) {
    if (words.start >= words.end) return;
    ARRAY_ADD(&root_pieces, Piece, words, strength, NULL);
    newest_root()->end_piece++;
}

static void add_words(const void *start, size_t size, Strength strength) {
    if (is_readable(start, size))
        add_piece((Extent){(uintptr_t)start, (uintptr_t)start + size}, strength);
}

static Strength strength_if_scanned(bool is_scanned_by_collector) {
    if (!collector_is_on()) return STRENGTH_UNKNOWN;
    return is_scanned_by_collector ? STRENGTH_STRONG : STRENGTH_UNRETAINED;
}

static void add_and_claim(Extent extent, Strength strength) {
    FOR_EACH_PART(unclaimed, regions_first_unclaimed, extent)
        FOR_EACH_PART(part, regions_first_written, unclaimed) add_piece(part, strength);
    regions_claim(extent);
}

static const Mutator *mutator_of(const Thread *thread) {
    for (const Mutator *each = all_mutators; each; each = each->next)
        if (each->status && each->thread_id == thread->id) return each;
    return NULL;
}

static Name thread_name(const char *part, const Thread *thread) {
    return draft_add_name("%s of thread %d (%s)", part, thread->id, thread->name);
}

// Variables that were there from the start lie at the same distance from each thread's record.
static void add_thread_locals(const Freeze *freeze, const Thread *thread) {
    enum { FARTHEST = 1 << 20 };
    const Thread *asker = freeze->threads.list.items;
    if (thread != asker && (!thread->robust_list || !asker->robust_list)) return;
    start_root(NODE_THREAD_LOCALS, thread_name("thread-local variables", thread), 0);
    FOR_EACH_ITEM(const LoadedImage, image, &freeze->images) {
        if (image->thread_locals - freeze->own_record + FARTHEST > (size_t)2 * FARTHEST) continue;
        uintptr_t start = image->thread_locals + (thread->robust_list - asker->robust_list);
        for (size_t i = 0; i < image->segment_count; i++)
            if (image->segments[i].p_type == PT_TLS)
                add_and_claim((Extent){start, start + image->segments[i].p_memsz},
                              strength_if_scanned(false));
    }
}

static void add_beside_stack(void *mutator, const void *start, size_t size) {
    if (start != ((const Mutator *)mutator)->home.bottom) add_words(start, size, STRENGTH_STRONG);
}

// The collector scans neither the registers nor the foreign frames of a thread that is away.
static void add_thread(const Freeze *freeze, const Thread *thread) {
    const Mutator *mutator = collector_is_on() ? mutator_of(thread) : NULL;
    bool is_away = mutator && mutator->status->place != PLACE_RUNNING;
    Extent stack = stack_in_use(freeze, thread);
    add_thread_locals(freeze, thread);
    start_root(NODE_STACK, thread_name("the stack", thread), stack.start);
    if (is_away && extent_holds(stack, (uintptr_t)mutator->home.bottom - 1))
        add_and_claim((Extent){stack.start, (uintptr_t)mutator->home.bottom}, STRENGTH_UNRETAINED);
    add_and_claim(stack, strength_if_scanned(mutator));
    if (mutator && !stack.end && mutator->home.bottom)
        add_words(mutator->home.bottom, mutator->home.top - mutator->home.bottom, STRENGTH_STRONG);
    start_root(NODE_REGISTERS, thread_name("the registers", thread), 0);
    add_words(thread->registers, thread->register_count * sizeof(uintptr_t),
              strength_if_scanned(mutator && !is_away));
    if (mutator) mutator_visit_roots((Mutator *)mutator, add_beside_stack, (void *)mutator);
}

// The runtime's own data holds nothing for the program.
static void add_data(void *path, uintptr_t start, uintptr_t end, bool is_runtimes) {
    if (is_runtimes) return regions_claim((Extent){start, end});
    start_root(NODE_GLOBALS, *(Name *)path, start);
    add_and_claim((Extent){start, end}, strength_if_scanned(true));
}

static void add_globals(const LoadedImage *image, Name path) {
    for (size_t i = 0; i < image->segment_count; i++) {
        const ElfW(Phdr) *segment = &image->segments[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
        uintptr_t start = image->bias + segment->p_vaddr;
        malloc_claim_links((Extent){start, start + segment->p_filesz});
        own_data_split(start, start + segment->p_memsz, add_data, &path);
    }
}

static void add_associations(const Side *side) {
    ARRAY_ADD(&root_pieces, Piece, .side = side);
    newest_root()->end_piece++;
}

static void add_counted_roots(void) {
    start_root(NODE_RUNTIME, draft_add_name("an autorelease pool"), 0);
    for (const Local *each = all_locals; each; each = each->next)
        add_words((const void *)each->pool_base, (each->pool_top - each->pool_base) * sizeof(id),
                  STRENGTH_STRONG);
    start_root(NODE_RUNTIME, draft_add_name("%s", holder_name(HELD_BY_ASSOCIATION)), 0);
    side_visit_outside_heap(add_associations);
    LOCK_RUNTIME_FOR_SCOPE;
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (cls->state && cls->state->side) add_associations(cls->state->side);
}

static void note_held(void *by_holder, uintptr_t word, Holder holder) {
    ARRAY_ADD((Array *)by_holder + holder, uintptr_t, word);
}

static void add_range(void *unused, const void *start, size_t size) {
    (void)unused;
    add_words(start, size, STRENGTH_STRONG);
}

static void add_collected_roots(void) {
    start_root(NODE_OTHER_MEMORY, draft_add_name("a thread-local variable or an added range"), 0);
    roots_visit_ranges(add_range, NULL);
    Array held[HOLDER_COUNT] = {0};
    held_visit(note_held, held);
    for (Holder each = 0; each < HOLDER_COUNT; each++) {
        start_root(each == HELD_BY_COUNT ? NODE_EXTERNAL_COUNTS : NODE_RUNTIME,
                   draft_add_name("%s", holder_name(each)), 0);
        uintptr_t start = (uintptr_t)held[each].items;
        add_piece((Extent){start, start + held[each].count * sizeof start}, STRENGTH_STRONG);
    }
}

static void add_malloc_block(Extent block) {
    if (!own_memory_includes(block))
        *(Extent *)array_extend(&malloc_blocks, 1, sizeof block) = block;
}

static void find_large_malloc_blocks(const Region *region) {
    FOR_EACH_PART(unclaimed, regions_first_unclaimed, region->extent)
        FOR_EACH_PART(part, regions_first_written, unclaimed)
            for (uintptr_t page = round_up(part.start, page_size); page < part.end;
                 page += page_size)
                if (regions_first_unclaimed((Extent){page, page + 1}).start == page)
                    malloc_visit_mapping((Extent){page, unclaimed.end}, add_malloc_block);
}

static void add_other_memory(const Region *region) {
    if (region->kind == REGION_ANONYMOUS && malloc_is_known()) find_large_malloc_blocks(region);
    Extent rest = regions_first_unclaimed(region->extent);
    if (rest.start == rest.end) return;
    // What merely precedes malloc's blocks is the C library's.
    if (region->kind == REGION_BREAK && rest.end == region->extent.end)
        draft.header.flags |= SNAPSHOT_LACKS_MALLOC;
    start_root(NODE_OTHER_MEMORY, draft_add_name("memory mapped at %#lx", rest.start), rest.start);
    add_and_claim(region->extent, strength_if_scanned(false));
}

// Node zero must be a root, even if it holds nothing.
static void add_nodes(void) {
    for (NodeKind kind = 0; kind < FIRST_HEAP_KIND; kind++) {
        FOR_EACH_ITEM(const Root, root, &found) {
            if (root->kind != kind || (root->first_piece == root->end_piece && in_order.count))
                continue;
            *(Root *)array_extend(&in_order, 1, sizeof *root) = *root;
            uint32_t type = draft_add_type((Type){0, root->name, root->name, kind, 0});
            draft_add_node(type, (Extent){root->address, root->address}, 0);
        }
    }
}

// What is claimed first wins. A stack that the program took from malloc stays a block.
Array roots_find(const Freeze *freeze) {
    own_memory_find(freeze);
    if (malloc_is_known())
        malloc_visit_arenas(add_malloc_block);
    else
        draft.header.flags |= SNAPSHOT_LACKS_MALLOC;
    FOR_EACH_ITEM(const Thread, thread, &freeze->threads.list)
        if (thread->id) add_thread(freeze, thread);
    stacks_claim_spare(freeze);
    const Image *described = draft.images.items;
    FOR_EACH_ITEM(const LoadedImage, image, &freeze->images) add_globals(image, described++->path);
    collector_is_on() ? add_collected_roots() : add_counted_roots();
    FOR_EACH_ITEM(const Region, region, &regions)
        if (region->may_hold_pointers) add_other_memory(region);
    add_nodes();
    return malloc_blocks;
}

const Root *root_of(Node node) { return (const Root *)in_order.items + node; }
