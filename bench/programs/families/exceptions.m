// The unit is one frame that the exception passes, except where it says otherwise.
#include "rows.h"

static volatile long frames_left;

static OPAQUE void throw_plainly(id thrown, long depth) {
    if (depth == 1) @throw thrown;
    if (depth > 1) throw_plainly(thrown, depth - 1);
    frames_left = depth;
}

static OPAQUE void throw_through_finally(id thrown, long depth) {
    @try {
        if (depth == 1) @throw thrown;
        throw_through_finally(thrown, depth - 1);
    } @finally {
        frames_left--;
    }
}

static OPAQUE void throw_again(id thrown, long depth) {
    @try {
        if (depth == 1) @throw thrown;
        throw_again(thrown, depth - 1);
    } @catch (id caught) {
        frames_left--;
        @throw;
    }
}

static void count_frame(const long *depth) { frames_left--; }

// As ARC code does, which releases its locals.
static OPAQUE void throw_through_cleanups(id thrown, long depth) {
    __attribute__((cleanup(count_frame), unused)) long own = depth;
    if (depth == 1) @throw thrown;
    throw_through_cleanups(thrown, depth - 1);
}

static void catch_from(void (*thrower)(id, long), id thrown, long depth) {
    frames_left = thrower == throw_plainly ? 0 : depth;
    id caught = nil;
    @try {
        thrower(thrown, depth);
    } @catch (Root *root) {
        caught = root;
    }
    CHECK(caught == thrown && frames_left == 0);
}

static void time_thrower(void (*thrower)(id, long), long depth) {
    id thrown = [Root new];
    time_passes(depth, ^{
        catch_from(thrower, thrown, depth);
    });
}

ROW(throw_deep, 10, "frames") { time_thrower(throw_plainly, size); }

ROW(throw_cleanups, 4, "frames") { time_thrower(throw_through_cleanups, size); }

ROW(throw_finally, 4, "frames") { time_thrower(throw_through_finally, size); }

ROW(rethrow, 4, "frames") { time_thrower(throw_again, size); }

// The unit is one throw.
ROW(catch_ancestor, 3, "superclasses") {
    id thrown = [make_descendant(root_class(), size) new];
    time_passes(1, ^{
        catch_from(throw_plainly, thrown, 1);
    });
}
