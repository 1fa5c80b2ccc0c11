// What the runtime needs from the layer above it, which fills this in at start-up.
#pragma once

#include "runtime/abi.h"

typedef struct {
    // Keeps a thrown object alive if it has a count. Returns whether `release` must follow.
    bool (*retain_if_counted)(id object);
    void (*release)(id object);
    void (*class_will_be_disposed)(Class cls);
    void (*image_did_load)(void);
    void (*class_did_change)(id object);                 // Only while counts are ignored.
    void (*will_answer_as_nil)(id object, SEL selector); // For CLASS_ANSWERS_AS_NIL.
    // These two are NULL unless history is on. The first is called under the runtime lock.
    void (*class_did_link)(Class cls);
    void (*zombie_was_sent)(id object, SEL selector);
} RuntimeCallbacks;

INTERNAL RuntimeCallbacks runtime_callbacks;
