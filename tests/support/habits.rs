//! Right solvers that each take their board in another way. The benchmark uses them too.

/// The start of each Python program. `solve` gives the boards of a shortest path, or `None`.
pub const SOLVER: &str = r#"
import heapq, sys

def neighbours(board):
    blank = board.index(0)
    for cell in (blank - 3, blank + 3, blank - 1, blank + 1):
        if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield tuple(tiles)

def parity(board):
    return sum(0 < b < a for at, a in enumerate(board) for b in board[at:]) % 2

def solve(start, goal):
    start, goal = tuple(start), tuple(goal)
    assert sorted(start) == sorted(goal) == list(range(9))
    if parity(start) != parity(goal):
        return None
    def estimate(board):
        homes = ((at, goal.index(tile)) for at, tile in enumerate(board) if tile)
        return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in homes)
    frontier, done = [(0, [start])], set()
    while True:
        path = heapq.heappop(frontier)[1]
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for board in neighbours(path[-1]):
                heapq.heappush(frontier, (len(path) + estimate(board), path + [board]))

def show(path, out=sys.stdout):
    if path is None:
        print("no answer", file=out)
    for board in path or []:
        print(*(" ".join(map(str, board[at:at + 3])) for at in (0, 3, 6)), "", sep="\n", file=out)

def numbers(text, separator=None):
    return [int(word) for word in text.split(separator)]
"#;

pub struct Habit {
    pub name: &'static str,
    /// What follows [`SOLVER`].
    pub main: &'static str,
    /// The override that runs it, in JSON.
    pub keys: &'static str,
}

pub const HABITS: [Habit; 13] = [
    Habit {
        name: "digits",
        main: "a, b = input('From: '), input('To: ')\nshow(solve(map(int, a), map(int, b)))",
        keys: r#"{"input": {"stdin": "{start_digits}\n{goal_digits}\n"}}"#,
    },
    Habit {
        name: "size-first",
        main: "n = int(input('Size? '))\na = numbers(input('Start? '))\nb = numbers(input('Goal? '))\n\
               assert len(a) == len(b) == n * n\nshow(solve(a, b))",
        keys: r#"{"input": {"stdin": "{rows}\n{start_line}\n{goal_line}\n"}}"#,
    },
    Habit {
        name: "blank-x",
        main: "words = sys.stdin.read().split()\nassert '0' not in words\n\
               tiles = [0 if word == 'x' else int(word) for word in words]\n\
               show(solve(tiles[:9], tiles[9:]))",
        keys: r#"{"input": {"blank": "x"}}"#,
    },
    Habit {
        name: "blank-as-space",
        main: "a, b = input('From: '), input('To: ')\npath = solve(map(int, a), map(int, b))\n\
               print('' if path else 'no answer')\nfor board in path or []:\n    \
               print(('|{}|{}|{}|\\n' * 3).format(*(tile or ' ' for tile in board)))",
        keys: r#"{"input": {"stdin": "{start_digits}\n{goal_digits}\n"}}"#,
    },
    Habit {
        name: "other-parity",
        main: "show(solve(numbers(sys.stdin.read())[:9], [1, 2, 3, 4, 5, 6, 7, 8, 0]))",
        keys: r#"{"goal": "1 2 3 / 4 5 6 / 7 8 0"}"#,
    },
    Habit {
        name: "commas-argument",
        main: "show(solve(numbers(sys.argv[1], ','), range(9)))",
        keys: r#"{"input": {"stdin": "", "args": ["{start_commas}"]}, "goal": "0 1 2 / 3 4 5 / 6 7 8"}"#,
    },
    Habit {
        name: "tile-arguments",
        main: "tiles = [int(word) for word in sys.argv[1:]]\nshow(solve(tiles[:9], tiles[9:]))",
        keys: r#"{"input": {"stdin": "", "args": ["{start_words}", "{goal_words}"]}}"#,
    },
    Habit {
        name: "named-options",
        main: "import argparse\nparser = argparse.ArgumentParser()\n\
               parser.add_argument('--start', required=True)\nparser.add_argument('--goal', required=True)\n\
               given = parser.parse_args()\nshow(solve(map(int, given.start), map(int, given.goal)))",
        keys: r#"{"input": {"stdin": "", "args": ["--start", "{start_digits}", "--goal", "{goal_digits}"]}}"#,
    },
    Habit {
        name: "files",
        main: "tiles = numbers(open('boards.txt').read())\n\
               with open('result.txt', 'w') as out:\n    show(solve(tiles[:9], tiles[9:]), out)",
        keys: r#"{"input": {"stdin": "", "files": {"boards.txt": "{start}\n{goal}\n"}}, "output": "result.txt"}"#,
    },
    Habit {
        name: "file-above",
        main: "tiles = numbers(open('../data/' + 'in' + '.txt').read())\nshow(solve(tiles[:9], tiles[9:]))",
        keys: r#"{"input": {"stdin": "", "files": {"../data/in.txt": "{start}\n{goal}\n"}, "directory": "build"}}"#,
    },
    Habit {
        name: "menu-loop",
        main: "while True:\n    choice = input('1. Solve a demo\\n2. Type a board\\n3. Quit\\n> ')\n    \
               if choice == '3':\n        break\n    if choice == '2':\n        \
               rows = [numbers(input('Next row of the board: ')) for _ in range(3)]\n        \
               show(solve(sum(rows, []), [1, 2, 3, 8, 0, 4, 7, 6, 5]))",
        keys: r#"{"input": {"stdin": "2\n{start}\n3\n"}}"#,
    },
    Habit {
        name: "built-in",
        main: "# first = [1, 2, 3, 0, 8, 4, 7, 6, 5]\nhomes = [4, 0, 1, 2, 5, 8, 7, 6, 3]\n\
               first = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]\n\
               show(solve(sum(first, []), [1, 2, 3, 8, 0, 4, 7, 6, 5]))",
        keys: r#"{"replace": "2 8 3 / 1 6 4 / 7 0 5"}"#,
    },
    Habit {
        name: "both-built-in",
        main: "begin, target = '123456780', '413726580'\nshow(solve(map(int, begin), map(int, target)))",
        keys: r#"{"replace": "1 2 3 / 4 5 6 / 7 8 0", "goal": "4 1 3 / 7 2 6 / 5 8 0"}"#,
    },
];

/// Six cases of one point each.
pub const CASES: &str = "
goal: 1 2 3 / 8 0 4 / 7 6 5
cases:
  - {name: solved, start: 1 2 3 / 8 0 4 / 7 6 5}
  - {name: five, start: 2 8 3 / 1 6 4 / 7 0 5}
  - {name: seven, start: 2 8 3 / 7 1 4 / 6 0 5}
  - {name: nine, start: 2 4 8 / 1 3 0 / 7 6 5}
  - {name: fourteen, start: 1 2 8 / 6 5 3 / 0 7 4, hidden: true}
  - {name: swapped, start: 2 1 3 / 8 0 4 / 7 6 5}
";
