// An Objective-C handler catches a C++ exception in Foundation's box, which then owns it.
#include "cxx_value.h"
#include "tracked.h"

// The class's header is not installed.
@interface CXXException : NSObject
- (void *)thrownValue;
@end

int main(void) {
    bool caught = false;
    @autoreleasepool {
        @try {
            throw_cxx_value(42);
        } @catch (NSException *exception) {
            CHECK(!"a C++ exception is no NSException");
        } @catch (CXXException *box) {
            CHECK_TEXT(object_getClassName(box), "CXXException");
            CHECK(*(int *)[box thrownValue] == 42);
            caught = true;
        }
    }
    CHECK(caught && live_cxx_values == 0);
}
