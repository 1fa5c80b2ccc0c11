#include "core/interned.h"
#include "core/invoking.h"

#include <objc/encoding.h>

enum { MOST_ARGUMENTS = 255, LARGEST_FRAME = 1 << 20 };

static size_t read_types(const char *encoding, autumn_type *types, size_t room, const char *where) {
    check_given(encoding, "the type", where);
    const char *fault;
    size_t count = autumn_read_types(encoding, types, room, &fault);
    if (!count)
        raise_error(NSInvalidArgumentException, where,
                    "cannot read the type encoding \"%.120s\": %s", encoding, fault);
    return count;
}

autumn_type type_describe(const char *type, const char *where) {
    autumn_type first;
    read_types(type, &first, 1, where);
    return first;
}

static ffi_type *scalar_type(char code) {
    switch (code) {
    case _C_VOID: return &ffi_type_void;
    case _C_CHR: return &ffi_type_sint8;
    case _C_UCHR:
    case _C_BOOL: return &ffi_type_uint8;
    case _C_SHT: return &ffi_type_sint16;
    case _C_USHT: return &ffi_type_uint16;
    case _C_INT: return &ffi_type_sint32;
    case _C_UINT: return &ffi_type_uint32;
    case _C_FLT: return &ffi_type_float;
    case _C_DBL: return &ffi_type_double;
    case _C_LNG_DBL: return &ffi_type_longdouble;
    case _C_LNG_LNG: return &ffi_type_sint64;
    default: return NULL;
    }
}

// libffi has no unions or bit-fields, so it is given a struct that is passed in the same way.
static ffi_type *libffi_type(Slot *slot, const autumn_type *type) {
    ffi_type *scalar = scalar_type(slot->code);
    const char *words = type->passed_as;
    if (scalar || *words == '?' || !type->is_complete || !type->size) return scalar;
    if (words[1] >= '1' && words[1] <= '4') {
        for (int i = 0; i < words[1] - '0'; i++) slot->members[i] = scalar_type(*words);
    } else if (*words == _C_LNG_DBL || (type->size == sizeof(void *) && *words)) {
        return scalar_type(*words);
    } else {
        slot->members[0] = *words ? scalar_type(words[0]) : &ffi_type_sint64;
        slot->members[1] = scalar_type(words[1]);
    }
    slot->record = (ffi_type){type->size, type->alignment, FFI_TYPE_STRUCT, slot->members};
    return &slot->record;
}

static SlotKind kind_of(const char *type) {
    type = objc_skip_type_qualifiers(type);
    if (*type == _C_ID) return type[1] == _C_UNDEF ? BLOCK_SLOT : OBJECT_SLOT;
    return *type == _C_CHARPTR ? C_STRING_SLOT : PLAIN_SLOT;
}

// In libffi 3.4.4, ffi_call overwrites the first vector register if the last integer register takes
// the first half of a struct. Returns the slot for which that would happen, or zero.
static size_t find_slot_to_split(const autumn_type *types, size_t count, bool returns_in_memory) {
    unsigned integers = returns_in_memory, vectors = 0;
    for (size_t i = 1; i < count; i++) {
        const char *words = types[i].passed_as;
        unsigned more_integers = (words[0] == _C_LNG_LNG) + (words[1] == _C_LNG_LNG);
        unsigned more_vectors = (words[0] == _C_DBL) + (words[1] == _C_DBL);
        if (integers + more_integers > INTEGER_REGISTERS ||
            vectors + more_vectors > VECTOR_REGISTERS)
            continue;
        integers += more_integers, vectors += more_vectors;
        if (integers == INTEGER_REGISTERS && words[0] == _C_LNG_LNG && words[1] == _C_DBL) return i;
    }
    return 0;
}

static bool has_only_scalars(const Signature *signature) {
    size_t reals = 0;
    for (size_t i = 0; i < signature->count; i++) {
        if (!strchr("cCsSiIlLqQBfd@#:*^v", signature->slots[i].code)) return false;
        reals += i && is_real(&signature->slots[i]);
    }
    return reals <= VECTOR_REGISTERS && signature->count - 1 - reals <= INTEGER_REGISTERS;
}

// `list` has the libffi type of each slot, and then room for as many again.
static bool prepare(Signature *signature, const autumn_type *types, ffi_type **list) {
    size_t count = signature->count, call_count = 0;
    signature->split_slot = find_slot_to_split(types, count, signature->returns_in_memory);
    ffi_type **for_call = list + count;
    signature->has_only_scalars = has_only_scalars(signature);
    signature->takes_only_words =
        count - 1 <= INTEGER_REGISTERS &&
        (list[0] == &ffi_type_void || strcmp(types[0].passed_as, "q") == 0);
    for (size_t i = 1; i < count; i++) {
        // A narrower integer would have to be extended.
        signature->takes_only_words &=
            strcmp(types[i].passed_as, "q") == 0 && types[i].size >= sizeof(int);
        bool splits = i == signature->split_slot;
        for_call[call_count++] = splits ? &ffi_type_sint64 : list[i];
        if (splits) for_call[call_count++] = &ffi_type_double;
    }
    return ffi_prep_cif(&signature->interface, FFI_DEFAULT_ABI, count - 1, list[0], list + 1) ==
               FFI_OK &&
           ffi_prep_cif(&signature->call_interface, FFI_DEFAULT_ABI, call_count, list[0],
                        for_call) == FFI_OK;
}

