python:
  name: Python 3
  extensions: [py, pyw, ipynb]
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
  windows:
    # An active environment has only `python`, and python.org's installer may leave only `py` on the PATH.
    tools: [python, py, python3]
    install: Python 3 (from python.org)
    installer: [python, -m, pip, install]
  ask:
    - -E
    - -c
    - |
      import sys, site
      print("tool = " + sys.executable)
      print("prefix = " + sys.prefix)
      print("prefix = " + getattr(sys, "base_prefix", sys.prefix))
      print("user_base = " + site.getuserbase())
      print("user_site = " + site.getusersitepackages())
      for folder in sys.path:
          if folder.endswith("-packages"):
              print("packages = " + folder)
  read: ['{prefix}/pyvenv.cfg', '{user_site}', '/etc/python3*']
  installed: ['{packages}']
  environment:
    PYTHONPATH: '{support}{separator}{root}{separator}{top}'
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
  second_try:
    code: python-2
    note: it is written in Python 2, and was run again with that
    when_error: &python_2 'Missing parentheses in call to ''(?:print|exec)''|multiple exception types must be parenthesized|except [\w.]+ *, *\w+:|name ''(?:raw_input|xrange|unicode|long|cmp|reload|basestring)'' is not defined|no attribute ''(?:has_key|iteritems|itervalues|iterkeys|maxint)''|No module named ''(?:Queue|Tkinter|cPickle|StringIO|sets)'''
    language: python2
  causes:
    - &missing_module {when: 'No module named ''?([\w-]+)', kind: missing-module, say: $1}
    - {when: 'No module named ''_?tkinter|no display name', kind: opens-window}
    - {when: *python_2, kind: wrong-version, say: Python 2}
    - &wants_more_input {when: '(?m)^EOFError', kind: wants-more-input}
  installer: [python3, -m, pip, install]
  # The modules whose package has another name. Those with none cannot be installed.
  packages: {cv2: opencv-python, PIL: pillow, sklearn: scikit-learn, skimage: scikit-image, yaml: pyyaml,
             pylab: matplotlib, mpl_toolkits: matplotlib, msvcrt: '', winsound: '', tkinter: '', turtle: ''}
  list_missing: ['{tool}', '{support}/tile_judge_missing.py', '{main}']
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
    tile_judge_missing.py: |
      """Prints the modules that a script, or its own modules, import at the top and cannot find."""
      import ast
      import importlib.util
      import os
      import sys

      sys.path.insert(0, os.path.dirname(os.path.abspath(sys.argv[1])))
      pending, seen = [sys.argv[1]], set()
      while pending:
          with open(pending.pop(), "rb") as source:
              statements = ast.parse(source.read()).body
          names = [alias.name for node in statements if isinstance(node, ast.Import) for alias in node.names]
          names += [node.module for node in statements if isinstance(node, ast.ImportFrom) and not node.level]
          for name in sorted({name.partition(".")[0] for name in names} - seen):
              seen.add(name)
              found = importlib.util.find_spec(name)
              if found is None:
                  print(name)
              elif (found.origin or "").endswith(".py") and found.origin.startswith(os.environ["HOME"]):
                  pending.append(found.origin)

python2:
  like: python
  name: Python 2
  tools: [python2, python2.7]
  install: Python 2, if any program is written in it
  read: ['{user_site}', '/etc/python2*']
  environment:
    PYTHONPATH: '{root}{separator}{top}'
    PYTHONUSERBASE: '{user_base}'
    PYTHONIOENCODING: utf-8
    PYTHONUNBUFFERED: '1'
    PYTHONDONTWRITEBYTECODE: '1'
    MPLBACKEND: Agg
  second_try: null
  causes: [*missing_module, *wants_more_input]
  installer: [python2, -m, pip, install]
  list_missing: []
  support: {}
