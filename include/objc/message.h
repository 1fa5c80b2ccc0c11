// Sending messages. Cast each send function to the type of the method before calling it.
#ifndef AUTUMN_OBJC_MESSAGE_H
#define AUTUMN_OBJC_MESSAGE_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

#define __GNUSTEP_MSGSEND__

OBJC_PUBLIC id objc_msgSend(id self, SEL selector, ...);
OBJC_PUBLIC id objc_msgSendSuper(struct objc_super *super, SEL selector, ...);
// For methods that return a struct through memory.
OBJC_PUBLIC void objc_msgSend_stret(id self, SEL selector, ...);
OBJC_PUBLIC void objc_msgSendSuper_stret(struct objc_super *super, SEL selector, ...);
// For methods that return long double, and its complex form.
OBJC_PUBLIC long double objc_msgSend_fpret(id self, SEL selector, ...);
OBJC_PUBLIC _Complex long double objc_msgSend_fp2ret(id self, SEL selector, ...);

// The function that a send would call. objc_msg_lookup2 may also replace the receiver.
OBJC_PUBLIC OBJC_NONPORTABLE IMP objc_msg_lookup(id receiver, SEL selector);
OBJC_PUBLIC OBJC_NONPORTABLE IMP objc_msg_lookup2(id *receiver, SEL selector);
OBJC_PUBLIC OBJC_NONPORTABLE IMP objc_msg_lookup_super(struct objc_super *super, SEL selector);

OBJC_END_DECLS

#endif
