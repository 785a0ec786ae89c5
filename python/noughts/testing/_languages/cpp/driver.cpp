// Calls a C++ solution. remote.py describes what it reads and writes.
// It uses only C's library, which compiles quickly and takes nothing from `operator new`.
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <exception>
#include <new>

#include "driver.hpp"

#ifdef _WIN32
#define NOWHERE "NUL"
#define SIGBUS SIGSEGV
#else
#include <sys/resource.h>
#define NOWHERE "/dev/null"
#endif

namespace noughts_check { long long steps; }
using noughts_check::steps;

namespace {

enum Action { NEW, CALL, COUNT, ALLOCATE, TIME, PREPARE, WEIGH, INSPECT };
const int LARGEST_N = 100, DEEPEST = 12000, PLACES_SHOWN = 50;
// A solution with no destructor leaks every game, which is not held against it.
const long long MOST_LEAKED = 64 << 20;

struct Place { int file, line; const char* function; };
Place stack[DEEPEST + 2];
int depth, action;

FILE *requests, *replies;
char answers[1 << 20];
int answers_length, finished_length;

double cpu_seconds, wait_seconds;
long long most_bytes, live_bytes, bytes_before_game;
long long call_number, ticks, items, copied, began;
// New memory is filled with this, so that an uninitialised member cannot be 0 by luck.
int filling = 0xBE;

void add(const char* format, ...) {
    va_list values;
    va_start(values, format);
    int room = sizeof answers - answers_length;
    int length = vsnprintf(answers + answers_length, room, format, values);
    answers_length += length < room ? length : 0;
    va_end(values);
}

void add_text(const char* text) {
    add("\"");
    for (int at = 0; text && text[at] && at < 200; at++) {
        unsigned char each = text[at];
        add(each < ' ' || each == '"' || each == '\\' ? "\\u%04x" : "%c", each);
    }
    add("\"");
}

void say(const char* ending) {
    bool has_leaked = live_bytes > MOST_LEAKED;
    fprintf(replies, "\n%s%s}\n", answers, *ending || !has_leaked ? ending : ",\"ends\":true");
    fflush(replies);
}

[[noreturn]] void end(const char* key, const char* value) {
    answers_length = finished_length;
    if (!answers_length) add("{\"results\":[");
    add("],\"%s\":", key);
    add_text(value);
    add(",\"places\":[");
    for (int at = depth > PLACES_SHOWN ? depth - PLACES_SHOWN + 1 : 1; at <= depth; at++) {
        Place place = stack[at];
        add("[\"%d\",%d,\"%s\"]%s", place.file, place.line, place.function, at < depth ? "," : "");
    }
    say("],\"ends\":true");
    _exit(1);
}

const char* const RECURSION = "stack overflow: endless recursion?";

void on_signal(int number) {
    if (number == SIGABRT) end("error", "aborted");
    if (number == SIGFPE) end("error", "division by zero");
    if (number != SIGSEGV && number != SIGBUS) {
        end("error", "an array index is out of range, or a function ended without `return`");
    }
    end("error", depth > 1000 ? RECURSION : "segmentation fault: a bad pointer or index");
}

// Called with the stack still as it was at the `throw`, as nothing here catches.
void on_uncaught() {
    char message[256] = "throws something that is not a std::exception";
    try {
        if (std::current_exception()) throw;
    } catch (const std::exception& error) {
        snprintf(message, sizeof message, "uncaught exception: %s", error.what());
    } catch (...) {
    }
    end("error", message);
}

void on_exit_called() { end("error", "calls exit() instead of returning"); }

void catch_crashes() {
    std::set_terminate(on_uncaught);
    atexit(on_exit_called);
#ifdef _WIN32
    const int fatal[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL};
    for (int number : fatal) signal(number, on_signal);
#else
    static char spare_stack[1 << 17];
    stack_t spare = {};
    spare.ss_sp = spare_stack;
    spare.ss_size = sizeof spare_stack;
    sigaltstack(&spare, nullptr);
    struct sigaction action = {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_ONSTACK;
    const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
    for (int number : fatal) sigaction(number, &action, nullptr);
#endif
}

void check_the_clock() {
    static long long seen = -1;
    static clock_t computing_since;
    static time_t waiting_since;
    if (seen != call_number) {
        seen = call_number;
        computing_since = clock();
        waiting_since = time(nullptr);
    }
    if (clock() - computing_since > cpu_seconds * CLOCKS_PER_SEC) end("stop", "loop");
    if (time(nullptr) - waiting_since > wait_seconds) end("stop", "wait");
}

// What `malloc` gives is not counted as it goes, and may be freed before anyone polls.
void check_peak_memory() {
#ifndef _WIN32
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifndef __APPLE__
    usage.ru_maxrss *= 1024;
#endif
    static const long long inherited = usage.ru_maxrss;
    bool is_over = usage.ru_maxrss > inherited && usage.ru_maxrss > most_bytes + MOST_LEAKED;
    if (is_over) end("stop", "memory");
#endif
}

void start_call() {
    static time_t last_heard = time(nullptr);
    call_number++;
    if (time(nullptr) != last_heard) {
        last_heard = time(nullptr);
        fputs("{\"alive\":true}\n", replies);
        fflush(replies);
    }
}

long long nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// A block that runs again within one call of its function is in a loop. Those that go round as
// often as the largest board is wide are counted, so that a scan of fixed room shows.
void follow_loops(size_t block, size_t frame) {
    static struct { size_t frame; long long number; } calls[256];
    static struct { long long call, turns; } blocks[1 << 12];
    static long long open, numbered, move;
    if (move != call_number) open = 0;
    move = call_number;
    while (open && calls[open].frame < frame) open--;
    if (open < 255 && (!open || calls[open].frame > frame)) calls[++open] = {frame, ++numbered};
    auto& seen = blocks[block % (1 << 12)];
    seen = {calls[open].number, seen.call == calls[open].number ? seen.turns + 1 : 1};
    if (seen.turns >= LARGEST_N && seen.turns > items) items = seen.turns;
}

// Returns where the next script begins.
const int* perform(const int* numbers) {
    void* objects[2] = {};
    answers_length = 0;
    add("{\"results\":[");
    filling = 0xBE;
    bytes_before_game = live_bytes;
    for (int step = 0, length = *numbers++; step < length; step++, numbers += 3 + numbers[2]) {
        action = numbers[0];
        void*& object = objects[numbers[1]];
        finished_length = answers_length;
        if (step) add(",");
        int before = answers_length;
        start_call();
        if (action == NEW) object = noughts_check::create(numbers + 3);
        if (action >= CALL && action <= TIME) noughts_check::call(object, numbers + 3);
        if (action > CALL && action <= TIME) add("[%lld,%lld,%lld,%lld]", steps, items, copied, nanoseconds() - began);
        const int* grid = noughts_check::fixed_grid;
        if (action == WEIGH) add("[%lld,%d,%d]", live_bytes - bytes_before_game, grid[0], grid[1]);
        if (action == INSPECT) add("true"), filling = 0;
        if (answers_length == before) add("null");
    }
    finished_length = answers_length;
    check_peak_memory();
    for (void* object : objects) if (object) noughts_check::destroy(object);
    add("]");
    say("");
    return numbers;
}

const int* read_request() {
    static int* numbers;
    static size_t room;
    size_t count = 0;
    for (int number = 0, each = 0; each != '\n';) {
        if ((each = getc(requests)) == EOF) _exit(0);
        if (each >= '0') {
            number = 10 * number + each - '0';
            continue;
        }
        if (count == room) numbers = (int*)realloc(numbers, (room += 1 << 16) * sizeof(int));
        numbers[count++] = number;
        number = 0;
    }
    return numbers;
}

struct alignas(16) Block { long long size, call_number; };

}  // namespace

void* operator new(size_t size) {
    bool fits = size <= (size_t)most_bytes && live_bytes - bytes_before_game + (long long)size <= most_bytes;
    Block* block = fits || !replies ? (Block*)malloc(sizeof(Block) + size) : nullptr;
    if (!block) end("stop", "memory");
    *block = {(long long)size, call_number};
    live_bytes += size;
    for (size_t at = 0; at < size; at++) ((char*)(block + 1))[at] = filling;
    return block + 1;
}

void operator delete(void* memory) noexcept {
    if (!memory) return;
    Block* block = (Block*)memory - 1;
    live_bytes -= block->size;
    // What a move frees from earlier is a container growing, which is constant on average.
    copied += block->call_number == call_number ? block->size : 0;
    free(block);
}

void* operator new[](size_t size) { return operator new(size); }
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete(void* memory, size_t) noexcept { operator delete(memory); }
void operator delete[](void* memory, size_t) noexcept { operator delete(memory); }

// The compiler calls this at the start of every block of the solution's code, templates included.
extern "C" void __sanitizer_cov_trace_pc() {
    steps++;
    if (action == COUNT) follow_loops((size_t)__builtin_return_address(0), (size_t)__builtin_frame_address(0));
    if (++ticks % (1 << 16) == 0 && replies) check_the_clock();
}

namespace noughts_check {

void at(int line) { stack[depth].line = line; }

Frame::Frame(int file, int line, const char* function) {
    stack[++depth] = {file, line, function};
    if (depth > DEEPEST) end("error", RECURSION);
}

Frame::~Frame() { depth--; }

void start_counting() {
    steps = items = copied = 0;
    if (action == TIME) began = nanoseconds();
}

void answer(long long number) { if (action == CALL) add("%lld", number); }
void answer(bool truth) { if (action == CALL) add(truth ? "true" : "false"); }
void answer(const char* text) { if (action == CALL) add_text(text); }

}  // namespace noughts_check

int main(int, char** arguments) {
    cpu_seconds = atof(arguments[1]);
    wait_seconds = atof(arguments[2]);
    most_bytes = atoll(arguments[3]) << 20;
    requests = fdopen(dup(0), "rb");
    replies = fdopen(dup(1), "wb");
    freopen(NOWHERE, "r", stdin);
    freopen(NOWHERE, "w", stdout);
    catch_crashes();
    check_peak_memory();
    fputs("\n{\"ready\":true}\n", replies);
    fflush(replies);
    while (true) {
        const int* request = read_request();
        for (int scripts = *request++; scripts--;) request = perform(request);
    }
}
