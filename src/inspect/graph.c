#include "inspect/graph.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

void *graph_array(size_t count, size_t size) {
    void *array = mmap(NULL, count * size + 1, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (array == MAP_FAILED) graph_out_of_memory(count * size);
    return array;
}

void graph_free_array(void *array, size_t count, size_t size) { munmap(array, count * size + 1); }

static const char TRUNCATED[] = "the snapshot is cut short", DAMAGED[] = "the snapshot is damaged";

static const size_t ENTRY_SIZES[SECTION_COUNT] = {
    [SECTION_TYPES] = sizeof(Type),           [SECTION_ADDRESSES] = sizeof(uint64_t),
    [SECTION_NODE_TYPES] = sizeof(uint32_t),  [SECTION_SIZES] = sizeof(uint32_t),
    [SECTION_COUNTS] = sizeof(uint32_t),      [SECTION_FIRST_EDGES] = sizeof(uint32_t),
    [SECTION_BIRTHPLACES] = sizeof(uint32_t), [SECTION_EDGES] = sizeof(Edge),
    [SECTION_IMAGES] = sizeof(Image),         [SECTION_FRAMES] = sizeof(Frame),
    [SECTION_CONTENTS] = sizeof(Content),     [SECTION_NAMES] = 1};

static uint64_t length_of(const Graph *graph, Section section) {
    return graph->header->sections[section].size / ENTRY_SIZES[section];
}

static const void *start_of(const Graph *graph, Section section) {
    return (const char *)graph->header + graph->header->sections[section].offset;
}

static const char *find_sections(Graph *graph, uint64_t file_size) {
    for (Section each = 0; each < SECTION_COUNT; each++) {
        uint64_t offset = graph->header->sections[each].offset;
        uint64_t size = graph->header->sections[each].size;
        if (offset % sizeof(uint64_t) || size % ENTRY_SIZES[each] ||
            length_of(graph, each) >= UINT32_MAX)
            return DAMAGED;
        if (offset > file_size || size > file_size - offset) return TRUNCATED;
    }
    graph->node_count = length_of(graph, SECTION_ADDRESSES);
    graph->edge_count = length_of(graph, SECTION_EDGES);
    graph->type_count = length_of(graph, SECTION_TYPES);
    graph->image_count = length_of(graph, SECTION_IMAGES);
    graph->frame_count = length_of(graph, SECTION_FRAMES);
    graph->content_count = length_of(graph, SECTION_CONTENTS);
    graph->types = start_of(graph, SECTION_TYPES);
    graph->addresses = start_of(graph, SECTION_ADDRESSES);
    graph->node_types = start_of(graph, SECTION_NODE_TYPES);
    graph->sizes = start_of(graph, SECTION_SIZES);
    graph->counts = start_of(graph, SECTION_COUNTS);
    graph->first_edges = start_of(graph, SECTION_FIRST_EDGES);
    graph->edges = start_of(graph, SECTION_EDGES);
    graph->images = start_of(graph, SECTION_IMAGES);
    graph->frames = start_of(graph, SECTION_FRAMES);
    graph->contents = start_of(graph, SECTION_CONTENTS);
    graph->names = start_of(graph, SECTION_NAMES);
    if (length_of(graph, SECTION_BIRTHPLACES))
        graph->birthplaces = start_of(graph, SECTION_BIRTHPLACES);
    return NULL;
}

static bool tables_are_sound(const Graph *graph) {
    uint64_t names = length_of(graph, SECTION_NAMES);
    bool is_sound = names && !graph->names[names - 1] && graph->header->program < names;
    for (const Type *type = graph->types; type < graph->types + graph->type_count; type++)
        is_sound &= type->name < names && type->path_name < names && type->kind < NODE_KIND_COUNT;
    for (const Image *image = graph->images; image < graph->images + graph->image_count; image++)
        is_sound &= image->path < names && image->build_id < names;
    for (uint32_t i = 1; i < graph->frame_count; i++) is_sound &= graph->frames[i].caller < i;
    for (uint32_t i = 0; i < graph->content_count; i++)
        is_sound &=
            graph->contents[i].string < graph->node_count && graph->contents[i].text < names;
    return is_sound;
}

static bool nodes_are_sound(Graph *graph) {
    uint32_t count = graph->node_count;
    if (length_of(graph, SECTION_NODE_TYPES) != count || length_of(graph, SECTION_SIZES) != count ||
        length_of(graph, SECTION_COUNTS) != count ||
        length_of(graph, SECTION_FIRST_EDGES) != count + UINT64_C(1) ||
        (graph->birthplaces && length_of(graph, SECTION_BIRTHPLACES) != count))
        return false;
    for (Node node = 0; node < count; node++) {
        if (graph->node_types[node] >= graph->type_count ||
            graph->first_edges[node] > graph->first_edges[node + 1] ||
            (graph->birthplaces && graph->birthplaces[node] >= graph->frame_count))
            return false;
        if (node_kind(graph, node) < FIRST_HEAP_KIND && graph->root_count++ != node) return false;
    }
    return !graph->first_edges[0] && graph->first_edges[count] == graph->edge_count;
}

static bool edges_are_sound(const Graph *graph) {
    uint64_t names = length_of(graph, SECTION_NAMES);
    bool is_sound = true;
    for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        bool is_named = edge->label == LABEL_IVAR || edge->label == LABEL_NAMED_VALUE;
        is_sound &= edge->target >= graph->root_count && edge->target < graph->node_count &&
                    (!is_named || edge->value < names);
    }
    return is_sound;
}

