#include "check.h"
#import "widget.h"

int main(void) {
    CHECK(objc_getClass("Widget") == [Widget class]);
    CHECK([[Widget new] size] == 2 && [Widget conformsToProtocol:@protocol(Sized)]);
}
