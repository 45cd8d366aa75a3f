### What the judge says about one answer. A message follows its verdict's name, so it has no capital
### and no full stop. A remark is a sentence.

## Counts and lists

move-count = { $moves } 步
board-count = { $boards } 个状态
list-separator = 、
list-of-choices = { $others } 或 { $last }
tile-or-blank = { $tile ->
    [0] 空格
   *[other] { $tile }
}
named-tile-or-blank = { $tile ->
    [0] 空格
   *[other] 滑块 { $tile }
}
asked-for = { $asked ->
    [length] 步数
    [solvable] 是否有解的回答
    [trace] 扩展序列
    [tree] 搜索树
    [heuristic] 启发函数值
   *[path] 路径
}
at-step = 第 { $step } 步：{ $fault }

## The titles of boards

panel-step = { $step ->
    [0] 第一个状态
   *[other] 第 { $step } 步
}
panel-start = 初始状态
panel-goal = 目标状态
panel-instead = 应当走到
panel-missing = 缺少
panel-best = 最优，{ $priority }
panel-waiting = 待扩展，{ $priority }

## The length of a path

is-shortest = 已是最短
shortest-takes = 最短路径为 { $optimal } 步
shortest-takes-and-more-pass = 最短路径为 { $optimal } 步，不超过 { $longest } 步即可通过
shortest-takes-at-least = 最短路径至少 { $bound } 步
shortest-takes-at-most = 最短路径至多 { $bound } 步
but-no-path-exists = 但此题无解
path-length = 共 { move-count }，{ $comparison }
stated-length = 回答为 { move-count }，{ $comparison }
path-unproven = 路径合法，最短路径在 { $least } 步到 { move-count }之间；请调大 `max_nodes` 或写明 `optimal`
length-unproven = 回答为 { move-count }，最短路径至少 { $least } 步；请调大 `max_nodes` 或写明 `optimal`
beats-stated-optimum = 用例写明 `optimal: { $stated }`，但这条合法路径只有 { move-count }；请更正用例
beats-optimum = 这条合法路径只有 { move-count }，而评测程序原以为这不可能
step-leads-away = 第 { $step } 步偏离了最短路径
step-after-goal = 已经到达目标状态，却又走了第 { $step } 步
step-takes-back = 第 { $step } 步把第 { $earlier } 步又退了回去
step-returns = 第 { $step } 步回到了{ $earlier ->
    [0] 初始状态
   *[other] 第 { $earlier } 步的状态
}
a-shortest-path-is = 一条最短路径（空格的移动方向，U 上、D 下、L 左、R 右）：{ $path }
start-too-shallow = { $start } 离目标状态只有 { move-count }，而用例要求至少 { $least } 步
depth-unproven = 求解器用完了预算，未能证明至少需要 { $least } 步

## The ends of a path

wrong-start = 路径不是从给定的初始状态开始的
wrong-start-cells = 第一个状态有 { $cells } 格与初始状态不同
wrong-end = 路径走了 { move-count }，终点不是目标状态
wrong-end-cells = 最后一个状态有 { $cells } 格与目标状态不同
stops-short = 路径走了 { move-count }就停下了，离目标状态还差 { $left } 步
a-shortest-path = 一条最短路径
a-path = 一条 { move-count }的路径
a-compared-path = 一条 { move-count }的路径（{ $comparison }）
turned-backwards = 这是{ $path }，但顺序写反了；请把它倒过来
turned-opposite = 这是{ $path }，但每个方向都写反了；滑块与空格的移动方向正好相反
turned-from-the-goal = 这是{ $path }，但写成了从目标状态往回走；请把顺序倒过来，并把每个方向取反
as-it-is-written = 按现在的写法，{ $fault }。

## An illegal step

