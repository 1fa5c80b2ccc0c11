// The slow half of a send, in order: initialise, search, resolve or redirect, forward, fail.
#include "runtime/dispatch.h"

#include "heap/lone.h"
#include "os/checker.h"
#include "os/cpu.h"
#include "runtime/boxed.h"
#include "runtime/cache.h"
#include "runtime/callbacks.h"
#include "runtime/encoding.h"
#include "runtime/forwarding.h"
#include "runtime/initialize.h"
#include "runtime/methods.h"

#include <objc/encoding.h>
#include <objc/hooks.h>
#include <string.h>

// The assembly counts this down at each hit away from a home slot, and comes here below zero. A hot
// selector is thus the likely one to be promoted.
enum { SEARCHES_BETWEEN_PROMOTIONS = 4099, MOST_REDIRECTIONS = 1 << 20 };
__attribute__((used)) _Thread_local int dispatch_searches_left = SEARCHES_BETWEEN_PROMOTIONS;

static bool is_first_mismatch(SEL selector) {
    static Cache *reported = (Cache *)&empty_cache;
    if (cache_find(&reported, selector_key(selector))) return false;
    LOCK_RUNTIME_FOR_SCOPE;
    bool is_first = !cache_find(&reported, selector->key);
    cache_set(&reported, selector->key, selector);
    return is_first;
}

static IMP warn_of_mismatch(Class cls, SEL selector, struct objc_slot2 *found) {
    Method method = (Method)found;
    if (is_first_mismatch(selector))
        report("%c[%s %s] was sent with types %s, but the method has types %s",
               class_is(cls, CLASS_META) ? '+' : '-', cls->name, selector_name(selector),
               selector->types, method->selector->types);
    return method->imp;
}

IMP (*_objc_selector_type_mismatch2)(Class, SEL, struct objc_slot2 *) = warn_of_mismatch;
struct objc_slot *(*_objc_selector_type_mismatch)(Class, SEL, struct objc_slot *);

static IMP choose_for_mismatch(Class cls, SEL selector, Method method) {
    if (_objc_selector_type_mismatch2 && _objc_selector_type_mismatch2 != warn_of_mismatch)
        return _objc_selector_type_mismatch2(cls, selector, (struct objc_slot2 *)method);
    if (!_objc_selector_type_mismatch)
        return warn_of_mismatch(cls, selector, (struct objc_slot2 *)method);
    struct objc_slot slot = {
        .types = method->selector->types, .method = method->imp, .selector = selector};
    return _objc_selector_type_mismatch(cls, selector, &slot)->method;
}

// ThreadSanitizer would not see that a send through the cache follows +initialize.
static bool may_cache(Class cls) {
    return class_is(cls, CLASS_INITIALIZED) && !has_thread_sanitizer();
}

static void cache_send(Class cls, SEL selector, IMP imp) {
    uintptr_t key = selector_key(selector);
    class_note_caching(cls);
    cache_set(&cls->sends, key, (void *)imp);
    if (dispatch_searches_left < 0) cache_promote(&cls->sends, key);
    store_release(&cls->send_mask, cls->sends->mask);
    dispatch_searches_left = SEARCHES_BETWEEN_PROMOTIONS;
}

// The adapter is made outside the lock, so the method may have changed meanwhile.
static IMP adapt(Class cls, SEL selector, Method method, IMP imp) {
    IMP adapter =
        boxed_adapter(cls, selector, imp, method->extended_types ?: method->selector->types);
    PROBE("dispatch: made adapter");
    if (!may_cache(cls)) return adapter;
    LOCK_RUNTIME_FOR_SCOPE;
    if ((method_search(cls, selector).method == method && method->imp == imp) ||
        !SAFEGUARD("adapter is current"))
        cache_send(cls, selector, adapter);
    return adapter;
}

Destination dispatch_existing(Class cls, SEL selector) {
    Lookup lookup = method_lookup(cls, selector);
    if (!lookup.method) return (Destination){NULL, NULL};
    IMP imp = load_acquire(&lookup.method->imp);
    tell_acquire(lookup.method);
    // An untyped send takes a boxed method as it is, but never finds it in the cache.
    if (!lookup.mismatched || !selector->types) return (Destination){imp, lookup.method};
    return (Destination){needs_adapter(selector, lookup.method)
                             ? adapt(cls, selector, lookup.method, imp)
                             : choose_for_mismatch(cls, selector, lookup.method),
                         NULL};
}

