#include "inspect/capture/capture.h"

#include "collector/collector.h"
#include "inspect/capture/nodes.h"
#include "inspect/capture/references.h"
#include "inspect/capture/string_text.h"
#include "inspect/graph.h"
#include "inspect/history/history.h"

#include <time.h>

static Node holder;
static uint64_t *is_storage;

// A buffer that starts within a block is a part of the holder, of a buffer of its, or of the
// user's.
static Node storage_at(uintptr_t word) {
    Node node = draft_node_at(word);
    return node != NO_NODE && draft_address(node) == word && draft_kind(node) >= NODE_COLLECTED
               ? node
               : NO_NODE;
}

static void claim_storage(const Reference *reference) {
    Node node = storage_at(reference->word);
    if (node != NO_NODE) bit_set(is_storage, node);
}

static void name_by_key(Edge *edge, id key) {
    const char *text = string_text(key);
    if (!text || draft.names.count >= LARGEST_EDGE_VALUE) return;
    edge->label = LABEL_NAMED_VALUE;
    edge->value = draft_add_name("%s", text);
}

static void add_edge(const Reference *reference) {
    bool is_buffer = reference->label == LABEL_STORAGE;
    Node target = is_buffer ? storage_at(reference->word) : draft_node_at(reference->word);
    if (target == NO_NODE) return;
    Edge edge = {target, reference->strength, reference->label,
                 smaller(reference->value, LARGEST_EDGE_VALUE)};
    // Only the address of an object can own a count of it.
    if (edge.strength == STRENGTH_STRONG && !collector_is_on() && !is_buffer &&
        (draft_address(target) != reference->word || target >= draft.first_malloc_block))
        edge.strength = STRENGTH_UNKNOWN;
    if (edge.strength == STRENGTH_UNRETAINED && target >= draft.first_malloc_block)
        edge.strength = STRENGTH_UNKNOWN;
    if (edge.label == LABEL_VALUE && draft.header.flags & SNAPSHOT_HAS_STRINGS)
        name_by_key(&edge, reference->key);
    draft_add_edge(edge);
}

// A dying object may have let go of what it still points to.
static void add_edge_of_dying(const Reference *reference) {
    Reference doubted = *reference;
    if (doubted.strength == STRENGTH_STRONG) doubted.strength = STRENGTH_UNKNOWN;
    add_edge(&doubted);
}

static uint64_t *find_dying(void) {
    uint64_t *is_dying = graph_bits(draft_node_count());
    for (Node node = 0; node < draft_node_count() && !collector_is_on(); node++)
        if (!((const uint32_t *)draft.counts.items)[node] && layout_of_type(draft_type(node)))
            bit_set(is_dying, node);
    return is_dying;
}

// Other blocks may be where a dying object's buffers were.
static void add_edges(const Freeze *freeze, const uint64_t *is_dying) {
    bool suspects_change = freeze->must_be_certain && freeze->threads.list.count > 1;
    is_storage = graph_bits(draft_node_count());
    references_to_storage_of_roots(claim_storage);
    for (Node node = 0; node < draft_node_count(); node++) {
        const Layout *layout = layout_of_type(draft_type(node));
        if (layout && !bit_is_set(is_dying, node))
            references_to_storage((id)draft_address(node), layout, suspects_change, claim_storage);
    }
    for (holder = 0; holder < draft_node_count(); holder++) {
        draft_start_edges();
        if (draft_kind(holder) < FIRST_HEAP_KIND)
            references_of_root(root_of(holder), add_edge);
        else if (!bit_is_set(is_storage, holder))
            references_of_block(draft_contents(holder), layout_of_type(draft_type(holder)),
                                bit_is_set(is_dying, holder) ? add_edge_of_dying : add_edge);
    }
}

static void add_birthplaces(void) {
    uint32_t frame_count;
    Array birthplaces = {0};
    if (!history_frames(&frame_count)) return;
    for (Node node = 0; node < draft_node_count(); node++) {
        bool is_ours = draft_kind(node) >= FIRST_HEAP_KIND && draft_kind(node) != NODE_MALLOC;
        uint32_t frame = is_ours ? history_birthplace((const void *)draft_address(node)) : 0;
        ARRAY_ADD(&birthplaces, uint32_t, frame < frame_count ? frame : 0);
    }
    draft_move_out(SECTION_BIRTHPLACES, &birthplaces, sizeof(uint32_t));
}

static void add_strings(void) {
    for (Node node = 0; node < draft_node_count(); node++) {
        const char *text =
            draft_kind(node) == NODE_OBJECT ? string_text((id)draft_address(node)) : NULL;
        if (text) ARRAY_ADD(&draft.contents, Content, node, draft_add_name("%s", text));
    }
}

void capture(const Freeze *freeze) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    draft.header.time = now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
    draft.header.process = freeze->threads.process;
    draft.header.flags = freeze->options | (collector_is_on() ? SNAPSHOT_IS_COLLECTED : 0) |
                         (freeze->lacks_registers ? SNAPSHOT_LACKS_REGISTERS : 0);
    nodes_find(freeze);
    const uint64_t *is_dying = find_dying();
    draft_move_out(SECTION_COUNTS, &draft.counts, sizeof(uint32_t));
    add_birthplaces();
    add_edges(freeze, is_dying);
    if (draft.header.flags & SNAPSHOT_HAS_STRINGS) add_strings();
    draft_close();
}
