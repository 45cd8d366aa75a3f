# How course platforms name what each student handed in.
#
# A rule's `path` has a regular expression for each level, and ends in a slash if only a folder can
# match. The first rule that fits a file decides. Its named groups are:
#
#   name, id, login  who the student is
#   spill            the end of `name`, which may really be the start of `login`
#   group            the team that the student is in
#   late             present if the work was late
#   attempt          orders a student's attempts
#   file             the student's own name for the file
#
# A platform's rules are tried with each of its `owners` in place of `OWNER`. A name in capitals
# from its `words` stands for any of those words, which are the platform's in many languages.
#
# `unmistakable` says that no teacher would name files so. A `marker` must match some path in the
# download. `repeat` is what the platform puts before a file's ending when the student has used that
# name before, with its `number` if it has one.

- platform: moodle
  unmistakable: true
  rules:
    - path: '(?<name>.+?)(_(?<id>\d+))?_assignsubmission_[a-z]+_?(?<file>.*)'

# The word before the date is "attempt", translated.
- platform: blackboard
  unmistakable: true
  rules:
    - path: '(?<name>.+?_.+?)_[^_\d]+_(?<attempt>\d{4}(-\d\d){5})\.txt'
      role: receipt
    - path: '(?<name>.+?_.+?)_[^_\d]+_(?<attempt>\d{4}(-\d\d){5})(_(?<file>.+))?'

- platform: brightspace
  unmistakable: true
  rules:
    - path: '(?<id>\d+)-\d+ - (?<name>.+?) ?- (?<attempt>([^ ]| [^-])*? ?(19|20)\d\d([^ ]| [^-])+?)( - (?<file>.+))?'

- platform: gradescope
  marker: '(^|/)submission_metadata\.yml$'
  rules:
    - path: '(?<name>submission_\d+)/'
    - path: '(?<name>\d+)\.pdf'

# A student's folder has a folder of their files and one of the teacher's, both with translated
# names. Without folders, `_` stands for the slashes, and nothing for the one after the teacher's.
- platform: sakai
  marker: '(^|/)(grades\.(csv|xlsx?)|timestamp\.txt)$|[/_]Submission attachment\(s\)([/_]|$)|_submissionText\.html$|, [^/]*\S\([^()/]+\)_[^_/]+_'
  repeat: '\+(?<number>\d{1,2})'
  owners:
    # Anonymous grading.
    - '(?<name>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12} [^_]+)'
    - '(?<name>.+?) ?\((?<id>[^()]+)\)'
  words:
    FEEDBACK: >
      feedback comm?ent retroalim retroacci r[ée]troaction r[üu]e?ckmeld terugkoppel [åa]terkoppl
      geri.?bildirim zwrotn devolvid [Пп]роверен [Сс]анал phản.hồi الراجعة प्रतिक्रिया フィードバック 反馈 回饋
  rules:
    - path: 'OWNER/timestamp\.txt'
      role: timestamp
    - path: 'OWNER/(comments\.txt|members\.txt|feedbackText\.html)'
      role: ignored
    - path: 'OWNER/(?i:.*FEEDBACK.*)/'
      role: ignored
    - path: 'OWNER/.+/'
    - path: 'OWNER/'
    - path: 'OWNER_(comments\.txt|feedbackText\.html|(?i:[^_]*FEEDBACK.*))'
      role: ignored
    - path: 'OWNER_[^_]*_(?<file>.+)'

# ILIAS writes underscores for the letters that it cannot spell in ASCII. `platforms.rs` reads its late marks.
- platform: ilias
  repeat: ' \((?<number>\d{1,2})\)'
  owners:
    - '(?<name>[^_]*_[^_]*(?<spill>(_[^_]*)*))_(?<login>[^_]+)_(?<id>\d+)'
  words:
    TEAM: >
      team equip[aeo]? [Éé]quipe squadra gruppe group grup[ao] t[ýií]m zespół csapat hold eki[bp][ai]? echip[aă]
      takım komanda meeskond Команда Екип Ομάδα チーム 团队
  rules:
    - path: '(?<group>(?i:TEAM)[ _-]?\d+)/OWNER/'
    - path: 'OWNER/'

# These are anonymous grading and quizzes. Canvas's ordinary names can be split in several ways, so
# `platforms.rs` reads them.
- platform: canvas
  repeat: '-((?<number>[1-7])|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})'
  rules:
    - path: '(?<late>LATE_)?(?<name>anon_[A-Za-z0-9]+)_(?<attempt>\d+)_(?<file>.+)'
    - path: '(?<late>LATE_)?(?<name>anon_[A-Za-z0-9]+)_(?<file>(text|link)\.html)'
    - path: '(?<name>.*?)_?(?<id>\d+)_question_\d+_(?<attempt>\d+)_(?<file>.+)'
