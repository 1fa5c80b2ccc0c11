// Functions and blocks with C types that lead into Smalltalk.
#include "smalltalk/blocks.h"
#include "smalltalk/calls.h"

#include <objc/encoding.h>

typedef struct {
    const Signature *signature;
    size_t hidden_count;
    Entry entry;
    bool needs_pool;
} Gate;

// `places` has the address of each parameter. `result` has room for at least a word.
FAST_PATH void pass_through(const Gate *gate, void *const *places, void *result) {
    ST_KEEP_LINE;
    const Signature *signature = gate->signature;
    void *pool = gate->needs_pool ? objc_autoreleasePoolPush() : NULL;
    id arguments[MOST_ARGUMENTS] = {0};
    size_t count = 0;
    for (size_t i = gate->hidden_count; i + 1 < signature->count; i++)
        arguments[count++] = box(&signature->slots[i + 1], places[i]);
    id answer = gate->entry(*(id *)places[0], arguments, count);
    if (strchr("{([D", signature->slots->code))
        unbox(signature->slots, answer, result);
    else
        *(Word *)result = unbox_word(signature->slots, answer);
    if (gate->needs_pool) objc_autoreleasePoolPop(pool);
}

typedef struct {
    void *first, *second;
} Words;

// libffi ignores what this returns. The collector keeps it alive for a caller that is foreign code.
static Words enter_from_libffi(ffi_cif *interface, void *result, void **places, void *context) {
    const Gate *gate = context;
    size_t size = gate->signature->slots->size;
    max_align_t room[size / sizeof(max_align_t) + 1];
    memset(room, 0, sizeof room);
    pass_through(gate, places, room);
    // It wants a small integer as a whole word.
    memcpy(result, room,
           interface->rtype->type == FFI_TYPE_STRUCT || !size ? size : greater(size, sizeof(Word)));
    return *(Words *)room;
}

static void *closure_for(const Gate *gate) {
    [NSInvocation _prepareClosures];
    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    if (!closure || ffi_prep_closure_loc(closure, (ffi_cif *)&gate->signature->interface,
                                         (void *)enter_from_libffi, (void *)gate, code) != FFI_OK)
        [NSException raise:NSMallocException format:@"libffi cannot make a closure"];
    return code;
}

// The trampoline of a block takes the place of the second word, which a method does not need.
static Word enter_from_registers(const Gate *gate, Word *words, Word *reals) {
    void *places[INTEGER_REGISTERS + VECTOR_REGISTERS] = {words};
    for (size_t i = 1; i < gate->signature->count; i++)
        places[i - 1] = is_real(&gate->signature->slots[i]) ? reals++ : words++;
    Word result;
    pass_through(gate, places, &result);
    return result;
}

#define REGISTERS                                                                                  \
    (void *first, void *w2, void *w3, void *w4, void *w5, double r0, double r1, double r2,         \
     double r3, double r4, double r5, double r6, double r7)
#define ENTER                                                                                      \
    enter_from_registers(gate, (Word *)(void *[]){first, NULL, w2, w3, w4, w5},                    \
                         (Word *)(double[]){r0, r1, r2, r3, r4, r5, r6, r7})

// Several times as fast as a closure.
static void *trampoline_for(const Gate *gate) {
    id for_word =
           ^REGISTERS {
               return ENTER.pointer;
           },
       for_real = ^REGISTERS {
           return ENTER.real;
       };
    return (void *)imp_implementationWithBlock(is_real(gate->signature->slots) ? for_real
                                                                               : for_word);
}

void *function_for_entry(Signature *signature, size_t hidden_count, Entry entry) {
    if (signature->count - 1 - hidden_count > MOST_ARGUMENTS)
        raise_at_line([STWrongArgumentCount class], @"there are more than %d arguments",
                      MOST_ARGUMENTS);
    Gate *gate = malloc(sizeof *gate);
    if (!gate) [NSException raise:NSMallocException format:@"cannot allocate an adapter"];
    // Smalltalk answers self by default, and a -dealloc that sent the message would be left with
    // that in its pool. Any other result may lead to an object.
    bool is_plain = strchr("vcCsSiIlLqQBfdD", signature->slots->code);
    *gate = (Gate){signature, hidden_count, Block_copy(entry), is_plain && !collecting};
    return signature->has_only_scalars && hidden_count == HIDDEN_IN_METHOD ? trampoline_for(gate)
                                                                           : closure_for(gate);
}

#pragma mark Typed blocks

// A block as the compiler would make it, but for a signature that is known only now.
typedef struct {
    Block block;
    id inner;
    const char *line;
} TypedBlock;

typedef struct {
    struct Block_descriptor descriptor;
    void *invoke;
} BlockType;

void _Block_object_assign(void *destination, const void *source, int kind);
void _Block_object_dispose(const void *field, int kind);

static void copy_inner(void *to, void *from) {
    _Block_object_assign(&((TypedBlock *)to)->inner, ((TypedBlock *)from)->inner, FIELD_IS_BLOCK);
}

static void dispose_inner(void *block) {
    _Block_object_dispose(((TypedBlock *)block)->inner, FIELD_IS_BLOCK);
}

static id enter_block(const TypedBlock *block, const id *arguments, size_t count) {
    autumn_smalltalk_line = block->line;
    id result = count == 1   ? call1(block->inner, arguments[0])
                : count == 2 ? call2(block->inner, arguments[0], arguments[1])
                             : call_block(block->inner, arguments, count);
    autumn_smalltalk_line = block->line;
    return result;
}

// Threads that race here each make one, and either will do.
static const BlockType *block_type_for(const char *types) {
    Signature *signature = signature_for_calls(types);
    const BlockType *known = load_acquire(&signature->block_type);
    if (known) return known;
    BlockType *type = malloc(sizeof *type + strlen(types) + 1);
    if (!type) [NSException raise:NSMallocException format:@"cannot allocate an adapter"];
    type->descriptor = (struct Block_descriptor){0, sizeof(TypedBlock), copy_inner, dispose_inner,
                                                 memcpy(type + 1, types, strlen(types) + 1)};
    type->invoke = function_for_entry(signature, HIDDEN_IN_BLOCK,
                                      ^(id block, const id *arguments, size_t count) {
                                          return enter_block((TypedBlock *)block, arguments, count);
                                      });
    store_release(&signature->block_type, type);
    return type;
}

id block_with_type(id block, const char *type) {
    const char *start = strchr(type, '<'), *end = objc_skip_typespec(type) - 1;
    if (!start || start > end) return block;
    char types[end - start + 1], *last = mempcpy(types, start + 1, end - start - 1);
    *last = '\0';
    // In here clang encodes `BOOL *` as a C string. After another parameter it is Foundation's
    // `stop`.
    if (last[-1] == _C_CHARPTR && last[-2] != _C_PTR && last[-2] != _C_CONST &&
        *objc_skip_typespec(objc_skip_typespec(objc_skip_typespec(types))))
        memcpy(last - 1, "^C", sizeof "^C");
    const BlockType *wanted = block_type_for(types);
    TypedBlock typed = {{&_NSConcreteStackBlock, BLOCK_HAS_HELPERS | BLOCK_HAS_SIGNATURE, 0,
                         wanted->invoke, (struct Block_descriptor *)&wanted->descriptor},
                        block,
                        autumn_smalltalk_line};
    return [objc_retainBlock((id)&typed) autorelease];
}