first-illegal-move = 第 { $step } 步是第一处不合法的移动
off-the-board = 空格向{ $way ->
    [up] 上
    [down] 下
    [left] 左
   *[right] 右
}移动会移出棋盘
tile-not-beside-blank = 滑块 { $tile } 与空格不相邻；能移动的只有 { $movable }
no-such-tile-to-move = 没有滑块 { $tile }；能移动的只有 { $movable }
nothing-moved = 没有移动：这个状态与上一个相同
tiles-swapped = 滑块 { $first } 和 { $second } 互换了位置；滑块只能与空格交换
steps-skipped = 漏了步骤：从上一个状态到这里需要 { $moves } 步
many-cells-change = 一次变了 { $cells } 格，而一步只会改变两格
tile-moves-diagonally = 滑块 { $tile } 是斜着移动的
tile-wraps = 滑块 { $tile } 越过棋盘边缘，绕到了另一行
tile-wraps-or-jumps = 滑块 { $tile } 绕过了棋盘边缘，或跳到了棋盘另一头
tile-jumps = 滑块 { $tile } 与空格不相邻，却跳了过去
impossible-tile = 滑块有误：不存在滑块 { $tile }，却缺少 { $missing }
repeated-tile = 滑块有误：{ $tile } 出现了不止一次，却缺少 { $missing }
miscopy = 抄错了一格：第 { $row } 行第 { $column } 列应为 { $meant }，却写成了 { $copied }。{ rest-holds }
miscopy-of-two = 抄错了两格：{ $first } 和 { $second } 的位置写反了。{ rest-holds }
rest-holds = 改正之后，其余部分都没有问题：每一步都合法，路径也到达了目标状态。

## Whether a path exists

rightly-unsolvable = 正确地判定了此题无解
can-be-solved = 此题有解
can-be-solved-in = 此题有解，{ move-count }即可完成
says-no-path = 答案却说无解
parity-odd = { $count }（奇数）
parity-even = { $count }（偶数）
parity-counts = 把滑块逐行排成一个序列，求其逆序数。初始状态的结果是 { $start }，目标状态的结果是 { $goal }。{ $conclusion }
parity-counts-with-row = 把滑块逐行排成一个序列，求其逆序数，再加上空格所在的行号。初始状态的结果是 { $start }，目标状态的结果是 { $goal }。{ $conclusion }
parity-agrees = 奇偶性相同的两个状态总能互相到达。
parity-differs = 任何移动都不会改变奇偶性，所以此题无解。

## A course's own rules

directions-of-the-tile = 这些是滑块的移动方向，而实验要求写空格的移动方向；把每个方向取反后，就是{ $path }
directions-of-the-blank = 这些是空格的移动方向，而实验要求写滑块的移动方向；把每个方向取反后，就是{ $path }
past-the-limit = 答案有 { move-count }，但搜索必须在深度 { $limit } 处停止
why-stop-at-limit = 搜索到深度 { $limit } 仍未找到目标状态时，必须停止并加以说明，例如输出 `no answer`。
rightly-stops = 正确地判定了深度 { $limit } 以内无解
can-be-solved-within-limit = 此题 { move-count }即可完成，没有超过深度 { $limit }
limit-unproven = 求解器用完了预算，未能证明深度 { $limit } 以内是否有解；请调大 `max_nodes` 或写明 `optimal`
rightly-solvable = 正确地判定了此题有解
cannot-be-solved = 答案说有解，但此题无解
sheet-no-path-within = 若 { $limit } 步以内无解，请打勾。
key-no-path-within = 无解：深度 { $limit } 以内无法到达目标状态。
task-cheapest = 每一步的代价是所移滑块上的数字。请找出一条代价最小的路径。
task-cost-ratio = 每一步的代价是所移滑块上的数字。请找出代价不超过最小代价 { $ratio } 倍的路径。
key-cheapest-unproven = 在 `max_nodes` 以内未能证明哪条路径代价最小。
key-cheapest = 这是一条代价最小的路径，代价为 { $cost }。

