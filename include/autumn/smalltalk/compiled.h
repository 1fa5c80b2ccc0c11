// What the Objective-C that Smalltalk is translated to uses, under ARC or the collector. It is no
// interface for programs. It declares no class, since translated code has declarations of its own.
#ifndef AUTUMN_SMALLTALK_COMPILED_H
#define AUTUMN_SMALLTALK_COMPILED_H

#include <autumn/tagged_reals.h>

#define ST_EXPORT extern __attribute__((visibility("default")))
#define ST_INLINE static inline __attribute__((always_inline, nodebug, unused))
#define ST_LIKELY(condition) __builtin_expect(condition, 1)
#define ST_BOXED bycopy byref id // As in autumn/languages.h.
#define ST_OWNED __attribute__((ns_returns_retained))
#define ST_UNSEEN __attribute__((nodebug)) // A variable that is not the program's own.
#define ST_TAKEN __attribute__((ns_consumed))
#define ST_APART static __attribute__((cold, noinline, nodebug)) ST_OWNED
#define ST_INITIALIZER __attribute__((objc_method_family(none), ns_consumes_self)) ST_OWNED

#if __has_feature(objc_arc)
#define ST_POOL @autoreleasepool
#define ST_BORROWED __unsafe_unretained id
#define ST_BRIDGED (__bridge void *)
// For a tagged pointer. Taking it over spares a retain.
#define ST_OBJECT(bits) ((__bridge_transfer id)(void *)(bits))
#else
#define ST_POOL
#define ST_BORROWED id
#define ST_BRIDGED (void *)
#define ST_OBJECT(bits) ((id)(void *)(bits))
#endif
#define ST_BITS(object) ((long)ST_BRIDGED(object))

// Where the thread last sent a message from, for the exceptions that it may raise.
ST_EXPORT _Thread_local const char *autumn_smalltalk_line
    __attribute__((tls_model("initial-exec")));
#define ST_QUOTED(text) #text
#define ST_PLACE(line) __FILE__ ":" ST_QUOTED(line)
#define ST_HERE ST_PLACE(__LINE__)
#define ST_MARK (autumn_smalltalk_line = ST_HERE)

// For code that runs between a send and what that raises.
ST_INLINE void st_restore_line(const char *const *line) { autumn_smalltalk_line = *line; }
#define ST_KEEP_LINE                                                                               \
    ST_UNSEEN const char *st_line __attribute__((cleanup(st_restore_line))) = autumn_smalltalk_line

#pragma mark Small integers

// These are the core's tagged numbers of type long. A *scaled* value is one that is still shifted,
// so that adding it overflows just when the sum is not small.
enum { ST_SMALL_SHIFT = 8, ST_SMALL_TAG = 0x36, ST_SCALE = 1 << ST_SMALL_SHIFT };

ST_INLINE _Bool st_is_small(ST_BORROWED any) { return (unsigned char)ST_BITS(any) == ST_SMALL_TAG; }
ST_INLINE long st_value(ST_BORROWED small) { return ST_BITS(small) >> ST_SMALL_SHIFT; }
ST_INLINE long st_scaled(ST_BORROWED small) { return ST_BITS(small) - ST_SMALL_TAG; }
ST_INLINE long st_scale(long value) { return (long)((unsigned long)value << ST_SMALL_SHIFT); }
ST_INLINE _Bool st_fits(long value) { return st_scale(value) >> ST_SMALL_SHIFT == value; }

ST_INLINE ST_OWNED id st_from_scaled(long scaled) {
    __builtin_assume((unsigned char)scaled == 0);
    return ST_OBJECT(scaled | ST_SMALL_TAG);
}

ST_INLINE ST_OWNED id st_small(long value) { return st_from_scaled(st_scale(value)); }

// Each of these is named after its selector, and is false if the result is no 64-bit integer.
#define ST_STEP(name) ST_INLINE _Bool st_##name(long left, long right, long *result)
#define ST_DIVIDES (right > 0 || right < -1)

