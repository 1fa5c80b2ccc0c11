// Invocations, and forwarding by way of them.
#include "core/invoking.h"

#include <autumn/languages.h>
#include <objc/message.h>
#include <pthread.h>

enum { RESULT, TARGET, SELECTOR };

// The frame follows.
typedef struct {
    Signature *signature;
    id *held; // After -retainArguments, what each slot owns.
} Invocation;

static Class invocation_class;

FAST_PATH void *place_of(const Invocation *invocation, size_t slot) {
    return (char *)(invocation + 1) + invocation->signature->slots[slot].offset;
}

FAST_PATH void copy_slot(void *to, const void *from, size_t size) {
    if (LIKELY(size == sizeof(void *)))
        memcpy(to, from, sizeof(void *));
    else if (size)
        memcpy(to, from, size);
}

SLOW_PATH static void hold(Invocation *invocation, size_t slot) {
    SlotKind kind = invocation->signature->slots[slot].kind;
    if (kind == PLAIN_SLOT) return;
    void **place = place_of(invocation, slot);
    id old = invocation->held[slot], value = *place;
    if (kind == C_STRING_SLOT && value)
        value = [[NSData alloc] initWithBytes:*place length:strlen(*place) + 1];
    if (kind != C_STRING_SLOT) value = kind == BLOCK_SLOT ? objc_retainBlock(value) : retain(value);
    *place = kind == C_STRING_SLOT ? (void *)[value bytes] : value;
    invocation->held[slot] = value;
    release(old);
}

FAST_PATH void set(Invocation *invocation, size_t slot, const void *value) {
    copy_slot(place_of(invocation, slot), value, invocation->signature->slots[slot].size);
    if (UNLIKELY(invocation->held)) hold(invocation, slot);
}

FAST_PATH void get(const Invocation *invocation, size_t slot, void *buffer) {
    copy_slot(buffer, place_of(invocation, slot), invocation->signature->slots[slot].size);
}

// As in Cocoa, an index of -1 means the result.
FAST_PATH size_t slot_for(const Invocation *invocation, NSInteger index, const void *buffer,
                          const char *where) {
    size_t slot = (size_t)index + 1, count = invocation->signature->count;
    if (slot >= count)
        raise_error(NSInvalidArgumentException, where, "index %ld is beyond the %zu arguments",
                    index, count - 1);
    if (invocation->signature->slots[slot].size) check_given(buffer, "the buffer", where);
    return slot;
}

FAST_PATH NSInvocation *create(Class cls, Signature *signature) {
    NSInvocation *invocation = class_createInstance(
        cls, greater(signature->frame_size, (1 + INTEGER_REGISTERS) * sizeof(void *)));
    FIELDS(Invocation, invocation)->signature = signature;
    return invocation;
}

SLOW_PATH static void invoke_slow(Invocation *invocation) {
    Signature *signature = invocation->signature;
    void *arguments[signature->count];
    list_arguments(signature, (char *)(invocation + 1), arguments);
    id target = *(id *)place_of(invocation, TARGET);
    if (target)
        check_given(*(SEL *)place_of(invocation, SELECTOR), "the selector",
                    "-[NSInvocation invoke]");
    // libffi writes with no barrier, and at least a word.
    max_align_t result[signature->slots[RESULT].size / sizeof(max_align_t) + 1];
    memset(result, 0, sizeof result);
    void *send = signature->returns_in_memory ? (void *)objc_msgSend_stret : (void *)objc_msgSend;
    if (target) autumn_plain_call(&signature->call_interface, send, result, arguments);
    set(invocation, RESULT, result);
}

// The frame has room for every register, and a method ignores those that it does not use.
FAST_PATH void invoke(Invocation *invocation) {
    void **words = place_of(invocation, TARGET);
    if (!invocation->signature->takes_only_words || !words[0] || !words[1])
        return invoke_slow(invocation);
    void *result = ((void *(*)(void *, void *, void *, void *, void *, void *))(
        void *)objc_msgSend)(words[0], words[1], words[2], words[3], words[4], words[5]);
    set(invocation, RESULT, &result);
}

static void finish_forwarding(NSInvocation *const *invocation) {
    // One that owns its result must outlive the return.
    FIELDS(Invocation, *invocation)->held ? (void)objc_autorelease(*invocation)
                                          : release(*invocation);
}

// libffi wants a small integer as a whole word.
static void widen(const ffi_type *type, void *result) {
    ffi_sarg *word = result;
    if (type == &ffi_type_sint8) *word = (ffi_sarg) * (int8_t *)result;
    if (type == &ffi_type_uint8) *word = *(uint8_t *)result;
    if (type == &ffi_type_sint16) *word = *(int16_t *)result;
    if (type == &ffi_type_uint16) *word = *(uint16_t *)result;
    if (type == &ffi_type_sint32) *word = *(int32_t *)result;
    if (type == &ffi_type_uint32) *word = *(uint32_t *)result;
}

