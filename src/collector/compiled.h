// What code built by `autumn-cc --gc` or `--dual` knows of the collector. The fast paths are
// compiled both into the library and, through inlined.c, into each object file. A change that older
// object files would not survive needs a new version.
#pragma once

#include "heap/size_class.h"
#include "heap/window.h"
#include "os/function_mark.h"
#include "os/thread_sanitizer.h"

#include <objc/objc-visibility.h>

enum { COMPILED_VERSION = 2 };
// Is added to the version by code that has ThreadSanitizer's window.
enum { VERSION_FOR_THREAD_SANITIZER = 1 << 16 };

// Each object file has an ELF note of one of these types, with no contents. The name's length makes
// it need no padding, whichever alignment its segment has.
#define MODE_NOTE_NAME "Autumn mode"
typedef enum { NOTE_COLLECTED = 'G', NOTE_DUAL = 'D', NOTE_DUAL_MAIN = 'M' } ModeNote;

// Set for good when dual code is loaded into a process that does not collect. No thread has a
// mutator then, and all that such code calls must do without one.
OBJC_PUBLIC extern bool autumn_gc_runs_counted;

// Every granule of the window has a state byte, in a table beside the window.
#define STATE_TABLE (WINDOW_SUITS_THREAD_SANITIZER ? WINDOW_START / 2 : WINDOW_START + WINDOW_SIZE)
enum { STATE_LOCAL = 1 };

FAST_PATH uint8_t *state_of(uintptr_t address) {
    return (uint8_t *)(STATE_TABLE - WINDOW_START / HEAP_GRANULE + address / HEAP_GRANULE);
}

typedef enum { KIND_SCANNED, KIND_UNSCANNED, KIND_OBJECT, KIND_COUNT } Kind;

// Up to 64 neighbouring blocks of one size, with a bit for each that the thread may hand out.
typedef struct {
    uint64_t free;
    char *first;
} Run;

typedef struct {
    Run of[KIND_COUNT][SIZE_CLASS_COUNT];
} Runs;

typedef struct {
    // Zero while the thread runs collected code and the collector wants nothing of it, and once it
    // has run dual code in a counted process.
    union {
        struct {
            uint8_t place, is_asked, has_company;
        };
        uint32_t needs_attention;
    };
    Runs *runs;
} ThreadStatus;
OBJC_PUBLIC extern _Thread_local ThreadStatus autumn_gc_status;

// Room in a frame for one passage between collected and foreign code.
enum { CROSSING_WORDS = CPU_IS_AARCH64 ? 24 : 12 };
typedef struct Crossing Crossing;

// These disturb few registers, so the code around a fast path need not save any.
#define OFF_THE_PATH OBJC_PUBLIC __attribute__((cold, preserve_most))
OFF_THE_PATH void autumn_gc_answer(void);
OFF_THE_PATH bool autumn_gc_answer_at_entry(void);
OFF_THE_PATH void autumn_gc_will_store(void *slot, uintptr_t word);
OFF_THE_PATH void autumn_gc_will_tear(const void *slot);
OFF_THE_PATH void autumn_gc_did_write_words(void *start, size_t size);
OFF_THE_PATH void *autumn_gc_allocate_slow(size_t size, Kind kind);

OBJC_PUBLIC void autumn_gc_did_write(void *start, size_t size);
// After inline assembly or an intrinsic, for each pointer that it was given.
OBJC_PUBLIC void autumn_gc_may_have_written(void *pointer);
OBJC_PUBLIC void autumn_gc_did_copy(void *destination, const void *source, size_t size);

// Around a call of foreign code, from a frame that holds nothing but the call's arguments. The
// first `published` of them escape. Bit N of `rescanned` says that the callee may move pointers in
// the memory that argument N points to. For a callee that is known to keep and move no pointer,
// `published` is ONLY_BORROWED.
#define ONLY_BORROWED SIZE_MAX
OBJC_PUBLIC void autumn_gc_leave(Crossing *crossing, const uintptr_t *arguments, size_t published,
                                 uint64_t rescanned);
