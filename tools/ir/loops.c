#include "ir/loops.h"

#include "common/fail.h"
#include "ir/table.h"

#include <stdlib.h>

// What the search knows of the block that has the same index among the places.
typedef struct {
    unsigned parent, next_successor;
    unsigned end;  // After its last descendant. Zero while it is on the search's path.
    unsigned size; // In instructions.
    bool is_head;
    unsigned loop; // The head of the last loop that took it in, plus one.
} Visit;

typedef struct {
    Places places;
    Visit *visits;
    unsigned *members;
    Table indices; // From a block to its index, plus one.
} Search;

static void **index_slot(Search *search, Block block) {
    return table_slot(&search->indices, (const void *)&block, sizeof(Block));
}

static unsigned enter(Search *search, Block block, unsigned parent) {
    unsigned index = search->places.count++;
    *index_slot(search, block) = (void *)(uintptr_t)(index + 1);
    search->places.items[index].block = block;
    search->visits[index].parent = parent;
    for (Value each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each))
        search->visits[index].size++;
    return index;
}

static void walk(Search *search, Block entry) {
    for (unsigned at = enter(search, entry, 0); !search->visits[0].end;) {
        Visit *visit = &search->visits[at];
        Value terminator = LLVMGetBasicBlockTerminator(search->places.items[at].block);
        if (visit->next_successor == LLVMGetNumSuccessors(terminator)) {
            visit->end = search->places.count;
            at = visit->parent;
            continue;
        }
        Block successor = LLVMGetSuccessor(terminator, visit->next_successor++);
        uintptr_t known = (uintptr_t)*index_slot(search, successor);
        if (!known)
            at = enter(search, successor, at);
        else if (!search->visits[known - 1].end)
            search->places.items[at].leads_back = search->visits[known - 1].is_head = true;
    }
}

// A loop is those descendants of its head that lead back there.
static void measure_loop(Search *search, unsigned head) {
    unsigned count = 1, extent = 0;
    search->members[0] = head;
    search->visits[head].loop = head + 1;
    for (unsigned next = 0; next < count; next++) {
        extent += search->visits[search->members[next]].size;
        EACH_USE(use, LLVMBasicBlockAsValue(search->places.items[search->members[next]].block)) {
            Value jump = LLVMIsAInstruction(LLVMGetUser(use));
            uintptr_t known =
                jump ? (uintptr_t)*index_slot(search, LLVMGetInstructionParent(jump)) : 0;
            if (known <= head || known > search->visits[head].end ||
                search->visits[known - 1].loop == head + 1)
                continue;
            search->visits[known - 1].loop = head + 1;
            search->members[count++] = known - 1;
        }
    }
    for (unsigned i = 0; i < count; i++) {
        search->places.items[search->members[i]].depth++;
        search->places.items[search->members[i]].extent = extent;
    }
}

Places find_loops(Value function) {
    // Without a limit, a tangle of jumps could take time in the square of its size.
    enum { DEEPEST = 8 };
    unsigned blocks = LLVMCountBasicBlocks(function), extent = 0;
    Search search = {.places.items = allocated(calloc(blocks, sizeof(Place))),
                     .visits = allocated(calloc(blocks, sizeof(Visit))),
                     .members = allocated(calloc(blocks, sizeof(unsigned)))};
    walk(&search, LLVMGetEntryBasicBlock(function));
    for (unsigned i = 0; i < search.places.count; i++) extent += search.visits[i].size;
    for (unsigned i = 0; i < search.places.count; i++) search.places.items[i].extent = extent;
    for (unsigned i = 0; i < search.places.count; i++)
        if (search.visits[i].is_head && search.places.items[i].depth < DEEPEST)
            measure_loop(&search, i);
    free(search.visits);
    free(search.members);
    table_clear(&search.indices);
    return search.places;
}
