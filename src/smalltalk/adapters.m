// What the runtime calls when a boxed send meets a typed method, or the other way round.
#include "smalltalk/calls.h"

#include <objc/encoding.h>
#include <objc/message.h>

// Under the lock of the first. Nothing is ever removed, since a send may still be on its way.
static NSMutableDictionary *adapters; // By all that each depends on.
static NSMapTable *boxed_methods;     // By the adapters that lead to them.
static NSMapTable *lines;             // By boxed method.

// One method, as both sides see it.
typedef struct {
    IMP imp;
    SEL selector;
    Signature *signature;
    Ownership sender, method;
} Meeting;

static bool agrees_on_ownership(const Meeting *meeting) {
    return ownerships_agree(meeting->sender, meeting->method);
}

FAST_PATH id hand_over(const Meeting *meeting, id result) {
    if (LIKELY(meeting->sender.gives_result == meeting->method.gives_result)) return result;
    return meeting->sender.gives_result ? [result retain] : [result autorelease];
}

FAST_PATH id send_typed(const Meeting *meeting, id receiver, const id *arguments) {
    RELEASED_AT_END id taken = meeting->sender.takes_receiver ? receiver : nil;
    Hidden hidden = {{receiver, meeting->selector}, HIDDEN_IN_METHOD, meeting->method};
    id result = call_typed(meeting->signature, (void *)meeting->imp, hidden, arguments);
    return hand_over(meeting, meeting->signature->slots->code == _C_VOID ? receiver : result);
}

// `arguments` has the first four already.
static void gather_rest(id *arguments, size_t count, va_list rest) {
    for (size_t i = 4; i < count; i++) arguments[i] = va_arg(rest, id);
}

#define GATHER(arguments, count)                                                                   \
    id arguments[MOST_ARGUMENTS] = {first, second, third, fourth};                                 \
    va_list rest;                                                                                  \
    va_start(rest, fourth);                                                                        \
    gather_rest(arguments, count, rest);                                                           \
    va_end(rest)

static IMP adapter_to_typed(Meeting meeting) {
    size_t count = meeting.signature->count - 3;
    const Slot *slots = meeting.signature->slots;
    // Most of Foundation's messages are of this kind.
    if (count <= 1 && meeting.signature->has_only_scalars && !is_real(slots) &&
        !(count && is_real(&slots[3])) && agrees_on_ownership(&meeting) &&
        !meeting.method.takes_receiver)
        return imp_implementationWithBlock(^id(id receiver, id first) {
            void *argument = count ? unbox_word(&slots[3], first).pointer : NULL;
            void *result = ((void *(*)(id, SEL, void *))(void *)meeting.imp)(
                receiver, meeting.selector, argument);
            return slots->code == _C_VOID ? receiver : box(slots, &result);
        });
    if (count <= 4)
        return imp_implementationWithBlock(
            ^(id receiver, id first, id second, id third, id fourth) {
                return send_typed(&meeting, receiver, (id[]){first, second, third, fourth});
            });
    return imp_implementationWithBlock(
        ^(id receiver, id first, id second, id third, id fourth, ...) {
            GATHER(arguments, count);
            return send_typed(&meeting, receiver, arguments);
        });
}

// Smalltalk's may be any integer.
static id as_hash(id hash) {
    bool is_integer = read_number(hash).kind == INTEGER || read_number(hash).kind == LARGE;
    return is_integer ? [hash bitAnd:unsigned_object(UINT64_MAX)] : hash;
}

static IMP adapter_to_boxed(Meeting meeting, const char *line) {
    bool is_hash = strcmp(sel_getName(meeting.selector), "hash") == 0;
    return (IMP)function_for_entry(
        meeting.signature, HIDDEN_IN_METHOD, ^(id receiver, const id *arguments, size_t count) {
            if (meeting.method.takes_receiver && !meeting.sender.takes_receiver) [receiver retain];
            if (meeting.sender.takes_receiver && !meeting.method.takes_receiver)
                [receiver autorelease];
            for (unsigned rest = meeting.sender.taken_arguments; rest; rest &= rest - 1)
                [arguments[__builtin_ctz(rest)] autorelease];
            id result = call_boxed(meeting.imp, receiver, meeting.selector, arguments, count);
            if (is_hash && !(st_is_small(result) && st_value(result) >= 0))
                result = as_hash(result);
            if (line) autumn_smalltalk_line = line;
            return hand_over(&meeting, result);
        });
}