ST_STEP(plus) { return !__builtin_add_overflow(left, right, result); }
ST_STEP(sub) { return !__builtin_sub_overflow(left, right, result); }
ST_STEP(mul) { return !__builtin_mul_overflow(left, right, result); }
ST_STEP(quo) { return ST_DIVIDES && (*result = left / right, 1); }
ST_STEP(rem) { return ST_DIVIDES && (*result = left % right, 1); }
ST_STEP(div) { return st_quo(left, right, result) && left % right == 0; }
ST_STEP(bitAnd) { return *result = left & right, 1; }
ST_STEP(bitOr) { return *result = left | right, 1; }
ST_STEP(bitXor) { return *result = left ^ right, 1; }
ST_STEP(min) { return *result = left < right ? left : right, 1; }
ST_STEP(max) { return *result = left > right ? left : right, 1; }

ST_STEP(mod) {
    if (!st_rem(left, right, result)) return 0;
    if (right > 0 ? *result < 0 : *result > 0) *result += right;
    return 1;
}

ST_STEP(floorDiv) {
    if (!st_quo(left, right, result)) return 0;
    *result -= right > 0 ? left % right < 0 : left % right > 0;
    return 1;
}

ST_STEP(shiftRight) { return (unsigned long)right < 64 && (*result = left >> right, 1); }

ST_STEP(shiftLeft) {
    return (unsigned long)right < 64 &&
           (*result = (long)((unsigned long)left << right)) >> right == left;
}

ST_STEP(bitShift) {
    return right >= 0 ? st_shiftLeft(left, right, result)
                      : right > -64 && st_shiftRight(left, -right, result);
}

// The last value that a loop from a small integer may reach, which is small too.
ST_EXPORT long autumn_smalltalk_limit(id limit, _Bool goes_up, const char *line);
ST_EXPORT _Bool autumn_smalltalk_goes_up(id step, const char *line);

ST_INLINE long st_limit(ST_BORROWED limit, _Bool goes_up, const char *line) {
    return ST_LIKELY(st_is_small(limit)) ? st_value(limit)
                                         : autumn_smalltalk_limit(limit, goes_up, line);
}

#pragma mark Reals

ST_INLINE _Bool st_is_real(ST_BORROWED any) {
    return (unsigned long)ST_BITS(any) % 8 == AUTUMN_REAL_TAG;
}
// Nil if it cannot be tagged.
ST_INLINE ST_OWNED id st_real(double value) { return ST_OBJECT(autumn_tag_real(value)); }

// False unless it is a tagged number that a real can hold exactly.
ST_INLINE _Bool st_read_real(ST_BORROWED any, double *value) {
    if (ST_LIKELY(st_is_real(any))) return *value = autumn_untag_real(ST_BITS(any)), 1;
    *value = (double)st_value(any);
    return st_is_small(any) && (long)*value == st_value(any);
}

#pragma mark Other values

enum { ST_TAG_SHIFT = 3, ST_FALSE = 1, ST_TRUE = 1 << ST_TAG_SHIFT | ST_FALSE, ST_CHARACTER = 2 };

ST_INLINE ST_OWNED id st_boolean(_Bool value) {
    return ST_OBJECT((long)(value ? ST_TRUE : ST_FALSE));
}

ST_INLINE ST_OWNED id st_character(long code) {
    return ST_OBJECT(code << ST_TAG_SHIFT | ST_CHARACTER);
}

ST_EXPORT __attribute__((cold)) _Bool autumn_smalltalk_test(id condition, const char *line);

ST_INLINE _Bool st_is_boolean(ST_BORROWED any) {
    return (ST_BITS(any) | 1 << ST_TAG_SHIFT) == ST_TRUE;
}

ST_INLINE _Bool st_test(ST_BORROWED condition, const char *line) {
    if (ST_BITS(condition) == ST_TRUE) return 1;
    return ST_LIKELY((unsigned long)ST_BITS(condition) <= ST_FALSE)
               ? 0
               : autumn_smalltalk_test(condition, line);
}

// Whether an object can be equal only to itself.
ST_INLINE _Bool st_is_unique(ST_BORROWED any) {
    return !any || (ST_BITS(any) & ((1 << ST_TAG_SHIFT) - 1)) == ST_CHARACTER;
}

// It gets the few messages that nil understands.
ST_EXPORT ST_BORROWED autumn_smalltalk_undefined;

// Each of these keeps its result for ever, in `cache`.
ST_EXPORT id autumn_smalltalk_symbol(void **cache, const char *name);
ST_EXPORT id autumn_smalltalk_integer(void **cache, const char *digits, int radix);
ST_EXPORT id autumn_smalltalk_real(void **cache, double value);

