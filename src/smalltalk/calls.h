// Calls between Smalltalk and typed code, in both directions.
#pragma once

#include "smalltalk/boxing.h"

// Raises if there can be no such call.
Signature *signature_for_calls(const char *types);

// Copies an array's elements to where there is room for the most arguments. Gives their count.
size_t spread_arguments(id list, id *arguments);

// `types` start with the result's. For a class method, `cls` is the metaclass.
Ownership ownership_of_typed(Class cls, const char *name, const char *types);

#pragma mark From Smalltalk

enum { HIDDEN_IN_BLOCK = 1, HIDDEN_IN_METHOD = 2 };

// The first parameters, such as the receiver, which are passed as they are.
typedef struct {
    void *words[2];
    size_t count;
    Ownership callee; // It gets the counts that it takes once nothing can raise.
} Hidden;

id call_through_libffi(const Signature *signature, void *function, Hidden hidden,
                       const id *arguments);

// The result is boxed, and is nil for void.
FAST_PATH id call_typed(const Signature *signature, void *function, Hidden hidden,
                        const id *arguments) {
    if (UNLIKELY(!signature->has_only_scalars || hidden.callee.taken_arguments))
        return call_through_libffi(signature, function, hidden, arguments);
    // A function ignores the registers that it does not use.
    void *words[INTEGER_REGISTERS] = {hidden.words[0], hidden.words[1]};
    double reals[VECTOR_REGISTERS] = {0};
    size_t word_count = hidden.count, real_count = 0;
    for (size_t i = 1 + hidden.count; i < signature->count; i++) {
        const Slot *slot = &signature->slots[i];
        Word word = unbox_word(slot, *arguments++);
        if (is_real(slot))
            reals[real_count++] = word.real;
        else
            words[word_count++] = word.pointer;
    }
    if (UNLIKELY(hidden.callee.takes_receiver)) retain(words[0]);
#define WORDS words[0], words[1], words[2], words[3], words[4], words[5]
#define REALS reals[0], reals[1], reals[2], reals[3], reals[4], reals[5], reals[6], reals[7]
    void *(*for_word)(void *, ...) = function;
    double (*for_real)(void *, ...) = function;
    Word result = is_real(signature->slots)
                      ? (Word){.real = for_real(WORDS, REALS)}
                      : (Word){.pointer = real_count ? for_word(WORDS, REALS) : for_word(WORDS)};
#undef WORDS
#undef REALS
    return box(signature->slots, &result);
}

#pragma mark Into Smalltalk

// Calls a boxed method. `arguments` has room for the most, and starts as all nil.
id call_boxed(IMP imp, id receiver, SEL selector, const id *arguments, size_t count);

// Sends a message whose name is known only now. The result is not owned.
id perform(id receiver, id name, const id *arguments, size_t count);

// It is given the receiver or the block, and the boxed arguments as for call_boxed. It gives the
// result, after setting the line that is to be named if that does not fit.
typedef id (^Entry)(id receiver, const id *arguments, size_t count);

// A function with the signature, for a method or for a block. It lasts for ever.
void *function_for_entry(Signature *signature, size_t hidden_count, Entry entry);

// A block of the type "@?<...>" that calls the given one. For a bare "@?" it is the same block.
id block_with_type(id block, const char *type);
