//! The supervisor's side: a small process that runs one job at a time.
//!
//! `unix` and `windows` offer the same items, for what each system does in its own way: to start,
//! wait for, sample and kill a program, and to use its pipes without blocking.

mod dialogue;
mod ends;
mod meter;
mod pipes;
#[cfg(unix)]
mod unix;
mod watch;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io::{self, BufReader};
use std::process::ExitCode;

use dialogue::{Dialogue, Turn};
use system::Supervisor;
use watch::Watch;

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;
use super::folder;
use super::protocol::{self, Reply, Request, Setup};

/// The body of the hidden subcommand. It returns when the judge is gone.
pub fn supervise() -> ExitCode {
    let Ok((lifeline, replies)) = system::own_streams() else { return ExitCode::FAILURE };
    let (mut requests, mut replies) = (BufReader::new(&lifeline), replies);
    let Ok(setup) = protocol::receive::<Setup>(&mut requests) else { return ExitCode::FAILURE };
    let mut supervisor = Supervisor::new(&setup);
    let mut running = None;
    while let Ok(request) = protocol::receive::<Request>(&mut requests) {
        let turn = match &mut supervisor {
            Ok(supervisor) => serve(supervisor, request, running.take(), &lifeline)
                .map_err(|error| error.to_string()),
            Err(error) => Err(format!("cannot set up the program's supervisor: {error}")),
        };
        let (reply, runs_on): (Reply, _) = match turn {
            Ok((report, runs_on)) => (Ok(report), runs_on),
            Err(error) => (Err(error), None),
        };
        if protocol::send(&mut replies, &reply).is_err() {
            break;
        }
        if let (Some(dialogue), Ok(supervisor)) = (runs_on, &supervisor) {
            running = dialogue.wait_for_judge(supervisor, &lifeline);
        }
    }
    drop(running);
    folder::remove(setup.scratch.as_ref());
    ExitCode::SUCCESS
}

/// `running` is the program that has run on since the last request.
fn serve(
    supervisor: &mut Supervisor,
    request: Request,
    running: Option<Dialogue>,
    lifeline: &File,
) -> io::Result<Turn> {
    match (request, running) {
        (Request::Run(job), running) => {
            drop(running);
            let until = job.until.clone();
            let watch = Watch::start(supervisor, *job)?;
            match until {
                Some(line) => Dialogue::new(watch, line).answer(supervisor, lifeline),
                None => Ok((Some(watch.run_to_end(supervisor, lifeline)?), None)),
            }
        }
        (Request::Ask { stdin, limits }, Some(running)) => {
            running.ask(supervisor, lifeline, &stdin, limits)
        }
        (Request::Ask { .. }, None) | (Request::End, _) => Ok((None, None)),
    }
}
