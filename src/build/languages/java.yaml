java:
  name: Java
  extensions: [java]
  not_sources: '(?:^|/)(?:module-info\.java$|src/test/)'
  comments: '//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])*'''
  entry: '\bvoid\s+main\s*\('
  classes: true
  tools: [java]
  install: a Java development kit (`apt install default-jdk-headless`)
  ask: [-XshowSettings:properties, -version]
  version: [-version]
  # Java 8 calls its runtime, one folder down, its home.
  path: ['{java.home}/bin', '{java.home}/../bin']
  read: ['{java.home}', '{java.home}/../lib/tools.jar', '/etc/java*']
  environment:
    JAVA_HOME: '{java.home}'
  build: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -encoding, UTF-8,
          -nowarn, -proc:none, -d, '{out}', '{flags}', '{sources}']
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=2, '-Xmx{memory}m', -Xss64m,
        -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -Djava.awt.headless=true, -cp, '{out}:.', '{class}']
  headroom: 192
  example:
    Main.java: |
      public class Main {
          public static void main(String[] arguments) {
              System.out.println(new java.util.Scanner(System.in).nextInt() + 1);
          }
      }
  out_of_memory: 'java\.lang\.OutOfMemoryError'
  causes:
    - when: 'error: package (\S+) does not exist'
      say: it needs the package $1, which was not handed in with it
    - when: 'java\.awt\.HeadlessException'
      say: it opens a window
    - when: 'NoSuchElementException[^\n]*\s+at (?:java\.base/)?java\.util\.Scanner'
      say: it asked for more input than the case gives
