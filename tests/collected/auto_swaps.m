// Each compare-and-swap is atomic, and keeps what it stores.
#include "support/racing.h"

typedef BOOL (*Swap)(id expected, id value, volatile id *slot);
static id volatile global;

static void check_swap(Swap swap, bool is_global) {
    check_strong_slot(
        [Node class],
        ^(Node *owner, id value) {
            volatile id *slot = is_global ? &global : &owner->next;
            id earlier = *slot;
            CHECK(!swap(owner, value, slot) && *slot == earlier);
            CHECK(swap(earlier, value, slot));
        },
        ^(Node *owner) {
            return is_global ? global : owner->next;
        });
}

// Each node is numbered one above the node that it replaced.
static void check_counter(void) {
    Node *owner = [Node new];
    owner->next = [Node new];
    __block _Atomic int successes = 0;
    race_collections(3, ^(int thread, int turn) {
        Node *top = (id)__atomic_load_n((void **)&owner->next, __ATOMIC_ACQUIRE);
        id higher = new_node([Node class], top -> number + 1);
        successes += objc_atomicCompareAndSwapInstanceVariableBarrier(top, higher, &owner->next);
    });
    CHECK(is_alive(owner->next, successes));
}

int main(void) {
    for (int is_global = 0; is_global < 2; is_global++) {
        check_swap(objc_atomicCompareAndSwapPtr, is_global);
        check_swap(objc_atomicCompareAndSwapPtrBarrier, is_global);
    }
    check_swap(objc_atomicCompareAndSwapGlobal, true);
    check_swap(objc_atomicCompareAndSwapGlobalBarrier, true);
    check_swap(objc_atomicCompareAndSwapInstanceVariable, false);
    check_swap(objc_atomicCompareAndSwapInstanceVariableBarrier, false);
    check_counter();
}
