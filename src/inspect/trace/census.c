#include "inspect/trace/census.h"

#include "inspect/capture/draft.h"
#include "inspect/capture/nodes.h"
#include "inspect/graph.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    uint64_t count, bytes;
    char name[256];
} Row;

static void count_nodes(const Freeze *freeze) {
    nodes_find(freeze);
    Row *rows = graph_array(draft.types.count, sizeof *rows);
    for (Node node = 0; node < draft_node_count(); node++) {
        rows[draft_type(node)].count++;
        rows[draft_type(node)].bytes += (uint64_t)((uint32_t *)draft.sizes.items)[node] * SIZE_UNIT;
    }
    off_t end = 0;
    FOR_EACH_ITEM(const Type, type, &draft.types) {
        Row *row = rows++;
        if (!row->count || type->kind < FIRST_HEAP_KIND || type->kind == NODE_MALLOC) continue;
        snprintf(row->name, sizeof row->name, "%s", (const char *)draft.names.items + type->name);
        freeze_write(freeze->file, end, row, sizeof *row);
        end += sizeof *row;
    }
}

const char *census_take(CensusVisitor *visit, void *context) {
    Freeze freeze = {.function = (const void *)census_take,
                     .file = memfd_create("autumn census", MFD_CLOEXEC)};
    if (freeze.file < 0) return strerror(errno);
    const char *fault = freeze_and_run(freeze, count_nodes);
    for (Row row; !fault && read(freeze.file, &row, sizeof row) == sizeof row;)
        visit(context, row.name, row.count, row.bytes);
    close(freeze.file);
    return fault;
}
