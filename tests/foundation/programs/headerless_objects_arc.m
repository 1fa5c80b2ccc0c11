// Tagged, constant and stack objects have no count before them, and nothing may look for one.
#include "tracked.h"

static bool is_tagged(id object) {
    uintptr_t bits = (uintptr_t)object;
    return bits & OBJC_SMALL_OBJECT_MASK;
}

static void check_immortal(id object, NSString *description) {
    __weak id weak = object;
    for (int i = 0; i < 3; i++) send_release((__bridge void *)object);
    CHECK(weak == object);
    CHECK([[@[ object ] firstObject] isEqual:object]);
    CHECK([[object description] hasPrefix:description]);
}

int main(void) {
    setenv("TZ", "UTC", 1);
    @autoreleasepool {
        id date = [NSDate dateWithTimeIntervalSinceReferenceDate:180 * 86400];
        CHECK(is_tagged(@700) && is_tagged(@0.5) && is_tagged(@0.25f) && is_tagged(@"tiny") &&
              is_tagged(date));
        check_immortal(@700, @"700");
        check_immortal(@0.5, @"0.5");
        check_immortal(@0.25f, @"0.25");
        check_immortal(@"tiny", @"tiny");
        check_immortal(date, @"2001");
        check_immortal(@"a constant string", @"a constant");

        // Formatting builds its result in a string on the stack.
        NSString *formatted = [NSString stringWithFormat:@"a %@ %s", @"constant", "string"];
        CHECK([formatted isEqual:@"a constant string"] &&
              [formatted hash] == [@"a constant string" hash]);
    }
}
