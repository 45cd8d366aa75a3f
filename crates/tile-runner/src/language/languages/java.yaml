java:
  name: Java
  extensions: [java]
  libraries: [jar]
  not_sources: '(?:^|/)(?:module-info\.java$|src/test/)'
  comments: '//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])*'''
  entry: '\bvoid\s+main\s*\('
  standalone: ['\bSystem\.in\b|\bStdIn\b|\barg\w*\s*\[\s*\d']
  classes: true
  tools: [java]
  install: a Java development kit (`apt install default-jdk-headless`)
  windows:
    install: a Java development kit (from adoptium.net)
  ask: [-XshowSettings:properties, -version]
  version: [-version]
  # Java 8 calls its runtime, one folder down, its home.
  path: ['{java.home}/bin', '{java.home}/../bin']
  read: ['{java.home}', '{java.home}/../lib/tools.jar', '/etc/java*']
  environment:
    JAVA_HOME: '{java.home}'
  build: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -encoding, UTF-8,
          -nowarn, -proc:none, -cp, '{class_path}', -d, '{out}', '{flags}', '{sources}',
          '{support}/Launcher.java']
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=2, '-Xmx{memory}m', -Xss64m,
        -Dfile.encoding=UTF-8, -Dstdout.encoding=UTF-8, -Dstderr.encoding=UTF-8, -Djava.io.tmpdir=.,
        -Djava.awt.headless=true, -cp, '{class_path}', tilejudge.Launcher, '{class}']
  headroom: 192
  example:
    Main.java: |
      public class Main {
          public static void main(String[] arguments) {
              System.out.println(new java.util.Scanner(System.in).nextInt() + 1);
          }
      }
  out_of_memory: 'java\.lang\.OutOfMemoryError'
  repairs: [*absolute_path]
  causes:
    - {when: 'error: package (\S+) does not exist', kind: missing-module, say: $1}
    - {when: 'java\.awt\.HeadlessException', kind: opens-window}
    - {when: 'NoSuchElementException[^\n]*\s+at (?:java\.base/)?java\.util\.Scanner', kind: wants-more-input}
  support:
    Launcher.java: |
      package tilejudge;

      /**
       * Starts a program with its input arriving a line at a time, as it does from a terminal.
       * Otherwise the first of two Scanners would take all of it.
       */
      public class Launcher extends java.io.BufferedInputStream {
          private boolean hasJustEndedALine;

          Launcher(java.io.InputStream input) {
              super(input);
          }

          @Override public synchronized int read(byte[] bytes, int offset, int most) throws java.io.IOException {
              int count = 0;
              hasJustEndedALine = false;
              while (count < most && !hasJustEndedALine) {
                  int next = read();
                  if (next < 0) return count == 0 ? -1 : count;
                  bytes[offset + count++] = (byte) next;
                  hasJustEndedALine = next == '\n';
              }
              return count;
          }

          /** No reader calls this one, but a program that wants all of its input at once does. */
          @Override public int read(byte[] bytes) throws java.io.IOException {
              return super.read(bytes, 0, bytes.length);
          }

          /** A reader asks once after each read, and reads on if there is more. */
          @Override public synchronized int available() throws java.io.IOException {
              int count = hasJustEndedALine ? 0 : super.available();
              hasJustEndedALine = false;
              return count;
          }

          public static void main(String[] words) throws Throwable {
              System.setIn(new Launcher(System.in));
              Class<?> program = Class.forName(words[0]);
              Object[] arguments = {java.util.Arrays.copyOfRange(words, 1, words.length)};
              java.lang.reflect.Method main;
              try {
                  main = program.getDeclaredMethod("main", String[].class);
              } catch (NoSuchMethodException absent) {
                  main = program.getDeclaredMethod("main");
                  arguments = new Object[0];
              }
              main.setAccessible(true);
              Object instance = null;
              if (!java.lang.reflect.Modifier.isStatic(main.getModifiers())) {
                  java.lang.reflect.Constructor<?> constructor = program.getDeclaredConstructor();
                  constructor.setAccessible(true);
                  instance = constructor.newInstance();
              }
              try {
                  main.invoke(instance, arguments);
              } catch (java.lang.reflect.InvocationTargetException thrown) {
                  throw thrown.getCause();
              }
          }
      }