static bool needs_no_adapter(const Meeting *meeting, bool is_from_smalltalk) {
    const Slot *slots = meeting->signature->slots;
    for (size_t i = 3; i < meeting->signature->count; i++)
        if (slots[i].kind != OBJECT_SLOT) return false;
    bool result_suits = is_from_smalltalk
                            ? slots->code == _C_ID || slots->code == _C_CLASS
                            : slots->kind == OBJECT_SLOT || (slots->code == _C_VOID && collecting);
    return result_suits && agrees_on_ownership(meeting);
}

// `types` are those of the typed side.
static Meeting meet(Class cls, const char *name, IMP imp, const char *types,
                    bool is_from_smalltalk) {
    Signature *signature = signature_for_calls(types);
    if (signature->count != count_colons(name) + 3 || signature->count > MOST_ARGUMENTS + 3)
        raise_at_line([STWrongArgumentCount class], @"#%s cannot be sent with the types \"%s\"",
                      name, types);
    Ownership boxed = ownership_by_name(name), typed = ownership_of_typed(cls, name, types);
    // A method may pass its _cmd on to an object of the other language.
    SEL selector = sel_registerTypedName_np(name, is_from_smalltalk ? types : BOXED_TYPES);
    return (Meeting){imp, selector, signature, is_from_smalltalk ? boxed : typed,
                     is_from_smalltalk ? typed : boxed};
}

static IMP make_adapter(Class cls, const char *name, IMP imp, const char *types,
                        bool is_from_smalltalk) {
    @try {
        Meeting meeting = meet(cls, name, imp, types, is_from_smalltalk);
        if (needs_no_adapter(&meeting, is_from_smalltalk)) return imp;
        if (is_from_smalltalk) return adapter_to_typed(meeting);
        IMP adapter = adapter_to_boxed(meeting, NSMapGet(lines, (void *)imp));
        NSMapInsert(boxed_methods, (void *)adapter, (void *)imp);
        return adapter;
    } @catch (NSException *obstacle) {
        // A lookup must not throw, so this waits for the call.
        NSString *text = [(id)obstacle messageText];
        return imp_implementationWithBlock(^{
            raise_at_line([STConversionError class], @"%@", text);
        });
    }
}

static IMP adapter_for(Class cls, const char *name, IMP imp, const char *types,
                       bool is_from_smalltalk) {
    @autoreleasepool {
        NSString *key = [NSString
            stringWithFormat:@"%p %d %s %s", (void *)imp, class_isMetaClass(cls), name, types];
        @synchronized(adapters) {
            void *boxed = is_from_smalltalk ? NSMapGet(boxed_methods, (void *)imp) : NULL;
            if (boxed) return (IMP)boxed;
            if (!adapters[key])
                adapters[key] =
                    [NSValue valueWithPointer:(void *)make_adapter(cls, name, imp, types,
                                                                   is_from_smalltalk)];
            return (IMP)[adapters[key] pointerValue];
        }
    }
}

@implementation STMessage {
  @package
    id selector, arguments;
}

- (ST_BOXED)selector {
    return selector;
}

- (ST_BOXED)arguments {
    return arguments;
}

- (ST_BOXED)sendTo:(id)receiver {
    id spread[MOST_ARGUMENTS] = {0};
    return perform(receiver, selector, spread, spread_arguments(arguments, spread));
}

- (void)dealloc {
    [arguments release];
    [super dealloc];
}

@end

static bool has_method(id receiver, SEL selector) {
    return class_respondsToSelector(object_getClass(receiver), selector);
}

