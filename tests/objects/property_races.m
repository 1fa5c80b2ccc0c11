// Racing threads never get a freed object or a torn struct from an atomic property.
#include "support/self_counting.h"
#include "support/workers.h"

typedef struct {
    long words[8];
} Wide;

@interface Holder : NSObject
@property(atomic, retain) id retained;
@property(atomic, copy) id copied;
@property(atomic) Wide wide;
@end
@implementation Holder
- (void)dealloc {
    [_retained release];
    [_copied release];
    [super dealloc];
}
@end

static void write_all(Holder *holder, Class cls, long n) {
    id value = [cls new];
    holder.retained = value;
    holder.copied = value;
    holder.wide = (Wide){{n, n, n, n, n, n, n, n}};
    [value release];
}

static void read_all(Holder *holder) {
    @autoreleasepool {
        CHECK(is_alive(holder.retained) && is_alive(holder.copied));
    }
    Wide wide = holder.wide;
    for (int i = 1; i < 8; i++) CHECK(wide.words[i] == wide.words[0]);
}

// The holder's creator is one of the racers, and has a head start.
static void check_race(Class cls) {
    static Holder *_Atomic holder;
    holder = nil;
    in_parallel(4, ^(int index) {
        if (index == 0) {
            Holder *made = [Holder new];
            write_all(made, cls, 0);
            holder = made;
        }
        while (!holder) sched_yield();
        for (long i = 0; i < 3000; i++) {
            if (index % 2 == 0) write_all(holder, cls, i);
            read_all(holder);
        }
    });
    CHECK(living == 2);
    [holder release];
    CHECK(living == 0);
}

int main(void) {
    for (long round = scaled(10, 1000); round--;) {
        check_race([Tracked class]);
        check_race([SelfCounting class]);
    }
}
