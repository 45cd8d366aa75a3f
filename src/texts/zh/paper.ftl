### Hand-outs, worksheets and answer keys.

start-caption = 初始状态
goal-caption = 目标状态
step-caption = 第 { $step } 步

## Hand-outs

handout-title = 实验：{ $tiles } 数码问题
handout-title-any-size = 实验：滑块拼图问题
handout-size = { $rows } 行 { $columns } 列
handout-puzzle = 棋盘有 { $sizes }，上面放着从 1 开始编号的滑块，另有一个空格。每一步可以把空格上、下、左、右相邻的一个滑块移入空格。每个测试用例给出一个初始状态，要从它走到目标状态。
handout-goals-differ = 各测试用例的目标状态不尽相同。
handout-shared = 各项任务的共同要求
handout-task = 任务
handout-part = 分项 { $name }
handout-best-path =
    请找出从初始状态到目标状态的一条{ $cost ->
        [tile] 代价最小的
       *[one] 最短
    }路径。若不止一条，输出任意一条即可。
handout-ratio =
    请找出一条到达目标状态的路径，{ $cost ->
        [tile] 代价不超过最小代价
       *[one] 步数不超过最短路径
    }的 { $ratio } 倍。
handout-length =
    请输出从初始状态到目标状态的{ $cost ->
        [tile] 最小代价
       *[one] 最少步数
    }。
handout-asked =
    { $asked ->
        [solvable] 请判断从初始状态能否到达目标状态：输出 yes 或 no。
        [trace] 请按搜索扩展的顺序输出各个棋盘，最后一个是目标状态。
        [tree] 请输出搜索树中的各个棋盘，第一个是初始状态。
       *[heuristic] 请输出初始状态的启发函数值。
    }
handout-admissible = 该值不得超过最短路径的步数。
handout-tile-cost = 每一步的代价是所移动滑块的编号，路径的代价是各步代价之和。
handout-own-start = 请自选初始状态，其最短路径不得少于 { $moves } 步。
handout-algorithm =
    请使用{ $algorithm ->
        [bfs] 广度优先搜索
        [ucs] 一致代价搜索
        [iddfs] 迭代加深搜索（IDS）
        [idastar] {" "}IDA* 算法
       *[astar] {" "}A* 算法
    }。
handout-heuristic =
    启发函数为{ $heuristic ->
        [misplaced] 不在位滑块的个数
       *[manhattan] 各滑块的曼哈顿距离之和
    }。{ $blank ->
        [true] 空格也要计入。
        [either] 空格可计可不计，但必须前后一致。
       *[false] 空格不计入。
    }
handout-expand-once = 同一棋盘不得重复扩展。
handout-max-depth = 搜索到深度 { $depth } 即须停止。若到达目标状态需要更多步，请按无解作答。
handout-main = 程序入口为 { $main }。
handout-command = 程序的启动命令为 { $command }。
handout-flags = 编译器或解释器的选项为 { $flags }。
handout-provided = { $folder } 文件夹中由课程提供的文件会加入你的提交，并替换同名文件。
handout-directory = 程序在你所提交的 { $directory } 文件夹中运行。
handout-usual-input = 标准输入先给出初始状态，再给出目标状态，棋盘的每行占一行。{ $blank } 表示空格。
handout-other-input = 棋盘的给出方式见样例。{ $blank } 表示空格。
handout-until = 程序运行一次要依次求解多个棋盘。请在每个答案之后输出一行 { $line }，并刷新输出缓冲区。
handout-one-board = 程序每次运行只求解一个棋盘。
handout-lab-format = 输出路径时，先输出一行“initial”和初始状态；此后每走一步，输出一行步数（“step 1”、“step 2”，依此类推）和走完这一步后的棋盘。若初始状态就是目标状态，只输出“initial”和该棋盘。
handout-tolerant = 其他常见的写法也能识别，例如移动序列或“无解”，所以按老师给出的格式输出即可。
handout-or = ，或
handout-strict = 不接受其他形式的路径。
handout-directions =
    可以只输出各步的方向。方向指的是{ $whose ->
        [tile] 滑块的移动方向：“up”表示空格下方的滑块向上移。
       *[blank] 空格的移动方向：“up”表示空格向上移。
    }
handout-no-path = 若无解，请输出 { $phrase }。
handout-count =
    请输出{ $count ->
        [generated] 生成的节点数
       *[expanded] 扩展的节点数
    }{ $deepens ->
        [true] （各轮迭代的总和）
       *[false] {""}
    }。该数值用正则表达式 { $pattern } 读取，且必须是这种搜索可能得到的数值。
handout-extract = 你的答案取自正则表达式 { $pattern } 最后一次匹配的第一个分组，其余输出不作为答案。
handout-output-file = 请把输出写入文件 { $file }。
handout-stdout = 请输出到标准输出；调试信息请写到标准错误（stderr）。
handout-limits = 每个棋盘限用 { $seconds } 秒 CPU 时间、{ $memory } 内存，输出不超过 { $output }。
handout-credit =
    { $name ->
        [suboptimal] 合法但不够优的路径（{ $verdict }）
       *[other] 判定为 { $verdict } 的答案
    }得该用例分值的 { $percent }%。
handout-adapted = 若程序须改用其他输入方式或入口才能运行，最多得分值的 { $percent }%。
handout-example = 样例：测试用例 { $id }。
handout-made-up = 下面的样例不是测试用例。
handout-arguments = 命令行参数
handout-variables = 环境变量
handout-stdin = 标准输入
handout-sample-file = { $name }（见 { $path }）
handout-answer =
    { $whole ->
        [true] 输出
       *[false] 答案（不含其余输出）
    }
