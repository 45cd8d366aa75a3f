# The headings of gradebook columns, and some of their cells, in the commonest languages. Letter
# case, accents, spaces and punctuation do not count. Any heading that ends in the word "id" is an
# id's too, unless it is listed here as something else.

id: [id, sid, uid, student id, student number, student no, student nr, id number, user id, orgdefinedid,
  identifier, roster identifier, roll number, roll no, matriculation number, matrikelnummer, matrikelnr, matrikel, matricule,
  matrícula, numéro étudiant, numéro d'étudiant, studentnummer, 学号, 學號, 学生编号, 学籍番号, 학번]
login: [login, login id, username, user, netid, email, email address, mail, benutzername, anmeldename,
  e-mail-adresse, gebruikersnaam, nom d'utilisateur, nombre de usuario, 用户名, 邮箱]
github_login: [github username, github login, github user, github handle, github]
not_id: [course id, section id, group id, canvas group id, assignment id, submission id, class id]
name: [name, student, student name, full name, vollständiger name, nom complet, nombre completo, naam,
  姓名, 学生, 学生姓名, 氏名, 이름]
first_name: [first name, first, given name, forename, vorname, prénom, nombre, voornaam, 名]
last_name: [last name, last, family name, surname, nachname, nom, apellido, apellidos, achternaam, 姓]
group: [group, group name, team, team name, gruppe, groupe, grupo, gruppo, groep, équipe, 小组, 组, 分组, 群組,
  グループ]
section: [section, abschnitt, sektion, sección, seção, secção, sezione, sectie, 班级, セクション]
grade: [grade, score, points, mark, marks, result, bewertung, punkte, calificación, nota, cijfer, valutazione,
  成绩, 成績, 评分, 分数, 得分, 評点]
# In a roster, this word is as likely to be English.
moodle_grade: [note]
maximum: [maximum grade, maximum, max, max score, max points, out of, points possible, 满分]
comment: [feedback comments, feedback, comment, comments, feedback als kommentar, kommentar,
  feedback par commentaires, comentarios de retroalimentación, 反馈评语, 评语反馈, 评语, フィードバックコメント]
can_be_changed: [grade can be changed]

# What Moodle writes before a participant's number.
participant: [participant, teilnehmer/in, teilnehmer, participante, partecipante, deelnemer, 参与者, 參與者, 参加者]
"no": ["no", nein, non, nee, não, nej, nie, ne, нет, 否, 不, いいえ]
excused: [ex, excused, exempt]
