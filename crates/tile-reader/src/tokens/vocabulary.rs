//! The reader's words and phrases, and how one is looked up. To teach the reader a word, add it here.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Meaning::{self, *};

const ENGLISH: &[(Meaning, &str)] = &[
    (Step, "step|step no|step number"),
    (Move, "move|move no|move number"),
    (State, "state|board"),
    (Moves, "moves|steps|actions|directions|movements|swaps|operations|operators"),
    (Start, "initial|init|start|starting|original|beginning"),
    (Goal, "goal|target|final|end|destination|desired"),
    (
        Prompt,
        "enter|please|choose|select|press|pick|type|input the|input a|input an|input your|\
         do you want|would you like|y / n|yes / no|menu|usage",
    ),
    (Example, "example|examples|sample"),
    (Instance, "e . g|eg|such as|for instance|for example"),
    (
        Solution,
        "path|solution|soln|sol|answer|ans|anser|result|route|sequence|output|plan|way|series|\
         path to goal|my answer|my solution|final answer|final path|final solution|\
         move sequence|move list|right answer|right sequence|right path|right solution|\
         another solution|another way|another path|another route|other solution|second solution",
    ),
    (
        Method,
        "bfs|dfs|ucs|ids|iddfs|dls|gbfs|rbfs|astar|a star|a *|a - star|ida *|ida|idastar|greedy|\
         breadth|depth first|depth - first|best first|best - first|uniform cost|uniform - cost|\
         iterative deepening|bidirectional|dijkstra|hill climbing|algorithm|method|attempt|\
         approach|option|version|correction|alternative|alternatively|first try|second try|\
         with manhattan|using manhattan|with manhattan distance|using manhattan distance|\
         with the manhattan distance|using the manhattan distance|with the manhattan heuristic|\
         using the manhattan heuristic|with the manhattan distance heuristic|\
         with manhattan distance heuristic|with the misplaced tiles heuristic|another shortest|\
         another optimal",
    ),
    (
        Trace,
        "expand|exploring|visiting|popped|popping|dequeued|trace|closed list|close list|\
         closed set|closed table|closedlist|closelist|open list|open set|open table|openlist|\
         search tree|search process|expansion order|successors|children|neighbors|neighbours|\
         expanding",
    ),
    (Searched, "expanded|explored|visited|generated|searched|examined|frontier|fringe|closed|open"),
    (
        Legend,
        "legend|key|notation|search order|move order|operator order|possible moves|\
         available moves|allowed moves|possible actions|available actions|can go|can move",
    ),
    (
        Length,
        "length|lenth|len|number of moves|number of steps|no of moves|no of steps|no . of moves|\
         no . of steps|move count|step count|total step|total move|path cost|cost of path|\
         solution depth|solution cost|minimum|min|optimum",
    ),
    (Total, "total|cost|depth|count|distance|number|num|level"),
    (
        Statistic,
        "nodes|node|states|boards|configurations|time|runtime|elapsed|duration|memory|ram|\
         heuristic|heuristics|estimate|estimated|manhattan|hamming|euclidean|misplaced|\
         misplaced tiles|misplaced tile|wrong tiles|wrong position|wrong positions|wrong place|\
         out of place|conflict|conflicts|iterations|iteration|expansions|queue|enqueued|stored|\
         size|score|priority|value|values|branching|factor|average|question|problem|exercise|\
         task|case|test|part|homework|lab|page|row|rows|column|columns|col|index|id|parent|\
         solutions|paths|g ( n )|h ( n )|f ( n )|g ( x )|h ( x )|f ( x )|lower bound|\
         upper bound|dtype",
    ),
    (
        Unit,
        "ms|ns|us|µs|μs|sec|secs|second|seconds|millisecond|milliseconds|microseconds|\
         nanoseconds|minute|minutes|mins|hour|hours|kb|mb|gb|kib|mib|bytes|puzzle|st|nd|th",
    ),
    (Up, "up|upward|upwards|north|moveup"),
    (Down, "down|downward|downwards|south|movedown"),
    (Left, "left|leftward|leftwards|west|moveleft"),
    (Right, "right|rightward|rightwards|east|moveright"),
    (Tile, "tile|tiles|piece|pieces|block|blocks|numbers"),
    (
        Blank,
        "x|xx|b|o|blank|blanks|empty|space|gap|hole|blank tile|empty tile|zero tile|blank space|\
         empty space|empty square|blank square|empty cell|blank cell|empty slot|empty spot",
    ),
    (Nothing, "none|null|nil|nan|nothing"),
    (
        Going,
        "go|goes|going|went|moved|moving|slide|slid|sliding|shift|shifted|shifts|push|pushed|\
         swap|swapped|swapping|switch|exchange|by|to the|slides|travel|nudge|bring|drag",
    ),
    (Twice, "twice"),
    (Times, "times|cell|cells|square|squares|spaces|places"),
    (Again, "again|once more|one more time"),
    (
        Backwards,
        "reverse|reversed|backward|backwards|goal to start|goal to the start|goal to initial|\
         goal to the initial|goal state to start|goal state to initial|goal state to the start|\
         goal state to the initial|goal back to|goal state back to|end to start|last to first|\
         last move first|goal ⇒ start|goal → start|goal ⇒ initial|from goal|from the goal",
    ),
    (
        Qualifier,
        "thrice|back|undo|undoing|repeat|repeated|diagonal|diagonally|all the way|opposite|\
         clockwise|anticlockwise|counterclockwise|rotate|one more|extra move|another move|\
         other direction|other way|mirror|inverse|invert|flip|minus|omit|drop|remove|replace|\
         plus|so on|etc|starts with|begins with|ends with",
    ),
    (
        NoAnswer,
        "noanswer|nosolution|no solutions|no answers|no paths|no one can solve|unsolvable|\
         unsolveable|unsolable|insolvable|insoluble|unresolvable|irresolvable|unreachable|\
         impossible|infeasible|not possible|isnt possible|without solution|without a solution|\
         cannot be done|cant be done|unsolvablepuzzle|unsolvableerror|unsolvableexception|\
         nosolutionerror|nosolutionexception",
    ),
    (
        Failure,
        "fail|failed|fails|failure|not found|unsolved|invalid board|invalid boards|\
         invalid puzzle",
    ),
    (
        GaveUp,
        "give up|gave up|giving up|timeout|time out|timed out|out of time|out of memory|\
         limit reached|limit exceeded|limit was reached|limit hit|too long|too many|too deep|\
         too hard|cutoff|cut off|aborted|aborting|no idea|dont know|do not know|stuck|\
         maximum depth reached|max depth reached|reached max|reached maximum|exceeded|for me|\
         beyond me|ran out|stopped after|i have no answer|i have no solution|i have no clue",
    ),
    (
        Limit,
        "within|fewer|less than|fewer than|under|limit|limited|max|maximum|bound|threshold|\
         at most|up to depth|in time|so far",
    ),
    (Writer, "i|we|my|our|me|im|ive"),
    (
        Solvable,
        "solvable|solveable|soluble|resolvable|reachable|can be solved|can be reached|feasible|\
         is possible|found one|there is one|issolvable",
    ),
    (Solved, "solved|success|successful|successfully|reached|achieved|succeeded"),
    (
        Solving,
        "solve|solves|reach|reaches|be solved|be reached|get to|gets to|lead to|leads to|\
         transform|transforms|be transformed|be turned|be completed|get from|be achieved|\
         could solve|could reach|could be reached|be converted|convert|be moved to|\
         be rearranged|arrive at|be obtained",
    ),
    (Finding, "find|finds|found|be found|could be found"),
    (Existing, "exist|exists|has|have|there is|there are|theres|available|possible|there"),
    (Already, "already|same as|identical|equals|equal"),
    (
        AlreadySolved,
        "nothing to do|nothing to move|nothing to solve|start is the goal|no path needed|\
         no moves needed|no moves are needed|no move needed|no move is needed|no steps needed|\
         no steps are needed|no moves necessary|no moves are necessary",
    ),
    (
        Parity,
        "parity|parities|inversion|inversions|permutation|permutations|odd|even|invariant|\
         are swapped|is swapped|exhausted|exhaustive|transposition|orbit|component|disconnected",
    ),
    (Yes, "yes|true"),
    (No, "no|false"),
    (
        Not,
        "not|non|never|isnt|arent|wasnt|werent|cannot|cant|couldnt|could not|doesnt|dont|didnt|\
         wont|hasnt|havent|unable|failed to|fails to|neither|nor",
    ),
    (
        Condition,
        "if|unless|when|whenever|or|either|otherwise|else|may|might|suppose|assume|assuming|\
         means|prints|print|returns|detects",
    ),
    (
        Whether,
        "whether|check if|checking if|checks if|check for|checking for|checking|is it|is this|\
         is there|only if|only when|only even|only odd|only half",
    ),
    (
        Doubt,
        "maybe|perhaps|probably|possibly|likely|unlikely|guess|guessed|guessing|unsure|not sure|\
         uncertain|doubt|seems|seem|seemed|looks|looked|appears|thought|tried|would|could|yet|\
         todo|hopefully|almost|nearly|roughly|approximately|supposedly|allegedly|apparently|\
         draft|at first|originally|expected|claims|claimed|friend|classmate|partial|incomplete|\
         old|previous|earlier|former|unverified|untested|unchecked|tentative|hypothetical|\
         suspect|wonder|hope|unclear|random|randomly|guesses|presumably|pretend|imagine|said|\
         told|heard|roommate|someone|somebody|about|around|close to|unfinished|edit|update|\
         candidate|hypothesis|conjecture|prediction|assumption|try|trying|next to|near|short of|one away",
    ),
    (
        Contrast,
        "other|others|another|different|differ|differs|some|half|most|next puzzle|next one|\
         last puzzle|but one|every other",
    ),
    (
        Rejection,
        "wrong|incorrect|mistake|mistaken|ignore|disregard|scratch that|strike that|forget|\
         kidding|joke|oops|wait|nope|never mind|nevermind|rejected|reject|discard|discarded|\
         crossed out|retract|take that back|take it back|doesnt work|does not work|didnt work|\
         did not work|wont work|not right|not correct|isnt right|isnt correct|not the answer|\
         not my answer|not a solution|illegal|instead|rather|except|bad|dead end|avoid|abandon|\
         scrap|scrapped|skip|unused|obsolete|outdated|fake|bogus|nonsense|rubbish|garbage|\
         useless|typo|misread|miscounted|withdraw|cancel|cancelled|delete|deleted|erase|erased|\
         flawed|faulty|broken|buggy|lied|disproved|on second thought|on second thoughts|\
         changed my mind|hold on|hang on|counterexample|not true|not really|invalid move|\
         invalid path|invalid answer|invalid solution|ruled out|rule out|eliminated|dismissed|\
         crossed",
    ),
    (Therefore, "so|therefore|thus|hence|consequently|which means|this means|that means|meaning"),
    (Because, "because|since|due to|owing to|given that"),
    (But, "but|however|although|though|while|whereas"),
    (Pointer, "this|that|it|its|thats|these|above|below"),
    (
        Filler,
        "the|a|an|to|of|is|are|with|in|into|at|on|and|then|next|first|firstly|third|fourth|\
         fifth|last|lastly|finally|now|after that|afterwards|followed by|once|you|action|\
         direction|operator|operation|position|configuration|matrix|grid|array|current|new|\
         towards|toward|please wait|subsequently|thereafter|following that|from there",
    ),
    (
        Plain,
        "be|been|being|was|were|do|does|did|can|will|for|from|as|any|such|the given|a given|\
         this given|any given|given initial|given start|given puzzle|given board|given input|\
         given configuration|given state|provided|specified|input|entered|instance|arrangement|\
         layout|setup|game|here|ever|at all|whatsoever|valid|legal|optimal|optimally|shortest|\
         best|minimal|fewest|least|correct|indeed|clearly|definitely|certainly|obviously|\
         actually|really|mathematically|provably|unfortunately|sorry|all|exactly|just|only|\
         order|using|via|through|between|each other|one another|done|complete|completed|\
         finished|after|gives|give|takes|take|gets|get|makes|make|brings|leads|yields|produces|\
         results in|required|works|respectively|altogether|overall|in turn|home|place|hand|\
         paper|search|sliding tile|tile puzzle|sliding - tile|quickest|fastest|reaching|arrive|\
         arrives|finish|ok",
    ),
    (
        Ordinary,
        "am|had|shall|should|must|need|needs|needed|require|requires|necessary|took|taken|\
         taking|made|making|got|getting|gave|given|giving|use|uses|used|apply|applying|applied|\
         perform|performed|play|played|follow|follows|following|obtain|obtained|produced|\
         returned|becomes|become|puts|put|leading|solving|finding|finishes|completes|begin|\
         begins|starts|started|ending|end up|ends up|ended up|came up with|come up with|\
         write down|wrote down|written down|run|ran|running|work|worked|working|check|checked|\
         checked twice|checked it twice|checked this twice|verified|verify|confirmed|confirms|computed|calculated|counted|counting|shows|show|\
         shown|showed|see|proves|prove|proved|proof|conclude|conclusion|determined|found that|\
         i think|i believe|turns out|turn|turns|searching|solver|program|code|script|list|\
         listed|written|ordered|full|whole|entire|exact|each|every|both|same|several|many|match|\
         matches|per|heres|where|which|what|how|they|them|their|your|also|too|very|together|\
         always|still|well|okay|fine|hello|hi|dear|professor|thanks|thank|regards|cheers|bye|\
         goodbye|welcome|congratulations|sadly|error|exception|valueerror|runtimeerror|warning|\
         info|debug|status|message|note|verdict|results|summary|name|object|int|manually|middle|\
         center|centre|corner|admissible|guarantees|guaranteed|try again|exiting|exit|\
         terminating|no shorter|no better|no faster|no fewer|nothing shorter|not the only|\
         not unique|not necessarily|cannot be done in fewer|cant be done in fewer|\
         cannot be solved in fewer|cant be solved in fewer|no matter|needs at least|\
         requires at least|takes at least|need at least|right order|right moves|right place|\
         no problem|no more|away from the goal|away|refer|refers|describe|relative|suffice|\
         sufficient|enough|namely|i . e|ie|that is to say|specifically|essentially|basically|\
         simply|precisely|accordingly|consist|consists|yield|produce|return|result in|resulting|\
         achieve|accomplish|attain|compute|calculate|derive|deduce|determine|discover|\
         figure out|figured out|work out|worked out|turned out|concluded|submit|write|wrote|\
         provide|present|report|execute|carry out|implement|implemented|implementation|python|\
         java|computer|reads|meet|lies|sits|stands|left with|line up|lines up|spot|slot|\
         location|pattern|assignment|student|class|lecture|standard|classic|usual|convention|\
         denote|represent|indicate|mean that|motion|movement|transition|procedure|process|\
         strategy|technique|analysis|argument|reason|fact|theorem|rule|property|equally|itself|\
         own|along|across|onto|upon|those|whose|who|why|lets|let|sure|of course|course|no doubt|\
         as expected|as required|sequentially|successive|consecutive|respective|corresponding|\
         particular|specific|sorted|without finding|without reaching|without ever reaching|\
         never overestimates|does not overestimate|cannot do better|cant do better|\
         not possible to do better|cannot be beaten|cannot be improved|cant be beaten|\
         no solution is shorter|no path is shorter|sincerely|wishes|kind|sir|madam|teacher|\
         everyone|voila|yay|hooray|easily|quickly|nicely|ready|loaded|loading|reading|received|\
         terminated|stopped|ended|ultimately|eventually|immediately|directly|short|simple|easy|\
         quick|fast|unique|good|great|obvious|direct|nice|straightforward|trivial|clever|\
         efficient|simplest|easiest|perfect|neat|printed|outputs|outputted|long|replay|simulate|\
         trace through|traced|tracing|tested|may be others|may be other|may exist|\
         might be others|directions refer|directions are|moves refer|moves are for|\
         moves describe|say|says so|think so|believe so|explain|explanation|description|detail|\
         idea|thing|look at|looking|note that|notice|observe|consider|compare|comparison|keep|\
         kept|let us|allow|help|manage|managed|able|succeed|enjoy|fun|lovely|happy|glad|\
         course work|worksheet|sheet|textbook|notes|figure|diagram|table|below is|above is|\
         shown below|pen|pencil|mentally|manual|careful|pick up|chose|chosen|picked|selected|\
         choosing|lowest|smallest|lower|higher|highest|largest|smaller|larger|cheapest|guide|\
         guided|consistent|informed|uninformed|tree|graph|function|formula|sum|equal to|\
         matching|matched|agrees|agree|agreed|identically|alike|likewise|similarly|additionally|\
         moreover|furthermore|besides|anyway|basic|briefly|in short|to summarize|summarize|\
         to sum up|conclusively|answered|answering|asked|requested|wanted|want|intended|proper|\
         properly|correctly|suitable|appropriate|fit|fits|arranged|arrange|rearrange|restore|\
         restored|recover|sort|sorts|scrambled|shuffled|shuffle|adjacent|neighbouring|\
         neighboring|vacant|free|today|morning|afternoon|evening|prof|mr|mrs|please find|\
         attached|submission|executed|execution|computation|calculation|took me|grand|little|\
         bit|quite|pretty|fairly|truly|absolutely|completely|totally|entirely|fully|surely",
    ),
    (
        Unknown,
        "is right|thats right|all right|right now|right away|set up|top left|top right|\
         bottom left|bottom right|upper left|upper right|lower left|lower right|left to right|\
         left of|right of|on the left|on the right|at least|unsolvable puzzles|\
         unsolvable boards|unsolvable states|unsolvable inputs|unsolvable cases|unsolvable ones|\
         unsolvable count|impossible states|impossible move|impossible moves|unreachable states|\
         unreachable code|no path given|no path provided|no path specified|wrong input|\
         wrong choice|wrong option|test failed|tests failed|test fails|input failed|read failed|open failed|build failed|assertion failed|\
         no input|no file|no board|file not found|input not found|command not found|bad input|illegal input|made up|made it up",
    ),
];

