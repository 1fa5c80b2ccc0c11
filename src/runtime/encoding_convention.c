// Compares method encodings.
#include "runtime/convention.h"

#include <stdlib.h>
#include <string.h>

ReturnKind encoding_return_kind(const char *types) {
    if (!types) return RETURNS_IN_REGISTERS;
    Signature signature = signature_of(types);
    return signature_next(&signature) ? return_kind(&signature) : RETURNS_IN_REGISTERS;
}

static bool travel_alike(const Signature *first, const Signature *second, bool is_result) {
    const Shape *one = &first->shape, *other = &second->shape;
    if (one->is_partial || other->is_partial) return true;
    return one->size == other->size && take_same_places(first, second, is_result);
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
