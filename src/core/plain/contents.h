// Shows the inspection tools what the containers and strings hold.
#pragma once

#include "os/base.h"

#include <autumn/foundation.h>

INTERNAL const autumn_class_description class_descriptions[];
