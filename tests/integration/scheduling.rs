//! How `grade` shares its jobs among students and their cases.
#![cfg(unix)]

use crate::support::{Workspace, column};

/// Each run leaves a file in `running` while it lasts, and logs how many it finds there.
#[test]
fn a_spare_job_joins_the_last_student_and_no_more_run_at_once() {
    let cases = format!("goal: 123804765\ncases:\n{}", "  - start: 213804765\n".repeat(6));
    let workspace = Workspace::with(&[("cases/all.yaml", &cases), ("log", "")]);
    let (running, log) = (workspace.path("running"), workspace.path("log"));
    std::fs::create_dir(&running).unwrap();
    let (running, log) = (running.display(), log.display());
    let script = |name: &str, middle: &str| {
        let body = format!(
            "touch {running}/{name}$$; ls {running} | wc -l >> {log}
            {middle}
            rm {running}/{name}$$; echo no answer"
        );
        workspace.write_script(&format!("class/{name}"), &body);
    };
    // This student's runs wait until two of them have been under way together.
    let waits = format!(
        "i=0; until [ -e {log}.met ]; do
            [ $(ls {running} | grep -c slow) -lt 2 ] || touch {log}.met
            i=$((i + 1)); [ $i -lt 600 ] || exit 1; sleep 0.05
        done"
    );
    script("a-slow", &waits);
    ["b", "c"].into_iter().for_each(|name| script(name, ""));
    workspace.run("grade cases class --out out --jobs 2 --no-sandbox --time-limit 1m").exits(0);

    for student in crate::support::class::students(&workspace) {
        assert_eq!(column(student["results"].as_array().unwrap(), "verdict"), ["accepted"; 6]);
    }
    let log = workspace.read("log");
    assert!(log.lines().all(|count| count.trim().parse::<usize>().unwrap() <= 2), "{log}");
}
