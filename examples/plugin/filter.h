// What the host and a plug-in agree on.
#ifndef FILTER_H
#define FILTER_H

#import <Foundation/Foundation.h>

@protocol Filter <NSObject>
// How many instances have not yet given back what they hold.
+ (int)openCount;
- (NSString *)filterLine:(NSString *)line;
@end

// The one function that the host looks up. Its result conforms to Filter.
Class FilterClass(void);

#endif
