#include "heap/lone.h"

#include "heap/pages.h"
#include "os/own_memory.h"
#include "os/system.h"
#include "os/table.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    void *side_word;
    size_t offset; // Of the block, in what malloc gave.
    Span span;
} Lone;

void *epitaph;
void (*around_lone_call)(void (*call)(void *), void *context);

// Under the page lock. The keys are complements, or no block could count as leaked.
static Table lones;

typedef struct {
    size_t size, alignment;
    void *memory;
} Request;

static void call_malloc(void *context) {
    Request *request = context;
    // This gives the function a frame record, so the stack that the checker finds goes on past it.
    __asm__ volatile("" : : "r"(__builtin_frame_address(0)));
    if (posix_memalign(&request->memory, request->alignment, request->size) == 0)
        memset(request->memory, 0, request->size);
}

static void make_call(void (*call)(void *), void *context) {
    around_lone_call ? around_lone_call(call, context) : call(context);
}

void *lone_allocate(size_t size, size_t alignment) {
    KEEP_ERRNO;
    size_t offset = greater(alignment, HEAP_GRANULE);
    Request request = {offset + size, offset, NULL};
    // The runtime hands objects of its own from thread to thread.
    own_work_begin();
    make_call(call_malloc, &request);
    own_work_end();
    if (!request.memory) return NULL;
    char *block = (char *)request.memory + offset;
    checker_forbid(request.memory, checker == MEMCHECK ? offset - HEAP_HEADER : offset);
    checker_begin_inner_block(block, size);

    Lone *lone = must_allocate(offsetof(Lone, span.free_count));
    lone->offset = offset;
    lone->span.stride = HEAP_HEADER + size;
    lone->span.capacity = 1;
    lone->span.side_words = &lone->side_word;
    lock(&page_lock);
    table_add(&lones, ~(uintptr_t)block, lone);
    unlock(&page_lock);
    return block;
}

void lone_free(Span *span, void *block) {
    KEEP_ERRNO;
    Lone *lone = (Lone *)((char *)span - offsetof(Lone, span));
    void *memory = (char *)block - lone->offset;
    lock(&page_lock);
    table_remove(&lones, table_find(&lones, (void *)~(uintptr_t)block));
    free(lone);
    unlock(&page_lock);
    // Valgrind sees a send read the class, and can then let the program go on.
    if (checker != MEMCHECK) *(void **)block = epitaph;
    checker_end_inner_block(block);
    make_call(free, memory);
}

Span *lone_span_at(const void *address) {
    lock(&page_lock);
    Lone *lone = table_get(&lones, (void *)~(uintptr_t)address);
    unlock(&page_lock);
    return lone ? &lone->span : NULL;
}
