// C's layout rules. Sizes never exceed PTRDIFF_MAX, so the sum of two cannot wrap.
#include "runtime/encoding_shape.h"

#include <limits.h>
#include <objc/objc-types.h>

static uint16_t bytes_below(size_t end) {
    return end < SHAPE_REGISTER_BYTES ? (1u << end) - 1 : UINT16_MAX;
}

#define SCALAR(type, bytes)                                                                        \
    (&(const Shape){.size = sizeof(type),                                                          \
                    .align = _Alignof(type),                                                       \
                    .bytes = (1u << sizeof(type)) - 1,                                             \
                    .uniform = {offsetof(Shape, bytes) == offsetof(Shape, integer_bytes)           \
                                    ? NOT_UNIFORM                                                  \
                                    : sizeof(type),                                                \
                                sizeof(type)}})
#define UNKNOWN (&(const Shape){.align = 1, .is_partial = true})

const Shape *const scalar_shapes[UCHAR_MAX + 1] = {
    [_C_BOOL] = SCALAR(char, integer_bytes),
    [_C_CHR] = SCALAR(char, integer_bytes),
    [_C_UCHR] = SCALAR(char, integer_bytes),
    [_C_SHT] = SCALAR(short, integer_bytes),
    [_C_USHT] = SCALAR(short, integer_bytes),
    [_C_INT] = SCALAR(int, integer_bytes),
    [_C_UINT] = SCALAR(int, integer_bytes),
    [_C_LNG] = SCALAR(long, integer_bytes),
    [_C_ULNG] = SCALAR(long, integer_bytes),
    [_C_LNG_LNG] = SCALAR(long long, integer_bytes),
    [_C_ULNG_LNG] = SCALAR(long long, integer_bytes),
    [_C_INT128] = SCALAR(__int128, integer_bytes),
    [_C_UINT128] = SCALAR(__int128, integer_bytes),
    [_C_FLT] = SCALAR(float, float_bytes),
    [_C_DBL] = SCALAR(double, float_bytes),
    [_C_LNG_DBL] = SCALAR(long double, long_double_bytes),
    [_C_ID] = SCALAR(void *, integer_bytes),
    [_C_CLASS] = SCALAR(void *, integer_bytes),
    [_C_SEL] = SCALAR(void *, integer_bytes),
    [_C_CHARPTR] = SCALAR(void *, integer_bytes),
    [_C_ATOM] = SCALAR(void *, integer_bytes),
    [_C_VOID] = &(const Shape){.align = 1},
    [_C_UNDEF] = UNKNOWN,
    [' '] = UNKNOWN, // What clang writes for _Float16 and __float128 alike.
};

Shape shape_of_vector(size_t size, size_t align) {
    bool is_short = size == SHAPE_REGISTER_BYTES || size == SHAPE_REGISTER_BYTES / 2;
    return (Shape){.size = size,
                   .align = align,
                   .float_bytes = bytes_below(size),
                   .uniform = {is_short ? size | UNIFORM_VECTORS : NOT_UNIFORM, size}};
}

// A value that one instruction could swap is padded to a power of two, and aligned to that.
Shape shape_of_atomic(Shape value) {
    value.is_atomic = true;
    if (value.size == 0 || value.size > 2 * sizeof(void *)) return value;
    while (value.align < value.size) value.align *= 2;
    value.size = value.align;
    return value;
}

WordClass shape_word_class(const Shape *shape, unsigned word) {
    uint16_t bytes = 0xff << 8 * word;
    if (shape->integer_bytes & bytes) return WORD_INTEGER;
    if (shape->long_double_bytes & bytes) return WORD_X87;
    return shape->float_bytes & bytes ? WORD_SSE : WORD_EMPTY;
}

static bool classes_clash(WordClass first, WordClass second) {
    return (first == WORD_X87 && second == WORD_SSE) || (first == WORD_SSE && second == WORD_X87);
}

FAST_PATH void overlay(Shape *whole, const Shape *part, size_t offset) {
    if (offset >= SHAPE_REGISTER_BYTES) return;
    // The ABI is silent on _Atomic members; clang keeps their records out of registers.
    whole->needs_memory |= part->needs_memory || part->is_atomic;
    // Members are merged in order, so a later integer does not undo a clash.
    for (unsigned word = 0; word < 2 && (whole->long_double_bytes || part->long_double_bytes);
         word++)
        whole->needs_memory |=
            classes_clash(shape_word_class(whole, word), shape_word_class(part, word));
    whole->integer_bytes |= part->integer_bytes << offset;
    whole->float_bytes |= part->float_bytes << offset;
    whole->long_double_bytes |= part->long_double_bytes << offset;
}

// `bytes` is what the members take with the part among them.
static void add_to_uniformity(Shape *whole, const Shape *part, size_t bytes) {
    uint8_t *kind = &whole->uniform.kind,
            added = part->is_atomic ? NOT_UNIFORM : part->uniform.kind;
    if (added) *kind = !*kind || *kind == added ? added : NOT_UNIFORM;
    whole->uniform.bytes = smaller(bytes, UINT8_MAX);
}

bool shape_repeat(Shape *element, size_t count) {
    Shape array = {.align = element->align, .is_partial = element->is_partial};
    if (__builtin_mul_overflow(element->size, count, &array.size)) return false;
    for (size_t at = 0; at < array.size && at < SHAPE_REGISTER_BYTES; at += element->size)
        overlay(&array, element, at);
    add_to_uniformity(&array, element, element->uniform.bytes * smaller(count, UINT8_MAX));
    if (!count) array.uniform.kind = NOT_UNIFORM;
    *element = array;
    return array.size <= PTRDIFF_MAX;
}

size_t shape_member_offset(const Shape *member, size_t used) {
    return member->is_bit_field ? member->first_bit / CHAR_BIT : round_up(used, member->align);
}

static void add_bit_field(Shape *record, const Shape *field) {
    size_t end = (field->first_bit + field->bit_count + CHAR_BIT - 1) / CHAR_BIT;
    record->size = greater(record->size, end);
    // A field of no width moves the next one. On AArch64 it aligns the record too.
    if (field->bit_count || CPU_IS_AARCH64) record->align = greater(record->align, field->align);
    if (field->bit_count == 0) return;
    record->uniform.kind = NOT_UNIFORM;
    record->integer_bytes |= bytes_below(end) & ~bytes_below(field->first_bit / CHAR_BIT);
}

bool shape_add_member(Shape *record, const Shape *member, bool is_union) {
    if (member->is_bit_field) {
        add_bit_field(record, member);
        return true;
    }
    size_t offset = is_union ? 0 : shape_member_offset(member, record->size);
    overlay(record, member, offset);
    size_t before = record->uniform.bytes, added = member->uniform.bytes;
    add_to_uniformity(record, member, is_union ? greater(before, added) : before + added);
    record->size = greater(record->size, offset + member->size);
    record->align = greater(record->align, member->align);
    record->is_partial |= member->is_partial;
    return record->size <= PTRDIFF_MAX;
}

bool shape_finish_record(Shape *record) {
    // Half a long double cannot travel in a register.
    record->needs_memory |=
        (shape_word_class(record, 0) == WORD_X87) != (shape_word_class(record, 1) == WORD_X87);
    record->size = round_up(record->size, record->align);
    return record->size <= PTRDIFF_MAX;
}
