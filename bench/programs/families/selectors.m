#include "rows.h"

ROW(selector_register, 5000, "names") {
    const char **names = make_names("fresh", size);
    time_once(size, ^{
        for (long i = 0; i < size; i++) CHECK(sel_registerName(names[i]));
    });
}

ROW(selector_by_name, 1000, "names") {
    const char **names = make_names("known", size);
    SEL *selectors = make_array(size, sizeof *selectors);
    for (long i = 0; i < size; i++) selectors[i] = sel_registerName(names[i]);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) CHECK(sel_getUid(names[i]) == selectors[i]);
    });
}

ROW(selector_describe, 1000, "selectors") {
    SEL *selectors = make_selectors("known", size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++)
            CHECK(*sel_getName(selectors[i]) == 'k' && *sel_getType_np(selectors[i]) == 'q');
    });
}

// With its untyped twin, and with another name.
ROW(selector_compare, 1000, "selectors") {
    SEL *typed = make_selectors("known", size + 1), *untyped = make_array(size, sizeof *untyped);
    for (long i = 0; i < size; i++) untyped[i] = sel_registerName(sel_getName(typed[i]));
    time_passes(size, ^{
        for (long i = 0; i < size; i++)
            CHECK(sel_isEqual(typed[i], untyped[i]) && !sel_isEqual(typed[i], typed[i + 1]));
    });
}

ROW(selector_types, 1000, "names") {
    const char **names = make_names("known", size);
    for (long i = 0; i < size; i++) {
        sel_registerTypedName_np(names[i], NUMBER_TYPES);
        if (i % 2) sel_registerTypedName_np(names[i], "@16@0:8");
    }
    time_passes(size, ^{
        SEL found[4];
        for (long i = 0; i < size; i++)
            CHECK(sel_copyTypedSelectors_np(names[i], found, 4) == 1 + i % 2);
    });
}
