// Opening the lock wakes one of two sleepers and clears the flag that stood for both. The one that
// woke must still wake the other.
#include "contenders.h"

int main(void) {
    contended = [NSObject new];
    @synchronized(contended) {
        start_sleeper();
        start_sleeper();
        // A sleeper is away, so a cycle does not wait for it.
        CHECK(pthread_join(start_thread(run_cycle), NULL) == 0);
        CHECK(got_through == 0);
    }
    CHECK(all_get_through(2));
}
