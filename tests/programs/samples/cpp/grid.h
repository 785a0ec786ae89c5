#include <string>

struct Grid {
    std::string cells = std::string(9, '.');
    bool won(char mark) const;
};
