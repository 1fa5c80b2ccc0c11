// Names and source lines for the addresses of a process that may be long gone. It reads the images'
// files and their separate debug files, on this machine only. The texts that it gives come from
// those files, so they may hold any bytes, and they last as long as the program.
#ifndef AUTUMN_TOOLS_SYMBOLS_H
#define AUTUMN_TOOLS_SYMBOLS_H

#include "inspect/format.h"

#include <stddef.h>

typedef struct Symbols Symbols;

// Borrows both tables. An image's file is opened when it is first needed, and is passed over if it
// is gone or has another build id.
Symbols *symbols_open(const Image *images, size_t count, const char *names);

typedef struct CodePlace {
    const char *function; // NULL if it is unknown.
    const char *file;     // NULL if there is no debug information.
    int line;
    const char *image; // Its path. NULL if the address is in none.
    uint64_t offset;   // The address as the image's file has it.
    // If the function was inlined: the place of that call.
    const struct CodePlace *inlined_at;
} CodePlace;

// NULL if the address is in none.
const Image *symbols_image(const Symbols *symbols, uint64_t address);

// Neither gives NULL, and both remember their answers. The second describes the call that an
// address returns from.
const CodePlace *symbols_code(Symbols *symbols, uint64_t address);
const CodePlace *symbols_call(Symbols *symbols, uint64_t return_address);

// One of "main (main.m:12)", "main (program+0x1139)", "program+0x1139" and "0x7f3c5a001139".
const char *symbols_code_text(const CodePlace *place);

// A variable, which may be static: "name", "name+16", "program+0x4028" or "0x7f3c5a004028".
const char *symbols_data_text(Symbols *symbols, uint64_t address);

typedef struct {
    const char *name; // NULL if no symbol covers the address.
    uint64_t offset;  // From the symbol's start.
    uint64_t size;
} DataPlace;

DataPlace symbols_data(Symbols *symbols, uint64_t address);

#endif
