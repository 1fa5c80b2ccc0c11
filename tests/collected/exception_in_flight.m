// An exception survives collections made while it unwinds or is caught, and is reclaimed after.
#include "../objects/support/workers.h"
#include "support/nodes.h"

NOINLINE static void throw_ring(void) { @throw new_ring([Mortal class], 2); }

static void collect_in_cleanup(int *unused) { CHECK(deaths() == 0); }

NOINLINE static void throw_through_cleanup(void) {
    __attribute__((cleanup(collect_in_cleanup), unused)) int guard = 0;
    throw_ring();
}

NOINLINE static void throw_through_handlers(void) {
    @try {
        @try {
            throw_through_cleanup();
        } @finally {
            CHECK(deaths() == 0);
        }
    } @catch (...) {
        CHECK(deaths() == 0);
        @throw;
    }
}

static void throw_and_catch(void) {
    Node *local = make_shared([Node new]);
    @try {
        throw_through_handlers();
    } @catch (Mortal *caught) {
        local->next = caught;
    }
    CHECK(deaths() == 0);
    CHECK(is_alive(local->next, 1) && is_alive(((Node *)local->next)->next, 2));
}

int main(void) {
    run_and_wipe(throw_and_catch);
    CHECK(deaths() == 2);
    on_another_thread(^{
        throw_and_catch();
    });
    CHECK(deaths() == 2);
}
