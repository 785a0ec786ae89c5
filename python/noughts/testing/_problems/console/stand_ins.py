"""What C and C++ programs are given in place of Windows' console, the shell and the clock.

A check plays a hundred games, so it cannot sit through pauses. The clocks and the sources of
chance follow from the run's seed, so that a game can be played again.
"""

_CONIO = r"""
#pragma once
#include <stdio.h>
#include <unistd.h>
static int getch(void) {
    char line[256];
    fflush(stdout);
    long length = read(0, line, sizeof line);
    return length == 2 ? line[0] : length > 2 ? '~' : '\r';
}
static void clrscr(void) { printf("\n"); }
#define _getch getch
#define getche getch
#define _getche getch
"""

_WINDOWS = r"""
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { short X, Y; } COORD;
typedef void *HANDLE;
typedef unsigned short WORD;
typedef unsigned long DWORD;
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { STD_OUTPUT_HANDLE = -11, CP_UTF8 = 65001 };
static HANDLE GetStdHandle(int which) { return 0; }
static int SetConsoleTextAttribute(HANDLE console, int colour) { return 1; }
static int SetConsoleCursorPosition(HANDLE console, COORD place) { return puts("") >= 0; }
static int SetConsoleOutputCP(int page) { return 1; }
static int SetConsoleCP(int page) { return 1; }
static int SetConsoleTitle(const char *title) { return 1; }
static int Beep(int pitch, int length) { return 1; }
static void Sleep(unsigned long length) {}
"""
HEADERS = {"conio.h": _CONIO, "windows.h": _WINDOWS}

# No header that declares these is included, since each C library words them differently.
LIBRARY = r"""
#ifdef __cplusplus
extern "C" {
#endif
int fflush(void *), puts(const char *), atoi(const char *);
char *getenv(const char *);
int strncasecmp(const char *, const char *, unsigned long);
long read(int, void *, unsigned long);
#define STAND_IN __attribute__((weak))
STAND_IN int system(const char *command) {
    char line[256];
    puts("");
    if (command && !strncasecmp(command, "pause", 5)) {
        puts("Press any key to continue . . .");
        fflush(0);
        read(0, line, sizeof line);
    }
    return 0;
}
static long seed(void) {
    const char *text = getenv("NOUGHTS_SEED");
    return text ? atoi(text) : 0;
}
STAND_IN long time(long *result) {
    static long calls;
    long now = 1700000000L + seed() * 997 + calls++;
    return result ? *result = now : now;
}
STAND_IN long clock(void) {
    static long microseconds;
    return seed() * 997 + (microseconds += 1000);
}
STAND_IN int clock_gettime(int which, long *result) {
    long now = clock();
    result[0] = now / 1000000, result[1] = now % 1000000 * 1000;
    return 0;
}
STAND_IN unsigned arc4random(void) {
    unsigned long long bits = clock() * 0x9E3779B97F4A7C15ULL;
    return (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9ULL >> 32;
}
STAND_IN unsigned arc4random_uniform(unsigned bound) { return bound ? arc4random() % bound : 0; }
/* std::random_device, in libstdc++ and in libc++. */
STAND_IN unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return arc4random(); }
STAND_IN unsigned _ZNSt3__113random_deviceclEv(void *device) { return arc4random(); }
STAND_IN unsigned sleep(unsigned length) { return 0; }
STAND_IN int usleep(unsigned length) { return 0; }
STAND_IN int nanosleep(const void *length, void *left) { return 0; }
#ifdef __cplusplus
}
#endif
"""

# On Windows a program gets a pipe, on which `printf` would hold its prompt back.
WINDOWS_LIBRARY = r"""
#include <stdio.h>
#include <stdlib.h>
static unsigned state = 1;
__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }
void srand(unsigned ignored) { state += (atoi(getenv("NOUGHTS_SEED")) + 1) * 2654435761u; }
int rand(void) { return (state = state * 214013 + 2531011) >> 16 & RAND_MAX; }
"""