// Under the collector a count is an external one, which no strong edge accounts for.
static void find_other_holders(Graph *graph) {
    uint32_t *owners = graph_array(graph->node_count, sizeof *owners);
    if (!(graph->header->flags & SNAPSHOT_IS_COLLECTED))
        for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
            if (edge->strength == STRENGTH_STRONG) owners[edge->target]++;
    graph->has_other_holders = graph_bits(graph->node_count);
    for (Node node = graph->root_count; node < graph->node_count; node++) {
        uint32_t count = graph->counts[node];
        // More owners than counts is a program's fault or a thread's half-made step.
        bool is_explained = graph->header->flags & SNAPSHOT_IS_COLLECTED
                                ? !count && node_kind(graph, node) != NODE_MALLOC
                                : count && count == owners[node];
        if (!is_explained) bit_set(graph->has_other_holders, node);
    }
    graph_free_array(owners, graph->node_count, sizeof *owners);
}

const char *graph_open(Graph *graph, int file) {
    static const char FOREIGN[] = "this is not a snapshot of Autumn's";
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return "this is not a regular file";
    size_t size = status.st_size;
    if (size < sizeof graph->header->magic) return size ? FOREIGN : "the file is empty";
    *graph = (Graph){.header = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0)};
    if (graph->header == MAP_FAILED) return "the file cannot be mapped into memory";
    if (memcmp(graph->header->magic, SNAPSHOT_MAGIC, sizeof graph->header->magic) != 0)
        return FOREIGN;
    if (size < sizeof *graph->header) return TRUNCATED;
    if (graph->header->version != SNAPSHOT_VERSION)
        return "the snapshot's format version is unknown to this Autumn; a later one may open it";
    const char *fault = find_sections(graph, size);
    if (fault) return fault;
    if (!tables_are_sound(graph) || !nodes_are_sound(graph) || !edges_are_sound(graph))
        return DAMAGED;
    find_other_holders(graph);
    return NULL;
}

void graph_spread(const Graph *graph, uint64_t *reached, EdgeTest *follows) {
    Node *waiting = graph_array(graph->node_count, sizeof *waiting);
    for (Node first = 0; first < graph->node_count; first++) {
        if (!bit_is_set(reached, first)) continue;
        size_t count = 0;
        for (waiting[count++] = first; count;) {
            Node node = waiting[--count];
            FOR_EACH_EDGE(edge, graph, node) {
                if (bit_is_set(reached, edge->target) || !follows(graph, edge)) continue;
                bit_set(reached, edge->target);
                // The outer loop will come to a later one, and in the order of memory.
                if (edge->target < first) waiting[count++] = edge->target;
            }
        }
    }
    graph_free_array(waiting, graph->node_count, sizeof *waiting);
}
