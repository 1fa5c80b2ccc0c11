// Functions that a Foundation gives to the runtime. None is called under a runtime lock.
#ifndef AUTUMN_OBJC_HOOKS_H
#define AUTUMN_OBJC_HOOKS_H

#include <objc/runtime.h>

OBJC_BEGIN_DECLS

// Supplies a class that objc_getClass does not know.
OBJC_PUBLIC extern Class (*_objc_lookup_class)(const char *name);
// Hears of each class, with a null category, and of each category, once it is loaded.
OBJC_PUBLIC extern void (*_objc_load_callback)(Class cls, struct objc_category *category);

// Asked first about a missing method. An answer other than nil is sent the message. While this is
// set, resolving methods and asking for a forwarding target are its job.
OBJC_PUBLIC extern id (*objc_proxy_lookup)(id receiver, SEL selector);
// Asked last about a missing method, in this order.
OBJC_PUBLIC extern IMP (*__objc_msg_forward2)(id receiver, SEL selector);
OBJC_PUBLIC extern struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL selector);

// Chooses what to call when a send and its method disagree on the calling convention. With neither
// set, the runtime warns once and calls the method.
OBJC_PUBLIC extern IMP (*_objc_selector_type_mismatch2)(Class cls, SEL selector,
                                                        struct objc_slot2 *found);
OBJC_PUBLIC extern struct objc_slot *(*_objc_selector_type_mismatch)(Class cls, SEL selector,
                                                                     struct objc_slot *found);

// Runs when nothing catches an exception. Prefer objc_setUncaughtExceptionHandler.
OBJC_PUBLIC extern void (*_objc_unexpected_exception)(id exception);
// Names the class that wraps another language's exception, by +exceptionWithForeignException:.
OBJC_PUBLIC extern Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

// Filters a weak load of an object whose class counts for itself; nil means that it is dying.
OBJC_PUBLIC extern id (*_objc_weak_load)(id object);

OBJC_END_DECLS

#endif
