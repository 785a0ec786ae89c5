#include <chrono>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "grid.h"
using namespace std;

int main() {
    Grid grid;
    for (int moves = 0; moves < 9;) {
        char mark = "xo"[moves % 2];
        int row = 0, col = 0;
        cout << mark << " to play (row column): ";
        cin >> row >> col;
        if (row < 1 || row > 3 || col < 1 || col > 3 || grid.cells[3 * row + col - 4] != '.') continue;
        grid.cells[3 * row + col - 4] = mark;
        moves++;
        this_thread::sleep_for(chrono::seconds(1));
        for (int i = 0; i < 9; i += 3) cout << grid.cells.substr(i, 3) << endl;
        if (grid.won(mark)) return cout << mark << " wins" << endl, 0;
    }
    cout << "draw" << endl;
}
