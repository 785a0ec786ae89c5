#include "grid.h"

bool Grid::won(char mark) const {
    auto line = [&](int start, int step) {
        return cells[start] == mark && cells[start + step] == mark && cells[start + 2 * step] == mark;
    };
    for (int i = 0; i < 3; i++)
        if (line(3 * i, 1) || line(i, 3)) return true;
    return line(0, 4) || line(2, 2);
}
