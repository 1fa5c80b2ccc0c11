// A compiled protocol tells its methods, properties and parents, and classes their conformance.
#include "support/copies.h"
#import <Foundation/Foundation.h>

@protocol Parent
- (void)inherited;
@end

@protocol Child <Parent>
- (void)take:(NSObject *)object;
+ (long)make;
@property(readonly) int size;
@property(class, readonly) int population;
@optional
- (float)perhaps;
+ (signed char)rarely;
@property(readonly) int colour;
@end

@protocol Stranger
@end

#pragma clang diagnostic ignored "-Wprotocol"
#pragma clang diagnostic ignored "-Wobjc-property-implementation"
#pragma clang diagnostic ignored "-Wobjc-protocol-property-synthesis"
@interface Base : NSObject <Child>
@end
@implementation Base
@end

@interface Heir : Base
@end
@implementation Heir
@end

static const char *types_of(SEL name, BOOL required, BOOL instance) {
    return protocol_getMethodDescription(@protocol(Child), name, required, instance).types;
}

static void check_identity(Protocol *child, Protocol *parent) {
    CHECK(objc_getProtocol("Child") == child && !objc_getProtocol("Absent"));
    CHECK_TEXT(protocol_getName(child), "Child");
    CHECK_TEXT(object_getClassName((id)child), "Protocol");
    CHECK(protocol_isEqual(child, child) && !protocol_isEqual(child, parent));
    CHECK(protocol_conformsToProtocol(child, child) && protocol_conformsToProtocol(child, parent));
    CHECK(!protocol_conformsToProtocol(parent, child));

    unsigned count;
    Protocol **list = protocol_copyProtocolList(child, &count);
    CHECK(count == 1 && list[0] == parent && !list[1]);
    free(list);
    list = objc_copyProtocolList(&count);
    CHECK(!list[count] && TIMES_LISTED(list, protocol_getName, "Parent") == 1);
    free(list);
}

static void check_methods(Protocol *child) {
    CHECK_TEXT(types_of(@selector(take:), YES, YES), "v24@0:8@16");
    CHECK_TEXT(_protocol_getMethodTypeEncoding(child, @selector(take:), YES, YES),
               "v24@0:8@\"NSObject\"16");
    CHECK_TEXT(types_of(@selector(make), YES, NO), "q16@0:8");
    CHECK_TEXT(types_of(@selector(perhaps), NO, YES), "f16@0:8");
    CHECK_TEXT(types_of(@selector(inherited), YES, YES), "v16@0:8");
    CHECK(!types_of(@selector(perhaps), YES, YES) && !types_of(@selector(make), YES, YES));

    unsigned count;
    struct objc_method_description *list =
        protocol_copyMethodDescriptionList(child, NO, NO, &count);
    CHECK(count == 1 && sel_isEqual(list[0].name, @selector(rarely)) && !list[1].name);
    CHECK_TEXT(list[0].types, "c16@0:8");
    free(list);
}

static void check_properties(Protocol *child) {
    CHECK(protocol_getProperty(child, "size", YES, YES) &&
          !protocol_getProperty(child, "size", YES, NO));
    CHECK(protocol_getProperty(child, "colour", NO, YES) != NULL);
    unsigned count;
    objc_property_t *list = protocol_copyPropertyList(child, &count);
    CHECK(!list[count] && TIMES_LISTED(list, property_getName, "size") == 1);
    free(list);
    list = protocol_copyPropertyList2(child, &count, YES, NO);
    CHECK(count == 1 && TIMES_LISTED(list, property_getName, "population") == 1);
    free(list);
}

static void check_conformance(Class base, Class heir) {
    CHECK(class_conformsToProtocol(base, @protocol(Parent)) &&
          class_conformsToProtocol(heir, @protocol(Child)));
    CHECK(!class_conformsToProtocol(heir, @protocol(Stranger)) &&
          !class_copyProtocolList(heir, NULL));
    CHECK(class_addProtocol(heir, @protocol(Stranger)) &&
          !class_addProtocol(heir, @protocol(Stranger)));
    CHECK(class_conformsToProtocol(heir, @protocol(Stranger)) &&
          !class_conformsToProtocol(base, @protocol(Stranger)));
    unsigned count;
    Protocol **list = class_copyProtocolList(base, &count);
    CHECK(count == 1 && list[0] == @protocol(Child) && !list[1]);
    free(list);
}

int main(void) {
    check_identity(@protocol(Child), @protocol(Parent));
    check_methods(@protocol(Child));
    check_properties(@protocol(Child));
    check_conformance([Base class], [Heir class]);
}
