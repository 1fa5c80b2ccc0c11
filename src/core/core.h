// What every file of the core uses: counts and memory that suit either mode, and errors.
//
// A function named *_create returns an object that the caller owns. `where` is the name of the
// public method or function that is running, for messages.
#pragma once

#import <Foundation/Foundation.h>

#include "core/plain/plain.h"

#include <autumn/gc.h>
#include <objc/objc-arc.h>

INTERNAL bool collecting;
void core_start(void);
void add_trivial_finalize(Class root);

// Run-time short strings share their tag with the compiler's literals.
enum { TAG_STRING = 4, TAG_INTEGER = 6, TAG_REAL = 7 };

FAST_PATH unsigned tag_of(const void *object) { return (uintptr_t)object & OBJC_SMALL_OBJECT_MASK; }

// Nil for nil, and for a tagged pointer.
FAST_PATH Class class_in_memory(const void *object) {
    return object && !tag_of(object) ? *(const Class *)object : Nil;
}

// Each concrete class has one ivar, a struct that C code reaches with this.
#define FIELDS(type, object) ((type *)((Class *)(object) + 1))

FAST_PATH bool needs_counting(const void *object) { return !collecting && !tag_of(object); }

FAST_PATH id retain(id object) { return needs_counting(object) ? objc_retain(object) : object; }

FAST_PATH void release(id object) {
    if (object && needs_counting(object)) objc_release(object);
}

// As a method's last call, this lets an ARC caller take the object without the pool.
FAST_PATH id autorelease(id object) {
    return needs_counting(object) ? objc_autoreleaseReturnValue(object) : object;
}

static inline void release_variable(const void *variable) { release(*(const id *)variable); }
#define RELEASED_AT_END AT_SCOPE_END(release_variable)

// In an initializer: gives the value, or releases `self` if working that out raises.
#define OR_RELEASE_SELF(value)                                                                     \
    ({                                                                                             \
        RELEASED_AT_END id abandoned = self;                                                       \
        __typeof__(value) worked_out = (value);                                                    \
        abandoned = nil;                                                                           \
        worked_out;                                                                                \
    })

// buffers.m. What the collector may find in a buffer.
typedef enum { POINTERS, BYTES } Contents;
// Larger immutable contents get a buffer of their own.
enum { MOST_INLINE_BYTES = 1024 };

// These raise if there is no memory. Only collected memory comes zeroed.
void *memory_take(size_t count, size_t size, Contents contents);
// For bytes that the caller will fill.
void *memory_take_blank(size_t size);
// Keeps the first `used` bytes. The old buffer is NULL or came from one of these.
void *memory_resize(void *old, size_t used, size_t count, size_t size, Contents contents);

FAST_PATH void memory_drop(void *buffer) {
    if (!collecting) free(buffer);
}

// For a buffer that has been outgrown, and to which no user has a pointer. The collector would
// reclaim it only after the next growth or two.
FAST_PATH void memory_abandon(void *buffer, size_t size) {
    if (collecting && size >= 1 << 20) autumn_plain_discard(buffer, size);
}

static inline void drop_variable(const void *variable) { memory_drop(*(void *const *)variable); }
#define DROPPED_AT_END AT_SCOPE_END(drop_variable)

// A capacity is only a hint, so an absurd one must not fail.
FAST_PATH size_t sensible_capacity(size_t wanted) { return smaller(wanted, 1 << 24); }

// NSException.m.
__attribute__((cold)) _Noreturn void raise_with(NSExceptionName name, NSString *format, ...)
    NS_FORMAT_FUNCTION(2, 3);
__attribute__((cold, format(printf, 3, 4))) _Noreturn void
raise_error(NSExceptionName name, const char *where, const char *format, ...);
__attribute__((cold)) _Noreturn void raise_out_of_memory(size_t count, size_t size);
__attribute__((cold)) _Noreturn void raise_mutation(id collection);
// For a method that a subclass has to supply.
__attribute__((cold)) _Noreturn void raise_abstract(id object, const char *where);
__attribute__((cold)) _Noreturn void raise_unrecognized(id receiver, SEL selector);
__attribute__((cold)) _Noreturn void raise_bad_index(size_t index, size_t count, const char *where);
__attribute__((cold)) _Noreturn void raise_bad_range(NSRange range, size_t count,
                                                     const char *where);

FAST_PATH void check_index(size_t index, size_t count, const char *where) {
    if (UNLIKELY(index >= count)) raise_bad_index(index, count, where);
}

FAST_PATH void check_range(NSRange range, size_t count, const char *where) {
    if (UNLIKELY(range.location > count || range.length > count - range.location))
        raise_bad_range(range, count, where);
}

FAST_PATH void check_given(const void *argument, const char *what, const char *where) {
    if (UNLIKELY(!argument))
        raise_error(NSInvalidArgumentException, where, "%s cannot be nil", what);
}

// clusters.m. The four classes of a kind of value: users name the first two, and instances have the
// others.
typedef struct {
    Class abstract, abstract_mutable, concrete, concrete_mutable;
} Cluster;

FAST_PATH bool cluster_has(const Cluster *cluster, const void *object) {
    Class cls = class_in_memory(object);
    return LIKELY(object && (cls == cluster->concrete || cls == cluster->concrete_mutable));
}

FAST_PATH bool cluster_has_mutable(const Cluster *cluster, const void *object) {
    return LIKELY(object && class_in_memory(object) == cluster->concrete_mutable);
}

// An empty instance. The initializer of an immutable one returns another object in its place.
id cluster_create(const Cluster *cluster, Class cls);

// Sends a mutable instance the initializer that its class has: a subclass may supply either.
id cluster_init(const Cluster *cluster, id self, size_t capacity);

bool descends_from(Class cls, Class ancestor);
// An instance may have been moved to a subclass of its concrete class, as observers do.
bool cluster_has_descendant(const Cluster *cluster, id object);

// For the methods that a subclass has to supply, before they use the concrete classes' fields.
FAST_PATH void check_concrete(const Cluster *cluster, id self, const char *where) {
    if (UNLIKELY(*(Class *)self != cluster->concrete_mutable &&
                 *(Class *)self != cluster->concrete) &&
        !cluster_has_descendant(cluster, self))
        raise_abstract(self, where);
}

// nesting.m. Comparing, hashing and describing go into nested containers. This bounds how far.
unsigned nesting_enter(const char *where);
void nesting_leave(const unsigned *outer);
#define NESTED AT_SCOPE_END(nesting_leave) unsigned outer_depth = nesting_enter(__func__)

// Values of different kinds must not share a hash, or arrays of them could be made to collide.
typedef enum {
    SALT_TINY = 2,
    SALT_UNSIGNED,
    SALT_REAL,
    SALT_VALUE,
    SALT_DATE,
    SALT_ARRAY,
    SALT_SET,
    SALT_DICTIONARY
} Salt;

FAST_PATH uint64_t salted(uint64_t hash, Salt salt) { return hash ^ hash_secret[salt]; }

// A container's hash covers its contents, since Cocoa's count makes a table of them quadratic. One
// that leads to a cycle does hash as its count.
NSUInteger container_hash(id container, NSUInteger (*hash_contents)(id));

// Folding the whole product brings a word's top bits down. Without that, hashes that differ only
// there collide in bulk under about one secret in a hundred.
FAST_PATH uint64_t hash_mix(uint64_t word) {
    __uint128_t product = (__uint128_t)(word ^ hash_secret[0]) * 0x9E3779B97F4A7C15U;
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * (hash_secret[1] | 1);
}
