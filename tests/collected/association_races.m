// Values that move from one owner's association to another's are not lost to the marker.
#include "support/racing.h"

enum { OWNERS = 8 };
static id owners[OWNERS];
static char keys[3];

int main(void) {
    for (int i = 0; i < OWNERS; i++) owners[i] = [Node new];
    race_collections(3, ^(int thread, int turn) {
        id from = owners[turn % OWNERS];
        Node *value = objc_getAssociatedObject(from, &keys[thread]);
        if (turn > 1) CHECK(is_alive(value, 1) && is_alive(value->next, 2));
        if (turn % 1000 == 1) value = new_ring([Mortal class], 2);
        objc_setAssociatedObject(from, &keys[thread], nil, OBJC_ASSOCIATION_RETAIN);
        objc_setAssociatedObject(owners[(turn + 1) % OWNERS], &keys[thread], value,
                                 OBJC_ASSOCIATION_RETAIN);
    });
}
