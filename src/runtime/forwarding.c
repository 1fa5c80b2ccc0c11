#include "runtime/forwarding.h"

#include "os/cpu.h"
#include "runtime/boxed.h"
#include "runtime/dispatch.h"
#include "runtime/encoding.h"

#include <autumn/debug.h>
#include <autumn/foundation.h>
#include <objc/hooks.h>

static IMP apple_handlers[2]; // Indexed by is_stret.
static IMP (*foundation_forwarder)(id, SEL);

void autumn_unrecognised_selector(id receiver, SEL selector) {
    fatal("%c[%s %s]: unrecognised selector sent to %p", object_isClass(receiver) ? '+' : '-',
          object_getClassName(receiver), sel_getName(selector), (void *)receiver);
}

static void fail(id receiver, SEL selector) {
    if (RESPONDS(receiver, "doesNotRecognizeSelector:"))
        SEND_WITH(void, receiver, "doesNotRecognizeSelector:", selector);
    autumn_unrecognised_selector(receiver, selector);
}

__attribute__((used)) void dispatch_fail_stret(void *result, id receiver, SEL selector) {
    (void)result;
    fail(receiver, selector);
}

void autumn_set_forwarder(IMP (*forwarder)(id, SEL)) {
    store_release(&foundation_forwarder, forwarder);
}

static IMP last_resort(id receiver, SEL selector, bool is_stret) {
    IMP handler = load_acquire(&apple_handlers[is_stret]);
    IMP (*forwarder)(id, SEL) = load_acquire(&foundation_forwarder);
    if (!handler && forwarder && receiver) handler = forwarder(receiver, selector);
    return handler ? handler : is_stret ? (IMP)(void *)cpu_fail_stret : (IMP)(void *)fail;
}

// The hooks start with working values, because a program may call the one that it replaces.
static id no_proxy(id receiver, SEL selector) {
    (void)receiver, (void)selector;
    return nil;
}

static struct objc_slot *default_forward3(id receiver, SEL selector) {
    static _Thread_local struct objc_slot slot;
    slot.method = last_resort(receiver, selector, encoding_returns_in_memory(selector->types));
    return &slot;
}

static IMP default_forward2(id receiver, SEL selector) {
    const struct objc_slot *slot =
        (__objc_msg_forward3 ? __objc_msg_forward3 : default_forward3)(receiver, selector);
    return slot ? slot->method : NULL;
}

id (*objc_proxy_lookup)(id, SEL) = no_proxy;
IMP (*__objc_msg_forward2)(id, SEL) = default_forward2;
struct objc_slot *(*__objc_msg_forward3)(id, SEL) = default_forward3;

void objc_setForwardHandler(void *forward, void *forwardStret) {
    // There one handler can serve both, and programs give only that.
    if (CPU_IS_AARCH64 && !forwardStret) forwardStret = forward;
    store_release(&apple_handlers[false], (IMP)forward);
    store_release(&apple_handlers[true], (IMP)forwardStret);
}

bool forwarding_has_proxy_hook(void) { return objc_proxy_lookup && objc_proxy_lookup != no_proxy; }

bool forwarding_has_hook(void) {
    return (__objc_msg_forward2 && __objc_msg_forward2 != default_forward2) ||
           (__objc_msg_forward3 && __objc_msg_forward3 != default_forward3);
}

bool forwarding_ask_class_to_resolve(Class cls, SEL selector) {
    if (class_is(cls, CLASS_META))
        return RESPONDS(cls->sole_instance, "resolveClassMethod:") &&
               SEND_WITH(BOOL, cls->sole_instance, "resolveClassMethod:", selector);
    cls = class_visible(cls);
    return RESPONDS(cls, "resolveInstanceMethod:") &&
           SEND_WITH(BOOL, cls, "resolveInstanceMethod:", selector);
}

id forwarding_target(id receiver, SEL selector) {
    if (forwarding_has_proxy_hook()) return objc_proxy_lookup(receiver, selector);
    if (!RESPONDS(receiver, "forwardingTargetForSelector:")) return nil;
    return SEND_WITH(id, receiver, "forwardingTargetForSelector:", selector);
}

id forwarding_resolve(id receiver, Class cls, SEL selector) {
    if (forwarding_has_proxy_hook()) return objc_proxy_lookup(receiver, selector);
    // Whatever the class answers, it may have added the method.
    forwarding_ask_class_to_resolve(cls, selector);
    return receiver;
}

IMP forwarding_imp(id receiver, SEL selector, bool is_stret) {
    if (is_boxed(selector)) return boxed_adapter(object_getClass(receiver), selector, NULL, NULL);
    if (!forwarding_has_hook()) return last_resort(receiver, selector, is_stret);
    IMP imp = __objc_msg_forward2 ? __objc_msg_forward2(receiver, selector) : NULL;
    if (!imp && receiver && __objc_msg_forward3 != default_forward3)
        imp = default_forward2(receiver, selector);
    // Without a receiver, Foundation takes NULL to mean that it knows no signature.
    return imp || !receiver ? imp : last_resort(receiver, selector, is_stret);
}
