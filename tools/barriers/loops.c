// Every cycle of blocks holds an edge that a depth-first search finds leading back, even if the
// loop has several entrances. The source of each such edge polls.
#include "barriers/building.h"
#include "barriers/fast_paths.h"
#include "barriers/stage.h"
#include "barriers/table.h"
#include "common/fail.h"

#include <stdlib.h>

typedef struct {
    Block block;
    unsigned next_successor;
    bool leads_back;
} Visit;

bool poll_in_loops(Value function) {
    Table entered = {0}, finished = {0};
    Visit *path = allocated(calloc(LLVMCountBasicBlocks(function), sizeof *path));
    unsigned depth = 0;
    bool found = false;
    path[depth++] = (Visit){.block = LLVMGetEntryBasicBlock(function)};
    while (depth > 0) {
        Visit *visit = &path[depth - 1];
        Value terminator = LLVMGetBasicBlockTerminator(visit->block);
        if (visit->next_successor < LLVMGetNumSuccessors(terminator)) {
            Block successor = LLVMGetSuccessor(terminator, visit->next_successor++);
            if (table_add(&entered, successor))
                path[depth++] = (Visit){.block = successor};
            else if (!table_has(&finished, successor))
                visit->leads_back = true;
            continue;
        }
        if (visit->leads_back) {
            build_before(terminator);
            build_runtime_call("autumn_inline_poll", NULL);
            found = true;
        }
        table_add(&finished, visit->block);
        depth--;
    }
    free(path);
    table_clear(&entered);
    table_clear(&finished);
    return found;
}
