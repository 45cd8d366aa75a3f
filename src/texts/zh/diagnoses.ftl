### The likely causes of failures, and where to look for each.

## Shares of the boards. Each begins with a character, so that no space goes before it.

share-all =
    { $whole ->
        [1] 仅有的一个{ $kind }
       *[other] 全部 { $whole } 个{ $kind }
    }
share-some = 共 { $whole } 个{ $kind }中的 { $part } 个
kind-board = 棋盘
kind-answered-board = 已作答的棋盘
kind-equally-easy-board = 难度相当的棋盘
kind-failed-board = 未通过的棋盘
kind-such-board = 这样的棋盘
kind-unsolvable-board = 无解的棋盘
kind-unsolved-board = 需要求解的棋盘

## Failures that begin at a depth

right-until-depth = 最短步数为 1 到 { $up_to } 时，{ $shallow }答对了；从 { $from } 步起，{ $deep }{ $outcome }
answers-until-depth = 最短步数为 1 到 { $up_to } 时，{ $shallow }有答案；从 { $from } 步起，{ $deep }{ $outcome }
outcome-no-answer = 被判为无解
outcome-time = 超时
outcome-memory = 内存超限
outcome-time-or-memory = 超时或内存超限

## makes-no-move

diagnosis-makes-no-move-title = 每条路径都停在初始状态
diagnosis-makes-no-move-advice = 如果这还是起始代码，请写好其中的 `search` 函数：它应返回从初始状态到目标状态的每一个棋盘，或者报告无解。否则，请检查搜索是否一开始就结束了，以及是否从目标状态回溯出了路径。
diagnosis-makes-no-move-by-hand = 请对照下面的依据检查你的答案。
sign-makes-no-move = 在{ $boards }上，程序只输出了初始状态，一步也没有走。

## ignores-input

diagnosis-ignores-input-title = 求解的不是给定的棋盘
diagnosis-ignores-input-advice = 请检查源代码中是否写死了棋盘或随机打乱了棋盘，并确认搜索是从读入的棋盘开始的。还要确认程序按实验要求的格式读取输入。
diagnosis-ignores-input-by-hand = 每条路径都要从该题的初始状态开始。
sign-ignores-input = 求解的可能不是给定的棋盘：{ $sign }。
sign-echoes = 在一步之内到不了目标状态的{ $boards }上，输出只是把输入重复了一遍
sign-one-start = 对 { $starts } 个不同的初始状态，路径都从 { $board } 开始
sign-unrelated-starts = 对 { $starts } 个不同的初始状态，路径都从无关的棋盘开始
sign-same-answer = 对 { $starts } 个不同的初始状态，输出的答案完全相同
sign-always-no-answer = 对全部 { $starts } 个不同的初始状态，都立即输出了 `no answer`

## prints-search-order

diagnosis-prints-search-order-title = 把搜索过的棋盘当成了路径
diagnosis-prints-search-order-advice = 请检查是否在搜索循环里输出，或者输出了 closed 表。应记下每个棋盘的父节点，再从目标状态沿父节点回溯。
diagnosis-prints-search-order-by-hand = 只列出从初始状态到目标状态途经的棋盘。
sign-prints-search-order = 输出的可能是搜索的顺序，而不是路径：在 { $count } 个棋盘上，每个不合法的步骤都跳回了先前某个状态的分支。

## counts-blank

diagnosis-counts-blank-title = 启发函数把空格也算作了滑块
diagnosis-counts-blank-advice = 请检查启发函数中遍历各格的循环，跳过空格。每走一步，滑块和空格各移动一格，两者都算就会高估。
diagnosis-counts-blank-by-hand = 计算 h 时不要算上空格。
sign-counts-blank = 启发函数可能算上了空格：在{ $boards }上，算上空格恰好得到这个答案。
sign-misplaced-with-blank = 启发函数可能算上了空格：全部 { $count } 个值都等于把空格当作滑块时的错位滑块数。
sign-manhattan-with-blank = 启发函数可能算上了空格：全部 { $count } 个值都等于把空格当作滑块时的曼哈顿距离。

## ignores-g

diagnosis-ignores-g-title = 搜索只按 h 排序
diagnosis-ignores-g-advice = 请检查 OPEN 表按什么排序。A* 每次取 g + h 最小的节点，其中 g 是从初始状态起已走的步数。只按 h 排序就成了贪心搜索。
diagnosis-ignores-g-by-hand = 每次都要扩展 g + h 最小的节点。
sign-ignores-g = 优先级可能漏掉了 g：在{ $boards }上，每次扩展的都是 h 最小的节点。

## expands-twice

diagnosis-expands-twice-title = 同一个状态被扩展了两次
diagnosis-expands-twice-advice = 请用集合记录已扩展的状态，并在从 OPEN 表取出节点时检查，因为表中可能有同一状态的两个副本。集合比较的应是滑块的排列，而不是地址。
diagnosis-expands-twice-by-hand = 已经扩展过的状态要跳过。
sign-expands-twice = 同一个状态被扩展了两次：在{ $boards }上，搜索过程除了有重复之外都是对的。

## row-wrap

diagnosis-row-wrap-title = 空格从一边移出，又从另一边回来
diagnosis-row-wrap-advice = 请检查空格移动的边界条件。左右移动时必须检查所在的列，只检查下标是否越界还不够。下标小于 0 时未必会报错，也要检查。
diagnosis-row-wrap-by-hand = 空格到了一行的尽头，不能接着移到另一行。
sign-row-wrap = 移动可能越过了边界：在 { $count } 个棋盘上，空格从一边跳到了相对的另一边。

## fixed-goal

