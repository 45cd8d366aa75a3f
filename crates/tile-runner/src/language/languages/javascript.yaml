javascript:
  name: JavaScript
  extensions: [js, mjs, cjs]
  not_sources: '(?:^|/)node_modules/|\.(?:test|config|min)\.\w+$'
  comments: '//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])*'''
  entry: '\b(?:console\.log|process\.std|readFileSync|readline)|(?m:^[\w.]+\()'
  unlikely_entry: '\b(?:document|window)\.'
  imports: '(?:\brequire\s*\(|\bfrom|\bimport\s*\(?)\s*["''](\.[^"''\n]+)'
  standalone: ['\brequire\.main\b', '\b(?:stdin|readFileSync|argv)\b']
  tools: [node, nodejs]
  install: Node.js (`apt install nodejs`, or from nodejs.org)
  windows:
    install: Node.js (from nodejs.org)
    # Node.js fails at once if it is told of a stack larger than its own.
    run: ['{tool}', '--max-old-space-size={memory}', '{flags}', '{main}']
  ask: [-p, '"tool = " + process.execPath']
  run: ['{tool}', '--max-old-space-size={memory}', --stack-size=60000, '{flags}', '{main}']
  headroom: 128
  example:
    main.js: console.log(Number(require("fs").readFileSync(0, "utf8")) + 1);
  out_of_memory: 'JavaScript heap out of memory|Array buffer allocation failed'
  repairs:
    - *absolute_path
    - code: module
      note: run as an ES module
      when_source: '(?m)^import\b[^(\n]*["''{]'
      files:
        package.json: '{"type": "module"}'
  causes:
    - {when: 'Cannot find (?:module|package) ''([^'']+)', kind: missing-module, say: $1}
