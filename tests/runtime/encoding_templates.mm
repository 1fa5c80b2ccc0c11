// The names of C++ templates may hold any punctuation, and do not confuse the reading of a type.
#include "check.h"
#include <functional>
#include <map>
#include <objc/encoding.h>
#include <string>
#include <vector>

#pragma clang diagnostic ignored "-Wencode-type"

template <class Type> static bool agrees() {
    const char *type = @encode(Type), *pointer = @encode(Type **);
    return objc_sizeof_type(type) == sizeof(Type) && objc_alignof_type(type) == alignof(Type) &&
           !*objc_skip_typespec(type) && !*objc_skip_typespec(pointer);
}

template <auto value> struct Holder {
    char tag;
    double real;
};
template <class Type> union Either {
    char bytes[9];
    int number;
};

struct Operators {
    Operators &operator=(const Operators &);
    void operator<(int);
    void operator>(int);
    void operator>=(int);
    void operator>>=(int);
    void operator()(int);
    Operators *operator->();
};

struct Base {
    virtual ~Base();
    long value;
};
struct Derived : Base {
    int *pointer;
    char tag;
};

int main() {
    CHECK(agrees<Holder<'='>>() && agrees<Holder<'{'>>() && agrees<Holder<'}'>>());
    CHECK(agrees<Holder<'<'>>() && agrees<Holder<'>'>>() && agrees<Holder<'('>>());
    CHECK(agrees<Holder<'"'>>() && agrees<Holder<'\''>>() && agrees<Holder<'\\'>>());
    CHECK(agrees<Holder<(&Operators::operator=)>>() && agrees<Holder<(&Operators::operator<)>>());
    CHECK(agrees<Holder<(&Operators::operator>)>>() && agrees<Holder<(&Operators::operator>=)>>());
    CHECK(agrees<Holder<(&Operators::operator>>=)>>());
    CHECK(agrees<Holder<(&Operators::operator())>>() && agrees<Holder<(&Operators::operator->)>>());
    CHECK(agrees<Either<void (*)(std::vector<int>)>>() && agrees<Either<auto(int)->int>>());
#ifndef _LIBCPP_VERSION // Its types are packed and aligned by attributes, which no encoding shows.
    CHECK(agrees<std::string>() && agrees<std::function<int(std::string)>>());
#endif
    CHECK(agrees<std::map<int, void (^)(int)>>() && agrees<Derived>());

    auto lambda = [] {};
    CHECK(agrees<std::vector<decltype(lambda)>>());
    CHECK(objc_sizeof_type("{Tagged<Name<3>{\">=}\"}, Box<int>{{1}}>=ci}") == 8);
}
