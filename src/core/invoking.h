// What method signatures, invocations and forwarding share.
#pragma once

#include "core/core.h"

#include <autumn/foundation.h>
#include <ffi.h>

enum { INTEGER_REGISTERS = 6, VECTOR_REGISTERS = 8 };

typedef enum { PLAIN_SLOT, OBJECT_SLOT, BLOCK_SLOT, C_STRING_SLOT } SlotKind;

// The result or an argument.
typedef struct {
    const char *type;
    size_t size, offset; // In an invocation's frame, where each has whole words.
    SlotKind kind;
    char code; // The first letter of the type, after its qualifiers.
    ffi_type record, *members[5];
} Slot;

// The ivar of an NSMethodSignature. There is one for each encoding, and it lasts for ever.
typedef struct {
    Slot *slots; // The result is first.
    size_t count, frame_size;
    const char *obstacle; // The first type that libffi cannot pass, if any.
    bool returns_in_memory;
    bool takes_only_words; // And returns at most one, so C can make the call.
    bool has_only_scalars; // And each goes in a register.
    ffi_cif interface, call_interface;
    size_t split_slot; // If not zero, a call passes this slot's two words as separate arguments.
    IMP forwarder;     // NULL until it is needed.
    const void *block_type; // Smalltalk's, likewise.
} Signature;

FAST_PATH bool is_real(const Slot *slot) { return slot->code == _C_DBL || slot->code == _C_FLT; }

// Lists the arguments in a frame for a call through `call_interface`. `list` has room for `count`.
FAST_PATH void list_arguments(const Signature *signature, char *frame, void **list) {
    for (size_t i = 1; i < signature->count; i++) {
        char *place = frame + signature->slots[i].offset;
        *list++ = place;
        if (UNLIKELY(i == signature->split_slot)) *list++ = place + sizeof(void *);
    }
}

// Raises if the encoding cannot be read.
autumn_type type_describe(const char *type, const char *where);
void signature_check_callable(const Signature *signature, const char *where);
// Nil if the class has no such method.
NSMethodSignature *signature_in_class(Class cls, SEL selector);

@interface NSInvocation ()
// Before each use of ffi_closure_alloc.
+ (void)_prepareClosures;
@end

// A function that sends the receiver -forwardInvocation:, or NULL if it gives no signature.
IMP forwarding_function(id receiver, SEL selector);
