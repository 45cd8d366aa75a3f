//! The reader's vocabulary. To teach it a word, add it here.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::puzzle::Move;

/// The part that a word or phrase plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Numbers a step beyond doubt: `step 3`.
    Step,
    /// May number a step, or name a tile: `move 3`.
    Move,
    /// Counts moves or introduces them: `5 moves`, `moves: UUL`.
    Moves,
    /// The 第 of 第3步.
    Ordinal,
    Start,
    Goal,
    /// Asks for input, so a `start` beside it labels nothing.
    Prompt,
    /// Introduces an answer.
    Heading,
    /// Introduces a length.
    Total,
    /// Makes a count one of the search and not of the path.
    Effort,
    Tile,
    /// The blank where it stands among tiles, and filler elsewhere.
    Gap,
    Direction(Move),
    /// Changes nothing in a label or a list of moves.
    Filler,
    NoAnswer,
    /// Means no answer only when it stands alone and the program ended well.
    Failure,
    Solvable,
    /// Means no answer when negated, and nothing otherwise.
    Solving,
    AlreadySolved,
    Not,
    /// Takes the claim out of its whole sentence.
    Condition,
    /// Takes the claim out of its clause.
    Whether,
    /// Ends the reach of a `not`.
    Therefore,
    /// Changes the move or the length beside it, in a way that is not read: `twice`, `more than`.
    Qualifier,
    /// Says that moves are listed from the goal.
    Backwards,
    Yes,
    No,
    Other,
}

/// Phrases are in lower case without apostrophes. The longest match wins, which is why some are
/// listed as `Other`: they hide a shorter phrase.
const VOCABULARY: &[(Meaning, &str)] = &[
    (Meaning::Step, "step|step no|step number|步骤|步驟"),
    (Meaning::Move, "move|move no|move number|state|board|次|个状态|状态|狀態"),
    (Meaning::Moves, "moves|steps|actions|directions|步|次移动"),
    (Meaning::Ordinal, "第"),
    (Meaning::Start, "initial|init|start|starting|初始|起始|初态|开始状态|原始状态|起点"),
    (Meaning::Goal, "goal|target|final|end|目标|目標|最终|终止|结束状态|终点"),
    (Meaning::Prompt, "enter|input|type|please|example|sample|输入|輸入|样例|例如|示例"),
    (
        Meaning::Heading,
        "path|solution|answer|result|route|sequence|output|path to goal|final answer|路径|路徑|\
         答案|结果|过程|序列|解法|最优解|答",
    ),
    (
        Meaning::Total,
        "total|length|lenth|cost|depth|number of|count|minimum|distance|共|总|總|步数|步數|长度|\
         深度|需要|最少",
    ),
    (
        Meaning::Effort,
        "expanded|generated|searched|visited|explored|nodes|node|states|max|maximum|limit|time|\
         heuristic|estimate|manhattan|iterations|within|搜过|搜索|扩展|节点|结点|访问|时间|耗时",
    ),
    (Meaning::Tile, "tile|tiles|piece|pieces|数字|数码|滑块|方块|棋子"),
    (Meaning::Gap, "x|xx|b|o|none|blank|空|口|空格|空白|空位"),
    (Meaning::Direction(Move::Up), "up|upward|upwards|上"),
    (Meaning::Direction(Move::Down), "down|downward|downwards|下"),
    (Meaning::Direction(Move::Left), "left|leftward|leftwards|左"),
    (Meaning::Direction(Move::Right), "right|rightward|rightwards|右"),
    (
        Meaning::Filler,
        "the|a|an|to|of|is|are|was|it|this|we|i|my|you|from|with|by|in|at|and|then|next|first|\
         finally|again|now|go|goes|moved|moving|slide|slides|slid|shift|swap|action|direction|\
         order|space|empty|zero|puzzle|boards|configuration|position|matrix|grid|search|shortest|\
         optimal|best|error|sorry|向|往|朝|移|动|動|将|把|的|为|是|了|再|先|然后|接着|最后|依次|\
         操作|方向|顺序|棋盘|布局|矩阵|最短|最优|如下|以下|求解|查找|问题|该|此",
    ),
    (
        Meaning::NoAnswer,
        "no answer|no answers|no anser|noanswer|no ans|no solution|no solutions|nosolution|\
         no path|no route|no way|no result|no possible solution|no valid solution|no valid path|\
         no feasible solution|no such path|no sequence of moves|no one can solve|unsolvable|\
         unsolveable|insolvable|insoluble|unresolvable|unreachable|impossible|infeasible|\
         not possible|solution not found|path not found|goal not found|solution was not found|\
         solution does not exist|solution doesnt exist|path does not exist|without solution|\
         no soln|does not exist a solution|exists no solution|cannot be done|cant be done|\
         无法从初始状态到达|不能从初始状态到达|不可互达|\
         无解|無解|没有解|沒有解|没解|不可解|不可达|不可達|不能达|不可到达|不能到达|无法到达|\
         無法到達|无法达到|不能达到|无法求解|无法解决|无法解出|无法还原|无法复原|无法完成|\
         不存在解|解不存在|不存在路径|路径不存在|没有路径|无路径|无可行解|没有可行解|没有答案|\
         无答案|无法找到解|无法找到路径|未找到路径|未找到解|没有找到路径|没有找到解|没找到路径|\
         没找到解|找不到路径|找不到解|未能找到解|未能找到路径",
    ),
    (
        Meaning::Failure,
        "fail|failed|fails|failure|not found|invalid board|invalid boards|invalid puzzle|失败|\
         失敗|搜索失败|未找到|没有找到|没找到|找不到",
    ),
    (
        Meaning::Solvable,
        "solvable|solveable|soluble|reachable|has a solution|has solution|solution exists|\
         there is a solution|solution found|found a solution|path found|can be solved|有解|可解|\
         可达|可達|存在解|找到解|找到路径",
    ),
    (
        Meaning::Solving,
        "solve|be solved|reach|be reached|find a solution|find solution|find the solution|\
         find any solution|find a path|find path|find the path|find an answer|have a solution|\
         have solution|have any solution|solution can be found|solution could be found",
    ),
    (
        Meaning::AlreadySolved,
        "already solved|already the goal|already at the goal|already in the goal|no moves needed|\
         no moves are needed|no move is needed|start equals goal|start is the goal|\
         no moves required|no path needed|初始状态即为目标|初始状态就是目标|无需移动|不需要移动|已经是目标|\
         已是目标",
    ),
    (
        Meaning::Not,
        "not|non|never|isnt|arent|wasnt|cannot|cant|couldnt|doesnt|dont|didnt|unable to|\
         failed to|wrong to|不是|并非|並非|并不|不会|绝非|不算|不一定|未必",
    ),
    (
        Meaning::Condition,
        "if|unless|when|whenever|may|might|maybe|perhaps|probably|possibly|either|or|otherwise|\
         suppose|assume|assuming|means|prints|no idea|yet|todo|不会做|是不对|\
         如果|若|假如|假设|否则|可能|也许|或|表示|无解时|\
         无解则",
    ),
    (
        Meaning::Whether,
        "whether|check if|checking if|checks if|check for|checking for|checking|is it|is this|\
         is the|is there|only|只有|是否|有无|有没有|能否|可否|判断",
    ),
    (
        Meaning::Therefore,
        "so|therefore|thus|hence|because|since|but|which means|this means|所以|因此|因为|故",
    ),
    (
        Meaning::Qualifier,
        "twice|thrice|two times|three times|back|diagonally|north|south|east|west|is wrong|\
         more than|less than|fewer than|greater than|lower bound|upper bound|两次|三次|两格|三格|\
         大于|小于|超过|不止",
    ),
    (Meaning::Backwards, "reverse|reversed|backward|backwards|逆序输出|倒序|反向"),
    (Meaning::Yes, "yes|true"),
    (Meaning::No, "no|false|否"),
    (
        Meaning::Other,
        "right answer|give up|gave up|giving up|set up|up to|top left|top right|bottom left|\
         bottom right|upper left|upper right|lower left|lower right|left to right|one or more|\
         unsolvable puzzles|unsolvable boards|unsolvable states|impossible states|impossible move|\
         unreachable states|unreachable code|no path given|综上|上一|下一|\
         以上|上面|下面|上述|一下|所有|没有|不可能",
    ),
];