diagnosis-fixed-goal-title = 路径通向了别的目标状态
diagnosis-fixed-goal-advice = 请检查源代码中是否写死了目标状态：既要看是否到达目标的判断，也要看启发函数中各滑块目标位置的表。
diagnosis-fixed-goal-by-hand = 请把每条路径的最后一个棋盘与该题的目标状态对照。
sign-goal-of-other-parity = 所用的目标状态可能奇偶性相反：有解的棋盘一个也没有解出，而在一个无解的棋盘上，路径止于 { $end }。
sign-own-goal = 可能用了自己设定的目标状态：有 { $count } 个棋盘的目标状态不是 { $end }，路径却止于这个状态。
sign-one-goal = 可能写死了一个目标状态：对这个目标状态，{ $count } 个棋盘答对了；对其他目标状态，{ $others }答错了。
sign-goal-on-trial-boards = 程序写死了目标状态：试运行时，它总是走向 { $goal }。

## wrong-parity

diagnosis-wrong-parity-title = 判断是否有解的方法有误
diagnosis-wrong-parity-advice = 请检查是否有解的判断。求逆序数时不含空格；只有列数为偶数时才加上空格的行号；最后比较初始状态与目标状态的奇偶性。
diagnosis-wrong-parity-by-hand = 是否有解，只取决于初始状态与目标状态的奇偶性。
sign-wrong-parity = 判断是否有解的方法可能有误：有 { $count } 个棋盘明明有解，却都被答成 `no answer`，它们的{ $sum }{ $rule }。
sum-inversions = 逆序数
sum-with-row = 逆序数与空格行号（从 0 起）之和
sum-with-blank = 逆序数（把空格也当作滑块）
refuses-odd = 都是奇数，不论目标状态如何
refuses-even = 都是偶数，不论目标状态如何
refuses-different = 都与目标状态的奇偶性不同
refuses-same = 都与目标状态的奇偶性相同

## never-exits

diagnosis-never-exits-title = 程序给出答案后没有结束
diagnosis-never-exits-advice = 请检查输出路径之后是否漏了 return 或 break，以及程序末尾是否有循环或暂停。
diagnosis-never-exits-by-hand = { diagnosis-makes-no-move-by-hand }
sign-never-exits = 程序给出答案后可能还在运行：在运行过的{ $boards }上，它输出答案后没有退出，只能被强行终止。
sign-retracts-path = 程序给出答案后可能还在运行：在运行过的{ $boards }上，它输出答案后又输出了 `no answer`。

## not-shortest-search

diagnosis-not-shortest-search-title = 路径比最短路径长得多
diagnosis-not-shortest-search-advice = 请检查是否在该用队列的地方用了栈，或者优先级漏掉了已走的步数。广度优先搜索、A* 和 IDA* 都能找到最短路径。
diagnosis-not-shortest-search-by-hand = 请把你的路径与一条最短路径逐步对照，看看从哪一步开始不同。
sign-not-shortest-search = 用的可能是贪心搜索或深度优先搜索：{ $boards }路径过长，最差的一次走了 { $moves } 步，其实只需 { $depth } 步。

## overestimates

diagnosis-overestimates-title = 有些路径绕了远路
diagnosis-overestimates-advice = 请检查启发函数是否算上了空格、按一维下标计算距离或乘了权重，以及搜索在找到通往某状态的更短路径后，是否仍保留先找到的那条。优先级必须完整计入已走的每一步；IDA* 每次只能把阈值提高最小的幅度。
diagnosis-overestimates-by-hand = { diagnosis-not-shortest-search-by-hand }
sign-overestimates = 启发函数可能高估了，或者搜索只保留了最先到达某状态的路径：在{ $boards }上最多多走了 { $excess } 步，而最短步数小于 { $depth } 的棋盘都没有多走。

## gives-up

diagnosis-gives-up-title = 步数多的棋盘被中途放弃
diagnosis-gives-up-advice = 请检查是否限制了节点数、深度、步数或时间。达到上限并不说明无解，只有奇偶性或穷尽搜索才能说明。如果没有上限，请检查已访问集合是否把两个不同的状态当成了同一个。
diagnosis-gives-up-by-hand = { diagnosis-wrong-parity-by-hand }
sign-gives-up = 搜索可能在节点数或深度达到上限时就放弃了：{ $evidence }。

## too-slow

diagnosis-too-slow-title = 对步数多的棋盘，搜索太慢
diagnosis-too-slow-advice = 请检查是否在该用哈希集合或堆的地方用了列表，是否没有记录已访问的状态，是否频繁深拷贝，以及启发函数是否太弱。曼哈顿距离比错位滑块数更好。
diagnosis-too-slow-by-hand = { diagnosis-makes-no-move-by-hand }
sign-too-slow = 对步数多的棋盘，搜索的开销可能太大：{ $evidence }。

## start-is-goal

diagnosis-start-is-goal-title = 没有识别出初始状态就是目标状态
diagnosis-start-is-goal-advice = 请检查是否只对新生成的状态判断是否到达目标，以及是否把空路径当成了无解。应在搜索开始之前先检查初始状态。
diagnosis-start-is-goal-by-hand = { diagnosis-makes-no-move-by-hand }
sign-start-is-goal = 可能忽略了初始状态就是目标状态的情况：在{ $solved }上结果是 { $verdict }，而步数稍多的{ $easy }答对了。

## no-parity-check

diagnosis-no-parity-check-title = 没有识别出无解的棋盘
diagnosis-no-parity-check-advice = 请在搜索之前比较初始状态与目标状态逆序数的奇偶性（列数为偶数时，再加上空格的行号），不同就输出 `no answer`。
diagnosis-no-parity-check-by-hand = { diagnosis-wrong-parity-by-hand }
sign-no-parity-check = 可能没有做奇偶性判断：在{ $boards }上，程序进行了搜索，却没有给出能识别的答案。
