// Classes are found by name, and only the "get" functions ask the hooks about an unknown one.
#include "events.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>

@interface Known : NSObject
@end
@implementation Known
@end

static Class look_up(const char *name) {
    note(name);
    return strcmp(name, "ByVariable") == 0 ? [Known class] : Nil;
}

static objc_hook_getClass previous_hook;

static BOOL get_class(const char *name, Class *found) {
    if (strcmp(name, "BySetter") != 0) return previous_hook(name, found);
    *found = [Known class];
    return YES;
}

static void require_unknown(void) { objc_getRequiredClass("Unknown"); }

int main(void) {
    Class known = [Known class], meta = object_getClass(known);
    CHECK(objc_getClass("Known") == known && objc_lookUpClass("Known") == known);
    CHECK(objc_getRequiredClass("Known") == known && objc_getMetaClass("Known") == meta);
    CHECK(objc_get_class("Known") == known && objc_lookup_class("Known") == known);
    CHECK(objc_get_meta_class("Known") == meta);
    CHECK(!objc_getClass("Unknown") && !objc_getMetaClass("Unknown") && !objc_getClass(NULL));
    check_stops(require_unknown, "Unknown");

    _objc_lookup_class = look_up;
    CHECK(objc_getClass("Known") == known && !objc_lookUpClass("ByVariable") && events_were(""));
    CHECK(objc_getClass("ByVariable") == known && events_were("ByVariable"));

    objc_setHook_getClass(get_class, &previous_hook);
    CHECK(objc_getClass("BySetter") == known && objc_getMetaClass("BySetter") == meta);
    CHECK(objc_getClass("ByVariable") == known && !objc_getClass("Unknown"));
}