const CHINESE: &[(Meaning, &str)] = &[
    (Step, "步骤|步驟"),
    (State, "个状态|状态|狀態"),
    (Moves, "步|次移动|次操作|个步骤|步操作|次移動"),
    (Ordinal, "第"),
    (Start, "初始|起始|初态|开始状态|原始|起点"),
    (Goal, "目标|目標|最终|终止|结束状态|终点|终态"),
    (Prompt, "请|請|输入|輸入|选择"),
    (Example, "样例|示例|举例"),
    (Instance, "例如|比如"),
    (
        Solution,
        "路径|路徑|路线|答案|结果|过程|序列|最优解|答|解|方案|最终答案|解决方案|走法|办法|解法",
    ),
    (Method, "算法|方法|广度优先|宽度优先|深度优先|双向|迭代加深|启发式|贪心|更正"),
    (Trace, "寻路|搜索过程|搜索树|扩展顺序|open 表|close 表|closed 表|子节点|子结点|后继|正在扩展"),
    (Searched, "扩展|擴展|拓展|访问|搜过|搜索了|遍历|生成|探索|搜索步数|搜索次数"),
    (Legend, "图例|算符|可以向"),
    (
        Length,
        "步数|步數|长度|長度|移动次数|操作次数|步骤数|步长|最少|最小|路径长|路径代价|路径长度",
    ),
    (Total, "共|总|總|一共|总共|共计|总计|合计|深度|代价|次数|层数|距离|需要|需|至少|只需"),
    (
        Statistic,
        "节点|结点|節點|状态数|时间|時間|耗时|用时|时长|内存|启发函数|估价|估计|估值|曼哈顿|\
         错位|不在位|放错|迭代|学号|题|实验|行|列|个数",
    ),
    (Unit, "秒|毫秒|微秒|分钟|个|种|层|数码问题|号|字节"),
    (Up, "上"),
    (Down, "下"),
    (Left, "左"),
    (Right, "右"),
    (Tile, "数字|数码|滑块|方块|棋子"),
    (Blank, "空|口|空格|空白|空位|空白格|空白块"),
    (Going, "向|往|朝|移|动|動|移动|移動|走|滑|滑动|挪|交换"),
    (Times, "次|格"),
    (Backwards, "逆序输出|倒序|反向|逆向|从目标|由目标|倒推"),
    (Qualifier, "斜|重复|撤销|退回|返回|顺时针|逆时针|到底"),
    (
        NoAnswer,
        "无解|無解|没有解|沒有解|没解|不可解|不可达|不可達|不能达|不可互达|无路径|无可行解|\
         无答案|不可能|无路可走|解不出|到不了|达不到|不可行|无法完成|不能完成|没有解法|\
         没有解决方案|无解答",
    ),
    (Failure, "失败|失敗"),
    (GaveUp, "超时|超時|放弃|不会做|做不出|算不出|不知道|内存不足|达到上限|超出|超过|达到最大"),
    (Limit, "以内|之内|内|限制|上限|最大|限定|范围|规定"),
    (Writer, "我|我们|本人"),
    (Solvable, "有解|可解|可达|可達|能够到达|可以到达"),
    (Solved, "成功|已达到|已达成|已到达"),
    (Solving, "到达|到達|达到|求解|解决|解出|还原|复原|变成|变为|转换|转化|变换|得到|实现|求出"),
    (Finding, "找到|找出|搜索到|搜到|发现"),
    (Existing, "存在|有"),
    (Already, "已经|已是|即为|就是|相同|一致|一样"),
    (AlreadySolved, "无需移动|不需要移动|不用移动|无须移动|不需移动"),
    (Parity, "逆序|逆序数|逆序对|奇偶|奇偶性|奇数|偶数|奇排列|偶排列"),
    (Yes, "对"),
    (No, "否|无|無|没有|沒有|不存在|找不到"),
    (Not, "不|没|沒|未|非|不是|并非|並非|并不|不会|绝非|不算|无法|無法|不能|不可|未能"),
    (Condition, "如果|若|假如|假设|否则|或|或者|还是|表示|无解时|无解则"),
    (Whether, "是否|有无|有没有|能否|可否|判断|只有|是不是"),
    (
        Doubt,
        "可能|也许|或许|大概|大约|好像|似乎|猜|不确定|不一定|未必|以为|吗|吧|试过|暂时|草稿|\
         原来|本来|同学说|听说|据说|旧",
    ),
    (Contrast, "其他|其它|别的|另一题|一半|有些|有的|下一题|上一题"),
    (
        Rejection,
        "错|錯|不对|不正确|作废|划掉|忽略|不行|有误|开玩笑|不要|避免|删除|删掉|放弃该|弄反",
    ),
    (Therefore, "所以|因此|故|因而|从而|可知|可见|综上"),
    (Because, "因为|由于"),
    (But, "但|但是|不过|然而|可是|而"),
    (Pointer, "这|该|此|以上|上面|上述|以下|下面"),
    (
        Filler,
        "将|把|的|为|是|了|再|先|然后|接着|最后|首先|其次|之后|随后|依次|操作|方向|棋盘|布局|\
         矩阵|和|与|到|当前|后",
    ),
    (
        Plain,
        "从|由|可|可以|能|能够|即可|即|就|便|都|也|只|已|在|中|其|它|问题|八数码|个问题|这个|\
         一个|一种|一条|任何|本|本题|此题|该题|两者|二者|之间|间|给定|输入的|情况|局面|合法|\
         可行|有效|最短|最优|最佳|通过|经过|互相|相互|彼此|状态下|情况下|条件下|两个|完成|结束|\
         至|成|出|得|要|啦|哦|呀|所|满足|条件|就能|就可以|即为所求|顺序|搜索|查找",
    ),
    (
        Ordinary,
        "如下|如下所示|十五数码|经|用|使用|采用|按|按照|还|仅|得出|开始|进行|执行|其中|一下|\
         所有|不同|不相同|不一致|您|你|输出|计算|分析|检查|验证|认为|程序|游戏|拼图|谜题|位置|\
         具体|正确|抱歉|对不起|很|遗憾|恭喜|谢谢|老师|好|数|花费|过|次序|分别|则|且|并|经判断|\
         无论|如何|怎么|怎样|重新|两种|如图|推导|证明|根据|依据|利用|运用|运行|求得|获得|给出|\
         相等|一步步|逐步|最快|完毕|目前|现在|显然|确实|必须|应该|可得|解得|同学|姓名|作业|报告|\
         代码|实际|之|于|以|对于|对应|相邻|相应|正好|刚好|恰好|总之|也就是|简单|唯一|容易|更短|\
         更好|更优",
    ),
    (
        Unknown,
        "上一|下一|左上角|右上角|左下角|右下角|输入错误|输入有误|左边的|右边的|上方的|下方的",
    ),
];

