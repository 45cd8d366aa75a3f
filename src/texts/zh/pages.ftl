### A student's page, and the same words in the terminal and on Gradescope.

## The score

page-results = 评测结果
page-score = 得分 { $score } / { $most }。
page-accepted = 共 { $cases } 个用例，通过 { $accepted } 个。
page-late = 迟交。
page-days-late = 迟交 { $days } 天，扣 { $cost } 分。
page-late-waived = 老师已将这份作业按准时提交处理。
page-not-final = 这不是最终成绩：这份作业还需要人工查看。
page-verdicts-earn = 按评测结果应得 { $score } 分。
page-score-set = 老师把成绩定为 { $score } 分。
page-adjusted = 老师调整了 { $points } 分。
page-adjusted-because = 老师调整了 { $points } 分：{ $reason }
page-points = 各部分得分
page-out-of = { $score } / { $most }
page-top-folder = （顶层文件夹）
page-hidden-cases = 隐藏用例
page-by-teacher = 老师调整
page-for-lateness = 迟交扣分
page-not-marked = 未评分（满分 { $most }）
page-component = { $name }：{ $points }
page-with-comment = { $line }（{ $comment }）

## Failures

page-nothing-judged = 无法评测
page-likely-cause = 可能的原因：{ $cause }
page-explains = 它可以解释 { $count } 个未通过的用例：{ $more ->
    [0] { $cases }
   *[other] { $cases } 等
}
page-start-here = 先看这里：{ $case }
page-other-failures = 其他未通过的用例
page-hidden = 隐藏
page-note = 注：{ $note }。
page-input = 程序的输入
page-output = 程序的输出
page-stderr = 程序写到标准错误（stderr）的内容
page-compiler-errors = 编译器的报错
page-reading = 每一行被识别成了什么
page-remedy = 怎么改
page-rerun = 重现这个结果
page-rerun-in-folder = 在公开用例所在的位置可以这样重现（命令中的点代表你的文件所在的文件夹）
page-no-room = 本页放不下更多依据，完整内容见 JSON 文件。
page-class-results = 全班成绩
page-for-teacher = 本页含有隐藏用例，仅供教师查看。

## Failures on hidden cases only

hidden-title = 先看这里：隐藏用例
hidden-hunt = 未通过的都是隐藏用例，它们的棋盘不公开。`judge hunt` 会用更多棋盘测试你的程序，并在答错的棋盘中找出最简单的一个。请在公开用例所在的位置运行，把命令中的点换成你的程序所在的文件夹：
hidden-typed = 未通过的都是隐藏用例，它们的棋盘不公开。下面的评测结果说明了错误的类型。如果你拿到过这些题目，请逐步核对自己的答案；否则请询问老师。
hidden-check = 要检查某一道题，可以把它的答案存入文件再运行下面的命令，其中 START 和 GOAL 换成该题的初始状态和目标状态：

## The player and the tree

player-answer = 你的路径
player-shortest = 一条最短路径
player-previous = 上一步
player-next = 下一步
player-slider = 步号
player-status = 第 { $step } 步，共 { $last } 步
player-fault = { player-status }：✗ 从这里开始出错
player-impossible = { player-status }：✗ 这一步走不了
player-gap = 第 { $step } 步未显示。
player-long-gap = 第 { $step } 至 { $last } 步未显示。
tree-title = 你的搜索树
tree-title-cut = 你的搜索树（出错处附近）
tree-label = 搜索树
tree-trace-label = 依次扩展的状态
tree-step = 第 { $step } 步

## The table of cases, and the foot of the page

page-every-case = 全部用例
page-column-case = 用例
page-column-verdict = 结果
page-column-finding = 说明
page-see-above = 见上文
page-as-copied = （按老师录入的答案评测）
page-points-set = 老师给了 { $score } 分（满分 { $most } 分）。
page-hidden-case = 隐藏用例 { $number }
page-meanings = 评测结果的含义
page-handed-in = 提交的文件：{ $files }
page-repaired = 已在副本中修补，{ $repair }

## Evidence as plain text

details-line = 第 { $line } 行
details-column = 第 { $line } 行第 { $column } 列
details-in-file = { $file }，{ $location }
details-finding-at = { $finding }（{ $location }）
details-at = 位置：{ $location }
details-note = 注 { $name }：{ $note }
details-output = 程序的输出：
details-stderr = 标准错误（stderr）：
details-compiler-errors = 编译器的报错：
details-usage = CPU 时间 { $seconds } 秒，内存 { $memory }
next-follow-hint = 改法见上面的提示 { $code }。
next-fix-first = 先改 { $case }。{ $remedy }
next-run-alone = 单独运行这个用例：{ $command }

## Gradescope

gradescope-not-final = 这不是最终成绩。请重新提交，或询问老师。
gradescope-rubric = 这只是测试用例的得分。以下各项由老师另行评分：{ $items }。
gradescope-late = 这个得分没有计入迟交扣分，迟交由老师另行处理。
gradescope-likely-cause = 可能的原因（{ $code }）：{ $message }
gradescope-question = 关于你的提交：{ $kind ->
    [nothing-to-judge] 其中没有可以评测的程序或答案。
    [unclear-entry-point] 无法确定该运行哪个文件。
    [typed-answers-beside-program] 程序没有给出任何答案，但其中还有文字答案。
    [judge-error] 评测程序出了问题，这不是你的错。
    [unproven] 有的答案没有发现错误，但无法证明它正确。
    [unreadable] 有的答案无法识别，详见下面的用例。
    [known-crash] 程序运行出错，详见下面的用例。
    [mismatched] 它几乎没有解出任何用例，请检查输入格式和目标状态是否符合实验要求。
   *[other] 有些内容没有被评测（{ $question }）。
}

