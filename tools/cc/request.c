#include "cc/request.h"

#include "cc/clang_syntax.h"
#include "cc/response_file.h"
#include "common/fail.h"
#include "common/text.h"

#include <string.h>

// The request so far, and what matters only while reading it.
typedef struct {
    Request request;
    const char *language;
    const char *abi_option;
    const char *static_option;
    const char *compiler_gc_option; // one that -Xclang hands on
    bool requires_collector;
    bool names_core_foundation;
    bool uses_arc;
    bool follows_smalltalk;
    bool locates_linker;
    bool emulates_thread_locals;
    bool uses_safe_stack;
    bool has_source;
    bool has_linker_input;
    bool prevents_code;
    bool prevents_image;
} Reader;

static void note_cxx_library(Request *request, const char *item, const char *value) {
    static const char *const libraries[] = {"stdc++", "supc++", "c++", "c++abi", NULL};
    for (const char *const *library = libraries; *library; library++)
        request->names_cxx_library |= clang_names_library(item, value, *library);
}

static void read_input(Reader *reader, const char *path) {
    note_cxx_library(&reader->request, path, NULL);
    InputKind kind = clang_input_kind(path, reader->language);
    reader->has_linker_input |= kind != INPUT_HEADER;
    reader->has_source |= kind != INPUT_BINARY;
    reader->request.has_cxx_input |= kind == INPUT_CXX;
    ARGUMENTS_ADD(&reader->request.inputs, path);
    // Clang warns of an -x that no file follows.
    if (kind == INPUT_SMALLTALK || reader->follows_smalltalk)
        ARGUMENTS_ADD(&reader->request.for_clang, "-x",
                      kind == INPUT_SMALLTALK ? "objective-c" : reader->language);
    reader->follows_smalltalk = kind == INPUT_SMALLTALK;
    if (kind == INPUT_SMALLTALK) ARGUMENTS_ADD(&reader->request.smalltalk_inputs, path);
    ARGUMENTS_ADD(&reader->request.for_clang, path);
}

static Foundation foundation_named(const char *name) {
    if (text_equals(name, "core")) return FOUNDATION_CORE;
    if (text_equals(name, "gnustep")) return FOUNDATION_GNUSTEP;
    if (text_equals(name, "none")) return FOUNDATION_NONE;
    fail("unknown Foundation '%s'; use --foundation=core or --foundation=gnustep, or "
         "--foundation=none to supply your own",
         name);
}

static Inlining inlining_named(const char *name) {
    if (text_equals(name, "hot")) return INLINE_HOT;
    if (text_equals(name, "all")) return INLINE_ALL;
    if (text_equals(name, "none")) return INLINE_NONE;
    fail("'--inline=' takes hot, all or none, not '%s'", name);
}

// Returns false if the option is one for clang.
static bool read_own_option(Reader *reader, const char *option, const char *value) {
    Request *request = &reader->request;
    if (text_equals(option, "--gc") || text_equals(option, "-fobjc-gc-only")) {
        reader->requires_collector = request->has_barriers = true;
        return true;
    }
    if (text_equals(option, "--dual") || text_equals(option, "-fobjc-gc")) {
        request->is_dual = request->has_barriers = true;
        return true;
    }
    if (text_equals(option, "-Xbarriers")) {
        ARGUMENTS_ADD(&request->for_stage, value);
        return true;
    }

    const char *inlining = text_after(option, "--inline=");
    if (inlining) {
        request->inlining = inlining_named(inlining);
        return true;
    }

    const char *foundation = text_after(option, "--foundation=");
    if (foundation) {
        request->foundation = foundation_named(foundation);
        if (request->foundation == FOUNDATION_NONE) return true;
    } else if (!text_equals(option, "-framework") && !text_equals(option, "-weak_framework")) {
        return false;
    } else if (text_equals(value, "CoreFoundation")) {
        reader->names_core_foundation = true;
    } else if (!text_equals(value, "Foundation")) {
        fail("there is no framework '%s'; Autumn has only Foundation and CoreFoundation", value);
    }
    request->links_foundation = true;
    return true;
}

