c:
  name: C
  extensions: [c]
  headers: [h]
  libraries: [a]
  comments: '//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])*'''
  entry: '(?m)(?:^|\b(?:int|int32_t|void|signed|auto)\s+)(?:_t)?main\s*\([^;{]*\{'
  imports: '(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"'
  tools: [gcc, clang, cc]
  install: a C compiler (`apt install gcc`, or `xcode-select --install` on macOS)
  # conda keeps the C library in a folder named after the target.
  read: ['{prefix}/*-linux-gnu']
  installed: ['{prefix}/include', /usr/local/include]
  flags: [-O2, -std=gnu17, -w, -pthread]
  windows:
    install: a C compiler (MinGW-w64's gcc, from msys2.org)
    # The linker sets the stack's size there.
    flags: [-O2, -std=gnu17, -w, -pthread, '-Wl,--stack,268435456', '-isystem{support}/windows']
  build: ['{tool}', '{sources}', '{support}/runtime.c', '-idirafter{folders}',
          '-idirafter{support}/stand-ins', '{flags}', -lm, -o, '{program}']
  run: ['{program}']
  example:
    main.c: |
      #include <stdio.h>
      int main(void) { int n; scanf("%d", &n); printf("%d\n", n + 1); }
  out_of_memory: 'std::bad_alloc'
  repairs:
    - code: stand-in-header
      note: built with a stand-in for $1
      when_source: '(?m)^[ \t]*#[ \t]*include[ \t]*[<"]((?:[wW]indows|conio|iostream|[sS]td[aA]fx|pch|tchar)\.h)'
    - &absolute_path
      code: absolute-path
      note: $2 is opened in the working folder, and not by its path on the student's machine
      when_source: '(["''])(?:[A-Za-z]:[\\/]|[\w.]+\\\\|/(?:Users|content)/|/home/[\w.-]+/(?:Desktop|Documents|Downloads|\w*Projects)/)(?:[^"''\n]*[\\/])?([^"''\\/\n]+\.(?:txt|in|out|dat|data|csv))(["''])'
      replace: '${1}${2}${3}'
    - code: void-main
      note: '`void main` was built as a program that exits with 0'
      when_source: '\bvoid\s+main\s*\(\s*(?:void\s*)?\)'
      replace: 'void void_main(void); int main(void) { void_main(); return 0; } void void_main(void)'
    - code: void-main
      note: '`void main` was built as `int main`'
      when_source: '\bvoid(\s+main\s*\(\s*int\b)'
      replace: 'int$1'
      flags: [-fpermissive]
    - code: newer-standard
      note: built on a second try, as C++20
      when_error: 'C\+\+20|-std=(?:c|gnu)\+\+2|no member named .(?:contains|starts_with|ends_with)\b|.std::ranges. has not|no member named .ranges. in'
      flags: [-std=gnu++20]
    - code: older-standard
      note: built on a second try, as C++14
      when_error: 'reference to .(?:size|data|empty|byte|gcd|sample|visit|apply). is ambiguous'
      flags: [-std=gnu++14]
    - code: standard-headers
      note: built on a second try, with the standard headers included first
      when_error: 'not declared|undeclared|not a member|does not name|not been declared|incomplete type|implicit|no member named|unknown type|no template named|undefined reference to .\w+_s\b|no match'
      flags: [-include, '{support}/standard.h']
    - code: permissive
      note: built on a second try, allowing what older compilers allowed
      # Warnings are off, so a message that names a warning's flag is one that has become an error.
      when_error: '\[-fpermissive\]|\[-W[\w+,-]+\]'
      # clang ignores -fpermissive, and gcc ignores the flags that it does not know.
      flags: [-fpermissive, -Wno-implicit-function-declaration, -Wno-implicit-int, -Wno-int-conversion,
              -Wno-incompatible-pointer-types, -Wno-incompatible-function-pointer-types, -Wno-return-type,
              -Wno-return-mismatch, -Wno-narrowing, -Wno-c++11-narrowing, -Wno-register,
              -Wno-reserved-user-defined-literal]
    - code: common-globals
      note: built on a second try, with the globals that a header defines shared between files
      when_error: '\(\.bss\S*\): multiple definition of'
      flags: [-fcommon]
    - code: libraries
      note: built on a second try, with the libraries beside it
      when_error: 'undefined reference|Undefined symbols'
      flags: ['{libraries}']
    - code: other-mains
      note: built on a second try, with the files that have a `main` of their own
      when_error: 'undefined reference'
      # The linker keeps the first `main`, which is the entry point's.
      flags: ['{rivals}', '-Wl,--allow-multiple-definition']
  support:
    runtime.c: |
      #include <stdio.h>
      #include <stdlib.h>

      #ifdef _WIN32
      /* Windows has no line buffering, and no buffer at all is slow, so that waits until it is needed. */
      __attribute__((constructor)) static void unbuffered(void) {
          if (getenv("TILE_JUDGE_UNBUFFERED")) setvbuf(stdout, 0, _IONBF, 0);
      }
      #else
      #include <unistd.h>

      /* A killed program loses what it has buffered, and with it the evidence. */
      __attribute__((constructor)) static void line_buffered(void) { setvbuf(stdout, 0, _IOLBF, BUFSIZ); }

      /* The C library's own ignores TMPDIR, and a program may write nowhere else. */
      #ifndef __cplusplus
      int mkstemp(char *);
      #endif
      __attribute__((weak)) FILE *tmpfile(void) {
          char name[4096];
          snprintf(name, sizeof name, "%s/tmpXXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : ".");
          int descriptor = mkstemp(name);
          FILE *file = descriptor < 0 ? 0 : fopen(name, "w+b");
          if (descriptor >= 0) { unlink(name); close(descriptor); }
          return file;
      }
      #endif
    standard.h: |
      #pragma once
      #include <assert.h>
      #include <ctype.h>
      #include <float.h>
      #include <limits.h>
      #include <math.h>
      #include <stdbool.h>
      #include <stdint.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include <time.h>
      #define scanf_s scanf
      #define fscanf_s fscanf
      #define sscanf_s sscanf
      #define printf_s printf
      #define fprintf_s fprintf
      #define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)
      #define freopen_s(file, name, mode, stream) ((*(file) = freopen(name, mode, stream)) == 0)
      typedef int errno_t;
      #define gets_s(line, ...) gets(line)
      #define __int64 long long
      #ifndef __cplusplus
      char *gets(char *);
      #else
      extern "C" char *gets(char *);
      #include <algorithm>
      #include <array>
      #include <bitset>
      #include <chrono>
      #include <deque>
      #include <fstream>
      #include <functional>
      #include <iomanip>
      #include <iostream>
      #include <limits>
      #include <list>
      #include <map>
      #include <memory>
      #include <numeric>
      #include <queue>
      #include <set>
      #include <sstream>
      #include <stack>
      #include <string>
      #include <tuple>
      #include <unordered_map>
      #include <unordered_set>
      #include <vector>
      #endif
    # The real one would wait for a key at the console.
    windows/conio.h: '#include "../stand-ins/conio.h"'
    stand-ins/bits/stdc++.h: '#include "../../standard.h"'
    stand-ins/stdafx.h: '#include "tchar.h"'
    stand-ins/StdAfx.h: '#include "tchar.h"'
    stand-ins/pch.h: ''
    stand-ins/tchar.h: |
      #pragma once
      #include <stdio.h>
      #define _tmain main
      typedef char _TCHAR;
    stand-ins/iostream.h: |
      #include <iostream>
      using namespace std;
    stand-ins/conio.h: |
      #pragma once
      #include <stdio.h>
      static inline int getch(void) { int key = getchar(); return key == EOF ? '\r' : key; }
      static inline int _getch(void) { return getch(); }
      static inline int getche(void) { return getch(); }
      static inline int kbhit(void) { return 1; }
      static inline int _kbhit(void) { return 1; }
      static inline void clrscr(void) {}
    stand-ins/Windows.h: '#include "windows.h"'
    stand-ins/windows.h: |
      #pragma once
      #include <stdlib.h>
      #include <string.h>
      #include <time.h>
      #define TRUE 1
      #define FALSE 0
      #define CP_UTF8 65001
      #define STD_OUTPUT_HANDLE (-11)
      enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
      typedef int BOOL;
      typedef unsigned char BYTE;
      typedef unsigned short WORD;
      typedef unsigned int UINT;
      typedef unsigned long DWORD;
      typedef long long LONGLONG;
      typedef void *HANDLE;
      typedef struct { short X, Y; } COORD;
      typedef struct { LONGLONG QuadPart; } LARGE_INTEGER;
      static inline void Sleep(DWORD milliseconds) {}
      static inline DWORD GetTickCount(void) { return clock() / (CLOCKS_PER_SEC / 1000); }
      static inline DWORD GetTickCount64(void) { return GetTickCount(); }
      static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *now) { now->QuadPart = clock(); return 1; }
      static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *rate) { rate->QuadPart = CLOCKS_PER_SEC; return 1; }
      static inline BOOL SetConsoleOutputCP(UINT page) { return 1; }
      static inline BOOL SetConsoleCP(UINT page) { return 1; }
      static inline HANDLE GetStdHandle(int which) { return 0; }
      static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return 1; }
      static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return 1; }