static Destination search_and_cache(Class cls, SEL selector) {
    // What is known to be missing or mismatched needs no lock here.
    if (may_cache(cls) && !method_is_known_not_to_fit(cls, selector)) {
        LOCK_RUNTIME_FOR_SCOPE;
        Lookup lookup = method_search(cls, selector);
        if (lookup.method && !lookup.mismatched) {
            PROBE("dispatch: found method");
            cache_send(cls, selector, lookup.method->imp);
            return (Destination){lookup.method->imp, lookup.method};
        }
    }
    return dispatch_existing(cls, selector);
}

// Clang gives a send to super no types. If it meets a boxed method, it is taken to have those of
// the override that made it. Without one, the adapter is left to refuse.
static Destination adapt_for_super(const Message *message, Destination found) {
    SEL override = method_lookup(class_of(message->receiver), message->selector).method->selector;
    if (override->types && !is_boxed(override)) return dispatch_existing(message->start, override);
    return (Destination){
        boxed_adapter(message->start, message->selector, found.imp, found.method->selector->types),
        NULL};
}

static Class receiving_class(const Message *message) {
    Class cls = class_of(message->receiver);
    if (!cls)
        fatal("%s was sent to %p, but no class is registered for pointers with tag %d%s",
              selector_name(message->selector), (void *)message->receiver,
              (int)((uintptr_t)message->receiver & OBJC_SMALL_OBJECT_MASK),
              ((uintptr_t)message->receiver & OBJC_SMALL_OBJECT_MASK) == 4
                  ? ", which short string literals have"
                  : "");
    if (class_is(cls, CLASS_ZOMBIE))
        runtime_callbacks.zombie_was_sent(message->receiver, message->selector);
    if (UNLIKELY(cls == epitaph)) {
        checker_see_read(message->receiver);
        fatal("%s was sent to %p, which is already freed", selector_name(message->selector),
              (void *)message->receiver);
    }
    class_initialize(cls);
    return message->start ? message->start : cls;
}

// Returns whether the message now has another receiver to try.
static bool redirect(Message *message, id target, unsigned *redirections) {
    if (!target || target == message->receiver || !message->can_redirect) return false;
    if (++*redirections > MOST_REDIRECTIONS)
        fatal("%s is forwarded in a circle that includes an instance of %s",
              selector_name(message->selector), object_getClassName(target));
    message->receiver = target;
    message->start = Nil;
    return true;
}

// For a caller that keeps its receiver: a function that redirects or forwards when it is called.
static IMP forwarding_trampoline(bool is_stret) {
    return (IMP)(void *)(is_stret ? cpu_forward_stret : cpu_forward);
}

static IMP redirecting_imp(const Message *message, id target) {
    Method method = class_getInstanceMethod(class_of(target), message->selector);
    bool is_stret =
        message->is_stret || (method && encoding_returns_in_memory(method->selector->types));
    return forwarding_trampoline(is_stret);
}

// The compiler assumes that a lookup for super cannot throw, and does not say how the method
// returns. So forwarding waits for the call, which follows at once and is recognised by this.
typedef struct {
    id receiver, target;
    SEL selector;
} Deferred;
static _Thread_local Deferred deferred;

// The compiler zeroes such a result itself, but only if the receiver is nil.
__attribute__((used)) void *dispatch_zero_result(void *result, id receiver, SEL selector) {
    (void)receiver;
    return selector->types ? memset(result, 0, objc_sizeof_type(selector->types)) : result;
}

static Destination answer_as_nil(const Message *message) {
    runtime_callbacks.will_answer_as_nil(message->receiver, message->selector);
    bool is_stret = message->is_stret || encoding_returns_in_memory(message->selector->types);
    return (Destination){
        is_stret ? (IMP)(void *)cpu_zero_result : dispatch_nil_imp(message->selector), NULL};
}

Destination dispatch_resolve(Message *message) {
    for (unsigned redirections = 0;;) {
        id receiver = message->receiver;
        SEL selector = message->selector;
        Class cls = receiving_class(message);
        // No send to a forwarding target will consult its send cache, so there is none to fill.
        Destination found =
            redirections ? dispatch_existing(cls, selector) : search_and_cache(cls, selector);
        if (message->start && found.method && needs_adapter(selector, found.method))
            return adapt_for_super(message, found);
        if (found.imp) return found;
        if (UNLIKELY(class_is(cls, CLASS_ANSWERS_AS_NIL))) return answer_as_nil(message);
        id target = forwarding_resolve(receiver, cls, selector);
        if (target == receiver && (found = search_and_cache(cls, selector)).imp) return found;
        if (!message->can_redirect) {
            message->is_stret = encoding_returns_in_memory(selector->types);
            if (message->start) {
                deferred = (Deferred){receiver, target, selector};
                return (Destination){forwarding_trampoline(message->is_stret), NULL};
            }
        }
        if (!forwarding_has_proxy_hook()) target = forwarding_target(receiver, selector);
        if (redirect(message, target, &redirections)) continue;
        if (target && target != receiver)
            return (Destination){redirecting_imp(message, target), NULL};
        return (Destination){forwarding_imp(receiver, selector, message->is_stret), NULL};
    }
}

