import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Runs a solution's method on each case. Arguments: its folder, class, name and number of parameters; with the first alone, its `main`. */
public class DungeonHarness {
    static final PrintStream ANSWERS = System.out;

    public static void main(String[] arguments) throws Exception {
        if (arguments.length == 1) runWhole(find(arguments[0], "-", "main", 1));
        else serveOnDeepStack(arguments);
    }

    static void runWhole(Method main) throws Exception {
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException error) {
            System.err.println(describe(error.getCause()).substring(1));
            System.exit(1);
        }
    }

    static void serveOnDeepStack(String[] arguments) {
        Runnable serve = () -> {
            try {
                serve(find(arguments[0], arguments[1], arguments[2], Integer.parseInt(arguments[3])));
            } catch (Throwable error) {
                say(describe(error));
            }
        };
        new Thread(null, serve, "solution", 64 << 20).start();
    }

    static void say(String text) {
        byte[] line = ("\n@@dungeon " + text.replace('\n', '\t') + "\n").getBytes(StandardCharsets.UTF_8);
        ANSWERS.write(line, 0, line.length);
        ANSWERS.flush();
    }

    static String describe(Throwable error) {
        StringBuilder text = new StringBuilder("!" + error);
        Arrays.stream(error.getStackTrace())
            .filter(frame -> "DungeonSolution.java".equals(frame.getFileName()))
            .limit(3)
            .forEach(frame -> text.append("\n  at ").append(frame));
        return text.toString();
    }

    static Method find(String folder, String wanted, String name, int parameters) throws Exception {
        for (String file : new File(folder).list((parent, child) -> child.endsWith(".class"))) {
            Class<?> owner = Class.forName(file.replace(".class", ""), false, DungeonHarness.class.getClassLoader());
            if (file.startsWith("DungeonHarness") || !wanted.equals("-") && !wanted.equals(owner.getSimpleName())) continue;
            Optional<Method> found = Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
                .max(Comparator.comparingInt(DungeonHarness::likeness));
            if (found.isPresent()) {
                found.get().setAccessible(true);
                return found.get();
            }
        }
        throw new NoSuchMethodException(name + (parameters == 1 ? "(grid)" : "(grid, health)"));
    }

    /** Of several overloads, LeetCode calls the one with its own signature. */
    static int likeness(Method method) {
        Class<?> leetcodeType = method.getName().equals("findSafeWalk") ? List.class : int[][].class;
        return (method.getParameterTypes()[0] == leetcodeType ? 2 : 0) + (Modifier.isPublic(method.getModifiers()) ? 1 : 0);
    }

    static void serve(Method method) throws Exception {
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        OutputStream nowhere = new OutputStream() {
            @Override public void write(int one) {}
            @Override public void write(byte[] all, int from, int length) {}
        };
        System.setOut(System.getenv("DUNGEON_VERBOSE") == null ? new PrintStream(nowhere) : ANSWERS);
        System.setErr(System.out);
        say("ready");
        for (String line; (line = cases.readLine()) != null; ) {
            int[] numbers = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
            int[][] grid = new int[numbers[0]][];
            Arrays.setAll(grid, row -> Arrays.copyOfRange(numbers, 3 + row * numbers[1], 3 + (row + 1) * numbers[1]));
            try {
                // LeetCode gives Safe Walk its grid as lists.
                Object given = method.getParameterTypes()[0].isArray() ? grid : asLists(grid);
                Object[] arguments = Arrays.copyOf(new Object[] {given, numbers[2]}, method.getParameterCount());
                say(String.valueOf(method.invoke(owner(method), arguments)));
            } catch (InvocationTargetException error) {
                say(describe(error.getCause()));
            }
        }
    }

    static List<List<Integer>> asLists(int[][] grid) {
        List<List<Integer>> rows = new ArrayList<>();
        for (int[] row : grid) rows.add(new ArrayList<>(Arrays.asList(Arrays.stream(row).boxed().toArray(Integer[]::new))));
        return rows;
    }

    static Object owner(Method method) throws Exception {
        if (Modifier.isStatic(method.getModifiers())) return null;
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
