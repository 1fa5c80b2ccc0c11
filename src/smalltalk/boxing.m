#include "smalltalk/boxing.h"

#include "smalltalk/blocks.h"
#include "smalltalk/calls.h"

#include <float.h>
#include <objc/encoding.h>

static const char SIGNED_CODES[] = "csilq", UNSIGNED_CODES[] = "CSILQB";

static bool is_aggregate(char code) { return code == _C_STRUCT_B || code == _C_ARY_B; }

static NSString *text_of_type(const char *type) {
    return [NSString stringWithFormat:@"%.*s", (int)(objc_skip_typespec(type) - type), type];
}

static _Noreturn void raise_unsupported(const Slot *slot) {
    raise_at_line([STConversionError class], @"Smalltalk has no value for the C type \"%@\"",
                  text_of_type(slot->type));
}

Slot slot_for_type(const char *type) {
    const char *bare = objc_skip_type_qualifiers(type);
    Slot slot = {.type = type, .code = *bare};
    if (*bare == _C_BFLD || *bare == _C_VOID || *bare == _C_UNDEF) raise_unsupported(&slot);
    slot.size = objc_sizeof_type(type);
    // A member's type runs on into the next one's.
    if (*objc_skip_typespec(type)) slot.type = [text_of_type(type) UTF8String];
    if (*bare == _C_ID) slot.kind = bare[1] == _C_UNDEF ? BLOCK_SLOT : OBJECT_SLOT;
    return slot;
}

static void for_each_member(const char *type, void (^visit)(const Slot *member)) {
    type = objc_skip_type_qualifiers(type);
    if (*type == _C_ARY_B) {
        char *element;
        size_t count = strtoul(type + 1, &element, 10);
        Slot member = slot_for_type(element);
        for (size_t i = 0; i < count; i++, member.offset += member.size) visit(&member);
        return;
    }
    struct objc_struct_layout layout;
    for (objc_layout_structure(type, &layout); objc_layout_structure_next_member(&layout);) {
        unsigned offset, alignment;
        objc_layout_structure_get_info(&layout, &offset, &alignment, &type);
        Slot member = slot_for_type(type);
        member.offset = offset;
        visit(&member);
    }
}

NSArray *members_of(id object) {
    if (!is_kind(object, [NSValue class])) return nil;
    const char *type = [object objCType];
    if (!is_aggregate(*objc_skip_type_qualifiers(type))) return nil;
    NSMutableData *bytes = [NSMutableData dataWithLength:objc_sizeof_type(type)];
    [object getValue:[bytes mutableBytes]];
    NSMutableArray *members = [NSMutableArray array];
    for_each_member(type, ^(const Slot *member) {
        [members addObject:to_element(box(member, (const char *)[bytes bytes] + member->offset))];
    });
    return members;
}

static id box_string(const char *text) {
    if (!text) return nil;
    id string = [NSString stringWithUTF8String:text];
    if (!string) raise_at_line([STConversionError class], @"a C string is not valid UTF-8");
    return string;
}

id box_slow(const Slot *slot, const void *place) {
    Word word = {0};
    switch (slot->size) {
    case sizeof(uint8_t): word.bits = *(const uint8_t *)place; break;
    case sizeof(uint16_t): word.bits = *(const uint16_t *)place; break;
    case sizeof(uint32_t): word.bits = *(const uint32_t *)place; break;
    case sizeof(uint64_t): word.bits = *(const uint64_t *)place; break;
    }
    unsigned unused_bits = (64 - 8 * slot->size) % 64;
    switch (slot->code) {
    case _C_VOID: return nil;
    // BOOL has the same encoding as unsigned char.
    case _C_UCHR:
    case _C_BOOL: return word.bits <= 1 ? st_boolean(word.bits) : st_small((long)word.bits);
    case _C_CHR:
    case _C_SHT:
    case _C_INT:
    case _C_LNG:
    case _C_LNG_LNG: return integer_object((int64_t)(word.bits << unused_bits) >> unused_bits);
    case _C_USHT:
    case _C_UINT:
    case _C_ULNG:
    case _C_ULNG_LNG: return unsigned_object(word.bits);
    case _C_FLT: return real_object(word.single);
    case _C_DBL: return real_object(word.real);
    case _C_LNG_DBL: return real_object((double)*(const long double *)place);
    case _C_CLASS: return word.pointer;
    // It may be on the caller's stack.
    case _C_ID: return [objc_retainBlock(word.pointer) autorelease];
    case _C_SEL: return word.pointer ? symbol_named(sel_getName(word.pointer)) : nil;
    case _C_CHARPTR: return box_string(word.pointer);
    case _C_PTR:
        if (!word.pointer) return nil;
        // fall through
    case _C_STRUCT_B:
    case _C_UNION_B:
    case _C_ARY_B: return [NSValue valueWithBytes:place objCType:slot->type];
    default: raise_unsupported(slot);
    }
}

