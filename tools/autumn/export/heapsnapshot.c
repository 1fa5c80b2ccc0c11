// The file is JSON, with flat arrays of numbers for the nodes and for their edges. DevTools reads
// it by searching for its keys, so they keep their order, and users' text comes only at the end.
//
// Its nodes are the headings, then the graph's own, then one for each string's contents.
#include "autumn/export/heapsnapshot.h"

#include "autumn/analysis/classes.h"
#include "autumn/export/outline.h"
#include "autumn/export/string_table.h"
#include "autumn/output.h"
#include "autumn/progress.h"
#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <inttypes.h>

static const char DESCRIPTION[] =
    "\"meta\":{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\",\"edge_count\"],\n"
    "\"node_types\":[[\"hidden\",\"array\",\"string\",\"object\",\"code\",\"closure\",\"regexp\","
    "\"number\",\"native\",\"synthetic\"],\"string\",\"number\",\"number\",\"number\"],\n"
    "\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],\n"
    "\"edge_types\":[[\"context\",\"element\",\"property\",\"internal\",\"hidden\",\"shortcut\","
    "\"weak\"],\"string_or_number\",\"node\"]}";
enum { NODE_FIELDS = 5, EDGE_FIELDS = 3 };
enum { AS_STRING = 2, AS_OBJECT = 3, AS_NATIVE = 8, AS_SYNTHETIC = 9 };
enum { BY_ELEMENT = 1, BY_PROPERTY = 2, BY_INTERNAL = 3, BY_WEAK = 6 };

// The last has a size, and so goes one level down, or DevTools would measure distances from it.
typedef enum { EVERYTHING, ROOTS, LEAKED, DYING, OTHER, UNRELATED, HEADING_COUNT } Heading;

// An id is a granule's place in its region of memory, below a number that stands for the region.
// The first numbers are for the nodes that have no address.
enum { GRANULE_BITS = 4, PLACE_BITS = 24, REGION_NUMBERS = 1 << 8, FIRST_REGION_NUMBER = 16 };

typedef struct {
    const Graph *graph;
    Outline outline;
    StringTable *strings;
    FILE *file;
    uint32_t *unrelated_before; // For each word of the outline's bits.
    uint32_t first_contents;
    uint64_t edge_count, unrelated_bytes, under[HEADING_COUNT];
    uint64_t regions[REGION_NUMBERS]; // One more than each region, or zero.
    bool ids_follow_addresses, is_first_row;
} Export;

static bool is_shown(const Export *export, Node node) {
    return !bit_is_set(export->outline.is_unrelated, node);
}

static uint32_t row_of(const Export *export, Node node) {
    uint64_t earlier = export->outline.is_unrelated[node / 64] & ((UINT64_C(1) << node % 64) - 1);
    return HEADING_COUNT + node - export->unrelated_before[node / 64] -
           __builtin_popcountl(earlier);
}

// EVERYTHING stands for none.
static Heading heading_above(const Export *export, Node node) {
    if (node < export->graph->root_count) return ROOTS;
    if (!bit_is_set(export->outline.is_top, node)) return EVERYTHING;
    return node_is_dead(export->graph, node) ? DYING : LEAKED;
}

static uint32_t shown_edges(const Export *export, Node node) {
    uint32_t count = snapshot_content(export->graph, node) != NULL;
    FOR_EACH_EDGE(edge, export->graph, node) count += is_shown(export, edge->target);
    return count;
}

// A region has the same number in each snapshot of a process, unless another got there first. That
// is what lets DevTools compare snapshots. Zero if the numbers have run out.
static uint32_t id_at(Export *export, uint64_t address) {
    enum { CHOICES = REGION_NUMBERS - FIRST_REGION_NUMBER };
    uint64_t granule = address >> GRANULE_BITS, region = (granule >> PLACE_BITS) + 1;
    for (uint64_t attempt = 0; attempt < CHOICES; attempt++) {
        uint32_t number = FIRST_REGION_NUMBER + (region + attempt) % CHOICES;
        if (!export->regions[number]) export->regions[number] = region;
        if (export->regions[number] == region)
            return number << PLACE_BITS | granule % (1 << PLACE_BITS);
    }
    return 0;
}

static void count_rows(Export *export) {
    const Graph *graph = export->graph;
    uint32_t unrelated = 0;
    for (Node node = 0; node < graph->node_count; node++) {
        if (node % 64 == 0) export->unrelated_before[node / 64] = unrelated;
        if (!is_shown(export, node)) {
            unrelated++;
            export->unrelated_bytes += node_size(graph, node);
            continue;
        }
        export->under[heading_above(export, node)]++;
        export->edge_count += shown_edges(export, node);
        if (node >= graph->root_count && !id_at(export, graph->addresses[node]))
            export->ids_follow_addresses = false;
    }
    export->under[EVERYTHING] = OTHER;
    export->under[OTHER] = 1;
    for (Heading each = 0; each < HEADING_COUNT; each++) export->edge_count += export->under[each];
    uint64_t first_contents = (uint64_t)HEADING_COUNT + graph->node_count - unrelated;
    if (first_contents + graph->content_count >= (uint64_t)FIRST_REGION_NUMBER << PLACE_BITS ||
        export->edge_count * EDGE_FIELDS > UINT32_MAX)
        fail("the snapshot has too many objects or references for DevTools");
    export->first_contents = first_contents;
}

