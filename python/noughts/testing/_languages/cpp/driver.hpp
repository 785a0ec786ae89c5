// What a C++ solution's own source file sees of the driver. It is brief so as to compile quickly.

namespace noughts_check {

typedef int Number;

// Written for each solution by __init__.py.
void* create(const Number* numbers);
void call(void* object, const Number* numbers);
void destroy(void* object);
extern const Number fixed_grid[2];

// Added to the user's code by lines.py.
void at(int line);
struct Frame {
    Frame(int file, int line, const char* function);
    ~Frame();
};

inline void read(const int*& numbers, int& value) { value = *numbers++; }
inline void read(const int*& numbers, long long& value) { value = *numbers++; }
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
    template <class Value>
    auto operator,(Value number) -> decltype((long long)number, void()) { answer((long long)number); }
    template <class Text>
    auto operator,(const Text& text) -> decltype(text.c_str(), void()) { answer(text.c_str()); }
};

}  // namespace noughts_check
