// A pool is the first entry in its own part of the thread's stack. So one that was abandoned, as by
// an exception, gets -release when an outer pool is drained.
#include "core/core.h"

#include <objc/objc-auto.h>

@implementation NSAutoreleasePool {
    void *token; // NULL while it drains.
    void *thread;
}

- (instancetype)init {
    if (collecting) return self;
    token = objc_autoreleasePoolPush();
    thread = __builtin_thread_pointer();
    return objc_autorelease_fast_np(self);
}

- (void)drain {
    collecting ? objc_collect(OBJC_COLLECT_IF_NEEDED) : [self release];
}

- (oneway void)release {
    if (thread && thread != __builtin_thread_pointer())
        raise_error(NSInternalInconsistencyException, __func__,
                    "the pool belongs to another thread");
    if (thread && !token) return;
    void *own = token;
    token = NULL;
    if (own) objc_autoreleasePoolPop(own);
    objc_release_fast_np(self);
}

- (instancetype)retain {
    raise_error(NSInvalidArgumentException, __func__, "cannot retain an autorelease pool");
}

- (instancetype)autorelease {
    raise_error(NSInvalidArgumentException, __func__, "cannot autorelease an autorelease pool");
}

@end
