// Linkage and attribute macros that the other headers share.
#ifndef AUTUMN_OBJC_VISIBILITY_H
#define AUTUMN_OBJC_VISIBILITY_H

#define OBJC_PUBLIC __attribute__((visibility("default")))

#ifdef __cplusplus
#define OBJC_BEGIN_DECLS extern "C" {
#define OBJC_END_DECLS }
#else
#define OBJC_BEGIN_DECLS
#define OBJC_END_DECLS
#endif

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if !defined(__unsafe_unretained) && !__has_feature(objc_arc)
#define __unsafe_unretained
#endif

#if defined(__OBJC__) && defined(__clang__)
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

#define OBJC_ROOT_CLASS __attribute__((objc_root_class))

// Marks what Apple's runtime lacks. Define STRICT_MACOS_X to make each use an error.
#ifdef STRICT_MACOS_X
#define OBJC_NONPORTABLE __attribute__((unavailable("Apple's runtime does not have this")))
#else
#define OBJC_NONPORTABLE
#endif

#endif