// The value of an option that is spelt `-o VALUE`, `-oVALUE`, `--output VALUE` or `--output=VALUE`.
static const char *value_of(const char *option, const char *value, const char *brief,
                            const char *full) {
    if (text_equals(option, brief) || text_equals(option, full)) return value;
    const char *rest = text_after(option, full);
    return rest && *rest == '=' ? rest + 1 : text_after(option, brief);
}

// Notes what cannot go with the collector. --gc itself may still be to come.
static void read_conflicts(Reader *reader, const char *option, const char *value) {
    const char *handed_on = text_equals(option, "-Xclang") ? value : text_after(option, "-Xclang=");
    if (handed_on) option = handed_on;
    if (text_after(option, "-fobjc-gc")) reader->compiler_gc_option = option;
    if (text_equals(option, "-fobjc-arc")) reader->uses_arc = true;
    if (text_equals(option, "-fno-objc-arc")) reader->uses_arc = false;
    if (strstr(option, "thread") && text_after(option, "-fsanitize="))
        reader->request.uses_thread_sanitizer = true;
    if ((strstr(option, "thread") || strstr(option, "=all")) &&
        text_after(option, "-fno-sanitize="))
        reader->request.uses_thread_sanitizer = false;
    if (strstr(option, "safe-stack")) {
        if (text_after(option, "-fsanitize=")) reader->uses_safe_stack = true;
        if (text_after(option, "-fno-sanitize=")) reader->uses_safe_stack = false;
    }
}

// Notes what clang's driver would see to, and is left to whoever runs its jobs.
static void read_driver_duties(Request *request, const char *option, const char *value) {
    const char *folder = value_of(option, value, "-working-directory", "-working-directory");
    if (folder) request->working_folder = folder;
    request->is_dry_run |= text_equals(option, "-###");
    request->shows_jobs |=
        request->is_dry_run || text_equals(option, "-v") || text_equals(option, "--verbose");
    request->writes_database |= text_after(option, "-MJ") != NULL;
}

static void read_link_option(Reader *reader, const char *option, const char *value) {
    Request *request = &reader->request;
    if (text_equals(option, "-static") || text_equals(option, "--static") ||
        text_equals(option, "-static-pie"))
        reader->static_option = option;
    request->makes_library |= text_equals(option, "-shared") || text_equals(option, "--shared");
    const char *linker = text_after(option, "-fuse-ld=");
    if (linker) request->links_with_lld = text_equals(linker, "lld");
    reader->locates_linker |= text_after(option, "--ld-path=") || text_after(option, "-B");
    note_cxx_library(request, option, value);
}

static void read_clang_option(Reader *reader, const char *option, const char *value) {
    Request *request = &reader->request;
    const char *language = value_of(option, value, "-x", "--language");
    const char *output = value_of(option, value, "-o", "--output");
    if (language) reader->language = language;
    if (output) request->output = output;
    if (text_after(option, "-fobjc-runtime=") || text_equals(option, "-fgnu-runtime") ||
        text_equals(option, "-fnext-runtime"))
        reader->abi_option = option;
    request->names_libraries |= clang_option_is_linker_input(option);
    reader->has_linker_input |= request->names_libraries;
    reader->prevents_code |= clang_option_prevents_code(option);
    reader->prevents_image |= clang_option_prevents_image(option);
    request->omits_default_libraries |=
        text_equals(option, "-nostdlib") || text_equals(option, "-nodefaultlibs");
    request->omits_cxx_library |= text_equals(option, "-nostdlib++");
    if (text_equals(option, "-flto") || text_after(option, "-flto=")) request->uses_lto = true;
    if (text_equals(option, "-fno-lto")) request->uses_lto = false;
    reader->emulates_thread_locals |= text_equals(option, "-femulated-tls");
    request->emits_llvm |= text_equals(option, "-emit-llvm");
    request->wants_help |= text_equals(option, "--help");
    request->wants_version |= text_equals(option, "--version");
    read_link_option(reader, option, value);
    read_conflicts(reader, option, value);
    read_driver_duties(request, option, value);
    ARGUMENTS_ADD(&request->for_clang, option, value);
}

