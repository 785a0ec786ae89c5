// Stands in for the C functions through which C++ copies, compares and searches, and counts their
// work. No header is included, since each C library declares them in its own way.
typedef decltype(sizeof 0) size;
typedef unsigned char byte;

namespace noughts_check { extern long long steps; }
using noughts_check::steps;

extern "C" {

void* memmove(void* to, const void* from, size length) {
    steps += length;
    if (to < from) for (size at = 0; at < length; at++) ((byte*)to)[at] = ((byte*)from)[at];
    else for (size at = length; at--;) ((byte*)to)[at] = ((byte*)from)[at];
    return to;
}

void* memcpy(void* to, const void* from, size length) { return memmove(to, from, length); }

void* memset(void* to, int value, size length) {
    steps += length;
    for (size at = 0; at < length; at++) ((byte*)to)[at] = value;
    return to;
}

int memcmp(const void* one, const void* other, size length) {
    for (size at = 0; at < length; at++, steps++) {
        if (int difference = ((byte*)one)[at] - ((byte*)other)[at]) return difference;
    }
    return 0;
}

void* memchr(const void* from, int value, size length) {
    for (size at = 0; at < length; at++, steps++) {
        if (((byte*)from)[at] == (byte)value) return (byte*)from + at;
    }
    return nullptr;
}

}
