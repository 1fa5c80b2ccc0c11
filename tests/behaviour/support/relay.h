// Two objects that pass every message on as an invocation: an NSObject and an NSProxy.
#pragma once

#include "behaviour.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these macros write types and methods.
// clang-format off
#define RELAY(Name, Super)                                                                         \
    @interface Name : Super {                                                                      \
      @public                                                                                      \
        id target;                                                                                 \
        int forwarded;                                                                             \
    }                                                                                              \
    @end                                                                                           \
    @implementation Name                                                                           \
    + (id)to:(id)object {                                                                          \
        Name *relay = AUTO([self alloc]);                                                          \
        relay->target = RETAINED(object);                                                          \
        return relay;                                                                              \
    }                                                                                              \
    - (void)dealloc { RELEASED(target); SUPER_DEALLOC(); }                                         \
    - (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {                              \
        return [target methodSignatureForSelector:selector];                                       \
    }                                                                                              \
    - (void)forwardInvocation:(NSInvocation *)invocation {                                         \
        forwarded++;                                                                               \
        [invocation invokeWithTarget:target];                                                      \
    }                                                                                              \
    @end

RELAY(Relay, NSObject)
RELAY(Proxy, NSProxy)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
