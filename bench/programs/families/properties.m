#include "rows.h"

static const objc_property_attribute_t attributes[] = {
    {"T", "@\"NSString\""}, {"C", ""}, {"N", ""}, {"V", "_storage"}};
enum { ATTRIBUTE_COUNT = sizeof attributes / sizeof *attributes };

static Class class_with_properties(const char **names, long count) {
    Class cls = make_class(root_class(), "Subject");
    for (long i = 0; i < count; i++)
        CHECK(class_addProperty(cls, names[i], attributes, ATTRIBUTE_COUNT));
    return cls;
}

ROW(property_find, 10, "properties") {
    const char **names = make_names("my", size);
    Class cls = class_with_properties(names, size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++)
            CHECK(*property_getName(class_getProperty(cls, names[i])) == 'm');
    });
}

ROW(property_list, 10, "properties") {
    Class cls = class_with_properties(make_names("my", size), size);
    time_passes(size, ^{
        unsigned count;
        objc_property_t *properties = class_copyPropertyList(cls, &count);
        CHECK(count == size);
        for (unsigned i = 0; i < count; i++) CHECK(*property_getAttributes(properties[i]) == 'T');
        free((void *)properties);
    });
}

ROW(property_add, 10, "properties") {
    const char **names = make_names("my", size);
    time_passes(size, ^{
        objc_disposeClassPair(class_with_properties(names, size));
    });
}

ROW(property_attributes, 10, "properties") {
    Class cls = class_with_properties(make_names("my", size), size);
    objc_property_t *properties = class_copyPropertyList(cls, NULL);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) {
            unsigned count;
            free(property_copyAttributeList(properties[i], &count));
            char *ivar = property_copyAttributeValue(properties[i], "V");
            CHECK(count == ATTRIBUTE_COUNT && *ivar == '_');
            free(ivar);
        }
    });
}
