# The conventions by which programs take a board, and the words that give each one away.
#
# A cost says how unusual something is. The search tries the cheapest combination first, and a clue
# in the program's source, README or output makes a convention cheaper.
#
# In a list of parts, {start} and {goal} are boards in one of the layouts. {choice} is a menu's
# number, {algorithm} and {heuristic} are words that the source holds, and {file} and {output} are
# the names of the input file and the output file.

# Each part is a line. The goal comes first only where a prompt asks for that, since the exchange
# would also mend a program that prints its moves backwards.
stdin:
  - {cost: 1, parts: ['{start}', '{goal}']}
  - {cost: 2, parts: ['{start}']}
  - {cost: 3, parts: ['{rows}', '{start}', '{goal}']}
  - {cost: 4, parts: ['{choice}', '{start}', '{goal}']}
  - {cost: 5, parts: ['{rows}', '{start}']}
  - {cost: 5, parts: ['{choice}', '{start}']}
  - {cost: 5, parts: ['{start}', '{choice}']}
  - {cost: 5, parts: ['{start}', '{goal}', '{choice}']}
  - {cost: 6, parts: ['{rows} {columns}', '{start}', '{goal}']}
  - {cost: 7, parts: ['{start}', '', '{goal}']}
  - {cost: 7, parts: ['{start} {goal}']}
  - {cost: 7, parts: ['{algorithm}', '{start}', '{goal}']}
  - {cost: 8, parts: ['{choice}', '{rows}', '{start}', '{goal}']}
  - {cost: 8, parts: ['2', '{start}', '{choice}']}
  - {cost: 8, parts: ['1', '{start}', '{choice}']}

# Each part is an argument.
args:
  - {cost: 2, parts: ['{start}']}
  - {cost: 2, parts: ['{file}']}
  - {cost: 3, parts: ['{start}', '{goal}']}
  - {cost: 3, parts: ['{algorithm}', '{start}']}
  - {cost: 3, parts: ['{algorithm}', '{file}']}
  - {cost: 4, parts: ['{start}', '{algorithm}']}
  - {cost: 4, parts: ['{file}', '{algorithm}']}
  - {cost: 4, parts: ['{algorithm}']}
  - {cost: 5, parts: ['{file}', '{output}']}
  - {cost: 5, parts: ['{rows}', '{start}']}
  - {cost: 5, parts: ['{algorithm}', '{start}', '{goal}']}
  - {cost: 6, parts: ['{start}', '{goal}', '{algorithm}']}
  - {cost: 6, parts: ['{algorithm}', '{heuristic}', '{start}']}
  - {cost: 6, parts: ['{algorithm}', '{heuristic}', '{file}']}
  - {cost: 6, parts: ['{start}', '{algorithm}', '{heuristic}']}
  - {cost: 6, parts: ['{file}', '{algorithm}', '{heuristic}']}
  - {cost: 7, parts: ['{algorithm}', '{rows}', '{start}']}
  - {cost: 7, parts: ['{algorithm}', '{file}', '{output}']}
  - {cost: 7, parts: ['{choice}', '{start}']}
  - {cost: 7, parts: ['{choice}', '{file}']}
  - {cost: 7, parts: ['{start}', '{choice}']}
  - {cost: 7, parts: ['{file}', '{choice}']}

# Each part is a line of the input file. A sample file that was handed in comes before these.
files:
  - {cost: 1, parts: ['{start}', '{goal}']}
  - {cost: 2, parts: ['{start}']}
  - {cost: 2, parts: ['{rows}', '{start}']}
  - {cost: 3, parts: ['{start}', '', '{goal}']}
  - {cost: 3, parts: ['{rows}', '{start}', '{goal}']}
  - {cost: 4, parts: ['{rows} {columns}', '{start}', '{goal}']}
  - {cost: 5, parts: ['{choice}', '{rows}', '{start}']}
  - {cost: 6, parts: ['{choice}', '{start}']}

# What stands between tiles and between rows, with the cost in a text and in an argument.
layouts:
  - {tiles: ' ', rows: "\n", text: 0}
  - {tiles: ' ', rows: ' ', text: 2, argument: 2}
  - {tiles: '', rows: '', text: 3, argument: 1}
  - {tiles: ',', rows: ',', text: 4, argument: 1, clue: 'split\(\s*["''],|(?i:comma|逗号)|%d,%d'}
  - {tiles: "\n", rows: "\n", text: 4, clue: '(?i)one by one|one at a time|one per line|逐个'}
  - {tiles: '', rows: "\n", text: 5}
  - {tiles: ',', rows: "\n", text: 5, clue: 'split\(\s*["''],|(?i:comma|逗号)|%d,%d'}
  - {tiles: ', ', rows: ', ', brackets: true, text: 6, argument: 5, clue: 'eval\(|json\.loads'}
  - {tiles: ', ', rows: ', ', text: 7, argument: 7, clue: 'split\(\s*["''], '}
  - {tiles: '-', rows: '-', text: 7, argument: 6, clue: 'split\(\s*["'']-'}
  - {tiles: "\t", rows: "\n", text: 8, clue: 'split\(\s*["'']\\t'}
  - {tiles: ' ', rows: ' ', words: true, argument: 2, clue: 'argv\[1:|(?:argv|args)\[\w*[a-z]'}