handout-parity-title = 无解的情况
handout-parity = 所有状态中有一半无法到达目标状态。单靠搜索，必须遍历全部可达状态才能确定无解，棋盘稍大就会超时。下面的判断方法不需要搜索。
handout-parity-step =
    { $step ->
        [1] 把滑块逐行排成一个序列（不含空格），求其逆序数，即大数排在小数前面的数对的个数。
        [2] 若列数为偶数，再加上空格所在的行号（最上面一行为第 1 行）。
       *[3] 当且仅当初始状态与目标状态算出的结果奇偶性相同时，问题有解。
    }
handout-parity-sums = 例如在测试用例 { $id } 中，初始状态的结果是 { $start }，目标状态的结果是 { $goal }，所以无解。
handout-scoring = 评分方法
handout-cases = 公开用例 { $public } 个，隐藏用例 { $hidden } 个
handout-marked = 人工评分
handout-total = 总分
handout-right-answer = 在限制之内给出正确答案，该用例得分。除本页另有说明外，其他答案不得分。
handout-give-up =
    按从易到难的顺序，若程序连续 { $count } 个用例超时，更难的{ $hidden ->
        [true] 隐藏用例
       *[false] 用例
    }可能被跳过，不得分。
handout-late = 截止时间为 { $due }。每迟交一天（不足一天按一天计），扣除得分的 { $percent }%。
handout-hand-in = 自测与提交
handout-starters = 起始代码已经写好了输入和输出。请选择一种语言，完成其中的 { $function } 函数。
handout-check = 在本页所在的文件夹中运行 { $command }，其中 FOLDER 是你的程序所在的文件夹。自测对公开用例的判定方法与正式评分相同，并会说明如何修正第一个错误。judge 的安装方法由老师另行说明。
handout-one-folder = 请提交你自己的程序文件，只用一种语言。

## Worksheets

worksheets-title = 答题纸
sheet-title = 答题纸 { $label }
sheet-name = 姓名：{ $owner }
sheet-instructions =
    每走一步，写下走完后的棋盘，
    每格一个数字，空格留空不填。
    写错时请划掉整个棋盘，
    在下一个方格图中重写。
sheet-no-path = 若无法到达目标状态，请在框内打勾。
sheet-footer = 第 { $page } 页，共 { $pages } 页。每一页都要上交，包括空白页。拍照时，四角的黑色方块必须全部拍到。
task-shortest = 请找出从初始状态到目标状态的一条最短路径。
task-ratio = 请找出一条到达目标状态的路径，步数不超过最短路径的 { $ratio } 倍。
task-moves = 请找出一条到达目标状态的路径：不超过 { $moves } 步，或者是最短路径。
task-any = 请找出从初始状态到目标状态的一条路径，不要求最短。
kind-move = 步

## The answer key

answer-key-title = 参考答案
key-directions = 移动方向指空格的移动方向。
key-no-path = 无解：无法到达目标状态。
key-all-paths = 共有 { $paths } 条最短路径，长 { $moves } 步。
key-first-paths = 最短路径长 { $moves } 步，不止下面这 { $paths } 条。
key-paths-found = 至少有 { $paths } 条最短路径，长 { $moves } 步；搜索因达到 `max_nodes` 而结束。
kind-path = 路径
key-path = 路径 { $number }：{ $moves }
key-move =
    { $way ->
        [up] 上
        [down] 下
        [left] 左
       *[right] 右
    }

## Pages that were not read

paper-pdf-page = { $file } 的第 { $number } 页
paper-picture = { $file } 中的第 { $number } 张图片
paper-not-read = 未能识别“{ $page }”：{ $problem }
paper-not-judged =
    { $count ->
        [1] { $first }
       *[other] 有 { $count } 页没有评判；{ $first }
    }
paper-blank = 这是一张空白页
paper-no-markers = 其中没有四角标记齐全的答题纸
paper-no-code = 答题纸上的二维码无法识别
paper-no-grids = 答题纸弯曲、模糊或被遮挡，找不到上面的方格
paper-drawn-on = 扫描之后又在上面添加了笔迹
paper-no-owner = 生成答题纸时没有加 --roster，二维码中没有学生的姓名
paper-several-owners = 其中有多位学生的答题纸
paper-of-no-case = “{ $page }”是答题纸 { $label }（初始状态为 { $start }），不属于任何一个用例

## Pages that a person must look at

paper-absent = 交来的答题纸中没有这道题
paper-other-boards = “{ $page }”上印的棋盘与这道题不同：从 { $start } 到 { $goal }
paper-also-in-file = 这道题在答题纸上和 { $file } 中都有答案
paper-also-typed = 这道题在答题纸上和另一个文件中都有答案
paper-of-another = “{ $page }”是印给 { $owner } 的
paper-different-sheets = “{ $first }”和“{ $second }”不属于同一份答题纸
paper-twice = 同一页交了两次：“{ $first }”和“{ $second }”
paper-page-missing = 答题纸共 { $pages } 页，缺少第 { $page } 页
paper-crossed-out = 第 { $step } 步的棋盘似乎被划掉了
paper-doubtful-cells =
    有 { $cells } 格的笔迹无法确定，在第 { $steps } { $more ->
        [0] 步
       *[other] 步等处
    }
paper-unclear-tick = 看不清表示无解的方框是否打了勾
paper-tick-and-boards = 表示无解的方框打了勾，却又填写了棋盘
paper-empty = 答题纸上没有找到笔迹
