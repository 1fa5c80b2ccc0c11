// The recursive lock behind @synchronized. Both calls do nothing for nil.
#ifndef AUTUMN_OBJC_SYNC_H
#define AUTUMN_OBJC_SYNC_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

OBJC_PUBLIC int objc_sync_enter(id object);
OBJC_PUBLIC int objc_sync_exit(id object);

OBJC_END_DECLS

#endif
