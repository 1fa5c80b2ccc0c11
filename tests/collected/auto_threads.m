// Starting the collector and registering threads are needless, and do no harm in any order.
#include "../objects/support/workers.h"
#include "support/nodes.h"

int main(void) {
    void (*const calls[])(void) = {
        objc_startCollectorThread,          objc_start_collector_thread,
        objc_unregisterThreadWithCollector, objc_assertRegisteredThreadWithCollector,
        objc_registerThreadWithCollector,
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        void (*call)(void) = calls[i];
        on_another_thread(^{
            id held = new_mortal(1);
            call();
            call();
            on_another_thread(^{
                CHECK(deaths() == 0);
            });
            CHECK(is_alive(held, 1));
        });
        CHECK(deaths() == 1);
    }
}
