// The functions that the barrier stage calls and then inlines. This file is compiled to LLVM's
// intermediate form, and is no part of the library.
#include "collector/compiled.h"

void autumn_inline_poll(void) {
    if (thread_needs_attention()) autumn_gc_answer();
}

bool autumn_inline_needs_attention(void) { return thread_needs_attention(); }

// A variadic function cannot call itself again through a thunk, so it crosses in its own frame.
bool autumn_inline_arrive(Crossing *crossing) {
    if (!thread_needs_attention() || !autumn_gc_answer_at_entry()) return false;
    autumn_gc_arrive(crossing);
    return true;
}

void autumn_inline_depart(bool has_arrived, Crossing *crossing, uintptr_t result,
                          uintptr_t second_result) {
    if (UNLIKELY(has_arrived)) autumn_gc_depart(crossing, result, second_result);
}

// This stays within the 16 bytes around the function's start, so it can always be read. Foreign
// code that starts just after a short marked function does not find that one's mark.
bool autumn_inline_needs_no_thunk(const void *function) {
    uint64_t mark;
    // There LLVM takes a function's alignment for that of its address, and would drop the mask.
    if (CPU_IS_AARCH64) __asm__("" : "+r"(function));
    __builtin_memcpy(&mark, (const void *)((uintptr_t)function & ~sizeof mark), sizeof mark);
    return mark == FUNCTION_MARK;
}

void autumn_inline_before_store(void *slot, uintptr_t word) { barrier_before_store(slot, word); }

// For a slot in a variable, which is in no local block.
void autumn_inline_before_variable_store(void *slot, uintptr_t word) {
    if (is_in_window(word)) autumn_gc_will_store(slot, word);
}

// Before a store that changes only part of the word around `address`.
void autumn_inline_before_part(const void *address) {
    if (UNLIKELY(word_may_point(address))) autumn_gc_will_tear(address);
}

// Before a copy whose ends may lie inside words.
void autumn_inline_before_range(const char *start, size_t size) {
    if (size == 0) return;
    autumn_inline_before_part(start);
    autumn_inline_before_part(start + size - 1);
}

bool autumn_inline_may_point(const void *address) { return word_may_point(address); }

// After a short write. `may_point` is true if any word that it touched may point into the heap.
void autumn_inline_after_write(bool may_point, void *start, size_t size) {
    if (may_point && UNLIKELY(!is_local_slot(start))) autumn_gc_did_write_words(start, size);
}

// The same in less code, for a write that seldom completes a pointer.
void autumn_inline_after_part(bool may_point, void *start, size_t size) {
    if (UNLIKELY(may_point)) autumn_gc_did_write_words(start, size);
}

void *autumn_inline_allocate_scanned(size_t size) { return allocate_inline(size, KIND_SCANNED); }

void *autumn_inline_allocate_unscanned(size_t size) {
    return allocate_inline(size, KIND_UNSCANNED);
}

void autumn_inline_use_thread_local(bool *is_root, void *start, size_t size, const void *module) {
    if (LIKELY(*is_root)) return;
    *is_root = true;
    autumn_gc_add_thread_local(start, size, module);
}

// What is left of retaining and releasing.
void *autumn_inline_same(void *object) { return object; }
void autumn_inline_ignore(void *object) { (void)object; }

// Neither answer is the likely one in dual code.
bool autumn_inline_runs_counted(void) { return autumn_gc_runs_counted; }

// In dual code, each of these stands in for the function whose name ends as its own does.
bool autumn_inline_dual_needs_no_thunk(const void *function) {
    return autumn_gc_runs_counted || autumn_inline_needs_no_thunk(function);
}

// These look at words that may never have been written, which a memory checker would report.
void autumn_inline_dual_before_store(void *slot, uintptr_t word) {
    if (!autumn_gc_runs_counted) autumn_inline_before_store(slot, word);
}

void autumn_inline_dual_before_variable_store(void *slot, uintptr_t word) {
    if (!autumn_gc_runs_counted) autumn_inline_before_variable_store(slot, word);
}

void autumn_inline_dual_before_part(const void *address) {
    if (!autumn_gc_runs_counted) autumn_inline_before_part(address);
}

bool autumn_inline_dual_may_point(const void *address) {
    return !autumn_gc_runs_counted && word_may_point(address);
}

void autumn_inline_dual_before_range(const char *start, size_t size) {
    if (!autumn_gc_runs_counted) autumn_inline_before_range(start, size);
}

void autumn_inline_dual_did_write(void *start, size_t size) {
    if (!autumn_gc_runs_counted) autumn_gc_did_write(start, size);
}

void autumn_inline_dual_did_copy(void *destination, const void *source, size_t size) {
    if (!autumn_gc_runs_counted) autumn_gc_did_copy(destination, source, size);
}

// The stage calls these itself, and takes their declarations from here.
const void *const autumn_inline_imports[] = {autumn_gc_may_have_written,
                                             autumn_gc_answer_at_entry,
                                             autumn_gc_did_write,
                                             autumn_gc_did_copy,
                                             autumn_gc_leave,
                                             autumn_gc_return,
                                             autumn_gc_note_place,
                                             autumn_gc_resume,
                                             autumn_gc_remove_thread_locals,
                                             autumn_gc_load,
                                             autumn_gc_load_dual};
