// The collector's own interface, for programs built with `autumn-cc --gc`. See docs/collecting.md.
// In a counted process allocation stops the program, and the rest do nothing.
#ifndef AUTUMN_GC_H
#define AUTUMN_GC_H

#include <objc/objc-visibility.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

OBJC_BEGIN_DECLS

// A zeroed block at a multiple of 16, or NULL after a message. Pointers in an unscanned block keep
// nothing alive.
OBJC_PUBLIC void *autumn_gc_allocate(size_t size);
OBJC_PUBLIC void *autumn_gc_allocate_unscanned(size_t size);
// An unscanned block that need not be zeroed, which saves time if it is large.
OBJC_PUBLIC void *autumn_gc_allocate_uninitialized(size_t size);

// Zeroed memory for `count` key slots and then `count` value slots, or NULL after a message. If a
// key slot holds a weak reference, its value is kept only while the key is alive by other means.
// With NULL, an address or a tagged pointer as its key, a value is kept like any other pointer.
//
// - Write a key with objc_storeWeak, or by copying the word from another weak slot.
// - To change a key, store NULL as the value, then the key, and then the value, even the same one.
// - The value of a dead key dangles. Load the value first, and use it only if a weak load of the
//   key then gives an object.
OBJC_PUBLIC void **autumn_gc_allocate_ephemerons(size_t count);

// The usable bytes from the pointer to the end of its block. Zero outside the collected heap.
OBJC_PUBLIC size_t autumn_gc_size(const void *pointer);

// A block is a root while its external count is above zero. A pointer into the block will do, and
// one that is not into the heap is ignored.
OBJC_PUBLIC void autumn_gc_retain(const void *pointer);
OBJC_PUBLIC void autumn_gc_release(const void *pointer);
OBJC_PUBLIC size_t autumn_gc_retain_count(const void *pointer);

// For memory that the collector does not scan by itself, such as a coroutine's stack. Removing
// takes out every range that lies within the given one.
OBJC_PUBLIC void autumn_gc_add_roots(void *start, size_t size);
OBJC_PUBLIC void autumn_gc_remove_roots(void *start, size_t size);

typedef enum {
    AUTUMN_GC_LOCAL,     // The calling thread's unescaped blocks.
    AUTUMN_GC_YOUNG,     // Those, and the shared blocks that no collection has yet marked.
    AUTUMN_GC_FULL,      // Everything.
    AUTUMN_GC_EXHAUSTIVE // Everything, again and again while that frees more.
} autumn_gc_collection;

// Returns when the collection and its finalizers are done. Other threads go on meanwhile.
OBJC_PUBLIC void autumn_gc_collect(autumn_gc_collection kind);

// These nest, and stop collections of every kind.
OBJC_PUBLIC void autumn_gc_disable(void);
OBJC_PUBLIC void autumn_gc_enable(void);
// False while collections are disabled, and in a counted process.
OBJC_PUBLIC bool autumn_gc_is_enabled(void);
// Whether a young or full collection is under way.
OBJC_PUBLIC bool autumn_gc_is_collecting(void);

// Whether the pointer leads into a block that only the calling thread can reach.
OBJC_PUBLIC bool autumn_gc_is_local(const void *pointer);

// Names a root that keeps a block alive, such as "the stack of thread 4711". Returns false if there
// is none. It takes the complement of the address, so that asking does not keep the block.
OBJC_PUBLIC bool autumn_gc_find_root(uintptr_t complement, char *name, size_t capacity);

typedef struct {
    uint64_t local_collections, young_collections, full_collections;
    uint64_t heap_bytes;      // In spans that the collector holds.
    uint64_t shared_bytes;    // In blocks that have escaped and are not yet freed.
    uint64_t allocated_bytes; // Since the start.
    uint64_t marked_bytes;    // By all young and full collections.
    uint64_t threads;         // Those that the collector meets.
    // A stall is the collector's processor time on a program thread, plus the time for which that
    // thread waits. Collections that the program asks for do not count.
    uint64_t stalls, median_stall_ns, stall_999_ns, longest_stall_ns;
} autumn_gc_statistics;

OBJC_PUBLIC autumn_gc_statistics autumn_gc_get_statistics(void);

// Each is empty, and is called after the message about its misuse. A debugger can stop there.
OBJC_PUBLIC void auto_zone_resurrection_error(void);
OBJC_PUBLIC void auto_refcount_underflow_error(void);
OBJC_PUBLIC void objc_exception_during_finalize_error(void);

OBJC_END_DECLS

#endif
