#include "check.h"
#import "text.h"
#include <objc/objc-arc.h>

static unsigned length_at_load;

@interface Early : PlainRoot
@end
@implementation Early
+ (void)load {
    length_at_load = [(Text *)@"before main runs" length];
}
@end

int main(void) {
    Text *text = (Text *)@"a longer literal";
    CHECK(length_at_load == 16 && [text class] == [Text class]);
    CHECK([(Text *)@"short" length] == 5 && [(Text *)@"naïve" length] == 5);
    CHECK_TEXT(object_getClassName(@"short"), "ShortText");

    id weak = nil;
    objc_storeWeak(&weak, text);
    @autoreleasepool {
        CHECK(objc_retain(text) == text && [text autorelease] == text);
        for (int i = 0; i < 3; i++) {
            objc_release(text);
            [text release];
        }
        CHECK(objc_loadWeak(&weak) == text);
    }
    objc_destroyWeak(&weak);
    CHECK([text length] == 16);
    CHECK_TEXT(text->bytes, "a longer literal");
}