cpp:
  like: c
  name: C++
  extensions: [cpp, cc, cxx, c++]
  headers: [h, hpp, hh, hxx]
  companions: [c]
  tools: [g++, clang++, c++]
  install: a C++ compiler (`apt install g++`, or `xcode-select --install` on macOS)
  # A function that lacks its `return` would run on into other code. These flags make it trap instead.
  flags: [-O2, -std=gnu++17, -w, -pthread, -fsanitize=return, -fsanitize-undefined-trap-on-error]
  windows:
    install: a C++ compiler (MinGW-w64's g++, from msys2.org)
    flags: [-O2, -std=gnu++17, -w, -pthread, -fsanitize=return, -fsanitize-undefined-trap-on-error,
            '-Wl,--stack,268435456', '-isystem{support}/windows']
  second_try:
    code: missing-return
    note: a function ends without its `return`, so it was run again without optimisation
    # SIGILL and SIGTRAP.
    when_signal: [4, 5]
    flags:
      - [-O0, -fno-sanitize=return, -fno-unreachable-traps]  # gcc 13 and later
      - [-O0, -fno-sanitize=return, -fno-strict-return]  # clang
      - [-O0, -fno-sanitize=return]
  example:
    main.cpp: |
      #include <iostream>
      int main() { int n; std::cin >> n; std::cout << n + 1 << "\n"; }
