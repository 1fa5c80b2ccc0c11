// What happens when a send misses its cache.
#pragma once

#include "runtime/class.h"
#include "runtime/selector.h"

#include <objc/message.h>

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

Destination dispatch_resolve(Message *message);

// What a send to nil calls.
IMP dispatch_nil_imp(SEL selector);
// The IMP for a method that `cls` has, after the mismatch hooks have had their say.
Destination dispatch_existing(Class cls, SEL selector);
