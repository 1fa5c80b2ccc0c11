// Smalltalk source, through the parser, the names and the translation.
#include "smalltalk/classes.h"
#include "smalltalk/program.h"
#include "target.h"

static void translate(const void *path) {
    Program program = {0};
    ADD(program.files, parse_file(source_read(path)));
    resolve_program(&program);
    static FILE *nowhere;
    if (!nowhere) nowhere = fopen("/dev/null", "w");
    translate_file(&program, program.files.items[0], nowhere);
}

void fuzz(char *input, size_t size) { attempt(translate, file_with(input, size)); }
