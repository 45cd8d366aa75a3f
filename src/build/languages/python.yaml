python:
  name: Python 3
  extensions: [py, pyw]
  comments: '#.*|"""[\s\S]*?"""|''''''[\s\S]*?''''''|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])*'''
  # A statement at the top level that does something.
  entry: '(?m)^(?:(?:if|for|while|try|with|print)\b|[\w.]+\(|\w.*\b(?:input\(|stdin\b))'
  unlikely_entry: '(?m)^(?:(?:import|from)\s+(?:unittest|pytest|setuptools)\b|def test_)'
  imports: '(?m)^[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]+([^#\n]+)'
  standalone: ['\b__name__\b', '\b(?:input\(|stdin\b|argv\b)']
  declared_encoding: '\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)'
  shared_memory: '\b(?:multiprocessing|ProcessPoolExecutor|joblib)\b'
  tools: [python3, python]
  install: Python 3 (`apt install python3`, or from python.org)
  ask:
    - -E
    - -c
    - |
      import sys, site
      print("tool = " + sys.executable)
      print("prefix = " + sys.prefix)
      print("prefix = " + sys.base_prefix)
      print("user_base = " + site.getuserbase())
      print("user_site = " + site.getusersitepackages())
  read: ['{prefix}/pyvenv.cfg', '{user_site}', '/etc/python3*']
  environment:
    PYTHONPATH: '{support}:{root}'
    PYTHONUSERBASE: '{user_base}'
    PYTHONUTF8: '1'
    PYTHONDONTWRITEBYTECODE: '1'
    PYTHONHASHSEED: '0'
    OPENBLAS_NUM_THREADS: '1'
    OMP_NUM_THREADS: '1'
    MPLBACKEND: Agg
  run: ['{tool}', '{flags}', '{main}']
  example:
    main.py: print(int(input()) + 1)
  out_of_memory: '(?m)^[\w.]*MemoryError\b'
  causes:
    - when: 'ModuleNotFoundError: No module named ''([^''.]+)'
      say: it needs the module $1, which is not installed or was not handed in with it
    - when: 'Missing parentheses in call to ''print''|name ''(?:raw_input|xrange)'' is not defined|No module named ''(?:Queue|Tkinter|cPickle)'''
      say: it is written in Python 2, and is run with Python 3
    - when: '(?m)^EOFError'
      say: it asked for more input than the case gives
  support:
    sitecustomize.py: |
      import os
      import sys

      # A killed program loses what it has buffered, and with it the evidence.
      sys.stdout.reconfigure(line_buffering=True)

      # From 3.14, workers start through a socket by default, and the confinement allows none.
      if sys.platform == "linux" and sys.version_info >= (3, 14) and "TILE_JUDGE_SHARED_MEMORY" in os.environ:
          import multiprocessing.context as context
          context._default_context._default_context = context.ForkContext()

      # Hand over to the installation's own file of this name.
      sys.path.remove(os.path.dirname(__file__))
      this = sys.modules.pop(__name__)
      try:
          import sitecustomize
      except ImportError:
          sys.modules[__name__] = this
