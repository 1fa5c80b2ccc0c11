#include "core/core.h"

#include "core/invoking.h"
#include "core/plain/contents.h"

#include <autumn/foundation.h>
#include <objc/objc-auto.h>

bool collecting;

void core_start(void) {
    collecting = objc_collectingEnabled();
    autumn_plain_choose_secret();
    objc_setEnumerationMutationHandler(raise_mutation);
    autumn_set_forwarder(forwarding_function);
    autumn_describe_classes(class_descriptions);
}