cost-path-length = 共 { move-count }，代价为 { $cost }，{ $comparison }
cost-fewest-moves = 这条路径步数最少，但代价为 { $cost }；{ $comparison }
cost-is-shortest = 已是最小
cost-shortest-takes = 最小代价为 { $optimal }
cost-shortest-takes-and-more-pass = 最小代价为 { $optimal }，不超过 { $longest } 即可通过
cost-shortest-takes-at-least = 最小代价至少为 { $bound }
cost-shortest-takes-at-most = 最小代价至多为 { $bound }
cost-stated-length = 回答的代价为 { $moves }，{ $comparison }
cost-path-unproven = 路径合法，最小代价在 { $least } 到 { $moves } 之间；请调大 `max_nodes` 或写明 `optimal`
cost-length-unproven = 回答的代价为 { $moves }，最小代价至少为 { $least }；请调大 `max_nodes` 或写明 `optimal`
cost-beats-stated-optimum = 用例写明 `optimal: { $stated }`，但这条合法路径的代价只有 { $moves }；请更正用例
cost-step-leads-away = 第 { $step } 步偏离了代价最小的路径；每一步的代价是所移滑块上的数字
cost-a-shortest-path-is = 一条代价最小的路径（空格的移动方向，U 上、D 下、L 左、R 右）：{ $path }

## The lab format

right-but-bad-format = 答案正确，但不符合实验规定的格式
also-bad-format = 答案也不符合实验规定的格式，因此得分不会高于 `bad-format`。
expected-line = 这一行应为 `{ $line }`
expected-end = 答案应在这一行之前结束

## A trace or a tree. $asked is `trace` or `tree`.

right-search = { asked-for }正确，共 { board-count }
right-search-with-values = { asked-for }正确，共 { board-count }、{ $values } 个数值
search-wrong-start = { asked-for }不是从给定的初始状态开始的
search-lacks-goal = { asked-for }到目前为止都正确，但它的 { board-count }中没有目标状态
search-must-show-goal = { asked-for }中必须出现目标状态，但不必扩展它。
search-no-parent = 前面没有哪个状态能一步走到这个状态
search-bad-tile = 这个状态里有重复的或不存在的滑块
search-wrong-parent = 这个状态标为由第 { $parent } 步生成，但两者并非只差一步
search-needless-expansion = 它的父节点不应被扩展
search-why-needless = 第 { $parent } 步的状态有 { $sum }。搜索在取出任何 { $name } 大于 { $bound } 的状态之前就会到达目标状态。
search-missing-child = 这个状态缺少一个子节点
search-why-children-on-path = 搜索会扩展某条最短路径上的各个状态，并生成它们的全部子节点。而在这棵树里，每条最短路径上都有状态缺少子节点。
search-why-children = 这个状态有 { $sum }，所以无论并列时如何取舍，它都会在到达目标状态之前被扩展。它的全部子节点都应画在树中。
search-not-on-frontier = 没有哪个已扩展的状态能一步走到这个状态
search-repeats = 这个状态已在第 { $earlier } 步扩展过
search-after-goal = 已经到达目标状态，搜索却还在继续
search-not-least = 这个状态有 { $sum }，但 OPEN 表中还有 { $least } 的状态
search-frontier = 此时 OPEN 表中有 { board-count }。{ search-takes-least }
search-frontier-in-part = 此时 OPEN 表中有 { board-count }，这里列出其中 { $shown } 个。{ search-takes-least }
search-takes-least = 搜索必须取 { $name } 最小的状态，并列时任取一个都对。
search-optimum-unproven = 最短步数尚未证明，无法评判；请调大 `max_nodes`
search-region-too-large = 正确的搜索可能扩展的状态太多，在 `max_nodes` 和 256 MiB 之内列不完
search-range-unproven = 这超出了通常的范围，但对计入空格的曼哈顿距离，没有经过证明的范围
habit-counts-blank = 如果启发函数把空格也算进去，这个答案就是对的，但空格不是滑块。
habit-ignores-g = 这个扩展序列每次取的都是 OPEN 表中 h 最小的状态，看来排序时漏掉了 g。
habit-expands-twice = 除了重复扩展的状态，这个扩展序列是正确的。

## The counts of expanded and generated boards