static id send_missing(id receiver, SEL selector, id first, id second, id third, id fourth, ...) {
    const char *name = sel_getName(selector);
    size_t count = count_colons(name);
    GATHER(arguments, count);
    SEL plain = sel_registerName(name);
    // If the receiver has the method, this was a send to super.
    bool may_forward = has_method(receiver, @selector(methodSignatureForSelector:)) &&
                       !has_method(receiver, plain);
    NSMethodSignature *found = may_forward ? [receiver methodSignatureForSelector:plain] : nil;
    if (found) {
        const Signature *signature = FIELDS(Signature, found);
        NSMutableString *types = [NSMutableString string];
        for (size_t i = 0; i < signature->count; i++)
            [types appendFormat:@"%s", signature->slots[i].type];
        void *send =
            signature->returns_in_memory ? (void *)objc_msgSend_stret : (void *)objc_msgSend;
        Meeting meeting =
            meet(object_getClass(receiver), name, (IMP)send, [types UTF8String], true);
        return send_typed(&meeting, receiver, arguments);
    }
    Ownership ownership = ownership_by_name(name);
    if (ownership.takes_receiver) [receiver autorelease];
    bool is_passed_up = sel_isEqual(plain, @selector(doesNotUnderstand:));
    if (is_passed_up && is_kind(first, [STMessage class]))
        raise_not_understood(receiver, selector_of(((STMessage *)first)->selector));
    if (is_passed_up || !has_method(receiver, @selector(doesNotUnderstand:)))
        raise_not_understood(receiver, selector);
    STMessage *message = [[STMessage new] autorelease];
    message->selector = symbol_named(name);
    message->arguments = autumn_smalltalk_array((long)count);
    for (size_t i = 0; i < count; i++) autumn_smalltalk_append(message->arguments, arguments[i]);
    id result = [receiver doesNotUnderstand:message];
    return ownership.gives_result ? [result retain] : result;
}

static void refuse_untyped(id receiver, SEL selector) {
    raise_at_line([STConversionError class],
                  @"Objective-C sent #%s to super, which gives no types; the Smalltalk that has it "
                  @"must <import:> the header that declares it",
                  sel_getName(selector));
}

static IMP adapt(Class cls, SEL selector, IMP imp, const char *types) {
    if (!imp) return (IMP)(void *)send_missing;
    if (!sel_getType_np(selector)) return (IMP)(void *)refuse_untyped;
    bool is_from_smalltalk = autumn_types_are_boxed(sel_getType_np(selector));
    return adapter_for(cls, sel_getName(selector), imp,
                       is_from_smalltalk ? types : sel_getType_np(selector), is_from_smalltalk);
}

// The types that code which sends the selector without any will expect, or NULL.
static const char *expected_types(Class cls, SEL selector) {
    while ((cls = class_getSuperclass(cls))) {
        const char *types = method_getTypeEncoding(class_getInstanceMethod(cls, selector));
        if (!types) break;
        if (!autumn_types_are_boxed(types)) return types;
    }
    // Sorting sends this to objects of any class.
    return sel_isEqual(selector, @selector(compare:)) ? "q24@0:8@16" : NULL;
}

void autumn_smalltalk_adopt(Class owner, const ST_Method *methods) {
    for (; methods->name; methods++) {
        Class cls = *methods->name == '+' ? object_getClass(owner) : owner;
        SEL selector = sel_registerName(methods->name + 1);
        Method method = class_getInstanceMethod(cls, selector);
        if (!autumn_types_are_boxed(method_getTypeEncoding(method))) continue;
        IMP imp = method_getImplementation(method);
        @synchronized(adapters) {
            NSMapInsert(lines, (void *)imp, methods->line);
        }
        const char *types = methods->types ?: expected_types(cls, selector);
        if (types)
            autumn_shadow_method(cls, selector,
                                 adapter_for(cls, methods->name + 1, imp, types, false), types);
    }
}

id perform(id receiver, id name, const id *arguments, size_t count) {
    const Sending *sending = sending_for(name);
    size_t wanted = sending->argument_count;
    if (count != wanted)
        raise_at_line([STWrongArgumentCount class], @"#%s takes %zu argument%s, not %zu",
                      sel_getName(sending->plain), wanted, wanted == 1 ? "" : "s", count);
    if (!receiver || receiver == autumn_smalltalk_undefined)
        receiver = sending->reaches_nil ? autumn_smalltalk_undefined : nil;
    if (sending->is_counting) raise_not_understood(receiver, sending->plain);
    if (sending->ownership.takes_receiver) retain(receiver);
    id result = call_boxed((IMP)(void *)objc_msgSend, receiver, sending->boxed, arguments, count);
    return sending->ownership.gives_result ? [result autorelease] : result;
}

void start_adapters(void) {
    NSPointerFunctionsOptions addresses =
        NSPointerFunctionsOpaqueMemory | NSPointerFunctionsOpaquePersonality;
    adapters = [NSMutableDictionary new];
    boxed_methods = [[NSMapTable alloc] initWithKeyOptions:addresses
                                              valueOptions:addresses
                                                  capacity:0];
    lines = [[NSMapTable alloc] initWithKeyOptions:addresses valueOptions:addresses capacity:0];
    autumn_set_adapter(adapt);
}
