// What happens when a send misses its cache.
#pragma once

#include "runtime/cache.h"
#include "runtime/class.h"
#include "runtime/selector.h"

#include <objc/message.h>

// For a receiver that is not nil.
FAST_PATH bool has_plain_target(id receiver, SEL selector, IMP *imp) {
    __asm__(""); // Keeps this test apart from one for nil, as in is_in_memory.
    return LIKELY(!is_tagged(receiver) &&
                  cache_has_at_home(load_relaxed(&receiver->isa), selector, imp));
}

// What to call in place of objc_msgSend: the method if it is in its home slot, or else that.
FAST_PATH IMP send_target(id receiver, SEL selector) {
    IMP imp;
    Class cls = LIKELY(receiver) ? class_of(receiver) : Nil;
    if (LIKELY(cls) && cache_has_at_home(cls, selector, &imp)) return imp;
    __asm__ volatile(""); // Or this answer is loaded first, and takes up a register.
    return (IMP)(void *)objc_msgSend;
}

// For a receiver that is in memory.
FAST_PATH id send_plainly(id receiver, SEL selector) {
    IMP imp;
    if (!cache_has_at_home(load_relaxed(&receiver->isa), selector, &imp))
        imp = (IMP)(void *)objc_msgSend;
    return ((id(*)(id, SEL))(void *)imp)(receiver, selector);
}

// A send from the runtime's own code: SEND(id, object, "copy").
#define SEND(result, receiver, name)                                                               \
    ((result(*)(id, SEL))(void *)objc_msgSend)((id)(receiver), SELECTOR(name))
#define SEND_WITH(result, receiver, name, argument)                                                \
    ((result(*)(id, SEL, __typeof__(argument)))(void *)objc_msgSend)((id)(receiver),               \
                                                                     SELECTOR(name), argument)
#define RESPONDS(receiver, name) class_respondsToSelector(class_of((id)(receiver)), SELECTOR(name))

typedef struct {
    id receiver; // Never nil. Changes if the message is redirected.
    SEL selector;
    Class start; // For a send to super, where the search starts; otherwise Nil.
    bool is_stret;
    bool can_redirect; // Whether the caller will use the new receiver.
} Message;

typedef struct {
    IMP imp;
    Method method; // NULL if the answer holds for this send only.
} Destination;

// Until the next hit away from a home slot is promoted.
INTERNAL _Thread_local int dispatch_searches_left;

Destination dispatch_resolve(Message *message);

// What a send to nil calls.
IMP dispatch_nil_imp(SEL selector);
// The IMP for a method that `cls` has, after the mismatch hooks have had their say.
Destination dispatch_existing(Class cls, SEL selector);
