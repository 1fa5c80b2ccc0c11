// The ways in which a program may handle a message that has no method.
#pragma once

#include "runtime/class.h"

// While objc_proxy_lookup is set, it stands in for resolving and for forwarding targets.
bool forwarding_has_proxy_hook(void);
// Whether one of GNUstep's two forwarding hooks is set.
bool forwarding_has_hook(void);

// Sends +resolveInstanceMethod:, or for a metaclass +resolveClassMethod:.
bool forwarding_ask_class_to_resolve(Class cls, SEL selector);
// Another receiver for the message, or nil.
id forwarding_target(id receiver, SEL selector);
// The receiver itself if a method may have been added; otherwise the same as forwarding_target.
id forwarding_resolve(id receiver, Class cls, SEL selector);

// The last resort. Without a hook, it is a function that reports the selector and stops.
IMP forwarding_imp(id receiver, SEL selector, bool is_stret);
