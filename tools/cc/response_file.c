#include "cc/response_file.h"

#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { DEEPEST_NESTING = 32 };
static const char BLANKS[] = " \t\r\n";
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

// Returns NULL if there is no such file.
static char *read_text(const char *path) {
    char *text = text_read_file(path);
    if (text || errno == ENOENT) return text;
    if (errno == EILSEQ) fail("response file '%s' is not UTF-8 text", path);
    fail("cannot read response file '%s': %s", path, strerror(errno));
}

// Removes the quoting from the word at `word`, in place. Returns where the rest starts.
static char *unquote_word(char *word) {
    char *from = word;
    char quote = '\0';
    for (; *from && (quote || !strchr(BLANKS, *from)); from++) {
        if (*from == '\\' && from[1]) {
            *word++ = *++from;
        } else if (*from == quote) {
            quote = '\0';
        } else if (!quote && (*from == '"' || *from == '\'')) {
            quote = *from;
        } else {
            *word++ = *from;
        }
    }
    if (*from) from++;
    *word = '\0';
    return from;
}

static void expand(Arguments *expanded, const char *item, int depth) {
    char *text = item[0] == '@' ? read_text(item + 1) : NULL;
    if (!text) {
        ARGUMENTS_ADD(expanded, item);
        return;
    }
    if (depth == DEEPEST_NESTING)
        fail("response file '%s' includes itself, or is nested more than %d deep", item + 1, depth);
    if (text_after(text, BYTE_ORDER_MARK)) text += strlen(BYTE_ORDER_MARK);
    while (*text) {
        char *word = text;
        text = unquote_word(word);
        if (*word) expand(expanded, word, depth + 1);
    }
}

Arguments response_files_expand(const char *const *items) {
    Arguments expanded = {0};
    for (; *items; items++) expand(&expanded, *items, 0);
    return expanded;
}

Arguments response_file_wrap(const Arguments *command) {
    int descriptor = memfd_create("arguments", 0);
    const char *path = text_format("/proc/self/fd/%d", descriptor);
    FILE *file = descriptor < 0 ? NULL : fopen(path, "w");
    if (!file) fail("cannot create a response file: %s", strerror(errno));
    for (const char *const *items = command->items + 1; *items; items++) {
        for (const char *letter = *items; *letter; letter++) {
            if (strchr(BLANKS, *letter) || strchr("\\\"'", *letter)) fputc('\\', file);
            fputc(*letter, file);
        }
        fputc('\n', file);
    }
    if (fclose(file) != 0) fail("cannot write a response file: %s", strerror(errno));
    Arguments wrapped = {0};
    ARGUMENTS_ADD(&wrapped, command->items[0], text_format("@%s", path));
    return wrapped;
}
