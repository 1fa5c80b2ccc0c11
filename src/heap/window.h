// In a collected process the heap lies in one window of the address space, so that a single byte of
// a word tells whether it may point into the heap. Nothing is reserved: pages are mapped as the
// heap grows, and stay readable after they are given back.
#pragma once

#include "os/base.h"

// The tag is a byte that text seldom has, and puts the window above AddressSanitizer's shadow. That
// is ThreadSanitizer's own memory, and nothing but the bottom is sure to be free there.
#ifdef AUTUMN_FOR_THREAD_SANITIZER
enum { WINDOW_TAG = 0x01, WINDOW_SUITS_THREAD_SANITIZER = true };
#else
enum { WINDOW_TAG = CPU_IS_AARCH64 ? 0x24 : 0x1D, WINDOW_SUITS_THREAD_SANITIZER = false };
#endif
enum { WINDOW_SHIFT = 40, WINDOW_TAG_BYTE = WINDOW_SHIFT / 8 };
#define WINDOW_START ((uintptr_t)WINDOW_TAG << WINDOW_SHIFT)
#define WINDOW_SIZE ((uintptr_t)1 << WINDOW_SHIFT)

FAST_PATH bool is_in_window(uintptr_t word) { return word >> WINDOW_SHIFT == WINDOW_TAG; }

// The part that is mapped. It only grows, under the page lock.
typedef struct {
    uintptr_t start, size;
} WindowExtent;
INTERNAL WindowExtent window;

FAST_PATH bool window_is_known_to_hold(uintptr_t word) {
    return word - window.start < load_acquire(&window.size);
}

// The size's load does not depend on the word, so on Arm it may be older than a relaxed load of
// that.
FAST_PATH bool window_holds(uintptr_t word) {
    if (window_is_known_to_hold(word)) return true;
    if (!CPU_IS_AARCH64 || LIKELY(!is_in_window(word))) return false;
    fence_acquire();
    return window_is_known_to_hold(word);
}

static inline uintptr_t window_end(void) { return window.start + load_acquire(&window.size); }

// Before the heap has any memory. `cover` maps what describes a range that the window is to gain.
void window_open(bool (*cover)(uintptr_t start, size_t size));

// Under the page lock. Zeroed units, or NULL.
char *window_take(size_t size);
void window_give_back(char *start, size_t size);
