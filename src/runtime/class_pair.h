// Classes that hold the methods of a single object.
#pragma once

#include "runtime/class.h"

// Free it with objc_disposeClassPair.
Class class_make_hidden(Class superclass);
