// Blocks as methods. Each IMP is a trampoline in a read-only page, with its data one page further.
#include "objects/blocks.h"
#include "os/cpu.h"
#include "os/own_memory.h"
#include "os/send_layout.h"
#include "os/system.h"

#include <objc/encoding.h>
#include <stdio.h>
#include <string.h>

typedef struct TrampolineData {
    _Alignas(TRAMPOLINE_SIZE) union {
        Block *block;
        struct TrampolineData *next_free;
    };
    void (*entry)(void); // NULL if the trampoline can call the block by itself.
} TrampolineData;

_Static_assert(sizeof(TrampolineData) == TRAMPOLINE_SIZE, "see send_layout.h");
_Static_assert(offsetof(Block, invoke) == BLOCK_INVOKE_OFFSET, "see send_layout.h");

Lock trampoline_lock;
static Table code_pages;
static TrampolineData *first_free;

static void call_removed(void) { fatal("an IMP was called after imp_removeBlock had removed it"); }

static void free_trampoline(TrampolineData *data) {
    *data = (TrampolineData){.next_free = first_free, .entry = call_removed};
    first_free = data;
}

// Mapping asks the dynamic linker, so it happens outside the lock.
static void add_page(void) {
    unlock(&trampoline_lock);
    char *code = system_map_code_and_data(cpu_trampoline_page, TRAMPOLINE_PAGE_SIZE);
    if (!code) fatal("cannot map a page for block IMPs: memory is out, or the system forbids it");
    lock(&trampoline_lock);
    table_add(&code_pages, (uintptr_t)code, code);
    TrampolineData *data = (TrampolineData *)(code + TRAMPOLINE_PAGE_SIZE);
    for (size_t i = 0; i < TRAMPOLINE_PAGE_SIZE / TRAMPOLINE_SIZE; i++) free_trampoline(&data[i]);
}

IMP imp_implementationWithBlock(id source) {
    Block *block = _Block_copy(source);
    if (!block) return NULL;
    lock(&trampoline_lock);
    if (!first_free) add_page();
    TrampolineData *data = first_free;
    first_free = data->next_free;
    data->block = block;
    data->entry = block->flags & BLOCK_RETURNS_IN_MEMORY ? cpu_call_block_stret : NULL;
    unlock(&trampoline_lock);
    return (IMP)(void *)((char *)data - TRAMPOLINE_PAGE_SIZE);
}

static Block *find_block(IMP imp, bool removes) {
    char *code = (void *)imp;
    if ((uintptr_t)code % TRAMPOLINE_SIZE) return NULL;
    lock(&trampoline_lock);
    TrampolineData *data = (TrampolineData *)((uintptr_t)code + TRAMPOLINE_PAGE_SIZE);
    bool is_ours = table_find(&code_pages, code - (uintptr_t)code % TRAMPOLINE_PAGE_SIZE);
    Block *block = is_ours && data->entry != call_removed ? data->block : NULL;
    if (block && removes) free_trampoline(data);
    unlock(&trampoline_lock);
    return block;
}

id imp_getBlock(IMP imp) { return (id)find_block(imp, false); }

BOOL imp_removeBlock(IMP imp) {
    Block *block = find_block(imp, true);
    _Block_release(block);
    return block != NULL;
}

// The block and the receiver are two pointers, as are the receiver and the selector, so the frame
// offsets stay as they are.
char *block_copyIMPTypeEncoding_np(id block) {
    const char *types = block_getType_np(block);
    if (!types) return NULL;
    const char *first = objc_skip_argspec(types), *first_offset = objc_skip_typespec(first);
    const char *second = objc_skip_argspec(first);
    if (*objc_skip_type_qualifiers(second) != _C_ID) return NULL;
    size_t size = strlen(types) + 1;
    char *encoding = must_allocate(size);
    snprintf(encoding, size, "%.*s@%.*s:%s", (int)(first - types), types,
             (int)(second - first_offset), first_offset, objc_skip_typespec(second));
    return encoding;
}