static id create(const char *encoding) {
    static const char where[] = "+[NSMethodSignature signatureWithObjCTypes:]";
    size_t count = read_types(encoding, NULL, 0, where), frame_size = 0;
    if (count > MOST_ARGUMENTS + 1)
        raise_error(NSInvalidArgumentException, where, "there are more than %d arguments",
                    MOST_ARGUMENTS);
    autumn_type types[count];
    read_types(encoding, types, count, where);
    size_t size = count * (sizeof(Slot) + 2 * sizeof(ffi_type *) + 1) + strlen(encoding);
    RELEASED_AT_END NSMethodSignature *object =
        class_createInstance([NSMethodSignature class], size);
    Signature *signature = FIELDS(Signature, object);
    Slot *slots = (Slot *)(signature + 1);
    ffi_type **list = (ffi_type **)(slots + count);
    char *text = (char *)(list + 2 * count);
    for (size_t i = 0; i < count; i++) {
        size_t length = types[i].end - types[i].start;
        autumn_plain_move(text, types[i].start, length);
        slots[i] = (Slot){.type = text,
                          .size = types[i].size,
                          .offset = frame_size,
                          .kind = kind_of(text),
                          .code = *objc_skip_type_qualifiers(text)};
        list[i] = libffi_type(&slots[i], &types[i]);
        if (list[i] == &ffi_type_void) slots[i].size = 0;
        if (!signature->obstacle && (!list[i] || (i && !slots[i].size))) signature->obstacle = text;
        if (slots[i].size > LARGEST_FRAME - frame_size)
            raise_error(NSInvalidArgumentException, where, "the arguments take more than %d bytes",
                        LARGEST_FRAME);
        frame_size += round_up(slots[i].size, sizeof(void *));
        text += length + 1;
    }
    signature->slots = slots, signature->count = count, signature->frame_size = frame_size;
    signature->returns_in_memory = list[0] == &slots[0].record && !*types[0].passed_as;
    if (!signature->obstacle && !prepare(signature, types, list)) signature->obstacle = encoding;
    return retain(object);
}

static NSMethodSignature *signature_for(const char *encoding) {
    static Interned signatures;
    return (NSMethodSignature *)intern(&signatures, encoding, strlen(encoding), create);
}

NSMethodSignature *signature_in_class(Class cls, SEL selector) {
    if (!selector) return nil;
    Method method = class_getInstanceMethod(cls, selector);
    const char *encoding = method ? method_getTypeEncoding(method) : NULL;
    return encoding ? signature_for(encoding) : nil;
}

void signature_check_callable(const Signature *signature, const char *where) {
    if (signature->obstacle)
        raise_error(NSInvalidArgumentException, where,
                    "a value of type \"%.120s\" cannot be passed", signature->obstacle);
    if (signature->count < 3 || signature->slots[1].size != sizeof(id) ||
        signature->slots[2].size != sizeof(SEL))
        raise_error(NSInvalidArgumentException, where,
                    "the signature has no receiver and selector");
}

@implementation NSMethodSignature {
    Signature fields;
}

+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types {
    check_given(types, "the type", __func__);
    return signature_for(types);
}

- (instancetype)init {
    release(self);
    return nil;
}

- (NSUInteger)numberOfArguments {
    return fields.count - 1;
}

- (const char *)getArgumentTypeAtIndex:(NSUInteger)index {
    if (index >= fields.count - 1)
        raise_error(NSInvalidArgumentException, __func__, "index %lu is beyond the %zu arguments",
                    index, fields.count - 1);
    return fields.slots[index + 1].type;
}

- (const char *)methodReturnType {
    return fields.slots[0].type;
}

- (NSUInteger)methodReturnLength {
    return fields.slots[0].size;
}

- (NSUInteger)frameLength {
    return fields.frame_size - round_up(fields.slots[0].size, sizeof(void *));
}

- (BOOL)isOneway {
    return (objc_get_type_qualifiers(fields.slots[0].type) & _F_ONEWAY) != 0;
}

// Encodings may differ in their offsets alone.
- (BOOL)isEqual:(id)other {
    if (object_getClass(other) != object_getClass(self)) return NO;
    const Signature *second = FIELDS(Signature, other);
    for (size_t i = 0; i < fields.count && fields.count == second->count; i++)
        if (strcmp(fields.slots[i].type, second->slots[i].type) != 0) return NO;
    return fields.count == second->count;
}

- (NSUInteger)hash {
    NSUInteger hash = 0;
    for (size_t i = 0; i < fields.count; i++)
        hash =
            hash_mix(hash) ^ autumn_plain_hash(fields.slots[i].type, strlen(fields.slots[i].type));
    return hash;
}

@end
