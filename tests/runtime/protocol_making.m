// A protocol made at run time is found once it is registered, and then cannot change.
#include "check.h"
#import <Foundation/Foundation.h>

int main(void) {
    CHECK(!objc_allocateProtocol(protocol_getName(@protocol(NSCopying))));
    Protocol *made = objc_allocateProtocol("Made");
    const objc_property_attribute_t type = {"T", "i"};
    protocol_addProtocol(made, @protocol(NSCopying));
    protocol_addMethodDescription(made, @selector(first), "i16@0:8", YES, YES);
    protocol_addMethodDescription(made, @selector(second), "d16@0:8", YES, YES);
    protocol_addMethodDescription(made, @selector(third), "v16@0:8", NO, NO);
    protocol_addProperty(made, "size", &type, 1, YES, YES);
    CHECK(!objc_getProtocol("Made"));
    objc_registerProtocol(made);

    CHECK(objc_getProtocol("Made") == made &&
          protocol_conformsToProtocol(made, @protocol(NSCopying)));
    CHECK_TEXT(protocol_getMethodDescription(made, @selector(second), YES, YES).types, "d16@0:8");
    CHECK_TEXT(protocol_getMethodDescription(made, @selector(third), NO, NO).types, "v16@0:8");
    CHECK_TEXT(property_getAttributes(protocol_getProperty(made, "size", YES, YES)), "Ti");

    protocol_addMethodDescription(made, @selector(late), "v16@0:8", YES, YES);
    unsigned count;
    free(protocol_copyMethodDescriptionList(made, YES, YES, &count));
    CHECK(count == 2);
    CHECK(class_addProtocol([NSObject class], made) &&
          [NSObject conformsToProtocol:@protocol(NSCopying)]);
}
