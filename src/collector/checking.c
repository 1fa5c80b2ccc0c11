#include "collector/checking.h"

#include "collector/decoy.h"
#include "collector/settings.h"
#include "os/report.h"

// clang-format off
#define RULE(kind, frames) "{\n autumn-collector\n Memcheck:" kind "\n" frames "}\n"
#define IN_RUNTIME " obj:*/libobjc.so*\n"
static const char SUPPRESSIONS[] =
    // Scans, and barriers anywhere in the program, test words that were never written.
    RULE("Cond", " obj:*\n")
    RULE("Value8", " obj:*\n")
    // Scans cover whole blocks. A send reads its receiver in the runtime's outermost frame.
    RULE("Addr8", IN_RUNTIME IN_RUNTIME)
    RULE("Addr16", IN_RUNTIME IN_RUNTIME)
    // The C library's memory for a thread of the collector's that is still there at the end.
    RULE("Leak", " match-leak-kinds: possible\n ...\n fun:pthread_create*\n" IN_RUNTIME);
// clang-format on

static const char garbage_order;

void checking_start(void) {
    if (!has_checker()) return;
    if (has_thread_sanitizer() && !WINDOW_SUITS_THREAD_SANITIZER)
        fatal("ThreadSanitizer occupies the addresses of the collector's heap; compile and link "
              "with both --gc (or --dual) and -fsanitize=thread, which selects another library");
    settings.allocates_one_by_one = true;
    settings.scribbles |= checker_watches_bounds();
    checker_add_roots((void *)WINDOW_START, WINDOW_SIZE);
    checker_add_roots((void *)UNIT_TABLE, YOUNG_TABLE - UNIT_TABLE);
    checker_suppress(SUPPRESSIONS);
    if (checker == MEMCHECK) decoy_set_up(DECOY_WORD);
    races_describe_heap((void *)WINDOW_START, WINDOW_SIZE);
}

void checking_reuse(uintptr_t start, size_t size) {
    checker_allow((void *)start, size);
    races_forget((void *)start, size);
}

// Valgrind checks the runtime too, which uses the last two words.
static void forbid_from(const Unit *unit, uintptr_t block, size_t offset) {
    size_t end = block_size(unit) - (checker == MEMCHECK ? 2 * sizeof block : 0);
    if (offset < end) checker_forbid((char *)block + offset, end - offset);
}

void checking_set_bounds(uintptr_t block, size_t size) {
    if (!checker_watches_bounds()) return;
    const Unit *unit = unit_of(block);
    block_last_word(unit, block)[-1] = size;
    forbid_from(unit, block, size);
}

void checking_forbid(const Unit *unit, uintptr_t block) {
    if (!checker_watches_bounds()) return;
    if (unit->kind == KIND_OBJECT) *(void **)block = epitaph;
    forbid_from(unit, block, 0);
}

void checking_note_garbage(void) {
    if (!races_need_telling()) return;
    races_acquire_all();
    tell_release(&garbage_order);
}

void checking_before_finalizer(void) { tell_acquire(&garbage_order); }
