// A count stays exact when it outgrows 16 bits, and when it outgrows the object's header.
#include "support/one_stripe.h"
#include "support/tracked.h"
#include "support/workers.h"

static void count_up(id object, size_t count) {
    for (size_t now = count_of(object); now < count; now++) {
        if (now % 4099 == 0) CHECK(count_of(object) == now);
        objc_retain(object);
    }
    CHECK(count_of(object) == count);
}

static void count_down(id object, size_t count) {
    for (size_t now = count_of(object); now > count; now--) {
        if (now % 4099 == 0) CHECK(count_of(object) == now);
        objc_release(object);
    }
    CHECK(count_of(object) == count && is_alive(object));
}

static void check_up_to(size_t count, bool releases_elsewhere) {
    id object = [Tracked new];
    count_up(object, count);
    in_parallel(3, ^(int index) {
        for (int i = 0; i < 100000; i++) objc_retain(object);
        for (int i = 0; i < 100000; i++) objc_release(object);
    });
    CHECK(count_of(object) == count);
    if (releases_elsewhere)
        on_another_thread(^{
            count_down(object, 1);
        });
    else
        count_down(object, 1);
    objc_release(object);
    CHECK(living == 0);
}

int main(void) {
    for (size_t count = 65535; count <= 65538; count++) check_up_to(count, count % 2);
    check_up_to(1000000, true);
    // The checked library, which is slower, already leaves the header at the counts above.
    bool is_checked = &autumn_test_one_stripe;
    check_up_to(scaled(is_checked ? 1 << 20 : 1 << 26, 1 << 28) + 100000, false);
}
