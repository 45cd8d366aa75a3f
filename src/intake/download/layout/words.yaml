# Words that are nobody's name. They tell a student's folder from a folder that wraps the class.

# What a folder with a whole class in it is called.
class: >
  all assignment assignments class classes course cohort download downloads exam export exports
  fall spring summer winter autumn semester term section sections handin handins homework hw lab labs
  project projects quiz students submission submissions uploads week wrapper archive bulk final
  cs csc cse comp ai canvas moodle blackboard brightspace ilias sakai gradescope chaoxing
  abgabe abgaben aufgabe blatt kurs übung devoir devoirs rendus entregas tarea
  作业 实验 班级 班 提交 学生作业 課題

# What a folder is called in which a teacher collects some students' work. The words for "late" count too.
batch: >
  resubmission resubmissions resubmitted regrade regrades extension extensions email emailed graded ungraded
  done todo extra other others misc more new old missing 补交 迟交 其他

# What students call their own files and folders.
work: >
  algorithm algorithms algo answer answers app astar bfs bin board boards build code common config data
  demo dfs doc docs driver eight eightpuzzle ex example examples exercise fifteen figures file files game graph
  greedy grid heap helper helpers heuristic heuristics idastar ids images img include input inputs lib
  license main manhattan min model move moves my node nodes npuzzle out output outputs part path photo play pq
  priority problem program puzzle puzzles q question queue report result results run scan screenshot
  screenshots script search slide sliding solution solutions solve solver source src star starter state target task test
  tests tile tiles tools tree ucs util utils version work writeup
  lösung bericht 八数码 报告 实验报告 代码 源码 源代码 答案

# What a teacher or a platform puts beside the submissions.
paperwork: >
  readme notes index manifest metadata grades gradebook marks roster instructions handout rubric
  overrides log 成绩 名单 说明

group: >
  team teams group groups grp pair gruppe groupe grupo equipo équipe equipe groep 组 小组

# Words for "late", as they are and as ILIAS spells them in ASCII. A `*` stands for any ending.
late: >
  late delayed overdue verspät* verspaet* verspat* retard* tardi* tardí* tarde ritardo atras* retras* plazo prazo
  laat verlaat forsinket pozd* opožd* oneskor* zakasn* prepozn* kasn* késő* keso* kes késett kesett
  späte* spaete* spóźn* opóźn* hilin* întârzi* intarzi* gecik* geç gec terminie

# The names of files and folders that only a program's own folder has.
project: >
  src cargo.toml makefile cmakelists.txt package.json pom.xml requirements.txt __init__.py __main__.py

# The endings of tables and other data, and of documents.
tables: csv tsv xls xlsx ods yml yaml json xml log ini url
documents: txt md pdf doc docx odt rtf html htm png jpg jpeg
