// ARC, messages and Foundation's count functions share one count, whoever drops the last reference.
#include "tracked.h"

typedef void Release(void *object);

static void arc_release(void *object) { (void)(__bridge_transfer id)object; }

static __attribute__((noinline)) bool is_alive(__weak id *slot) { return *slot != nil; }

static void check_life(Class class, Release *last_release, bool elsewhere) {
    deallocations = 0;
    __weak id weak;
    void *object;
    @autoreleasepool {
        id strong = [class new];
        weak = strong;
        object = (__bridge_retained void *)strong;
    }
    send_retain(object);
    increment_count(object);
    CHECK(count_of(object) == 3);
    arc_release(object);
    decrement_count(object);
    CHECK(is_alive(&weak));
    CHECK(count_of(object) == 1 && deallocations == 0);

    if (elsewhere)
        on_another_thread(^{
            last_release(object);
        });
    else
        last_release(object);
    CHECK(deallocations == 1);
    CHECK(!is_alive(&weak));
}

static void check_arc_calls_override(Class class) {
    void *object = (__bridge_retained void *)[class new];
    overridden_calls = 0;
    arc_release(object);
    CHECK(overridden_calls == 1);
}

int main(void) {
    Release *releases[] = {arc_release, send_release, decrement_count};
    Class classes[] = {[Tracked class], [CallsSuper class], [UsesCountFunctions class]};
    for (int class = 0; class < 3; class ++) {
        for (int release = 0; release < 3; release++) {
            check_life(classes[class], releases[release], false);
            check_life(classes[class], releases[release], true);
        }
    }
    check_arc_calls_override([CallsSuper class]);
    check_arc_calls_override([UsesCountFunctions class]);
}