## What each verdict means

meaning-accepted = 答案正确。
meaning-suboptimal = 路径到达了目标状态，但还有更短或代价更小的路径。
meaning-bad-format = 答案正确，但没有按实验规定的格式书写。
meaning-wrong-start = 路径的起点不是给定的初始状态。
meaning-illegal-move = 有一步不是把一个滑块移入相邻的空格。
meaning-not-at-goal = 每一步都合法，但路径的终点不是目标状态。
meaning-false-no-answer = 答案说无解，但其实有解。
meaning-wrong-length = 步数不等于最短路径的步数。
meaning-wrong-search = 题目要求的搜索不会这样扩展状态，不会有这样的数目，也不会搜到这么深。
meaning-wrong-value = g、h 或 f 的某个值不对，或者把无解的状态说成了有解。
meaning-build-failed = 程序无法编译或无法启动。
meaning-crash = 程序还没给出答案就出错退出了。
meaning-time-limit = 程序运行超时。
meaning-memory-limit = 程序占用的内存超过了限制。
meaning-output-limit = 程序的输出超过了限制。
meaning-missing = 没有找到这个用例的答案。
meaning-skipped = 程序在更简单的用例上已经超时，因此没有运行。
meaning-unreadable = 无法从文本中识别出一个明确的答案。
meaning-unproven = 没有发现错误，但无法证明答案正确。
meaning-judge-error = 评测程序未能完成评测，这不是你的错。

## How to fix a program

remedy-backwards = 沿父节点回溯，得到的是从目标状态到初始状态的顺序。请先把这个列表反转，再输出。
remedy-opposite-directions = 请按空格的移动方向来表示每一步。
remedy-suboptimal = 请使用能保证最短路径的搜索，例如广度优先搜索，或启发函数从不高估的 A* 算法。
remedy-wrong-start = 请先原样输出读入的初始状态，并检查搜索过程中是否改动了它。
remedy-illegal-move = 每一步都必须是空格与一个相邻滑块交换。请检查后继状态是如何生成的，并确认只按顺序输出了路径上的状态。
remedy-path-on-unsolvable = 这个初始状态无解。请在搜索之前先判断是否有解，无解时只输出 `no answer`。
remedy-not-at-goal = 请一直搜索到与读入的目标状态相同为止，并输出路径上的每个状态，包括最后一个。
remedy-false-no-answer = 这个初始状态有解。请检查无解的判断是否正确、四个方向是否都尝试了，以及搜索是否提前结束。
remedy-wrong-length = 请输出最短路径的步数，它比路径上的状态数少 1。
remedy-costs = 请按已走的代价给 OPEN 表排序，每一步的代价是所移动滑块上的数字。同一个状态要保留代价最小的走法，而不是最先找到的。
remedy-past-limit = 不要生成超过深度限制的状态；OPEN 表为空时，请输出没有找到路径。
remedy-false-solvable = 请不计空格求逆序数，再与目标状态的奇偶性比较。
remedy-wrong-search = 请检查运行的是不是题目要求的搜索、状态从 OPEN 表中取出的顺序，以及哪些状态算作已扩展。
remedy-wrong-value = 请手算这个状态的值，再与程序的结果比较。
remedy-silent = 程序没有任何输出。请检查搜索是否返回了路径，以及输出路径的代码是否执行到了。
remedy-bad-format = { remedy-unreadable }
remedy-unreadable = 请严格按实验说明的格式输出答案，其他内容一律写到标准错误（stderr）。加上 --explain 可以看到每一行被识别成了什么。
remedy-missing = 请把答案写到实验说明要求的位置。
remedy-build-failed = 请先改正上面的第一个错误，再重新运行。
remedy-crash = 请改正上面显示的错误。如果错误发生在读入时，请检查程序要读的内容是否与实验说明的输入格式完全一致。
remedy-recursion = 函数调用的层数太深。请检查递归是否不会结束、是否回到了走过的状态，或改用队列或列表保存待扩展的状态。
remedy-signal = 请检查数组下标是否越界、指针是否为空或已释放，以及递归是否太深。
remedy-entry-point = 请只提交一个程序，并且只保留一个入口；或者告诉老师应当运行哪个文件。
remedy-limit-on-unsolvable = 这个初始状态无解。请在搜索之前先判断是否有解，而不要遍历所有状态。
remedy-memory-limit = { remedy-time-limit }
remedy-time-limit = 请检查是否有死循环，用哈希集合保存访问过的状态，并用曼哈顿距离等启发函数引导搜索。
remedy-output-limit = 请只输出答案，不要在搜索循环里输出任何内容。

## The description of a case that `judge init` writes

trap = 陷阱用例，针对{ $name ->
    [blank-counted] 把空格算进曼哈顿距离的搜索
    [blank-counted-ida] 把空格算进曼哈顿距离的迭代加深搜索
    [first-way-kept] 只保留最先到达各状态的路径的搜索
    [first-way-misplaced] 使用错位滑块数、且只保留最先到达各状态的路径的搜索
    [conflicts-doubled] 把每个线性冲突算两次的搜索
    [slight-weight] 把曼哈顿距离乘以 1.15 的搜索
    [weight] 把曼哈顿距离乘以 1.25 的搜索
    [misplaced-weighted] 把错位滑块数乘以 1.5 的搜索
    [flat-distance] 按一维下标计算距离的搜索
    [wrap-left] 允许空格向左越过边界的搜索
    [wrap-right] 允许空格向右越过边界的搜索
   *[other] 某种有缺陷的搜索
}。在试过的 { $tried } 种平局处理顺序中，有 { $orders } 种会使它在这里出错。
