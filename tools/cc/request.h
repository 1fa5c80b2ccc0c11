// What a command line asks of autumn-cc. Reading it decides nothing about the commands to run.
#ifndef AUTUMN_TOOLS_REQUEST_H
#define AUTUMN_TOOLS_REQUEST_H

#include "common/arguments.h"

#include <stdbool.h>

typedef enum { FOUNDATION_CORE, FOUNDATION_GNUSTEP, FOUNDATION_NONE } Foundation;

typedef enum { INLINE_HOT, INLINE_ALL, INLINE_NONE } Inlining;

typedef struct {
    Arguments for_clang; // the user's arguments, with response files expanded and ours taken out
    Arguments for_stage; // the values of -Xbarriers
    Arguments inputs;
    Arguments smalltalk_inputs; // Those of them that are Smalltalk.
    const char *output;         // NULL without -o
    const char *working_folder; // NULL without -working-directory
    Inlining inlining;
    Foundation foundation;
    bool has_barriers; // --gc or --dual
    bool is_dual;
    bool uses_thread_sanitizer;
    bool may_generate_code;
    bool uses_lto;
    bool emits_llvm;
    bool links_image;      // the result is an executable or a shared library
    bool makes_library;    // -shared
    bool names_libraries;  // -l, or an option for the linker
    bool links_statically; // -static or -static-pie
    bool links_with_lld;   // the one that clang finds by itself
    bool links_foundation;
    bool omits_default_libraries;
    bool omits_cxx_library;
    bool has_cxx_input;
    bool names_cxx_library; // as an argument, or by being autumn-c++
    bool shows_jobs;        // -v or -###
    bool is_dry_run;        // -###
    bool writes_database;   // -MJ
    bool wants_help;
    bool wants_version;
} Request;

// `items` ends with NULL. Fails on what Autumn cannot build.
Request request_read(const char *const *items);

#endif
