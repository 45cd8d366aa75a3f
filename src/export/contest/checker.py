"""DMOJ's checker for this problem. It asks the judge that lies beside it.

DMOJ builds a native checker from source and confines it, so that one could not start the judge.
A checker in Python needs no build.
"""

import os
import subprocess
import tempfile

from dmoj.error import InternalError
from dmoj.result import CheckerResult

HERE = os.path.dirname(os.path.abspath(__file__))
ACCEPTED, WRONG_ANSWER, PRESENTATION_ERROR = 0, 1, 2


def check(process_output, judge_output, judge_input, point_value, **_others):
    files = {"input": judge_input, "output": process_output, "answer": judge_output}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            with open(os.path.join(folder, name), "wb") as file:
                # Some versions of DMOJ pass the input as a function.
                file.write(content() if callable(content) else content)
        judge, cases = os.path.join(HERE, "judge"), os.path.join(HERE, "cases.yaml")
        command = [judge, "validate", "testlib", "--cases", cases, *files]
        ran = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    message = ran.stderr.decode("utf-8", "replace").strip()
    if ran.returncode not in (ACCEPTED, WRONG_ANSWER, PRESENTATION_ERROR):
        raise InternalError(message)
    passed = ran.returncode == ACCEPTED
    verdict = message.partition("\n")[0]
    return CheckerResult(passed, point_value if passed else 0, verdict, message)
