// The attributes of a property, as a list and by name.
#include "runtime/abi.h"
#include "target.h"

#include <objc/runtime.h>
#include <string.h>

void fuzz(char *input, size_t size) {
    (void)size;
    struct objc_property property = {.name = "name", .attributes = input};
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(&property, &count);
    REQUIRE(count ? !list[count].name : !list);
    for (unsigned i = 0; i < count; i++) {
        unsigned first = 0;
        while (strcmp(list[first].name, list[i].name) != 0) first++;
        char *value = property_copyAttributeValue(&property, list[i].name);
        REQUIRE(value && strcmp(value, list[first].value) == 0);
        free(value);
    }
    free(list);
}
