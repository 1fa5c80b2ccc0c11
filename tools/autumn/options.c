#include "autumn/options.h"

#include "common/fail.h"
#include "common/text.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

// Out of the way of what else getopt returns.
#define CODE(option) ((option) << 8)
enum { OPERAND = 1 };

static const struct option OPTIONS[] = {
    {"backtraces", no_argument, NULL, CODE(OPTION_BACKTRACES)},
    {"frames", required_argument, NULL, CODE(OPTION_FRAMES)},
    {"json", no_argument, NULL, CODE(OPTION_JSON)},
    {"json", required_argument, NULL, CODE(OPTION_JSON_FILE)},
    {"limit", required_argument, NULL, CODE(OPTION_LIMIT)},
    {"pid", required_argument, NULL, CODE(OPTION_PID)},
    {"strings", no_argument, NULL, CODE(OPTION_STRINGS)},
    {"suppressions", required_argument, NULL, CODE(OPTION_SUPPRESSIONS)},
    {"svg", required_argument, NULL, CODE(OPTION_SVG)},
    {"wait", required_argument, NULL, CODE(OPTION_WAIT)},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

static uint32_t number(const char *name, uint32_t least, uint32_t most) {
    char *end;
    unsigned long long value = strtoull(optarg, &end, 10);
    if (!isdigit((unsigned char)*optarg) || *end || value < least || value > most)
        fail("--%s takes a whole number from %u to %u, and not '%s'", name, least, most, optarg);
    return value;
}

static void take(Options *options, int option, const char *name) {
    options->given |= option;
    switch (option) {
    case OPTION_FRAMES: options->frames = number(name, 0, MOST_FRAMES); break;
    case OPTION_JSON_FILE: options->json_file = optarg; break;
    case OPTION_LIMIT: options->limit = number(name, 0, UINT32_MAX); break;
    case OPTION_PID: options->pid = number(name, 1, INT32_MAX); break;
    case OPTION_SUPPRESSIONS: ARGUMENTS_ADD(&options->suppressions, optarg); break;
    case OPTION_SVG: options->svg_file = optarg; break;
    case OPTION_WAIT: options->wait_seconds = number(name, 0, INT32_MAX); break;
    }
}

Options options_read(const char *command, const char *const *items, unsigned allowed,
                     uint32_t default_limit) {
    Options options = {
        .limit = default_limit, .frames = DEFAULT_FRAMES, .wait_seconds = DEFAULT_WAIT_SECONDS};
    Arguments own = {0};
    ARGUMENTS_ADD(&own, command);
    for (; *items && !text_equals(*items, "--"); items++) ARGUMENTS_ADD(&own, *items);
    if (*items) options.program = items + 1;

    struct option known[OPTION_COUNT + 1] = {0}, *last = known;
    for (int i = 0; i < OPTION_COUNT; i++)
        if (OPTIONS[i].val & CODE(allowed)) *last++ = OPTIONS[i];
    for (;;) {
        const char *item = own.items[optind];
        int index = 0;
        int code = getopt_long((int)own.count, (char *const *)own.items, "-:", known, &index);
        if (code < 0) break;
        if (code == ':') fail("%s needs a value", item);
        if (code == '?')
            fail("'%s' has no option '%s'; see 'autumn %.*s --help'", command, item,
                 (int)strcspn(command, " "), command);
        if (code == OPERAND) {
            ARGUMENTS_ADD(&options.operands, optarg);
        } else {
            take(&options, code / CODE(1), known[index].name);
        }
    }
    if (!options.limit) options.limit = UINT32_MAX;
    return options;
}
