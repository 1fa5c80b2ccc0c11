// Each result is written beside its file. Only then are they renamed, with a way back.
#include "migrate/text/output.h"

#include "common/child.h"
#include "common/text.h"
#include "migrate/text/source.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const Source *source;
    char *fresh, *backup;
    bool is_replaced;
} Replacement;

static LIST(Replacement) replacements;

static void remove_copies(void) {
    FOR_EACH_ITEM(each, replacements) {
        if (each->fresh) unlink(each->fresh);
        if (each->backup) unlink(each->backup);
    }
}

static _Noreturn void give_up(const Source *source, const char *cause) {
    FOR_EACH_ITEM(each, replacements) {
        if (!each->is_replaced || rename(each->backup, each->source->path) == 0) continue;
        complain("cannot restore '%s'; its old text is in '%s'", each->source->shown, each->backup);
        each->backup = NULL;
    }
    remove_copies();
    fail("cannot write '%s': %s; no file was changed", source->shown, cause);
}

static void write_beside(const Source *source, const char *text, char **name) {
    struct stat status;
    if (stat(source->path, &status) != 0) give_up(source, strerror(errno));
    int folder_size = (int)(strrchr(source->path, '/') - source->path);
    char *pattern = text_format("%.*s/.autumn-XXXXXX", folder_size, source->path);
    int file = mkstemp(pattern);
    if (file < 0) give_up(source, strerror(errno));
    *name = pattern;
    // Only root may give a file away. Anyone else becomes its owner, as with an editor.
    if ((fchown(file, status.st_uid, status.st_gid) != 0 && errno != EPERM) ||
        fchmod(file, status.st_mode & ALLPERMS) != 0 || dprintf(file, "%s", text) < 0 ||
        fsync(file) != 0 || close(file) != 0)
        give_up(source, strerror(errno));
}

void output_files(void) {
    child_hold_signals();
    FOR_EACH_ITEM(each, sources.records)
        if (((Source *)*each)->result) APPEND(replacements, (Replacement){.source = *each});
    FOR_EACH_ITEM(each, replacements) {
        write_beside(each->source, each->source->result, &each->fresh);
        write_beside(each->source, each->source->text, &each->backup);
    }
    // As late as possible. The results also depend on the files that stay as they are.
    FOR_EACH_ITEM(each, sources.records) {
        const Source *source = *each;
        const char *now = source->is_editable ? text_read_file(source->path) : source->text;
        if (!now || !text_equals(now, source->text)) give_up(source, "it has changed meanwhile");
    }
    FOR_EACH_ITEM(each, replacements) {
        if (rename(each->fresh, each->source->path) != 0) give_up(each->source, strerror(errno));
        each->is_replaced = true;
    }
    remove_copies();
    child_release_signals();
}
