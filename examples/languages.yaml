# A file for `--languages`. It is laid over the built-in languages key by key, and a language here
# wins an extension that a built-in one has too. The built-in ones are further examples:
# see crates/tile-runner/src/language/languages.

perl:
  name: Perl
  extensions: [pl]
  tools: [perl]
  run: ['{tool}', '{main}']
  example:
    main.pl: print <STDIN> + 1;

# To change a built-in language, give only the keys that differ:
#
#   python:
#     tools: [pypy3]
#
# Required keys
#   extensions         The extensions of its source files
#   tools              The tools to look for, in turn
#   run                The command that runs a program
#
# The language
#   name, install      What to call it, and what to tell someone who lacks it
#   like               Another language, whose keys are the defaults
#   windows            Keys that take the place of the others on Windows
#   build, flags       The command that builds a program, and the default {flags}
#   example            The files of a program that reads a number and prints the next. It proves the toolchain
#
# Its files
#   headers            Extensions that are only included
#   companions         Extensions that are compiled along with it
#   libraries          Extensions of ready-made libraries, which become {libraries}
#   not_sources        A pattern for paths that are no sources
#   entry, comments    A pattern that marks an entry point, and one for what to ignore in looking
#   imports            A pattern whose groups name imported files
#   standalone         Patterns that together mark a module as a program too
#   unlikely_entry     A pattern for files that count last as the entry point
#   project, products  The file that marks a project, and the folder below {out} in which its executable appears
#   classes            Files are named after Java classes, and {class} is set
#   declared_encoding  A pattern whose group is the encoding that a file declares
#
# Its toolchain
#   ask, version       Arguments that make the tool say where it is, and its version. They run unconfined.
#                      The answer's first line becomes {answer}, and each line `name = value` becomes {name}
#   path               More folders to find commands in
#   read               More paths to read, which may end in a name with one `*`
#   uses               Other languages whose tools it needs
#   installed          Files or folders that change when a library is installed. `grade` then runs again
#   installer          The command that installs packages
#   packages           The package of each module that has another name
#   list_missing       A command that prints every module that a program lacks
#
# Its runs
#   environment        Variables to set
#   support, links     Files to put in {support}, and links to make in {out}
#   headroom           MiB that the runtime may use beyond the memory limit
#   out_of_memory      A pattern on stderr that means `memory-limit`
#   shared_memory      A pattern for sources that get the variable TILE_JUDGE_SHARED_MEMORY, for `support` files to act on
#   repairs            Each has a `code`, a `note`, and `when_source` or `when_error`. It may add `flags` or `drop`
#                      some, and with `when_source`, `replace` the match or add `files`
#   second_try         A repair for single runs. It has a `code`, a `note`, `when_signal` or `when_error`, and another
#                      `language` or sets of `flags`, of which the first that builds is used
#   causes             Each has a pattern `when`, on a build's or a run's errors, and what to `say`. With the `kind`
#                      `missing-module` or `wrong-version`, that is only the name. The kinds `wants-more-input` and
#                      `opens-window` need none
#
# Patterns are regular expressions, and $1 in a text is their first group. A word with a placeholder is repeated for
# each of its values.
#   {tool}, {prefix}      The tool, and where it is installed. bin, include, lib, lib64 and libexec there are readable
#   {main}                The entry point
#   {sources}, {folders}  In a build, all files to compile, and their folders
#   {out}, {program}      The folder for what is built, and the executable in it
#   {libraries}           The libraries. {class_path} is those and {out} as one path for Java
#   {rivals}              The other sources that have an entry point
#   {root}, {top}         In a run, the folder that holds all sources, and the submission's own
#   {memory}              In an option, the memory limit in MiB
#   {home}, {cargo_home}  Yours
#   {separator}           What stands between the paths of a list: `:`, or `;` on Windows
