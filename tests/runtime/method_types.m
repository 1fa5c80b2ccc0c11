// A method's result and argument types can be counted and read one by one.
#include "support/copies.h"
#import <Foundation/Foundation.h>
#include <objc/encoding.h>

#pragma clang diagnostic ignored "-Wencode-type"

typedef float Vector __attribute__((vector_size(16)));
typedef struct Point {
    double x, y;
} Point;

@interface Shape : NSObject
@end
@implementation Shape
- (Point)move:(bycopy id)other by:(const int *)steps then:(void (^)(int))block {
    return (Point){0, 0};
}
- (Vector)mix:(Vector)first with:(Vector)second count:(int)count half:(_Float16)half {
    return first;
}
@end

int main(void) {
    Method move = class_getInstanceMethod([Shape class], @selector(move:by:then:));
    CHECK(method_getNumberOfArguments(move) == 5 && method_get_number_of_arguments(move) == 5);
    CHECK(copy_is(method_copyReturnType(move), "{Point=dd}"));
    const char *arguments[] = {"@", ":", "O@", "r^i", "@?"};
    for (unsigned i = 0; i < 5; i++) CHECK(copy_is(method_copyArgumentType(move, i), arguments[i]));
    CHECK(!method_copyArgumentType(move, 5) && !method_copyArgumentType(move, UINT_MAX));

    char buffer[16];
    method_getReturnType(move, buffer, sizeof buffer);
    CHECK_TEXT(buffer, "{Point=dd}");
    method_getArgumentType(move, 3, buffer, 2);
    CHECK_TEXT(buffer, "r^oint=dd}");
    method_getArgumentType(move, 5, buffer, sizeof buffer);
    CHECK_TEXT(buffer, "");

    // clang writes nothing for a vector, so only the run of offsets shows that one is there.
    Method mix = class_getInstanceMethod([Shape class], @selector(mix:with:count:half:));
    CHECK(method_getNumberOfArguments(mix) == 6);
    CHECK(copy_is(method_copyReturnType(mix), "") && copy_is(method_copyArgumentType(mix, 3), ""));
    CHECK(copy_is(method_copyArgumentType(mix, 4), "i"));

    CHECK(method_getNumberOfArguments(NULL) == 0 && !method_copyReturnType(NULL));
}