typedef struct {
    void *first, *second;
} Words;

// libffi ignores what this returns. The collector keeps it alive for a sender that is foreign code.
static Words forward(ffi_cif *interface, void *result, void **arguments, void *context) {
    Signature *signature = context;
    AT_SCOPE_END(finish_forwarding) NSInvocation *object = create(invocation_class, signature);
    Invocation *invocation = FIELDS(Invocation, object);
    for (size_t i = TARGET; i < signature->count; i++) set(invocation, i, arguments[i - TARGET]);
    [*(id *)arguments[0] forwardInvocation:object];
    get(invocation, RESULT, result);
    if (signature->slots[RESULT].size < sizeof(ffi_arg)) widen(interface->rtype, result);
    return *(Words *)place_of(invocation, RESULT);
}

// libffi sets up its allocator at the first call, and tests for that without a lock.
static void prepare_closures(void) {
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &(void *){NULL});
    if (closure) ffi_closure_free(closure);
}

SLOW_PATH static IMP make_forwarder(Signature *signature) {
    [NSInvocation _prepareClosures];
    signature_check_callable(signature, "forwarding");
    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    if (!closure || ffi_prep_closure_loc(closure, &signature->interface, (void *)forward, signature,
                                         code) != FFI_OK)
        raise_error(NSMallocException, "forwarding", "libffi cannot make a closure");
    IMP rival = NULL;
    if (compare_and_swap(&signature->forwarder, &rival, (IMP)code)) return code;
    ffi_closure_free(closure);
    return rival;
}

IMP forwarding_function(id receiver, SEL selector) {
    if (!class_respondsToSelector(object_getClass(receiver),
                                  @selector(methodSignatureForSelector:)))
        return NULL;
    NSMethodSignature *found = [receiver methodSignatureForSelector:selector];
    if (!found) return NULL;
    Signature *signature = FIELDS(Signature, found);
    // A boxed method takes whatever it is sent.
    if (autumn_types_are_boxed(signature->slots[RESULT].type) && sel_getType_np(selector))
        signature =
            FIELDS(Signature, [NSMethodSignature signatureWithObjCTypes:sel_getType_np(selector)]);
    return load_acquire(&signature->forwarder) ?: make_forwarder(signature);
}

@implementation NSInvocation {
    Invocation fields;
}

+ (void)load {
    invocation_class = self;
}

+ (void)_prepareClosures {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_closures);
}

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature {
    check_given(signature, "the signature", __func__);
    signature_check_callable(FIELDS(Signature, signature), __func__);
    return autorelease(create(invocation_class, FIELDS(Signature, signature)));
}

- (instancetype)init {
    release(self);
    return nil;
}

- (NSMethodSignature *)methodSignature {
    return (NSMethodSignature *)((Class *)fields.signature - 1);
}

- (id)target {
    return *(id *)place_of(&fields, TARGET);
}

- (void)setTarget:(id)target {
    set(&fields, TARGET, &target);
}

- (SEL)selector {
    return *(SEL *)place_of(&fields, SELECTOR);
}

- (void)setSelector:(SEL)selector {
    *(SEL *)place_of(&fields, SELECTOR) = selector;
}

- (void)getArgument:(void *)buffer atIndex:(NSInteger)index {
    get(&fields, slot_for(&fields, index, buffer, __func__), buffer);
}

- (void)setArgument:(void *)value atIndex:(NSInteger)index {
    set(&fields, slot_for(&fields, index, value, __func__), value);
}

- (void)getReturnValue:(void *)buffer {
    get(&fields, slot_for(&fields, -1, buffer, __func__), buffer);
}

- (void)setReturnValue:(void *)value {
    set(&fields, slot_for(&fields, -1, value, __func__), value);
}

- (void)retainArguments {
    if (fields.held) return;
    size_t count = fields.signature->count;
    fields.held = memset(memory_take(count, sizeof(id), POINTERS), 0, count * sizeof(id));
    for (size_t i = 0; i < count; i++) hold(&fields, i);
}

- (BOOL)argumentsRetained {
    return fields.held != NULL;
}

- (void)invoke {
    invoke(&fields);
}

- (void)invokeWithTarget:(id)target {
    [self setTarget:target];
    invoke(&fields);
}

- (void)dealloc {
    for (size_t i = 0; fields.held && i < fields.signature->count; i++) release(fields.held[i]);
    if (fields.held) free(fields.held);
    object_dispose(self);
}

@end
