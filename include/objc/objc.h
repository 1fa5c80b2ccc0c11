// Everything that objc/runtime.h declares, under the name that older code includes.
#include <objc/runtime.h>
