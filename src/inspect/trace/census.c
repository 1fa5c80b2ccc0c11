#include "inspect/trace/census.h"

#include "inspect/capture/draft.h"
#include "inspect/capture/nodes.h"
#include "inspect/freeze/stuck.h"
#include "inspect/graph.h"
#include "runtime/class.h"

#include <stdio.h>

static void count_nodes(const Freeze *freeze) {
    nodes_find(freeze);
    CensusRow *rows = graph_array(draft.types.count, sizeof *rows);
    for (Node node = 0; node < draft_node_count(); node++) {
        rows[draft_type(node)].count++;
        rows[draft_type(node)].bytes += (uint64_t)((uint32_t *)draft.sizes.items)[node] * SIZE_UNIT;
    }
    off_t end = 0;
    FOR_EACH_ITEM(const Type, type, &draft.types) {
        CensusRow *row = rows++;
        if (!row->count || type->kind < FIRST_HEAP_KIND || type->kind == NODE_MALLOC) continue;
        snprintf(row->name, sizeof row->name, "%s", (const char *)draft.names.items + type->name);
        freeze_write(freeze->file, end, row, sizeof *row);
        end += sizeof *row;
    }
}

const char *census_take(Array *rows) {
    if (lock_is_stuck(&runtime_lock)) return LOCK_IS_STUCK;
    Freeze freeze = {.function = (const void *)census_take};
    return freeze_for_array(freeze, count_nodes, rows, sizeof(CensusRow));
}