/// A numeral of several words is the sum of its parts: `twenty one`, 二十一.
#[rustfmt::skip]
const NUMERALS: &[(&str, u32)] = &[
    ("zero", 0), ("one", 1), ("single", 1), ("two", 2), ("three", 3), ("four", 4), ("five", 5),
    ("six", 6), ("seven", 7), ("eight", 8), ("nine", 9), ("ten", 10), ("eleven", 11),
    ("twelve", 12), ("thirteen", 13), ("fourteen", 14), ("fifteen", 15), ("sixteen", 16),
    ("seventeen", 17), ("eighteen", 18), ("nineteen", 19), ("twenty", 20), ("thirty", 30),
    ("forty", 40), ("fifty", 50),
    ("零", 0), ("一", 1), ("二", 2), ("两", 2), ("三", 3), ("四", 4), ("五", 5), ("六", 6),
    ("七", 7), ("八", 8), ("九", 9), ("十", 10), ("百", 100),
];

/// A phrase without its first word.
struct Phrase {
    rest: Vec<&'static str>,
    meaning: Meaning,
}

/// The phrases by their first words, the longest first.
static PHRASES: LazyLock<HashMap<&'static str, Vec<Phrase>>> = LazyLock::new(|| {
    let mut phrases: HashMap<_, Vec<Phrase>> = HashMap::with_capacity(2048);
    for (meaning, phrase) in entries() {
        let mut words = phrase.split_inclusive(is_ideograph).flat_map(|part| part.split(' '));
        let first = words.next().unwrap_or_default();
        phrases.entry(first).or_default().push(Phrase { rest: words.collect(), meaning });
    }
    for alike in phrases.values_mut() {
        alike.sort_by_key(|phrase| std::cmp::Reverse(phrase.rest.len()));
    }
    phrases
});

