// Foundation asks malloc for an object's size, although the runtime allocated it.
#include "tracked.h"

// There are many objects, so that each has neighbours whose bytes could be taken for a size.
enum { OBJECTS = 200 };

static void check_size(id object, size_t payload) {
    size_t least = class_getInstanceSize(object_getClass(object)) + payload;
    NSUInteger size = [object sizeOfInstance];
    CHECK(size >= least && size <= 2 * least + 64);
    CHECK([object sizeInBytes] > 0);
}

static void check_inline_string(NSString *unit, NSUInteger length, size_t character_size) {
    NSString *padded = [@"" stringByPaddingToLength:length withString:unit startingAtIndex:0];
    NSString *string = [[[NSMutableString stringWithString:padded] copy] autorelease];
    CHECK(strstr(object_getClassName(string), "Inline") != NULL);
    check_size(string, length * character_size);
}

int main(void) {
    @autoreleasepool {
        for (int i = 0; i < OBJECTS; i++) {
            check_size([[NSObject new] autorelease], 0);
            check_inline_string(@"narrow", 20 + i, 1);
            check_inline_string(@"\u4e16\u754c", 20 + i, sizeof(unichar));
        }
        check_inline_string(@"large", 1 << 20, 1);
        CHECK([@"a constant string" sizeOfInstance] == 0);
        CHECK([@700 sizeOfInstance] == 0);
    }
}
