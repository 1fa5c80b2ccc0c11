// Each copy of a weak pointer becomes nil, however it was made, and no copy keeps the object.
#include "support/nodes.h"

typedef struct {
    long before;
    __weak id weak;
} Record;

enum { COPIES = 6 };
static id volatile held;

NOINLINE static Record passed_by_value(Record record) { return record; }

static void check_copies(Record *copies) {
    wiping(^{
        held = new_mortal(1);
        Record original = {0, held};
        copies[0] = original;
        copies[1] = passed_by_value(original);
        copies[2].weak = original.weak;
        memcpy((void *)&copies[3], (void *)&original, sizeof original);
        objc_memmove_collectable(&copies[4], &original, sizeof original);
        for (size_t i = 0; i < sizeof original; i++)
            ((volatile char *)&copies[5])[i] = ((char *)&original)[i];
    });
    CHECK(deaths() == 0);
    wiping(^{
        // Storing to one copy leaves the others alone.
        copies[0].weak = nil;
        for (int i = 1; i < COPIES; i++) CHECK(copies[i].weak == held);
        held = nil;
    });
    CHECK(deaths() == 1);

    // Nor does an old copy lead to an object that takes the dead one's place.
    wiping(^{
        held = new_ring([Node class], 1000);
        for (Node *node = ((Node *)held)->next; node != held; node = node->next) {
            __weak id newcomer = node;
            CHECK(newcomer == node);
        }
    });
    for (int i = 0; i < COPIES; i++) CHECK(copies[i].weak == nil);
}

int main(void) {
    check_copies(autumn_gc_allocate(COPIES * sizeof(Record)));
    Record *plain = calloc(COPIES, sizeof *plain);
    check_copies(plain);
    free(plain);
}
