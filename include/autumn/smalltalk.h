// The classes of Smalltalk's library, for Objective-C that subclasses or catches them. Smalltalk
// leaves out the ST. docs/smalltalk.md lists their messages: declare those with any types that
// suit.
#ifndef AUTUMN_SMALLTALK_H
#define AUTUMN_SMALLTALK_H

#import <Foundation/Foundation.h>

// clang-format off
OBJC_PUBLIC @interface STBoolean : NSNumber @end
OBJC_PUBLIC @interface STLargeInteger : NSNumber @end
OBJC_PUBLIC @interface STCharacter : NSObject @end
OBJC_PUBLIC @interface STSymbol : NSString @end
OBJC_PUBLIC @interface STInterval : NSObject @end
OBJC_PUBLIC @interface STMessage : NSObject @end
OBJC_PUBLIC @interface STUndefinedObject : NSObject @end
OBJC_PUBLIC @interface STSmalltalk : NSObject @end
OBJC_PUBLIC @interface ETTranscript : NSObject @end

OBJC_PUBLIC @interface STMessageNotUnderstood : NSException @end
OBJC_PUBLIC @interface STBlockCannotReturn : NSException @end
OBJC_PUBLIC @interface STWrongArgumentCount : NSException @end
OBJC_PUBLIC @interface STZeroDivide : NSException @end
OBJC_PUBLIC @interface STConversionError : NSException @end
OBJC_PUBLIC @interface STNotFound : NSException @end

// What a ^ in a block throws. A handler that catches everything must throw this again.
OBJC_PUBLIC @interface STUnwinding : NSObject @end
// clang-format on

#endif