count-missing = 答案正确，但其中没有与 `stats.{ $stat }` 匹配的内容
count-outside-range = { $stat ->
        [generated] 报告生成了 { $count } 个状态，但正确的搜索会生成 { $least } 到 { $most } 个
       *[expanded] 报告扩展了 { $count } 个状态，但正确的搜索会扩展 { $least } 到 { $most } 个
    }
count-below-least = { $stat ->
        [generated] 报告生成了 { $count } 个状态，但正确的搜索至少会生成 { $least } 个
       *[expanded] 报告扩展了 { $count } 个状态，但正确的搜索至少会扩展 { $least } 个
    }
count-why-low = 答案的其余部分正确。数目这么小，常见的原因有：报告的其实是路径长度或 OPEN 表的大小；启发函数比要求的更强，或者高估了（例如计入了空格）；排序时漏掉了 g。{ $search ->
        [idastar] 请把每一轮迭代的数目加起来。
       *[other] {""}
    }
count-why-low-blind = 答案的其余部分正确。但{ $search ->
        [iddfs] 迭代加深搜索
        [ucs] 一致代价搜索
       *[bfs] 广度优先搜索
    }没有启发函数，找到目标之前必须访问所有更浅的状态。数目这么小，常见的原因有：运行的是另一种搜索（例如 A*）；{ $search ->
        [iddfs] 只数了一轮迭代，而每一轮都要加起来
       *[other] 报告的其实是路径长度或 OPEN 表的大小
    }。
count-why-high = 答案的其余部分正确。数目这么大，常见的原因有：{ $stat ->
        [generated] 运行的是另一种搜索
       *[expanded] 把只生成而未扩展的状态也算了进去
    }；没有 CLOSED 表，状态被重复扩展；启发函数比要求的更弱，或者计入了空格。

## Values of g, h and f

estimate-right = h = { $estimate }，正确
estimate-admissible = h = { $estimate }，没有高估
estimate-negative = h = { $estimate }，小于 0
estimate-too-high = h = { $estimate }，高估了：离目标状态只有 { move-count }
estimate-above-stated = h = { $estimate }，大于用例的 `optimal`
wrong-value = { $name } 应为 { $right }，而不是 { $written }
g-counts-moves = g 是从初始状态起走过的步数，走到这个状态用了 { move-count }。
h-without-heuristic = 这种搜索没有启发函数，所以 h 为 0。
h-at-goal = 每个滑块都已在位，所以 h 为 0。
h-misplaced = 不在位的有：{ $tiles }，共 { $total } 个。
h-manhattan = 曼哈顿距离是各滑块与其目标位置相差的行数和列数之和：{ $sum } = { $total }。
h-without-blank = { $working }空格不计入。

## No answer

no-answer-handed-in = 没有提交这道题的答案
unknown-heading = 标题 `# { $title }`（{ $file }:{ $line }）不是任何用例的名称；如果它下面是这道题的答案，请把标题改为 `# { $case }`
unknown-file = { $file } 没有写明对应哪个用例；如果其中有这道题的答案，请在答案上方加上标题 `# { $case }`
unrelated-heading = 没有找到以这个用例命名的标题，而 `# { $title }`（{ $file }:{ $line }）不是任何用例的名称
unrelated-file = 没有找到以这个用例命名的标题或文件，而 { $file } 没有写明对应哪个用例
holds-no-file = 提交的内容里没有文件
holds-no-named-answer = 提交的内容里没有程序，也没有以用例命名的文件或 `#` 标题：{ $files }
holds-no-answer = 提交的内容里既没有程序也没有文字答案，只有 { $files }
file-with-reason = { $file }（{ $detail }）
file-with-figure = { $file }（其中有{ $detail }）
nothing-extracted = 其中没有与 `{ $pattern }` 匹配的内容
no-output-file = 程序没有生成普通文件 { $file }
given-up = 在不比这更难的用例上{ $count ->
    [1] 已经超时
   *[other] 已连续超时 { $count } 次
}，因此不再运行
autograder-out-of-time = 自动评测还没轮到这个用例就已超时

