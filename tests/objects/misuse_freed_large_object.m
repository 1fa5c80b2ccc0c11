// Releasing or disposing of a freed object is reported also when the object had pages of its own.
#include "check.h"
#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

@interface Victim : NSObject
@end
@implementation Victim
@end

static size_t extra_bytes;

static id freed(void) {
    id object = class_createInstance([Victim class], extra_bytes);
    objc_release(object);
    return object;
}

static void release_again(void) { objc_release(freed()); }

static void dispose_again(void) { object_dispose(freed()); }

int main(void) {
    // Larger ones go straight back to the system, after which the runtime can see nothing.
    for (extra_bytes = 1000; extra_bytes <= 256000; extra_bytes *= 4) {
        check_stops(release_again, "Victim");
        check_stops(dispose_again, "Victim");
    }
}
