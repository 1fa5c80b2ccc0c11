#include "autumn/export/graphviz.h"

#include "autumn/names.h"
#include "common/fail.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utf8proc.h>

enum { LONGEST_TEXT = 64, REPLACEMENT_CHARACTER = 0xFFFD };

static FILE *file_in_memory(void) {
    int descriptor = memfd_create("picture", MFD_CLOEXEC);
    if (descriptor < 0) fail("cannot make a file in memory: %s", strerror(errno));
    return allocated(fdopen(descriptor, "w+"));
}

FILE *graphviz_begin(void) { return file_in_memory(); }

// As a number, no character means anything to DOT or to its markup.
static void write_character(FILE *dot, utf8proc_int32_t character) {
    bool is_outside_xml = character == 0xFFFE || character == 0xFFFF;
    fprintf(dot, "&#%d;", is_outside_xml ? REPLACEMENT_CHARACTER : character);
}

void graphviz_write_text(FILE *dot, const char *bytes) {
    char *text = text_for_terminal(bytes);
    const uint8_t *next = (const uint8_t *)text;
    // An element with nothing in it is a syntax error.
    if (!*next) write_character(dot, ' ');
    for (size_t count = 0; *next && count < LONGEST_TEXT; count++) {
        utf8proc_int32_t character = 0;
        next += utf8proc_iterate(next, -1, &character);
        write_character(dot, character);
        // Graphviz expands \N and its like after it has read the markup.
        if (character == '\\') write_character(dot, character);
    }
    if (*next) fputs("…", dot);
    free(text);
}

static void run_dot(FILE *input, FILE *output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    // If it came to us ignored, the kernel would discard the child's status.
    signal(SIGCHLD, SIG_DFL);
    pid_t child = 0;
    int status = 0;
    int error =
        posix_spawnp(&child, "dot", &actions, NULL, (char *const[]){"dot", "-Tsvg", NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT)
        fail("a picture needs Graphviz, whose 'dot' is not in PATH; Debian's package is graphviz");
    if (error) fail("cannot run Graphviz's 'dot': %s", strerror(error));
    if (waitpid(child, &status, 0) != child || status != 0)
        fail("Graphviz's 'dot' could not draw the picture");
}

// The drawing passes through memory, so that a failure to write it is ours to see.
void graphviz_render(FILE *dot, FILE *file) {
    FILE *drawing = file_in_memory();
    if (fseek(dot, 0, SEEK_SET) != 0 || ferror(dot))
        fail("cannot describe the picture: %s", strerror(errno));
    run_dot(dot, drawing);
    fseek(drawing, 0, SEEK_SET);
    char piece[BUFSIZ];
    while (!feof(drawing) && !ferror(drawing))
        fwrite(piece, 1, fread(piece, 1, sizeof piece, drawing), file);
    fclose(dot);
    fclose(drawing);
}