/// Each phrase and each beginning of one, as words joined by spaces.
static PHRASES: LazyLock<HashMap<String, Option<Meaning>>> = LazyLock::new(|| {
    let mut phrases = HashMap::new();
    for (meaning, list) in VOCABULARY {
        for phrase in list.split('|') {
            let words: Vec<&str> =
                phrase.split_inclusive(is_ideograph).flat_map(|w| w.split(' ')).collect();
            for count in 1..words.len() {
                phrases.entry(words[..count].join(" ")).or_insert(None);
            }
            phrases.insert(words.join(" "), Some(*meaning));
        }
    }
    phrases
});

/// Chinese is written without spaces, so each of its characters counts as a word.
pub fn is_ideograph(character: char) -> bool {
    ('\u{3400}'..='\u{9FFF}').contains(&character)
}

/// The meaning and the number of words of the longest phrase that `words` begin with.
pub fn longest_phrase<'a>(words: impl Iterator<Item = &'a str>) -> Option<(Meaning, usize)> {
    let mut phrase = String::new();
    let mut longest = None;
    for (index, word) in words.enumerate() {
        phrase.push_str(word);
        let Some(entry) = PHRASES.get(&phrase) else { break };
        longest = entry.map(|meaning| (meaning, index + 1)).or(longest);
        phrase.push(' ');
    }
    longest
}

/// Whether the word is a direction with letters swapped or doubled, such as `lfet` or `upp`.
pub fn is_misspelt_direction(word: &str) -> bool {
    let has_letters_of = |one: &str, other: &str| other.chars().all(|letter| one.contains(letter));
    ["up", "down", "left", "right"].iter().any(|way| {
        word.len().abs_diff(way.len()) <= 1
            && word.starts_with(&way[..1])
            && has_letters_of(word, way)
            && has_letters_of(way, word)
    })
}

/// Whether a word in lower case is one of the reader's, or the beginning of a phrase.
pub fn is_known(word: &str) -> bool {
    PHRASES.contains_key(word)
}

/// The value of a Chinese numeral's character.
pub fn chinese_digit(word: &str) -> Option<u32> {
    let digits = ["零", "一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];
    match word {
        "两" => Some(2),
        "百" => Some(100),
        _ => digits.iter().position(|digit| *digit == word).map(|value| value as u32),
    }
}
