// The text that follows one of history's messages. `autumn symbols` adds the source lines, in a
// process of its own, so that this one loads nothing more and cannot be harmed by a bad file.
#pragma once

#include "os/base.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Report;

void report_open(Report *report);
// A line for each of the first `count` addresses.
void report_frames(Report *report, const uintptr_t *return_addresses, size_t count);
// A heading such as "allocated", and the chain's frames.
void report_chain(Report *report, const char *heading, uint32_t chain);
// Writes it all to standard error.
void report_close(Report *report);
