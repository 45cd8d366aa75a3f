program: {main: main.sh, flags: [-e], input: {args: [x]}, output: stdout, encoding: utf-8}
scan: {score: 1.5, comment: Read from the scan.}
