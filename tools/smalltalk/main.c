// autumn-smalltalk OUTPUT... -- ARGUMENT...
// autumn-cc runs this with its own arguments, and one output for each Smalltalk file among them.
#include "cc/request.h"
#include "common/text.h"
#include "smalltalk/classes.h"
#include "smalltalk/declarations.h"

#include <errno.h>
#include <unistd.h>

static void check_for_start(const Program *program, const Request *request) {
    const Declaration *tool = find_named(&program->classes, MAIN_CLASS);
    const Declaration *start = find_named(&program->c_names, "main");
    if (program->is_whole && !request->makes_library && !start && !(tool && tool->definition))
        fail("the program has no class " MAIN_CLASS ", whose #run would start it");
}

static void write_translation(const Program *program, const File *file, const char *path) {
    FILE *output = fopen(path, "w");
    if (output) translate_file(program, file, output);
    if (!output || ferror(output) || fclose(output) != 0)
        fail("cannot write the translation of '%s': %s", file->source->path, strerror(errno));
}

int main(int count, const char **items) {
    int separator = 1;
    while (separator < count && !text_equals(items[separator], "--")) separator++;
    Request request = request_read(items + (separator < count ? separator + 1 : count));
    if (separator == 1 || (size_t)separator - 1 != request.smalltalk_inputs.count)
        fail("this is a part of autumn-cc, which takes .st files");
    if (request.working_folder && chdir(request.working_folder) != 0)
        fail("cannot work in '%s': %s", request.working_folder, strerror(errno));
    setvbuf(stderr, NULL, _IOLBF, 0);

    Program program = {0};
    for (size_t i = 0; i < request.smalltalk_inputs.count; i++)
        ADD(program.files, parse_file(source_read(request.smalltalk_inputs.items[i])));
    read_declarations(&program, &request);
    resolve_program(&program);
    check_for_start(&program, &request);
    for (size_t i = 0; i < program.files.count; i++)
        write_translation(&program, program.files.items[i], items[i + 1]);
    return EXIT_SUCCESS;
}
