// An alias, from the compiler or made at run time, finds its class and is not a class itself.
#include "support/copies.h"
#import <Foundation/Foundation.h>

@interface Original : NSObject
@end
@implementation Original
@end

@compatibility_alias Compiled Original;

int main(void) {
    Class original = [Original class];
    CHECK([Compiled class] == original);
    CHECK(objc_getClass("Compiled") == original);

    char name[] = "Added";
    CHECK(class_registerAlias_np(original, name));
    name[0] = 'X';
    CHECK(objc_getClass("Added") == original);
    CHECK(!class_registerAlias_np([NSObject class], "Added"));
    CHECK(!class_registerAlias_np(original, "NSObject"));
    CHECK(objc_getClass("Added") == original && objc_getClass("NSObject") == [NSObject class]);

    Class *classes = objc_copyClassList(NULL);
    CHECK(TIMES_LISTED(classes, class_getName, "Original") == 1);
    free(classes);
}
