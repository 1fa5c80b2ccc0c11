// Under a checker each block is a lone one: it comes from the checker's malloc, and has a span to
// itself. The checker then knows its bounds, its life and its stacks. Bins and the map stay empty.
#pragma once

#include "os/base.h"

struct Span;

// As heap_allocate and heap_free.
void *lone_allocate(size_t size, size_t alignment);
void lone_free(struct Span *span, void *block);

// NULL unless a block starts at the address. Only the span's fixed fields exist, and `first_block`
// is not one of them.
__attribute__((cold, preserve_most)) struct Span *lone_span_at(const void *address);

// Under a checker, the class that a freed object is given.
INTERNAL void *epitaph;
// If it is set, malloc and free are called through this.
INTERNAL void (*around_lone_call)(void (*call)(void *), void *context);
