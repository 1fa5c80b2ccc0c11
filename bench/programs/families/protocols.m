#include "rows.h"

static Protocol *make_protocol(const char *name, const SEL *selectors, long count) {
    Protocol *protocol = objc_allocateProtocol(name);
    CHECK(protocol);
    for (long i = 0; i < count; i++)
        protocol_addMethodDescription(protocol, selectors[i], NUMBER_TYPES, YES, YES);
    objc_registerProtocol(protocol);
    return protocol;
}

static Protocol **make_protocols(const char **names, long count) {
    Protocol **protocols = make_array(count, sizeof(Protocol *));
    for (long i = 0; i < count; i++) protocols[i] = make_protocol(names[i], NULL, 0);
    return protocols;
}

static Class class_adopting(Protocol *const *protocols, long count) {
    Class cls = make_class(root_class(), "Subject");
    for (long i = 0; i < count; i++) CHECK(class_addProtocol(cls, protocols[i]));
    return cls;
}

ROW(protocol_by_name, 100, "protocols") {
    const char **names = make_names("Agreed", size);
    Protocol **protocols = make_protocols(names, size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) CHECK(objc_getProtocol(names[i]) == protocols[i]);
    });
}

// Half the answers are no.
ROW(protocol_conforms, 4, "protocols") {
    Protocol **protocols = make_protocols(make_names("Agreed", 2 * size), 2 * size);
    Class cls = class_adopting(protocols, size);
    time_passes(2 * size, ^{
        for (long i = 0; i < 2 * size; i++)
            CHECK(class_conformsToProtocol(cls, protocols[i]) == (i < size));
    });
}

ROW(protocol_list, 4, "protocols") {
    Class cls = class_adopting(make_protocols(make_names("Agreed", size), size), size);
    time_passes(size, ^{
        unsigned count;
        free((void *)class_copyProtocolList(cls, &count));
        CHECK(count == size);
    });
}

ROW(protocol_method, 10, "methods") {
    SEL *selectors = make_selectors("promised", size);
    Protocol *protocol = make_protocol("Agreed", selectors, size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++)
            CHECK(protocol_getMethodDescription(protocol, selectors[i], YES, YES).name);
    });
}

ROW(protocol_method_list, 10, "methods") {
    Protocol *protocol = make_protocol("Agreed", make_selectors("promised", size), size);
    time_passes(size, ^{
        unsigned count;
        free(protocol_copyMethodDescriptionList(protocol, YES, YES, &count));
        CHECK(count == size);
    });
}

ROW(protocol_make, 10, "methods") {
    enum { PROTOCOLS = 200 };
    SEL *selectors = make_selectors("promised", size);
    const char **names = make_names("Agreed", PROTOCOLS);
    time_once(PROTOCOLS * size, ^{
        for (long i = 0; i < PROTOCOLS; i++) make_protocol(names[i], selectors, size);
    });
}