# {cells} is the number of cells, such as 9.
blanks:
  - {text: '0', cost: 0}
  - {text: x, cost: 5, clue: '["'']x["'']'}
  - {text: '{cells}', cost: 5, clue: '(?i)\b(?:9|16)\b.{0,30}(?:blank|empty|空)|(?:blank|empty|空).{0,30}\b(?:9|16)\b'}
  - {text: _, cost: 6, clue: '["'']_["'']'}
  - {text: '-1', cost: 6, clue: '(?i)-1\b.{0,30}(?:blank|empty|空)|(?:blank|empty|空).{0,30}-1\b'}
  - {text: '*', cost: 8, clue: '["'']\*["'']'}
  - {text: b, cost: 8, clue: '["'']b["'']'}
  - {text: X, cost: 8, clue: '["'']X["'']'}
  - {text: B, cost: 9, clue: '["'']B["'']'}
  - {text: '-', cost: 9, clue: '["'']-["'']'}
  - {text: '#', cost: 9, clue: '["'']#["'']'}
  - {text: '.', cost: 9, clue: '["'']\.["'']'}

# Sources that are not UTF-8 are probed in each of these. An override names one only where it
# changes a verdict.
encodings: [gbk]

# For a prompt that says nothing that is understood. {tiles} is the number of tiles, such as 8.
blind_answers: ['{start}', '{goal}', '{choice}', '{rows}', '{algorithm}', '{tiles}', '', 'y', 'n']
# For a program that has answered and asks what to do next.
quitting_answers: ['n', '', '0', 'q', 'exit', '-1']

patterns:
  # In the source.
  reads_stdin: 'input\s*\(|stdin|STDIN|\bcin\b|scanf|\bgets|getch|System\.in\b|[rR]ead[lL]ine|(?:read|open|Sync)\(0|fileinput|StdIn|System\.console'
  reads_args: '(?:argv|args)\s*\[\s*[^\]\s]|[.*+]argv|import.*argv|argc\s*[<>=!]|argparse|optparse|getopt|\bclick\b|env::args|args\.length'
  is_random: '(?i)\bs?rand|shuffle'
  opens_window: '(?i)\b(?:tkinter|pygame|PyQt\d|PySide\d|QApplication|javax\.swing|javafx|easyx|graphics\.h)\b'
  names_start: &names_start '(?i)start|init|\bini\b|origin|src|source|begin|first|\bs_?0\b|root|初始|起始'
  names_goal: &names_goal '(?i)goal|target|final|\bfin\b|\bend|end\b|_end|dest|\bdst|\bs_?g\b|\baim|solved|solution|\bans|目标|终|最后'
  assigned_name: '(\w+)\s*(?:\[[^\]]*\]\s*)*=(?:[^=]|$)'
  file_name: '(?i)^(?:[a-z]:[\\/].*|/.*|[\w./\\-]+)\.(?:txt|in|out|dat|data|csv|puzzle|ans|list)$'
  path_elsewhere: '^(?:[A-Za-z]:[\\/]|/)|\\'
  names_output: '(?i)out|result|solution|answer|\.ans|path|report|log'
  algorithm: '(?i)^-{0,2}(?:[bd]fs|ucs|dls|i[dt]+s|idd?fs|gbfs|rbfs|ast|(?:id)?a[-_ ]?(?:star|\*)|ida|greedy|uniform|breadth|depth[-_]?first|best[-_]?first|dijkstra|bidirectional)[\w*-]{0,12}$'
  heuristic: '(?i)^-{0,2}(?:manhatt?an|misplaced|hamming|euclid|linear|h[1-4]$)[\w-]{0,12}$'

  # In what a program prints.
  wants_more_input: 'EOFError|NoSuchElementException|EOFException|because "[^"]*" is null|parse null string|NumberFormatException: null'
  rejects_spaces: '(?:literal for int\(\).*''|For input string: ")(?:\d+ | '')'
  missing_file: '(?i)No such file or directory[:,] (?:open )?''([^'']+)''|FileNotFoundException: (\S+)|NoSuchFileException: (\S+)|(?:cannot|can''t|could not|unable to|failed to) (?:open|find|read)(?: the)?(?: file)?:? ["'']?([\w./-]+\.\w+)|([\w./-]+\.\w+)(?:: No such file| not found)'
  asks: '(?i)enter|input|type|provide|give|insert|choose|select|please|what|which|how many|输入|请|选择|[:：?？>]\s*$'
  asks_yes_or_no: '(?i)\by(?:es)?\s*(?:/|or|,)\s*no?\b'
  names_board: &names_board '(?i)puzzle|board|state|matrix|grid|row|tile|config|element|numbers|values|状态|矩阵|方阵|棋盘|数码|布局|行'
  says_unsolvable: '(?i)solvable|no solution|not reachable|unreachable|无解|不可达'
  # Options that are tried after the others: they take no board, or tend to search for long.
  unpromising: '(?i)default|random|demo|example|preset|\bdfs|\bdls|depth.first|greedy|hill|默认|随机|深度优先'
  quits: '(?i)exit|quit|退出|结束'
  names_algorithm: '(?i)[bd]fs|ucs|\bids|a\s?\*|a[-_ ]?star|\bast\b|ida|greedy|uniform|breadth|depth|deepening|best.first|manhatt?an|misplaced|hamming|euclid|heuristic|广度|宽度|深度|启发|曼哈顿|算法'

  # In a usage message or a README.
  command: '(?i)(?:^|[\s"`$>])(?:usage:\s*(?:(?:python[\d.]*|java|node)\s+)?\S+|(?:python[\d.]*|py|pypy3?|node)\s+\S+\.(?:py|js)|java\s+(?:-\w+\s+\S+\s+)?[\w.]+|\./[\w./-]+)[ \t]+([^`\n]+)'
  option: '(?:^|[\s\[|,])(--?[A-Za-z][\w*-]*)(?:[ =](\{[^}]*\}|[A-Z_]{2,}\b|<[^>]*>))?'

