// What a snapshot takes from the process's history. These take no lock and never call malloc, so a
// frozen copy of the process may call them wherever its other threads stood.
#pragma once

#include "inspect/format.h"

// The innermost Frame of the allocation of a counted or collected block, or zero if none is known.
uint32_t history_birthplace(const void *block);
// NULL while backtraces are off. The count includes frame zero.
const Frame *history_frames(uint32_t *count);
