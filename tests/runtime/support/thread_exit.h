// The check that exception_thread_exit.m runs without a C++ library and its twin with one.
#pragma once

#include "events.h"
#include "threading.h"
#import <Foundation/Foundation.h>

static void *exit_inside_try(void *lock) {
    @try {
        @synchronized((id)lock) {
            @try {
                pthread_exit(lock);
            } @catch (id wrong) {
                note("caught");
            } @finally {
                note("inner");
            }
        }
    } @finally {
        note("outer");
    }
    return NULL;
}

static void check_thread_exit(void) {
    id lock = [NSObject new];
    CHECK(join_thread(start_thread(exit_inside_try, lock)) == lock);
    @synchronized(lock) {
        CHECK(events_were("inner outer"));
    }
}
