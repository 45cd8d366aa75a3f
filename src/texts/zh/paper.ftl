### Hand-outs, worksheets and answer keys.

start-caption = 初始状态
goal-caption = 目标状态
step-caption = 第 { $step } 步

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