## A build

no-program = 没有找到程序：既没有已知语言的源文件，也没有本系统的可执行文件
no-entry-point = 这些源文件都没有程序入口：{ $files }
entry-points = 有多个程序入口：{ $files }
no-such-main = 没有名为 { $file } 的源文件或可执行文件
program-too-large = 程序过大，超过了上限（{ $limit }）
build-cpu-limit = 编译超过了 { $seconds } 秒，已被终止
build-wall-limit = 编译卡住了，已被终止
build-memory-limit = 编译占用的内存超过了 { $limit }，已被终止
build-task-limit = 编译启动的进程过多，已被终止
build-output-limit = 编译写出的内容过多，已被终止
build-failed-silently = 编译失败，但编译器没有报错
build-nothing-to-replace = 源代码中没有 `replace` 所指的 { $size } 棋盘
build-replaced-folder = 编译过程替换了它自己的文件夹
build-made-nothing = 编译没有生成可执行文件

## A run

run-exited = 程序以退出码 { $code } 结束
run-signalled = 程序异常终止：{ $signal ->
    [SIGBUS] SIGBUS（内存访问错误）
    [SIGILL] SIGILL（非法指令）
    [SIGTRAP] SIGTRAP（陷阱）
    [SIGABRT] SIGABRT（程序中止）
    [SIGFPE] SIGFPE（算术错误，如除以零）
    [SIGKILL] SIGKILL（被强制结束）
    [SIGSEGV] SIGSEGV（段错误）
    [SIGPIPE] SIGPIPE（管道已断开）
    [SIGTERM] SIGTERM（被要求结束）
   *[other] { $signal }
}
run-task-limit = 同时存在的进程和线程超过了 { $limit } 个
run-cpu-limit = CPU 时间超过了 { $seconds } 秒
run-wall-limit = 运行 { $seconds } 秒后仍未结束
run-memory-limit = 所需内存超过了 { $limit }
run-output-limit = 输出超过了 { $limit }
run-file-limit = 写入的文件过多，或总量超过了 { $limit }
run-startup-limit = { $seconds } 秒（`limits.startup`）后仍未答出预热用的棋盘
run-on-warm-up = 求解预热用的棋盘时，{ $ending }
run-with-cause = { $ending }：{ $cause }
run-needs-end-line = 使用 `until` 时，标准输入不会关闭。每给出一个答案，程序都必须输出一行 `{ $line }` 并刷新输出缓冲区。
run-is-confined = 程序只能访问自己的文件，也不能联网。
run-on-stand-in = 程序写死了自己的目标状态，所以这个用例改用 { $start } 作为初始状态。
lines-not-shown = [省略 { $lines } 行]
crash-missing-module = 它需要模块 { $name }，但该模块没有安装，也没有一同提交
crash-version = 它是用 { $language } 写的，而这个版本没有安装
crash-missing-command = 它调用了没有安装的命令
crash-refused = 它访问自己文件夹之外的文件或网络时被拒绝
crash-wants-more-input = 它要读的输入比用例给出的多
crash-opens-window = 它试图打开窗口

## Documents

location-page = 第 { $number } 页
location-table = 第 { $number } 个表格第 { $row } 行
location-sheet = 工作表 { $name } 第 { $row } 行
location-cell = 第 { $number } 个单元格
location-just-above = { $location }的上方
figure-picture = 一张图片
figure-drawing = 一处图形
figure-unknown-font = 字体无法识别的文字
figure-unclear = 外观或顺序不明的文字
figure-on-page = { $location }上的{ $figure }
figure-in-location = { $location }中的{ $figure }
figure-under-heading = `{ $heading }` 下方的{ $figure }
figure-below-line = 第 { $line } 行下方的{ $figure }
figure-was-not-read = { $message }；文件中还有{ $figure }，未作识别
figure-without-text = 文件中只有{ $figure }而没有文字，需要人工查看
figure-may-be-answer = 没有文字形式的答案，需要人工查看{ $others ->
    [0] { $figure }
   *[other] { $figure }，或它前面的另外 { $others } 处
}
not-text-picture = 这是图片（{ $format }），不是文本
not-text-document = 这是文档（{ $format }），不是纯文本
not-text-archive = 这是压缩包（{ $format }），不是文本
not-text-other = 这些内容不是文本，或者需要设置 `encoding`