# The answer to a sentence that `asks` for something. The first pattern that matches counts.
# board.txt is the input file, 50 a limit on depth, and 1 the number of puzzles that follow.
prompts:
  - {answer: board.txt, pattern: '(?i)file|文件'}
  - {answer: '50', pattern: '(?i)(?:max|limit|bound).{0,20}(?:depth|steps|moves)|depth.{0,10}(?:limit|bound)|最大深度|深度(?:限制|界限|上限)'}
  - {answer: '1', pattern: '(?i)(?:number of|how many) (?:test|case|puzzle)|组数'}
  - {answer: '{columns}', pattern: '(?i)(?:number of|how many) col|width|[^/]列数'}
  - {answer: '{tiles}', pattern: '(?i)(?:size|type|kind|which|规模|类型)\D{0,30}\b8\D{1,12}15\b|(?:number of|how many) tiles'}
  - {answer: '{rows}', pattern: '(?i)size|dimension|(?:number of|how many) rows|height|value of [nk]\b|enter [nk]\b|行数|列数|阶|维|规模|大小|边长'}
  - {answer: '{start}', pattern: *names_start}
  - {answer: '{goal}', pattern: *names_goal}
  - {answer: '{algorithm}', pattern: '(?i)algorithm|heuristic|method|strategy|choice|option|choose|select|算法|启发|方式|方法|选择'}
  - {answer: '{start}', pattern: *names_board}

# What a part, a file or a menu calls each search. A longer name comes before one that it holds, and
# `_`, `-`, `.` and `/` are spaces here.
algorithms:
  - {name: idastar, pattern: '(?i)ida ?star|\bida\b|(?:iterative ?)?deepening ?a(?: ?star|\b)|迭代加深 ?a'}
  - {name: iddfs, pattern: '(?i)\bids|\bid ?dfs|\bdfid|(?:iterative(?: ?deepening)?|deepening|迭代加深) ?(?:dfs|depth ?first|深度)?'}
  - {name: astar, pattern: '(?i)\ba ?\*|a ?star|\bast\b'}
  - {name: greedy, pattern: '(?i)greedy|gbfs|best ?first|贪'}
  - {name: bfs, pattern: '(?i)bfs|breadth|广度|宽度|largura|anchura|amplitud|largeur|breiten|ширин'}
  - {name: dfs, pattern: '(?i)dfs|\bdls|depth ?(?:first|limit)|深度|prof[ou]nd|tiefen|глубин'}
  - {name: ucs, pattern: '(?i)\bucs|uniform|dijkstra|一致代价'}
heuristics:
  - {name: other, pattern: '(?i)euclid|conflict|\bh3\b|欧'}
  - {name: misplaced, pattern: '(?i)misplace|mismatch|hamming|out of place|\bh1\b|错位|不在位'}
  - {name: manhattan, pattern: '(?i)manhatt?an|\bh2\b|曼哈顿'}
