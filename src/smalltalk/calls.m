#include "smalltalk/calls.h"

Signature *signature_for_calls(const char *types) {
    Signature *signature = FIELDS(Signature, [NSMethodSignature signatureWithObjCTypes:types]);
    if (signature->obstacle)
        raise_at_line([STConversionError class], @"a value of the C type \"%s\" cannot be passed",
                      signature->obstacle);
    return signature;
}

size_t spread_arguments(id list, id *arguments) {
    if (!is_kind(list, [NSArray class])) raise_unfit(list, "an array of arguments");
    size_t count = [list count];
    if (count > MOST_ARGUMENTS)
        raise_at_line([STWrongArgumentCount class], @"there are more than %d arguments",
                      MOST_ARGUMENTS);
    // The call may change the array.
    for (size_t i = 0; i < count; i++) arguments[i] = [[from_element(list[i]) retain] autorelease];
    return count;
}

// The collector publishes what foreign code is given, but does not follow libffi's list that far.
static void publish(const char *frame, size_t size) {
    __attribute__((unused)) static _Thread_local void *volatile passing;
    for (size_t offset = 0; collecting && offset < size; offset += sizeof(void *))
        passing = *(void *const *)(frame + offset);
    passing = NULL;
}

id call_through_libffi(const Signature *signature, void *function, Hidden hidden,
                       const id *arguments) {
    // The result is first, and libffi writes at least a word of it.
    max_align_t room[signature->frame_size / sizeof(max_align_t) + 1];
    max_align_t result[signature->slots->size / sizeof(max_align_t) + 1];
    char *frame = memset(room, 0, sizeof room);
    for (size_t i = 1; i < signature->count; i++) {
        const Slot *slot = &signature->slots[i];
        if (i <= hidden.count)
            *(void **)(frame + slot->offset) = hidden.words[i - 1];
        else
            unbox(slot, *arguments++, frame + slot->offset);
    }
    if (hidden.callee.takes_receiver) retain(hidden.words[0]);
    for (unsigned rest = hidden.callee.taken_arguments; rest; rest &= rest - 1)
        retain(*(id *)(frame + signature->slots[1 + hidden.count + __builtin_ctz(rest)].offset));
    void *list[signature->count];
    list_arguments(signature, frame, list);
    ffi_cif *interface = (ffi_cif *)&signature->call_interface;
    if (hidden.count == HIDDEN_IN_METHOD) {
        autumn_plain_call(interface, (void (*)(void))function, result, list);
    } else {
        publish(frame, signature->frame_size);
        ffi_call(interface, (void (*)(void))function, result, list);
    }
    return box(signature->slots, result);
}

id call_boxed(IMP imp, id receiver, SEL selector, const id *arguments, size_t count) {
    _Static_assert(MOST_ARGUMENTS == 16, "each is named below");
#define FOUR(first)                                                                                \
    arguments[first], arguments[(first) + 1], arguments[(first) + 2], arguments[(first) + 3]
    id (*function)(id, SEL, ...) = (void *)imp;
    return count <= 4 ? function(receiver, selector, FOUR(0))
                      : function(receiver, selector, FOUR(0), FOUR(4), FOUR(8), FOUR(12));
}

// A variadic function's prototype leaves the types of the rest to the values. One that takes an
// object among its fixed parameters, as NSLog does, gets strings as objects too.
static const Signature *signature_with_rest(const Signature *fixed, const char *types,
                                            const id *arguments, size_t count) {
    bool takes_objects = false;
    for (size_t i = 1; i < fixed->count; i++) takes_objects |= fixed->slots[i].code == _C_ID;
    NSMutableString *whole = [NSMutableString stringWithUTF8String:types];
    for (size_t i = fixed->count - 1; i < count; i++) {
        id each = arguments[i];
        NumberKind kind = tag_of(each) == ST_CHARACTER ? INTEGER : read_number(each).kind;
        bool is_pointer = is_kind(each, [NSValue class]) || is_kind(each, [NSMutableData class]);
        [whole appendString:kind == REAL                      ? @"d"
                            : kind != NO_NUMBER               ? @"q"
                            : takes_objects                   ? @"@"
                            : is_kind(each, [NSString class]) ? @"r*"
                            : is_pointer                      ? @"^v"
                                                              : @"@"];
    }
    return signature_for_calls([whole UTF8String]);
}

id autumn_smalltalk_call(void **cache, const char *types, void *function, unsigned taken, int count,
                         ...) {
    const Signature *signature = load_acquire(cache);
    if (UNLIKELY(!signature))
        store_release(cache, (void *)(signature = signature_for_calls(types)));
    id arguments[MOST_ARGUMENTS] = {0};
    va_list rest;
    va_start(rest, count);
    for (int i = 0; i < count; i++) arguments[i] = va_arg(rest, id);
    va_end(rest);
    if (UNLIKELY((size_t)count >= signature->count))
        signature = signature_with_rest(signature, types, arguments, count);
    return call_typed(signature, function, (Hidden){.callee.taken_arguments = taken}, arguments);
}
