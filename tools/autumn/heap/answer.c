#include "autumn/heap/answer.h"

#include "autumn/names.h"
#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

bool is_address(const char *operand) { return isdigit((unsigned char)*operand); }

static _Noreturn void refuse_address(const Graph *graph, uint64_t address) {
    if (symbols_image(snapshot_symbols(graph), address))
        fail("%#" PRIx64 " is not in the heap, but is %s: a class, a constant or a variable",
             address, text_for_terminal(symbols_data_text(snapshot_symbols(graph), address)));
    fail("%#" PRIx64 " is no object in this snapshot: it was freed, or never was in the heap",
         address);
}

// A size includes the header before the address, so the later of two neighbours wins.
Node node_at(const Graph *graph, const char *text) {
    char *end;
    errno = 0;
    uint64_t address = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    if (!is_address(text) || *end || errno)
        fail("'%s' is no address; write one such as 0x7f3c5a001138", text);
    Node found = NO_NODE;
    for (Node node = graph->root_count; node < graph->node_count; node++) {
        uint64_t start = graph->addresses[node];
        if ((address - start < node_size(graph, node) || address == start) &&
            (found == NO_NODE || start > graph->addresses[found]))
            found = node;
    }
    if (found == NO_NODE) refuse_address(graph, address);
    return found;
}

uint64_t *instances_of(Classes *classes, const char *name, uint64_t *count) {
    const Graph *graph = classes->graph;
    uint64_t *instances = graph_bits(graph->node_count);
    uint64_t *is_known = graph_bits(graph->type_count), *matches = graph_bits(graph->type_count);
    *count = 0;
    for (Node node = graph->root_count; node < graph->node_count; node++) {
        uint32_t type = graph->node_types[node];
        if (!bit_is_set(is_known, type) &&
            (text_equals(name, graph_name(graph, graph->types[type].name)) ||
             text_equals(name, graph_name(graph, graph->types[type].path_name)) ||
             text_equals(name, class_of(classes, node)->name)))
            bit_set(matches, type);
        bit_set(is_known, type);
        if (!bit_is_set(matches, type) || node_is_dead(graph, node)) continue;
        bit_set(instances, node);
        ++*count;
    }
    return instances;
}

char *node_in_words(const Graph *graph, Node node) {
    uint32_t count = graph->counts[node];
    const char *state = "";
    if (node_is_dead(graph, node)) {
        state = ", deallocating or a zombie";
    } else if (count && count != COUNT_UNKNOWN) {
        state = text_format(", %scount %s", graph_is_collected(graph) ? "external " : "",
                            NUMBER(count));
    }
    return text_format("%s %#" PRIx64 " (%s%s)", name_of_node(graph, node), graph->addresses[node],
                       AMOUNT(node_size(graph, node), "byte"), state);
}

uint32_t limit_of_list(const Options *options) {
    return wants_json(options) && !(options->given & OPTION_LIMIT) ? UINT32_MAX : options->limit;
}

void answer_begin_json(const Graph *graph, json_t *members, const char *list, uint64_t total) {
    json_t *all = json_of_process(graph);
    json_object_update_new(all, members);
    json_object_set_new(all, "total", json_made("I", (json_int_t)total));
    json_begin_list(stdout, all, list);
}

int answer_end(const Options *options, const Graph *graph, uint64_t shown, uint64_t total) {
    if (wants_json(options)) {
        json_end_list(stdout);
        return EXIT_SUCCESS;
    }
    if (shown < total)
        say(stdout, "Not shown: %s more. --limit 0 shows all.", NUMBER(total - shown));
    print_limits_of_snapshot(stdout, graph);
    return EXIT_SUCCESS;
}
