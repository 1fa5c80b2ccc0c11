// Each way of listing classes gives every registered class once.
#include "events.h"
#include "support/copies.h"
#import <Foundation/Foundation.h>

@protocol Marked
@end

@interface ListedBase : NSObject
@end
@implementation ListedBase
@end

@interface ListedHeir : ListedBase <Marked>
@end
@implementation ListedHeir
@end

static void check_lists(void) {
    unsigned count;
    Class *copy = objc_copyClassList(&count);
    CHECK(!copy[count] && objc_getClassList(NULL, 0) == (int)count);
    CHECK(TIMES_LISTED(copy, class_getName, "ListedHeir") == 1);
    CHECK(TIMES_LISTED(copy, class_getName, "Dynamic") == 1);
    CHECK(TIMES_LISTED(copy, class_getName, "Unregistered") == 0);

    Class *buffer = calloc(count + 1, sizeof *buffer);
    CHECK(objc_getClassList(buffer, 2) == 2 && buffer[1] && !buffer[2]);
    CHECK(objc_getClassList(buffer, count + 1) == (int)count);
    CHECK(TIMES_LISTED(buffer, class_getName, "NSObject") == 1);

    void *state = NULL;
    unsigned visited = 0;
    for (Class cls; (cls = objc_next_class(&state)); visited++)
        CHECK(TIMES_LISTED(copy, class_getName, class_getName(cls)) == 1);
    CHECK(visited == count);
    free(buffer);
    free(copy);
}

static void check_enumeration(void) {
    void (^record)(Class, BOOL *) = ^(Class cls, BOOL *stop) {
        note(class_getName(cls));
    };
    objc_enumerateClasses(NULL, "ListedB", NULL, Nil, record);
    CHECK(events_were("ListedBase"));
    objc_enumerateClasses(NULL, NULL, @protocol(Marked), Nil, record);
    CHECK(events_were("ListedHeir"));
    objc_enumerateClasses(NULL, NULL, NULL, [ListedBase class], record);
    CHECK(events_were("ListedHeir"));
    objc_enumerateClasses(OBJC_DYNAMIC_CLASSES, "Dyn", NULL, Nil, record);
    CHECK(events_were("Dynamic"));
    objc_enumerateClasses(NULL, NULL, NULL, Nil, ^(Class cls, BOOL *stop) {
        note("once");
        *stop = YES;
    });
    CHECK(events_were("once"));
}

int main(void) {
    objc_registerClassPair(objc_allocateClassPair([NSObject class], "Dynamic", 0));
    objc_allocateClassPair([NSObject class], "Unregistered", 0);
    check_lists();
    check_enumeration();
}
