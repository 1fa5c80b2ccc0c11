#include "barriers/known.h"

#include "common/fail.h"
#include "common/text.h"
#include "ir/table.h"

#include <stdlib.h>
#include <string.h>

extern const char embedded_known_functions[];

static const char *const headings[TREATMENT_COUNT] = {
    [TREAT_FOREIGN] = "[foreign]", [TREAT_STAY] = "[stay]",
    [TREAT_BORROWS] = "[borrows]", [TREAT_COPIES] = "[copies]",
    [TREAT_MASKED] = "[masked]",   [TREAT_TWICE] = "[twice]",
    [TREAT_INLINED] = "[inlined]", [TREAT_COUNTS] = "[counts]",
    [TREAT_WRAPPED] = "[wrapped]", [TREAT_WRAPPED_FOREIGN] = "[wrapped-foreign]",
    [TREAT_RELAYED] = "[relayed]", [TREAT_APART] = "[apart]"};

typedef struct {
    Treatment treatment;
    const char *substitute;
} Known;

static Table names, prefixes, definitions;

static void add(const char *name, Treatment treatment, const char *substitute) {
    bool is_prefix = text_ends_with(name, "*");
    Table *table = treatment == TREAT_APART ? &definitions : is_prefix ? &prefixes : &names;
    void **slot = table_slot(table, name, strlen(name) - is_prefix);
    if (*slot) fail("%s is listed twice", name);
    Known *known = *slot = allocated(malloc(sizeof *known));
    *known = (Known){treatment, substitute};
}

static Treatment treatment_under(const char *heading) {
    for (Treatment treatment = 0; treatment < TREATMENT_COUNT; treatment++)
        if (text_equals(heading, headings[treatment])) return treatment;
    fail("%s is no treatment", heading);
}

static void add_listed(char *entry, Treatment treatment) {
    const char *name = strsep(&entry, "="), *substitute = entry;
    if (treatment == TREAT_WRAPPED || treatment == TREAT_WRAPPED_FOREIGN)
        substitute = text_format("autumn_gc_%s", name);
    if (treatment == TREAT_WRAPPED_FOREIGN) add(substitute, TREAT_FOREIGN, NULL);
    add(name, treatment, substitute);
}

static void read_list(void) {
    static char *text;
    if (text) return;
    char *rest = text = allocated(strdup(embedded_known_functions));
    Treatment treatment = TREAT_FOREIGN;
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (*line == '[')
            treatment = treatment_under(line);
        else if (*line && *line != '#')
            for (char *entry; (entry = strsep(&line, " "));) add_listed(entry, treatment);
    }
}

static const Known *look_up(Value function) {
    static Known unlisted = {TREAT_FOREIGN, NULL};
    if (!function || is_defined_here(function)) return &unlisted;
    read_list();
    const char *name = name_of(function);
    size_t length = strlen(name);
    // The answer is kept under the whole name.
    void **known = table_slot(&names, name, length);
    for (; !*known && length > 0; length--) *known = table_find(&prefixes, name, length);
    if (!*known) *known = &unlisted;
    return *known;
}

Treatment treatment_of(Value function) { return look_up(function)->treatment; }

bool runtime_relies_on(Value function) {
    read_list();
    const char *name = name_of(function);
    return !has_local_linkage(function) && table_find(&definitions, name, strlen(name));
}

const char *substitute_for(Value function) { return look_up(function)->substitute; }
