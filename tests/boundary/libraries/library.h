// Built with plain clang.
#pragma once

#include <stdarg.h>
#include <stddef.h>

// Both of these leave the pointer in a global.
void library_keep_last(int count, va_list pointers);
void library_keep_from_slot(void);
void *library_kept(void);
void library_forget(void);

void library_set_slot(void *volatile *slot);

void library_open_state(void *(*allocate)(size_t), size_t size);
void library_store_in_state(void *value);

// Installs a handler that calls the former one, with the signal's number alone.
void library_chain_handler(int number);
