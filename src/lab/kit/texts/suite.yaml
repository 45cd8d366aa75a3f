# Defaults for every case in this folder. After a change, run `judge export students` again.
goal: {{goal}}

# For each run: CPU time and memory enough for a plain A* in Python.
limits: {{limits}}

# The language of what students read: en or zh.
locale: {{locale}}
