#include "autumn/symbols_command.h"

#include "autumn/names.h"
#include "autumn/symbols.h"
#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As src/inspect/history/history_report.c writes a frame. A log may have put anything before it.
static const char FRAME[] = "  at (/.*)\\+0x([0-9a-f]{1,16})( \\(build id ([0-9a-f]+)\\))?\r?$";
enum { WHOLE, PATH, OFFSET, BUILD_ID = 4, PART_COUNT };

typedef struct KnownImage {
    Image image;
    char *names; // Its path, and then its build id.
    Symbols *symbols;
    struct KnownImage *next;
} KnownImage;

static Symbols *symbols_of(const char *path, const char *build_id) {
    static KnownImage *all;
    for (const KnownImage *each = all; each; each = each->next)
        if (text_equals(each->names, path) &&
            text_equals(each->names + each->image.build_id, build_id))
            return each->symbols;
    KnownImage *known = allocated(malloc(sizeof *known));
    *known = (KnownImage){{.end = UINT64_MAX, .build_id = strlen(path) + 1},
                          text_format("%s%c%s", path, '\0', build_id),
                          NULL,
                          all};
    all = known;
    return known->symbols = symbols_open(&known->image, 1, known->names);
}

static char *part_of(const char *line, regmatch_t part) {
    return allocated(part.rm_so < 0 ? strdup("")
                                    : strndup(line + part.rm_so, part.rm_eo - part.rm_so));
}

static const CodePlace *place_of(const char *line, const regmatch_t *parts) {
    char *path = part_of(line, parts[PATH]), *build_id = part_of(line, parts[BUILD_ID]);
    uint64_t offset = strtoull(line + parts[OFFSET].rm_so, NULL, 16);
    const CodePlace *place = symbols_code(symbols_of(path, build_id), offset);
    free(path);
    free(build_id);
    return place;
}

// Returns whether the frame is that of `main`.
static bool print_frame(const char *line, const regmatch_t *parts, const CodePlace *place) {
    for (;; place = place->inlined_at) {
        char *text = text_for_terminal(symbols_code_text(place));
        printf("%.*s%s%s\n", (int)parts[PATH].rm_so, line, text,
               line[parts[WHOLE].rm_eo - 1] == '\r' ? "\r" : "");
        free(text);
        if (!place->inlined_at) return place->function && text_equals(place->function, "main");
    }
}

// A frame that cannot be named stays as it is, for a machine that has the symbols.
static void translate(FILE *input) {
    regex_t frame;
    if (regcomp(&frame, FRAME, REG_EXTENDED | REG_NEWLINE) != 0) fail("out of memory");
    char *line = NULL;
    size_t capacity = 0;
    bool is_past_main = false;
    for (ssize_t length; (length = getline(&line, &capacity, input)) > 0;) {
        regmatch_t parts[PART_COUNT];
        bool is_frame = regexec(&frame, line, PART_COUNT, parts, 0) == 0;
        if (is_frame && is_past_main) continue;
        const CodePlace *place = is_frame ? place_of(line, parts) : NULL;
        is_past_main = false;
        if (place && place->function)
            is_past_main = print_frame(line, parts, place);
        else
            fwrite(line, 1, length, stdout);
    }
}

static int run(const char *const *items) {
    if (*items && items[1]) fail("'symbols' takes one file; see 'autumn symbols --help'");
    const char *name = *items ? *items : "the standard input";
    FILE *input = *items ? fopen(*items, "r") : stdin;
    if (input) translate(input);
    if (!input || ferror(input)) fail("cannot read '%s': %s", name, strerror(errno));
    return fclose(input), EXIT_SUCCESS;
}

const Command SYMBOLS_COMMAND = {
    "symbols", "[FILE]", "Adds functions and source lines to the backtraces in a saved report.",
    "It reads FILE or the standard input, and replaces each frame of the form\n"
    "\"at /PATH+0xOFFSET (build id HEX)\". Other lines are copied.\n",
    run};
