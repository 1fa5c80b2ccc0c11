// Reloading classes while a program is being developed.
#ifndef AUTUMN_OBJC_DEVELOPER_H
#define AUTUMN_OBJC_DEVELOPER_H

#include <objc/objc-visibility.h>

OBJC_BEGIN_DECLS

enum objc_developer_mode_np {
    // A second class of the same name is reported, and the name keeps its first meaning.
    objc_developer_mode_user,
    // A second class of the same name takes the name over, and lends its methods to the first if
    // their ivars agree.
    objc_developer_mode_developer
};

OBJC_PUBLIC void objc_setDeveloperMode_np(enum objc_developer_mode_np mode);

OBJC_END_DECLS

#endif