// The three entries from the assembly. Each may replace the receiver that the method will get.
__attribute__((used)) IMP dispatch_send_slow(id *receiver, SEL selector, bool is_stret);
__attribute__((used)) IMP dispatch_super_slow(id *receiver, SEL selector, bool is_stret);
__attribute__((used)) IMP dispatch_forward_slow(id *receiver, SEL selector, bool is_stret);

static IMP nil_imp_for_assembly(SEL selector, bool is_stret) {
    return is_stret ? (IMP)(void *)cpu_return_zero_stret : dispatch_nil_imp(selector);
}

static IMP resolve_for_assembly(id *receiver, Message message) {
    IMP imp = dispatch_resolve(&message).imp;
    *receiver = message.receiver;
    return imp;
}

IMP dispatch_send_slow(id *receiver, SEL selector, bool is_stret) {
    return resolve_for_assembly(receiver, (Message){*receiver, selector, Nil, is_stret, true});
}

IMP dispatch_super_slow(id *receiver, SEL selector, bool is_stret) {
    const struct objc_super *super = (struct objc_super *)*receiver;
    *receiver = super->receiver;
    if (!*receiver) return nil_imp_for_assembly(selector, is_stret);
    const CacheEntry *entry = cache_find_send(super->super_class, selector);
    if (entry) return (IMP)load_acquire(&entry->value);
    return resolve_for_assembly(receiver,
                                (Message){*receiver, selector, super->super_class, is_stret, true});
}

static bool is_deferred_call(const id *arguments) {
    return arguments[0] == deferred.receiver && (SEL)arguments[1] == deferred.selector;
}

// The search is skipped: the receiver may well have the method, and have passed it on to super.
// `receiver` points into the saved argument registers.
IMP dispatch_forward_slow(id *receiver, SEL selector, bool is_stret) {
    if (!*receiver) return nil_imp_for_assembly(selector, is_stret);
    if (!is_stret && deferred.receiver && !is_deferred_call(receiver) &&
        is_deferred_call(receiver + 1))
        return dispatch_forward_slow(receiver + 1, deferred.selector, true);
    bool hook_has_answered = is_deferred_call(receiver) && forwarding_has_proxy_hook();
    deferred.receiver = nil;
    id target = hook_has_answered ? deferred.target : forwarding_target(*receiver, selector);
    if (!target || target == *receiver) return forwarding_imp(*receiver, selector, is_stret);
    return resolve_for_assembly(receiver, (Message){target, selector, Nil, is_stret, true});
}

IMP dispatch_nil_imp(SEL selector) {
    static void (*const by_kind[])(void) = {
        [RETURNS_IN_REGISTERS] = cpu_return_zero,
        [RETURNS_IN_MEMORY] = cpu_return_zero_stret,
        [RETURNS_LONG_DOUBLE] = cpu_return_zero_fpret,
        [RETURNS_COMPLEX_LONG_DOUBLE] = cpu_return_zero_fp2ret,
    };
    return (IMP)(void *)by_kind[encoding_return_kind(selector->types)];
}

static IMP implementation_in_class(Class cls, SEL selector, bool is_stret) {
    if (!cls || !selector) return NULL;
    IMP imp = dispatch_existing(cls, selector).imp;
    if (!imp && !forwarding_has_proxy_hook() && forwarding_ask_class_to_resolve(cls, selector))
        imp = dispatch_existing(cls, selector).imp;
    if (imp) return imp;
    if (forwarding_has_hook()) return forwarding_imp(nil, selector, is_stret);
    is_stret |= encoding_returns_in_memory(selector->types);
    return forwarding_trampoline(is_stret);
}

IMP class_getMethodImplementation(Class cls, SEL name) {
    return implementation_in_class(cls, name, false);
}

IMP class_getMethodImplementation_stret(Class cls, SEL name) {
    return implementation_in_class(cls, name, true);
}
