// A child forked while other threads use the runtime can do all that they were doing.
#include "support/fresh_class.h"
#include "support/tracked.h"
#include "support/weak_slots.h"
#include "support/workers.h"

enum { WORKERS = 3 };
static id _Atomic made_by[WORKERS];
static id shared_slot;
static Counter forks_started;
static _Atomic bool is_finished;
static char key;

static void use_objects(void) {
    id object = [Tracked new], weak;
    objc_initWeak(&weak, object);
    objc_storeWeak(&shared_slot, object);
    @autoreleasepool {
        for (int i = 0; i < WORKERS; i++) {
            id other = [[made_by[i] retain] autorelease], loaded = objc_loadWeak(&shared_slot);
            CHECK(!loaded || is_alive(loaded));
            objc_setAssociatedObject(other, &key, object, OBJC_ASSOCIATION_COPY);
            CHECK(!other || is_alive(objc_getAssociatedObject(other, &key)));
        }
        for (size_t size = 16; size < 100000; size *= 4)
            [class_createInstance([NSObject class], size) autorelease];
    }
    CHECK(refers_to(&weak, object));
    objc_destroyWeak(&weak);
    [object release];
}

static void send_first_message(void) {
    Class cls = fresh_subclass([Tracked class]);
    id object = [cls new];
    CHECK([object class] == cls);
    [object release];
}

static void in_child(void) {
    alarm(20);
    use_objects();
    send_first_message();
    on_another_thread(^{
        use_objects();
    });
}

static void work(int index) {
    made_by[index] = [Tracked new];
    // Classes are never freed, so their number follows that of the forks.
    for (long classes = 0; !is_finished;) {
        use_objects();
        for (; classes < 10 * forks_started; classes++) send_first_message();
    }
}

static void keep_forking(void) {
    while (forks_started++ < scaled(50, 1000)) {
        Outcome outcome = run_in_child(in_child);
        fputs(outcome.errors, stderr);
        CHECK(outcome.status == 0);
    }
    is_finished = true;
}

int main(void) {
    [[Tracked new] release];
    in_parallel(WORKERS + 1, ^(int index) {
        index < WORKERS ? work(index) : keep_forking();
    });
}
