import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Runs a solution's method on each case. Arguments: its folder, its name, its number of parameters. */
public class DungeonHarness {
    static final PrintStream ANSWERS = new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);

    public static void main(String[] arguments) {
        Runnable serve = () -> {
            try {
                serve(find(arguments[0], arguments[1], Integer.parseInt(arguments[2])));
            } catch (Throwable error) {
                say(describe(error));
            }
        };
        new Thread(null, serve, "solution", 64 << 20).start();
    }

    static void say(String text) {
        ANSWERS.print("\n@@dungeon " + text.replace('\n', '\t') + "\n");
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

    static Method find(String folder, String name, int parameters) throws Exception {
        for (String file : new File(folder).list((parent, child) -> child.endsWith(".class"))) {
            Class<?> owner = Class.forName(file.replace(".class", ""), false, DungeonHarness.class.getClassLoader());
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == parameters) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(name + (parameters == 1 ? "(grid)" : "(grid, health)"));
    }

    static void serve(Method method) throws Exception {
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in));
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        say("ready");
        for (String line; (line = cases.readLine()) != null; ) {
            int[] numbers = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
            int[][] grid = new int[numbers[0]][];
            Arrays.setAll(grid, row -> Arrays.copyOfRange(numbers, 3 + row * numbers[1], 3 + (row + 1) * numbers[1]));
            try {
                // The judge gives Safe Walk its grid as lists.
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