## Why a text is unreadable. Each key is named after a variant of the reader's `Reason`.

quoted-word = { " " }`{ $word }`{ " " }
unknown-word = 此处
with-malformed-bytes = { $reason }；有些字节无法解码，可能需要设置 `encoding`（如 gbk）
unreadable-empty = 答案是空的
unreadable-too-large = 文件大于 { $mebibytes } MiB；调大 `limits: output` 才能读取
unreadable-too-many-moves = 答案超过了 { $moves } 步
unreadable-also-answered-on = 这道题答了两次，此处与第 { $line } 行的答案不同；请只保留一个
unreadable-also-answered-in = { $file } 中也有这道题的答案，而且与此不同；请只保留一个
unreadable-nothing-found = { $asked ->
    [solvable] 没有读到“有解”或“无解”，在{ $word }处停止；请说明此题是否有解
    [path] 没有找到 { $size } 的棋盘、移动步骤或 `no answer`，读到{ $word }为止
    [length] 没有找到步数或 `no answer`，读到{ $word }为止；请写成 `5 步` 这样的形式
    [heuristic] 从{ $word }起读不出启发函数值；请写成 `h = 5` 这样的形式
   *[other] 从{ $word }起读不出由 { $size } 棋盘组成的{ asked-for }，也没有 `no answer`
}
unreadable-no-board-of-size = 这不是完整的 { $size } 棋盘；请检查是否多了或少了某一行、某个滑块
unreadable-no-own-board = 答案必须写出自己的初始状态，但没有写
unreadable-only-puzzle = 这里只是重复了题目，后面没有{ asked-for }
unreadable-lone-board = 这里只有孤立的一个状态，不构成{ asked-for }
unreadable-lone-number = 单独一个数字不是路径；如果指移动某个滑块，请在前面写上 `tiles:`
unreadable-only-length = 这里只给出了步数，而用例要求给出路径
unreadable-only-solvable = 这里说此题有解，却没有给出{ asked-for }
unreadable-only-progress = 这里只报告了搜索到某一深度的情况，后面没有结论
unreadable-hedged = { $word }带有否定、疑问或假设的语气，不能算作结论
unreadable-retracted = { $word }可能是在撤回或质疑这个答案
unreadable-attributed = { $word }可能表示这是别人的答案
unreadable-elsewhere = { $word }可能表示答案在别处
unreadable-not-offered = 这些移动夹在其他文字中间，没有说明它们就是答案
unreadable-quoted = 这段内容是引文，可能不是本人的答案
unreadable-other-section = 这段内容不在写答案的那一节里，而那一节没有答案
unreadable-other-number = { $word }写在步数旁边，可能改变它的含义
unreadable-may-conclude = 无法确定这句话是不是在说无解
unreadable-not-empty-path = 初始状态就是目标状态，但这里写的是另一个状态
unreadable-contradicts = { $word }与第 { $line } 行的答案矛盾
unreadable-other-cost = 这里说代价为 { $stated }，但路径所移滑块的数字之和是 { $cost }
unreadable-gave-up = 这里只是放弃了搜索，并没有说此题无解
unreadable-breakdown = 这里报告了错误，或者搜索因深度以外的限制而停止
unreadable-goes-on = 这里可能是说搜索超过深度限制后仍在继续
unreadable-other-directions = 路径合法，但旁边所写的方向与实验要求的移动方向不符
unreadable-doubtful-cell = { $word }这一格标有疑问
unreadable-partial-board = 这不是完整的棋盘；请检查是否多了或少了某一行、某个滑块
unreadable-loose-numbers = 这些数字可能是滑块，但既不构成棋盘，也不构成移动步骤
unreadable-empty-step = 这一步没有可以识别的棋盘
unreadable-steps-left-out = 省略号可能代表若干步；请把每一步都写出来
unreadable-needless-board = 这个状态是重复的或没有步号，而只有去掉这类状态，路径才合法
unreadable-board-after-answer = 这个状态写在答案之后，可能是又一步，也可能是另一个答案
unreadable-goal-after-failure = 这个状态写在搜索失败之后，可能只是在展示目标状态
unreadable-step-zero = 第 0 步与初始状态相差一步；它可能是第一步，也可能是起点写错了
unreadable-searched-board = 这个状态可能是路径中的一步，也可能只是搜索时访问过的状态
unreadable-possible-move = { $word }可能是一步移动，或是对某一步的修改；请把每一步都写出来，且只写一次
unreadable-sentence-may-add-move = 这句话可能增加或修改了某一步；请把每一步都写出来，且只写一次
unreadable-moves-in-prose = 这些移动走不通或有折返，但夹在其中的文字可能改变它们的含义
unreadable-may-run-backwards = 这些移动标为从目标状态往回走，但照此并不能解出此题
unreadable-solves-backwards = 这些移动只有倒着走才能解出此题，而旁边的说明可能正是此意
unreadable-blank-or-tile = 只有当“移动的是空格还是滑块”写反了，这些方向才能解出此题
unreadable-tile-disagrees = 按这个方向移动的并不是一同写出的那个滑块
unreadable-stray-value = 无法确定这个值属于哪个状态；请把 g、h、f 和父节点写在各自的状态旁边
unreadable-values-between-boards = 这些值只有各自属于上方的状态时才正确；请把它们写在各自的状态旁边
unreadable-unclear-parent = 这里的父节点或路径不明确，或互相矛盾；请给每个状态命名，并在旁边写出它的父节点
unreadable-other-boards = 这里列出的可能是未扩展的状态，算上它们，扩展序列就不正确
unreadable-second-answer = 这与第 { $line } 行的答案不同；可用 `take` 指定取第一个还是最后一个
unreadable-rivals = 文中给出了几个不同的答案