OBJC_PUBLIC void autumn_gc_return(Crossing *crossing);
// The same. The stage does not use it, but other object files of this version do. So it can go only
// with the version.
OBJC_PUBLIC void autumn_gc_return_pointer(Crossing *crossing, void *result);

// Around collected code that was called by foreign code. `results` escape.
OBJC_PUBLIC void autumn_gc_arrive(Crossing *crossing);
OBJC_PUBLIC void autumn_gc_depart(Crossing *crossing, uintptr_t result, uintptr_t second_result);

// Before a call that returns twice, and after each of its returns.
OBJC_PUBLIC void autumn_gc_note_place(Crossing *crossing);
OBJC_PUBLIC void autumn_gc_resume(const Crossing *crossing);

// Makes the calling thread's copy of a thread-local variable a root. `module` is any address that
// stands for the object file.
OBJC_PUBLIC void autumn_gc_add_thread_local(void *start, size_t size, const void *module);
OBJC_PUBLIC void autumn_gc_remove_thread_locals(const void *module);

// Each object file calls one of these before any other constructor.
OBJC_PUBLIC void autumn_gc_load(uint32_t version, const void *module);
OBJC_PUBLIC void autumn_gc_load_dual(uint32_t version, const void *module);

FAST_PATH bool runs_counted(void) { return UNLIKELY(autumn_gc_runs_counted); }

// A relaxed load, in the form that the compiler merges with a comparison.
#define load_in_line(place)                                                                        \
    (RUNTIME_IS_INSTRUMENTED ? load_relaxed(place) : *(volatile __typeof__(*(place)) *)(place))

FAST_PATH bool thread_needs_attention(void) {
    return UNLIKELY(load_in_line(&autumn_gc_status.needs_attention));
}

FAST_PATH bool is_local_slot(const void *slot) {
    if (UNLIKELY(!is_in_window((uintptr_t)slot))) return false;
    return load_in_line(state_of((uintptr_t)slot)) == STATE_LOCAL;
}

// No poll may come between this and the store.
FAST_PATH void barrier_before_store(void *slot, uintptr_t word) {
    if (is_in_window(word) && UNLIKELY(!is_local_slot(slot))) autumn_gc_will_store(slot, word);
}

// Rounds down to a word. Under valgrind it is zero instead, which leads every address to the decoy.
// It is settled before any barrier runs.
OBJC_PUBLIC extern const uintptr_t autumn_gc_word_mask;
enum { DECOY_WORD = 0x20000 };

// Reads one byte, because a load of the whole word would wait for a narrower store to finish.
FAST_PATH bool word_may_point(const void *address) {
    uintptr_t word = (((uintptr_t)address - DECOY_WORD) & autumn_gc_word_mask) + DECOY_WORD;
    return *(const volatile uint8_t *)(word + WINDOW_TAG_BYTE) == WINDOW_TAG;
}

// The run is not empty.
FAST_PATH void *run_take_dirty(Run *run, size_t stride) {
    uint64_t free = run->free;
    char *block = run->first + __builtin_ctzl(free) * stride;
    run->free = free & (free - 1);
    return block;
}

FAST_PATH void *run_take(Run *run, size_t stride) {
    return __builtin_memset(run_take_dirty(run, stride), 0, stride);
}

// A block is at least a byte longer than was asked, so a pointer past the end is still inside it.
FAST_PATH void *allocate_inline(size_t size, Kind kind) {
    if (LIKELY(size < LARGEST_LINEAR_STRIDE)) {
        size_t size_class = size / HEAP_GRANULE + 1;
        Run *run = &autumn_gc_status.runs->of[kind][size_class];
        if (LIKELY(run->free)) return run_take(run, size_class * HEAP_GRANULE);
    }
    return autumn_gc_allocate_slow(size, kind);
}