fn entries() -> impl Iterator<Item = (Meaning, &'static str)> {
    let lists = ENGLISH.iter().chain(CHINESE);
    let words = lists.flat_map(|(meaning, list)| list.split('|').map(|phrase| (*meaning, phrase)));
    words.chain(NUMERALS.iter().map(|(word, _)| (Meaning::Numeral, *word)))
}

/// The meaning and the number of words of the longest phrase that `words` begin with.
pub fn longest_phrase<'a>(
    mut words: impl Iterator<Item = &'a str> + Clone,
) -> Option<(Meaning, usize)> {
    let alike = PHRASES.get(words.next()?)?;
    let follows =
        |phrase: &&Phrase| words.clone().take(phrase.rest.len()).eq(phrase.rest.iter().copied());
    alike.iter().find(follows).map(|phrase| (phrase.meaning, phrase.rest.len() + 1))
}

/// The meaning of a word that is listed only without its ending: `travels`, `avoided`.
pub fn of_stem(word: &str) -> Option<Meaning> {
    let stems =
        ["s", "es", "d", "ed", "ing", "ly"].iter().filter_map(|ending| word.strip_suffix(ending));
    let (meaning, _) =
        stems.filter(|stem| stem.len() > 2).find_map(|stem| longest_phrase([stem].into_iter()))?;
    match meaning {
        Solution | Method | Filler | Plain | Start | Goal | Unit => Some(Ordinary),
        Ordinary | Going | Statistic | Parity | Doubt | Rejection | Qualifier => Some(meaning),
        _ => None,
    }
}

pub fn numeral_value(word: &str) -> Option<u32> {
    NUMERALS.iter().find(|(numeral, _)| *numeral == word).map(|(_, value)| *value)
}

/// Chinese is written without spaces, so each of its characters counts as a word.
pub fn is_ideograph(character: char) -> bool {
    ('\u{3400}'..='\u{9FFF}').contains(&character)
}

/// Whether the word is a direction with letters swapped or doubled, such as `lfet` or `upp`.
pub fn is_misspelt_direction(word: &str) -> bool {
    let has_letters_of = |one: &str, other: &str| other.chars().all(|letter| one.contains(letter));
    let is_like = |direction: &&str| {
        let has_same_letters = has_letters_of(word, direction) && has_letters_of(direction, word);
        word.len().abs_diff(direction.len()) <= 1 && has_same_letters
    };
    ["up", "down", "left", "right"].iter().any(is_like)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_phrase_is_listed_twice() {
        let mut seen = HashMap::new();
        let repeated: Vec<_> = entries()
            .filter_map(|(meaning, phrase)| Some((phrase, seen.insert(phrase, meaning)?, meaning)))
            .collect();
        assert!(repeated.is_empty(), "{repeated:?}");
    }
}
