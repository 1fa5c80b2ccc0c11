#include "inspect/capture/draft.h"

#include "collector/collector.h"
#include "heap/span.h"
#include "inspect/capture/malloc_blocks.h"
#include "inspect/freeze/freeze.h"
#include "inspect/graph.h"
#include "inspect/history/history.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Draft draft;

// For each unit of the address space: zero, or a node that covers it all, shifted over a set bit,
// or its Slices.
enum { SLICE = 256 };
typedef struct {
    size_t common_length;                // Of its blocks, or zero if they differ.
    Node first_nodes[UNIT_SIZE / SLICE]; // Zero is a root, and so means none.
} Slices;
static uintptr_t *directory[1 << 16];

static int output;
static uint64_t written;
static Edge unwritten_edges[1 << 13];
static size_t edge_count;

void draft_open(int file) {
    output = file;
    written = sizeof draft.header;
    draft_add_name("%s", "");
}

Name draft_add_name(const char *format, ...) {
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    size_t size = vsnprintf(NULL, 0, format, values) + 1, name = draft.names.count;
    if (name + size >= UINT32_MAX) freeze_fail("a snapshot cannot have more than 4 GiB of text");
    vsnprintf(array_extend(&draft.names, size, 1), size, format, again);
    va_end(again);
    va_end(values);
    return name;
}

uint32_t draft_add_type(Type type) {
    *(Type *)array_extend(&draft.types, 1, sizeof type) = type;
    return draft.types.count - 1;
}

Extent draft_contents(Node node) {
    size_t size = (size_t)((const uint32_t *)draft.sizes.items)[node] * SIZE_UNIT;
    uintptr_t start = draft_address(node);
    if (draft_kind(node) == NODE_MALLOC) return (Extent){start, malloc_usable_end(start)};
    return (Extent){start, start + size - (collector_is_on() ? 0 : HEAP_HEADER)};
}

static uintptr_t *unit_entry(uintptr_t address) {
    return &directory[address >> MAP_LEAF_SHIFT][(uint32_t)address >> UNIT_SHIFT];
}

static void enter(Node node, Extent extent) {
    if (extent.end >> MAP_LEAF_SHIFT >= COUNT_OF(directory)) return;
    for (uintptr_t address = extent.start & -(uintptr_t)SLICE; address < extent.end;) {
        uintptr_t **leaf = &directory[address >> MAP_LEAF_SHIFT];
        if (!*leaf) *leaf = graph_array(MAP_LEAF_SIZE, sizeof **leaf);
        uintptr_t *entry = unit_entry(address);
        if (address % UNIT_SIZE == 0 && address >= extent.start &&
            extent.end - address >= UNIT_SIZE) {
            *entry = (uintptr_t)node << 1 | 1;
            address += UNIT_SIZE;
            continue;
        }
        Slices *slices = *entry ? (Slices *)*entry : lasting_memory(sizeof *slices);
        size_t length = extent.end - extent.start;
        slices->common_length = !*entry || slices->common_length == length ? length : 0;
        *entry = (uintptr_t)slices;
        Node *first = &slices->first_nodes[address % UNIT_SIZE / SLICE];
        if (!*first) *first = node;
        address += SLICE;
    }
}

Node draft_add_node(uint32_t type, Extent extent, uint32_t count) {
    Node node = draft_node_count();
    size_t size = (extent.end - extent.start) / SIZE_UNIT;
    if (node >= INT32_MAX) freeze_fail("a snapshot cannot have more than 2^31 blocks");
    if (size > UINT32_MAX) freeze_fail("a snapshot cannot have a block of more than 64 GiB");
    ARRAY_ADD(&draft.addresses, uint64_t, extent.start);
    ARRAY_ADD(&draft.node_types, uint32_t, type);
    ARRAY_ADD(&draft.sizes, uint32_t, size);
    ARRAY_ADD(&draft.counts, uint32_t, count);
    if (size) enter(node, draft_contents(node));
    return node;
}

Node draft_node_at(uintptr_t word) {
    if (word >> MAP_LEAF_SHIFT >= COUNT_OF(directory) || !directory[word >> MAP_LEAF_SHIFT])
        return NO_NODE;
    uintptr_t entry = *unit_entry(word);
    if (entry & 1) return entry >> 1;
    const Slices *slices = (const Slices *)entry;
    Node node = slices ? slices->first_nodes[word % UNIT_SIZE / SLICE] : 0;
    if (!node) return NO_NODE;
    while (node + 1 < draft_node_count() && draft_address(node + 1) <= word &&
           draft_address(node + 1) > draft_address(node))
        node++;
    // This spares a random pointer two misses of the cache.
    if (slices->common_length)
        return word - draft_address(node) < slices->common_length ? node : NO_NODE;
    return extent_holds(draft_contents(node), word) ? node : NO_NODE;
}

static void append(Section section, const void *items, size_t size) {
    if (!draft.header.sections[section].offset)
        draft.header.sections[section].offset = written = round_up(written, sizeof(uint64_t));
    freeze_write(output, written, items, size);
    written += size;
    draft.header.sections[section].size += size;
}

void draft_start_edges(void) { ARRAY_ADD(&draft.first_edges, uint32_t, edge_count); }

void draft_add_edge(Edge edge) {
    unwritten_edges[edge_count++ % COUNT_OF(unwritten_edges)] = edge;
    if (edge_count % COUNT_OF(unwritten_edges)) return;
    if (edge_count + COUNT_OF(unwritten_edges) >= UINT32_MAX)
        freeze_fail("a snapshot cannot have more than 2^32 pointers");
    append(SECTION_EDGES, unwritten_edges, sizeof unwritten_edges);
}

void draft_move_out(Section section, Array *array, size_t item_size) {
    append(section, array->items, array->count * item_size);
    array_free(array);
}

// The header is written last, so that a file that lacks anything has none.
void draft_close(void) {
    append(SECTION_EDGES, unwritten_edges, edge_count % COUNT_OF(unwritten_edges) * sizeof(Edge));
    draft_start_edges();
    draft_move_out(SECTION_TYPES, &draft.types, sizeof(Type));
    draft_move_out(SECTION_ADDRESSES, &draft.addresses, sizeof(uint64_t));
    draft_move_out(SECTION_NODE_TYPES, &draft.node_types, sizeof(uint32_t));
    draft_move_out(SECTION_SIZES, &draft.sizes, sizeof(uint32_t));
    draft_move_out(SECTION_FIRST_EDGES, &draft.first_edges, sizeof(uint32_t));
    draft_move_out(SECTION_IMAGES, &draft.images, sizeof(Image));
    uint32_t frame_count = 0;
    const Frame *frames = history_frames(&frame_count);
    append(SECTION_FRAMES, frames, frames ? frame_count * sizeof *frames : 0);
    draft_move_out(SECTION_CONTENTS, &draft.contents, sizeof(Content));
    draft_move_out(SECTION_NAMES, &draft.names, 1);
    memcpy(draft.header.magic, SNAPSHOT_MAGIC, sizeof draft.header.magic);
    draft.header.version = SNAPSHOT_VERSION;
    freeze_write(output, 0, &draft.header, sizeof draft.header);
}
