#include <conio.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <windows.h>

char cells[] = "123456789";

int won(void) {
    const char *lines = "012345678036147258048246";
    for (; *lines; lines += 3)
        if (cells[lines[0] - '0'] == cells[lines[1] - '0'] && cells[lines[0] - '0'] == cells[lines[2] - '0'])
            return 1;
    return 0;
}

void main() {
    char line[80];
    srand(time(NULL));
    int player = rand() % 2, moves = 0, cell;
    while (1) {
        system("cls");
        for (int i = 0; i < 9; i += 3) printf("\t%c | %c | %c\n", cells[i], cells[i + 1], cells[i + 2]);
        if (won() || moves == 9) break;
        printf("Jugador %c, elige casilla: ", "XO"[player]);
        fgets(line, sizeof line, stdin);
        cell = atoi(line) - 1;
        if (cell < 0 || cell > 8 || cells[cell] > '9') {
            printf("No vale");
            getch();
            continue;
        }
        cells[cell] = "XO"[player];
        player = !player;
        moves++;
        Sleep(1000);
    }
    system("pause");
    if (won()) printf("Gana %c\n", "XO"[!player]);
    else printf("Empate\n");
}
