#include "library.h"

#include <signal.h>

static void *kept, **state, *volatile *known_slot;
static void (*former_handler)(int);

void library_keep_last(int count, va_list pointers) {
    while (count--) kept = va_arg(pointers, void *);
}

void library_keep_from_slot(void) { kept = *known_slot; }
void *library_kept(void) { return kept; }
void library_forget(void) { kept = NULL; }

void library_set_slot(void *volatile *slot) { known_slot = slot; }

void library_open_state(void *(*allocate)(size_t), size_t size) { state = allocate(size); }
void library_store_in_state(void *value) { *state = value; }

// The registers of the two missing arguments may hold anything.
static void pass_on(int number) {
    ((void (*)(int, long, long))(void *)former_handler)(number, 1, 1);
}

void library_chain_handler(int number) { former_handler = signal(number, pass_on); }
