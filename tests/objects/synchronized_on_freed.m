// An object may be freed inside its own @synchronized, even if its memory is then unmapped.
#include "support/tracked.h"

int main(void) {
    for (size_t extra_bytes = 0; extra_bytes <= 8 << 20; extra_bytes += 8 << 20) {
        id object = class_createInstance([NSObject class], extra_bytes), weak;
        objc_initWeak(&weak, object);
        @synchronized([NSObject class]) {
            @synchronized(object) {
                [object release];
            }
        }
        CHECK(objc_loadWeakRetained(&weak) == nil);
    }
}
