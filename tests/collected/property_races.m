// Atomic properties give whole, living values while other threads set them and marking goes on.
#include "support/racing.h"

typedef struct {
    Node *first, *second, *third;
} Triple;

@interface Holder : NSObject
@property(retain) Node *retained;
@property(copy) Node *copied;
@property Triple triple;
@end
@implementation Holder
@end

static void fill(Holder *holder) {
    holder.retained = new_ring([Node class], 2);
    holder.copied = new_node([Node class], 3);
    Node *ring = new_ring([Node class], 3), *second = ring->next;
    holder.triple = (Triple){ring, second, second->next};
}

int main(void) {
    Holder *holder = [Holder new];
    fill(holder);
    race_collections(3, ^(int thread, int turn) {
        Node *retained = holder.retained, *copied = holder.copied;
        Triple triple = holder.triple;
        fill(holder);
        CHECK(is_alive(retained, 1) && is_alive(retained->next, 2) && is_alive(copied, 3));
        CHECK(triple.first->next == triple.second && triple.third->next == triple.first);
        CHECK(is_alive(triple.third, 3));
    });
}
