// objc_memmove_collectable moves overlapping pointers within a large old block without losing any.
#include "support/nodes.h"

enum { COUNT = 5000, SHIFT = 3000 };

int main(void) {
    id *volatile array = make_old(autumn_gc_allocate((COUNT + SHIFT) * sizeof(id)));
    wiping(^{
        for (int i = 0; i < COUNT; i++) array[i] = new_mortal(i);
        objc_memmove_collectable(array + SHIFT, array, COUNT * sizeof(id));
        memset(array, 0, SHIFT * sizeof(id));
    });
    CHECK(deaths() == 0);
    for (int i = 0; i < COUNT; i++) CHECK(is_alive(array[SHIFT + i], i));
}
