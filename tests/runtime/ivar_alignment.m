// Bit-fields and arrays of no length leave every ivar aligned, and a superclass's padding is used.
#include "check.h"
#import <Foundation/Foundation.h>
#include <pthread.h>

typedef float Vector __attribute__((vector_size(16)));

@interface Odd : NSObject {
    char first;
}
@end
@implementation Odd
@end

@interface Tucked : Odd {
    char second;
}
@end
@implementation Tucked
@end

@interface Flagged : Odd {
    char second;
    unsigned long flag : 1;
    id object;
    pthread_mutex_t mutex;
}
@end
@implementation Flagged
@end

@interface Tailed : Odd {
    char second;
    Vector tail[0];
}
@end
@implementation Tailed
@end

static size_t address_of(id object, const char *name) {
    return (size_t)object + ivar_getOffset(class_getInstanceVariable([object class], name));
}

int main(void) {
    id flagged = [Flagged new], tucked = [Tucked new];
    CHECK(address_of(flagged, "object") % _Alignof(id) == 0);
    CHECK(address_of(flagged, "mutex") % _Alignof(pthread_mutex_t) == 0);
    CHECK(address_of([Tailed new], "tail") % _Alignof(Vector) == 0);
    CHECK(address_of(tucked, "second") == address_of(tucked, "first") + 1);
}
