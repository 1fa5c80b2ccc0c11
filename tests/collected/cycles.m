// A ring of objects lives while one of them is held, and is reclaimed afterwards, at any age.
#include "support/nodes.h"

static void check_ring(Class cls, int length) {
    __block Watch *watched;
    id (^new_owner)(void) = ^{
        return new_ring(cls, length);
    };
    for_each_age(new_owner, ^(id first) {
        collect_and_overwrite();
        Node *node = first;
        for (int number = 1; number <= length; number++, node = node->next)
            CHECK(is_alive(node, number));
        CHECK(node == first);
        watched = watch(first);
    });
    CHECK(is_reclaimed(watched));
}

int main(void) {
    const int lengths[] = {1, 2, 50000};
    for (int i = 0; i < 3; i++) {
        check_ring([Node class], lengths[i]);
        check_ring([Mortal class], lengths[i]);
        CHECK(deaths() == 3L * lengths[i]);
    }
}