// fprintf would take most of the export's time.
static void write_row(Export *export, const uint32_t *fields, size_t count) {
    char text[NODE_FIELDS * sizeof "4294967295" + 1], *end = text + sizeof text, *start = end;
    *--start = '\n';
    while (count) {
        uint32_t value = fields[--count];
        do *--start = (char)('0' + value % 10);
        while (value /= 10);
        *--start = ',';
    }
    start += export->is_first_row;
    export->is_first_row = false;
    fwrite_unlocked(start, 1, end - start, export->file);
    output_check(export->file);
}

static void write_node(Export *export, uint32_t type, uint32_t name, uint32_t id, uint64_t size,
                       uint32_t edges) {
    uint32_t fields[] = {type, name, id, size < UINT32_MAX ? size : UINT32_MAX, edges};
    write_row(export, fields, NODE_FIELDS);
}

static void write_edge(Export *export, uint32_t type, uint32_t name, uint32_t row) {
    write_row(export, (uint32_t[]){type, name, row * NODE_FIELDS}, EDGE_FIELDS);
}

static uint32_t type_of(const Graph *graph, Node node) {
    if (node < graph->root_count) return AS_SYNTHETIC;
    // DevTools renames each "Object" after its properties, as if it were JavaScript's.
    bool would_be_renamed = text_equals(graph_name(graph, node_type(graph, node)->name), "Object");
    return node_kind(graph, node) == NODE_MALLOC || would_be_renamed ? AS_NATIVE : AS_OBJECT;
}

static void write_nodes(Export *export) {
    static const char *const HEADINGS[] = {
        "",        "(roots)",        "(leaked)",
        "(dying)", "(other memory)", "(malloc blocks unrelated to objects)"};
    const Graph *graph = export->graph;
    for (Heading each = 0; each < HEADING_COUNT; each++)
        write_node(export, each == UNRELATED ? AS_NATIVE : AS_SYNTHETIC,
                   string_table_add(export->strings, HEADINGS[each]), each + 1,
                   each == UNRELATED ? export->unrelated_bytes : 0, export->under[each]);
    for (Node node = 0; node < graph->node_count; node++) {
        progress_reach(node);
        if (!is_shown(export, node)) continue;
        bool is_root = node < graph->root_count;
        write_node(
            export, type_of(graph, node),
            string_for_node(export->strings, node, bit_is_set(export->outline.is_leaked, node)),
            is_root || !export->ids_follow_addresses ? row_of(export, node) + 1
                                                     : id_at(export, graph->addresses[node]),
            is_root ? 0 : node_size(graph, node), shown_edges(export, node));
    }
    for (uint32_t i = 0; i < graph->content_count; i++)
        write_node(export, AS_STRING, i, export->first_contents + i + 1, 0, 0);
}

static void write_step(Export *export, Step step) {
    uint32_t row = row_of(export, step.edge->target);
    bool holds = edge_holds(export->graph, step.edge);
    if (holds && edge_is_numbered(export->graph, step))
        write_edge(export, BY_ELEMENT, step.edge->value, row);
    else
        write_edge(export, holds ? BY_PROPERTY : BY_WEAK, string_for_edge(export->strings, step),
                   row);
}

static void write_edges(Export *export) {
    const Graph *graph = export->graph;
    for (Heading each = ROOTS; each <= OTHER; each++) write_edge(export, BY_ELEMENT, each, each);
    for (Heading each = ROOTS; each < OTHER; each++)
        for (Node node = 0, written = 0; written < export->under[each]; node++)
            if (heading_above(export, node) == each)
                write_edge(export, BY_ELEMENT, written++, row_of(export, node));
    write_edge(export, BY_ELEMENT, 0, UNRELATED);
    uint32_t contents_name = string_table_add(export->strings, "contents");
    for (Node node = 0; node < graph->node_count; node++) {
        progress_reach(node);
        if (!is_shown(export, node)) continue;
        FOR_EACH_EDGE(edge, graph, node) {
            if (is_shown(export, edge->target)) write_step(export, (Step){node, edge});
        }
        const Content *content = snapshot_content(graph, node);
        if (content)
            write_edge(export, BY_INTERNAL, contents_name,
                       export->first_contents + (content - graph->contents));
    }
}

static void write_array(Export *export, const char *key, void (*write_rows)(Export *)) {
    progress_begin(text_format("writing %s", key), export->graph->node_count);
    fprintf(export->file, "\"%s\":[", key);
    export->is_first_row = true;
    write_rows(export);
    fputs("],\n", export->file);
}

void export_heapsnapshot(const Graph *graph, const char *path) {
    FILE *file = output_open(path);
    Export export = {.graph = graph,
                     .outline = outline_of(graph),
                     .strings = string_table_create(graph),
                     .file = file,
                     .unrelated_before = graph_array(graph->node_count / 64 + 1, sizeof(uint32_t)),
                     .ids_follow_addresses = true};
    count_rows(&export);
    fprintf(file,
            "{\"snapshot\":{%s,\n\"node_count\":%" PRIu32 ",\"edge_count\":%" PRIu64
            ",\"trace_function_count\":0},\n",
            DESCRIPTION, export.first_contents + graph->content_count, export.edge_count);
    write_array(&export, "nodes", write_nodes);
    write_array(&export, "edges", write_edges);
    fputs("\"strings\":[", file);
    string_table_write(export.strings, file);
    fputs("]}\n", file);
    progress_clear();
    output_finish(file);
}