static _Noreturn void raise_does_not_fit(const Slot *slot, id object) {
    static const char CODES[] = "cCsSiIlLqQBfdD#:*";
    static const char *const NAMES[] = {
        "char",   "BOOL or unsigned char", "short", "unsigned short",
        "int",    "unsigned int",          "long",  "unsigned long",
        "long",   "unsigned long",         "bool",  "float",
        "double", "long double",           "Class", "SEL",
        "char *"};
    const char *code = strchr(CODES, slot->code);
    raise_at_line([STConversionError class], @"%@ does not fit the C type %@", summary_of(object),
                  code ? @(NAMES[code - CODES]) : text_of_type(slot->type));
}

static Word unbox_integer(const Slot *slot, id object, bool is_signed) {
    __int128 value = 0;
    bool is_truth = slot->size == 1 && !object;
    if (tag_of(object) == ST_CHARACTER)
        value = ST_BITS(object) >> ST_TAG_SHIFT;
    else if (!is_truth && !read_whole_number(object, &value))
        raise_does_not_fit(slot, object);
    unsigned bits = slot->code == _C_BOOL ? 1 : 8 * slot->size - is_signed;
    if (value >> bits != (is_signed && value < 0 ? -1 : 0)) raise_does_not_fit(slot, object);
    return (Word){(uint64_t)value};
}

static double unbox_real(const Slot *slot, id object) {
    Number number = read_number(object);
    double real = number.kind == NO_NUMBER ? 0 : as_real(number);
    bool was_infinite = number.kind == REAL && isinf(real);
    if (number.kind == NO_NUMBER ||
        (fabs(real) > (slot->code == _C_FLT ? FLT_MAX : DBL_MAX) && !was_infinite))
        raise_does_not_fit(slot, object);
    return real;
}

static void *unbox_pointer(const Slot *slot, id object) {
    if (is_kind(object, [NSMutableData class])) return [object mutableBytes];
    bool is_constant =
        memchr(slot->type, _C_CONST, objc_skip_type_qualifiers(slot->type) - slot->type);
    if (is_constant && is_kind(object, [NSData class])) return (void *)[object bytes];
    if (is_kind(object, [NSValue class]) && *objc_skip_type_qualifiers([object objCType]) == _C_PTR)
        return [object pointerValue];
    const char *text =
        slot->code == _C_CHARPTR && is_kind(object, [NSString class]) ? [object UTF8String] : NULL;
    // C would see only the part before a zero.
    size_t length = text ? strlen(text) : 0;
    if (!text || length != [object lengthOfBytesUsingEncoding:NSUTF8StringEncoding])
        raise_does_not_fit(slot, object);
    return is_constant ? (void *)text
                       : [[NSMutableData dataWithBytes:text length:length + 1] mutableBytes];
}

Word unbox_word_slow(const Slot *slot, id object) {
    switch (slot->code) {
    case _C_DBL: return (Word){.real = unbox_real(slot, object)};
    case _C_FLT: return (Word){__builtin_bit_cast(uint32_t, (float)unbox_real(slot, object))};
    case _C_VOID: return (Word){0};
    }
    if (strchr(SIGNED_CODES, slot->code)) return unbox_integer(slot, object, true);
    if (strchr(UNSIGNED_CODES, slot->code)) return unbox_integer(slot, object, false);
    if (!object) return (Word){0};
    switch (slot->code) {
    case _C_SEL: return (Word){.pointer = selector_of(object)};
    case _C_PTR:
    case _C_CHARPTR: return (Word){.pointer = unbox_pointer(slot, object)};
    case _C_CLASS:
        if (!object_isClass(object)) raise_does_not_fit(slot, object);
        return (Word){.pointer = object};
    case _C_ID:
        if (!is_block(object)) raise_unfit(object, "a block");
        return (Word){.pointer = block_with_type(object, slot->type)};
    default: raise_unsupported(slot);
    }
}

// From a value of the same type, or member by member from an array or another struct.
static void unbox_aggregate(const Slot *slot, id object, char *place) {
    if (is_kind(object, [NSValue class])) {
        const char *own = objc_skip_type_qualifiers([object objCType]);
        if (strncmp(own, objc_skip_type_qualifiers(slot->type), strlen(own)) == 0)
            return [object getValue:place];
    }
    NSArray *members = is_kind(object, [NSArray class]) ? object : members_of(object);
    if (!members || slot->code == _C_UNION_B) raise_does_not_fit(slot, object);
    memset(place, 0, slot->size);
    __block size_t used = 0;
    for_each_member(slot->type, ^(const Slot *member) {
        if (used == [members count]) raise_does_not_fit(slot, object);
        unbox(member, from_element(members[used++]), place + member->offset);
    });
    if (used != [members count]) raise_does_not_fit(slot, object);
}

void unbox(const Slot *slot, id object, void *place) {
    if (is_aggregate(slot->code) || slot->code == _C_UNION_B) {
        unbox_aggregate(slot, object, place);
    } else if (slot->code == _C_LNG_DBL) {
        *(long double *)place = unbox_real(slot, object);
    } else {
        if (slot->size > sizeof(Word)) raise_unsupported(slot);
        Word word = unbox_word(slot, object);
        memcpy(place, &word, slot->size);
    }
}

id autumn_smalltalk_read(const char *type, const void *variable) {
    Slot slot = slot_for_type(type);
    return box(&slot, variable);
}
