// Calls to the send functions, which must be cast to the method's type.
#pragma once

#include <objc/runtime.h>

#define AS(Result, function, ...) ((Result(*)(id, SEL, ##__VA_ARGS__))(void (*)(void))(function))

static inline long send_long(id receiver, SEL selector) {
    return AS(long, objc_msgSend)(receiver, selector);
}

// Stands in for a method `- (long)name` that returns `value`.
#define CONSTANT_METHOD(name, value)                                                               \
    static long name(id self, SEL selector) { return value; }
#define LONG_METHOD_TYPES "q16@0:8"
