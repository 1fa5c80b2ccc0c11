#include "autumn/export/string_table.h"

#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <jansson.h>
#include <stdlib.h>

enum { NEAR_PLACES = 1 << 12, LABEL_COUNT = LABEL_STORAGE + 1 };

// In each cache, zero stands for a text that has no number yet.
struct StringTable {
    const Graph *graph;
    uint32_t count;
    FILE *added;
    char *added_bytes;
    size_t added_size;

    uint32_t (*of_type)[2]; // [is leaked]
    uint32_t (*of_name)[2]; // [is an ivar's]
    uint32_t of_place[NODE_KIND_COUNT][LABEL_COUNT][NEAR_PLACES], of_far_place;
    // The far places of the last global that had any.
    struct {
        uint64_t start, end;
        uint32_t number;
    } large_global;
};

static void write_text(FILE *file, const char *text) {
    json_t *string = allocated(json_string(text));
    json_dumpf(string, file, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(string);
}

StringTable *string_table_create(const Graph *graph) {
    StringTable *table = graph_array(1, sizeof *table);
    table->graph = graph;
    table->count = graph->content_count + 1;
    table->added = allocated(open_memstream(&table->added_bytes, &table->added_size));
    write_text(table->added, "");
    table->of_type = graph_array(graph->type_count, sizeof *table->of_type);
    table->of_name =
        graph_array(graph->header->sections[SECTION_NAMES].size, sizeof *table->of_name);
    return table;
}

uint32_t string_table_add(StringTable *table, const char *text) {
    fputs(",\n", table->added);
    write_text(table->added, text);
    return table->count++;
}

static uint32_t add_and_free(StringTable *table, char *text) {
    uint32_t number = string_table_add(table, text);
    free(text);
    return number;
}

uint32_t string_for_node(StringTable *table, Node node, bool is_leaked) {
    uint32_t *number = &table->of_type[table->graph->node_types[node]][is_leaked];
    if (*number) return *number;
    char *name = name_of_node(table->graph, node);
    *number = add_and_free(table, text_format("%s%s", name, is_leaked ? " (leaked)" : ""));
    free(name);
    return *number;
}

static bool has_name(const Edge *edge) {
    return edge->label == LABEL_IVAR || edge->label == LABEL_NAMED_VALUE;
}

static bool is_global(const Graph *graph, Step step) {
    return step.edge->label == LABEL_WORD && node_kind(graph, step.from) == NODE_GLOBALS;
}

bool edge_is_numbered(const Graph *graph, Step step) {
    if (step.edge->value == LARGEST_EDGE_VALUE) return false;
    return step.edge->label == LABEL_ELEMENT ||
           (step.edge->value >= NEAR_PLACES && !has_name(step.edge) && !is_global(graph, step));
}

static uint32_t string_for_global(StringTable *table, Step step) {
    const Graph *graph = table->graph;
    uint64_t address = graph->addresses[step.from] + step.edge->value * sizeof(uint64_t);
    if (address >= table->large_global.start && address < table->large_global.end)
        return table->large_global.number;
    DataPlace place = symbols_data(snapshot_symbols(graph), address);
    if (!place.name || place.offset < NEAR_PLACES * sizeof(uint64_t))
        return add_and_free(table, name_of_edge(graph, step));
    table->large_global.start = address;
    table->large_global.end = address - place.offset + place.size;
    return table->large_global.number =
               add_and_free(table, text_as_utf8(text_format("%s+…", place.name)));
}

uint32_t string_for_edge(StringTable *table, Step step) {
    const Edge *edge = step.edge;
    if (is_global(table->graph, step)) return string_for_global(table, step);
    if (!has_name(edge) && edge->value >= NEAR_PLACES) {
        if (!table->of_far_place) table->of_far_place = string_table_add(table, "[…]");
        return table->of_far_place;
    }
    uint32_t *number =
        has_name(edge)
            ? &table->of_name[edge->value][edge->label == LABEL_IVAR]
            : &table->of_place[node_kind(table->graph, step.from)][edge->label][edge->value];
    if (!*number) *number = add_and_free(table, name_of_edge(table->graph, step));
    return *number;
}

void string_table_write(StringTable *table, FILE *file) {
    const Graph *graph = table->graph;
    for (uint32_t i = 0; i < graph->content_count; i++) {
        char *text = text_as_utf8(graph_name(graph, graph->contents[i].text));
        write_text(file, text);
        fputs(",\n", file);
        free(text);
    }
    if (ferror(table->added) || fclose(table->added) != 0) fail("out of memory");
    fwrite(table->added_bytes, 1, table->added_size, file);
}
