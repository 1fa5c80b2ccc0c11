// A send carries the caller's types. Typed and untyped selectors of one name find the same method.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>
#include <objc/encoding.h>

@interface Echo : NSObject
@end
@implementation Echo
- (SEL)selectorFor:(double)value {
    return _cmd;
}
@end

int main(void) {
    Echo *echo = [Echo new];
    const char *types = ":24@0:8d16";
    SEL typed = [echo selectorFor:1], untyped = sel_registerName("selectorFor:");
    CHECK_TEXT(sel_getType_np(typed), types);
    CHECK(sel_getType_np(untyped) == NULL && sel_isEqual(typed, untyped));
    CHECK(AS(SEL, objc_msgSend, double)(echo, untyped, 1) == untyped);
    CHECK(objc_msg_lookup(echo, typed) == objc_msg_lookup(echo, untyped));

    Method method = class_getInstanceMethod([Echo class], untyped);
    CHECK(method == class_getInstanceMethod([Echo class], typed));
    CHECK_TEXT(sel_getType_np(method_getTypedSelector_np(method)), types);

    const char *known[2] = {NULL, NULL};
    CHECK(sel_copyTypes_np("selectorFor:", known, 2) == 1 && !known[1]);
    CHECK_TEXT(known[0], types);

    SEL other = sel_registerTypedName_np("selectorFor:", "v20@0:8i16");
    CHECK_TEXT(sel_getType_np(other), "v20@0:8i16");
    CHECK(sel_registerTypedName_np("selectorFor:", "v20@0:8i16") == other);
    CHECK(sel_isEqual(other, untyped));
    CHECK(sel_copyTypes_np("selectorFor:", NULL, 0) == 2);
    CHECK(sel_copyTypes_np("selectorFor:", known, 1) == 2 && !known[1]);

    SEL selectors[3] = {NULL, NULL, NULL};
    CHECK(sel_copyTypedSelectors_np("selectorFor:", selectors, 3) == 2 && !selectors[2]);
    CHECK(strcmp(sel_getType_np(selectors[0]), sel_getType_np(selectors[1])) != 0);
    CHECK(sel_copyTypes_np("neverSeen", known, 2) == 0);
    CHECK(sel_copyTypedSelectors_np("neverSeen", selectors, 3) == 0);
}
