// An atomic property of C++ type is copied under a lock, which a throwing copy gives up.
#include "support/workers.h"
#import <Foundation/Foundation.h>

struct Pair {
    long first = 0, second = 0;
    Pair() = default;
    explicit Pair(long both) : first(both), second(both) {}
    Pair(const Pair &other) { *this = other; }
    Pair &operator=(const Pair &other) {
        if (other.first < 0) throw other.first;
        first = other.first;
        if (first % 64 == 0) sched_yield();
        second = other.second;
        return *this;
    }
};

@interface Holder : NSObject
@property(atomic) Pair pair;
@end
@implementation Holder
@end

int main() {
    Holder *holder = [Holder new];
    bool was_thrown = false;
    try {
        [holder setPair:Pair(-1)];
    } catch (long) {
        was_thrown = true;
    }
    CHECK(was_thrown);

    in_parallel(4, ^(int index) {
        for (long i = scaled(5000, 500000); i--;) {
            if (index % 2) [holder setPair:Pair(i)];
            Pair pair = [holder pair];
            CHECK(pair.first == pair.second);
        }
    });
    [holder release];
}
