#include "migrate/ownership/calls.h"

#include "common/text.h"
#include "migrate/list.h"

typedef struct Name Name;
struct Name {
    const char *name;
    LIST(Name *) uses;
    Table reached; // Empty until it is asked for.
};

static Table names;

static Name *name_of(const char *name) { return table_get(&names, name, sizeof(Name)); }

const char *calls_dealloc_of(const char *class_name) {
    return text_format("-[%s dealloc]", class_name);
}

void calls_note(const char *caller, const char *used) {
    Name *name = name_of(caller);
    APPEND(name->uses, name_of(used));
}

static void gather(Table *reached, const Name *name) {
    if (table_find(reached, name->name)) return;
    table_get(reached, name->name, sizeof name->name);
    FOR_EACH_ITEM(used, name->uses) gather(reached, *used);
}

bool calls_reach(const char *caller, const char *used) {
    Name *name = name_of(caller);
    gather(&name->reached, name);
    return table_find(&name->reached, used);
}