static void read_arguments(Reader *reader, const Arguments *arguments) {
    bool only_inputs = false;
    for (size_t index = 0; index < arguments->count; index++) {
        const char *item = arguments->items[index];
        if (item[0] != '-' || text_equals(item, "-")) {
            read_input(reader, item);
        } else if (only_inputs) {
            read_input(reader, text_format("./%s", item));
        } else if (text_equals(item, "--")) {
            // Not passed on, since clang would take the options that we append for files.
            only_inputs = true;
        } else {
            const char *value = NULL;
            if (clang_option_takes_value(item) || text_equals(item, "-Xbarriers")) {
                value = arguments->items[++index];
                if (!value) fail("'%s' needs a value", item);
            }
            if (!read_own_option(reader, item, value)) read_clang_option(reader, item, value);
        }
    }
}

static void refuse_conflicts(const Reader *reader) {
    bool is_dual = reader->request.is_dual;
    const char *mode = is_dual ? "--dual" : "--gc";
    if (is_dual && reader->requires_collector)
        fail("'--gc' cannot go with '--dual': code either requires the collector or also works "
             "without it");
    if (reader->uses_arc)
        fail("'-fobjc-arc' cannot go with '%s': %s", mode,
             is_dual ? "dual code counts references by hand"
                     : "code is either counted or collected");
    if (reader->compiler_gc_option)
        fail("'-Xclang %s' cannot go with '%s': clang's own barriers miss stores; leave it out",
             reader->compiler_gc_option, mode);
    if (reader->uses_safe_stack)
        fail("'-fsanitize=safe-stack' cannot go with '%s': the collector does not scan the second "
             "stack",
             mode);
    if (reader->request.foundation == FOUNDATION_GNUSTEP)
        fail("'--foundation=gnustep' cannot go with '%s': gnustep-base counts references, and a "
             "process is either counted or collected; use -framework Foundation",
             mode);
}

static void imply_for_smalltalk(Reader *reader) {
    Request *request = &reader->request;
    if (request->is_dual)
        fail("'--dual' cannot go with Smalltalk, which is collected or has -fobjc-arc");
    if (request->foundation != FOUNDATION_CORE)
        fail("Smalltalk needs the core classes; leave out '--foundation'");
    request->links_foundation = true;
    if (!reader->uses_arc) reader->requires_collector = request->has_barriers = true;
}

Request request_read(const char *const *items) {
    Reader reader = {.language = "none"};
    Arguments arguments = response_files_expand(items);
    read_arguments(&reader, &arguments);
    if (reader.request.smalltalk_inputs.count > 0) imply_for_smalltalk(&reader);
    reader.request.links_image = reader.has_linker_input && !reader.prevents_image;
    reader.request.may_generate_code = reader.has_source && !reader.prevents_code;
    if (reader.emulates_thread_locals) reader.request.inlining = INLINE_NONE;
    reader.request.links_statically = reader.static_option && !reader.request.makes_library;
    reader.request.links_with_lld &= !reader.locates_linker;

    if (reader.request.has_barriers) {
        refuse_conflicts(&reader);
    } else if (reader.request.for_stage.count > 0) {
        fail("'-Xbarriers' needs '--gc' or '--dual'");
    }
    if (reader.request.links_foundation && reader.request.foundation == FOUNDATION_NONE)
        fail("'--foundation=none' cannot go with an option that links a Foundation");
    if (reader.names_core_foundation && reader.request.foundation == FOUNDATION_GNUSTEP)
        fail("'-framework CoreFoundation' cannot go with '--foundation=gnustep': it is part of the "
             "bundled core, and a process has only one Foundation");
    if (reader.abi_option && !text_after(reader.abi_option, "-fobjc-runtime=gnustep-2"))
        fail("'%s' selects an ABI that Autumn cannot load; leave it out, or use "
             "-fobjc-runtime=gnustep-2.0 or gnustep-2.2",
             reader.abi_option);
    if (reader.request.links_statically && reader.request.links_image &&
        reader.request.foundation == FOUNDATION_GNUSTEP)
        fail("'%s' cannot go with '--foundation=gnustep': gnustep-base is only a shared library",
             reader.static_option);
    return reader.request;
}
