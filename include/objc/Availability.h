// OBJC_NONPORTABLE and its kin, under the name that GNUstep code includes.
#include <objc/objc-visibility.h>
