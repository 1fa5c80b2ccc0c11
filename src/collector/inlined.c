// The functions that the barrier stage calls and then inlines. This file is compiled to LLVM's
// intermediate form, and is no part of the library.
#include "collector/compiled.h"

void autumn_inline_poll(void) {
    if (thread_needs_attention()) autumn_gc_answer();
}

// A poll that also says whether the caller is foreign code.
bool autumn_inline_entry(void) { return thread_needs_attention() && autumn_gc_answer_at_entry(); }

// The mark is on the same page as the function, so it can always be read.
bool autumn_inline_is_collected(const void *function) {
    return *(const uint64_t *)((uintptr_t)function & -2 * sizeof(uint64_t)) == FUNCTION_MARK;
}

void autumn_inline_before_store(void *slot, uintptr_t word) { barrier_before_store(slot, word); }

// Before a store that changes only part of the word around `address`.
void autumn_inline_before_part(const void *address) {
    if (UNLIKELY(word_may_point(address))) autumn_gc_will_tear(address);
}

bool autumn_inline_may_point(const void *address) { return word_may_point(address); }

// After a short write. `may_point` is true if any word that it touched may point into the heap.
void autumn_inline_after_write(bool may_point, void *start, size_t size) {
    if (may_point && UNLIKELY(!is_local_slot(start))) autumn_gc_did_write_words(start, size);
}

void *autumn_inline_allocate_scanned(size_t size) { return allocate_inline(size, KIND_SCANNED); }

void *autumn_inline_allocate_unscanned(size_t size) {
    return allocate_inline(size, KIND_UNSCANNED);
}
