#include "languages.h"

@implementation Thrown
- (instancetype)init {
    living_exceptions++;
    return self;
}
- (void)dealloc {
    living_exceptions--;
    [super dealloc];
}
@end

static Kind catch_from(void (*inner)(void)) {
    @try {
        inner();
    } @catch (Thrown *object) {
        CHECK([object class] == [Thrown class]);
        return OBJECT;
    } @catch (...) {
        return ANYTHING;
    }
    return NOTHING;
}

const Language objc = {"Objective-C", throw_object,     NULL,
                       run_finally,   rethrow_anything, catch_from};
