// A pop releases what was added since its push, inner pools included, and nothing older.
#include "support/tracked.h"
#include "support/workers.h"

static void *push_with_object(void) {
    void *token = objc_autoreleasePoolPush();
    [[Tracked new] autorelease];
    return token;
}

int main(void) {
    enum { DEPTH = 5000 };
    static void *tokens[DEPTH];
    for (int i = 0; i < DEPTH; i++) tokens[i] = push_with_object();
    on_another_thread(^{
        CHECK(pooled() == 0);
        objc_autoreleasePoolPop(push_with_object());
    });
    CHECK(living == DEPTH && pooled() == DEPTH);

    for (int i = DEPTH - 1; i >= DEPTH / 2; i--) {
        objc_autoreleasePoolPop(tokens[i]);
        CHECK(living == i);
    }
    objc_autoreleasePoolPop(objc_autoreleasePoolPush());
    CHECK(living == DEPTH / 2);
    objc_autoreleasePoolPop(tokens[1]);
    CHECK(living == 1);

    [[Tracked new] autorelease];
    objc_autoreleasePoolPop(push_with_object());
    CHECK(living == 2);
    objc_autoreleasePoolPop(tokens[0]);
    CHECK(living == 0 && pooled() == 0);
}
