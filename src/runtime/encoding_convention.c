// Compares method encodings, and classifies their types by the x86-64 System V rules.
//
// An encoding does not say that a struct is packed or that a C++ class has a destructor, so those
// are classified as the plain struct with the same members.
#include "runtime/encoding.h"
#include "runtime/encoding_parser.h"

#include <objc/objc-types.h>
#include <stdlib.h>
#include <string.h>

static bool is_in_memory(const Shape *shape) {
    return shape->size > SHAPE_REGISTER_BYTES || shape->needs_memory;
}

static ReturnKind return_kind(const Signature *result) {
    const char *code = skip_qualifiers(result->start);
    if (code[0] == _C_VECTOR) return RETURNS_IN_REGISTERS;
    if (code[0] == _C_COMPLEX && code[1] == _C_LNG_DBL) return RETURNS_COMPLEX_LONG_DOUBLE;
    if (is_in_memory(&result->shape)) return RETURNS_IN_MEMORY;
    return shape_word_class(&result->shape, 0) == WORD_X87 ? RETURNS_LONG_DOUBLE
                                                           : RETURNS_IN_REGISTERS;
}

ReturnKind encoding_return_kind(const char *types) {
    if (!types) return RETURNS_IN_REGISTERS;
    Signature signature = signature_of(types);
    return signature_next(&signature) ? return_kind(&signature) : RETURNS_IN_REGISTERS;
}

static bool is_vector(const Signature *type) { return *skip_qualifiers(type->start) == _C_VECTOR; }

static bool travel_alike(const Signature *first, const Signature *second, bool is_result) {
    const Shape *one = &first->shape, *other = &second->shape;
    if (one->is_partial || other->is_partial) return true;
    if (one->size != other->size) return false;
    if (is_result && return_kind(first) != return_kind(second)) return false;
    // A vector takes one wide register where a struct of its size takes two, or the stack.
    if (one->size > sizeof(double) && is_vector(first) != is_vector(second)) return false;
    if (is_in_memory(one) != is_in_memory(other)) return false;
    if (is_in_memory(one))
        return is_result || round_up_size(one->align, 8) == round_up_size(other->align, 8);
    return shape_word_class(one, 0) == shape_word_class(other, 0) &&
           shape_word_class(one, 1) == shape_word_class(other, 1);
}

static bool is_readable(const char *types) {
    Signature signature = signature_of(types);
    while (signature_next(&signature)) continue;
    return *types && !signature.reader.fault;
}

bool encodings_share_convention(const char *first, const char *second) {
    if (first == second || !first || !second || strcmp(first, second) == 0) return true;
    Signature one = signature_of(first), other = signature_of(second);
    for (bool is_result = true;; is_result = false) {
        bool has_one = signature_next(&one), has_other = signature_next(&other);
        if (!has_one && !has_other) return true;
        if (has_one != has_other || !travel_alike(&one, &other, is_result))
            return !is_readable(first) || !is_readable(second);
    }
}

static bool is_object(const Signature *signature) {
    char code = *skip_qualifiers(signature->start);
    return code == '@' || code == '#';
}

bool encodings_agree_on_objects(const char *first, const char *second) {
    if (first == second || !first || !second || strcmp(first, second) == 0) return true;
    Signature one = signature_of(first), other = signature_of(second);
    while (signature_next(&one) && signature_next(&other))
        if (is_object(&one) != is_object(&other)) return false;
    return true;
}

// Each buffer has room for its encoding.
static bool essences_equal(const char *first, char *first_buffer, const char *second,
                           char *second_buffer) {
    Signature one = signature_of(first), other = signature_of(second);
    for (;;) {
        one.reader.essence = first_buffer;
        other.reader.essence = second_buffer;
        bool has_one = signature_next(&one), has_other = signature_next(&other);
        if (one.reader.fault || other.reader.fault || has_one != has_other) return false;
        if (!has_one) return true;
        ptrdiff_t length = one.reader.essence - first_buffer;
        if (length != other.reader.essence - second_buffer) return false;
        if (memcmp(first_buffer, second_buffer, length) != 0) return false;
    }
}

bool encodings_equal(const char *first, const char *second) {
    if (!first || !second) return first == second;
    if (strcmp(first, second) == 0) return true;
    size_t first_length = strlen(first), room = first_length + strlen(second);
    char small[512];
    char *buffer = room <= sizeof small ? small : malloc(room);
    bool are_equal = buffer && essences_equal(first, buffer, second, buffer + first_length);
    if (buffer != small) free(buffer);
    return are_equal;
}
