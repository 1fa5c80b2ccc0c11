// The weak epoch changes with a cycle that clears a weak reference, and not with other cycles.
#include "support/nodes.h"

#include <objc/objc-arc.h>

static id volatile held;
static __weak id weak;

int main(void) {
    for (autumn_gc_collection kind = AUTUMN_GC_YOUNG; kind <= AUTUMN_GC_FULL; kind++) {
        uint64_t epoch = autumn_weak_epoch();
        wiping(^{
            weak = held = [Node new];
        });
        if (kind == AUTUMN_GC_FULL) collect_and_overwrite();
        CHECK(epoch != 0 && autumn_weak_epoch() == epoch);
        held = nil;
        autumn_gc_collect(kind);
        uint64_t later = autumn_weak_epoch();
        CHECK(later != epoch && weak == nil);
        collect_and_overwrite();
        CHECK(autumn_weak_epoch() == later);
    }
}
