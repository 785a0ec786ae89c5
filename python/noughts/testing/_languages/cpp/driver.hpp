// What a C++ solution's own source file sees of the driver. It is brief so as to compile quickly.

namespace noughts {

// Written for each solution by cpp.py.
void* create(const int* numbers);
void call(void* object, const int* numbers);
void destroy(void* object);
extern const int fixed_grid[2];

// Added to the user's code by cpp.py.
void at(int line);
void tick(int line);
void count_items(long long length);
struct Frame {
    Frame(int file, int line, const char* function);
    ~Frame();
};

template <class Iterator>
auto scan(Iterator first, Iterator last, int) -> decltype(*first, void()) {
    long long length = 0;
    for (; first != last; ++first) length++;
    count_items(length);
}
template <class First, class Second>
void scan(const First&, const Second&, long) {}

template <class T>
auto count_container(const T& all, int) -> decltype(all.begin(), all.size(), void()) { count_items(all.size()); }
template <class T>
void count_container(const T&, long) {}
template <class T>
auto count_string(const T& text, int) -> decltype(text.c_str(), void()) { count_items(text.size()); }
template <class T>
void count_string(const T&, long) {}

// These return what they are given.
template <class T>
constexpr T&& compared(T&& value) {
    if (!__builtin_is_constant_evaluated()) count_container(value, 0);
    return static_cast<T&&>(value);
}
template <class T>
constexpr T&& searched(T&& value) {
    if (!__builtin_is_constant_evaluated()) count_string(value, 0);
    return static_cast<T&&>(value);
}

inline void read(const int*& numbers, int& value) { value = *numbers++; }
inline void read(const int*& numbers, char& value) { value = (char)*numbers++; }
template <class List>
void read(const int*& numbers, List& list) {
    list.resize(*numbers++);
    for (auto& item : list) read(numbers, item);
}

void start_counting();
void answer(long long number);
void answer(bool truth);
void answer(const char* text);

// `(Answer(), call)` passes on the call's result, and compiles even if it has none.
struct Answer {
    void operator,(bool truth) { answer(truth); }
    void operator,(char letter) { const char text[] = {letter, 0}; answer(text); }
    void operator,(const char* text) { answer(text); }
    template <class Number>
    auto operator,(Number number) -> decltype(number * 1, void()) { answer((long long)number); }
    template <class Text>
    auto operator,(const Text& text) -> decltype(text.c_str(), void()) { answer(text.c_str()); }
};

}  // namespace noughts
