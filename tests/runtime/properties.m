// Properties and their attributes can be listed, read, added and replaced.
#include "support/copies.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject
@property(nonatomic, copy) NSObject *title;
@property(readonly, getter=isOpen) int open;
@property(class, readonly) double scale;
@end
@implementation Base
@dynamic scale;
@end

@interface Heir : Base
@end
@implementation Heir
@end

static void check_compiled(void) {
    unsigned count;
    objc_property_t *properties = class_copyPropertyList([Base class], &count);
    CHECK(count == 2 && !properties[2] && TIMES_LISTED(properties, property_getName, "open") == 1);
    free(properties);
    CHECK(!class_copyPropertyList([Heir class], &count) && count == 0);
    CHECK(!class_getProperty([Base class], "scale"));
    CHECK(copy_is(
        property_copyAttributeValue(class_getProperty(objc_getMetaClass("Heir"), "scale"), "T"),
        "d"));

    objc_property_t title = class_getProperty([Heir class], "title");
    CHECK_TEXT(property_getAttributes(title), "T@\"NSObject\",C,N,V_title");
    CHECK(copy_is(property_copyAttributeValue(title, "V"), "_title"));
    CHECK(copy_is(property_copyAttributeValue(title, "C"), ""));
    CHECK(!property_copyAttributeValue(title, "R"));

    const objc_property_attribute_t expected[] = {
        {"T", "i"}, {"R", ""}, {"G", "isOpen"}, {"V", "_open"}};
    objc_property_attribute_t *attributes =
        property_copyAttributeList(class_getProperty([Base class], "open"), &count);
    CHECK(count == 4 && !attributes[4].name);
    for (unsigned i = 0; i < count; i++) {
        CHECK_TEXT(attributes[i].name, expected[i].name);
        CHECK_TEXT(attributes[i].value, expected[i].value);
    }
    free(attributes);
}

static void check_added(void) {
    Class heir = [Heir class];
    char ivar[] = "_size";
    const objc_property_attribute_t attributes[] = {{"T", "q"}, {"N", ""}, {"V", ivar}};
    CHECK(class_addProperty(heir, "size", attributes, 3) &&
          !class_addProperty(heir, "size", attributes, 1));
    ivar[0] = 'X';
    CHECK_TEXT(property_getAttributes(class_getProperty(heir, "size")), "Tq,N,V_size");
    CHECK(!class_getProperty([Base class], "size"));

    class_replaceProperty(heir, "size", attributes, 1);
    class_replaceProperty(heir, "fresh", attributes, 2);
    CHECK_TEXT(property_getAttributes(class_getProperty(heir, "size")), "Tq");
    CHECK_TEXT(property_getAttributes(class_getProperty(heir, "fresh")), "Tq,N");
    unsigned count;
    free(class_copyPropertyList(heir, &count));
    CHECK(count == 2);
}

int main(void) {
    check_compiled();
    check_added();
}
