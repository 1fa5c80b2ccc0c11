// @synchronized is a recursive lock on any object, which only its holder can leave and which an
// exception gives up. On nil it does nothing.
#include "support/one_stripe.h"
#include "support/tagged.h"
#include "support/workers.h"

#include <objc/objc-sync.h>

static void check_is_free(id object) {
    CHECK(objc_sync_exit(object) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    on_another_thread(^{
        CHECK(objc_sync_enter(object) == OBJC_SYNC_SUCCESS);
        CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);
    });
}

static void check_recursion(id object) {
    enum { DEPTH = 70000 };
    for (int i = 0; i < DEPTH; i++) CHECK(objc_sync_enter(object) == OBJC_SYNC_SUCCESS);
    on_another_thread(^{
        CHECK(objc_sync_exit(object) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    });
    for (int i = 0; i < DEPTH; i++) CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);
    check_is_free(object);
}

static void check_exception(id object) {
    id thrown = [NSObject new], caught = nil;
    @try {
        @synchronized(object) {
            @synchronized(object) {
                @throw thrown;
            }
        }
    } @catch (id exception) {
        caught = exception;
    }
    CHECK(caught == thrown);
    check_is_free(object);
}

static void check_are_independent(id held, id other) {
    @synchronized(held) {
        check_is_free(other);
    }
}

int main(void) {
    id objects[] = {[NSObject new], [NSObject new], [NSObject class], tagged(1), tagged(2)};
    for (int i = 0; i < 5; i++) {
        check_recursion(objects[i]);
        check_exception(objects[i]);
        check_are_independent(objects[i], objects[(i + 1) % 5]);
    }
    check_exception([NSObject new]);

    CHECK(objc_sync_exit(nil) == OBJC_SYNC_SUCCESS);
    @synchronized((id)nil) {
        on_another_thread(^{
            CHECK(objc_sync_enter(nil) == OBJC_SYNC_SUCCESS);
        });
    }
}
