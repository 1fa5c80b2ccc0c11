// A class pair may be registered and disposed of while its superclass is still being built.
#include "check.h"
#include <objc/hooks.h>

static int announcements;

static void count_announcement(Class cls, Category category) { announcements++; }

int main(void) {
    _objc_load_callback = count_announcement;
    Class base = objc_allocateClassPair(Nil, "Base", 0),
          heir = objc_allocateClassPair(base, "Heir", 0);
    objc_registerClassPair(heir);
    CHECK(announcements == 1 && objc_getClass("Heir") == heir && !objc_getClass("Base"));
    objc_disposeClassPair(heir);
    objc_registerClassPair(base);
    CHECK(announcements == 2 && objc_getClass("Base") == base && !objc_getClass("Heir"));
}
