#include "autumn/analysis/classes.h"

#include "autumn/names.h"
#include "autumn/printing.h"

#include <stdlib.h>
#include <string.h>

Classes classes_of(const Graph *graph) {
    return (Classes){.graph = graph, .by_type = graph_array(graph->type_count, sizeof(void *))};
}

const NamedClass *class_of(Classes *classes, Node node) {
    NamedClass **known = &classes->by_type[classes->graph->node_types[node]];
    if (*known) return *known;
    char *name = name_of_node(classes->graph, node);
    bool is_new;
    *known = catalog_record(&classes->all, name, strlen(name), sizeof **known, &is_new);
    if (is_new) {
        **known = (NamedClass){name, classes->all.count - 1};
    } else {
        free(name);
    }
    return *known;
}

json_t *json_of_tally(Tally tally) {
    return json_made("{sI sI}", "objects", (json_int_t)tally.objects, "bytes",
                     (json_int_t)tally.bytes);
}