ST_INLINE id st_cached(void **cache) {
    union {
        void *pointer;
        ST_BORROWED object;
    } found = {__atomic_load_n(cache, __ATOMIC_ACQUIRE)};
    return found.object;
}

#define ST_LITERAL(kind, ...)                                                                      \
    ({                                                                                             \
        static void *st_cache;                                                                     \
        st_cached(&st_cache) ?: autumn_smalltalk_##kind(&st_cache, __VA_ARGS__);                   \
    })

ST_EXPORT ST_OWNED id autumn_smalltalk_array(long capacity);
ST_EXPORT void autumn_smalltalk_append(id array, id element);

// An array of nothing but literals is a table, in which each array comes before its elements.
typedef struct {
    void *object; // NULL for nil, and for the other kinds until they are first used.
    enum { ST_AS_IT_IS, ST_ARRAY, ST_SYMBOL, ST_INTEGER, ST_REAL } kind;
    int number; // Of elements, or a radix.
    union {
        const char *text;
        double real;
    };
} ST_Literal;

ST_EXPORT ST_OWNED id autumn_smalltalk_literal_array(ST_Literal *literals);

#pragma mark Blocks

ST_EXPORT ST_OWNED id st_copy_block(void *block) __asm__("objc_retainBlock");
ST_EXPORT id autumn_smalltalk_block_class(void);

// A home stands for one run of a method whose blocks have a ^, and is what that throws.
ST_EXPORT ST_OWNED id autumn_smalltalk_enter_home(void);
ST_EXPORT void autumn_smalltalk_leave_home(id const *home);
ST_EXPORT _Noreturn void autumn_smalltalk_return(id home, id result, const char *line);
ST_EXPORT ST_OWNED id autumn_smalltalk_take_result(id home);

#pragma mark Sends to super

// Clang would give such a send no types, so it is spelt out. The runtime registers the selector.
typedef struct {
    const char *name, *types;
} ST_Selector;

typedef struct {
    void *receiver, *start;
} ST_Super;

ST_EXPORT __attribute__((nothrow)) void *
st_lookup_super(ST_Super *super, ST_Selector *selector) __asm__("objc_msg_lookup_super");

// A class starts with its metaclass and its superclass.
ST_INLINE void *st_find_super(ST_BORROWED receiver, ST_BORROWED owner, _Bool is_on_class,
                              ST_Selector *selector) {
    void **cls = is_on_class ? *(void ***)ST_BRIDGED owner : ST_BRIDGED owner;
    return st_lookup_super(&(ST_Super){ST_BRIDGED receiver, cls[1]}, selector);
}

// For an instance variable, once an initializer has assigned to `self`.
ST_EXPORT __attribute__((cold)) void autumn_smalltalk_check_self(id self, id cls, const char *line);

#pragma mark The other languages

// `types` encode the result and the fixed parameters. `taken` has a bit for each that the function
// takes a count of. The `count` arguments follow as objects.
#define ST_CALL (void **cache, const char *types, void *function, unsigned taken, int count, ...)
ST_EXPORT id autumn_smalltalk_call ST_CALL;
ST_EXPORT ST_OWNED id st_call_for_owned ST_CALL __asm__("autumn_smalltalk_call");
ST_EXPORT id autumn_smalltalk_read(const char *type, const void *variable);

// A method whose attributes say something else than its name. A list ends with zeroes.
typedef struct {
    const char *name;  // With + or - before it.
    const char *owner; // A class or a protocol.
    _Bool takes_receiver, gives_result;
    unsigned taken_arguments; // A bit for each.
} ST_Convention;

// Any number of times for one list.
ST_EXPORT void autumn_smalltalk_note_conventions(const ST_Convention *conventions);

// A list ends with zeroes.
typedef struct {
    const char *name; // With + or - before it.
    const char *line;
    const char *types; // As Objective-C declares it, or NULL.
} ST_Method;

// Once for each class or extension, when it is loaded.
ST_EXPORT void autumn_smalltalk_adopt(Class cls, const ST_Method *methods);

ST_EXPORT int autumn_smalltalk_main(int count, char **arguments, Class tool);

#endif
