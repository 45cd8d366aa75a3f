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
# `unmistakable` says that no teacher would name files so. A `marker` must match some path in the
# download. With `attempts`, only the latest counts.

- platform: moodle
  unmistakable: true
  rules:
    - path: '(?<name>.+?)(_(?<id>\d+))?_assignsubmission_[a-z]+_?(?<file>.*)'

# The word before the date is "attempt", translated.
- platform: blackboard
  unmistakable: true
  attempts: true
  rules:
    - path: '(?<name>.+?_.+?)_[^_\d]+_(?<attempt>\d{4}(-\d\d){5})\.txt'
      role: receipt
    - path: '(?<name>.+?_.+?)_[^_\d]+_(?<attempt>\d{4}(-\d\d){5})(_(?<file>.+))?'

- platform: brightspace
  unmistakable: true
  attempts: true
  rules:
    - path: '(?<id>\d+)-\d+ - (?<name>.+?) ?- (?<attempt>([^ ]| [^-])*? ?(19|20)\d\d([^ ]| [^-])+?)( - (?<file>.+))?'

- platform: gradescope
  marker: '(^|/)submission_metadata\.yml$'
  rules:
    - path: '(?<name>submission_\d+)/'
    - path: '(?<name>\d+)\.pdf'

- platform: sakai
  marker: '(^|/)(grades\.(csv|xlsx?)|timestamp\.txt|Submission attachment\(s\))(/|$)|_submissionText\.html$'
  rules:
    - path: '(?<name>.+?) ?\((?<id>[^()]+)\)/(comments\.txt|timestamp\.txt|feedbackText\.html)'
      role: ignored
    - path: '(?<name>.+?) ?\((?<id>[^()]+)\)/(?i:.*(feedback|comm?ent|フィードバック|反馈).*)/'
      role: ignored
    - path: '(?<name>.+?) ?\((?<id>[^()]+)\)/.+/'
    - path: '(?<name>.+?) ?\((?<id>[^()]+)\)/'

- platform: ilias
  marker: '\.xlsx?$'
  rules:
    - path: '(?<group>(?i:team|equip[eoa]|[Éé]quipe|squadra|gruppe|group|tým|zespół)[ _-]?\d+)/(?<name>[^_]+_[^_]+(?<spill>(_[^_]+)*))_(?<login>[^_]+)_(?<id>\d+)/'
    - path: '(?<name>[^_]+_[^_]+(?<spill>(_[^_]+)*))_(?<login>[^_]+)_(?<id>\d+)/'

# These are anonymous grading and quizzes. Canvas's ordinary names can be split in several ways, so
# `canvas.rs` reads them.
- platform: canvas
  rules:
    - path: '(?<late>LATE_)?(?<name>anon_[A-Za-z0-9]+)_(?<attempt>\d+)_(?<file>.+)'
    - path: '(?<late>LATE_)?(?<name>anon_[A-Za-z0-9]+)_(?<file>(text|link)\.html)'
    - path: '(?<name>.*?)_?(?<id>\d+)_question_\d+_(?<attempt>\d+)_(?<file>.+)'
