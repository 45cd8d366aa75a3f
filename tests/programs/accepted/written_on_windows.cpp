#include "stdafx.h"
#include <conio.h>
#include <iostream.h>
#include <windows.h>

void main() {
    SetConsoleOutputCP(CP_UTF8);
    Sleep(100);
    cout << "no answer" << endl;
    system("pause");
    getch();
    return;
}