## The possible readings of an unreadable text

rival-path = 第 { $line } 行 { move-count }到达目标的路径
rival-faulty-path = 第 { $line } 行 { move-count }的错误路径
rival-no-path = 第 { $line } 行的“无解”
rival-solvable = 第 { $line } 行的“有解”
rival-length = 第 { $line } 行的步数 { $moves }
rival-would-be = 答案可能是指{ $rival }，若是如此，结果为 `{ $verdict }`。
rivals-differ = { $reason }：{ $rivals }；可用 `take` 指定取第一个还是最后一个
rivals-in-doubt = { $reason }；文中给出了{ $rivals }；可用 `take` 指定取第一个还是最后一个

## What each note means

note-reversed = 路径是从目标状态倒着写到初始状态的
note-start-omitted = 答案省略了初始状态，已按用例补上
note-moves-only = 答案只列出了移动，已从初始状态起逐步执行
note-tile-directions = 方向指的是滑块的移动，而不是空格的移动
note-extra-output = 答案之外的文字或棋盘已忽略
note-several-answers = 有多个答案，它们彼此一致，或已按 `take` 取了其中一个
note-misnumbered = 步号有跳跃或重复
note-wrong-count = 写出的步数与路径的实际步数不符
note-bad-encoding = 有些字节无法解码；可能需要设置 `encoding`（如 gbk）
note-exit-code = 程序给出答案后出错退出
note-answer-was-right = 程序被终止之前输出的答案是正确的
note-adapted = 程序的运行方式是评测时试出来的
note-repaired = 程序是用修补过的副本编译的
note-depends-on-earlier = 在同一进程中接着其他用例运行时失败，换新进程后通过
note-shallow-stand-in = 程序写死了自己的目标状态，替代用的题目比原用例步数少
note-shared-program = 实验要求多个程序，这里按单独设置用同一个程序代替
note-stated-optimal = 求解器用完了预算，因此采信了用例的 `optimal`
