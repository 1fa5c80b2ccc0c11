// autumn migrate: reads every file, decides what only all of them together can show, checks that
// the results compile, and only then prints or writes. `autumn` has the help.
//
// Each folder uses only those before it:
//   text       bytes: sources, tokens, edits, reports, the diff, and writing all files or none
//   tree       clang's syntax tree in a form that is easy to ask, and the paths through a function
//   ownership  who owns each object in the code as it is
//   rules      what to edit and what to report; start at rules.c
#include "common/text.h"
#include "migrate/ownership/slots.h"
#include "migrate/passes.h"
#include "migrate/text/edits.h"
#include "migrate/text/output.h"
#include "migrate/text/reports.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Arguments files, flags;
    const char *build;
    bool writes, only_checks, to_collector;
} Options;

static const char *value_after(const char *const *item) {
    if (!item[1]) fail("'%s' needs a value", *item);
    return item[1];
}

static bool is_collector(const char *mode) {
    if (!text_equals(mode, "gc") && !text_equals(mode, "arc"))
        fail("'--to' takes arc or gc, not '%s'", mode);
    return text_equals(mode, "gc");
}

static Options read_options(const char *const *item) {
    Options options = {0};
    for (; *item && !text_equals(*item, "--"); item++) {
        if (text_equals(*item, "--write"))
            options.writes = true;
        else if (text_equals(*item, "--check"))
            options.only_checks = true;
        else if (text_equals(*item, "-p"))
            options.build = value_after(item++);
        else if (text_equals(*item, "--to"))
            options.to_collector = is_collector(value_after(item++));
        else if (text_after(*item, "--to="))
            options.to_collector = is_collector(text_after(*item, "--to="));
        else if (**item == '-')
            fail("unknown option '%s'; the compiler's flags go after '--'", *item);
        else
            ARGUMENTS_ADD(&options.files, *item);
    }
    if (*item) arguments_append(&options.flags, item + 1);
    ARGUMENTS_ADD(&options.flags, "-c");
    if (options.writes && options.only_checks) fail("'--write' cannot go with '--check'");
    if (!options.files.count && !options.build)
        fail("'migrate' needs files or '-p BUILD'; see 'autumn migrate --help'");
    return options;
}

static void summarize(const Options *options, const Units *units, size_t reports,
                      bool has_written) {
    if (reports)
        complain("%zu %s a person%s", reports, reports == 1 ? "place needs" : "places need",
                 options->writes && !has_written ? ", so no file was changed" : "");
    size_t converted = 0;
    FOR_EACH_ITEM(unit, *units) converted += unit->is_converted;
    if (has_written && converted && !options->to_collector)
        fprintf(stderr, "autumn: converted %zu %s; compile with -fobjc-arc from now on\n",
                converted, converted == 1 ? "file" : "files");
}

int main(int count, const char **items) {
    if (count < 1) return EXIT_FAILURE;
    program_invocation_short_name = "autumn";
    Options options = read_options(items + 1);
    source_add_project_folder(allocated(realpath(".", NULL)));
    Units units = {0};
    if (options.build)
        units_add_database(&units, options.build, &options.files, &options.flags,
                           options.to_collector);
    for (size_t index = 0; !options.build && index < options.files.count; index++)
        units_add(&units, options.files.items[index], options.flags.items, NULL,
                  options.to_collector);

    pass_read(&units);
    slots_decide(options.to_collector);
    edits_settle();
    pass_verify(&units);

    size_t reports = reports_print();
    // Edits for the collector are right on their own. Under ARC, a reported place could free a live
    // object.
    bool may_write = options.writes && (options.to_collector || !reports);
    FOR_EACH_ITEM(unit, units) may_write &= !unit->is_broken;
    if (may_write) output_files();
    if (!options.writes && !options.only_checks) output_diff();
    if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write the output: %s", strerror(errno));
    summarize(&options, &units, reports, may_write);
    return reports ? EXIT_FAILURE : EXIT_SUCCESS;
}
