// Which of a cluster's classes an instance gets, and which it has.
#include "core/core.h"

id cluster_create(const Cluster *cluster, Class cls) {
    if (cls == cluster->abstract) cls = cluster->concrete;
    return class_createInstance(cls == cluster->abstract_mutable ? cluster->concrete_mutable : cls,
                                0);
}

id cluster_init(const Cluster *cluster, id self, size_t capacity) {
    SEL sized = @selector(initWithCapacity:);
    bool inherits_it = !cluster_has_mutable(cluster, self) &&
                       class_getMethodImplementation(object_getClass(self), sized) ==
                           class_getMethodImplementation(cluster->abstract_mutable, sized);
    return inherits_it ? [self init] : [(NSMutableData *)self initWithCapacity:capacity];
}

bool descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = class_getSuperclass(cls);
    return cls != Nil;
}

bool cluster_has_descendant(const Cluster *cluster, id object) {
    Class cls = object_getClass(object);
    return descends_from(cls, cluster->concrete) || descends_from(cls, cluster->concrete_mutable);
}
