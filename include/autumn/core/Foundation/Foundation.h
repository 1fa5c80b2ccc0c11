// The bundled core classes.
#import <Foundation/NSObjCRuntime.h>
#import <Foundation/NSObject.h>
