// Help with debugging.
#ifndef AUTUMN_DEBUG_H
#define AUTUMN_DEBUG_H

#include <objc/objc-visibility.h>

OBJC_BEGIN_DECLS

// Called after each message that the runtime prints about misuse. Put a breakpoint here.
OBJC_PUBLIC void autumn_misuse(void);

OBJC_END_DECLS

#endif
