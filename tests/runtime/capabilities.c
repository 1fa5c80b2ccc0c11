// The runtime says which optional features it has.
#include "check.h"
#include <objc/capabilities.h>

OBJC_REQUIRE_CAPABILITY(OBJC_CAP_ARC)

int main(void) {
    CHECK(objc_test_capability(OBJC_CAP_EXCEPTIONS) &&
          objc_test_capability(OBJC_CAP_NONFRAGILE_IVARS));
    CHECK(objc_test_capability(OBJC_CAP_SMALL_OBJECTS) &&
          objc_test_capability(OBJC_CAP_PROTOTYPES));
    CHECK(!objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
    CHECK(!objc_test_capability(-1) && !objc_test_capability(1000));
}
