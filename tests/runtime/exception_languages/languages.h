// What each language contributes: ways to throw, to pass an exception on, and to catch it.
#pragma once

#include "check.h"

typedef enum { NOTHING, OBJECT, CXX_VALUE, ANYTHING } Kind;

typedef struct {
    const char *name;
    // Null for a kind that the language can neither throw nor name in a handler.
    void (*throw_object)(void), (*throw_value)(void);
    // Each calls `inner`, and counts one cleanup when the exception comes by.
    void (*clean_up)(void (*inner)(void)), (*rethrow)(void (*inner)(void));
    // Returns the kind that its handler named.
    Kind (*catch_from)(void (*inner)(void));
} Language;

#ifdef __cplusplus
extern "C" {
#endif
extern const Language objc, objcxx, cxx;
extern int cleanups, living_exceptions;
void check_every_ordering(void);
#ifdef __cplusplus
}

struct Value {
    Value() { living_exceptions++; }
    Value(const Value &) = delete;
    ~Value() { living_exceptions--; }
    int mark = 42;
};

struct Guard {
    ~Guard() { cleanups++; }
};
#endif

#ifdef __OBJC__
#import <Foundation/Foundation.h>

@interface Thrown : NSObject
@end

static inline void release_variable(id *variable) { [*variable release]; }

static inline void throw_object(void) {
    __attribute__((cleanup(release_variable))) id object = [Thrown new];
    @throw object;
}

static inline void run_finally(void (*inner)(void)) {
    @try {
        inner();
    } @finally {
        cleanups++;
    }
}

static inline void rethrow_anything(void (*inner)(void)) {
    @try {
        inner();
    } @catch (...) {
        cleanups++;
        @throw;
    }
}
#endif
