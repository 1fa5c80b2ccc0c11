#include "inspect/capture/stacks.h"

#include <linux/futex.h>
#include <ucontext.h>

// The C library's record of a thread lies near the top of the thread's stack block. Its layout is
// private, but it has a list of robust mutexes, and soon after that the block's address and size.
static Extent block_around_list(uintptr_t list) {
    enum { SEARCHED = 1536, SMALLEST_STACK = 16 << 10, MOST_ABOVE = 64 << 10 };
    if (!is_readable((const void *)list, SEARCHED)) return (Extent){0, 0};
    for (const uintptr_t *word = (const uintptr_t *)list; (uintptr_t)(word + 1) < list + SEARCHED;
         word++)
        if (word[0] > page_size && word[0] < list && word[1] >= SMALLEST_STACK &&
            word[0] + word[1] - list < MOST_ABOVE && word[1] < list)
            return (Extent){word[0], word[0] + word[1]};
    return (Extent){0, 0};
}

static Extent first_stack(void) {
    FOR_EACH_ITEM(const Region, region, &regions)
        if (region->kind == REGION_FIRST_STACK) return region->extent;
    return (Extent){0, 0};
}

#pragma weak makecontext
#pragma weak swapcontext
#pragma weak getcontext

static uintptr_t coroutine_exit;

static void note_exit(void) { coroutine_exit = (uintptr_t)__builtin_return_address(0); }

// Where the function of a context returns to. It is at the top of each coroutine's stack.
static void find_coroutine_exit(void) {
    enum { SIZE = 64 << 10 };
    static ucontext_t here, there;
    if (coroutine_exit || !makecontext || getcontext(&there) != 0) return;
    there.uc_stack = (stack_t){.ss_sp = lasting_memory(SIZE), .ss_size = SIZE};
    there.uc_link = &here;
    makecontext(&there, note_exit, 0);
    swapcontext(&here, &there);
}

// A coroutine's or a signal's stack may be a local array, with frames in use below it. A signal's
// frame has the bounds of its stack.
static bool is_on_inner_stack(Extent stack, uintptr_t pointer) {
    find_coroutine_exit();
    Extent above = regions_first_unclaimed((Extent){round_up(pointer, sizeof pointer), stack.end});
    for (uintptr_t place = above.start; place + sizeof(stack_t) <= above.end;
         place += sizeof place) {
        const stack_t *inner = (const stack_t *)place;
        uintptr_t word = *(const uintptr_t *)place, bottom = (uintptr_t)inner->ss_sp;
        if ((word && word == coroutine_exit) ||
            (bottom >= stack.start && bottom <= pointer && inner->ss_size > place - bottom &&
             inner->ss_size <= stack.end - bottom))
            return true;
    }
    return false;
}

// A thread that is on a coroutine's or a signal's stack may have frames anywhere in its own.
Extent stack_in_use(const Freeze *freeze, const Thread *thread) {
    Extent stack = thread->id == freeze->threads.process ? first_stack() : (Extent){0, 0};
    if (!extent_holds(stack, thread->stack_pointer)) {
        Extent block = block_around_list(thread->robust_list);
        if (block.end) stack = block;
    }
    if (!extent_holds(stack, thread->stack_pointer) ||
        is_on_inner_stack(stack, thread->stack_pointer))
        return stack;
    regions_claim((Extent){stack.start, thread->stack_pointer});
    return (Extent){thread->stack_pointer, stack.end};
}

static bool is_in_use(const Freeze *freeze, Extent block) {
    FOR_EACH_ITEM(const Thread, thread, &freeze->threads.list)
        if (extent_holds(block, thread->robust_list) || extent_holds(block, thread->stack_pointer))
            return true;
    return false;
}

// An empty list points to itself. Only the C library's own blocks start with a guard. The record
// stays unclaimed, since it has the thread's result.
static bool claim_if_spare(const Freeze *freeze, uintptr_t list, const Region *region) {
    const Thread *asker = freeze->threads.list.items;
    const struct robust_list_head *model = (const struct robust_list_head *)asker->robust_list;
    const struct robust_list_head *head = (const struct robust_list_head *)list;
    if (head->list.next != &head->list || head->futex_offset != model->futex_offset) return false;
    Extent block = block_around_list(list);
    if (!block.end || block.start >= region->extent.start || region_at(block.start)) return false;
    if (!is_in_use(freeze, block))
        regions_claim((Extent){block.start, list - (asker->robust_list - freeze->own_record)});
    return true;
}

// The kernel may have joined the block to the mapping above it.
static void search_for_spare(const Freeze *freeze, const Region *region) {
    Extent start = regions_first_unclaimed(region->extent);
    if (start.start != region->extent.start) return;
    FOR_EACH_PART(part, regions_first_written, start)
        for (uintptr_t list = part.start; list + sizeof(struct robust_list_head) <= part.end;
             list += sizeof list)
            if (claim_if_spare(freeze, list, region)) return;
}

void stacks_claim_spare(const Freeze *freeze) {
    const Thread *asker = freeze->threads.list.items;
    if (freeze->lacks_registers || asker->robust_list - freeze->own_record > page_size) return;
    FOR_EACH_ITEM(const Thread, thread, &freeze->threads.list)
        if (thread->id && !thread->robust_list) return;
    FOR_EACH_ITEM(const Region, region, &regions)
        if (region->follows_guard && region->kind == REGION_ANONYMOUS)
            search_for_spare(freeze, region);
}
