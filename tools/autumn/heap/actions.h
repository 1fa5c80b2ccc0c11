// The actions of `autumn heap`. Each has the operands that command.c lists, and gives a status.
#ifndef AUTUMN_TOOLS_HEAP_ACTIONS_H
#define AUTUMN_TOOLS_HEAP_ACTIONS_H

#include "autumn/options.h"

// taking.c
int heap_snapshot(const Options *options);
int heap_listen(const Options *options);

// sizes.c
int heap_classes(const Options *options);
int heap_retained(const Options *options);
int heap_largest(const Options *options);
int heap_diff(const Options *options);

// objects.c
int heap_instances(const Options *options);
int heap_references(const Options *options);

// roots.c
int heap_roots(const Options *options);

#endif
