// Members are found by name however many there are, also those added after the first question.
// In the checked library, every name has the same hash.
#include "../objects/support/one_stripe.h"
#include "check.h"
#import <Foundation/Foundation.h>

enum { MEMBERS = 70 };

static const char *member_name(int index) {
    static char name[32];
    snprintf(name, sizeof name, "member%d", index);
    return name;
}

static void check_ivars(void) {
    Class cls = objc_allocateClassPair([NSObject class], "ManyIvars", 0);
    for (int i = 0; i < MEMBERS; i++) {
        CHECK(!class_getInstanceVariable(cls, member_name(i)));
        CHECK(class_addIvar(cls, member_name(i), sizeof(id), 3, "@"));
        CHECK(!class_addIvar(cls, member_name(i / 2), sizeof(id), 3, "@"));
    }
    objc_registerClassPair(cls);
    Class heir = objc_allocateClassPair(cls, "IvarHeir", 0);
    Ivar *ivars = class_copyIvarList(cls, NULL);
    for (int i = 0; i < MEMBERS; i++)
        CHECK(class_getInstanceVariable(heir, member_name(i)) == ivars[i]);
    CHECK(!ivars[MEMBERS] && class_getInstanceVariable(heir, "isa"));
    free((void *)ivars);
    objc_disposeClassPair(heir);
    objc_disposeClassPair(cls);
}

static void check_properties(void) {
    const objc_property_attribute_t integer = {"T", "i"}, real = {"T", "d"};
    Class cls = objc_allocateClassPair([NSObject class], "ManyProperties", 0);
    Protocol *protocol = objc_allocateProtocol("ManyProperties");
    for (int i = 0; i < MEMBERS; i++) {
        CHECK(!class_getProperty(cls, member_name(i)));
        CHECK(class_addProperty(cls, member_name(i), &integer, 1));
        CHECK(!class_addProperty(cls, member_name(i / 2), &integer, 1));
        CHECK(!protocol_getProperty(protocol, member_name(i), YES, YES));
        // The later of two namesakes wins.
        protocol_addProperty(protocol, member_name(i), &integer, 1, YES, YES);
        protocol_addProperty(protocol, member_name(i), &real, 1, YES, YES);
    }
    objc_registerClassPair(cls);
    class_replaceProperty(cls, member_name(0), &real, 1);
    Class twin = objc_duplicateClass(cls, "PropertyTwin", 0);
    for (int i = 0; i < MEMBERS; i++) {
        const char *name = member_name(i);
        CHECK_TEXT(property_getName(class_getProperty(cls, name)), name);
        CHECK_TEXT(property_getAttributes(class_getProperty(twin, name)), i ? "Ti" : "Td");
        CHECK_TEXT(property_getAttributes(protocol_getProperty(protocol, name, YES, YES)), "Td");
        CHECK(!protocol_getProperty(protocol, name, NO, YES));
    }
}

static void check_conformance(void) {
    Class cls = objc_allocateClassPair([NSObject class], "ManyProtocols", 0);
    for (int i = 0; i < MEMBERS; i++) {
        Protocol *protocol = objc_allocateProtocol(member_name(i));
        objc_registerProtocol(protocol);
        CHECK(!class_conformsToProtocol(cls, protocol) && class_addProtocol(cls, protocol));
    }
    for (int i = 0; i < MEMBERS; i++)
        CHECK(class_conformsToProtocol(cls, objc_getProtocol(member_name(i))));

    // One that is not yet registered may adopt another after a class has adopted it.
    Protocol *unfinished = objc_allocateProtocol("Unfinished");
    CHECK(class_addProtocol(cls, unfinished) && class_conformsToProtocol(cls, unfinished));
    CHECK(!class_conformsToProtocol(cls, @protocol(NSCopying)));
    protocol_addProtocol(unfinished, @protocol(NSCopying));
    CHECK(class_conformsToProtocol(cls, @protocol(NSCopying)));
    objc_registerProtocol(unfinished);
    CHECK(class_conformsToProtocol(cls, @protocol(NSCopying)));
    CHECK(!class_conformsToProtocol(cls, @protocol(NSMutableCopying)));
}

static void check_descriptions(void) {
    Protocol *protocol = objc_allocateProtocol("ManyMethods");
    for (int i = 0; i < MEMBERS; i++) {
        SEL selector = sel_registerName(member_name(i));
        CHECK(!protocol_getMethodDescription(protocol, selector, YES, YES).name);
        // The earlier of two namesakes wins.
        protocol_addMethodDescription(protocol, selector, "i16@0:8", YES, YES);
        protocol_addMethodDescription(protocol, selector, "d16@0:8", YES, YES);
    }
    objc_registerProtocol(protocol);
    for (int i = 0; i < MEMBERS; i++) {
        SEL selector = sel_registerName(member_name(i));
        CHECK_TEXT(protocol_getMethodDescription(protocol, selector, YES, YES).types, "i16@0:8");
        CHECK(!protocol_getMethodDescription(protocol, selector, NO, YES).name);
    }
    CHECK(!protocol_getMethodDescription(protocol, @selector(copy), YES, YES).name);
}

int main(void) {
    check_ivars();
    check_properties();
    check_conformance();
    check_descriptions();
}
